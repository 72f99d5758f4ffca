//! Groups rows into the fewest host calls, and rebuilds each call from the reviewed rows.

use std::{collections::BTreeMap, hash::Hash};

use carrel_common::{Error, Result, catalog::Dialect};
use indexmap::{IndexMap, IndexSet};

use super::{Means, Proposal, Slot, together};
use crate::bridge::{Creator, Ref, Write};

const ITEMS_PER_CALL: usize = 50;
const TAGS_PER_CALL: usize = 100;
const TRASHED_PER_CALL: usize = 100;
const MEMBERS_PER_CALL: usize = 10_000;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Call {
    pub rows: Vec<usize>,
    /// A run of the apply workflow rather than a mutation.
    pub together: bool,
}

/// Rows with equal keys can share a call. A call stays within one library, because a read-only one
/// fails it halfway.
#[derive(PartialEq, Eq, Hash)]
enum Key<'a> {
    Metadata { card: usize },
    ItemTags { card: usize },
    Tags { library: u32, add: bool },
    Members { collection: &'a Ref, add: Option<bool> },
    Trash { library: u32, trashed: bool },
    Alone(usize),
}

pub fn plan(proposal: &Proposal, ids: &[usize], means: Means) -> Vec<Call> {
    let (joint, single): (Vec<usize>, Vec<usize>) =
        ids.iter().partition(|&&id| means.together(&proposal.rows[id].slot));
    let newest = means.dialect == Dialect::V2B;
    let mut calls = Vec::new();
    for (key, rows) in group(single, |id| key(proposal, id, newest)) {
        let size = match key {
            Key::Tags { .. } => {
                calls.extend(tag_calls(proposal, &rows));
                continue;
            }
            Key::ItemTags { .. } => TAGS_PER_CALL,
            Key::Members { .. } if newest => MEMBERS_PER_CALL,
            Key::Members { .. } => ITEMS_PER_CALL,
            Key::Trash { .. } => TRASHED_PER_CALL,
            Key::Metadata { .. } | Key::Alone(_) => rows.len(),
        };
        calls.extend(rows.chunks(size).map(<[usize]>::to_vec));
    }
    // Storing a payload edits its note, and a trashed item takes no more changes, so both come last.
    calls.sort_by_key(|rows| match proposal.rows[rows[0]].slot {
        Slot::Trash => 2,
        Slot::Payload { .. } => 1,
        _ => 0,
    });
    let runs =
        together::runs(proposal, &joint).into_iter().map(|rows| Call { rows, together: true });
    runs.chain(calls.into_iter().map(|rows| Call { rows, together: false })).collect()
}

fn key(proposal: &Proposal, id: usize, newest: bool) -> Key<'_> {
    let row = &proposal.rows[id];
    let library = proposal.card(row).item.as_ref().map_or(0, |item| item.library_id);
    let add = !row.value().is_empty();
    match &row.slot {
        Slot::Field { .. } | Slot::Creators => Key::Metadata { card: row.card },
        Slot::Tag { .. } if newest => Key::ItemTags { card: row.card },
        Slot::Tag { .. } => Key::Tags { library, add },
        Slot::Membership { collection } => {
            Key::Members { collection: &collection.reference, add: (!newest).then_some(add) }
        }
        Slot::Trash => Key::Trash { library, trashed: add },
        _ => Key::Alone(id),
    }
}

fn group<T, K: Eq + Hash>(
    all: impl IntoIterator<Item = T>,
    key: impl Fn(T) -> K,
) -> IndexMap<K, Vec<T>>
where
    T: Copy,
{
    let mut groups = IndexMap::<K, Vec<T>>::new();
    for one in all {
        groups.entry(key(one)).or_default().push(one);
    }
    groups
}

/// A call gives each of its tags to each of its items, and an extra pair is not harmless: it turns an
/// automatic tag manual. So the rows are cut into full grids, by item or by tag, whichever makes fewer.
fn tag_calls(proposal: &Proposal, ids: &[usize]) -> Vec<Vec<usize>> {
    let mut names = IndexSet::new();
    let pairs: Vec<_> = ids
        .iter()
        .map(|&id| {
            (proposal.rows[id].card, names.insert_full(proposal.rows[id].slot.naming().1).0, id)
        })
        .collect();
    let by_item = grids(pairs.iter().copied(), ITEMS_PER_CALL, TAGS_PER_CALL);
    let by_tag =
        grids(pairs.iter().map(|&(card, tag, id)| (tag, card, id)), TAGS_PER_CALL, ITEMS_PER_CALL);
    let mut calls = if by_tag.len() < by_item.len() { by_tag } else { by_item };
    // The host works through the items in this order, which tells where a failed batch stopped.
    calls.iter_mut().for_each(|rows| rows.sort_by_key(|&id| proposal.rows[id].card));
    calls
}

/// Takes `(line, column, row id)` cells. Lines that have the same columns share grids.
fn grids(
    cells: impl Iterator<Item = (usize, usize, usize)>,
    max_lines: usize,
    max_columns: usize,
) -> Vec<Vec<usize>> {
    let mut lines = BTreeMap::<usize, BTreeMap<usize, usize>>::new();
    for (line, column, id) in cells {
        lines.entry(line).or_default().insert(column, id);
    }
    let mut grids = Vec::new();
    for (columns, alike) in group(lines.values(), |line| line.keys().copied().collect::<Vec<_>>()) {
        for lines in alike.chunks(max_lines) {
            for columns in columns.chunks(max_columns) {
                grids.push(
                    lines
                        .iter()
                        .flat_map(|line| columns.iter().map(|column| line[column]))
                        .collect(),
                );
            }
        }
    }
    grids
}

/// The write for one call of the plan. `file_id` is a fresh upload, for a row that attaches one.
pub fn write(proposal: &Proposal, ids: &[usize], file_id: Option<String>) -> Result<Write> {
    let rows = || ids.iter().map(|&id| &*proposal.rows[id]);
    let first = rows().next().ok_or_else(|| Error::internal("a call has no rows"))?;
    let item =
        || proposal.card(first).item.clone().ok_or_else(|| Error::internal("a row has no item"));
    let items = |present: Option<bool>| -> Vec<Ref> {
        let chosen =
            rows().filter(|row| present.is_none_or(|present| present != row.value().is_empty()));
        chosen
            .filter_map(|row| proposal.card(row).item.clone())
            .collect::<IndexSet<_>>()
            .into_iter()
            .collect()
    };
    let tags = |present: bool| -> Vec<String> {
        let chosen = rows().filter(|row| present != row.value().is_empty());
        chosen.map(|row| row.slot.naming().1).collect::<IndexSet<_>>().into_iter().collect()
    };
    let value = first.value().to_owned();
    Ok(match &first.slot {
        Slot::Field { .. } | Slot::Creators => Write::Metadata {
            item: item()?,
            fields: rows()
                .filter(|row| row.slot != Slot::Creators)
                .map(|row| (row.slot.naming().1, row.value().to_owned()))
                .collect(),
            creators: rows()
                .find(|row| row.slot == Slot::Creators)
                .map(|row| Creator::decode(row.value())),
        },
        Slot::Tag { .. } => {
            Write::Tags { items: items(None), add: tags(true), remove: tags(false) }
        }
        Slot::Membership { collection } => Write::Membership {
            collection: collection.reference.clone(),
            add: items(Some(true)),
            remove: items(Some(false)),
        },
        Slot::Trash => Write::Trash { items: items(None), trashed: !value.is_empty() },
        Slot::Note => Write::Note { note: item()?, html: value },
        Slot::NewNote => Write::NewNote { parent: item()?, html: value },
        Slot::Payload { stored, .. } => {
            Write::Payload { note: item()?, kind: stored.clone(), value: stored.value_of(&value)? }
        }
        Slot::NewAttachment { upload } => Write::Attach {
            item: item()?,
            file_id: file_id.unwrap_or_default(),
            name: value,
            content_type: upload.content_type.clone(),
        },
        Slot::NewCollection { library, parent } => {
            Write::NewCollection { name: value, library: *library, parent: parent.clone() }
        }
        Slot::NewItem { input } => {
            Write::Native { operation: "item.create".into(), input: input.clone() }
        }
        Slot::Ingest { paper, collection } => Write::Ingest {
            paper: paper.clone(),
            collection: collection.as_ref().map(|it| it.reference.clone()),
        },
        Slot::ExtraLine | Slot::Action { .. } => {
            return Err(Error::internal("this row is not a mutation"));
        }
    })
}
