//! What the Connections screen draws, and what it sends.

use carrel_common::{Error, Text, catalog::Dialect};
use carrel_model::ConnectionId;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

#[derive(Debug, Clone, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct ConnectionView {
    pub id: ConnectionId,
    pub name: Text,
    /// The Zotero on this computer, which is found rather than typed. It cannot be removed.
    pub automatic: bool,
    pub active: bool,
    /// Of Zotero Agents.
    pub endpoint: Option<String>,
    pub state: ConnectionState,
    /// Why the token is in memory only, and will be asked for again after a restart.
    pub token_not_kept: Option<Error>,
    /// Carrel Bridge, once it has been looked for. A typed connection has none.
    pub bridge: Option<BridgeView>,
    /// The folder of an installed apply workflow that nothing needs any more.
    pub old_workflow: Option<String>,
}

#[derive(Debug, Clone, PartialEq, Serialize, TS)]
#[serde(tag = "kind", rename_all = "snake_case", rename_all_fields = "camelCase")]
pub enum ConnectionState {
    Unchecked,
    Connected {
        has_bridge: bool,
        /// Of Zotero Agents, where that is in use.
        dialect: Option<Dialect>,
        /// Whether Zotero asks before each of Carrel's writes to the library.
        prompts: bool,
        /// Zotero Agents' own prompt is off, so a program that goes round Carrel writes unseen.
        unprotected: bool,
        lacks: Vec<Text>,
    },
    Failed {
        error: Error,
    },
}

#[derive(Debug, Clone, PartialEq, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct BridgeView {
    pub state: BridgeState,
    /// Why the pairing is in memory only, and ends when Carrel quits.
    pub not_kept: Option<Error>,
    /// Null unless Zotero Agents answers too.
    pub sameness: Option<Sameness>,
}

#[derive(Debug, Clone, PartialEq, Serialize, TS)]
#[serde(tag = "kind", rename_all = "snake_case", rename_all_fields = "camelCase")]
pub enum BridgeState {
    Absent,
    /// Zotero is closed, or has switched the add-on off.
    Closed {
        /// Zotero Agents answers, so some Zotero is open.
        zotero_is_open: bool,
    },
    /// `code` is for the researcher alone, who types it in Zotero.
    Unpaired {
        code: String,
        paired_elsewhere: bool,
    },
    /// The add-on has to be installed again, from this Carrel.
    Outdated {
        error: Error,
    },
    /// Zotero or the add-on is too new for this Carrel, or something else is in the way.
    Failed {
        error: Error,
    },
    Paired {
        version: String,
        zotero_version: String,
        /// Zotero's data folder.
        folder: String,
        /// This Carrel has a later add-on.
        updatable: bool,
    },
}

/// Whether Carrel Bridge and Zotero Agents are in one Zotero. Only then are both used.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Sameness {
    Same,
    Different,
    /// The researcher is asked.
    InDoubt,
    ToldSame,
    ToldDifferent,
}

impl Sameness {
    pub(crate) fn is_same(self) -> bool {
        matches!(self, Self::Same | Self::ToldSame)
    }
}

#[derive(Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct ConnectionsView {
    pub connections: Vec<ConnectionView>,
    pub routing: Routing,
    /// Routing means something only where Zotero Agents is, and never in the demo.
    pub can_route: bool,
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
