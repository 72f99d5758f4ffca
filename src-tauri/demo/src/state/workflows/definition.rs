//! A workflow as it is installed: who does its work, its options and its hook.

use std::sync::Arc;

use serde_json::Value;

use crate::Library;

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
    pub(crate) id: String,
    pub(crate) label: String,
    pub(crate) provider: Provider,
    pub(crate) needs_selection: bool,
    /// Text options by name. One without a default is required.
    pub(crate) options: Vec<(String, Option<String>)>,
    /// Whether a finished run leaves a reading report as a product.
    pub(crate) reports: bool,
    pub(crate) hook: Arc<Hook>,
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

    pub(crate) fn uses_agent(&self) -> bool {
        self.provider != Provider::PassThrough
    }

    /// The backend's id and type.
    pub(crate) fn backend(&self) -> (&'static str, &'static str) {
        if self.uses_agent() { (BACKEND_ID, "acp") } else { ("pass-through-local", "pass-through") }
    }
}
