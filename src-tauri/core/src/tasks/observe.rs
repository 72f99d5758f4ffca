//! Turns a call that crossed the desk into a task's facts and handles.

use axum::body::Bytes;
use carrel_common::{
    Error, Result, Secret,
    api::{Fact, TypedHandle},
    catalog::{Handle, Operation},
};
use jiff::Timestamp;
use serde_json::{Value, json};

use crate::{
    Caller, Desk,
    bridge::{Lookup, Ref, Reply, parse_lenient},
    ids,
    ledger::Observed,
    words::{count, quote},
};

/// A larger answer is recorded by its size and digest.
const MAX_KEPT_BYTES: usize = 1 << 20;

pub enum Answer {
    Data(Value),
    /// The host's own bytes, parsed later so that the caller does not wait for it.
    Relayed(u16, Bytes),
    Failure(Error),
}

pub(super) struct Call {
    pub task: String,
    pub implicit: bool,
    at: Timestamp,
    operation: &'static Operation,
    input: Value,
    answer: Answer,
    tokens: Vec<Secret>,
}

impl Desk {
    pub(crate) fn observe(
        &self,
        caller: &Caller,
        operation: &'static Operation,
        input: Value,
        answer: Answer,
    ) {
        let implicit = self.open_tasks.implicit.lock().get(&caller.agent) == Some(&caller.task);
        self.recorder.add(Call {
            task: caller.task.clone(),
            implicit,
            at: Timestamp::now(),
            operation,
            input,
            answer,
            tokens: self.tokens(),
        });
    }

    /// Refuses an id that a host issued as one kind of handle, and that is given as another.
    pub(crate) fn check_handles(&self, operation: &Operation, input: &Value) -> Result<()> {
        for wanted in
            operation.takes.iter().filter(|handle| is_issued(**handle)).map(|handle| handle.key())
        {
            let Some(value) = input[wanted].as_str() else { continue };
            let known = self.ledger.handles_like(value)?;
            if let Some((other, _)) =
                known.first().filter(|_| known.iter().all(|(handle, _)| handle.kind != wanted))
            {
                let message = format!(
                    "{} is of the kind {}, and {} takes {wanted}.",
                    quote(value),
                    other.kind,
                    operation.name
                );
                return Err(Error::invalid(
                    "wrong_handle",
                    message,
                    "`carrel task show` lists the task's handles by kind.",
                ));
            }
        }
        Ok(())
    }
}

/// Whether the host makes such ids up, so that one value is of one kind only.
fn is_issued(handle: Handle) -> bool {
    use Handle::*;
    matches!(
        handle,
        File | Product
            | Submission
            | Queue
            | WorkflowRun
            | SkillRun
            | Event
            | Permission
            | AgentRun
            | AgentRequest
    )
}

impl Call {
    pub fn digest(self) -> Observed {
        let Self { task, implicit, at, operation, input, answer, tokens } = self;
        let blank = |value: Value| {
            let text = value.to_string();
            let leaks = |token: &&Secret| text.contains(token.expose());
            let blanked =
                tokens.iter().filter(leaks).fold(None, |so_far: Option<String>, token| {
                    Some(so_far.as_ref().unwrap_or(&text).replace(token.expose(), "[token]"))
                });
            (blanked.map_or(value, |text| serde_json::from_str(&text).unwrap_or_default()), text)
        };
        let answer = match answer {
            Answer::Data(data) => Ok(data),
            Answer::Failure(error) => Err(error),
            Answer::Relayed(status, bytes) => {
                let reply = Reply { status, body: parse_lenient(&bytes).unwrap_or_default() };
                if reply.body["result"].get("capability").is_some() {
                    reply.data()
                } else {
                    reply.result()
                }
            }
        };
        let mut error = answer.as_ref().err().map(|error| error.code.clone());
        let ((input, _), (data, text)) =
            (blank(input), blank(answer.unwrap_or_else(|error| json!({"error": error.message}))));
        if data["ok"] == false || (data.is_null() && operation.name == "library.get_item_detail") {
            error.get_or_insert("host_refused".into());
        }
        let item = Ref::of(data.get("item").unwrap_or(&data))
            .or_else(|| Lookup::parse(&input).ok()?.as_ref())
            .map(|item| item.to_string());
        let fact = Fact {
            at: at.to_string(),
            operation: operation.name.to_owned(),
            about: about(operation, &input, &data),
            item,
            error,
        };
        let handles = handles_in(operation.name, &data);
        let content = match text.len() {
            // The ledger is no mirror of the library, and the Bridge's own settings are no evidence.
            _ if implicit || operation.name.starts_with("bridge.") => None,
            ..=MAX_KEPT_BYTES => Some(json!({"input": input, "answer": data})),
            size => Some(
                json!({"input": input, "answerBytes": size, "answerSha256": ids::digest(text.as_bytes())}),
            ),
        };
        Observed { task, fact, content, handles }
    }
}

fn about(operation: &Operation, input: &Value, data: &Value) -> String {
    let title =
        data["title"].as_str().or(data["item"]["title"].as_str()).filter(|title| !title.is_empty());
    let asked = ["query", "tag", "key", "collectionKey", "workflowId", "topicId"]
        .iter()
        .find_map(|name| input[name].as_str());
    let found = data
        .as_array()
        .or(data["items"].as_array())
        .map(|all| format!(", {}", count(all.len(), "result")));
    let subject = title.or(asked).map(|subject| format!(": {}", quote(subject)));
    format!("{}{}{}", operation.summary, subject.unwrap_or_default(), found.unwrap_or_default())
}

/// The handles anywhere in an answer, each with the plain values that stood beside it.
pub(super) fn handles_in(operation: &str, data: &Value) -> Vec<(TypedHandle, Value)> {
    let (mut found, mut left) = (Vec::new(), std::collections::VecDeque::from([data]));
    while let Some(value) = left.pop_front() {
        left.extend(value.as_array().into_iter().flatten());
        let Some(object) = value.as_object() else { continue };
        left.extend(object.values().filter(|value| value.is_object() || value.is_array()));
        for (name, value) in object {
            // Plugin 0.5.6 has only the older name for a run's id.
            let name = if name == "runId" && matches!(operation, "workflow.submit" | "run.get") {
                "workflowRunId"
            } else {
                name
            };
            if let (Some(handle), Some(value)) =
                (Handle::from_key(name).filter(|handle| is_issued(*handle)), value.as_str())
                && !value.is_empty()
            {
                let beside = object.iter().filter(|(name, value)| {
                    *name == "owner" || !(value.is_object() || value.is_array())
                });
                found.push((
                    TypedHandle { kind: handle.key().into(), value: value.into() },
                    beside.map(|(name, value)| (name.clone(), value.clone())).collect(),
                ));
            }
        }
    }
    // The outermost mention says most about a handle, and the last one stored wins.
    found.reverse();
    found
}
