//! Kills the app at a seeded step, starts it again, and checks that it has kept its word.

use std::{
    collections::BTreeMap,
    sync::{Arc, Mutex},
    thread::{self, JoinHandle},
    time::Duration,
};

use carrel_common::{Category, Error};
use fastrand::Rng;
use serde_json::{Value, json};

use crate::{
    rig::{Rig, is_whole, litter},
    trap::Step::{self, *},
};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Phase {
    Apply,
    Undo,
    Finish,
    Export,
    Recovery,
}

impl Phase {
    /// Each step with how often it usually comes.
    fn steps(self, calls: usize) -> Vec<(Step, usize)> {
        match self {
            Self::Apply | Self::Undo => {
                let per_call = [WriteArrives, PromptOpen, Saving, Saved, WriteAnswered];
                let reads = [(ReadArrives, 4 * calls), (ReadAnswered, 4 * calls)];
                let own = [(Start, 1), (Commit, 3 + 3 * calls), (Commit, 3 + 3 * calls)];
                [&per_call.map(|step| (step, calls))[..], &reads, &own].concat()
            }
            Self::Finish => vec![(Start, 1), (Staging, 1)],
            Self::Export => vec![(Start, 1), (Staging, 1), (Transfer, 1)],
            Self::Recovery => vec![(Start, 1), (Commit, 1), (ReadArrives, 4), (ReadAnswered, 4)],
        }
    }
}

/// What the researcher last heard of a proposal, which a kill must not take back.
pub enum Heard {
    Resting(Value),
    Approved,
}

pub type Tally = Arc<Mutex<BTreeMap<(Phase, Step), usize>>>;

pub struct Run {
    pub rig: Rig,
    pub rng: Rng,
    pub heard: BTreeMap<String, Heard>,
    tally: Tally,
    delayed: Arc<Mutex<Vec<JoinHandle<bool>>>>,
}

impl Run {
    pub fn new(rig: Rig, rng: Rng, tally: Tally) -> Self {
        Self { rig, rng, heard: BTreeMap::new(), tally, delayed: Arc::default() }
    }

    fn aim(&mut self, phase: Phase, calls: usize) -> impl FnOnce(&Rig) + use<> {
        let (step, usual) = self.rng.choice(phase.steps(calls.max(1))).unwrap();
        let nth = self.rng.usize(1..=usual);
        let longest = if step == Start { 40_000 } else { 3_000 };
        let delay = (step == Start || self.rng.u8(..3) == 0).then(|| self.rng.u64(..longest));
        let (tally, delayed) = (self.tally.clone(), self.delayed.clone());
        move |rig| {
            let process = rig.process.clone();
            rig.trap.set(step, nth, move |step| {
                *tally.lock().unwrap().entry((phase, step)).or_default() += 1;
                let Some(micros) = delay else { return assert!(process.kill()) };
                delayed.lock().unwrap().push(thread::spawn(move || {
                    thread::sleep(Duration::from_micros(micros));
                    process.kill()
                }));
            });
            let (trap, folder) = (rig.trap.clone(), rig.bench.folder.path().to_owned());
            thread::spawn(move || {
                while trap.awaits(Staging) {
                    if !litter(&folder).is_empty() {
                        trap.pass(Staging);
                    }
                    thread::sleep(Duration::from_micros(100));
                }
            });
        }
    }

    /// Does `work`, during which or right after which the app is killed if `phase` is the `chosen`.
    pub fn during(
        &mut self,
        phase: Phase,
        chosen: Phase,
        calls: usize,
        work: impl FnOnce(&mut Self),
    ) {
        if phase == chosen {
            self.aim(phase, calls)(&self.rig);
        }
        work(self);
        loop {
            self.rig.trap.pass(End);
            let kills = std::mem::take(&mut *self.delayed.lock().unwrap());
            kills.into_iter().for_each(|kill| assert!(kill.join().unwrap()));
            if self.attempt(|rig| rig.bench.try_window("Overview", json!({}))).is_some() {
                return;
            }
        }
    }

    /// Answers `None` if it is not known whether `action` was done.
    pub fn attempt<T>(&mut self, action: impl FnOnce(&Rig) -> Result<T, Error>) -> Option<T> {
        match action(&self.rig) {
            Ok(done) => return Some(done),
            Err(error) if error.code == "app_gone" => self.revive(),
            Err(error) => {
                // On a busy machine the host gives up on a request, as Zotero does.
                assert_ne!(error.category, Category::Internal, "{error}");
                eprintln!("{}: {error}", error.code);
            }
        }
        None
    }

    pub fn insist<T>(&mut self, action: impl Fn(&Rig) -> Result<T, Error>) -> T {
        (0..10).find_map(|_| self.attempt(&action)).expect("it fails every time")
    }

    fn revive(&mut self) {
        loop {
            assert!(self.rig.process.kill(), "the app ended by itself");
            self.meddle();
            let again = (self.rng.u8(..3) == 0).then(|| self.aim(Phase::Recovery, 1));
            let started = self.rig.restart_with(|rig| again.into_iter().for_each(|aim| aim(rig)));
            match started.and_then(|()| self.check_survivors()) {
                Ok(()) => return self.meddle(),
                Err(error) => assert_eq!(error.code, "app_gone", "{error}"),
            }
        }
    }

    /// What may happen in Zotero while Carrel is down or recovering.
    fn meddle(&mut self) {
        let host = &self.rig.bench.host;
        match self.rng.u8(..6) {
            0 => host.restart().unwrap(),
            answer @ (1 | 2) => drop(host.answer_prompt(answer == 1)),
            _ => {}
        }
    }

    fn check_survivors(&self) -> Result<(), Error> {
        for (id, heard) in &self.heard {
            let mut now = self.rig.report(id)?;
            match heard {
                Heard::Resting(then) => {
                    // A report that has ended can only gain word of an undo.
                    if then.get("undoneBy").is_none() {
                        now.as_object_mut().unwrap().shift_remove("undoneBy");
                    } else {
                        assert!(now["undoneBy"].is_string());
                        now["undoneBy"] = then["undoneBy"].clone();
                    }
                    assert_eq!(&now, then)
                }
                Heard::Approved => assert!(now["state"] != "pending" || now["cause"].is_object()),
            }
        }
        let Some(task) = &self.rig.bench.task else { return Ok(()) };
        let shown = self.rig.bench.try_agent("task_show", json!({"id": task}))?;
        let zip = self.rig.bench.folder.path().join("saved/evidence.zip");
        assert!(
            shown["status"] == "open" || is_whole(&self.rig.bench.home.evidence_dir().join(task))
        );
        assert!(!zip.exists() || is_whole(&zip));
        Ok(())
    }
}
