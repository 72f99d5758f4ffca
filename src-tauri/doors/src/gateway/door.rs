//! What every route of the gateway shares.

use std::sync::Arc;

use carrel_common::{Category, Error, Result};
use carrel_desk::Desk;

pub struct Door {
    pub desk: Arc<Desk>,
    pub origin: String,
}

pub const OPERATION_ID: &str = "x-zotero-bridge-operation-id";

/// Runs work that must not end when its caller hangs up: a proposal outlives its caller.
pub async fn detached<T: Send + 'static>(
    work: impl Future<Output = Result<T>> + Send + 'static,
) -> Result<T> {
    tokio::spawn(work).await.map_err(Error::internal)?
}

pub fn not_found() -> Error {
    Error::new(
        Category::Protocol,
        "not_found",
        "Carrel serves the Host Bridge under /bridge/v1 and /bridge/v2, and nothing at this path.",
        "For MCP, run `carrel mcp`.",
    )
}
