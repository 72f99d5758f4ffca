//! A request that matters but has no value to compare, such as running a workflow.

use carrel_common::{
    Text,
    catalog::{self, Operation},
    text,
};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use ts_rs::TS;

use crate::ids::digest;

/// It is sent as its card shows it.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct HeldRequest {
    /// `None` for a request that the catalog does not know.
    pub operation: Option<String>,
    pub method: String,
    pub path: String,
    pub body: Option<Value>,
    /// The caller wants files as handles rather than written to the host's disk.
    pub remote: bool,
    pub summary: Text,
    pub facts: Vec<LabelledText>,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize, TS)]
pub struct LabelledText {
    pub label: Text,
    pub text: Text,
}

impl HeldRequest {
    pub fn new(
        operation: Option<&Operation>,
        method: String,
        path: String,
        body: Option<Value>,
    ) -> Self {
        Self {
            operation: operation.map(|it| it.name.to_owned()),
            method,
            path,
            body,
            remote: false,
            summary: match operation {
                Some(operation) => Text::term("operation", operation.summary),
                None => text!("title-send-request-carrel-does"),
            },
            facts: Vec::new(),
        }
    }

    pub fn name(&self) -> String {
        self.operation.clone().unwrap_or_else(|| format!("{} {}", self.method, self.path))
    }

    /// The operation and its input, where the catalog knows the request.
    pub fn classified(&self) -> Option<(&'static Operation, Value)> {
        catalog::classify(&self.method, &self.path, self.body.as_ref().unwrap_or(&Value::Null))
    }

    /// What makes two requests the same one.
    pub fn identity(&self) -> Value {
        json!([self.method, self.path, self.body, self.remote])
    }
}

/// A caller's own name for a request, bound to what the request said.
#[derive(Debug, Clone)]
pub struct OperationId {
    pub id: String,
    pub digest: String,
}

impl OperationId {
    pub fn new(id: &str, request: &Value) -> Self {
        Self { id: id.to_owned(), digest: digest_of(request.clone()) }
    }
}

/// The same whatever the order of the keys.
pub(crate) fn digest_of(mut value: Value) -> String {
    value.sort_all_objects();
    digest(value.to_string().as_bytes())
}
