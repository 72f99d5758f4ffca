//! Workflows: jobs that the plugin runs, and whose results it writes to the library itself.
//!
//! Those writes need no further prompt and no mutation call. They land after the run already reads
//! `succeeded`, and the run still reads so when they fail.

mod builtin;
pub(crate) mod catalog;
pub(crate) mod handoff;
pub(crate) mod notifications;
mod package;
pub(crate) mod products;
pub(crate) mod queue;
mod run;
pub(crate) mod status;

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

pub(crate) use run::{catch_up, interrupt, keep_moving, step};
use serde_json::Value;

use crate::Library;
use crate::http::Failure;

/// The one agent backend that the demo host has.
pub const BACKEND_ID: &str = "demo-acp";

/// What a workflow's hook is given for one selected item, or once if nothing is selected.
pub struct Job {
    /// The item's id.
    pub item: Option<u64>,
    /// The workflow's options, with their defaults filled in.
    pub options: Value,
    /// `result.json` of a handoff, `{"reply": …}` after a question, and otherwise null.
    pub result: Value,
}

type Hook = dyn Fn(&mut Library, &Job) -> Result<(), String> + Send + Sync;

/// Who does the work before the hook runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Provider {
    /// Nobody: the hook is all there is, and no backend is needed.
    PassThrough,
    /// An agent on `BACKEND_ID`, or the caller through a handoff.
    Agent,
    /// An agent that waits for one reply before it finishes.
    AskingAgent,
    /// An agent whose run fails.
    FailingAgent,
}

#[derive(Clone)]
pub struct Workflow {
    id: String,
    label: String,
    provider: Provider,
    needs_selection: bool,
    /// Text options by name. One without a default is required.
    options: Vec<(String, Option<String>)>,
    /// Whether a finished run leaves a reading report as a product.
    reports: bool,
    hook: Arc<Hook>,
}

impl Workflow {
    /// A workflow over selected items. What `hook` wrote before an error stays written.
    pub fn new(
        id: &str,
        label: &str,
        provider: Provider,
        hook: impl Fn(&mut Library, &Job) -> Result<(), String> + Send + Sync + 'static,
    ) -> Self {
        let (id, label, hook) = (id.to_owned(), label.to_owned(), Arc::new(hook));
        Self {
            id,
            label,
            provider,
            needs_selection: true,
            options: Vec::new(),
            reports: false,
            hook,
        }
    }

    pub fn without_selection(self) -> Self {
        Self { needs_selection: false, ..self }
    }

    /// Adds a text option, which is required if it has no default.
    pub fn with_option(mut self, name: &str, default: Option<&str>) -> Self {
        self.options.push((name.to_owned(), default.map(str::to_owned)));
        self
    }

    fn uses_agent(&self) -> bool {
        self.provider != Provider::PassThrough
    }

    /// The backend's id and type.
    fn backend(&self) -> (&'static str, &'static str) {
        if self.uses_agent() { (BACKEND_ID, "acp") } else { ("pass-through-local", "pass-through") }
    }
}

/// Everything about workflows that outlives a restart.
pub(crate) struct Workflows {
    installed: Vec<Workflow>,
    runs: Vec<run::Run>,
    events: Vec<Value>,
    handoffs: HashMap<String, handoff::Handoff>,
    products: Vec<products::Product>,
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
            products: products::earlier(library),
            pace: Some(Duration::from_millis(100)),
        }
    }

    pub fn install(&mut self, workflow: Workflow) {
        self.installed.retain(|installed| installed.id != workflow.id);
        self.installed.push(workflow);
    }
}

fn missing(code: &'static str, member: &str, id: &str) -> Failure {
    Failure::missing(code, member, id).category("workflow")
}

fn conflict(code: &'static str, message: &str) -> Failure {
    Failure::new(409, code, "workflow", message)
}
