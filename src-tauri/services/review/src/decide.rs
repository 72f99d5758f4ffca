//! What the researcher can do to a proposal short of applying it, and what its agent can.

use carrel_common::{
    Category, Error, Result,
    api::{ProposalState, RowStatus},
};
use jiff::{SignedDuration, Timestamp};

use super::{
    Proposal, RESEARCHER, Slot,
    look::{best_reading, look, look_all},
    slot::not_editable,
};
use crate::Desk;

/// Values read this recently are not read again for a look. They always are before a write.
const FRESH: SignedDuration = SignedDuration::from_secs(20);

impl Proposal {
    pub(super) fn expect(&self, state: ProposalState) -> Result<()> {
        if self.head.state == state {
            return Ok(());
        }
        let now = self.head.state.name();
        Err(Error::invalid(
            "wrong_state",
            format!("Proposal {} is {now} by now.", self.head.id),
            "Look at it again.",
        ))
    }

    fn expect_row(&self, id: usize) -> Result<()> {
        self.expect(ProposalState::Pending)?;
        self.rows.get(id).map(drop).ok_or_else(|| no_such_row(id))
    }

    fn close(&mut self, state: ProposalState, rows: RowStatus) -> Result<()> {
        self.expect(ProposalState::Pending)?;
        self.turn(RowStatus::Open, rows);
        self.head.state = state;
        self.head.cause = None;
        self.head.decided_at = Some(Timestamp::now());
        Ok(())
    }
}

pub(super) fn no_such_row(id: usize) -> Error {
    Error::invalid(
        "row_not_found",
        format!("The proposal has no row {id}."),
        "Rows are numbered from 0, as `carrel wait` lists them.",
    )
}

pub(super) fn said(feedback: Option<String>) -> Option<String> {
    feedback.map(|text| text.trim().to_owned()).filter(|text| !text.is_empty())
}

impl Desk {
    pub(crate) fn tick(&self, id: &str, rows: &[usize], ticked: bool) -> Result<()> {
        self.change(id, |proposal| {
            for &row in rows {
                proposal.expect_row(row)?;
                if proposal.rows[row].status == RowStatus::Open {
                    proposal.row_mut(row).ticked = ticked;
                }
            }
            proposal.head.revision += 1;
            Ok(())
        })
    }

    pub(crate) async fn edit(&self, id: &str, row_id: usize, text: Option<String>) -> Result<()> {
        let proposal = self.ledger.proposal(id)?;
        proposal.expect_row(row_id)?;
        let mut row = (*proposal.rows[row_id]).clone();
        if !row.slot.is_editable(&row.proposed) || row.status == RowStatus::Blocked {
            return Err(not_editable());
        }
        row.edited = text
            .map(|text| row.slot.accept(&text))
            .transpose()?
            .filter(|value| *value != row.proposed);
        let mut before = row.before.clone();
        if let Slot::Tag { .. } = row.slot {
            // Another name is another tag, with an old value of its own.
            row.slot = Slot::Tag { name: row.value().to_owned(), automatic: false };
            let twin = |(other, it): (usize, &std::sync::Arc<super::Row>)| {
                other != row_id && it.card == row.card && it.slot.naming() == row.slot.naming()
            };
            if proposal.rows.iter().enumerate().any(twin) {
                return Err(Error::invalid(
                    "contradicting_changes",
                    "Another row of this item is about that tag.",
                    "Untick this row instead.",
                ));
            }
            let bridge = &self.connections.get(&proposal.head.connection)?.bridge;
            let item = proposal.card(&row).item.as_ref().ok_or_else(|| no_such_row(row_id))?;
            before = look(bridge, Some(&bridge.item(&item.into()).await?), &row).await?.reading;
        }
        self.change(id, |proposal| {
            proposal.expect_row(row_id)?;
            let current = &proposal.rows[row_id];
            let kept_tick = (current.status == RowStatus::Open && current.before == before)
                .then_some(current.ticked);
            row.offer(before);
            row.ticked = row.status == RowStatus::Open && kept_tick.unwrap_or(row.ticked);
            *proposal.row_mut(row_id) = row;
            proposal.head.revision += 1;
            Ok(())
        })
    }

    /// Shows a value that has moved as was, is and proposed, before the researcher decides on it.
    pub(crate) async fn refresh(&self, id: &str) -> Result<()> {
        let shown = self.ledger.proposal(id)?;
        if shown.head.state != ProposalState::Pending
            || Timestamp::now().duration_since(shown.head.read_at) < FRESH
        {
            return Ok(());
        }
        let connection = self.connections.get(&shown.head.connection)?;
        let means = connection.means().await?;
        let ids = shown.ids_where(|row| {
            matches!(row.status, RowStatus::Open | RowStatus::Unchanged) && row.cautions.is_empty()
        });
        let seen = look_all(&connection.bridge, &shown, &ids).await?;
        self.change(id, |proposal| {
            // A tick, an edit or a decision made during the reads stands.
            if proposal.head.state != ProposalState::Pending
                || proposal.head.revision != shown.head.revision
            {
                return Ok(());
            }
            proposal.head.read_at = Timestamp::now();
            for (id, seen) in seen {
                let (row, Ok(seen)) = (&shown.rows[id], seen) else { continue };
                let now = best_reading(seen.reading, &row.before, &row.slot, means);
                if now != row.before {
                    proposal.row_mut(id).follow(now);
                    proposal.head.revision = shown.head.revision + 1;
                }
            }
            Ok(())
        })
    }

    pub(crate) fn reject(&self, id: &str, feedback: Option<String>) -> Result<()> {
        self.change(id, |proposal| {
            proposal.head.feedback = said(feedback);
            proposal.close(ProposalState::Rejected, RowStatus::Declined)
        })
    }

    pub(crate) fn reopen(&self, id: &str) -> Result<()> {
        let fingerprint = self.ledger.proposal(id)?.head.fingerprint.clone();
        if self.ledger.open_proposals()?.iter().any(|open| open.fingerprint == fingerprint) {
            return Err(Error::invalid(
                "already_open",
                "The same changes are in the Inbox already.",
                "Decide on them there.",
            ));
        }
        self.change(id, |proposal| {
            proposal.expect(ProposalState::Rejected)?;
            proposal.offer_again(None);
            proposal.head.feedback = None;
            Ok(())
        })
    }

    /// Withdrawing twice is no error, so that an agent can safely try again.
    pub fn withdraw(&self, id: &str) -> Result<()> {
        self.change(id, |proposal| match proposal.head.state {
            _ if proposal.head.agent == RESEARCHER => Err(Error::new(
                Category::Permission,
                "not_yours",
                "The researcher made this proposal, so an agent cannot withdraw it.",
                "Leave it to the researcher.",
            )),
            ProposalState::Withdrawn => Ok(()),
            _ => proposal.close(ProposalState::Withdrawn, RowStatus::Skipped),
        })
    }
}
