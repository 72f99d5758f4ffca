//! Earlier proposals and tasks, as an agent lists them.

use serde::{Deserialize, Serialize};

use super::{ProposalState, Reading, RowStatus, TaskStatus};

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct HistoryFilter {
    pub item: Option<String>,
    /// A time, a date, or a span that ends now.
    pub since: Option<String>,
    pub text: Option<String>,
    pub state: Option<ProposalState>,
    pub limit: Option<usize>,
    pub cursor: Option<String>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct History {
    /// Newest first.
    pub entries: Vec<HistoryEntry>,
    pub has_more: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub next_cursor: Option<String>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct HistoryEntry {
    pub id: String,
    pub agent: String,
    pub title: String,
    pub state: ProposalState,
    /// When the last of its rows was written.
    pub applied_at: Option<String>,
    pub task: String,
    /// The latest undo that took something of it back.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub undone_by: Option<String>,
    /// Some of what it wrote still stands all the same.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub partly_undone: bool,
    /// The first of its rows that are about the item asked for.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub rows: Vec<PastRow>,
}

/// With its values cut short.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct PastRow {
    pub id: usize,
    pub kind: String,
    pub name: String,
    pub before: Reading,
    /// As the researcher approved it, or else as it was proposed.
    pub after: String,
    pub status: RowStatus,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct TaskList {
    /// Open ones first, then the latest.
    pub tasks: Vec<TaskEntry>,
    pub has_more: bool,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct TaskEntry {
    pub id: String,
    pub agent: String,
    pub request: String,
    pub status: TaskStatus,
    /// When it ended, or else when it started.
    pub at: String,
}
