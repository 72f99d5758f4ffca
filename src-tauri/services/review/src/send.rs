//! One call of an approved proposal: read again, journal, send, read back.

use carrel_common::{
    Category, Error, Result,
    api::{Reading, RowStatus},
};

use super::{
    Means, Proposal, Slot,
    look::{best_reading, look_all},
    model::{Journal, Verdict},
    plan::{self, Call},
    together,
};
use crate::{
    Desk,
    bridge::{Outcome, Outgoing, Undelivered},
    connections::Connection,
};

impl Desk {
    /// Stops each row whose value has moved since it was shown, and answers the others.
    pub(super) async fn check_again(
        &self,
        connection: &Connection,
        id: &str,
        rows: &[usize],
        means: Means,
    ) -> Result<Vec<usize>> {
        let shown = self.ledger.proposal(id)?;
        let mut ended = Vec::new();
        for (id, seen) in look_all(&connection.bridge, &shown, rows).await? {
            let mut row = (*shown.rows[id]).clone();
            match means.check(shown.card(&row), &row).and(seen) {
                Err(error) => row.end(RowStatus::Failed, error.to_string()),
                Ok(seen) if seen.trashed && row.slot != Slot::Trash => {
                    row.end(RowStatus::Failed, "The item has been moved to the trash.")
                }
                Ok(_) if row.before == Reading::Unreadable => continue,
                Ok(seen)
                    if best_reading(seen.reading.clone(), &row.before, &row.slot, means)
                        == row.before =>
                {
                    continue;
                }
                Ok(seen) if row.holds_in(&seen.reading) => row.offer(seen.reading),
                Ok(seen) => row.find_stale(seen.reading),
            }
            ended.push((id, row));
        }
        let left = rows
            .iter()
            .copied()
            .filter(|id| ended.binary_search_by_key(id, |(id, _)| *id).is_err())
            .collect();
        if !ended.is_empty() {
            self.change(id, |proposal| {
                ended.into_iter().for_each(|(id, row)| *proposal.row_mut(id) = row);
                Ok(())
            })?;
        }
        Ok(left)
    }

    pub(super) async fn send(
        &self,
        connection: &Connection,
        proposal: &Proposal,
        call: &Call,
        means: Means,
        calls_left: usize,
    ) -> Result<()> {
        let id = &proposal.head.id;
        let operation_id = crate::ids::new("carrel");
        let request = self.request(connection, proposal, call, means, &operation_id).await?;
        let link = connection.bridge.link().await?;
        if link.dialect != means.dialect {
            return Err(Error::new(
                Category::Protocol,
                "host_changed",
                "Zotero's plugin changed its version meanwhile.",
                "Apply again.",
            ));
        }
        let journal = Journal {
            rows: call.rows.clone(),
            endpoint: link.endpoint.clone(),
            operation_id,
            together: call.together,
            verdict: Verdict::Unknown,
        };
        // A write that cannot be journaled is not sent.
        for &row in call.rows.iter().filter(|&&row| proposal.rows[row].slot.is_known_by_answer()) {
            self.ledger.add_creation(&proposal.signature(row), id, row)?;
            if proposal.rows[row].edited.is_some() {
                self.ledger.add_creation(&proposal.signature_as_edited(row), id, row)?;
            }
        }
        self.change(id, |proposal| {
            // Making the request can take long: it may read many items, or upload a file.
            proposal.expect_running()?;
            call.rows.iter().for_each(|&row| proposal.row_mut(row).status = RowStatus::Sending);
            let run = &mut proposal.head.run;
            run.sent += 1;
            (run.calls, run.journal) = (run.sent + calls_left, Some(journal));
            Ok(())
        })?;
        let outcome = match connection.bridge.send(&link, &request).await {
            Ok(reply) => Outcome::of(reply),
            Err(Undelivered::NotSent(error)) => Outcome::Untouched(error),
            Err(Undelivered::Lost(error)) => {
                tracing::warn!(%id, code = error.code, "the answer to a write was lost");
                return self.read_back(connection, id).await;
            }
        };
        self.insist(id, || self.record(id, outcome.clone())).await?;
        self.read_back(connection, id).await
    }

    async fn request(
        &self,
        connection: &Connection,
        proposal: &Proposal,
        call: &Call,
        means: Means,
        operation_id: &str,
    ) -> Result<Outgoing> {
        if call.together {
            return together::request(connection, proposal, &call.rows, operation_id);
        }
        let file_id = match &proposal.rows[call.rows[0]].slot {
            Slot::Action { action } => {
                super::workflow::check_frozen(action).await?;
                self.read_before_run(&connection.bridge, &proposal.head, action).await?;
                return action.request(operation_id);
            }
            Slot::NewAttachment { upload } => {
                Some(self.upload_again(&connection.bridge, upload).await?)
            }
            _ => None,
        };
        Ok(plan::write(proposal, &call.rows, file_id)?.spell(means.dialect)?.request(operation_id))
    }
}
