//! Pending proposals whose ticked rows are about the same value.

use std::{
    collections::HashMap,
    hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash},
    sync::{Arc, LazyLock},
};

use carrel_common::{
    Result,
    api::{ProposalState, RowStatus},
};
use carrel_desk::Desk;
use carrel_model::{Edit, Property, Proposal, ProposalId};
use indexmap::IndexSet;
use parking_lot::Mutex;
use serde::Serialize;
use ts_rs::TS;

const MOST_NAMED: usize = 5;

/// By proposal, with the revision that they are of. The ledger keeps only a few proposals loaded.
type Known = HashMap<ProposalId, (u32, Arc<[Touch]>)>;
static KNOWN: LazyLock<Mutex<Known>> = LazyLock::new(Mutex::default);

#[derive(Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Overlap {
    pub id: ProposalId,
    pub rows: Vec<usize>,
    /// The first few of the others.
    pub with: Vec<ProposalId>,
    /// They disagree on what these values should be. Rows that they agree on are then left out.
    pub differs: bool,
}

/// Digests of which value a row sets, and to what.
struct Touch {
    row: usize,
    place: u64,
    /// `None` for a line of Extra, which leaves room for other lines.
    value: Option<u64>,
}

pub fn overlaps(desk: &Desk) -> Result<Vec<Overlap>> {
    let mut heads = desk.ledger.open_proposals()?;
    heads.retain(|head| head.state == ProposalState::Pending);
    if heads.len() < 2 {
        return Ok(Vec::new());
    }
    let mut known = Known::new();
    for head in &heads {
        let earlier = KNOWN.lock().get(&head.id).filter(|it| it.0 == head.revision).cloned();
        let now = || desk.ledger.proposal(&head.id).map(|it| (it.head.revision, touches(&it)));
        known.insert(head.id.clone(), earlier.map_or_else(now, Ok)?);
    }
    KNOWN.lock().clone_from(&known);

    let mut places = HashMap::<u64, Vec<(&ProposalId, Option<u64>)>>::new();
    for head in &heads {
        for touch in known[&head.id].1.iter() {
            places.entry(touch.place).or_default().push((&head.id, touch.value));
        }
    }
    let overlap = |id: &ProposalId, differs: bool| {
        let (mut rows, mut with) = (Vec::new(), IndexSet::new());
        for touch in known[id].1.iter() {
            let counts = |value: Option<u64>| match differs {
                true => value != touch.value,
                false => value.is_some(),
            };
            let others = places[&touch.place].iter().filter(|it| it.0 != id && counts(it.1));
            let mut others = others.take(MOST_NAMED).map(|(other, _)| *other).peekable();
            rows.extend(others.peek().map(|_| touch.row));
            with.extend(others);
        }
        let with: Vec<_> = with.into_iter().take(MOST_NAMED).cloned().collect();
        (!rows.is_empty()).then(|| Overlap { id: id.clone(), rows, with, differs })
    };
    let gravest = |id| overlap(id, true).or_else(|| overlap(id, false));
    Ok(heads.iter().filter_map(|head| gravest(&head.id)).collect())
}

fn touches(proposal: &Proposal) -> Arc<[Touch]> {
    let (rows, extra) = (proposal.rows.iter().enumerate(), Property::field("extra"));
    let ticked = rows.filter(|(_, row)| row.ticked && row.status == RowStatus::Open);
    let touches = ticked.filter_map(|(id, row)| {
        let Edit::Set { property, value } = &row.edit else { return None };
        let (property, value) = match property {
            Property::ExtraLine { .. } => (&extra, None),
            _ => (property, Some(digest(property.plain(value)))),
        };
        let place = digest((&proposal.head.connection, &proposal.card(row).target, property));
        Some(Touch { row: id, place, value })
    });
    touches.collect()
}

fn digest(of: impl Hash) -> u64 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(of)
}
