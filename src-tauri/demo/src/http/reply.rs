//! What the host answers: the two envelopes, or a file.

use bytes::Bytes;
use serde_json::{Value, json};

use crate::js;

#[derive(Clone)]
pub struct Reply {
    pub status: u16,
    pub headers: Vec<(&'static str, String)>,
    pub body: Bytes,
}

impl Reply {
    pub fn json(status: u16, body: &Value) -> Self {
        let headers = vec![("content-type", "application/json; charset=utf-8".to_owned())];
        Self { status, headers, body: js::stringify(body).into() }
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

    pub fn reply(self) -> Reply {
        let Self { status, code, category, message, details } = self;
        let error =
            json!({"code": code, "message": message, "category": category, "details": details});
        Reply::json(status, &json!({"status": "error", "error": js::defined(error)}))
    }
}
