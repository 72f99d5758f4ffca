//! Work that was handed to a caller, and whether its results have been applied.

use jiff::Timestamp;
use serde_json::Value;

use super::Workflow;

pub struct Handoff {
    pub workflow: Workflow,
    pub options: Value,
    /// Each request's item.
    pub jobs: Vec<Option<u64>>,
    pub expires: Timestamp,
    pub state: State,
}

pub enum State {
    Prepared,
    Abandoned,
    /// The outcome of each result that was applied.
    Spent(Vec<Value>),
}
