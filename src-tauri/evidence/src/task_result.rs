//! What an agent hands back at the end of a task, in both of upstream's forms.

use std::path::Path;

use carrel_common::{Error, Result, files, text};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::{
    credentials,
    problems::Problems,
    shape::{Field, Shape, optional, required},
    source,
};

pub const TASK_RESULT_SCHEMA: &str = "zotero-library-task.result.v1";
/// The role under which the inline form lists an evidence bundle among its artifacts.
const BUNDLE_ROLE: &str = "evidence-bundle";

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum TaskResultForm {
    /// CLI 0.3.0: no schema name, and the path of a bundle in `evidence_file`.
    Linked,
    /// CLI 0.4.0 and later: `zotero-library-task.result.v1`, with its evidence inline.
    Inline,
}

/// The content of either form.
#[derive(Debug, Clone, PartialEq, Deserialize)]
pub struct TaskResult {
    pub status: TaskStatus,
    pub summary: String,
    pub evidence_file: Option<String>,
    /// The linked form has no place for this, nor for `artifacts`.
    #[serde(default)]
    pub evidence: Vec<TaskEvidence>,
    #[serde(default)]
    pub artifacts: Vec<TaskArtifact>,
    #[serde(default)]
    pub diagnostics: Vec<Diagnostic>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum TaskStatus {
    Completed,
    Canceled,
    Failed,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct TaskEvidence {
    pub kind: String,
    #[serde(rename = "ref")]
    pub reference: Value,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub locator: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub description: Option<String>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct TaskArtifact {
    pub path: String,
    pub role: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub media_type: Option<String>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Diagnostic {
    pub code: String,
    pub message: String,
}

const STATUS: Shape = Shape::OneOf(&["completed", "canceled", "failed"]);
const DIAGNOSTIC: &[Field] = &[required("code", Shape::Text), required("message", Shape::Text)];
const EVIDENCE: &[Field] = &[
    required("kind", Shape::Text),
    required("ref", Shape::Any),
    optional("locator", Shape::Text),
    optional("description", Shape::Text),
];
const ARTIFACT: &[Field] = &[
    required("path", Shape::Text),
    required("role", Shape::Text),
    optional("mediaType", Shape::Text),
];
const LINKED: &[Field] = &[
    required("status", STATUS),
    required("summary", Shape::Text),
    optional("evidence_file", Shape::Text),
    optional("diagnostics", Shape::List(&Shape::Object(DIAGNOSTIC))),
];
const INLINE: &[Field] = &[
    required("schema", Shape::OneOf(&[TASK_RESULT_SCHEMA])),
    required("status", STATUS),
    required("summary", Shape::Text),
    optional("evidence", Shape::List(&Shape::Object(EVIDENCE))),
    optional("artifacts", Shape::List(&Shape::Object(ARTIFACT))),
    optional("diagnostics", Shape::List(&Shape::Object(DIAGNOSTIC))),
];

impl TaskResultForm {
    /// The form that `document` means to have, if it means to be a task result.
    pub fn of(document: &Value) -> Option<Self> {
        let has = |key| document.get(key).is_some();
        match document.get("schema") {
            Some(schema) => (schema == TASK_RESULT_SCHEMA).then_some(Self::Inline),
            None => {
                (!has("operation") && (has("status") || has("summary"))).then_some(Self::Linked)
            }
        }
    }

    fn check_shape(self, document: &Value) -> Problems {
        let fields = match self {
            Self::Linked => LINKED,
            Self::Inline => INLINE,
        };
        Shape::Object(fields).check(document, "invalid_task_result")
    }

    pub(crate) fn check(self, document: &Value) -> Problems {
        let mut problems = credentials::find(document);
        problems.append(self.check_shape(document));
        problems
    }
}

impl TaskResult {
    /// Checks the shape of either form. [`crate::validate`] checks the files that it names too.
    pub fn from_json(document: &Value) -> Result<Self> {
        TaskResultForm::of(document)
            .unwrap_or(TaskResultForm::Inline)
            .check_shape(document)
            .finish()?;
        let mut result = Self::deserialize(document).map_err(Error::internal)?;
        if let Some(index) =
            result.artifacts.iter().position(|artifact| artifact.role == BUNDLE_ROLE)
        {
            result.evidence_file = Some(result.artifacts.remove(index).path);
        }
        Ok(result)
    }

    pub fn read(path: &Path) -> Result<Self> {
        let document = text::parse_json(&source::read_document(path)?);
        document
            .and_then(|document| Self::from_json(&document))
            .map_err(|error| error.at(path.display()))
    }

    /// Fails rather than give a document that breaks the form, as with an empty summary.
    pub fn to_json(&self, form: TaskResultForm) -> Result<Value> {
        let mut document = match form {
            TaskResultForm::Linked => json!({
                "status": self.status,
                "summary": self.summary,
                "evidence_file": self.evidence_file,
                "diagnostics": self.diagnostics,
            }),
            TaskResultForm::Inline => json!({
                "schema": TASK_RESULT_SCHEMA,
                "status": self.status,
                "summary": self.summary,
                "evidence": self.evidence,
                "artifacts": self.artifacts.iter().cloned().chain(self.bundle_artifact()).collect::<Vec<_>>(),
                "diagnostics": self.diagnostics,
            }),
        };
        if let Some(object) = document.as_object_mut() {
            object.retain(|_, value| !value.is_null() && *value != json!([]));
        }
        form.check_shape(&document).finish().map(|()| document)
    }

    pub fn write(&self, path: &Path, form: TaskResultForm) -> Result<()> {
        files::write_atomic(path, format!("{:#}\n", self.to_json(form)?).as_bytes())
    }

    fn bundle_artifact(&self) -> Option<TaskArtifact> {
        let path = self.evidence_file.clone()?;
        Some(TaskArtifact { path, role: BUNDLE_ROLE.to_owned(), media_type: None })
    }
}

/// The path of the bundle that a document of either form points to, however broken the rest is.
pub fn evidence_file(document: &Value) -> Option<&str> {
    let mut artifacts = document["artifacts"].as_array().into_iter().flatten();
    let listed = artifacts.find(|artifact| artifact["role"] == BUNDLE_ROLE);
    listed.map_or(&document["evidence_file"], |artifact| &artifact["path"]).as_str()
}
