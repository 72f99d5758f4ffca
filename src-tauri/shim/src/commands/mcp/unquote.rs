//! Some clients send a list, an object or a number as a string that holds its JSON.

use carrel_common::{Error, Result, text};
use serde_json::{Map, Value};

/// Reads each string as JSON where the tool's schema takes no string. Text stays text.
pub fn arguments(arguments: &mut Map<String, Value>, schema: &Map<String, Value>) -> Result<()> {
    let Some(properties) = schema.get("properties") else { return Ok(()) };
    arguments.iter_mut().try_for_each(|(name, value)| unquote(name, value, &properties[name]))
}

fn unquote(name: &str, value: &mut Value, schema: &Value) -> Result<()> {
    let kinds = match &schema["type"] {
        Value::Array(kinds) => kinds.iter().filter_map(Value::as_str).collect(),
        kind => Vec::from_iter(kind.as_str()),
    };
    if let (Value::String(quoted), Some(kind)) = (&*value, kinds.first())
        && !kinds.contains(&"string")
    {
        *value = text::parse_request(quoted.as_bytes()).map_err(|cause| {
            let cause: &str = &cause.message;
            let message = format!("`{name}` is a string that holds no JSON {kind}. {cause}");
            Error::invalid("invalid_json", message, format!("Send the {kind} itself, unquoted."))
        })?;
    }
    let mut items = value.as_array_mut().into_iter().flatten().enumerate();
    items.try_for_each(|(n, item)| unquote(&format!("{name}[{n}]"), item, &schema["items"]))
}
