//! Measures the real binaries on generated data, and prints Markdown tables. Linux only.

mod applying;
mod chores;
mod doors;
mod downloads;
mod evidence;
mod finding;
#[path = "../../tests/e2e/harness/mod.rs"]
#[expect(dead_code, reason = "the tests use the rest of the harness")]
mod harness;
mod history;
mod idle;
mod ledger;
mod page;
mod probe;
mod proposing;
mod reading;
mod report;
mod reviewing;
mod routing;
mod scene;
mod tasks;

use std::{
    path::{self, PathBuf},
    thread,
};

use clap::{Parser, ValueEnum, builder::TypedValueParser};

use crate::report::Targets;

#[derive(Parser)]
#[command(bin_name = "scripts/bench")]
struct Options {
    /// Measure only these
    parts: Vec<Part>,
    /// Measure the small size only, and once, to check that everything runs
    #[arg(long)]
    quick: bool,
    /// A zotero-bridge binary to measure beside `carrel`
    #[arg(long, value_name = "PATH", value_parser = absolute_path())]
    stock_cli: Option<PathBuf>,
    /// A zotero_library_agent.py to measure beside `carrel evidence`
    #[arg(long, value_name = "PATH", value_parser = absolute_path())]
    helper: Option<PathBuf>,
    /// The bridge-profile.json of a Zotero with 2,000 items or more, to measure reads and old
    /// values on it too. Nothing is written to it
    #[arg(long, value_name = "PATH", value_parser = absolute_path())]
    zotero: Option<PathBuf>,
    /// The data folder of a running Carrel that is paired with a Zotero, to time its reads there
    #[arg(long, value_name = "DIR", value_parser = absolute_path(), requires = "peer")]
    carrel_home: Option<PathBuf>,
    /// The zotero-mcp of PyPI's zotero-mcp-server, to time beside them. That Zotero needs its
    /// local API on, a collection, a tag and an annotated PDF. Nothing is written to it
    #[arg(long, value_name = "PATH", value_parser = absolute_path(), requires = "carrel_home")]
    peer: Option<PathBuf>,
    /// Cargo passes this to every benchmark.
    #[arg(long = "bench", hide = true)]
    _bench: bool,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Part {
    Reading,
    Finding,
    Proposing,
    Reviewing,
    Applying,
    Chores,
    History,
    Tasks,
    Downloads,
    Evidence,
    Routing,
    Idle,
}

impl Options {
    /// Those to measure of a small size, a usual one and ten times that.
    fn sizes<T>(&self, all: [T; 3]) -> Vec<T> {
        all.into_iter().take(self.rounds(3)).collect()
    }

    fn rounds(&self, full: usize) -> usize {
        if self.quick { 1 } else { full }
    }
}

/// The programs are run from a temporary folder.
fn absolute_path() -> impl TypedValueParser<Value = PathBuf> {
    clap::builder::PathBufValueParser::new().try_map(path::absolute)
}

fn main() {
    let options = &Options::parse();
    let build = if cfg!(debug_assertions) { "Debug" } else { "Release" };
    let cores = thread::available_parallelism().map_or(1, usize::from);
    println!("{build} build, {cores} cores, {}. Times are medians.", probe::processor());
    let targets = &mut Targets::default();
    let is_wanted = |part: &&Part| options.parts.is_empty() || options.parts.contains(part);
    for part in Part::value_variants().iter().filter(is_wanted) {
        match part {
            Part::Reading => reading::measure(options, targets),
            Part::Finding => finding::measure(options),
            Part::Proposing => proposing::measure(options, targets),
            Part::Reviewing => reviewing::measure(options, targets),
            Part::Applying => applying::measure(options),
            Part::Chores => chores::measure(options),
            Part::History => history::measure(options, targets),
            Part::Tasks => tasks::measure(options),
            Part::Downloads => downloads::measure(options),
            Part::Evidence => evidence::measure(options),
            Part::Routing => routing::measure(options),
            Part::Idle => idle::measure(options, targets),
        }
    }
    targets.print();
}
