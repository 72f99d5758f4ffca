//! Shows a value that has moved as was, is and proposed, before the researcher decides on it.

use carrel_common::{
    Result,
    api::{ProposalState, RowStatus},
};
use carrel_model::{Flag, Proposal, Row, Snapshot};
use jiff::{SignedDuration, Timestamp};

use crate::{
    flagging::surroundings,
    rows::{Depth, OwnValues, apply_to, expect_same_items, now_of, spread_unticks, wants_of},
    service::{OwnLink, Review},
};

/// Values read this recently are not read again for a look. They always are before a write.
const FRESH: SignedDuration = SignedDuration::from_secs(20);

impl Review {
    pub async fn refresh(&self, id: &str) -> Result<()> {
        let shown = self.ledger.proposal(id)?;
        if shown.head.state != ProposalState::Pending
            || Timestamp::now().duration_since(shown.head.read_at) < FRESH
        {
            return Ok(());
        }
        let mut fresh = (*shown).clone();
        let link = self.link_for(&shown.head).await?;
        let now = read(&link, &shown).await?;
        let has_moved = catch_up(&link, &mut fresh, now).await?;
        self.change(id, |proposal| {
            // A tick, an edit or a decision made during the reads stands.
            if proposal.head.state == ProposalState::Pending
                && proposal.head.revision == shown.head.revision
            {
                proposal.rows = fresh.rows;
                proposal.head.read_at = Timestamp::now();
                proposal.head.revision += u32::from(has_moved);
            }
            Ok(())
        })
    }
}

fn is_undecided(row: &Row) -> bool {
    matches!(row.status, RowStatus::Open | RowStatus::Unchanged)
}

pub(super) async fn read(link: &OwnLink, proposal: &Proposal) -> Result<Snapshot> {
    let ids = proposal.ids_where(is_undecided);
    let now = link.host().read(&wants_of(link.host(), proposal, &ids, Depth::Values)).await?;
    if !link.is_sure {
        expect_same_items(proposal, &ids, &now)?;
    }
    Ok(now)
}

/// Offers the rows against what the library holds now, and judges anew those that have moved. Says
/// whether any has.
pub(super) async fn catch_up(
    link: &OwnLink,
    proposal: &mut Proposal,
    now: Snapshot,
) -> Result<bool> {
    let shown = proposal.clone();
    let has_moved = follow(proposal, &now);
    let moved = carrel_flags::affected(&shown, proposal);
    let around = surroundings(link.host(), proposal, &moved, now).await?;
    carrel_flags::flag(proposal, &moved, &around);
    Ok(has_moved)
}

/// Each row comes after the rows above it.
fn follow(proposal: &mut Proposal, library: &Snapshot) -> bool {
    let (mut now, own, mut has_moved) = (library.clone(), OwnValues::of(proposal), false);
    for id in proposal.ids_where(is_undecided) {
        let mut row = (*proposal.rows[id]).clone();
        let Ok(reading) = now_of(&now, proposal, &row) else { continue };
        // No read can show such a row's value to be so already, or its operation to be done.
        let is_readable =
            !row.has_flag(Flag::MaybeUnsaved) && !row.is_blind() && row.edit.request().is_none();
        if is_readable && !row.is_before(&reading) {
            row.matched.take_if(|_| !reading.is_present());
            row.follow(reading);
        }
        if row.status == RowStatus::Open {
            own.check(library, proposal.card(&row).target.as_ref(), &mut row);
            apply_to(&mut now, proposal, &row);
        }
        if row != *proposal.rows[id] {
            (*proposal.row_mut(id), has_moved) = (row, true);
        }
    }
    spread_unticks(proposal);
    has_moved
}
