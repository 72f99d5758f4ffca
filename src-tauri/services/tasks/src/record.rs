//! All that the ledger holds of one task, read once for whoever judges or tells it.

use std::sync::Arc;

use carrel_common::{
    Result,
    api::{Artifact, Fact, TypedHandle},
};
use serde_json::Value;

use super::{Followed, Task};
use crate::{Desk, review::Proposal};

/// A task that never ends is told by its latest proposals.
const PROPOSALS_WITHOUT_END: usize = 12;

pub struct Record {
    pub task: Task,
    pub facts: Vec<Fact>,
    /// Each with what was said about it.
    pub handles: Vec<(TypedHandle, Value)>,
    pub files: Vec<Artifact>,
    pub proposals: Vec<Arc<Proposal>>,
    pub runs: Vec<Followed>,
    /// The reads that stopped before their last page, in words.
    pub half_read: Vec<String>,
}

impl Desk {
    pub(crate) fn record_of(&self, task: Task) -> Result<Record> {
        let (ledger, id) = (&self.ledger, &task.id);
        Ok(Record {
            facts: ledger.facts(id)?,
            handles: ledger.handles(id)?,
            files: ledger.artifacts(id)?,
            proposals: if task.implicit {
                let heads = ledger.heads_of(id)?;
                let latest = heads.iter().rev().take(PROPOSALS_WITHOUT_END);
                latest.map(|head| ledger.proposal(&head.id)).collect::<Result<_>>()?
            } else {
                ledger.proposals_of(id)?
            },
            runs: ledger.runs_of(id)?,
            half_read: ledger.half_read(id)?,
            task,
        })
    }

    /// What was said about a handle in any task, or null for one that Carrel has not seen.
    pub(crate) fn about_handle(&self, value: &str) -> Result<Value> {
        let mentions = self.ledger.handles_like(value)?.into_iter();
        let said = mentions.filter_map(|(_, about)| about.as_object().cloned()).flatten();
        Ok(Some(said.collect::<serde_json::Map<_, _>>()).filter(|all| !all.is_empty()).into())
    }
}

impl Record {
    pub fn typed_handles(&self) -> Vec<TypedHandle> {
        self.handles.iter().map(|(handle, _)| handle.clone()).collect()
    }
}
