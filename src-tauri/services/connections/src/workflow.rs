//! What the apply workflow of Carrel 0.2 has left in Zotero Agents' folder.
//!
//! Whoever creates a run's `.claim` file first owns the run: the workflow, to run it, or Carrel, to
//! revoke it. The workflow leaves its claim empty, and puts the outcome in a `.json` file beside it.

use std::{
    fs,
    io::{self, Write},
    path::{Path, PathBuf},
};

use carrel_common::{Error, Result, files, text};
use carrel_model::ids;
use serde::Deserialize;

const REVOKED: &[u8] = b"revoked";

/// Where Zotero Agents keeps the researcher's workflows while Zotero's data folder is the default.
pub fn usual_workflows_folder() -> Option<PathBuf> {
    let mut folder = dirs::home_dir()?;
    folder.extend(["Zotero", "zotero-agents", "content", "user", "workflows"]);
    Some(folder)
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum WorkflowRun {
    /// Nothing was written, and nothing will be.
    NeverRan,
    /// The outcome is not on record, so only reads can tell.
    Started,
    /// One entry for each row, in the plan's order.
    Committed(Vec<RowReceipt>),
}

#[derive(Debug, Clone, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct RowReceipt {
    /// The whole value before any row of the plan was written.
    pub before: String,
    /// The whole value after the commit.
    pub after: String,
    pub changed: bool,
    /// The key of a new note or, when nothing changed, of the same note that was already there.
    pub created: Option<String>,
    /// Whether the item had this tag as an automatic one.
    pub was_automatic: bool,
}

/// Any other outcome is a run that wrote nothing.
#[derive(Deserialize)]
struct Outcome {
    committed: Option<Vec<RowReceipt>>,
}

/// The workflow's folder, which may not exist.
pub struct OldWorkflow(PathBuf);

impl OldWorkflow {
    pub fn in_folder(workflows: &Path) -> Self {
        Self(workflows.join("carrel-apply"))
    }

    pub fn installed_at(&self) -> Option<&Path> {
        self.0.is_dir().then_some(&self.0)
    }

    pub fn remove(&self) -> Result<()> {
        match fs::remove_dir_all(&self.0) {
            Err(cause) if cause.kind() == io::ErrorKind::NotFound => Ok(()),
            removed => removed.map_err(|cause| Error::file("remove", &self.0, &cause)),
        }
    }

    /// Makes sure that the run never starts, unless it has.
    pub fn revoke(&self, run: &str) -> Result<WorkflowRun> {
        let claim = self.file(run, "claim");
        let create = || -> io::Result<()> {
            let mut file = files::stage(&claim)?;
            file.write_all(REVOKED)?;
            file.as_file().sync_all()?;
            file.persist_noclobber(&claim)?;
            Ok(())
        };
        // Without the folder, a missing claim proves nothing.
        if !claim.parent().is_some_and(Path::is_dir) {
            return Ok(WorkflowRun::Started);
        }
        match create() {
            Err(cause) if cause.kind() != io::ErrorKind::AlreadyExists => {
                return Err(Error::file("write", &claim, &cause));
            }
            _ => {}
        }
        Ok(match text::read_json(&self.file(run, "json")) {
            Ok(Outcome { committed: Some(rows) }) => WorkflowRun::Committed(rows),
            Ok(_) => WorkflowRun::NeverRan,
            Err(_) if fs::read(&claim).is_ok_and(|mark| mark == REVOKED) => WorkflowRun::NeverRan,
            Err(_) => WorkflowRun::Started,
        })
    }

    /// Deletes the library's values that the run has left. Its claim stays, against a replay.
    pub fn forget(&self, run: &str) -> Result<()> {
        files::remove(&self.file(run, "json"))
    }

    fn file(&self, run: &str, extension: &str) -> PathBuf {
        self.0.join("runs").join(ids::digest(run.as_bytes())).with_extension(extension)
    }
}
