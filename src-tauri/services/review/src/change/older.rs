//! The mutations of v1 and v2-A, and Carrel's own.

use carrel_common::Result;
use serde_json::Value;

use super::{Input, Want, Wishes};
use crate::{
    bridge::{Lookup, Paper, PayloadKind},
    review::Slot,
};

const ONE: &[&str] = &["item", "target"];
const MANY: &[&str] = &["items", "targets", "target", "item"];
const NOTE: &[&str] = &["note", "target"];

/// Answers false, with `input` untouched, for a mutation that is not one of these.
pub fn parse(operation: &str, input: &mut Input, wishes: &mut Wishes) -> Result<bool> {
    match operation {
        "item.updateFields" => wishes.fields(&input.lookup(ONE)?, &input.require(&["fields"])?)?,
        "item.addTags" | "item.removeTags" => {
            let tags = input.list(&["tags"])?;
            wishes.tags(&input.lookups(MANY)?, &tags, operation == "item.addTags")?;
        }
        "item.appendExtra" => {
            let line = Slot::ExtraLine.accept(&input.text(&["line"])?)?;
            for item in input.lookups(MANY)? {
                wishes.push(Some(&item), Want::Value(Slot::ExtraLine, line.clone()))?;
            }
        }
        "collection.addItems" | "collection.removeItems" => {
            wishes.members(
                &input.lookup(&["collection"])?,
                &input.lookups(MANY)?,
                operation == "collection.addItems",
            )?;
        }
        "note.createChild" => wishes.text(
            Some(&input.lookup(&["parent", "target", "item"])?),
            Slot::NewNote,
            &input.text(&["content"])?,
        )?,
        "note.update" => {
            wishes.text(Some(&input.lookup(NOTE)?), Slot::Note, &input.text(&["content"])?)?
        }
        "note.upsertPayload" => {
            let (note, value) = (input.lookup(NOTE)?, input.require(&["payload", "content"])?);
            payload(&note, &value, "payloadFormat", input, wishes)?;
        }
        "collection.create" if !input.has("placement") => {
            let library = input.library(&["libraryId", "libraryID"])?;
            wishes.text(
                None,
                Slot::NewCollection { library, parent: None },
                &input.text(&["name", "collectionName"])?,
            )?;
        }
        "item.attachFile" => {
            let item = input.lookup(ONE)?;
            let (name, content_type) =
                (input.optional_text(&["displayName"])?, input.optional_text(&["contentType"])?);
            wishes.push(
                Some(&item),
                Want::Attach { file_id: input.text(&["fileId"])?, name, content_type },
            )?;
        }
        "literature.ingest" => {
            let paper = Box::new(Paper::parse(&input.require(&["paper"])?)?);
            let collection = input
                .take(&["collection", "collectionRef"])?
                .as_ref()
                .map(Lookup::parse)
                .transpose()?;
            wishes.push(None, Want::Ingest { paper, collection })?;
        }
        _ => return Ok(false),
    }
    Ok(true)
}

pub fn payload(
    note: &Lookup,
    value: &Value,
    format_key: &str,
    input: &mut Input,
    wishes: &mut Wishes,
) -> Result<()> {
    let payload_type = input.text(&["payloadType"])?.trim().to_owned();
    let allowed = |c: char| c.is_ascii_lowercase() || c.is_ascii_digit() || "._-".contains(c);
    if !payload_type.starts_with(char::is_alphanumeric)
        || !payload_type.chars().all(allowed)
        || payload_type.len() > 120
    {
        return Err(input.refuse(
            "payloadType takes up to 120 lower-case letters, digits, dots and dashes.".into(),
        ));
    }
    let implied = if payload_type.ends_with("-markdown") { "markdown" } else { "json" };
    let format =
        input.optional_text(&[format_key])?.unwrap_or(implied.to_owned()).trim().to_lowercase();
    let text = match (format.as_str(), value.get("content").unwrap_or(value).as_str()) {
        ("json", _) => value.to_string(),
        ("markdown" | "text", Some(text)) => text.to_owned(),
        _ => {
            return Err(
                input.refuse("A payload is json, or else markdown or text given as text.".into())
            );
        }
    };
    let note_kind = input.limited_text("noteKind", 80)?.unwrap_or_default();
    wishes.text(
        Some(note),
        Slot::Payload { stored: PayloadKind { payload_type, note_kind, format }, replaces: None },
        &text,
    )
}
