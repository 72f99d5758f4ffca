//! Notices that Zotero has started or has a new token, by the profile file that the plugin then writes.

use std::{path::Path, sync::Arc, time::Duration};

use carrel_common::{Category, Error, Result};
use notify::{Config, EventKindMask, RecommendedWatcher, RecursiveMode, Watcher};
use tokio::sync::Notify;

use super::AUTOMATIC;
use crate::{Desk, Event, window::Routing};

/// The plugin empties the file and then fills it.
const WRITE_TIME: Duration = Duration::from_millis(20);

impl Desk {
    pub(crate) fn watch_plugin_file(self: &Arc<Self>) {
        let (desk, mut gateway) = (Arc::downgrade(self), self.agents.watch_default_profile());
        let (path, written) = (self.world.plugin_profile.clone(), Arc::new(Notify::new()));
        tokio::spawn(async move {
            let (mut watching, mut by_file) = (None, false);
            while let Some(desk) = desk.upgrade() {
                // The folder may have been made or removed. The old watch ends once the new one runs.
                let watch = &*watching.insert(watch(&path, written.clone()));
                // A gateway in the file was put there by this app, or by one that it must not fight with.
                if !(by_file && desk.connections.plugin_file.holds_gateway()) {
                    desk.keep_routing().await;
                    desk.notice_zotero(by_file);
                }
                if let Err(error) = watch {
                    tracing::warn!(%error, "the plugin's profile file is not watched");
                    desk.note_routing(Routing::Lapsed { error: error.clone() });
                }
                drop(desk);
                by_file = tokio::select! {
                    () = written.notified() => true,
                    Ok(()) = gateway.changed() => false,
                };
                if by_file {
                    tokio::time::sleep(WRITE_TIME).await;
                }
            }
        });
    }

    /// Zotero is asked only if it has been needed before.
    fn notice_zotero(self: &Arc<Self>, has_written: bool) {
        let automatic = self.connections.get(AUTOMATIC).ok();
        let needed = automatic.filter(|it| has_written && it.bridge.last_found().is_some());
        let (Some(connection), events) = (needed, self.events.clone()) else { return };
        tokio::spawn(async move {
            // The outcome is the connection's state.
            let _ = connection.fresh_means().await;
            events.send(Event::Connections)
        });
    }
}

/// Watches the nearest folder that exists, for the next name on the way to `file`.
fn watch(file: &Path, written: Arc<Notify>) -> Result<RecommendedWatcher> {
    let step =
        file.ancestors().find(|step| step.parent().is_some_and(Path::is_dir)).unwrap_or(file);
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
            watcher.watch(folder, RecursiveMode::NonRecursive).map(|()| watcher)
        })
        .map_err(|cause| {
            Error::new(
                Category::Config,
                "watch_failed",
                format!("Carrel cannot watch the plugin's profile file: {cause}."),
                "Close a program that watches many files, then restart Carrel.",
            )
        })
}
