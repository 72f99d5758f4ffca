//! Runs a catalog operation for an agent, according to its effect.

use std::sync::Arc;

use carrel_agents::Agent;
use carrel_common::{
    Error, Result,
    api::Called,
    catalog::{self, Effect, Operation, Request, Route},
};
use carrel_hosts::Host;
use carrel_model::{Caller, HeldRequest, ProposalId};
use carrel_review::permanent_removal;
use carrel_tasks::Answer;
use serde_json::{Value, json, value::to_raw_value};

use crate::wiring::Desk;

impl Desk {
    /// With `all`, a read gives every page and a proposal every row.
    pub async fn call(
        &self,
        agent: &Agent,
        caller: &Caller,
        name: &str,
        input: Value,
        all: bool,
    ) -> Result<Called> {
        let operation = catalog::find(name)?;
        let input = if input.is_null() { json!({}) } else { input };
        self.recorder.check_handles(operation, &input)?;
        let proposal = match operation.effect_for(&input) {
            Effect::Refused => return Err(permanent_removal(operation.name)),
            Effect::Read | Effect::Harmless => {
                return self.pass(caller, operation, input, all).await;
            }
            Effect::Mutation => {
                agent.expect_proposer()?;
                self.mutate(caller, operation, &input, None).await?
            }
            Effect::Held => {
                agent.expect_proposer()?;
                let input = operation.check(input, self.host_of(caller).await?.about().dialect)?;
                let Request { method, path, body } = operation.request(&input)?;
                let request = HeldRequest::new(Some(operation), method.to_string(), path, body);
                self.review.hold(caller, request, Some((operation, &input)), None).await?
            }
        };
        Ok(Called::Proposed(Box::new(self.review.report(&*self.ledger.proposal(&proposal)?, all)?)))
    }

    /// Proposes one mutation, or the one that a wrapper's input names.
    pub async fn mutate(
        &self,
        caller: &Caller,
        operation: &Operation,
        input: &Value,
        operation_id: Option<&str>,
    ) -> Result<ProposalId> {
        let mut change = input.clone();
        if let Some(change) = change.as_object_mut().filter(|_| operation.route == Route::Mutation)
        {
            change.insert("operation".into(), operation.name.into());
        }
        let operation_id = input["operationId"].as_str().or(operation_id);
        self.review.propose(caller, &json!({"changes": [change]}), operation_id).await
    }

    pub async fn host_of(&self, caller: &Caller) -> Result<Arc<dyn Host>> {
        Ok(self.connections.get(&caller.connection)?.link().await?.host)
    }

    async fn pass(
        &self,
        caller: &Caller,
        operation: &'static Operation,
        input: Value,
        all: bool,
    ) -> Result<Called> {
        let data = async {
            carrel_reads::answer(&*self.host_of(caller).await?, operation, input.clone(), all).await
        }
        .await;
        let text = data.as_ref().map_err(Error::clone);
        let text = text.and_then(|data| to_raw_value(data).map_err(Error::internal));
        self.recorder.observe(
            caller,
            operation,
            input,
            data.map_or_else(Answer::Failure, Answer::Data),
        );
        text.map(Called::Data)
    }
}
