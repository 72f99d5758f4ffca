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
            let ids: Vec<_> = ids.collect::<Result<_, Refusal>>()?;
            // The open collection stays open if it has them all.
            let holds = |open: &u64| {
                let items = ids.iter().filter_map(|id| zotero.library.by_id(*id));
                items
                    .map(|item| zotero.library.top_level(item))
                    .all(|item| item.collections.contains(open))
            };
            zotero.show(first.library_id, zotero.view.collection.filter(holds), ids);
        }
        (None, Some(collection)) => {
            let id = collection.collection(&zotero.library)?.id;
            zotero.show(collection.library_id, Some(id), Vec::new());
        }
        (None, None) => {}
        _ => return Err(Refusal::bad_request("show takes either items or a collection")),
    }
    Ok(json!({}))
}
