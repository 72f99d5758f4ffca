//! Turns a build input into `evidence.json`: fills the defaults and hashes each artifact once.

use std::{fs, io::Write, path::Path};

use carrel_common::{Error, Result, files, text};
use jiff::Timestamp;
use serde_json::{Map, Value, json};

use crate::{
    credentials,
    description::{self, BundleDescription, EVIDENCE_SCHEMA, FIELDS, INVALID},
    digest::{self, Progress},
    local::{self, Finder},
    problems::{Problems, member},
    shape,
    source::{self, Source},
};

#[derive(Debug, Clone, PartialEq)]
pub struct Built {
    pub description: BundleDescription,
    /// The size of each artifact, for which the format has no place.
    pub sizes: Vec<u64>,
    /// The digest of the file written.
    pub sha256: String,
}

/// Writes `output` only if nothing is wrong. Its artifact paths start at its own folder.
pub fn build(input: &Path, output: &Path, progress: Progress) -> Result<Built> {
    let bytes = source::read_document(input)?;
    let mut document: Value =
        text::parse_json(&bytes).map_err(|error| error.at(input.display()))?;
    let mut problems = credentials::find(&document);
    if let Some(object) = document.as_object_mut() {
        complete(object, &mut problems);
    }
    problems.append(description::check_shape(&document));
    let sources = find_artifacts(input, &document, &mut problems)?;
    let inputs = sources.iter().filter_map(Source::path).chain([input]);
    let target = problems.note("--output", local::output_path(output, inputs));
    problems.finish()?;
    let target = target.as_deref().unwrap_or(output);

    let mut description = BundleDescription::from_checked(document)?;
    let digests = digest::of_all(&sources.iter().collect::<Vec<_>>(), progress);
    for (index, (artifact, digest)) in description.artifacts.iter_mut().zip(digests).enumerate() {
        let digest = digest.map_err(|cause| Error::file("read", Path::new(&artifact.path), &cause));
        artifact.sha256 =
            problems.note(&format!("$.artifacts[{index}].path"), digest).unwrap_or_default();
    }
    problems.finish()?;

    let unwritable = |cause| Error::file("write", output, &cause);
    let mut file = files::stage(target).map_err(unwritable)?;
    rebase(
        &mut description,
        &sources,
        &fs::canonicalize(local::folder_of(target)).map_err(unwritable)?,
    );
    let bytes = description.to_bytes()?;
    // No sync: it would cost more than all the rest of a small build, which can be run again.
    file.write_all(&bytes).map_err(unwritable)?;
    file.persist(target).map_err(|failure| unwritable(failure.error))?;
    let sizes = sources.iter().map(|source| source.size).collect();
    Ok(Built { description, sizes, sha256: digest::of_bytes(&bytes) })
}

/// Gives an input the shape of a description, with stand-ins for the digests.
fn complete(input: &mut Map<String, Value>, problems: &mut Problems) {
    drop_unknown_keys(input, problems);
    input.insert("schema".to_owned(), EVIDENCE_SCHEMA.into());
    let created_at = input.entry("createdAt").or_insert(Value::Null);
    if created_at.is_null() || *created_at == "" {
        *created_at = format!("{:.6}", Timestamp::now()).into();
    } else if let Some(text) = created_at.as_str().filter(|text| !shape::is_date_time(text))
        && let Ok(instant) = text.parse::<Timestamp>()
    {
        // Python and `date` write a space for the T, or an offset without its colon.
        *created_at = instant.to_string().into();
    }
    input.entry("subjects").or_insert(json!([]));
    let artifacts = input.entry("artifacts").or_insert(json!([])).as_array_mut();
    for artifact in artifacts.into_iter().flatten().filter_map(Value::as_object_mut) {
        artifact.insert("sha256".to_owned(), "0".repeat(64).into());
    }
}

/// Unknown keys are dropped, as the Python helper drops them. A misspelt `Artifacts` would lose
/// every artifact that way, so a near miss is a problem instead.
fn drop_unknown_keys(input: &mut Map<String, Value>, problems: &mut Problems) {
    let stem = |key: &str| credentials::fold(key).trim_end_matches('s').to_owned();
    input.retain(|key, _| {
        let is_known = FIELDS.iter().any(|field| field.name == key);
        let mut names = FIELDS.iter().map(|field| field.name).filter(|name| *name != "schema");
        if !is_known && let Some(meant) = names.find(|name| stem(name) == stem(key)) {
            let path = member("$", key);
            problems.add(INVALID, &path, format!("{path} is not a known key; write {meant}."));
        }
        is_known
    });
}

fn find_artifacts(input: &Path, document: &Value, problems: &mut Problems) -> Result<Vec<Source>> {
    let paths = description::artifact_paths(document)?;
    let mut finder = Finder::for_document(input, paths.iter().map(|(_, path)| *path))?;
    let found = paths.iter().filter_map(|(index, path)| {
        problems.note(&format!("$.artifacts[{index}].path"), finder.find(path))
    });
    Ok(found.collect())
}

/// Makes each path start at `folder`. An absolute path to a file elsewhere stays absolute.
fn rebase(description: &mut BundleDescription, sources: &[Source], folder: &Path) {
    let files = sources.iter().filter_map(Source::path);
    for (artifact, file) in description.artifacts.iter_mut().zip(files) {
        let given = local::written_path(&artifact.path);
        artifact.path = if given.is_absolute() && !file.starts_with(folder) {
            given.display().to_string()
        } else {
            local::relative_path(folder, file).unwrap_or_else(|| file.display().to_string())
        };
    }
}
