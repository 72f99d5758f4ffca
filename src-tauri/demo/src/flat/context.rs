//! What the Zotero window shows.

use serde_json::{Value, json};

use super::shapes;
use crate::http::Failure;
use crate::js::{self, Thrown};
use crate::paging;
use crate::zotero::Zotero;

pub fn selection(zotero: &Zotero) -> Result<Vec<Value>, Thrown> {
    zotero.selected().map(|item| shapes::summary(zotero, item)).collect()
}

pub fn selected_items(zotero: &mut Zotero, input: &Value) -> Result<Value, Failure> {
    let selected = selection(zotero)?;
    if zotero.dialect.is_early() {
        return Ok(selected.into());
    }
    paging::rows(zotero, "items", input, selected)
}

pub fn current_view(zotero: &mut Zotero, input: &Value) -> Result<Value, Failure> {
    let selected = selection(zotero)?;
    let view = js::defined(json!({
        "target": "library", "libraryId": zotero.view.library_id.to_string(),
        "selectionEmpty": selected.is_empty(), "currentItem": selected.first(),
    }));
    if zotero.dialect.is_early() {
        return Ok(js::merge(view, json!({"selectedItems": selected})));
    }
    let collection = zotero.open_collection().map(|open| shapes::collection(zotero, open));
    let view = js::defined(js::merge(view, json!({"currentCollection": collection})));
    Ok(js::merge(view, paging::rows(zotero, "selectedItems", input, selected)?))
}
