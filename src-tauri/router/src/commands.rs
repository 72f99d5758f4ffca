//! Fills a branch's commands with the values that a request names.

use serde_json::Value;

use crate::reading::Reading;

const SELECTION: &str = "carrel call context.get_selected_items";
const SEARCH: &str = r#"carrel call library.find '{"text":"SEARCH_TEXT"}'"#;

/// Each placeholder, the concept that fills it, and the operations that would only look it up.
const PLACEHOLDERS: [(&str, &str, &[&str]); 6] = [
    ("ITEM_KEY", "key", &[SEARCH]),
    ("PAPER_DOI", "doi", &[]),
    ("FILE_ID", "file-handle", &["library.get_item_attachments"]),
    ("WORKFLOW_RUN_ID", "run-handle", &["task.list", "task.active"]),
    ("AGENT_RUN_ID", "agent-run-handle", &[]),
    ("PRODUCT_ID", "product-handle", &["workflow_products.list"]),
];

pub fn fill(templates: &[String], reading: &Reading) -> Vec<String> {
    let mut commands = templates.to_vec();
    for (placeholder, concept, lookups) in PLACEHOLDERS {
        let Some(id) = reading.value(concept).filter(|id| is_shell_safe(id)) else { continue };
        let is_lookup = |command: &String| lookups.iter().any(|lookup| command.contains(lookup));
        if is_lookup(&commands[0]) && commands[1..].iter().any(|it| it.contains(placeholder)) {
            commands.remove(0);
        }
        commands.iter_mut().for_each(|command| *command = command.replace(placeholder, id));
    }
    let tag = reading.tag.filter(|_| commands.iter().any(|command| command.contains("TAG_NAME")));
    let subject = reading.subjects.iter().copied().find(|subject| Some(*subject) != tag);
    let needs_item = commands.iter().any(|command| command.contains("ITEM_KEY"));
    if needs_item && commands[0] != SEARCH {
        let is_named = subject.is_some() && !reading.has("this") && !reading.has("selection");
        commands.insert(0, if is_named { SEARCH } else { SELECTION }.to_owned());
    }
    let search = subject.or(reading.value("doi")).or(reading.remainder);
    for (placeholder, text) in [("\"SEARCH_TEXT\"", search), ("\"TAG_NAME\"", tag)] {
        let Some(text) = text else { continue };
        // The JSON stands in single quotes, which an apostrophe would close.
        let json = Value::from(text).to_string().replace('\'', r"\u0027");
        commands.iter_mut().for_each(|command| *command = command.replace(placeholder, &json));
    }
    commands
}

/// Ids also stand outside quotes, so only those that a shell leaves alone are filled in.
fn is_shell_safe(id: &str) -> bool {
    id.chars().all(|c| c.is_ascii_alphanumeric() || "-_./:".contains(c))
}
