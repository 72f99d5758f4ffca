//! What Carrel's records take up on disk, and deleting those of finished tasks.

use std::{fs, path::Path};

use carrel_bundles::Bundles;
use carrel_common::{Error, Result, Text, text};
use carrel_model::{Event, Followed, Head, Task, TaskId};
use jiff::Timestamp;
use serde::Serialize;
use ts_rs::TS;

use crate::{Tasks, views::request_of};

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

/// What deleting would take away.
#[derive(Debug, Default, Serialize, TS)]
pub struct Deletion {
    /// The latest to end comes first.
    pub tasks: Vec<DeletedTask>,
    /// Their entries in History, which can then no longer be undone.
    pub proposals: usize,
    /// Of their evidence.
    #[ts(type = "number")]
    pub bytes: u64,
    /// Tasks that are old enough, but stay because something of theirs is newer or still open.
    pub spared: usize,
}

#[derive(Debug, Serialize, TS)]
pub struct DeletedTask {
    pub id: TaskId,
    pub request: Text,
    pub at: String,
}

impl Tasks {
    pub fn disk_use(&self) -> DiskUse {
        let ledger = self.home.ledger_file();
        DiskUse {
            evidence: size_of(&self.home.evidence_dir()),
            ledger: size_of(&ledger) + size_of(&ledger.with_extension("sqlite-wal")),
            copies: size_of(&self.home.uploads_dir()) + size_of(&self.home.results_dir()),
        }
    }

    /// Of the tasks that ended at least `days` ago, and with which nothing has happened since.
    pub fn deletable_tasks(&self, days: u32) -> Result<Deletion> {
        let now = Timestamp::now();
        let is_old = |at: Timestamp| now.duration_since(at).as_hours() / 24 >= days.into();
        let mut tasks = self.ledger.tasks()?;
        tasks.retain(|task| task.finished_at.is_some_and(is_old));
        tasks.sort_by_key(|task| std::cmp::Reverse(task.finished_at));
        let mut deletion = Deletion::default();
        for task in tasks {
            // An undo can be much younger than what it reverses.
            let last_touched = |head: &Head| head.decided_at.unwrap_or(head.created_at);
            let heads = self.ledger.heads_of(&task.id)?;
            let is_done = |head: &Head| !head.state.is_open() && is_old(last_touched(head));
            let is_running = self.ledger.runs_of(&task.id)?.iter().any(Followed::is_open);
            if self.with_undos(&heads)?.iter().all(is_done) && !is_running {
                self.count(&mut deletion, &task, heads.len());
            } else {
                deletion.spared += 1;
            }
        }
        Ok(deletion)
    }

    /// Of one task. A run that never ends does not keep it.
    pub fn deletion_of(&self, id: &str) -> Result<Deletion> {
        let mut deletion = Deletion::default();
        self.expect_deletable(id)?;
        self.count(&mut deletion, &self.ledger.task(id)?, self.ledger.heads_of(id)?.len());
        Ok(deletion)
    }

    fn count(&self, deletion: &mut Deletion, task: &Task, proposals: usize) {
        let at = task.finished_at.unwrap_or(task.started_at).to_string();
        deletion.tasks.push(DeletedTask { id: task.id.clone(), request: request_of(task), at });
        deletion.proposals += proposals;
        deletion.bytes += size_of(&Bundles::folder(&self.home, &task.id));
    }

    fn expect_deletable(&self, id: &str) -> Result<()> {
        let task = self.ledger.task(id)?;
        if task.finished_at.is_none() || self.has_open_proposal(id)? {
            return Err(Error::invalid(
                "task_in_use",
                text!(
                    "task-still-in-use",
                    request = carrel_model::words::shorten(&request_of(&task))
                ),
                text!("task-decide-proposals-first-nothing"),
            ));
        }
        Ok(())
    }

    /// An undo that an agent asked for belongs to the task that it asked in.
    fn with_undos(&self, heads: &[Head]) -> Result<Vec<Head>> {
        let mut all = heads.to_vec();
        for head in heads {
            all.extend(self.ledger.undos_of(&head.id)?);
        }
        Ok(all)
    }

    fn has_open_proposal(&self, task: &str) -> Result<bool> {
        Ok(self.with_undos(&self.ledger.heads_of(task)?)?.iter().any(|head| head.state.is_open()))
    }

    /// Deletes each with its evidence, and its own proposals.
    pub fn delete_tasks(&self, ids: &[String]) -> Result<()> {
        ids.iter().try_for_each(|id| self.expect_deletable(id))?;
        let deleted = ids.iter().try_for_each(|id| {
            let folder = Bundles::folder(&self.home, id);
            if folder.exists() {
                fs::remove_dir_all(&folder)
                    .map_err(|cause| Error::file("remove", &folder, &cause))?;
            }
            self.ledger.delete_task(id)
        });
        let shrunk = deleted.and_then(|()| self.ledger.shrink());
        self.events.announce(Event::Tasks);
        shrunk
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
