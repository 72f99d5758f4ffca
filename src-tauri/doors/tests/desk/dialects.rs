//! What later hosts do that their answers give no sign of.

use carrel_demo::{Dialect, File, Library, Request};
use serde_json::{Value, json};

use crate::bench::*;

const LATER: [Dialect; 3] = [Dialect::V1Late, Dialect::V2A, Dialect::V2B];

fn attach(bench: &Bench, item: &str, name: &str, bytes: &[u8]) -> (Value, Value) {
    let headers = [("x-zotero-bridge-display-name", name)];
    let file =
        bench.json("POST", "/bridge/v1/files/upload", &headers, bytes).unwrap()["file"].take();
    (json!({"operation": "item.attachFile", "item": item, "fileId": file["fileId"]}), file)
}

fn trash(item: &str) -> Value {
    let item = json!({"libraryId": 1, "key": item});
    json!({"operation": "trash.setItemsState", "itemRefs": [item], "state": "trashed"})
}

fn statuses(report: &Value) -> Value {
    column(report, "status")
}

#[test]
fn an_attachment_keeps_its_name() {
    for dialect in LATER {
        let bench = Bench::on(dialect);
        let (change, file) = attach(&bench, "BKSTATS2", "Böden: 表 50%&.csv", b"a,b");
        assert_eq!(file["displayName"], "Böden_ 表 50%&.csv");
        assert_eq!(statuses(&bench.run(job([change]))), json!(["verified"]));
        let attachment = bench.host.library().attachments(1, "BKSTATS2").remove(0);
        assert_eq!(attachment.field("title"), "Böden: 表 50%&.csv");
        // Only v2-B can be told to leave the handle out of the file's name.
        let prefix = attachment.field("filename").strip_suffix("Böden_ 表 50%&.csv").unwrap();
        assert_eq!(prefix.is_empty(), dialect == Dialect::V2B, "{dialect:?}");
    }
}

#[test]
fn a_host_without_uploads_says_so() {
    let error = Bench::new().json("POST", "/bridge/v1/files/upload", &[], b"a,b").unwrap_err();
    assert_eq!(error.code, "host_lacks_operation");
}

#[test]
fn a_twin_in_the_trash_does_not_stand_for_a_new_note_or_file() {
    for dialect in LATER {
        let bench = Bench::on(dialect);
        bench.host.with_library(|library| {
            let note = library.add_note(1, "BKSTATS2", "<p>Again</p>");
            let file = library.add_pdf(1, "BKSTATS2", "a.pdf", File::new(b"%PDF".to_vec()));
            [note, file].iter().for_each(|key| library.set_trashed(1, key, true));
        });
        let (file, _) = attach(&bench, "BKSTATS2", "a.pdf", b"%PDF");
        let report = bench.run(job([new_note("BKSTATS2", "<p>Again</p>"), file]));
        assert_eq!(statuses(&report), json!(["verified", "verified"]), "{dialect:?}");
        assert_eq!(bench.note_count("BKSTATS2"), 1);
    }
}

#[test]
fn notes_and_files_are_seen_to_enter_and_leave_the_trash() {
    let bench = Bench::on(Dialect::V2B);
    let keys = ["NTREAD22", "NTPLAN22", "PDFFUNG2"];
    let trashed = || keys.map(|key| bench.host.library().is_trashed(1, key));
    let report = bench.run(job(keys.map(trash)));
    assert_eq!((statuses(&report), trashed()), (json!(vec!["verified"; 3]), [true; 3]));
    let undone = bench.apply(&bench.undo(&report));
    assert_eq!((statuses(&undone), trashed()), (json!(vec!["verified"; 3]), [false; 3]));
}

#[test]
fn a_paper_is_matched_whatever_the_list_calls_its_query() {
    let bench = Bench::on(Dialect::V2B);
    bench.host.rename_list_query();
    let paper = json!({"title": bench.field("BKSTATS2", "title")});
    let ingest =
        json!({"operation": "literature.ingest", "collection": "CLUNREAD", "paper": paper});
    let row = bench.row(&bench.propose(job([ingest])), 0);
    assert!(row["cautions"].to_string().contains("take the existing item"), "{row}");
}

#[test]
fn a_read_only_library_still_gives_its_files() {
    let bench = Bench::on(Dialect::V2B);
    bench.host.with_library(|library| library.set_shelf(1, "My Library", false));
    assert!(bench.download("ARTBAS22").unwrap().starts_with(b"%PDF"));
}

#[test]
fn json_is_read_back_and_restored_whatever_its_type_is_called() {
    for dialect in Dialect::ALL {
        let bench = Bench::on(dialect);
        let store = |format: &str, payload: Value| {
            let change = json!({"operation": "note.upsertPayload", "note": "NTREAD22", "payloadType": "review", "payloadFormat": format, "payload": payload});
            let report = bench.run(job([change]));
            assert_eq!(statuses(&report), json!(["verified"]), "{dialect:?}");
            report
        };
        let scores = json!({"content": "A part", "score": 4});
        store("json", scores.clone());
        let report = store("text", json!("Plain"));
        assert_eq!(statuses(&bench.apply(&bench.undo(&report))), json!(["verified"]));
        let library = bench.host.library();
        let (_, payload) = library.payloads(library.item(1, "NTREAD22").unwrap())[0];
        assert_eq!((payload.format.as_str(), &payload.value), ("json", &scores), "{dialect:?}");
    }
}

#[test]
fn a_missing_item_is_called_missing() {
    for dialect in Dialect::ALL {
        let error = Bench::on(dialect).try_propose(job([add_tag(&["NSUCH222"], "x")])).unwrap_err();
        assert_eq!(error.code, "item_not_found", "{dialect:?}");
    }
}

#[test]
fn what_a_preview_passes_and_the_write_would_cut_or_refuse_is_refused_first() {
    let collection = json!({"operation": "collection.create", "name": "n".repeat(201)});
    let untitled = json!({"operation": "literature.ingest", "paper": {"doi": "10.5555/new"}});
    for (dialect, change, is_taken) in [
        (Dialect::V1Late, &collection, false),
        (Dialect::V2A, &collection, false),
        (Dialect::V2B, &collection, true),
        (Dialect::V1Late, &untitled, true),
        (Dialect::V2A, &untitled, false),
    ] {
        let refusal = Bench::on(dialect).try_propose(job([change.clone()])).err();
        let expected = (!is_taken).then_some("host_lacks_operation");
        assert_eq!(refusal.as_ref().map(|error| error.code.as_str()), expected, "{dialect:?}");
    }
}

#[test]
fn a_trashed_paper_is_found_among_few_or_many_and_few_cost_no_scan() {
    for (dialect, count) in Dialect::ALL.into_iter().flat_map(|it| [(it, 3), (it, 250)]) {
        let library = Library::generated(450, 7);
        let all: Vec<_> = library.papers(1).map(|it| it.key.clone()).take(count).collect();
        let (bench, keys) =
            (Bench::with(library, dialect), Vec::from_iter(all.iter().map(|it| &**it)));
        // The plugin's index can keep a row for such a paper.
        bench.host.with_library(|it| it.add_note(1, keys[1], "<p>Digest</p>"));
        let id = bench.propose(job([add_tag(&keys, "seen")]));
        let is_scan = |it: &Request| String::from_utf8_lossy(&it.body).contains("list_items");
        if (dialect, count) == (Dialect::V1Early, 3) {
            assert!(!bench.host.requests().iter().any(is_scan));
        }
        bench
            .host
            .with_library(|it| keys[1..3].iter().for_each(|key| it.set_trashed(1, key, true)));
        for key in &keys[1..3] {
            let others = [&keys[3..], &[key]].concat();
            let refusal = bench.try_propose(job([add_tag(&others, "late")])).unwrap_err();
            assert!(refusal.message.contains("trash"), "{dialect:?}: {refusal}");
        }
        bench.apply(bench.tick_all(&id));
        let untagged: Vec<_> = keys.iter().filter(|key| !bench.has_tag(key, "seen")).collect();
        assert_eq!(untagged, [&keys[1], &keys[2]], "{dialect:?}");
    }
}
