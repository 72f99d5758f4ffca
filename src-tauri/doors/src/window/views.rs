//! What the window draws. The TypeScript types are generated from these.

use carrel_common::{
    Error,
    api::{ProposalState, RowStatus},
    catalog::Dialect,
};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{
    diff::Span,
    review::{Caution, Origin, Tally},
};

/// What stays in view on every screen.
#[derive(Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Overview {
    pub demo: bool,
    /// Pending, applying and uncertain proposals, oldest first.
    pub inbox: Vec<ProposalSummary>,
    pub connection: ConnectionView,
    pub routing: Routing,
}

#[derive(Debug, Clone, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct ProposalSummary {
    pub id: String,
    pub task: String,
    pub agent: String,
    pub title: String,
    pub origin: Origin,
    pub state: ProposalState,
    pub created_at: String,
    pub decided_at: Option<String>,
    pub tally: Tally,
}

#[derive(Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct ProposalView {
    pub summary: ProposalSummary,
    /// Moves with every change to what would be sent. `apply` must quote the one that was shown.
    pub revision: u32,
    pub reason: Option<String>,
    pub task_request: String,
    /// False for work outside any task, which cannot be undone as a whole.
    pub in_task: bool,
    /// Its name, unless it is the only one.
    pub connection: Option<String>,
    pub libraries: Vec<String>,
    pub feedback: Option<String>,
    /// Why the last attempt to apply it ended early.
    pub cause: Option<Error>,
    /// The order to draw rows in. Each row is in exactly one block.
    pub outline: Vec<Block>,
    /// By row id. Only `open` rows can be ticked.
    pub statuses: Vec<RowStatus>,
    /// By row id.
    pub ticked: Vec<bool>,
    /// How many of the ticked or written rows cannot be undone on this host.
    pub irreversible: usize,
    pub plan: PlanView,
    pub progress: Option<Progress>,
    pub can_undo: bool,
    pub can_review_again: bool,
}

#[derive(Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Block {
    /// The same change on many items, rather than the changes to one item.
    pub folded: bool,
    pub rows: Vec<usize>,
}

/// How the ticked rows would be sent.
#[derive(Debug, Default, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct PlanView {
    pub calls: usize,
    /// How often Zotero will ask. Null when Zotero has not been reached.
    pub prompts: Option<usize>,
    /// The rows go through the apply workflow, as one transaction a call.
    pub together: bool,
    /// Installing the apply workflow would save prompts.
    pub suggest_workflow: bool,
}

#[derive(Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Progress {
    /// It waits behind another write to this Zotero.
    pub queued: bool,
    /// Counts from 1.
    pub call: usize,
    pub calls: usize,
    /// The change that the open call, and so Zotero's prompt, stands for.
    pub current: Option<String>,
    pub stopping: bool,
}

/// The item, note or operation that rows belong to.
#[derive(Debug, Clone, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct CardView {
    pub title: String,
    /// Authors and year, or a note's parent.
    pub byline: String,
    /// Zotero's label for the item type.
    pub kind: String,
    pub library: String,
    /// `LIBRARY:KEY`.
    pub item: Option<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum RowShape {
    /// Before and after, side by side.
    Text,
    /// A tag or a collection that is added (`after` has its name) or removed (`before` has it).
    Chip,
    /// `prose` holds the note with insertions and deletions in place.
    Note,
    /// A new item, file or collection, or an operation: `after` names it and `facts` describe it.
    Facts,
}

#[derive(Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct RowView {
    pub id: usize,
    pub card: CardView,
    pub shape: RowShape,
    pub label: String,
    /// A DOI, URL or the like, set in monospace.
    pub identifier: bool,
    pub before: ValueView,
    pub after: ValueView,
    /// Where the value moved meanwhile: what it was earlier. `before` is then what it is now.
    pub was: Option<ValueView>,
    /// Where the read-back differs: what Zotero holds. `after` is what was expected.
    pub actual: Option<ValueView>,
    /// Sanitised HTML with `ins` and `del`, and `span`s of class `image`, `citation` and `link`.
    pub prose: Option<String>,
    pub facts: Vec<LabelledText>,
    /// JSON to show behind one click.
    pub raw: Option<String>,
    /// The text to start an edit from, where the row can be edited.
    pub editable: Option<String>,
    /// What the agent proposed, where the researcher has edited it.
    pub original: Option<String>,
    pub cautions: Vec<Caution>,
    pub problem: Option<String>,
    /// The row was written and can be undone on its own.
    pub can_undo: bool,
}

#[derive(Debug, Clone, Serialize, TS)]
#[serde(tag = "state", content = "spans", rename_all = "snake_case")]
pub enum ValueView {
    /// No spans means empty.
    Known(Vec<Span>),
    Cut(Vec<Span>),
    Unreadable,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize, TS)]
pub struct LabelledText {
    pub label: String,
    pub text: String,
}

/// A proposal with the revision of it that the researcher saw.
#[derive(Debug, Deserialize, TS)]
pub struct Reviewed {
    pub id: String,
    pub revision: u32,
}

#[derive(Debug, Default, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct HistoryQuery {
    /// Matches titles, reasons, items, keys, agents and task requests.
    pub text: String,
    pub state: Option<ProposalState>,
    pub agent: Option<String>,
    pub task: Option<String>,
    /// The last proposal of the page before.
    pub after: Option<String>,
}

#[derive(Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct HistoryPage {
    /// Newest first.
    pub entries: Vec<ProposalSummary>,
    pub has_more: bool,
    pub agents: Vec<String>,
}

#[derive(Debug, Clone, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct ConnectionView {
    pub id: String,
    pub name: String,
    /// Found through the plugin's profile file rather than typed. It cannot be removed.
    pub automatic: bool,
    pub active: bool,
    pub endpoint: Option<String>,
    pub state: ConnectionState,
    /// Why the token is in memory only, and will be asked for again after a restart.
    pub token_not_kept: Option<Error>,
    pub workflow: WorkflowState,
}

#[derive(Debug, Clone, Serialize, TS)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum ConnectionState {
    Unchecked,
    /// With `prompts` off, a program that goes round Carrel writes unseen.
    Connected {
        dialect: Dialect,
        prompts: bool,
        lacks: Vec<String>,
    },
    Failed {
        error: Error,
    },
}

/// The apply workflow on one Zotero.
#[derive(Debug, Clone, PartialEq, Serialize, TS)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum WorkflowState {
    Unavailable {
        reason: String,
    },
    Absent {
        folder: String,
    },
    Outdated {
        folder: String,
    },
    /// Installed, but Zotero loads it only at its next start.
    NeedsRestart {
        folder: String,
    },
    Ready {
        folder: String,
    },
}

#[derive(Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct ConnectionsView {
    pub connections: Vec<ConnectionView>,
    pub routing: Routing,
    /// The plugin's profile file, which routing changes.
    pub plugin_file: String,
    pub version: String,
}

/// Whether all agents are routed through Carrel.
#[derive(Debug, Clone, PartialEq, Serialize, TS)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Routing {
    Off,
    On,
    /// The switch is on, but stock tools may be reaching Zotero directly.
    Lapsed {
        error: Error,
    },
}

/// A profile file, short of its token.
#[derive(Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct PickedProfile {
    pub name: String,
    pub endpoint: String,
    pub has_token: bool,
}

#[derive(Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct ConnectionForm {
    /// Null adds a connection.
    pub id: Option<String>,
    pub name: String,
    pub endpoint: String,
    /// Null keeps the saved token, or takes a picked profile's, so long as the endpoint stays the same.
    #[ts(type = "string | null")]
    pub token: Option<carrel_common::Secret>,
    /// The researcher's answer to the error `unencrypted_endpoint`.
    pub allow_unencrypted: bool,
}
