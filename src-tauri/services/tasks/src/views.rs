//! A task as its agent is told of it, and as the Tasks screen draws it.

use std::mem;

use carrel_agents::shown_name;
use carrel_bundles::{run_rows, summary_of};
use carrel_common::{
    Result, Text,
    api::{Approval, RowStatus, RunReport, TaskReport, TaskStatus},
    text,
};
use carrel_evidence::ReportItem;
use carrel_ledger::Undone;
use carrel_model::{Head, Proposal, Task, TaskId, comparison::Wording, plain_title};
use serde::Serialize;
use ts_rs::TS;

use crate::{Tasks, record::Record};

const FACTS_REPORTED: u32 = 200;

#[derive(Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct TaskSummary {
    pub id: TaskId,
    pub request: Text,
    pub agent: Text,
    pub status: TaskStatus,
    pub undone: Undone,
    /// It gathers an agent's calls outside any task, and never ends.
    pub implicit: bool,
    /// When it ended, or else when it started.
    pub at: String,
}

#[derive(Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct TaskPage {
    /// Open ones first, then the latest to end.
    pub entries: Vec<TaskSummary>,
    pub has_more: bool,
}

#[derive(Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct TaskView<Summary> {
    /// Without its runs, which are in `runs`.
    pub report: TaskReport,
    pub request: Text,
    pub agent: Text,
    pub summary: Text,
    pub implicit: bool,
    /// For each step of its journey, whether it has been done.
    pub steps: Vec<bool>,
    pub proposals: Vec<Summary>,
    /// Other tasks' proposals that asked for the same first.
    pub earlier: Vec<Summary>,
    pub runs: Vec<RunView>,
    pub can_undo: bool,
}

#[derive(Debug, Serialize, TS)]
pub struct RunView {
    /// Without its changes, which are in `items`.
    pub run: RunReport,
    pub items: Vec<ReportItem>,
}

impl Tasks {
    pub fn task_page(&self, text: &str, finished: bool, limit: usize) -> Result<TaskPage> {
        let tasks = self.ledger.search_tasks(text, finished, limit.saturating_add(1))?;
        let has_more = tasks.len() > limit;
        let ids = tasks.iter().filter(|task| !task.implicit).map(|task| &*task.id);
        let undone = self.ledger.undone_tasks(&Vec::from_iter(ids))?;
        let entries = tasks.into_iter().take(limit).map(|task| TaskSummary {
            undone: undone.get(&*task.id).copied().unwrap_or_default(),
            at: task.finished_at.unwrap_or(task.started_at).to_string(),
            request: request_of(&task),
            id: task.id,
            agent: shown_name(&task.agent),
            status: task.status,
            implicit: task.implicit,
        });
        Ok(TaskPage { entries: entries.collect(), has_more })
    }

    /// `render` puts Carrel's words into the window's language, for the values that are compared.
    pub fn task_view<Summary>(
        &self,
        id: &str,
        render: &dyn Fn(&Text) -> String,
        summarise: impl Fn(&Head) -> Result<Summary>,
    ) -> Result<TaskView<Summary>> {
        let record = self.record_of(self.ledger.task(id)?)?;
        let (task, mut report) = (&record.task, self.report_of(&record)?);
        let run_view = |mut run: RunReport| RunView {
            items: run_rows(mem::take(&mut run.changes), Wording::new(render)),
            run,
        };
        // The task that did it may have been deleted since.
        let found = record
            .done_before()
            .into_iter()
            .filter_map(|it| self.ledger.proposal(&it.proposal).ok());
        let earlier: indexmap::IndexMap<_, _> =
            record.joined.iter().cloned().chain(found).map(|it| (it.head.id.clone(), it)).collect();
        Ok(TaskView {
            request: request_of(task),
            agent: shown_name(&task.agent),
            summary: summary_of(task.summary.as_deref(), &task.diagnostics),
            implicit: task.implicit,
            steps: record.journey().map(|journey| record.steps_done(journey)).unwrap_or_default(),
            can_undo: self.review.can_undo_task(id)?,
            proposals: record
                .proposals
                .iter()
                .filter(|it| is_own_work(it))
                .map(|it| summarise(&it.head))
                .collect::<Result<_>>()?,
            earlier: earlier.values().map(|it| summarise(&it.head)).collect::<Result<_>>()?,
            runs: mem::take(&mut report.runs).into_iter().map(run_view).collect(),
            report,
        })
    }

    pub(crate) fn report_of(&self, record: &Record) -> Result<TaskReport> {
        let Record { task, facts, .. } = record;
        let open = task.status == TaskStatus::Open;
        let approval = |head: &Head| Approval {
            id: head.id.to_string(),
            title: head.title.clone(),
            state: head.state,
        };
        Ok(TaskReport {
            id: task.id.to_string(),
            request: task.request.clone(),
            agent: task.agent.clone(),
            journey: record.journey().map(|journey| journey.id.clone()),
            status: task.status,
            summary: task.summary.clone(),
            started_at: task.started_at.to_string(),
            finished_at: task.finished_at.map(|at| at.to_string()),
            facts: self.ledger.latest_facts(&task.id, FACTS_REPORTED)?,
            fact_count: facts.len(),
            handles: record.typed_handles(),
            artifacts: record.files.clone(),
            approvals: record.proposals.iter().map(|proposal| approval(&proposal.head)).collect(),
            runs: record.runs.iter().map(|run| run.report.clone()).collect(),
            done_before: record.done_before(),
            missing: if open && !task.implicit { record.missing_proof() } else { Vec::new() },
            evidence_file: (!open).then(|| self.evidence_file(&task.id)),
        })
    }
}

/// What a list calls the task.
pub fn request_of(task: &Task) -> Text {
    if task.implicit {
        text!("task-work-outside-any-task")
    } else {
        plain_title(&task.request).into()
    }
}

/// False for a repeat that found everything done, which the view shows by the earlier proposal.
fn is_own_work(proposal: &Proposal) -> bool {
    let by_another =
        proposal.head.done_before.as_ref().is_some_and(|it| it.task != *proposal.head.task);
    !by_another || proposal.rows.iter().any(|row| row.status != RowStatus::Unchanged)
}
