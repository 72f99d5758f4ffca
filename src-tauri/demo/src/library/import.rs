//! Reads a library from Zotero's own item JSON, grouped by library, with local numeric ids.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde::de::Error as _;
use serde_json::{Error, Value};

use super::{Collection, Creator, File, Item, Library, Synthesis, TagKind};
use crate::js;

#[derive(Deserialize)]
struct Profile {
    libraries: Vec<StoredLibrary>,
    #[serde(default)]
    synthesis: Synthesis,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct StoredLibrary {
    library_id: u64,
    name: String,
    editable: bool,
    collections: Vec<StoredCollection>,
    items: Vec<StoredItem>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct StoredCollection {
    id: u64,
    key: String,
    name: String,
    /// A key, or `false`.
    #[serde(default)]
    parent_collection: Value,
    #[serde(default)]
    deleted: bool,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct StoredItem {
    id: u64,
    key: String,
    item_type: String,
    parent_item: Option<String>,
    creators: Vec<Value>,
    tags: Vec<Value>,
    collections: Vec<String>,
    relations: Value,
    deleted: bool,
    note: String,
    #[serde(flatten)]
    fields: BTreeMap<String, Value>,
}

impl Library {
    /// Parses `{"libraries": [{libraryId, name, editable, collections, items}]}`. Parents come
    /// before their children. Stored PDFs and images get made-up content.
    pub fn from_json(json: &str) -> Result<Self, Error> {
        let profile: Profile = serde_json::from_str(json)?;
        let mut library = Self { synthesis: profile.synthesis, ..Self::default() };
        for stored in profile.libraries {
            library.set_shelf(stored.library_id, &stored.name, stored.editable);
            library.import_collections(stored.library_id, &stored.collections);
            for item in stored.items {
                library.import_item(stored.library_id, item)?;
            }
        }
        Ok(library)
    }

    fn import_collections(&mut self, library_id: u64, stored: &[StoredCollection]) {
        for StoredCollection { id, key, name, parent_collection, deleted } in stored {
            let parent = stored.iter().find(|other| *parent_collection == other.key);
            let (id, key, name, parent) = (*id, key.clone(), name.clone(), parent.map(|p| p.id));
            let collection = Collection { id, library_id, key, name, parent, trashed: *deleted };
            self.collections.insert(id, collection);
        }
    }

    fn import_item(&mut self, library_id: u64, stored: StoredItem) -> Result<(), Error> {
        let refuse = |why: &str| Error::custom(format!("item {}: {why}", stored.key));
        if self.by_id(stored.id).or(self.item(library_id, &stored.key)).is_some() {
            return Err(refuse("its id or key is used twice"));
        }
        let parent = stored.parent_item.as_ref().map(|key| {
            self.item(library_id, key).ok_or_else(|| refuse("its parent must come before it"))
        });
        let parent = parent.transpose()?;
        let collections = stored.collections.iter().map(|key| {
            Ok(self.collection(library_id, key).ok_or_else(|| refuse("unknown collection"))?.id)
        });
        let related = js::entries(&stored.relations["dc:relation"]).iter();
        let mut item = Item {
            id: stored.id,
            key: stored.key.clone(),
            library_id,
            parent: parent.map(|parent| parent.id),
            fields: fields(&stored.fields),
            creators: stored.creators.iter().map(Creator::from_json).collect(),
            collections: collections.collect::<Result<_, Error>>()?,
            related: related
                .filter_map(|uri| Some(uri.as_str()?.rsplit('/').next()?.into()))
                .collect(),
            trashed: stored.deleted,
            note: stored.note,
            ..Item::new(&stored.item_type)
        };
        for tag in &stored.tags {
            let kind = if tag["type"] == 1 { TagKind::Automatic } else { TagKind::Manual };
            item.tags.insert(&js::string(&tag["tag"]), kind);
        }
        item.file = match item.field("contentType") {
            "application/pdf" => Some(File::pdf(&parent.unwrap_or(&item).display_title())),
            "image/png" => Some(File::png("")),
            _ => None,
        };
        self.add(item);
        Ok(())
    }
}

fn fields(stored: &BTreeMap<String, Value>) -> BTreeMap<String, String> {
    stored
        .iter()
        .filter(|(name, _)| !matches!(name.as_str(), "dateAdded" | "dateModified"))
        .filter_map(|(name, value)| Some((name.clone(), value.as_str()?.to_owned())))
        .filter(|(_, value)| !value.is_empty())
        .collect()
}

impl Creator {
    /// From `{firstName, lastName}` or `{name}`, with an optional `creatorType`.
    pub(crate) fn from_json(json: &Value) -> Self {
        let part = |name: &str| super::normalise::text(&js::string(&json[name]));
        let mut creator = match part("name") {
            name if name.is_empty() => Self::author(Some(&part("firstName")), &part("lastName")),
            name => Self::author(None, &name),
        };
        if js::truthy(&json["creatorType"]) {
            creator.role = part("creatorType");
        }
        creator
    }
}
