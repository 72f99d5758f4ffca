//! Opens a bundle in any of its forms, and lists the files it claims beside the files it has.
//!
//! A folder or zip is closed: it may name nothing outside itself and hold nothing unlisted. A lone
//! `evidence.json` shares its folder with other files, and may name artifacts anywhere, as those
//! of the Python helper do.

use std::{
    collections::{BTreeMap, HashSet},
    io,
    path::Path,
};

use carrel_common::{Error, Result, text};
use minisign::PublicKey;
use serde_json::Value;

use crate::{
    description, digest,
    local::{self, Finder},
    names,
    problems::{BundleProblem, Problems},
    seal::Sums,
    signing::{self, BundleSignature},
    source::{self, Source},
    store::{self, Store},
};

pub struct Bundle {
    /// `evidence.json`, as stored and as parsed.
    pub bytes: Vec<u8>,
    pub document: Value,
    /// The artifacts in their order, then the other files that `SHA256SUMS` lists.
    pub claims: Vec<Claim>,
    /// Files that nothing lists.
    pub extras: Vec<(String, u64)>,
    /// Faults in `SHA256SUMS` itself.
    pub problems: Problems,
    pub store: Option<Store>,
    pub sums: Option<Vec<u8>>,
}

/// A file that the bundle says it has.
pub struct Claim {
    pub name: String,
    /// The index in `$.artifacts`.
    pub artifact: Option<usize>,
    /// Absent only where the description is malformed.
    pub sha256: Option<String>,
    pub source: Result<Source>,
}

impl Claim {
    fn place(&self, key: &str) -> String {
        self.artifact
            .map_or_else(|| self.name.clone(), |index| format!("$.artifacts[{index}].{key}"))
    }

    pub fn absence(&self) -> Option<BundleProblem> {
        let error = self.source.as_ref().err()?;
        Some(BundleProblem::new(&error.code, &self.place("path"), &error.message))
    }

    /// What is wrong, given the outcome of hashing the file.
    pub fn mismatch(&self, actual: &io::Result<String>) -> Option<BundleProblem> {
        let problem = |message| {
            BundleProblem::new("artifact_digest_mismatch", &self.place("sha256"), message)
        };
        match (actual, &self.sha256) {
            (Err(cause), _) => {
                Some(problem(text!("evidence-cannot-read-whole", name = self.name, cause)))
            }
            (Ok(actual), Some(expected)) if actual != expected => Some(
                problem(text!("evidence-changed-since-recorded", name = self.name))
                    .comparing(expected, actual),
            ),
            (Ok(_), _) => None,
        }
    }
}

impl Bundle {
    pub fn open(path: &Path) -> Result<Self> {
        if path.is_dir() || is_zip(path) {
            Self::closed(Store::open(path)?.unwrapped())
        } else if is_sealed(path) {
            Self::closed(Store::open(local::folder_of(path))?)
        } else {
            Self::lone(path)
        }
    }

    fn new(bytes: Vec<u8>, name: &Path) -> Result<Self> {
        let document = text::parse_json(&bytes).map_err(|error| error.at(name.display()))?;
        let (claims, extras, problems) = Default::default();
        Ok(Self { bytes, document, claims, extras, problems, store: None, sums: None })
    }

    fn lone(path: &Path) -> Result<Self> {
        let mut bundle = Self::new(source::read_document(path)?, path)?;
        let paths = description::artifact_paths(&bundle.document)?;
        let mut finder = Finder::for_document(path, paths.iter().map(|(_, path)| *path))?;
        bundle.claims = artifact_claims(&bundle.document, |written| {
            let source = finder.find(written)?;
            // A name that reads as inside the bundle must not reach outside through a link.
            if names::is_inside(written) && !finder.contains(&source) {
                return Err(names::escapes(written));
            }
            Ok(source)
        })?;
        Ok(bundle)
    }

    fn closed(store: Store) -> Result<Self> {
        let mut bundle = Self::new(store.document(names::EVIDENCE)?, Path::new(names::EVIDENCE))?;
        bundle.claims = artifact_claims(&bundle.document, |name| stored(&store, name))?;
        let mut listed: HashSet<_> =
            bundle.claims.iter().filter_map(|claim| names::confine(&claim.name).ok()).collect();
        if store.files.contains_key(names::SUMS) && !listed.contains(names::SUMS) {
            let bytes = store.document(names::SUMS)?;
            let sums = Sums::parse(&bytes)?;
            bundle.hold_to(&sums, &store);
            listed
                .extend(sums.0.into_keys().filter(|name| names::ENVELOPE.contains(&name.as_str())));
            bundle.sums = Some(bytes);
        } else if store.files.contains_key(names::REPORT) && !listed.contains(names::REPORT) {
            // Only a sealed bundle has a report that is not an artifact.
            bundle.problems.note::<()>(names::SUMS, Err(store::missing(names::SUMS)));
        }
        listed.extend([names::EVIDENCE, names::SUMS, names::SIGNATURE].map(String::from));
        let extras = store
            .files
            .iter()
            .filter(|(name, _)| !listed.contains(*name) && !store::is_desktop_litter(name));
        bundle.extras = extras.map(|(name, source)| (name.clone(), source.size)).collect();
        bundle.store = Some(store);
        Ok(bundle)
    }

    /// Requires `SHA256SUMS` to agree with the description, and claims the other files it lists.
    fn hold_to(&mut self, sums: &Sums, store: &Store) {
        let mut unclaimed: BTreeMap<_, _> = sums.0.iter().collect();
        for claim in &self.claims {
            let Ok(name) = names::confine(&claim.name) else { continue };
            unclaimed.remove(&name);
            if sums.0.get(&name) != claim.sha256.as_ref() {
                let message = text!(
                    "evidence-disagree-about",
                    one = names::SUMS,
                    other = names::EVIDENCE,
                    name
                );
                self.problems.add("artifact_digest_mismatch", &claim.place("sha256"), message);
            }
        }
        if !sums.0.contains_key(names::EVIDENCE) {
            let message =
                text!("evidence-does-not-list", sums = names::SUMS, name = names::EVIDENCE);
            self.problems.add("invalid_bundle", names::SUMS, message);
        }
        for (name, sha256) in unclaimed {
            let (name, sha256) = (name.clone(), sha256.clone());
            let source = match name.as_str() {
                // The bytes that were parsed, so that what is shown is what was checked.
                names::EVIDENCE => Ok(Source::memory(self.bytes.clone())),
                _ => stored(store, &name),
            };
            if names::ENVELOPE.contains(&name.as_str()) || source.is_err() {
                self.claims.push(Claim { name, artifact: None, sha256: Some(sha256), source });
            }
        }
    }

    /// Everything about the files that can be told without reading them.
    pub fn listing_problems(&self) -> Problems {
        let mut problems = Problems::default();
        self.claims.iter().filter_map(Claim::absence).for_each(|problem| problems.push(problem));
        for (name, _) in &self.extras {
            problems.add("unexpected_file", name, text!("evidence-not-part-bundle", name));
        }
        problems.append(Problems(self.problems.0.clone()));
        problems
    }

    pub fn signature(&self, trusted: &[PublicKey]) -> BundleSignature {
        let verify = |store| signing::verify(store, self.sums.as_deref(), trusted);
        self.store.as_ref().map_or(BundleSignature::Unsigned, verify)
    }
}

/// By its name or by its first bytes, since a dialog lets people save one without the ending.
fn is_zip(path: &Path) -> bool {
    let is_named_so = path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("zip"));
    let starts_so = |file: Source| file.head("", 2).is_ok_and(|start| start == b"PK");
    (is_named_so && path.exists()) || Source::file(path.to_owned()).is_ok_and(starts_so)
}

/// Whether `path` is the description of a sealed folder. Some unrelated `SHA256SUMS` may lie
/// beside a lone one, so it takes a list that names it.
fn is_sealed(path: &Path) -> bool {
    let listed = |bytes: Vec<u8>| String::from_utf8_lossy(&bytes).contains(names::EVIDENCE);
    path.ends_with(names::EVIDENCE)
        && Source::file(path.with_file_name(names::SUMS))
            .is_ok_and(|sums| sums.document(names::SUMS).is_ok_and(listed))
}

fn stored(store: &Store, name: &str) -> Result<Source> {
    store
        .files
        .get(&names::confine(name)?)
        .cloned()
        .ok_or_else(|| Error { code: "artifact_not_found".to_owned(), ..store::missing(name) })
}

fn artifact_claims(
    document: &Value,
    mut find: impl FnMut(&str) -> Result<Source>,
) -> Result<Vec<Claim>> {
    let claim = |(index, path): (usize, &str)| Claim {
        name: path.to_owned(),
        artifact: Some(index),
        sha256: document["artifacts"][index]["sha256"]
            .as_str()
            .and_then(digest::parse)
            .map(String::from),
        source: find(path),
    };
    Ok(description::artifact_paths(document)?.into_iter().map(claim).collect())
}
