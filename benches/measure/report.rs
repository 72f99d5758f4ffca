//! The tables that are printed, and the targets that their figures are held against.

use std::fmt::Display;

use indexmap::IndexMap;

use crate::probe::Millis;

/// A row for each measurement, and a column for each size.
pub struct Table {
    heading: Vec<String>,
    rows: IndexMap<String, Vec<String>>,
}

impl Table {
    pub fn new(title: &str) -> Self {
        Self { heading: vec![title.to_owned()], rows: IndexMap::new() }
    }

    /// Begins the column that the next figures go into.
    pub fn column(&mut self, size: impl Display) {
        self.heading.push(size.to_string());
    }

    pub fn add(&mut self, row: impl Display, figure: impl Display) {
        self.rows.entry(row.to_string()).or_default().push(figure.to_string());
    }

    /// Adds a time with its ratio to `ours`, which was measured by turns with it.
    pub fn add_beside(&mut self, row: impl Display, theirs: Millis, ours: Millis) {
        self.add(row, format!("{theirs}, {:.2}×", theirs.0 / ours.0));
    }

    pub fn print(&self) {
        println!("\n| {} |\n|{}", self.heading.join(" | "), " --- |".repeat(self.heading.len()));
        for (row, figures) in &self.rows {
            println!("| {row} | {} |", figures.join(" | "));
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Target {
    Read,
    OldValues,
    PaintedDiff,
    LargeLedger,
    PaintedSummary,
    Timeline,
    LargeProposal,
    Idle,
}

const TARGETS: [(Target, &str); 8] = [
    (Target::Read, "One `carrel call` is no slower than the stock CLI going direct"),
    (Target::OldValues, "Old values of 2,000 items come 3× as fast as by the stock CLI, 4 at once"),
    (Target::PaintedDiff, "`propose` of 10 items is painted in 100 ms"),
    (Target::LargeLedger, "With 100,000 proposals, first paint takes 700 ms and a list 100 ms"),
    (Target::PaintedSummary, "With 20,000 rows, the summary is painted within 1 s of `propose`"),
    (Target::Timeline, "With 100,000 proposals, a paper's timeline takes 100 ms"),
    (Target::LargeProposal, "With 20,000 rows, keys answer in 50 ms, within 500 MiB"),
    (Target::Idle, "At rest: under 0.1% of a core, no host traffic, within 300 MiB"),
];

/// A target is met if each of its figures holds.
#[derive(Default)]
pub struct Targets(Vec<(Target, String, bool)>);

impl Targets {
    pub fn check(&mut self, target: Target, figure: impl Display, holds: bool) {
        self.0.push((target, figure.to_string(), holds));
    }

    pub fn print(&self) {
        println!("\n| Target | Measured | |\n| --- | --- | --- |");
        for (target, words) in TARGETS {
            let checks = self.0.iter().filter(|(of, ..)| *of == target);
            let figures: Vec<_> = checks.clone().map(|(_, figure, _)| figure.as_str()).collect();
            let verdict = match checks.map(|(.., holds)| *holds).min() {
                Some(true) => "met",
                Some(false) => "**missed**",
                None => "not measured",
            };
            println!("| {words} | {} | {verdict} |", figures.join("; "));
        }
    }
}
