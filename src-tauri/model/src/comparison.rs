//! Two readings of one value as marked text, for the window and for a bundle's report.

use std::collections::BTreeMap;

use carrel_common::{Text, text};
use carrel_prose::diff::{Grain, Span, note, spans};
use serde::Serialize;
use ts_rs::TS;

use crate::{Creator, Edit, Property, Reading, Row, Value, labels::label, schema};

#[derive(Debug, Clone, Serialize, TS)]
#[serde(tag = "state", content = "spans", rename_all = "snake_case")]
pub enum ValueView {
    /// No spans means empty.
    Known(Vec<Span>),
    Cut(Vec<Span>),
    Unreadable,
}

/// How values are put into text. Some are Carrel's words, which are rendered before they are compared.
#[derive(Clone, Copy)]
pub struct Wording<'a> {
    pub render: &'a dyn Fn(&Text) -> String,
    /// Of collections and items, by key.
    pub names: &'a BTreeMap<String, String>,
    /// Notes as their HTML.
    pub source: bool,
}

impl ValueView {
    pub fn of(reading: &Reading, spans: Vec<Span>) -> Self {
        match reading {
            Reading::Known(_) => Self::Known(spans),
            Reading::Cut(_) => Self::Cut(spans),
            Reading::Unreadable => Self::Unreadable,
        }
    }
}

pub fn grain(property: &Property) -> Grain {
    match property {
        Property::Field { name } if schema::is_identifier(name) => Grain::Character,
        _ => Grain::Word,
    }
}

/// Such as "2021-06-16 12:00:00 UTC", marked whole. It stays in UTC, as a report is read elsewhere.
fn instant(stored: &str, changed: bool) -> Vec<Span> {
    let text = match stored.strip_suffix('Z').and_then(|it| it.split_once('T')) {
        Some((day, time)) => format!("{day} {time} UTC"),
        None => stored.to_owned(),
    };
    Vec::from_iter((!text.is_empty()).then_some(Span { text, changed }))
}

/// The copies of a merge tend to have one title, so each goes by its number among `copies` too.
pub fn numbered(copies: &[String], key: &str, title: Text) -> Text {
    match copies.iter().position(|it| it == key) {
        Some(at) => text!("title-copy", n = at + 1, title),
        None => title,
    }
}

impl<'a> Wording<'a> {
    pub fn new(render: &'a dyn Fn(&Text) -> String) -> Self {
        static NO_NAMES: BTreeMap<String, String> = BTreeMap::new();
        Self { render, names: &NO_NAMES, source: false }
    }

    pub fn english() -> Self {
        Self::new(&Text::to_string)
    }

    /// Its names, each [`numbered`].
    pub fn numbered_names(self, copies: &[String]) -> BTreeMap<String, String> {
        let name = |key, name: &String| (self.render)(&numbered(copies, key, name.as_str().into()));
        self.names.iter().map(|(key, it)| (key.clone(), name(key, it))).collect()
    }

    pub fn compare(
        self,
        property: &Property,
        old: &Reading,
        new: &Reading,
    ) -> (ValueView, ValueView) {
        let words = |reading: &Reading| match reading {
            Reading::Known(value) => self.readable(property, value),
            Reading::Cut(start) => self.readable(property, &Value::text(start)),
            Reading::Unreadable => String::new(),
        };
        let (old_words, new_words) = (words(old), words(new));
        let (before, after) = if *property == Property::field("dateAdded") {
            let changed = old_words != new_words;
            (instant(&old_words, changed), instant(&new_words, changed))
        } else {
            spans(&old_words, &new_words, grain(property))
        };
        (ValueView::of(old, before), ValueView::of(new, after))
    }

    /// A row's old value beside what `edit`, its own or the agent's, makes of it.
    pub fn compare_row(self, row: &Row, edit: &Edit) -> (ValueView, ValueView) {
        let (property, mut value) = edit.shown();
        match (edit, &property, &row.before) {
            (Edit::Operation(request), ..) => value = Value::text((self.render)(&request.summary)),
            (_, Property::ExtraLine { line }, Reading::Known(extra)) => {
                value = crate::object::with_line(extra, line, !value.is_absent());
            }
            _ => {}
        }
        self.compare(&property, &row.before, &value.into())
    }

    pub fn readable(self, property: &Property, value: &Value) -> String {
        let render = |text: Text| (self.render)(&text);
        let name = |key: &str| self.names.get(key).cloned();
        match (property, value) {
            (Property::Trash, Value::Absent) => render(text!("place-library")),
            (Property::Trash, _) => render(text!("place-trash")),
            (_, Value::Absent) => String::new(),
            (_, Value::Creators(all)) => self.creators(all),
            (Property::Tag { name }, Value::Tag { automatic: Some(true) }) => {
                render(text!("row-automatic-tag", name))
            }
            (Property::ItemType, _) => render(label(value.as_str())),
            (Property::Collection { key }, _) => {
                name(key).unwrap_or_else(|| render(text!("library-unnamed-collection", key)))
            }
            (Property::Parent, _) => {
                name(value.as_str()).unwrap_or_else(|| value.as_str().to_owned())
            }
            (Property::Relation { object, .. }, _) => {
                object.rsplit('/').next().and_then(name).unwrap_or(object.clone())
            }
            (Property::Note, _) if !self.source => note::text(value.as_str()),
            _ => property.plain(value),
        }
    }

    /// One a line, each with its role.
    pub fn creators(self, all: &[Creator]) -> String {
        let line = |it: &Creator| {
            format!("{}: {}", (self.render)(&label(&it.creator_type)), it.listed_name())
        };
        all.iter().map(line).collect::<Vec<_>>().join("\n")
    }
}
