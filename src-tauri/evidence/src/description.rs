//! `evidence.json`: its types, its shape, and the check that every description passes.

use carrel_common::{Error, Result};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use ts_rs::TS;

use crate::{
    credentials, digest, limits,
    problems::Problems,
    shape::{Field, Shape, optional, required},
};

pub const EVIDENCE_SCHEMA: &str = "zotero-library-agent.evidence-bundle.v1";
pub const INVALID: &str = "invalid_evidence";

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct BundleDescription {
    pub schema: String,
    pub created_at: String,
    pub producer: BundleProducer,
    pub operation: BundleOperation,
    pub subjects: Vec<BundleSubject>,
    pub artifacts: Vec<BundleArtifact>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub workflow: Option<BundleWorkflow>,
    pub writeback: BundleWriteback,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct BundleProducer {
    pub surface_version: String,
    pub cli_version: String,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct BundleOperation {
    pub kind: String,
    pub command: Vec<String>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
pub struct BundleSubject {
    pub kind: String,
    /// An object with at least one key.
    #[serde(rename = "ref")]
    #[ts(type = "Record<string, unknown>")]
    pub reference: Value,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct BundleArtifact {
    pub path: String,
    pub role: String,
    pub media_type: String,
    pub sha256: String,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(tag = "ownership", rename_all = "kebab-case", rename_all_fields = "camelCase")]
pub enum BundleWorkflow {
    HostOwned {
        workflow_run_id: String,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        #[ts(optional)]
        skill_run_ids: Option<Vec<String>>,
    },
    AgentOwned {
        agent_run_id: String,
        /// At least one.
        agent_request_ids: Vec<String>,
    },
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
pub struct BundleWriteback {
    pub state: BundleWritebackState,
    /// Objects with at least one key each.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[ts(optional, type = "Array<Record<string, unknown>>")]
    pub targets: Option<Vec<Value>>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum BundleWritebackState {
    NotRequested,
    PendingApproval,
    Applied,
    Denied,
    Failed,
}

const PRODUCER: &[Field] =
    &[required("surfaceVersion", Shape::Text), required("cliVersion", Shape::Text)];
const OPERATION: &[Field] =
    &[required("kind", Shape::Text), required("command", Shape::FilledList(&Shape::String))];
const SUBJECT: &[Field] = &[required("kind", Shape::Text), required("ref", Shape::Reference)];
const ARTIFACT: &[Field] = &[
    required("path", Shape::Text),
    required("role", Shape::Text),
    required("mediaType", Shape::Text),
    required("sha256", Shape::Digest),
];
const HOST_OWNED: &[Field] = &[
    required("ownership", Shape::Any),
    required("workflowRunId", Shape::Text),
    optional("skillRunIds", Shape::List(&Shape::Text)),
];
const AGENT_OWNED: &[Field] = &[
    required("ownership", Shape::Any),
    required("agentRunId", Shape::Text),
    required("agentRequestIds", Shape::FilledList(&Shape::Text)),
];
const OWNERS: &[(&str, &[Field])] = &[("host-owned", HOST_OWNED), ("agent-owned", AGENT_OWNED)];
const STATES: &[&str] = &["not-requested", "pending-approval", "applied", "denied", "failed"];
const WRITEBACK: &[Field] =
    &[required("state", Shape::OneOf(STATES)), optional("targets", Shape::List(&Shape::Reference))];
pub const FIELDS: &[Field] = &[
    required("schema", Shape::OneOf(&[EVIDENCE_SCHEMA])),
    required("createdAt", Shape::DateTime),
    required("producer", Shape::Object(PRODUCER)),
    required("operation", Shape::Object(OPERATION)),
    required("subjects", Shape::List(&Shape::Object(SUBJECT))),
    required("artifacts", Shape::List(&Shape::Object(ARTIFACT))),
    optional("workflow", Shape::Tagged("ownership", OWNERS)),
    required("writeback", Shape::Object(WRITEBACK)),
];

pub fn check_shape(document: &Value) -> Problems {
    Shape::Object(FIELDS).check(document, INVALID)
}

/// Credentials come first, because the Python helper reports them under their own codes first.
pub fn check(document: &Value) -> Problems {
    let mut problems = credentials::find(document);
    problems.append(check_shape(document));
    problems
}

/// The index and path of each artifact that has a path, however broken the rest may be.
pub fn artifact_paths(document: &Value) -> Result<Vec<(usize, &str)>> {
    let artifacts = document["artifacts"].as_array().map_or(&[][..], Vec::as_slice);
    if artifacts.len() > limits::MAX_FILES {
        let limit = carrel_common::text!("evidence-files-bundle", n = limits::MAX_FILES);
        return Err(limits::too_large(carrel_common::text!("evidence-description"), limit));
    }
    let paths = artifacts.iter().map(|artifact| artifact["path"].as_str().unwrap_or_default());
    Ok(paths.enumerate().filter(|(_, path)| !path.trim().is_empty()).collect())
}

impl BundleDescription {
    /// Takes a document that passed [`check_shape`].
    pub(crate) fn from_checked(document: Value) -> Result<Self> {
        let mut description: Self = serde_json::from_value(document).map_err(Error::internal)?;
        for artifact in &mut description.artifacts {
            artifact.sha256 = digest::parse(&artifact.sha256).unwrap_or_default().to_owned();
        }
        Ok(description)
    }

    pub(crate) fn to_bytes(&self) -> Result<Vec<u8>> {
        let mut bytes = serde_json::to_vec_pretty(self).map_err(Error::internal)?;
        bytes.push(b'\n');
        limits::check_document("The description", bytes.len() as u64)?;
        Ok(bytes)
    }
}
