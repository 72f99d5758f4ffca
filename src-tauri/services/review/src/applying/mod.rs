//! Takes the researcher's approval, and works through it one proposal and one call at a time.

mod check;
mod read_back;
mod row_status;
mod send;
mod settle;

use std::{sync::Arc, time::Duration};

use carrel_common::{
    Error, Result,
    api::{ProposalState, RowStatus},
    text,
};
use carrel_model::{Head, Proposal, Verdict};
use jiff::Timestamp;

pub use self::send::Reviewed;
use self::send::stopped;
use crate::{
    rows::conclude,
    service::{Review, expect_state},
};

/// A job that ends this soon is drawn once, as ended. Drawing its steps would slow it.
const QUICK_JOB: Duration = Duration::from_millis(40);

impl Review {
    /// The researcher's approval. Only the window's commands lead here.
    pub async fn apply(self: &Arc<Self>, reviewed: Vec<Reviewed>) -> Result<()> {
        let check = |proposal: &Proposal, revision: u32| {
            expect_state(proposal, ProposalState::Pending)?;
            if proposal.head.revision != revision {
                return Err(Error::invalid(
                    "stale_review",
                    text!("review-proposal-changed-while-screen"),
                    text!("review-look-again"),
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
                text!("review-no-change-ticked"),
                text!("review-tick-changes-apply-reject"),
            ));
        }
        let mut approved = Vec::new();
        let outcome = chosen.into_iter().try_for_each(|mut one| {
            self.change(&one.id, |proposal| {
                for id in check(proposal, one.revision)? {
                    proposal.row_mut(id).status = RowStatus::Queued;
                }
                proposal.turn(RowStatus::Open, RowStatus::Declined);
                let head = &mut proposal.head;
                (head.state, head.cause, head.decided_at) =
                    (ProposalState::Applying, None, Some(Timestamp::now()));
                head.set_feedback(one.feedback.take());
                Ok(())
            })?;
            approved.push(one);
            Ok(())
        });
        let job = tokio::spawn(self.clone().run_all(approved));
        let _ = tokio::time::timeout(QUICK_JOB, job).await;
        outcome
    }

    /// Sends no further call. One that is under way goes on.
    pub fn stop(&self, id: &str) -> Result<()> {
        self.change(id, |proposal| {
            expect_state(proposal, ProposalState::Applying)?;
            match proposal.head.run.calls {
                0 => conclude(proposal, Some(stopped())),
                _ => proposal.head.run.stopping = true,
            }
            Ok(())
        })
    }

    /// Whatever ends one proposal early, such as a denial in Zotero, stops those approved with it.
    async fn run_all(self: Arc<Self>, all: Vec<Reviewed>) {
        let mut halted = None;
        for approved in all {
            // Held until the outcome is in the ledger, where the next in line looks for it.
            let mut turn = None;
            if halted.is_none() {
                let run = async {
                    let proposal = || self.ledger.proposal(&approved.id);
                    let head = proposal()?.head.clone();
                    let connection = self.connections.get(&head.connection)?;
                    turn = Some(connection.writing.clone().lock_owned().await);
                    self.events
                        .until(|| Ok(!approved.covers(&*proposal()?) || !self.is_blocked(&head)?))
                        .await?;
                    if !approved.covers(&*proposal()?) {
                        return Ok(());
                    }
                    self.run(self.own_link(&head, connection.relink().await?)?, &approved).await
                };
                halted = run.await.err();
            }
            let end = |proposal: &mut Proposal| {
                if approved.covers(proposal) {
                    conclude(proposal, halted.clone());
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

    /// A call of unknown outcome may still land, so nothing overtakes it in its library.
    fn is_blocked(&self, waiting: &Head) -> Result<bool> {
        let may_land = |head: &Head| {
            let is_elsewhere = head
                .library
                .as_ref()
                .zip(waiting.library.as_ref())
                .is_some_and(|(its, ours)| its != ours);
            head.connection == waiting.connection
                && !is_elsewhere
                && head.run.journal.as_ref().is_some_and(|it| it.verdict == Verdict::Unknown)
        };
        Ok(self.ledger.open_proposals()?.iter().any(may_land))
    }
}
