//! The kinds of change that a large proposal is summed up by.

use carrel_common::{Text, api::RowStatus, text};
use carrel_model::{Card, Edit, Property, Reading, Row, Value, schema};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// In the order of a summary: what takes something away, what replaces it, and what only adds.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum ChangeKind {
    Trash,
    TrashCollection,
    Empty,
    RemoveTag,
    LeaveCollection,
    /// A relation, a line of Extra, a payload or a tag's colour.
    RemoveOther,
    Operation,
    /// The old value cannot be read whole.
    Overwrite,
    ItemType,
    Words,
    Identifier,
    Date,
    Creators,
    Note,
    Move,
    Rename,
    Other,
    Punctuation,
    Spacing,
    Case,
    Fill,
    AddTag,
    JoinCollection,
    /// A relation or a line of Extra.
    AddOther,
    Restore,
    NewItem,
    NewNote,
    NewAttachment,
    NewCollection,
    Unchanged,
}

pub fn kind_of(card: &Card, row: &Row) -> ChangeKind {
    use ChangeKind as Kind;
    let (property, value) = match &row.edit {
        _ if row.status == RowStatus::Unchanged => return Kind::Unchanged,
        Edit::Set { property, value } => (property, value),
        Edit::Operation(_) => return Kind::Operation,
        Edit::Ingest { .. } => return Kind::NewItem,
        Edit::Create(draft) => {
            return match draft.item_type() {
                "" => Kind::NewCollection,
                "note" => Kind::NewNote,
                "attachment" => Kind::NewAttachment,
                _ => Kind::NewItem,
            };
        }
    };
    let either = |adds, removes| if value.is_absent() { removes } else { adds };
    match (property, &row.before) {
        (Property::Trash, _) if card.item().is_some() => either(Kind::Trash, Kind::Restore),
        (Property::Trash, _) => either(Kind::TrashCollection, Kind::Restore),
        (Property::Tag { .. }, _) => either(Kind::AddTag, Kind::RemoveTag),
        (Property::Collection { .. }, _) => either(Kind::JoinCollection, Kind::LeaveCollection),
        (Property::Relation { .. } | Property::ExtraLine { .. }, _) => {
            either(Kind::AddOther, Kind::RemoveOther)
        }
        (Property::Payload { .. } | Property::TagColor { .. } | Property::File, _) => {
            either(Kind::Other, Kind::RemoveOther)
        }
        (Property::Parent, _) => Kind::Move,
        (Property::Name, _) => Kind::Rename,
        (Property::ItemType, _) => Kind::ItemType,
        _ if value.is_absent() => Kind::Empty,
        (_, Reading::Cut(_) | Reading::Unreadable) => Kind::Overwrite,
        (_, Reading::Known(Value::Absent)) => Kind::Fill,
        (Property::Note, _) => Kind::Note,
        (Property::Creators, _) => Kind::Creators,
        (Property::Field { name }, _) if schema::is_date(name) => Kind::Date,
        (Property::Field { name }, _) if schema::is_identifier(name) => Kind::Identifier,
        (Property::Field { .. }, old) => of_text(old.as_str(), value.as_str()),
    }
}

/// The least that sets two texts apart.
fn of_text(old: &str, new: &str) -> ChangeKind {
    fn kept(text: &str, keep: fn(&char) -> bool) -> impl Iterator<Item = char> {
        // A Greek sigma has two small forms.
        let small = text.chars().filter(keep).flat_map(char::to_lowercase);
        small.map(|c| if c == 'ς' { 'σ' } else { c })
    }
    let same = |keep| kept(old, keep).eq(kept(new, keep));
    let printed = |c: &char| !c.is_whitespace();
    if same(|_| true) {
        ChangeKind::Case
    } else if old.chars().filter(printed).eq(new.chars().filter(printed)) {
        ChangeKind::Spacing
    } else if same(|c| c.is_alphanumeric()) {
        ChangeKind::Punctuation
    } else {
        ChangeKind::Words
    }
}

impl ChangeKind {
    /// Such as "386 change only case".
    pub fn counted(self, n: usize) -> Text {
        match self {
            Self::Trash => text!("kind-trash", n),
            Self::TrashCollection => text!("kind-trash-collection", n),
            Self::Empty => text!("kind-empty", n),
            Self::RemoveTag => text!("kind-remove-tag", n),
            Self::LeaveCollection => text!("kind-leave-collection", n),
            Self::RemoveOther => text!("kind-remove-other", n),
            Self::Operation => text!("kind-operation", n),
            Self::Overwrite => text!("kind-overwrite", n),
            Self::ItemType => text!("kind-item-type", n),
            Self::Words => text!("kind-words", n),
            Self::Identifier => text!("kind-identifier", n),
            Self::Date => text!("kind-date", n),
            Self::Creators => text!("kind-creators", n),
            Self::Note => text!("kind-note", n),
            Self::Move => text!("kind-move", n),
            Self::Rename => text!("kind-rename", n),
            Self::Other => text!("kind-other", n),
            Self::Punctuation => text!("kind-punctuation", n),
            Self::Spacing => text!("kind-spacing", n),
            Self::Case => text!("kind-case", n),
            Self::Fill => text!("kind-fill", n),
            Self::AddTag => text!("kind-add-tag", n),
            Self::JoinCollection => text!("kind-join-collection", n),
            Self::AddOther => text!("kind-add-other", n),
            Self::Restore => text!("kind-restore", n),
            Self::NewItem => text!("kind-new-item", n),
            Self::NewNote => text!("kind-new-note", n),
            Self::NewAttachment => text!("kind-new-attachment", n),
            Self::NewCollection => text!("kind-new-collection", n),
            Self::Unchanged => text!("kind-unchanged", n),
        }
    }
}
