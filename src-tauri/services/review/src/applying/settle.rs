//! Settles a call whose answer was lost, or that a crash interrupted. It never writes to the library.
//!
//! A change that shows is proof at once. One that does not show proves nothing while Zotero may still
//! write it, so it waits for the host's record, a restart of Zotero or the researcher's word.

use std::{sync::Arc, time::Duration};

use carrel_common::{
    Category, Error, Result,
    api::{ProposalState, RowStatus},
    text,
};
use carrel_connections::{Connection, WorkflowRun};
use carrel_hosts::{Recovery, plugin::is_loopback};
use carrel_model::{Event, Journal, Property, Proposal, ProposalId, Route, Value, Verdict};
use jiff::Timestamp;

use crate::{
    rows::{conclude, take_back_call},
    service::Review,
};

const FIRST_PAUSE: Duration = Duration::from_millis(250);
const LONGEST_PAUSE: Duration = Duration::from_secs(3);

/// What the researcher has said about an uncertain proposal.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Word {
    None,
    NoPrompt,
    /// Whatever reads cannot settle now stays unconfirmed.
    GiveUp,
}

impl Review {
    /// Takes up what was being applied when the app last ended. Nothing more is sent without a new approval.
    pub fn recover(self: &Arc<Self>) -> Result<()> {
        for head in self
            .ledger
            .open_proposals()?
            .into_iter()
            .filter(|it| it.state != ProposalState::Pending)
        {
            if head.state == ProposalState::Applying {
                self.change(&head.id, |proposal| {
                    conclude(proposal, Some(interrupted()));
                    Ok(())
                })?;
            }
            // It can be uncertain with no call open, if the app ended just as that was settled.
            if head.run.journal.is_some() || head.state == ProposalState::Uncertain {
                self.watch(&head.id);
            }
        }
        Ok(())
    }

    /// Saves what has already happened, however long the ledger has no room for it.
    pub(super) async fn insist<T>(&self, id: &str, save: impl Fn() -> Result<T>) -> Result<T> {
        let mut pause = FIRST_PAUSE;
        loop {
            match save().inspect_err(|error| self.show_if_unsaved(id, error)) {
                Err(error) if carrel_ledger::may_pass(&error) => back_off(&mut pause).await,
                saved => return saved,
            }
        }
    }

    fn show_if_unsaved(&self, id: &str, error: &Error) {
        if carrel_ledger::may_pass(error) || error.code == "ledger_damaged" {
            self.ledger.show_unsaved(id, error);
            self.events.announce(Event::Proposal { id: id.into() });
        }
    }

    pub(super) fn watch(self: &Arc<Self>, id: &ProposalId) {
        let (review, id) = (Arc::downgrade(self), id.clone());
        tokio::spawn(async move {
            let mut pause = FIRST_PAUSE;
            while let Some(review) = review.upgrade() {
                match review.settle(&id, Word::None).await {
                    Err(error) if error.code != "proposal_not_found" => {
                        review.show_if_unsaved(&id, &error)
                    }
                    _ => return,
                }
                drop(review);
                back_off(&mut pause).await;
            }
        });
    }

    pub async fn confirm_no_prompt(&self, id: &str) -> Result<()> {
        self.settle(id, Word::NoPrompt).await
    }

    /// The way out where Zotero, or this library, is not coming back.
    pub async fn give_up(&self, id: &str) -> Result<()> {
        self.settle(id, Word::GiveUp).await
    }

    async fn settle(&self, id: &str, word: Word) -> Result<()> {
        let connection = self.connections.get(&self.ledger.proposal(id)?.head.connection);
        let _one_at_a_time = match &connection {
            Ok(connection) => Some(connection.settling.lock().await),
            Err(_) => None,
        };
        let earlier = self.ledger.proposal(id)?.head.clone();
        if earlier.state != ProposalState::Uncertain {
            return Ok(());
        }
        let cause = match &connection {
            Ok(connection) => self.find_out(connection, id, word).await.err(),
            Err(removed) => Some(removed.clone()),
        };
        let gives_up = word == Word::GiveUp || connection.is_err();
        let open = self.ledger.proposal(id)?.head.run.journal.is_some() && !gives_up;
        if !open || cause != earlier.cause {
            self.change(id, |proposal| {
                if gives_up {
                    leave_unconfirmed(proposal);
                }
                conclude(proposal, cause.clone().or_else(|| Some(interrupted())));
                Ok(())
            })?;
        }
        cause.filter(|_| open).map_or(Ok(()), Err)
    }

    async fn find_out(&self, connection: &Connection, id: &str, word: Word) -> Result<()> {
        self.revoke_workflow_run(connection, id)?;
        let head = self.ledger.proposal(id)?.head.clone();
        let Some(Journal { attempt, verdict, .. }) = &head.run.journal else { return Ok(()) };
        let (linked, is_unknown) = (connection.relink().await, *verdict == Verdict::Unknown);
        // Across a network, silence may be the network's. Carrel Bridge keeps a record, and is asked later.
        let has_stopped = linked
            .as_ref()
            .is_err_and(|it| it.code == "zotero_stopped" && is_loopback(&attempt.endpoint));
        if is_unknown
            && attempt.route != Route::Bridge
            && (has_stopped || (word != Word::None && linked.is_err()))
        {
            self.set_verdict(id, Verdict::Over(None))?;
        }
        let link = self.own_link(&head, linked?)?;
        if is_unknown {
            match link.host().recover(attempt).await? {
                Recovery::Answered(delivery) => self.record(id, delivery)?,
                Recovery::Revoked => self.change(id, |proposal| {
                    take_back_call(proposal);
                    Ok(())
                })?,
                Recovery::Open if word == Word::None || attempt.route == Route::Bridge => {}
                Recovery::Open | Recovery::Over => self.set_verdict(id, Verdict::Over(None))?,
            }
        }
        self.read_back(&link, id).await
    }

    fn set_verdict(&self, id: &str, verdict: Verdict) -> Result<()> {
        self.change(id, |proposal| {
            proposal
                .head
                .run
                .journal
                .iter_mut()
                .for_each(|journal| journal.verdict = verdict.clone());
            Ok(())
        })
    }

    /// A run of the apply workflow that 0.2.0 left open. Its receipt has the whole old values.
    fn revoke_workflow_run(&self, connection: &Connection, id: &str) -> Result<()> {
        let journal = self.ledger.proposal(id)?.head.run.journal.clone();
        let Some(Journal { attempt, rows, .. }) =
            journal.filter(|it| it.attempt.route == Route::Workflow)
        else {
            return Ok(());
        };
        let run = connection.revoke_workflow_run(&attempt.id).unwrap_or(WorkflowRun::Started);
        self.change(id, |proposal| {
            let verdict = match run {
                WorkflowRun::NeverRan => {
                    take_back_call(proposal);
                    return Ok(());
                }
                WorkflowRun::Committed(receipts) if receipts.len() == rows.len() => {
                    for (&id, receipt) in rows.iter().zip(receipts) {
                        let library = proposal.card(&proposal.rows[id]).item().cloned();
                        let row = proposal.row_mut(id);
                        row.created =
                            library.zip(receipt.created).map(|(parent, key)| parent.sibling(&key));
                        row.before = match row.edit.property() {
                            None => continue,
                            Some(_) if receipt.before.is_empty() => Value::Absent,
                            Some(Property::Tag { .. }) => {
                                Value::Tag { automatic: Some(receipt.was_automatic) }
                            }
                            Some(Property::Collection { .. } | Property::Trash) => Value::Present,
                            Some(_) => Value::text(receipt.before),
                        }
                        .into();
                    }
                    Verdict::Accepted
                }
                WorkflowRun::Committed(_) | WorkflowRun::Started => Verdict::Unknown,
            };
            // From here on it is settled like any call to the plugin.
            if let Some(journal) = &mut proposal.head.run.journal {
                (journal.attempt.route, journal.verdict) = (Route::Plugin, verdict);
            }
            Ok(())
        })?;
        connection.forget_workflow_run(&attempt.id).or(Ok(()))
    }
}

fn leave_unconfirmed(proposal: &mut Proposal) {
    for id in proposal.head.run.journal.take().map(|journal| journal.rows).unwrap_or_default() {
        let (has_own_key, now) = (proposal.head.library.is_some(), Some(Timestamp::now()));
        let row = proposal.row_mut(id);
        row.end(RowStatus::Unconfirmed, text!("apply-answer-lost-cannot-read"));
        row.created = row.created.take().or(row
            .edit
            .draft()
            .filter(|_| has_own_key)
            .and_then(|it| it.target.reference().cloned()));
        row.written_at = now;
        proposal.head.applied_at = now;
    }
}

async fn back_off(pause: &mut Duration) {
    tokio::time::sleep(*pause).await;
    *pause = LONGEST_PAUSE.min(*pause * 2);
}

fn interrupted() -> Error {
    Error::new(
        Category::Connection,
        "interrupted",
        text!("apply-applying-interrupted-each-change"),
        text!("apply-what-not-written-can"),
    )
}
