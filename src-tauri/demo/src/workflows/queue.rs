//! The host's queue, where an agent's run waits before it has an id. A submission's units start
//! and stop together.

use serde_json::{Value, json};

use super::{conflict, missing, run, status};
use crate::handler::{Call, Outcome, Step};
use crate::state::workflows::run::{Phase, Run};
use crate::zotero::Zotero;
use crate::{js, paging};

fn units(zotero: &Zotero, run: &Run) -> Vec<Value> {
    let Some(submission) = &run.submission else { return Vec::new() };
    let (backend, kind) = run.workflow.backend();
    let unit = |(number, item): (usize, &Option<u64>)| {
        json!({
            "queueId": format!("queue-{submission}-{number}"), "submissionId": submission,
            "unitId": format!("unit-{number}"), "taskName": status::task_name(zotero, run, *item),
            "memberCount": 1, "backendId": backend, "backendType": kind,
            "canCancel": run.phase == Phase::Queued,
        })
    };
    (1..).zip(&run.jobs).map(unit).collect()
}

pub fn list(zotero: &mut Zotero, call: &Call) -> Outcome {
    let waiting = zotero.workflows.runs.iter().filter(|run| run.phase == Phase::Queued);
    let units = waiting.flat_map(|run| units(zotero, run)).collect();
    Step::ok(paging::rows(zotero, "units", &call.query, units)?)
}

pub fn cancel(zotero: &mut Zotero, call: &Call) -> Outcome {
    let holds = |run: &Run| {
        run.phase == Phase::Queued
            && units(zotero, run).iter().any(|unit| unit["queueId"] == call.id)
    };
    let index = zotero.workflows.runs.iter().position(holds);
    let index =
        index.ok_or_else(|| conflict("queue_unit_not_pending", "The unit is not waiting"))?;
    run::enter(zotero, index, Phase::Canceled, zotero.now());
    Step::ok(json!({"status": "canceled", "queueId": call.id}))
}

/// A submission is forgotten once it has settled, so a 404 is no proof of failure.
pub fn submission(zotero: &mut Zotero, call: &Call) -> Outcome {
    let mut open = zotero.workflows.runs.iter().filter(|run| run.phase.is_open());
    let run = open.find(|run| run.submission.as_ref() == Some(&call.id));
    let run =
        run.ok_or_else(|| missing("workflow_submission_not_found", "submissionId", &call.id))?;
    let admitted = if run.started { run.jobs.len() } else { 0 };
    let (backend, kind) = run.workflow.backend();
    let head = json!({
        "submissionId": call.id, "workflowId": run.workflow.id, "workflowLabel": run.workflow.label,
        "backendId": backend, "backendType": kind, "initiallySkipped": 0,
        "pending": run.jobs.len() - admitted, "admitted": admitted, "settled": 0,
    });
    Step::ok(js::merge(head, paging::rows(zotero, "units", &call.query, units(zotero, run))?))
}
