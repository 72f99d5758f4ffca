//! Half-failed batches, lost replies and crashes: each row ends in its true state, and nothing is written twice.

use carrel_demo::{Dialect, Fault, Library, Prompt, ReadFault};
use serde_json::json;

use crate::bench::*;

#[test]
fn a_read_only_group_fails_alone_and_its_phantom_tag_proves_nothing() {
    let bench = Bench::new();
    let report = bench.run(add_tag(&["ARTBAS22", "3:GRPRDN22", "ARTFUNG2"], "x"));
    assert_eq!(
        (&report["state"], column(&report, "status")),
        (&json!("partial"), json!(["verified", "failed", "verified"]))
    );
    assert!(report["rows"][1]["problem"].as_str().unwrap().contains("read-only"));
    assert!(
        bench.call("library.get_item_detail", json!("3:GRPRDN22"))["tags"]
            .to_string()
            .contains("\"x\"")
    );
    let repeat = bench.try_propose(add_tag(&["3:GRPRDN22"], "x")).unwrap();
    assert_eq!(
        (&repeat["state"], &repeat["rows"][0]["before"]["state"]),
        (&json!("pending"), &json!("unreadable"))
    );
    let again = bench.window("ReviewAgain", json!({"id": report["id"]}));
    assert_eq!(again, repeat["id"]);
}

#[test]
fn a_batch_that_fails_halfway_reports_each_item_and_undoes_only_those_written() {
    let library = Library::generated(130, 2);
    let keys: Vec<_> = library.papers(1).map(|item| item.key.clone()).collect();
    let bench = Bench::with(library.clone(), Dialect::V1Early);
    bench.host.inject_at(2, Fault::PhantomSave(11));
    let report = bench.run(json!({"operation": "item.addTags", "items": keys, "tags": ["x"]}));
    let expected =
        [vec!["verified"; 60], vec!["unconfirmed"], vec!["failed"; 39], vec!["verified"; 30]]
            .concat();
    assert_eq!(column(&report, "status"), json!(expected));
    bench.host.restart().unwrap();
    assert!(
        keys.iter()
            .zip(expected)
            .all(|(key, status)| bench.has_tag(key, "x") == (status == "verified"))
    );
    assert_eq!(bench.apply(&bench.undo(&report))["state"], "applied");
    assert_eq!(bench.host.library(), library);
}

#[test]
fn a_lost_reply_is_settled_by_reading_and_never_sent_again() {
    for dialect in Dialect::ALL {
        for fault in [Fault::ReplyLost, Fault::ReplyCutShort] {
            let bench = Bench::on(dialect);
            bench.host.inject(fault);
            let report =
                bench.run(job([new_note("ARTPEAT2", "<p>Once</p>"), add_tag(&["ARTPEAT2"], "x")]));
            assert_eq!(report["state"], "applied", "{dialect:?} {fault:?}");
            assert!(report["rows"][0]["created"].is_string());
            assert_eq!((bench.note_count("ARTPEAT2"), bench.host.prompts_shown()), (1, 2));
        }
    }
}

#[test]
fn a_receipt_settles_what_no_read_can_find() {
    for dialect in [Dialect::V1Late, Dialect::V2A, Dialect::V2B] {
        let bench = Bench::on(dialect);
        bench.host.inject(Fault::ReplyLost);
        let id = bench.propose(json!({"operation": "collection.create", "name": "Fresh"}));
        bench.approve(&id);
        assert_eq!(
            bench.once_past(&id, &["applying", "uncertain"])["state"],
            "applied",
            "{dialect:?}"
        );
    }
}

#[test]
fn unchanged_is_no_proof_while_zoteros_prompt_may_be_open() {
    let mut bench = Bench::new();
    bench.host.set_prompt(Prompt::Manual);
    let id = bench.propose(job([new_note("ARTPEAT2", "<p>Once</p>"), add_tag(&["ARTPEAT2"], "x")]));
    let later = bench.propose(add_tag(&["ARTBAS22"], "later"));
    bench.approve(&id);
    eventually("a prompt opens", || bench.host.open_prompts() == 1);
    bench.restart();
    eventually("the read-back is tried", || {
        bench.report(&id)["cause"]["code"] == "outcome_unknown"
    });
    assert_eq!(column(&bench.report(&id), "status"), json!(["uncertain", "queued"]));
    assert_eq!(
        bench.propose(job([new_note("ARTPEAT2", "<p>Once</p>"), add_tag(&["ARTPEAT2"], "x")])),
        id
    );
    bench.approve(&later);
    assert_eq!(bench.view(&later)["progress"]["queued"], true);
    bench.host.set_prompt(Prompt::Approve);
    bench.host.answer_prompt(true);
    assert_eq!(
        column(&bench.once_past(&id, &["uncertain"]), "status"),
        json!(["verified", "skipped"])
    );
    assert_eq!(bench.once_past(&later, &["applying"])["state"], "applied");
    assert_eq!(bench.note_count("ARTPEAT2"), 1);
}

#[test]
fn an_unwritten_call_settles_on_a_restart_of_zotero_or_the_researchers_word() {
    let bench = Bench::new();
    let id = bench.propose(add_tag(&["ARTPEAT2"], "x"));
    bench.host.inject(Fault::DroppedBeforeCommit);
    assert_eq!(bench.apply(&id)["state"], "uncertain");
    bench.window("ConfirmNoPrompt", json!({"id": id}));
    assert_eq!(bench.report(&id)["state"], "pending");
    bench.host.inject(Fault::DroppedBeforeCommit);
    assert_eq!(bench.apply(&id)["state"], "uncertain");
    bench.host.restart().unwrap();
    assert_eq!(bench.once_past(&id, &["uncertain"])["state"], "pending");
    assert_eq!(bench.apply(&id)["state"], "applied");
}

#[test]
fn an_accepted_write_is_not_done_until_it_is_read_back() {
    let bench = Bench::new();
    let id = bench.propose(add_tag(&["ARTPEAT2"], "x"));
    bench.host.fail_reads(1..usize::MAX, ReadFault::Dropped);
    assert_eq!(bench.apply(&id)["state"], "uncertain");
    bench.host.clear_faults();
    assert_eq!(bench.once_past(&id, &["uncertain"])["state"], "applied");
}

#[test]
fn a_read_back_that_differs_shows_expected_beside_actual() {
    let bench = Bench::new();
    let id = bench.propose(set_fields("ARTPEAT2", json!({"volume": "12"})));
    bench.host.inject(Fault::StallAfterCommit);
    bench.approve(&id);
    eventually("the write is made", || bench.host.stalled() == 1);
    bench.host.with_library(|library| library.set_field(1, "ARTPEAT2", "volume", "XII"));
    bench.host.release_stalls();
    let report = bench.once_past(&id, &["applying"]);
    assert_eq!(
        (&report["state"], column(&report, "status")),
        (&json!("partial"), json!(["differs"]))
    );
    assert_eq!(bench.row(&id, 0)["actual"]["spans"][0]["text"], "XII");
    // The other value may be the researcher's own, so an undo does not take it for Carrel's.
    assert_eq!(bench.view(&bench.undo(&report))["ticked"], json!([false]));
}

#[test]
fn a_newer_or_damaged_ledger_is_refused_and_left_as_it_is() {
    let mut bench = Bench::new();
    bench.propose(add_tag(&["ARTPEAT2"], "x"));
    bench.kill();
    let path = bench.home.ledger_file();
    rusqlite::Connection::open(&path).unwrap().execute_batch("PRAGMA user_version = 99").unwrap();
    let newer = std::fs::read(&path).unwrap();
    assert_eq!(bench.start().unwrap_err().code, "ledger_too_new");
    assert_eq!(std::fs::read(&path).unwrap(), newer);
    std::fs::write(&path, &newer[20..]).unwrap();
    assert_eq!(bench.start().unwrap_err().code, "ledger_damaged");
    assert_eq!(std::fs::read(&path).unwrap(), newer[20..]);
}

#[test]
fn a_write_that_cannot_be_journaled_is_not_sent() {
    let bench = Bench::new();
    let id = bench.propose(add_tag(&["ARTPEAT2"], "x"));
    let refuse = "CREATE TRIGGER full BEFORE UPDATE ON proposals WHEN NEW.head LIKE '%operation_id%' BEGIN SELECT RAISE(ABORT, 'no room'); END";
    rusqlite::Connection::open(bench.home.ledger_file()).unwrap().execute_batch(refuse).unwrap();
    let report = bench.apply(&id);
    assert_eq!(
        (&report["state"], &report["cause"]["code"]),
        (&json!("pending"), &json!("ledger_unusable"))
    );
    assert_eq!(bench.host.prompts_shown(), 0);
}
