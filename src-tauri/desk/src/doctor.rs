//! Checks each layer from the ledger to the library.

use carrel_common::{Result, api::Check};
use carrel_connections::{BridgeState, ConnectionState, ConnectionView};
use carrel_hosts::Search;
use carrel_model::USER_LIBRARY;

use crate::wiring::Desk;

impl Desk {
    /// Ends at the first layer that fails.
    pub async fn doctor(&self) -> Vec<Check> {
        let mut checks = Vec::new();
        self.check_layers(&mut checks).await;
        checks
    }

    async fn check_layers(&self, checks: &mut Vec<Check>) -> Option<()> {
        let mut check = |layer: &str, outcome: Result<String>, protocol: Option<String>| {
            let passed = outcome.is_ok().then_some(());
            checks.push(Check { protocol, ..Check::of(layer, outcome) });
            passed
        };
        let waiting = |n| format!("{n} proposal{} in the Inbox", if n == 1 { "" } else { "s" });
        check("ledger", self.ledger.open_proposals().map(|open| waiting(open.len())), None)?;
        let connection = self.connections.active();
        let linked = connection.relink().await;
        let view = self.connections.connection_view(&connection);
        check(
            "profile",
            place(&view).map_or_else(|| linked.clone().map(|_| view.name.to_string()), Ok),
            None,
        )?;
        let dialect = linked.as_ref().ok().and_then(|it| it.host.about().dialect);
        let protocol = dialect.map(|it| it.prefix().replace("/bridge/", "host-bridge."));
        check("host", linked.clone().map(|_| bridges(&view)), protocol)?;
        let search = Search { limit: Some(1), library_id: USER_LIBRARY, ..Search::default() };
        let found = linked.ok()?.host.search(&search).await;
        check("library", found.map(|_| "My Library can be read".to_owned()), None)
    }
}

fn place(view: &ConnectionView) -> Option<String> {
    let folder = match view.bridge.as_ref().map(|it| &it.state) {
        Some(BridgeState::Paired { folder, .. }) => Some(folder),
        _ => None,
    };
    Some(format!("{} at {}", view.name, view.endpoint.as_ref().or(folder)?))
}

fn bridges(view: &ConnectionView) -> String {
    let mut parts = Vec::new();
    if let Some(BridgeState::Paired { version, zotero_version, .. }) =
        view.bridge.as_ref().map(|it| &it.state)
    {
        parts.push(format!("Carrel Bridge {version} in Zotero {zotero_version}"));
    }
    if let ConnectionState::Connected { dialect: Some(dialect), unprotected, .. } = view.state {
        parts.push(format!(
            "dialect {dialect}, Zotero's own prompt is {}",
            if unprotected { "off" } else { "on" }
        ));
    }
    parts.join("; ")
}
