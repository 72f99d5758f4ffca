//! Knows a repeat, so that a retry never makes a second card or a second write.

use carrel_common::{
    Error, Result,
    api::{DoneBefore, ProposalState, RowStatus},
};
use carrel_connections::Linked;
use carrel_model::{Caller, OperationId, Proposal, ProposalId};
use jiff::{SignedDuration, Timestamp};

use crate::{
    rows::{Depth, find_made, now_of, wants_of},
    service::Review,
};

/// Nothing shows whether an operation is still wanted once more. Its caller's retry is recognised for
/// this long, and after that the same words are a new request.
const RETRY_TIME: SignedDuration = SignedDuration::from_mins(10);

impl Review {
    /// The proposal that this operation id already stands for.
    pub(super) fn repeated(
        &self,
        caller: &Caller,
        operation_id: Option<&OperationId>,
    ) -> Result<Option<ProposalId>> {
        let Some(operation_id) = operation_id else { return Ok(None) };
        match self.ledger.operation(&caller.agent, &operation_id.id)? {
            Some((digest, proposal)) if digest == operation_id.digest => Ok(Some(proposal)),
            Some((_, proposal)) => Err(Error::invalid(
                "idempotency_conflict",
                format!(
                    "The operation id {} already stands for another request, {proposal}.",
                    operation_id.id
                ),
                "Use a new id for a new request.",
            )),
            None => Ok(None),
        }
    }

    /// A finished proposal of the same task that still answers for the request. What another task did
    /// is not this one's work: the new proposal then has nothing to change, and says who did it.
    /// Open twins are matched as the new one is stored.
    pub(super) async fn earlier_twin(
        &self,
        linked: &Linked,
        new: &mut Proposal,
    ) -> Result<Option<ProposalId>> {
        let Some(mut earlier) = self.ledger.latest_with(&new.head.fingerprint)? else {
            return Ok(None);
        };
        if self.connections.expect_library(linked, earlier.head.library.as_ref()).is_err() {
            // The same words to another library are another request.
            let library = linked
                .library
                .as_ref()
                .map(|it| format!("{} {}", it.key, it.place))
                .unwrap_or_default();
            new.head.fingerprint =
                carrel_model::ids::digest(format!("{} {library}", new.head.fingerprint).as_bytes());
            let Some(own) = self.ledger.latest_with(&new.head.fingerprint)? else {
                return Ok(None);
            };
            earlier = own;
        }
        let (same_task, id) = (earlier.head.task == new.head.task, earlier.head.id.clone());
        if earlier.head.state == ProposalState::Rejected {
            return Ok((same_task && !new.head.is_researchers()).then_some(id));
        }
        let done_before = earlier.head.done_before.clone();
        let doer = done_before
            .as_ref()
            .and_then(|it| self.ledger.proposal(&it.proposal).ok())
            .unwrap_or(earlier.clone());
        if earlier.head.state != ProposalState::Applied
            || !is_still_true(linked, &doer, new).await?
        {
            return Ok(None);
        }
        if same_task {
            return Ok(Some(id));
        }
        for id in new.ids_where(|row| row.status == RowStatus::Open) {
            let row = new.row_mut(id);
            (row.status, row.ticked, row.cautions) = (RowStatus::Unchanged, false, Vec::new());
        }
        let wrote = doer.rows.iter().any(|row| row.written());
        new.head.done_before = wrote.then(|| DoneBefore {
            proposal: doer.head.id.to_string(),
            task: doer.head.task.to_string(),
        });
        Ok(None)
    }
}

async fn is_still_true(linked: &Linked, applied: &Proposal, new: &Proposal) -> Result<bool> {
    if new.rows.iter().all(|row| row.status == RowStatus::Unchanged) {
        return Ok(true);
    }
    let is_recent =
        applied.head.decided_at.is_some_and(|at| Timestamp::now().duration_since(at) < RETRY_TIME);
    // A new note is looked for among its parent's, as for a new proposal: not every host can tell
    // whether the one that was made is in the trash.
    let mut asked = applied.clone();
    for id in applied.ids_where(|row| row.edit.creates() && !row.edit.stands_alone()) {
        asked.row_mut(id).created = None;
    }
    let all = asked.ids_where(|_| true);
    let mut now = linked.host.read(&wants_of(&*linked.host, &asked, &all, Depth::Values)).await?;
    // From the last row back, so that each is held against what it left.
    for row in asked.rows.iter().rev() {
        let holds = match (row.edit.request(), row.edit.property(), asked.target(row)) {
            (Some(_), ..) => is_recent,
            (_, None, Some(target)) => find_made(&now, &target, &row.edit).is_some(),
            _ => now_of(&now, &asked, row).is_ok_and(|it| row.holds_in(&it)),
        };
        if !holds {
            return Ok(false);
        }
        crate::rows::take_back(&mut now, &asked, row);
    }
    Ok(true)
}
