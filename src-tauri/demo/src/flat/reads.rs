//! Reads of one item and its children.

use serde_json::{Value, json};

use super::{limit, refs, shapes};
use crate::http::Failure;
use crate::js::{self, Thrown};
use crate::zotero::Zotero;
use crate::{Dialect, Item, Payload, files, paging};

/// An unknown item is null, which breaks v2-A's own contract. A trashed one reads like any other.
pub fn item_detail(zotero: &mut Zotero, input: &Value) -> Result<Value, Failure> {
    let target = refs::find_item(zotero, refs::of_read(input))?;
    if target.is_none() && zotero.dialect == Dialect::V2A {
        let message = "The capability's output does not fit its contract";
        return Err(Failure::new(500, "capability_output_contract_violation", "internal", message));
    }
    Ok(target.map_or(Ok(Value::Null), |target| shapes::detail(zotero, &target))?)
}

/// By title, as Zotero lists them. An item of an unloaded library seems to have none.
fn children<'a>(zotero: &'a Zotero, input: &Value, kind: &str) -> Result<Vec<&'a Item>, Thrown> {
    let parent = refs::item(zotero, refs::of_read(input))?;
    let id = parent.id().filter(|_| zotero.is_loaded(parent.item()));
    let mut children = id.map_or(Vec::new(), |id| zotero.library.live_children(id, kind));
    children.sort_by_cached_key(|child| child.display_title().to_lowercase());
    Ok(children)
}

/// Plugin 0.5.6 answers with a bare array, and later ones with a page.
fn listed(zotero: &Zotero, name: &str, input: &Value, rows: Vec<Value>) -> Result<Value, Failure> {
    if zotero.dialect.is_early() {
        Ok(rows.into())
    } else {
        paging::rows(zotero, name, input, rows)
    }
}

/// Later hosts page the first 50 notes only.
pub fn item_notes(zotero: &mut Zotero, input: &Value) -> Result<Value, Failure> {
    let excerpt = js::limit(&input["maxExcerptChars"], 800, 2_000);
    let mut notes = children(zotero, input, "note")?;
    if zotero.dialect.is_early() {
        notes.drain(..js::count(&input["cursor"]).min(notes.len()));
        notes.truncate(js::limit(&input["limit"], limit::TARGETS, limit::TARGETS));
    }
    notes.truncate(limit::TARGETS);
    let rows = notes.iter().map(|note| shapes::note(zotero, note, |view| view.excerpt(excerpt)));
    listed(zotero, "items", input, rows.collect())
}

pub fn note_detail(zotero: &mut Zotero, input: &Value) -> Result<Value, Failure> {
    let note = refs::note(zotero, refs::of_read(input))?;
    Ok(shapes::note(zotero, note, |view| {
        let html = input["format"] == "html";
        let (format, text) = if html { ("html", &view.html) } else { ("text", &view.text) };
        js::merge(json!({"format": format}), shapes::chunk(zotero, text, input))
    }))
}

pub fn item_attachments(zotero: &mut Zotero, input: &Value) -> Result<Value, Failure> {
    let attachments: Vec<_> = children(zotero, input, "attachment")?.into_iter().cloned().collect();
    let row = |attachment| {
        let access = files::offer_attachment(zotero, attachment);
        js::merge(shapes::attachment(zotero, attachment), json!({"access": access}))
    };
    let rows = attachments.iter().map(row).collect();
    listed(zotero, "attachments", input, rows)
}

/// The format is not stored. It is guessed from the value, and then from the type's ending.
fn guessed_format(payload: &Payload) -> &'static str {
    let stored = super::notes::stored_value(payload);
    let named = stored["format"].as_str().or(payload.payload_type.rsplit_once('-').map(|it| it.1));
    ["json", "markdown"].into_iter().find(|format| named == Some(format)).unwrap_or("text")
}

fn payload_summary(image: &Item, payload: &Payload) -> Value {
    json!({
        "payloadType": payload.payload_type, "noteKind": payload.note_kind, "version": "1",
        "encoding": "embedded-image-attachment", "estimatedSize": js::len(&payload.text()),
        "format": guessed_format(payload), "source": "embedded-image-attachment", "attachmentKey": image.key,
    })
}

pub fn note_payloads(zotero: &mut Zotero, input: &Value) -> Result<Value, Failure> {
    let payloads = zotero.library.payloads(refs::note(zotero, refs::of_read(input))?);
    let rows = payloads.into_iter().map(|(image, payload)| payload_summary(image, payload));
    listed(zotero, "payloads", input, rows.collect())
}

pub fn find_payload<'a>(
    zotero: &'a Zotero,
    input: &Value,
) -> Result<(&'a Item, &'a Payload), Thrown> {
    let wanted = js::string(&input["payloadType"]);
    let mut all = zotero.library.payloads(refs::note(zotero, refs::of_read(input))?).into_iter();
    match wanted.as_str() {
        "" => all.next().ok_or("note does not contain a payload block".to_owned()),
        _ => all
            .find(|(_, payload)| payload.payload_type == wanted)
            .ok_or(format!("payload not found: {wanted}")),
    }
}

pub fn note_payload(zotero: &mut Zotero, input: &Value) -> Result<Value, Failure> {
    let (image, payload) = find_payload(zotero, input)?;
    let (stored, format) = (super::notes::stored_value(payload), guessed_format(payload));
    let text = match format {
        "json" => format!("{stored:#}"),
        _ => js::string(&stored["content"]),
    };
    let mut detail =
        js::merge(payload_summary(image, payload), shapes::chunk(zotero, &text, input));
    detail["payload"] = stored;
    if format == "markdown" {
        detail["markdown"] = text.into();
    }
    Ok(detail)
}
