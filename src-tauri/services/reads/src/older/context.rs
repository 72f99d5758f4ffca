//! What Zotero's window shows, and moving it.

use carrel_common::{Error, Result};
use carrel_hosts::{Kind, Wants};
use carrel_model::{Ref, words::quote};
use serde_json::{Value, json};

use super::shapes::{self, Shelf, merged, paged_items};
use crate::ask::Ask;

pub async fn selection(ask: &Ask<'_>) -> Result<Value> {
    paged_items(ask, "items", &ask.host.view().await?.selected, Shelf::summary).await
}

pub async fn view(ask: &Ask<'_>) -> Result<Value> {
    let view = ask.host.view().await?;
    let page = paged_items(ask, "selectedItems", &view.selected, Shelf::summary).await?;
    let mut data = json!({
        "target": "library", "libraryId": view.library_id.to_string(),
        "selectionEmpty": view.selected.is_empty(),
    });
    if let Some(first) = page["selectedItems"].get(0) {
        data["currentItem"] = first.clone();
    }
    let open = view.collection.map(|key| Ref::new(view.library_id, key));
    if let Some(collection) = ask.collection(&json!(open)).await? {
        data["currentCollection"] = shapes::collection(ask, &collection).await?;
    }
    Ok(merged(data, page))
}

async fn opened(ask: &Ask<'_>, kind: Kind, objects: &[Ref], target: Value) -> Result<Value> {
    let opened = ask.host.show(kind, objects).await?;
    let view = view(&ask.with(json!({}))).await?;
    Ok(json!({"opened": opened, "found": true, "target": target, "currentView": view}))
}

/// `kind` is `item` or `note`, and names the input too.
pub async fn open_one(ask: &Ask<'_>, kind: &str) -> Result<Value> {
    let items = ask.named(Kind::Item, std::slice::from_ref(&ask.input[kind])).await?;
    let shelf = Shelf::of(ask, &items).await?;
    let item = shelf.read.object(&(&items[0]).into())?;
    if kind == "note" && !item.is_note() {
        let message = format!("{} is not a note.", quote(&item.title));
        return Err(Error::invalid("note_not_found", message, "Use context.open_item."));
    }
    opened(ask, Kind::Item, &items, json!({"kind": kind, "item": shelf.summary(item)})).await
}

pub async fn open_selection(ask: &Ask<'_>) -> Result<Value> {
    let items = ask.named(Kind::Item, ask.list("items")).await?;
    if items.is_empty() {
        return Err(ask.refuse("items is empty."));
    }
    ask.existing(&Wants::items(&items)).await?;
    let mut page = paged_items(ask, "items", &items, Shelf::summary).await?;
    let rows = page.as_object_mut().and_then(|page| page.shift_remove("items"));
    let answer =
        opened(ask, Kind::Item, &items, json!({"kind": "selection", "items": rows})).await?;
    Ok(merged(answer, json!({"pagination": {"items": page}})))
}

pub async fn open_collection(ask: &Ask<'_>) -> Result<Value> {
    let collection = ask.collection(&ask.input).await?;
    let collection = collection.ok_or_else(|| ask.refuse("key is missing."))?;
    let target =
        json!({"kind": "collection", "collection": shapes::collection(ask, &collection).await?});
    opened(ask, Kind::Collection, collection.target.reference().cloned().as_slice(), target).await
}
