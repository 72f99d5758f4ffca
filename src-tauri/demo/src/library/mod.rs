//! What Zotero has saved: libraries, collections and items, whole and uncut.
//!
//! Nothing that lives only in a running Zotero's memory belongs here. Two libraries are equal
//! exactly when they hold the same content, whatever their user key and modification times.

pub(crate) mod data;
pub(crate) mod dates;
mod edit;
mod file;
mod generated;
mod import;
mod item;
pub(crate) mod normalise;
mod overlay;
mod pdf;
mod sample;
pub(crate) mod schema;
mod showcase;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use jiff::Timestamp;
use serde::Deserialize;

pub use file::File;
pub(crate) use file::sha256;
pub use item::{Creator, Item, Payload, TagKind, Tags};

/// The id of the user's own library.
pub const MY_LIBRARY: u64 = 1;

const KEY_ALPHABET: &[u8] = b"23456789ABCDEFGHIJKLMNPQRSTUVWXYZ";

/// One of the libraries in Zotero's sidebar: the user's own, or a group.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Shelf {
    pub name: String,
    pub editable: bool,
    /// Pairs of tag name and colour, in the order of their shortcut keys.
    pub tag_colors: Vec<(String, String)>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Collection {
    pub id: u64,
    pub library_id: u64,
    pub key: String,
    pub name: String,
    pub parent: Option<u64>,
    pub trashed: bool,
}

/// What the plugin has derived from My Library. Papers are named by key.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub(crate) struct Synthesis {
    pub topics: Vec<Topic>,
    /// Pairs of citing and cited paper.
    pub citations: Vec<(String, String)>,
}

#[derive(Clone, Debug, Deserialize)]
pub(crate) struct Topic {
    pub id: String,
    pub title: String,
    pub definition: String,
    pub papers: Vec<String>,
    pub report: String,
}

/// Everything in one Zotero data folder.
#[derive(Clone, Debug)]
pub struct Library {
    shelves: BTreeMap<u64, Shelf>,
    collections: BTreeMap<u64, Collection>,
    /// Shared, since each transaction works on a copy of the library.
    items: BTreeMap<u64, Arc<Item>>,
    ids_by_key: BTreeMap<u64, BTreeMap<String, u64>>,
    /// Pairs of parent and child id.
    families: BTreeSet<(u64, u64)>,
    last_item_id: u64,
    user_key: String,
    /// When each item was last saved, by id.
    saved_at: BTreeMap<u64, Timestamp>,
    /// The ids of the plans that Carrel Bridge has seen, and whether each committed.
    pub(crate) plans: BTreeMap<String, bool>,
    pub(crate) synthesis: Synthesis,
}

impl PartialEq for Library {
    fn eq(&self, other: &Self) -> bool {
        (&self.shelves, &self.collections, &self.items)
            == (&other.shelves, &other.collections, &other.items)
    }
}

impl Default for Library {
    /// An empty My Library and no groups.
    fn default() -> Self {
        let own = Shelf { name: "My Library".to_owned(), editable: true, tag_colors: Vec::new() };
        Self {
            shelves: BTreeMap::from([(MY_LIBRARY, own)]),
            collections: BTreeMap::new(),
            items: BTreeMap::new(),
            ids_by_key: BTreeMap::new(),
            families: BTreeSet::new(),
            last_item_id: 0,
            user_key: fresh_key(fastrand::u64(..), |_| false),
            saved_at: BTreeMap::new(),
            plans: BTreeMap::new(),
            synthesis: Synthesis::default(),
        }
    }
}

impl Library {
    /// Adds a group, or changes the name and rights of a library that exists.
    pub fn set_shelf(&mut self, library_id: u64, name: &str, editable: bool) {
        let tag_colors = self.shelves.remove(&library_id).map(|old| old.tag_colors);
        let tag_colors = tag_colors.unwrap_or_default();
        self.shelves.insert(library_id, Shelf { name: name.to_owned(), editable, tag_colors });
    }

    pub(crate) fn shelves(&self) -> impl Iterator<Item = (u64, &Shelf)> {
        self.shelves.iter().map(|(id, shelf)| (*id, shelf))
    }

    /// The key that Zotero makes up for a new database. A clone shares it, as a copy of a data
    /// folder does.
    pub fn user_key(&self) -> &str {
        &self.user_key
    }

    pub fn with_user_key(self, key: &str) -> Self {
        Self { user_key: key.to_owned(), ..self }
    }

    pub fn shelf(&self, library_id: u64) -> Option<&Shelf> {
        self.shelves.get(&library_id)
    }

    /// Stores `item`, giving it an id and a key where it has none.
    ///
    /// # Panics
    /// If the id or key is taken.
    pub fn add(&mut self, mut item: Item) -> &Item {
        if item.id == 0 {
            item.id = self.last_item_id + 1;
        }
        if item.key.is_empty() {
            item.key = fresh_key(item.id, |key| self.item(item.library_id, key).is_some());
        }
        let taken = self.by_id(item.id).or(self.item(item.library_id, &item.key));
        assert!(taken.is_none(), "item {} ({}) is already in the library", item.key, item.id);
        self.last_item_id = self.last_item_id.max(item.id);
        self.ids_by_key.entry(item.library_id).or_default().insert(item.key.clone(), item.id);
        self.families.extend(item.parent.map(|parent| (parent, item.id)));
        Arc::make_mut(self.items.entry(item.id).or_insert(Arc::new(item)))
    }

    /// Replaces the stored item that has this one's id.
    pub(crate) fn replace(&mut self, item: Item) {
        let (id, parent) = (item.id, item.parent);
        if let Some(former) = self.items.insert(id, Arc::new(item)).and_then(|old| old.parent) {
            self.families.remove(&(former, id));
        }
        self.families.extend(parent.map(|parent| (parent, id)));
        self.saved_at.insert(id, Timestamp::now());
    }

    pub(crate) fn modified_at(&self, item: &Item) -> Timestamp {
        self.saved_at.get(&item.id).copied().unwrap_or_else(|| item.added_at())
    }

    /// Deletes an item and its descendants for good.
    pub(crate) fn erase_id(&mut self, id: u64) {
        for child in self.children(id).map(|child| child.id).collect::<Vec<_>>() {
            self.erase_id(child);
        }
        let Some(item) = self.items.remove(&id) else { return };
        self.ids_by_key.entry(item.library_id).or_default().remove(&item.key);
        if let Some(parent) = item.parent {
            self.families.remove(&(parent, id));
        }
    }

    pub fn item(&self, library_id: u64, key: &str) -> Option<&Item> {
        self.by_id(*self.ids_by_key.get(&library_id)?.get(key)?)
    }

    /// For edits to an item's content. Its id, key, library and parent must stay as they are.
    pub fn item_mut(&mut self, library_id: u64, key: &str) -> Option<&mut Item> {
        let id = self.ids_by_key.get(&library_id)?.get(key)?;
        self.saved_at.insert(*id, Timestamp::now());
        self.items.get_mut(id).map(Arc::make_mut)
    }

    pub fn by_id(&self, id: u64) -> Option<&Item> {
        self.items.get(&id).map(Arc::as_ref)
    }

    /// Every item of every library in id order, with notes, attachments and the trash.
    pub fn items(&self) -> impl Iterator<Item = &Item> {
        self.items.values().map(Arc::as_ref)
    }

    /// A library's regular items outside the trash, in key order, as Zotero scans them.
    pub fn papers(&self, library_id: u64) -> impl Iterator<Item = &Item> {
        let ids = self.ids_by_key.get(&library_id).into_iter().flat_map(BTreeMap::values);
        ids.filter_map(|id| self.by_id(*id)).filter(|item| item.is_regular() && !item.trashed)
    }

    /// An item's children in id order, trashed ones too.
    pub fn children(&self, id: u64) -> impl Iterator<Item = &Item> {
        self.families.range((id, 0)..=(id, u64::MAX)).filter_map(|(_, child)| self.by_id(*child))
    }

    pub(crate) fn live_children(&self, id: u64, item_type: &str) -> Vec<&Item> {
        self.children(id).filter(|child| child.item_type == item_type && !child.trashed).collect()
    }

    /// The annotations on an attachment, or on all of a paper's, in reading order.
    pub(crate) fn annotations(&self, item: &Item) -> Vec<&Item> {
        let attachments = self.live_children(item.id, "attachment").into_iter();
        let holders = attachments.map(|attachment| attachment.id).chain([item.id]);
        let mut found: Vec<_> =
            holders.flat_map(|id| self.live_children(id, "annotation")).collect();
        found.sort_by_key(|annotation| annotation.field("annotationSortIndex"));
        found
    }

    /// A note's payloads with the images that hold them, whether or not its HTML shows those.
    pub fn payloads(&self, note: &Item) -> Vec<(&Item, &Payload)> {
        let images = self.live_children(note.id, "attachment").into_iter();
        images.filter_map(|image| Some((image, image.payload.as_ref()?))).collect()
    }

    /// The types of the payloads in a paper's notes.
    pub(crate) fn payload_types(&self, paper: &Item) -> Vec<&str> {
        let notes = self.live_children(paper.id, "note").into_iter();
        let payloads = notes.flat_map(|note| self.payloads(note));
        payloads.map(|(_, payload)| payload.payload_type.as_str()).collect()
    }

    pub(crate) fn parent(&self, item: &Item) -> Option<&Item> {
        self.by_id(item.parent?)
    }

    /// The item itself, or the ancestor of it that has no parent.
    pub(crate) fn top_level<'a>(&'a self, item: &'a Item) -> &'a Item {
        self.parent(item).map_or(item, |parent| self.top_level(parent))
    }

    /// Whether the item or an ancestor of it is in the trash.
    pub(crate) fn is_discarded(&self, item: &Item) -> bool {
        item.trashed || self.parent(item).is_some_and(|parent| self.is_discarded(parent))
    }

    /// An item's collections, without those in the trash.
    pub(crate) fn live_collections<'a>(
        &'a self,
        item: &'a Item,
    ) -> impl Iterator<Item = &'a Collection> {
        let all = item.collections.iter().filter_map(|id| self.collection_by_id(*id));
        all.filter(|collection| !collection.trashed)
    }

    /// A collection's own subcollections, trashed ones too.
    pub fn subcollections(&self, id: u64) -> impl Iterator<Item = &Collection> {
        self.collections().filter(move |collection| collection.parent == Some(id))
    }

    /// Adds a collection. An empty `key` gets a fresh one.
    pub fn add_collection(
        &mut self,
        library_id: u64,
        key: &str,
        name: &str,
        parent: Option<u64>,
    ) -> &Collection {
        let id = self.collections.keys().next_back().map_or(1, |last| last + 1);
        let key = match key {
            "" => fresh_key(!id, |key| self.collection(library_id, key).is_some()),
            key => key.to_owned(),
        };
        let collection =
            Collection { id, library_id, key, name: name.to_owned(), parent, trashed: false };
        self.collections.entry(id).or_insert(collection)
    }

    /// Deletes a collection. Its members survive.
    pub(crate) fn erase_collection(&mut self, id: u64) {
        self.collections.remove(&id);
        for item in self.items.values_mut().filter(|it| it.collections.contains(&id)) {
            Arc::make_mut(item).collections.remove(&id);
        }
    }

    pub fn collection(&self, library_id: u64, key: &str) -> Option<&Collection> {
        self.collections().find(|found| found.library_id == library_id && found.key == key)
    }

    pub fn collection_by_id(&self, id: u64) -> Option<&Collection> {
        self.collections.get(&id)
    }

    /// For renaming or moving a collection.
    pub fn collection_mut(&mut self, id: u64) -> Option<&mut Collection> {
        self.collections.get_mut(&id)
    }

    pub fn collections(&self) -> impl Iterator<Item = &Collection> {
        self.collections.values()
    }
}

pub(crate) fn is_key(key: &str) -> bool {
    key.len() == 8 && key.bytes().all(|letter| KEY_ALPHABET.contains(&letter))
}

/// A key that depends on `seed` alone, so that a replayed test sees the same keys.
fn fresh_key(seed: u64, taken: impl Fn(&str) -> bool) -> String {
    let mut rng = fastrand::Rng::with_seed(seed);
    loop {
        let letter = |_| char::from(KEY_ALPHABET[rng.u8(..KEY_ALPHABET.len() as u8) as usize]);
        let key: String = (0..8).map(letter).collect();
        if !taken(&key) {
            return key;
        }
    }
}
