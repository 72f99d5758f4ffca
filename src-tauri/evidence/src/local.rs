//! Paths on this machine: finding the files that a lone document names, and keeping an output
//! off them.

use std::{
    collections::HashMap,
    env, io,
    path::{self, Component, Path, PathBuf},
};

use carrel_common::{Error, Result, Text, text};

use crate::source::Source;

/// Finds the files that one document names, each by its real path.
pub struct Finder {
    base: PathBuf,
    real_folders: HashMap<PathBuf, PathBuf>,
}

impl Finder {
    /// Relative paths start at the document's folder. The Python helper starts them at the working
    /// folder, so that serves when none of them is beside the document. One base serves them all:
    /// a file missing from a bundle is not made up for by a namesake elsewhere.
    pub fn for_document<'a>(document: &Path, paths: impl Iterator<Item = &'a str>) -> Result<Self> {
        let relative: Vec<_> = paths.map(written_path).filter(|path| path.is_relative()).collect();
        let holds_any =
            |base: &Path| relative.iter().any(|path| base.join(path).symlink_metadata().is_ok());
        let beside = folder_of(document);
        let base =
            if !holds_any(beside) && holds_any(Path::new(".")) { Path::new(".") } else { beside };
        let base = base.canonicalize().map_err(|cause| Error::file("open", base, &cause))?;
        Ok(Self { base, real_folders: HashMap::new() })
    }

    pub fn find(&mut self, written: &str) -> Result<Source> {
        let path = self.base.join(written_path(written));
        self.real_path(&path).and_then(Source::file).map_err(|cause| {
            let message = match cause.kind() {
                io::ErrorKind::NotFound => {
                    text!("evidence-missing-there-no", name = written, path = path.display())
                }
                _ => text!("evidence-cannot-used", name = written, cause),
            };
            Error::invalid(
                "artifact_not_found",
                message,
                text!("evidence-restore-file-correct-path"),
            )
        })
    }

    /// Whether `source` is in the base folder, with every link followed.
    pub fn contains(&self, source: &Source) -> bool {
        source.path().is_some_and(|path| path.starts_with(&self.base))
    }

    /// Resolves each folder once, which saves most of the system calls for a thousand files.
    fn real_path(&mut self, path: &Path) -> io::Result<PathBuf> {
        let (Some(folder), Some(name)) = (path.parent(), path.file_name()) else {
            return path.canonicalize();
        };
        if path.is_symlink() {
            return path.canonicalize();
        }
        if !self.real_folders.contains_key(folder) {
            self.real_folders.insert(folder.to_owned(), folder.canonicalize()?);
        }
        Ok(self.real_folders[folder].join(name))
    }
}

/// A path as a document spells it, with either separator and perhaps a leading `~`.
pub fn written_path(written: &str) -> PathBuf {
    expand_home(Path::new(&written.replace('\\', "/")))
}

pub fn expand_home(path: &Path) -> PathBuf {
    let expanded = path.strip_prefix("~").ok().and_then(|rest| Some(env::home_dir()?.join(rest)));
    expanded.unwrap_or_else(|| path.to_owned())
}

pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// The way from `folder` to `file`, both real paths. There is none across Windows drives.
pub fn relative_path(folder: &Path, file: &Path) -> Option<String> {
    let shared = folder.components().zip(file.components()).take_while(|(a, b)| a == b).count();
    let up = folder.components().skip(shared).map(|_| Component::ParentDir);
    let parts = up.chain(file.components().skip(shared)).map(|part| part.as_os_str().to_str());
    Some(parts.collect::<Option<Vec<_>>>()?.join("/")).filter(|_| shared > 0)
}

/// The real path that writing to `output` would replace, unless that is one of `inputs`.
pub fn output_path<'a>(
    output: &Path,
    inputs: impl IntoIterator<Item = &'a Path>,
) -> Result<PathBuf> {
    let unusable = |cause| Error::file("write", output, &cause);
    let real = resolve(output).map_err(unusable)?;
    if !real.exists() {
        return Ok(real);
    }
    let size = Source::file(real.clone()).map_err(unusable)?.size;
    let is_output = |input: &&Path| {
        input.metadata().is_ok_and(|found| found.is_file() && found.len() == size)
            && same_file::is_same_file(input, &real).unwrap_or(false)
    };
    match inputs.into_iter().find(is_output) {
        Some(input) => Err(conflict(text!(
            "evidence-writing-would-replace-input",
            path = output.display(),
            input = input.display()
        ))),
        None => Ok(real),
    }
}

/// Where `path` leads once its missing folders are made: `new/../input.json` does not exist yet,
/// but writing to it replaces `input.json`.
fn resolve(path: &Path) -> io::Result<PathBuf> {
    let mut real = PathBuf::new();
    for part in path::absolute(path)?.components() {
        if part == Component::ParentDir {
            real.pop();
        } else {
            real.push(part);
        }
        if real.is_symlink() {
            real = real.canonicalize()?;
        }
    }
    Ok(real)
}

pub fn conflict(message: Text) -> Error {
    Error::invalid("output_conflict", message, text!("evidence-choose-another-output-path"))
}
