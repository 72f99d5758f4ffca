//! What the Tasks screen draws: the list, and one task on its journey.

use std::{mem, sync::Arc};

use carrel_common::{
    Error, Result,
    api::{Reading, RunReport, TaskReport, TaskStatus},
};
use serde::Serialize;
use ts_rs::TS;

use super::{ProposalSummary, ValueView, diff_of};
use crate::{
    Desk, Event,
    language::Language,
    review::{Proposal, Row, Slot, undo_obstacle},
};

#[derive(Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct TaskSummary {
    pub id: String,
    pub request: String,
    pub agent: String,
    pub status: TaskStatus,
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
pub struct TaskView {
    /// Without its runs, which are in `runs`.
    pub report: TaskReport,
    pub implicit: bool,
    /// For each step of its journey, whether it has been done.
    pub steps: Vec<bool>,
    pub proposals: Vec<ProposalSummary>,
    pub runs: Vec<RunView>,
    pub can_undo: bool,
}

#[derive(Debug, Serialize, TS)]
pub struct RunView {
    /// Without its changes, which are in `diff`.
    pub run: RunReport,
    pub diff: Vec<ChangeView>,
}

#[derive(Debug, Serialize, TS)]
pub struct ChangeView {
    pub item: String,
    pub title: String,
    pub label: String,
    pub before: ValueView,
    pub after: ValueView,
}

impl RunView {
    pub(crate) fn of(mut run: RunReport, language: Language) -> Self {
        let diff = mem::take(&mut run.changes).into_iter().map(|change| {
            let name = if change.kind == "field" { change.name } else { String::new() };
            let shown = |reading| match reading {
                Reading::Known(place) if change.kind == "item" => {
                    Reading::Known(language.translate_among("place-", &place))
                }
                value => value,
            };
            let (before, after) = (shown(change.before), shown(change.after));
            let (before, after) = diff_of(&Slot::Field { name }, &before, &after, language);
            ChangeView {
                item: change.item,
                title: change.item_title,
                label: change.label,
                before,
                after,
            }
        });
        Self { diff: diff.collect(), run }
    }
}

impl Desk {
    pub(super) fn task_page(&self, text: &str, finished: bool, limit: usize) -> Result<TaskPage> {
        let tasks = self.ledger.search_tasks(text, finished, limit.saturating_add(1))?;
        let has_more = tasks.len() > limit;
        let entries = tasks.into_iter().take(limit).map(|task| TaskSummary {
            at: task.finished_at.unwrap_or(task.started_at).to_string(),
            id: task.id,
            request: task.request,
            agent: task.agent,
            status: task.status,
            implicit: task.implicit,
        });
        Ok(TaskPage { entries: entries.collect(), has_more })
    }

    pub(super) fn task_view(&self, id: &str, language: Language) -> Result<TaskView> {
        let record = self.record_of(self.ledger.task(id)?)?;
        let mut report = self.report_of(&record);
        let can_undo = |proposal: &Arc<Proposal>| {
            if self.connections.get(&proposal.head.connection).is_err() {
                return false;
            }
            let means = self.means_for(proposal);
            let can = |row: &Arc<Row>| {
                row.written() && undo_obstacle(proposal.card(row), row, means).is_none()
            };
            !proposal.head.state.is_open() && proposal.rows.iter().any(can)
        };
        Ok(TaskView {
            implicit: record.task.implicit,
            steps: record.journey().map(|journey| record.steps_done(journey)).unwrap_or_default(),
            can_undo: !record.task.implicit && record.proposals.iter().any(can_undo),
            proposals: record.proposals.iter().map(|proposal| (&proposal.head).into()).collect(),
            runs: mem::take(&mut report.runs)
                .into_iter()
                .map(|run| RunView::of(run, language))
                .collect(),
            report,
        })
    }

    pub(super) fn play_journey(&self, id: &str) -> Result<()> {
        if !self.world.demo {
            let message = "Journeys are played on the demo library only.";
            return Err(Error::invalid("demo_only", message, "Run `carrel demo`."));
        }
        self.announce(Event::Play { journey: carrel_router::journey(id)?.id.clone() });
        Ok(())
    }
}
