//! A task in words and marked diffs, for the bundle's `report.html`.

use std::collections::BTreeMap;

use carrel_common::api::{Fact, Reading, RowStatus, RunProgress, RunReport};
use carrel_evidence::{
    Diagnostic, Report, ReportFile, ReportItem, ReportProposal, ReportRead, ReportRow, ReportSpan,
    ReportValue, mask_local_paths,
};

use indexmap::IndexMap;

use super::Record;
use crate::{
    diff::Span,
    evidence::is_unwritten,
    language::Language::English,
    review::{Proposal, Row},
    window::{ChangeView, RunView, ValueView, diff_of, plain_diff},
};

pub fn tell(record: &Record) -> Report {
    let Record { task, facts, files, proposals, runs, .. } = record;
    let read = |fact: &Fact| {
        let failure =
            fact.error.as_ref().map(|code| format!(" (failed: {code})")).unwrap_or_default();
        Some(ReportRead {
            operation: fact.operation.clone(),
            what: mask_local_paths(&fact.about) + &failure,
            at: fact.at.parse().ok()?,
        })
    };
    Report {
        request: mask_local_paths(&task.request),
        summary: mask_local_paths(task.summary.as_deref().unwrap_or_default()),
        status: format!("{:?}", task.status),
        agent: task.agent.clone(),
        journey: task
            .journey
            .as_deref()
            .and_then(|id| carrel_router::journey(id).ok())
            .map(|journey| journey.title.clone())
            .unwrap_or_default(),
        started_at: Some(task.started_at),
        finished_at: task.finished_at,
        reads: facts.iter().filter_map(read).collect(),
        files: files
            .iter()
            .map(|file| ReportFile {
                name: file.name.clone(),
                size: file.size,
                sha256: file.sha256.clone(),
            })
            .collect(),
        diagnostics: task
            .diagnostics
            .iter()
            .map(|it| Diagnostic { code: it.code.clone(), message: mask_local_paths(&it.message) })
            .collect(),
        proposals: (proposals.iter().map(|proposal| tell_proposal(proposal)))
            .chain(runs.iter().map(|run| tell_run(&run.report)))
            .collect(),
    }
}

fn tell_proposal(proposal: &Proposal) -> ReportProposal {
    let mut items = BTreeMap::new();
    for row in &proposal.rows {
        let card = proposal.card(row);
        let item = items.entry(row.card).or_insert_with(|| ReportItem {
            title: card.title.clone(),
            byline: card.byline.clone(),
            rows: Vec::new(),
        });
        let (before, after) = plain_diff(row);
        let proposed =
            || diff_of(&row.slot, &row.before, &Reading::Known(row.proposed.clone()), English).1;
        item.rows.push(ReportRow {
            label: row.slot.label(),
            before: value(before),
            after: value(after),
            proposed: row.edited.is_some().then(proposed).map(value),
            unwritten: is_unwritten(row.status),
            status: status(row).into(),
        });
    }
    let head = &proposal.head;
    let text = |text: &Option<String>| mask_local_paths(text.as_deref().unwrap_or_default());
    ReportProposal {
        title: mask_local_paths(&head.title),
        reason: text(&head.reason),
        outcome: format!("{:?}", head.state),
        decided_at: head.decided_at,
        feedback: text(&head.feedback),
        items: items.into_values().collect(),
    }
}

fn tell_run(run: &RunReport) -> ReportProposal {
    let RunView { run, diff } = RunView::of(run.clone(), English);
    let mut items = IndexMap::new();
    for ChangeView { item, title, label, before, after } in diff {
        let (before, after) = (value(before), value(after));
        let row = ReportRow {
            label,
            before,
            after,
            proposed: None,
            unwritten: false,
            status: "Observed".into(),
        };
        items.entry(item).or_insert(ReportItem { title, ..ReportItem::default() }).rows.push(row);
    }
    let heading = match run.progress {
        RunProgress::Compared if items.is_empty() => "No selected item changed during this run",
        RunProgress::Compared => "What changed during this run",
        _ => "Not compared to the end",
    };
    ReportProposal {
        title: mask_local_paths(&format!("{heading}: {}", run.title)),
        outcome: format!("Zotero reported: {}", run.state),
        items: items.into_values().collect(),
        ..ReportProposal::default()
    }
}

fn value(view: ValueView) -> ReportValue {
    let spans = |spans: Vec<Span>| {
        spans.into_iter().map(|Span { text, changed }| ReportSpan { text, changed }).collect()
    };
    match view {
        ValueView::Known(all) if all.is_empty() => ReportValue::Empty,
        ValueView::Known(all) => ReportValue::Text(spans(all)),
        ValueView::Cut(all) => ReportValue::PossiblyCut(spans(all)),
        ValueView::Unreadable => ReportValue::Unreadable,
    }
}

fn status(row: &Row) -> &'static str {
    match row.status {
        RowStatus::Open => "Not decided",
        RowStatus::Unchanged => "Already so",
        RowStatus::Blocked => "Could not be sent",
        RowStatus::Declined => "Declined",
        RowStatus::Queued | RowStatus::Skipped => "Not written",
        RowStatus::Sending | RowStatus::Uncertain => "Outcome unknown",
        RowStatus::Verified => "Verified",
        RowStatus::Unconfirmed => "Sent, not confirmed",
        RowStatus::Differs => "Reads back differently",
        RowStatus::Stale => "Not written: changed in Zotero meanwhile",
        RowStatus::Failed => "Failed",
    }
}
