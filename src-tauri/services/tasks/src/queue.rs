//! Writes observed calls to the ledger in batches, off the path of the calls themselves.

use std::{
    collections::HashMap,
    iter,
    sync::Arc,
    time::{Duration, Instant},
};

use carrel_bundles::Titles;
use carrel_common::{Error, Result};
use carrel_ledger::Ledger;
use carrel_model::{Event, Events, Observed, TaskId, blocking};
use parking_lot::Mutex;
use tokio::sync::{Notify, mpsc, oneshot};

use crate::call::Call;

/// Calls that arrive during a pause share one commit. A short pause leaves a flush little to wait for,
/// but it lasts some times as long as the last commit did, so that a slow disk keeps the ledger free.
const SHORTEST_PAUSE: Duration = Duration::from_millis(3);
const LONGEST_PAUSE: Duration = Duration::from_millis(100);
const PAUSE_PER_COMMIT: u32 = 4;
/// While the ledger has no room, the latest this many wait in memory.
const MAX_UNSAVED: usize = 10_000;
const MAX_WITH_CONTENT: usize = 500;
const TASKS_REMEMBERED: usize = 8;

enum Message {
    Call(Box<Call>),
    Flush(oneshot::Sender<Result<()>>),
}

pub struct Queue {
    sender: mpsc::UnboundedSender<Message>,
    hurry: Arc<Notify>,
}

impl Queue {
    pub fn start(ledger: Arc<Ledger>, events: Events) -> Self {
        let (sender, receiver) = mpsc::unbounded_channel();
        let hurry = Arc::new(Notify::new());
        tokio::spawn(record(receiver, hurry.clone(), ledger, events));
        Self { sender, hurry }
    }

    pub fn add(&self, call: Call) {
        let _ = self.sender.send(Message::Call(Box::new(call)));
    }

    /// Returns once every call added so far is in the ledger, or with the reason why not.
    pub async fn flush(&self) -> Result<()> {
        let (done, wait) = oneshot::channel();
        let _ = self.sender.send(Message::Flush(done));
        self.hurry.notify_one();
        wait.await.map_err(Error::internal)?
    }
}

async fn record(
    mut receiver: mpsc::UnboundedReceiver<Message>,
    hurry: Arc<Notify>,
    ledger: Arc<Ledger>,
    events: Events,
) {
    let unsaved = Arc::new(Mutex::new(Unsaved::default()));
    let mut pause = SHORTEST_PAUSE;
    while let Some(first) = receiver.recv().await {
        // Waiting here, and not on the channel, spares each call the waking of a thread.
        let _ = tokio::time::timeout(pause, hurry.notified()).await;
        let (calls, flushes) = gather(first, &mut receiver);
        let mut stored = Ok(());
        if !calls.is_empty() || !unsaved.lock().calls.is_empty() {
            let (ledger, unsaved, began) = (ledger.clone(), unsaved.clone(), Instant::now());
            stored = blocking(move || {
                let mut unsaved = unsaved.lock();
                calls.into_iter().for_each(|call| unsaved.digest(call));
                unsaved.store(&ledger)
            })
            .await;
            pause = (began.elapsed() * PAUSE_PER_COMMIT).clamp(SHORTEST_PAUSE, LONGEST_PAUSE);
            match &stored {
                Ok(()) => events.announce(Event::Tasks),
                Err(error) => tracing::error!(%error, "calls are not recorded yet"),
            }
        }
        flushes.into_iter().for_each(|done| drop(done.send(stored.clone())));
    }
}

fn gather(
    first: Message,
    receiver: &mut mpsc::UnboundedReceiver<Message>,
) -> (Vec<Call>, Vec<oneshot::Sender<Result<()>>>) {
    let (mut calls, mut flushes) = (Vec::new(), Vec::new());
    for message in iter::once(first).chain(iter::from_fn(|| receiver.try_recv().ok())) {
        match message {
            Message::Call(call) => calls.push(*call),
            Message::Flush(done) => flushes.push(done),
        }
    }
    (calls, flushes)
}

#[derive(Default)]
struct Unsaved {
    calls: Vec<Observed>,
    /// Those of their tasks that never end.
    endless: Vec<TaskId>,
    /// It outlasts the calls.
    titles: HashMap<TaskId, Titles>,
}

impl Unsaved {
    fn digest(&mut self, call: Call) {
        if call.is_implicit() && !self.endless.contains(&call.caller.task) {
            self.endless.push(call.caller.task.clone());
        }
        if self.titles.len() >= TASKS_REMEMBERED && !self.titles.contains_key(&call.caller.task) {
            self.titles.clear();
        }
        let (own, is_implicit) = (call.caller.task.clone(), call.is_implicit());
        self.calls.push(call.digest(self.titles.entry(own.clone()).or_default()));
        // An implicit task may be in another library by its next call.
        if is_implicit {
            self.titles.remove(&own);
        }
    }

    fn store(&mut self, ledger: &Ledger) -> Result<()> {
        let stored = ledger.add_observed(&self.calls, &self.endless);
        if stored.is_ok() {
            (self.calls, self.endless) = Default::default();
        }
        self.calls.drain(..self.calls.len().saturating_sub(MAX_UNSAVED));
        self.calls.iter_mut().rev().skip(MAX_WITH_CONTENT).for_each(|call| call.content = None);
        stored
    }
}
