//! `carrel mcp`, started as clients start it: with next to no environment.

use std::{
    io::{BufRead, BufReader, Lines, Write},
    process::{Child, ChildStdout, Stdio},
};

use carrel_demo::Library;
use serde_json::{Value, json};

use crate::{
    OLD_TITLE, PAPER,
    harness::{CLI, Desktop},
    set_fields,
};

struct Session {
    server: Child,
    answers: Lines<BufReader<ChildStdout>>,
    last_id: u64,
}

impl Session {
    fn start(desktop: &Desktop) -> Self {
        let mut command = desktop.command(CLI);
        command.arg("mcp").env_clear().env("HOME", desktop.path("").components().as_path());
        let mut server = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let answers = BufReader::new(server.stdout.take().unwrap()).lines();
        let mut session = Self { server, answers, last_id: 0 };
        let hello = json!({"protocolVersion": "2025-11-25", "capabilities": {},
                           "clientInfo": {"name": "test", "version": "1"}});
        assert_eq!(session.ask("initialize", hello)["serverInfo"]["name"], "carrel");
        session.send(json!({"method": "notifications/initialized"}));
        session
    }

    fn send(&mut self, mut message: Value) {
        message["jsonrpc"] = json!("2.0");
        writeln!(self.server.stdin.as_ref().unwrap(), "{message}").unwrap();
    }

    /// The very next answer has to be the one to this request.
    fn ask(&mut self, method: &str, params: Value) -> Value {
        self.last_id += 1;
        self.send(json!({"id": self.last_id, "method": method, "params": params}));
        let mut answer: Value =
            serde_json::from_str(&self.answers.next().unwrap().unwrap()).unwrap();
        assert_eq!(answer["id"], self.last_id, "{answer}");
        answer["result"].take()
    }

    fn tool(&mut self, name: &str, arguments: Value) -> Value {
        let result = self.ask("tools/call", json!({"name": name, "arguments": arguments}));
        let document: Value =
            serde_json::from_str(result["content"][0]["text"].as_str().unwrap()).unwrap();
        assert_eq!(result["isError"], document["ok"] == false);
        document
    }
}

#[test]
fn an_agent_reads_and_proposes_and_a_cancelled_wait_changes_nothing() {
    let desktop = Desktop::new();
    let _zotero = desktop.zotero(Library::sample());
    let mut session = Session::start(&desktop);
    assert_eq!(session.ask("tools/list", json!({}))["tools"].as_array().unwrap().len(), 12);
    let read = json!({"operation": "library.get_item_detail", "input": {"key": PAPER}});
    assert_eq!(session.tool("call", read.clone())["error"]["code"], "no_display");

    desktop.carrel(&["open"]).exits(0);
    let task = session.tool("task_start", json!({"request": "Fix the year"}))["data"]["id"].take();
    let mut proposal = set_fields("Fix the year", json!({"date": "2022"}));
    proposal["task"] = task.clone();
    let stored = session.tool("propose", proposal)["data"].take();
    assert_eq!(stored["task"], task);

    let wait = json!({"name": "wait", "arguments": {"id": stored["id"]}});
    session.send(json!({"id": "long", "method": "tools/call", "params": wait}));
    assert_eq!(session.tool("call", read)["data"]["title"], OLD_TITLE);
    session.send(json!({"method": "notifications/cancelled", "params": {"requestId": "long"}}));
    let waited = session.tool("wait", json!({"id": stored["id"], "timeout_seconds": 0}));
    assert_eq!(waited["data"]["state"], "pending");

    drop(session.server.stdin.take());
    assert!(session.server.wait().unwrap().success());
    assert_eq!(desktop.report(stored["id"].as_str().unwrap())["state"], "pending");
}
