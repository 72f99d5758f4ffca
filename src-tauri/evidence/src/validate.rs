//! The pass-or-fail verdict on a bundle or a task result, for scripts and agents.

use std::{collections::HashSet, path::Path};

use carrel_common::Result;
use serde_json::Value;

use crate::{
    bundle::Bundle,
    description,
    digest::{self, Progress},
    inspect::{self, BundleInspection},
    local::Finder,
    names,
    problems::{BundleProblem, Problems},
    signing::BundleSignature,
    task_result::{self, TaskResult, TaskResultForm},
};

/// What the caller knows from elsewhere, and the bundle must live up to.
#[derive(Debug, Clone, Default)]
pub struct Demands {
    /// If there are any, one of them must have signed the bundle.
    pub keys: Vec<String>,
    /// The digest of `evidence.json`.
    pub sha256: Option<String>,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Validated {
    Bundle(BundleInspection),
    TaskResult { form: TaskResultForm, result: TaskResult, bundle: Option<BundleInspection> },
}

/// Takes an `evidence.json`, a bundle's folder or zip, or a task result in either form.
pub fn validate(path: &Path, demands: &Demands, progress: Progress) -> Result<Validated> {
    let bundle = Bundle::open(path)?;
    match TaskResultForm::of(&bundle.document).filter(|_| bundle.store.is_none()) {
        Some(form) => judge_task_result(path, form, &bundle.document, demands, progress),
        None => judge(bundle, demands, progress).map(Validated::Bundle),
    }
}

fn judge(mut bundle: Bundle, demands: &Demands, progress: Progress) -> Result<BundleInspection> {
    let inspection = inspect::inspect_opened(&mut bundle, &demands.keys, progress)?;
    let mut problems = Problems(inspection.problems.clone());
    if let Some(expected) = &demands.sha256
        && digest::parse(&expected.to_lowercase()) != Some(&inspection.sha256)
    {
        let message = "The description is not the one with the digest given.";
        let problem = BundleProblem::new("evidence_digest_mismatch", "$", message);
        problems.push(problem.comparing(expected, &inspection.sha256));
    }
    check_signature(&inspection.signature, !demands.keys.is_empty(), &mut problems);
    problems.finish().map(|()| inspection)
}

pub fn check_signature(
    signature: &BundleSignature,
    must_be_trusted: bool,
    problems: &mut Problems,
) {
    let (code, message) = match signature {
        BundleSignature::Bad { reason } => ("signature_invalid", reason.clone()),
        BundleSignature::Unsigned if must_be_trusted => {
            ("signature_missing", "The bundle is not signed.".into())
        }
        BundleSignature::UnknownKey { public_key } if must_be_trusted => (
            "signature_untrusted",
            format!("The bundle is signed by another key, {public_key}.").into(),
        ),
        _ => return,
    };
    problems.add(code, names::SIGNATURE, message);
}

/// A task result holds when its files exist and each bundle that it points to is valid.
fn judge_task_result(
    path: &Path,
    form: TaskResultForm,
    document: &Value,
    demands: &Demands,
    progress: Progress,
) -> Result<Validated> {
    let mut problems = form.check(document);
    let mut files: Vec<_> = description::artifact_paths(document)?
        .into_iter()
        .map(|(index, file)| (format!("$.artifacts[{index}].path"), file))
        .collect();
    let bundles: HashSet<_> = task_result::bundles(document).collect();
    files.extend(
        document["evidence_file"].as_str().map(|file| ("$.evidence_file".to_owned(), file)),
    );
    let mut finder = Finder::for_document(path, files.iter().map(|(_, file)| *file))?;
    let (mut first, mut judged) = (None, HashSet::new());
    for (place, file) in &files {
        let source = problems.note(place, finder.find(file));
        if let Some(found) = source.as_ref().and_then(|source| source.path())
            && bundles.contains(file)
            && judged.insert(found.to_owned())
        {
            let verdict = Bundle::open(found).and_then(|opened| judge(opened, demands, progress));
            first = first.or(problems.note(place, verdict.map_err(|error| error.at(*file))));
        }
    }
    if bundles.is_empty() && (demands.sha256.is_some() || !demands.keys.is_empty()) {
        problems.add("signature_missing", "$", "The task result names no bundle to check.");
    }
    problems.finish()?;
    Ok(Validated::TaskResult { form, result: TaskResult::from_json(document)?, bundle: first })
}
