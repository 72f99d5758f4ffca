//! One run of a workflow, and its phases.

use jiff::Timestamp;
use serde_json::Value;

use super::{Provider, Workflow};
use crate::Fault;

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
    pub fault: Option<Fault>,
}

impl Run {
    /// A run in the host's queue has no id that a caller could know.
    pub fn is_visible(&self) -> bool {
        self.started || self.submission.is_none()
    }

    /// The ids of its skill runs, one for each job of an agent.
    pub fn skill_runs(&self) -> Vec<String> {
        let count = if self.workflow.uses_agent() { self.jobs.len() } else { 0 };
        (1..=count).map(|number| format!("skill-{}-{number}", self.id)).collect()
    }

    pub fn next(&self) -> Option<Phase> {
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
