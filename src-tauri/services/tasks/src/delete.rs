//! What Carrel's records take up on disk, and deleting those of finished tasks.

use std::{fs, path::Path};

use carrel_common::{Error, Result};
use serde::Serialize;
use ts_rs::TS;

use super::Followed;
use crate::{Desk, Event};

/// In bytes.
#[derive(Debug, Serialize, TS)]
pub struct DiskUse {
    #[ts(type = "number")]
    pub evidence: u64,
    #[ts(type = "number")]
    pub ledger: u64,
    /// Uploads and agents' results, which are kept for a week.
    #[ts(type = "number")]
    pub copies: u64,
}

impl Desk {
    pub(crate) fn disk_use(&self) -> DiskUse {
        let ledger = self.world.home.ledger_file();
        DiskUse {
            evidence: size_of(&self.world.home.evidence_dir()),
            ledger: size_of(&ledger) + size_of(&ledger.with_extension("sqlite-wal")),
            copies: size_of(&self.world.home.uploads_dir())
                + size_of(&self.world.home.results_dir()),
        }
    }

    /// The tasks that ended at least `days` ago, and have no proposal or run that is still open.
    pub(crate) fn deletable_tasks(&self, days: u32) -> Result<Vec<String>> {
        let now = jiff::Timestamp::now();
        let mut ids = Vec::new();
        for task in self.ledger.tasks()? {
            let age = task.finished_at.map(|at| now.duration_since(at).as_hours() / 24);
            if age.is_some_and(|age| age >= days.into()) && !self.is_in_use(&task.id)? {
                ids.push(task.id);
            }
        }
        Ok(ids)
    }

    fn is_in_use(&self, task: &str) -> Result<bool> {
        Ok(self.ledger.heads_of(task)?.iter().any(|head| head.state.is_open())
            || self.ledger.runs_of(task)?.iter().any(Followed::is_open))
    }

    /// Deletes each with its evidence, and with the proposals that no other task shares.
    pub(crate) fn delete_tasks(&self, ids: &[String]) -> Result<()> {
        for id in ids {
            if self.ledger.task(id)?.finished_at.is_none() || self.is_in_use(id)? {
                return Err(Error::invalid(
                    "task_in_use",
                    format!(
                        "Task {id} is unfinished, or has a proposal or a run that is still open."
                    ),
                    "Decide its proposals first. Nothing was deleted.",
                ));
            }
        }
        let deleted = ids.iter().try_for_each(|id| {
            let folder = self.evidence_folder(id);
            if folder.exists() {
                fs::remove_dir_all(&folder)
                    .map_err(|cause| Error::file("remove", &folder, &cause))?;
            }
            self.ledger.delete_task(id)
        });
        self.announce(Event::Tasks);
        deleted.and_then(|()| self.ledger.shrink())
    }
}

fn size_of(path: &Path) -> u64 {
    match path.symlink_metadata() {
        Ok(found) if found.is_dir() => {
            fs::read_dir(path).into_iter().flatten().flatten().map(|it| size_of(&it.path())).sum()
        }
        found => found.map_or(0, |file| file.len()),
    }
}
