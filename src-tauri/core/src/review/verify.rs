//! Finds out what a call really did. The host's answer is a hint; the read-back decides.

use std::collections::BTreeMap;

use carrel_common::{
    Category, Error, Result,
    api::{ProposalState, Reading, RowStatus},
};
use serde_json::Value;

use super::{
    Proposal, Row, Slot,
    look::{Seen, look_all},
    model::{Journal, Verdict},
};
use crate::{
    Desk,
    bridge::{Outcome, Ref},
    connections::Connection,
};

impl Desk {
    /// Notes the host's answer to the journaled call. A call that was turned away is an error that stops the rest.
    pub(super) fn record(&self, id: &str, outcome: Outcome) -> Result<()> {
        let (verdict, answer) = match outcome {
            Outcome::Untouched(cause)
                if matches!(
                    cause.category,
                    Category::Permission | Category::Connection | Category::Auth
                ) =>
            {
                self.change(id, |proposal| {
                    proposal.take_back_call();
                    Ok(())
                })?;
                return Err(cause);
            }
            Outcome::Untouched(error) | Outcome::Failed(error) => {
                (Verdict::Refused(error.clone()), serde_json::json!({"error": error}))
            }
            Outcome::Unclear(error) => {
                (Verdict::Over(Some(error.clone())), serde_json::json!({"error": error}))
            }
            Outcome::Accepted(answer) => (Verdict::Accepted, answer),
        };
        self.ledger.add_answer(id, &answer)?;
        self.observe_answer(&*self.ledger.proposal(id)?, &answer);
        self.change(id, |proposal| {
            let Some(journal) = &mut proposal.head.run.journal else { return Ok(()) };
            journal.verdict = verdict;
            if let ([row], false) = (journal.rows.as_slice(), journal.together) {
                let row = *row;
                note_result(proposal.row_mut(row), &answer);
            }
            Ok(())
        })
    }

    /// Ends the journaled call, or fails with the reason why that cannot be done yet.
    pub(super) async fn read_back(&self, connection: &Connection, id: &str) -> Result<()> {
        let sent = self.ledger.proposal(id)?;
        let Some(journal) = &sent.head.run.journal else { return Ok(()) };
        if journal.together && self.read_receipt(connection, &sent, journal).await? {
            return Ok(());
        }
        let seen = look_all(&connection.bridge, &sent, &journal.rows).await?;
        let holds =
            |id: &usize| seen[id].as_ref().is_ok_and(|seen| sent.rows[*id].holds_in(&seen.reading));
        if journal.verdict == Verdict::Unknown && !journal.rows.iter().all(holds) {
            return Err(unknown_outcome());
        }
        let unsaved = self.change(id, |proposal| Ok(judge(proposal, journal, &seen)))?;
        self.ledger
            .add_doubts(&journal.endpoint, unsaved.into_iter().map(|row| sent.signature(row)))
    }
}

pub(super) fn unknown_outcome() -> Error {
    Error::new(
        Category::Connection,
        "outcome_unknown",
        "Carrel did not get Zotero's answer, and the change does not show yet. If Zotero's prompt is still open, approving it would still write.",
        "Answer any prompt in Zotero. Carrel keeps checking, and sends nothing twice.",
    )
}

/// Takes from an answer what only it can tell: the thing made, and failures beside the main write.
fn note_result(row: &mut Row, answer: &Value) {
    let result = &answer["result"];
    let ingest = &result["ingest"];
    let places =
        [&result["notes"][0], &result["note"], &result["attachments"][0], &result["attachment"]];
    let made = match row.slot {
        Slot::NewNote | Slot::NewAttachment { .. } => places.into_iter().find_map(Ref::of),
        Slot::NewCollection { .. } => Ref::of(&result["collection"]),
        Slot::NewItem { .. } | Slot::Ingest { .. } => {
            Ref::of(&ingest["item"]).or(Ref::of(&result["item"]))
        }
        _ => None,
    };
    if ingest["status"] == "existing" || result["itemOutcome"] == "existing" {
        row.matched = made;
    } else {
        row.created = made;
    }
    let mut extras = result["enrichment"].as_array().into_iter().flatten();
    if ingest["attachmentStatus"] == "failed" || extras.any(|extra| extra["outcome"] == "failed") {
        row.problem = Some(
            "The paper is in the library, but Zotero could not attach its PDF or page.".into(),
        );
    }
    if let Some(failed) = answer["summary"]["failed"].as_u64().filter(|&failed| failed > 0) {
        row.problem = Some(format!(
            "Zotero could not apply {failed} of the results. Their receipt says which."
        ));
    }
}

/// Gives each row of the call its status, and answers those that Zotero may show without having saved.
fn judge(
    proposal: &mut Proposal,
    journal: &Journal,
    seen: &BTreeMap<usize, Result<Seen>>,
) -> Vec<usize> {
    if proposal.head.run.journal.take_if(|open| open.operation_id == journal.operation_id).is_none()
    {
        return Vec::new();
    }
    let suspect = suspect_card(proposal, journal, seen);
    let last_card = journal.rows.last().map(|&id| proposal.rows[id].card);
    // v2-B also reports a fault when Zotero stores a value in its own form, and has then saved it.
    let normalised = journal.rows.iter().any(|id| {
        let (row, reading) = (&proposal.rows[*id], seen[id].as_ref().map(|seen| &seen.reading));
        reading.is_ok_and(|reading| {
            row.holds_in(reading) && *reading != Reading::Known(row.value().to_owned())
        })
    });
    let mut unsaved = Vec::new();
    for &id in &journal.rows {
        let row = proposal.row_mut(id);
        let seen = seen[&id].clone().unwrap_or_else(|_| Reading::Unreadable.into());
        let holds = row.holds_in(&seen.reading);
        // Nothing leads to a new collection or item, or to an operation's effect, but the host's answer.
        let blind = seen.found.is_none()
            && row.slot.creates()
            && !matches!(row.slot, Slot::NewNote | Slot::NewAttachment { .. });
        let reading = if blind { Reading::Unreadable } else { seen.reading };
        let known = matches!(reading, Reading::Known(_));
        match &journal.verdict {
            Verdict::Refused(error) if holds && suspect == Some(row.card) && suspect != last_card && error.code != "library_read_only" => {
                unsaved.push(id);
                row.end(RowStatus::Unconfirmed, "Zotero failed at this item or the next. It shows the change, but may not have saved it.");
            }
            Verdict::Refused(error) if !holds || suspect == Some(row.card) || error.code == "library_read_only" => {
                unsaved.extend(holds.then_some(id));
                row.end(RowStatus::Failed, error.message.clone());
                continue;
            }
            Verdict::Over(Some(_)) if holds && !normalised && !row.slot.creates() => {
                unsaved.push(id);
                row.end(RowStatus::Unconfirmed, "Zotero reported a fault. It shows the change, but may not have saved it.");
            }
            _ if holds && row.problem.is_some() => row.status = RowStatus::Differs,
            _ if holds => {
                row.status = RowStatus::Verified;
                row.created = row.created.take().or(seen.found.filter(|_| row.matched.is_none()));
            }
            Verdict::Accepted if known => row.end(RowStatus::Differs, "Zotero accepted the change, but holds something else."),
            Verdict::Accepted => row.status = RowStatus::Unconfirmed,
            Verdict::Over(Some(error)) if known && reading == row.before => row.end(RowStatus::Failed, error.message.clone()),
            _ if known && reading == row.before => row.status = RowStatus::Skipped,
            _ if known => row.end(RowStatus::Stale, "Zotero holds neither the old value nor the new one, so it was changed meanwhile."),
            Verdict::Over(Some(error)) => row.end(RowStatus::Unconfirmed, format!("{} It may have taken effect all the same.", error.message)),
            _ => row.end(RowStatus::Unconfirmed, "This may or may not have been written: the answer was lost, and it cannot be read back."),
        }
        row.actual = Some(reading);
    }
    unsaved
}

/// The host saves a batch item by item and stops at the first failure, and that item can go on
/// showing the change. So after a refusal, the last item that looks changed proves nothing.
fn suspect_card(
    proposal: &Proposal,
    journal: &Journal,
    seen: &BTreeMap<usize, Result<Seen>>,
) -> Option<usize> {
    let looks_changed = |id: &&usize| {
        seen[id].as_ref().is_ok_and(|seen| proposal.rows[**id].holds_in(&seen.reading))
    };
    journal.rows.iter().rfind(looks_changed).map(|&id| proposal.rows[id].card)
}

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
