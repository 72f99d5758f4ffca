//! Checks each layer from the ledger to the library.

use carrel_common::{Result, api::Check};
use serde_json::json;

use crate::{Desk, window::WorkflowState};

impl Desk {
    /// Ends at the first layer that fails.
    pub async fn doctor(&self) -> Vec<Check> {
        let mut checks = Vec::new();
        let mut check = |layer: &str, outcome: Result<String>, protocol: Option<String>| {
            let passed = outcome.is_ok();
            checks.push(Check { protocol, ..Check::of(layer, outcome) });
            passed
        };
        let connection = self.connections.active();
        let open = self
            .ledger
            .open_proposals()
            .map(|open| format!("{} in the Inbox", crate::words::count(open.len(), "proposal")));
        if check("ledger", open, None)
            && check(
                "profile",
                connection
                    .bridge
                    .profile()
                    .await
                    .map(|profile| format!("{} at {}", connection.name, profile.endpoint)),
                None,
            )
        {
            let link = connection.bridge.relink().await;
            let protocol = link
                .as_ref()
                .ok()
                .map(|link| link.dialect.prefix().replace("/bridge/", "host-bridge."));
            let host = link.map(|link| {
                format!(
                    "dialect {}, Zotero's own prompt is {}",
                    link.dialect,
                    if link.prompts { "on" } else { "off" }
                )
            });
            if check("host", host, protocol) {
                let page = connection.bridge.read("library.list_items", &json!({"limit": 1})).await;
                if check("library", page.map(|_| "My Library can be read".to_owned()), None) {
                    let state = connection.means().await.map(|_| connection.workflow_state());
                    check("workflow", state.map(about_workflow), None);
                }
            }
        }
        checks
    }
}

/// No state is a failure: without the apply workflow, changes go as single calls.
fn about_workflow(state: WorkflowState) -> String {
    let state = match state {
        WorkflowState::Ready { .. } => "is ready".to_owned(),
        WorkflowState::Absent { .. } => "is not installed. Connections can install it".to_owned(),
        WorkflowState::Outdated { .. } => "is out of date. Connections can update it".to_owned(),
        WorkflowState::NeedsRestart { .. } => "is installed. Restart Zotero to load it".to_owned(),
        WorkflowState::Unavailable { reason } => format!("cannot be used here. {reason}"),
    };
    format!("The apply workflow {state}")
}
