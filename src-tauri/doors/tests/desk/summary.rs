//! What the window is given to judge a proposal by: its cards, its summary, a search and overlaps.

use carrel_demo::{Library, MY_LIBRARY};
use serde_json::{Value, json};

use crate::bench::*;

const TITLE: &str = "Peat Carbon Under Drought";

/// Papers with numbered titles in title case, and their keys.
fn papers(count: usize) -> (Bench, Vec<String>) {
    let mut library = Library::generated(count, 1);
    let keys: Vec<_> = library.papers(MY_LIBRARY).map(|it| it.key.clone()).collect();
    for (n, key) in keys.iter().enumerate() {
        library.set_field(MY_LIBRARY, key, "title", &format!("{TITLE} {n}"));
    }
    library.set_field(MY_LIBRARY, &keys[7], "title", "Sørensen On MODIS Data");
    (Bench::on_bridge(library), keys)
}

fn recase(keys: &[String]) -> impl Iterator<Item = Value> {
    keys.iter().enumerate().map(|(n, key)| {
        let title = match n {
            3 => format!("Peat nitrogen under drought {n}"),
            7 => "Sørensen on modis data".to_owned(),
            _ => format!("Peat carbon under drought {n}"),
        };
        set_fields(key, json!({"title": title}))
    })
}

fn tag(keys: &[String], name: &str) -> Value {
    json!({"operation": "item.addTags", "items": keys, "tags": [name]})
}

fn trash(keys: &[String]) -> Value {
    json!({"operation": "item.trash", "items": keys})
}

fn kinds(bench: &Bench, id: &str) -> Vec<Value> {
    bench.view(id)["outline"]["kinds"].as_array().unwrap().clone()
}

fn titles(kinds: &[Value]) -> Vec<&str> {
    kinds.iter().map(|kind| kind["title"].as_str().unwrap()).collect()
}

fn inline(bench: &Bench, id: &str, row: usize) -> String {
    let draw = |piece: &Value| {
        let text = piece["text"].as_str().unwrap();
        match piece["mark"].as_str().unwrap() {
            "removed" => format!("[-{text}]"),
            "added" => format!("[+{text}]"),
            "recased" => format!("^{text}"),
            _ => text.to_owned(),
        }
    };
    bench.row(id, row)["inline"].as_array().unwrap().iter().map(draw).collect()
}

#[test]
fn a_large_proposal_is_summed_up_by_kind_with_removal_first() {
    let (bench, keys) = papers(60);
    let id =
        bench.propose(job(recase(&keys[..50]).chain([tag(&keys[..20], "x"), trash(&keys[50..])])));
    let kinds = kinds(&bench, &id);
    assert_eq!(
        titles(&kinds),
        ["10 go to the trash", "1 changes words", "49 change only case", "20 add a tag"]
    );
    let of = |name: &str| Value::from_iter(kinds.iter().map(|kind| kind[name].clone()));
    assert_eq!(of("removes"), json!([true, false, false, false]));
    assert_eq!(of("alike"), json!([false, false, false, true]));
    let mut rows: Vec<_> = kinds.iter().flat_map(|it| it["rows"].as_array().unwrap()).collect();
    rows.sort_by_key(|row| row.as_u64());
    assert_eq!(json!(rows), Value::from_iter(0..80));
    assert_eq!(bench.view(&id)["trashed"], 10);
}

#[test]
fn the_odd_rows_are_listed_and_a_lost_acronym_is_drawn_in_full() {
    let (bench, keys) = papers(50);
    let id = bench.propose(job(recase(&keys)));
    let mut flagged = bench.view(&id)["outline"]["flagged"].as_array().unwrap().clone();
    flagged.sort_by_key(Value::as_u64);
    assert_eq!(flagged, [3, 7]);
    assert_eq!(inline(&bench, &id, 0), "Peat ^carbon ^under ^drought 0");
    assert_eq!(inline(&bench, &id, 7), "Sørensen ^on [-MODIS][+modis] ^data");
    assert_eq!(inline(&bench, &id, 3), "Peat [-Carbon][+nitrogen] ^under ^drought 3");
}

#[test]
fn review_again_judges_a_row_against_the_value_that_it_has_now() {
    let (bench, keys) = papers(40);
    let id = bench.propose(job(recase(&keys)));
    assert_eq!(bench.report(&id)["rows"][3]["flags"].as_array().unwrap().len(), 1);
    let title = "Peat Nitrogen Under Drought 3";
    bench.host.with_library(|it| it.set_field(MY_LIBRARY, &keys[3], "title", title));
    assert_eq!(bench.apply(&id)["state"], "partial");
    let again = bench.window("ReviewAgain", json!({"id": id}));
    let rows = bench.report(again.as_str().unwrap())["rows"].take();
    assert_eq!(rows[0]["flags"], json!(["changed_meanwhile"]));
}

#[test]
fn a_tick_leaves_the_outline_unsent_and_an_edit_renews_it() {
    let (bench, keys) = papers(50);
    let id = bench.propose(job(recase(&keys)));
    let known = bench.view(&id)["outline"]["stamp"].clone();
    let ticked =
        bench.window("Tick", json!({"id": id, "rows": [1], "ticked": false, "known": known}));
    assert_eq!((&ticked["outline"], &ticked["ticked"][1]), (&Value::Null, &json!(false)));

    assert_eq!(ticked["statuses"], json!([]));

    bench.window("Edit", json!({"id": id, "rows": [3], "value": "Peat carbon under drought 3"}));
    let outline = &bench.window("Proposal", json!({"id": id, "known": known}))["outline"];
    assert_eq!(titles(outline["kinds"].as_array().unwrap()), ["50 change only case"]);
    assert_eq!(outline["flagged"], json!([7]));
}

#[test]
fn a_search_finds_old_and_new_values_whatever_their_accents() {
    let (bench, keys) = papers(50);
    let id = bench.propose(job(recase(&keys)));
    let find = |text: &str| bench.window("FindRows", json!({"id": id, "text": text}));
    assert_eq!(
        [find("DATA sorensen"), find("nitrogen"), find("bog")],
        [json!([7]), json!([3]), json!([])]
    );
    bench.window("Edit", json!({"id": id, "rows": [5], "value": "A bog"}));
    assert_eq!(find("bog"), json!([5]));
}

#[test]
fn trashing_comes_first_is_never_folded_and_names_what_goes_along() {
    let (bench, keys) = papers(8);
    bench.host.with_library(|it| it.add_note(MY_LIBRARY, &keys[4], "<p>Mine</p>"));
    let id = bench.propose(job([tag(&keys[..4], "x"), trash(&keys[4..])]));
    let blocks = &bench.view(&id)["outline"]["blocks"];
    let rows = Value::from_iter(blocks.as_array().unwrap().iter().map(|it| it["rows"].clone()));
    assert_eq!(rows, json!([[4], [5], [6], [7], [0, 1, 2, 3]]));
    let row = bench.row(&id, 4);
    assert_eq!(row["shape"], "trash");
    assert!(row["cautions"].to_string().contains("note"), "{row}");

    let notes = bench.run(job(keys[..3].iter().map(|key| new_note(key, "<p>New</p>"))));
    let undo = bench.undo(&notes);
    assert_eq!(bench.view(&undo)["summary"]["tally"]["removed"], 3);
    assert!((0..3).all(|row| bench.row(&undo, row)["shape"] == "trash"));
}

#[test]
fn a_folded_change_stays_one_after_it_is_edited_as_one() {
    let (bench, keys) = papers(8);
    let id = bench.propose(tag(&keys[..3], "bgo"));
    bench.tick(&id, &[1], false);
    bench.window("Edit", json!({"id": id, "rows": [0, 1, 2], "value": "bog"}));
    let view = bench.view(&id);
    assert_eq!(view["outline"]["blocks"], json!([{"folded": true, "rows": [0, 1, 2]}]));
    assert_eq!(view["ticked"], json!([true, true, true]));
}

#[test]
fn a_group_is_one_block_and_a_row_names_the_unticked_change_that_it_needs() {
    let (bench, keys) = papers(8);
    bench.run(tag(&keys[..2], "ML"));
    let id = bench.propose(job([
        json!({"operation": "collection.create", "name": "Thesis", "as": "thesis"}),
        json!({"operation": "collection.addItems", "collection": "new:thesis", "items": [keys[0]]}),
        json!({"operation": "tag.rename", "from": ["ML"], "to": "machine learning"}),
    ]));
    let blocks = bench.view(&id)["outline"]["blocks"].as_array().unwrap().clone();
    assert!(blocks.iter().any(|it| it["group"] == 0 && it["rows"] == json!([2, 3, 4, 5])));
    assert_eq!(bench.row(&id, 1)["waitsFor"], Value::Null);
    bench.tick(&id, &[0, 2], false);
    assert_eq!(bench.view(&id)["ticked"], json!([false, false, false, false, false, false]));
    assert!(bench.row(&id, 1)["waitsFor"].as_str().unwrap().contains("Thesis"));
}

#[test]
fn an_undo_of_several_proposals_has_kinds_to_leave_out_and_no_agent_to_tell() {
    let (bench, keys) = papers(8);
    let done =
        [tag(&keys[..3], "x"), job(recase(&keys[..2]))].map(|it| bench.run(it)["id"].clone());
    let undo = bench.window("Undo", json!({"ids": done, "rows": []}));
    let undo = undo.as_str().unwrap();
    assert_eq!(titles(&kinds(&bench, undo)), ["3 remove a tag", "2 change only case"]);
    assert_eq!(bench.view(undo)["summary"]["hasAgent"], false);
}

#[test]
fn proposals_overlap_while_both_have_a_ticked_row_about_one_value() {
    let (bench, keys) = papers(8);
    let overlaps = || bench.window("Overlaps", json!({}));
    let line = |line| json!({"operation": "item.appendExtra", "items": [keys[0]], "line": line});
    let volume = |n: &str| set_fields(&keys[0], json!({"language": n}));
    let first = bench.propose(job([line("A: 1"), tag(&keys[..1], "x"), volume("de")]));
    bench.propose(job([line("B: 2"), tag(&keys[1..2], "x")]));
    assert_eq!(overlaps(), json!([]));

    let second = bench.propose(job([volume("en"), tag(&keys[..1], "x")]));
    assert_eq!(
        overlaps(),
        json!([
            {"id": first, "rows": [2], "with": [second], "differs": true},
            {"id": second, "rows": [0], "with": [first], "differs": true},
        ])
    );
    bench.tick(&second, &[0], false);
    assert_eq!(
        overlaps()[0],
        json!({"id": first, "rows": [1], "with": [second], "differs": false})
    );
    bench.window("Reject", json!({"id": second}));
    assert_eq!(overlaps(), json!([]));
}
