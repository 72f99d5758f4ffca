//! Packs a bundle into one zip that can be checked anywhere, with or without Carrel.

use std::{
    io::{self, BufWriter, Seek, Write},
    path::{Path, PathBuf},
};

use carrel_common::{Error, Result, files, text};
use serde::Serialize;
use ts_rs::TS;
use zip::{CompressionMethod, ZipWriter, write::SimpleFileOptions};

use crate::{
    bundle::{Bundle, Claim},
    description::{self, BundleDescription},
    digest::{self, Hasher, Meter, Progress},
    limits::Tally,
    local, masking,
    names::{self, Namer},
    problems::Problems,
    report,
    seal::Sums,
    signing::SigningKey,
    source::Source,
    unpack, validate,
};

/// Larger files are mostly PDFs and images, which deflate slowly and to no gain.
const MAX_DEFLATED_BYTES: u64 = 8 << 20;

#[derive(Debug, Clone, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct BundleExport {
    pub artifact_count: usize,
    /// Of the zip.
    #[ts(type = "number")]
    pub size: u64,
    /// The key that signed it. Without one, the zip is unsigned.
    pub public_key: Option<String>,
}

/// Writes `bundle`, in any form that [`crate::inspect`] reads, to `zip`, whole or not at all.
///
/// Each file is hashed as it is packed, so a bundle that is not intact is never signed.
pub fn export(
    bundle: &Path,
    zip: &Path,
    key: Option<&SigningKey>,
    overwrite: bool,
    progress: Progress,
) -> Result<BundleExport> {
    let opened = Bundle::open(bundle)?;
    let mut problems = description::check(&opened.document);
    problems.append(opened.listing_problems());
    validate::check_signature(&opened.signature(&[]), false, &mut problems);
    problems.finish()?;
    let target = target_path(bundle, &opened, zip, overwrite)?;
    let artifact_count = opened.claims.iter().filter(|claim| claim.artifact.is_some()).count();
    let parcels = gather(opened)?;

    let unwritable = |cause| Error::file("write", zip, &cause);
    let mut file = files::stage(&target).map_err(unwritable)?;
    pack(BufWriter::new(&mut file), &parcels, key, progress)
        .map_err(|error| error.at(zip.display()))?;
    file.as_file().sync_all().map_err(unwritable)?;
    let written = if overwrite { file.persist(&target) } else { file.persist_noclobber(&target) };
    let size = written
        .map_err(|failure| failure.error)
        .and_then(|file| file.metadata())
        .map_err(unwritable)?
        .len();
    Ok(BundleExport { artifact_count, size, public_key: key.map(SigningKey::public_key) })
}

fn target_path(path: &Path, bundle: &Bundle, zip: &Path, overwrite: bool) -> Result<PathBuf> {
    let sources = bundle.claims.iter().filter_map(|claim| claim.source.as_ref().ok()?.path());
    let target = local::output_path(zip, sources.chain([path]))?;
    let is_folder = path.is_dir() || bundle.store.is_some() && path.ends_with(names::EVIDENCE);
    let root = if path.is_dir() { path } else { local::folder_of(path) };
    if is_folder
        && target.ancestors().any(|above| same_file::is_same_file(above, root).unwrap_or(false))
    {
        return Err(local::conflict(text!(
            "evidence-writing-would-add-file",
            path = zip.display()
        )));
    }
    if !overwrite && target.exists() {
        return Err(unpack::exists(zip));
    }
    Ok(target)
}

/// A claimed file and its name in the zip.
struct Parcel {
    name: String,
    claim: Claim,
}

impl Parcel {
    fn new_file(name: &str, bytes: Vec<u8>) -> Self {
        let source = Ok(Source::memory(bytes));
        Self {
            name: name.to_owned(),
            claim: Claim { name: name.to_owned(), artifact: None, sha256: None, source },
        }
    }
}

/// A sealed bundle travels byte for byte, less its old key. Any other gets a description that
/// points into the zip, and a report.
fn gather(bundle: Bundle) -> Result<Vec<Parcel>> {
    if bundle.sums.is_some() {
        let kept = bundle.claims.into_iter().filter(|claim| claim.name != names::PUBLIC_KEY);
        return kept
            .map(|claim| Ok(Parcel { name: names::confine(&claim.name)?, claim }))
            .collect();
    }
    let mut document = bundle.document;
    masking::mask_local_paths_in(&mut document);
    let mut description = BundleDescription::from_checked(document)?;
    let mut namer = Namer::new();
    let (mut parcels, mut sizes) = (Vec::new(), Vec::new());
    for (artifact, claim) in description.artifacts.iter_mut().zip(bundle.claims) {
        artifact.path = if names::is_inside(&claim.name) {
            namer.assign(&claim.name)
        } else {
            let file_name = claim.name.rsplit(['/', '\\']).next().unwrap_or_default();
            namer.assign(&format!("artifacts/{file_name}"))
        };
        sizes.push(claim.source.as_ref().map_err(Error::clone)?.size);
        parcels.push(Parcel { name: artifact.path.clone(), claim });
    }
    parcels.push(Parcel::new_file(names::EVIDENCE, description.to_bytes()?));
    parcels.push(Parcel::new_file(
        names::REPORT,
        report::render(&description, &sizes, None, &report::ReportLanguage::default()),
    ));
    Ok(parcels)
}

fn pack(
    out: impl Write + Seek,
    parcels: &[Parcel],
    key: Option<&SigningKey>,
    progress: Progress,
) -> Result<()> {
    let sources: Vec<_> =
        parcels.iter().map(|parcel| parcel.claim.source.clone()).collect::<Result<_>>()?;
    let mut tally = Tally::default();
    [names::SUMS, names::SIGNATURE, names::PUBLIC_KEY]
        .iter()
        .try_for_each(|name| tally.add(name, 0))?;
    parcels
        .iter()
        .zip(&sources)
        .try_for_each(|(parcel, source)| tally.add(&parcel.name, source.size))?;

    let meter = Meter::new(&sources, progress);
    let mut hasher = Hasher::new(&meter);
    let mut zip = ZipWriter::new(out);
    let (mut sums, mut problems) = (Sums::default(), Problems::default());
    for (Parcel { name, claim }, source) in parcels.iter().zip(&sources) {
        // A description may list one file under two roles.
        if sums.0.contains_key(name) {
            continue;
        }
        let digest = start(&mut zip, name, source.size)
            .and_then(|()| hasher.copy(source, &mut zip))
            .map_err(|cause| Error::file("pack", Path::new(&claim.name), &cause))?;
        claim.mismatch(&Ok(digest.clone())).into_iter().for_each(|problem| problems.push(problem));
        sums.0.insert(name.clone(), digest);
    }
    problems.finish()?;
    let seal = seal(sums, key)?;
    let finish = || {
        for (name, bytes) in seal {
            start(&mut zip, name, bytes.len() as u64)?;
            zip.write_all(&bytes)?;
        }
        zip.finish()?.flush()
    };
    finish().map_err(|cause| Error::file("pack", Path::new(names::SUMS), &cause))
}

/// The list of digests and, with a key, that key and its signature. The key is on the list, so
/// that stripping both from a signed bundle shows.
fn seal(mut sums: Sums, key: Option<&SigningKey>) -> Result<Vec<(&'static str, Vec<u8>)>> {
    let Some(key) = key else { return Ok(vec![(names::SUMS, sums.to_bytes())]) };
    let public_key = key.public_key_file()?;
    sums.0.insert(names::PUBLIC_KEY.to_owned(), digest::of_bytes(&public_key));
    let sums = sums.to_bytes();
    Ok(vec![
        (names::PUBLIC_KEY, public_key),
        (names::SIGNATURE, key.sign(&sums)?),
        (names::SUMS, sums),
    ])
}

fn start(zip: &mut ZipWriter<impl Write + Seek>, name: &str, size: u64) -> io::Result<()> {
    let method = if size > MAX_DEFLATED_BYTES {
        CompressionMethod::Stored
    } else {
        CompressionMethod::Deflated
    };
    let options =
        SimpleFileOptions::default().compression_method(method).large_file(size >= u32::MAX.into());
    Ok(zip.start_file(name, options)?)
}
