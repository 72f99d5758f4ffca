//! Agent-owned workflow runs: the handoff that the host prepares, and the result sent back.

use std::path::Path;

use carrel_common::{Error, Result, text};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use ts_rs::TS;

use crate::{
    description::INVALID,
    digest::{self, Progress},
    problems::{BundleProblem, Problems},
    shape::{Field, Shape, required},
    store::Store,
};

const CONTEXT_FILE: &str = "agent-run/context.json";
const CONTRACT_SCHEMA: &str = "zotero-bridge.agent-run.output-contract.v1";
const PREVIEW_BYTES: u64 = 2048;

const CONTEXT: &[Field] = &[required("agentRunId", Shape::Text)];
const VERSIONED: &[Field] = &[required("schema", Shape::OneOf(&[CONTRACT_SCHEMA]))];
const REQUEST: &[Field] = &[required("agentRequestId", Shape::Text)];
const RESULT_PLACE: &[Field] =
    &[required("namespace", Shape::Text), required("resultJsonPath", Shape::Text)];

#[derive(Debug, Clone, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Handoff {
    pub agent_run_id: String,
    pub agent_request_ids: Vec<String>,
    /// Each request's output contract, in full.
    pub contracts: Vec<Value>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct CheckedResult {
    pub agent_request_id: String,
    pub namespace: String,
    pub result_json_path: String,
    pub manifest_path: String,
}

/// One file of a result, as a review card shows it.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct BundleEntry {
    pub name: String,
    #[ts(type = "number")]
    pub size: u64,
    pub sha256: String,
    /// The start of the file, if it is text.
    pub preview: Option<String>,
    /// Whether the file goes on past the preview.
    pub preview_cut: bool,
}

/// Reads the run's id and its output contracts from a handoff folder or zip.
pub fn inspect_handoff(path: &Path) -> Result<Handoff> {
    let store = Store::open(path)?;
    let mut problems = Problems::default();
    let context = read_object(&store, CONTEXT_FILE, &mut problems);
    if let Some(context) = &context {
        problems.append(in_file(CONTEXT_FILE, Shape::OpenObject(CONTEXT).check(context, INVALID)));
    }
    let names: Vec<_> = store.files.keys().filter(|name| is_contract(name)).collect();
    if names.is_empty() {
        problems.add(
            "output_contract_missing",
            "agent-run/requests",
            "The handoff has no output contract.",
        );
    }
    let mut contracts = Vec::new();
    for name in names {
        let Some(contract) = read_object(&store, name, &mut problems) else { continue };
        problems.append(in_file(name, check_contract(&contract)));
        contracts.push(contract);
    }
    problems.finish()?;
    Ok(Handoff {
        agent_run_id: text_at(&context.unwrap_or_default(), "agentRunId"),
        agent_request_ids: contracts
            .iter()
            .map(|contract| text_at(contract, "agentRequestId"))
            .collect(),
        contracts,
    })
}

/// Checks that a result folder or zip has what `contract` asks for. It cannot judge the content.
pub fn validate_result(contract: &Value, result: &Path) -> Result<CheckedResult> {
    let mut problems = check_contract(contract);
    if contract.is_object() {
        problems.append(Shape::OpenObject(RESULT_PLACE).check(contract, INVALID));
    }
    problems.finish()?;
    let namespace = text_at(contract, "namespace");
    let result_json_path = text_at(contract, "resultJsonPath");
    let manifest_path = Some(text_at(contract, "expectedBundleManifestPath"))
        .filter(|path| !path.is_empty())
        .unwrap_or_else(|| format!("bundle/{namespace}/manifest.json"));

    let store = Store::open(result)?;
    read_object(&store, &result_json_path, &mut problems);
    let manifest = read_object(&store, &manifest_path, &mut problems).unwrap_or_default();
    let places = [&manifest, &manifest["run"], &manifest["result"]];
    let stated = places.iter().map(|place| &place["namespace"]).find(|stated| !stated.is_null());
    if let Some(stated) = stated.filter(|stated| **stated != "" && **stated != namespace) {
        let actual = stated.as_str().map_or_else(|| stated.to_string(), String::from);
        let message = format!("{manifest_path} is for the namespace {actual}, not {namespace}.");
        let problem = BundleProblem::new("bundle_namespace_mismatch", &manifest_path, message);
        problems.push(problem.comparing(&namespace, &actual));
    }
    problems.finish()?;
    let agent_request_id = text_at(contract, "agentRequestId");
    Ok(CheckedResult { agent_request_id, namespace, result_json_path, manifest_path })
}

/// Every file of a folder or zip, by name.
pub fn list_entries(path: &Path, progress: Progress) -> Result<Vec<BundleEntry>> {
    let store = Store::open(path)?;
    let digests = digest::of_all(&store.files.values().collect::<Vec<_>>(), progress);
    let entries = store.files.iter().zip(digests).map(|((name, source), digest)| {
        let preview_cut = source.size > PREVIEW_BYTES;
        Ok(BundleEntry {
            name: name.clone(),
            size: source.size,
            sha256: digest.map_err(|cause| Error::file("read", Path::new(name), &cause))?,
            preview: preview(&source.head(name, PREVIEW_BYTES)?, preview_cut),
            preview_cut,
        })
    });
    entries.collect()
}

fn preview(head: &[u8], is_cut: bool) -> Option<String> {
    // A cut may fall inside a character, which has four bytes at most.
    let mut ends = (0..if is_cut { 4 } else { 1 }).map(|dropped| head.len() - dropped);
    let text = ends.find_map(|end| text::decode(&head[..end]).ok())?;
    (!text.contains('\0')).then(|| text.into_owned())
}

fn is_contract(name: &str) -> bool {
    let parts: Vec<_> = name.split('/').collect();
    matches!(parts[..], ["agent-run", "requests", _, "output-contract.json"])
}

fn check_contract(contract: &Value) -> Problems {
    if !contract.is_object() {
        return Shape::OpenObject(REQUEST).check(contract, INVALID);
    }
    let mut problems = Shape::OpenObject(VERSIONED).check(contract, "invalid_output_contract");
    problems.append(Shape::OpenObject(REQUEST).check(contract, INVALID));
    problems
}

fn read_object(store: &Store, name: &str, problems: &mut Problems) -> Option<Value> {
    let bytes = problems.note(name, store.document(name))?;
    let parsed = text::parse_json::<Value>(&bytes)
        .map_err(|error| Error { code: "invalid_bundle_json".to_owned(), ..error.at(name) });
    let document = problems.note(name, parsed)?;
    problems.append(in_file(name, Shape::OpenObject(&[]).check(&document, INVALID)));
    Some(document).filter(Value::is_object)
}

fn in_file(name: &str, mut problems: Problems) -> Problems {
    for problem in &mut problems.0 {
        problem.message = carrel_common::text!("part-at", place = name, message = problem.message);
    }
    problems
}

fn text_at(object: &Value, key: &str) -> String {
    object[key].as_str().unwrap_or_default().to_owned()
}
