//! One run of a workflow, and how it moves from phase to phase.

use jiff::Timestamp;
use serde_json::{Value, json};

use super::catalog::Asked;
use super::{Job, Provider, Workflow, notifications, products};
use crate::fault::Save;
use crate::zotero::Zotero;
use crate::{Fault, js};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Phase {
    Queued,
    Running,
    Waiting,
    /// Reads `succeeded`, and has written nothing yet.
    Reported,
    Done,
    Failed,
    Canceled,
}

impl Phase {
    /// As a task or skill run names it. A run says `waiting` for `waiting_user`.
    pub fn state(self) -> &'static str {
        match self {
            Self::Queued => "queued",
            Self::Running => "running",
            Self::Waiting => "waiting_user",
            Self::Reported | Self::Done => "succeeded",
            Self::Failed => "failed",
            Self::Canceled => "canceled",
        }
    }

    pub fn is_open(self) -> bool {
        matches!(self, Self::Queued | Self::Running | Self::Waiting)
    }

    pub fn liveness(self) -> &'static str {
        match self {
            Self::Waiting => "waiting",
            open if open.is_open() => "active",
            _ => "terminal",
        }
    }
}

#[derive(Clone)]
pub struct Run {
    pub id: String,
    /// Set if the run went through the host's queue.
    pub submission: Option<String>,
    pub workflow: Workflow,
    /// Each job's item.
    pub jobs: Vec<Option<u64>>,
    pub options: Value,
    pub reply: Option<String>,
    pub phase: Phase,
    pub started: bool,
    pub created: Timestamp,
    pub moved: Timestamp,
    /// A failing save here makes that job's hook throw.
    fault: Option<Fault>,
}

impl Run {
    pub fn new(
        zotero: &Zotero,
        asked: &Asked,
        jobs: Vec<Option<u64>>,
        fault: Option<Fault>,
    ) -> Self {
        let queued = asked.workflow.uses_agent() && !zotero.dialect.is_early();
        Self {
            id: format!("run-{}-{}", js::random_hex(8), js::random_hex(8)),
            submission: queued.then(|| format!("submission-{}", js::random_hex(12))),
            workflow: asked.workflow.clone(),
            jobs,
            options: asked.options().into(),
            reply: None,
            phase: Phase::Queued,
            started: false,
            created: zotero.now(),
            moved: zotero.now(),
            fault,
        }
    }

    /// A run in the host's queue has no id that a caller could know.
    pub fn is_visible(&self) -> bool {
        self.started || self.submission.is_none()
    }

    /// The ids of its skill runs, one for each job of an agent.
    pub fn skill_runs(&self) -> Vec<String> {
        let count = if self.workflow.uses_agent() { self.jobs.len() } else { 0 };
        (1..=count).map(|number| format!("skill-{}-{number}", self.id)).collect()
    }

    fn next(&self) -> Option<Phase> {
        match (self.phase, self.workflow.provider) {
            (Phase::Queued, _) => Some(Phase::Running),
            (Phase::Running, Provider::AskingAgent) if self.reply.is_none() => Some(Phase::Waiting),
            (Phase::Running, Provider::FailingAgent) => Some(Phase::Failed),
            (Phase::Running, _) => Some(Phase::Reported),
            (Phase::Reported, _) => Some(Phase::Done),
            (Phase::Waiting | Phase::Done | Phase::Failed | Phase::Canceled, _) => None,
        }
    }
}

pub fn enter(zotero: &mut Zotero, index: usize, phase: Phase, at: Timestamp) {
    let run = &mut zotero.workflows.runs[index];
    let resumed = run.started && phase == Phase::Running;
    (run.phase, run.moved) = (phase, at);
    run.started |= phase == Phase::Running;
    let run = run.clone();
    if phase == Phase::Done {
        write_results(zotero, &run);
    } else if run.is_visible() && !resumed {
        notifications::announce(zotero, &run);
    }
}

fn write_results(zotero: &mut Zotero, run: &Run) {
    let result = run.reply.as_ref().map(|reply| json!({"reply": reply})).unwrap_or_default();
    for (target, item) in (1..).zip(&run.jobs) {
        let job = Job { item: *item, options: run.options.clone(), result: result.clone() };
        // A hook's failure is reported nowhere.
        let _ = apply(zotero, &run.workflow, &job, Save { target, fault: run.fault });
    }
    if run.workflow.reports {
        products::add_report(zotero, run);
    }
}

pub fn apply(
    zotero: &mut Zotero,
    workflow: &Workflow,
    job: &Job,
    save: Save,
) -> Result<(), String> {
    let item = job.item.and_then(|id| zotero.library.by_id(id));
    zotero.require_saveable(item.map_or(crate::MY_LIBRARY, |item| item.library_id), save)?;
    (workflow.hook)(&mut zotero.library, job)
}

/// Moves every run on by one phase.
pub fn step(zotero: &mut Zotero) {
    for index in 0..zotero.workflows.runs.len() {
        if let Some(phase) = zotero.workflows.runs[index].next() {
            enter(zotero, index, phase, zotero.now());
        }
    }
}

/// Takes a run that was just submitted as far as it gets unaided, since its caller may not poll.
pub async fn keep_moving(zotero: crate::zotero::Shared) {
    const PHASES: u32 = 3;
    let Some(pace) = zotero.lock().workflows.pace else { return };
    tokio::time::sleep(pace * PHASES).await;
    catch_up(&mut zotero.lock());
}

/// Moves every run as far as the clock has got.
pub fn catch_up(zotero: &mut Zotero) {
    let Some(pace) = zotero.workflows.pace else { return };
    for index in 0..zotero.workflows.runs.len() {
        while let Some(phase) = zotero.workflows.runs[index].next() {
            let due = zotero.workflows.runs[index].moved + pace;
            if due > zotero.now() {
                break;
            }
            enter(zotero, index, phase, due);
        }
    }
}

/// When Zotero quits, open runs fail, and results that were not yet written never are.
pub fn interrupt(zotero: &mut Zotero) {
    catch_up(zotero);
    for run in &mut zotero.workflows.runs {
        run.phase = match run.phase {
            Phase::Reported => Phase::Done,
            open if open.is_open() => Phase::Failed,
            ended => ended,
        };
    }
}
