//! The story of a task as plain data, from which `report.html` and the window's page are drawn.

mod page;
mod proposal;

use std::{fmt, sync::Arc};

use carrel_common::Text;
use jiff::Timestamp;
use maud::{Markup, html};
pub use page::render;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::Diagnostic;

/// Every string is shown as text, whatever it holds. An empty one is left out.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
#[ts(rename = "Story")]
pub struct Report {
    pub request: String,
    pub summary: Text,
    /// How the task ended.
    pub status: ReportOutcome,
    /// What became of the library, in a sentence or two. These are Carrel's words, not the agent's.
    pub effect: Text,
    pub agent: Text,
    pub journey: Text,
    #[ts(type = "string | null")]
    pub started_at: Option<Timestamp>,
    #[ts(type = "string | null")]
    pub finished_at: Option<Timestamp>,
    pub reads: Vec<ReportRead>,
    /// The window leaves the rest to `report.html`.
    #[serde(default)]
    pub has_more_reads: bool,
    /// What the task downloaded or uploaded. The bundle's own artifacts are listed without this.
    pub files: Vec<ReportFile>,
    #[ts(skip)]
    pub diagnostics: Vec<Diagnostic>,
    pub proposals: Vec<ReportProposal>,
}

/// The words carry the meaning. The tone only repeats it.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct ReportOutcome {
    pub words: Text,
    pub tone: ReportTone,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum ReportTone {
    Good,
    Warn,
    Bad,
    #[default]
    Neutral,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct ReportRead {
    pub operation: String,
    pub what: Text,
    pub failed: bool,
    #[ts(type = "string")]
    pub at: Timestamp,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct ReportFile {
    pub name: String,
    #[ts(type = "number")]
    pub size: u64,
    pub sha256: String,
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct ReportProposal {
    /// Empty for a run.
    pub id: String,
    pub title: Text,
    pub reason: String,
    pub outcome: ReportOutcome,
    #[ts(type = "string | null")]
    pub decided_at: Option<Timestamp>,
    /// What the researcher told the agent.
    pub feedback: String,
    /// What Carrel has to add.
    pub remark: Text,
    pub items: Vec<ReportItem>,
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct ReportItem {
    /// `LIBRARY:KEY`, for the window to show it in Zotero by.
    pub item: Option<String>,
    pub title: String,
    pub byline: Text,
    /// On the first item of changes that go together, such as a merge: what they are.
    pub heading: Text,
    /// Its rows are among such changes.
    pub grouped: bool,
    pub rows: Vec<ReportRow>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct ReportRow {
    pub label: Text,
    pub before: ReportValue,
    pub after: ReportValue,
    /// What the agent proposed, where `after` is the researcher's edit of it.
    pub proposed: Option<ReportValue>,
    /// Whether the library was left as it was.
    pub unwritten: bool,
    pub status: ReportOutcome,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(tag = "state", content = "spans", rename_all = "snake_case")]
pub enum ReportValue {
    /// No spans means empty.
    Known(Vec<ReportSpan>),
    /// As much as the host gave, which may be nothing.
    Cut(Vec<ReportSpan>),
    Unreadable,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct ReportSpan {
    pub text: String,
    pub changed: bool,
}

/// The language of a `report.html`. The default is English.
#[derive(Clone)]
pub struct ReportLanguage {
    /// Such as `ja`.
    pub tag: String,
    pub render: Arc<dyn Fn(&Text) -> String + Send + Sync>,
}

impl Default for ReportLanguage {
    fn default() -> Self {
        Self { tag: "en".into(), render: Arc::new(Text::to_string) }
    }
}

impl fmt::Debug for ReportLanguage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.tag)
    }
}

impl ReportLanguage {
    fn say(&self, text: impl Into<Text>) -> String {
        (self.render)(&text.into())
    }

    fn moment(&self, at: Timestamp) -> String {
        let form = if self.tag == "en" { "%-d %b %Y, %H:%M:%S UTC" } else { "%F %T UTC" };
        at.strftime(form).to_string()
    }

    fn time(&self, at: Timestamp) -> Markup {
        html! { time datetime=(format!("{at:.0}")) { (self.moment(at)) } }
    }

    fn badge(&self, outcome: &ReportOutcome) -> Markup {
        let tone = match outcome.tone {
            ReportTone::Good => "good",
            ReportTone::Warn => "caution",
            ReportTone::Bad => "bad",
            ReportTone::Neutral => "plain",
        };
        html! {
            @if !outcome.words.is_empty() { span class={ "badge " (tone) } { (self.say(&outcome.words)) } }
        }
    }
}
