//! Agents' reads of the library, the same on every host.

mod relay;

use carrel_common::{Result, catalog::Operation};
use carrel_hosts::Host;
use serde_json::Value;

pub use relay::hide_token;

/// Serves an operation that needs no review. With `all`, every page of it, whole.
pub async fn answer(
    host: &dyn Host,
    operation: &'static Operation,
    input: Value,
    all: bool,
) -> Result<Value> {
    relay::pass(host, operation, input, all).await
}
