//! No input is passed over, and every connection has one spelling for each job.

use carrel_common::catalog::{Dialect, Kind, Reach, all, find};
use serde_json::{Value, json};

fn checked(name: &str, input: Value) -> Result<Value, String> {
    find(name).unwrap().check(input, None).map_err(|error| error.message.to_string())
}

#[test]
fn every_example_is_a_valid_input() {
    for operation in all() {
        let example = serde_json::from_str(operation.example).unwrap();
        operation.check(example, Some(Dialect::V2B)).unwrap_or_else(|error| panic!("{error}"));
    }
}

#[test]
fn the_notation_has_no_slips() {
    for operation in all() {
        let mut names: Vec<_> = operation.inputs().flat_map(|it| it.spellings()).collect();
        let count = names.len();
        names.sort_unstable();
        names.dedup();
        assert_eq!(names.len(), count, "{} declares an input twice", operation.name);
        for input in operation.inputs() {
            let is_slip = matches!(input.kind, Kind::OneOf(words) if !words.contains('|'));
            assert!(!is_slip, "{} has no kind {input}", operation.name);
        }
        assert!(operation.instead.is_none_or(|name| find(name).unwrap().instead.is_none()));
    }
}

#[test]
fn a_slip_in_any_name_is_refused_with_that_name() {
    for operation in all() {
        for input in operation.inputs().filter(|it| it.name.len() > 5) {
            let slip = [&input.name[..2], &input.name[3..]].concat();
            let error = operation.check(json!({&slip: "x"}), Some(Dialect::V2B)).unwrap_err();
            assert!(error.message.contains(&format!("Did you mean {}?", input.name)), "{error}");
        }
    }
}

#[test]
fn all_problems_come_at_once() {
    let input = json!({"colection": "X", "tags": ["peat"], "limit": -1, "itemType": ["book"]});
    assert_eq!(
        checked("library.list_items", input).unwrap_err(),
        "library.list_items: It has no input “colection”. Did you mean collection? \
         It has no input “tags”. Did you mean tag? library.find takes tags. \
         limit must be a whole number, not -1. itemType must be text, not [\"book\"]."
    );
    assert!(checked("library.get", json!({})).unwrap_err().ends_with("items is missing."));
    let twice = checked("library.get", json!({"items": ["A"], "item": "B"})).unwrap_err();
    assert!(twice.ends_with("item means items, which is given too."), "{twice}");
}

#[test]
fn json_in_a_string_is_refused_and_text_stays_text() {
    let error = checked("library.find", json!({"tags": "[\"bog\"]"})).unwrap_err();
    assert_eq!(error, "library.find: tags is JSON inside a string. Write [\"bog\"].");
    assert!(checked("library.find", json!({"where": "{\"year\": 2019}"})).is_err());
    assert!(checked("library.list_items", json!({"tag": "[\"bog\"]"})).is_err());
    for text in [json!({"text": "[1]"}), json!({"tags": ["[\"bog\"]"]}), json!({"text": "{}"})] {
        assert_eq!(checked("library.find", text.clone()), Ok(text));
    }
}

#[test]
fn what_has_one_reading_is_put_in_shape() {
    assert_eq!(
        checked("library.find", json!({"tags": "bog", "limit": "5", "text": 2019, "sort": null})),
        Ok(json!({"tags": ["bog"], "limit": 5, "text": "2019"}))
    );
    assert_eq!(
        checked("citation_graph.get_metrics", json!({"paperRefs": ["1:A"], "sort_by": "year"})),
        Ok(json!({"paper_refs": ["1:A"], "sortBy": "year"}))
    );
}

#[test]
fn an_input_of_the_newest_dialect_is_refused_where_it_would_be_ignored() {
    let list = find("library.list_items").unwrap();
    assert!(list.check(json!({"filter": "soil"}), Some(Dialect::V2B)).is_ok());
    assert!(list.check(json!({"filter": "soil"}), Some(Dialect::V1Late)).is_err());
}

#[test]
fn a_connection_is_offered_what_it_can_do() {
    let offers =
        |has_bridge, dialect, name| Reach { has_bridge, dialect }.offers(find(name).unwrap());
    let (early, newest) = (Some(Dialect::V1Early), Some(Dialect::V2B));
    for name in ["library.find", "item.addTags", "item.updateFields", "note.createChild"] {
        assert!(
            offers(true, None, name) && offers(false, early, name) && offers(false, newest, name)
        );
    }
    for name in ["library.list_items", "item.updateTags", "item.remove", "mutation.execute"] {
        assert!(!offers(true, None, name) && !offers(false, newest, name), "{name}");
    }
    assert!(offers(true, None, "item.merge") && !offers(false, newest, "item.merge"));
    assert!(offers(false, newest, "item.trash") && !offers(false, early, "item.trash"));
    assert!(offers(false, early, "workflow.list") && !offers(true, None, "workflow.list"));
}
