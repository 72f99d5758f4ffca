//! Moving the Zotero window. No prompt guards it, and it changes no item.

use serde_json::{Value, json};

use crate::flat::{context, refs, shapes};
use crate::handler::{Call, Outcome, Step};
use crate::http::Failure;
use crate::zotero::Zotero;
use crate::{Collection, js, paging};

fn body(call: &Call) -> Result<Value, Failure> {
    call.body("invalid_request_body", "Navigation")
}

fn select(zotero: &mut Zotero, references: &[Value]) -> Result<(), Failure> {
    let find = |reference: &Value| {
        let id = refs::find_item(zotero, reference).ok().flatten().and_then(|found| found.id());
        id.ok_or_else(|| Failure::missing("item_not_found", "ref", &js::string(reference)))
    };
    let ids = references.iter().map(find).collect::<Result<Vec<_>, _>>()?;
    let first =
        ids.first().ok_or_else(|| Failure::invalid("invalid_object_ref", "No item is named"))?;
    zotero.show(zotero.item(*first)?.library_id, None, ids);
    Ok(())
}

fn opened(zotero: &mut Zotero, target: Value) -> Result<Value, Failure> {
    let view = context::current_view(zotero, &Value::Null)?;
    Ok(json!({"opened": true, "found": true, "target": target, "currentView": view}))
}

/// `kind` is `item` or `note`, and names the member that holds the reference.
pub fn open_one(zotero: &mut Zotero, call: &Call, kind: &str) -> Outcome {
    let reference = body(call)?[kind].take();
    if kind == "note" && refs::note(zotero, &reference).is_err() {
        return Err(Failure::missing("note_not_found", "ref", &js::string(&reference)));
    }
    select(zotero, &[reference])?;
    let item = context::selection(zotero)?.pop();
    Step::ok(opened(zotero, json!({"kind": kind, "item": item}))?)
}

pub fn open_selection(zotero: &mut Zotero, call: &Call) -> Outcome {
    select(zotero, js::entries(&body(call)?["items"]))?;
    let page = paging::page(zotero, "selection", &call.query, context::selection(zotero)?)?;
    let answer = opened(zotero, json!({"kind": "selection", "items": page.rows}))?;
    Step::ok(js::merge(answer, json!({"pagination": {"items": page.members}})))
}

fn show_collection(zotero: &mut Zotero, reference: &Value) -> Result<Collection, Failure> {
    let collection = refs::collection(zotero, reference)?;
    zotero.show(collection.library_id, Some(collection.id), Vec::new());
    Ok(collection)
}

pub fn open_collection(zotero: &mut Zotero, call: &Call) -> Outcome {
    let reference = body(call)?;
    let collection = show_collection(zotero, &reference).map_err(|_| {
        Failure::missing("collection_not_found", "key", &js::string(&reference["key"]))
    })?;
    let target =
        json!({"kind": "collection", "collection": shapes::collection(zotero, &collection)});
    Step::ok(opened(zotero, target)?)
}

pub fn reveal_items(zotero: &mut Zotero, input: &Value) -> Result<Value, Failure> {
    select(zotero, js::entries(&input["items"])).map_err(|_| "item not found")?;
    Ok(json!({"outcome": "revealed", "targets": input["items"]}))
}

pub fn open_item(zotero: &mut Zotero, input: &Value) -> Result<Value, Failure> {
    select(zotero, std::slice::from_ref(input)).map_err(|_| "item not found")?;
    Ok(json!({"outcome": "dispatched", "target": input}))
}

pub fn select_collection(zotero: &mut Zotero, input: &Value) -> Result<Value, Failure> {
    show_collection(zotero, input)?;
    Ok(json!({"outcome": "selected", "ref": input}))
}
