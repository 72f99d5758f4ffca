//! What the host says that it serves.

use serde_json::{Value, json};

use crate::capabilities::{self, Handler};
use crate::handler::{Call, Outcome, Step};
use crate::status::{HOST_PLACEHOLDER, addresses, health, masked_token, remote_endpoint};
use crate::zotero::Zotero;
use crate::{Dialect, files, js, paging};

/// After plugin 0.5.6 the capabilities are paged, so the first page lacks most of them.
pub fn manifest(zotero: &mut Zotero, call: &Call) -> Outcome {
    let dialect = zotero.dialect;
    let all = capabilities::all(dialect).map(|(name, handler)| describe(zotero, name, handler));
    if dialect.is_early() {
        let all = json!({"capabilities": all.collect::<Value>()});
        return Step::ok(js::merge(controls(zotero), all));
    }
    let later = json!({
        "contextControl": {"supported": dialect != Dialect::V2B, "approvalRequired": false},
        "fileUploads": {
            "supported": true, "endpoint": format!("POST {}{}", dialect.prefix(), files::UPLOAD_PATH),
            "auth": "bearer", "maxBytes": files::UPLOAD_LIMIT, "arbitraryPathAllowed": false,
            "approvalRequired": false,
        },
    });
    let page = paging::rows(zotero, "capabilities", &call.query, all.collect())?;
    Step::ok(js::merge(js::merge(controls(zotero), later), page))
}

fn controls(zotero: &Zotero) -> Value {
    let prefix = zotero.dialect.prefix();
    let endpoints = [
        ("GET", "workflows"),
        ("POST", "workflows/describe"),
        ("POST", "workflows/submit"),
        ("POST", "workflows/agent-run"),
        ("GET", "workflows/runs/{runId}"),
        ("GET", "tasks"),
    ];

    let manifest = json!({
        "protocol": zotero.dialect.protocol(),
        "endpoint": {
            "url": zotero.endpoint(), "remoteUrl": remote_endpoint(zotero),
            "advertisedHost": HOST_PLACEHOLDER, "bindMode": "loopback", "lanEnabled": false,
        },
        "auth": {
            "type": "bearer", "tokenMasked": masked_token(zotero),
            "masterTokenConfigured": false, "masterTokenMasked": "",
        },
        "workflowControl": {
            "supported": true,
            "endpoints": endpoints.map(|(method, path)| format!("{method} {prefix}/{path}")),
            "explicitInputRequired": true,
            "submitRequiresApproval": true,
        },
        "fileDownloads": {
            "supported": true, "endpoint": format!("GET {prefix}/files/{{fileId}}"),
            "urlTemplate": "{endpoint}/files/{fileId}", "auth": "bearer",
            "supportsRemoteClients": true, "arbitraryPathAllowed": false, "approvalRequired": false,
        },
        "cli": {"supported": true, "schema": zotero.dialect.cli_schema()},
    });
    js::merge(manifest, addresses(zotero))
}

/// Summaries and schemas are bare, where the plugin's are long.
fn describe(zotero: &Zotero, name: &str, handler: Handler) -> Value {
    let (category, action) = name.split_once('.').unwrap_or((name, name));
    let (approval, effect) = match handler {
        Handler::Write(_) | Handler::Mutation(_) => (zotero.prompts.requirement(), "state-change"),
        _ => ("none", "read"),
    };
    let entry = json!({
        "name": name, "category": category,
        "summary": format!("{category}: {action}").replace('_', " "), "approval": approval,
    });
    let more = match zotero.dialect {
        Dialect::V1Early => json!({"input": input_kind(category, action)}),
        Dialect::V1Late => json!({"input": input_kind(category, action), "requestEffect": effect}),
        Dialect::V2A | Dialect::V2B => json!({
            "requestEffect": effect, "inputSchema": {"type": "object"}, "outputSchema": {},
            "exposure": {"public": true},
        }),
    };
    js::merge(entry, more)
}

fn input_kind(category: &str, action: &str) -> Value {
    let (kind, required) = match (category, action) {
        ("context" | "diagnostic", _) => ("none", false),
        ("mutation", _) => ("mutation-preview", true),
        (_, "get_item_detail" | "list_note_payloads" | "get_item_attachments") => {
            ("item-ref", true)
        }
        (_, "list_items" | "sync_snapshot") => ("object", false),
        _ => ("object", category == "library"),
    };
    json!({"type": kind, "required": required})
}

/// About the host's own endpoint, and not about the caller's profile file.
pub fn inspect(zotero: &mut Zotero, _: &Call) -> Outcome {
    let count = capabilities::all(zotero.dialect).count();
    Step::ok(js::merge(
        health(zotero),
        json!({"endpoint": zotero.endpoint(), "capabilityCount": count}),
    ))
}
