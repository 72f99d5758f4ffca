//! An item as the plugin shows it, and how far each of its values can be trusted.

use carrel_model::{
    Complete, Creator, Object, Property, Reading, Ref, Schema, Value, normalise::utf16_len, schema,
};
use serde::Deserialize;
use serde_json::Value as Json;

use super::limits;
use crate::Want;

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
    pub object: Object,
    /// Before v2-B, an item names its collections by their local ids. `None` where it names none.
    pub collection_ids: Option<Vec<u64>>,
}

impl Item {
    /// Takes an item's detail or summary in any dialect.
    pub fn parse(data: &Json) -> Option<Self> {
        let item = data.get("item").unwrap_or(data);
        let (reference, item_type) =
            (Ref::of(item)?, item["itemType"].as_str().or(data["kind"].as_str())?);
        // v2-B shows every value whole, or fails the read.
        let whole = item.get("ref").is_some();
        let has_fields = item["fields"].is_object() && Schema::built_in().has_type(item_type);
        let (tags, collections) = (item["tags"].as_array(), item["collectionRefs"].as_array());
        let complete = Complete {
            fields: whole && has_fields && schema::is_regular(item_type),
            tags: tags.is_some_and(|all| whole || all.len() < limits::TAGS_PER_ITEM),
            collections: collections.is_some(),
            ..Complete::default()
        };
        let mut object = Object::new((&reference).into(), complete);
        object.id = item["id"].as_u64();
        object.title = item["title"].as_str().unwrap_or_default().to_owned();
        object.facts.extend(item.get("year").map(|year| ("year".to_owned(), year.clone())));
        object.set(&Property::ItemType, Value::text(item_type));

        let parent =
            ["parent", "parentRef", "attachmentRef"].iter().find_map(|it| item[it]["key"].as_str());
        object.set(&Property::Parent, Value::text(parent.unwrap_or_default()));
        if let Some(state) = item["state"].as_str() {
            object.set(&Property::Trash, Value::present(state == "trashed"));
        }
        // Hosts leave out empty fields and the ones that they cannot read alike.
        let is_empty = |name: &&str| {
            item["fields"].get(name).is_none()
                && Schema::built_in().own_name(item_type, name).is_none_or(|own| own == *name)
        };
        for name in COMMON_FIELDS.into_iter().filter(|_| has_fields && !whole).filter(is_empty) {
            object.values.insert(Property::field(name), Reading::ABSENT);
        }
        for (name, text) in item["fields"].as_object().into_iter().flatten() {
            let text = text.as_str().unwrap_or_default().to_owned();
            let reading = match text_reading(text, if whole { usize::MAX } else { limits::FIELD }) {
                Reading::Known(Value::Text(text)) if schema::is_date(name) => {
                    Value::Date { text, parsed: None }.into()
                }
                reading => reading,
            };
            object.values.insert(Property::field(name), reading);
        }
        match Vec::<Creator>::deserialize(&item["creators"]) {
            Ok(creators) if whole => object.set(&Property::Creators, Value::creators(creators)),
            _ => object.names = Vec::deserialize(&item["creators"]).unwrap_or_default(),
        }
        for name in tags.into_iter().flatten().filter_map(Json::as_str) {
            let reading = match text_reading(name.to_owned(), limits::TAG) {
                Reading::Known(_) => Value::Tag { automatic: None }.into(),
                cut => cut,
            };
            object.values.insert(Property::tag(name), reading);
        }
        for collection in collections.into_iter().flatten().filter_map(Ref::of) {
            object.set(&Property::collection(collection.key), Value::Present);
        }
        Some(Self {
            reference,
            object,
            collection_ids: Vec::deserialize(&item["collections"]).ok(),
        })
    }

    /// A row of a list on plugin 0.5, whose title is that field's, unless Zotero made one up.
    pub fn with_listed_title(mut self) -> Self {
        let (item_type, title) = (self.object.item_type(), &self.object.title);
        let is_own = Schema::built_in().own_name(item_type, "title") == Some("title");
        if is_own && !(matches!(item_type, "letter" | "interview") && title.starts_with('[')) {
            let title = text_reading(title.clone(), limits::SUMMARY);
            self.object.values.insert(Property::field("title"), title);
        }
        self
    }

    /// Whether this row of a list shows all of the wanted properties.
    pub fn satisfies(&self, want: &Want) -> bool {
        let shows = |property: &Property| match property {
            Property::Trash => true,
            Property::Collection { .. } => !self.hides_collections(),
            _ => self.object.get(property).known().is_some(),
        };
        want.properties.iter().all(shows)
    }

    /// Whether it may be in more collections than it names.
    pub fn hides_collections(&self) -> bool {
        self.collection_ids.as_ref().is_none_or(|all| all.len() >= COLLECTIONS_SHOWN)
    }
}

/// Older hosts cut text at `limit` and end it with an ellipsis, which is the only sign.
pub(super) fn text_reading(text: String, limit: usize) -> Reading {
    if text.ends_with('…') && utf16_len(&text) == limit {
        Reading::Cut(text)
    } else {
        Value::text(text).into()
    }
}
