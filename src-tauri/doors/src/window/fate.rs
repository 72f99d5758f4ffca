//! What became of a proposal after it ended: in later proposals, and in Zotero itself.

use std::{
    borrow::Cow,
    collections::{BTreeMap, BTreeSet, HashMap},
    sync::Arc,
};

use carrel_common::{
    Result,
    api::{ProposalState, RowStatus},
};
use carrel_desk::Desk;
use carrel_hosts::Wants;
use carrel_ledger::Undone;
use carrel_model::{
    Edit, Head, Property, Proposal, ProposalId, Reading, Ref, Row, Snapshot, Target, Value,
};
use indexmap::{IndexMap, IndexSet};
use serde::Serialize;
use ts_rs::TS;

/// How many objects are read again when an entry is opened. Zotero Agents takes a call for each.
const READ_BY_BRIDGE: usize = 5_000;
const READ_BY_PLUGIN: usize = 200;

/// Of a proposal together with those that Review again made of it, which are the same job.
#[derive(Debug, Default, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct FateView {
    pub continued: Option<Continued>,
    pub undone: Undone,
    pub undone_by: Option<ProposalId>,
    /// A later proposal that wrote over one of its values.
    pub changed_by: Option<ProposalId>,
}

/// The last proposal that offered its unwritten rows again.
#[derive(Debug, Serialize, TS)]
pub struct Continued {
    pub id: ProposalId,
    pub state: ProposalState,
}

#[derive(Debug, Default, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct ChangedInZotero {
    /// Those whose value is not the last that Carrel wrote there.
    pub rows: Vec<usize>,
    /// How many of its objects were read, and how many it wrote to.
    pub read: usize,
    pub written: usize,
}

/// Of several proposals as one job, such as those of a task or a bundle.
#[derive(Debug, Serialize, TS)]
pub struct UndoingView {
    pub undone: Undone,
    /// When the latest undo was applied.
    pub at: Option<String>,
    /// By proposal.
    pub each: BTreeMap<String, Undone>,
}

/// An id that this ledger does not have counts for nothing.
pub fn undoing(desk: &Desk, ids: Vec<String>) -> Result<UndoingView> {
    let all = desk.ledger.undoing(&Vec::from_iter(ids.iter().map(String::as_str)))?;
    let own = |id: String| desk.ledger.undoing(&[&id]).map(|it| (id, it.undone));
    Ok(UndoingView {
        undone: all.undone,
        at: all.by.map(|it| it.applied_at.or(it.decided_at).unwrap_or(it.created_at).to_string()),
        each: ids.into_iter().map(own).collect::<Result<_>>()?,
    })
}

pub fn fate(desk: &Desk, head: &Head) -> Result<FateView> {
    let (mut view, mut undone) = (FateView::default(), Vec::new());
    let (mut parts, mut next) = (Vec::new(), Some(head.clone()));
    while let Some(part) = next {
        let fate = desk.ledger.fate(&part.id)?;
        next = desk.ledger.continuation_of(&part.id)?;
        undone.extend(part.applied_at.map(|_| fate.undone));
        view.undone_by = fate.undone_by.or(view.undone_by);
        parts.push((part, fate.changed_by));
    }
    let is_other = |id: &ProposalId| parts.iter().all(|(part, _)| part.id != *id);
    view.changed_by = parts.iter().filter_map(|(_, by)| by.clone()).rfind(is_other);
    view.continued =
        parts[1..].last().map(|(last, _)| Continued { id: last.id.clone(), state: last.state });
    view.undone = undone
        .into_iter()
        .reduce(|all, part| if all == part { all } else { Undone::Partly })
        .unwrap_or_default();
    Ok(view)
}

/// With its rows as they ended, which for some was only after Review again.
pub fn as_ended(desk: &Desk, id: &str) -> Result<Arc<Proposal>> {
    let stored = desk.ledger.proposal(id)?;
    let Cow::Owned(mut whole) = desk.review.as_continued(&stored)? else { return Ok(stored) };
    whole.head.tally = whole.tally();
    whole.head.applied_at = whole.rows.iter().filter_map(|row| row.written_at).max();
    Ok(whole.into())
}

pub fn is_undone(desk: &Desk, head: &Head) -> Result<bool> {
    Ok(head.applied_at.is_some() && fate(desk, head)?.undone == Undone::Wholly)
}

pub fn fate_of(desk: &Desk, id: &str) -> Result<FateView> {
    fate(desk, &desk.ledger.proposal(id)?.head)
}

/// Reads what the proposal wrote again. What a later proposal or an undo wrote is no edit in Zotero.
pub async fn changed_in_zotero(desk: &Desk, id: &str) -> Result<ChangedInZotero> {
    let proposal = as_ended(desk, id)?;
    let mut left = values_left(&proposal);
    let objects: IndexSet<_> = left.keys().map(|(target, _)| target.clone()).collect();
    if objects.is_empty() || proposal.head.state.is_open() {
        return Ok(ChangedInZotero::default());
    }
    let linked = desk.connections.get(&proposal.head.connection)?.link().await?;
    desk.connections.expect_library(&linked, proposal.head.library.as_ref())?;
    let most = if linked.host.about().has_bridge { READ_BY_BRIDGE } else { READ_BY_PLUGIN };
    left.retain(|(target, _), _| objects.get_index_of(target) < Some(most));
    let mut wants = Wants::default();
    for (target, property) in left.keys() {
        wants.of(target.clone()).with(property.clone());
    }
    let now = linked.host.read(&wants).await?;
    left.retain(|(target, property), (_, value)| differs(&now, target, property, value));

    let items: IndexSet<_> = left.keys().filter_map(|(target, _)| target.item().cloned()).collect();
    let latest = latest_values(desk, &proposal.head, &Vec::from_iter(items))?;
    let FateView { undone_by, changed_by, .. } = fate_of(desk, id)?;
    left.retain(|(target, property), _| match latest.get(&(target.clone(), place(property))) {
        Some((property, value)) => differs(&now, target, property, value),
        // Only items have a timeline. Of anything else, any later write may be the cause.
        None => target.item().is_some() || (undone_by.is_none() && changed_by.is_none()),
    });
    let rows: BTreeSet<_> = left.into_values().map(|(row, _)| row).collect();
    Ok(ChangedInZotero {
        rows: rows.into_iter().collect(),
        read: objects.len().min(most),
        written: objects.len(),
    })
}

/// The value that it left in each place, and the row that wrote it.
fn values_left(proposal: &Proposal) -> IndexMap<(Target, Property), (usize, Value)> {
    let mut left = IndexMap::new();
    for (id, row) in proposal.rows.iter().enumerate() {
        let Some(target) = proposal.target(row).filter(|_| row.status == RowStatus::Verified)
        else {
            continue;
        };
        for (property, value) in values_of(row) {
            left.insert((target.clone(), property), (id, value));
        }
    }
    left
}

/// A creation stands for as long as it is outside the trash, and an item has its title or text.
fn values_of(row: &Row) -> Vec<(Property, Value)> {
    match &row.edit {
        Edit::Set { property: property @ Property::ExtraLine { .. }, value } => {
            vec![(property.clone(), value.clone())]
        }
        Edit::Set { property, value } => {
            let stored = row.actual.as_ref().and_then(Reading::known);
            vec![(property.clone(), stored.unwrap_or(value).clone())]
        }
        _ if row.created.is_none() => Vec::new(),
        Edit::Create(draft) if draft.file.is_none() && draft.target.item().is_some() => {
            vec![(Property::Trash, Value::Absent), row.edit.shown()]
        }
        _ => vec![(Property::Trash, Value::Absent)],
    }
}

/// The last value that any proposal wrote to each place of these items.
fn latest_values(
    desk: &Desk,
    head: &Head,
    items: &[Ref],
) -> Result<HashMap<(Target, Property), (Property, Value)>> {
    let mut changes = desk.ledger.timeline(items, usize::MAX)?;
    changes.retain(|it| it.head.connection == head.connection);
    changes.sort_by_key(|it| (it.written_at, it.id));
    let mut latest = HashMap::new();
    for change in changes {
        let made = change.row.created.as_ref().map(Target::from);
        let Some(target) = made.or(change.card.target) else { continue };
        for (property, value) in values_of(&change.row) {
            latest.insert((target.clone(), place(&property)), (property, value));
        }
    }
    Ok(latest)
}

/// Extra and its lines overwrite each other.
fn place(property: &Property) -> Property {
    match property {
        Property::ExtraLine { .. } => Property::field("extra"),
        other => other.clone(),
    }
}

/// A value that is cut or hidden is not known to differ.
fn differs(now: &Snapshot, target: &Target, property: &Property, value: &Value) -> bool {
    match now.get(target, property) {
        Ok(reading) => reading.known().is_some() && !property.holds(value, reading),
        Err(error) => error.code == target.not_found().code,
    }
}
