//! Checks JSON against a shape declared as a constant, which costs nothing at start-up.
//!
//! Messages never quote a value, because the value may be a credential.

use carrel_common::{Text, text};
use serde_json::{Map, Value};

use crate::{
    digest,
    problems::{Problems, member},
};

pub enum Shape {
    Any,
    /// A string, empty or not.
    String,
    /// A string with something other than white space in it.
    Text,
    DateTime,
    Digest,
    OneOf(&'static [&'static str]),
    /// An object with any keys, and at least one.
    Reference,
    List(&'static Shape),
    FilledList(&'static Shape),
    /// An object with these keys and no others.
    Object(&'static [Field]),
    /// An object with these keys and any others.
    OpenObject(&'static [Field]),
    /// An object whose fields depend on the value of one key.
    Tagged(&'static str, &'static [(&'static str, &'static [Field])]),
}

pub struct Field {
    pub name: &'static str,
    required: bool,
    shape: Shape,
}

pub const fn required(name: &'static str, shape: Shape) -> Field {
    Field { name, required: true, shape }
}

pub const fn optional(name: &'static str, shape: Shape) -> Field {
    Field { name, required: false, shape }
}

impl Shape {
    /// Every way in which `value` departs from this shape, each under `code`.
    pub fn check(&self, value: &Value, code: &str) -> Problems {
        let mut checker = Checker { code, problems: Problems::default() };
        checker.value(self, value, "$");
        checker.problems
    }

    fn admits(&self, value: &Value) -> bool {
        match (self, value) {
            (Self::Any, _) | (Self::String, Value::String(_)) => true,
            (Self::Text, Value::String(text)) => !text.trim().is_empty(),
            (Self::DateTime, Value::String(text)) => is_date_time(text),
            (Self::Digest, Value::String(text)) => digest::parse(text).is_some(),
            (Self::OneOf(words), Value::String(text)) => words.contains(&text.as_str()),
            (Self::Reference, Value::Object(object)) => !object.is_empty(),
            (Self::List(_), Value::Array(_)) => true,
            (Self::FilledList(_), Value::Array(items)) => !items.is_empty(),
            (Self::Object(_) | Self::OpenObject(_) | Self::Tagged(..), Value::Object(_)) => true,
            _ => false,
        }
    }

    fn in_words(&self) -> Text {
        match self {
            Self::Any => text!("shape-json-value"),
            Self::String => text!("shape-string"),
            Self::Text => text!("shape-non-empty-string"),
            Self::DateTime => text!("shape-date-time-zone-such"),
            Self::Digest => text!("shape-sha-256-digest-64"),
            Self::OneOf(words) => choice(words),
            Self::Reference => text!("shape-object-least-one-key"),
            Self::List(_) => text!("shape-array"),
            Self::FilledList(_) => text!("shape-array-least-one-entry"),
            Self::Object(_) | Self::OpenObject(_) | Self::Tagged(..) => text!("shape-object"),
        }
    }
}

struct Checker<'a> {
    code: &'a str,
    problems: Problems,
}

impl Checker<'_> {
    fn value(&mut self, shape: &Shape, value: &Value, path: &str) {
        if !shape.admits(value) {
            return self.fault(path, text!("shape-must", path, shape = shape.in_words()));
        }
        match (shape, value) {
            (Shape::List(each) | Shape::FilledList(each), Value::Array(items)) => {
                for (index, item) in items.iter().enumerate() {
                    self.value(each, item, &format!("{path}[{index}]"));
                }
            }
            (Shape::Object(fields), Value::Object(object)) => self.closed(fields, object, path),
            (Shape::OpenObject(fields), Value::Object(object)) => self.fields(fields, object, path),
            (Shape::Tagged(tag, forms), Value::Object(object)) => {
                let given = object.get(*tag).and_then(Value::as_str);
                match forms.iter().find(|(name, _)| Some(*name) == given) {
                    Some((_, fields)) => self.closed(fields, object, path),
                    None => {
                        let names: Vec<_> = forms.iter().map(|(name, _)| *name).collect();
                        let path = member(path, tag);
                        self.fault(&path, text!("shape-must", path, shape = choice(&names)));
                    }
                }
            }
            _ => {}
        }
    }

    fn fields(&mut self, fields: &[Field], object: &Map<String, Value>, path: &str) {
        for Field { name, required, shape } in fields {
            let path = member(path, name);
            match object.get(*name) {
                Some(value) => self.value(shape, value, &path),
                None if *required => {
                    self.fault(&path, text!("shape-missing-must", path, shape = shape.in_words()));
                }
                None => {}
            }
        }
    }

    fn closed(&mut self, fields: &[Field], object: &Map<String, Value>, path: &str) {
        self.fields(fields, object, path);
        for key in object.keys().filter(|key| fields.iter().all(|field| field.name != *key)) {
            let known: Vec<_> = fields.iter().map(|field| field.name).collect();
            let path = member(path, key);
            self.fault(&path, text!("shape-not-known-key-keys", path, keys = known.join(", ")));
        }
    }

    fn fault(&mut self, path: &str, message: Text) {
        self.problems.add(self.code, path, message);
    }
}

fn choice(words: &[&str]) -> Text {
    match words {
        [only] => format!("\"{only}\"").into(),
        _ => text!("shape-one", values = words.join(", ")),
    }
}

/// RFC 3339. jiff judges the values, but also reads ISO 8601 spellings that JSON Schema does not.
pub fn is_date_time(text: &str) -> bool {
    let outline: String = text
        .chars()
        .map(|c| if c.is_ascii_digit() { '0' } else { c.to_ascii_uppercase() })
        .collect();
    let zone = outline
        .strip_prefix("0000-00-00T00:00:00")
        .map(|rest| rest.strip_prefix(".0").map_or(rest, |rest| rest.trim_start_matches('0')));
    matches!(zone, Some("Z" | "+00:00" | "-00:00")) && text.parse::<jiff::Timestamp>().is_ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_rfc_3339_counts_as_a_date_time() {
        for good in
            ["2026-03-14T09:26:53Z", "2026-03-14t09:26:53.589793z", "2024-02-29T23:59:60+05:30"]
        {
            assert!(is_date_time(good), "{good}");
        }
        for bad in [
            "yesterday",
            "2026-03-14",
            "2026-03-14T09:26:53",
            "2026-03-14 09:26:53Z",
            "2026-03-14T09:26Z",
            "2026-02-30T09:26:53Z",
            "2026-03-14T09:26:53+0100",
            "2026-03-14T09:26:53+01:00[Europe/Paris]",
        ] {
            assert!(!is_date_time(bad), "{bad}");
        }
    }
}
