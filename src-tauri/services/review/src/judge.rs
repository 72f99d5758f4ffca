//! Weighs what the host said about a call against what the library shows, row by row.

use std::collections::BTreeMap;

use carrel_common::{
    Error, Result,
    api::{Reading, RowStatus},
};

use super::{
    Proposal, Row,
    look::Seen,
    model::{Journal, Verdict},
};

const MAYBE_UNSAVED: &str =
    "Zotero reported a fault here or just after. It shows the change, but may not have saved it.";

/// What can be told only from the call as a whole.
struct Call<'a> {
    verdict: &'a Verdict,
    /// The host saves a batch item by item and stops at the first failure, and that item can go on
    /// showing the change. So after a refusal, the last item that looks changed proves nothing.
    suspect: Option<usize>,
    last_card: Option<usize>,
    /// v2-B also reports a fault when Zotero stores a value in its own form, and has then saved it.
    normalised: bool,
}

/// Gives each row of the call its status, and answers those that Zotero may show without having saved.
pub fn judge(
    proposal: &mut Proposal,
    journal: &Journal,
    seen: &BTreeMap<usize, Result<Seen>>,
) -> Vec<usize> {
    let run = &mut proposal.head.run;
    if run.journal.take_if(|open| open.operation_id == journal.operation_id).is_none() {
        return Vec::new();
    }
    let mut showing = journal.rows.iter().filter_map(|id| {
        let (row, reading) = (&proposal.rows[*id], &seen[id].as_ref().ok()?.reading);
        row.holds_in(reading).then_some((row, reading))
    });
    let call = Call {
        verdict: &journal.verdict,
        suspect: showing.clone().next_back().map(|(row, _)| row.card),
        last_card: journal.rows.last().map(|&id| proposal.rows[id].card),
        normalised: showing.any(|(row, reading)| *reading != Reading::Known(row.value().into())),
    };
    let mut unsaved = Vec::new();
    for &id in &journal.rows {
        let row = proposal.row_mut(id);
        let Seen { mut reading, found, .. } =
            seen[&id].clone().unwrap_or_else(|_| Reading::Unreadable.into());
        if found.is_none() && row.slot.is_known_by_answer() {
            reading = Reading::Unreadable;
        }
        if row.holds_in(&reading) {
            call.judge_showing(row);
            match row.status {
                RowStatus::Failed | RowStatus::Unconfirmed => unsaved.push(id),
                _ => row.created = row.created.take().or(found.filter(|_| row.matched.is_none())),
            }
        } else {
            call.judge_not_showing(row, &reading);
        }
        row.actual = (row.status != RowStatus::Failed).then_some(reading);
    }
    unsaved
}

impl Call<'_> {
    fn judge_showing(&self, row: &mut Row) {
        let is_suspect = self.suspect == Some(row.card);
        let surely_refused = |error: &Error| {
            error.code == "library_read_only" || (is_suspect && self.suspect == self.last_card)
        };
        match self.verdict {
            Verdict::Refused(error) if surely_refused(error) => {
                row.end(RowStatus::Failed, &error.message)
            }
            Verdict::Refused(_) if is_suspect => row.end(RowStatus::Unconfirmed, MAYBE_UNSAVED),
            Verdict::Over(Some(_)) if !self.normalised && !row.slot.creates() => {
                row.end(RowStatus::Unconfirmed, MAYBE_UNSAVED)
            }
            // The answer named a part that failed, such as a PDF.
            _ if row.problem.is_some() => row.status = RowStatus::Differs,
            _ => row.status = RowStatus::Verified,
        }
    }

    fn judge_not_showing(&self, row: &mut Row, reading: &Reading) {
        use RowStatus::*;
        let known = matches!(reading, Reading::Known(_));
        let untouched = known && *reading == row.before;
        match self.verdict {
            Verdict::Refused(error) => row.end(Failed, &error.message),
            Verdict::Accepted if known => row.find_different(),
            Verdict::Accepted => row.status = Unconfirmed,
            Verdict::Over(Some(error)) if untouched => row.end(Failed, &error.message),
            _ if untouched => row.status = Skipped,
            _ if known => row.find_stale(reading.clone()),
            Verdict::Over(Some(error)) => row.end(Unconfirmed, format!("{} It may have taken effect all the same.", error.message)),
            _ => row.end(Unconfirmed, "The answer was lost and this cannot be read back, so it may or may not be written."),
        }
    }
}
