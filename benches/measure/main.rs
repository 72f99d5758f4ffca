//! Measures the real binaries on generated data, and prints a Markdown table. Linux only.

mod gateway;
#[path = "../../tests/e2e/harness/mod.rs"]
#[expect(dead_code, reason = "the tests use the rest of the harness")]
mod harness;
mod offline;
mod probe;
mod window;

use std::{
    fmt::Display,
    path::{self, PathBuf},
    thread,
};

use clap::{Parser, ValueEnum, builder::TypedValueParser};

#[derive(Parser)]
#[command(bin_name = "scripts/bench")]
struct Options {
    /// Measure only these
    parts: Vec<Part>,
    /// Use small counts and sizes, to check that everything runs
    #[arg(long)]
    quick: bool,
    /// A zotero-bridge binary to measure beside `carrel call`
    #[arg(long, value_name = "PATH", value_parser = absolute_path())]
    stock_cli: Option<PathBuf>,
    /// A zotero_library_agent.py to measure beside `carrel evidence`
    #[arg(long, value_name = "PATH", value_parser = absolute_path())]
    helper: Option<PathBuf>,
    /// Cargo passes this to every benchmark.
    #[arg(long = "bench", hide = true)]
    _bench: bool,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Part {
    Window,
    Gateway,
    Router,
    Evidence,
}

impl Options {
    fn scale<T>(&self, full: T, quick: T) -> T {
        if self.quick { quick } else { full }
    }
}

/// The programs are run from a temporary folder.
fn absolute_path() -> impl TypedValueParser<Value = PathBuf> {
    clap::builder::PathBufValueParser::new().try_map(path::absolute)
}

fn main() {
    let options = Options::parse();
    let build = if cfg!(debug_assertions) { "Debug" } else { "Release" };
    let cores = thread::available_parallelism().map_or(1, usize::from);
    println!("{build} build, {cores} cores, {}. Times are medians.\n", probe::processor());
    println!("| What | Carrel | Beside it |\n| --- | --- | --- |");
    let is_wanted = |part: &&Part| options.parts.is_empty() || options.parts.contains(part);
    for part in Part::value_variants().iter().filter(is_wanted) {
        match part {
            Part::Window => window::measure(&options),
            Part::Gateway => gateway::measure(&options),
            Part::Router => offline::router(&options),
            Part::Evidence => offline::evidence(&options),
        }
    }
}

fn row(what: impl Display, carrel: impl Display, beside: impl Display) {
    println!("| {what} | {carrel} | {beside} |");
}
