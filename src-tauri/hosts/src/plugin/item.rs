//! An item as the host shows it, and how far each of its values can be trusted.

use std::collections::HashMap;

use carrel_common::api::Reading;
use serde::Deserialize;
use serde_json::Value;

use super::{Collection, Creator, Ref, limits};
use crate::zotero::{fields, normalise::utf16_len};

/// The only fields that hosts before v2-B return.
const COMMON_FIELDS: [&str; 16] = [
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
const COLLECTIONS_SHOWN: usize = 50;

#[derive(Debug, Clone)]
pub struct Item {
    pub reference: Ref,
    pub id: Option<u64>,
    pub item_type: String,
    pub title: String,
    pub names: Vec<String>,
    pub year: String,
    /// A reference that needs the item's own library to be complete.
    parent_key: Option<String>,
    pub trashed: Option<bool>,
    /// The host shows every value whole, or fails the read.
    whole: bool,
    fields: HashMap<String, String>,
    creators: Option<Vec<Creator>>,
    tags: Option<Vec<String>>,
    collections: Option<Vec<Value>>,
}

impl Item {
    /// Takes an item's detail or summary in any dialect.
    pub fn parse(data: &Value) -> Option<Self> {
        let item = data.get("item").unwrap_or(data);
        let whole = item.get("ref").is_some();
        let text = |name: &str| item[name].as_str().unwrap_or_default().to_owned();
        let creators = Vec::<Creator>::deserialize(&item["creators"]).ok();
        Some(Self {
            reference: Ref::of(item)?,
            id: item["id"].as_u64(),
            item_type: item["itemType"].as_str().or(data["kind"].as_str())?.to_owned(),
            title: text("title"),
            names: match &creators {
                Some(creators) => creators.iter().map(Creator::full_name).collect(),
                None => Vec::deserialize(&item["creators"]).unwrap_or_default(),
            },
            year: text("year"),
            parent_key: ["parent", "parentRef", "attachmentRef"]
                .iter()
                .find_map(|name| Some(item[name]["key"].as_str()?.to_owned())),
            trashed: item["state"].as_str().map(|state| state == "trashed"),
            whole,
            fields: HashMap::deserialize(&item["fields"]).unwrap_or_default(),
            creators: creators.filter(|_| whole),
            tags: Vec::deserialize(&item["tags"]).ok(),
            collections: item[if whole { "collectionRefs" } else { "collections" }]
                .as_array()
                .cloned(),
        })
    }

    pub fn parent(&self) -> Option<Ref> {
        Some(Ref { library_id: self.reference.library_id, key: self.parent_key.clone()? })
    }

    pub fn is_note(&self) -> bool {
        self.item_type == "note"
    }

    pub fn is_regular(&self) -> bool {
        !matches!(self.item_type.as_str(), "note" | "attachment" | "annotation")
    }

    /// `name` is the type's own name for the field. Hosts leave out empty fields and the ones they
    /// cannot read alike, so absence means empty only for a field that would have been shown.
    pub fn field(&self, name: &str) -> Reading {
        let shown = if self.whole { self.is_regular() } else { COMMON_FIELDS.contains(&name) };
        match self.fields.get(name) {
            Some(value) if self.whole => Reading::Known(value.clone()),
            Some(value) => text_reading(value.clone(), limits::FIELD),
            None if shown && fields::is_known_type(&self.item_type) => {
                Reading::Known(String::new())
            }
            None => Reading::Unreadable,
        }
    }

    pub fn creators(&self) -> Reading {
        self.creators
            .as_deref()
            .map_or(Reading::Unreadable, |all| Reading::Known(Creator::encode(all)))
    }

    pub fn tag(&self, name: &str) -> Reading {
        let shown = if self.whole { usize::MAX } else { limits::TAGS_PER_ITEM };
        match &self.tags {
            Some(tags) if tags.iter().any(|tag| tag == name) => {
                text_reading(name.to_owned(), limits::TAG)
            }
            Some(tags) if tags.len() < shown => Reading::Known(String::new()),
            _ => Reading::Unreadable,
        }
    }

    /// The fields that have a value.
    pub fn field_names(&self) -> impl Iterator<Item = &str> {
        self.fields.keys().map(String::as_str)
    }

    pub fn tag_names(&self) -> impl Iterator<Item = &str> {
        self.tags.iter().flatten().map(String::as_str)
    }

    /// Each by its id or as `LIBRARY:KEY`, whichever the host shows.
    pub fn collection_names(&self) -> impl Iterator<Item = String> {
        let name = |entry: &Value| Ref::of(entry).map_or(entry.to_string(), |it| it.to_string());
        self.collections.iter().flatten().map(name)
    }

    pub fn tag_count(&self) -> usize {
        self.tags.as_ref().map_or(0, Vec::len)
    }

    /// The collection's key where the item is a member.
    pub fn membership(&self, collection: &Collection) -> Reading {
        let is_it = |entry: &Value| match entry.as_u64() {
            Some(id) => Some(id) == collection.id,
            None => entry["key"] == collection.reference.key,
        };
        match &self.collections {
            Some(all) if all.iter().any(is_it) => Reading::Known(collection.reference.key.clone()),
            Some(all) if self.whole || all.len() < COLLECTIONS_SHOWN => {
                Reading::Known(String::new())
            }
            _ => Reading::Unreadable,
        }
    }
}

/// Older hosts cut text at `limit` and end it with an ellipsis, which is the only sign.
pub(super) fn text_reading(text: String, limit: usize) -> Reading {
    if text.ends_with('…') && utf16_len(&text) == limit {
        Reading::Cut(text)
    } else {
        Reading::Known(text)
    }
}
