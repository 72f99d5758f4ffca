//! A call in the words of the researcher who reads what their agent looked at.

use std::collections::HashMap;

use carrel_common::{
    Text,
    catalog::{Operation, Paging, Role, Shows},
    text,
};
use carrel_model::{
    Ref,
    labels::label,
    plain_title,
    words::{quote, shorten},
};
use serde_json::Value;

use crate::{
    mentions::{mentions, subject},
    recorded::RecordedRead,
};

const MAX_TITLES: usize = 10_000;
const NAMING_INPUTS: [&str; 14] = [
    "query",
    "text",
    "fulltext",
    "tag",
    "collection",
    "key",
    "item",
    "note",
    "collectionKey",
    "workflowId",
    "topicId",
    "productId",
    "name",
    "fileId",
];

/// The catalog's summaries describe operations to agents. These say what was looked at.
pub fn phrase(operation: &Operation) -> Text {
    match (operation.role, operation.shows) {
        (Role::PreparesHandoff, _) => text!("read-handoff-prepared"),
        (Role::Downloads, _) => text!("read-download"),
        (Role::Uploads, _) => text!("read-upload"),
        (_, Shows::Search) => text!("read-search"),
        (_, Shows::Items) => text!("read-list-items"),
        (_, Shows::Records) => text!("read-record"),
        (_, Shows::Notes) => text!("read-notes"),
        (_, Shows::Note) => label("note"),
        (_, Shows::Attachments) => text!("read-attachments"),
        (_, Shows::Highlights) => text!("read-highlights"),
        (_, Shows::FullText) => text!("read-full-text"),
        (_, Shows::Citations) => text!("read-citations"),
        (_, Shows::Collections) => text!("row-collections"),
        (_, Shows::Tags) => text!("row-tags"),
        (_, Shows::Duplicates) => text!("read-duplicates"),
        (_, Shows::Workflow) => text!("read-workflow"),
        (_, Shows::WorkflowCheck) => text!("read-check-workflow-input"),
        (_, Shows::Inventory | Shows::Other) => Text::term("operation", operation.summary),
    }
}

/// The titles that one task's reads have shown, by which its later reads are told.
#[derive(Default)]
pub struct Titles(HashMap<Ref, String>);

impl Titles {
    pub fn about(&mut self, operation: &Operation, input: &Value, data: &Value) -> Text {
        if operation.shows != Shows::Other && self.0.len() < MAX_TITLES {
            let titled = mentions(input, data)
                .into_iter()
                .filter_map(|it| Some((it.item, shorten(&plain_title(it.title?)))));
            self.0.extend(titled);
        }
        about(
            operation,
            input,
            data,
            subject(only_named(input).unwrap_or(input)).and_then(|item| self.0.get(&item)),
        )
    }

    pub(crate) fn read_in_words(&mut self, read: &RecordedRead) -> Text {
        match read.operation {
            Some(operation) if !read.answer.is_null() => {
                self.about(operation, &read.input, &read.answer)
            }
            Some(operation) if *phrase(operation) == read.about => phrase(operation),
            _ => read.about.as_str().into(),
        }
    }
}

/// `known` is the title of the item that was asked about.
fn about(operation: &Operation, input: &Value, data: &Value, known: Option<&String>) -> Text {
    let lists = ["items", "notes", "attachments", "annotations", "collections", "tags", "groups"];
    // Other answers use these names too, as a handoff does for the host's remarks.
    let is_listing = data.is_array() || operation.paging != Paging::None;
    let list = [data].into_iter().chain(lists.map(|name| &data[name])).find_map(Value::as_array);
    let mut list = list.filter(|_| is_listing);
    // An item's notes and attachments are the only place where their answer names it.
    let child = list.and_then(|all| all.first()).filter(|_| operation.of_one_item);
    // One record that was asked for by name is told by its title.
    let only = list
        .take_if(|all| all.len() == 1 && operation.shows == Shows::Records)
        .and_then(|all| all.first());
    let places = [
        Some(data),
        only,
        data.get("item"),
        data.get("product"),
        child.and_then(|it| it.get("parent")),
    ];
    let titles = places.into_iter().flatten().map(|place| place["title"].as_str());
    let others = [&data["workflowLabel"]]
        .into_iter()
        .chain(NAMING_INPUTS.map(|name| &input[name]))
        .chain(only_named(input));
    let names = titles.chain([known.map(String::as_str)]).chain(others.map(Value::as_str));
    let mut what = phrase(operation);
    if let Some(subject) = names.flatten().find(|name| !name.is_empty()) {
        what = text!("part-at", place = what, message = quote(&plain_title(subject)));
    }
    match list {
        Some(all) => text!("read-counted", what, results = text!("thing-result", n = all.len())),
        None => what,
    }
}

/// The item in a list of one.
fn only_named(input: &Value) -> Option<&Value> {
    input["items"].as_array().filter(|all| all.len() == 1)?.first()
}

#[cfg(test)]
mod tests {
    use carrel_common::catalog;
    use serde_json::json;

    use super::*;

    #[test]
    fn only_a_listing_has_results() {
        let data = json!({"workflowLabel": "Digest", "notes": []});
        let words = |name| about(catalog::find(name).unwrap(), &json!({}), &data, None);
        assert_eq!(words("agent_run.create"), "Handoff prepared: “Digest”");
        assert_eq!(words("library.get_item_notes"), "Notes: “Digest”, 0 results");
    }
}
