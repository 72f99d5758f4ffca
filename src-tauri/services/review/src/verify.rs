//! Finds out what a call really did. The host's answer is a hint; the read-back decides.

use carrel_common::{Category, Error, Result};
use serde_json::Value;

use super::{Row, Slot, judge::judge, look::look_all, model::Verdict};
use crate::{
    Desk, Event,
    bridge::{Outcome, Ref},
    connections::Connection,
    ledger,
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
        let sent = self.ledger.proposal(id)?;
        let mut rows = sent.head.run.journal.iter().flat_map(|journal| &journal.rows);
        let action = rows.find_map(|&row| match &sent.rows[row].slot {
            Slot::Action { action } => Some(action),
            _ => None,
        });
        self.ledger.add_answer(id, &answer, action.is_some(), |proposal| {
            proposal.head.cause.take_if(|cause| ledger::may_pass(cause));
            let Some(journal) = &mut proposal.head.run.journal else { return };
            journal.verdict = verdict;
            if let ([row], false) = (journal.rows.as_slice(), journal.together) {
                let row = *row;
                note_result(proposal.row_mut(row), &answer);
            }
        })?;
        if let Some(action) = action {
            self.observe_answer(&sent.head, action, &answer);
        }
        self.announce(Event::Proposal { id: id.to_owned() });
        Ok(())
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
        self.change(id, |proposal| {
            // The doubts go first: once the call has ended, nothing would come back for them.
            let unsaved = judge(proposal, journal, &seen).into_iter();
            self.ledger.add_doubts(&journal.endpoint, unsaved.map(|row| sent.signature(row)))
        })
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
