//! From Apply to the read-back, on a host that works.

use carrel_demo::{Dialect, Library, Prompt};
use serde_json::{Value, json};

use crate::bench::*;

fn keys(library: &Library) -> Vec<String> {
    library.papers(1).map(|item| item.key.clone()).collect()
}

#[test]
fn every_v1_write_is_verified_in_every_dialect_that_has_it() {
    for dialect in Dialect::ALL {
        let bench = Bench::on(dialect);
        let mut changes = vec![
            set_fields(
                "ARTFUNG2",
                json!({"title": " Cafe\u{301}\n苔藓𠮷🌱 ", "volume": 7, "DOI": null}),
            ),
            set_fields("BKSTATS2", json!({"ISBN": "9780306406157"})),
            add_tag(&["ARTFUNG2", "2:GRPART22"], "new"),
            json!({"operation": "item.removeTags", "items": ["ARTPEAT2"], "tags": ["peat"]}),
            json!({"operation": "collection.addItems", "collection": "CLEMPTY2", "items": ["ARTFUNG2"]}),
            json!({"operation": "collection.removeItems", "collection": "2:CLPRTCL2", "items": ["2:GRPART22"]}),
            json!({"operation": "note.upsertPayload", "note": "NTREAD22", "payloadType": "review-json", "payload": {"score": 4, "why": "清楚"}}),
            json!({"operation": "note.upsertPayload", "note": "NTLEAF22", "payloadType": "summary-markdown", "payload": "# One\n\ntwo"}),
            json!({"operation": "note.update", "note": "NTREAD22", "content": format!("<p>{}🌱 end</p>", "x".repeat(15_996))}),
            new_note("ARTPEAT2", "<p>New</p>"),
            json!({"operation": "literature.ingest", "collection": "CLUNREAD", "paper": {"title": "Quite new", "authors": ["Oda, Mei"], "year": 2024}}),
        ];
        if dialect != Dialect::V1Early {
            let upload = bench
                .json(
                    "POST",
                    "/bridge/v1/files/upload",
                    &[("x-zotero-bridge-display-name", "表.csv")],
                    b"a,b",
                )
                .unwrap();
            changes.push(json!({"operation": "item.attachFile", "item": "ARTPEAT2", "fileId": upload["file"]["fileId"]}));
            changes.push(json!({"operation": "collection.create", "name": "Fresh"}));
        }
        let id = bench.propose(job(changes));
        // The review outlasts the upload's handle, and the port.
        bench.host.restart().unwrap();
        let report = bench.apply(bench.tick_all(&id));
        assert!(
            column(&report, "status").as_array().unwrap().iter().all(|status| status == "verified"),
            "{dialect:?}: {report:#}"
        );
        assert_eq!(report["state"], "applied");
        assert_eq!(bench.field("ARTFUNG2", "title"), "Café 苔藓𠮷🌱");
        assert_eq!(bench.field("BKSTATS2", "ISBN"), "978-0-306-40615-7");
        assert!(bench.has_tag("ARTPEAT2", "Methane") && !bench.has_tag("ARTPEAT2", "peat"));
        let library = bench.host.library();
        assert_eq!(
            library.papers(1).find(|item| item.field("title") == "Quite new").unwrap().creators[0]
                .last_name,
            "Oda"
        );
    }
}

#[test]
fn the_fewest_calls_are_made_and_announced() {
    let library = Library::generated(130, 1);
    let all = keys(&library);
    let bench = Bench::with(library, Dialect::V1Early);
    bench
        .host
        .with_library(|library| library.add_tag(1, &all[0], "a", carrel_demo::TagKind::Automatic));
    let tag = json!({"operation": "item.addTags", "items": all, "tags": ["a", "b"]});
    let id = bench.propose(job([
        tag,
        set_fields(&all[1], json!({"title": "T"})),
        set_fields(&all[1], json!({"date": "2001"})),
    ]));
    assert_eq!(bench.view(&id)["plan"]["prompts"], 5);
    let report = bench.apply(&id);
    assert_eq!(
        (&report["state"], &report["rows"][0]["status"]),
        (&json!("applied"), &json!("unchanged"))
    );
    assert_eq!(bench.host.prompts_shown(), 5);
    assert!(bench.host.peak_concurrency() <= 4);
    assert_eq!(
        bench.host.with_library(|library| library.tag_kind(1, &all[0], "a")),
        Some(carrel_demo::TagKind::Automatic)
    );
}

#[test]
fn what_was_ticked_and_edited_is_what_is_sent() {
    let mut bench = Bench::new();
    let id = bench.propose(job([
        set_fields("ARTFUNG2", json!({"title": "Agent's", "volume": "99"})),
        add_tag(&["ARTFUNG2"], "fungus"),
    ]));
    let seen = bench.view(&id)["revision"].clone();
    bench.window("Edit", json!({"id": id, "rows": [0], "value": " Mine "}));
    bench.window("Edit", json!({"id": id, "rows": [2], "value": "fungi"}));
    bench.tick(&id, &[1], false);
    assert_eq!(
        bench.try_window("Edit", json!({"id": id, "rows": [2], "value": ""})).unwrap_err().code,
        "empty_value"
    );
    bench.restart();
    let apply = |revision: &Value| {
        bench.try_window("Apply", json!({"proposals": [{"id": id, "revision": revision, "feedback": "Volume was right"}]}))
    };
    assert_eq!(apply(&seen).unwrap_err().code, "stale_review");
    let revision = bench.view(&id)["revision"].clone();
    apply(&revision).unwrap();
    assert_eq!(apply(&revision).unwrap_err().code, "wrong_state");
    let report = bench.once_past(&id, &["applying"]);
    assert_eq!(
        (&report["state"], &report["feedback"]),
        (&json!("partial"), &json!("Volume was right"))
    );
    assert_eq!(column(&report, "status"), json!(["verified", "declined", "verified"]));
    assert_eq!(column(&report, "edited"), json!(["Mine", null, "fungi"]));
    assert_eq!(bench.field("ARTFUNG2", "title"), "Mine");
    assert!(
        bench.field("ARTFUNG2", "volume") != "99"
            && bench.has_tag("ARTFUNG2", "fungi")
            && !bench.has_tag("ARTFUNG2", "fungus")
    );
}

#[test]
fn a_value_edited_in_zotero_meanwhile_is_kept_and_offered_three_ways() {
    for dialect in Dialect::ALL {
        let bench = Bench::on(dialect);
        let was = bench.field("ARTFUNG2", "title");
        let note = bench.host.with_library(|library| library.note(1, "NTPLAN22"));
        let id = bench.propose(job([
            set_fields("ARTFUNG2", json!({"title": "Agent's", "volume": "99"})),
            json!({"operation": "note.update", "note": "NTPLAN22", "content": "<p>New</p>"}),
        ]));
        bench.host.with_library(|library| {
            library.set_field(1, "ARTFUNG2", "title", "Mine");
            library.set_note(1, "NTPLAN22", &note.replacen("Thesis", "<b>Thesis</b>", 1));
        });
        let report = bench.apply(&id);
        assert_eq!(column(&report, "status"), json!(["stale", "verified", "stale"]), "{dialect:?}");
        assert_eq!(bench.field("ARTFUNG2", "title"), "Mine");
        let again = bench.window("ReviewAgain", json!({"id": id}));
        let again = again.as_str().unwrap();
        let text = |value: &Value| {
            value["spans"]
                .as_array()
                .unwrap()
                .iter()
                .map(|span| span["text"].as_str().unwrap())
                .collect::<String>()
        };
        let row = bench.row(again, 0);
        assert_eq!(
            [text(&row["was"]), text(&row["before"]), text(&row["after"])],
            [was.as_str(), "Mine", "Agent's"]
        );
        assert_eq!(bench.view(again)["ticked"], json!([false, false]));
        bench.tick(again, &[0], true);
        bench.apply(again);
        assert_eq!(bench.field("ARTFUNG2", "title"), "Agent's");
    }
}

#[test]
fn a_write_that_cannot_be_read_back_is_never_called_verified() {
    let bench = Bench::new();
    let id = bench.propose(set_fields("ARTBAS22", json!({"extra": "Score: 3"})));
    bench.tick(&id, &[0], true);
    let report = bench.apply(&id);
    assert_eq!(
        (&report["state"], column(&report, "status")),
        (&json!("partial"), json!(["unconfirmed"]))
    );
    assert_eq!(bench.field("ARTBAS22", "extra"), "Score: 3");
    assert_eq!(
        bench.try_agent("undo", json!({"id": id, "rows": []})).unwrap_err().code,
        "cannot_undo"
    );
}

#[test]
fn a_denial_in_zotero_stops_the_rest() {
    let bench = Bench::new();
    bench.host.set_prompt(Prompt::Manual);
    let id = bench
        .propose(job(["ARTBAS22", "ARTFUNG2", "ARTPEAT2"]
            .map(|item| set_fields(item, json!({"volume": "99"})))));
    let answer = |approve: bool| eventually("a prompt opens", || bench.host.answer_prompt(approve));
    bench.approve(&id);
    eventually("a prompt opens", || bench.host.open_prompts() == 1);
    let progress = bench.view(&id)["progress"].clone();
    assert_eq!((&progress["call"], &progress["calls"]), (&json!(1), &json!(3)));
    assert!(progress["current"].as_str().unwrap().starts_with("Change Volume of “Rewetting"));
    answer(false);
    let report = bench.once_past(&id, &["applying"]);
    assert_eq!(
        (&report["state"], &report["cause"]["code"]),
        (&json!("pending"), &json!("permission_denied"))
    );
    bench.approve(&id);
    answer(true);
    answer(false);
    assert_eq!(
        column(&bench.once_past(&id, &["applying"]), "status"),
        json!(["verified", "skipped", "skipped"])
    );
    assert_eq!(bench.host.prompts_shown(), 3);
    assert_eq!(bench.view(&id)["canReviewAgain"], true);
}

#[test]
fn writes_queue_one_at_a_time_and_can_be_stopped() {
    let bench = Bench::new();
    bench.host.set_prompt(Prompt::Manual);
    let first = bench.propose(job(
        ["ARTBAS22", "ARTFUNG2"].map(|item| set_fields(item, json!({"volume": "99"})))
    ));
    let [second, third] = ["second", "third"].map(|tag| bench.propose(add_tag(&["ARTPEAT2"], tag)));
    bench.approve(&first);
    eventually("a prompt opens", || bench.host.open_prompts() == 1);
    bench.approve(&second);
    bench.approve(&third);
    assert_eq!(bench.view(&second)["progress"]["queued"], true);
    assert_eq!(bench.call("library.get_item_detail", json!("ARTPEAT2"))["key"], "ARTPEAT2");
    bench.window("Stop", json!({"id": second}));
    bench.window("Stop", json!({"id": first}));
    assert_eq!(
        (bench.host.open_prompts(), &bench.report(&second)["state"]),
        (1, &json!("pending"))
    );
    bench.host.set_prompt(Prompt::Approve);
    bench.host.answer_prompt(true);
    assert_eq!(bench.once_past(&third, &["applying"])["state"], "applied");
    assert_eq!(column(&bench.report(&first), "status"), json!(["verified", "skipped"]));
    assert!(!bench.has_tag("ARTPEAT2", "second"));
}

#[test]
fn approving_while_zotero_is_closed_keeps_the_proposal() {
    let bench = Bench::new();
    let id = bench.propose(add_tag(&["ARTBAS22"], "x"));
    bench.host.stop();
    let report = bench.apply(&id);
    assert_eq!(
        (&report["state"], &report["cause"]["code"]),
        (&json!("pending"), &json!("zotero_stopped"))
    );
    // The plugin was updated meanwhile, and speaks another dialect.
    bench.host.restart_as(Dialect::V2B).unwrap();
    assert_eq!(bench.apply(&id)["state"], "applied");
}

#[test]
fn the_newest_dialect_has_rows_for_creators_new_items_and_the_trash() {
    let bench = Bench::on(Dialect::V2B);
    let before = bench.host.library();
    let item = |key: &str| json!({"libraryId": 1, "key": key});
    let report = bench.run(job([
        json!({"operation": "item.updateMetadata", "itemRef": item("ARTFUNG2"), "patch": {"creators": [{"name": "Soil Group"}, {"firstName": "Mei", "lastName": "Oda", "creatorType": "editor"}]}}),
        json!({"operation": "item.appendExtra", "items": ["ARTBAS22"], "line": "Score: 3"}),
        json!({"operation": "item.appendExtra", "items": ["ARTBAS22"], "line": "Read: yes"}),
        json!({"operation": "trash.setItemsState", "itemRefs": [item("ARTPEAT2"), item("NTREAD22")], "state": "trashed"}),
        json!({"operation": "item.create", "itemType": "book", "fields": {"title": "A new book"}}),
        new_note("ARTFUNG2", "<p>New</p>"),
    ]));
    assert_eq!(report["state"], "applied", "{report:#}");
    assert_eq!(bench.field("ARTBAS22", "extra"), "PMID: 90410412\nScore: 3\nRead: yes");
    assert_eq!(bench.apply(&bench.undo(&report))["state"], "applied");
    let after = bench.host.library();
    assert_eq!(
        after.items().filter(|item| !item.trashed).collect::<Vec<_>>(),
        before.items().filter(|item| !item.trashed).collect::<Vec<_>>()
    );

    let related = bench.call(
        "item.addRelated",
        json!({"sourceRef": item("ARTBAS22"), "relatedRefs": [item("ARTFUNG2")]}),
    );
    let id = related["id"].as_str().unwrap();
    assert!(bench.row(id, 0)["facts"].to_string().contains("FUNGAL NETWORKS"));
    assert_eq!(bench.apply(id)["result"]["outcome"], "committed");

    let unrelate = json!({"operation": "item.removeRelated", "sourceRef": item("ARTBAS22"), "relatedRefs": [item("ARTFUNG2")]});
    let mixed = bench.run(job([unrelate, add_tag(&["ARTBAS22"], "later")]));
    assert_eq!(mixed["result"]["receipt"]["operation"], "item.removeRelated", "{mixed:#}");

    let late = bench.propose(add_tag(&["ARTFUNG2"], "x"));
    bench.host.with_library(|library| library.set_trashed(1, "ARTFUNG2", true));
    assert_eq!(bench.apply(bench.tick_all(&late))["state"], "failed");
}

#[test]
fn a_new_note_is_verified_beyond_the_notes_that_a_host_lists() {
    let bench = Bench::on(Dialect::V1Late);
    for number in 0..60 {
        bench.host.with_library(|library| library.add_note(1, "ARTPEAT2", &number.to_string()));
    }
    assert_eq!(bench.run(new_note("ARTPEAT2", "<p>New</p>"))["state"], "applied");
}
