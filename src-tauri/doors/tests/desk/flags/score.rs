//! Runs a labelled job through a desk, and counts what its flags found. docs/flags.md has the format.

use std::{collections::HashMap, fmt};

use carrel_demo::Library;
use serde_json::{Value, json};

use crate::bench::Bench;

/// How many of how many were flagged.
#[derive(Default, Clone, Copy)]
pub struct Share(pub usize, pub usize);

#[derive(Default)]
pub struct Score {
    pub visible: Share,
    pub invisible: Share,
    pub good: Share,
    pub rows: Share,
    /// The misses and the false alarms.
    pub faults: Vec<String>,
}

pub fn bench_with(library: &Value) -> Bench {
    let numbered = |name: &str| -> Vec<Value> {
        let mut all = library[name].as_array().cloned().unwrap_or_default();
        all.iter_mut().zip(1..).for_each(|(it, id)| it["id"] = json!(id));
        all
    };
    let shelf = json!({"libraryId": 1, "name": "My Library", "editable": true,
        "collections": numbered("collections"), "items": numbered("items")});
    Bench::on_bridge(Library::from_json(&json!({"libraries": [shelf]}).to_string()).unwrap())
}

pub fn score(name: &str, job: &Value) -> Score {
    let bench = bench_with(&job["library"]);
    let proposed = bench.try_propose(job["proposal"].clone());
    let proposed = proposed.unwrap_or_else(|refusal| panic!("{name}: {refusal:?}"));
    let report = bench.report(proposed["id"].as_str().unwrap());
    let rows: Vec<_> =
        report["rows"].as_array().unwrap().iter().filter(|row| row["status"] == "open").collect();
    let mut of_item = HashMap::<_, Vec<_>>::new();
    for (at, row) in rows.iter().enumerate() {
        of_item.entry(row["item"].as_str().unwrap_or_default()).or_default().push(at);
    }
    let is_flagged = |at: usize| rows[at]["flags"].is_array();
    let shown = |at: usize| {
        let row = rows[at];
        format!("{} {}: {} → {}", row["item"], row["name"], row["before"]["value"], row["proposed"])
    };
    let (mut score, mut is_good) = (Score::default(), vec![true; rows.len()]);
    for label in job["labels"].as_array().unwrap().iter().filter(|it| it["label"] != "good") {
        let item = format!("1:{}", label["item"].as_str().unwrap());
        let mut own = of_item.get(item.as_str()).cloned().unwrap_or_default();
        own.retain(|&at| label["rows"].as_array().is_none_or(|it| it.contains(&rows[at]["name"])));
        assert!(!own.is_empty(), "{name}: no row that changes something fits {label}");
        own.iter().for_each(|&at| is_good[at] = false);
        let is_found = own.iter().any(|&at| is_flagged(at));
        match label["label"].as_str().unwrap() {
            "visible" => score.visible.count(is_found),
            "invisible" => score.invisible.count(is_found),
            other => panic!("{name}: {other} is not visible, invisible or good"),
        }
        if !is_found && label["label"] == "visible" {
            score.faults.push(format!("missed in {name}: {} ({})", shown(own[0]), label["why"]));
        }
    }
    for (at, is_good) in is_good.into_iter().enumerate() {
        score.rows.count(is_flagged(at));
        if is_good {
            score.good.count(is_flagged(at));
        }
        if is_good && is_flagged(at) {
            let why = &rows[at]["warnings"];
            score.faults.push(format!("false alarm in {name}: {} {why}", shown(at)));
        }
    }
    score
}

impl Share {
    fn count(&mut self, is_flagged: bool) {
        self.add(Self(is_flagged.into(), 1));
    }

    fn add(&mut self, more: Self) {
        *self = Self(self.0 + more.0, self.1 + more.1);
    }

    pub fn percent(self) -> f64 {
        100.0 * self.0 as f64 / self.1.max(1) as f64
    }
}

impl Score {
    pub fn add(&mut self, more: Self) {
        self.visible.add(more.visible);
        self.invisible.add(more.invisible);
        self.good.add(more.good);
        self.rows.add(more.rows);
        self.faults.extend(more.faults);
    }
}

impl fmt::Display for Share {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}/{} ({:.1}%)", self.0, self.1, self.percent())
    }
}

impl fmt::Display for Score {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let Self { visible, good, rows, invisible, .. } = self;
        write!(
            out,
            "flagged: visible {visible}, good {good}, all rows {rows}, invisible {invisible}"
        )
    }
}
