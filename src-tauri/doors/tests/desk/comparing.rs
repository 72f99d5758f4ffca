//! Compare with Zotero now: what still holds, what has changed, and what was not compared.

use carrel_demo::{Creator, Dialect, Library, ReadFault, TagKind};
use serde_json::{Value, json};

use crate::{
    bench::{Bench, set_fields},
    evidence::tidy,
};

/// The item, label and verdict of each fact that does not hold.
fn exceptions(bench: &Bench, task: &str) -> Vec<Value> {
    let facts = bench.window("CompareWithZotero", json!({"id": task}))["facts"].take();
    assert_ne!(facts, json!([]));
    let odd = facts.as_array().unwrap().iter().filter(|fact| fact["verdict"] != "holds");
    odd.map(|fact| json!([fact["item"], fact["label"], fact["verdict"]])).collect()
}

#[test]
fn comparing_tells_changed_from_unreadable() {
    let mut bench = Bench::new();
    let task = tidy(&mut bench);
    assert_eq!(exceptions(&bench, &task), Vec::<Value>::new());
    bench.run(set_fields("ARTPEAT2", json!({"volume": "100"})));
    assert_eq!(exceptions(&bench, &task), [json!(["1:ARTPEAT2", "Volume", "changed"])]);
    bench.host.fail_reads(0..usize::MAX, ReadFault::Error);
    assert!(exceptions(&bench, &task).iter().all(|fact| fact[2] == "unknown"));
    bench.host.stop();
    let failure = bench.try_window("CompareWithZotero", json!({"id": task})).unwrap_err();
    assert_eq!(failure.code, "zotero_stopped");
}

type Edit = fn(&mut Library);

/// What the researcher does in Zotero, with the item and label that it must show under.
const EDITS: [(Edit, &str, &str); 7] = [
    (
        |it| it.set_creators(1, "ARTBAS22", &[Creator::author(Some("Ada"), "Okafor")]),
        "1:ARTBAS22",
        "Creators",
    ),
    (|it| it.remove_from_collection(1, "ARTBAS22", "CLTHESIS"), "1:ARTBAS22", "Collection"),
    (|it| it.add_tag(1, "ARTBAS22", "since", TagKind::Manual), "1:ARTBAS22", "Tag “since”"),
    (|it| it.set_field(1, "ARTBAS22", "shortTitle", "Since"), "1:ARTBAS22", "Short Title"),
    (|it| it.set_note(1, "NTREAD22", "<p>Other words</p>"), "1:NTREAD22", "Note"),
    (|it| it.set_type(1, "ARTBAS22", "report"), "1:ARTBAS22", "Item Type"),
    (|it| it.set_trashed(1, "ARTBAS22", true), "1:ARTBAS22", "Location"),
];

fn sees_each_edit(mut bench: Bench, reads: &[(&str, Value)]) {
    let task = bench.start_task("Read the paper and its note", None);
    reads.iter().for_each(|(operation, input)| drop(bench.call(operation, input.clone())));
    bench.finish("completed");
    assert_eq!(exceptions(&bench, &task), Vec::<Value>::new());
    for (edit, item, label) in EDITS {
        let expected = json!([item, label, "changed"]);
        assert!(!exceptions(&bench, &task).contains(&expected), "{expected} too early");
        bench.host.with_library(edit);
        let found = exceptions(&bench, &task);
        assert!(found.contains(&expected), "{expected} is not among {found:?}");
    }
}

#[test]
fn every_kind_of_edit_shows_whichever_read_the_bundle_has_the_item_from() {
    let older = [
        ("library.get_item_detail", json!("ARTBAS22")),
        ("library.get_note_detail", json!("NTREAD22")),
    ];
    let own = [("library.get", json!({"items": ["ARTBAS22"], "children": true}))];
    for dialect in Dialect::ALL {
        sees_each_edit(Bench::on(dialect), &older);
    }
    sees_each_edit(Bench::on_bridge(Library::sample()), &older);
    sees_each_edit(Bench::on_bridge(Library::sample()), &own);
}

#[test]
fn reads_that_are_not_made_again_are_listed() {
    let mut bench = Bench::on_bridge(Library::sample());
    let task = bench.start_task("What does it say?", None);
    bench.call(
        "library.find",
        json!({"text": "Rewetting pulses", "fields": ["title", "year", "tags"]}),
    );
    bench.call("library.read_text", json!({"item": "ARTBAS22"}));
    bench.call("library.cite", json!({"items": ["ARTPEAT2"], "format": "bibtex"}));
    bench.call("library.find_duplicates", json!({}));
    bench.finish("completed");
    assert_eq!(exceptions(&bench, &task), Vec::<Value>::new());
    let others = bench.window("CompareWithZotero", json!({"id": task}))["notCompared"].take();
    let starts = [
        "Search: “Rewetting pulses”",
        "Full text: “Rewetting pulses and carbon",
        "Citations",
        "Duplicates",
    ];
    assert_eq!(others.as_array().unwrap().len(), starts.len());
    for (read, start) in others.as_array().unwrap().iter().zip(starts) {
        assert!(read.as_str().unwrap().starts_with(start), "{read}");
    }
    bench.assert_discloses_all(&task);
}

#[test]
fn each_kind_of_row_is_told_disclosed_and_compared() {
    let mut bench = Bench::on_bridge(Library::sample());
    let task = bench.start_task("Reorganise", None);
    let report = bench.run(json!({"changes": [
        {"operation": "item.updateFields", "item": "ARTPEAT2", "fields": {"itemType": "report", "creators": [{"creatorType": "author", "firstName": "Piet", "lastName": "van der Berg"}]}},
        {"operation": "item.merge", "into": "ARTLEGA2", "items": ["ARTBAS22"]},
        {"operation": "tag.rename", "from": ["textbook"], "to": "reference"},
        {"operation": "collection.create", "name": "Fens", "as": "fens"},
        {"operation": "collection.trash", "collection": "CLDRGHT2"},
        {"operation": "literature.import", "text": "@book{fen, title={The Fens in Winter}, year={2019}}", "collection": "new:fens"},
        {"operation": "note.createChild", "parent": "ARTPEAT2", "markdown": "## Findings"}]}));
    assert_eq!(report["state"], "applied");
    bench.finish("completed");
    let story = bench.story(&task);
    let all = |list: &Value| list.as_array().cloned().unwrap_or_default();
    let words = |value: &Value| {
        all(&value["spans"]).iter().map(|it| it["text"].as_str().unwrap()).collect::<String>()
    };
    let rows = all(&story["proposals"][0]["items"]).into_iter().flat_map(|item| all(&item["rows"]));
    let told: String = rows
        .map(|row| format!("{} {} {}\n", row["label"], words(&row["before"]), words(&row["after"])))
        .collect();
    for words in [
        "Item Type",
        "Journal Article",
        "van der Berg",
        "Cited in place of",
        "In the trash",
        "New collection",
        "New item",
        "The Fens in Winter",
        "Findings",
    ] {
        assert!(told.contains(words), "{words}");
    }
    assert!(!told.contains("creatorType") && !told.contains("zotero.org"), "{told}");
    bench.assert_discloses_all(&task);
    assert_eq!(exceptions(&bench, &task), Vec::<Value>::new());

    assert_eq!(bench.apply(&bench.undo(&report))["state"], "applied");
    let changed = exceptions(&bench, &task);
    assert_eq!(json!(changed.len()), report["counts"]["verified"], "{}", json!(changed));
}

#[test]
fn each_of_carrels_reads_alone_discloses_whose_text_it_holds() {
    let mut library = Library::sample();
    // As long as an item's key.
    library.set_field(1, "ARTBAS22", "citationKey", "peat2345");
    let mut bench = Bench::on_bridge(library);
    let paper = "Rewetting pulses and carbon";
    for (operation, input, name, part) in [
        ("find", json!({"text": paper, "fields": ["extra"]}), "1:ARTBAS22", "summary"),
        ("get", json!({"items": ["ARTBAS22"], "fields": ["extra"]}), "1:ARTBAS22", "summary"),
        (
            "get",
            json!({"items": ["1:ARTBAS22"], "fields": ["extra"], "libraryId": 2}),
            "1:ARTBAS22",
            "summary",
        ),
        ("get", json!({"items": ["2:GRPART22"], "fields": ["year"]}), "2:GRPART22", "summary"),
        ("read_text", json!({"item": "peat2345"}), paper, "text"),
        ("read_text", json!({"item": "PDFBAS22"}), paper, "text"),
        ("list_annotations", json!({"item": "@peat2345"}), paper, "highlights"),
        ("list_annotations", json!({}), paper, "highlights"),
        ("cite", json!({"items": ["ARTBAS22"]}), paper, "citation"),
        ("cite", json!({"collection": "CLTHESIS", "format": "ris"}), paper, "citation"),
    ] {
        let task = bench.start_task("Read", None);
        bench.call(&format!("library.{operation}"), input.clone());
        bench.finish("completed");
        let items = bench.window("Disclosure", json!({"id": task}))["items"].take();
        let is_it = |item: &&Value| item["title"].as_str().unwrap().contains(name);
        let named: Vec<_> = items.as_array().unwrap().iter().filter(is_it).collect();
        assert_eq!(named.len(), 1, "{operation} {input}: {items}");
        assert!(named[0]["parts"].to_string().to_lowercase().contains(part), "{input}: {items}");
    }
    let mut bench = Bench::on_bridge(Library::showcase());
    let task = bench.start_task("Look for duplicates", None);
    let groups = bench.call("library.find_duplicates", json!({}))["groups"].take();
    bench.finish("completed");
    let count = |of: &Value| of["items"].as_array().unwrap().len();
    let listed: usize = groups.as_array().unwrap().iter().map(count).sum();
    assert!(listed > 0);
    assert_eq!(count(&bench.window("Disclosure", json!({"id": task}))), listed);
}

#[test]
fn each_row_is_compared_in_its_own_library() {
    let mut bench = Bench::on_bridge(Library::sample());
    let task = bench.start_task("Read in two libraries", None);
    bench.call("library.get", json!({"items": ["GRPART22", "1:ARTBAS22"], "libraryId": 2}));
    bench.call("library.find", json!({"fields": ["volume"]}));
    bench.finish("completed");
    assert_eq!(exceptions(&bench, &task), Vec::<Value>::new());
    let edited = [(2, "GRPART22"), (1, "ARTBAS22"), (1, "ARTPEAT2")];
    for (library, key) in edited {
        bench.host.with_library(|it| it.set_field(library, key, "volume", "777"));
        let expected = json!([format!("{library}:{key}"), "Volume", "changed"]);
        assert!(exceptions(&bench, &task).contains(&expected), "{expected}");
    }
    assert_eq!(exceptions(&bench, &task).len(), edited.len());
}
