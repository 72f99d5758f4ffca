//! A folder or a zip as one list of files, none of which lies outside it.
//!
//! The list is made, and held to the limits, before any content is read. Later look-ups go by that
//! list alone, so a name from a document never reaches the file system.

use std::{
    collections::BTreeMap,
    fs::File,
    io::{self, BufReader, Read, Seek, SeekFrom},
    path::Path,
    sync::Arc,
};

use carrel_common::{Error, Result, Text, text};
use walkdir::WalkDir;
use zip::ZipArchive;

use crate::{
    limits::{self, Tally},
    names,
    source::{Place, Source},
};

pub struct Store {
    pub files: BTreeMap<String, Source>,
}

impl Store {
    pub fn open(path: &Path) -> Result<Self> {
        let mut listing = Listing::default();
        if path.is_dir() {
            listing.folder(path)?;
        } else if path.is_file() {
            listing.zip(path)?;
        } else {
            return Err(invalid(path, text!("evidence-there-no-folder-zip")));
        }
        Ok(Self { files: listing.files })
    }

    /// Steps into the one folder that wraps everything, as in a zip made from a bundle's folder.
    /// macOS puts a folder of its own beside that one.
    pub fn unwrapped(mut self) -> Self {
        self.files.retain(|name, _| !name.starts_with("__MACOSX/"));
        let mut names = self.files.keys().filter(|name| !is_desktop_litter(name));
        let first = names.next().and_then(|name| name.split_once('/'));
        let Some(wrapper) = first.map(|(folder, _)| format!("{folder}/")) else { return self };
        if !names.all(|name| name.starts_with(&wrapper)) {
            return self;
        }
        self.files.retain(|name, _| name.starts_with(&wrapper));
        let files = self.files.into_iter();
        Self { files: files.map(|(name, file)| (name[wrapper.len()..].to_owned(), file)).collect() }
    }

    pub fn get(&self, name: &str) -> Result<&Source> {
        self.files.get(&names::confine(name)?).ok_or_else(|| missing(name))
    }

    pub fn document(&self, name: &str) -> Result<Vec<u8>> {
        self.get(name)?.document(name)
    }
}

pub fn missing(name: &str) -> Error {
    Error::invalid(
        "bundle_entry_missing",
        text!("evidence-bundle-no", name),
        text!("evidence-check-right-folder-zip"),
    )
}

fn invalid(path: &Path, cause: impl Into<Text>) -> Error {
    Error::invalid(
        "invalid_bundle",
        text!("evidence-not-usable-bundle", path = path.display(), cause = cause.into()),
        text!("evidence-give-folder-zip-ask"),
    )
}

/// The zip library's own words go into the details, for whoever can use them.
fn damaged(path: &Path, cause: impl std::fmt::Display) -> Error {
    let error = invalid(path, text!("evidence-zip-damaged"));
    error.with_details(serde_json::json!({"cause": cause.to_string()}))
}

/// What a desktop leaves in each folder that it shows.
pub fn is_desktop_litter(name: &str) -> bool {
    let last = name.rsplit('/').next().unwrap_or(name);
    [".DS_Store", "Thumbs.db"].contains(&last)
}

#[derive(Default)]
struct Listing {
    files: BTreeMap<String, Source>,
    tally: Tally,
}

impl Listing {
    fn folder(&mut self, path: &Path) -> Result<()> {
        let root = path.canonicalize().map_err(|cause| Error::file("open", path, &cause))?;
        for entry in WalkDir::new(&root).min_depth(1) {
            let entry = entry.map_err(|cause| Error::file("read", path, &cause.into()))?;
            if entry.file_type().is_dir() {
                continue;
            }
            let name = entry.path().strip_prefix(&root).map_err(Error::internal)?.to_string_lossy();
            let file = if entry.path_is_symlink() {
                let target = entry.path().canonicalize().ok();
                target.filter(|to| to.starts_with(&root)).ok_or_else(|| names::escapes(&name))?
            } else {
                entry.path().to_owned()
            };
            let source =
                Source::file(file).map_err(|cause| invalid(path, format!("{name}: {cause}")))?;
            self.add(path, &name, source)?;
        }
        Ok(())
    }

    fn zip(&mut self, path: &Path) -> Result<()> {
        let file = File::open(path).map_err(|cause| Error::file("open", path, &cause))?;
        let mut reader = Rationed { inner: BufReader::new(file), left: limits::MAX_INDEX_BYTES };
        let contents = ZipArchive::new(&mut reader).map(|archive| archive.metadata());
        let contents = contents.map_err(|cause| match reader.left {
            0 => invalid(
                path,
                text!("evidence-no-table-contents-mib", n = limits::MAX_INDEX_BYTES >> 20),
            ),
            _ => damaged(path, cause),
        })?;
        if contents.has_duplicate_names() {
            return Err(invalid(path, text!("evidence-two-entries-have-same")));
        }
        let zip: Arc<Path> = path.into();
        for index in 0..contents.len() {
            let entry = contents.entry(index).map_err(|cause| damaged(path, cause))?;
            let name = entry.name().map_err(|cause| damaged(path, cause))?;
            if entry.is_symlink() {
                return Err(names::escapes(&name));
            } else if entry.encrypted() {
                return Err(invalid(path, text!("evidence-encrypted", name)));
            } else if entry.is_dir() {
                names::confine(&name)?;
            } else {
                let place = Place::Entry { zip: zip.clone(), contents: contents.clone(), index };
                self.add(path, &name, Source { size: entry.size(), place })?;
            }
        }
        Ok(())
    }

    fn add(&mut self, path: &Path, name: &str, source: Source) -> Result<()> {
        let name = names::confine(name)?;
        self.tally.add(&name, source.size)?;
        if name.is_empty() {
            return Err(invalid(path, text!("evidence-one-files-no-name")));
        }
        if self.files.contains_key(&name) {
            return Err(invalid(path, text!("evidence-holds-twice", name)));
        }
        self.files.insert(name, source);
        Ok(())
    }
}

/// Stops the zip library from loading a table of contents of any length.
struct Rationed<R> {
    inner: R,
    left: u64,
}

impl<R: Read> Read for Rationed<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.left == 0 {
            return Err(io::ErrorKind::QuotaExceeded.into());
        }
        let length = self.inner.read(buffer)?;
        self.left = self.left.saturating_sub(length as u64);
        Ok(length)
    }
}

impl<R: Seek> Seek for Rationed<R> {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.inner.seek(to)
    }

    fn stream_position(&mut self) -> io::Result<u64> {
        self.inner.stream_position()
    }
}
