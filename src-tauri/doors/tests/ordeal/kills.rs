//! A job from proposal to evidence, with a SIGKILL in applying, undoing or exporting it.

use std::panic::{AssertUnwindSafe, catch_unwind};

use carrel_common::api;
use carrel_demo::Prompt;
use fastrand::Rng;
use serde_json::{Value, json};

use crate::{
    bench::{column, eventually, seeds},
    killer::{Heard, Phase, Run, Tally},
    oracle::Way,
    rig::{ROUTES, Rig, id_of, is_moving, is_whole},
    trap::Step,
    wish::Kind,
};

impl Run {
    /// Sits at Zotero's prompts until the proposal is at rest, and has the oracle check it.
    fn settle(&mut self, id: &str, way: Way) -> Value {
        let mut report = Value::Null;
        eventually("the proposal comes to rest", || {
            report = self.insist(|rig| rig.report(id));
            if self.rig.bench.host.open_prompts() > 0 {
                self.rig.trap.pass(Step::PromptOpen);
                self.insist(|rig| rig.report(id));
                self.rig.bench.host.answer_prompt(true);
            } else {
                self.attempt(|rig| rig.vouch(&report));
            }
            !is_moving(&report)
        });
        self.rig.oracle.audit(&self.rig.bench.host, &report, way);
        self.heard.insert(id.to_owned(), Heard::Resting(report.clone()));
        report
    }

    /// Decides on a proposal, as often as it comes back, and answers how it ended.
    fn decide(&mut self, id: &str, way: Way) -> Value {
        for _ in 0..10 {
            let report = self.settle(id, way);
            if report["state"] != "pending" {
                return report;
            }
            self.heard.remove(id);
            if self.attempt(|rig| rig.decide(&report, way)).is_some() {
                self.heard.insert(id.to_owned(), Heard::Approved);
            }
        }
        panic!("{id} keeps coming back")
    }

    fn review_again(&mut self, id: &str) -> Option<String> {
        let shown = self.insist(|rig| rig.bench.try_window("Proposal", json!({"id": id})));
        (shown["canReviewAgain"] == true).then(|| {
            let again = self.insist(|rig| rig.bench.try_window("ReviewAgain", json!({"id": id})));
            again.as_str().unwrap().to_owned()
        })
    }

    fn see_through(&mut self, id: &str, way: Way) {
        self.decide(id, way);
        if let Some(again) = self.review_again(id) {
            self.see_through(&again, way);
        }
    }

    fn propose(&mut self, job: &Value) -> String {
        id_of(&self.insist(|rig| rig.bench.try_propose(job.clone())))
    }

    /// The researcher reviews again and the agent asks again, in either order.
    fn apply(&mut self, id: &str, job: &Value, both_open: bool) {
        self.decide(id, Way::Apply);
        let early = both_open.then(|| self.review_again(id)).flatten();
        if early.is_none() && self.rng.bool() {
            self.see_through(id, Way::Apply);
        }
        let repeat = self.propose(job);
        for id in [Some(&*repeat), early.as_deref()].into_iter().flatten() {
            self.see_through(id, Way::Apply);
        }
        if let Some(again) = self.review_again(id) {
            self.see_through(&again, Way::Apply);
        }
    }

    fn undo(&mut self) {
        let undo = self.insist(|rig| {
            rig.bench.try_window("Undo", json!({"ids": [rig.bench.task], "rows": []}))
        });
        self.see_through(undo.as_str().unwrap(), Way::Undo);
    }

    fn export(&mut self) {
        let task = self.rig.bench.task.clone().unwrap();
        let by_window = self.rng.bool();
        let zip = self.insist(|Rig { bench, .. }| {
            if by_window {
                let zip = bench.choose("saved/evidence.zip");
                return bench
                    .try_window("SaveBundle", json!({"id": task, "sign": false}))
                    .and(Ok(zip));
            }
            let sent =
                bench.try_http("GET", &format!("{}?task={task}", api::EXPORT_PATH), &[], b"")?;
            let zip = bench.folder.path().join("sent.zip");
            std::fs::write(&zip, sent.body()).unwrap();
            Ok(zip)
        });
        assert!(is_whole(&zip));
    }

    /// One proposal is rejected and one left pending, outside the task.
    fn add_bystanders(&mut self) {
        for rejected in [true, false] {
            let job = self.rig.oracle.job(&self.rig.bench.host, &[Kind::Field], || false);
            let id = self.propose(&job);
            let report =
                if rejected { self.decide(&id, Way::Apply) } else { self.settle(&id, Way::Apply) };
            assert_eq!(report["state"] == "rejected", rejected);
        }
    }
}

fn run(seed: u64, tally: &Tally) {
    let (mut rng, route) = (Rng::with_seed(seed), ROUTES[seed as usize % ROUTES.len()]);
    let phases = [Phase::Apply, Phase::Undo, Phase::Apply, Phase::Finish, Phase::Export];
    let chosen = [&phases[..], &phases[..3]].concat()[seed as usize % 8];
    let rig = Rig::new(route);
    rig.bench.host.set_prompt(Prompt::Manual);
    rig.bench.host.set_bridge_asks(route.1 && rng.bool());
    let mut kinds = Kind::all_in(route.0);
    rng.shuffle(&mut kinds[1..]);
    kinds.truncate(rng.usize(2..5));
    // The first row is a field and is wanted, so there is always something to apply and to undo.
    let mut first = true;
    let job =
        rig.oracle.job(&rig.bench.host, &kinds, || std::mem::take(&mut first) || rng.u8(..5) > 0);
    let both_open = !route.1 && rng.bool();
    let mut run = Run::new(rig, rng, tally.clone());

    run.add_bystanders();
    run.rig.bench.start_task("Tidy the papers", None);
    let id = run.propose(&job);
    assert!(!column(&run.settle(&id, Way::Apply), "ticked").to_string().contains("false"));
    let calls = if route.1 { 1 } else { kinds.len() };
    run.during(Phase::Apply, chosen, calls, |run| run.apply(&id, &job, both_open));
    run.rig.oracle.verdict(&run.rig.bench.host, Way::Apply);
    match chosen {
        Phase::Undo => run.during(Phase::Undo, chosen, calls.div_ceil(2), Run::undo),
        Phase::Finish | Phase::Export => {
            let finish = |run: &mut Run| drop(run.insist(|rig| rig.bench.try_finish("canceled")));
            run.during(Phase::Finish, chosen, 1, finish);
            run.during(Phase::Export, chosen, 1, Run::export);
        }
        _ => {}
    }
    run.rig.close(if chosen == Phase::Undo { Way::Undo } else { Way::Apply });
}

#[test]
fn nothing_is_lost_doubled_or_unapproved_wherever_the_app_is_killed() {
    let (tally, seeds) = (Tally::default(), seeds(0..16));
    let fails = |seed: &u64| {
        let outcome = catch_unwind(AssertUnwindSafe(|| run(*seed, &tally)));
        outcome.inspect_err(|_| eprintln!("That was seed {seed}.")).is_err()
    };
    let failed: Vec<_> = seeds.clone().filter(fails).collect();
    let tally = tally.lock().unwrap();
    for ((phase, step), kills) in tally.iter() {
        println!("{phase:?}\t{step:?}\t{kills}");
    }
    assert_eq!(failed, [0; 0], "these seeds failed");
    assert!(tally.values().sum::<usize>() >= seeds.count());
}
