//! A proposal as its agent sees it.

use std::time::Duration;

use carrel_common::{
    Result,
    api::{Report, RowReport, RowStatus},
};

use super::{CautionLevel, Proposal, Slot, cautions};
use crate::Desk;

impl Desk {
    /// Answers as soon as the proposal has ended, or else as it stands after `patience`.
    pub async fn wait(&self, id: &str, patience: Duration) -> Result<Report> {
        let ended = self.until(|| Ok(!self.ledger.proposal(id)?.head.state.is_open()));
        tokio::time::timeout(patience, ended).await.unwrap_or(Ok(()))?;
        self.report(&*self.ledger.proposal(id)?)
    }

    pub fn report(&self, proposal: &Proposal) -> Result<Report> {
        let head = &proposal.head;
        let acted = proposal
            .rows
            .iter()
            .any(|row| matches!(row.slot, Slot::Action { .. }) && row.written());
        Ok(Report {
            id: head.id.clone(),
            task: head.task.clone(),
            state: head.state,
            title: head.title.clone(),
            reason: head.reason.clone(),
            created_at: head.created_at.to_string(),
            decided_at: head.decided_at.map(|at| at.to_string()),
            feedback: head.feedback.clone(),
            cause: head.cause.clone(),
            result: if acted { self.ledger.result(&head.id)? } else { None },
            rows: (0..proposal.rows.len()).map(|id| row_report(proposal, id)).collect(),
        })
    }
}

fn row_report(proposal: &Proposal, id: usize) -> RowReport {
    let row = &proposal.rows[id];
    let card = proposal.card(row);
    let (kind, name) = row.slot.naming();
    let warnings =
        if row.status == RowStatus::Open { cautions(card, row, None) } else { Vec::new() };
    RowReport {
        id,
        item: card.item.as_ref().or(row.matched.as_ref()).map(ToString::to_string),
        item_title: card.title.clone(),
        kind: kind.to_owned(),
        name,
        label: match &row.slot {
            Slot::Membership { collection } => collection.name.clone(),
            _ => None,
        },
        before: row.before.clone(),
        proposed: row.proposed.clone(),
        ticked: row.ticked,
        status: row.status,
        edited: row.edited.clone(),
        actual: row.actual.clone(),
        created: row.created.as_ref().map(ToString::to_string),
        problem: row.problem.clone(),
        warnings: warnings
            .into_iter()
            .filter(|caution| caution.level == CautionLevel::Warning)
            .map(|caution| caution.text)
            .collect(),
    }
}
