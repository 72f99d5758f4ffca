//! What Zotero's window shows.

use serde::Deserialize;
use serde_json::{Value, json};

use super::request::{Answer, Empty, Ref, Refusal};
use crate::zotero::Zotero;

pub fn view(zotero: &mut Zotero, _: Empty) -> Answer {
    let selected =
        zotero.selected().map(|item| json!({"libraryId": item.library_id, "key": item.key}));
    Ok(json!({
        "libraryId": zotero.view.library_id,
        "collection": zotero.open_collection().map(|collection| &collection.key),
        "selected": selected.collect::<Value>(),
    }))
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Show {
    #[serde(default)]
    items: Vec<Ref>,
    collection: Option<Ref>,
}

pub fn show(zotero: &mut Zotero, Show { items, collection }: Show) -> Answer {
    match (items.first(), collection) {
        (Some(first), None) => {
            let ids = items.iter().map(|item| Ok(item.item(&zotero.library)?.id));
            zotero.show(first.library_id, None, ids.collect::<Result<_, Refusal>>()?);
        }
        (None, Some(collection)) => {
            let id = collection.collection(&zotero.library)?.id;
            zotero.show(collection.library_id, Some(id), Vec::new());
        }
        _ => return Err(Refusal::bad_request("show takes either items or a collection")),
    }
    Ok(json!({}))
}
