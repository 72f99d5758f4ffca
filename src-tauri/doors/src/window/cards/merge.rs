//! The copies of a merge side by side, and what its keeper gets from each.

use std::{collections::HashSet, ops::Range, sync::Arc};

use carrel_common::Text;
use carrel_model::{
    Object, Property, Proposal, Row, Schema, Value,
    comparison::Wording,
    labels::label,
    schema::{is_bookkeeping, is_identifier},
};
use carrel_review::{Freedom, Merge, freedom, value_for};
use serde::Serialize;
use ts_rs::TS;

#[derive(Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct MergeView {
    pub copies: Vec<CopyView>,
    pub keeper: usize,
    /// In the order of Zotero's item pane. Those that no copy has are left out.
    pub fields: Vec<MergedField>,
    pub gains: Gains,
    pub can_choose_keeper: bool,
    pub can_choose_values: bool,
}

#[derive(Debug, Serialize, TS)]
pub struct CopyView {
    /// `LIBRARY:KEY`.
    pub item: String,
    pub kind: Text,
    pub added: Option<String>,
    /// Its notes and attachments.
    pub children: usize,
}

#[derive(Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct MergedField {
    /// What `Choose` calls it. Null where the keeper's type has no such field.
    pub name: Option<String>,
    pub label: Text,
    pub identifier: bool,
    /// One for each copy.
    pub values: Vec<String>,
    /// What the keeper is left with.
    pub result: String,
    /// The copy that has the result. Null for lines that were united, or a value that was typed.
    pub source: Option<usize>,
    pub differs: bool,
}

/// What the keeper gets beside its fields.
#[derive(Debug, Default, Serialize, TS)]
pub struct Gains {
    pub notes: Vec<Text>,
    pub attachments: Vec<Text>,
    /// Attachments that it has already, of which the copy's goes to the trash.
    pub twins: Vec<Text>,
    /// Those that move over from such an attachment.
    pub annotations: usize,
    pub tags: Vec<String>,
    pub collections: Vec<String>,
    pub related: Vec<String>,
    /// The Date Added of an older copy.
    pub added: Option<String>,
}

pub fn view(
    proposal: &Proposal,
    unit: &Range<usize>,
    schema: &Schema,
    wording: Wording,
) -> Option<MergeView> {
    let rows = &proposal.rows[unit.clone()];
    let group = &proposal.groups[rows.first()?.group?];
    let merge = Merge::of(group)?;
    let keeper = merge.all.iter().position(|it| *it == merge.keeper)?;
    let own: Vec<_> = rows
        .iter()
        .filter(|row| proposal.card(row).target.as_ref() == Some(&merge.keeper))
        .collect();
    let free = freedom(proposal, unit, &merge);
    let copy_view = |it: &Arc<Object>| CopyView {
        item: it.target.reference().map(ToString::to_string).unwrap_or_default(),
        kind: label(it.item_type()),
        added: Some(it.field("dateAdded").to_owned()).filter(|it| !it.is_empty()),
        children: it.children.as_ref().map_or(0, Vec::len),
    };
    Some(MergeView {
        copies: group.copies.iter().map(copy_view).collect(),
        keeper,
        fields: fields(&group.copies, keeper, &own, schema, wording),
        gains: gains(proposal, rows, &merge, wording),
        can_choose_keeper: free == Freedom::KeeperToo,
        can_choose_values: free >= Freedom::Values,
    })
}

/// `own` are the rows that change the keeper.
fn fields(
    copies: &[Arc<Object>],
    keeper: usize,
    own: &[&Arc<Row>],
    schema: &Schema,
    wording: Wording,
) -> Vec<MergedField> {
    let field = |like: &Object, property: Property, fits: bool| {
        let words = |value: &Value| match value {
            Value::Creators(all) => {
                super::new_item::byline(all, schema.primary_role(like.item_type()), wording)
            }
            value => wording.readable(&property, value),
        };
        let values: Vec<_> =
            copies.iter().map(|it| value_for(schema, like, it, &property)).collect();
        let set = own.iter().find(|row| row.edit.property() == Some(&property));
        let result = set.map_or(values[keeper].clone(), |row| row.edit.shown().1);
        let has_result = |at: &usize| property.same(&values[*at], &result);
        let name = property.api_key(&like.target).unwrap_or_default();
        values.iter().chain([&result]).any(|it| !it.is_absent()).then(|| MergedField {
            name: fits.then(|| name.to_owned()),
            label: property.label(),
            identifier: is_identifier(name),
            values: values.iter().map(words).collect(),
            result: words(&result),
            source: [keeper].into_iter().chain(0..copies.len()).find(has_result),
            differs: !(0..copies.len()).all(|at| has_result(&at)),
        })
    };
    let kept = &copies[keeper];
    let mut all: Vec<_> = super::new_item::pane_order(schema, kept.item_type())
        .filter_map(|property| field(kept, property, true))
        .collect();
    let mut homeless = HashSet::new();
    for copy in copies {
        for name in schema.fields(copy.item_type()).filter(|name| !is_bookkeeping(name)) {
            let base = schema.base_name(copy.item_type(), name);
            if schema.own_name(kept.item_type(), base).is_none() && homeless.insert(base) {
                all.extend(field(copy, Property::field(name), false));
            }
        }
    }
    all
}

fn gains(proposal: &Proposal, rows: &[Arc<Row>], merge: &Merge, wording: Wording) -> Gains {
    let mut gains = Gains::default();
    for row in rows {
        let (card, (property, value)) = (proposal.card(row), row.edit.shown());
        let name = || Wording { names: &row.names, ..wording }.readable(&property, &value);
        match (&property, card.item_type.as_str()) {
            (Property::Parent, "annotation") => gains.annotations += 1,
            (Property::Parent, "note") => gains.notes.push(card.title.clone()),
            (Property::Parent, _) => gains.attachments.push(card.title.clone()),
            (Property::Trash, "attachment") => gains.twins.push(card.title.clone()),
            _ if card.target.as_ref() != Some(&merge.keeper) || value.is_absent() => {}
            (Property::Field { name }, _) if name == "dateAdded" => {
                gains.added = Some(value.as_str().to_owned())
            }
            (Property::Tag { name }, _) => gains.tags.push(name.clone()),
            (Property::Collection { .. }, _) => gains.collections.push(name()),
            (Property::Relation { predicate, .. }, _) if predicate == Property::RELATED => {
                gains.related.push(name())
            }
            _ => {}
        }
    }
    gains
}
