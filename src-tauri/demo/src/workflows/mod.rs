//! Workflows: jobs that the plugin runs, and whose results it writes to the library itself.
//!
//! Those writes need no further prompt and no mutation call. They land after the run already reads
//! `succeeded`, and the run still reads so when they fail.

pub(crate) mod catalog;
pub(crate) mod handoff;
pub(crate) mod notifications;
mod package;
pub(crate) mod products;
pub(crate) mod queue;
mod run;
pub(crate) mod status;

pub(crate) use run::{catch_up, interrupt, keep_moving, step};

use crate::http::Failure;

fn missing(code: &'static str, member: &str, id: &str) -> Failure {
    Failure::missing(code, member, id).category("workflow")
}

fn conflict(code: &'static str, message: &str) -> Failure {
    Failure::new(409, code, "workflow", message)
}
