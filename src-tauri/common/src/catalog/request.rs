//! Turns an operation and its input into the HTTP request that a host expects.

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::{Map, Value, json};

use super::{Dialect, Handle, Method, Operation, Route};
use crate::{Error, Result};

const RESERVED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'.').remove(b'_').remove(b'~');

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Request {
    pub method: Method,
    /// Without the dialect's prefix; percent-encoded, with the query.
    pub path: String,
    pub body: Option<Value>,
}

impl Operation {
    /// A mutation that v2-B has is always spelt as v2-B's capability, which an older host does
    /// not know. So a dry run can never reach a host that would take it for a write.
    pub fn request(&self, input: &Value) -> Result<Request> {
        let mut fields = match input {
            Value::Null => Map::new(),
            Value::Object(fields) => fields.clone(),
            _ => return Err(self.refusal("invalid_input", "takes a JSON object")),
        };
        self.check_handles(&fields)?;
        match self.route {
            Route::Mutation if !self.is_in(Dialect::V2B) => {
                fields.insert("operation".to_owned(), self.name.into());
                Ok(call("mutation.execute", fields))
            }
            Route::Capability | Route::Mutation => Ok(call(self.name, fields)),
            Route::Http { method, path } => {
                let path = self.fill(path, &mut fields)?;
                Ok(match method {
                    Method::Get => {
                        Request { method, path: path + &self.query(&fields)?, body: None }
                    }
                    Method::Post => Request { method, path, body: Some(fields.into()) },
                })
            }
        }
    }

    /// Refuses an id of another kind given in place of the one that the operation is about.
    pub(super) fn check_handles(&self, fields: &Map<String, Value>) -> Result<()> {
        let wanted = self.takes.first().filter(|handle| !handle.is_reference());
        let missing = wanted.filter(|handle| !fields.contains_key(handle.key()));
        let mut given = fields.keys().filter_map(|key| Handle::from_key(key));
        let foreign = given.find(|handle| !self.takes.contains(handle));
        let (Some(wanted), Some(foreign)) = (missing, foreign) else { return Ok(()) };
        let (wanted, foreign) = (wanted.key(), foreign.key());
        Err(self
            .refusal(
                "wrong_handle",
                &format!("takes {wanted}, and {foreign} is another kind of id"),
            )
            .with_details(json!({"expected": wanted, "given": foreign})))
    }

    fn fill(&self, template: &str, fields: &mut Map<String, Value>) -> Result<String> {
        let segments = template.split('/').map(|segment| {
            let Some(name) = parameter(segment) else { return Ok(segment.to_owned()) };
            let value = fields
                .shift_remove(name)
                .ok_or_else(|| self.refusal("missing_parameter", &format!("needs {name}")))?;
            match scalar(&value) {
                Some(text) if !matches!(text.trim(), "" | "." | "..") => Ok(encode(&text)),
                _ => Err(self.refusal("invalid_parameter", &format!("needs an id as its {name}"))),
            }
        });
        Ok(segments.collect::<Result<Vec<_>>>()?.join("/"))
    }

    fn query(&self, fields: &Map<String, Value>) -> Result<String> {
        let mut query = String::new();
        for (name, value) in fields.iter().filter(|(_, value)| !value.is_null()) {
            let text = scalar(value).ok_or_else(|| {
                self.refusal("invalid_parameter", &format!("takes a single value as {name:.80}"))
            })?;
            let separator = if query.is_empty() { '?' } else { '&' };
            query += &format!("{separator}{}={}", encode(name), encode(&text));
        }
        Ok(query)
    }

    fn refusal(&self, code: &str, predicate: &str) -> Error {
        let Self { name, example, .. } = self;
        let hint = format!("For example: carrel call {name} '{example}'");
        Error::invalid(code, format!("{name} {predicate}."), hint)
    }
}

/// The name in a `{name}` segment of a path template.
pub(super) fn parameter(segment: &str) -> Option<&str> {
    segment.strip_prefix('{')?.strip_suffix('}')
}

/// A string, number or boolean as a query string would carry it.
pub(super) fn scalar(value: &Value) -> Option<String> {
    match value {
        Value::String(text) => Some(text.clone()),
        Value::Number(_) | Value::Bool(_) => Some(value.to_string()),
        _ => None,
    }
}

fn call(capability: &str, input: Map<String, Value>) -> Request {
    let body = json!({"capability": capability, "input": input});
    Request { method: Method::Post, path: "/call".to_owned(), body: Some(body) }
}

fn encode(text: &str) -> String {
    utf8_percent_encode(text, RESERVED).to_string()
}
