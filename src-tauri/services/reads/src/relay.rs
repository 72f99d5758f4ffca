//! Passes an operation on to Zotero Agents.

use carrel_common::{
    Result,
    catalog::{Dialect, Operation, Shows},
};
use carrel_hosts::{
    Wants, needs_bridge, needs_plugin,
    plugin::{Plugin, all_pages, limits},
};
use serde_json::{Value, json};

use crate::{ask::Ask, fit};

/// Hosts before v2-B cut a note's plain text here, and its HTML at [`limits::NOTE`].
const NOTE_TEXT: usize = 4_000;

pub async fn pass(ask: &Ask<'_>) -> Result<Value> {
    let (operation, plugin) = (ask.operation, ask.host.plugin().ok_or_else(needs_plugin)?);
    let mut input = ask.input.clone();
    // Hosts understand only some of the ways to name an item, and each host others.
    let item = if operation.of_one_item { Some(ask.item().await?) } else { None };
    if let (Some(item), Some(input)) = (&item, input.as_object_mut()) {
        input.retain(|name, _| name != "item" && name != "id");
        input.insert("key".into(), json!(item.key));
        input.insert("libraryId".into(), json!(item.library_id));
    }
    let fetch = |input| async move { plugin.call(operation, &input).await };
    let mut data = if ask.all {
        all_pages(operation, &input, fetch).await?
    } else {
        fit::smaller_page(operation, &input, fetch).await?
    };
    // Hosts answer null for a missing item, and an empty list for one whose library is not loaded.
    if item.is_some() && (data.is_null() || data.as_array().is_some_and(Vec::is_empty)) {
        ask.existing(&Wants::items(&item)).await?;
    }
    let cuts_notes = ask.host.about().dialect != Some(Dialect::V2B);
    if cuts_notes && operation.shows == Shows::Note && operation.takes_input("format") {
        mark_if_cut(plugin, operation, input, &mut data).await?;
    }
    hide_token(&mut data);
    Ok(data)
}

/// Such a host calls a note whole once it has given all that it kept of it.
async fn mark_if_cut(
    plugin: &Plugin,
    operation: &Operation,
    mut input: Value,
    note: &mut Value,
) -> Result<()> {
    let reaches = |note: &Value, limit| note["totalChars"].as_u64() >= Some(limit as u64);
    let hint = if note["format"] == "html" {
        reaches(note, limits::NOTE).then_some("")
    } else if reaches(note, NOTE_TEXT) {
        Some(" library.get shows more of it.")
    } else {
        (input["format"], input["offset"], input["maxChars"]) = (json!("html"), json!(0), json!(1));
        reaches(&plugin.call(operation, &input).await?, limits::NOTE).then_some("")
    };
    if let Some(hint) = hint {
        (note["truncated"], note["possiblyCut"]) = (json!(true), json!(true));
        let lack = needs_bridge("show a note this long whole".into());
        fit::remark(note, format!("The note is possibly cut. {lack}{hint}"));
    }
    Ok(())
}

/// The plugin shows the ends of its token wherever it tells of itself.
pub fn hide_token(answer: &mut Value) {
    match answer {
        Value::Array(all) => all.iter_mut().for_each(hide_token),
        Value::Object(all) => all.iter_mut().for_each(|(name, value)| {
            if name.to_lowercase().ends_with("tokenmasked") {
                *value = json!("");
            }
            hide_token(value);
        }),
        _ => {}
    }
}
