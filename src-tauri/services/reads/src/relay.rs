//! Passes an operation on to Zotero Agents.

use carrel_common::{
    Category, Error, Result,
    catalog::{Operation, Shows},
};
use carrel_hosts::{Host, Kind, Wants, needs_plugin, plugin::all_pages};
use carrel_model::{Lookup, Target};
use serde_json::{Value, json};

pub async fn pass(
    host: &dyn Host,
    operation: &Operation,
    input: Value,
    all: bool,
) -> Result<Value> {
    if operation.role.carries_file() {
        return Err(Error::new(
            Category::Usage,
            "file_operation",
            format!("{} carries a file, not JSON.", operation.name),
            "Use `carrel download` or `carrel upload`.",
        ));
    }
    let plugin = host.plugin().ok_or_else(needs_plugin)?;
    let reads_one = matches!(
        operation.shows,
        Shows::Records | Shows::Notes | Shows::Note | Shows::Attachments | Shows::Highlights
    );
    let input = with_safe_reference(reads_one, input)?;
    let fetch = |input| async move { plugin.call(operation, &input).await };
    let mut data =
        if all { all_pages(operation, &input, fetch).await? } else { fetch(input.clone()).await? };
    // Hosts answer null for a missing item, and an empty list for one whose library is not loaded.
    if reads_one && (data.is_null() || data.as_array().is_some_and(Vec::is_empty)) {
        let item = host.identify(Kind::Item, &Lookup::parse(&input)?).await?;
        host.read(&Wants::items([&item])).await?.object(&Target::Item(item))?;
    }
    hide_token(&mut data);
    Ok(data)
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

/// Lets a read of one item name it in any of the ways that a proposal can.
fn with_safe_reference(reads_one: bool, input: Value) -> Result<Value> {
    let mut rest = match input {
        Value::Null => return Ok(json!({})),
        Value::Object(rest) if reads_one => rest,
        bare if reads_one => return Ok(Lookup::parse(&bare)?.input()),
        other => return Ok(other),
    };
    // Hosts find nothing under a key in lower case, with spaces around it, or given as a number.
    if let Some(key) = rest.get_mut("key").filter(|key| key.is_string() || key.is_number()) {
        let text = key.as_str().map_or_else(|| key.to_string(), |text| text.trim().to_owned());
        *key = json!(if text.len() == 8 { text.to_ascii_uppercase() } else { text });
    }
    let scoped_key = rest.get("key").and_then(Value::as_str).is_some_and(|key| key.len() > 8);
    let named = ["item", "note", "ref"]
        .into_iter()
        .chain(scoped_key.then_some("key"))
        .find_map(|name| rest.shift_remove(name));
    if let Some(Value::Object(reference)) =
        named.as_ref().map(Lookup::parse).transpose()?.map(|lookup| lookup.input())
    {
        // A bare key beside a library of its own keeps that library.
        let bare =
            named.as_ref().and_then(Value::as_str).is_some_and(|text| text.trim().len() == 8);
        rest.extend(
            reference
                .into_iter()
                .filter(|(name, _)| !(bare && name == "libraryId" && rest.contains_key(name)))
                .collect::<Vec<_>>(),
        );
    }
    Ok(rest.into())
}
