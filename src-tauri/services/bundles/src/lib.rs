//! Bundles as the app handles them: its own, which it signs, and anyone's that the researcher opens.
//!
//! The window names a bundle by a task's id, or by an id that stands for a path from a dialog or a drop.

mod account;
mod compare;
mod diffs;
mod disclose;
mod held;
mod keys;
mod mend;
mod mentions;
mod preview;
mod recorded;
mod story;
mod tokens;
mod values;
mod wording;

use std::{
    fs,
    path::{Path, PathBuf},
    sync::Arc,
    time::{Duration, Instant},
};

use carrel_common::{Error, Home, Result, Text, text};
use carrel_connections::{Connections, SecretStore};
use carrel_evidence::{
    Artifacts, BundleExport, BundleInspection, BundleProgress, BundleVerdict, Report,
    safe_file_name,
};
use carrel_ledger::Ledger;
use carrel_model::{Event, Events, Task, blocking, comparison::Wording, ids};
use indexmap::IndexMap;
use jiff::Timestamp;
use parking_lot::Mutex;
use serde::Serialize;
use ts_rs::TS;

pub use self::{
    account::Account,
    compare::Comparison,
    diffs::run_rows,
    disclose::Disclosure,
    keys::Keys,
    mentions::subject,
    preview::Preview,
    recorded::put_words,
    story::{ABANDONED, summary_of},
    tokens::without_tokens,
    values::{creators_of, differences},
    wording::Titles,
};
use self::{compare::Merges, disclose::Found, held::Sightings, recorded::Entry, story::Teller};

/// Of each proposal or run, in the window. The bundle's report has them all.
const ROWS_SHOWN: usize = 1_000;
const READS_SHOWN: usize = 200;
/// Work that ends within this time shows no progress, since drawing that would hold up its result.
const QUICK: Duration = Duration::from_millis(100);
/// Objects that are read from Zotero between two signs of progress.
const COMPARED_AT_ONCE: usize = 200;

pub struct Bundles {
    home: Home,
    ledger: Arc<Ledger>,
    connections: Arc<Connections>,
    secrets: Arc<dyn SecretStore>,
    events: Events,
    /// The demo's keyring forgets its entries at each start.
    demo: bool,
    opened: Mutex<IndexMap<String, PathBuf>>,
    /// Held while the signing key is fetched, so that two exports cannot each make one.
    signing: tokio::sync::Mutex<()>,
    /// Held while a bundle is mended, when its folder and its task disagree for a moment.
    mending: Mutex<()>,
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
    /// What to call it without going by its content: its task's request, or the name of its file.
    pub name: String,
    /// Null for a bundle that was changed, and for one that another program made.
    pub story: Option<Report>,
}

#[derive(Debug, Serialize, TS)]
pub struct SavedBundle {
    pub path: String,
    pub zip: BundleExport,
}

impl Bundles {
    pub fn new(
        home: Home,
        ledger: Arc<Ledger>,
        connections: Arc<Connections>,
        secrets: Arc<dyn SecretStore>,
        events: Events,
        demo: bool,
    ) -> Arc<Self> {
        let (opened, signing, mending) = Default::default();
        let bundles = Arc::new(Self {
            home,
            ledger,
            connections,
            secrets,
            events,
            demo,
            opened,
            signing,
            mending,
        });
        let own = bundles.clone();
        tokio::task::spawn_blocking(move || own.mend_all());
        bundles
    }

    /// Where a finished task's bundle is.
    pub fn folder(home: &Home, task: &str) -> PathBuf {
        home.evidence_dir().join(task)
    }

    /// For a path that the researcher chose. It must never come from the page or the gateway.
    pub fn open_bundle(&self, path: PathBuf) {
        let mut opened = self.opened.lock();
        opened.retain(|_, earlier| *earlier != path);
        let id = ids::new("b");
        opened.insert(id.clone(), path);
        self.events.announce(Event::Bundle { id });
    }

    /// Takes an opened bundle off the list. Its file stays.
    pub fn close_bundle(&self, id: &str) {
        self.opened.lock().shift_remove(id);
    }

    /// Newest first.
    pub fn opened_bundles(&self) -> Vec<OpenedBundle> {
        let opened = self.opened.lock();
        opened
            .iter()
            .rev()
            .map(|(id, path)| OpenedBundle { id: id.clone(), name: name_of(path) })
            .collect()
    }

    fn bundle_path(&self, id: &str) -> Result<PathBuf> {
        let opened = self.opened.lock().get(id).cloned();
        opened.map_or_else(|| Ok(Self::folder(&self.home, &self.finished_task(id)?.id)), Ok)
    }

    fn finished_task(&self, id: &str) -> Result<Task> {
        Some(self.ledger.task(id)?).filter(|task| task.bundle_sha256.is_some()).ok_or_else(|| {
            Error::invalid(
                "task_open",
                text!("evidence-task-not-ended-so", id),
                text!("evidence-end-carrel-task-finish"),
            )
        })
    }

    fn is_as_written(&self, task: &Task) -> bool {
        let sums = fs::read(Self::folder(&self.home, &task.id).join("SHA256SUMS"));
        sums.is_ok_and(|sums| Some(ids::digest(&sums)) == task.bundle_sha256)
    }

    fn progress_of<'a>(&'a self, id: &'a str) -> impl Fn(BundleProgress) + Sync + 'a {
        let began = Instant::now();
        move |BundleProgress { done, total }| {
            if began.elapsed() > QUICK {
                self.events.announce(Event::Transfer {
                    name: id.to_owned(),
                    done,
                    total: Some(total),
                });
            }
        }
    }

    fn check(&self, id: &str) -> Result<Checked> {
        let is_own = !self.opened.lock().contains_key(id);
        let _whole = is_own.then(|| self.mending.lock());
        let (path, task) = (self.bundle_path(id)?, self.ledger.task(id).ok());
        if task.is_some() && !path.exists() {
            return Err(Error::invalid(
                "evidence_missing",
                text!("evidence-folder-gone"),
                text!("evidence-folder-gone-hint", path = path.display()),
            ));
        }
        let trusted: Vec<_> = self.keys()?.trusted.into_iter().map(|key| key.key).collect();
        let (artifacts, mut inspection) =
            Artifacts::inspected(&path, &trusted, &self.progress_of(id))?;
        let as_written = task.as_ref().map(|task| self.is_as_written(task));
        if as_written == Some(false) {
            inspection.verdict = BundleVerdict::Changed;
        }
        let name =
            task.map_or_else(|| name_of(&path), |task| carrel_model::plain_title(&task.request));
        Ok(Checked { view: BundleView { inspection, as_written, name, story: None }, artifacts })
    }

    /// Blocks while every file is hashed. `render` puts Carrel's words into the window's language.
    pub fn bundle_view(&self, id: &str, render: &dyn Fn(&Text) -> String) -> Result<BundleView> {
        let mut checked = self.check(id)?;
        // The story names them.
        checked.view.inspection.description.subjects.clear();
        if !checked.view.inspection.verdict.is_changed() {
            let mut teller = Teller::new(Wording::new(render), ROWS_SHOWN);
            let unread = checked.read(READS_SHOWN + 1, |at, entry| teller.take(at, entry))?;
            checked.view.story = teller.finish().map(|mut story| {
                story.has_more_reads = story.reads.len() > READS_SHOWN;
                story.reads.truncate(READS_SHOWN);
                if !unread.is_empty() {
                    story.effect = text!("story-too-long");
                }
                story
            });
        }
        Ok(checked.view)
    }

    /// Blocks, as above.
    pub fn disclosure(&self, id: &str) -> Result<Disclosure> {
        let mut found = Found::default();
        let unread = self.check(id)?.read(usize::MAX, |_, entry| found.take(&entry))?;
        found.others.extend(unread.into_iter().map(Text::from));
        Ok(found.disclosure())
    }

    /// A task's own bundle is compared with the task's library, and any other with the one in use.
    pub async fn compare_with_zotero(
        self: &Arc<Self>,
        id: &str,
        render: &(dyn Fn(&Text) -> String + Sync),
    ) -> Result<Comparison> {
        let (bundles, name) = (self.clone(), id.to_owned());
        let (mut held, merges, not_compared): (Vec<_>, _, _) = blocking(move || {
            let (mut seen, mut merges) = (Sightings::default(), Merges::default());
            let unread = bundles.check(&name)?.read(usize::MAX, |at, entry| {
                merges.take(&entry);
                seen.take(at, entry)
            })?;
            let others = std::mem::take(&mut seen.others)
                .into_iter()
                .chain(unread.into_iter().map(Text::from));
            Ok((seen.latest().into_values().collect(), merges, others.collect()))
        })
        .await?;
        let task = self.ledger.task(id).ok();
        let own =
            task.as_ref().and_then(|task| self.connections.get(task.connection.as_ref()?).ok());
        let connection = own.unwrap_or_else(|| self.connections.active());
        let linked = connection.relink().await?;
        self.connections.expect_library(&linked, task.and_then(|task| task.library).as_ref())?;
        compare::name_collections(&*linked.host, &mut held).await?;
        let (mut facts, mut done, total) = (Vec::new(), 0, Some(held.len() as u64));
        for some in held.chunks(COMPARED_AT_ONCE) {
            let now = compare::read_now(&*linked.host, some).await?;
            facts.extend(compare::compare(some, &now, &merges, render));
            done += some.len() as u64;
            self.events.announce(Event::Transfer { name: id.to_owned(), done, total });
        }
        Ok(Comparison {
            read_at: Timestamp::now().to_string(),
            connection: connection.name(),
            facts,
            not_compared,
        })
    }

    /// A signature says that Carrel observed this, so nothing but a task's untouched bundle gets one.
    pub async fn export(
        self: &Arc<Self>,
        id: &str,
        zip: PathBuf,
        sign: bool,
    ) -> Result<BundleExport> {
        let id = self.finished_task(id)?.id;
        let key = if sign { self.signing_key().await? } else { None };
        let bundles = self.clone();
        blocking(move || {
            bundles.mend(&id)?;
            if !bundles.is_as_written(&bundles.finished_task(&id)?) {
                return Err(Error::invalid(
                    "bundle_altered",
                    text!("evidence-evidence-task-changed-removed", id),
                    text!("evidence-restore-folder-backup"),
                ));
            }
            let folder = Self::folder(&bundles.home, &id);
            carrel_evidence::export(&folder, &zip, key.as_ref(), true, &bundles.progress_of(&id))
        })
        .await
    }

    /// The name that the dialog suggests for a task's zip.
    pub fn zip_name(&self, id: &str) -> Result<String> {
        let task = self.finished_task(id)?;
        let day = task.finished_at.unwrap_or(task.started_at).strftime("%F");
        Ok(safe_file_name(&format!("evidence-{day}-{id}.zip")))
    }

    /// `path` comes from the dialog.
    pub async fn save_bundle(
        self: &Arc<Self>,
        id: &str,
        path: PathBuf,
        sign: bool,
    ) -> Result<SavedBundle> {
        let zip = self.export(id, path.clone(), sign).await?;
        Ok(SavedBundle { path: path.display().to_string(), zip })
    }
}

fn name_of(path: &Path) -> String {
    let named = if path.ends_with("evidence.json") { path.parent() } else { Some(path) };
    named.and_then(Path::file_name).unwrap_or_default().to_string_lossy().into_owned()
}

struct Checked {
    /// Without its story.
    view: BundleView,
    artifacts: Artifacts,
}

impl Checked {
    /// Visits what a bundle records, and answers the names of the documents that are too long to read.
    fn read(&self, max_reads: usize, visit: impl FnMut(Timestamp, Entry)) -> Result<Vec<String>> {
        let BundleInspection { verdict, files, .. } = &self.view.inspection;
        if verdict.is_changed() {
            return Err(Error::invalid(
                "bundle_altered",
                text!("evidence-changed-no-record"),
                text!("evidence-ask-fresh-copy"),
            ));
        }
        recorded::each_entry(&self.artifacts, files, max_reads, visit)
    }
}
