//! How large a bundle may be. Each limit is checked before the work that it bounds.

use carrel_common::{Error, Result, Text, text};

pub const MAX_FILES: usize = 20_000;
/// The unpacked size of a folder or zip.
pub const MAX_BYTES: u64 = 16 << 30;
/// A file that is parsed, and so held in memory.
pub const MAX_DOCUMENT_BYTES: u64 = 32 << 20;
/// A zip's table of contents, which is held in memory too.
pub const MAX_INDEX_BYTES: u64 = 8 << 20;

/// Counts the files of one folder or zip against the limits.
#[derive(Default)]
pub struct Tally {
    files: usize,
    bytes: u64,
}

impl Tally {
    pub fn add(&mut self, name: &str, size: u64) -> Result<()> {
        self.files += 1;
        self.bytes = self.bytes.saturating_add(size);
        if self.files > MAX_FILES {
            return Err(too_large(name, text!("evidence-files-bundle", n = MAX_FILES)));
        }
        if self.bytes > MAX_BYTES {
            return Err(too_large(name, text!("evidence-gib-bundle", n = MAX_BYTES >> 30)));
        }
        Ok(())
    }
}

pub fn check_document(name: &str, size: u64) -> Result<()> {
    if size > MAX_DOCUMENT_BYTES {
        return Err(too_large(name, text!("evidence-mib-document", n = MAX_DOCUMENT_BYTES >> 20)));
    }
    Ok(())
}

pub fn too_large(name: impl Into<Text>, limit: Text) -> Error {
    Error::invalid(
        "bundle_too_large",
        text!("evidence-goes-past-limit", name = name.into(), limit),
        text!("evidence-split-content-over-several"),
    )
}
