//! The workflows that are installed, and what their runs and handoffs have left.

mod builtin;
mod definition;
pub mod handoff;
pub mod product;
pub mod run;

use std::collections::HashMap;
use std::time::Duration;

pub use definition::{BACKEND_ID, Job, Provider, Workflow};
use serde_json::Value;

use crate::Library;

/// Everything about workflows that outlives a restart.
pub struct Workflows {
    pub installed: Vec<Workflow>,
    pub runs: Vec<run::Run>,
    pub events: Vec<Value>,
    pub handoffs: HashMap<String, handoff::Handoff>,
    pub products: Vec<product::Product>,
    /// How long each phase of a run lasts; `None` leaves the steps to the test.
    pub pace: Option<Duration>,
}

impl Workflows {
    pub fn new(library: &Library) -> Self {
        Self {
            installed: builtin::all(),
            runs: Vec::new(),
            events: Vec::new(),
            handoffs: HashMap::new(),
            products: product::earlier(library),
            pace: Some(Duration::from_millis(100)),
        }
    }

    pub fn install(&mut self, workflow: Workflow) {
        self.installed.retain(|installed| installed.id != workflow.id);
        self.installed.push(workflow);
    }
}
