//! What the researcher can do to a proposal short of applying it, and what its agent can.

mod choose;
mod edit;
mod refresh;
mod review_again;

use carrel_common::{
    Category, Error, Result,
    api::{ProposalState, RowStatus},
    text,
};
use carrel_model::Proposal;
use jiff::Timestamp;

pub use self::{
    choose::{Choice, Freedom, freedom},
    edit::editable,
};
use crate::{
    rows,
    service::{Review, expect_state},
};

impl Review {
    pub fn tick(&self, id: &str, ids: &[usize], ticked: bool) -> Result<()> {
        self.change(id, |proposal| {
            expect_state(proposal, ProposalState::Pending)?;
            proposal.head.revision += 1;
            rows::tick(proposal, ids, ticked)
        })
    }

    /// Keeps what the researcher has typed for the agent so far. It is sent with the decision.
    pub fn keep_note(&self, id: &str, note: String) -> Result<()> {
        self.ledger.update(id, |proposal| {
            expect_state(proposal, ProposalState::Pending)?;
            proposal.head.feedback = Some(note).filter(|it| !it.is_empty());
            Ok(())
        })
    }

    pub fn reject(&self, id: &str, feedback: Option<String>) -> Result<()> {
        self.change(id, |proposal| {
            close(proposal, ProposalState::Rejected, RowStatus::Declined, feedback)
        })
    }

    pub fn reopen(&self, id: &str) -> Result<()> {
        let head = self.ledger.proposal(id)?.head.clone();
        self.expect_not_undone(&head.origin)?;
        if self.ledger.open_proposals()?.iter().any(|open| open.fingerprint == head.fingerprint) {
            return Err(Error::invalid(
                "already_open",
                text!("review-same-changes-are-inbox"),
                text!("review-decide-them-there"),
            ));
        }
        self.change(id, |proposal| {
            expect_state(proposal, ProposalState::Rejected)?;
            rows::offer_again(proposal, None);
            proposal.head.feedback = None;
            Ok(())
        })
    }

    /// Withdrawing twice is no error, so that an agent can safely try again.
    pub fn withdraw(&self, id: &str) -> Result<()> {
        self.change(id, |proposal| match proposal.head.state {
            _ if proposal.head.is_researchers() => Err(Error::new(
                Category::Permission,
                "not_yours",
                text!("review-researcher-made-proposal-so"),
                text!("review-leave-researcher"),
            )),
            ProposalState::Withdrawn => Ok(()),
            _ => close(proposal, ProposalState::Withdrawn, RowStatus::Skipped, None),
        })
    }
}

fn close(
    proposal: &mut Proposal,
    state: ProposalState,
    rows: RowStatus,
    feedback: Option<String>,
) -> Result<()> {
    expect_state(proposal, ProposalState::Pending)?;
    proposal.turn(RowStatus::Open, rows);
    let head = &mut proposal.head;
    (head.state, head.cause, head.decided_at) = (state, None, Some(Timestamp::now()));
    head.set_feedback(feedback);
    Ok(())
}
