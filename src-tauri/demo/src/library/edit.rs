//! Short ways for a test to play the researcher and to look at what is really stored.
//!
//! Items are named by library id and key. Every method here panics if there is no such item or
//! collection, since the test that named it is then wrong.

use super::{File, Item, Library, TagKind, normalise};

impl Library {
    fn named(&self, library_id: u64, key: &str) -> &Item {
        self.item(library_id, key).unwrap_or_else(|| panic!("no item {library_id}:{key}"))
    }

    fn named_mut(&mut self, library_id: u64, key: &str) -> &mut Item {
        self.item_mut(library_id, key).unwrap_or_else(|| panic!("no item {library_id}:{key}"))
    }

    fn collection_id(&self, library_id: u64, key: &str) -> u64 {
        let collection = self.collection(library_id, key);
        collection.unwrap_or_else(|| panic!("no collection {library_id}:{key}")).id
    }

    /// The whole value of a field given by its own or its base name; empty if there is none.
    pub fn field(&self, library_id: u64, key: &str, name: &str) -> String {
        self.named(library_id, key).base_field(name).to_owned()
    }

    pub fn set_field(&mut self, library_id: u64, key: &str, name: &str, value: &str) {
        self.named_mut(library_id, key).set_field(name, value);
    }

    /// Tag names, sorted.
    pub fn tags(&self, library_id: u64, key: &str) -> Vec<String> {
        let mut names: Vec<_> = self.named(library_id, key).tags.names().map(Into::into).collect();
        names.sort();
        names
    }

    pub fn tag_kind(&self, library_id: u64, key: &str, tag: &str) -> Option<TagKind> {
        self.named(library_id, key).tags.kind(tag)
    }

    pub fn has_tag(&self, library_id: u64, key: &str, tag: &str) -> bool {
        self.tag_kind(library_id, key, tag).is_some()
    }

    pub fn add_tag(&mut self, library_id: u64, key: &str, tag: &str, kind: TagKind) {
        self.named_mut(library_id, key).tags.insert(&normalise::text(tag), kind);
    }

    pub fn remove_tag(&mut self, library_id: u64, key: &str, tag: &str) {
        self.named_mut(library_id, key).tags.remove(tag);
    }

    /// A note's whole HTML.
    pub fn note(&self, library_id: u64, key: &str) -> String {
        self.named(library_id, key).note.clone()
    }

    pub fn set_note(&mut self, library_id: u64, key: &str, html: &str) {
        self.named_mut(library_id, key).note = normalise::note(html);
    }

    /// Adds a child note and returns its key.
    pub fn add_note(&mut self, library_id: u64, parent: &str, html: &str) -> String {
        let note = Item::child_of(self.named(library_id, parent), "note").with_note(html);
        self.add(note).key.clone()
    }

    /// Attaches a PDF and returns its key.
    pub fn add_pdf(&mut self, library_id: u64, parent: &str, filename: &str, file: File) -> String {
        let attachment = Item::child_of(self.named(library_id, parent), "attachment")
            .with_field("title", "Full Text PDF")
            .with_file(filename, "application/pdf", file);
        self.add(attachment).key.clone()
    }

    /// The child notes outside the trash, oldest first.
    pub fn child_notes(&self, library_id: u64, parent: &str) -> Vec<Item> {
        self.live_children(self.named(library_id, parent).id, "note").into_iter().cloned().collect()
    }

    /// The attachments outside the trash, oldest first.
    pub fn attachments(&self, library_id: u64, parent: &str) -> Vec<Item> {
        let attachments = self.live_children(self.named(library_id, parent).id, "attachment");
        attachments.into_iter().cloned().collect()
    }

    pub fn in_collection(&self, library_id: u64, key: &str, collection: &str) -> bool {
        let id = self.collection_id(library_id, collection);
        self.named(library_id, key).collections.contains(&id)
    }

    pub fn add_to_collection(&mut self, library_id: u64, key: &str, collection: &str) {
        let id = self.collection_id(library_id, collection);
        self.named_mut(library_id, key).collections.insert(id);
    }

    pub fn remove_from_collection(&mut self, library_id: u64, key: &str, collection: &str) {
        let id = self.collection_id(library_id, collection);
        self.named_mut(library_id, key).collections.remove(&id);
    }

    pub fn is_trashed(&self, library_id: u64, key: &str) -> bool {
        self.named(library_id, key).trashed
    }

    pub fn set_trashed(&mut self, library_id: u64, key: &str, trashed: bool) {
        self.named_mut(library_id, key).trashed = trashed;
    }

    /// Deletes an item and its children for good.
    pub fn erase(&mut self, library_id: u64, key: &str) {
        self.erase_id(self.named(library_id, key).id);
    }
}
