//! The changes that a bundle records, as diffs, so that its reader need not open its JSON.

use carrel_common::{
    Result,
    api::{Reading, RowReport, RowStatus},
};
use serde::Serialize;
use ts_rs::TS;

use super::recorded::{Entry, each_entry, slot};
use crate::{
    Desk,
    review::Slot,
    window::{ChangeView, RunView, diff_of},
    zotero::fields,
};

/// Of each proposal or run. The bundle's report has them all.
const CHANGES_SHOWN: usize = 1_000;

#[derive(Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct RecordedChanges {
    pub title: String,
    pub outcome: String,
    pub diff: Vec<ChangeView>,
    pub left_out: usize,
}

impl Desk {
    pub(crate) fn recorded_changes(&self, id: &str) -> Result<Vec<RecordedChanges>> {
        let mut all = Vec::new();
        each_entry(&self.bundle_path(id)?, |_, entry| match entry {
            Entry::Proposal(mut report) => {
                report.rows.retain(|row| row.kind != "operation");
                let left_out = report.rows.len().saturating_sub(CHANGES_SHOWN);
                let mut diff: Vec<_> =
                    report.rows.into_iter().take(CHANGES_SHOWN).map(change).collect();
                diff.sort_by(|a, b| a.item.cmp(&b.item));
                all.push(RecordedChanges {
                    title: report.title,
                    outcome: report.state.name(),
                    diff,
                    left_out,
                });
            }
            Entry::Run(mut run) => {
                let left_out = run.changes.len().saturating_sub(CHANGES_SHOWN);
                run.changes.truncate(CHANGES_SHOWN);
                let RunView { run, diff } = RunView::of(run);
                let title = format!("Changed during: {}", run.title);
                all.push(RecordedChanges { title, outcome: run.state, diff, left_out });
            }
            Entry::Read { .. } => {}
        })?;
        all.retain(|recorded| !recorded.diff.is_empty());
        Ok(all)
    }
}

fn change(row: RowReport) -> ChangeView {
    let slot = match slot(&row.kind, &row.name) {
        _ if row.kind == "newNote" => Slot::NewNote,
        known => known.unwrap_or(Slot::Field { name: fields::label(&row.kind) }),
    };
    let (before, after) =
        diff_of(&slot, &row.before, &Reading::Known(row.edited.unwrap_or(row.proposed)));
    let label = match row.status {
        RowStatus::Verified => slot.label(),
        other => format!("{} ({})", slot.label(), format!("{other:?}").to_lowercase()),
    };
    ChangeView {
        item: row.item.or(row.created).unwrap_or_default(),
        title: row.item_title,
        label,
        before,
        after,
    }
}
