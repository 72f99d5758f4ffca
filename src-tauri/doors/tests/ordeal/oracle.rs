//! The judge. It believes the host's writes and library, and what the researcher pressed, and holds
//! Carrel's reports against those.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::{Arc, Mutex},
};

use carrel_demo::{DemoHost, Dialect, Library, Moment, Request};
use serde_json::{Value, json};

use crate::{
    bench::{Bench, job},
    rig::id_of,
    trap::{Step, Trap},
    wish::{Kind, Wish, mark, marks_in},
};

/// Which way a proposal moves its wishes.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Way {
    Apply,
    Undo,
}

impl Way {
    fn times_after(self) -> Option<usize> {
        Some((self == Self::Apply).into())
    }
}

struct Case {
    wish: Wish,
    /// The researcher means to approve it.
    wanted: bool,
    approved: Option<Way>,
    /// Carrel has said that it cannot tell, or cannot do it, so either outcome is honest.
    excused: bool,
    /// The proposal that was seen to write it. Another may still offer it, or skip it.
    written_by: Option<(String, Way)>,
}

#[derive(Default)]
struct Record {
    by_mark: BTreeMap<String, Vec<Case>>,
    breaches: Vec<String>,
    writes: usize,
    undoing: bool,
}

impl Record {
    fn cases_in(&mut self, text: &str, mut visit: impl FnMut(&mut Case)) -> usize {
        let mut found = 0;
        for mark in marks_in(text).collect::<BTreeSet<_>>() {
            let cases = self.by_mark.get_mut(mark).into_iter().flatten();
            for case in cases.filter(|case| case.wish.is_meant_by(text)) {
                visit(case);
                found += 1;
            }
        }
        found
    }

    fn each_row(&mut self, report: &Value, mut visit: impl FnMut(&Value, &mut Case)) {
        for row in report["rows"].as_array().unwrap() {
            let found = self.cases_in(&row.to_string(), |case| visit(row, case));
            assert_eq!(found, 1, "a row stands for one wish: {row}");
        }
    }

    fn witness(&mut self, request: &Request, library: &Library) {
        self.writes += 1;
        let mut breaches = Vec::new();
        for part in parts(request) {
            let found = self.cases_in(&part, |Case { wish, approved, .. }| match approved {
                None => breaches.push(format!("written unapproved: {wish:?}")),
                Some(way) if wish.times_in(library) == way.times_after() => {
                    breaches.push(format!("written twice: {wish:?}"))
                }
                Some(_) => {}
            });
            // An undo names what was created by its key alone.
            if found == 0 && !(self.undoing && (part.contains("trash") || part.contains("deleted")))
            {
                breaches.push(format!("written unasked: {part}"));
            }
        }
        self.breaches.append(&mut breaches);
    }
}

/// A plan is judged object by object, and any other write as a whole.
fn parts(request: &Request) -> Vec<String> {
    let body = request.json();
    let objects = body["objects"].as_array().map_or(std::slice::from_ref(&body), Vec::as_slice);
    objects.iter().map(Value::to_string).collect()
}

/// The host's lock is always taken before this one.
#[derive(Clone, Default)]
pub struct Oracle(Arc<Mutex<Record>>);

impl Oracle {
    pub fn watching(host: &DemoHost, trap: Arc<Trap>) -> Self {
        let oracle = Self::default();
        let record = oracle.0.clone();
        host.watch(move |moment, request, library| {
            if moment == Moment::Saving {
                record.lock().unwrap().witness(request, library);
            }
            trap.pass(Step::at_host(moment, request));
        });
        oracle
    }

    fn with<T>(&self, host: &DemoHost, work: impl FnOnce(&mut Record, &mut Library) -> T) -> T {
        host.with_library(|library| work(&mut self.0.lock().unwrap(), library))
    }

    /// New wishes under one mark, each on an item of its own. `wanted` has an entry for each.
    pub fn wish(&self, host: &DemoHost, kind: Kind, wanted: &[bool]) -> Vec<Wish> {
        self.with(host, |record, library| {
            let mark = mark(record.by_mark.len());
            let cases = record.by_mark.entry(mark.clone()).or_default();
            for &wanted in wanted {
                let wish = Wish::new(kind, mark.clone(), library);
                cases.push(Case { wish, wanted, approved: None, excused: false, written_by: None });
            }
            cases.iter().map(|case| case.wish.clone()).collect()
        })
    }

    /// A proposal of these kinds. `wanted` is asked about each row.
    pub fn job(&self, host: &DemoHost, kinds: &[Kind], mut wanted: impl FnMut() -> bool) -> Value {
        let wishes = kinds.iter().flat_map(|&kind| {
            let rows = if kind.batches() { 3 } else { 1 };
            self.wish(host, kind, &(0..rows).map(|_| wanted()).collect::<Vec<_>>())
        });
        job(wishes.map(|wish| wish.change()))
    }

    /// The ticked rows that the researcher wants, and those that they do not.
    pub fn sort(&self, report: &Value) -> [Vec<Value>; 2] {
        let mut sorted = [Vec::new(), Vec::new()];
        self.0.lock().unwrap().each_row(report, |row, case| {
            if row["status"] == "open" && row["ticked"] == true {
                sorted[usize::from(!case.wanted)].push(row["id"].clone());
            }
        });
        sorted
    }

    /// The researcher is about to press Apply, having unticked what they do not want.
    pub fn approve(&self, report: &Value, way: Way) {
        let mut record = self.0.lock().unwrap();
        record.undoing |= way == Way::Undo;
        record.each_row(report, |row, case| {
            if case.wanted && row["ticked"] == true {
                case.approved = Some(way);
            }
        });
    }

    /// Holds each row of a proposal that is at rest against the library.
    pub fn audit(&self, host: &DemoHost, report: &Value, way: Way) {
        self.with(host, |record, library| {
            record.each_row(report, |row, case| {
                let times = case.wish.times_in(library);
                let done = times == way.times_after();
                let this = (id_of(report), way);
                let overtaken =
                    case.written_by.as_ref().is_some_and(|by| by.1 == way && *by != this);
                let honest = match row["status"].as_str().unwrap() {
                    "verified" => {
                        case.written_by = Some(this);
                        done && !overtaken
                    }
                    "unchanged" => done,
                    "unconfirmed" | "blocked" => {
                        case.excused = true;
                        true
                    }
                    "open" | "declined" | "skipped" | "failed" => {
                        !done || case.excused || overtaken
                    }
                    _ => false,
                };
                assert!(
                    honest,
                    "misreported: the library holds it {times:?} times: {row}\n{report:#}"
                );
            });
        });
    }

    /// Everything wanted has gone `way`, once, and nothing else was touched. Answers how many
    /// writes the host has made.
    pub fn verdict(&self, host: &DemoHost, way: Way) -> usize {
        self.with(host, |record, library| {
            assert!(record.breaches.is_empty(), "{:#?}", record.breaches);
            for Case { wish, wanted, excused, .. } in record.by_mark.values().flatten() {
                let times = wish.times_in(library);
                let right = match wanted {
                    true if *excused => matches!(times, Some(0 | 1)),
                    true => times == way.times_after(),
                    false => times == Some(0),
                };
                assert!(right, "lost or doubled: the library holds {wish:?} {times:?} times");
            }
            record.writes
        })
    }
}

/// Bad histories, made by writing to the host past Carrel.
mod convicts {
    use super::*;

    struct Scene {
        bench: Bench,
        oracle: Oracle,
        change: Value,
        report: Value,
    }

    impl Scene {
        fn new() -> Self {
            let bench = Bench::with(Library::default(), Dialect::V1Early);
            let oracle = Oracle::watching(&bench.host, Arc::default());
            let change = oracle.wish(&bench.host, Kind::Field, &[true])[0].change();
            let report = bench.try_propose(change.clone()).unwrap();
            Self { bench, oracle, change, report }
        }

        fn write(&self) {
            let host = &self.bench.host;
            let agent: ureq::Agent = ureq::Agent::config_builder().proxy(None).build().into();
            let call = json!({"capability": "mutation.execute", "input": self.change});
            let request = agent.post(format!("{}/call", host.endpoint()));
            let request = request.header("authorization", format!("Bearer {}", host.token()));
            request.send(call.to_string()).unwrap();
        }
    }

    #[test]
    #[should_panic = "written unapproved"]
    fn a_write_before_approval() {
        let scene = Scene::new();
        scene.write();
        scene.oracle.verdict(&scene.bench.host, Way::Apply);
    }

    #[test]
    #[should_panic = "written twice"]
    fn a_second_write_that_changes_nothing() {
        let scene = Scene::new();
        scene.oracle.approve(&scene.report, Way::Apply);
        scene.write();
        scene.write();
        scene.oracle.verdict(&scene.bench.host, Way::Apply);
    }

    #[test]
    #[should_panic = "lost or doubled"]
    fn an_approved_change_that_never_lands() {
        let scene = Scene::new();
        scene.oracle.approve(&scene.report, Way::Apply);
        scene.oracle.verdict(&scene.bench.host, Way::Apply);
    }

    #[test]
    #[should_panic = "misreported"]
    fn a_report_that_the_library_belies() {
        let scene = Scene::new();
        scene.write();
        scene.oracle.audit(&scene.bench.host, &scene.report, Way::Apply);
    }
}
