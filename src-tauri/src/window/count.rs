//! The number of proposals that wait, as the window's title and the tray show it.

use std::{sync::Arc, time::Duration};

use carrel_common::{api::ProposalState, text};
use carrel_desk::Desk;
use carrel_model::Event;
use tauri::WebviewWindow;
use tokio::time::sleep;

use super::inbox::proposals_in;
use crate::desktop::say;

/// A job that is being applied changes with every row, and is not counted again for each.
const PAUSE: Duration = Duration::from_millis(100);

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Count {
    pub pending: usize,
    demo: bool,
}

impl Count {
    pub fn of(desk: &Desk) -> Self {
        Self { pending: proposals_in(ProposalState::Pending, desk).len(), demo: desk.demo }
    }

    pub fn title(self) -> String {
        say(match (self.demo, self.pending) {
            (false, 0) => "Carrel".into(),
            (true, 0) => text!("app-carrel-demo"),
            (false, n) => text!("app-title-pending", n),
            (true, n) => text!("app-demo-title-pending", n),
        })
    }
}

pub async fn keep_in_title(desk: Arc<Desk>, window: WebviewWindow) {
    follow(&desk, |count| window.set_title(&count.title())).await;
}

/// Shows the count now, and whenever it has changed.
pub async fn follow(desk: &Desk, show: impl Fn(Count) -> tauri::Result<()>) {
    let mut shown = None;
    loop {
        let mut events = desk.events.subscribe();
        let count = Count::of(desk);
        if shown != Some(count) {
            shown = show(count).is_ok().then_some(count);
        }
        sleep(PAUSE).await;
        Event::proposal_changed(&mut events).await;
    }
}
