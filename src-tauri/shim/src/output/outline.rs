//! Lays out any JSON as an indented outline, for payloads whose shape is the host's.

use serde_json::Value;

use super::Shown;

impl Shown for Value {
    fn text(&self) -> String {
        lines(self).join("\n")
    }
}

fn lines(value: &Value) -> Vec<String> {
    match value {
        Value::Object(fields) if !fields.is_empty() => {
            fields.iter().flat_map(|(key, value)| field(key, value)).collect()
        }
        Value::Array(list) if !list.is_empty() => {
            list.iter().flat_map(|entry| indent("- ", lines(entry))).collect()
        }
        Value::Object(_) | Value::Array(_) | Value::Null => vec!["(none)".to_owned()],
        Value::String(text) if text.is_empty() => vec!["(empty)".to_owned()],
        Value::String(text) => text.lines().map(str::to_owned).collect(),
        Value::Bool(_) | Value::Number(_) => vec![value.to_string()],
    }
}

fn field(key: &str, value: &Value) -> Vec<String> {
    let (key, lines) = (super::one_line(key), lines(value));
    let has_entries = value.get(0).is_some() || value.as_object().is_some_and(|o| !o.is_empty());
    match lines.as_slice() {
        [line] if !has_entries => vec![format!("{key}: {line}")],
        _ => [format!("{key}:")].into_iter().chain(indent("  ", lines)).collect(),
    }
}

fn indent(first: &str, lines: Vec<String>) -> impl Iterator<Item = String> {
    let margins = [first].into_iter().chain(std::iter::repeat("  "));
    margins.zip(lines).map(|(margin, line)| format!("{margin}{line}"))
}

#[cfg(test)]
mod tests {
    use super::*;
    use serde_json::json;

    #[test]
    fn nested_values_read_as_an_outline() {
        let page = json!({
            "items": [{"title": "Moss", "year": 2019, "tags": ["soil"], "DOI": ""}],
            "note": "one\ntwo",
            "cursor": null,
        });
        let expected = "\
items:
  - title: Moss
    year: 2019
    tags:
      - soil
    DOI: (empty)
note:
  one
  two
cursor: (none)";
        assert_eq!(page.text(), expected);
    }
}
