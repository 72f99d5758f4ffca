//! A group has one tick, and a row is ticked only with all that it needs.

use carrel_common::{Error, Result, api::RowStatus, text};
use carrel_model::Proposal;

pub fn no_such_row(id: usize) -> Error {
    Error::invalid(
        "row_not_found",
        text!("review-proposal-no-row", n = id),
        text!("review-rows-are-numbered-0"),
    )
}

pub fn tick(proposal: &mut Proposal, ids: &[usize], ticked: bool) -> Result<()> {
    let mut chosen = vec![false; proposal.rows.len()];
    for &id in ids {
        *chosen.get_mut(id).ok_or_else(|| no_such_row(id))? = true;
    }
    let all = proposal.ids_where(|_| true);
    // A row needs only earlier ones, so one pass from the end finds all that ticking brings along.
    for unit in proposal.units(&all).rev().collect::<Vec<_>>() {
        if unit.iter().any(|&id| chosen[id]) {
            let needed = unit.iter().flat_map(|&id| &proposal.rows[id].needs).filter(|_| ticked);
            needed.for_each(|&id| chosen[id] = true);
            set(proposal, unit, ticked);
        }
    }
    spread_unticks(proposal);
    Ok(())
}

/// Unticks each group that has an unticked row, and whatever needs such a row.
pub fn spread_unticks(proposal: &mut Proposal) {
    let all = proposal.ids_where(|_| true);
    for unit in proposal.units(&all).collect::<Vec<_>>() {
        let is_off = |&id: &usize| match proposal.rows[id].status {
            RowStatus::Open => !proposal.rows[id].ticked,
            status => status == RowStatus::Blocked,
        };
        if unit.iter().any(|id| is_off(id) || proposal.rows[*id].needs.iter().any(is_off)) {
            set(proposal, unit, false);
        }
    }
}

fn set(proposal: &mut Proposal, ids: &[usize], ticked: bool) {
    for &id in ids {
        if proposal.rows[id].status == RowStatus::Open && proposal.rows[id].ticked != ticked {
            proposal.row_mut(id).ticked = ticked;
        }
    }
}
