//! What a Host Bridge says of itself, where Carrel Bridge is the only one.

use carrel_common::{
    Result,
    api::MAX_REQUEST_BYTES,
    catalog::{self, Effect, Operation, Route, Served},
};
use serde_json::{Value, json};

use super::shapes::{merged, paged};
use crate::ask::Ask;

const PROTOCOL: &str = "host-bridge.v1";

pub async fn health(ask: &Ask<'_>) -> Result<Value> {
    // The cheapest request that shows Zotero to be running.
    ask.host.view().await?;
    Ok(json!({
        "status": "running", "protocol": PROTOCOL, "bindMode": "loopback", "lanEnabled": false,
        "authRequired": true, "mcp": {"enabled": false}, "servedBy": "Carrel Bridge",
    }))
}

pub fn manifest(ask: &Ask) -> Result<Value> {
    let is_served = |it: &&Operation| {
        it.route == Route::Capability
            && (it.served != Served::Plugin || it.effect == Effect::Mutation)
    };
    let describe = |it: &Operation| {
        let writes = it.effect == Effect::Mutation;
        json!({
            "name": it.name, "category": it.name.split('.').next(), "summary": it.summary,
            "approval": if writes { "zotero-ui-required" } else { "none" },
            "requestEffect": if writes { "state-change" } else { "read" },
            "input": {"type": "object", "required": it.of_one_item || it.inputs().any(|it| it.required)},
        })
    };
    let controls = json!({
        "protocol": PROTOCOL, "servedBy": "Carrel Bridge", "auth": {"type": "bearer"},
        "workflowControl": {"supported": false},
        "contextControl": {"supported": true, "approvalRequired": false},
        "fileDownloads": {"supported": true, "approvalRequired": false},
        "fileUploads": {"supported": true, "maxBytes": MAX_REQUEST_BYTES, "approvalRequired": false},
        "mcp": {"enabled": false}, "cli": {"supported": true},
    });
    Ok(merged(
        controls,
        paged(ask, "capabilities", catalog::all().filter(is_served).map(describe).collect())?,
    ))
}
