//! Replays the exchanges recorded from plugin 0.5.6 on a real Zotero, and compares status,
//! headers, body, whether a prompt opened, and what Zotero stored.

mod compare;
mod stage;
mod transmit;

use std::collections::HashMap;
use std::net::TcpStream;

use carrel_demo::{DemoHost, Dialect, Library};
use serde_json::Value;

use crate::likeness::Likeness;
use crate::wire::{self, Answer};

/// Members that depend on bytes, hash inputs or advice that the demo makes up.
const MADE_UP: &[&str] =
    &["bytes", "index_hash", "page_hash", "dateAdded", "instruction", "unpackHint"];

/// The exchanges that are not compared, by name or by `prefix*`, and why.
const LEFT_OUT: &[(&str, &str)] = &[
    ("body.no-content-length", "hyper takes no body without a length, so the demo is stricter"),
    ("body.chunked-two-writes", "also 400, but the plugin's message depends on packet timing"),
    ("http.half-close", "the plugin's answer is lost by a race, 39 times in 40"),
    ("mcp.*", "the MCP endpoint is not served"),
    ("attachments.600kb", "the file's bytes were not recorded"),
    ("download.600kb", "the file's bytes were not recorded"),
    ("attachments.12mb", "the file's bytes were not recorded"),
    ("download.12mb", "the file's bytes were not recorded"),
    ("paper_artifacts.get_manifest.empty-input", "the recording is shortened"),
    ("paper_artifacts.read.empty-input", "the recording is shortened"),
    ("list", "lists upstream's own workflows"),
    ("describe.tag-regulator", "describes one of upstream's own workflows"),
    ("describe.create-topic-synthesis", "describes one of upstream's own workflows"),
    ("agent-run.download", "the zip holds one of upstream's own workflows"),
    ("topics.get_review_input.*", "not served"),
    ("schemas.*", "not served"),
    ("concepts.*", "not served"),
    ("citation_graph.query_cluster.*", "not served"),
    ("citation_graph.get_slice.*", "not served"),
    ("citation_graph.get_layout.*", "not served"),
    ("citation_graph.get_metrics.*", "not served"),
    ("citation_graph.rank_*", "not served"),
    ("paper_artifacts.export_filtered.*", "not served"),
    ("paper_artifacts.resolve_topic_digest.*", "not served"),
    ("insights.*", "not served"),
];

fn left_out(name: &str) -> bool {
    LEFT_OUT.iter().any(|(pattern, _)| match pattern.strip_suffix('*') {
        Some(prefix) => name.starts_with(prefix),
        None => name == *pattern,
    })
}

struct Replay {
    host: DemoHost,
    exchanges: Vec<Value>,
    likeness: Likeness,
    /// Requests that were sent before their turn, to wait behind a prompt.
    held: HashMap<String, TcpStream>,
    first_token: String,
}

impl Replay {
    fn exchange(&self, name: &str) -> &Value {
        self.exchanges.iter().find(|exchange| exchange["name"] == name).unwrap()
    }

    fn check(&mut self, exchange: &Value) -> Result<(), String> {
        let name = exchange["name"].as_str().unwrap();
        stage::prepare(self, name);
        let shown = self.host.prompts_shown();
        let held = self.held.remove(name);
        let was_held = held.is_some();
        let stream = held.unwrap_or_else(|| transmit::send(self, exchange));
        if exchange["response"]["transportError"] == "client hung up first" {
            return stage::hang_up_and_approve(self, stream);
        }
        let answer = Answer::read(stream).ok_or("no answer")?;
        let prompted = self.host.prompts_shown() > shown;
        if !was_held && prompted != exchange["dialog"].is_object() {
            return Err(format!("prompted: {prompted}, recorded: {}", exchange["dialog"]));
        }
        compare::answer(self, exchange, &answer)?;
        compare::stored(&self.host.library(), exchange)
    }
}

/// Replays one file in order, and asserts how many exchanges were compared and left out.
fn replay(file: &str, counts: (usize, usize)) {
    let Some(folder) = wire::recording("plugin-0.5.6") else { return };
    let library = std::fs::read_to_string(folder.join("library.json")).unwrap();
    let library = Library::from_json(&library).unwrap();

    let host = DemoHost::start(library, Dialect::V1Early).unwrap();
    let likeness = Likeness::new(&host, MADE_UP);
    let exchanges = wire::json_lines(&folder.join(file));
    stage::place_files(&host, &wire::json_lines(&folder.join("files.jsonl")));
    stage::install_workflows(&host);
    let (first_token, held) = (host.token(), HashMap::new());
    let mut replay = Replay { host, exchanges: exchanges.clone(), likeness, held, first_token };

    let (skipped, compared): (Vec<_>, Vec<_>) =
        exchanges.iter().partition(|exchange| left_out(exchange["name"].as_str().unwrap()));
    let differences: Vec<_> = compared
        .iter()
        .filter_map(|e| replay.check(e).err().map(|why| format!("{}: {why}", e["name"])))
        .collect();
    assert!(differences.is_empty(), "{} differ:\n{}", differences.len(), differences.join("\n"));
    assert_eq!((compared.len(), skipped.len()), counts);
}

#[test]
fn connection() {
    replay("connection.jsonl", (27, 4));
}

#[test]
fn errors() {
    replay("errors.jsonl", (28, 0));
}

#[test]
fn files() {
    replay("files.jsonl", (24, 4));
}

#[test]
fn reads() {
    replay("reads.jsonl", (125, 22));
}

#[test]
fn writes() {
    replay("writes.jsonl", (447, 1));
}

#[test]
fn workflows() {
    replay("workflows.jsonl", (22, 4));
}
