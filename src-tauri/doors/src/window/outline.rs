//! The order in which a proposal is read: as cards, and for a large one as kinds of change.

use std::{
    cmp::Reverse,
    hash::{DefaultHasher, Hash, Hasher},
};

use carrel_common::{
    Text,
    api::{ProposalState, RowStatus},
    text,
};
use carrel_model::{
    Edit, Flag, Origin, Property, Proposal, Row,
    maps::{HashMap, IndexMap},
};
use carrel_review::ChangeKind;
use serde::Serialize;
use ts_rs::TS;

use super::cards::{has_picture, has_tree};

/// Fewer identical changes are quicker to read in their items' cards.
const FOLD_FROM: usize = 3;
/// With more changes to read than this, a proposal opens on its summary.
const MOST_AS_CARDS: usize = 25;
/// A kind is split by its new values only while they are few enough to take in at a glance.
const MOST_VALUES: usize = 4;

#[derive(Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Outline {
    /// The same for as long as the rest is, and the statuses of a pending proposal are.
    pub stamp: String,
    /// The cards, removals first. Each row is in exactly one.
    pub blocks: Vec<Block>,
    /// Empty for a proposal that is small enough to read as cards.
    pub kinds: Vec<Kind>,
    /// The rows that have a warning, those with the rarest first.
    pub flagged: Vec<usize>,
    /// It changes collections themselves, which `Tree` shows.
    pub has_tree: bool,
}

#[derive(Debug, Hash, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Block {
    /// The same change on many items, rather than the changes to one item.
    pub folded: bool,
    /// Its rows are this group, and have one tick.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub group: Option<usize>,
    /// Its first row has a picture that stands for all of them.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub pictured: Option<bool>,
    pub rows: Vec<usize>,
}

#[derive(Debug, Hash, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Kind {
    /// Stays while rows come and go.
    pub key: String,
    /// Such as "386 change only case".
    pub title: Text,
    /// The field that its rows change.
    pub field: Option<Text>,
    pub removes: bool,
    /// All its rows make the same change, so one edit serves them all.
    pub alike: bool,
    /// One row stands for each group.
    pub rows: Vec<usize>,
}

/// What takes time to find out about a row.
#[derive(Debug, Clone, PartialEq)]
pub struct Traits {
    pub kind: ChangeKind,
    pub flags: Vec<Flag>,
    pub irreversible: bool,
}

/// `traits` is by row id.
pub fn outline(proposal: &Proposal, traits: &[Traits]) -> Outline {
    let (blocks, flagged) = (blocks(proposal), flagged(traits));
    let to_read = |block: &Block| match block.folded || block.group.is_some() {
        true => 1,
        false => block.rows.len(),
    };
    let undoes_several = matches!(&proposal.head.origin, Origin::Undo { of } if of.len() > 1);
    let most = if undoes_several { 1 } else { MOST_AS_CARDS };
    let is_large = blocks.iter().map(to_read).sum::<usize>() > most;
    let is_pending = proposal.head.state == ProposalState::Pending;
    let open = is_pending.then(|| Vec::from_iter(proposal.rows.iter().map(|row| row.status as u8)));
    let kinds = if is_large { kinds(proposal, traits) } else { Vec::new() };
    Outline {
        stamp: stamp_of(&(&blocks, &kinds, &flagged, open)),
        blocks,
        kinds,
        flagged,
        has_tree: has_tree(proposal),
    }
}

fn stamp_of(content: &impl Hash) -> String {
    let mut hasher = DefaultHasher::new();
    content.hash(&mut hasher);
    format!("{:x}", hasher.finish())
}

/// Each note deserves a look, and so does each item that leaves the library.
fn folds(row: &Row) -> bool {
    !matches!(row.edit.property(), None | Some(Property::Note | Property::Payload { .. }))
        && row.group.is_none()
        && !row.trashes()
}

fn blocks(proposal: &Proposal) -> Vec<Block> {
    let rows = || proposal.rows.iter().enumerate();
    let mut alike = IndexMap::<_, Vec<usize>>::default();
    for (id, row) in rows().filter(|(_, row)| folds(row)) {
        let change = (&row.edit, &row.original, &row.before, &row.was, &row.cautions);
        alike.entry(change).or_default().push(id);
    }
    let folded: Vec<_> = alike.into_values().filter(|rows| rows.len() >= FOLD_FROM).collect();
    let mut is_folded = vec![false; proposal.rows.len()];
    folded.iter().flatten().for_each(|&id| is_folded[id] = true);

    let mut cards = IndexMap::<_, Vec<usize>>::default();
    for (id, row) in rows().filter(|(id, _)| !is_folded[*id]) {
        cards.entry(row.group.ok_or(row.card)).or_default().push(id);
    }
    let cards = cards.into_iter().map(|(of, rows)| Block {
        folded: false,
        group: of.ok(),
        pictured: has_picture(proposal, &rows).then_some(true),
        rows,
    });
    let folded =
        folded.into_iter().map(|rows| Block { folded: true, group: None, pictured: None, rows });
    let mut all: Vec<_> = cards.chain(folded).collect();
    all.sort_by_cached_key(|block| {
        let rows = || block.rows.iter().map(|&id| &*proposal.rows[id]);
        (!rows().any(Row::trashes), !rows().all(Row::removes))
    });
    all
}

fn flagged(traits: &[Traits]) -> Vec<usize> {
    let mut counts = HashMap::<Flag, usize>::default();
    traits.iter().flat_map(|it| &it.flags).for_each(|flag| *counts.entry(*flag).or_default() += 1);
    let mut rows: Vec<_> = (0..traits.len()).filter(|&id| !traits[id].flags.is_empty()).collect();
    rows.sort_by_cached_key(|&id| traits[id].flags.iter().map(|it| (counts[it], *it)).min());
    rows
}

/// What the rows of one line of the summary share.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Sort<'a> {
    Rows { kind: ChangeKind, field: Option<&'a Property> },
    Groups { operation: &'a str },
}

fn kinds(proposal: &Proposal, traits: &[Traits]) -> Vec<Kind> {
    let (all, mut sorts) = (proposal.ids_where(|_| true), IndexMap::<_, Vec<usize>>::default());
    for unit in proposal.units(&all) {
        let can_go = |id: &&usize| {
            !matches!(proposal.rows[**id].status, RowStatus::Unchanged | RowStatus::Blocked)
        };
        let lead = *unit.iter().find(can_go).unwrap_or(&unit[0]);
        let (row, kind) = (&proposal.rows[lead], traits[lead].kind);
        let is_field =
            |it: &&Property| matches!(it, Property::Field { .. }) && kind != ChangeKind::Unchanged;
        let sort = match row.group.map(|group| &proposal.groups[group].change["operation"]) {
            Some(operation) => Sort::Groups { operation: operation.as_str().unwrap_or_default() },
            None => Sort::Rows { kind, field: row.edit.property().filter(is_field) },
        };
        sorts.entry(sort).or_default().push(lead);
    }
    let mut kinds = Vec::new();
    for (sort, rows) in sorts {
        let gravest = rows.iter().flat_map(|&id| proposal.unit_of(id)).map(|id| traits[id].kind);
        let rank = gravest.min();
        for (shared, rows) in by_value(proposal, rows) {
            kinds.push((rank, kind(proposal, sort, shared, rows)));
        }
    }
    kinds.sort_by_key(|(rank, kind)| (!kind.removes, *rank, Reverse(kind.rows.len())));
    kinds.into_iter().map(|(_, kind)| kind).collect()
}

/// Sets apart the rows that make one and the same change. The rest stay together, like by like.
fn by_value(proposal: &Proposal, rows: Vec<usize>) -> Vec<(Option<&Edit>, Vec<usize>)> {
    let mut values = IndexMap::<_, Vec<usize>>::default();
    for id in rows {
        let row = &proposal.rows[id];
        values.entry(folds(row).then_some(&row.edit)).or_default().push(id);
    }
    let is_shared =
        |edit: &Option<&Edit>, rows: &[usize]| edit.is_some() && rows.len() >= FOLD_FROM;
    let shared = values.iter().filter(|(edit, rows)| is_shared(edit, rows)).count();
    let covered = values.iter().filter(|(edit, rows)| is_shared(edit, rows)).map(|it| it.1.len());
    // A few titles that happen to be equal are no kind of their own.
    let splits =
        shared <= MOST_VALUES && covered.sum::<usize>() * 2 > values.values().map(Vec::len).sum();
    let (mut apart, rest): (Vec<_>, Vec<_>) =
        values.into_iter().partition(|(edit, rows)| splits && is_shared(edit, rows));
    let rest: Vec<_> = rest.into_iter().flat_map(|(_, rows)| rows).collect();
    apart.extend((!rest.is_empty()).then_some((None, rest)));
    apart
}

fn kind(proposal: &Proposal, sort: Sort, shared: Option<&Edit>, rows: Vec<usize>) -> Kind {
    let (n, first) = (rows.len(), &proposal.rows[rows[0]]);
    let (title, field) = match (sort, first.group) {
        (Sort::Rows { kind, field }, _) => (kind.counted(n), field.map(Property::label)),
        (_, Some(group)) if n == 1 => (proposal.groups[group].title.clone(), None),
        (Sort::Groups { operation }, _) => (groups_counted(operation, n), None),
    };
    let removes = rows.iter().any(|&id| {
        let unit = || proposal.unit_of(id).map(|id| &*proposal.rows[id]);
        unit().any(Row::trashes) || unit().all(Row::removes)
    }) && first.status != RowStatus::Unchanged;
    Kind { key: stamp_of(&(sort, shared)), title, field, removes, alike: shared.is_some(), rows }
}

fn groups_counted(operation: &str, n: usize) -> Text {
    match operation {
        "item.merge" => text!("kind-merges", n),
        "tag.rename" => text!("kind-tag-renames", n),
        "tag.remove" => text!("kind-tag-removals", n),
        "collection.trash" => ChangeKind::TrashCollection.counted(n),
        _ => text!("kind-groups", n),
    }
}
