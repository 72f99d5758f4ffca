//! Finds out what a call really did. The host's answer is a hint; the read-back decides.

use carrel_common::{Category, Error, Result, api::RowStatus, text};
use carrel_hosts::{Accepted, Delivery, Made};
use carrel_model::{Event, Flag, Property, Proposal, Route, Row, Target, Verdict, words::quote};
use serde_json::json;

use super::row_status::{Seen, give_statuses, see};
use crate::{
    rows::{Depth, expect_same_items, take_back_call, wants_of},
    service::{OwnLink, Review},
};

impl Review {
    /// Notes the host's answer to the journaled call. A call that was turned away is an error that stops the rest.
    pub(super) fn record(&self, id: &str, delivery: Delivery) -> Result<()> {
        let failure =
            |error: &Error| Accepted { answer: json!({"error": error}), ..Accepted::default() };
        let (Accepted { answer, made, problem }, verdict) = match delivery {
            Delivery::TurnedAway { cause, blamed } => {
                return Err(self.change(id, |proposal| Ok(turn_away(proposal, cause, blamed)))?);
            }
            Delivery::Moved(_) | Delivery::Lost(_) => return Ok(()),
            Delivery::Failed(error) => (failure(&error), Verdict::Refused(error)),
            Delivery::Unclear(error) => (failure(&error), Verdict::Over(Some(error))),
            Delivery::Accepted(accepted) => (accepted, Verdict::Accepted),
        };
        let sent = self.ledger.proposal(id)?;
        let mut rows = sent.head.run.journal.iter().flat_map(|journal| &journal.rows);
        let request = rows.find_map(|&row| sent.rows[row].edit.request());
        self.ledger.add_answer(id, &answer, request.is_some(), |proposal| {
            proposal.head.cause.take_if(|cause| carrel_ledger::may_pass(cause));
            let Some(journal) = &mut proposal.head.run.journal else { return };
            journal.verdict = verdict;
            let &[only] = journal.rows.as_slice() else { return };
            let row = proposal.row_mut(only);
            row.problem = problem;
            match made.filter(|_| row.edit.creates() && row.edit.request().is_none()) {
                Some(Made::New(made)) => row.created = Some(made),
                Some(Made::Existing(found)) => row.matched = Some(found),
                None => {}
            }
        })?;
        if let Some(request) = request {
            self.observer.after_operation(&sent.head, request, &answer);
        }
        self.events.announce(Event::Proposal { id: id.into() });
        Ok(())
    }

    /// Ends the journaled call, or fails with the reason why that cannot be done yet.
    pub(super) async fn read_back(&self, link: &OwnLink, id: &str) -> Result<()> {
        let sent = self.ledger.proposal(id)?;
        let Some(journal) = &sent.head.run.journal else { return Ok(()) };
        let mut wants = wants_of(link.host(), &sent, &journal.rows, Depth::Values);
        // What a removal took along was checked before it was sent.
        for row in journal
            .rows
            .iter()
            .map(|&id| &sent.rows[id])
            .filter(|row| row.edit.property().is_some())
        {
            sent.target(row)
                .into_iter()
                .filter(|_| row.trashes())
                .for_each(|it| wants.of(it).with(Property::Trash).family = false);
        }
        let now = link.host().read(&wants).await?;
        if !link.is_sure && !matches!(journal.verdict, Verdict::Accepted | Verdict::Refused(_)) {
            expect_same_items(&sent, &journal.rows, &now)?;
        }
        let seen = see(&sent, journal, &now);
        let is_proven = journal.attempt.route == Route::Plugin && seen.iter().all(Seen::holds);
        if journal.verdict == Verdict::Unknown && !is_proven {
            return Err(unknown_outcome());
        }
        self.change(id, |proposal| {
            // The doubts go first: once the call has ended, nothing would come back for them.
            let unsaved = give_statuses(proposal, journal, seen);
            let signatures =
                if unsaved.is_empty() { Vec::new() } else { sent.signatures(Row::proposed) };
            self.ledger.add_doubts(
                &journal.attempt.endpoint,
                unsaved.into_iter().map(|row| signatures[row].clone()),
            )
        })
    }
}

/// Unticks what a transaction failed on, so that the rest can go ahead.
fn turn_away(proposal: &mut Proposal, cause: Error, blamed: Option<Target>) -> Error {
    take_back_call(proposal);
    let ids = proposal.ids_where(|row| {
        row.status == RowStatus::Queued && blamed.is_some() && proposal.target(row) == blamed
    });
    for &id in &ids {
        let row = proposal.row_mut(id);
        row.ticked = false;
        row.warn(Flag::FailedBefore, text!("caution-zotero-failed-change"));
    }
    let Some(&first) = ids.first() else { return cause };
    let title = quote(&proposal.card(&proposal.rows[first]).title);
    Error { hint: text!("apply-change-now-unticked-apply"), ..cause.at(title) }
}

pub(super) fn unknown_outcome() -> Error {
    Error::new(
        Category::Connection,
        "outcome_unknown",
        text!("apply-carrel-did-not-get"),
        text!("apply-answer-any-prompt-zotero"),
    )
}
