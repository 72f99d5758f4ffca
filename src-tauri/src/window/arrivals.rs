//! Decides when new proposals are worth a notification. There is never more than one.
//!
//! No desktop says whether a window is covered, so one without the focus counts as out of view.

use std::{collections::HashSet, sync::Arc, time::Duration};

use carrel_common::api::ProposalState;
use carrel_desk::Desk;
use carrel_model::{Event, ProposalId};
use tauri::{WebviewWindow, WindowEvent};
use tokio::{
    sync::{
        broadcast::{Receiver, error::RecvError},
        watch,
    },
    time::{Instant, sleep_until},
};

use super::inbox::proposals_in;
use crate::notify::{self, Notice};

/// Proposals that follow the first within this time share its notification.
const GATHER: Duration = Duration::from_millis(300);
/// Later ones renew it, at most this often.
const RENEWAL: Duration = Duration::from_secs(3);

/// What has arrived since the researcher last looked at the window.
#[derive(Default)]
struct Unseen {
    ids: HashSet<ProposalId>,
    notice: Option<(Notice, Instant)>,
    due: Option<Instant>,
}

impl Unseen {
    fn add(&mut self, id: ProposalId) {
        self.ids.insert(id);
        let gathered = Instant::now() + GATHER;
        let renewal = self.notice.as_ref().map_or(gathered, |(_, shown)| *shown + RENEWAL);
        self.due.get_or_insert(gathered.max(renewal));
    }

    fn show(&mut self, desk: &Arc<Desk>) {
        let mut waiting = proposals_in(ProposalState::Pending, desk);
        waiting.retain(|proposal| self.ids.contains(&proposal.id));
        self.ids = waiting.iter().map(|proposal| proposal.id.clone()).collect();
        self.due = None;
        self.notice = waiting.first().map(|first| {
            let (desk, id) = (desk.clone(), Some(first.id.clone()));
            let open = move || desk.events.announce(Event::Show { id });
            (notify::arrived(first, waiting.len() - 1, open), Instant::now())
        });
    }
}

/// Call it as the window opens. Only the events tell the focus: on Windows, `is_focused` is false
/// while the page has it.
pub fn focus_of(window: &WebviewWindow) -> watch::Receiver<bool> {
    let (focus, seen) = watch::channel(false);
    window.on_window_event(move |event| {
        if let WindowEvent::Focused(has_it) = event {
            focus.send_if_modified(|had_it| std::mem::replace(had_it, *has_it) != *has_it);
        }
    });
    seen
}

pub async fn announce(
    desk: Arc<Desk>,
    mut focus: watch::Receiver<bool>,
    mut events: Receiver<Event>,
) {
    let mut unseen = Unseen::default();
    loop {
        tokio::select! {
            biased;
            // Gained or lost, the researcher has just had the window in view.
            Ok(()) = focus.changed() => unseen = Unseen::default(),
            () = sleep_until(unseen.due.unwrap_or_else(Instant::now)), if unseen.due.is_some() => {
                unseen.show(&desk);
            }
            event = events.recv() => match event {
                Ok(Event::Arrived { id }) if !*focus.borrow() => unseen.add(id),
                Ok(_) | Err(RecvError::Lagged(_)) => {}
                Err(RecvError::Closed) => return,
            },
        }
    }
}
