//! What can be asked of a library, and the answers.

use std::{
    collections::BTreeSet,
    sync::{Arc, OnceLock},
};

use carrel_common::Text;
use carrel_model::{Property, Ref, Snapshot, Target, maps::IndexMap};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Kind {
    Item,
    Collection,
}

impl Kind {
    pub fn of(self, reference: Ref) -> Target {
        match self {
            Self::Item => Target::Item(reference),
            Self::Collection => Target::Collection(reference),
        }
    }
}

/// The objects to read. Some hosts need a call for each kind of value, so each says what it is for.
#[derive(Debug, Clone, Default)]
pub struct Wants(IndexMap<Target, Want>);

#[derive(Debug, Clone, Default)]
pub struct Want {
    pub properties: BTreeSet<Property>,
    /// All that the host shows of it and of its descendants, and a collection's members.
    pub family: bool,
    /// The items whose relations point to it.
    pub referrers: bool,
    /// Its card and the wanted properties are enough, which some hosts can list for many at once.
    pub brief: bool,
}

impl Wants {
    /// Adds the object, if it is not wanted yet.
    pub fn of(&mut self, target: impl Into<Target>) -> &mut Want {
        self.0.entry(target.into()).or_default()
    }

    /// These items, with what one call shows of each.
    pub fn items<'a>(items: impl IntoIterator<Item = &'a Ref>) -> Self {
        Self(items.into_iter().map(|item| (item.into(), Want::default())).collect())
    }

    /// These items, with all that hangs on them.
    pub fn families<'a>(items: impl IntoIterator<Item = &'a Ref>) -> Self {
        let family = Want { family: true, ..Want::default() };
        Self(items.into_iter().map(|item| (item.into(), family.clone())).collect())
    }

    /// Adds to what is wanted of an object.
    pub fn add(&mut self, target: Target, more: Want) -> &mut Want {
        let want = self.0.entry(target).or_insert_with(Want::brief);
        want.properties.extend(more.properties);
        want.family |= more.family;
        want.referrers |= more.referrers;
        want.brief &= more.brief;
        want
    }

    pub fn extend(&mut self, more: Self) {
        more.0.into_iter().for_each(|(target, want)| _ = self.add(target, want));
    }

    pub fn iter(&self) -> impl Iterator<Item = (&Target, &Want)> {
        self.0.iter()
    }

    pub fn get(&self, target: &Target) -> Option<&Want> {
        self.0.get(target)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

impl Want {
    pub fn brief() -> Self {
        Self { brief: true, ..Self::default() }
    }

    pub fn with(&mut self, property: Property) -> &mut Self {
        self.properties.insert(property);
        self
    }
}

/// Its conditions combine with AND. It finds top-level items, unless `children` is set.
#[derive(Debug, Clone, Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Search {
    pub library_id: u32,
    /// Every word, in a field, a creator or a tag.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub text: Option<String>,
    /// In attachments, notes and annotations.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fulltext: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub tags: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub any_tag: Vec<String>,
    /// Its key.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub collection: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub item_type: Option<String>,
    /// Fields, or `creators`, `tags`, `collections`, `notes`, `attachments` or `pdf`.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub missing: Vec<String>,
    /// A field's name, and text that it contains.
    #[serde(skip)]
    pub field: Option<(String, String)>,
    #[serde(skip)]
    pub trashed: Trashed,
    pub children: bool,
    /// Only with Carrel Bridge. Without it, the order is that of the items' ids.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sort: Option<Sort>,
    pub offset: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub limit: Option<usize>,
    /// Where Carrel Bridge leaves the objects of the hits, which spares a read. It needs a `limit`.
    #[serde(skip)]
    pub objects: Option<Arc<OnceLock<Snapshot>>>,
}

/// Items that tie go by their ids, in the same direction.
#[derive(Debug, Clone, Copy, Serialize)]
pub struct Sort {
    by: &'static str,
    descending: bool,
}

impl Sort {
    /// Items whose title holds the search's `text` come first.
    pub const RELEVANCE: Self = Self { by: "relevance", descending: false };

    /// `None` for a field that Carrel Bridge does not sort by.
    pub fn by(field: &str, descending: bool) -> Option<Self> {
        let by = ["dateAdded", "dateModified"].into_iter().find(|it| *it == field)?;
        Some(Self { by, descending })
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Trashed {
    #[default]
    No,
    Only,
    Either,
}

#[derive(Debug, Clone)]
pub struct Listing<T> {
    pub entries: Vec<T>,
    /// Before any offset or limit.
    pub total: usize,
    /// What this host leaves out, and Carrel Bridge would not.
    pub lack: Option<Text>,
}

impl<T> From<Vec<T>> for Listing<T> {
    fn from(entries: Vec<T>) -> Self {
        Self { total: entries.len(), entries, lack: None }
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct TagCount {
    pub name: String,
    pub count: usize,
    /// `None` where the host hides it.
    pub automatic: Option<bool>,
}

#[derive(Debug, Clone, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Pages {
    pub page_count: u32,
    pub pages: Vec<Page>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Page {
    /// From 1.
    pub page: u32,
    pub text: String,
}

/// A record that is not in the library.
#[derive(Debug, Clone, Deserialize)]
pub struct Entry {
    /// In the shape of Zotero's API JSON.
    pub data: Map<String, Value>,
    /// The HTML of each.
    #[serde(default)]
    pub notes: Vec<String>,
}

/// What Zotero's window shows.
#[derive(Debug, Clone, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct View {
    pub library_id: u32,
    /// Its key.
    pub collection: Option<String>,
    pub selected: Vec<Ref>,
}
