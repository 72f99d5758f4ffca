//! Dry runs, approval and the replay of mutation outcomes.
//!
//! An id is claimed only after approval, so a denial leaves no record and an open prompt reads as
//! `unavailable`. Failures are replayed like successes.

use serde_json::{Value, json};

use super::transaction::{Plan, Setback, Transaction};
use crate::handler::{self, Outcome, Step};
use crate::http::Failure;
use crate::state::mutations::{Record, attempt, error};
use crate::zotero::Zotero;
use crate::{Fault, contract, js, operations};

pub type Planner = fn(&Zotero, &Value) -> Result<Plan, Failure>;

struct Mutation {
    id: String,
    operation: &'static str,
    input: Value,
    planner: Planner,
}

pub fn call(
    zotero: &mut Zotero,
    operation: &'static str,
    planner: Planner,
    mut input: Value,
    header: Option<&str>,
) -> Outcome {
    let members = input.as_object_mut().ok_or_else(|| contract::violation("expected an object"))?;
    let dry_run: Option<bool> = super::input::parse(&members.remove("dryRun").into())?;
    let given: Option<String> = super::input::parse(&members.remove("operationId").into())?;
    if dry_run == Some(true) {
        return handler::answer(operation, "none", preview(operation, planner(zotero, &input)?));
    }
    let id = match (given, header) {
        (Some(given), Some(header)) if given != header => return Err(operations::invalid_id()),
        (given, header) => given.or(header.map(str::to_owned)).unwrap_or_else(js::uuid),
    };
    if !(1..=128).contains(&js::len(&id)) {
        return Err(operations::invalid_id());
    }
    let mutation = Mutation { id, operation, input, planner };
    if zotero.mutations.0.contains_key(&mutation.id) {
        return mutation.recall(zotero);
    }
    planner(zotero, &mutation.input)?;
    Ok(Step::Claim(Box::new(move |zotero, _| mutation.claim(zotero))))
}

fn preview(operation: &str, mut plan: Plan) -> Value {
    if plan.shown.get("targets").is_some() {
        plan.shown["operation"] = operation.into();
    }
    json!({
        "schema": "zotero-agents.mutation-preview.v1", "operation": operation,
        "outcome": if plan.changes { "would_change" } else { "unchanged" },
        "observedAt": js::now(), "domainPlanDigest": plan.digest(), "plan": plan.shown,
    })
}

impl Mutation {
    /// Answers from the store, waiting for a mutation that still runs.
    fn recall(self, zotero: &Zotero) -> Outcome {
        let same = |record: &&Record| {
            record.operation == self.operation && record.input == js::canonical(self.input.clone())
        };
        let record = zotero.mutations.0.get(&self.id).filter(same);
        match &record.ok_or("operationId is bound to another request")?.outcome {
            Some(outcome) => handler::written(zotero, self.operation, reportable(outcome)?),
            None => Ok(Step::Later(Box::new(move |zotero, _| self.recall(zotero)))),
        }
    }

    fn claim(self, zotero: &mut Zotero) -> Outcome {
        if zotero.mutations.0.contains_key(&self.id) {
            return self.recall(zotero);
        }
        (self.planner)(zotero, &self.input).map_err(|failure| failure.of(self.operation))?;
        let input = js::canonical(self.input.clone());
        let record = Record { operation: self.operation, input, outcome: None };
        zotero.mutations.0.insert(self.id.clone(), record);
        Step::write(move |zotero, save| {
            let outcome = self.run(zotero, save.fault);
            if let Some(record) = zotero.mutations.0.get_mut(&self.id) {
                record.outcome = Some(outcome);
            }
            let operation = self.operation;
            self.recall(zotero).map_err(|failure| failure.of(operation))
        })
    }

    fn run(&self, zotero: &mut Zotero, fault: Option<Fault>) -> Value {
        let plan = (self.planner)(zotero, &self.input);
        let plan = plan.map_err(|_| Setback::Invalid("The library has changed"));
        let mut transaction = Transaction::new(zotero, fault);
        let retry = "refresh_and_retry_new_operation";
        let (status, error, affected) = match plan.and_then(|plan| (plan.apply)(&mut transaction)) {
            Ok(result) => return transaction.receipt(&self.id, self.operation, result),
            Err(Setback::Invalid(why)) => {
                let mut error = error("invalid_request", "validation", retry, why);
                error["details"] =
                    json!({"reason": "invalid_combination", "operation": self.operation});
                ("failed", error, Value::Null)
            }
            Err(Setback::NotSaved(affected, why)) => {
                transaction.roll_back();
                ("failed", error("execution_failed", "commit", retry, &why), affected)
            }
            Err(Setback::Unconfirmed(affected)) => {
                let why = "The saved values could not be confirmed";
                ("unknown", error("execution_failed", "verification", "reconcile", why), affected)
            }
        };
        attempt(&self.id, self.operation, status, error, affected)
    }
}

/// The host's own output schema rejects an attempt that names an item. Such a failure therefore
/// surfaces as a 500 that claims nothing changed, whether or not something was written.
fn reportable(outcome: &Value) -> Result<Value, Failure> {
    if js::entries(&outcome["attempt"]["affectedRefs"]).is_empty() {
        return Ok(outcome.clone());
    }
    let message = "The capability's output does not fit its contract";
    Err(Failure::new(500, "capability_output_contract_violation", "internal", message)
        .details(json!({"phase": "capability_output"})))
}

pub fn get_operation(zotero: &mut Zotero, input: &Value) -> Result<Value, Failure> {
    Ok(match zotero.mutations.0.get(&js::string(&input["operationId"])) {
        None => json!({"state": "unavailable"}),
        Some(Record { outcome: None, .. }) => json!({"state": "running"}),
        Some(Record { outcome: Some(outcome), .. }) => {
            json!({"state": "settled", "result": reportable(outcome)?})
        }
    })
}
