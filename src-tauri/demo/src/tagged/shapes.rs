//! Items as v2-B returns them. Nothing is cut: what is over a limit fails the read.

use serde_json::{Value, json};

use crate::flat::{self, limit};
use crate::js::{self, Thrown};
use crate::library::{normalise, sha256};
use crate::zotero::Zotero;
use crate::{Collection, Creator, Item, Payload, files};

/// Reads give Zotero's sync version, which a local edit does not move.
const SYNC_VERSION: &str = "0";
const MOST_CREATORS: usize = 100;

pub fn kind(item: &Item) -> &str {
    if item.is_regular() { "regular" } else { &item.item_type }
}

pub fn state(item: &Item) -> &'static str {
    if item.trashed { "trashed" } else { "active" }
}

pub fn item_ref(item: &Item) -> Value {
    json!({"libraryId": item.library_id, "key": item.key})
}

pub fn collection_ref(collection: &Collection) -> Value {
    json!({"libraryId": collection.library_id, "key": collection.key})
}

fn parent_ref(zotero: &Zotero, item: &Item) -> Option<Value> {
    zotero.library.parent(item).map(item_ref)
}

fn or_null(text: &str) -> Option<&str> {
    Some(text).filter(|text| !text.is_empty())
}

fn within(what: &str, size: usize, limit: usize) -> Result<(), Thrown> {
    (size <= limit).then_some(()).ok_or_else(|| format!("{what} exceeds the limit of {limit}"))
}

fn tags<'a>(zotero: &'a Zotero, item: &'a Item) -> Result<Vec<&'a str>, Thrown> {
    let tags: Vec<_> = zotero.tags(item).names().collect();
    within("tag count", tags.len(), limit::TAGS)?;
    tags.iter().try_for_each(|tag| within("tag length", js::len(tag), limit::TAG))?;
    Ok(tags)
}

fn creator(creator: &Creator) -> Value {
    let Creator { role, first_name, last_name } = creator;
    match first_name {
        Some(first_name) => json!({
            "representation": "two_field", "creatorType": role,
            "firstName": first_name, "lastName": last_name,
        }),
        None => json!({"representation": "single_field", "creatorType": role, "name": last_name}),
    }
}

pub fn row(zotero: &Zotero, item: &Item) -> Result<Value, Thrown> {
    zotero.require_loaded(item)?;
    within("creator count", item.creators.len(), MOST_CREATORS)?;
    let collections = zotero.library.live_collections(item);
    Ok(json!({
        "ref": item_ref(item), "kind": kind(item), "itemType": item.item_type,
        "title": item.display_title(), "parentRef": parent_ref(zotero, item), "state": state(item),
        "revision": SYNC_VERSION, "tags": tags(zotero, item)?,
        "collectionRefs": collections.map(collection_ref).collect::<Value>(),
        "creators": item.creators.iter().map(creator).collect::<Value>(),
        "date": item.field("date"), "year": or_null(normalise::year(item.field("date"))),
        "publicationTitle": item.field("publicationTitle"),
    }))
}

pub fn regular(zotero: &Zotero, item: &Item) -> Result<Value, Thrown> {
    for (name, value) in &item.fields {
        within(&format!("field {name}"), js::len(value), limit::FIELD)?;
    }
    let related = item.related.iter().map(|key| zotero.library.item(item.library_id, key));
    let related: Option<Value> = related.map(|found| found.map(item_ref)).collect();
    let count = |kind| zotero.library.children(item.id).filter(|it| it.item_type == kind).count();
    let more = json!({
        "fields": item.fields, "relatedRefs": related.ok_or("a related item is gone")?,
        "childCounts": {
            "notes": count("note"), "attachments": count("attachment"),
            "annotations": zotero.library.annotations(item).len(),
        },
    });
    Ok(js::merge(js::merge(row(zotero, item)?, more), times(zotero, item)))
}

fn times(zotero: &Zotero, item: &Item) -> Value {
    json!({"createdAt": zotero.added_at(item), "modifiedAt": zotero.modified_at(item)})
}

/// A note shows neither tags, nor collections, nor whether it is in the trash.
pub fn note(zotero: &Zotero, note: &Item) -> Value {
    let text = normalise::note_text(&note.note);
    json!({
        "ref": item_ref(note), "parentRef": parent_ref(zotero, note), "title": note.display_title(),
        "textExcerpt": js::cut(&text, 800), "textLength": js::len(&text),
        "htmlLength": js::len(&note.note), "revision": SYNC_VERSION,
    })
}

pub fn attachment(zotero: &mut Zotero, item: &Item) -> Value {
    let (link_mode, role) = match item.field("linkMode") {
        "imported_file" => ("stored_file", "ordinary"),
        "imported_url" => ("stored_url", "ordinary"),
        mode @ "embedded_image" if item.payload.is_some() => (mode, "note_payload"),
        mode @ "embedded_image" => (mode, "note_image"),
        mode => (mode, "ordinary"),
    };
    let file = match &item.file {
        Some(file) => json!({
            "state": "available", "sizeBytes": file.bytes.len(), "modifiedAt": js::iso(zotero.started),
        }),
        None if link_mode == "linked_url" => json!({"state": "not_applicable"}),
        None => json!({"state": "missing"}),
    };
    json!({
        "ref": item_ref(item), "parentRef": parent_ref(zotero, item), "revision": SYNC_VERSION,
        "title": item.field("title"), "filename": or_null(item.field("filename")),
        "contentType": or_null(item.field("contentType")), "charset": or_null(item.field("charset")),
        "url": or_null(item.field("url")), "linkMode": link_mode, "role": role, "file": file,
        "access": files::offer_attachment(zotero, item), "createdAt": zotero.added_at(item),
    })
}

pub fn annotation(zotero: &Zotero, item: &Item) -> Result<Value, Thrown> {
    let attachment = zotero.library.parent(item);
    let shape = json!({
        "ref": item_ref(item), "attachmentRef": attachment.map(item_ref),
        "itemRef": attachment.and_then(|attachment| parent_ref(zotero, attachment)),
        "revision": SYNC_VERSION, "annotationType": item.field("annotationType"),
        "text": item.field("annotationText"), "comment": item.field("annotationComment"),
        "color": item.field("annotationColor"), "tags": tags(zotero, item)?,
        "location": {
            "pageLabel": item.field("annotationPageLabel"),
            "sortIndex": item.field("annotationSortIndex"),
        },
    });
    Ok(js::merge(shape, times(zotero, item)))
}

pub fn payload(image: &Item, payload: &Payload) -> Value {
    json!({
        "payloadType": payload.payload_type, "noteKind": payload.note_kind, "version": "1",
        "format": payload.format, "encoding": "embedded-image-attachment",
        "estimatedBytes": payload.text().len(),
        "source": {"kind": "embedded_attachment", "attachmentRef": item_ref(image)},
        "state": "available", "issues": [],
    })
}

/// The view in results: sixteen fields and ten creator names, unfit for verifying a write.
fn reduced(item: &Item) -> Value {
    json!({
        "itemType": item.item_type, "title": flat::shapes::title(item),
        "fields": flat::shapes::common_fields(item), "creators": flat::shapes::creators(item),
        "tags": item.tags.names().collect::<Vec<_>>(), "collectionIds": item.collections,
        "relatedItemKeys": item.related,
    })
}

/// A hash of the reduced view, so it does not move when Extra or a rarer field does.
pub fn revision(item: &Item) -> String {
    sha256(json!([reduced(item), item.note, item.trashed]).to_string())
}

pub fn stamp(item: &Item) -> Value {
    json!({"ref": item_ref(item), "revision": revision(item)})
}

pub fn item_result(item: &Item) -> Value {
    js::merge(stamp(item), reduced(item))
}

pub fn collection_revision(collection: &Collection) -> String {
    sha256(json!([collection.key, collection.name, collection.parent]).to_string())
}

pub fn collection_result(zotero: &Zotero, collection: &Collection) -> Value {
    let parent = collection.parent.and_then(|id| zotero.library.collection_by_id(id));
    json!({
        "ref": collection_ref(collection), "revision": collection_revision(collection),
        "name": collection.name, "parentRef": parent.map(collection_ref),
    })
}
