//! The inbox of run events. There is no push: callers poll it.

use serde_json::{Value, json};

use super::status;
use crate::handler::{Call, Outcome, Step};
use crate::zotero::Zotero;
use crate::{js, paging};

pub fn list(zotero: &mut Zotero, call: &Call) -> Outcome {
    let (events, query) = (&zotero.workflows.events, &call.query);
    let since = events.iter().position(|event| event["eventId"] == query["sinceEventId"]);
    let wanted = |event: &&Value| {
        let event = js::merge(
            (*event).clone(),
            json!({"acknowledged": event["acknowledgedAt"].is_string().to_string()}),
        );
        let filters = ["workflowRunId", "skillRunId", "type", "acknowledged"];
        filters.iter().all(|name| query.get(name).is_none_or(|value| *value == event[name]))
    };
    let mut rest = events.iter().skip(since.map_or(0, |index| index + 1)).filter(wanted);
    let page: Vec<_> =
        rest.by_ref().take(js::limit(&query["limit"], 25, paging::MOST_ROWS)).collect();
    Step::ok(js::defined(json!({
        "notifications": page, "nextSinceEventId": page.last().map(|event| &event["eventId"]),
        "returned": page.len(), "hasMore": rest.next().is_some(), "truncated": false,
    })))
}

pub fn acknowledge(zotero: &mut Zotero, call: &Call) -> Outcome {
    let body = call.body("invalid_request_body", "Notification")?;
    let (now, mut acknowledged, mut missing) = (js::now(), Vec::new(), Vec::new());
    for id in js::entries(&body["eventIds"]).iter().chain(body.get("eventId")) {
        match zotero.workflows.events.iter_mut().find(|event| event["eventId"] == *id) {
            Some(event) => {
                event["acknowledgedAt"] = json!(now);
                acknowledged.push(id);
            }
            None => missing.push(id),
        }
    }
    Step::ok(json!({"acknowledged": acknowledged, "missing": missing, "acknowledgedAt": now}))
}

/// A skill run's changes of state, which are no transcript.
pub fn of_skill_run(zotero: &mut Zotero, call: &Call) -> Outcome {
    status::find_skill_run(zotero, &call.id)?;
    let events = zotero.workflows.events.iter().filter(|event| event["skillRunId"] == call.id);
    Step::ok(paging::rows(zotero, "events", &call.query, events.cloned().collect())?)
}
