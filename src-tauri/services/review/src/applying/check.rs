//! Holds approved rows against a fresh read, just before they are sent.

use std::collections::BTreeMap;

use carrel_common::{Error, Result, api::RowStatus, text};
use carrel_hosts::Host;
use carrel_model::{Edit, Object, Property, Proposal, Reading, Row, Snapshot, Target};
use indexmap::IndexMap;

use crate::rows::{OwnValues, apply_to, check_object, check_target, now_of};

pub struct Checked {
    /// The rows that are not to be sent after all, each with its new status.
    pub ended: BTreeMap<usize, Row>,
    /// The library as the other rows leave it.
    pub after: Snapshot,
}

/// A group stops as a whole, and with it whatever needs one of its rows.
pub fn check(host: &dyn Host, proposal: &Proposal, ids: &[usize], library: &Snapshot) -> Checked {
    let (mut checked, own) =
        (Checked { ended: BTreeMap::new(), after: library.clone() }, OwnValues::of(proposal));
    for unit in proposal.units(ids) {
        for &id in unit {
            let mut row = (*proposal.rows[id]).clone();
            if let Err(error) = check_row(host, proposal, &mut row, &checked.after, library, &own) {
                row.end(RowStatus::Failed, error);
            }
            if row != *proposal.rows[id] {
                checked.ended.insert(id, row);
            }
        }
        let status = |id: usize| checked.ended.get(&id).unwrap_or(&proposal.rows[id]).status;
        let is_lost = |id: usize| {
            matches!(
                status(id),
                RowStatus::Stale | RowStatus::Failed | RowStatus::Skipped | RowStatus::Declined
            )
        };
        let left: Vec<_> =
            unit.iter().copied().filter(|&id| status(id) == RowStatus::Queued).collect();
        let is_held_up = proposal.unit_of(unit[0]).any(is_lost)
            || left.iter().any(|&id| proposal.rows[id].needs.iter().any(|&it| is_lost(it)));
        let end = match is_held_up {
            true => Some((RowStatus::Skipped, text!("apply-held-up"))),
            false => check_result(host, proposal, &left, &checked.after)
                .err()
                .map(|error| (RowStatus::Failed, error.into())),
        };
        for id in left {
            match end.clone() {
                None => apply_to(&mut checked.after, proposal, &proposal.rows[id]),
                Some((status, why)) => checked
                    .ended
                    .entry(id)
                    .or_insert_with(|| (*proposal.rows[id]).clone())
                    .end(status, why),
            }
        }
    }
    checked
}

fn check_row(
    host: &dyn Host,
    proposal: &Proposal,
    row: &mut Row,
    now: &Snapshot,
    library: &Snapshot,
    own: &OwnValues,
) -> Result<()> {
    let (card, is_queued) = (proposal.card(row), row.status == RowStatus::Queued);
    let reading = now_of(now, proposal, row)?;
    if row.before != Reading::Unreadable && row.edit.request().is_none() && !row.is_before(&reading)
    {
        if row.holds_in(&reading) {
            row.offer(reading)
        } else {
            row.find_stale(reading)
        }
        return Ok(());
    }
    if !is_queued {
        return Ok(());
    }
    host.check(card, &row.edit)?;
    if let Some(news) = own.check(library, card.target.as_ref(), row) {
        row.end(RowStatus::Stale, text!("apply-added-since", news));
        return Ok(());
    }
    let is_meant = row.despite_trash || row.edit.property() == Some(&Property::Trash);
    if card.target.as_ref().is_some_and(|target| now.is_in_trash(target)) && !is_meant {
        return Err(Error::invalid("in_trash", text!("apply-item-been-moved-trash"), ""));
    }
    let (target, values) = match (&row.edit, &card.target) {
        (Edit::Set { property, value }, Some(target)) => {
            check_target(now, now.object(target)?, property, value)?;
            (target, vec![(property, value)])
        }
        (Edit::Create(draft), _) => (&draft.target, draft.values.iter().collect()),
        _ => return Ok(()),
    };
    for (property, value) in values.into_iter().filter(|(_, value)| !value.is_absent() && !is_meant)
    {
        let place = match property {
            Property::Collection { key } => target.collection(key),
            Property::Parent => target.sibling(value.as_str()),
            _ => continue,
        };
        if now.is_in_trash(&now.object(&place)?.target) {
            return Err(Error::invalid("in_trash", text!("apply-place-in-trash"), ""));
        }
    }
    Ok(())
}

/// The objects must be sound once all of a unit's rows are written.
fn check_result(host: &dyn Host, proposal: &Proposal, ids: &[usize], now: &Snapshot) -> Result<()> {
    let mut results = IndexMap::<&Target, Object>::new();
    for row in ids.iter().map(|&id| &proposal.rows[id]) {
        if let (Edit::Set { property, value }, Some(target)) =
            (&row.edit, &proposal.card(row).target)
            && !matches!(property, Property::Tag { .. } | Property::Trash | Property::Note)
        {
            let object = now.object(target)?;
            results
                .entry(target)
                .or_insert_with(|| (**object).clone())
                .set(property, value.clone());
        }
    }
    results.iter().try_for_each(|(target, after)| {
        check_object(host.schema(), now.find(target).map(|it| &**it), after)
    })
}
