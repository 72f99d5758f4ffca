//! What the Agents screen draws.

use carrel_common::Text;
use carrel_install::Part;
use serde::Serialize;
use ts_rs::TS;

#[derive(Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct AgentView {
    /// What `--agent` takes.
    pub id: String,
    pub name: Text,
    pub kind: AgentKind,
    pub may_propose: bool,
    pub revoked: bool,
    /// To the minute.
    pub last_used_at: Option<String>,
    /// It holds the token, which the window never sees.
    pub profile_file: String,
}

#[derive(Debug, Serialize, TS)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum AgentKind {
    /// Whatever names no other agent.
    Default,
    /// A client that Carrel can set up.
    Client {
        setup: ClientSetup,
    },
    Added,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum ClientSetup {
    Absent,
    Outdated,
    Ready,
}

#[derive(Debug, Serialize, TS)]
pub struct SetupChange {
    pub path: String,
    #[ts(type = "\"skill\" | \"entry\"")]
    pub part: Part,
    /// Carrel's own part of the file. Null where that is taken out.
    pub adds: Option<String>,
}
