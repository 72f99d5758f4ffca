//! Every spelling of a job gives the same rows, and no damage to one gets past review.

use carrel_common::catalog;
use carrel_demo::{Dialect, Library, Prompt};
use fastrand::Rng;
use serde_json::{Value, json};

use super::{assert_clear, mutate, show};
use crate::bench::*;

const PAPERS: [&str; 3] = ["ARTBAS22", "ARTFUNG2", "ARTPEAT2"];

fn reference(rng: &mut Rng, key: &str) -> Value {
    let link = format!("zotero://select/library/items/{key}");
    let forms = [
        json!(key),
        json!(format!(" 1:{}", key.to_lowercase())),
        json!(link),
        json!({"key": key, "libraryID": "1"}),
        json!({"ref": {"libraryId": 1.0, "key": key}}),
    ];
    rng.choice(forms).unwrap()
}

fn one_or_list(rng: &mut Rng, value: Value) -> Value {
    if rng.bool() { value } else { json!([value]) }
}

/// One of seven kinds of change in any of its spellings, and its row as `[item, kind, name, proposed]`.
fn change(rng: &mut Rng, kind: usize, key: &str, number: u32) -> (Value, Value) {
    let text = number.to_string();
    let value =
        rng.choice([json!(number), json!(f64::from(number)), json!(format!(" {text} "))]).unwrap();
    let (item, folder) = (reference(rng, key), reference(rng, "CLEMPTY2"));
    let (items, tags) = (one_or_list(rng, item.clone()), one_or_list(rng, value.clone()));
    let (one, many) = (
        rng.choice(["item", "target"]).unwrap(),
        rng.choice(["items", "targets", "item"]).unwrap(),
    );
    let (doi, note) = (rng.choice(["DOI", "doi", " DOI"]).unwrap(), reference(rng, "NTREAD22"));
    let html = format!("<p>{text}</p>");
    let content = json!({"format": "html", "value": html});
    let (older, newest, row) = match kind {
        0 => (
            json!({"operation": "item.updateFields", one: item, "fields": {doi: value}}),
            json!({"operation": "item.updateMetadata", "itemRef": item, "patch": {"fields": {doi: value}}}),
            [key, "field", "DOI", &text],
        ),
        1 => (
            json!({"operation": "item.addTags", many: items, "tags": tags}),
            json!({"operation": "item.updateTags", "itemRef": item, "add": tags, "remove": []}),
            [key, "tag", &text, &text],
        ),
        2 => (
            json!({"operation": " item.removeTags", many: items, "tags": [{"tag": value}]}),
            json!({"operation": "item.updateTags", "itemRef": item, "remove": tags}),
            [key, "tag", &text, ""],
        ),
        3 => (
            json!({"operation": "collection.addItems", "collection": folder, many: items}),
            json!({"operation": "collection.updateMembership", "collectionRef": folder, "add": items}),
            [key, "collection", "1:CLEMPTY2", "CLEMPTY2"],
        ),
        4 => (
            json!({"operation": "note.createChild", "parent": item, "content": value}),
            json!({"operation": "notes.create", "placement": {"kind": "child", "parentRef": item}, "content": content}),
            [key, "newNote", "note", &html],
        ),
        5 => (
            json!({"operation": "note.update", "note": note, "content": html}),
            json!({"operation": "notes.updateContent", "noteRef": note, "content": content}),
            ["NTREAD22", "note", "note", &html],
        ),
        _ => (
            json!({"operation": "item.updateFields", one: item, "fields": {"volume": null}}),
            json!({"operation": "item.updateMetadata", "itemRef": item, "patch": {"fields": {"volume": ""}}}),
            [key, "field", "volume", ""],
        ),
    };
    (
        if rng.bool() { older } else { newest },
        json!([format!("1:{}", row[0]), row[1], row[2], row[3]]),
    )
}

fn benches() -> [Bench; 4] {
    Dialect::ALL.map(|dialect| {
        let bench = Bench::on(dialect);
        bench.host.set_prompt(Prompt::Off);
        bench
    })
}

#[test]
fn every_spelling_of_a_job_gives_its_rows_and_one_proposal() {
    let benches = benches();
    for seed in seeds(0..24) {
        let (rng, bench) = (&mut Rng::with_seed(seed), &benches[seed as usize % 4]);
        let mut plan: Vec<_> =
            (0..7).map(|kind| (kind, rng.choice(PAPERS).unwrap(), rng.u32(..))).collect();
        rng.shuffle(&mut plan);
        plan.truncate(rng.usize(1..5));
        let mut spell = || -> (Vec<_>, Vec<_>) {
            plan.iter().map(|&(kind, key, number)| change(rng, kind, key, number)).unzip()
        };
        let ((first, expected), (second, _)) = (spell(), spell());
        let report = bench
            .try_propose(job(first.clone()))
            .unwrap_or_else(|error| panic!("{error} {}", json!(first)));
        let rows = report["rows"].as_array().unwrap().iter();
        let rows: Vec<_> = rows
            .map(|row| json!([row["item"], row["kind"], row["name"], row["proposed"]]))
            .collect();
        assert_eq!(rows, expected, "seed {seed}");
        assert_eq!(bench.propose(json!(second)), report["id"], "seed {seed}");
        bench.try_agent("withdraw", json!({"id": report["id"]})).ok();
        bench.host.clear_requests();
    }
}

/// The catalog's own examples bring in the mutations that [`change`] leaves out.
pub(super) fn example(rng: &mut Rng) -> Value {
    let mutations = catalog::all().filter(|operation| operation.route == catalog::Route::Mutation);
    let operation = rng.choice(mutations.collect::<Vec<_>>()).unwrap();
    let key = rng.choice(["ARTBAS22", "ARTBAS22", "NTREAD22", "CLEMPTY2"]).unwrap();
    let mut change: Value =
        serde_json::from_str(&operation.example.replace("ABCD2345", key)).unwrap();
    change["operation"] = json!(operation.name);
    change
}

pub(super) fn any_change(rng: &mut Rng) -> Value {
    let (kind, number) = (rng.usize(..14), rng.u32(..));
    if kind < 7 { change(rng, kind, PAPERS[0], number).0 } else { example(rng) }
}

#[test]
fn a_damaged_proposal_is_refused_in_few_words_or_can_be_reviewed() {
    let (benches, mut taken) = (benches(), 0);
    for seed in seeds(0..300) {
        let (rng, bench) = (&mut Rng::with_seed(seed), &benches[seed as usize % 4]);
        let (mut proposal, donor) = (any_change(rng), any_change(rng));
        (0..rng.usize(1..3)).for_each(|_| mutate(rng, &mut proposal, &donor));
        println!("seed {seed}: {:.1500}", proposal.to_string());
        match bench.try_propose(proposal) {
            Ok(report) => {
                taken += 1;
                show(bench, report["id"].as_str().unwrap());
                bench.try_agent("withdraw", json!({"id": report["id"]})).ok();
            }
            Err(error) => assert_clear(&error),
        }
        assert!(bench.inbox().is_empty(), "seed {seed}");
        bench.host.clear_requests();
    }
    assert!(taken > 0 && benches.iter().all(|bench| bench.host.library() == Library::sample()));
}

#[test]
fn nothing_in_a_change_is_dropped_without_a_word() {
    let bench = Bench::on(Dialect::V2B);
    let creator = json!({"lastName": "Okafor", "firstname": "Ada"});
    let placed = |placement: Value| json!({"operation": "collection.create", "name": "New", "placement": placement});
    for (change, named) in [
        (
            json!({"operation": "item.updateMetadata", "itemRef": "ARTBAS22", "patch": {"creators": [creator]}}),
            "firstname",
        ),
        (
            json!({"operation": "literature.ingest", "paper": {"fields": {"title": "T"}, "creators": [creator]}}),
            "firstname",
        ),
        (placed(json!({"kind": "root", "parentRef": "CLTHESIS"})), "parentRef"),
        (placed(json!({"kind": "child", "parentRef": "CLTHESIS", "libraryId": 2})), "libraryId"),
        (
            json!({"operation": "item.addTags", "items": {"ref": "ARTBAS22", "libraryId": 2}, "tags": "x"}),
            "libraryId",
        ),
    ] {
        let error = bench.try_propose(change).unwrap_err();
        assert!(error.message.contains(named), "{error}");
    }
}

#[test]
fn numbers_and_text_stand_for_each_other_where_that_needs_no_guess() {
    let bench = Bench::on(Dialect::V2B);
    let folder = json!({"operation": "collection.create", "name": 2024, "placement": {"kind": "root", "libraryID": "2"}});
    let typed = json!({"fields": {"title": "Moss", "date": 2019}, "identifiers": {"pmid": 123}, "creators": {"name": " Lab "}});
    let flat = json!({"title": "Peat", "authors": "Ada Okafor; "});
    let ingest =
        |paper| json!({"operation": "literature.ingest", "paper": paper, "collection": "CLTHESIS"});
    let id = bench.propose(json!([folder, ingest(typed), ingest(flat)]));
    assert_eq!(bench.report(&id)["rows"][0]["proposed"], "2024");
    assert_ne!(bench.row(&id, 0)["card"]["library"], "My Library");
    let facts = |row| column(&json!({"rows": bench.row(&id, row)["facts"]}), "text");
    assert_eq!(facts(1), json!(["Journal Article", "Author: Lab", "2019", "123", "Thesis"]));
    assert_eq!(facts(2), json!(["Journal Article", "Author: Okafor, Ada", "Thesis"]));

    let bench = Bench::new();
    assert_eq!(
        bench.call("library.get_item_detail", json!({"key": " artbas22"}))["key"],
        "ARTBAS22"
    );
}
