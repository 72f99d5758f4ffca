//! Notes and their payloads.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::input::{self, Placement, Ref};
use super::transaction::{Plan, Setback, Transaction};
use super::{shapes, tags};
use crate::http::Failure;
use crate::js::{self, Thrown};
use crate::zotero::Zotero;
use crate::{Item, Payload, contract, flat};

/// The payload types that the plugin writes itself.
const RESERVED_TYPES: [&str; 6] = [
    "digest-markdown",
    "references-json",
    "citation-analysis-json",
    "literature-score-json",
    "conversation-note-markdown",
    "custom-markdown",
];

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Content {
    format: Format,
    value: String,
}

#[derive(Deserialize, Serialize)]
#[serde(rename_all = "snake_case")]
enum Format {
    Html,
    Text,
}

impl Content {
    /// Text is stored as it is, without escaping. HTML that shows a payload cannot be written,
    /// so a note that has one cannot be written back as it was read.
    fn html(&self) -> Result<String, Thrown> {
        let html = flat::notes::content(&json!(self.value))?;
        let reserved = html.contains("data-zs-payload") || html.contains("data-zs-note-kind");
        if reserved { Err("the content has reserved attributes".to_owned()) } else { Ok(html) }
    }

    fn shown(&self) -> Value {
        json!({"format": self.format, "contentBytes": js::trim(&self.value).len(), "imageCount": 0})
    }
}

fn save(work: &mut Transaction, note: Item) -> Result<Value, Setback> {
    let note = work.save(note)?;
    let flat = flat::shapes::written_note(work.zotero, note.id)?;
    Ok(json!({"note": js::merge(flat, shapes::stamp(&note))}))
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
struct Create {
    placement: Placement,
    content: Content,
    #[serde(default)]
    initial_tags: Vec<String>,
}

pub fn create(zotero: &Zotero, input: &Value) -> Result<Plan, Failure> {
    let Create { placement, content, initial_tags } = input::parse(input)?;
    let (note, parent) = placement.new_item(zotero, "note")?;
    let names = tags::names(&initial_tags)?;
    let note = Item { tags: tags::manual(&names), ..note.with_note(&content.html()?) };
    let shown = js::merge(json!({"placement": input["placement"], "tags": names}), content.shown());
    Ok(Plan::new(true, shown, |work| save(work, note)).on(&parent, &[]))
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
struct UpdateContent {
    note_ref: Ref,
    content: Content,
}

pub fn update_content(zotero: &Zotero, input: &Value) -> Result<Plan, Failure> {
    let UpdateContent { note_ref, content } = input::parse(input)?;
    let before = note_ref.of_kind(zotero, "note")?;
    let note = before.clone().with_note(&content.html()?);
    let shown = js::merge(json!({"noteRef": note_ref}), content.shown());
    Ok(Plan::new(note != *before, shown, |work| save(work, note)).on(&[before], &[]))
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
struct UpsertPayload {
    note_ref: Ref,
    payload: PayloadInput,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
struct PayloadInput {
    payload_type: String,
    note_kind: String,
    schema_version: String,
    format: String,
    value: Value,
}

impl PayloadInput {
    fn checked(self) -> Result<Payload, Failure> {
        let Self { payload_type, note_kind, schema_version, format, value } = self;
        if !matches!(format.as_str(), "json" | "markdown" | "text") {
            return Err(contract::violation("the format is not one of those listed"));
        }
        if note_kind.is_empty() || schema_version.is_empty() {
            return Err(contract::violation("noteKind and schemaVersion must not be empty"));
        }
        let payload_type = flat::notes::payload_type(&json!(payload_type))?;
        if RESERVED_TYPES.contains(&payload_type.as_str()) {
            return Err("the payload type is reserved".into());
        }
        Ok(Payload { payload_type, note_kind, format, value })
    }
}

pub fn upsert_payload(zotero: &Zotero, input: &Value) -> Result<Plan, Failure> {
    let UpsertPayload { note_ref, payload } = input::parse(input)?;
    let payload = payload.checked()?;
    let before = note_ref.of_kind(zotero, "note")?;
    let mut stored = zotero.library.payloads(before).into_iter();
    let old = stored.find(|(_, old)| old.payload_type == payload.payload_type);
    let same = old.filter(|(_, old)| **old == payload).map(|(image, _)| image.clone());
    let outcome = if same.is_some() { "unchanged" } else { old.map_or("created", |_| "replaced") };
    let shown = json!({
        "noteRef": note_ref, "payloadType": payload.payload_type, "noteKind": payload.note_kind,
        "format": payload.format, "schemaVersion": input["payload"]["schemaVersion"],
        "outcome": outcome,
    });
    let note = before.clone();
    let plan = Plan::new(same.is_none(), shown, move |work| {
        let save = work.next_save();
        let image = match &same {
            Some(image) => image.id,
            None => flat::notes::embed(work.zotero, note.id, &payload, save)?.0,
        };
        let [after, image] = [note.id, image].map(|id| work.zotero.item(id).cloned());
        let (note, image) = (work.report(Some(note), after?), work.report(same, image?));
        let (note, payload) = (shapes::note(work.zotero, &note), shapes::payload(&image, &payload));
        Ok(json!({"note": note, "payload": payload, "outcome": outcome}))
    });
    Ok(plan.on(&[before], &[]))
}
