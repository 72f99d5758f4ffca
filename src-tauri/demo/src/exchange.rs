//! One request from arrival to answer. Everything that waits is here: Zotero's prompt, the gaps
//! between the saves of a batch, and injected faults.

use tokio::sync::oneshot;

use crate::fault::Save;
use crate::http::{Failure, Reply};
use crate::zotero::{Shared, Zotero};
use crate::{Fault, Request, prompt, routes};

/// What a handler wants to happen next.
pub enum Step {
    Reply(Reply),
    /// Close the connection without a byte.
    HangUp,
    /// Save something. The first such step of a request waits for Zotero's prompt.
    Write(Write),
}

type Write = Box<dyn FnOnce(&mut Zotero, Save) -> Outcome + Send>;
pub type Outcome = Result<Step, Failure>;

impl Step {
    pub fn ok(result: serde_json::Value) -> Outcome {
        Ok(Self::Reply(Reply::ok(result)))
    }

    pub fn write(write: impl FnOnce(&mut Zotero, Save) -> Outcome + Send + 'static) -> Outcome {
        Ok(Self::Write(Box::new(write)))
    }
}

pub enum Delivery {
    Whole(Reply),
    CutShort(Reply),
    Nothing,
}

/// Counts a request as unanswered for as long as it lives.
struct InFlight(Shared);

impl Drop for InFlight {
    fn drop(&mut self) {
        self.0.lock().traffic.open -= 1;
    }
}

/// `refusal` is set if the request could not be read.
pub async fn run(zotero: Shared, request: Request, refusal: Option<Failure>) -> Delivery {
    zotero.lock().traffic.begin(&request);
    let _in_flight = InFlight(zotero.clone());
    // Requests that arrived together are all counted before the first is answered.
    tokio::task::yield_now().await;
    let outcome = match refusal {
        Some(refusal) => Err(refusal),
        None => routes::dispatch(&mut zotero.lock(), &request),
    };
    let writes = matches!(outcome, Ok(Step::Write(_)));
    let fault = if writes { zotero.lock().faults.next_write() } else { None };
    let outcome = match outcome {
        _ if fault == Some(Fault::DroppedBeforeCommit) => Ok(Step::HangUp),
        Ok(step) if writes => write(&zotero, &request, step, fault).await,
        settled => settled,
    };
    let reply = match outcome {
        Ok(Step::Reply(reply)) => reply,
        Ok(Step::HangUp | Step::Write(_)) => return Delivery::Nothing,
        Err(failure) => failure.reply(),
    };
    match fault {
        Some(Fault::ReplyLost) => Delivery::Nothing,
        Some(Fault::ReplyCutShort) => Delivery::CutShort(reply),
        Some(Fault::StallAfterCommit) if !stall(&zotero).await => Delivery::Nothing,
        _ => Delivery::Whole(reply),
    }
}

async fn write(
    zotero: &Shared,
    request: &Request,
    mut step: Step,
    fault: Option<Fault>,
) -> Outcome {
    let dialog = zotero.lock().prompts.ask(request)?;
    let mut answer =
        dialog.await.ok().filter(|answer| answer.approved).ok_or_else(prompt::denied)?;
    let stall_at = match fault {
        Some(Fault::Stall) => Some(1),
        Some(Fault::StallAtTarget(target)) => Some(target),
        _ => None,
    };
    let mut target = 0;
    while let Step::Write(save) = step {
        target += 1;
        if stall_at == Some(target) {
            let released = stall(zotero);
            drop(answer.done.take());
            if !released.await {
                return Ok(Step::HangUp);
            }
        } else if target > 1 {
            // Reads are served between the saves of a batch, and see it half done.
            tokio::task::yield_now().await;
        }
        step = save(&mut zotero.lock(), Save { target, fault })?;
    }
    Ok(step)
}

/// Resolves to true when the test releases the stall, and to false when Zotero quits.
fn stall(zotero: &Shared) -> impl Future<Output = bool> + use<> {
    let (release, released) = oneshot::channel();
    zotero.lock().memory.stalled.push(release);
    async { released.await.is_ok() }
}
