//! Turns a call that crossed the desk into a task's facts and handles.

use bytes::Bytes;
use carrel_bundles::{Titles, subject, without_tokens};
use carrel_common::{
    Error, Secret,
    api::Fact,
    catalog::{Operation, Paging, Shows},
};
use carrel_hosts::plugin::{Reply, parse_lenient};
use carrel_model::{Caller, Observed, Ref, TaskId, ids};
use jiff::Timestamp;
use serde_json::{Value, json};

use crate::handles::handles_in;

/// A larger answer is recorded by its size and digest.
const MAX_KEPT_BYTES: usize = 1 << 20;

pub enum Answer {
    Data(Value),
    /// The host's own bytes, parsed later so that the caller does not wait for it.
    Relayed(u16, Bytes),
    Failure(Error),
}

pub struct Call {
    pub caller: Caller,
    pub at: Timestamp,
    pub operation: &'static Operation,
    pub input: Value,
    pub answer: Answer,
    pub tokens: Vec<Secret>,
}

/// The task that gathers an agent's calls outside any other.
pub fn implicit_task_of(agent: &str) -> TaskId {
    format!("t-{:.12}", ids::digest(agent.as_bytes())).as_str().into()
}

impl Call {
    pub fn is_implicit(&self) -> bool {
        self.caller.task == implicit_task_of(&self.caller.agent)
    }

    pub fn digest(self, titles: &mut Titles) -> Observed {
        let implicit = self.is_implicit();
        let Self { caller: Caller { task, .. }, at, operation, input, answer, tokens } = self;
        // An agent can spell one input in several ways. This is how the read took it.
        let input = operation.check(input.clone(), None).unwrap_or(input);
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
        let data = answer.unwrap_or_else(|error| json!({"error": error.message}));
        let (input, data) = (without_tokens(input, &tokens), without_tokens(data, &tokens));
        if data["ok"] == false || (data.is_null() && operation.shows == Shows::Records) {
            error.get_or_insert("host_refused".into());
        }
        let item = Ref::of(data.get("item").unwrap_or(&data))
            .or_else(|| subject(&input))
            .map(|item| item.to_string());
        let fact = Fact {
            at: at.to_string(),
            operation: operation.name.to_owned(),
            about: titles.about(operation, &input, &data),
            item,
            error,
        };
        let handles = handles_in(operation, &input, &data);
        let page = page_of(operation, &input, &data).filter(|_| !implicit && fact.error.is_none());
        // The ledger is no mirror of the library.
        let content = (!implicit && operation.role.is_evidence()).then(|| {
            let text = data.to_string();
            match text.len() {
                ..=MAX_KEPT_BYTES => json!({"input": input, "answer": data}),
                size => json!({"input": input, "answerBytes": size, "answerSha256": ids::digest(text.as_bytes())}),
            }
        });
        Observed { task, fact, content, handles, page }
    }
}

/// One chunk is not a note, and one page is not an inventory. But the first hits of a search, or as
/// many rows as the caller asked for, can be all that was wanted.
fn page_of(operation: &Operation, input: &Value, data: &Value) -> Option<(String, bool)> {
    let wants_all = match operation.paging {
        _ if !operation.shows.needs_all_pages() || data.is_array() => return None,
        Paging::Text(_) => true,
        Paging::Rows(_) | Paging::RowsOrArray(_) => {
            input["limit"].is_null() || !input["cursor"].is_null()
        }
        _ => return None,
    };
    let more = operation.next_input(input, data).is_some();
    let mut shared = input.as_object().cloned().unwrap_or_default();
    let item = operation.of_one_item.then(|| Ref::of(data).or_else(|| subject(input))).flatten();
    let varying = ["cursor", "offset", "limit", "maxChars", "snapshotId", "format"];
    let naming = ["id", "key", "ref", "item", "note", "libraryId"];
    shared.retain(|name, _| {
        !(varying.contains(&&**name) || item.is_some() && naming.contains(&&**name))
    });
    shared.sort_keys();
    (wants_all || !more).then(|| (json!([operation.name, item, shared]).to_string(), more))
}
