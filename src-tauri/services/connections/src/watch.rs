//! Notices that Zotero has started, quit or been paired, by the files that its Bridges then write.

use std::{
    path::{Path, PathBuf},
    sync::{Arc, Weak},
    time::Duration,
};

use carrel_common::{Category, Error, Result, profile::Profile, text};
use notify::{Config, EventKindMask, RecommendedWatcher, RecursiveMode, Watcher};
use tokio::sync::{Notify, watch::Receiver};

use crate::{local::Local, view::Routing};

/// The plugin empties the file and then fills it.
const WRITE_TIME: Duration = Duration::from_millis(20);

pub async fn follow_plugin_file(local: Weak<Local>, mut gateway: Receiver<Option<Profile>>) {
    let (written, mut watching, mut by_file) = (Arc::new(Notify::new()), None, false);
    while let Some(local) = local.upgrade() {
        // The folder may have been made or removed. The old watch ends once the new one runs.
        let watch = &*watching.insert(watch(local.file().path(), written.clone()));
        // A gateway in the file was put there by this app, or by one that it must not fight with.
        if !(by_file && local.file().holds_gateway()) {
            local.file().keep_routing().await;
            if by_file {
                local.notice_change();
            }
        }
        if let Err(error) = watch {
            tracing::warn!(%error, "the plugin's profile file is not watched");
            local.file().note_routing(Routing::Lapsed { error: error.clone() });
        }
        drop(local);
        by_file = tokio::select! {
            () = written.notified() => true,
            Ok(()) = gateway.changed() => false,
        };
        if by_file {
            tokio::time::sleep(WRITE_TIME).await;
        }
    }
}

pub async fn follow_announcement(local: Weak<Local>, file: PathBuf) {
    let (written, mut watching) = (Arc::new(Notify::new()), None);
    while let Some(local) = local.upgrade() {
        if let Err(error) = watching.insert(watch(&file, written.clone())) {
            tracing::warn!(%error, "Carrel Bridge's announcement is not watched");
        }
        local.notice_announcement();
        drop(local);
        written.notified().await;
    }
}

/// Watches the nearest folder that exists, for the next name on the way to `file`.
fn watch(file: &Path, written: Arc<Notify>) -> Result<RecommendedWatcher> {
    let next_step =
        || file.ancestors().find(|step| step.parent().is_some_and(Path::is_dir)).unwrap_or(file);
    let (step, missed) = (next_step(), written.clone());
    let folder = step.parent().unwrap_or(step);
    let names = [step, folder].map(|path| path.file_name().map(ToOwned::to_owned));
    let tell = move |event: notify::Result<notify::Event>| {
        let is_named = |path: &Path| names.iter().any(|name| name.as_deref() == path.file_name());
        if event.is_ok_and(|event| event.need_rescan() || event.paths.iter().any(|it| is_named(it)))
        {
            written.notify_one();
        }
    };
    RecommendedWatcher::new(tell, Config::default().with_event_kinds(EventKindMask::CORE))
        .and_then(|mut watcher| {
            let watched = watcher.watch(folder, RecursiveMode::NonRecursive);
            // A folder that came or went just before the watch began has sent no event.
            if next_step() != step {
                missed.notify_one();
            }
            watched.map(|()| watcher)
        })
        .map_err(|cause| {
            Error::new(
                Category::Config,
                "watch_failed",
                text!("connection-cannot-watch", path = file.display(), cause = cause.to_string()),
                text!("connection-close-program-watches-many"),
            )
        })
}
