//! What the host says about itself: health, diagnostics and the profile file.

use serde_json::{Value, json};

use crate::http::Failure;
use crate::js;
use crate::zotero::Zotero;

pub const HOST_PLACEHOLDER: &str = "<zotero-host-ip>";

pub fn addresses(zotero: &Zotero) -> Value {
    let mcp = zotero.origin() + "/mcp";
    json!({
        "routes": {"hostBridge": zotero.endpoint(), "mcp": mcp},
        "mcp": {"enabled": true, "endpoint": mcp},
    })
}

pub fn remote_endpoint(zotero: &Zotero) -> String {
    zotero.endpoint().replace("127.0.0.1", HOST_PLACEHOLDER)
}

pub fn masked_token(zotero: &Zotero) -> String {
    format!("{}...{}", &zotero.token[..6], &zotero.token[zotero.token.len() - 4..])
}

pub fn health(zotero: &Zotero) -> Value {
    let health = json!({
        "status": "running", "protocol": zotero.dialect.protocol(), "bindMode": "loopback",
        "lanEnabled": false, "authRequired": true,
    });
    js::merge(health, addresses(zotero))
}

pub fn diagnostics(zotero: &mut Zotero, _: &Value) -> Result<Value, Failure> {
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
