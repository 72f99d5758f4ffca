//! What the Zotero window shows.

use serde_json::{Value, json};

use super::shapes;
use crate::js;
use crate::zotero::{Thrown, Zotero};

fn selection(zotero: &Zotero) -> Result<Vec<Value>, Thrown> {
    let items = zotero.view.selected.iter().filter_map(|id| zotero.library.by_id(*id));
    items.map(|item| shapes::summary(zotero, item)).collect()
}

pub fn selected_items(zotero: &mut Zotero, _: &Value) -> Result<Value, Thrown> {
    Ok(selection(zotero)?.into())
}

pub fn current_view(zotero: &mut Zotero, _: &Value) -> Result<Value, Thrown> {
    let selected = selection(zotero)?;
    Ok(js::defined(json!({
        "target": "library", "libraryId": zotero.view.library_id.to_string(),
        "selectionEmpty": selected.is_empty(), "currentItem": selected.first(),
        "selectedItems": selected,
    })))
}
