//! Turns a call that crossed the desk into a task's facts and handles.

use axum::body::Bytes;
use carrel_common::{
    Error, Result, Secret,
    api::{Fact, TypedHandle},
    catalog::{Handle, Operation, Paging},
};
use jiff::Timestamp;
use serde::Deserialize;
use serde_json::{Value, json};

use super::wording::about;
use crate::{
    Caller, Desk,
    bridge::{Lookup, Ref, Reply, parse_lenient},
    ids,
    ledger::Observed,
    review::{Action, Head},
    words::quote,
};

/// A larger answer is recorded by its size and digest.
const MAX_KEPT_BYTES: usize = 1 << 20;

pub const PREPARE: &str = "agent_run.create";
/// Beside a handle that an operation has just made: that operation's name.
pub const FROM: &str = "madeBy";
/// Beside a file's handle: what to ask for once it has expired.
pub const RENEWED_FROM: &str = "renewedFrom";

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

    /// Notes the host's answer to a held operation in the task that asked for it.
    pub(crate) fn observe_answer(&self, head: &Head, action: &Action, answer: &Value) {
        if let Some((operation, input)) = action.classified() {
            let caller = Caller { agent: head.agent.clone(), task: head.task.clone() };
            let failure = Error::deserialize(&answer["error"]);
            let answer = failure.map_or_else(|_| Answer::Data(answer.clone()), Answer::Failure);
            self.observe(&caller, operation, input, answer);
        }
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
        let handles = handles_in(operation.name, &input, &data);
        let page = page_of(operation, &input, &data).filter(|_| !implicit && fact.error.is_none());
        let content = match text.len() {
            // The ledger is no mirror of the library, and the Bridge's own settings are no evidence.
            _ if implicit || operation.name.starts_with("bridge.") => None,
            ..=MAX_KEPT_BYTES => Some(json!({"input": input, "answer": data})),
            size => Some(
                json!({"input": input, "answerBytes": size, "answerSha256": ids::digest(text.as_bytes())}),
            ),
        };
        Observed { task, fact, content, handles, page }
    }
}

/// One chunk is not a note, and one page is not an inventory. But the first hits of a search, or as
/// many rows as the caller asked for, can be all that was wanted.
fn page_of(operation: &Operation, input: &Value, data: &Value) -> Option<(String, bool)> {
    let wants_all = match operation.paging {
        _ if !operation.name.starts_with("library.") || data.is_array() => return None,
        Paging::Text(_) => true,
        Paging::Rows(_) | Paging::RowsOrArray(_) if operation.name != "library.search_items" => {
            input["limit"].is_null() || !input["cursor"].is_null()
        }
        _ => return None,
    };
    let more = operation.next_input(input, data).is_some();
    let mut shared = input.as_object()?.clone();
    let item = Lookup::parse(input).ok().and_then(|lookup| Ref::of(data).or(lookup.as_ref()));
    let varying = ["cursor", "offset", "limit", "maxChars", "snapshotId", "format"];
    let naming = ["id", "key", "ref", "libraryId"];
    shared.retain(|name, _| {
        !(varying.contains(&&**name) || item.is_some() && naming.contains(&&**name))
    });
    shared.sort_keys();
    (wants_all || !more).then(|| (json!([operation.name, item, shared]).to_string(), more))
}

/// The handles anywhere in an answer, each with the plain values that stood beside it.
pub(super) fn handles_in(
    operation: &str,
    input: &Value,
    data: &Value,
) -> Vec<(TypedHandle, Value)> {
    // Each value comes with the nearest item or attachment that it lies in.
    let (mut found, mut left) = (Vec::new(), std::collections::VecDeque::from([(data, None)]));
    while let Some((value, within)) = left.pop_front() {
        let within = Ref::of(value).map(|_| value).or(within);
        left.extend(value.as_array().into_iter().flatten().map(|value| (value, within)));
        let Some(object) = value.as_object() else { continue };
        let is_plain = |value: &Value| !(value.is_object() || value.is_array());
        left.extend(object.values().filter(|value| !is_plain(value)).map(|value| (value, within)));
        for (name, value) in object {
            // Plugin 0.5.6 has only the older name for a run's id.
            let is_old_name =
                name == "runId" && matches!(operation, "workflow.submit" | "run.get" | "task.list");
            let handle = Handle::from_key(if is_old_name { "workflowRunId" } else { name });
            if let (Some(handle), Some(value)) =
                (handle.filter(|it| is_issued(*it)), value.as_str())
                && !value.is_empty()
            {
                let beside = object.iter().filter(|(_, value)| is_plain(value));
                let mut about = beside.map(|(name, value)| (name.clone(), value.clone())).collect();
                note_origin(&mut about, handle, operation, input, within);
                found.push((TypedHandle { kind: handle.key().into(), value: value.into() }, about));
            }
        }
    }
    // The outermost mention says most about a handle, and the last one stored wins.
    found.reverse();
    found
}

fn note_origin(
    about: &mut Value,
    handle: Handle,
    operation: &str,
    input: &Value,
    within: Option<&Value>,
) {
    if operation == PREPARE || handle == Handle::File {
        about[FROM] = operation.into();
    }
    match (handle, input["productId"].as_str(), within.and_then(|it| Some((Ref::of(it)?, it)))) {
        (Handle::AgentRun, ..) if operation == PREPARE => {
            about["selection"] = input["selection"].clone()
        }
        (Handle::File, Some(product), _) => {
            let asset = input["assetId"].as_str().map(|asset| format!("/{asset}"));
            about[RENEWED_FROM] = format!("{product}{}", asset.unwrap_or_default()).into();
        }
        (Handle::File, None, Some((attachment, entry)))
            if about["sourceKind"] == "zotero-attachment" =>
        {
            about[RENEWED_FROM] = attachment.to_string().into();
            about["itemTitle"] =
                entry["parent"]["title"].as_str().or(entry["title"].as_str()).into();
        }
        _ => {}
    }
}
