//! Listing, describing, validating and submitting workflows.

use serde_json::{Map, Value, json};

use super::{missing, status};
use crate::flat::refs;
use crate::handler::{Call, Outcome, Step};
use crate::http::{Failure, Reply};
use crate::state::workflows::run::{Phase, Run};
use crate::zotero::Zotero;
use crate::{BACKEND_ID, Dialect, Fault, Workflow, js};

/// A request that names a workflow. `code` is the error code for whatever is wrong with it.
pub struct Asked {
    pub workflow: Workflow,
    pub body: Value,
    code: &'static str,
}

impl Asked {
    pub fn parse(zotero: &Zotero, call: &Call, code: &'static str) -> Result<Self, Failure> {
        let body = call.body(code, "Workflow")?;
        let id = js::text_or(&body["workflowId"], "");
        if id.is_empty() {
            return Err(Failure::invalid(code, "workflowId is required"));
        }
        let workflow = zotero.workflows.installed.iter().find(|workflow| workflow.id == id);
        let workflow = workflow.ok_or_else(|| missing("workflow_not_found", "workflowId", &id))?;
        Ok(Self { workflow: workflow.clone(), body, code })
    }

    pub fn refuse<T>(&self, message: &str) -> Result<T, Failure> {
        Err(Failure::invalid(self.code, message))
    }

    pub fn names(&self) -> Value {
        json!({"workflowId": self.workflow.id, "workflowLabel": self.workflow.label})
    }

    /// The selected references. Each must be an object, and none is looked up yet.
    pub fn selection(&self) -> Result<&[Value], Failure> {
        let selection = &self.body["selection"];
        let items = js::entries(&selection["items"]);
        let explicit = |item: &Value| item.get("id").is_some() != item.get("key").is_some();
        match selection["kind"] == "none" {
            _ if !selection.is_object() => self.refuse("selection is required"),
            true if self.workflow.needs_selection => {
                self.refuse("selection.kind=none is only valid for no-selection workflows")
            }
            true => Ok(&[]),
            false if !items.is_empty() && items.iter().all(explicit) => Ok(items),
            false => self.refuse("selection.items must contain explicit Zotero item refs"),
        }
    }

    /// The id of each job's item: one job for each reference, or a single one without an item.
    pub fn jobs(&self, zotero: &Zotero) -> Result<Vec<Option<u64>>, Failure> {
        let find = |reference: &Value| {
            let found =
                refs::find_item(zotero, reference).ok().flatten().and_then(|item| item.id());
            let by = if reference.get("id").is_some() { "id" } else { "key" };
            let message = format!("Zotero item not found: {by}={}", js::string(&reference[by]));
            found.map_or_else(|| self.refuse(&message), |id| Ok(Some(id)))
        };
        match self.selection()? {
            [] => Ok(vec![None]),
            references => references.iter().map(find).collect(),
        }
    }

    /// The options given, or their defaults. Unknown ones are dropped.
    pub fn options(&self) -> Map<String, Value> {
        let value = |(name, default): &(String, Option<String>)| {
            let given = self.body["workflowOptions"].get(name).map(js::string);
            Some((name.clone(), given.or(default.clone())?.into()))
        };
        self.workflow.options.iter().filter_map(value).collect()
    }

    fn require_options(&self) -> Result<(), Failure> {
        let options = self.options();
        match required(&self.workflow).into_iter().find(|name| !options.contains_key(*name)) {
            None => Ok(()),
            Some(name) => {
                let message = format!("The workflow needs the option {name}");
                Err(Failure::invalid("missing_required_workflow_parameter", &message))
            }
        }
    }
}

pub fn required(workflow: &Workflow) -> Vec<&str> {
    let options = workflow.options.iter().filter(|(_, default)| default.is_none());
    options.map(|(name, _)| name.as_str()).collect()
}

fn selection_rules(workflow: &Workflow) -> Value {
    let unit = if workflow.needs_selection { "parent" } else { "workflow" };
    json!({"acceptsNoSelection": !workflow.needs_selection, "inputUnit": unit})
}

pub fn entry(workflow: &Workflow) -> Value {
    let entry = json!({
        "id": workflow.id, "label": workflow.label, "provider": workflow.backend().1,
        "version": "1.0.0", "sourceKind": "user", "packageId": workflow.id,
        "configurable": workflow.uses_agent() || !workflow.options.is_empty(),
        "parameters": workflow.options.iter().map(|(name, _)| name).collect::<Vec<_>>(),
    });
    js::merge(entry, selection_rules(workflow))
}

pub fn list(zotero: &mut Zotero, _: &Call) -> Outcome {
    Step::ok(json!({"workflows": zotero.workflows.installed.iter().map(entry).collect::<Value>()}))
}

pub fn describe(zotero: &mut Zotero, call: &Call) -> Outcome {
    let asked = Asked::parse(zotero, call, "invalid_workflow_describe_request")?;
    let (workflow, agent) = (&asked.workflow, asked.workflow.uses_agent());
    let option = |(name, default): &(String, Option<String>)| {
        js::defined(json!({
            "key": name, "type": "string", "title": name, "enumValues": [], "allowCustom": false,
            "defaultValue": default, "disabled": false,
        }))
    };
    let mut description = json!({
        "providerId": workflow.backend().1, "selection": selection_rules(workflow),
        "workflowOptions": {
            "schema": workflow.options.iter().map(option).collect::<Value>(),
            "normalized": asked.options(),
        },
    });
    if zotero.dialect.is_early() {
        let profiles = agent.then(|| json!({"id": BACKEND_ID, "label": "Demo agent (acp)"}));
        description["providerProfile"] = json!({
            "requiresBackendProfile": agent, "profiles": profiles.as_slice(),
            "selectedBackendId": if agent { BACKEND_ID } else { "" },
            "providerOptionsSchema": [], "normalizedProviderOptions": {},
        });
    } else {
        let required = required(workflow);
        description["executionModes"] = json!({
            "hostOwned": {"supported": true, "requiredParameters": required},
            "agentOwned": {"supported": agent && required.is_empty(), "requiredParameters": required},
        });
    }
    Step::ok(js::merge(asked.names(), description))
}

/// It does not look the items up.
pub fn validate(zotero: &mut Zotero, call: &Call) -> Outcome {
    let asked = Asked::parse(zotero, call, "invalid_workflow_validate_request")?;
    asked.selection()?;
    asked.require_options()?;
    let ready = json!({
        "ready": true, "selection": asked.body["selection"], "workflowOptions": asked.options(),
        "diagnostics": [],
    });
    Step::ok(js::merge(asked.names(), ready))
}

/// A missing backend fails before the prompt, and an unknown item only after it.
pub fn submit(zotero: &mut Zotero, call: &Call) -> Outcome {
    let asked = Asked::parse(zotero, call, "invalid_workflow_submit_request")?;
    asked.selection()?;
    asked.require_options()?;
    match js::string(&asked.body["providerProfile"]["backendId"]).as_str() {
        _ if !asked.workflow.uses_agent() => {}
        BACKEND_ID => {}
        "" => return asked.refuse("providerProfile.backendId is required for this workflow"),
        other => return Err(missing("backend_not_found", "backendId", other)),
    }
    Step::write(move |zotero, save| {
        let run = new_run(zotero, &asked, asked.jobs(zotero)?, save.fault);
        let (status, admission) = admission(zotero, &run);
        zotero.workflows.runs.push(run);
        let answer = js::merge(asked.names(), admission);
        let answer = js::merge(answer, json!({"permission": zotero.prompts.granted}));
        Ok(Step::Reply(Reply { status, ..Reply::ok(answer) }))
    })
}

fn new_run(zotero: &Zotero, asked: &Asked, jobs: Vec<Option<u64>>, fault: Option<Fault>) -> Run {
    let queued = asked.workflow.uses_agent() && !zotero.dialect.is_early();
    Run {
        id: format!("run-{}-{}", js::random_hex(8), js::random_hex(8)),
        submission: queued.then(|| format!("submission-{}", js::random_hex(12))),
        workflow: asked.workflow.clone(),
        jobs,
        options: asked.options().into(),
        reply: None,
        phase: Phase::Queued,
        started: false,
        created: zotero.now(),
        moved: zotero.now(),
        fault,
    }
}

/// After plugin 0.5.6 an agent's run is queued, and the answer has no run id.
fn admission(zotero: &Zotero, run: &Run) -> (u16, Value) {
    let (prefix, total) = (zotero.dialect.prefix(), run.jobs.len());
    let (status, mut admission) = match &run.submission {
        _ if zotero.dialect.is_early() => {
            let jobs: Vec<_> = (1..=total).map(|number| format!("job-{number}")).collect();
            let tasks = status::tasks_of(zotero, run);
            (200, json!({"runId": run.id, "jobIds": jobs, "totalJobs": total, "tasks": tasks}))
        }
        Some(id) => (
            202,
            json!({
                "admission": "host-queue", "submissionId": id, "totalUnits": total,
                "queuedUnits": total, "skippedUnits": 0,
                "submissionUrl": format!("{prefix}/workflows/submissions/{id}"),
                "queueUrl": format!("{prefix}/workflows/queue"),
            }),
        ),
        None => (
            200,
            json!({
                "admission": "direct", "workflowRunId": run.id, "totalJobs": total,
                "runUrl": format!("{prefix}/workflows/runs/{}", run.id),
                "tasksUrl": format!("{prefix}/tasks?runId={}", run.id),
            }),
        ),
    };
    if zotero.dialect == Dialect::V2B {
        admission["resourceOutputs"] = json!([]);
    }
    (status, admission)
}

fn backend() -> Value {
    json!({"id": BACKEND_ID, "type": "acp", "displayName": "Demo agent", "enabled": true})
}

pub fn backends(_: &mut Zotero, call: &Call) -> Outcome {
    match call.id.as_str() {
        "" => Step::ok(json!({"backends": [backend()], "warnings": [], "errors": []})),
        BACKEND_ID => Step::ok(json!({"backend": backend()})),
        other => Err(missing("backend_not_found", "backendId", other)),
    }
}
