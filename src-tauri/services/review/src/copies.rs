//! Clears out the copies of uploads and of agents' results that Carrel keeps for a review.

use std::{
    fs,
    path::{Path, PathBuf},
    time::Duration,
};

use carrel_common::{Error, Result};

use super::Slot;
use crate::Desk;

const KEPT_UNUSED: Duration = Duration::from_secs(7 * 24 * 3600);

impl Desk {
    /// Removes the copies that are a week old and that no open proposal needs.
    pub(crate) fn prune_copies(&self) -> Result<()> {
        let uploads = old_in(&self.world.home.uploads_dir()).filter(|path| path.is_file());
        let old: Vec<_> = uploads.chain(old_in(&self.world.home.results_dir())).collect();
        // Most starts end here, without loading any proposal.
        if old.is_empty() {
            return Ok(());
        }
        // Each copy is named by a digest of its contents, which the row that needs it mentions.
        let mut needed = String::new();
        for head in self.ledger.open_proposals()? {
            for row in &self.ledger.proposal(&head.id)?.rows {
                match &row.slot {
                    Slot::NewAttachment { upload } => needed += &upload.sha256,
                    Slot::Action { action } => needed += &action.identity().to_string(),
                    _ => {}
                }
            }
        }
        for path in old {
            let digest = path.file_name().unwrap_or_default().to_string_lossy();
            if !needed.contains(&*digest) {
                self.ledger.remove_uploads(&digest)?;
                let removed =
                    if path.is_dir() { fs::remove_dir_all(&path) } else { fs::remove_file(&path) };
                removed.map_err(|cause| Error::file("remove", &path, &cause))?;
            }
        }
        Ok(())
    }
}

fn old_in(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let age = |copy: &fs::DirEntry| copy.metadata().ok()?.modified().ok()?.elapsed().ok();
    let copies = fs::read_dir(folder).into_iter().flatten().flatten();
    copies.filter(move |copy| age(copy) > Some(KEPT_UNUSED)).map(|copy| copy.path())
}
