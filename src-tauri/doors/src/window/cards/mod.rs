//! Changes that are easier to judge as a whole than as rows, each drawn in a way of its own.

mod merge;
mod names;
mod new_item;
mod retagging;
mod retyping;
mod tree;

use carrel_common::{Text, api::RowStatus};
use carrel_model::{
    CautionLevel, Edit, Flag, Property, Proposal, Row, Schema, comparison::Wording, schema,
};
use carrel_review::cautions;
use indexmap::IndexSet;
use serde::Serialize;
use ts_rs::TS;

pub use self::tree::{TreeView, has_tree, tree};

/// What stands for all the rows of a group.
#[derive(Debug, Serialize, TS)]
pub struct GroupPicture {
    /// Those of all its rows, each once.
    pub warnings: Vec<Text>,
    #[serde(flatten)]
    pub subject: GroupSubject,
}

#[derive(Debug, Serialize, TS)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum GroupSubject {
    Merge(merge::MergeView),
    Retagging(retagging::RetaggingView),
    Retyping(retyping::RetypingView),
}

#[derive(Debug, Serialize, TS)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum RowPicture {
    NewItem(new_item::NewItemView),
    Creators { names: Vec<names::NamePair> },
}

/// `unit` are the rows of a group. A value that has moved meanwhile has three versions, which only
/// its row shows.
pub fn has_picture(proposal: &Proposal, unit: &[usize]) -> bool {
    let rows = || unit.iter().map(|&id| &*proposal.rows[id]);
    let Some(group) = rows().next().and_then(|row| row.group) else { return false };
    rows().all(|row| row.was.is_none() && row.status != RowStatus::Blocked)
        && (!proposal.groups[group].copies.is_empty()
            || rows().any(retyping::sets_type)
            || rows().all(retagging::is_about_a_tag))
}

/// It comes with the group's first row.
pub fn group_picture(
    proposal: &Proposal,
    id: usize,
    schema: &Schema,
    wording: Wording,
) -> Option<GroupPicture> {
    let group = proposal.rows[id].group?;
    let is_first = id == 0 || proposal.rows[id - 1].group != Some(group);
    let unit = is_first.then(|| proposal.unit_of(id))?;
    if !has_picture(proposal, &Vec::from_iter(unit.clone())) {
        return None;
    }
    let subject = (merge::view(proposal, &unit, schema, wording).map(GroupSubject::Merge))
        .or_else(|| retyping::view(proposal, &unit, schema).map(GroupSubject::Retyping))
        .or_else(|| retagging::view(proposal, &unit).map(GroupSubject::Retagging))?;
    // A dropped field has a line of its own.
    let is_told = |row: &Row| {
        matches!(subject, GroupSubject::Retyping(_)) && row.has_flag(Flag::LosesContent)
    };
    let all = proposal.rows[unit]
        .iter()
        .filter(|row| !is_told(row))
        .flat_map(|row| cautions(proposal.card(row), row, None));
    let warnings: IndexSet<_> =
        all.filter(|it| it.level == CautionLevel::Warning).map(|it| it.text).collect();
    Some(GroupPicture { warnings: warnings.into_iter().collect(), subject })
}

pub fn row_picture(row: &Row, schema: &Schema, wording: Wording) -> Option<RowPicture> {
    match &row.edit {
        Edit::Create(draft) if schema::is_regular(draft.item_type()) => (row.status
            != RowStatus::Differs)
            .then(|| RowPicture::NewItem(new_item::view(row, draft, schema, wording))),
        Edit::Set { property: Property::Creators, .. } if row.was.is_none() => {
            names::of_row(row).map(|names| RowPicture::Creators { names })
        }
        _ => None,
    }
}
