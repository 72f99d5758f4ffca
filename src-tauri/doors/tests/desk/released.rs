//! What each release stored still opens whole. The fixtures never change: a new format adds its own.

use std::{
    fs,
    path::{Path, PathBuf},
};

use carrel_common::{profile::Profile, text::read_json};
use carrel_demo::Dialect;
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use crate::bench::*;

/// Whether `now` says everything that `then` said. It may say more.
fn covers(now: &Value, then: &Value) -> bool {
    match (now, then) {
        (Value::Object(now), Value::Object(then)) => {
            then.iter().all(|(name, then)| now.get(name).is_some_and(|now| covers(now, then)))
        }
        (Value::Array(now), Value::Array(then)) => {
            now.len() == then.len() && now.iter().zip(then).all(|(now, then)| covers(now, then))
        }
        _ => now == then,
    }
}

fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/desk/fixtures").join(name)
}

/// An app that has not started yet, with a copy of that format's ledger.
fn stopped_with(format: u8) -> Bench {
    let mut bench = Bench::on(Dialect::V2B);
    bench.kill();
    fs::copy(fixture(&format!("{format}/ledger.sqlite")), bench.home.ledger_file()).unwrap();
    bench
}

/// `ledger.json` has what the app answered when the ledger was made.
fn opened_whole(format: u8) -> Bench {
    let mut bench = stopped_with(format);
    bench.start().unwrap();

    let held: Value = read_json(&fixture(&format!("{format}/ledger.json"))).unwrap();
    let proposals = held["proposals"].as_array().unwrap();
    for then in proposals {
        let id = then["id"].as_str().unwrap();
        assert!(covers(&bench.report(id), then), "{:#} lacks some of {then:#}", bench.report(id));
        let rows = column(then, "id");
        let drawn = bench.window("Rows", json!({"id": id, "rows": rows, "source": false}));
        assert_eq!(drawn.as_array().unwrap().len(), rows.as_array().unwrap().len());
    }
    assert!(covers(&bench.agent("task_show", json!({"id": held["task"]["id"]})), &held["task"]));
    let history = bench.window("History", json!({"query": {"text": "default agent"}}));
    assert_eq!(history["entries"].as_array().unwrap().len(), proposals.len());
    let search = json!({"text": held["task"]["summary"], "finished": true, "limit": 10});
    assert_eq!(bench.window("Tasks", search)["entries"][0]["id"], held["task"]["id"]);
    assert_eq!(bench.window("Connections", json!({}))["connections"][1]["name"], "Lab");
    assert_eq!(bench.apply(&bench.inbox()[0])["state"], "applied");
    assert_eq!(bench.field("BKALPEN2", "title"), "As edited");
    bench
}

#[test]
fn a_ledger_of_format_1_opens_whole() {
    opened_whole(1);
}

#[test]
fn the_token_of_format_1_becomes_the_default_agents() {
    let mut bench = stopped_with(1);
    let token = Profile::read(&bench.home.gateway_file()).unwrap().token;
    fs::remove_file(bench.home.agent_file("default")).unwrap();
    let ledger = rusqlite::Connection::open(bench.home.ledger_file()).unwrap();
    let sql = "UPDATE settings SET value = ? WHERE name = 'agent_token_sha256'";
    assert_eq!(ledger.execute(sql, [hex::encode(Sha256::digest(token.expose()))]), Ok(1));
    drop(ledger);
    bench.start().unwrap();
    assert_eq!(Profile::read(&bench.home.gateway_file()).unwrap().token, token);
}

#[test]
fn a_ledger_of_format_2_opens_whole() {
    let bench = opened_whole(2);
    let held: Value = read_json(&fixture("2/ledger.json")).unwrap();
    let agents = bench.window("Agents", json!({}));
    assert!(covers(&agents, &held["agents"]), "{agents:#}");
}

#[test]
fn a_bundle_of_format_1_opens_whole() {
    let bundle = carrel_evidence::inspect(&fixture("1/bundle.zip"), &[], &|_| {}).unwrap();
    assert!(bundle.digests_match);
    assert_eq!(json!(bundle.signature)["state"], "unknownKey");
}
