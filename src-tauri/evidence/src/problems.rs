//! Gathers everything that is wrong with a document, so that one run reports it all.

use carrel_common::{Error, Result, Text, text};
use serde::Serialize;
use serde_json::{Value, json};
use ts_rs::TS;

use crate::limits::MAX_FILES;

/// How many problems an error's message spells out. Its details list the rest.
const SPELLED_OUT: usize = 5;

#[derive(Debug, Clone, PartialEq, Eq, Serialize, TS)]
pub struct BundleProblem {
    pub code: String,
    /// A JSON path such as `$.artifacts[2].sha256`, or the name of a file in the bundle.
    pub path: String,
    pub message: Text,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub expected: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub actual: Option<String>,
}

impl BundleProblem {
    pub(crate) fn new(code: &str, path: &str, message: impl Into<Text>) -> Self {
        Self {
            code: code.to_owned(),
            path: path.to_owned(),
            message: message.into(),
            expected: None,
            actual: None,
        }
    }

    pub(crate) fn comparing(self, expected: &str, actual: &str) -> Self {
        Self { expected: Some(expected.to_owned()), actual: Some(actual.to_owned()), ..self }
    }
}

#[derive(Debug, Default)]
pub struct Problems(pub Vec<BundleProblem>);

impl Problems {
    /// Keeps one problem for each file of the largest bundle; more would only cost memory.
    pub fn push(&mut self, problem: BundleProblem) {
        if self.0.len() < MAX_FILES {
            self.0.push(problem);
        }
    }

    pub fn add(&mut self, code: &str, path: &str, message: impl Into<Text>) {
        self.push(BundleProblem::new(code, path, message));
    }

    pub fn append(&mut self, other: Self) {
        other.0.into_iter().for_each(|problem| self.push(problem));
    }

    /// Notes a failure as a problem at `path`, so that checking can go on.
    pub fn note<T>(&mut self, path: &str, result: Result<T>) -> Option<T> {
        result.map_err(|error| self.add(&error.code, path, error.message)).ok()
    }

    /// Fails under the first problem's code, as the Python helper does, and lists them all.
    pub fn finish(&self) -> Result<()> {
        let Some(first) = self.0.first() else { return Ok(()) };
        let mut sentences: Vec<_> =
            self.0.iter().take(SPELLED_OUT).map(|problem| problem.message.clone()).collect();
        if self.0.len() > SPELLED_OUT {
            sentences.push(text!("evidence-there-are-more", n = self.0.len() - SPELLED_OUT));
        }
        let mut details = json!({"problems": self.0});
        if let (Some(expected), Some(actual)) = (&first.expected, &first.actual) {
            details["expected"] = Value::from(expected.as_str());
            details["actual"] = Value::from(actual.as_str());
        }
        let hint = text!("evidence-correct-each-problem-ask");
        Err(Error::invalid(&first.code, Text::sentences(sentences), hint).with_details(details))
    }
}

/// The JSON path of `key` in the object at `parent`.
pub fn member(parent: &str, key: &str) -> String {
    // Every path below repeats the key, so a huge one would make the work quadratic.
    let key = &key[..key.floor_char_boundary(100)];
    if !key.is_empty() && key.chars().all(|c| c.is_alphanumeric() || c == '_') {
        format!("{parent}.{key}")
    } else {
        format!("{parent}[{}]", Value::from(key))
    }
}
