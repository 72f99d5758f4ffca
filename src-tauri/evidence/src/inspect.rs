//! Checks a bundle's files against their digests, and its signature, and reports on each.

use std::path::Path;

use carrel_common::Result;
use serde::Serialize;
use ts_rs::TS;

use crate::{
    bundle::Bundle,
    description::{self, BundleDescription},
    digest::{self, Progress},
    names,
    problems::{BundleProblem, Problems},
    signing::{self, BundleSignature},
    source::Source,
    store,
};

#[derive(Debug, Clone, PartialEq, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct BundleInspection {
    pub verdict: BundleVerdict,
    pub description: BundleDescription,
    /// The digest of `evidence.json`.
    pub sha256: String,
    /// Whether a `SHA256SUMS` covers the description too. Without one, its claims can be edited.
    pub sealed: bool,
    /// The artifacts in their order, then the bundle's own files, then any extra ones.
    pub files: Vec<BundleFile>,
    /// Every file is intact, and none is missing or extra. Says nothing of who made them.
    pub digests_match: bool,
    /// Why the digests do not match.
    pub problems: Vec<BundleProblem>,
    pub signature: BundleSignature,
}

/// What the digests and the signature come to together.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum BundleVerdict {
    /// As a trusted key signed it.
    Signed,
    /// As it was signed, by a key that anyone could have made.
    SignedByStranger,
    /// Its files fit its digests, which anyone could have made.
    Unsigned,
    /// It was signed, but not as it is now.
    ChangedAfterSigning,
    /// It is unsigned, and its files do not fit its digests.
    Changed,
}

impl BundleVerdict {
    fn of(digests_match: bool, signature: &BundleSignature) -> Self {
        match (digests_match, signature) {
            (true, BundleSignature::Trusted { .. }) => Self::Signed,
            (true, BundleSignature::UnknownKey { .. }) => Self::SignedByStranger,
            (true, BundleSignature::Unsigned) => Self::Unsigned,
            (false, BundleSignature::Unsigned) => Self::Changed,
            _ => Self::ChangedAfterSigning,
        }
    }

    /// Nothing in such a bundle may be shown as a record.
    pub fn is_changed(self) -> bool {
        matches!(self, Self::Changed | Self::ChangedAfterSigning)
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct BundleFile {
    /// What [`read_artifact`] takes.
    pub name: String,
    pub state: BundleFileState,
    /// Absent for a file that is not an artifact, as is the media type.
    pub role: Option<String>,
    pub media_type: Option<String>,
    #[ts(type = "number | null")]
    pub size: Option<u64>,
    /// As recorded.
    pub sha256: Option<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum BundleFileState {
    Intact,
    Altered,
    Missing,
    Extra,
}

/// The start of a file, or all of it.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct ArtifactContent {
    pub bytes: Vec<u8>,
    /// Of the whole file.
    pub size: u64,
}

impl ArtifactContent {
    pub fn is_whole(&self) -> bool {
        self.bytes.len() as u64 == self.size
    }
}

/// Reads a folder, a zip or an `evidence.json`.
///
/// Altered, missing and extra files and a bad signature are findings, not errors. It is an error
/// when there is no valid description to show, or the bundle is unsafe or past the limits.
pub fn inspect(
    path: &Path,
    trusted_keys: &[String],
    progress: Progress,
) -> Result<BundleInspection> {
    Ok(Artifacts::inspected(path, trusted_keys, progress)?.1)
}

/// Takes the parsed description out of `bundle`.
pub fn inspect_opened(
    bundle: &mut Bundle,
    trusted_keys: &[String],
    progress: Progress,
) -> Result<BundleInspection> {
    let signature = bundle.signature(&signing::read_keys(trusted_keys)?);
    let mut faults = description::check(&bundle.document);
    let mut problems = bundle.listing_problems();
    let files = examine(bundle, &mut problems, progress);
    if !faults.0.is_empty() {
        faults.append(std::mem::take(&mut problems));
        faults.finish()?;
    }
    Ok(BundleInspection {
        verdict: BundleVerdict::of(problems.0.is_empty(), &signature),
        description: BundleDescription::from_checked(bundle.document.take())?,
        sha256: digest::of_bytes(&bundle.bytes),
        sealed: bundle.sums.is_some(),
        files,
        digests_match: problems.0.is_empty(),
        problems: problems.0,
        signature,
    })
}

fn examine(bundle: &Bundle, problems: &mut Problems, progress: Progress) -> Vec<BundleFile> {
    let present: Vec<_> =
        bundle.claims.iter().filter_map(|claim| claim.source.as_ref().ok()).collect();
    let mut digests = digest::of_all(&present, progress).into_iter();
    let mut files = Vec::new();
    for claim in &bundle.claims {
        let source = claim.source.as_ref().ok();
        let state = match source.and_then(|_| digests.next()).map(|actual| claim.mismatch(&actual))
        {
            None => BundleFileState::Missing,
            Some(None) => BundleFileState::Intact,
            Some(Some(problem)) => {
                problems.push(problem);
                BundleFileState::Altered
            }
        };
        let field = |key: &str| {
            Some(bundle.document["artifacts"][claim.artifact?][key].as_str()?.to_owned())
        };
        files.push(BundleFile {
            name: claim.name.clone(),
            state,
            role: field("role"),
            media_type: field("mediaType"),
            size: source.map(|source| source.size),
            sha256: claim.sha256.clone(),
        });
    }
    files.extend(bundle.extras.iter().map(|(name, size)| BundleFile {
        name: name.clone(),
        state: BundleFileState::Extra,
        role: None,
        media_type: None,
        size: Some(*size),
        sha256: None,
    }));
    files
}

/// Up to `limit` bytes of one file of a bundle. Whether it is intact is for [`inspect`] to say.
pub fn read_artifact(path: &Path, name: &str, limit: u64) -> Result<ArtifactContent> {
    Artifacts(Bundle::open(path)?).read(name, limit)
}

/// A bundle that is listed once, for reading many of its files.
pub struct Artifacts(Bundle);

impl Artifacts {
    /// With what [`inspect`] says of them.
    pub fn inspected(
        path: &Path,
        trusted_keys: &[String],
        progress: Progress,
    ) -> Result<(Self, BundleInspection)> {
        let mut bundle = Bundle::open(path)?;
        let inspection = inspect_opened(&mut bundle, trusted_keys, progress)?;
        Ok((Self(bundle), inspection))
    }

    /// As [`read_artifact`].
    pub fn read(&self, name: &str, limit: u64) -> Result<ArtifactContent> {
        let source = match &self.0.store {
            Some(store) => store.get(name)?.clone(),
            None => lone_artifact(&self.0, name)?,
        };
        Ok(ArtifactContent { bytes: source.head(name, limit)?, size: source.size })
    }
}

/// A stranger's description can name any file on this machine. One outside its folder is shown
/// only if the digest proves that the author had that very file.
fn lone_artifact(bundle: &Bundle, name: &str) -> Result<Source> {
    let claim = bundle
        .claims
        .iter()
        .find(|claim| claim.name == name)
        .ok_or_else(|| store::missing(name))?;
    let source = claim.source.clone()?;
    let is_as_recorded = || {
        let actual = digest::of_all(&[&source], &|_| {}).pop().and_then(|digest| digest.ok());
        actual.is_some() && actual == claim.sha256
    };
    if !names::is_inside(name) && !is_as_recorded() {
        return Err(names::escapes(name));
    }
    Ok(source)
}
