//! Which value of an object an edit is about, and what follows from that alone.

use carrel_common::{Error, Result, Text, api, text, text::trim};
use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::{Reading, Target, Value, color, labels, normalise, schema, words::shorten};

/// Each variant says what its value is. Any can be [`Value::Absent`].
#[derive(Debug, Clone, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Property {
    /// Text.
    ItemType,
    /// Text or a date. `name` is the item type's own name for the field.
    Field {
        name: String,
    },
    /// One line of Extra. It reads as all of Extra, and only having the line or not counts.
    ExtraLine {
        line: String,
    },
    Creators,
    Tag {
        name: String,
    },
    /// Present, for a member.
    Collection {
        key: String,
    },
    /// Present. `object` is a URI.
    Relation {
        predicate: String,
        object: String,
    },
    /// Text: the key of the parent item or collection.
    Parent,
    /// Present, in the trash.
    Trash,
    /// Text: the HTML.
    Note,
    /// Text: the SHA-256 of an attachment's file.
    File,
    Payload {
        payload_type: String,
    },
    /// Text, of a collection or a library.
    Name,
    /// Of a library.
    TagColor {
        name: String,
    },
}

impl Property {
    /// The predicate of Zotero's related items.
    pub const RELATED: &str = "dc:relation";
    /// The predicate by which a word processor finds the item that a merged one became.
    pub const REPLACES: &str = "dc:replaces";

    pub fn field(name: impl Into<String>) -> Self {
        Self::Field { name: name.into() }
    }

    pub fn tag(name: impl Into<String>) -> Self {
        Self::Tag { name: name.into() }
    }

    pub fn collection(key: impl Into<String>) -> Self {
        Self::Collection { key: key.into() }
    }

    /// Its kind and name, as agents and evidence have them.
    pub fn naming(&self, of: &Target) -> (&'static str, String) {
        let own = || of.reference().map(ToString::to_string).unwrap_or_default();
        match (self, of) {
            (Self::ItemType, _) => ("itemType", "itemType".into()),
            (Self::Field { name }, _) => ("field", name.clone()),
            (Self::ExtraLine { .. }, _) => ("extraLine", "extra".into()),
            (Self::Creators, _) => ("creators", "creators".into()),
            (Self::Tag { name }, _) => ("tag", name.clone()),
            (Self::Collection { key }, _) => ("collection", format!("{}:{key}", of.library_id())),
            (Self::Relation { predicate, .. }, _) => ("relation", predicate.clone()),
            (Self::Parent, Target::Collection(_)) => ("collectionParent", own()),
            (Self::Parent, _) => ("parent", "parentItem".into()),
            (Self::Trash, Target::Collection(_)) => ("collectionTrash", own()),
            (Self::Trash, _) => ("trash", "trash".into()),
            (Self::Note, _) => ("note", "note".into()),
            (Self::File, _) => ("file", "file".into()),
            (Self::Payload { payload_type }, _) => ("payload", payload_type.clone()),
            (Self::Name, _) => ("collectionName", own()),
            (Self::TagColor { name }, _) => ("tagColor", name.clone()),
        }
    }

    pub fn label(&self) -> Text {
        match self {
            Self::ItemType => labels::label("itemType"),
            Self::Field { name } => labels::label(name),
            Self::ExtraLine { .. } => text!("row-new-line-extra"),
            Self::Creators => text!("row-creators"),
            Self::Tag { .. } => text!("row-tag"),
            Self::Collection { .. } => text!("row-collection"),
            Self::Relation { predicate, .. } if predicate == Self::REPLACES => {
                text!("row-replaces")
            }
            Self::Relation { .. } => text!("row-related"),
            Self::Parent => labels::label("parent"),
            Self::Trash => text!("row-location"),
            Self::Note => labels::label("note"),
            Self::File => text!("row-file"),
            Self::Payload { payload_type } => text!("row-payload-type", kind = payload_type),
            Self::Name => labels::label("name"),
            Self::TagColor { name } => text!("row-tag-color", name),
        }
    }

    /// A value as agents and evidence have it: a string, which is empty for an absent one.
    pub fn plain(&self, value: &Value) -> String {
        match (self, value) {
            (_, Value::Absent) => String::new(),
            (_, Value::Creators(all)) => json!(all).to_string(),
            (
                Self::Tag { name: it }
                | Self::Collection { key: it }
                | Self::Relation { object: it, .. },
                _,
            ) => it.clone(),
            (Self::Trash, _) => "trashed".to_owned(),
            (_, value) => value.as_str().to_owned(),
        }
    }

    pub fn plain_reading(&self, reading: &Reading) -> api::Reading {
        match reading {
            Reading::Known(value) => api::Reading::Known(self.plain(value)),
            Reading::Cut(text) => api::Reading::Cut(text.clone()),
            Reading::Unreadable => api::Reading::Unreadable,
        }
    }

    /// Whether the two are one value to Zotero. A detail that one side's host hides is no difference.
    pub fn same(&self, a: &Value, b: &Value) -> bool {
        fn agree<T: PartialEq>(a: &Option<T>, b: &Option<T>) -> bool {
            a.is_none() || b.is_none() || a == b
        }
        let json = |text: &str| serde_json::from_str::<serde_json::Value>(text).ok();
        match (self, a, b) {
            _ if a == b => true,
            (Self::ExtraLine { line }, ..) => has_line(a, line) == has_line(b, line),
            (_, Value::Tag { automatic: a }, Value::Tag { automatic: b }) => agree(a, b),
            (_, Value::Date { text, parsed }, Value::Date { text: other, parsed: its }) => {
                text == other && agree(parsed, its)
            }
            (_, Value::Payload { kind, text }, Value::Payload { text: other, .. })
                if kind.format == "json" =>
            {
                text == other || json(text).is_some_and(|value| Some(value) == json(other))
            }
            _ => !a.as_str().is_empty() && a.as_str() == b.as_str(),
        }
    }

    pub fn same_reading(&self, a: &Reading, b: &Reading) -> bool {
        a.known().zip(b.known()).map_or(a == b, |(a, b)| self.same(a, b))
    }

    /// Whether Zotero, sent `value`, would show `reading`.
    pub fn holds(&self, value: &Value, reading: &Reading) -> bool {
        let is_isbn = matches!(self, Self::Field { name } if name == "ISBN");
        reading.known().is_some_and(|stored| {
            self.same(value, stored)
                || (is_isbn && normalise::is_hyphenated_isbn(value.as_str(), stored.as_str()))
        })
    }

    /// Typed text as the value that Zotero would store, or `None` for a property that is not typed.
    pub fn accept(&self, typed: &str) -> Option<Result<Value>> {
        let filled = |text: String| match Value::text(text) {
            Value::Absent => Err(Error::invalid(
                "empty_value",
                text!("model-cannot-empty", label = self.label()),
                text!("review-give-some-text"),
            )),
            value => Ok(value),
        };
        Some(match self {
            Self::Field { name } => accept_field(name, typed),
            Self::ExtraLine { .. } | Self::Name => filled(normalise::field("line", typed)),
            Self::Tag { .. } => filled(normalise::name(typed)),
            Self::Note => filled(normalise::note(typed)),
            Self::ItemType
            | Self::Creators
            | Self::Collection { .. }
            | Self::Relation { .. }
            | Self::Parent
            | Self::Trash
            | Self::File
            | Self::Payload { .. }
            | Self::TagColor { .. } => return None,
        })
    }
}

pub(crate) fn has_line(extra: &Value, line: &str) -> bool {
    extra.as_str().lines().any(|other| trim(other) == line)
}

fn accept_field(name: &str, typed: &str) -> Result<Value> {
    let text = normalise::field(name, typed);
    match name {
        _ if text.is_empty() && name != "annotationColor" => Ok(Value::Absent),
        "accessDate" => normalise::access_date(&text).map(Value::text).ok_or_else(|| {
            let message = text!("review-zotero-would-drop-access", date = shorten(typed));
            Error::invalid("invalid_date", message, text!("review-write-2024-05-31"))
        }),
        "annotationColor" => color::code(&text).map(Value::text).ok_or_else(|| {
            let message = text!("model-not-color", text = shorten(typed));
            Error::invalid("invalid_color", message, text!("model-write-ffd400"))
        }),
        _ if schema::is_date(name) => Ok(Value::Date { text, parsed: None }),
        _ => Ok(Value::Text(text)),
    }
}
