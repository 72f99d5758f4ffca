//! What the desk announces to the window and to waiting callers.

use serde::Serialize;
use ts_rs::TS;

#[derive(Debug, Clone, PartialEq, Serialize, TS)]
#[serde(tag = "kind", rename_all = "snake_case")]
#[ts(rename = "DeskEvent")]
pub enum Event {
    /// An agent's proposal has reached the Inbox.
    Arrived {
        id: String,
    },
    /// A proposal was made or changed.
    Proposal {
        id: String,
    },
    Tasks,
    Connections,
    /// The window should come forward, on this proposal if one is named.
    Show {
        id: Option<String>,
    },
    /// The researcher picked or dropped a bundle.
    Bundle {
        id: String,
    },
    /// The demo's agent should play this journey.
    Play {
        journey: String,
    },
    /// A download, export or check is under way. `name` is the file's handle or the bundle's id.
    Transfer {
        name: String,
        #[ts(type = "number")]
        done: u64,
        #[ts(type = "number | null")]
        total: Option<u64>,
    },
}
