//! How a run moves from phase to phase, and what each move sets off.

use jiff::Timestamp;
use serde_json::json;

use super::products;
use crate::fault::Save;
use crate::state::workflows::run::{Phase, Run};
use crate::zotero::Zotero;
use crate::{Job, Workflow, js};

pub fn enter(zotero: &mut Zotero, index: usize, phase: Phase, at: Timestamp) {
    let run = &mut zotero.workflows.runs[index];
    let resumed = run.started && phase == Phase::Running;
    (run.phase, run.moved) = (phase, at);
    run.started |= phase == Phase::Running;
    let run = run.clone();
    if phase == Phase::Done {
        write_results(zotero, &run);
    } else if run.is_visible() && !resumed {
        announce(zotero, &run);
    }
}

/// Records that `run` has entered its current phase.
fn announce(zotero: &mut Zotero, run: &Run) {
    let (of_run, of_skill_run) = match run.phase {
        Phase::Running => ("started", Some("started")),
        Phase::Waiting => ("waiting", Some("waiting_user")),
        Phase::Reported => ("completed", Some("completed")),
        ended => (ended.state(), None),
    };
    let of_skill_runs = run
        .skill_runs()
        .into_iter()
        .filter_map(|id| Some((format!("skill_run.{}", of_skill_run?), Some(id))));
    for (kind, skill_run) in of_skill_runs.chain([(format!("workflow.run.{of_run}"), None)]) {
        let handles = js::defined(json!({"workflowRunId": run.id, "skillRunId": skill_run}));
        let event = json!({
            "eventId": format!("hb-notification-{}", zotero.workflows.events.len() + 1),
            "type": kind, "createdAt": js::iso(run.moved), "state": run.phase.state(),
            "liveness": run.phase.liveness(), "summary": format!("{}: {of_run}", run.workflow.label),
            "relatedHandles": handles, "acknowledgedAt": null,
        });
        zotero.workflows.events.push(js::merge(event, handles));
    }
}

fn write_results(zotero: &mut Zotero, run: &Run) {
    let result = run.reply.as_ref().map(|reply| json!({"reply": reply})).unwrap_or_default();
    for (target, item) in (1..).zip(&run.jobs) {
        let job = Job { item: *item, options: run.options.clone(), result: result.clone() };
        // A hook's failure is reported nowhere.
        let _ = apply(zotero, &run.workflow, &job, Save { target, fault: run.fault });
    }
    if run.workflow.reports {
        products::add_report(zotero, run);
    }
}

pub fn apply(
    zotero: &mut Zotero,
    workflow: &Workflow,
    job: &Job,
    save: Save,
) -> Result<(), String> {
    let item = job.item.and_then(|id| zotero.library.by_id(id));
    zotero.require_saveable(item.map_or(crate::MY_LIBRARY, |item| item.library_id), save)?;
    (workflow.hook)(&mut zotero.library, job)
}

/// Moves every run on by one phase.
pub fn step(zotero: &mut Zotero) {
    for index in 0..zotero.workflows.runs.len() {
        if let Some(phase) = zotero.workflows.runs[index].next() {
            enter(zotero, index, phase, zotero.now());
        }
    }
}

/// Takes a run that was just submitted as far as it gets unaided, since its caller may not poll.
pub async fn keep_moving(zotero: crate::zotero::Shared) {
    const PHASES: u32 = 3;
    let Some(pace) = zotero.lock().workflows.pace else { return };
    tokio::time::sleep(pace * PHASES).await;
    catch_up(&mut zotero.lock());
}

/// Moves every run as far as the clock has got.
pub fn catch_up(zotero: &mut Zotero) {
    let Some(pace) = zotero.workflows.pace else { return };
    for index in 0..zotero.workflows.runs.len() {
        while let Some(phase) = zotero.workflows.runs[index].next() {
            let due = zotero.workflows.runs[index].moved + pace;
            if due > zotero.now() {
                break;
            }
            enter(zotero, index, phase, due);
        }
    }
}

/// When Zotero quits, open runs fail, and results that were not yet written never are.
pub fn interrupt(zotero: &mut Zotero) {
    catch_up(zotero);
    for run in &mut zotero.workflows.runs {
        run.phase = match run.phase {
            Phase::Reported => Phase::Done,
            open if open.is_open() => Phase::Failed,
            ended => ended,
        };
    }
}
