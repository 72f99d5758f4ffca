//! One stored item, and the titles that Zotero derives from it.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::Value;

use super::{File, MY_LIBRARY, normalise, schema};
use crate::js;

/// A paper, note, attachment or annotation.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Item {
    pub id: u64,
    pub key: String,
    pub library_id: u64,
    pub item_type: String,
    pub parent: Option<u64>,
    /// Non-empty values under the type's own field names (`bookTitle`, not `publicationTitle`).
    /// Attachments and annotations also keep their properties here, named as in Zotero's item JSON.
    pub fields: BTreeMap<String, String>,
    pub creators: Vec<Creator>,
    pub tags: Tags,
    /// Collection ids.
    pub collections: BTreeSet<u64>,
    /// Keys of related items in the same library.
    pub related: BTreeSet<String>,
    pub trashed: bool,
    /// A note's HTML.
    pub note: String,
    /// An attachment's content; `None` for a link or a file that has gone missing.
    pub file: Option<File>,
    /// The plugin's data inside a note's embedded image.
    pub payload: Option<Payload>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Creator {
    pub role: String,
    /// `None` for a name kept in a single field.
    pub first_name: Option<String>,
    pub last_name: String,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Payload {
    pub payload_type: String,
    pub note_kind: String,
    /// `json`, `markdown` or `text`.
    pub format: String,
    pub value: Value,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TagKind {
    Manual,
    Automatic,
}

/// An item's tags. They are read in the order they were added, and compare as a set.
#[derive(Clone, Debug, Default)]
pub struct Tags(Vec<(String, TagKind)>);

impl Tags {
    /// Adds a tag, or changes the kind of one that is there.
    pub fn insert(&mut self, name: &str, kind: TagKind) {
        match self.0.iter_mut().find(|(tag, _)| tag == name) {
            Some(tag) => tag.1 = kind,
            None => self.0.push((name.to_owned(), kind)),
        }
    }

    pub fn remove(&mut self, name: &str) {
        self.0.retain(|(tag, _)| tag != name);
    }

    pub fn kind(&self, name: &str) -> Option<TagKind> {
        self.0.iter().find(|(tag, _)| tag == name).map(|(_, kind)| *kind)
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(|(name, _)| name.as_str())
    }
}

impl PartialEq for Tags {
    fn eq(&self, other: &Self) -> bool {
        self.0.len() == other.0.len() && self.0.iter().all(|tag| other.0.contains(tag))
    }
}

impl Payload {
    pub(crate) fn text(&self) -> String {
        if self.format == "json" { self.value.to_string() } else { js::string(&self.value) }
    }
}

impl Creator {
    pub fn author(first_name: Option<&str>, last_name: &str) -> Self {
        let first_name = first_name.map(str::to_owned);
        Self { role: "author".to_owned(), first_name, last_name: last_name.to_owned() }
    }

    /// Given name first, whatever the script.
    pub(crate) fn display(&self) -> String {
        let first_name = self.first_name.as_deref().unwrap_or_default();
        js::trim(&format!("{first_name} {}", self.last_name)).to_owned()
    }
}

impl Item {
    /// An empty item for My Library. `Library::add` gives it an id and a key.
    pub fn new(item_type: &str) -> Self {
        Self { library_id: MY_LIBRARY, item_type: item_type.to_owned(), ..Self::default() }
    }

    pub fn child_of(parent: &Item, item_type: &str) -> Self {
        Self { library_id: parent.library_id, parent: Some(parent.id), ..Self::new(item_type) }
    }

    pub fn with_key(self, key: &str) -> Self {
        Self { key: key.to_owned(), ..self }
    }

    pub fn with_field(mut self, name: &str, value: &str) -> Self {
        self.set_field(name, value);
        self
    }

    pub fn with_note(self, html: &str) -> Self {
        Self { note: normalise::note(html), ..self }
    }

    /// Makes this attachment a stored file.
    pub fn with_file(self, filename: &str, content_type: &str, file: File) -> Self {
        Self { file: Some(file), ..self }
            .with_field("linkMode", "imported_file")
            .with_field("contentType", content_type)
            .with_field("filename", filename)
    }

    /// Makes this attachment an image inside its parent note.
    pub fn with_embedded_image(self, file: File) -> Self {
        self.with_file("image.png", "image/png", file).with_field("linkMode", "embedded_image")
    }

    pub fn is_note(&self) -> bool {
        self.item_type == "note"
    }

    pub fn is_regular(&self) -> bool {
        !matches!(self.item_type.as_str(), "note" | "attachment" | "annotation")
    }

    /// The value stored under exactly this name, or the empty string.
    pub fn field(&self, name: &str) -> &str {
        self.fields.get(name).map_or("", String::as_str)
    }

    /// The value of a field given by its own or its base name.
    pub fn base_field(&self, name: &str) -> &str {
        self.field(schema::own_name(&self.item_type, name).unwrap_or(name))
    }

    /// Sets a field as Zotero does: a base name writes through, the value is normalised, and an
    /// empty one clears the field.
    pub fn set_field(&mut self, name: &str, value: &str) {
        let own = schema::own_name(&self.item_type, name).unwrap_or(name);
        match normalise::field(schema::base_name(own), value) {
            Some(value) if value.is_empty() => self.fields.remove(own),
            Some(value) => self.fields.insert(own.to_owned(), value),
            None => None,
        };
    }

    /// The title in Zotero's item list.
    pub fn display_title(&self) -> String {
        match self.item_type.as_str() {
            "note" => normalise::text(&normalise::note_title(&self.note)),
            "annotation" => self.annotation_title(),
            "case" => match (self.field("caseName"), self.field("reporter"), self.field("court")) {
                ("", _, court) => format!("[{court}]"),
                (name, "", "") => name.to_owned(),
                (name, "", suffix) | (name, suffix, _) => format!("{name} ({suffix})"),
            },
            _ => self.base_field("title").to_owned(),
        }
    }

    fn annotation_title(&self) -> String {
        let short = |name| match self.field(name) {
            text if js::len(text) > 50 => js::slice(text, 0, 50) + "…",
            text => text.to_owned(),
        };
        let comment = short("annotationComment");
        match self.field("annotationType") {
            "highlight" | "underline" => {
                js::trim(&format!("“{}” {comment}", short("annotationText"))).to_owned()
            }
            _ => comment,
        }
    }
}
