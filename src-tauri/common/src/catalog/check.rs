//! Holds an input to what its operation declares. Hosts pass over what they do not know, and would
//! answer a misspelt filter with the whole library.

use serde_json::{Map, Value, json};

use super::{Dialect, Input, Kind, Operation, find};
use crate::{Error, Result};

const PROBLEMS_NAMED: usize = 20;
const LIKELY_TYPO: f64 = 0.6;

impl Operation {
    /// The input under its declared names and kinds, or a refusal with every problem that it has.
    pub fn check(&self, input: Value, dialect: Option<Dialect>) -> Result<Value> {
        let given = match input {
            Value::Null => Map::new(),
            Value::Object(given) => given,
            Value::String(_) | Value::Number(_) if self.of_one_item => {
                Map::from_iter([("item".to_owned(), input)])
            }
            _ => return Err(self.refuse(vec!["It takes a JSON object.".into()])),
        };
        self.check_handles(&given)?;
        let is_known = |it: &Input| !it.newest_only || dialect == Some(Dialect::V2B);
        let inputs: Vec<_> = self.inputs().filter(is_known).collect();
        let (mut checked, mut problems, mut meant) = (Map::new(), Vec::new(), Vec::new());
        for (name, value) in given {
            let Some(input) = inputs.iter().find(|it| self.spells(it, &name)) else {
                match nearest(&name, &inputs) {
                    None if self.is_open() => drop(checked.insert(name, value)),
                    near => {
                        meant.extend(near);
                        problems.push(self.unknown(&name, near));
                    }
                }
                continue;
            };
            if value.is_null() {
                continue;
            }
            meant.push(input.name);
            match input.kind.accept(value, true) {
                Ok(value) if checked.get(input.name).is_some_and(|other| *other != value) => {
                    problems.push(format!("{name} means {}, which is given too.", input.name));
                }
                Ok(value) => drop(checked.insert(input.name.to_owned(), value)),
                Err(why) => problems.push(format!("{name} {why}.")),
            }
        }
        let missing = inputs.iter().filter(|it| it.required && !meant.contains(&it.name));
        problems.extend(missing.map(|it| format!("{} is missing.", it.name)));
        if problems.is_empty() { Ok(checked.into()) } else { Err(self.refuse(problems)) }
    }

    fn spells(&self, input: &Input, name: &str) -> bool {
        let plain = |name: &str| name.replace('_', "").to_lowercase();
        input.spellings().any(|it| it == name || (self.either_case && plain(it) == plain(name)))
    }

    fn unknown(&self, name: &str, near: Option<&str>) -> String {
        let other = self.instead.and_then(|it| find(it).ok()).filter(|it| it.takes_input(name));
        format!(
            "It has no input “{name:.60}”.{}{}",
            near.map(|it| format!(" Did you mean {it}?")).unwrap_or_default(),
            other.map(|it| format!(" {} takes {name}.", it.name)).unwrap_or_default(),
        )
    }

    /// One refusal for all that is wrong with an input.
    pub fn refuse(&self, mut problems: Vec<String>) -> Error {
        let more = problems.len().saturating_sub(PROBLEMS_NAMED);
        problems.truncate(PROBLEMS_NAMED);
        problems.extend((more > 0).then(|| format!("It has {more} more problems.")));
        let hint = match self.signature() {
            none if none.is_empty() => "It takes no input.".to_owned(),
            inputs => format!("It takes {inputs}. For example: {}", self.example),
        };
        Error::invalid("invalid_input", format!("{}: {}", self.name, problems.join(" ")), hint)
    }
}

fn nearest(name: &str, inputs: &[Input]) -> Option<&'static str> {
    let name = format!("{name:.60}").to_lowercase();
    let likeness = |known: &str| {
        let known = known.to_lowercase();
        let is_search = |word: &str| matches!(word, "query" | "text" | "q" | "search");
        match strsim::normalized_damerau_levenshtein(&name, &known) {
            _ if is_search(&name) && is_search(&known) => 1.0,
            low if low < LIKELY_TYPO && name.starts_with(&known) => LIKELY_TYPO,
            likeness => likeness,
        }
    };
    let all = inputs.iter().flat_map(|it| it.spellings().map(|known| (likeness(known), it.name)));
    let close = all.filter(|(likeness, _)| *likeness >= LIKELY_TYPO);
    close.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, name)| name)
}

impl Kind {
    /// The value in this kind's one shape, or words that complete "NAME …".
    fn accept(self, value: Value, outermost: bool) -> std::result::Result<Value, String> {
        // Free text, such as a reply, can well be an object.
        let is_meant = |inner: &Value| inner.is_object() && matches!(self, Self::Text | Self::Any);
        if let Some(inner) = quoted(&value).filter(|inner| outermost && !is_meant(inner)) {
            return Err(match self.accept(inner, true) {
                Ok(inner) => format!("is JSON inside a string. Write {:.200}", inner.to_string()),
                Err(why) => format!("is JSON inside a string, and {why}"),
            });
        }
        let text = value.as_str().map(str::trim);
        let whole =
            || value.as_f64().filter(|it| it.fract() == 0.0 && *it >= 0.0).map(|it| it as u64);
        let (accepted, wanted) = match (self, &value) {
            (Self::Any, _)
            | (Self::Text, Value::String(_))
            | (Self::Bool, Value::Bool(_))
            | (Self::Ref, Value::String(_) | Value::Number(_) | Value::Object(_))
            | (Self::Object, Value::Object(_)) => return Ok(value),
            (Self::Text, _) => (value.as_number().map(|it| json!(it.to_string())), "text".into()),
            (Self::Int, _) => {
                (whole().or_else(|| text?.parse().ok()).map(Value::from), "a whole number".into())
            }
            (Self::Bool, _) => {
                (text.and_then(|it| it.parse().ok()).map(Value::Bool), "true or false".into())
            }
            (Self::Ref, _) => (None, "one key or name".into()),
            (Self::Object, _) => (None, "an object".into()),
            (Self::OneOf(words), _) => {
                let word = words.split('|').find(|word| Some(*word) == text);
                (word.map(Value::from), format!("one of {}", words.replace('|', ", ")))
            }
            (Self::List(of), _) => {
                let all = if let Value::Array(all) = value { all } else { vec![value] };
                let all = all.into_iter().map(|entry| Self::parse(of).accept(entry, false));
                let all: std::result::Result<Value, _> = all.collect();
                return all.map_err(|why| format!("is a list, and each entry {why}"));
            }
        };
        accepted.ok_or_else(|| format!("must be {wanted}, not {:.80}", value.to_string()))
    }
}

/// An object or a list of words that was sent as a string. `[1]` could well be text.
fn quoted(value: &Value) -> Option<Value> {
    let text = value.as_str().map(str::trim).filter(|it| it.starts_with(['[', '{']))?;
    let inner: Value = serde_json::from_str(text).ok()?;
    (!inner[0].is_number()).then_some(inner)
}
