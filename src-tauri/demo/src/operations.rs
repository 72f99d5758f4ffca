//! Operation ids: a request that carries one is answered once, and that answer is replayed.
//!
//! Errors, denials and reads are replayed too. The store outlives a restart.

use std::collections::HashMap;

use jiff::{SignedDuration, Timestamp};
use serde_json::{Value, json};

use crate::exchange::{Outcome, Step};
use crate::http::{Failure, Reply};
use crate::library::normalise::pattern;
use crate::library::sha256;
use crate::routes::Call;
use crate::zotero::Zotero;
use crate::{Request, js};

pub const HEADER: &str = "x-zotero-bridge-operation-id";
pub const RETENTION: SignedDuration = SignedDuration::from_hours(30 * 24);

/// What a route does with the header.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum IdRule {
    Optional,
    Required,
    /// The handler keeps its own store.
    Ignored,
}

#[derive(Default)]
pub struct Operations(HashMap<String, Operation>);

struct Operation {
    digest: String,
    method: String,
    path: String,
    changes_state: bool,
    attempt: String,
    created: Timestamp,
    state: State,
}

enum State {
    InProgress,
    Completed(Reply),
    OutcomeUnknown,
}

pub enum Claim {
    /// Run the request, and settle this id if there is one.
    Run(Option<String>),
    Replay(Reply),
}

pub fn invalid_id() -> Failure {
    Failure::invalid("invalid_operation_id", "The operation id is not valid")
}

fn digest(request: &Request) -> String {
    let headers =
        ["x-zotero-bridge-connection-mode", "content-type", "x-zotero-bridge-display-name"];
    let head = json!([request.method, request.path, headers.map(|name| request.header(name))]);
    sha256([head.to_string().as_bytes(), &request.body].concat())
}

pub fn claim(zotero: &mut Zotero, request: &Request, rule: IdRule) -> Result<Claim, Failure> {
    let id = match (request.header(HEADER), rule) {
        _ if zotero.dialect.is_early() => return Ok(Claim::Run(None)),
        (_, IdRule::Ignored) | (None, IdRule::Optional) => return Ok(Claim::Run(None)),
        (None, IdRule::Required) => {
            let message = "A request that changes state needs an operation id";
            return Err(Failure::new(428, "operation_id_required", "validation", message));
        }
        (Some(id), _) if pattern!("^[A-Za-z0-9._:-]{1,200}$").is_match(id) => id,
        (Some(_), _) => return Err(invalid_id()),
    };
    let digest = digest(request);
    if let Some(known) = zotero.operations.0.get(id) {
        return known.replay(id, &digest).map(Claim::Replay);
    }
    let operation = Operation {
        digest,
        method: request.method.clone(),
        path: request.route().to_owned(),
        changes_state: rule == IdRule::Required,
        attempt: js::uuid(),
        created: zotero.now(),
        state: State::InProgress,
    };
    zotero.operations.0.insert(id.to_owned(), operation);
    Ok(Claim::Run(Some(id.to_owned())))
}

impl Operations {
    /// Only a JSON answer is kept, so a repeated download gets the receipt instead of the file.
    /// A request that was dropped unanswered counts as never having arrived.
    pub fn settle(&mut self, id: &str, reply: Option<&Reply>) {
        let Some(operation) = self.0.get_mut(id) else { return };
        match reply {
            Some(reply) if reply.is_json() => operation.state = State::Completed(reply.clone()),
            Some(_) => operation.state = State::OutcomeUnknown,
            None if matches!(operation.state, State::InProgress) => drop(self.0.remove(id)),
            None => {}
        }
    }

    pub fn interrupt(&mut self) {
        for operation in self.0.values_mut() {
            if matches!(operation.state, State::InProgress) {
                operation.state = State::OutcomeUnknown;
            }
        }
    }
}

impl Operation {
    /// An unfinished operation answers 202 inside an ok envelope, which looks like success.
    fn replay(&self, id: &str, digest: &str) -> Result<Reply, Failure> {
        match &self.state {
            _ if self.digest != digest => {
                let message = "The operation id belongs to another request";
                Err(Failure::new(409, "idempotency_conflict", "validation", message)
                    .details(json!({"operationId": id})))
            }
            State::Completed(reply) => Ok(reply.clone()),
            _ => Ok(Reply { status: 202, ..Reply::ok(self.receipt(id)) }),
        }
    }

    fn receipt(&self, id: &str) -> Value {
        let (state, change, response) = match &self.state {
            State::InProgress => ("in_progress", "unknown", None),
            State::OutcomeUnknown => ("outcome_unknown", "unknown", None),
            State::Completed(reply) => {
                let changed = self.changes_state && reply.status < 400;
                ("completed", if changed { "changed" } else { "unchanged" }, Some(reply))
            }
        };
        let response = response.map(|reply| {
            json!({
                "status": reply.status, "reason": reply.reason(),
                "body": serde_json::from_slice::<Value>(&reply.body).unwrap_or_default(),
            })
        });
        js::defined(json!({
            "schema": "host-bridge.operation-receipt.v1", "operationId": id,
            "requestDigest": self.digest, "attemptId": self.attempt,
            "runtimeInstanceId": "demo-host", "method": self.method, "path": self.path,
            "state": state, "createdAt": js::iso(self.created), "updatedAt": js::iso(self.created),
            "retentionExpiresAt": js::iso(self.created + RETENTION), "stateChange": change,
            "handleConsumption": if response.is_some() { "unconsumed" } else { "unknown" },
            "response": response,
        }))
    }
}

pub fn get(zotero: &mut Zotero, call: &Call) -> Outcome {
    let found = zotero.operations.0.get(&call.id);
    let found =
        found.ok_or_else(|| Failure::missing("operation_not_found", "operationId", &call.id))?;
    Step::ok(found.receipt(&call.id))
}
