//! A task, and what is observed of it. These types are part of the ledger's format.

use carrel_common::api::{Diagnostic, Fact, RunProgress, RunReport, TaskStatus, TypedHandle};
use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::{ConnectionId, LibraryIdentity, Ref, Snapshot, TaskId};

/// Beside a file's handle: what to ask for once it has expired.
pub const RENEWED_FROM: &str = "renewedFrom";

/// An agent, the task that its call belongs to, and the Zotero that this task works in.
#[derive(Debug, Clone)]
pub struct Caller {
    pub agent: String,
    pub task: TaskId,
    pub connection: ConnectionId,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Task {
    pub id: TaskId,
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
    /// Where its first call went, and all later ones go. An implicit task follows the active connection.
    #[serde(default)]
    pub connection: Option<ConnectionId>,
    #[serde(default)]
    pub library: Option<LibraryIdentity>,
}

/// One call of a task.
#[derive(Debug)]
pub struct Observed {
    pub task: TaskId,
    pub fact: Fact,
    pub content: Option<Value>,
    pub handles: Vec<(TypedHandle, Value)>,
    /// For a page of a longer read: what all its pages share, and whether more should be read.
    pub page: Option<(String, bool)>,
}

/// Work that Zotero does by itself, whose items Carrel reads before and after.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Followed {
    pub report: RunReport,
    /// The same for a second attempt at the same job.
    pub job: String,
    /// These two are emptied once the comparison is made.
    pub items: Vec<Ref>,
    pub before: Snapshot,
    /// When the host first called it ended.
    pub ended_at: Option<Timestamp>,
    /// When the items were last seen to move.
    pub moved_at: Timestamp,
}

impl Followed {
    pub fn is_open(&self) -> bool {
        matches!(self.report.progress, RunProgress::Running | RunProgress::Settling)
    }
}
