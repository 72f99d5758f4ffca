//! The second way to send a plan: through the apply workflow, as one prompt and one transaction.

use std::time::Duration;

use carrel_common::{
    Category, Error, Result,
    api::{Reading, RowStatus},
};
use carrel_workflow::{
    Change, Expect, ID, MAX_ROW_BYTES, Package, Plan, PlanRow, Receipt, RowReceipt,
};
use reqwest::Method;
use serde_json::json;
use tokio::time::{Instant, sleep};

use super::{
    Caution, Proposal, Row, Slot,
    look::{Seen, could_be, look_all, uncut_part},
    model::{Journal, Verdict},
    verify::unknown_outcome,
};
use crate::{
    Desk, Event,
    bridge::{Outgoing, Ref},
    connections::Connection,
    words::quote,
};

/// Zotero reports a run as done before its hook has started, so only the receipt counts.
const RECEIPT_POLL: Duration = Duration::from_millis(5);
const START_PATIENCE: Duration = Duration::from_secs(10);
const COMMIT_PATIENCE: Duration = Duration::from_secs(600);

const FAILED_HERE: &str = "Zotero failed on this change.";

fn plan_row(proposal: &Proposal, id: usize) -> Option<PlanRow> {
    let row = &proposal.rows[id];
    let Ref { library_id, key } = proposal.card(row).item.clone()?;
    let change = match &row.slot {
        Slot::Field { name } => Change::Field { name: name.clone() },
        Slot::ExtraLine => Change::ExtraLine,
        Slot::Tag { name, automatic } => Change::Tag { name: name.clone(), automatic: *automatic },
        Slot::Membership { collection } => {
            Change::Membership { collection_key: collection.reference.key.clone() }
        }
        Slot::Trash => Change::Trash,
        Slot::Note => Change::Note,
        Slot::NewNote => Change::NewNote,
        _ => return None,
    };
    let expect = match &row.before {
        Reading::Known(old) => Expect::Whole(old.clone()),
        Reading::Cut(old) => Expect::Prefix(uncut_part(old).to_owned()),
        Reading::Unreadable => Expect::Anything,
    };
    Some(PlanRow { library_id, key, change, expect, value: row.value().to_owned() })
}

/// Splits rows into as few runs as fit the host's request limit, keeping their order.
pub fn runs(proposal: &Proposal, ids: &[usize]) -> Vec<Vec<usize>> {
    let (mut runs, mut room) = (Vec::<Vec<usize>>::new(), 0);
    for &id in ids {
        let size = plan_row(proposal, id).map_or(0, |row| row.wire_size());
        match runs.last_mut() {
            Some(run) if size <= room => run.push(id),
            _ => {
                runs.push(vec![id]);
                room = MAX_ROW_BYTES;
            }
        }
        room = room.saturating_sub(size);
    }
    runs
}

pub fn request(
    connection: &Connection,
    proposal: &Proposal,
    ids: &[usize],
    plan_id: &str,
) -> Result<Outgoing> {
    let rows: Option<Vec<_>> = ids.iter().map(|&id| plan_row(proposal, id)).collect();
    let rows = rows.ok_or_else(|| Error::internal("the apply workflow cannot take this row"))?;
    let body = connection.package()?.submit_body(&Plan { id: plan_id.to_owned(), rows })?;
    Ok(Outgoing::new(Method::POST, "/workflows/submit", Some(&body)).with_operation_id(plan_id))
}

impl Desk {
    /// Ends a run by its receipt. Answers false where the hook died halfway, and only reads can tell.
    pub(super) async fn read_receipt(
        &self,
        connection: &Connection,
        sent: &Proposal,
        journal: &Journal,
    ) -> Result<bool> {
        let (id, package) = (&sent.head.id, connection.package()?);
        let mut blamed = None;
        let (stale, cause) = match await_receipt(&package, journal).await? {
            Receipt::Committed(rows) if rows.len() == journal.rows.len() => {
                self.commit(connection, sent, journal, rows).await?;
                package.forget(&journal.operation_id)?;
                return Ok(true);
            }
            Receipt::Committed(_) | Receipt::Started
                if matches!(journal.verdict, Verdict::Over(_)) =>
            {
                return Ok(false);
            }
            Receipt::None
                if journal.verdict != Verdict::Unknown
                    && package.revoke(&journal.operation_id)? =>
            {
                match &journal.verdict {
                    Verdict::Refused(error) | Verdict::Over(Some(error)) => {
                        (Vec::new(), error.clone())
                    }
                    _ => {
                        (Vec::new(), not_written("The apply workflow did not run", "Apply again."))
                    }
                }
            }
            Receipt::Committed(_) | Receipt::Started | Receipt::None => {
                return Err(unknown_outcome());
            }
            Receipt::Stale(rows) => (
                rows,
                not_written(
                    "Something was changed in Zotero meanwhile",
                    "Look at the marked rows, then apply again.",
                ),
            ),
            Receipt::Failed { row, message } => {
                blamed = row.and_then(|at| journal.rows.get(at).copied());
                let hint = match blamed {
                    Some(_) => {
                        "That change is now unticked. Apply the rest, or reject the proposal."
                    }
                    None => "Apply again.",
                };
                let place = blamed
                    .map(|id| &sent.rows[id])
                    .map(|row| format!(" on {}", quote(&sent.card(row).title)));
                let what = format!(
                    "Zotero failed{}: {}",
                    place.unwrap_or_default(),
                    message.trim_end_matches('.')
                );
                (Vec::new(), not_written(&what, hint))
            }
        };
        self.change(id, |proposal| {
            proposal.take_back_call();
            if let Some(row) = blamed.map(|id| proposal.row_mut(id)) {
                row.ticked = false;
                row.cautions.retain(|caution| caution.text != FAILED_HERE);
                row.cautions.push(Caution::warning(FAILED_HERE));
            }
            for (id, now) in
                stale.into_iter().filter_map(|(at, now)| Some((*journal.rows.get(at)?, now)))
            {
                proposal.row_mut(id).find_stale(Reading::Known(now));
            }
            Ok(())
        })?;
        package.forget(&journal.operation_id)?;
        Err(cause)
    }

    /// Takes the whole values from the receipt, and holds them against a read through the Bridge.
    async fn commit(
        &self,
        connection: &Connection,
        sent: &Proposal,
        journal: &Journal,
        receipts: Vec<RowReceipt>,
    ) -> Result<()> {
        let mut written = sent.clone();
        for (&id, receipt) in journal.rows.iter().zip(&receipts) {
            let library_id =
                sent.card(&sent.rows[id]).item.as_ref().map_or(0, |item| item.library_id);
            written.row_mut(id).created =
                receipt.created.clone().map(|key| Ref { library_id, key });
        }
        let seen = look_all(&connection.bridge, &written, &journal.rows).await?;
        let answer = json!({"workflow": ID, "outcome": "committed", "rows": receipts.len()});
        self.ledger.add_answer(&sent.head.id, &answer, false, |proposal| {
            proposal.head.run.journal = None;
            for (&id, receipt) in journal.rows.iter().zip(receipts) {
                let row = proposal.row_mut(id);
                row.created.clone_from(&written.rows[id].created);
                take_receipt(row, receipt, seen[&id].as_ref().ok());
            }
        })?;
        self.announce(Event::Proposal { id: sent.head.id.clone() });
        Ok(())
    }
}

async fn await_receipt(package: &Package, journal: &Journal) -> Result<Receipt> {
    let since = Instant::now();
    loop {
        let receipt = package.receipt(&journal.operation_id)?;
        let patience = match receipt {
            _ if journal.verdict != Verdict::Accepted => Duration::ZERO,
            Receipt::None => START_PATIENCE,
            Receipt::Started => COMMIT_PATIENCE,
            _ => Duration::ZERO,
        };
        if since.elapsed() >= patience {
            return Ok(receipt);
        }
        sleep(RECEIPT_POLL).await;
    }
}

fn take_receipt(row: &mut Row, receipt: RowReceipt, seen: Option<&Seen>) {
    if let Slot::Tag { automatic, .. } = &mut row.slot {
        *automatic |= receipt.was_automatic;
    }
    row.before = Reading::Known(receipt.before);
    let actual = match seen {
        Some(seen) if !could_be(&seen.reading, &receipt.after) => seen.reading.clone(),
        _ => Reading::Known(receipt.after),
    };
    match row.holds_in(&actual) {
        true if receipt.changed => row.status = RowStatus::Verified,
        true => (row.status, row.created) = (RowStatus::Unchanged, None),
        false => row.find_different(),
    }
    row.actual = Some(actual);
}

fn not_written(what: &str, hint: &str) -> Error {
    Error::new(
        Category::Workflow,
        "run_not_committed",
        format!("{what}. Nothing of this run was written."),
        hint,
    )
}
