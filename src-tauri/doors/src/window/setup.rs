//! What the Agents screen and the first-run guide draw.

use carrel_common::{Error, Result, api::ProposalState};
use carrel_install::Part;
use serde::Serialize;
use serde_json::json;
use ts_rs::TS;

use super::HistoryQuery;
use crate::{Desk, review::RESEARCHER};

const GUIDE_SETTING: &str = "guide_closed";
const TRIAL_TAG: &str = "carrel-trial";

#[derive(Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct AgentView {
    /// What `--agent` takes.
    pub id: String,
    pub name: String,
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

/// How far a new researcher has come. Whether Zotero has been found is in the overview.
#[derive(Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Guide {
    pub has_agent: bool,
}

impl Desk {
    /// `None` once a change has been applied, or the guide has been closed.
    pub(super) fn guide(&self) -> Result<Option<Guide>> {
        let applied = HistoryQuery { state: Some(ProposalState::Applied), ..Default::default() };
        let is_over = self.ledger.setting(GUIDE_SETTING)?.is_some()
            || !self.ledger.search(&applied, 1)?.is_empty();
        Ok((!is_over).then(|| Guide {
            has_agent: self.agents.any_was_used() || self.any_client_is_set_up(),
        }))
    }

    pub(super) fn close_guide(&self) -> Result<()> {
        self.ledger.set(GUIDE_SETTING, "yes")
    }

    /// Proposes a tag for one item: a first change that is easy to judge, and to undo.
    pub(super) async fn propose_trial(&self) -> Result<String> {
        let connection = self.connections.active();
        let page = connection.bridge.read("library.list_items", &json!({"limit": 1})).await?;
        let item = page["items"][0]["key"].as_str().ok_or_else(|| {
            Error::invalid(
                "library_empty",
                "My Library has no item to try a change on.",
                "Add one in Zotero, or try the demo.",
            )
        })?;
        let change = json!({"operation": "item.addTags", "items": [item], "tags": [TRIAL_TAG]});
        self.propose(&self.caller(RESEARCHER, None)?, &change, None).await
    }
}
