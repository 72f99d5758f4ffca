//! One stored item, and the titles that Zotero derives from it.

use std::collections::{BTreeMap, BTreeSet};

use jiff::{SignedDuration, Timestamp};
use serde_json::Value;

use super::{File, MY_LIBRARY, dates, normalise, schema};
use crate::js;

/// Midnight before 1 January 2024.
const LIBRARY_BEGUN: Timestamp = Timestamp::constant(1_704_067_200, 0);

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
    /// The day that is stored with a date's text, by base field name. It is here only where typing
    /// that text again would give another day.
    pub stored_days: BTreeMap<String, String>,
    pub creators: Vec<Creator>,
    pub tags: Tags,
    /// Collection ids.
    pub collections: BTreeSet<u64>,
    /// Keys of related items in the same library.
    pub related: BTreeSet<String>,
    /// Every other relation: from predicate to URIs.
    pub relations: BTreeMap<String, BTreeSet<String>>,
    /// `None` stands for a time in 2024 that grows with the id.
    pub date_added: Option<Timestamp>,
    /// An annotation that is another user's, or is kept in the PDF itself.
    pub locked: bool,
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
        self.iter().map(|(name, _)| name)
    }

    pub fn iter(&self) -> impl Iterator<Item = (&str, TagKind)> {
        self.0.iter().map(|(name, kind)| (name.as_str(), *kind))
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

    /// An attachment that is no mere link, whether or not its file is there.
    pub(crate) fn is_stored_file(&self) -> bool {
        self.item_type == "attachment" && self.field("linkMode") != "linked_url"
    }

    pub(crate) fn is_pdf(&self) -> bool {
        self.is_stored_file() && self.field("contentType") == "application/pdf"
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

    /// As `base_field`, but a date comes in its stored form, such as `2020-04-03 03/04/2020`.
    pub fn stored_field(&self, name: &str) -> String {
        let (base, text) = (schema::base_name(name), self.base_field(name));
        match base {
            "accessDate" => text.trim_end_matches('Z').replace('T', " "),
            _ if dates::is_date_field(base) && !text.is_empty() => {
                let day = self.stored_days.get(base).cloned();
                format!("{} {text}", day.unwrap_or_else(|| dates::day(text)))
            }
            _ => text.to_owned(),
        }
    }

    pub fn added_at(&self) -> Timestamp {
        self.date_added.unwrap_or(LIBRARY_BEGUN + SignedDuration::from_mins(self.id as i64))
    }

    /// Sets a field as Zotero does: a base name writes through, the value is normalised, and an
    /// empty one clears the field. A date is taken as typed or in its stored form.
    pub fn set_field(&mut self, name: &str, value: &str) {
        let own = schema::own_name(&self.item_type, name).unwrap_or(name);
        let base = schema::base_name(own);
        let Some(mut value) = normalise::field(base, value) else { return };
        self.stored_days.remove(base);
        if let Some((day, text)) = dates::split(&value).filter(|_| dates::is_date_field(base)) {
            if day != dates::day(text) {
                self.stored_days.insert(base.to_owned(), day.to_owned());
            }
            value = text.to_owned();
        }
        if value.is_empty() {
            self.fields.remove(own);
        } else {
            self.fields.insert(own.to_owned(), value);
        }
    }

    /// Each field moves to the new type's name for it or is dropped, and a role that the type
    /// lacks becomes `contributor`.
    pub(crate) fn set_type(&mut self, item_type: &str) {
        let stored = self.fields.keys().map(|name| (name.clone(), self.stored_field(name)));
        let stored: Vec<_> = stored.collect();
        self.item_type = item_type.to_owned();
        self.fields.clear();
        self.stored_days.clear();
        for (name, value) in stored {
            if let Some(own) = schema::own_name(item_type, schema::base_name(&name)) {
                self.set_field(own, &value);
            }
        }
        let roles = schema::roles(item_type);
        for creator in self.creators.iter_mut().filter(|it| !roles.contains(&it.role.as_str())) {
            creator.role = "contributor".to_owned();
        }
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
