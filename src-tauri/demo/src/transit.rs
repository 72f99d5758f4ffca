//! What happens to a request on either Bridge: it is counted, it may stall, and its answer may be
//! changed or lost.

use tokio::sync::oneshot;

use crate::http::Reply;
use crate::http::wire::Delivery;
use crate::zotero::Shared;
use crate::{Fault, Moment, Request};

/// Counts a request as unanswered for as long as it lives.
pub struct InFlight(Shared);

impl InFlight {
    pub async fn begin(zotero: &Shared, request: &Request) -> Self {
        zotero.lock().traffic.begin(request);
        let in_flight = Self(zotero.clone());
        zotero.lock().reach(Moment::Arrived, request);
        // Requests that arrived together are all counted before the first is answered.
        tokio::task::yield_now().await;
        in_flight
    }
}

impl Drop for InFlight {
    fn drop(&mut self) {
        self.0.lock().traffic.open -= 1;
    }
}

/// What becomes of an answer that is ready, given the fault ordered for its write.
pub async fn deliver(
    zotero: &Shared,
    request: &Request,
    mut reply: Reply,
    fault: Option<Fault>,
) -> Delivery {
    zotero.lock().reach(Moment::Answering, request);
    if let Some(rewrite) = &mut zotero.lock().faults.rewriter {
        let mut body = reply.body.to_vec();
        rewrite(request, &mut body);
        reply.body = body.into();
    }
    match fault {
        Some(Fault::ReplyLost) => Delivery::Nothing,
        Some(Fault::ReplyCutShort) => Delivery::CutShort(reply),
        Some(Fault::StallAfterCommit) if !stall(zotero).await => Delivery::Nothing,
        _ if zotero.lock().faults.cuts_next_answer() => Delivery::CutShort(reply),
        _ => Delivery::Whole(reply),
    }
}

/// Resolves to true when the test releases the stall, and to false when Zotero quits.
pub fn stall(zotero: &Shared) -> impl Future<Output = bool> + use<> {
    let (release, released) = oneshot::channel();
    zotero.lock().memory.stalled.push(release);
    async { released.await.is_ok() }
}
