//! Notices that Zotero has started, by the profile file that the plugin then writes.

use std::{sync::Arc, time::Duration};

use crate::{Desk, Event, bridge::Source};

const PAUSE: Duration = Duration::from_secs(1);

impl Desk {
    /// Looks at the file only while Zotero is missing, and asks Zotero only when the file has changed.
    pub(crate) fn await_zotero(self: &Arc<Self>) {
        let (desk, mut events) = (Arc::downgrade(self), self.subscribe());
        tokio::spawn(async move {
            let mut tried = None;
            while let Some(connection) = desk.upgrade().map(|desk| desk.connections.active()) {
                let (Source::ProfileFile(path), Some(Err(_))) =
                    (connection.bridge.source(), connection.bridge.last_found())
                else {
                    drop(connection);
                    Event::connections_changed(&mut events).await;
                    continue;
                };
                tokio::time::sleep(PAUSE).await;
                let written = path.metadata().and_then(|file| file.modified()).ok();
                if std::mem::replace(&mut tried, written) != written {
                    // The outcome is the connection's state.
                    let _ = connection.fresh_means().await;
                    desk.upgrade().inspect(|desk| desk.announce(Event::Connections));
                }
            }
        });
    }
}
