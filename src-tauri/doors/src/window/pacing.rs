//! When the desk's events reach the page.

use std::time::Duration;

use carrel_model::Event;
use tokio::{
    sync::broadcast::{Receiver, error::RecvError},
    time::{Instant, sleep_until, timeout_at},
};

pub const FRAME: Duration = Duration::from_millis(16);
/// While an event keeps coming, as when a job is sent call by call, the pause before it is passed
/// on grows from the one number of frames to the other. Drawing each would take the processor from the job.
const SHORTEST_PAUSE: u32 = 3;
const LONGEST_PAUSE: u32 = 10;

/// Events within one frame go together, each once. Only repeats wait for longer.
pub struct Pacing {
    events: Receiver<Event>,
    sent: Vec<Event>,
    sent_at: Instant,
    frames: u32,
}

impl Pacing {
    pub fn new(events: Receiver<Event>) -> Self {
        Self { events, sent: Vec::new(), sent_at: Instant::now(), frames: SHORTEST_PAUSE }
    }

    /// `None` once the desk is gone.
    pub async fn next(&mut self) -> Option<&[Event]> {
        let (mut batch, due) = (Vec::new(), self.sent_at + FRAME * self.frames);
        sleep_until(self.sent_at + FRAME).await;
        let is_waiting = !self.events.is_empty();
        self.take_one(&mut batch).await?;
        let is_busy = is_waiting || Instant::now() < due;
        loop {
            let is_repeat = |it: &Event| self.sent.iter().any(|earlier| it.replaces(earlier));
            if !self.events.is_empty() {
                self.take_one(&mut batch).await?;
            } else if !is_busy
                || !batch.iter().all(is_repeat)
                || timeout_at(due, self.take_one(&mut batch)).await.ok().flatten().is_none()
            {
                break;
            }
        }
        self.frames = if is_busy { LONGEST_PAUSE.min(self.frames + 1) } else { SHORTEST_PAUSE };
        (self.sent, self.sent_at) = (batch, Instant::now());
        Some(&self.sent)
    }

    async fn take_one(&mut self, batch: &mut Vec<Event>) -> Option<()> {
        let events = match self.events.recv().await {
            Ok(event) => vec![event],
            // These have the page read everything again.
            Err(RecvError::Lagged(_)) => vec![Event::Connections, Event::Tasks],
            Err(RecvError::Closed) => return None,
        };
        for event in events {
            match batch.iter_mut().find(|earlier| event.replaces(earlier)) {
                Some(earlier) => *earlier = event,
                None => batch.push(event),
            }
        }
        Some(())
    }
}
