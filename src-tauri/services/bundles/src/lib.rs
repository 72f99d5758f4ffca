//! Bundles as the app handles them: its own, which it signs, and anyone's that the researcher opens.
//!
//! The window names a bundle by a task's id, or by an id that stands for a path from a dialog or a drop.

mod changes;
mod compare;
mod disclose;
mod keys;
mod preview;
mod recorded;

use std::{
    fs,
    path::{Path, PathBuf},
    sync::Arc,
};

use carrel_common::{Error, Result};
use carrel_evidence::{BundleExport, BundleInspection, BundleProgress, safe_file_name};
use indexmap::IndexMap;
use parking_lot::Mutex;
use serde::Serialize;
use ts_rs::TS;

pub(crate) use self::changes::is_unwritten;
pub use self::{
    changes::RecordedChanges, compare::Comparison, disclose::Disclosure, keys::Keys,
    preview::Preview,
};
use crate::{Desk, Event, desk::blocking, ids, tasks::Task, window::Shell};

#[derive(Default)]
pub struct Bundles {
    opened: Mutex<IndexMap<String, PathBuf>>,
    /// Held while the signing key is fetched, so that two exports cannot each make one.
    signing: tokio::sync::Mutex<()>,
}

#[derive(Debug, Serialize, TS)]
pub struct OpenedBundle {
    pub id: String,
    pub name: String,
}

#[derive(Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct BundleView {
    pub inspection: BundleInspection,
    /// For a bundle of this Carrel's: whether its list of digests is the one that Carrel wrote.
    pub as_written: Option<bool>,
}

#[derive(Debug, Serialize, TS)]
pub struct SavedBundle {
    pub path: String,
    pub zip: BundleExport,
}

impl Desk {
    /// For a path that the researcher chose. It must never come from the page or the gateway.
    pub fn open_bundle(&self, path: PathBuf) {
        let mut opened = self.bundles.opened.lock();
        opened.retain(|_, earlier| *earlier != path);
        let id = ids::new("b");
        opened.insert(id.clone(), path);
        self.announce(Event::Bundle { id });
    }

    pub(crate) async fn pick_bundle(&self, shell: &impl Shell) {
        if let Some(path) = shell.pick_file("Open evidence", &["zip", "json"]).await {
            self.open_bundle(path);
        }
    }

    /// Newest first.
    pub(crate) fn opened_bundles(&self) -> Vec<OpenedBundle> {
        let name = |path: &Path| {
            let named = if path.ends_with("evidence.json") { path.parent() } else { Some(path) };
            named.and_then(Path::file_name).unwrap_or_default().to_string_lossy().into_owned()
        };
        let opened = self.bundles.opened.lock();
        opened
            .iter()
            .rev()
            .map(|(id, path)| OpenedBundle { id: id.clone(), name: name(path) })
            .collect()
    }

    fn bundle_path(&self, id: &str) -> Result<PathBuf> {
        let opened = self.bundles.opened.lock().get(id).cloned();
        opened.map_or_else(|| Ok(self.evidence_folder(&self.finished_task(id)?.id)), Ok)
    }

    fn finished_task(&self, id: &str) -> Result<Task> {
        Some(self.ledger.task(id)?).filter(|task| task.bundle_sha256.is_some()).ok_or_else(|| {
            let message = format!("Task {id} has not ended, so it has no evidence yet.");
            Error::invalid("task_open", message, "End it with `carrel task finish`.")
        })
    }

    fn is_as_written(&self, task: &Task) -> bool {
        let sums = fs::read(self.evidence_folder(&task.id).join("SHA256SUMS"));
        sums.is_ok_and(|sums| Some(ids::digest(&sums)) == task.bundle_sha256)
    }

    fn progress_of<'a>(&'a self, id: &'a str) -> impl Fn(BundleProgress) + Sync + 'a {
        move |BundleProgress { done, total }| {
            self.announce(Event::Transfer { name: id.to_owned(), done, total: Some(total) })
        }
    }

    /// Blocks while every file is hashed.
    pub(crate) fn bundle_view(&self, id: &str) -> Result<BundleView> {
        let trusted: Vec<_> = self.keys()?.trusted.into_iter().map(|key| key.key).collect();
        Ok(BundleView {
            inspection: carrel_evidence::inspect(
                &self.bundle_path(id)?,
                &trusted,
                &self.progress_of(id),
            )?,
            as_written: self.ledger.task(id).ok().map(|task| self.is_as_written(&task)),
        })
    }

    /// A signature says that Carrel observed this, so nothing but a task's untouched bundle gets one.
    pub(crate) async fn export(
        self: &Arc<Self>,
        id: &str,
        zip: PathBuf,
        sign: bool,
    ) -> Result<BundleExport> {
        let task = self.finished_task(id)?;
        let key = if sign { self.signing_key().await? } else { None };
        let desk = self.clone();
        blocking(move || {
            if !desk.is_as_written(&task) {
                return Err(Error::invalid(
                    "bundle_altered",
                    format!(
                        "The evidence of task {} was changed or removed after Carrel wrote it.",
                        task.id
                    ),
                    "Restore its folder from a backup.",
                ));
            }
            let folder = desk.evidence_folder(&task.id);
            carrel_evidence::export(&folder, &zip, key.as_ref(), true, &desk.progress_of(&task.id))
        })
        .await
    }

    pub(crate) async fn save_bundle(
        self: &Arc<Self>,
        id: &str,
        sign: bool,
        shell: &impl Shell,
    ) -> Result<Option<SavedBundle>> {
        let task = self.finished_task(id)?;
        let day = task.finished_at.unwrap_or(task.started_at).strftime("%F");
        let name = safe_file_name(&format!("evidence-{day}-{id}.zip"));
        let Some(path) = shell.save_file("Save evidence", &name).await else { return Ok(None) };
        let _noted = self.note_saving(&path);
        let zip = self.export(id, path.clone(), sign).await?;
        Ok(Some(SavedBundle { path: path.display().to_string(), zip }))
    }
}
