//! Takes the researcher's approval, and works through it one proposal and one call at a time.

use std::{collections::VecDeque, sync::Arc};

use carrel_common::{
    Category, Error, Result,
    api::{ProposalState, RowStatus},
};
use jiff::Timestamp;

use super::{Proposal, decide::said, plan::plan};
use crate::{Desk, connections::Connection, window::Reviewed};

/// One decision of the researcher's.
struct Approved {
    id: String,
    revision: u32,
    /// The review promised what only the apply workflow gives: one transaction and an exact undo.
    workflow: bool,
}

impl Approved {
    /// Stop hands a waiting proposal back with a new revision, and this decision then has no claim on it.
    fn covers(&self, proposal: &Proposal) -> bool {
        proposal.head.state == ProposalState::Applying && proposal.head.revision == self.revision
    }
}

impl Proposal {
    pub(super) fn expect_running(&self) -> Result<()> {
        if self.head.run.stopping { Err(stopped()) } else { Ok(()) }
    }
}

impl Desk {
    /// The researcher's approval. Only the window's commands lead here.
    pub(crate) fn apply(
        self: &Arc<Self>,
        reviewed: &[Reviewed],
        feedback: Option<String>,
    ) -> Result<()> {
        let check = |proposal: &Proposal, revision: u32| {
            proposal.expect(ProposalState::Pending)?;
            if proposal.head.revision != revision {
                return Err(Error::invalid(
                    "stale_review",
                    "The proposal changed while it was on screen.",
                    "Look at it again.",
                ));
            }
            Ok(proposal.ids_where(|row| row.status == RowStatus::Open && row.ticked))
        };
        let mut chosen = Vec::new();
        for one in reviewed {
            if !check(&*self.ledger.proposal(&one.id)?, one.revision)?.is_empty() {
                chosen.push(one);
            }
        }
        if chosen.is_empty() {
            return Err(Error::invalid(
                "nothing_ticked",
                "No change is ticked.",
                "Tick the changes to apply, or reject the proposal.",
            ));
        }
        let mut approved = Vec::new();
        let outcome = chosen.into_iter().try_for_each(|one| {
            self.change(&one.id, |proposal| {
                for id in check(proposal, one.revision)? {
                    proposal.row_mut(id).status = RowStatus::Queued;
                }
                proposal.turn(RowStatus::Open, RowStatus::Declined);
                let head = &mut proposal.head;
                (head.state, head.cause) = (ProposalState::Applying, None);
                (head.decided_at, head.feedback) = (Some(Timestamp::now()), said(feedback.clone()));
                Ok(())
            })?;
            let shown = self.means_for(&*self.ledger.proposal(&one.id)?);
            approved.push(Approved {
                id: one.id.clone(),
                revision: one.revision,
                workflow: shown.workflow,
            });
            Ok(())
        });
        tokio::spawn(self.clone().run_all(approved));
        outcome
    }

    /// Sends no further call. One that is under way goes on.
    pub fn stop(&self, id: &str) -> Result<()> {
        self.change(id, |proposal| {
            proposal.expect(ProposalState::Applying)?;
            match proposal.head.run.calls {
                0 => proposal.conclude(Some(stopped())),
                _ => proposal.head.run.stopping = true,
            }
            Ok(())
        })
    }

    /// Whatever ends one proposal early, such as a denial in Zotero, stops those approved with it.
    async fn run_all(self: Arc<Self>, all: Vec<Approved>) {
        let mut halted = None;
        for approved in all {
            // Held until the outcome is in the ledger, where the next in line looks for it.
            let mut turn = None;
            if halted.is_none() {
                let run = async {
                    let proposal = || self.ledger.proposal(&approved.id);
                    let connection = self.connections.get(&proposal()?.head.connection)?;
                    turn = Some(connection.writing.clone().lock_owned().await);
                    self.until(|| {
                        Ok(!approved.covers(&*proposal()?) || !self.is_blocked(&connection)?)
                    })
                    .await?;
                    self.run(&connection, &approved).await
                };
                halted = run.await.err();
            }
            let end = |proposal: &mut Proposal| {
                if approved.covers(proposal) {
                    proposal.conclude(halted.clone());
                }
                Ok(proposal.head.state)
            };
            match self.insist(&approved.id, || self.change(&approved.id, end)).await {
                Ok(ProposalState::Uncertain) => self.watch(&approved.id),
                Ok(_) => {}
                Err(error) => tracing::error!(%error, "could not record how applying ended"),
            }
            drop(turn);
        }
    }

    /// A call of unknown outcome may still land, so nothing overtakes it.
    fn is_blocked(&self, connection: &Connection) -> Result<bool> {
        let open = self.ledger.open_proposals()?;
        Ok(open.iter().any(|head| head.connection == connection.id && head.run.journal.is_some()))
    }

    /// An error is the cause for which the remaining rows were not sent.
    async fn run(&self, connection: &Connection, approved: &Approved) -> Result<()> {
        let (id, means) = (&approved.id, connection.fresh_means().await?);
        if approved.workflow && !means.workflow {
            return Err(Error::new(
                Category::Workflow,
                "workflow_gone",
                "Zotero no longer has the apply workflow, so less of this can be undone than you were told.",
                "Look at it again, or install the workflow on the Connections screen.",
            ));
        }
        let mut calls = self.change(id, |proposal| {
            if !approved.covers(proposal) {
                return Ok(VecDeque::new());
            }
            let calls =
                plan(proposal, &proposal.ids_where(|row| row.status == RowStatus::Queued), means);
            proposal.head.run.calls = calls.len();
            Ok(VecDeque::from(calls))
        })?;
        if !calls.is_empty() {
            // A row that needed no write is part of the outcome too, and may have moved since.
            let settled =
                self.ledger.proposal(id)?.ids_where(|row| row.status == RowStatus::Unchanged);
            self.check_again(connection, id, &settled, means).await?;
            self.refuse_unwarned_repeats(&connection.bridge, id).await?;
        }
        while let Some(call) = calls.pop_front() {
            // The apply workflow makes this check itself, inside Zotero and after its prompt.
            let left = if call.together {
                call.rows.clone()
            } else {
                self.check_again(connection, id, &call.rows, means).await?
            };
            let proposal = self.ledger.proposal(id)?;
            proposal.expect_running()?;
            if left == call.rows {
                self.send(connection, &proposal, &call, means, calls.len()).await?;
            } else {
                plan(&proposal, &left, means)
                    .into_iter()
                    .rev()
                    .for_each(|call| calls.push_front(call));
            }
        }
        Ok(())
    }
}

fn stopped() -> Error {
    Error::new(
        Category::Permission,
        "stopped",
        "You stopped applying.",
        "What was not sent can be applied later.",
    )
}
