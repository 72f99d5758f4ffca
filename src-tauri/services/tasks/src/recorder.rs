//! Notes each call that crosses the desk in its task. It needs no other service, so all can use it.

use std::sync::Arc;

use async_trait::async_trait;
use carrel_common::{
    Error, Result, Secret,
    api::Artifact,
    catalog::{Operation, Role},
    text,
};
use carrel_hosts::Host;
use carrel_ledger::Ledger;
use carrel_model::{Caller, Event, Events, Head, HeldRequest, words::shorten};
use carrel_review::Observer;
use jiff::Timestamp;
use serde::Deserialize;
use serde_json::{Map, Value};

use crate::{
    call::{Answer, Call},
    handles::is_issued,
    queue::Queue,
    runs,
};

/// A token of a few letters would be found in ordinary text.
const SHORTEST_TOKEN: usize = 16;

pub struct Recorder {
    ledger: Arc<Ledger>,
    events: Events,
    tokens: Box<dyn Fn() -> Vec<Secret> + Send + Sync>,
    queue: Queue,
}

impl Recorder {
    /// `tokens` gives every token that the app knows. Runs inside a tokio runtime.
    pub fn start(
        ledger: Arc<Ledger>,
        events: Events,
        tokens: impl Fn() -> Vec<Secret> + Send + Sync + 'static,
    ) -> Arc<Self> {
        let queue = Queue::start(ledger.clone(), events.clone());
        Arc::new(Self { ledger, events, tokens: Box::new(tokens), queue })
    }

    pub(crate) fn tokens(&self) -> Vec<Secret> {
        let mut all = (self.tokens)();
        all.retain(|token| token.expose().len() >= SHORTEST_TOKEN);
        all
    }

    pub fn observe(
        &self,
        caller: &Caller,
        operation: &'static Operation,
        input: Value,
        answer: Answer,
    ) {
        let (caller, at, tokens) = (caller.clone(), Timestamp::now(), self.tokens());
        self.queue.add(Call { caller, at, operation, input, answer, tokens });
    }

    /// Notes a file that a task downloaded or uploaded.
    pub fn note_artifact(&self, task: &str, artifact: &Artifact) {
        match self.ledger.add_artifact(task, artifact) {
            Ok(()) => self.events.announce(Event::Tasks),
            Err(error) => tracing::error!(%error, "a file was not recorded"),
        }
    }

    /// For callers that can do with what the ledger has, if it takes no more.
    pub async fn flush(&self) {
        let _ = self.try_flush().await;
    }

    /// Returns once every call observed so far is in the ledger, or with the reason why not.
    pub(crate) async fn try_flush(&self) -> Result<()> {
        self.queue.flush().await
    }

    /// Refuses an id that a host issued as one kind of handle, and that is given as another.
    pub fn check_handles(&self, operation: &Operation, input: &Value) -> Result<()> {
        for wanted in operation.takes.iter().filter(|it| is_issued(**it)).map(|it| it.key()) {
            let Some(value) = input[wanted].as_str() else { continue };
            let known = self.ledger.handles_like(value)?;
            if let Some((other, _)) =
                known.first().filter(|_| known.iter().all(|(handle, _)| handle.kind != wanted))
            {
                let (handle, kind, operation) = (shorten(value), &other.kind, operation.name);
                return Err(Error::invalid(
                    "wrong_handle",
                    text!("task-kind-takes", handle, kind, operation, wanted),
                    text!("task-carrel-task-show-lists"),
                ));
            }
        }
        Ok(())
    }
}

#[async_trait]
impl Observer for Recorder {
    /// Reads the items that an operation is about to work on, if it is one that Carrel follows.
    async fn before_operation(
        &self,
        host: &dyn Host,
        head: &Head,
        request: &HeldRequest,
    ) -> Result<()> {
        let Some((operation, input)) = request.classified() else { return Ok(()) };
        let asked = match (operation.role, input["agentRunId"].as_str()) {
            (Role::SubmitsWorkflow, _) => input.clone(),
            (Role::AppliesResults, Some(id)) => self.about_handle(id).await?,
            _ => return Ok(()),
        };
        let mut run = runs::begin(host, head, request, operation, &asked).await?;
        runs::learn(&mut run, operation, &input);
        self.ledger.save_run(&run)
    }

    /// Notes the host's answer to a held operation in the task that asked for it.
    fn after_operation(&self, head: &Head, request: &HeldRequest, answer: &Value) {
        if let Some((operation, input)) = request.classified() {
            let Head { agent, task, connection, .. } = head.clone();
            let failure = Error::deserialize(&answer["error"]);
            let answer = failure.map_or_else(|_| Answer::Data(answer.clone()), Answer::Failure);
            self.observe(&Caller { agent, task, connection }, operation, input, answer);
        }
    }

    /// What was said about a handle in any task, or null for one that Carrel has not seen.
    async fn about_handle(&self, value: &str) -> Result<Value> {
        self.flush().await;
        let mentions = self.ledger.handles_like(value)?.into_iter();
        let said = mentions.filter_map(|(_, about)| about.as_object().cloned()).flatten();
        Ok(Some(said.collect::<Map<_, _>>()).filter(|all| !all.is_empty()).into())
    }

    /// For input that is stored as it is, and so cannot have a token blanked out.
    fn refuse_tokens(&self, input: &Value) -> Result<()> {
        let text = input.to_string();
        if self.tokens().iter().any(|token| text.contains(token.expose())) {
            return Err(Error::invalid(
                "token_in_input",
                text!("connection-request-content-holds-access"),
                text!("connection-take-token-out"),
            ));
        }
        Ok(())
    }
}
