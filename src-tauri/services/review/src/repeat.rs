//! Knows a repeat, so that a retry never makes a second card or a second write.

use carrel_common::{Error, Result, api::ProposalState};
use serde_json::{Value, json};

use super::{Proposal, RESEARCHER, Slot, look::look_all};
use crate::{Caller, Desk, bridge::Bridge, ids::digest};

/// A caller's own name for a request, bound to what the request said.
#[derive(Debug, Clone)]
pub struct OperationId {
    pub id: String,
    pub digest: String,
}

impl OperationId {
    pub fn new(id: &str, request: &Value) -> Self {
        Self { id: id.to_owned(), digest: digest(canonical(request.clone()).as_bytes()) }
    }
}

fn canonical(mut value: Value) -> String {
    value.sort_all_objects();
    value.to_string()
}

impl Proposal {
    /// What a row asks for, whatever spelling it came in and whatever the library held then.
    pub fn signature(&self, id: usize) -> String {
        self.signature_with(id, &self.rows[id].proposed)
    }

    pub fn signature_as_edited(&self, id: usize) -> String {
        self.signature_with(id, self.rows[id].value())
    }

    fn signature_with(&self, id: usize, value: &str) -> String {
        let row = &self.rows[id];
        let detail = match &row.slot {
            Slot::Action { action } => action.identity(),
            Slot::NewCollection { .. } | Slot::NewItem { .. } | Slot::Ingest { .. } => {
                json!(row.slot)
            }
            _ => Value::Null,
        };
        digest(canonical(json!([self.card(row).item, row.slot.naming(), detail, value])).as_bytes())
    }
}

pub fn fingerprint(proposal: &Proposal) -> String {
    let mut rows: Vec<_> = (0..proposal.rows.len()).map(|id| proposal.signature(id)).collect();
    rows.sort_unstable();
    digest(format!("{} {}", proposal.head.connection, rows.concat()).as_bytes())
}

impl Desk {
    /// The proposal that this operation id already stands for.
    pub(super) fn repeated(
        &self,
        caller: &Caller,
        operation_id: Option<&OperationId>,
    ) -> Result<Option<String>> {
        let Some(operation_id) = operation_id else { return Ok(None) };
        match self.ledger.operation(&caller.agent, &operation_id.id)? {
            Some((digest, proposal)) if digest == operation_id.digest => Ok(Some(proposal)),
            Some((_, proposal)) => Err(Error::invalid(
                "idempotency_conflict",
                format!(
                    "The operation id {} already stands for another request, {proposal}.",
                    operation_id.id
                ),
                "Use a new id for a new request.",
            )),
            None => Ok(None),
        }
    }

    /// A finished proposal that still answers for the same request. Open ones are matched as the new one is stored.
    pub(super) async fn settled_twin(
        &self,
        bridge: &Bridge,
        new: &Proposal,
    ) -> Result<Option<String>> {
        let Some(earlier) = self.ledger.latest_with(&new.head.fingerprint)? else {
            return Ok(None);
        };
        let answers = match earlier.head.state {
            ProposalState::Rejected => {
                earlier.head.task == new.head.task && new.head.agent != RESEARCHER
            }
            ProposalState::Applied => is_still_true(bridge, &earlier).await?,
            _ => false,
        };
        Ok(answers.then(|| earlier.head.id.clone()))
    }
}

async fn is_still_true(bridge: &Bridge, applied: &Proposal) -> Result<bool> {
    if let [row] = applied.rows.as_slice()
        && let Slot::Action { .. } = row.slot
    {
        // Nothing shows whether an operation is still wanted once more. Its caller's retry is recognised
        // for a while, and after that the same words are a new request.
        let age = applied.head.decided_at.map(|at| jiff::Timestamp::now().duration_since(at));
        return Ok(age.is_some_and(|age| age.as_mins() < 10));
    }
    // A new note is looked for among its parent's, as for a new proposal: not every host can tell
    // whether the one that was made is in the trash.
    let mut asked = applied.clone();
    for id in applied.ids_where(|row| row.slot == Slot::NewNote) {
        asked.row_mut(id).created = None;
    }
    let seen = look_all(bridge, &asked, &applied.ids_where(|_| true)).await?;
    Ok(seen
        .into_iter()
        .all(|(id, seen)| seen.is_ok_and(|seen| applied.rows[id].holds_in(&seen.reading))))
}
