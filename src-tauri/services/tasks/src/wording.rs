//! A call in the words of the researcher who reads what their agent looked at.

use carrel_common::catalog::{Operation, Paging};
use serde_json::Value;

use crate::words::{count, quote};

/// The catalog's summaries describe operations to agents. These say what was looked at.
const PHRASES: [(&str, &str); 12] = [
    ("library.search_items", "Search"),
    ("library.list_items", "List of items"),
    ("library.get_item_detail", "Record"),
    ("library.get_item_notes", "Notes"),
    ("library.get_note_detail", "Note"),
    ("library.get_item_attachments", "Attachments"),
    ("library.list_annotations", "Highlights"),
    ("workflow.describe", "Workflow"),
    ("workflow.validate", "Check of a workflow’s input"),
    ("agent_run.create", "Handoff prepared"),
    ("file.download", "Download"),
    ("file.upload", "Upload"),
];
const NAMING_INPUTS: [&str; 9] = [
    "query",
    "tag",
    "key",
    "collectionKey",
    "workflowId",
    "topicId",
    "productId",
    "name",
    "fileId",
];

pub fn about(operation: &Operation, input: &Value, data: &Value) -> String {
    let phrase = PHRASES.iter().find(|(name, _)| *name == operation.name);
    let lists = [data, &data["items"], &data["notes"], &data["attachments"]];
    // Other answers use these names too, as a handoff does for the host's remarks.
    let is_listing = data.is_array() || operation.paging != Paging::None;
    let list = lists.into_iter().find_map(Value::as_array).filter(|_| is_listing);
    // An item's notes and attachments are the only place where their answer names it.
    let child = list.and_then(|all| all.first()).filter(|_| input.get("key").is_some());
    let titles = [data, &data["item"], &data["product"], &child.unwrap_or(&Value::Null)["parent"]]
        .map(|place| &place["title"]);
    let names = titles
        .into_iter()
        .chain([&data["workflowLabel"]])
        .chain(NAMING_INPUTS.map(|name| &input[name]));
    let subject = names.filter_map(Value::as_str).find(|name| !name.is_empty());
    format!(
        "{}{}{}",
        phrase.map_or(operation.summary, |(_, phrase)| phrase),
        subject.map(|subject| format!(": {}", quote(subject))).unwrap_or_default(),
        list.map(|all| format!(", {}", count(all.len(), "result"))).unwrap_or_default(),
    )
}

#[cfg(test)]
mod tests {
    use carrel_common::catalog;
    use serde_json::json;

    use super::*;

    #[test]
    fn only_a_listing_has_results() {
        let data = json!({"workflowLabel": "Digest", "notes": []});
        let words = |name| about(catalog::find(name).unwrap(), &json!({}), &data);
        assert_eq!(words("agent_run.create"), "Handoff prepared: “Digest”");
        assert_eq!(words("library.get_item_notes"), "Notes: “Digest”, 0 results");
    }
}
