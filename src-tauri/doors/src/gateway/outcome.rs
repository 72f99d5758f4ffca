//! Tells a stock tool what became of its write, in the shapes that a host would use.

use std::time::Duration;

use axum::{body::Body, response::Response};
use carrel_common::{
    Category, Error, Result,
    api::{ProposalState, Report},
    catalog::{Operation, Route},
};
use carrel_hosts::plugin::PluginHost;
use serde_json::{Value, json};

use super::{
    admit::Admitted,
    answer::{self, success},
    door::Door,
};

impl Door {
    /// The host's own answer shape if all was applied. Anything less is an error, so that it cannot exit 0.
    pub(super) fn outcome(&self, report: &Report, capability: Option<&str>) -> Result<Value> {
        let Report { id, state, .. } = report;
        let said = report
            .feedback
            .as_ref()
            .map(|said| format!(" The researcher wrote: {said}"))
            .unwrap_or_default();
        let wait = format!(
            "Run `carrel wait {id}`, or send the same request again: it joins this proposal."
        );
        let (category, code, message, hint, change) = match state {
            ProposalState::Applied => {
                let data = self.applied_data(report, capability)?;
                return Ok(capability.map_or(data.clone(), |capability| json!({"capability": capability, "approval": "zotero-ui-required", "data": data})));
            }
            ProposalState::Pending => (
                Category::Permission,
                "approval_pending",
                "The change waits for the researcher in Carrel.".to_owned(),
                wait,
                "unchanged",
            ),
            ProposalState::Applying | ProposalState::Uncertain => (
                Category::Permission,
                "approval_pending",
                "The change is approved, and its outcome is not known yet.".into(),
                wait,
                "unknown",
            ),
            ProposalState::Rejected | ProposalState::Withdrawn => (
                Category::Permission,
                "permission_denied",
                format!("The change was {}.{said}", state.name()),
                "Do not try it another way.".into(),
                "unchanged",
            ),
            ProposalState::Partial | ProposalState::Failed => {
                let problem = report
                    .rows
                    .iter()
                    .find_map(|row| row.problem.as_deref())
                    .unwrap_or("Some of it was declined, or cannot be read back.");
                let change = if *state == ProposalState::Failed { "unchanged" } else { "changed" };
                (
                    Category::Capability,
                    "write_incomplete",
                    format!("The change was not applied in full. {problem}{said}"),
                    format!("`carrel wait {id}` shows each row."),
                    change,
                )
            }
        };
        Err(Error::new(category, code, message, hint)
            .with_details(json!({"proposalId": id, "state": state, "stateChange": change})))
    }

    fn applied_data(&self, report: &Report, capability: Option<&str>) -> Result<Value> {
        let proposal = self.desk.ledger.proposal(&report.id)?;
        let mut answers: Vec<_> = self
            .desk
            .ledger
            .answers(&report.id)?
            .into_iter()
            .map(|(_, answer)| answer)
            .filter(|answer| answer.get("error").is_none())
            .collect();
        let newest = capability != Some("mutation.execute");
        let is_own_shape =
            |answer: &Value| answer.get(if newest { "receipt" } else { "targetRefs" }).is_some();
        let edited = proposal.rows.iter().any(|row| row.original.is_some());
        if proposal.rows[0].edit.request().is_some()
            || (answers.len() == 1 && is_own_shape(&answers[0]) && !edited)
        {
            return Ok(answers.pop().unwrap_or_default());
        }
        // No call, several, or one in another dialect stood for the request. Its shape is filled in from the rows.
        let made = |kind: &str| -> Vec<Value> {
            let rows = proposal
                .rows
                .iter()
                .filter(|row| proposal.naming(row).0.to_lowercase().ends_with(kind));
            rows.filter_map(|row| {
                Some(json!(
                    row.created
                        .as_ref()
                        .or(proposal.card(row).item().filter(|_| !row.edit.creates()))?
                ))
            })
            .collect()
        };
        let items: Vec<_> = proposal.cards.iter().filter_map(|card| Some(json!({"key": card.item()?.key, "libraryId": card.item()?.library_id, "itemType": card.item_type, "title": card.title}))).collect();
        let mut result =
            json!({"items": items, "notes": made("note"), "attachments": made("attachment")});
        let first = &proposal.rows[0];
        if let Some(object) = first.created.as_ref().or(first.matched.as_ref()) {
            let title = &proposal.card(first).title;
            match proposal.naming(first).0 {
                "newCollection" => {
                    result["collection"] =
                        json!({"key": object.key, "libraryId": object.library_id, "name": title});
                    result["collections"] = json!([result["collection"]]);
                }
                "newItem" | "ingest" => {
                    let status = if first.written() { "created" } else { "existing" };
                    result["ingest"] = json!({"status": status, "title": title, "item": object});
                }
                _ => {}
            }
        }
        Ok(if newest {
            json!({"outcome": if answers.is_empty() { "unchanged" } else { "committed" }, "result": result, "proposal": report})
        } else {
            let warnings: Vec<_> = edited
                .then_some("The researcher edited the change; see proposal.rows.")
                .into_iter()
                .collect();
            json!({"ok": true, "operation": PluginHost::older_operation(&proposal, 0), "targetRefs": items, "summary": report.title, "warnings": warnings, "requiresConfirmation": true, "result": result, "proposal": report})
        })
    }

    /// Answers a request for the receipt of a write that Carrel holds, which the host never saw under that id.
    pub(super) async fn own_receipt(
        &self,
        request: &Admitted,
        operation: &Operation,
        input: &Value,
    ) -> Result<Option<Response<Body>>> {
        let (true, Some(id)) = (
            matches!(operation.name, "operation.get" | "mutation.get_operation"),
            input["operationId"].as_str(),
        ) else {
            return Ok(None);
        };
        let Some((digest, proposal)) = self.desk.ledger.operation(&request.agent()?.name, id)?
        else {
            return Ok(None);
        };
        let report = self.desk.review.wait(&proposal, Duration::ZERO, false).await?;
        let open = report.state.is_open();
        if operation.route == Route::Capability {
            let data = match self.outcome(&report, Some(operation.name)) {
                _ if open => json!({"state": "running", "proposalId": proposal}),
                Ok(mut answer) => json!({"state": "settled", "result": answer["data"].take()}),
                Err(error) => {
                    json!({"state": "settled", "result": {"outcome": "failed", "attempt": {"operationId": id, "status": "failed", "error": error}}})
                }
            };
            return Ok(Some(success(
                json!({"capability": operation.name, "approval": "none", "data": data}),
            )));
        }
        let is_action = report.rows.iter().any(|row| row.kind == "operation");
        let (status, body) = match self.outcome(&report, (!is_action).then_some("mutation.execute"))
        {
            Ok(result) => (200, json!({"status": "ok", "result": result})),
            Err(error) => answer::failure_parts(&error),
        };
        let state = match report.state {
            ProposalState::Uncertain => "outcome_unknown",
            _ if open => "in_progress",
            _ => "completed",
        };
        let mut receipt = json!({
            "schema": "host-bridge.operation-receipt.v1", "operationId": id, "requestDigest": digest, "proposalId": proposal, "state": state,
            "createdAt": report.created_at, "updatedAt": report.decided_at.as_ref().unwrap_or(&report.created_at),
            "stateChange": body["error"]["stateChange"].as_str().unwrap_or("changed"),
        });
        if !open {
            receipt["response"] = json!({"status": status, "body": body});
        }
        Ok(Some(success(receipt)))
    }
}
