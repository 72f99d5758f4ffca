//! `carrel mcp`, started as clients start it: with next to no environment.

use carrel_demo::Library;
use serde_json::json;

use crate::{
    OLD_TITLE, PAPER,
    harness::{CLI, Desktop, Ran},
    set_fields,
};

#[test]
fn an_agent_reads_and_proposes_and_a_cancelled_wait_changes_nothing() {
    let desktop = Desktop::new();
    let _zotero = desktop.zotero(Library::sample());
    let mut session = desktop.mcp();
    assert_eq!(session.ask("tools/list", json!({}))["tools"].as_array().unwrap().len(), 14);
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

    let brief = json!({"id": stored["id"], "timeout_seconds": 0, "brief": true});
    assert_eq!(
        session.tool("wait", brief)["data"],
        json!({"id": stored["id"], "state": "pending", "counts": {"open": 1}})
    );

    assert!(session.close().success());
    assert_eq!(desktop.report(stored["id"].as_str().unwrap())["state"], "pending");
}

#[test]
fn the_official_client_works_with_and_without_a_handshake() {
    let desktop = Desktop::new();
    let _zotero = desktop.zotero(Library::sample());
    desktop.carrel(&["open"]).exits(0);
    let script = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/mcp-client/session.mjs");
    for version in ["2024-11-05", "2025-11-25", "2026-07-28"] {
        let id = Ran::of(desktop.command("node").args([script, CLI, version])).exits(0).stdout;
        assert_eq!(desktop.report(id.trim())["state"], "pending");
    }
}
