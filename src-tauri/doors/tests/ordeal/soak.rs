//! A crowd of agents and one researcher, while Zotero restarts, changes its token, stalls and cuts
//! its answers short.

use std::{
    collections::BTreeMap,
    env, fs,
    sync::Mutex,
    thread::{self, ScopedJoinHandle},
    time::{Duration, Instant},
};

use carrel_common::{Category, Error};
use carrel_demo::{Dialect, Fault};
use fastrand::Rng;
use serde_json::{Value, json};

use crate::{
    bench::eventually,
    oracle::Way,
    rig::{ROUTES, Rig, id_of, is_moving},
    trap::Step,
    wish::Kind,
};

const AGENTS: u64 = 32;
/// Zotero misbehaves once in this many calls, and once in this many writes.
const CALM: (usize, usize) = (40, 8);

struct Soak {
    rig: Rig,
    /// How often each thing happened.
    counts: Mutex<BTreeMap<String, usize>>,
}

impl Soak {
    fn count(&self, what: &str) {
        *self.counts.lock().unwrap().entry(what.to_owned()).or_default() += 1;
    }

    fn calls(&self) -> usize {
        let counts = self.counts.lock().unwrap();
        counts.iter().filter(|(what, _)| what.starts_with("call ")).map(|(_, times)| times).sum()
    }

    fn turns_due(&self) -> usize {
        self.calls() / CALM.0 + self.rig.writes() / CALM.1
    }

    /// An agent's call, made again until it has a result. Each failure must say what to do.
    fn call(&self, what: &str, call: impl Fn() -> Result<Value, Error>) -> Value {
        let attempt = |failures: u64| {
            // Zotero can take a while to restart.
            thread::sleep(Duration::from_millis(10 * failures * failures));
            self.count(&format!("call {what}"));
            call().inspect_err(|error| self.check_clear(error))
        };
        (0..20).find_map(|failures| attempt(failures).ok()).unwrap_or_else(|| attempt(20).unwrap())
    }

    fn check_clear(&self, error: &Error) {
        // On a busy machine, plugin 0.5.6 answers so to a slow request, and a stock tool is relayed that.
        let is_clear =
            !error.message.is_empty() && (!error.hint.is_empty() || error.code == "not_found");
        assert!(is_clear && error.category != Category::Internal, "{error:?}");
        self.count(&format!("error {}", error.code));
    }

    fn stock(&self, capability: &str, input: &Value) -> Result<Value, Error> {
        let version = if self.rig.bench.host.dialect() < Dialect::V2A { 1 } else { 2 };
        let body = json!({"capability": capability, "input": input}).to_string();
        self.rig.bench.json("POST", &format!("/bridge/v{version}/call"), &[], body.as_bytes())
    }

    fn job(&self, rng: &mut Rng) {
        let Rig { bench, oracle, .. } = &self.rig;
        let kinds = Kind::all_in(bench.host.dialect());
        let mut kinds = rng.choose_multiple(kinds, 2);
        // Its forecast searches a library that every job adds to.
        kinds.retain(|kind| *kind != Kind::Ingest || rng.u8(..8) == 0);
        let rejected = rng.u8(..5) == 0;
        let wish = oracle.wish(&bench.host, Kind::Field, &[!rejected]).remove(0);
        let item = json!({"libraryId": 1, "key": wish.item});
        let read = "library.get_item_detail";
        for _ in 0..2 {
            let native = self.call("native read", || bench.try_call(read, item.clone()));
            let stock = self.call("stock read", || self.stock(read, &item));
            assert!([native, stock].iter().all(|it| it.to_string().contains(&wish.mark)));
        }
        if rng.u8(..3) == 0 {
            return self.write_as_stock_tool(&wish.change());
        }
        let mut job = oracle.job(&bench.host, &kinds, || !rejected && rng.u8(..5) > 0);
        job["changes"].as_array_mut().unwrap().push(wish.change());
        loop {
            let id = id_of(&self.call("propose", || bench.try_propose(job.clone())));
            let report = self.wait(&id);
            let statuses = crate::bench::column(&report, "status").to_string();
            if !statuses.contains("skipped") && !statuses.contains("failed") {
                return;
            }
        }
    }

    fn write_as_stock_tool(&self, change: &Value) {
        loop {
            let answer =
                self.call("stock write", || match self.stock("mutation.execute", change) {
                    Err(Error { details: Some(details), .. })
                        if details["proposalId"].is_string() =>
                    {
                        Ok(*details)
                    }
                    answer => answer,
                });
            let Some(id) = answer["proposalId"].as_str() else {
                return self.count("ended applied");
            };
            if self.wait(id)["state"] != "failed" {
                return;
            }
        }
    }

    fn wait(&self, id: &str) -> Value {
        let Rig { bench, oracle, .. } = &self.rig;
        for _ in 0..60 {
            let wait = json!({"id": id, "timeout_seconds": 5});
            let report = self.call("wait", || bench.try_agent("wait", wait.clone()));
            if !is_moving(&report) && report["state"] != "pending" {
                oracle.audit(&bench.host, &report, Way::Apply);
                self.count(&format!("ended {}", report["state"].as_str().unwrap()));
                return report;
            }
        }
        panic!("{id} never ends")
    }

    /// One pass of the researcher through the Inbox.
    fn review(&self) {
        for entry in self.rig.bench.window("Overview", json!({}))["inbox"].as_array().unwrap() {
            if entry["state"] == "applying" {
                continue;
            }
            let report = self.rig.report(&id_of(entry)).unwrap();
            if report["state"] == "pending" {
                self.rig.decide(&report, Way::Apply).unwrap();
            } else if let Err(error) = self.rig.vouch(&report) {
                self.check_clear(&error);
            }
        }
    }

    fn misbehave(&self, turn: usize) {
        let host = &self.rig.bench.host;
        let freeze = |_| thread::sleep(Duration::from_millis(200));
        let what =
            ["restart", "stall", "new token", "cut answers", "freeze", "lost write"][turn % 6];
        let either = |faults: [Fault; 2]| host.inject(faults[turn / 6 % 2]);
        match what {
            "restart" => host.restart().unwrap(),
            "stall" => either([Fault::Stall, Fault::StallAfterCommit]),
            "new token" => host.rotate_token().unwrap(),
            "cut answers" => host.cut_answers_short(3),
            "freeze" => self.rig.trap.set(Step::ReadArrives, 1, freeze),
            _ => either([Fault::ReplyLost, Fault::DroppedBeforeCommit]),
        }
        self.count(&format!("zotero {what}"));
    }

    /// Lets every agent do one job.
    fn wave(&self, number: u64) {
        thread::scope(|scope| {
            let agents: Vec<_> = (0..AGENTS)
                .map(|agent| {
                    scope.spawn(move || self.job(&mut Rng::with_seed(number * AGENTS + agent)))
                })
                .collect();
            let (mut turn, mut stalled) = (self.turns_due(), 0);
            while !agents.iter().all(ScopedJoinHandle::is_finished) {
                self.review();
                if turn < self.turns_due() {
                    self.misbehave(turn);
                    turn += 1;
                }
                stalled = (stalled + 1) * self.rig.bench.host.stalled();
                if stalled > 5 {
                    self.rig.bench.host.release_stalls();
                }
                thread::sleep(Duration::from_millis(40));
            }
        });
    }
}

/// What the app's process holds.
#[derive(Debug, Clone, Copy)]
struct Held {
    kib: usize,
    threads: usize,
    files: usize,
}

impl Held {
    fn by(rig: &Rig) -> Self {
        let process = format!("/proc/{}", rig.process.id());
        let status = fs::read_to_string(format!("{process}/status")).unwrap();
        let number = |name: &str| {
            status.split_once(name).unwrap().1.split_whitespace().next().unwrap().parse().unwrap()
        };
        let files = fs::read_dir(format!("{process}/fd")).unwrap().count();
        Self { kib: number("VmRSS:"), threads: number("Threads:"), files }
    }
}

#[test]
fn a_crowd_loses_nothing_while_zotero_misbehaves_and_the_app_stays_the_same_size() {
    // Protocol v2 hangs up on any more, and a write that it hangs up on is left in doubt.
    let peak = soak(Rig::new(ROUTES[0]));
    assert!(peak <= 16, "{peak} calls were open at the host");
}

#[test]
fn so_it_is_through_carrel_bridge() {
    soak(Rig::new(ROUTES[1]));
}

/// `SOAK_SECONDS=600` goes on for that long. Answers the most calls that were open at the host.
fn soak(rig: Rig) -> usize {
    let seconds = env::var("SOAK_SECONDS").map_or(0, |seconds| seconds.parse().unwrap());
    let soak = Soak { rig, counts: Mutex::default() };
    let (began, mut first) = (Instant::now(), None);
    // Zotero comes back as another version of the plugin for each wave.
    let dialects = [Dialect::V1Early, Dialect::V2B, Dialect::V1Late, Dialect::V2A];
    for (wave, dialect) in (0..).zip(dialects.into_iter().cycle()) {
        if wave >= 2 && began.elapsed().as_secs() >= seconds {
            break;
        }
        // A long run rests between waves, and so leaves the machine usable.
        thread::sleep(Duration::from_secs(seconds.min(2)));
        soak.rig.bench.host.restart_as(dialect).unwrap();
        soak.wave(wave);
        let (held, first) = (Held::by(&soak.rig), *first.get_or_insert(Held::by(&soak.rig)));
        println!("{} s\t{} calls\t{held:?}", began.elapsed().as_secs(), soak.calls());
        assert!(held.kib < first.kib + (24 << 10), "{first:?} grew to {held:?}");
        assert!(held.threads < first.threads + 8, "{first:?} grew to {held:?}");
        eventually("its sockets are closed", || Held::by(&soak.rig).files <= first.files);
    }
    let peak = soak.rig.bench.host.peak_concurrency();
    soak.rig.check_route();
    let writes = soak.rig.close(Way::Apply);
    println!("{writes} writes, {peak} calls open at most, {:#?}", soak.counts.lock().unwrap());
    peak
}
