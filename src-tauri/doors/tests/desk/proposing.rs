//! What is shown, refused or joined before the researcher decides.

use carrel_demo::{Dialect, ReadFault};
use serde_json::{Value, json};

use crate::bench::*;

fn cautions(row: &Value) -> String {
    row["cautions"].to_string()
}

#[test]
fn nothing_is_written_before_approval() {
    let bench = Bench::new();
    let before = bench.host.library();
    let id = bench.propose(job([
        set_fields("ARTFUNG2", json!({"title": "Fungal networks"})),
        add_tag(&["ARTFUNG2"], "new"),
        new_note("ARTFUNG2", "<p>Hi</p>"),
    ]));
    assert_eq!(bench.report(&id)["state"], "pending");
    assert_eq!(bench.host.prompts_shown(), 0);
    assert_eq!(bench.host.library(), before);
    let card = &bench.row(&id, 0)["card"];
    assert_eq!(
        (&card["title"], &card["library"]),
        (&json!(bench.field("ARTFUNG2", "title")), &json!("My Library"))
    );
    assert!(card["byline"].as_str().unwrap().ends_with("2019"));
    let chinese = bench.propose(add_tag(&["ARTLESS2"], "new"));
    assert_eq!(bench.row(&chinese, 0)["card"]["byline"], "赵文静、孙海涛 · 2020");
}

#[test]
fn cut_and_unreadable_values_say_so_and_start_unticked() {
    let bench = Bench::new();
    let report = bench
        .try_propose(job([
            set_fields("ARTREVW2", json!({"abstractNote": "Short"})),
            set_fields("ARTBAS22", json!({"extra": "Score: 3", "shortTitle": "Pulses"})),
            set_fields("SECTTRC2", json!({"publicationTitle": "Another book"})),
            json!({"operation": "note.update", "note": "NTDIARY2", "content": "<p>Gone</p>"}),
        ]))
        .unwrap();
    let states: Vec<_> = column(&report, "before")
        .as_array()
        .unwrap()
        .iter()
        .map(|before| before["state"].clone())
        .collect();
    assert_eq!(states, ["cut", "unreadable", "known", "unreadable", "cut"]);
    assert_eq!(column(&report, "ticked"), json!([false, false, true, false, false]));
    let row = bench.row(report["id"].as_str().unwrap(), 3);
    assert_eq!(row["label"], "Book Title");
    assert!(cautions(&row).contains("Cannot be undone"));
}

#[test]
fn what_the_host_would_refuse_or_cut_costs_no_look() {
    let bench = Bench::new();
    let members = |collection: &str, items: Value| json!({"operation": "collection.addItems", "collection": collection, "items": items});
    for (change, code, named) in [
        (set_fields("ZZZZZZZZ", json!({"title": "x"})), "item_not_found", "1:ZZZZZZZZ"),
        (set_fields("9:ARTBAS22", json!({"title": "x"})), "item_not_found", "9:ARTBAS22"),
        (set_fields("BKTRUTH2", json!({"issue": "4"})), "invalid_field", "issue"),
        (
            set_fields("ARTBAS22", json!({"itemType": "book"})),
            "host_lacks_operation",
            "type of an item",
        ),
        (
            set_fields("ARTBAS22", json!({"collections": []})),
            "invalid_field",
            "collection.removeItems",
        ),
        (set_fields("ARTBAS22", json!({"year": 2019})), "invalid_field", "Use date"),
        (set_fields("ARTBAS22", json!({"volume": true})), "invalid_field", "volume"),
        (set_fields("ARTBAS22", json!({"accessDate": "yesterday"})), "invalid_date", "yesterday"),
        (set_fields("ARTBAS22", json!({"title": "x".repeat(4_001)})), "value_too_long", "4001"),
        (set_fields("ARTBAS22", json!({})), "empty_change", "nothing"),
        (add_tag(&["ARTBAS22"], &"x".repeat(201)), "value_too_long", "201"),
        (add_tag(&["ARTBAS22"], "  "), "empty_value", "Tag"),
        (add_tag(&[], "x"), "invalid_change", "items"),
        (
            new_note("ARTBAS22", &format!("<p>{}</p>", "x".repeat(49_994))),
            "value_too_long",
            "50001",
        ),
        (new_note("NTREAD22", "<p>x</p>"), "invalid_target", "parent"),
        (new_note("2:GRPART22", "<p>x</p>"), "host_lacks_operation", "group library"),
        (members("CLTHESIS", json!(["NTREAD22"])), "invalid_target", "its parent item"),
        (members("CLTHESIS", json!(["2:GRPART22"])), "invalid_target", "another library"),
        (members("No such name", json!(["ARTBAS22"])), "collection_not_found", "No such"),
        (members("ZZZZZZZZ", json!(["ARTBAS22"])), "collection_not_found", "ZZZZZZZZ"),
        (
            json!({"operation": "item.addTags", "items": ["ARTBAS22"], "target": ["ARTFUNG2"], "tags": ["x"]}),
            "invalid_change",
            "target",
        ),
        (
            json!({"operation": "item.addTags", "items": ["ARTBAS22"], "tags": ["x"], "colour": "red"}),
            "invalid_change",
            "colour",
        ),
        (
            json!({"operation": "item.addTag", "items": ["ARTBAS22"], "tags": ["x"]}),
            "unknown_operation",
            "item.addTags",
        ),
        (
            json!({"operation": "collection.create", "name": "New"}),
            "host_lacks_operation",
            "create collections",
        ),
        (
            json!({"operation": "item.remove", "itemRef": "ARTBAS22"}),
            "permanent_removal_refused",
            "trash",
        ),
        (
            job([
                set_fields("ARTBAS22", json!({"title": "a"})),
                set_fields("1:artbas22", json!({"title": "b"})),
            ]),
            "contradicting_changes",
            "Change 2",
        ),
    ] {
        let error = bench.try_propose(change).unwrap_err();
        assert_eq!(error.code, code, "{error}");
        assert!(error.to_string().contains(named), "{error}");
    }
    assert!(bench.inbox().is_empty());
}

#[test]
fn a_field_that_the_type_lacks_is_refused_in_every_dialect() {
    for dialect in Dialect::ALL {
        let error = Bench::on(dialect)
            .try_propose(set_fields("BKTRUTH2", json!({"title": "Fine", "issue": "4"})))
            .unwrap_err();
        assert!(error.message.contains("issue"), "{dialect:?}: {error}");
    }
}

#[test]
fn each_way_of_not_reaching_the_library_has_its_own_remedy() {
    let bench = Bench::new();
    let propose = || bench.try_propose(add_tag(&["2:GRPART22"], "x"));
    bench.host.unload_library(2);
    assert!(propose().unwrap_err().message.contains("Group library 2: Zotero has not loaded"));
    assert_eq!(
        bench.try_call("library.get_item_notes", json!("2:GRPART22")).unwrap_err().code,
        "library_not_loaded"
    );
    bench.host.open_library(2);
    bench.host.fail_reads(0..1, ReadFault::Dropped);
    assert_eq!(propose().unwrap_err().code, "reply_lost");
    bench.host.stop();
    assert_eq!(propose().unwrap_err().code, "zotero_stopped");
    bench.host.restart().unwrap();
    bench.host.rotate_token().unwrap();
    assert_eq!(propose().unwrap()["state"], "pending");
    std::fs::remove_file(bench.folder.path().join("bridge-profile.json")).unwrap();
    bench.host.stop();
    assert_eq!(propose().unwrap_err().code, "zotero_not_found");
}

#[test]
fn a_repeat_joins_the_first_request_in_any_spelling() {
    let mut bench = Bench::new();
    let first =
        bench.propose(job([add_tag(&["ARTBAS22"], "x"), new_note("ARTBAS22", "<p>Once</p>")]));
    let again = job([
        new_note("1:ARTBAS22", " <p>Once</p>\n"),
        json!({"operation": "item.updateTags", "itemRef": {"libraryId": 1, "key": "ARTBAS22"}, "add": ["x"], "remove": []}),
    ]);
    bench.restart();
    assert_eq!(bench.propose(again.clone()), first);
    assert_eq!(bench.apply(&first)["state"], "applied");
    assert_eq!(bench.propose(again.clone()), first);
    bench.host.with_library(|library| library.remove_tag(1, "ARTBAS22", "x"));
    let second = bench.run(again);
    assert_ne!(second["id"], first);
    assert_eq!(column(&second, "status"), json!(["unchanged", "verified"]));
    assert_eq!(bench.note_count("ARTBAS22"), 2);
}

#[test]
fn repeats_at_the_same_moment_make_one_card() {
    let bench = Bench::new();
    std::thread::scope(|threads| {
        (0..8).for_each(|_| drop(threads.spawn(|| bench.propose(add_tag(&["ARTBAS22"], "x")))))
    });
    assert_eq!(bench.inbox().len(), 1);
}

#[test]
fn an_operation_id_stands_for_one_request() {
    let bench = Bench::new();
    let with_id =
        |tag: &str| json!({"operationId": "job-1", "changes": [add_tag(&["ARTBAS22"], tag)]});
    let first = bench.propose(with_id("x"));
    bench.agent("withdraw", json!({"id": first}));
    assert_eq!(bench.propose(with_id("x")), first);
    assert_eq!(bench.try_propose(with_id("y")).unwrap_err().code, "idempotency_conflict");
}

#[test]
fn a_rejection_answers_repeats_within_its_task_and_can_be_reopened() {
    let mut bench = Bench::new();
    let id = bench.propose(add_tag(&["ARTBAS22"], "x"));
    bench.window("Reject", json!({"id": id, "feedback": " Not this tag "}));
    let repeat = bench.try_propose(add_tag(&["ARTBAS22"], "x")).unwrap();
    assert_eq!(
        (&repeat["id"], &repeat["state"], &repeat["feedback"]),
        (&json!(id), &json!("rejected"), &json!("Not this tag"))
    );
    bench.task =
        bench.agent("task_start", json!({"request": "Tag it"}))["id"].as_str().map(str::to_owned);
    let other = bench.propose(add_tag(&["ARTBAS22"], "x"));
    assert_ne!(other, id);
    assert_eq!(bench.try_window("Reopen", json!({"id": id})).unwrap_err().code, "already_open");
    bench.agent("withdraw", json!({"id": other}));
    bench.window("Reopen", json!({"id": id}));
    assert_eq!(bench.apply(&id)["state"], "applied");
}

#[test]
fn easily_missed_changes_are_called_out() {
    let bench = Bench::new();
    let rich = bench.host.with_library(|library| library.note(1, "NTRICH22"));
    let plain = regex::Regex::new("<[^>]*>").unwrap().replace_all(&rich, " ").into_owned();
    let id = bench.propose(job([
        set_fields("ARTFUNG2", json!({"title": bench.field("ARTFUNG2", "title").to_lowercase()})),
        set_fields("ARTLESS2", json!({"title": "????"})),
        json!({"operation": "note.update", "note": "NTRICH22", "content": plain}),
        new_note("ARTBAS22", "<p>Hi</p><script>steal()</script>"),
    ]));
    assert!(cautions(&bench.row(&id, 0)).contains("upper and lower case"));
    assert!(cautions(&bench.row(&id, 1)).contains("wrong encoding"));
    assert!(cautions(&bench.row(&id, 2)).contains("loses 1 table, 1 image, 1 citation and 1 link"));
    assert_eq!(bench.view(&id)["ticked"], json!([true, true, false, true]));
    let note = bench.row(&id, 3);
    assert_eq!(note["prose"], "<p><ins>Hi</ins></p>");
    assert!(cautions(&note).contains("script") && cautions(&note).contains("Cannot be undone"));
}

#[test]
fn identical_changes_fold_but_notes_never_do() {
    let bench = Bench::new();
    let items = ["ARTBAS22", "ARTFUNG2", "ARTPEAT2"];
    let id = bench.propose(job([add_tag(&items, "x")]
        .into_iter()
        .chain(items.map(|item| new_note(item, "<p>Same</p>")))));
    let blocks =
        [(false, json!([3])), (false, json!([4])), (false, json!([5])), (true, json!([0, 1, 2]))];
    assert_eq!(
        bench.view(&id)["outline"]["blocks"],
        json!(blocks.map(|(folded, rows)| json!({"folded": folded, "rows": rows})))
    );
}

#[test]
fn an_ingest_says_what_it_will_match_and_download() {
    let bench = Bench::new();
    let ingest = |paper: Value| {
        cautions(
            &bench
                .row(&bench.propose(json!({"operation": "literature.ingest", "paper": paper})), 0),
        )
    };
    assert!(ingest(json!({"title": bench.field("ARTPEAT2", "title").to_uppercase(), "doi": "10.5555/other"})).contains("by its title"));
    assert!(
        ingest(json!({"title": "Other", "doi": "https://doi.org/10.5555/MYR.2019.77"}))
            .contains("FUNGAL NETWORKS")
    );
    let new = ingest(
        json!({"title": "Quite new", "doi": "10.5555/new", "pdfUrl": "https://example.org/new.pdf"}),
    );
    assert!(
        new.contains("likely to create") && new.contains("download https://example.org/new.pdf")
    );
}

#[test]
fn history_finds_a_proposal_by_item_agent_and_outcome() {
    let bench = Bench::new();
    let applied = bench.run(add_tag(&["ARTLESS2"], "x"))["id"].clone();
    let pending = json!(bench.propose(add_tag(&["ARTPEAT2"], "y")));
    let found = |query: Value| -> Value {
        bench.window("History", json!({"query": query}))["entries"]
            .as_array()
            .unwrap()
            .iter()
            .map(|entry| entry["id"].clone())
            .collect()
    };
    assert_eq!(found(json!({"text": ""})), json!([pending, applied]));
    assert_eq!(found(json!({"text": "PEATLAND methane"})), json!([pending]));
    assert_eq!(found(json!({"text": "黄土"})), json!([applied]));
    assert_eq!(found(json!({"text": "artless2", "agent": "Default agent"})), json!([applied]));
    assert_eq!(found(json!({"text": "", "state": "applied"})), json!([applied]));
    assert_eq!(found(json!({"text": "", "after": pending})), json!([applied]));
    assert_eq!(found(json!({"text": "\" OR * NEAR("})), json!([]));
}

#[test]
fn a_whole_number_written_with_a_point_is_that_number() {
    let item = json!({"libraryId": 2.0, "key": "GRPART22"});
    let fields = json!({"date": 2019.0, "volume": 1.5});
    let change = json!({"operation": "item.updateFields", "item": item, "fields": fields});
    let report = Bench::new().try_propose(change).unwrap();
    assert_eq!(column(&report, "proposed"), json!(["2019", "1.5"]));
}

#[test]
fn the_newest_dialect_says_itself_what_an_ingest_would_match() {
    let bench = Bench::on(Dialect::V2B);
    let paper = json!({"title": "Other", "doi": "10.5555/myr.2019.77"});
    let change =
        json!({"operation": "literature.ingest", "collection": "CLUNREAD", "paper": paper});
    assert!(cautions(&bench.row(&bench.propose(change), 0)).contains("FUNGAL NETWORKS"));
}
