//! The reads that make up an old value or a read-back.

use carrel_common::{
    Error, Result,
    api::Reading,
    catalog::{self, Dialect},
};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::{Bridge, Item, Lookup, Ref, item::text_reading, limits};

const CHUNK: usize = 16_000;

#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Collection {
    pub reference: Ref,
    /// Before v2-B, items name their collections by this.
    pub id: Option<u64>,
    pub name: Option<String>,
}

impl Collection {
    pub fn label(&self) -> String {
        self.name.clone().unwrap_or_else(|| format!("Collection {}", self.reference))
    }
}

impl Bridge {
    pub async fn item(&self, lookup: &Lookup) -> Result<Item> {
        let missing = || {
            Error::invalid(
                "item_not_found",
                format!("Zotero has no item {lookup}."),
                r#"Check the key with a search. An item in a group needs its library, as in "2:ABCD2345"."#,
            )
        };
        let data = match self.read("library.get_item_detail", &lookup.input()).await {
            Err(error) if is_not_found(&error) => return Err(missing()),
            // v2-A makes null of a missing item, and then finds that against its own contract.
            Err(error)
                if error.code == "capability_output_contract_violation"
                    && self.link().await?.dialect == Dialect::V2A =>
            {
                return Err(missing());
            }
            Err(error)
                if error.code == "library_not_loaded"
                    && let Some(item) = lookup.as_ref() =>
            {
                return Err(error.at(crate::zotero::library_name(item.library_id)));
            }
            data => data?,
        };
        let item = Item::parse(&data).ok_or_else(missing)?;
        lookup.check(&item.reference, item.id)?;
        Ok(item)
    }

    pub async fn collection(&self, lookup: &Lookup) -> Result<Collection> {
        let missing = || {
            Error::invalid(
                "collection_not_found",
                format!("Zotero has no collection {lookup}."),
                r#"Name a collection by its key or id, as in "1:ABCD2345", not by its name."#,
            )
        };
        if self.link().await?.dialect == Dialect::V2B {
            // Nothing reads a collection there. The dry run of the write finds a missing one.
            return Ok(Collection {
                reference: lookup.as_ref().ok_or_else(missing)?,
                id: None,
                name: None,
            });
        }
        let input = json!({"collection": lookup.input(), "limit": 1});
        let page = self.read("library.list_items", &input).await;
        let page = page.map_err(|error| if is_not_found(&error) { missing() } else { error })?;
        let echo = &page["filters"]["collection"];
        let (reference, id) = (Ref::of(echo).ok_or_else(missing)?, echo["id"].as_u64());
        lookup.check(&reference, id)?;
        Ok(Collection { reference, id, name: echo["name"].as_str().map(str::to_owned) })
    }

    /// Every page or chunk of a capability's answer, joined.
    pub async fn read_all(&self, capability: &str, input: Value) -> Result<Value> {
        let read = |input| async move { self.read(capability, &input).await };
        super::all_pages(catalog::find(capability)?, &input, read).await
    }

    pub async fn note(&self, note: &Ref) -> Result<Reading> {
        let mut input = json!(note);
        input["format"] = json!("html");
        input["maxChars"] = json!(CHUNK);
        let whole = self.read_all("library.get_note_detail", input).await?;
        Ok(match whole["content"].as_str() {
            Some(html) if whole.get("ref").is_some() => Reading::Known(html.to_owned()),
            Some(html) => text_reading(html.to_owned(), limits::NOTE),
            // The plugin's own notes come without their HTML.
            None => Reading::Unreadable,
        })
    }

    /// Regular items outside the trash in which the host finds `text`.
    pub async fn search(&self, library: u32, text: &str) -> Result<Vec<Item>> {
        let input = |name: &str| json!({"libraryId": library, name: text, "limit": 100});
        let page = match self.read("library.list_items", &input("query")).await {
            // Builds after plugin 0.9.0 have another name for it.
            Err(error) if error.code == "invalid_capability_input" => {
                self.read("library.list_items", &input("filter")).await?
            }
            page => page?,
        };
        Ok(entries(&page, &["items"]).filter_map(Item::parse).collect())
    }
}

/// The entries of a list that is a bare array in early hosts, and under one of `keys` in later ones.
pub(super) fn entries<'a>(
    list: &'a Value,
    keys: &[&str],
) -> impl Iterator<Item = &'a Value> + use<'a> {
    list.as_array()
        .or_else(|| keys.iter().find_map(|key| list[key].as_array()))
        .into_iter()
        .flatten()
}

/// Hosts report a missing object as a general failure, with only the text to tell.
fn is_not_found(error: &Error) -> bool {
    matches!(error.code.as_str(), "item_not_found" | "collection_not_found")
        || (error.code == "capability_failed" && error.message.to_lowercase().contains("not found"))
}
