//! Mutations of notes and their payloads.

use serde_json::{Value, json};

use super::limit;
use super::plan::Plan;
use super::refs::{self, Target};
use super::shapes::{self, NoteView};
use crate::fault::Save;
use crate::js::{self, Thrown};
use crate::library::normalise::{self, pattern};
use crate::zotero::Zotero;
use crate::{File, Item, MY_LIBRARY, Payload};

const PAYLOAD_LIMIT: usize = 1 << 20;

pub fn content(value: &Value) -> Result<String, Thrown> {
    let content = js::trim(&js::string(value)).to_owned();
    match js::len(&content) {
        0 => Err("content must be non-empty".to_owned()),
        length if length > limit::NOTE_HTML => {
            Err(format!("content cannot exceed {} characters", limit::NOTE_HTML))
        }
        _ => Ok(content),
    }
}

pub fn create_child(zotero: &Zotero, input: &Value) -> Result<Plan, Thrown> {
    let target = refs::item(zotero, js::first(input, &["parent", "target"]))?;
    let content = content(&input["content"])?;
    let parent = target.item().clone();
    let summary = format!(
        "Create a child note under \"{}\" ({} chars).",
        shapes::title(&parent),
        js::len(&content)
    );
    Ok(Plan::new(zotero, &[target], summary)?.then(move |zotero, save| {
        // The plugin makes every new note in My Library, and looks for its parent there.
        let key = &parent.key;
        let parent = zotero.library.item(MY_LIBRARY, key).ok_or_else(|| {
            format!("ZoteroMissingObjectError: Parent item {MY_LIBRARY}/{key} not found")
        })?;
        if !parent.is_regular() {
            return Err(format!("Error: Parent item {MY_LIBRARY}/{key} must be a regular item"));
        }
        let id = zotero.save(Item::child_of(parent, "note").with_note(&content), save)?;
        Ok(json!({"notes": [shapes::written_note(zotero, id)?]}))
    }))
}

pub fn update(zotero: &Zotero, input: &Value) -> Result<Plan, Thrown> {
    let target = refs::item(zotero, js::first(input, &["note", "target"]))?;
    let id = target.id().filter(|_| target.item().is_note()).ok_or("target item is not a note")?;
    let content = content(&input["content"])?;
    let title = NoteView::of(target.item()).title;
    let summary = format!("Update note \"{title}\" ({} chars).", js::len(&content));
    Ok(Plan::new(zotero, &[target], summary)?.then(move |zotero, save| {
        zotero.edit(id, save, |note| note.note = normalise::note(&content))?;
        Ok(json!({"notes": [shapes::written_note(zotero, id)?]}))
    }))
}

pub fn payload_type(value: &Value) -> Result<String, Thrown> {
    Some(js::text(value, 120))
        .filter(|name| pattern!("^[a-z0-9][a-z0-9._-]*$").is_match(name))
        .ok_or_else(|| "payloadType must match [a-z0-9][a-z0-9._-]* and be non-empty".to_owned())
}

fn parse_payload(input: &Value) -> Result<Payload, Thrown> {
    let payload_type = payload_type(&input["payloadType"])?;
    let format = match js::text(&input["payloadFormat"], 40).to_lowercase() {
        format if matches!(format.as_str(), "json" | "markdown" | "text") => format,
        _ if payload_type.ends_with("-markdown") => "markdown".to_owned(),
        _ => "json".to_owned(),
    };
    let value = match input.get("payload") {
        given if format == "json" => given.ok_or("payload is required")?,
        Some(object @ Value::Object(_)) => &object["content"],
        given => given.unwrap_or(&input["content"]),
    };
    if js::len(&value.to_string()) > PAYLOAD_LIMIT {
        return Err(format!("payload cannot exceed {PAYLOAD_LIMIT} bytes"));
    }
    let note_kind = js::text(&input["noteKind"], 80);
    Ok(Payload { payload_type, note_kind, format, value: value.clone() })
}

/// Text and Markdown are stored inside an object that names the format.
pub fn stored_value(payload: &Payload) -> Value {
    match payload.format.as_str() {
        "json" => payload.value.clone(),
        format => json!({"format": format, "content": payload.value}),
    }
}

pub fn upsert_payload(zotero: &Zotero, input: &Value) -> Result<Plan, Thrown> {
    let note = refs::note(zotero, js::first(input, &["note", "target"]))?;
    let payload = parse_payload(input)?;
    let (id, title) = (note.id, NoteView::of(note).title);
    let summary =
        format!("Upsert embedded note payload \"{}\" on \"{title}\".", payload.payload_type);
    Ok(Plan::new(zotero, &[Target::Stored(note)], summary)?.then(move |zotero, save| {
        let (image, replaced) = embed(zotero, id, &payload, save)?;
        let image = zotero.item(image)?;
        let hash = crc32fast::hash(stored_value(&payload).to_string().as_bytes());
        let stored = json!({
            "noteKey": zotero.item(id)?.key, "payloadType": payload.payload_type,
            "noteKind": payload.note_kind, "attachmentKey": image.key, "payloadStorageVersion": 2,
            "payloadHash": format!("{hash:08x}"), "anchorStatus": "present",
            "bytes": image.file.as_ref().map(|file| file.bytes.len()), "replaced": replaced,
        });
        Ok(json!({"notes": [shapes::written_note(zotero, id)?], "payloads": [stored]}))
    }))
}

/// Stores a payload in a new image, shows that in the note, and erases the images it replaces.
/// Returns the image's id and how many were replaced.
pub fn embed(
    zotero: &mut Zotero,
    id: u64,
    payload: &Payload,
    save: Save,
) -> Result<(u64, usize), Thrown> {
    let note = zotero.item(id)?;
    let same_type = |(_, old): &(_, &Payload)| old.payload_type == payload.payload_type;
    let old = zotero.library.payloads(note).into_iter().filter(same_type);
    let old: Vec<_> = old.map(|(image, _)| image.id).collect();
    let file = File::png(&stored_value(payload).to_string());
    let image = Item::child_of(note, "attachment").with_embedded_image(file);
    let image = zotero.save(Item { payload: Some(payload.clone()), ..image }, save)?;
    let key = zotero.item(image)?.key.clone();
    zotero.edit(id, save, |note| note.note = anchored(&note.note, &payload.payload_type, &key))?;
    for id in &old {
        zotero.library.erase_id(*id);
    }
    Ok((image, old.len()))
}

/// The former image goes, and its empty paragraph stays behind.
fn anchored(html: &str, payload_type: &str, key: &str) -> String {
    let mark = format!("data-zs-payload-anchor=\"{payload_type}\"");
    let html = pattern!(r"(?i)<img\b[^>]*>").replace_all(html, |image: &regex::Captures| {
        if image[0].contains(&mark) { String::new() } else { image[0].to_owned() }
    });
    let block = format!(
        "<p data-zs-payload-anchor-container=\"1\"><img data-attachment-key=\"{key}\" {mark} \
         alt=\"ZA\" title=\"Zotero Agents artifact payload\" width=\"32\" height=\"32\"></p>"
    );
    normalise::note(&match html.strip_suffix("</div>") {
        Some(inside) => format!("{inside}{block}</div>"),
        None => format!("{html}\n{block}"),
    })
}
