//! How far a new researcher has come, and their harmless first change.

use carrel_common::{Error, Result, api::ProposalState, text};
use carrel_hosts::Search;
use carrel_ledger::HistoryQuery;
use carrel_model::{ProposalId, RESEARCHER, USER_LIBRARY};
use serde::Serialize;
use serde_json::json;
use ts_rs::TS;

use crate::wiring::Desk;

const CLOSED: &str = "guide_closed";
const TRIAL_TAG: &str = "carrel-trial";

/// Whether Zotero has been found is in the overview.
#[derive(Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Guide {
    pub has_agent: bool,
    pub has_applied: bool,
}

impl Desk {
    pub fn guide_steps(&self) -> Result<Guide> {
        let applied = HistoryQuery { state: Some(ProposalState::Applied), ..Default::default() };
        Ok(Guide {
            has_agent: self.agents.any_was_used() || self.agents.any_client_is_set_up(),
            has_applied: !self.ledger.search(&applied, 1)?.is_empty(),
        })
    }

    /// `None` once it has led to an agent and an applied change, or has been closed.
    pub fn guide(&self) -> Result<Option<Guide>> {
        if self.ledger.setting(CLOSED)?.is_some() {
            return Ok(None);
        }
        Ok(Some(self.guide_steps()?).filter(|guide| !(guide.has_agent && guide.has_applied)))
    }

    pub fn close_guide(&self) -> Result<()> {
        self.ledger.set(CLOSED, "yes")
    }

    /// Proposes a tag for one item: a first change that is easy to judge, and to undo.
    pub async fn propose_trial(&self) -> Result<ProposalId> {
        let caller = self.tasks.caller(RESEARCHER, None).await?;
        let search = Search { limit: Some(1), library_id: USER_LIBRARY, ..Search::default() };
        let found = self.host_of(&caller).await?.search(&search).await?;
        let item = found.entries.first().ok_or_else(|| {
            Error::invalid(
                "library_empty",
                text!("agent-my-library-no-item"),
                text!("agent-add-one-zotero-try"),
            )
        })?;
        let change = json!({"operation": "item.addTags", "items": [item], "tags": [TRIAL_TAG]});
        self.review.propose(&caller, &change, None).await
    }
}
