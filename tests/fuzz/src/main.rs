//! Holds each parser to its rules, for inputs that libFuzzer makes. `scripts/fuzz` runs it.
//!
//! The variable `PARSER` names the parser. Without libFuzzer, the program tries the files that it
//! is given.

#![cfg_attr(feature = "libfuzzer", no_main)]

mod data;
mod growth;
mod library;
mod notes;
mod requests;
mod settings;
mod spelling;
mod values;

// These parsers are private to their crates, whose public doors go through files.
#[path = "../../../src-tauri/install/src/config/mod.rs"]
mod config;
#[path = "../../../src-tauri/shim/src/input.rs"]
mod input;
#[expect(dead_code)]
#[path = "../../../src-tauri/install/src/lines.rs"]
mod lines;

// The rules of the seeded tests.
#[path = "../../../src-tauri/flags/tests/flags/jobs.rs"]
mod flag_rules;
#[path = "../../../src-tauri/model/tests/model/rules.rs"]
mod model_rules;
#[path = "../../../src-tauri/prose/tests/prose/rules.rs"]
mod prose_rules;

use std::{env, sync::LazyLock};

type Check = fn(&[u8]);

/// `scripts/fuzz` reads the names from here.
const PARSERS: [(&str, Check); 16] = [
    ("markdown", notes::markdown),
    ("html", notes::html),
    ("note", notes::note),
    ("diff", notes::diff),
    ("growth", growth::check),
    ("flags", values::flags),
    ("values", values::typed),
    ("json", data::lenient),
    ("inputs", data::inputs),
    ("objects", data::objects),
    ("changes", requests::changes),
    ("reads", requests::reads),
    ("pages", requests::pages),
    ("names", requests::names),
    ("settings-json", settings::json),
    ("settings-toml", settings::toml),
];

static CHOSEN: LazyLock<Check> = LazyLock::new(|| {
    let asked = env::var("PARSER").unwrap_or_default();
    let found = PARSERS.into_iter().find(|(name, _)| *name == asked);
    found.unwrap_or_else(|| panic!("Set PARSER to one of {:?}.", PARSERS.map(|it| it.0))).1
});

#[cfg(feature = "libfuzzer")]
libfuzzer_sys::fuzz_target!(|bytes: &[u8]| CHOSEN(bytes));

#[cfg(not(feature = "libfuzzer"))]
fn main() {
    env::args_os().skip(1).for_each(|path| CHOSEN(&std::fs::read(path).unwrap()));
}
