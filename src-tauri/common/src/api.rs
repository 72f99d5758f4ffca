//! What the `carrel` command and the app say to each other.
//!
//! The command posts a [`Request`] to [`PATH`] with an agent token. The app answers in the Bridge's
//! envelope: `{"status":"ok","result":…}` or `{"status":"error","error":…}`.
//! No request here approves anything.

mod past;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::{Value, value::RawValue};
use ts_rs::TS;

pub use self::past::{History, HistoryEntry, HistoryFilter, PastRow, TaskEntry, TaskList};
use crate::{Error, Text};

pub const PATH: &str = "/carrel/v1/desk";
/// `GET` with `?handle=`: a file's bytes, with the host's `X-Zotero-Bridge-Sha256` where it gave one.
pub const DOWNLOAD_PATH: &str = "/carrel/v1/download";
/// `GET` with `?task=`: a finished task's bundle as a zip. [`SIGNED_HEADER`] names the signing key, if any.
pub const EXPORT_PATH: &str = "/carrel/v1/export";
pub const SIGNED_HEADER: &str = "x-carrel-signed-by";
/// Names the task that a request belongs to.
pub const TASK_HEADER: &str = "x-carrel-task";
/// On every answer: the app's version.
pub const VERSION_HEADER: &str = "x-carrel-version";
/// On every answer of an app that serves the demo library.
pub const DEMO_HEADER: &str = "x-carrel-demo";

/// The largest request that the app takes, an upload included.
pub const MAX_REQUEST_BYTES: usize = 16 << 20;

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(tag = "method", rename_all = "snake_case", deny_unknown_fields)]
pub enum Request {
    /// Answers [`Called`].
    Call {
        operation: String,
        input: Value,
        all: bool,
    },
    /// Answers [`Report`], as do the next three. With `all_rows` it has every row, whole.
    Propose {
        proposal: Value,
        wait_seconds: f64,
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        all_rows: bool,
    },
    Wait {
        id: String,
        timeout_seconds: f64,
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        all_rows: bool,
    },
    /// `id` and `more_ids` name proposals or tasks. No `rows` means all of them.
    Undo {
        id: String,
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        more_ids: Vec<String>,
        rows: Vec<usize>,
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        all_rows: bool,
    },
    Withdraw {
        id: String,
    },
    /// Answers [`TaskReport`], as does the next.
    TaskStart {
        request: String,
        journey: Option<String>,
    },
    TaskShow {
        id: String,
    },
    /// Answers [`TaskResult`].
    TaskFinish {
        id: String,
        status: TaskStatus,
        summary: String,
        journey: Option<String>,
    },
    /// Answers [`History`].
    History(HistoryFilter),
    /// Answers [`TaskList`], of the tasks that hold all the words of `text`.
    TaskList {
        text: Option<String>,
        limit: Option<usize>,
    },
    /// Answers [`Reach`](crate::catalog::Reach), of the connection that calls go to.
    Reach,
    /// Answers a list of [`Check`], from the ledger to Zotero, that ends at the first failure.
    Doctor,
    /// Brings the window to the front. Answers null.
    ShowWindow,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Called {
    /// As text, which the command prints without parsing it.
    Data(Box<RawValue>),
    Proposed(Box<Report>),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum ProposalState {
    Pending,
    Applying,
    /// Every row was read back as asked.
    Applied,
    Partial,
    Failed,
    /// A reply was lost, and reads have not yet shown what happened.
    Uncertain,
    Rejected,
    Withdrawn,
}

impl ProposalState {
    /// As it is spelt in JSON.
    pub fn name(self) -> String {
        format!("{self:?}").to_lowercase()
    }

    pub fn is_open(self) -> bool {
        matches!(self, Self::Pending | Self::Applying | Self::Uncertain)
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum RowStatus {
    /// Waits for the researcher.
    Open,
    /// The library already holds this value, so nothing is sent.
    Unchanged,
    /// Cannot be sent to this host.
    Blocked,
    /// The researcher left it unticked, or rejected the proposal.
    Declined,
    Queued,
    Sending,
    Verified,
    /// The host accepted it, but it cannot be read back.
    Unconfirmed,
    /// The host accepted it, and reads back something else.
    Differs,
    /// Its value moved after the review, so it was not sent.
    Stale,
    Failed,
    /// Not written: the work was stopped or withdrawn first.
    Skipped,
    Uncertain,
}

impl RowStatus {
    /// Whether its agent should hear of it, however many rows there are.
    pub fn is_amiss(self) -> bool {
        use RowStatus::*;
        matches!(self, Blocked | Declined | Stale | Failed | Differs | Unconfirmed)
    }
}

/// A value in the library, with how much of it the host shows. An absent value is `Known("")`.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize, TS)]
#[serde(tag = "state", content = "value", rename_all = "snake_case")]
pub enum Reading {
    Known(String),
    /// The host may have cut it short.
    Cut(String),
    Unreadable,
}

/// A proposal as its agent sees it, in every state.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Report {
    pub id: String,
    pub task: String,
    pub state: ProposalState,
    pub title: String,
    pub reason: Option<String>,
    pub created_at: String,
    pub decided_at: Option<String>,
    /// What the researcher wrote to the agent.
    pub feedback: Option<String>,
    /// Why the last attempt to apply it ended early.
    pub cause: Option<Error>,
    /// The host's answer to an operation that has no rows to read back, such as a workflow's run id.
    pub result: Option<Value>,
    /// Where the same was asked before, and is done.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub done_before: Option<DoneBefore>,
    /// The proposal that offers again what this one did not write.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub continued_in: Option<String>,
    /// The latest undo that took something of it back.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub undone_by: Option<String>,
    /// The merges in which the researcher chose another keeper or other values, as they now stand.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub chosen: Vec<Value>,
    #[serde(default)]
    pub counts: BTreeMap<RowStatus, usize>,
    pub rows: Vec<RowReport>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub rows_omitted: Option<usize>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
pub struct DoneBefore {
    pub proposal: String,
    pub task: String,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct RowReport {
    pub id: usize,
    /// `LIBRARY:KEY` of the item, where the row has one.
    pub item: Option<String>,
    pub item_title: String,
    /// `field`, `tag`, `note` and so on.
    pub kind: String,
    /// The field, tag, collection or payload type.
    pub name: String,
    /// A collection's name, where the host shows it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub label: Option<String>,
    pub before: Reading,
    /// What the agent asked for. Empty clears a field, or removes a tag or membership.
    pub proposed: String,
    pub ticked: bool,
    pub status: RowStatus,
    /// What the researcher put in its place.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub edited: Option<String>,
    /// What was last read, after the write or when the row was found stale.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub actual: Option<Reading>,
    /// `LIBRARY:KEY` of what the row made.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub created: Option<String>,
    /// `LIBRARY:KEY` of the item that a new one is likely to duplicate.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub like: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub problem: Option<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub warnings: Vec<String>,
    /// The codes of its reasons for a second look.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub flags: Vec<String>,
    /// Rows with the same number are applied whole or not at all.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub group: Option<usize>,
    /// Long values are cut here, and end in an ellipsis.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub shortened: bool,
}

impl RowReport {
    pub fn needs_a_look(&self) -> bool {
        !self.flags.is_empty() || self.edited.is_some() || self.status.is_amiss()
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum TaskStatus {
    Open,
    Completed,
    Canceled,
    Failed,
}

/// A task with what Carrel observed of it, each kind apart.
#[derive(Debug, Clone, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct TaskReport {
    pub id: String,
    pub request: String,
    pub agent: String,
    pub journey: Option<String>,
    pub status: TaskStatus,
    pub summary: Option<String>,
    pub started_at: String,
    pub finished_at: Option<String>,
    /// The latest of the `fact_count` calls that reached the host.
    pub facts: Vec<Fact>,
    pub fact_count: usize,
    pub handles: Vec<TypedHandle>,
    pub artifacts: Vec<Artifact>,
    pub approvals: Vec<Approval>,
    pub runs: Vec<RunReport>,
    /// What it asked for that another task had asked for first. That work is the other task's.
    #[serde(default)]
    pub done_before: Vec<DoneBefore>,
    /// What stands between the task and `completed`.
    pub missing: Vec<Text>,
    pub evidence_file: Option<String>,
}

#[derive(Debug, Clone, Serialize, Deserialize, TS)]
pub struct Fact {
    pub at: String,
    pub operation: String,
    /// What was looked at, in words.
    pub about: Text,
    /// `LIBRARY:KEY`, where the call was about one item.
    pub item: Option<String>,
    /// The error's code, where the call failed.
    pub error: Option<String>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct TypedHandle {
    /// Its JSON key, such as `workflowRunId`.
    pub kind: String,
    pub value: String,
}

#[derive(Debug, Clone, Serialize, Deserialize, TS)]
pub struct Artifact {
    pub name: String,
    #[ts(type = "number")]
    pub size: u64,
    pub sha256: String,
    /// Whether the host offered a checksum and the bytes matched it.
    pub verified: bool,
}

#[derive(Debug, Clone, Serialize, Deserialize, TS)]
pub struct Approval {
    pub id: String,
    pub title: Text,
    pub state: ProposalState,
}

/// Work that Zotero did by itself, with what Carrel saw of its selected items before and after.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
pub struct RunReport {
    /// The proposal that started it.
    pub proposal: String,
    pub title: Text,
    /// `workflow.submit` or `agent_run.apply`.
    pub operation: String,
    pub handles: Vec<TypedHandle>,
    /// The host's own word, from the run or the receipt.
    pub state: String,
    pub progress: RunProgress,
    /// How many items are compared.
    pub items: usize,
    /// What changed during the run, whoever changed it.
    pub changes: Vec<RunChange>,
    /// The receipt's line for each of an agent's results.
    pub results: Vec<String>,
    pub remarks: Vec<Text>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum RunProgress {
    Running,
    /// It has ended, and its writes may still be landing.
    Settling,
    Compared,
    /// Its items could not be read afterwards.
    Unread,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct RunChange {
    /// `LIBRARY:KEY` of the selected item.
    pub item: String,
    pub item_title: String,
    /// `field`, `tag`, `note` and so on.
    pub kind: String,
    /// The field or tag, or the key of a note or attachment.
    pub name: String,
    pub label: Text,
    pub before: Reading,
    pub after: Reading,
}

/// The task result of the stock agent bundle, whose keys are snake case.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct TaskResult {
    pub status: TaskStatus,
    pub summary: String,
    pub evidence_file: String,
    pub diagnostics: Vec<Diagnostic>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Diagnostic {
    pub code: String,
    pub message: String,
}

/// One layer between an agent and Zotero.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Check {
    pub layer: String,
    pub detail: String,
    pub error: Option<Error>,
    /// On the layer named `host`: the protocol that Zotero announced.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub protocol: Option<String>,
}

impl Check {
    pub fn of(layer: &str, outcome: Result<String, Error>) -> Self {
        let (detail, error) = match outcome {
            Ok(detail) => (detail, None),
            Err(error) => (error.message.to_string(), Some(error)),
        };
        Self { layer: layer.to_owned(), detail, error, protocol: None }
    }
}
