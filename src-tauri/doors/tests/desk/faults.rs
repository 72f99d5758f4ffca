//! Half-failed batches, lost replies and crashes: each row ends in its true state, and nothing is written twice.

use std::sync::mpsc;

use carrel_demo::{Dialect, Fault, Library, Prompt, ReadFault};
use serde_json::json;

use crate::{bench::*, errands::selection};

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
            let id = bench
                .propose(job([new_note("ARTPEAT2", "<p>Once</p>"), add_tag(&["ARTPEAT2"], "x")]));
            let report = bench.apply(bench.tick_all(&id));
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
    bench.host.inject(Fault::StallAfterCommit);
    bench.approve(&id);
    eventually("the write is made", || bench.host.stalled() == 1);
    bench.host.fail_reads(0..usize::MAX, ReadFault::Dropped);
    bench.host.release_stalls();
    assert_eq!(bench.once_past(&id, &["applying"])["state"], "uncertain");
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
fn a_write_that_cannot_be_journaled_is_not_sent() {
    let bench = Bench::new();
    let id = bench.propose(add_tag(&["ARTPEAT2"], "x"));
    let refuse = "CREATE TRIGGER full BEFORE UPDATE ON proposals WHEN NEW.head LIKE '%attempt%' BEGIN SELECT RAISE(ABORT, 'no room'); END";
    rusqlite::Connection::open(bench.home.ledger_file()).unwrap().execute_batch(refuse).unwrap();
    let report = bench.apply(&id);
    assert_eq!(
        (&report["state"], &report["cause"]["code"]),
        (&json!("pending"), &json!("internal_error"))
    );
    assert_eq!(bench.host.prompts_shown(), 0);
}

#[test]
fn a_call_that_was_settled_just_before_a_crash_still_ends_its_proposal() {
    let mut bench = Bench::new();
    let id = bench.run(add_tag(&["ARTPEAT2"], "x"))["id"].as_str().unwrap().to_owned();
    bench.kill();
    let rewind =
        "UPDATE proposals SET state = 'uncertain', head = json_set(head, '$.state', 'uncertain')";
    rusqlite::Connection::open(bench.home.ledger_file()).unwrap().execute_batch(rewind).unwrap();
    bench.start().unwrap();
    assert_eq!(bench.once_past(&id, &["uncertain"])["state"], "applied");
}

#[test]
fn a_start_clears_away_what_a_killed_app_left_and_nothing_else() {
    let mut bench = Bench::new().with_bridge();
    bench.run(add_tag(&["ARTPEAT2"], "x"));
    bench.kill();
    let rewind =
        "UPDATE proposals SET state = 'applying', head = json_set(head, '$.state', 'applying')";
    rusqlite::Connection::open(bench.home.ledger_file()).unwrap().execute_batch(rewind).unwrap();
    let make = |name: &str| {
        let path = bench.folder.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(&path, bench.folder.path().join("saved/.carrel-0-").to_str().unwrap())
            .unwrap();
        path
    };
    let kept = ["saved/.carrel-config", "saved/.carrel-1-a", "carrel/demo/.carrel-1-a"].map(make);
    let litter =
        ["saved/.carrel-0-a", "carrel/.carrel-0-a.saving", "carrel/evidence/.carrel-0-a/task.json"]
            .map(make);
    bench.start().unwrap();
    eventually("the litter is gone", || litter.iter().all(|path| !path.exists()));
    assert!(kept.iter().all(|path| path.exists()));
}

#[test]
fn what_an_earlier_proposal_made_is_not_made_again_unwarned() {
    let bench = Bench::on(Dialect::V2B);
    let with_volume = |volume| {
        job([
            json!({"operation": "collection.create", "name": "Fresh"}),
            json!({"operation": "item.create", "itemType": "book", "fields": {"title": "New"}}),
            set_fields("ARTPEAT2", json!({"volume": volume})),
        ])
    };
    let (first, meanwhile) = (bench.propose(with_volume("a")), bench.propose(with_volume("b")));
    let first = bench.apply(&first);
    let made = bench.host.library();
    let returned = bench.apply(&meanwhile);
    assert_eq!(
        (&returned["state"], &returned["cause"]["code"]),
        (&json!("pending"), &json!("sent_before"))
    );
    assert_eq!(bench.host.library(), made);
    for report in [returned, bench.try_propose(with_volume("c")).unwrap()] {
        assert_eq!(column(&report, "ticked"), json!([false, false, true]));
        assert!(report["rows"][0]["warnings"].to_string().contains("earlier proposal"));
    }
    // The undo trashes the item, and leaves the collection.
    bench.apply(&bench.undo(&first));
    let later = bench.try_propose(with_volume("d")).unwrap();
    assert_eq!(column(&later, "ticked"), json!([false, true, true]));
    let id = later["id"].as_str().unwrap();
    bench.tick(id, &[0], true);
    assert_eq!(bench.apply(id)["state"], "applied");
}

#[test]
fn an_operation_whose_answer_was_lost_comes_back_unticked() {
    let bench = Bench::new();
    let run = json!({"workflowId": "mark-checked", "selection": selection(&["ARTPEAT2"])});
    let id = bench.call("workflow.submit", run.clone())["id"].as_str().unwrap().to_owned();
    bench.host.inject(Fault::ReplyLost);
    assert_eq!(bench.apply(&id)["state"], "uncertain");
    bench.window("ConfirmNoPrompt", json!({"id": id}));
    assert_eq!(column(&bench.call("workflow.submit", run), "ticked"), json!([false]));
}

#[test]
fn a_creation_is_known_by_its_edited_name_and_past_an_undone_repeat() {
    let bench = Bench::on(Dialect::V2B);
    let propose = |name: &str, volume: &str| {
        bench.propose(job([
            json!({"operation": "collection.create", "name": name}),
            json!({"operation": "item.create", "itemType": "book", "fields": {"title": "New"}}),
            set_fields("ARTPEAT2", json!({"volume": volume})),
        ]))
    };
    let first = propose("Soil", "a");
    bench.window("Edit", json!({"id": first, "rows": [0], "value": "Soils"}));
    bench.apply(&first);
    let second = propose("Soils", "b");
    assert_eq!(column(&bench.report(&second), "ticked"), json!([false, false, true]));
    bench.tick(&second, &[1], true);
    bench.apply(&bench.undo(&bench.apply(&second)));
    assert_eq!(column(&bench.report(&propose("Soil", "c")), "ticked"), json!([false, false, true]));
}

#[test]
fn a_stop_during_the_reads_before_a_run_keeps_it_from_being_sent() {
    let bench = Bench::new();
    let run = json!({"workflowId": "mark-checked", "selection": selection(&["ARTPEAT2"])});
    let id = bench.call("workflow.submit", run)["id"].as_str().unwrap().to_owned();
    let ((reached, reading), (release, released)) = (mpsc::channel(), mpsc::channel::<()>());
    bench.host.watch(move |_, request, _| {
        if String::from_utf8_lossy(&request.body).contains("get_item_detail") {
            let _ = (reached.send(()), released.recv());
        }
    });
    bench.approve(&id);
    reading.recv().unwrap();
    bench.window("Stop", json!({"id": id}));
    drop(release);
    let report = bench.once_past(&id, &["applying"]);
    assert_eq!((&report["cause"]["code"], bench.host.prompts_shown()), (&json!("stopped"), 0));
}
