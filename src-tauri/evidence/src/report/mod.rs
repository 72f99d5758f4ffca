//! The story of a task as plain data, from which `report.html` is drawn.

mod page;
mod proposal;

use jiff::Timestamp;
pub use page::render;
use serde::{Deserialize, Serialize};

use crate::Diagnostic;

/// Every string is shown as text, whatever it holds. An empty one is left out.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Report {
    pub request: String,
    pub summary: String,
    /// In words, such as "Completed".
    pub status: String,
    pub agent: String,
    pub journey: String,
    pub started_at: Option<Timestamp>,
    pub finished_at: Option<Timestamp>,
    pub reads: Vec<ReportRead>,
    /// What the task downloaded or uploaded. The bundle's own artifacts are listed without this.
    pub files: Vec<ReportFile>,
    pub diagnostics: Vec<Diagnostic>,
    pub proposals: Vec<ReportProposal>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct ReportRead {
    pub operation: String,
    pub what: String,
    pub at: Timestamp,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct ReportFile {
    pub name: String,
    pub size: u64,
    pub sha256: String,
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct ReportProposal {
    pub title: String,
    pub reason: String,
    /// In words, such as "Applied".
    pub outcome: String,
    pub decided_at: Option<Timestamp>,
    /// What the researcher told the agent.
    pub feedback: String,
    pub items: Vec<ReportItem>,
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct ReportItem {
    pub title: String,
    pub byline: String,
    pub rows: Vec<ReportRow>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct ReportRow {
    pub label: String,
    pub before: ReportValue,
    pub after: ReportValue,
    /// What the agent proposed, where `after` is the researcher's edit of it.
    pub proposed: Option<ReportValue>,
    /// Whether the library was left as it was.
    pub unwritten: bool,
    /// In words, such as "Verified".
    pub status: String,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "kind", content = "spans", rename_all = "camelCase")]
pub enum ReportValue {
    Text(Vec<ReportSpan>),
    /// As much as the host gave, which may be nothing.
    PossiblyCut(Vec<ReportSpan>),
    Unreadable,
    Empty,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct ReportSpan {
    pub text: String,
    pub changed: bool,
}
