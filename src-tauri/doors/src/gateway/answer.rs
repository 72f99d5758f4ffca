//! The Bridge's envelope. Every answer has its length up front: the stock CLI cannot read chunks.

use axum::{
    body::{Body, Bytes},
    response::Response,
};
use carrel_common::{Category, Error};
use hyper::{
    StatusCode,
    header::{CONTENT_TYPE, HeaderValue},
};
use serde::Serialize;
use serde_json::{Value, json};

pub fn bytes(status: u16, body: impl Into<Bytes>) -> Response<Body> {
    let mut response = Response::new(Body::from(body.into()));
    *response.status_mut() = StatusCode::from_u16(status).unwrap_or(StatusCode::BAD_GATEWAY);
    response
        .headers_mut()
        .insert(CONTENT_TYPE, HeaderValue::from_static("application/json; charset=utf-8"));
    response
}

pub fn success(result: impl Serialize) -> Response<Body> {
    #[derive(Serialize)]
    struct Envelope<T> {
        status: &'static str,
        result: T,
    }
    match serde_json::to_vec(&Envelope { status: "ok", result }) {
        Ok(body) => bytes(200, body),
        Err(cause) => failure(&Error::internal(cause)),
    }
}

pub fn failure(error: &Error) -> Response<Body> {
    let (status, body) = failure_parts(error);
    bytes(status, body.to_string())
}

/// Carrel's error, with the fields that either stock CLI reads.
pub fn failure_parts(error: &Error) -> (u16, Value) {
    let status = match (error.code.as_str(), error.category) {
        ("unauthorized", _) => 401,
        ("not_found", _) => 404,
        ("request_timeout", _) => 408,
        ("idempotency_conflict" | "write_incomplete", _) => 409,
        ("request_body_too_large", _) => 413,
        ("too_many_proposals" | "too_many_requests", _) => 429,
        (_, Category::Permission) => 403,
        (_, Category::Usage | Category::Validation) => 400,
        (_, Category::Capability | Category::Workflow | Category::Download) => 422,
        (_, Category::Auth | Category::Protocol) => 502,
        (_, Category::Config | Category::Connection) => 503,
        (_, Category::Internal) => 500,
    };
    let mut body = json!(error);
    let change = body["details"]["stateChange"].as_str().unwrap_or("unchanged").to_owned();
    body["retryable"] =
        json!(error.category == Category::Connection || error.code == "approval_pending");
    body["stateChanged"] = json!(change != "unchanged");
    body["stateChange"] = json!(change);
    body["safeNextActions"] = json!([error.hint]);
    if let Some(id) = body["details"]["proposalId"].as_str() {
        body["nextCommand"] = json!(format!("carrel wait {id}"));
    }
    (status, json!({"status": "error", "error": body}))
}
