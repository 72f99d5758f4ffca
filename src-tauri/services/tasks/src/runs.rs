//! Follows work that Zotero does by itself: a workflow's run, or an agent's results being applied.
//!
//! Such work writes with no call that Carrel could see, and a run reads `succeeded` before its writes
//! land, and even when they fail. So the selected items are read before it, and after it until they
//! stop changing. Each step is stored, so following goes on after a restart.

use std::{sync::Arc, time::Duration};

use carrel_common::{
    Category, Error, Result,
    api::{RunProgress, RunReport, TaskStatus},
    catalog::{self, Handle},
};
use jiff::{SignedDuration, Timestamp};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::{observe::handles_in, snapshot::Snapshot};
use crate::{
    Desk, Event,
    bridge::{Bridge, Lookup, Ref},
    desk::send,
    review::{Action, Head},
    words::count,
};

pub const SUBMIT: &str = "workflow.submit";
pub const APPLY: &str = "agent_run.apply";
pub const SUCCEEDED: &str = "succeeded";
const UNKNOWN: &str = "unknown";

const MAX_COMPARED: usize = 500;
const FIRST_PAUSE: Duration = Duration::from_millis(250);
const LONGEST_PAUSE: Duration = Duration::from_secs(5);
/// The items count as settled once they have stood still for this long after a change,
const QUIET: SignedDuration = SignedDuration::from_millis(1_500);
/// or for this long with none.
const QUIET_UNCHANGED: SignedDuration = SignedDuration::from_secs(4);
const LONGEST_SETTLING: SignedDuration = SignedDuration::from_secs(60);

/// Part of the ledger's format.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Followed {
    pub report: RunReport,
    /// The same for a second attempt at the same job.
    pub job: String,
    /// Emptied once the comparison is made.
    before: Vec<Snapshot>,
    /// When the host first called it ended.
    pub ended_at: Option<Timestamp>,
    /// When the items were last seen to move.
    pub moved_at: Timestamp,
}

impl Followed {
    pub fn is_open(&self) -> bool {
        matches!(self.report.progress, RunProgress::Running | RunProgress::Settling)
    }

    pub fn ids(&self, kind: Handle) -> Vec<String> {
        let of_kind = self.report.handles.iter().filter(|handle| handle.kind == kind.key());
        of_kind.map(|handle| handle.value.clone()).collect()
    }

    fn learn(&mut self, operation: &str, answer: &Value) {
        for (handle, _) in handles_in(operation, &Value::Null, answer).into_iter().rev() {
            if !self.report.handles.contains(&handle) {
                self.report.handles.push(handle);
            }
        }
    }

    async fn ask(&mut self, bridge: &Bridge, operation: &str, input: Value) -> Result<Value> {
        let answer = match send(bridge, catalog::find(operation)?, &input).await {
            Err(error) if !may_pass(&error) => json!({"state": UNKNOWN, "status": UNKNOWN}),
            answer => answer?,
        };
        self.learn(operation, &answer);
        Ok(answer)
    }

    /// The receipt's status, and whether it is final.
    async fn read_receipt(&mut self, bridge: &Bridge) -> Result<(String, bool)> {
        let input = json!({"agentRunId": self.ids(Handle::AgentRun).first()});
        let receipt = self.ask(bridge, "agent_run.receipt", input).await?;
        let status = receipt["status"].as_str().unwrap_or(UNKNOWN);
        let results = receipt["results"].as_array().into_iter().flatten();
        self.report.results = results.map(result_in_words).collect();
        Ok((status.to_owned(), status != "applying"))
    }

    /// The state of the least fortunate of its runs, and whether all have ended.
    async fn read_runs(&mut self, bridge: &Bridge, may_resume: bool) -> Result<(String, bool)> {
        let mut states = Vec::new();
        for id in self.ids(Handle::Submission) {
            let input = json!({"submissionId": id});
            let queue = self.ask(bridge, "submission.get", input.clone()).await?;
            // A submission is forgotten once it has settled.
            for (units, state) in [("pending", "queued"), ("admitted", "running")] {
                states.extend((queue[units].as_u64() > Some(0)).then(|| state.to_owned()));
            }
            self.ask(bridge, "task.list", input).await?;
        }
        for id in self.ids(Handle::WorkflowRun) {
            let run = self.ask(bridge, "run.get", json!({"workflowRunId": id})).await?;
            let paused = may_resume && run["liveness"] == "failed_retriable";
            let state = if paused { "waiting" } else { run["state"].as_str().unwrap_or(UNKNOWN) };
            states.push(state.to_owned());
        }
        let first = |among: &[&'static str]| {
            among.iter().copied().find(|wanted| states.iter().any(|state| state == wanted))
        };
        let open = first(&["waiting", "running", "queued"]);
        let end = first(&["failed", "canceled", UNKNOWN, SUCCEEDED]).unwrap_or(UNKNOWN);
        Ok((open.unwrap_or(end).to_owned(), open.is_none()))
    }

    async fn compare(&mut self, bridge: &Bridge, ended_at: Timestamp) -> Result<()> {
        let started = Timestamp::now();
        let overdue = started.duration_since(ended_at) > LONGEST_SETTLING;
        let items = self.before.iter().map(|before| before.item().clone()).collect();
        let after = match Snapshot::of_all(bridge, items).await {
            Err(error) if overdue && !may_pass(&error) => {
                self.report.remarks.push(error.message);
                self.close(RunProgress::Unread);
                return Ok(());
            }
            after => after?,
        };
        let mut changes = Vec::new();
        for (before, after) in self.before.iter().zip(&after) {
            changes.extend(before.changes_to(after, bridge).await);
        }
        let quiet = if changes.is_empty() { QUIET_UNCHANGED } else { QUIET };
        let still = changes == self.report.changes;
        if !still {
            (self.report.changes, self.moved_at) = (changes, Timestamp::now());
        }
        if overdue || after.is_empty() || (still && started.duration_since(self.moved_at) > quiet) {
            self.close(RunProgress::Compared);
        }
        Ok(())
    }

    fn close(&mut self, progress: RunProgress) {
        (self.report.progress, self.before) = (progress, Vec::new());
    }
}

/// Whether Zotero could not be asked, rather than had no answer.
fn may_pass(error: &Error) -> bool {
    matches!(error.category, Category::Connection | Category::Auth | Category::Config)
        || error.code == "not_a_bridge"
}

fn result_in_words(result: &Value) -> String {
    let text = |value: &Value| value.as_str().or(value["message"].as_str()).map(str::to_owned);
    let parts = ["status", "error", "errorCode", "safeNextAction"].map(|name| text(&result[name]));
    let said: Vec<_> = parts.into_iter().flatten().collect();
    format!("{}: {}", text(&result["agentRequestId"]).unwrap_or_default(), said.join(". "))
}

impl Desk {
    /// Reads the items that an operation is about to work on, if it is one that Carrel follows.
    pub(crate) async fn read_before_run(
        &self,
        bridge: &Bridge,
        head: &Head,
        action: &Action,
    ) -> Result<()> {
        let Some((operation, input)) = action.classified() else { return Ok(()) };
        let asked = match (operation.name, input["agentRunId"].as_str()) {
            (SUBMIT, _) => input.clone(),
            (APPLY, Some(id)) => self.about_handle(id)?,
            _ => return Ok(()),
        };
        let (selection, workflow) = (&asked["selection"], &asked["workflowId"]);
        let selected = selection["items"].as_array().map_or(&[][..], Vec::as_slice);
        let mut items = Vec::<Ref>::new();
        for item in selected.iter().take(MAX_COMPARED) {
            let lookup = Lookup::parse(item)?;
            items.push(match lookup.as_ref() {
                Some(known) => known,
                None => bridge.item(&lookup).await?.reference,
            });
        }
        let left_out = selected.len() - items.len();
        let report = RunReport {
            proposal: head.id.clone(),
            title: head.title.clone(),
            operation: operation.name.to_owned(),
            handles: Vec::new(),
            state: "queued".into(),
            progress: RunProgress::Running,
            items: items.len(),
            changes: Vec::new(),
            results: Vec::new(),
            remarks: Vec::from_iter(
                (left_out > 0).then(|| format!("Not compared: {}.", count(left_out, "more item"))),
            ),
        };
        let job = json!([workflow.as_str().unwrap_or(&action.path), items]).to_string();
        let before = Snapshot::of_all(bridge, items).await?;
        let mut run = Followed { report, job, before, ended_at: None, moved_at: Timestamp::now() };
        run.learn(operation.name, &input);
        self.ledger.save_run(&run)
    }

    /// Polls while any run is open, and otherwise sleeps until a proposal changes.
    pub(crate) fn follow_runs(self: &Arc<Self>) {
        let (desk, mut events) = (Arc::downgrade(self), self.subscribe());
        tokio::spawn(async move {
            let mut pause = FIRST_PAUSE;
            while let Some(desk) = desk.upgrade() {
                let open = desk.advance_runs().await;
                drop(desk);
                if open.is_empty() {
                    Event::proposal_changed(&mut events).await;
                    pause = FIRST_PAUSE;
                } else {
                    let settling = open
                        .iter()
                        .filter_map(|run| run.ended_at)
                        .any(|at| Timestamp::now().duration_since(at) < LONGEST_SETTLING);
                    pause =
                        if settling { 2 * FIRST_PAUSE } else { LONGEST_PAUSE.min(pause * 3 / 2) };
                    tokio::time::sleep(pause).await;
                }
            }
        });
    }

    /// Waits for the task's ended runs to settle: its agent has rightly heard that they ended.
    pub(super) async fn catch_up_with_runs(&self, task: &str) -> Result<()> {
        let is_settling = |run: &Followed| run.report.progress == RunProgress::Settling;
        let waiting = async {
            while self.ledger.runs_of(task)?.iter().any(Followed::is_open) {
                self.advance_runs().await;
                if !self.ledger.runs_of(task)?.iter().any(is_settling) {
                    break;
                }
                tokio::time::sleep(2 * FIRST_PAUSE).await;
            }
            Ok(())
        };
        tokio::time::timeout(QUIET_UNCHANGED.unsigned_abs() * 4, waiting).await.unwrap_or(Ok(()))
    }

    /// Takes each open run one step on, and answers those that are still open.
    async fn advance_runs(&self) -> Vec<Followed> {
        let _one_at_a_time = self.open_tasks.following.lock().await;
        let mut runs = self.ledger.open_runs().unwrap_or_default();
        for run in &mut runs {
            if let Err(error) = self.advance(run).await {
                tracing::debug!(%error, "a run could not be read, and will be tried again");
            }
        }
        runs.retain(Followed::is_open);
        runs
    }

    async fn advance(&self, run: &mut Followed) -> Result<()> {
        let earlier = run.report.clone();
        let proposal = self.ledger.proposal(&run.report.proposal)?;
        match (self.connections.get(&proposal.head.connection), run.ended_at) {
            (Err(removed), _) => {
                run.report.remarks.push(removed.message);
                run.close(RunProgress::Unread);
            }
            (Ok(connection), Some(ended_at)) => run.compare(&connection.bridge, ended_at).await?,
            (Ok(connection), None) => {
                for (_, answer) in self.ledger.answers(&proposal.head.id)? {
                    run.learn(&earlier.operation, &answer);
                }
                let (state, ended) = if earlier.operation == APPLY {
                    run.read_receipt(&connection.bridge).await?
                } else {
                    let task = self.ledger.task(&proposal.head.task)?;
                    let may_resume = task.status == TaskStatus::Open && !task.implicit;
                    run.read_runs(&connection.bridge, may_resume).await?
                };
                run.report.state = state;
                if ended {
                    run.moved_at = Timestamp::now();
                    (run.ended_at, run.report.progress) =
                        (Some(run.moved_at), RunProgress::Settling);
                }
            }
        }
        if run.report != earlier {
            self.ledger.save_run(run)?;
            self.announce(Event::Tasks);
        }
        Ok(())
    }
}
