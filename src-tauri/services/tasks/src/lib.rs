//! Tasks: one bounded request each, with what Carrel observed of it and the evidence that it ends in.

mod delete;
mod evidence;
mod finish;
mod journey;
mod observe;
mod proof;
mod record;
mod recorder;
mod runs;
mod snapshot;
mod story;
mod wording;

use std::collections::{HashMap, HashSet};

use carrel_common::{
    Error, Result,
    api::{Approval, Diagnostic, TaskReport, TaskStatus},
};
use jiff::Timestamp;
use parking_lot::Mutex;
use serde::{Deserialize, Serialize};

use self::record::Record;
pub use self::{
    delete::DiskUse,
    observe::{Answer, RENEWED_FROM},
    recorder::Recorder,
    runs::{APPLY, Followed, SUBMIT},
};
use crate::{Caller, Desk, Event, ids, review::Head};

const MAX_TEXT: usize = 10_000;
const FACTS_REPORTED: usize = 200;

/// Part of the ledger's format.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Task {
    pub id: String,
    pub request: String,
    pub agent: String,
    pub journey: Option<String>,
    /// The agent named the journey, so its steps are required. The router's guess requires nothing.
    pub journey_chosen: bool,
    /// It gathers an agent's calls outside any task, and never ends.
    pub implicit: bool,
    pub status: TaskStatus,
    pub summary: Option<String>,
    pub diagnostics: Vec<Diagnostic>,
    pub started_at: Timestamp,
    pub finished_at: Option<Timestamp>,
    /// Of the bundle's `SHA256SUMS` as Carrel wrote it. Only that bundle is ever signed.
    pub bundle_sha256: Option<String>,
}

/// Spares each read a trip to the ledger.
#[derive(Default)]
pub struct OpenTasks {
    named: Mutex<HashSet<String>>,
    implicit: Mutex<HashMap<String, String>>,
    /// One finish at a time, so that a task gets one bundle.
    finishing: tokio::sync::Mutex<()>,
    /// Held while runs are read, so that each step is taken once.
    following: tokio::sync::Mutex<()>,
}

impl Task {
    fn new(agent: &str, request: String) -> Self {
        Self {
            id: ids::new("t"),
            request,
            agent: agent.to_owned(),
            journey: None,
            journey_chosen: false,
            implicit: false,
            status: TaskStatus::Open,
            summary: None,
            diagnostics: Vec::new(),
            started_at: Timestamp::now(),
            finished_at: None,
            bundle_sha256: None,
        }
    }

    fn choose_journey(&mut self, id: Option<&str>) -> Result<()> {
        if let Some(id) = id {
            (self.journey, self.journey_chosen) =
                (Some(carrel_router::journey(id)?.id.clone()), true);
        }
        Ok(())
    }
}

impl Desk {
    pub async fn start_task(
        &self,
        agent: &str,
        request: &str,
        journey: Option<&str>,
    ) -> Result<TaskReport> {
        let mut task = Task::new(agent, self.accept_text("request", request)?);
        task.journey =
            carrel_router::route(request).journey.filter(|id| carrel_router::journey(id).is_ok());
        task.choose_journey(journey)?;
        self.ledger.save_task(&task)?;
        self.announce(Event::Tasks);
        self.task_report(&task.id).await
    }

    fn accept_text(&self, what: &str, text: &str) -> Result<String> {
        let text = text.trim();
        if text.is_empty() || text.chars().count() > MAX_TEXT {
            return Err(Error::invalid(
                "invalid_task",
                format!("A task's {what} takes 1 to {MAX_TEXT} characters."),
                "Say it in a sentence or two.",
            ));
        }
        self.refuse_tokens(&text.into())?;
        Ok(text.to_owned())
    }

    /// A call that names no task falls into its agent's implicit one.
    pub fn caller(&self, agent: &str, task: Option<&str>) -> Result<Caller> {
        let task = match task {
            None => self.implicit_task(agent)?,
            Some(id) if self.open_tasks.named.lock().contains(id) => id.to_owned(),
            Some(id) => {
                let mut open = self.open_tasks.named.lock();
                if self.ledger.task(id)?.status != TaskStatus::Open {
                    return Err(Error::invalid(
                        "task_finished",
                        format!("Task {id} is finished."),
                        "Start a new one with `carrel task start`.",
                    ));
                }
                open.insert(id.to_owned());
                id.to_owned()
            }
        };
        Ok(Caller { agent: agent.to_owned(), task })
    }

    fn implicit_task(&self, agent: &str) -> Result<String> {
        let mut known = self.open_tasks.implicit.lock();
        if let Some(id) = known.get(agent) {
            return Ok(id.clone());
        }
        let id = format!("t-{:.12}", ids::digest(agent.as_bytes()));
        if self.ledger.task(&id).is_err() {
            self.ledger.save_task(&Task {
                id: id.clone(),
                implicit: true,
                ..Task::new(agent, "Work outside any task".into())
            })?;
        }
        known.insert(agent.to_owned(), id.clone());
        Ok(id)
    }

    pub async fn task_report(&self, id: &str) -> Result<TaskReport> {
        self.recorder.flush().await;
        Ok(self.report_of(&self.record_of(self.ledger.task(id)?)?))
    }

    pub(crate) fn report_of(&self, record: &Record) -> TaskReport {
        let Record { task, facts, .. } = record;
        let open = task.status == TaskStatus::Open;
        let approval = |head: &Head| Approval {
            id: head.id.clone(),
            title: head.title.clone(),
            state: head.state,
        };
        TaskReport {
            id: task.id.clone(),
            request: task.request.clone(),
            agent: task.agent.clone(),
            journey: record.journey().map(|journey| journey.id.clone()),
            status: task.status,
            summary: task.summary.clone(),
            started_at: task.started_at.to_string(),
            finished_at: task.finished_at.map(|at| at.to_string()),
            facts: facts[facts.len().saturating_sub(FACTS_REPORTED)..].to_vec(),
            fact_count: facts.len(),
            handles: record.typed_handles(),
            artifacts: record.files.clone(),
            approvals: record.proposals.iter().map(|proposal| approval(&proposal.head)).collect(),
            runs: record.runs.iter().map(|run| run.report.clone()).collect(),
            missing: if open && !task.implicit { record.missing_proof() } else { Vec::new() },
            evidence_file: (!open).then(|| self.evidence_file(&task.id)),
        }
    }
}
