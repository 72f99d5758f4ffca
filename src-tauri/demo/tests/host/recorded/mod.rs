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

/// Members that depend on bytes or hash inputs that the demo makes up.
const MADE_UP: &[&str] = &["bytes", "index_hash", "page_hash"];

/// The exchanges that are not compared, by name or by `prefix*`, and why.
const LEFT_OUT: &[(&str, &str)] = &[
    ("manifest", "lists the synthesis capabilities"),
    ("auth.header-name-lowercase", "workflows"),
    ("http.keep-alive-asked", "workflows"),
    ("http.origin-header", "workflows"),
    ("token.new-after-rotation", "workflows"),
    ("method.POST.workflows", "workflows"),
    ("method.GET.workflows.submit", "workflows"),
    ("method.POST.tasks", "workflows"),
    ("body.no-content-length", "hyper takes no body without a length, so the demo is stricter"),
    ("body.chunked-two-writes", "also 400, but the plugin's message depends on packet timing"),
    ("http.half-close", "the plugin's answer is lost by a race, 39 times in 40"),
    ("mcp.*", "the MCP endpoint is not served"),
    ("attachments.600kb", "the file's bytes were not recorded"),
    ("download.600kb", "the file's bytes were not recorded"),
    ("attachments.12mb", "the file's bytes were not recorded"),
    ("download.12mb", "the file's bytes were not recorded"),
    ("library_index.get.with-input", "synthesis"),
    ("refresh-metrics", "synthesis"),
    ("topics.*", "synthesis"),
    ("schemas.*", "synthesis"),
    ("concepts.*", "synthesis"),
    ("citation_graph.*", "synthesis"),
    ("resolvers.*", "synthesis"),
    ("reference_index.*", "synthesis"),
    ("paper_artifacts.*", "synthesis"),
    ("insights.*", "synthesis"),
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
    replay("connection.jsonl", (22, 9));
}

#[test]
fn errors() {
    replay("errors.jsonl", (25, 3));
}

#[test]
fn files() {
    replay("files.jsonl", (24, 4));
}

#[test]
fn reads() {
    replay("reads.jsonl", (110, 37));
}

#[test]
fn writes() {
    replay("writes.jsonl", (446, 2));
}
