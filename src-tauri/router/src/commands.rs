//! Fills a branch's commands with the values that a request names.

use serde_json::Value;

use crate::reading::Reading;

const SELECTION: &str = "carrel call context.get_selected_items";
const SEARCH: &str = r#"carrel call library.search_items '{"query":"SEARCH_TEXT"}'"#;

/// Each placeholder, and the concept whose literal fills it.
const PLACEHOLDERS: [(&str, &str); 6] = [
    ("ITEM_KEY", "key"),
    ("PAPER_DOI", "identifier"),
    ("FILE_ID", "file-id"),
    ("WORKFLOW_RUN_ID", "job"),
    ("AGENT_RUN_ID", "handoff"),
    ("PRODUCT_ID", "product"),
];

/// Where the commands need an item and the request gives no key, the read that finds it goes first.
pub fn fill(templates: &[String], reading: &Reading) -> Vec<String> {
    let mut commands = templates.to_vec();
    let needs_item = commands.iter().any(|command| command.contains("ITEM_KEY"));
    if needs_item && !reading.has("key") && !commands.iter().any(|command| command == SEARCH) {
        let is_named =
            reading.subject.is_some() && !reading.has("this") && !reading.has("selection");
        commands.insert(0, if is_named { SEARCH } else { SELECTION }.to_owned());
    }
    commands.iter().map(|command| fill_one(command, reading)).collect()
}

fn fill_one(command: &str, reading: &Reading) -> String {
    let value = |concept| reading.values.iter().find(|(own, _)| *own == concept).map(|(_, id)| *id);
    // Ids also stand outside quotes, so only those that a shell leaves alone are filled in.
    let is_plain = |id: &&str| id.chars().all(|c| c.is_ascii_alphanumeric() || "-_./:".contains(c));
    let mut command = command.to_owned();
    for (placeholder, concept) in PLACEHOLDERS {
        if let Some(id) = value(concept).filter(is_plain) {
            command = command.replace(placeholder, id);
        }
    }
    match reading.subject.or(value("identifier")).or(reading.remainder) {
        // The JSON stands in single quotes, which an apostrophe would close.
        Some(text) => {
            let json = Value::from(text).to_string().replace('\'', r"\u0027");
            command.replace(r#""SEARCH_TEXT""#, &json)
        }
        None => command,
    }
}
