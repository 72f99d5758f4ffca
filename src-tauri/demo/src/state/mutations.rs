//! The outcomes of v2-B's mutations, by operation id. The store outlives a restart.

use std::collections::HashMap;

use serde_json::{Value, json};

use crate::js;

#[derive(Default)]
pub struct Mutations(pub HashMap<String, Record>);

pub struct Record {
    pub operation: &'static str,
    pub input: String,
    /// `None` while it runs.
    pub outcome: Option<Value>,
}

impl Mutations {
    /// A restart during a write settles it as unknown.
    pub fn interrupt(&mut self) {
        for (id, record) in &mut self.0 {
            let error = error("execution_failed", "commit", "reconcile", "Zotero restarted");
            record.outcome.get_or_insert(attempt(
                id,
                record.operation,
                "unknown",
                error,
                Value::Null,
            ));
        }
    }
}

pub fn error(code: &str, phase: &str, recovery: &str, message: &str) -> Value {
    json!({
        "code": code, "phase": phase, "recovery": recovery, "message": message,
        "details": {"phase": phase, "recovery": recovery},
    })
}

pub fn attempt(id: &str, operation: &str, status: &str, error: Value, affected: Value) -> Value {
    let affected = if affected.is_null() { json!([]) } else { json!([affected]) };
    let attempt = json!({
        "schema": "zotero-agents.mutation-attempt.v1", "attemptId": js::uuid(), "operationId": id,
        "operation": operation, "status": status, "error": error, "affectedRefs": affected,
        "residualRefs": [],
    });
    json!({"outcome": status, "attempt": attempt})
}
