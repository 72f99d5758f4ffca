//! What only the desktop can do.

use std::path::PathBuf;

use carrel_common::{Result, Text};

use crate::language::Language;

/// A dialog answers `None` when it is cancelled.
pub trait Shell: Sync {
    /// The language that commands are answered in.
    fn language(&self) -> Language;
    /// `extensions` are those to offer, without their dots. None means every file.
    fn pick_file(
        &self,
        title: Text,
        extensions: &[&str],
    ) -> impl Future<Output = Option<PathBuf>> + Send;
    /// The dialog itself asks before a file is replaced.
    fn save_file(
        &self,
        title: Text,
        suggested_name: &str,
    ) -> impl Future<Output = Option<PathBuf>> + Send;
    /// Hands a `zotero://` link to the system.
    fn open_link(&self, link: &str) -> Result<()>;
    /// Opens the demo, in a window of its own.
    fn open_demo(&self) -> impl Future<Output = Result<()>> + Send;
}
