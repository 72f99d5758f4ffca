//! Saves a stream to a path: checked, in constant memory, and whole or not at all.

use std::{
    fs,
    io::{self, Read, Write},
    ops::ControlFlow,
    path::{self, Path},
};

use serde::Serialize;
use sha2::{Digest, Sha256};
use tempfile::NamedTempFile;

use crate::{Category, Error, Result, Text, text};

const CHUNK_BYTES: usize = 128 << 10;

/// What the sender said about the bytes.
#[derive(Debug, Clone, Default)]
pub struct Offered {
    pub size: Option<u64>,
    /// Hexadecimal in either case, with or without `sha256:`.
    pub sha256: Option<String>,
}

/// What to do about a file that is already at the path.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Existing {
    Keep,
    Replace,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Saved {
    pub size: u64,
    /// Lower-case hexadecimal, with no prefix.
    pub sha256: String,
    /// Whether a checksum was offered and the bytes matched it.
    pub verified: bool,
}

impl Existing {
    /// Refuses a path that cannot be saved to. Call it early to spare a request.
    pub fn check(self, path: &Path) -> Result<()> {
        let refuse = |message: Text, hint: Text| {
            Err(Error::new(Category::Download, "output_exists", message, hint))
        };
        match self {
            _ if path.is_dir() => refuse(
                text!("file-folder", path = path.display()),
                text!("file-give-path-file-write"),
            ),
            Self::Keep if path.symlink_metadata().is_ok() => refuse(
                text!("file-path-already-exists", path = path.display()),
                text!("file-choose-another-path-replace"),
            ),
            // Renaming over a device or a pipe would remove it.
            Self::Replace if path.exists() && !path.is_file() => refuse(
                text!("file-not-ordinary-file", path = path.display()),
                text!("file-choose-another-path"),
            ),
            Self::Keep | Self::Replace => Ok(()),
        }
    }
}

/// `progress` hears the bytes received so far, and cancels by answering `Break`.
pub fn save(
    source: impl Read,
    path: &Path,
    offered: &Offered,
    existing: Existing,
    progress: impl FnMut(u64) -> ControlFlow<()>,
) -> Result<Saved> {
    existing.check(path)?;
    let unwritable = |cause| Error::file("write", path, &cause);
    let mut file = stage_with_usual_permissions(path).map_err(unwritable)?;
    // One byte more than offered is enough to know that the size is wrong.
    let source = source.take(offered.size.map_or(u64::MAX, |size| size.saturating_add(1)));
    let (size, sha256) = copy(source, |chunk| file.write_all(chunk).map_err(unwritable), progress)?;
    let verified = verify(offered, size, &sha256)?;
    file.as_file().sync_all().map_err(unwritable)?;
    let persisted = match existing {
        Existing::Keep => file.persist_noclobber(path),
        Existing::Replace => file.persist(path),
    };
    if let Err(failure) = persisted {
        existing.check(path)?;
        return Err(unwritable(failure.error));
    }
    Ok(Saved { size, sha256, verified })
}

/// A download is the user's own document, so their umask decides who may read it.
fn stage_with_usual_permissions(path: &Path) -> io::Result<NamedTempFile> {
    let path = path::absolute(path)?;
    let folder = path.parent().unwrap_or(&path);
    fs::create_dir_all(folder)?;
    let mut builder = tempfile::Builder::new();
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));
    builder.prefix(&crate::files::staging_prefix()).tempfile_in(folder)
}

fn copy(
    mut source: impl Read,
    mut write: impl FnMut(&[u8]) -> Result<()>,
    mut progress: impl FnMut(u64) -> ControlFlow<()>,
) -> Result<(u64, String)> {
    let (mut buffer, mut hasher, mut size) = (vec![0; CHUNK_BYTES], Sha256::new(), 0);
    loop {
        let chunk = match source.read(&mut buffer) {
            Ok(0) => return Ok((size, hex::encode(hasher.finalize()))),
            Ok(length) => &buffer[..length],
            Err(cause) if cause.kind() == io::ErrorKind::Interrupted => continue,
            Err(cause) => {
                let message = text!("file-download-broke-off-after", n = size, cause);
                return Err(not_saved("download_interrupted", message));
            }
        };
        hasher.update(chunk);
        write(chunk)?;
        size += chunk.len() as u64;
        if progress(size).is_break() {
            return Err(not_saved("download_canceled", text!("file-download-cancelled")));
        }
    }
}

/// Whether there was a checksum to verify against.
fn verify(offered: &Offered, size: u64, sha256: &str) -> Result<bool> {
    if let Some(expected) = offered.size.filter(|expected| *expected != size) {
        let arrived = if size > expected { "more".to_owned() } else { size.to_string() };
        let message = text!("file-file-should-have-bytes", n = expected, arrived);
        return Err(not_saved("size_mismatch", message));
    }
    let expected = offered.sha256.as_deref().unwrap_or_default().trim().to_ascii_lowercase();
    match expected.trim_start_matches("sha256:") {
        "" => Ok(false),
        expected if expected == sha256 => Ok(true),
        expected => {
            let message = text!(
                "file-file-sha-256-should",
                expected = format!("{:.64}", expected),
                actual = sha256
            );
            Err(not_saved("checksum_mismatch", message))
        }
    }
}

fn not_saved(code: &str, message: Text) -> Error {
    Error::new(Category::Download, code, message, text!("file-nothing-saved-download-again"))
}

#[cfg(test)]
mod tests {
    use super::*;

    const ABC: &str = "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad";

    fn go_on(_: u64) -> ControlFlow<()> {
        ControlFlow::Continue(())
    }

    fn offer(size: Option<u64>, sha256: Option<&str>) -> Offered {
        Offered { size, sha256: sha256.map(str::to_owned) }
    }

    #[test]
    fn only_an_offered_checksum_verifies() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("new/abc.txt");
        let shouted = format!("SHA256:{}", ABC.to_uppercase());
        for (sha256, verified) in
            [(Some(ABC), true), (Some(&shouted), true), (Some(""), false), (None, false)]
        {
            let saved = save(&b"abc"[..], &path, &offer(Some(3), sha256), Existing::Replace, go_on);
            assert_eq!(saved.unwrap(), Saved { size: 3, sha256: ABC.into(), verified });
            assert_eq!(fs::read(&path).unwrap(), b"abc");
        }
        let ordinary = fs::File::create(folder.path().join("ordinary")).unwrap();
        assert_eq!(
            path.metadata().unwrap().permissions(),
            ordinary.metadata().unwrap().permissions()
        );
    }

    #[test]
    fn a_failed_download_leaves_the_old_file_and_nothing_else() {
        struct Broken;
        impl Read for Broken {
            fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
                Err(io::ErrorKind::ConnectionReset.into())
            }
        }
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("paper.pdf");
        fs::write(&path, "old").unwrap();
        let fails = |source: &mut dyn Read, offered, flow| {
            save(source, &path, &offered, Existing::Replace, |_| flow).unwrap_err().code
        };
        let (on, stop) = (ControlFlow::Continue(()), ControlFlow::Break(()));
        assert_eq!(fails(&mut &b"ab"[..], offer(Some(3), None), on), "size_mismatch");
        assert_eq!(fails(&mut io::repeat(0), offer(Some(3), None), on), "size_mismatch");
        assert_eq!(fails(&mut &b"abd"[..], offer(None, Some(ABC)), on), "checksum_mismatch");
        assert_eq!(fails(&mut b"ab".chain(Broken), offer(None, None), on), "download_interrupted");
        assert_eq!(fails(&mut io::repeat(0), offer(None, None), stop), "download_canceled");
        assert_eq!(fs::read(&path).unwrap(), b"old");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }

    #[test]
    fn a_file_that_appears_meanwhile_is_kept() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("paper.pdf");
        let saved = save(&b"abc"[..], &path, &Offered::default(), Existing::Keep, |_| {
            fs::write(&path, "theirs").unwrap();
            ControlFlow::Continue(())
        });
        assert_eq!(saved.unwrap_err().code, "output_exists");
        assert_eq!(fs::read(&path).unwrap(), b"theirs");
        assert_eq!(Existing::Replace.check(folder.path()).unwrap_err().code, "output_exists");
    }
}
