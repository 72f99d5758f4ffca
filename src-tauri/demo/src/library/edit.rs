//! Short ways for a test to play the researcher and to look at what is really stored.
//!
//! Items are named by library id and key. Every method here panics if there is no such item or
//! collection, since the test that named it is then wrong.

use super::{Collection, Creator, File, Item, Library, TagKind, normalise};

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

    /// As `field`, but a date comes in its stored form, such as `2020-04-03 03/04/2020`.
    pub fn stored_field(&self, library_id: u64, key: &str, name: &str) -> String {
        self.named(library_id, key).stored_field(name)
    }

    /// Changes the type as Zotero's item pane does: a field moves to the new type's name for it or
    /// is dropped, and a role that the type lacks becomes `contributor`.
    pub fn set_type(&mut self, library_id: u64, key: &str, item_type: &str) {
        self.named_mut(library_id, key).set_type(item_type);
    }

    pub fn set_creators(&mut self, library_id: u64, key: &str, creators: &[Creator]) {
        self.named_mut(library_id, key).creators = creators.to_vec();
    }

    /// The key of the item's parent.
    pub fn parent_key(&self, library_id: u64, key: &str) -> Option<String> {
        self.parent(self.named(library_id, key)).map(|parent| parent.key.clone())
    }

    /// Drags a note or attachment onto a paper, which takes over its collections, or to the top.
    pub fn set_parent(&mut self, library_id: u64, key: &str, parent: Option<&str>) {
        let mut item = self.named(library_id, key).clone();
        item.parent = parent.map(|parent| {
            let parent = self.named_mut(library_id, parent);
            parent.collections.append(&mut item.collections);
            parent.id
        });
        self.replace(item);
    }

    /// Relates two items, both ways.
    pub fn relate(&mut self, library_id: u64, key: &str, other: &str) {
        self.named_mut(library_id, key).related.insert(other.to_owned());
        self.named_mut(library_id, other).related.insert(key.to_owned());
    }

    /// Highlights text on a page of a PDF, counted from 1, and returns the annotation's key.
    pub fn add_highlight(&mut self, library_id: u64, pdf: &str, page: u32, text: &str) -> String {
        let index = page - 1;
        let position = format!(r#"{{"pageIndex":{index},"rects":[[56,700,400,712]]}}"#);
        let highlight = Item::child_of(self.named(library_id, pdf), "annotation")
            .with_field("annotationType", "highlight")
            .with_field("annotationText", text)
            .with_field("annotationColor", "#ffd400")
            .with_field("annotationPageLabel", &page.to_string())
            .with_field("annotationSortIndex", &format!("{index:05}|000120|00130"))
            .with_field("annotationPosition", &position);
        self.add(highlight).key.clone()
    }

    pub fn tag_color(&self, library_id: u64, tag: &str) -> Option<&str> {
        let colors = &self.shelf(library_id)?.tag_colors;
        colors.iter().find(|(name, _)| name == tag).map(|(_, color)| color.as_str())
    }

    /// Gives a tag a colour such as `#2ea8e5`, or takes it away.
    pub fn set_tag_color(&mut self, library_id: u64, tag: &str, color: Option<&str>) {
        let shelf = self.shelves.get_mut(&library_id);
        let colors = &mut shelf.unwrap_or_else(|| panic!("no library {library_id}")).tag_colors;
        let place = colors.iter().position(|(name, _)| name == tag);
        let place = place.map_or(colors.len()..colors.len(), |at| at..at + 1);
        colors.splice(place, color.map(|color| (tag.to_owned(), color.to_owned())));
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

    pub fn rename_collection(&mut self, library_id: u64, key: &str, name: &str) {
        let id = self.collection_id(library_id, key);
        self.collections.entry(id).and_modify(|found| found.name = normalise::text(name));
    }

    /// Trashing takes the subcollections along, and restoring does not. Memberships stay.
    pub fn set_collection_trashed(&mut self, library_id: u64, key: &str, trashed: bool) {
        let id = self.collection_id(library_id, key);
        self.collections.entry(id).and_modify(|found| found.trashed = trashed);
        let below: Vec<Collection> = self.subcollections(id).filter(|_| trashed).cloned().collect();
        for collection in below {
            self.set_collection_trashed(library_id, &collection.key, true);
        }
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
