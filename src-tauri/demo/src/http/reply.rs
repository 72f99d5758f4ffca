//! What the host answers: the two envelopes, or a file.

use bytes::Bytes;
use serde_json::{Value, json};

use crate::{Dialect, js};

const JSON: &str = "application/json; charset=utf-8";

#[derive(Clone)]
pub struct Reply {
    pub status: u16,
    pub headers: Vec<(&'static str, String)>,
    pub body: Bytes,
}

impl Reply {
    pub fn json(status: u16, body: &Value) -> Self {
        let headers = vec![("content-type", JSON.to_owned())];
        Self { status, headers, body: js::stringify(body).into() }
    }

    pub fn reason(&self) -> &'static str {
        let status = hyper::StatusCode::from_u16(self.status).ok();
        status.and_then(|status| status.canonical_reason()).unwrap_or_default()
    }

    pub fn is_json(&self) -> bool {
        self.headers.iter().all(|(_, value)| value == JSON)
    }

    pub fn ok(result: Value) -> Self {
        Self::json(200, &json!({"status": "ok", "result": result}))
    }
}

/// An answer with `status: "error"`.
pub struct Failure {
    status: u16,
    code: &'static str,
    category: &'static str,
    message: String,
    details: Box<Value>,
}

impl Failure {
    pub fn new(status: u16, code: &'static str, category: &'static str, message: &str) -> Self {
        Self { status, code, category, message: message.to_owned(), details: Box::default() }
    }

    pub fn invalid(code: &'static str, message: &str) -> Self {
        Self::new(400, code, "validation", message)
    }

    pub fn malformed(why: &str) -> Self {
        Self::invalid("bad_request", &format!("Malformed request: {why}"))
    }

    pub fn no_route() -> Self {
        Self::new(404, "not_found", "not_found", "Host Bridge route not found")
    }

    pub fn details(self, details: Value) -> Self {
        Self { details: Box::new(details), ..self }
    }

    /// A 404 for something that `member` names.
    pub fn missing(code: &'static str, member: &str, id: &str) -> Self {
        let mut message = code.replace('_', " ");
        message[..1].make_ascii_uppercase();
        Self::new(404, code, "not_found", &message).details(json!({member: id}))
    }

    pub fn category(self, category: &'static str) -> Self {
        Self { category, ..self }
    }

    /// Says which capability failed.
    pub fn of(self, capability: &str) -> Self {
        let details = js::merge(json!({"capability": capability}), (*self.details).clone());
        self.details(details)
    }

    /// Later dialects add advice, and say `unchanged` even on a 500 that followed a write.
    pub fn reply(self, dialect: Dialect) -> Reply {
        let Self { status, code, category, message, details } = self;
        let mut error = json!({"code": code, "message": message, "category": category});
        if !dialect.is_early() {
            let spent = code == "agent_run_already_consumed";
            let advice = json!({
                "retryable": false, "stateChange": if spent { "changed" } else { "unchanged" },
                "handleConsumption": if spent { "consumed" } else { "unconsumed" },
                "safeNextActions": ["surface describe"],
            });
            error = js::merge(error, advice);
        }
        error["details"] = *details;
        Reply::json(status, &json!({"status": "error", "error": js::defined(error)}))
    }
}

/// Whatever a capability throws becomes a 500, ordinary bad input included.
impl From<String> for Failure {
    fn from(thrown: String) -> Self {
        Self::new(500, "capability_failed", "capability", "Host Bridge capability failed")
            .details(json!({"message": thrown}))
    }
}

impl From<&str> for Failure {
    fn from(thrown: &str) -> Self {
        thrown.to_owned().into()
    }
}
