//! Following and steering runs: their tasks, their skill runs, cancelling and replying.

use serde_json::{Value, json};

use super::{conflict, missing, run};
use crate::handler::{Call, Outcome, Step};
use crate::http::Failure;
use crate::state::workflows::run::{Phase, Run};
use crate::zotero::Zotero;
use crate::{Item, js, paging};

const STATES: [&str; 7] =
    ["queued", "running", "waiting_user", "waiting_auth", "succeeded", "failed", "canceled"];
const FILTERS: [&str; 7] =
    ["workflowId", "backendId", "backendType", "requestId", "submissionId", "runId", "state"];

pub fn task_name(zotero: &Zotero, run: &Run, item: Option<u64>) -> String {
    let item = item.and_then(|id| zotero.library.by_id(id));
    item.map_or(run.workflow.label.clone(), Item::display_title)
}

/// Newest first. A task names its item, and never what changed.
pub fn tasks_of(zotero: &Zotero, run: &Run) -> Vec<Value> {
    let (backend, kind) = run.workflow.backend();
    let task = |(index, item): (usize, &Option<u64>)| {
        let (job, name) = (format!("job-{}", index + 1), task_name(zotero, run, *item));
        js::defined(json!({
            "id": format!("{}:{job}", run.id), "runId": run.id, "jobId": job,
            "submissionId": run.submission, "workflowId": run.workflow.id,
            "workflowLabel": run.workflow.label, "taskName": name, "state": run.phase.state(),
            "createdAt": js::iso(run.created), "updatedAt": js::iso(run.moved), "source": "active",
            "requestId": run.started.then(|| format!("{kind}-{}-{job}", run.id)),
            "targetParentID": item, "inputUnitIdentity": item.map(|id| format!("parent-id:{id}")),
            "inputUnitLabel": name, "providerId": kind, "requestKind": format!("{kind}.run.v1"),
            "backendId": backend, "backendType": kind, "backendBaseUrl": format!("local://{kind}"),
        }))
    };
    run.jobs.iter().enumerate().rev().map(task).collect()
}

fn skill_runs_of(zotero: &Zotero, run: &Run) -> Vec<Value> {
    let (backend, kind) = run.workflow.backend();
    let skill_run = |(id, item): (String, &Option<u64>)| {
        json!({
            "skillRunId": id, "workflowRunId": run.id, "workflowId": run.workflow.id,
            "taskName": task_name(zotero, run, *item), "state": run.phase.state(),
            "liveness": run.phase.liveness(), "updatedAt": js::iso(run.moved),
            "backendId": backend, "backendType": kind,
            "actions": {
                "canReply": run.phase == Phase::Waiting, "canConnect": false,
                "canCancelWorkflow": run.phase.is_open(), "isFailedRetriable": false,
            },
        })
    };
    run.skill_runs().into_iter().zip(&run.jobs).map(skill_run).collect()
}

fn summary_of(zotero: &Zotero, run: &Run) -> Value {
    let mut counts = json!({"total": run.jobs.len()});
    for state in STATES {
        counts[state] = json!(if state == run.phase.state() { run.jobs.len() } else { 0 });
    }
    let summary = json!({
        "runId": run.id, "found": true, "state": run.phase.state().trim_end_matches("_user"),
        "workflowId": run.workflow.id, "workflowLabel": run.workflow.label, "summary": counts,
        "updatedAt": js::iso(run.moved),
    });
    if zotero.dialect.is_early() {
        return summary;
    }
    let current = run.skill_runs().into_iter().next().filter(|_| run.phase.is_open());
    let later = json!({
        "workflowRunId": run.id, "liveness": run.phase.liveness(), "currentSkillRunId": current,
    });
    js::merge(summary, js::defined(later))
}

fn find(zotero: &Zotero, id: &str) -> Result<usize, Failure> {
    let found = zotero.workflows.runs.iter().position(|run| run.id == id && run.is_visible());
    found.ok_or_else(|| missing("workflow_run_not_found", "runId", id))
}

pub fn get(zotero: &mut Zotero, call: &Call) -> Outcome {
    let run = &zotero.workflows.runs[find(zotero, &call.id)?];
    let mut status = js::merge(summary_of(zotero, run), json!({"tasks": tasks_of(zotero, run)}));
    if !zotero.dialect.is_early() {
        let page = paging::page(zotero, &run.id, &call.query, skill_runs_of(zotero, run))?;
        status["skillRuns"] = page.rows.into();
        status["pagination"] = json!({"skillRuns": page.members});
    }
    Step::ok(status)
}

/// The rows of every run, newest first, that pass the query's filters.
fn gather(
    zotero: &Zotero,
    query: &Value,
    open_only: bool,
    rows: fn(&Zotero, &Run) -> Vec<Value>,
) -> Vec<Value> {
    let runs = zotero.workflows.runs.iter().rev();
    let runs = runs.filter(|run| run.is_visible() && (run.phase.is_open() || !open_only));
    let wanted =
        |row: &Value| FILTERS.iter().all(|name| query.get(name).is_none_or(|v| *v == row[name]));
    runs.flat_map(|run| rows(zotero, run)).filter(wanted).collect()
}

pub fn tasks(zotero: &mut Zotero, call: &Call) -> Outcome {
    let open_only = call.query["activeOnly"] == "true" || call.query["includeHistory"] == "false";
    let tasks = gather(zotero, &call.query, open_only, tasks_of);
    if zotero.dialect.is_early() {
        return Step::ok(json!({"tasks": tasks}));
    }
    Step::ok(paging::rows(zotero, "items", &call.query, tasks)?)
}

pub fn active_tasks(zotero: &mut Zotero, call: &Call) -> Outcome {
    let tasks = gather(zotero, &call.query, true, tasks_of);
    Step::ok(paging::rows(zotero, "tasks", &call.query, tasks)?)
}

pub fn runs(zotero: &mut Zotero, call: &Call) -> Outcome {
    let runs = gather(zotero, &call.query, false, |zotero, run| vec![summary_of(zotero, run)]);
    Step::ok(paging::rows(zotero, "runs", &call.query, runs)?)
}

pub fn skill_runs(zotero: &mut Zotero, call: &Call) -> Outcome {
    let skill_runs = gather(zotero, &call.query, false, skill_runs_of);
    Step::ok(paging::rows(zotero, "skillRuns", &call.query, skill_runs)?)
}

/// `accepted` means requested: only an agent's run is really stopped.
pub fn cancel(zotero: &mut Zotero, call: &Call) -> Outcome {
    let index = find(zotero, &call.id)?;
    Step::write(move |zotero, _| {
        let run = zotero.workflows.runs[index].clone();
        let stops = run.workflow.uses_agent() && run.phase.is_open();
        if stops {
            run::enter(zotero, index, Phase::Canceled, zotero.now());
        }
        Step::ok(json!({
            "accepted": true, "workflowRunId": run.id, "cancelRequestedAt": js::now(),
            "affectedSkillRuns": if stops { skill_runs_of(zotero, &run) } else { Vec::new() },
            "permission": zotero.prompts.granted,
        }))
    })
}

/// A skill run, and the index of its run.
pub fn find_skill_run(zotero: &Zotero, id: &str) -> Result<(usize, Value), Failure> {
    let mut runs = zotero.workflows.runs.iter().enumerate().filter(|(_, run)| run.is_visible());
    let found = runs.find_map(|(index, run)| {
        Some((index, skill_runs_of(zotero, run).into_iter().find(|row| row["skillRunId"] == id)?))
    });
    found.ok_or_else(|| missing("skill_run_not_found", "skillRunId", id))
}

pub fn skill_run(zotero: &mut Zotero, call: &Call) -> Outcome {
    Step::ok(find_skill_run(zotero, &call.id)?.1)
}

/// No prompt guards a reply, though the agent then writes. One reply serves all jobs of a run.
pub fn reply(zotero: &mut Zotero, call: &Call) -> Outcome {
    let message = js::text_or(&call.body("invalid_request_body", "Reply")?["message"], "");
    let (index, _) = find_skill_run(zotero, &call.id)?;
    if message.is_empty() {
        return Err(Failure::invalid("invalid_request_body", "message is required"));
    }
    if zotero.workflows.runs[index].phase != Phase::Waiting {
        return Err(conflict("skill_run_not_waiting", "The skill run is not waiting for a reply"));
    }
    zotero.workflows.runs[index].reply = Some(message);
    run::enter(zotero, index, Phase::Running, zotero.now());
    skill_run(zotero, call)
}

/// The demo's agent never loses its connection, so there is never one to restore.
pub fn connect(zotero: &mut Zotero, call: &Call) -> Outcome {
    find_skill_run(zotero, &call.id)?;
    Err(conflict("skill_run_not_recoverable", "The skill run cannot be reconnected"))
}
