//! Items, notes, attachments and collections as flat objects, cut without notice.

use serde_json::{Map, Value, json};

use super::limit;
use super::refs::Target;
use crate::js::{self, Thrown};
use crate::library::normalise;
use crate::zotero::Zotero;
use crate::{Collection, Item, files};

/// The only fields that a detail returns, and only where the item's type uses these very names.
const DETAIL_FIELDS: [&str; 16] = [
    "title",
    "abstractNote",
    "date",
    "publicationTitle",
    "journalAbbreviation",
    "DOI",
    "url",
    "pages",
    "volume",
    "issue",
    "publisher",
    "place",
    "ISBN",
    "ISSN",
    "language",
    "shortTitle",
];

pub fn title(item: &Item) -> String {
    js::cut(&item.display_title(), limit::SUMMARY)
}

pub fn short_field(item: &Item, name: &str) -> String {
    js::cut(item.field(name), limit::SUMMARY)
}

pub fn creators(item: &Item) -> Vec<String> {
    let names = item.creators.iter().map(|creator| js::cut(&creator.display(), limit::SUMMARY));
    names.take(limit::CREATORS).collect()
}

pub fn tags(zotero: &Zotero, item: &Item) -> Vec<String> {
    zotero.tags(item).names().take(limit::TAGS).map(|tag| js::cut(tag, limit::TAG)).collect()
}

fn identity(item: &Item) -> Value {
    json!({"id": item.id, "key": item.key, "libraryId": item.library_id})
}

fn titled_parent(zotero: &Zotero, item: &Item) -> Option<Value> {
    let parent = zotero.library.parent(item)?;
    Some(json!({"id": parent.id, "key": parent.key, "title": title(parent)}))
}

pub fn summary(zotero: &Zotero, item: &Item) -> Result<Value, Thrown> {
    zotero.require_loaded(item)?;
    let date = short_field(item, "date");
    let parent = zotero.library.parent(item);
    let collections = zotero.library.live_collections(item).map(|collection| collection.id);
    let summary = json!({
        "itemType": item.item_type, "title": title(item), "creators": creators(item),
        "year": normalise::year(&date), "date": date,
        "publicationTitle": short_field(item, "publicationTitle"), "tags": tags(zotero, item),
        "collections": collections.take(limit::TARGETS).collect::<Value>(),
        "parent": parent.map(|parent| json!({"id": parent.id, "key": parent.key})),
    });
    Ok(js::merge(identity(item), js::defined(summary)))
}

pub fn summary_of_id(zotero: &Zotero, id: u64) -> Result<Value, Thrown> {
    summary(zotero, zotero.item(id)?)
}

fn child_counts(zotero: &Zotero, id: Option<u64>) -> Value {
    let count = |kind| id.map_or(0, |id| zotero.library.live_children(id, kind).len());
    json!({"noteCount": count("note"), "attachmentCount": count("attachment")})
}

pub fn list_row(zotero: &Zotero, item: &Item) -> Result<Value, Thrown> {
    Ok(js::merge(summary(zotero, item)?, child_counts(zotero, Some(item.id))))
}

pub fn common_fields(item: &Item) -> Map<String, Value> {
    let value = |name| match name {
        "title" if item.is_note() => title(item),
        _ => js::cut(item.field(name), limit::FIELD),
    };
    let fields = DETAIL_FIELDS.into_iter().map(|name| (name.to_owned(), value(name)));
    fields
        .filter(|(_, value)| !value.is_empty())
        .map(|(name, value)| (name, value.into()))
        .collect()
}

pub fn detail(zotero: &Zotero, target: &Target) -> Result<Value, Thrown> {
    let item = target.item();
    let detail = js::merge(summary(zotero, item)?, json!({"fields": common_fields(item)}));
    let detail = js::merge(detail, child_counts(zotero, target.id()));
    Ok(js::merge(detail, json!({"relatedItemKeys": item.related})))
}

/// A note's HTML and text as far as any read can see them.
pub struct NoteView {
    pub html: String,
    pub text: String,
    pub title: String,
}

impl NoteView {
    pub fn of(note: &Item) -> Self {
        let html = js::cut(&note.note, limit::NOTE_HTML);
        let text = js::cut(&normalise::note_text(&html), limit::NOTE_TEXT);
        let title = Some(title(note)).filter(|title| !title.is_empty());
        Self { title: title.unwrap_or_else(|| js::slice(&text, 0, 80)), html, text }
    }

    pub fn excerpt(&self, length: usize) -> Value {
        json!({
            "textExcerpt": js::cut(&self.text, length),
            "textLength": js::len(&self.text), "htmlLength": js::len(&self.html),
        })
    }
}

/// A note's identity, title and parent around the members that `content` gives.
pub fn note(zotero: &Zotero, note: &Item, content: impl FnOnce(&NoteView) -> Value) -> Value {
    let view = NoteView::of(note);
    let head = js::merge(identity(note), json!({"title": view.title}));
    let parent = js::defined(json!({"parent": titled_parent(zotero, note)}));
    js::merge(js::merge(head, content(&view)), parent)
}

/// A note in the result of a write. Its title is composed to NFC only by later reads.
pub fn written_note(zotero: &Zotero, id: u64) -> Result<Value, Thrown> {
    let item = zotero.item(id)?;
    let title = js::cut(&normalise::note_title(&item.note), limit::SUMMARY);
    Ok(note(zotero, item, |view| {
        let title = if title.is_empty() { &view.title } else { &title };
        js::merge(json!({"title": title, "html": view.html, "text": view.text}), view.excerpt(800))
    }))
}

/// The part of `text` that `offset` and `maxChars` ask for. `truncated` only repeats `hasMore`.
pub fn chunk(zotero: &Zotero, text: &str, input: &Value) -> Value {
    let (total, most) = (js::len(text), js::limit(&input["maxChars"], 8_000, 16_000));
    let offset = js::count(&input["offset"]).min(total);
    let next = total.min(offset + most);
    js::defined(json!({
        "content": js::slice(text, offset, next - offset), "offset": offset, "nextOffset": next,
        "hasMore": next < total, "totalChars": total, "truncated": next < total,
        "maxChars": (!zotero.dialect.is_early()).then_some(most),
    }))
}

/// The plugin reads the content type as a field, which it is not, so it is always empty.
pub fn attachment(zotero: &Zotero, attachment: &Item) -> Value {
    let shape = json!({
        "title": title(attachment), "contentType": "", "filename": files::filename(attachment),
        "parent": titled_parent(zotero, attachment),
    });
    js::merge(identity(attachment), js::defined(shape))
}

/// In the result of a write, an attachment gives away its path.
pub fn written_attachment(zotero: &Zotero, id: u64) -> Result<Value, Thrown> {
    let item = zotero.item(id)?;
    let path = format!("/home/user/Zotero/storage/{}/{}", item.key, files::filename(item));
    Ok(js::merge(attachment(zotero, item), json!({"path": path})))
}

pub fn collection(zotero: &Zotero, collection: &Collection) -> Value {
    let parent = collection.parent.and_then(|id| zotero.library.collection_by_id(id));
    js::defined(json!({
        "id": if collection.id == 0 { json!("") } else { json!(collection.id) },
        "key": collection.key, "name": js::cut(&collection.name, limit::SUMMARY),
        "libraryId": collection.library_id,
        "parentId": collection.parent, "parentKey": parent.map(|parent| &parent.key),
    }))
}
