//! Takes a JSON object apart, so that nothing in it is silently left out or read two ways.

use carrel_common::{Error, Result};
use serde_json::{Map, Value};

use crate::{bridge::Lookup, zotero::USER_LIBRARY};

#[derive(Clone)]
pub struct Input {
    left: Map<String, Value>,
    hint: String,
}

impl Input {
    pub fn new(object: &Value, hint: &str) -> Result<Self> {
        let left = object.as_object().cloned();
        let left = left
            .ok_or_else(|| Error::invalid("invalid_change", "This must be a JSON object.", hint))?;
        Ok(Self { left, hint: hint.to_owned() })
    }

    pub fn explain(&mut self, hint: String) {
        self.hint = hint;
    }

    pub fn refuse(&self, message: String) -> Error {
        Error::invalid("invalid_change", message, &self.hint)
    }

    pub fn has(&self, name: &str) -> bool {
        self.left.contains_key(name)
    }

    /// The value under any of `names`. A host would read the first and ignore the rest, which could hide a target.
    pub fn take(&mut self, names: &[&str]) -> Result<Option<Value>> {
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

    pub fn require(&mut self, names: &[&str]) -> Result<Value> {
        self.take(names)?.ok_or_else(|| self.refuse(format!("{} is missing.", names[0])))
    }

    pub fn object(&mut self, name: &str) -> Result<Self> {
        Self::new(&self.require(&[name])?, &self.hint).map_err(|error| error.at(name))
    }

    pub fn optional_text(&mut self, names: &[&str]) -> Result<Option<String>> {
        match self.take(names)? {
            None => Ok(None),
            Some(Value::String(text)) => Ok(Some(text)),
            Some(Value::Number(number)) => Ok(Some(number.to_string())),
            Some(_) => Err(self.refuse(format!("{} must be text.", names[0]))),
        }
    }

    pub fn text(&mut self, names: &[&str]) -> Result<String> {
        self.optional_text(names)?.ok_or_else(|| self.refuse(format!("{} is missing.", names[0])))
    }

    pub fn limited_text(&mut self, name: &str, limit: usize) -> Result<Option<String>> {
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
    pub fn optional_list(&mut self, names: &[&str]) -> Result<Vec<Value>> {
        Ok(match self.take(names)? {
            None => Vec::new(),
            Some(Value::Array(list)) => list,
            Some(one) => vec![one],
        })
    }

    pub fn list(&mut self, names: &[&str]) -> Result<Vec<Value>> {
        let list = self.optional_list(names)?;
        if list.is_empty() {
            Err(self.refuse(format!("{} is missing or empty.", names[0])))
        } else {
            Ok(list)
        }
    }

    pub fn lookup(&mut self, names: &[&str]) -> Result<Lookup> {
        Lookup::parse(&self.require(names)?)
    }

    pub fn lookups(&mut self, names: &[&str]) -> Result<Vec<Lookup>> {
        self.list(names)?.iter().map(Lookup::parse).collect()
    }

    /// My Library, where none is named.
    pub fn library(&mut self, names: &[&str]) -> Result<u32> {
        let library = self.optional_text(names)?.map_or(Ok(USER_LIBRARY), |id| id.trim().parse());
        library.map_err(|_| self.refuse("libraryId must be a number.".into()))
    }

    pub fn rest(self) -> Value {
        Value::Object(self.left)
    }

    pub fn finish(self) -> Result<()> {
        match self.left.keys().next() {
            Some(name) => {
                Err(self.refuse(format!("{} does not belong here.", crate::words::quote(name))))
            }
            None => Ok(()),
        }
    }
}
