//! One change that an agent wants. Its values carry a mark, by which a request or a row is known
//! to be about it.

use carrel_demo::{Dialect, Item, Library};
use serde_json::{Value, json};

use crate::bench::{add_tag, new_note, set_fields};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Field,
    Tag,
    Membership,
    Note,
    NewNote,
    Ingest,
    NewCollection,
    NewItem,
}

impl Kind {
    pub fn all_in(dialect: Dialect) -> Vec<Self> {
        use Kind::*;
        let mut all = vec![Field, Tag, Membership, Note, NewNote, Ingest];
        all.extend((dialect >= Dialect::V1Late).then_some(NewCollection));
        all.extend((dialect == Dialect::V2B).then_some(NewItem));
        all
    }

    /// Whether one call can make it on several items.
    pub fn batches(self) -> bool {
        matches!(self, Self::Tag | Self::Membership)
    }
}

#[derive(Debug, Clone)]
pub struct Wish {
    pub kind: Kind,
    pub mark: String,
    /// A paper or a note that no other wish is about.
    pub item: String,
}

/// A mark is also a valid Zotero key.
pub fn mark(number: usize) -> String {
    let digits = format!("{number:06o}");
    "MK".chars().chain(digits.bytes().map(|digit| char::from(digit + 2))).collect()
}

pub fn marks_in(text: &str) -> impl Iterator<Item = &str> {
    text.match_indices("MK").filter_map(|(at, _)| text.get(at..at + 8))
}

impl Wish {
    /// Adds what it is about to the library.
    pub fn new(kind: Kind, mark: String, library: &mut Library) -> Self {
        let paper = Item::new("journalArticle").with_field("title", "A paper");
        let mut item = library.add(paper).key.clone();
        match kind {
            Kind::Field => library.set_field(1, &item, "abstractNote", &format!("Old {mark}")),
            Kind::Note => item = library.add_note(1, &item, &format!("<p>Old {mark}</p>")),
            Kind::Membership | Kind::Ingest if library.collection(1, &mark).is_none() => {
                library.add_collection(1, &mark, "A collection", None);
            }
            _ => {}
        }
        Self { kind, mark, item }
    }

    pub fn change(&self) -> Value {
        let Self { kind, mark, item } = self;
        let (text, html) = (format!("New {mark}"), format!("<p>New {mark}</p>"));
        match kind {
            Kind::Field => set_fields(item, json!({"abstractNote": text})),
            Kind::Tag => add_tag(&[item], mark),
            Kind::Membership => {
                json!({"operation": "collection.addItems", "collection": mark, "items": [item]})
            }
            Kind::Note => json!({"operation": "note.update", "note": item, "content": html}),
            Kind::NewNote => new_note(item, &html),
            Kind::Ingest => {
                json!({"operation": "literature.ingest", "collection": mark, "paper": {"title": text}})
            }
            Kind::NewCollection => json!({"operation": "collection.create", "name": text}),
            Kind::NewItem => {
                json!({"operation": "item.create", "itemType": "book", "fields": {"title": text}})
            }
        }
    }

    /// For a text that has its mark.
    pub fn is_meant_by(&self, text: &str) -> bool {
        !self.kind.batches() || text.contains(&self.item)
    }

    /// How many times the library holds it, or `None` for a value that is neither old nor new.
    pub fn times_in(&self, library: &Library) -> Option<usize> {
        let Self { kind, mark, item } = self;
        let (old, new) = (format!("Old {mark}"), format!("New {mark}"));
        let which = |value: String| [&old, &new].iter().position(|it| **it == value);
        match kind {
            Kind::Field => which(library.field(1, item, "abstractNote")),
            Kind::Note => which(library.note(1, item).replace("<p>", "").replace("</p>", "")),
            Kind::Tag => Some(library.has_tag(1, item, mark).into()),
            Kind::Membership => Some(library.in_collection(1, item, mark).into()),
            Kind::NewNote => Some(library.child_notes(1, item).len()),
            Kind::Ingest | Kind::NewItem => {
                Some(library.items().filter(|it| it.field("title") == new && !it.trashed).count())
            }
            Kind::NewCollection => Some(library.collections().filter(|it| it.name == new).count()),
        }
    }
}
