//! One request from arrival to answer. Everything that waits is here: Zotero's prompt, the gaps
//! between the saves of a batch, and injected faults.

use std::time::Duration;

use crate::fault::Save;
use crate::handler::{Outcome, Step};
use crate::http::wire::Delivery;
use crate::http::{Failure, Reply};
use crate::transit::{InFlight, deliver, stall};
use crate::zotero::{Shared, Zotero};
use crate::{Fault, Moment, Request, routes};

/// Protocol v2 closes any connection beyond these.
const MOST_CONNECTIONS: usize = 16;

/// `refusal` is set if the request could not be read.
pub async fn run(zotero: Shared, request: Request, refusal: Option<Failure>) -> Delivery {
    let _in_flight = InFlight::begin(&zotero, &request).await;
    let mut claimed = None;
    let outcome = begin(&mut zotero.lock(), &request, refusal, &mut claimed);
    let writes = matches!(outcome, Ok(Step::Write(_) | Step::Claim(_)));
    let fault = if writes { zotero.lock().faults.next_write() } else { None };
    let mut outcome = match outcome {
        _ if fault == Some(Fault::DroppedBeforeCommit) => Ok(Step::HangUp),
        Ok(step) if writes => write(&zotero, &request, step, fault).await,
        settled => settled,
    };
    while let Ok(Step::Later(again)) = outcome {
        tokio::time::sleep(Duration::from_millis(5)).await;
        outcome = again(&mut zotero.lock(), Save { target: 0, fault });
    }
    if request.path.ends_with("/workflows/submit") {
        tokio::spawn(crate::workflows::keep_moving(zotero.clone()));
    }
    let Some(reply) = conclude(&mut zotero.lock(), outcome, claimed) else {
        return Delivery::Nothing;
    };
    deliver(&zotero, &request, reply, fault).await
}

fn begin(
    zotero: &mut Zotero,
    request: &Request,
    refusal: Option<Failure>,
    claimed: &mut Option<String>,
) -> Outcome {
    if zotero.dialect.is_v2() && zotero.traffic.open > MOST_CONNECTIONS {
        return Ok(Step::HangUp);
    }
    refusal.map_or_else(|| routes::dispatch(zotero, request, claimed), Err)
}

/// The answer, if there is one, which is also stored under the request's operation id.
fn conclude(zotero: &mut Zotero, outcome: Outcome, claimed: Option<String>) -> Option<Reply> {
    let reply = match outcome {
        Ok(Step::Reply(reply)) => Some(reply),
        Ok(_) => None,
        Err(failure) => Some(failure.reply(zotero.dialect)),
    };
    if let Some(id) = claimed {
        zotero.operations.settle(&id, reply.as_ref());
    }
    reply
}

async fn write(
    zotero: &Shared,
    request: &Request,
    mut step: Step,
    fault: Option<Fault>,
) -> Outcome {
    let (id, dialog) = zotero.lock().prompts.ask(request)?;
    let mut answer = dialog.await.unwrap_or_default();
    zotero.lock().prompts.conclude(id, answer.approved)?;
    if let Step::Claim(claim) = step {
        step = claim(&mut zotero.lock(), Save { target: 0, fault })?;
    }
    let stall_at = fault.and_then(Fault::stalls_at);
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
        let zotero = &mut zotero.lock();
        if target == 1 {
            zotero.reach(Moment::Saving, request);
        }
        step = save(zotero, Save { target, fault })?;
        zotero.reach(Moment::Saved, request);
    }
    Ok(step)
}
