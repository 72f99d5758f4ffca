//! What each release stored still opens whole. The fixtures never change: a new format adds its own.

use std::{
    fmt::Display,
    fs,
    path::{Path, PathBuf},
};

use carrel_common::{profile::Profile, text::read_json};
use carrel_demo::{Dialect, Item, TagKind};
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
fn stopped_with(format: impl Display) -> Bench {
    stopped_on(Dialect::V2B, format)
}

fn stopped_on(dialect: Dialect, format: impl Display) -> Bench {
    let mut bench = Bench::on(dialect);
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
    for then in held["agents"].as_array().unwrap() {
        assert!(agents.as_array().unwrap().iter().any(|now| covers(now, then)), "{agents:#}");
    }
}

/// `ledger.json` also has each proposal's id and request by name.
struct Answered(Value);

impl Answered {
    fn of(name: &str) -> Self {
        Self(read_json(&fixture(name).join("ledger.json")).unwrap())
    }

    fn id(&self, name: &str) -> &str {
        self.0["named"][name].as_str().unwrap()
    }

    fn report(&self, name: &str) -> &Value {
        let all = self.0["proposals"].as_array().unwrap();
        all.iter().find(|it| it["id"] == self.id(name)).unwrap()
    }
}

/// The library is the sample, as it was when each of these proposals was made.
fn with_every_row() -> (Bench, Answered) {
    let (mut bench, then) = (stopped_with("2-every-row"), Answered::of("2-every-row"));
    fs::create_dir_all(bench.home.uploads_dir()).unwrap();
    fs::write(bench.home.uploads_dir().join(hex::encode(Sha256::digest("third"))), "third")
        .unwrap();
    bench.start().unwrap();
    bench.once_past(then.id("uncertain"), &["uncertain"]);
    (bench, then)
}

#[test]
fn every_kind_of_row_is_reported_and_drawn_in_every_state() {
    let (bench, answered) = with_every_row();
    let is_at_rest = |it: &&Value| it["state"] != "uncertain" && it["state"] != "applying";
    for then in answered.0["proposals"].as_array().unwrap().iter().filter(is_at_rest) {
        let id = then["id"].as_str().unwrap();
        let now = bench.report(id);
        // The report of a proposal that was reviewed again follows its rows there.
        let continued = [("partly failed", "again"), ("stale", "pending again")];
        match continued.iter().find(|(first, _)| answered.id(first) == id) {
            Some((_, again)) => assert_eq!(now["continuedIn"], answered.id(again)),
            None => assert!(covers(&now, then), "{now:#} lacks some of {then:#}"),
        }
        let rows = column(then, "id");
        let drawn = bench.window("Rows", json!({"id": id, "rows": rows, "source": false}));
        assert_eq!(drawn.as_array().unwrap().len(), rows.as_array().unwrap().len());
    }
    for then in &answered.0["tasks"].as_array().unwrap()[..2] {
        let now = bench.agent("task_show", json!({"id": then["id"]}));
        for part in ["request", "status", "summary", "facts", "handles", "approvals"] {
            assert!(covers(&now[part], &then[part]), "{part}: {now:#}");
        }
    }
}

#[test]
fn a_repeat_joins_a_pending_proposal_of_every_kind_of_row_which_then_applies() {
    let (bench, then) = with_every_row();
    for name in ["every row, pending", "sent before"] {
        assert_eq!(bench.propose(then.0["requests"][name].clone()), then.id(name));
    }
    let report = bench.apply(then.id("every row, pending"));
    assert_eq!(column(&report, "status"), json!(vec!["verified"; 17]), "{report:#}");
    let library = bench.host.library();
    assert_eq!(library.field(1, "ARTFUNG2", "DOI"), "10.5555/third.7");
    assert!(library.in_collection(1, "ARTBAS22", "CLEMPTY2") && library.is_trashed(1, "BKALPEN2"));
    assert!(library.attachments(1, "BKSTATS2").iter().any(|it| it.field("title") == "table.csv"));
    assert!(library.papers(1).any(|it| it.field("bookTitle") == "Fens"));
    assert!(library.collections().any(|it| it.name == "Below third" && it.parent.is_some()));
}

#[test]
fn a_repeat_joins_a_held_operation_which_then_runs() {
    let (bench, then) = with_every_row();
    let selection = crate::errands::selection(&["BKSTATS2"]);
    let input = json!({"workflowId": "mark-checked", "selection": selection});
    assert_eq!(bench.call("workflow.submit", input)["id"], then.id("pending run"));
    assert_eq!(bench.apply(then.id("pending run"))["state"], "applied");
    eventually("the run writes", || bench.has_tag("BKSTATS2", "checked"));
}

#[test]
fn what_the_apply_workflow_wrote_is_undone() {
    let (bench, then) = with_every_row();
    let report = then.report("by workflow");
    let note = &report["rows"][2]["created"].as_str().unwrap()["1:".len()..];
    bench.host.with_library(|library| {
        library.set_field(1, "ARTBAS22", "extra", "PMID: 90410412\nScore: two");
        library.remove_tag(1, "ARTPEAT2", "Methane");
        let made = Item::child_of(library.item(1, "ARTPEAT2").unwrap(), "note");
        library.add(made.with_key(note).with_note("<p>Read two</p>"));
        library.add_tag(2, "GRPART22", "two", TagKind::Manual);
        library.add_to_collection(1, "ARTPEAT2", "CLEMPTY2");
    });
    let undo = bench.undo(report);
    bench.tick(&undo, &[0, 1, 2, 3, 4], true);
    let undone = bench.apply(&undo);
    assert_eq!(undone["state"], "applied", "{undone:#}");
    let library = bench.host.library();
    assert_eq!(library.field(1, "ARTBAS22", "extra"), "PMID: 90410412");
    assert!(library.has_tag(1, "ARTPEAT2", "Methane") && library.is_trashed(1, note));
    assert!(!library.has_tag(2, "GRPART22", "two"));
    assert!(!library.in_collection(1, "ARTPEAT2", "CLEMPTY2"));
}

#[test]
fn a_pending_undo_applies() {
    let (bench, then) = with_every_row();
    bench.host.with_library(|library| library.set_trashed(1, "BKALPEN2", true));
    assert_eq!(bench.apply(then.id("pending undo"))["state"], "applied");
    assert!(!bench.host.library().is_trashed(1, "BKALPEN2"));
}

#[test]
fn an_open_call_settles_and_an_open_run_is_compared() {
    let (bench, then) = with_every_row();
    for name in ["uncertain", "queued"] {
        assert_eq!(bench.report(then.id(name))["state"], "pending");
        assert_eq!(bench.apply(then.id(name))["state"], "applied");
    }
    assert!(bench.has_tag("ARTPEAT2", "lost") && bench.has_tag("ARTFUNG2", "queued"));
    bench.host.with_library(|library| library.add_tag(1, "ARTBAS22", "checked", TagKind::Manual));
    let run =
        || bench.agent("task_show", json!({"id": then.0["tasks"][3]["id"]}))["runs"][1].take();
    eventually("the run is compared", || run()["progress"] == "compared");
    assert_eq!(crate::errands::each(&run()["changes"], "name"), json!(["checked"]), "{:#}", run());
}

/// Zotero quit after the apply workflow had claimed its plan, before or after the commit.
#[test]
fn a_stuck_run_is_settled_by_reading() {
    let then = Answered::of("2-stuck-run");
    for (was_committed, state) in [(false, "pending"), (true, "applied")] {
        let mut bench = stopped_on(Dialect::V1Early, "2-stuck-run");
        let runs = bench.folder.path().join("workflows/carrel-apply/runs");
        fs::create_dir_all(&runs).unwrap();
        fs::write(runs.join(then.id("claim")), "").unwrap();
        for key in ["ARTPEAT2", "ARTBAS22", "ARTFUNG2"].iter().filter(|_| was_committed) {
            bench.host.with_library(|library| library.add_tag(1, key, "stuck", TagKind::Manual));
        }
        bench.start().unwrap();
        assert_eq!(bench.once_past(then.id("stuck"), &["uncertain"])["state"], state);
        assert_eq!(bench.apply(then.id("queued"))["state"], "applied");
    }
}

#[test]
fn a_bundle_of_format_1_opens_whole() {
    let bundle = carrel_evidence::inspect(&fixture("1/bundle.zip"), &[], &|_| {}).unwrap();
    assert!(bundle.digests_match);
    assert_eq!(json!(bundle.signature)["state"], "unknownKey");
}
