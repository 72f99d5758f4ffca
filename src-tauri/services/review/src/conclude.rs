//! Gives a proposal its state once applying has ended.

use carrel_common::{
    Error,
    api::{ProposalState, RowStatus},
};

use super::{Proposal, Row};

impl Proposal {
    /// Forgets the journaled call, of which surely nothing was written.
    pub(super) fn take_back_call(&mut self) {
        for id in self.head.run.journal.take().map(|journal| journal.rows).unwrap_or_default() {
            self.row_mut(id).status = RowStatus::Queued;
        }
    }

    /// Ends applying. `cause` is why it ended early, if it did.
    pub(super) fn conclude(&mut self, cause: Option<Error>) {
        if self.head.run.journal.is_some() {
            self.turn(RowStatus::Sending, RowStatus::Uncertain);
            (self.head.state, self.head.cause) = (ProposalState::Uncertain, cause);
            return;
        }
        self.head.run = Default::default();
        self.turn(RowStatus::Queued, RowStatus::Skipped);
        let any = |test: fn(&Row) -> bool| self.rows.iter().any(|row| test(row));
        if !any(Row::written) && (cause.is_some() || any(|row| row.status == RowStatus::Skipped)) {
            return self.offer_again(cause);
        }
        self.head.state = if !any(|row| !row.is_done()) {
            ProposalState::Applied
        } else if any(Row::written) || !any(Row::fell_short) {
            ProposalState::Partial
        } else {
            ProposalState::Failed
        };
        self.head.cause = cause.filter(|_| self.head.state != ProposalState::Applied);
    }

    /// Makes a proposal of which nothing was written pending again, with its ticks and edits.
    pub(super) fn offer_again(&mut self, cause: Option<Error>) {
        for id in self.ids_where(|row| row.status == RowStatus::Declined || row.fell_short()) {
            let row = self.row_mut(id);
            let now = row.actual.take().filter(|_| row.status == RowStatus::Stale);
            (row.status, row.problem) = (RowStatus::Open, None);
            if let Some(now) = now {
                row.follow(now);
            }
        }
        let head = &mut self.head;
        (head.state, head.cause, head.decided_at) = (ProposalState::Pending, cause, None);
        head.revision += 1;
    }
}
