//! The reads of v2-B. A missing item is a 500, like any other refusal.

use serde_json::{Value, json};

use super::shapes;
use crate::flat::lists::Filters;
use crate::flat::{self, refs};
use crate::http::Failure;
use crate::js::{self, Thrown};
use crate::library::{normalise, sha256};
use crate::zotero::Zotero;
use crate::{Item, paging};

fn named<'a>(zotero: &'a Zotero, input: &Value) -> Result<&'a Item, Thrown> {
    let id = refs::item(zotero, refs::of_read(input))?.id().ok_or("item not found")?;
    let item = zotero.item(id)?;
    zotero.require_loaded(item).map(|()| item)
}

pub fn item_detail(zotero: &mut Zotero, input: &Value) -> Result<Value, Failure> {
    let item = named(zotero, input)?.clone();
    let shape = match shapes::kind(&item) {
        "note" => shapes::note(zotero, &item),
        "attachment" => shapes::attachment(zotero, &item),
        "annotation" => shapes::annotation(zotero, &item)?,
        _ => shapes::regular(zotero, &item)?,
    };
    Ok(json!({"kind": shapes::kind(&item), "item": shape}))
}

/// One item over a limit fails its whole page.
pub fn list(zotero: &mut Zotero, input: &Value) -> Result<Value, Failure> {
    if js::count(&input["limit"]) > paging::MOST_ROWS {
        return Err(format!("limit exceeds {}", paging::MOST_ROWS).into());
    }
    let filters = Filters::parse(zotero, input)?;
    let page = paging::items(zotero, input, filters.by_id(zotero)?)?;
    let mut page = page.under("items", |item| shapes::row(zotero, item))?;
    page["totalScanned"] = page["total"].take();
    page.as_object_mut().map(|members| members.remove("total"));
    page["criteria"] = json!({
        "libraryId": refs::library_id(&input["libraryId"]),
        "collectionRef": filters.collection.as_ref().map(shapes::collection_ref),
        "tag": filters.tag, "itemType": filters.item_type, "query": filters.query,
        "order": "stable_identity",
    });
    Ok(page)
}

pub fn search(zotero: &mut Zotero, input: &Value) -> Result<Value, Failure> {
    flat::lists::search_as(zotero, input, shapes::row)
}

/// Trashed children are listed too, and nothing marks them.
fn children<'a>(zotero: &'a Zotero, input: &Value, kind: &str) -> Result<Vec<&'a Item>, Thrown> {
    let all = zotero.library.children(named(zotero, input)?.id);
    Ok(all.filter(|child| child.item_type == kind).collect())
}

pub fn item_notes(zotero: &mut Zotero, input: &Value) -> Result<Value, Failure> {
    let notes = children(zotero, input, "note")?;
    paging::page(zotero, "notes", input, notes)?
        .under("notes", |note| Ok(shapes::note(zotero, note)))
}

pub fn note_detail(zotero: &mut Zotero, input: &Value) -> Result<Value, Failure> {
    let note = refs::note(zotero, refs::of_read(input))?;
    let (format, text) = match input["format"] == "html" {
        true => ("html", note.note.clone()),
        false => ("text", normalise::note_text(&note.note)),
    };
    let head = json!({
        "kind": "ordinary", "ref": shapes::item_ref(note),
        "parentRef": zotero.library.parent(note).map(shapes::item_ref),
        "title": note.display_title(), "format": format, "revision": sha256(&note.note),
    });
    Ok(js::merge(head, flat::shapes::chunk(zotero, &text, input)))
}

pub fn note_payloads(zotero: &mut Zotero, input: &Value) -> Result<Value, Failure> {
    let payloads = zotero.library.payloads(refs::note(zotero, refs::of_read(input))?);
    let rows = payloads.into_iter().map(|(image, payload)| shapes::payload(image, payload));
    let mut page = paging::rows(zotero, "payloads", input, rows.collect())?;
    page["scanned"] = page["total"].take();
    Ok(page)
}

pub fn note_payload(zotero: &mut Zotero, input: &Value) -> Result<Value, Failure> {
    let (image, payload) = flat::reads::find_payload(zotero, input)?;
    Ok(json!({"summary": shapes::payload(image, payload), "value": payload.value}))
}

pub fn item_attachments(zotero: &mut Zotero, input: &Value) -> Result<Value, Failure> {
    let all = children(zotero, input, "attachment")?;
    let page = paging::page(zotero, "attachments", input, all.into_iter().cloned().collect())?;
    page.under("attachments", |attachment: Item| Ok(shapes::attachment(zotero, &attachment)))
}

pub fn annotations(zotero: &mut Zotero, input: &Value) -> Result<Value, Failure> {
    let all = zotero.library.annotations(named(zotero, input)?);
    let page = paging::page(zotero, "annotations", input, all)?;
    Ok(page.under("annotations", |annotation| shapes::annotation(zotero, annotation))?)
}

pub fn selected_items(zotero: &mut Zotero, input: &Value) -> Result<Value, Failure> {
    let row = |item: &Item| {
        js::defined(json!({
            "ref": shapes::item_ref(item), "itemType": item.item_type, "title": item.display_title(),
            "parentRef": zotero.library.parent(item).map(shapes::item_ref),
        }))
    };
    paging::rows(zotero, "items", input, zotero.selected().map(row).collect())
}

pub fn current_view(zotero: &mut Zotero, _: &Value) -> Result<Value, Failure> {
    let item = |item: &Item| json!({"ref": shapes::item_ref(item), "title": item.display_title()});
    let collection = zotero.open_collection().map(|open| {
        json!({"ref": shapes::collection_ref(open), "name": open.name, "libraryId": open.library_id})
    });
    Ok(js::defined(json!({
        "target": "library", "libraryId": zotero.view.library_id,
        "libraryIds": [zotero.view.library_id], "selectionEmpty": zotero.view.selected.is_empty(),
        "currentItem": zotero.selected().next().map(item), "currentCollection": collection,
    })))
}
