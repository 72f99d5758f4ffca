//! Objects in the shape of the `data` of Zotero's API JSON, with dates as they are stored.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::{Map, Value, json};

use super::{Collection, Creator, Item, Library, MY_LIBRARY, Shelf, TagKind, schema};
use crate::js;

pub const RELATED: &str = "dc:relation";

/// The id under which zotero.org knows a group.
pub fn group_id(library_id: u64) -> Option<u64> {
    (library_id != MY_LIBRARY).then_some(4000 + library_id)
}

/// An absent key, `""`, `null`, `false`, `[]` and `{}` all mean "no value".
pub fn is_blank(value: &Value) -> bool {
    match value {
        Value::Array(entries) => entries.is_empty(),
        Value::Object(members) => members.is_empty(),
        Value::Number(_) => false,
        other => !js::truthy(other),
    }
}

/// An object without its members that have no value.
pub fn sparse(mut object: Value) -> Value {
    if let Some(members) = object.as_object_mut() {
        members.retain(|_, value| !is_blank(value));
    }
    object
}

impl Shelf {
    pub(crate) fn data(&self) -> Value {
        let colors =
            self.tag_colors.iter().map(|(name, color)| json!({"name": name, "color": color}));
        json!({"tagColors": colors.collect::<Value>()})
    }
}

impl Creator {
    fn data(&self) -> Value {
        let Self { role, first_name, last_name } = self;
        match first_name {
            Some(first) => json!({"firstName": first, "lastName": last_name, "creatorType": role}),
            None => json!({"name": last_name, "creatorType": role}),
        }
    }
}

impl Item {
    /// The part of the data that names no other object. Tags are sorted.
    pub(crate) fn content(&self) -> Value {
        let mut data = json!({"itemType": self.item_type});
        for (name, value) in &self.fields {
            data[name] =
                if schema::is_field(name) { self.stored_field(name) } else { value.clone() }.into();
        }
        if self.item_type == "attachment" && self.field("linkMode") != "embedded_image" {
            data["contentType"] = self.field("contentType").into();
            data["charset"] = self.field("charset").into();
        }
        if self.item_type == "annotation" {
            for name in ["annotationAuthorName", "annotationComment"] {
                data[name] = self.field(name).into();
            }
        }
        if self.is_regular() {
            data["creators"] = self.creators.iter().map(Creator::data).collect();
        }
        if self.is_note() || !self.note.is_empty() {
            data["note"] = self.note.as_str().into();
        }
        let tag = |(name, kind)| match kind {
            TagKind::Manual => json!({"tag": name}),
            TagKind::Automatic => json!({"tag": name, "type": 1}),
        };
        data["tags"] = self.tags.iter().collect::<BTreeMap<_, _>>().into_iter().map(tag).collect();
        data
    }
}

impl Library {
    /// What the URIs of a library's items start with.
    pub fn uri(&self, library_id: u64) -> String {
        match group_id(library_id) {
            Some(group) => format!("http://zotero.org/groups/{group}"),
            None => format!("http://zotero.org/users/local/{}", self.user_key),
        }
    }

    pub fn item_uri(&self, library_id: u64, key: &str) -> String {
        format!("{}/items/{key}", self.uri(library_id))
    }

    /// All of an item's relations: from predicate to URIs.
    pub(crate) fn relations(&self, item: &Item) -> BTreeMap<String, BTreeSet<String>> {
        let mut relations = item.relations.clone();
        for key in &item.related {
            let uris = relations.entry(RELATED.to_owned()).or_default();
            uris.insert(self.item_uri(item.library_id, key));
        }
        relations
    }

    pub(crate) fn item_data(&self, item: &Item) -> Value {
        let collections = item.collections.iter().filter_map(|id| self.collection_by_id(*id));
        let collections: BTreeSet<_> = collections.map(|collection| &collection.key).collect();
        let more = json!({
            "parentItem": self.parent(item).map(|parent| &parent.key),
            "collections": item.parent.is_none().then_some(collections),
            "relations": self.relations(item), "deleted": item.trashed.then_some(true),
            "dateAdded": format!("{:.0}", item.added_at()),
            "dateModified": format!("{:.0}", self.modified_at(item)),
        });
        js::merge(item.content(), js::defined(more))
    }

    pub(crate) fn collection_data(&self, collection: &Collection) -> Value {
        let parent = collection.parent.and_then(|id| self.collection_by_id(id));
        js::defined(json!({
            "name": collection.name, "parentCollection": parent.map(|parent| &parent.key),
            "deleted": collection.trashed.then_some(true),
        }))
    }

    /// The data of everything, for comparing a library before a job and after its undo:
    /// `{"items": {"1:KEY": …}, "collections": {"1:KEY": …}, "libraries": {"1": {"tagColors": …}}}`.
    /// What is a set is sorted. `dateModified` and what has no value are left out.
    pub fn api_json(&self) -> Value {
        let entry = |name: String, mut data: Value| {
            data["dateModified"].take();
            (name, sparse(data))
        };
        let items = self
            .items()
            .map(|it| entry(format!("{}:{}", it.library_id, it.key), self.item_data(it)));
        let collections = self
            .collections()
            .map(|it| entry(format!("{}:{}", it.library_id, it.key), self.collection_data(it)));
        let libraries = self.shelves().map(|(id, shelf)| entry(id.to_string(), shelf.data()));
        json!({
            "items": items.collect::<Map<_, _>>(), "collections": collections.collect::<Map<_, _>>(),
            "libraries": libraries.collect::<Map<_, _>>(),
        })
    }
}
