//! Handoffs: the caller gets a zip, does the work itself, and has its results applied once.

use std::path::Path;

use serde_json::{Value, json};

use super::catalog::{self, Asked};
use super::package::{self, Entry, json_entry};
use super::{conflict, missing, run};
use crate::fault::Save;
use crate::handler::{Call, Outcome, Step};
use crate::http::Failure;
use crate::library::normalise::pattern;
use crate::state::operations::RETENTION;
use crate::state::workflows::handoff::{Handoff, State};
use crate::zotero::Zotero;
use crate::{File, Job, Workflow, js, paging};

const GUIDES: [(&str, &str); 3] = [
    ("INSTRUCTIONS.md", "Read selection/context.json, then work on each selected paper.\n"),
    ("workflow-protocol.md", "A result holds `markdown` for a digest, or `tags` for tagging.\n"),
    ("APPLY-BACK.md", "Write each result where its output-contract.json says, then apply it.\n"),
];

fn contract(workflow: &Workflow, index: usize) -> Value {
    let namespace = format!("{}-{}", workflow.id, index + 1);
    json!({
        "schema": "zotero-bridge.agent-run.output-contract.v1",
        "agentRequestId": format!("req-{:03}-{namespace}", index + 1), "requestIndex": index,
        "namespace": namespace, "resultJsonPath": format!("result/{namespace}/result.json"),
        "bundlePath": format!("bundle/{namespace}"),
        "expectedBundleManifestPath": format!("bundle/{namespace}/manifest.json"),
        "acceptedBundleKinds": ["local_path"],
    })
}

/// The selection's description, followed by copies of its files.
fn selection_entries(zotero: &Zotero, jobs: &[Option<u64>]) -> Result<Vec<Entry>, Failure> {
    let items = jobs.iter().flatten().map(|id| crate::flat::shapes::summary_of_id(zotero, *id));
    let context = json!({"items": items.collect::<Result<Value, _>>()?});
    let attachments =
        jobs.iter().flatten().flat_map(|id| zotero.library.live_children(*id, "attachment"));
    let stored = attachments.filter_map(|item| Some((item.field("filename"), item.file.clone()?)));
    let copies = (1..).zip(stored).map(|(number, (name, file))| {
        let name = pattern!("[^A-Za-z0-9._-]+").replace_all(name, "-");
        (format!("selection/files/{number:03}-{name}"), file)
    });
    Ok([json_entry("selection/context.json", &context)].into_iter().chain(copies).collect())
}

fn contracts(handoff: &Handoff) -> Vec<Value> {
    (0..handoff.jobs.len()).map(|index| contract(&handoff.workflow, index)).collect()
}

fn request_entries(handoff: &Handoff, id: &str, prefix: &str) -> Vec<Entry> {
    let context = json!({
        "schema": "zotero-bridge.agent-run.context.v1", "agentRunId": id,
        "workflowId": handoff.workflow.id, "expiresAt": js::iso(handoff.expires),
        "requests": contracts(handoff),
        "applyEndpoint": format!("{prefix}/workflows/agent-runs/{id}/apply"),
        "applyCommand": format!("zotero-bridge workflow agent-apply {id}"),
    });
    let mut entries = vec![json_entry("agent-run/context.json", &context)];
    for (contract, item) in contracts(handoff).iter().zip(&handoff.jobs) {
        let folder = format!("agent-run/requests/{}", js::string(&contract["agentRequestId"]));
        let request = json!({"targetParentID": item, "parameter": handoff.options});
        entries.push(json_entry(&format!("{folder}/request.json"), &request));
        entries.push(json_entry(&format!("{folder}/output-contract.json"), contract));
    }
    entries
}

/// Nothing runs and nothing is asked. Plugin 0.5.6 gives a zip that cannot be applied.
pub fn prepare(zotero: &mut Zotero, call: &Call) -> Outcome {
    let asked = Asked::parse(zotero, call, "invalid_workflow_agent_run_request")?;
    if let Some(name) =
        ["workflowOptions", "providerProfile"].iter().find(|n| asked.body.get(n).is_some())
    {
        return asked.refuse(&format!("{name} is not accepted by workflow agent-run"));
    }
    if !catalog::required(&asked.workflow).is_empty() {
        return asked.refuse("a workflow with required options cannot be handed off");
    }
    let jobs = asked.jobs(zotero)?;
    let mut entries = selection_entries(zotero, &jobs)?;
    let mut answer = js::merge(asked.names(), description(&entries[1..], jobs.len()));
    entries.push(json_entry("workflow/workflow.json", &catalog::entry(&asked.workflow)));
    entries.extend(GUIDES.map(|(path, text)| (path.to_owned(), File::new(text))));
    let name = format!("{}-agent-run.zip", asked.workflow.id);
    if !zotero.dialect.is_early() {
        let (id, expires) = (format!("agent-run-{}", js::random_hex(12)), zotero.now() + RETENTION);
        let lease = json!({
            "agentRunId": id, "expiresAt": js::iso(expires), "requestCount": jobs.len(),
            "bundleInspectCommand": format!("zotero-bridge workflow agent-bundle inspect --bundle {name}"),
        });
        answer = js::merge(answer, lease);
        let options = asked.options().into();
        let handoff =
            Handoff { workflow: asked.workflow, options, jobs, expires, state: State::Prepared };
        entries.extend(request_entries(&handoff, &id, zotero.dialect.prefix()));
        zotero.workflows.handoffs.insert(id, handoff);
    }
    answer["bundle"] = package::offer(zotero, &name, "file", &entries)?;
    if let Some(file) = answer["bundle"]["file"].as_object_mut() {
        file.retain(|member, _| !matches!(member.as_str(), "sourceKind" | "createdAt"));
    }
    Step::ok(answer)
}

fn description(files: &[Entry], units: usize) -> Value {
    json!({
        "generatedAt": js::now(), "instruction": "Unzip the bundle and follow INSTRUCTIONS.md.",
        "applyStatus": {
            "allowed": true, "stats": {"totalUnits": units, "validUnits": units, "skippedUnits": 0},
            "message": "Host-side apply is currently allowed for this selection.",
        },
        "contents": {
            "workflow": "workflow/workflow.json", "workflowResources": "workflow/resources/",
            "selectionContext": "selection/context.json", "protocolGuide": "workflow-protocol.md",
            "instructions": "INSTRUCTIONS.md", "skills": [],
            "selectedFiles": files.iter().map(|(path, _)| path).collect::<Vec<_>>(),
        },
        "notes": [],
    })
}

fn find<'a>(zotero: &'a mut Zotero, id: &str) -> Result<&'a mut Handoff, Failure> {
    let found = zotero.workflows.handoffs.get_mut(id);
    found.ok_or_else(|| missing("agent_run_not_found", "agentRunId", id))
}

fn unspent<'a>(zotero: &'a mut Zotero, id: &str) -> Result<&'a mut Handoff, Failure> {
    let handoff = find(zotero, id)?;
    match handoff.state {
        State::Prepared => Ok(handoff),
        State::Abandoned => Err(conflict("agent_run_lifecycle_conflict", "The run was abandoned")),
        State::Spent(_) => {
            Err(conflict("agent_run_already_consumed", "The run was applied already"))
        }
    }
}

/// Reads every bundle, and pairs each request id with its job.
fn load(zotero: &mut Zotero, id: &str, results: &[Value]) -> Result<Vec<(Value, Job)>, Failure> {
    let now = zotero.now();
    let handoff = unspent(zotero, id)?;
    if handoff.expires <= now {
        return Err(Failure::new(410, "agent_run_expired", "workflow", "The run has expired"));
    }
    let contracts = contracts(handoff);
    let job = |result: &Value| {
        let request = &result["agentRequestId"];
        let index = contracts.iter().position(|contract| contract["agentRequestId"] == *request);
        let index =
            index.ok_or_else(|| Failure::invalid("unknown_request", "Unknown agentRequestId"))?;
        let result = read_result(&js::string(&result["bundle"]["path"]), &contracts[index])
            .map_err(|why| Failure::new(422, "invalid_bundle", "validation", &why.to_string()))?;
        Ok((
            request.clone(),
            Job { item: handoff.jobs[index], options: handoff.options.clone(), result },
        ))
    };
    results.iter().map(job).collect()
}

fn read_result(path: &str, contract: &Value) -> std::io::Result<Value> {
    let read = |member: &str| package::read_json(Path::new(path), &js::string(&contract[member]));
    let manifest = read("expectedBundleManifestPath")?;
    let named = [&manifest, &manifest["run"], &manifest["result"]].map(|part| &part["namespace"]);
    if named.iter().any(|name| !name.is_null() && **name != contract["namespace"]) {
        return Err(std::io::Error::other("the manifest names another namespace"));
    }
    read("resultJsonPath")
}

/// The bundles are checked before the prompt and read again after it. From then on the handle is
/// spent, even by a subset, and the answer is 200 even if every result failed.
pub fn apply(zotero: &mut Zotero, call: &Call) -> Outcome {
    let code = "invalid_agent_run_apply_request";
    let (id, results) =
        (call.id.clone(), js::entries(&call.body(code, "Apply")?["results"]).to_vec());
    if results.is_empty() || results.iter().any(|result| result["bundle"]["kind"] != "local_path") {
        return Err(Failure::invalid(code, "results must name bundles by local_path"));
    }
    load(zotero, &id, &results)?;
    Step::write(move |zotero, save| {
        let jobs = load(zotero, &id, &results)?;
        let workflow = find(zotero, &id)?.workflow.clone();
        let outcome = |(target, (request, job)): (usize, (Value, Job))| {
            let error = run::apply(zotero, &workflow, &job, Save { target, ..save }).err();
            let status = if error.is_some() { "failed" } else { "succeeded" };
            js::defined(json!({"agentRequestId": request, "status": status, "error": error}))
        };
        let outcomes: Vec<_> = (1..).zip(jobs).map(outcome).collect();
        let (total, succeeded) = (outcomes.len(), succeeded(&outcomes));
        find(zotero, &id)?.state = State::Spent(outcomes);
        Step::ok(json!({
            "agentRunId": id, "workflowId": workflow.id, "appliedAt": js::now(),
            "permission": zotero.prompts.granted,
            "summary": {"total": total, "succeeded": succeeded, "failed": total - succeeded},
            "stateChange": change(succeeded), "handleConsumption": "consumed",
            "receiptUrl": format!("{}/workflows/agent-runs/{id}/apply", zotero.dialect.prefix()),
        }))
    })
}

fn succeeded(outcomes: &[Value]) -> usize {
    outcomes.iter().filter(|outcome| outcome["status"] == "succeeded").count()
}

fn change(succeeded: usize) -> &'static str {
    if succeeded > 0 { "changed" } else { "unchanged" }
}

/// An untouched run reads `preflight`.
pub fn receipt(zotero: &mut Zotero, call: &Call) -> Outcome {
    let handoff = find(zotero, &call.id)?;
    let (status, outcomes) = match &handoff.state {
        State::Prepared => ("preflight", Vec::new()),
        State::Abandoned => ("abandoned", Vec::new()),
        State::Spent(outcomes) => match succeeded(outcomes) {
            0 => ("failed", outcomes.clone()),
            all if all == outcomes.len() => ("succeeded", outcomes.clone()),
            _ => ("partial", outcomes.clone()),
        },
    };
    let head = json!({
        "schema": "host-bridge.agent-apply-receipt.v2", "agentRunId": call.id,
        "workflowId": handoff.workflow.id, "status": status, "updatedAt": js::now(),
        "stateChange": change(succeeded(&outcomes)), "recoverable": status == "preflight",
        "handleConsumption": if status == "preflight" { "unconsumed" } else { "consumed" },
    });
    Step::ok(js::merge(head, paging::rows(zotero, "results", &call.query, outcomes)?))
}

pub fn renew(zotero: &mut Zotero, call: &Call) -> Outcome {
    set_lease(zotero, call, true)
}

pub fn abandon(zotero: &mut Zotero, call: &Call) -> Outcome {
    set_lease(zotero, call, false)
}

/// Both work on a run that is unspent, even if it has expired.
fn set_lease(zotero: &mut Zotero, call: &Call, renew: bool) -> Outcome {
    let expires = zotero.now() + RETENTION;
    let handoff = unspent(zotero, &call.id)?;
    (handoff.state, handoff.expires) =
        (if renew { State::Prepared } else { State::Abandoned }, expires);
    let (state, stamp) =
        if renew { ("prepared", "renewedAt") } else { ("abandoned", "abandonedAt") };
    Step::ok(json!({
        "agentRunId": call.id, "workflowId": handoff.workflow.id, "state": state, stamp: js::now(),
        "leaseExpiresAt": js::iso(expires), "retentionExpiresAt": js::iso(expires),
        "renewable": renew, "abandonable": renew,
    }))
}
