//! Clears away the half-written files and folders that a killed app leaves behind.

use std::{
    fs,
    path::{Path, PathBuf},
};

use carrel_common::files::{STAGED, staging_prefix};
use tempfile::NamedTempFile;

use crate::wiring::Desk;

/// Ends the name of a note that holds the path at which a save elsewhere stages its file.
const SAVING: &str = ".saving";

impl Desk {
    /// Leaves a note, for as long as the answer lives, that a file is being saved to `path`.
    /// No room for the note is no reason not to save on another disk.
    pub fn note_saving(&self, path: &Path) -> Option<NamedTempFile> {
        let mut builder = tempfile::Builder::new();
        let note = builder.prefix(&staging_prefix()).suffix(SAVING).tempfile_in(self.home.root());
        let staged = path.with_file_name(staging_prefix());
        note.ok().filter(|note| fs::write(note, &*staged.to_string_lossy()).is_ok())
    }

    /// What cannot be removed now is tried again at the next start.
    pub(crate) fn sweep_litter(&self, plugin_profile: PathBuf) {
        let (root, demo) = (self.home.root().to_owned(), self.home.demo());
        tokio::task::spawn_blocking(move || {
            sweep(&plugin_profile.with_file_name(STAGED));
            sweep(&root.join(STAGED));
            // The demo's folder may have an app of its own.
            let folders = entries(&root).filter(|path| path != demo.root());
            folders.for_each(|folder| sweep(&folder.join(STAGED)));
        });
    }
}

/// Removes what other processes staged at paths that begin with `start`.
fn sweep(start: &Path) {
    let (prefix, own) = (name_of(start), staging_prefix());
    let is_litter = |name: String| {
        prefix.starts_with(STAGED) && name.starts_with(&prefix) && !name.starts_with(&own)
    };
    let folder = start.parent().unwrap_or(start);
    for path in entries(folder).filter(|path| is_litter(name_of(path))) {
        if name_of(&path).ends_with(SAVING)
            && let Ok(elsewhere) = fs::read_to_string(&path)
        {
            sweep(elsewhere.as_ref());
        }
        let _ = if path.is_dir() { fs::remove_dir_all(&path) } else { fs::remove_file(&path) };
    }
}

fn entries(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path())
}

fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}
