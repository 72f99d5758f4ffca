//! All that the ledger holds of one task, read once for whoever judges or tells it.

use std::sync::Arc;

use carrel_common::{
    Result,
    api::{Artifact, DoneBefore, ProposalState, TypedHandle},
};
use carrel_ledger::BareFact;
use carrel_model::{Followed, Proposal, Task};
use serde_json::Value;

use crate::Tasks;

/// A task that never ends is told by its latest proposals.
const PROPOSALS_WITHOUT_END: usize = 12;

pub struct Record {
    pub task: Task,
    pub facts: Vec<BareFact>,
    /// Each with what was said about it.
    pub handles: Vec<(TypedHandle, Value)>,
    pub files: Vec<Artifact>,
    /// Its own, as are the runs. Only these are its evidence, and only these does its undo reverse.
    pub proposals: Vec<Arc<Proposal>>,
    pub runs: Vec<Followed>,
    /// Other tasks' proposals that it asked for again, and their runs.
    pub joined: Vec<Arc<Proposal>>,
    pub joined_runs: Vec<Followed>,
    /// The reads that stopped before their last page, in words.
    pub half_read: Vec<String>,
}

impl Tasks {
    pub(crate) fn record_of(&self, task: Task) -> Result<Record> {
        let (ledger, id) = (&self.ledger, &task.id);
        let (mut joined, mut joined_runs) = (Vec::new(), Vec::new());
        for head in if task.implicit { Vec::new() } else { ledger.joined(id)? } {
            let proposal = ledger.proposal(&head.id)?;
            if proposal.rows.iter().any(|row| row.edit.request().is_some()) {
                let runs = ledger.runs_of(&head.task)?.into_iter();
                joined_runs.extend(runs.filter(|run| run.report.proposal == *head.id));
            }
            joined.push(proposal);
        }
        Ok(Record {
            joined,
            joined_runs,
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
}

impl Record {
    /// All that it asked for, whoever's work that became, in the order of the decisions.
    pub fn asked_for(&self) -> Vec<Arc<Proposal>> {
        let mut all = [&self.joined[..], &self.proposals[..]].concat();
        if !self.joined.is_empty() {
            all.sort_by_key(|it| it.head.decided_at.unwrap_or(it.head.created_at));
        }
        all
    }

    pub fn awaited_runs(&self) -> impl DoubleEndedIterator<Item = &Followed> + Clone {
        self.joined_runs.iter().chain(&self.runs)
    }

    /// What it asked for that another task has done.
    pub fn done_before(&self) -> Vec<DoneBefore> {
        let heads = self.joined.iter().map(|it| &it.head);
        let done =
            heads.filter(|it| matches!(it.state, ProposalState::Applied | ProposalState::Partial));
        let joined =
            done.map(|it| DoneBefore { proposal: it.id.to_string(), task: it.task.to_string() });
        let found = self.proposals.iter().filter_map(|it| it.head.done_before.clone());
        let all = joined.chain(found).filter(|it| it.task != *self.task.id);
        let once: indexmap::IndexMap<_, _> = all.map(|it| (it.proposal.clone(), it)).collect();
        once.into_values().collect()
    }

    pub fn typed_handles(&self) -> Vec<TypedHandle> {
        self.handles.iter().map(|(handle, _)| handle.clone()).collect()
    }
}
