//! A change of an item's type, with what becomes of each field that does not simply stay.

use std::ops::Range;

use carrel_common::Text;
use carrel_model::{Flag, Property, Proposal, Row, Schema, labels::label};
use serde::Serialize;
use ts_rs::TS;

use super::names::{self, NamePair};

#[derive(Debug, Serialize, TS)]
pub struct RetypingView {
    pub from: Text,
    pub to: Text,
    /// What is dropped comes first.
    pub fields: Vec<FieldFate>,
    /// Empty where they stay as they are.
    pub names: Vec<NamePair>,
}

#[derive(Debug, Serialize, TS)]
pub struct FieldFate {
    pub fate: Fate,
    pub before: Option<PlacedValue>,
    pub after: Option<PlacedValue>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, TS)]
#[serde(rename_all = "snake_case")]
#[ts(rename = "FieldOutcome")]
pub enum Fate {
    Dropped,
    Moved,
    /// A value that comes with the change.
    Set,
}

#[derive(Debug, Serialize, TS)]
pub struct PlacedValue {
    pub label: Text,
    pub text: String,
}

pub fn sets_type(row: &Row) -> bool {
    row.edit.property() == Some(&Property::ItemType)
}

pub fn view(proposal: &Proposal, unit: &Range<usize>, schema: &Schema) -> Option<RetypingView> {
    let rows = proposal.rows[unit.clone()].iter().map(|row| &**row);
    let of_type = rows.clone().find(|row| sets_type(row))?;
    let (old_type, new_type) = (of_type.before.as_str(), of_type.edit.shown().1);
    let placed = |row: &Row, text: &str| {
        (!text.is_empty()).then(|| PlacedValue { label: row.edit.label(), text: text.to_owned() })
    };
    let old = |row: &Row| match row.edit.property() {
        Some(Property::ExtraLine { .. }) => None,
        _ => placed(row, row.before.as_str()),
    };
    let new = |row: &Row| placed(row, row.edit.shown().1.as_str());
    let is_field = |row: &&Row| {
        matches!(row.edit.property(), Some(Property::Field { .. } | Property::ExtraLine { .. }))
    };
    let (cleared, mut set): (Vec<_>, Vec<_>) =
        rows.clone().filter(is_field).partition(|row| row.removes());
    let mut fields = Vec::new();
    for row in cleared {
        let (name, text) = (proposal.naming(row).1, row.before.as_str());
        let base = schema.base_name(old_type, &name);
        let has_it = |other: &&Row| other.edit.shown().1.as_str().contains(text);
        let is_its_place = |other: &&Row| {
            has_it(other)
                && schema.own_name(new_type.as_str(), base) == Some(&proposal.naming(other).1)
        };
        let heir = set.iter().position(is_its_place).or_else(|| set.iter().position(has_it));
        let heir = heir.filter(|_| !row.has_flag(Flag::LosesContent)).map(|at| set.remove(at));
        let fate = if heir.is_some() { Fate::Moved } else { Fate::Dropped };
        fields.push(FieldFate { fate, before: old(row), after: heir.and_then(new) });
        // The value that the heir had is replaced.
        fields.extend(heir.and_then(old).map(|it| FieldFate {
            fate: Fate::Set,
            before: Some(it),
            after: None,
        }));
    }
    fields.extend(set.into_iter().map(|row| FieldFate {
        fate: Fate::Set,
        before: old(row),
        after: new(row),
    }));
    fields.sort_by_key(|it| it.fate);
    let creators = rows.clone().find(|row| row.edit.property() == Some(&Property::Creators));
    Some(RetypingView {
        from: label(old_type),
        to: label(new_type.as_str()),
        fields,
        names: creators.and_then(names::of_row).unwrap_or_default(),
    })
}
