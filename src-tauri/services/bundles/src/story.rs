//! A bundle as a story: who asked what, how it ended, what was read and what changed.
//!
//! It is told from the bundle's documents alone, so `report.html` and the window say the same, of
//! one's own bundle and of anyone else's.

use carrel_common::{
    Text,
    api::{self, ProposalState, RowStatus, RunProgress, RunReport, TaskStatus},
    text,
};
use carrel_evidence::{
    Diagnostic, Report, ReportFile, ReportOutcome, ReportProposal, ReportRead, ReportTone,
};
use carrel_model::{comparison::Wording, plain_title};
use indexmap::IndexMap;
use jiff::Timestamp;

use crate::{
    diffs::{is_unwritten, proposal_rows, run_rows},
    recorded::{Entry, RecordedProposal, RecordedRow, RecordedTask},
    wording::Titles,
};

/// The code of the diagnostic of a task that the researcher ended in its agent's place.
pub const ABANDONED: &str = "abandoned";

/// The agent's own words, or Carrel's for a task that the agent never finished.
pub fn summary_of(summary: Option<&str>, diagnostics: &[api::Diagnostic]) -> Text {
    match diagnostics.iter().any(|it| it.code == ABANDONED) {
        true => text!("task-ended-by-researcher"),
        false => plain_title(summary.unwrap_or_default()).into(),
    }
}

pub struct Teller<'a> {
    wording: Wording<'a>,
    /// Of each proposal or run.
    max_rows: usize,
    task: Option<Box<RecordedTask>>,
    titles: Titles,
    reads: Vec<ReportRead>,
    proposals: Vec<(Timestamp, ReportProposal)>,
    written: usize,
    in_doubt: usize,
    seen_in_runs: usize,
    /// For each value that was asked for, whether the last word on it left it unwritten.
    lacking: IndexMap<(Option<String>, String, String), bool>,
}

impl<'a> Teller<'a> {
    pub fn new(wording: Wording<'a>, max_rows: usize) -> Self {
        let (task, titles, reads, proposals, lacking, written, in_doubt, seen_in_runs) =
            Default::default();
        Self {
            wording,
            max_rows,
            task,
            titles,
            reads,
            proposals,
            written,
            in_doubt,
            seen_in_runs,
            lacking,
        }
    }

    pub fn take(&mut self, at: Timestamp, entry: Entry) {
        match entry {
            Entry::Task(task) => self.task = Some(task),
            Entry::Read(read) => self.reads.push(ReportRead {
                what: self.titles.read_in_words(&read),
                failed: read.failed,
                operation: read.name,
                at,
            }),
            Entry::Proposal(proposal) => {
                let told = self.proposal(*proposal);
                self.proposals.push((at, told));
            }
            Entry::Run(run) => {
                let told = self.run(*run);
                self.proposals.push((at, told));
            }
        }
    }

    /// `None` for a bundle that no task of Carrel's made.
    pub fn finish(mut self) -> Option<Report> {
        let task = self.task.take()?;
        let journey = task.journey.as_deref().and_then(|id| carrel_router::journey(id).ok());
        self.proposals.sort_by_key(|(at, _)| *at);
        Some(Report {
            effect: self.effect(&task),
            request: plain_title(&task.request),
            summary: summary_of(task.summary.as_deref(), &task.diagnostics),
            status: ending(task.status),
            agent: carrel_agents::shown_name(&task.agent),
            journey: journey.map(|it| Text::term("journey", &*it.title)).unwrap_or_default(),
            started_at: Some(task.started_at),
            finished_at: task.finished_at,
            reads: self.reads,
            has_more_reads: false,
            files: task
                .files
                .into_iter()
                .map(|it| ReportFile { name: it.name, size: it.size, sha256: it.sha256 })
                .collect(),
            diagnostics: task
                .diagnostics
                .into_iter()
                .map(|it| Diagnostic { code: it.code, message: it.message })
                .collect(),
            proposals: self.proposals.into_iter().map(|(_, told)| told).collect(),
        })
    }

    fn effect(&self, task: &RecordedTask) -> Text {
        let unwritten = self.lacking.values().filter(|lacks| **lacks).count();
        let changed = [
            (self.written, text!("story-written", n = self.written)),
            (self.in_doubt, text!("story-in-doubt", n = self.in_doubt)),
            (self.seen_in_runs, text!("story-seen-in-runs", n = self.seen_in_runs)),
        ];
        let mut all: Vec<_> =
            changed.into_iter().filter(|(n, _)| *n > 0).map(|(_, it)| it).collect();
        if all.is_empty() {
            all.push(text!("story-no-change"));
        }
        all.extend((unwritten > 0).then(|| text!("story-unwritten", n = unwritten)));
        all.extend((!task.done_before.is_empty()).then(|| text!("story-done-before")));
        Text::sentences(all)
    }

    fn proposal(&mut self, proposal: RecordedProposal) -> ReportProposal {
        let RecordedProposal { report, title, mut rows, groups, .. } = proposal;
        // An operation has no values. Its title says what it was, and a run what came of it.
        let operation =
            rows.iter().find(|row| row.report.kind == "operation").map(|row| row.report.status);
        rows.retain(|row| row.report.kind != "operation");
        for row in &rows {
            let status = row.report.status;
            self.written += usize::from(status == RowStatus::Verified);
            self.in_doubt += usize::from(status != RowStatus::Verified && !is_unwritten(status));
            self.lacking
                .insert(value_of(row), is_unwritten(status) && status != RowStatus::Unchanged);
        }
        let is_as_asked = |status| matches!(status, RowStatus::Verified | RowStatus::Unchanged);
        let short: Vec<_> =
            rows.iter().map(|row| row.report.status).filter(|it| !is_as_asked(*it)).collect();
        let left_out = rows.len().saturating_sub(self.max_rows);
        rows.truncate(self.max_rows);
        let mut items = proposal_rows(&rows, groups, self.wording);
        // A proposal that is named after its one group needs no second heading.
        if items.first().is_some_and(|it| it.heading == title)
            && items[1..].iter().all(|it| it.grouped && it.heading.is_empty())
        {
            items.iter_mut().for_each(|it| (it.heading, it.grouped) = Default::default());
        }
        ReportProposal {
            id: report.id,
            title,
            reason: report.reason.unwrap_or_default(),
            outcome: match operation {
                Some(RowStatus::Unconfirmed) => outcome(text!("outcome-sent"), ReportTone::Neutral),
                _ => decision(report.state, &short),
            },
            decided_at: report.decided_at.and_then(|at| at.parse().ok()),
            feedback: report.feedback.unwrap_or_default(),
            remark: more_in_report(left_out),
            items,
        }
    }

    fn run(&mut self, mut run: RunReport) -> ReportProposal {
        self.seen_in_runs += run.changes.len();
        let left_out = run.changes.len().saturating_sub(self.max_rows);
        run.changes.truncate(self.max_rows);
        let remark = match run.progress {
            RunProgress::Compared if run.changes.is_empty() => text!("story-run-unchanged"),
            RunProgress::Compared => Text::default(),
            _ => text!("story-run-unread"),
        };
        let tone = match run.state.as_str() {
            "succeeded" => ReportTone::Neutral,
            "failed" => ReportTone::Bad,
            _ => ReportTone::Warn,
        };
        ReportProposal {
            title: text!("title-changed-during", run = run.title),
            outcome: outcome(
                text!("story-zotero-reported", state = Text::term("state", &run.state)),
                tone,
            ),
            remark: Text::sentences([remark, more_in_report(left_out)]),
            items: run_rows(run.changes, self.wording),
            ..ReportProposal::default()
        }
    }
}

fn more_in_report(n: usize) -> Text {
    match n {
        0 => Text::default(),
        _ => text!("story-more-in-report", n),
    }
}

/// Rows that make something new are told apart by what they make.
fn value_of(recorded: &RecordedRow) -> (Option<String>, String, String) {
    let row = &recorded.report;
    match recorded.property() {
        Some(property) if !recorded.creates() => {
            (row.item.clone(), row.name.clone(), format!("{property:?}"))
        }
        _ => (row.item.clone(), row.kind.clone(), row.proposed.clone()),
    }
}

fn outcome(words: Text, tone: ReportTone) -> ReportOutcome {
    ReportOutcome { words, tone }
}

fn ending(status: TaskStatus) -> ReportOutcome {
    match status {
        TaskStatus::Completed => outcome(text!("outcome-completed"), ReportTone::Good),
        TaskStatus::Failed => outcome(text!("outcome-failed"), ReportTone::Bad),
        TaskStatus::Canceled => outcome(text!("outcome-canceled"), ReportTone::Warn),
        TaskStatus::Open => outcome(text!("outcome-unfinished"), ReportTone::Warn),
    }
}

/// `short` has the status of each row that did not come out as asked.
fn decision(state: ProposalState, short: &[RowStatus]) -> ReportOutcome {
    use ReportTone::*;
    match state {
        ProposalState::Applied if short.is_empty() => outcome(text!("outcome-verified"), Good),
        ProposalState::Applied | ProposalState::Partial => {
            let by_choice = short.iter().all(|it| *it == RowStatus::Declined);
            outcome(text!("outcome-partial"), if by_choice { Neutral } else { Warn })
        }
        ProposalState::Failed => outcome(text!("outcome-failed"), Bad),
        ProposalState::Pending => outcome(text!("outcome-open"), Neutral),
        ProposalState::Applying | ProposalState::Uncertain => {
            outcome(text!("outcome-uncertain"), Warn)
        }
        ProposalState::Rejected => outcome(text!("outcome-rejected"), Neutral),
        ProposalState::Withdrawn => outcome(text!("outcome-withdrawn"), Neutral),
    }
}
