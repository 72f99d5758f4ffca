//! What a task still lacks to be `completed`. It goes by what the task did, not by what it set out to do.

use std::sync::Arc;

use carrel_common::{
    Result,
    api::{ProposalState, RowStatus},
};
use indexmap::IndexMap;

use super::Task;
use crate::{
    Desk,
    review::Proposal,
    words::{count, quote},
};

impl Desk {
    pub(super) fn missing_proof(&self, task: &Task) -> Result<Vec<String>> {
        let proposals = self.ledger.proposals_of(&task.id)?;
        let mut missing = unproven_writes(&proposals);
        let did_something = self.ledger.facts(&task.id)?.iter().any(|fact| fact.error.is_none())
            || !self.ledger.artifacts(&task.id)?.is_empty();
        if !did_something
            && proposals.iter().all(|proposal| proposal.head.state == ProposalState::Withdrawn)
        {
            missing.push("Nothing was read from Zotero or changed in it.".into());
        }
        Ok(missing)
    }
}

/// For each value the latest row counts, so a second attempt makes up for a first.
pub(super) fn unproven_writes(proposals: &[Arc<Proposal>]) -> Vec<String> {
    let mut missing = Vec::new();
    let mut latest = IndexMap::new();
    for proposal in proposals {
        let head = &proposal.head;
        match head.state {
            ProposalState::Withdrawn => {}
            ProposalState::Pending => {
                missing.push(format!("Proposal {} waits for the researcher.", head.id))
            }
            ProposalState::Applying | ProposalState::Uncertain => {
                missing.push(format!("The outcome of proposal {} is not known yet.", head.id))
            }
            _ => latest.extend(proposal.rows.iter().enumerate().map(|(id, row)| {
                let apart = row.slot.creates().then(|| proposal.signature(id));
                ((proposal.card(row).item.clone(), row.slot.naming(), apart), (proposal, row))
            })),
        }
    }
    let unproven: Vec<_> = latest
        .values()
        .filter(|(_, row)| {
            !row.is_done() && !matches!(row.status, RowStatus::Declined | RowStatus::Blocked)
        })
        .collect();
    if let Some((proposal, row)) = unproven.first() {
        let example = format!(
            "{} of {} in {}",
            row.slot.label(),
            quote(&proposal.card(row).title),
            proposal.head.id
        );
        missing.push(format!(
            "{} did not read back as asked, such as {example}.",
            count(unproven.len(), "change")
        ));
    } else if !latest.is_empty() && latest.values().all(|(_, row)| !row.is_done()) {
        missing.push("The researcher declined every change that was proposed.".into());
    }
    missing
}
