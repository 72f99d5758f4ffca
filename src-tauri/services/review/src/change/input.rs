//! Takes a JSON object apart, so that nothing in it is silently left out or read two ways.

use carrel_common::{Error, Result};
use carrel_hosts::{Kind, Want};
use carrel_model::{
    USER_LIBRARY,
    words::{nearest, quote},
};
use serde_json::{Map, Value};

use crate::job::{Needs, Reference};

const STRAYS_NAMED: usize = 10;

pub struct Input {
    left: Map<String, Value>,
    hint: String,
    /// The keys that were looked for, one of which a stray one may be meant for.
    asked: Vec<&'static str>,
    /// Where a bare key or a name is looked for.
    library: Option<u32>,
}

impl Input {
    pub fn new(object: Value, hint: &str) -> Result<Self> {
        let Value::Object(left) = unquoted(object) else {
            return Err(Error::invalid("invalid_change", "This must be a JSON object.", hint));
        };
        Ok(Self { left, hint: hint.to_owned(), asked: Vec::new(), library: None })
    }

    pub fn explain(&mut self, hint: String) {
        self.hint = hint;
    }

    pub fn refuse(&self, message: String) -> Error {
        Error::invalid("invalid_change", message, &self.hint)
    }

    fn missing(&self, names: &[&str]) -> Error {
        let stray = self.left.keys().find(|key| nearest(key, names.iter().copied()).is_some());
        let stray =
            stray.map(|key| format!(" Did you mean it by {}?", quote(key))).unwrap_or_default();
        self.refuse(format!("{} is missing or empty.{stray}", names[0]))
    }

    /// What is left, as it is.
    pub fn peek(&self) -> Value {
        Value::Object(self.left.clone())
    }

    /// Whether the key is there, even as null.
    pub fn has(&self, name: &str) -> bool {
        self.left.contains_key(name)
    }

    /// The value under any of `names`. A host would read the first and ignore the rest, which could hide a target.
    pub fn take(&mut self, names: &[&'static str]) -> Result<Option<Value>> {
        self.asked.extend(names);
        let given = names.iter().filter_map(|name| Some((*name, self.left.shift_remove(*name)?)));
        let given: Vec<_> = given.filter(|(_, value)| !value.is_null()).collect();
        if let Some((other, _)) = given.iter().find(|(_, value)| *value != given[0].1) {
            return Err(self.refuse(format!(
                "{} and {other} mean the same but differ. Give one of them.",
                given[0].0
            )));
        }
        Ok(given.into_iter().next().map(|(_, value)| value))
    }

    pub fn require(&mut self, names: &[&'static str]) -> Result<Value> {
        self.take(names)?.ok_or_else(|| self.missing(names))
    }

    pub fn object(&mut self, name: &'static str) -> Result<Self> {
        let inner =
            Self::new(self.require(&[name])?, &self.hint).map_err(|error| error.at(name))?;
        Ok(Self { library: self.library, ..inner })
    }

    pub fn optional_text(&mut self, names: &[&'static str]) -> Result<Option<String>> {
        match self.take(names)? {
            None => Ok(None),
            Some(Value::String(text)) => Ok(Some(text)),
            Some(Value::Number(number)) => Ok(Some(number.to_string())),
            Some(_) => Err(self.refuse(format!("{} must be text.", names[0]))),
        }
    }

    pub fn text(&mut self, names: &[&'static str]) -> Result<String> {
        self.optional_text(names)?.ok_or_else(|| self.missing(names))
    }

    pub fn limited_text(&mut self, name: &'static str, limit: usize) -> Result<Option<String>> {
        let text = self
            .optional_text(&[name])?
            .map(|text| text.trim().to_owned())
            .filter(|text| !text.is_empty());
        if text.as_ref().is_some_and(|text| text.chars().count() > limit) {
            return Err(self.refuse(format!("{name} is over {limit} characters long.")));
        }
        Ok(text)
    }

    /// One value counts as a list of one.
    pub fn optional_list(&mut self, names: &[&'static str]) -> Result<Vec<Value>> {
        Ok(match self.take(names)?.map(unquoted) {
            None => Vec::new(),
            Some(Value::Array(list)) => list,
            Some(Value::String(text)) if looks_like_a_list(&text) => {
                return Err(self.refuse(format!(
                    "{} is text that looks like a list, but is not JSON.",
                    names[0]
                )));
            }
            Some(one) => vec![one],
        })
    }

    pub fn list(&mut self, names: &[&'static str]) -> Result<Vec<Value>> {
        let list = self.optional_list(names)?;
        if list.is_empty() { Err(self.missing(names)) } else { Ok(list) }
    }

    pub fn optional_reference(
        &mut self,
        kind: Kind,
        names: &[&'static str],
        needs: &mut Needs,
        want: &Want,
    ) -> Result<Option<Reference>> {
        let value = self.take(names)?.filter(|it| *it != false && *it != "");
        value.map(|value| self.note(kind, value, needs, want)).transpose()
    }

    pub fn reference(
        &mut self,
        kind: Kind,
        names: &[&'static str],
        needs: &mut Needs,
        want: &Want,
    ) -> Result<Reference> {
        self.optional_reference(kind, names, needs, want)?.ok_or_else(|| self.missing(names))
    }

    pub fn optional_references(
        &mut self,
        kind: Kind,
        names: &[&'static str],
        needs: &mut Needs,
        want: &Want,
    ) -> Result<Vec<Reference>> {
        self.optional_list(names)?
            .into_iter()
            .map(|value| self.note(kind, value, needs, want))
            .collect()
    }

    pub fn items(
        &mut self,
        names: &[&'static str],
        needs: &mut Needs,
        want: &Want,
    ) -> Result<Vec<Reference>> {
        self.list(names)?
            .into_iter()
            .map(|value| self.note(Kind::Item, value, needs, want))
            .collect()
    }

    /// Reads a reference, and notes that its object is needed.
    pub fn note(
        &self,
        kind: Kind,
        value: Value,
        needs: &mut Needs,
        want: &Want,
    ) -> Result<Reference> {
        let reference =
            Reference::parse(kind, &unquoted(value), self.library.unwrap_or(USER_LIBRARY))?;
        needs.object(&reference, want);
        Ok(reference)
    }

    /// Takes the library that the change names, if any. Its bare keys are then keys of that library.
    pub fn library(&mut self, needs: &mut Needs) -> Result<()> {
        let library = self.optional_text(&["libraryId", "libraryID"])?.map(|id| id.trim().parse());
        let library =
            library.transpose().map_err(|_| self.refuse("libraryId must be a number.".into()))?;
        self.library = library.or(self.library);
        needs.library(self.library.unwrap_or(USER_LIBRARY));
        Ok(())
    }

    pub fn named_library(&self) -> Option<u32> {
        self.library
    }

    pub fn rest(self) -> Value {
        Value::Object(self.left)
    }

    pub fn finish(self) -> Result<()> {
        let stray = |name: &String| match nearest(name, self.asked.iter().copied()) {
            Some(meant) => format!("{} does not belong here. Did you mean {meant}?", quote(name)),
            None => format!("{} does not belong here.", quote(name)),
        };
        let strays: Vec<_> = self.left.keys().take(STRAYS_NAMED).map(stray).collect();
        if strays.is_empty() { Ok(()) } else { Err(self.refuse(strays.join(" "))) }
    }
}

/// Some clients send a list or an object as the text of its JSON.
pub fn unquoted(value: Value) -> Value {
    let text = value.as_str().filter(|text| text.trim_start().starts_with(['[', '{']));
    text.and_then(|text| carrel_common::text::parse_request(text.as_bytes()).ok()).unwrap_or(value)
}

/// As a list prints in Python or JavaScript. A tag such as `[draft]` is no list.
pub fn looks_like_a_list(text: &str) -> bool {
    let inside = text.trim().strip_prefix('[').and_then(|rest| rest.strip_suffix(']'));
    inside.is_some_and(|inside| inside.trim_start().starts_with(['"', '\'']))
}
