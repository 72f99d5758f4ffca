//! Undo is a reviewed three-way proposal, built from what really changed.

use carrel_demo::Dialect;
use serde_json::json;

use crate::bench::*;

#[test]
fn undo_reverts_ours_skips_the_old_and_keeps_a_later_edit() {
    for dialect in Dialect::ALL {
        let bench = Bench::on(dialect);
        let [title, volume] = ["title", "volume"].map(|name| bench.field("ARTPEAT2", name));
        let id = bench.propose(job([
            set_fields("ARTPEAT2", json!({"title": "New", "volume": "99", "pages": "1"})),
            add_tag(&["ARTPEAT2", "ARTFUNG2"], "peat"),
            set_fields("BKTRUTH2", json!({"ISBN": "9780306406157"})),
        ]));
        let report = bench.apply(bench.tick_all(&id));
        bench.host.with_library(|library| {
            library.set_field(1, "ARTPEAT2", "volume", &volume);
            library.set_field(1, "ARTPEAT2", "pages", "Mine");
        });
        let undo = bench.undo(&report);
        assert_eq!(bench.field("ARTPEAT2", "title"), "New");
        assert_eq!(
            column(&bench.apply(&undo), "status"),
            json!(["verified", "verified", "declined", "unchanged", "verified"]),
            "{dialect:?}"
        );
        assert_eq!(
            [bench.field("ARTPEAT2", "title"), bench.field("ARTPEAT2", "pages")],
            [title, "Mine".into()]
        );
        assert!(bench.has_tag("ARTPEAT2", "peat") && !bench.has_tag("ARTFUNG2", "peat"));
        assert_eq!(bench.field("BKTRUTH2", "ISBN"), "978-1-86197-271-2");
    }
}

#[test]
fn one_row_or_a_whole_task_can_be_undone() {
    let mut bench = Bench::new();
    let before = bench.host.library();
    bench.task =
        bench.agent("task_start", json!({"request": "Tidy up"}))["id"].as_str().map(str::to_owned);
    let first = bench
        .run(job([set_fields("ARTPEAT2", json!({"title": "One"})), add_tag(&["ARTPEAT2"], "x")]));
    bench.run(job([
        set_fields("ARTPEAT2", json!({"title": "Two"})),
        json!({"operation": "note.update", "note": "NTPLAN22", "content": "<p>Short</p>"}),
    ]));
    let one = bench.window("Undo", json!({"ids": [first["id"]], "rows": [1]}));
    assert_eq!(column(&bench.apply(one.as_str().unwrap()), "name"), json!(["x"]));
    let all = bench.undo(&json!({"id": bench.task}));
    assert_eq!(bench.apply(&all)["state"], "applied");
    assert_eq!(bench.host.library(), before);
}

#[test]
fn what_cannot_be_undone_is_said_first_and_never_sent() {
    let bench = Bench::new();
    let id = bench.propose(job([
        new_note("ARTPEAT2", "<p>Stays</p>"),
        set_fields("ARTREVW2", json!({"abstractNote": "Short"})),
        add_tag(&["ARTPEAT2"], "x"),
    ]));
    bench.tick(&id, &[1], true);
    assert_eq!(bench.view(&id)["irreversible"], 2);
    let undone = bench.apply(&bench.undo(&bench.apply(&id)));
    assert_eq!(column(&undone, "status"), json!(["verified", "blocked", "blocked"]));
    assert_eq!(bench.field("ARTREVW2", "abstractNote"), "Short");
    let all_loose_work = bench.try_agent("undo", json!({"id": undone["task"], "rows": []}));
    assert_eq!(all_loose_work.unwrap_err().code, "invalid_task");
}

#[test]
fn a_replaced_payload_comes_back_with_its_kind() {
    let bench = Bench::new();
    let upsert = |more: serde_json::Value| {
        let mut change =
            json!({"operation": "note.upsertPayload", "note": "NTREAD22", "payloadType": "review"});
        change.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
        bench.run(change)
    };
    upsert(json!({"noteKind": "scores", "payload": {"score": 1}}));
    let second = upsert(json!({"payloadFormat": "text", "payload": "Words"}));
    assert_eq!(bench.apply(&bench.undo(&second))["state"], "applied");
    let stored =
        bench.call("library.get_note_payload", json!({"key": "NTREAD22", "payloadType": "review"}));
    assert_eq!((&stored["noteKind"], &stored["payload"]), (&json!("scores"), &json!({"score": 1})));
}

#[test]
fn a_made_note_that_was_edited_since_stays_out_of_the_trash() {
    let bench = Bench::on(Dialect::V2B);
    let report =
        bench.run(job(["ARTPEAT2", "ARTFUNG2"].map(|parent| new_note(parent, "<p>New</p>"))));
    let edited = &report["rows"][0]["created"].as_str().unwrap()[2..];
    bench.host.with_library(|library| library.set_note(1, edited, "<p>New, and mine</p>"));
    bench.apply(&bench.undo(&report));
    assert_eq!([bench.note_count("ARTPEAT2"), bench.note_count("ARTFUNG2")], [1, 0]);
}
