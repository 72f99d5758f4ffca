//! The changes that a bundle records, as diffs, so that its reader need not open its JSON.

use carrel_common::{
    Result,
    api::{ProposalState, Reading, RowReport, RowStatus},
};
use indexmap::IndexMap;
use serde::Serialize;
use ts_rs::TS;

use super::recorded::{Entry, each_entry, slot};
use crate::{
    Desk,
    bridge::Collection,
    language::Language,
    review::Slot,
    window::{ChangeView, RunView, ValueView, diff_of},
    zotero::fields,
};

/// Of each proposal or run. The bundle's report has them all.
const CHANGES_SHOWN: usize = 1_000;

#[derive(Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct RecordedChanges {
    pub title: String,
    pub outcome: String,
    pub diff: Vec<RecordedChange>,
    pub left_out: usize,
    /// Whether it asked for something that neither it nor a later proposal wrote.
    pub falls_short: bool,
}

#[derive(Debug, Serialize, TS)]
pub struct RecordedChange {
    #[serde(flatten)]
    pub change: ChangeView,
    pub unwritten: bool,
    /// What the agent proposed, where the researcher put another value in its place.
    pub proposed: Option<ValueView>,
}

impl Desk {
    pub(crate) fn recorded_changes(
        &self,
        id: &str,
        language: Language,
    ) -> Result<Vec<RecordedChanges>> {
        let mut all = Vec::new();
        // For each value, the proposal that had the last word on it, if that left it unwritten.
        let mut lacking = IndexMap::new();
        each_entry(&self.bundle_path(id)?, |_, entry| match entry {
            Entry::Proposal(mut report) => {
                report.rows.retain(|row| row.kind != "operation");
                for row in report.rows.iter().filter(|_| report.state != ProposalState::Withdrawn) {
                    let lacks = is_unwritten(row.status) && row.status != RowStatus::Unchanged;
                    lacking.insert(value_of(row), lacks.then_some(all.len()));
                }
                let left_out = report.rows.len().saturating_sub(CHANGES_SHOWN);
                let mut diff: Vec<_> = report
                    .rows
                    .into_iter()
                    .take(CHANGES_SHOWN)
                    .map(|row| change(row, language))
                    .collect();
                diff.sort_by(|a, b| a.change.item.cmp(&b.change.item));
                all.push(RecordedChanges {
                    title: self.title_in(language, &report.id, &report.title),
                    outcome: report.state.name(),
                    diff,
                    left_out,
                    falls_short: false,
                });
            }
            Entry::Run(mut run) => {
                let left_out = run.changes.len().saturating_sub(CHANGES_SHOWN);
                run.changes.truncate(CHANGES_SHOWN);
                let RunView { run, diff } = RunView::of(run, language);
                let title = language.translate(&format!("Changed during: {}", run.title));
                let observed = |change| RecordedChange { change, unwritten: false, proposed: None };
                let diff = diff.into_iter().map(observed).collect();
                all.push(RecordedChanges {
                    title,
                    outcome: run.state,
                    diff,
                    left_out,
                    falls_short: false,
                });
            }
            Entry::Read { .. } => {}
        })?;
        lacking.into_values().flatten().for_each(|index| all[index].falls_short = true);
        all.retain(|recorded| !recorded.diff.is_empty());
        Ok(all)
    }
}

/// Whether the row is known to have left the library as it was.
pub fn is_unwritten(status: RowStatus) -> bool {
    use RowStatus::*;
    match status {
        Open | Unchanged | Blocked | Declined | Queued | Stale | Failed | Skipped => true,
        Sending | Verified | Unconfirmed | Differs | Uncertain => false,
    }
}

/// Rows that make something new are told apart by what they make.
fn value_of(row: &RowReport) -> (Option<String>, String, String) {
    let is_new = row.kind.starts_with("new") || row.kind == "ingest";
    (row.item.clone(), row.kind.clone(), if is_new { &row.proposed } else { &row.name }.clone())
}

fn change(row: RowReport, language: Language) -> RecordedChange {
    let slot = match slot(&row.kind, &row.name) {
        _ if row.kind == "newNote" => Slot::NewNote,
        Some(Slot::Membership { collection }) => {
            Slot::Membership { collection: Collection { name: row.label, ..collection } }
        }
        known => known.unwrap_or(Slot::Field { name: fields::label(&row.kind) }),
    };
    let diff_to =
        |value: &String| diff_of(&slot, &row.before, &Reading::Known(value.clone()), language);
    let (before, after) = diff_to(row.edited.as_ref().unwrap_or(&row.proposed));
    let proposed = row.edited.is_some().then(|| diff_to(&row.proposed).1);
    let label = match row.status {
        RowStatus::Verified => slot.label(),
        other => format!("{} ({})", slot.label(), format!("{other:?}").to_lowercase()),
    };
    let change = ChangeView {
        item: row.item.or(row.created).unwrap_or_default(),
        title: row.item_title,
        label,
        before,
        after,
    };
    RecordedChange { change, unwritten: is_unwritten(row.status), proposed }
}
