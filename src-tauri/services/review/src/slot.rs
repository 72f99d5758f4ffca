//! Which value of an item a row is about.

use carrel_common::{Error, Result, api::Reading, text::trim};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{Action, Upload};
use crate::{
    bridge::{Collection, Paper, PayloadKind, Ref, limits},
    diff,
    zotero::{
        fields,
        normalise::{self, utf16_len},
    },
};

/// The value of a [`Slot::Trash`] row for an item in the trash.
pub const TRASHED: &str = "trashed";
const MAX_COLLECTION_NAME: usize = 255;

/// Each variant says what its row's value is. The empty value always means absent.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Slot {
    /// The text. `name` is the item type's own name for the field.
    Field { name: String },
    /// A line to add to Extra.
    ExtraLine,
    /// The list as JSON.
    Creators,
    /// The tag's name. Only the apply workflow can tell that a tag is automatic.
    Tag { name: String, automatic: bool },
    /// The collection's key.
    Membership { collection: Collection },
    /// [`TRASHED`].
    Trash,
    /// The HTML.
    Note,
    /// Text, or indented JSON. `replaces` is how the old payload was stored.
    Payload { stored: PayloadKind, replaces: Option<PayloadKind> },
    /// The HTML. The row's item is the parent.
    NewNote,
    /// The file's name. The row's item is the parent.
    NewAttachment { upload: Upload },
    /// The name.
    NewCollection { library: u32, parent: Option<Ref> },
    /// The title. `input` is v2-B's `item.create`.
    NewItem { input: Value },
    /// The title or an identifier.
    Ingest { paper: Paper, collection: Option<Collection> },
    /// A summary of an operation that has no value to compare.
    Action { action: Action },
}

impl Slot {
    /// The row's kind and name, as agents see them.
    pub fn naming(&self) -> (&'static str, String) {
        match self {
            Self::Field { name } => ("field", name.clone()),
            Self::ExtraLine => ("extraLine", "extra".into()),
            Self::Creators => ("creators", "creators".into()),
            Self::Tag { name, .. } => ("tag", name.clone()),
            Self::Membership { collection } => ("collection", collection.reference.to_string()),
            Self::Trash => ("trash", "trash".into()),
            Self::Note => ("note", "note".into()),
            Self::Payload { stored, .. } => ("payload", stored.payload_type.clone()),
            Self::NewNote => ("newNote", "note".into()),
            Self::NewAttachment { upload } => ("newAttachment", upload.sha256.clone()),
            Self::NewCollection { .. } => ("newCollection", "collection".into()),
            Self::NewItem { .. } => ("newItem", "item".into()),
            Self::Ingest { .. } => ("ingest", "paper".into()),
            Self::Action { action } => ("operation", action.name()),
        }
    }

    pub fn label(&self) -> String {
        let label = match self {
            Self::Field { name } => return fields::label(name),
            Self::Payload { stored, .. } => return format!("Payload {}", stored.payload_type),
            Self::ExtraLine => "New line in Extra",
            Self::Creators => "Creators",
            Self::Tag { .. } => "Tag",
            Self::Membership { .. } => "Collection",
            Self::Trash => "Location",
            Self::Note => "Note",
            Self::NewNote => "New note",
            Self::NewAttachment { .. } => "New attachment",
            Self::NewCollection { .. } => "New collection",
            Self::NewItem { .. } => "New item",
            Self::Ingest { .. } => "Add paper",
            Self::Action { .. } => "Operation",
        };
        label.to_owned()
    }

    /// Whether the row makes something new, so that one item can have several such rows.
    pub fn creates(&self) -> bool {
        use Slot::*;
        matches!(
            self,
            NewNote
                | NewAttachment { .. }
                | NewCollection { .. }
                | NewItem { .. }
                | Ingest { .. }
                | Action { .. }
        )
    }

    /// Nothing leads to a new collection or item, or to an operation's effect, but the host's answer.
    pub fn is_known_by_answer(&self) -> bool {
        self.creates() && !matches!(self, Self::NewNote | Self::NewAttachment { .. })
    }

    /// `text` as Zotero would store it, or why the host would refuse or cut it.
    pub fn accept(&self, text: &str) -> Result<String> {
        let (value, limit, may_be_empty) = match self {
            Self::Field { name } if name == "accessDate" => {
                (access_date(text)?, limits::FIELD, true)
            }
            Self::Field { name } => (normalise::field(name, text), limits::FIELD, true),
            Self::ExtraLine => (normalise::field("line", text), limits::FIELD, false),
            Self::Tag { .. } => (normalise::name(text), limits::TAG, false),
            Self::Note | Self::NewNote => (normalise::note(text), limits::NOTE, false),
            Self::NewCollection { .. } => {
                (normalise::field("name", text), MAX_COLLECTION_NAME, false)
            }
            Self::Payload { stored, .. } => (payload(stored, text)?, usize::MAX, false),
            _ => return Err(not_editable()),
        };
        let (label, length) = (self.label(), utf16_len(&value));
        if value.is_empty() && !may_be_empty {
            return Err(Error::invalid(
                "empty_value",
                format!("{label} is empty, which Zotero's Bridge refuses."),
                "Give it some text.",
            ));
        }
        if length > limit {
            let message = format!(
                "{label} has {length} characters, and Zotero's Bridge takes {limit} at most."
            );
            return Err(Error::invalid("value_too_long", message, "Shorten it."));
        }
        Ok(value)
    }

    /// Whether the researcher can type another value in place of `value`.
    pub fn is_editable(&self, value: &str) -> bool {
        use Slot::*;
        match self {
            Tag { .. } => !value.is_empty(),
            other => matches!(
                other,
                Field { .. } | ExtraLine | Note | NewNote | NewCollection { .. } | Payload { .. }
            ),
        }
    }

    /// Whether Zotero, sent `value`, would hold `stored`.
    pub fn stored_as(&self, value: &str, stored: &str) -> bool {
        let json = |text: &str| serde_json::from_str::<Value>(text).ok();
        match self {
            _ if value == stored => true,
            Self::Field { name } if name == "ISBN" => normalise::is_hyphenated_isbn(value, stored),
            Self::ExtraLine => stored.lines().any(|line| trim(line) == value),
            Self::Payload { stored: kind, .. } if kind.format == "json" => {
                json(value).is_some_and(|value| Some(value) == json(stored))
            }
            _ => false,
        }
    }

    /// Whether writing `value` over `before` destroys something unseen, or that no undo brings back.
    pub fn loses_for_good(&self, before: &Reading, value: &str) -> bool {
        match (self, before) {
            (Self::ExtraLine, _) => false,
            (Self::Note, Reading::Known(old)) => {
                utf16_len(old) > limits::NOTE || diff::note::drops_stored_image(old, value)
            }
            (_, Reading::Known(_)) => false,
            (_, Reading::Cut(_) | Reading::Unreadable) => true,
        }
    }
}

pub(super) fn not_editable() -> Error {
    Error::invalid(
        "not_editable",
        "This change has no text to edit.",
        "Untick it, or reject the proposal.",
    )
}

fn access_date(text: &str) -> Result<String> {
    normalise::access_date(trim(text)).ok_or_else(|| {
        Error::invalid(
            "invalid_date",
            format!("Zotero would drop the access date {}.", crate::words::quote(text)),
            "Write it as 2024-05-31.",
        )
    })
}

fn payload(kind: &PayloadKind, text: &str) -> Result<String> {
    let value = kind.value_of(text)?;
    // The rest of the request needs a little room too.
    if value.to_string().len() > limits::REQUEST_BYTES - 1_000 {
        return Err(Error::invalid(
            "value_too_long",
            "The payload is over the 1 MiB that Zotero's Bridge takes.",
            "Split it, or attach it as a file.",
        ));
    }
    Ok(if kind.format == "json" { format!("{value:#}") } else { text.to_owned() })
}
