//! Both real binaries and the real window, with a real keyring and notifier, against a demo host.
//!
//! `scripts/test` installs the programs that these tests start.

#![cfg(target_os = "linux")]

mod accessibility;
mod agent;
mod attention;
mod connections;
mod deciding;
mod harness;
mod history;
mod languages;
mod launch;
mod librarian;
mod manuals;
mod markup;
mod mcp;
mod offline;
mod package;
mod painting;
mod pictures;
mod quitting;
mod records;
mod review;
mod setup;
mod slips;
mod summary;
mod tour;
mod undoing;

use serde_json::{Value, json};

/// A paper of the sample library.
const PAPER: &str = "ARTPEAT2";
const OLD_TITLE: &str = "Methane flux from restored peatlands: a ten year record - ScienceHub";

fn set_fields(title: &str, fields: Value) -> Value {
    let change = json!({"operation": "item.updateFields", "item": PAPER, "fields": fields});
    json!({"title": title, "changes": [change]})
}

fn key_of_paper() -> String {
    json!({"key": PAPER}).to_string()
}
