//! For random libraries, proposals, outside edits and host faults: the reported state is the
//! library's, no outside edit is lost, nothing is written twice, and undo restores what it can.

use carrel_demo::{Dialect, Fault, Library, Prompt, ReadFault, TagKind};
use fastrand::Rng;
use serde_json::{Value, json};

use crate::bench::*;

const FIELDS: [&str; 4] = ["title", "date", "abstractNote", "language"];
const VALUES: [&str; 6] = ["", "One", " Cafe\u{301} ", "two\nlines", "湿地🌱", "<b>&amp;</b>"];
const TAGS: [&str; 4] = ["a", "A", "b, c", "苔"];

fn random_changes(rng: &mut Rng, library: &Library) -> Vec<Value> {
    let collections: Vec<_> =
        library.collections().map(|collection| collection.key.clone()).collect();
    let mut changes = Vec::new();
    for item in library.items() {
        let key = json!({"key": item.key});
        if item.is_note() {
            changes.push(json!({"operation": "note.update", "note": key, "content": format!("<p>{}</p>", rng.choice(VALUES).unwrap())}));
            continue;
        }
        changes.extend(FIELDS.map(|name| json!({"operation": "item.updateFields", "item": key, "fields": {name: rng.choice(VALUES)}})));
        changes.extend(TAGS.map(|tag| json!({"operation": rng.choice(["item.addTags", "item.removeTags"]), "items": [key], "tags": [tag]})));
        changes.push(json!({"operation": rng.choice(["collection.addItems", "collection.removeItems"]), "collection": {"key": rng.choice(&collections)}, "items": [key]}));
        changes.push(
            json!({"operation": "note.createChild", "parent": key, "content": "<p>Made</p>"}),
        );
    }
    changes.retain(|_| rng.u8(..4) == 0);
    changes.push(json!({"operation": "item.updateFields", "item": {"key": library.papers(1).next().unwrap().key}, "fields": {"shortTitle": "Always"}}));
    changes
}

/// A row's value in the library, in the report's terms.
fn stored(library: &Library, row: &Value) -> String {
    let (key, name) = (&row["item"].as_str().unwrap()[2..], row["name"].as_str().unwrap());
    let present = |is: bool, value: &str| if is { value.to_owned() } else { String::new() };
    match row["kind"].as_str().unwrap() {
        "field" => library.field(1, key, name),
        "tag" => present(library.has_tag(1, key, name), name),
        "collection" => present(library.in_collection(1, key, &name[2..]), &name[2..]),
        "note" => library.note(1, key),
        "trash" => present(library.is_trashed(1, key), "trashed"),
        // Two of them would show as two.
        _ => library
            .child_notes(1, key)
            .into_iter()
            .filter(|note| !note.trashed && note.note == "<p>Made</p>")
            .map(|note| note.note)
            .collect(),
    }
}

/// Edits some of the rows' texts as a researcher would in Zotero, and answers those rows.
fn edit_outside(rng: &mut Rng, bench: &Bench, rows: &[Value], text: &str) -> Vec<Value> {
    let chosen: Vec<_> = rows
        .iter()
        .filter(|row| (row["kind"] == "field" || row["kind"] == "note") && rng.u8(..8) == 0)
        // To a host that does not name its library, another title with another date is another item.
        .filter(|row| row["name"] != "date")
        .cloned()
        .collect();
    bench.host.with_library(|library| {
        for row in &chosen {
            let key = &row["item"].as_str().unwrap()[2..];
            match row["name"].as_str().unwrap() {
                "note" => library.set_note(1, key, text),
                field => library.set_field(1, key, field, text),
            }
        }
    });
    chosen
}

/// Applies with one random fault, and answers the report once nothing is uncertain.
fn apply_with_fault(rng: &mut Rng, bench: &mut Bench, id: &str) -> Value {
    let calls = bench.view(id)["plan"]["calls"].as_u64().unwrap() as usize;
    let (nth, target) = (rng.usize(1..=calls.min(3)), rng.usize(1..3));
    let mut faults = vec![
        Fault::ReplyLost,
        Fault::DroppedBeforeCommit,
        Fault::ReplyCutShort,
        Fault::Stall,
        Fault::StallAtTarget(target),
        Fault::StallAfterCommit,
    ];
    faults.push(Fault::SaveFails(target));
    if bench.view(id)["plan"]["together"] == false {
        faults.push(Fault::PhantomSave(target));
    }
    match rng.usize(..faults.len() + 3) {
        at if at < faults.len() => bench.host.inject_at(nth, faults[at]),
        at if at == faults.len() => bench.host.fail_reads(nth..nth + 1, ReadFault::Dropped),
        at if at == faults.len() + 1 => bench.host.set_prompt(Prompt::Deny),
        _ => {}
    }
    bench.approve(id);
    eventually("applying ends or stalls", || {
        bench.host.stalled() > 0 || bench.report(id)["state"] != "applying"
    });
    if bench.host.stalled() > 0 {
        bench.restart();
        if rng.bool() {
            bench.host.release_stalls();
            eventually("the stalled write ends", || bench.host.stalled() == 0);
        }
    }
    bench.host.clear_faults();
    bench.host.set_prompt(Prompt::Approve);
    bench.host.restart().unwrap();
    bench.once_past(id, &["applying", "uncertain"])
}

fn check(seed: u64, prepare: impl Fn(Library, u64) -> Bench) {
    let mut rng = Rng::with_seed(seed);
    let mut library = Library::generated(rng.usize(1..7), seed);
    for key in library.papers(1).map(|item| item.key.clone()).collect::<Vec<_>>() {
        library.add_tag(1, &key, rng.choice(TAGS).unwrap(), TagKind::Manual);
    }
    let mut bench = prepare(library.clone(), seed);
    let proposed = bench.try_propose(job(random_changes(&mut rng, &library))).unwrap();
    let (id, rows) = (proposed["id"].as_str().unwrap(), proposed["rows"].as_array().unwrap());
    let edited = edit_outside(&mut rng, &bench, &rows[..rows.len() - 1], "Edited before");
    let before = bench.host.library();

    let mut report = apply_with_fault(&mut rng, &mut bench, id);
    // Once for the fault, and once for a row that it left unticked.
    for _ in 0..2 {
        if report["state"] != "pending" {
            break;
        }
        assert_eq!(
            bench.host.library(),
            before,
            "seed {seed}: pending again, so nothing was written"
        );
        report = bench.apply(id);
    }
    let (after, rows) = (bench.host.library(), report["rows"].as_array().unwrap());
    for row in rows {
        let (old, new, now) =
            (stored(&before, row), row["proposed"].as_str().unwrap(), stored(&after, row));
        let as_reported = match row["status"].as_str().unwrap() {
            "verified" => now == new && row["before"]["value"] == old,
            "unconfirmed" => now == new || now == old,
            "unchanged" | "declined" | "stale" | "failed" | "skipped" => now == old,
            _ => false,
        };
        assert!(as_reported, "seed {seed}: {row} but the library holds {now:?}");
    }
    assert!(
        edited.iter().all(|row| stored(&after, row) == "Edited before"),
        "seed {seed}: an outside edit was lost"
    );
    if report["state"] == "applied" {
        assert!(
            rows.iter().all(|row| stored(&after, row) == row["proposed"]),
            "seed {seed}: applied, but not all of it holds: {report:#}"
        );
    }

    let edited = edit_outside(&mut rng, &bench, rows, "Edited after");
    let Ok(undo) = bench.try_agent("undo", json!({"id": id, "rows": []})) else {
        return assert!(
            rows.iter().all(|row| row["status"] != "verified" || row["kind"] == "newNote"),
            "seed {seed}: no undo for {report:#}"
        );
    };
    if column(&undo, "ticked").as_array().unwrap().contains(&json!(true)) {
        let undone = bench.apply(undo["id"].as_str().unwrap());
        assert!(
            !column(&undone, "status").to_string().contains("failed") && undone["cause"].is_null(),
            "seed {seed}: {undone}"
        );
    }
    let (undone, notes_stay) =
        (bench.host.library(), column(&undo, "status").to_string().contains("blocked"));
    for row in rows.iter().filter(|row| row["kind"] != "newNote" || !notes_stay) {
        let expected =
            if edited.contains(row) { "Edited after".to_owned() } else { stored(&before, row) };
        assert_eq!(stored(&undone, row), expected, "seed {seed}: after undoing {row}");
    }
}

#[test]
fn single_calls_keep_every_promise_in_every_dialect() {
    for seed in seeds(0..40) {
        check(seed, |library, seed| Bench::with(library, Dialect::ALL[seed as usize % 4]));
    }
}

#[test]
fn carrel_bridge_keeps_the_same_promises() {
    for seed in seeds(0..40) {
        check(seed, |library, _| Bench::with(library, Dialect::V1Early).with_bridge());
    }
}
