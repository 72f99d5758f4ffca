//! Follows work that Zotero does by itself: a workflow's run, or an agent's results being applied.
//!
//! Such work writes with no call that Carrel could see, and a run reads `succeeded` before its writes
//! land, and even when they fail. So the selected items are read before it, and after it until they
//! stop changing. Each step is stored, so following goes on after a restart.

use carrel_common::{
    Category, Error, Result,
    api::{RunProgress, RunReport},
    catalog::{self, Handle, Operation},
    text,
};
use carrel_hosts::{Host, Kind, Wants, plugin::Plugin};
use carrel_model::{Followed, Head, HeldRequest, Lookup, Ref, Snapshot};
use jiff::{SignedDuration, Timestamp};
use serde_json::{Value, json};

use crate::{changes::changes, handles::handles_in};

pub const SUCCEEDED: &str = "succeeded";
const UNKNOWN: &str = "unknown";

const MAX_COMPARED: usize = 500;
/// The items count as settled once they have stood still for this long after a change,
const QUIET: SignedDuration = SignedDuration::from_millis(1_500);
/// or for this long with none.
pub const QUIET_UNCHANGED: SignedDuration = SignedDuration::from_secs(4);
pub const LONGEST_SETTLING: SignedDuration = SignedDuration::from_secs(60);

/// Reads the items that `asked` selects, as they are before the run.
pub async fn begin(
    host: &dyn Host,
    head: &Head,
    request: &HeldRequest,
    operation: &Operation,
    asked: &Value,
) -> Result<Followed> {
    let selected = asked["selection"]["items"].as_array().map_or(&[][..], Vec::as_slice);
    let mut items = Vec::<Ref>::new();
    for item in selected.iter().take(MAX_COMPARED) {
        let lookup = Lookup::parse(item)?;
        items.push(match lookup.as_ref() {
            Some(known) => known,
            None => host.identify(Kind::Item, &lookup).await?,
        });
    }
    let left_out = selected.len() - items.len();
    let more = text!("thing-more-item", n = left_out);
    let report = RunReport {
        proposal: head.id.to_string(),
        title: head.title.clone(),
        operation: operation.name.to_owned(),
        handles: Vec::new(),
        state: "queued".into(),
        progress: RunProgress::Running,
        items: items.len(),
        changes: Vec::new(),
        results: Vec::new(),
        remarks: Vec::from_iter((left_out > 0).then(|| text!("task-not-compared", items = more))),
    };
    let job = json!([asked["workflowId"].as_str().unwrap_or(&request.path), items]).to_string();
    let before = read(host, &items).await?;
    Ok(Followed { report, job, items, before, ended_at: None, moved_at: Timestamp::now() })
}

/// Fails if an item that may well exist cannot be read, since it would pass for one that is gone.
async fn read(host: &dyn Host, items: &[Ref]) -> Result<Snapshot> {
    let snapshot = host.read(&Wants::families(items)).await?;
    let mut failures = items.iter().filter_map(|item| snapshot.object(&item.into()).err());
    failures.find(|error| error.code != "item_not_found").map_or(Ok(snapshot), Err)
}

pub fn ids_of(run: &Followed, kind: Handle) -> Vec<String> {
    let of_kind = run.report.handles.iter().filter(|handle| handle.kind == kind.key());
    of_kind.map(|handle| handle.value.clone()).collect()
}

pub fn learn(run: &mut Followed, operation: &Operation, answer: &Value) {
    for (handle, _) in handles_in(operation, &Value::Null, answer).into_iter().rev() {
        if !run.report.handles.contains(&handle) {
            run.report.handles.push(handle);
        }
    }
}

async fn ask(run: &mut Followed, plugin: &Plugin, operation: &str, input: Value) -> Result<Value> {
    let operation = catalog::find(operation)?;
    let answer = match plugin.call(operation, &input).await {
        Err(error) if !may_pass(&error) => json!({"state": UNKNOWN, "status": UNKNOWN}),
        answer => answer?,
    };
    learn(run, operation, &answer);
    Ok(answer)
}

/// The receipt's status, and whether it is final.
pub async fn read_receipt(run: &mut Followed, plugin: &Plugin) -> Result<(String, bool)> {
    let input = json!({"agentRunId": ids_of(run, Handle::AgentRun).first()});
    let receipt = ask(run, plugin, "agent_run.receipt", input).await?;
    let status = receipt["status"].as_str().unwrap_or(UNKNOWN);
    let results = receipt["results"].as_array().into_iter().flatten();
    run.report.results = results.map(result_in_words).collect();
    Ok((status.to_owned(), status != "applying"))
}

/// The state of the least fortunate of its runs, and whether all have ended.
pub async fn read_runs(
    run: &mut Followed,
    plugin: &Plugin,
    may_resume: bool,
) -> Result<(String, bool)> {
    let mut states = Vec::new();
    for id in ids_of(run, Handle::Submission) {
        let input = json!({"submissionId": id});
        let queue = ask(run, plugin, "submission.get", input.clone()).await?;
        // A submission is forgotten once it has settled.
        for (units, state) in [("pending", "queued"), ("admitted", "running")] {
            states.extend((queue[units].as_u64() > Some(0)).then(|| state.to_owned()));
        }
        ask(run, plugin, "task.list", input).await?;
    }
    for id in ids_of(run, Handle::WorkflowRun) {
        let run = ask(run, plugin, "run.get", json!({"workflowRunId": id})).await?;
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

pub async fn compare(run: &mut Followed, host: &dyn Host, ended_at: Timestamp) -> Result<()> {
    let started = Timestamp::now();
    let overdue = started.duration_since(ended_at) > LONGEST_SETTLING;
    let after = match read(host, &run.items).await {
        Err(error) if overdue && !may_pass(&error) => {
            run.report.remarks.push(error.message);
            close(run, RunProgress::Unread);
            return Ok(());
        }
        after => after?,
    };
    let changes = changes(host, &run.items, &run.before, &after).await;
    let quiet = if changes.is_empty() { QUIET_UNCHANGED } else { QUIET };
    let still = changes == run.report.changes;
    if !still {
        (run.report.changes, run.moved_at) = (changes, Timestamp::now());
    }
    if overdue || run.items.is_empty() || (still && started.duration_since(run.moved_at) > quiet) {
        close(run, RunProgress::Compared);
    }
    Ok(())
}

pub fn close(run: &mut Followed, progress: RunProgress) {
    (run.report.progress, run.items, run.before) = (progress, Vec::new(), Snapshot::default());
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
