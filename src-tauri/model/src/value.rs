//! What a property holds, and how much of that a host shows.

use carrel_common::Result;
use serde::{Deserialize, Serialize};

use crate::Creator;

#[derive(Debug, Clone, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Value {
    /// An empty field, a tag that the item lacks, an item that is not in the trash.
    #[default]
    Absent,
    /// A membership, a relation, or being in the trash.
    Present,
    /// Never empty.
    Text(String),
    /// `parsed` is the day that Zotero took the text for, where the host shows it.
    Date { text: String, parsed: Option<String> },
    /// Never empty.
    Creators(Vec<Creator>),
    /// `automatic` is `None` where the host hides it.
    Tag { automatic: Option<bool> },
    /// `position` counts from 0, and gives the tag its number key.
    Color { color: String, position: usize },
    /// Text, or indented JSON.
    Payload { kind: PayloadKind, text: String },
}

/// How data that a note carries beside its text is stored.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct PayloadKind {
    pub note_kind: String,
    /// `json`, `markdown` or `text`.
    pub format: String,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Reading {
    Known(Value),
    /// The host may have cut it short.
    Cut(String),
    Unreadable,
}

impl Value {
    pub const MANUAL_TAG: Self = Self::Tag { automatic: Some(false) };

    pub fn text(text: impl Into<String>) -> Self {
        Some(text.into()).filter(|text| !text.is_empty()).map_or(Self::Absent, Self::Text)
    }

    pub fn present(is: bool) -> Self {
        if is { Self::Present } else { Self::Absent }
    }

    pub fn creators(all: Vec<Creator>) -> Self {
        if all.is_empty() { Self::Absent } else { Self::Creators(all) }
    }

    pub fn is_absent(&self) -> bool {
        *self == Self::Absent
    }

    /// Empty for a value that has no text of its own.
    pub fn as_str(&self) -> &str {
        match self {
            Self::Text(text) | Self::Date { text, .. } | Self::Payload { text, .. } => text,
            Self::Color { color, .. } => color,
            Self::Absent | Self::Present | Self::Creators(_) | Self::Tag { .. } => "",
        }
    }

    pub fn as_creators(&self) -> &[Creator] {
        if let Self::Creators(all) = self { all } else { &[] }
    }

    /// The text that makes Zotero store exactly this.
    pub fn stored(&self) -> String {
        match self {
            Self::Date { text, parsed: Some(parsed) } => format!("{parsed} {text}"),
            other => other.as_str().to_owned(),
        }
    }
}

impl PayloadKind {
    /// What to send for a payload's text.
    pub fn json_of(&self, text: &str) -> Result<serde_json::Value> {
        match self.format.as_str() {
            "json" => carrel_common::text::parse_json(text.as_bytes()),
            _ => Ok(text.into()),
        }
    }
}

impl Reading {
    pub const ABSENT: Self = Self::Known(Value::Absent);

    pub fn known(&self) -> Option<&Value> {
        if let Self::Known(value) = self { Some(value) } else { None }
    }

    /// As much of its text as is shown.
    pub fn as_str(&self) -> &str {
        match self {
            Self::Known(value) => value.as_str(),
            Self::Cut(text) => text,
            Self::Unreadable => "",
        }
    }

    /// Whether there is surely something.
    pub fn is_present(&self) -> bool {
        !matches!(self, Self::Known(Value::Absent) | Self::Unreadable)
    }
}

impl From<Value> for Reading {
    fn from(value: Value) -> Self {
        Self::Known(value)
    }
}
