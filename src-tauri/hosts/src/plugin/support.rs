//! What single calls cannot do, and what they do besides.

use carrel_common::{Error, Result, Text, catalog::Dialect, text};
use carrel_model::{
    Card, Caution, Draft, Edit, Property, Reading, Row, Target, USER_LIBRARY, Value,
    normalise::utf16_len,
};

use super::limits;
use crate::needs_bridge;

const COLLECTION_NAME: usize = 255;

pub fn check(dialect: Dialect, card: &Card, edit: &Edit) -> Result<()> {
    let lack = match edit {
        Edit::Set { property, value } => {
            check_length(property, value)?;
            cannot_set(dialect, card, property, value)
        }
        Edit::Create(draft) => {
            draft.values.iter().try_for_each(|(property, value)| check_length(property, value))?;
            cannot_create(dialect, draft)
        }
        Edit::Ingest { .. } | Edit::Operation(_) => None,
    };
    lack.map_or(Ok(()), |what| Err(needs_bridge(what)))
}

fn cannot_set(dialect: Dialect, card: &Card, property: &Property, value: &Value) -> Option<Text> {
    let newest = dialect == Dialect::V2B;
    Some(match property {
        _ if matches!(card.target, Some(Target::Collection(_))) => {
            text!("hosts-rename-move-remove-collection")
        }
        Property::Field { .. } if card.item_type == "annotation" => {
            text!("hosts-change-annotation")
        }
        Property::Note if value.is_absent() => text!("cannot-make-note-empty"),
        Property::Payload { .. } if value.is_absent() => text!("cannot-remove-payload"),
        Property::ExtraLine { .. } if !newest => text!("cannot-add-line-extra"),
        Property::Creators if !newest => text!("cannot-change-creators"),
        Property::Trash if !newest => text!("cannot-move-anything-trash"),
        // Its dry run lets these pass, and the write fails after approval.
        Property::Tag { name } if newest && name.starts_with("status:") => {
            text!("cannot-change-status-tag-other")
        }
        Property::Field { .. }
        | Property::ExtraLine { .. }
        | Property::Creators
        | Property::Tag { .. }
        | Property::Collection { .. }
        | Property::Trash
        | Property::Note
        | Property::Payload { .. } => return None,
        Property::ItemType
        | Property::Relation { .. }
        | Property::Parent
        | Property::File
        | Property::Name
        | Property::TagColor { .. } => text!("hosts-change", label = property.label()),
    })
}

fn cannot_create(dialect: Dialect, draft: &Draft) -> Option<Text> {
    let has = |test: fn(&Property) -> bool| draft.values.keys().any(test);
    let in_group = draft.target.library_id() != USER_LIBRARY;
    Some(match draft.item_type() {
        "" if dialect == Dialect::V1Early => text!("cannot-create-collections"),
        "" => return None,
        "note" | "attachment" if !draft.is_child() => text!("hosts-create-note-attachment-without"),
        "note" | "attachment" if has(|it| matches!(it, Property::Tag { .. })) => {
            text!("hosts-tag-note-attachment-creates")
        }
        "note" if in_group && dialect == Dialect::V1Early => {
            text!("cannot-create-note-group-library")
        }
        "attachment" if draft.file.is_none() => text!("hosts-attach-link"),
        "attachment" if dialect == Dialect::V1Early => text!("cannot-attach-files"),
        "note" | "attachment" => return None,
        _ if dialect != Dialect::V2B => text!("hosts-create-item-from-fields"),
        _ if has(|it| matches!(it, Property::Relation { .. })) => {
            text!("hosts-relate-item-creates")
        }
        _ => return None,
    })
}

fn check_length(property: &Property, value: &Value) -> Result<()> {
    let (length, limit) = match (property, value) {
        (_, Value::Absent) => return Ok(()),
        // The rest of the request needs a little room too.
        (_, Value::Payload { kind, text })
            if kind.json_of(text)?.to_string().len() > limits::REQUEST_BYTES - 1_000 =>
        {
            return Err(Error::invalid(
                "value_too_long",
                text!("review-payload-over-1-mib"),
                text!("review-split-attach-file"),
            ));
        }
        (Property::Tag { name }, _) => (utf16_len(name), limits::TAG),
        (Property::Note, _) => (utf16_len(value.as_str()), limits::NOTE),
        (Property::Name, _) => (utf16_len(value.as_str()), COLLECTION_NAME),
        (Property::Field { .. } | Property::ExtraLine { .. }, _) => {
            (utf16_len(value.as_str()), limits::FIELD)
        }
        _ => return Ok(()),
    };
    crate::host::within_limit(property, length, limit)
}

pub fn side_effects(dialect: Dialect, row: &Row) -> Vec<Caution> {
    let note = match (&row.edit, &row.before) {
        (Edit::Create(draft), _)
            if draft.file.is_some() && matches!(dialect, Dialect::V1Late | Dialect::V2A) =>
        {
            text!("caution-plugin-may-link-temporary")
        }
        (Edit::Set { property: Property::Tag { .. }, value: Value::Absent }, _) => {
            text!("caution-if-tag-automatic-undo")
        }
        (Edit::Set { .. }, Reading::Known(Value::Date { text, parsed: None }))
            if can_be_read_two_ways(text) =>
        {
            text!("caution-date-read-two-ways")
        }
        _ => return Vec::new(),
    };
    vec![Caution::note(note)]
}

/// Zotero reads such a date by the language that it runs in, which can have changed since.
fn can_be_read_two_ways(date: &str) -> bool {
    let numbers: Vec<_> =
        date.split(|c: char| !c.is_ascii_digit()).filter(|it| !it.is_empty()).collect();
    let is_month = |number: &str| {
        number.len() <= 2 && number.parse().is_ok_and(|it: u8| (1..=12).contains(&it))
    };
    matches!(numbers[..], [first, second, ..] if is_month(first) && is_month(second))
}
