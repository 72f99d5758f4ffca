//! An approved proposal, call by call: read again, journal, send, read back.

use std::{collections::VecDeque, time::Duration};

use carrel_common::{
    Category, Error, Result,
    api::{ProposalState, RowStatus},
    text,
};
use carrel_hosts::{Batch, Call, Delivery, Sending, host_changed};
use carrel_model::{Journal, Proposal, ProposalId, Route, Row, Snapshot, Target, Verdict};
use serde::Deserialize;
use ts_rs::TS;

use super::check::check;
use crate::{
    proposing::check_frozen,
    rows::{Depth, expect_same_items, take_back_call, wants_of},
    service::{OwnLink, Review},
};

/// How often a transaction is planned anew for objects that move between the read and the write.
const PLANS_TRIED: usize = 3;
/// Zotero's note editor saves within about this time.
const SAVE_TIME: Duration = Duration::from_millis(600);

/// A proposal with the revision of it that the researcher saw.
#[derive(Debug, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Reviewed {
    pub id: ProposalId,
    pub revision: u32,
    /// It was shown with what only Carrel Bridge gives: one transaction and an exact undo.
    #[serde(default)]
    pub with_bridge: bool,
    /// Tells its agent why rows were declined or edited.
    #[ts(optional)]
    pub feedback: Option<String>,
}

impl Reviewed {
    /// Stop hands a waiting proposal back with a new revision, and this decision then has no claim on it.
    pub fn covers(&self, proposal: &Proposal) -> bool {
        proposal.head.state == ProposalState::Applying && proposal.head.revision == self.revision
    }
}

/// What rows were checked against, and what they make of it.
struct Ground {
    before: Snapshot,
    after: Snapshot,
}

impl Review {
    /// An error is the cause for which the remaining rows were not sent.
    pub(super) async fn run(&self, link: OwnLink, approved: &Reviewed) -> Result<()> {
        let (id, host) = (&approved.id, link.host());
        let queued =
            |proposal: &Proposal| proposal.ids_where(|row| row.status == RowStatus::Queued);
        let started = self.change(id, |proposal| {
            let has_groups = proposal
                .rows
                .iter()
                .any(|row| row.status == RowStatus::Queued && row.group.is_some());
            if approved.covers(proposal)
                && (approved.with_bridge || has_groups)
                && !host.about().has_bridge
            {
                return Err(host_changed());
            }
            if approved.covers(proposal) {
                proposal.head.run.calls = host.plan(proposal, &queued(proposal)).len();
            }
            Ok(approved.covers(proposal))
        })?;
        if !started {
            return Ok(());
        }
        self.refuse_unwarned_repeats(&link.linked, id).await?;
        // A row that needed no write is part of the outcome too, and may have moved since.
        let all = self
            .ledger
            .proposal(id)?
            .ids_where(|row| row.status == RowStatus::Queued || row.status == RowStatus::Unchanged);
        let ground = self.check_again(&link, id, &all, Depth::Thorough).await?;
        let proposal = self.ledger.proposal(id)?;
        let mut batches = VecDeque::from(host.plan(&proposal, &queued(&proposal)));
        // What has just been read serves a job that is one call.
        let (mut ground, mut moves) = (Some(ground).filter(|_| batches.len() == 1), 0);
        while let Some(batch) = batches.pop_front() {
            let ground = match ground.take() {
                Some(ground) => ground,
                None => self.check_again(&link, id, &batch.rows, Depth::Values).await?,
            };
            let proposal = self.ledger.proposal(id)?;
            expect_running(&proposal)?;
            let mut left = batch.rows.clone();
            left.retain(|&id| proposal.rows[id].status == RowStatus::Queued);
            if left == batch.rows {
                let Some(moved) =
                    self.send(&link, &proposal, &batch, &ground, batches.len()).await?
                else {
                    continue;
                };
                moves += 1;
                self.wait_for_edits(id, &moved, moves).await?;
            }
            left.retain(|&row| {
                self.ledger.proposal(id).is_ok_and(|it| it.rows[row].status == RowStatus::Queued)
            });
            host.plan(&proposal, &left)
                .into_iter()
                .rev()
                .for_each(|batch| batches.push_front(batch));
        }
        Ok(())
    }

    /// Stops each row whose value has moved since it was shown.
    async fn check_again(
        &self,
        link: &OwnLink,
        id: &str,
        ids: &[usize],
        depth: Depth,
    ) -> Result<Ground> {
        let shown = self.ledger.proposal(id)?;
        let before = link.host().read(&wants_of(link.host(), &shown, ids, depth)).await?;
        if !link.is_sure {
            expect_same_items(&shown, ids, &before)?;
        }
        let checked = check(link.host(), &shown, ids, &before);
        if !checked.ended.is_empty() {
            self.change(id, |proposal| {
                checked.ended.into_iter().for_each(|(id, row)| *proposal.row_mut(id) = row);
                Ok(())
            })?;
        }
        Ok(Ground { before, after: checked.after })
    }

    /// An object that is still being edited after some tries is left alone, and the rest goes ahead.
    async fn wait_for_edits(&self, id: &str, moved: &[Target], moves: usize) -> Result<()> {
        let being_edited = || text!("apply-being-edited");
        if moves > 2 * PLANS_TRIED {
            return Err(Error::invalid("being_edited", being_edited(), text!("apply-apply-again")));
        }
        if moves < PLANS_TRIED {
            tokio::time::sleep(SAVE_TIME * (moves as u32 - 1)).await;
            return Ok(());
        }
        self.change(id, |proposal| {
            for id in proposal.ids_where(|row| {
                row.status == RowStatus::Queued
                    && proposal.target(row).is_some_and(|it| moved.contains(&it))
            }) {
                proposal.row_mut(id).end(RowStatus::Stale, being_edited());
            }
            Ok(())
        })
    }

    /// Answers the objects that had moved, where the host wrote nothing for that reason.
    async fn send(
        &self,
        link: &OwnLink,
        proposal: &Proposal,
        batch: &Batch,
        ground: &Ground,
        calls_left: usize,
    ) -> Result<Option<Vec<Target>>> {
        let id = &proposal.head.id;
        if let Some(request) = proposal.rows[batch.rows[0]].edit.request() {
            check_frozen(request).await?;
            self.observer.before_operation(link.host(), &proposal.head, request).await?;
        }
        let uploads = self.home.uploads_dir();
        let sending = Sending {
            proposal,
            batch,
            before: &ground.before,
            after: &ground.after,
            uploads: &uploads,
        };
        let Call { attempt, send } = link.host().prepare(sending).await?;
        // A write that cannot be journaled is not sent.
        self.note_creations(proposal, &batch.rows)?;
        self.change(id, |proposal| {
            // Making the request can take long: it may read many items, or upload a file.
            expect_running(proposal)?;
            batch.rows.iter().for_each(|&row| proposal.row_mut(row).status = RowStatus::Sending);
            let run = &mut proposal.head.run;
            run.sent += 1;
            run.calls = run.sent + calls_left;
            run.journal =
                Some(Journal { rows: batch.rows.clone(), attempt, verdict: Verdict::Unknown });
            Ok(())
        })?;
        match send.await {
            Delivery::Moved(objects) => {
                let take_back = |proposal: &mut Proposal| {
                    take_back_call(proposal);
                    proposal.head.run.sent -= 1;
                    Ok(())
                };
                return self
                    .insist(id, || self.change(id, take_back))
                    .await
                    .map(|()| Some(objects));
            }
            Delivery::Lost(error) => {
                tracing::warn!(%id, code = error.code, "the answer to a write was lost");
                // Reads would show a transaction that has yet to commit, so only its outcome settles it.
                if batch.route == Route::Bridge {
                    return Err(error);
                }
            }
            delivery => self.insist(id, || self.record(id, delivery.clone())).await?,
        }
        self.read_back(link, id).await.map(|()| None)
    }

    fn note_creations(&self, proposal: &Proposal, ids: &[usize]) -> Result<()> {
        let ids: Vec<_> =
            ids.iter().copied().filter(|&id| proposal.rows[id].edit.stands_alone()).collect();
        if ids.is_empty() {
            return Ok(());
        }
        let forms = [proposal.signatures(Row::proposed), proposal.signatures(|row| &row.edit)];
        let creations: Vec<_> = ids
            .into_iter()
            .flat_map(|id| forms.iter().map(move |it| (id, it[id].clone())))
            .collect();
        self.ledger.add_creations(&proposal.head.id, &creations)
    }
}

fn expect_running(proposal: &Proposal) -> Result<()> {
    if proposal.head.run.stopping { Err(stopped()) } else { Ok(()) }
}

pub fn stopped() -> Error {
    Error::new(
        Category::Permission,
        "stopped",
        text!("apply-you-stopped-applying"),
        text!("apply-what-not-sent-can"),
    )
}
