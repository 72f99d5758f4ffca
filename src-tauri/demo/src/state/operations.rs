//! The answers that are kept under operation ids. The store outlives a restart.

use std::collections::HashMap;

use jiff::{SignedDuration, Timestamp};
use serde_json::{Value, json};

use crate::http::{Failure, Reply};
use crate::js;

pub const RETENTION: SignedDuration = SignedDuration::from_hours(30 * 24);

#[derive(Default)]
pub struct Operations(pub HashMap<String, Operation>);

pub struct Operation {
    pub digest: String,
    pub method: String,
    pub path: String,
    pub changes_state: bool,
    pub attempt: String,
    pub created: Timestamp,
    pub state: State,
}

pub enum State {
    InProgress,
    Completed(Reply),
    OutcomeUnknown,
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
    pub fn replay(&self, id: &str, digest: &str) -> Result<Reply, Failure> {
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

    pub fn receipt(&self, id: &str) -> Value {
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
