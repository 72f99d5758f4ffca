//! Gives a proposal its state once applying has ended.

use carrel_common::{
    Error,
    api::{ProposalState, RowStatus},
    text,
};
use carrel_model::{Proposal, Row};

use super::ticks::spread_unticks;

/// Forgets the journaled call, of which surely nothing was written.
pub fn take_back_call(proposal: &mut Proposal) {
    for id in proposal.head.run.journal.take().map(|journal| journal.rows).unwrap_or_default() {
        proposal.row_mut(id).status = RowStatus::Queued;
    }
}

/// Ends applying. `cause` is why it ended early, if it did.
pub fn conclude(proposal: &mut Proposal, cause: Option<Error>) {
    if proposal.head.run.journal.is_some() {
        proposal.turn(RowStatus::Sending, RowStatus::Uncertain);
        (proposal.head.state, proposal.head.cause) = (ProposalState::Uncertain, cause);
        return;
    }
    proposal.head.run = Default::default();
    proposal.turn(RowStatus::Queued, RowStatus::Skipped);
    let any = |test: fn(&Row) -> bool| proposal.rows.iter().any(|row| test(row));
    if !any(Row::written) && (cause.is_some() || any(|row| row.status == RowStatus::Skipped)) {
        let problem = proposal
            .rows
            .iter()
            .find(|row| matches!(row.status, RowStatus::Stale | RowStatus::Failed));
        let held_up = problem
            .and_then(|row| row.problem.clone())
            .map(|why| Error::invalid("not_applied", why, text!("apply-look-marked-rows-then")));
        return offer_again(proposal, cause.or(held_up));
    }
    proposal.head.state = if !any(|row| !row.is_done()) {
        ProposalState::Applied
    } else if any(Row::written) || !any(Row::fell_short) {
        ProposalState::Partial
    } else {
        ProposalState::Failed
    };
    proposal.head.cause = cause.filter(|_| proposal.head.state != ProposalState::Applied);
}

/// Makes a proposal of which nothing was written pending again, with its ticks and edits.
pub fn offer_again(proposal: &mut Proposal, cause: Option<Error>) {
    for id in proposal.ids_where(|row| row.status == RowStatus::Declined || row.fell_short()) {
        let row = proposal.row_mut(id);
        let now = row.actual.take().filter(|_| row.status == RowStatus::Stale);
        (row.status, row.problem) = (RowStatus::Open, None);
        if let Some(now) = now {
            row.follow(now);
        }
    }
    spread_unticks(proposal);
    let head = &mut proposal.head;
    (head.state, head.cause, head.decided_at) = (ProposalState::Pending, cause, None);
    head.revision += 1;
}
