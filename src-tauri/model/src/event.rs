//! What the services announce to the window and to waiting callers.

use carrel_common::{Error, Result};
use serde::Serialize;
use tokio::sync::broadcast::{Receiver, Sender};
use ts_rs::TS;

use crate::ProposalId;

const BACKLOG: usize = 1_024;

#[derive(Debug, Clone, PartialEq, Serialize, TS)]
#[serde(tag = "kind", rename_all = "snake_case")]
#[ts(rename = "DeskEvent")]
pub enum Event {
    /// An agent's proposal has reached the Inbox.
    Arrived {
        id: ProposalId,
    },
    /// A proposal was made or changed.
    Proposal {
        id: ProposalId,
    },
    Tasks,
    Connections,
    Agents,
    /// The window should come forward, on this proposal if one is named.
    Show {
        id: Option<ProposalId>,
    },
    /// The researcher picked or dropped a bundle.
    Bundle {
        id: String,
    },
    /// The demo's agent should play this journey.
    Play {
        journey: String,
    },
    /// A download, export or check is under way. `name` is the file's handle or the bundle's id.
    Transfer {
        name: String,
        #[ts(type = "number")]
        done: u64,
        #[ts(type = "number | null")]
        total: Option<u64>,
    },
}

impl Event {
    /// Whether a listener who hears this one has no use for the `earlier` one.
    pub fn replaces(&self, earlier: &Self) -> bool {
        match (self, earlier) {
            (Self::Transfer { name, .. }, Self::Transfer { name: other, .. }) => name == other,
            _ => self == earlier,
        }
    }

    pub async fn proposal_changed(events: &mut Receiver<Self>) {
        next(events, |event| matches!(event, Self::Proposal { .. })).await;
    }

    pub async fn connections_changed(events: &mut Receiver<Self>) {
        next(events, |event| *event == Self::Connections).await;
    }
}

/// Also returns when events were missed, since the wanted one may have been among them.
async fn next(events: &mut Receiver<Event>, is_wanted: fn(&Event) -> bool) {
    while events.recv().await.is_ok_and(|event| !is_wanted(&event)) {}
}

/// Every clone announces to the same listeners.
#[derive(Clone)]
pub struct Events(Sender<Event>);

impl Default for Events {
    fn default() -> Self {
        Self(Sender::new(BACKLOG))
    }
}

impl Events {
    pub fn subscribe(&self) -> Receiver<Event> {
        self.0.subscribe()
    }

    pub fn announce(&self, event: Event) {
        // With no listener there is nobody to tell.
        let _ = self.0.send(event);
    }

    /// Sleeps until `holds`, which is asked again whenever a proposal changes.
    pub async fn until(&self, holds: impl Fn() -> Result<bool>) -> Result<()> {
        let mut events = self.subscribe();
        while !holds()? {
            Event::proposal_changed(&mut events).await;
        }
        Ok(())
    }
}

/// Runs work that blocks, off the async threads.
pub async fn blocking<T: Send + 'static>(
    work: impl FnOnce() -> Result<T> + Send + 'static,
) -> Result<T> {
    tokio::task::spawn_blocking(work).await.map_err(Error::internal)?
}
