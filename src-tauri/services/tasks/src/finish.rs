//! Ends a task, and leaves its evidence behind.

use std::sync::Arc;

use carrel_bundles::ABANDONED;
use carrel_common::{
    Error, Result, Text,
    api::{Diagnostic, ProposalState, RunReport, TaskResult, TaskStatus},
    text,
};
use carrel_model::{Event, ProposalId, Task, blocking};
use indexmap::IndexMap;
use jiff::Timestamp;
use serde_json::json;

use crate::{Tasks, choose_journey, record::Record, runs::SUCCEEDED};

const HANDLES_REPORTED: usize = 50;

impl Tasks {
    /// A task that is given up takes its agents' pending proposals with it.
    pub fn withdrawn_by_ending(&self, id: &str, status: TaskStatus) -> Result<Vec<ProposalId>> {
        if status == TaskStatus::Completed {
            return Ok(Vec::new());
        }
        let heads = self
            .ledger
            .heads_of(id)?
            .into_iter()
            .filter(|head| head.state == ProposalState::Pending && !head.is_researchers());
        Ok(heads.map(|head| head.id).collect())
    }

    /// Finishing again with the same status answers the same result, so that an agent can safely retry.
    pub async fn finish_task(
        self: &Arc<Self>,
        id: &str,
        status: TaskStatus,
        summary: &str,
        journey: Option<&str>,
    ) -> Result<TaskResult> {
        self.end(id, status, summary, journey, None).await
    }

    /// `remark` joins the task's diagnostics.
    async fn end(
        self: &Arc<Self>,
        id: &str,
        status: TaskStatus,
        summary: &str,
        journey: Option<&str>,
        remark: Option<Diagnostic>,
    ) -> Result<TaskResult> {
        if status == TaskStatus::Completed {
            self.catch_up_with_runs(id).await?;
        }
        let _one_at_a_time = self.finishing.lock().await;
        let mut task = self.ledger.task(id)?;
        let refuse =
            |message: String, hint: &str| Err(Error::invalid("invalid_task", message, hint));
        match task.status {
            _ if task.implicit => {
                return refuse(
                    "The task that gathers calls outside any task never ends.".into(),
                    "Use `carrel task start`.",
                );
            }
            _ if status == TaskStatus::Open => {
                return refuse(
                    "open is not an ending.".into(),
                    "Use completed, canceled or failed.",
                );
            }
            TaskStatus::Open => {}
            ended if ended == status => return Ok(self.result(task)),
            _ => {
                let message = text!("tasks-task-already-ended-another", id);
                return Err(Error::invalid(
                    "invalid_task",
                    message,
                    text!("tasks-see-carrel-task-show"),
                ));
            }
        }
        task.summary = Some(self.accept_text("summary", summary)?);
        choose_journey(&mut task, journey)?;
        self.recorder.try_flush().await?;
        let record = self.record_of(task.clone())?;
        if status == TaskStatus::Completed {
            let missing = record.missing_proof();
            if !missing.is_empty() {
                let message = format!(
                    "The task cannot be completed yet. {}",
                    Text::sentences(missing.clone())
                );
                let hint = "Supply what is missing, or finish it as canceled or failed.";
                return Err(Error::invalid("proof_missing", message, hint)
                    .with_details(json!({"missing": missing})));
            }
        }
        for proposal in self.withdrawn_by_ending(id, status)? {
            self.review.withdraw(&proposal)?;
        }
        if !task.journey_chosen {
            let ending = status == TaskStatus::Completed;
            task.journey = record.observed_journey(ending).map(|journey| journey.id.clone());
        }
        (task.status, task.finished_at) = (status, Some(Timestamp::now()));
        task.diagnostics = diagnostics(&self.record_of(task.clone())?);
        task.diagnostics.extend(remark);
        let (tasks, ended) = (self.clone(), task.clone());
        task.bundle_sha256 = Some(blocking(move || tasks.write_evidence(ended)).await?);
        let mut open = self.open.lock();
        self.ledger.save_task(&task)?;
        open.remove(id);
        self.events.announce(Event::Tasks);
        Ok(self.result(task))
    }

    /// The researcher's way to end a task that its agent has left open.
    pub async fn abandon_task(self: &Arc<Self>, id: &str) -> Result<()> {
        let summary = text!("task-ended-by-researcher");
        let remark = Diagnostic { code: ABANDONED.into(), message: summary.to_string() };
        self.end(id, TaskStatus::Canceled, &summary, None, Some(remark)).await.map(drop)
    }

    fn result(&self, task: Task) -> TaskResult {
        let evidence_file = self.evidence_file(&task.id);
        TaskResult {
            status: task.status,
            summary: task.summary.unwrap_or_default(),
            evidence_file,
            diagnostics: task.diagnostics,
        }
    }
}

/// What went wrong on the way and, for a task that did not complete, the handles to pick it up by.
fn diagnostics(record: &Record) -> Vec<Diagnostic> {
    let mut failures = IndexMap::<_, usize>::new();
    for fact in &record.facts {
        if let Some(code) = &fact.error {
            *failures.entry((code.clone(), &fact.operation)).or_default() += 1;
        }
    }
    let mut all: Vec<_> = failures
        .into_iter()
        .map(|((code, operation), times)| Diagnostic {
            code,
            message: format!(
                "{operation} failed {times} time{}.",
                if times == 1 { "" } else { "s" }
            ),
        })
        .collect();
    for head in record
        .proposals
        .iter()
        .map(|it| it.head.clone())
        .filter(|head| head.state != ProposalState::Applied)
    {
        let said = head
            .feedback
            .or(head.cause.map(|cause| cause.message.into()))
            .map(|said| format!(" {said}"));
        let state = head.state.name();
        all.push(Diagnostic {
            code: format!("proposal_{state}"),
            message: format!("Proposal {} is {state}.{}", head.id, said.unwrap_or_default()),
        });
    }
    all.extend(record.done_before().into_iter().map(|it| Diagnostic {
        code: "done_before".into(),
        message: format!("This was already done by task {}, in proposal {}.", it.task, it.proposal),
    }));
    all.extend(record.runs.iter().filter_map(|run| doubt_about(&run.report)));
    if record.task.status != TaskStatus::Completed {
        let handles = record.handles.iter().rev().take(HANDLES_REPORTED);
        all.extend(handles.map(|(handle, _)| Diagnostic {
            code: "handle".into(),
            message: format!("{} {}", handle.kind, handle.value),
        }));
    }
    all
}

fn doubt_about(run: &RunReport) -> Option<Diagnostic> {
    let (code, words) = if run.state != SUCCEEDED {
        (format!("run_{}", run.state), format!("{}. {}", run.state, run.results.join("; ")))
    } else if run.items > 0 && run.changes.is_empty() {
        (
            "run_changed_nothing".into(),
            "succeeded, but none of its items was seen to change.".into(),
        )
    } else {
        return None;
    };
    Some(Diagnostic { code, message: format!("{}: {}", run.title, words.trim_end()) })
}
