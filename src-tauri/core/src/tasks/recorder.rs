//! Writes observed calls to the ledger in batches, off the path of the calls themselves.

use std::{sync::Arc, time::Duration};

use tokio::sync::{broadcast, mpsc, oneshot};

use super::observe::Call;
use crate::{Event, ledger::Ledger};

/// Calls that arrive within this time share one commit.
const GATHER: Duration = Duration::from_millis(100);
const MAX_BATCH: usize = 500;

enum Message {
    Call(Box<Call>),
    Flush(oneshot::Sender<()>),
}

pub struct Recorder(mpsc::UnboundedSender<Message>);

impl Recorder {
    pub fn start(ledger: Arc<Ledger>, events: broadcast::Sender<Event>) -> Self {
        let (sender, mut receiver) = mpsc::unbounded_channel();
        tokio::spawn(async move {
            while let Some(first) = receiver.recv().await {
                let (calls, flush) = gather(first, &mut receiver).await;
                if !calls.is_empty() {
                    let ledger = ledger.clone();
                    if let Ok(Err(error)) =
                        tokio::task::spawn_blocking(move || store(&ledger, calls)).await
                    {
                        tracing::error!(%error, "calls were not recorded");
                    }
                    let _ = events.send(Event::Tasks);
                }
                flush.map(|done| done.send(()));
            }
        });
        Self(sender)
    }

    pub(super) fn add(&self, call: Call) {
        let _ = self.0.send(Message::Call(Box::new(call)));
    }

    /// Returns once every call added so far is in the ledger.
    pub async fn flush(&self) {
        let (done, wait) = oneshot::channel();
        let _ = self.0.send(Message::Flush(done));
        let _ = wait.await;
    }
}

async fn gather(
    first: Message,
    receiver: &mut mpsc::UnboundedReceiver<Message>,
) -> (Vec<Call>, Option<oneshot::Sender<()>>) {
    let deadline = tokio::time::Instant::now() + GATHER;
    let (mut calls, mut next) = (Vec::new(), Some(first));
    while let Some(message) = next.take() {
        match message {
            Message::Flush(done) => return (calls, Some(done)),
            Message::Call(call) => calls.push(*call),
        }
        if calls.len() < MAX_BATCH {
            next = tokio::time::timeout_at(deadline, receiver.recv()).await.ok().flatten();
        }
    }
    (calls, None)
}

fn store(ledger: &Ledger, calls: Vec<Call>) -> carrel_common::Result<()> {
    let mut endless: Vec<_> =
        calls.iter().filter(|call| call.implicit).map(|call| call.task.clone()).collect();
    endless.dedup();
    ledger.add_observed(&calls.into_iter().map(Call::digest).collect::<Vec<_>>(), &endless)
}
