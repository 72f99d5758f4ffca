//! What the host says about itself: health, manifest, diagnostics and the profile file.

use serde_json::{Value, json};

use crate::capabilities::{CAPABILITIES, Capability, Handler};
use crate::js;
use crate::zotero::{Thrown, Zotero};

const HOST_PLACEHOLDER: &str = "<zotero-host-ip>";

fn addresses(zotero: &Zotero) -> Value {
    let mcp = zotero.origin() + "/mcp";
    json!({
        "routes": {"hostBridge": zotero.endpoint(), "mcp": mcp},
        "mcp": {"enabled": true, "endpoint": mcp},
    })
}

fn remote_endpoint(zotero: &Zotero) -> String {
    zotero.endpoint().replace("127.0.0.1", HOST_PLACEHOLDER)
}

fn masked_token(zotero: &Zotero) -> String {
    format!("{}...{}", &zotero.token[..6], &zotero.token[zotero.token.len() - 4..])
}

pub fn health(zotero: &Zotero) -> Value {
    let health = json!({
        "status": "running", "protocol": zotero.dialect.protocol(), "bindMode": "loopback",
        "lanEnabled": false, "authRequired": true,
    });
    js::merge(health, addresses(zotero))
}

pub fn manifest(zotero: &Zotero) -> Value {
    let prefix = zotero.dialect.prefix();
    let endpoints = [
        ("GET", "workflows"),
        ("POST", "workflows/describe"),
        ("POST", "workflows/submit"),
        ("POST", "workflows/agent-run"),
        ("GET", "workflows/runs/{runId}"),
        ("GET", "tasks"),
    ];
    let capabilities: Vec<_> = CAPABILITIES.iter().map(|entry| describe(zotero, entry)).collect();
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
        "capabilities": capabilities,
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
        "cli": {"supported": true, "schema": "zotero-bridge.cli.v1"},
    });
    js::merge(manifest, addresses(zotero))
}

fn describe(zotero: &Zotero, capability: &Capability) -> Value {
    let name = capability.name;
    let (category, action) = name.split_once('.').unwrap_or((name, name));
    let approval = match capability.handler {
        Handler::Read(_) => "none",
        Handler::Write(_) => zotero.prompts.requirement(),
    };
    let (input, required) = match (category, action) {
        ("context" | "diagnostic", _) => ("none", false),
        ("mutation", _) => ("mutation-preview", true),
        (_, "get_item_detail" | "list_note_payloads" | "get_item_attachments") => {
            ("item-ref", true)
        }
        (_, "list_items" | "sync_snapshot") => ("object", false),
        _ => ("object", category == "library"),
    };
    json!({
        "name": name, "category": category,
        "summary": format!("{category}: {action}").replace('_', " "),
        "approval": approval, "input": {"type": input, "required": required},
    })
}

pub fn diagnostics(zotero: &mut Zotero, _: &Value) -> Result<Value, Thrown> {
    let status = json!({
        "host": "127.0.0.1", "port": zotero.port, "endpoint": zotero.endpoint(),
        "remoteEndpoint": remote_endpoint(zotero), "advertisedHost": HOST_PLACEHOLDER,
        "advertisedHostSource": "placeholder",
        "advertisedHostDiagnostics":
            ["hostBridgeAdvertisedHost is empty; remote endpoint uses placeholder"],
        "remoteEndpointUsesPlaceholder": true, "portMode": "random", "pinPortEnabled": false,
        "pinnedPort": 26570, "supervised": true, "restartCount": 0, "lastRecoveryReason": "",
        "tokenMasked": masked_token(zotero), "masterTokenConfigured": false,
        "masterTokenMasked": "", "masterTokenUpdatedAt": "",
        "lastRequestMethod": format!("POST {}/call", zotero.dialect.prefix()),
        "lastResponseStatus": 200, "lastError": "", "requestCount": zotero.traffic.log.len(),
        "updatedAt": js::now(),
    });
    Ok(js::merge(health(zotero), status))
}

/// The file through which the plugin tells other programs where it listens.
pub fn profile(zotero: &Zotero) -> Value {
    json!({
        "schema": "zotero-bridge.profile.v1", "protocol": zotero.dialect.protocol(),
        "endpoint": zotero.endpoint(), "connectionMode": "local",
        "auth": {"type": "bearer", "token": zotero.token},
        "source": "well-known", "updatedAt": js::now(),
    })
}
