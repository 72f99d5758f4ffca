//! What a handler of the plugin is given, and what it returns.

use serde_json::{Value, json};

use crate::fault::Save;
use crate::http::{Failure, Reply, Request};
use crate::zotero::Zotero;

/// What a route's handler is given.
pub struct Call<'a> {
    pub request: &'a Request,
    /// The decoded path segment that the route's `*` matched.
    pub id: String,
    pub query: Value,
}

impl Call<'_> {
    /// The body as JSON, where an empty body is an empty object.
    pub fn body(&self, code: &'static str, subject: &str) -> Result<Value, Failure> {
        if self.request.body.trim_ascii().is_empty() {
            return Ok(json!({}));
        }
        serde_json::from_slice(&self.request.body).map_err(|_| {
            Failure::invalid(code, &format!("{subject} request body must be valid JSON"))
        })
    }
}

/// What a handler wants to happen next.
pub enum Step {
    Reply(Reply),
    /// Close the connection without a byte.
    HangUp,
    /// Save something. The first such step of a request waits for Zotero's prompt.
    Write(Write),
    /// Runs right after the prompt, before a stall and without counting as a save.
    Claim(Write),
    /// Try again shortly.
    Later(Write),
}

type Write = Box<dyn FnOnce(&mut Zotero, Save) -> Outcome + Send>;
pub type Outcome = Result<Step, Failure>;

impl Step {
    pub fn ok(result: Value) -> Outcome {
        Ok(Self::Reply(Reply::ok(result)))
    }

    pub fn write(write: impl FnOnce(&mut Zotero, Save) -> Outcome + Send + 'static) -> Outcome {
        Ok(Self::Write(Box::new(write)))
    }
}

pub fn answer(name: &str, approval: &str, data: Value) -> Outcome {
    Step::ok(json!({"capability": name, "approval": approval, "data": data}))
}

/// The answer of a capability that Zotero's prompt guards.
pub fn written(zotero: &Zotero, name: &str, data: Value) -> Outcome {
    answer(name, zotero.prompts.requirement(), data)
}
