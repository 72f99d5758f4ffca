//! Writes the sealed folder for a task that the app observed.

use std::path::{Path, PathBuf};

use carrel_common::{Error, Result};
use jiff::Timestamp;
use serde_json::json;

use crate::{
    credentials,
    description::{
        self, BundleArtifact, BundleDescription, BundleOperation, BundleSubject, BundleWorkflow,
        BundleWriteback, EVIDENCE_SCHEMA,
    },
    digest::{Hasher, Meter},
    limits::Tally,
    masking,
    names::{self, Namer},
    report::{self, Report, ReportLanguage},
    seal::Sums,
    source::Source,
    unpack::Staging,
};

#[derive(Debug, Clone)]
pub struct Draft {
    pub created_at: Timestamp,
    pub operation: BundleOperation,
    pub subjects: Vec<BundleSubject>,
    pub workflow: Option<BundleWorkflow>,
    pub writeback: BundleWriteback,
    pub artifacts: Vec<DraftArtifact>,
    pub report: Report,
    /// Of `report.html`. The JSON is always English.
    pub language: ReportLanguage,
}

#[derive(Debug, Clone)]
pub struct DraftArtifact {
    /// A relative name. One that is taken, or that some system cannot store, is adjusted.
    pub name: String,
    pub role: String,
    pub media_type: String,
    pub content: Content,
}

#[derive(Debug, Clone)]
pub enum Content {
    Bytes(Vec<u8>),
    File(PathBuf),
}

/// Creates the folder `dir`, whole or not at all, and returns the path of its `evidence.json`.
///
/// What looks like a credential or a local path in the description is blanked rather than refused,
/// so no library content can make this fail. Artifacts are stored exactly as given.
pub fn write_bundle(dir: &Path, draft: Draft) -> Result<PathBuf> {
    let mut description = describe(&draft)?;
    let (mut namer, mut tally) = (Namer::new(), Tally::default());
    names::ENVELOPE.iter().try_for_each(|name| tally.add(name, 0))?;
    let mut sources = Vec::new();
    for DraftArtifact { name, role, media_type, content } in draft.artifacts {
        let source = content.into_source()?;
        tally.add(&name, source.size)?;
        sources.push(source);
        description.artifacts.push(BundleArtifact {
            path: namer.assign(&name),
            role: or_else(role, "artifact"),
            media_type: or_else(media_type, "application/octet-stream"),
            sha256: String::new(),
        });
    }

    let staging = Staging::for_folder(dir)?;
    let meter = Meter::new(&sources, &|_| {});
    let mut hasher = Hasher::new(&meter);
    let mut sums = Sums::default();
    for (artifact, source) in description.artifacts.iter_mut().zip(&sources) {
        artifact.sha256 = staging.add(&artifact.path, source, &mut hasher)?;
        sums.0.insert(artifact.path.clone(), artifact.sha256.clone());
    }
    let sizes: Vec<_> = sources.iter().map(|source| source.size).collect();
    let page = report::render(&description, &sizes, Some(&draft.report), &draft.language);
    for (name, bytes) in [(names::EVIDENCE, description.to_bytes()?), (names::REPORT, page)] {
        sums.0.insert(name.to_owned(), staging.add(name, &Source::memory(bytes), &mut hasher)?);
    }
    staging.add(names::SUMS, &Source::memory(sums.to_bytes()), &mut hasher)?;
    staging.publish(dir)?;
    Ok(dir.join(names::EVIDENCE))
}

/// The description, as yet without artifacts.
fn describe(draft: &Draft) -> Result<BundleDescription> {
    let version = env!("CARGO_PKG_VERSION");
    let mut document = json!({
        "schema": EVIDENCE_SCHEMA,
        "createdAt": draft.created_at,
        "producer": {"surfaceVersion": format!("carrel {version}"), "cliVersion": version},
        "operation": draft.operation,
        "subjects": draft.subjects,
        "artifacts": [],
        "writeback": draft.writeback,
    });
    if let Some(workflow) = &draft.workflow {
        document["workflow"] = json!(workflow);
    }
    masking::mask_local_paths_in(&mut document);
    credentials::redact(&mut document);
    description::check_shape(&document).finish()?;
    BundleDescription::from_checked(document)
}

/// A host may send a file without a type, which the format does not allow.
fn or_else(given: String, default: &str) -> String {
    if given.trim().is_empty() { default.to_owned() } else { given }
}

impl Content {
    fn into_source(self) -> Result<Source> {
        match self {
            Self::Bytes(bytes) => Ok(Source::memory(bytes)),
            Self::File(path) => {
                Source::file(path.clone()).map_err(|cause| Error::file("read", &path, &cause))
            }
        }
    }
}
