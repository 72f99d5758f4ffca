//! Offers the rows that fell short a second time, against what the library holds by now.

use std::collections::HashMap;

use carrel_common::{Error, Result, api::RowStatus, text};
use carrel_model::{Caller, Origin, ProposalId, Row, Snapshot};

use super::refresh::{catch_up, read};
use crate::{job::Job, proposing::Cover, rows::now_of, service::Review};

impl Review {
    /// Answers the id of the new proposal. Its rows stay their agent's, and in their order.
    pub async fn review_again(&self, id: &str) -> Result<ProposalId> {
        let source = self.ledger.proposal(id)?;
        if let Some(earlier) = self.ledger.continuation_of(id)? {
            return Ok(earlier.id);
        }
        if !source.can_review_again() {
            return Err(Error::invalid(
                "nothing_to_review",
                text!("review-no-change-proposal-left"),
                text!("review-see-history-what-became"),
            ));
        }
        let (link, head) = (self.link_for(&source.head).await?, &source.head);
        let (mut job, mut new_ids) =
            (Job::new(link.linked.host.clone(), Snapshot::default()), HashMap::new());
        job.groups = source.groups.to_vec();
        for (id, row) in source.rows.iter().enumerate().filter(|(_, row)| row.fell_short()) {
            let mut again = Row {
                card: job.card(source.card(row).clone()),
                needs: row.needs.iter().filter_map(|it| new_ids.get(it).copied()).collect(),
                actual: None,
                problem: None,
                written_at: None,
                ..(**row).clone()
            };
            again.offer(row.before.clone());
            again.ticked &= row.ticked;
            new_ids.insert(id, job.push(again)?);
        }
        let caller = Caller {
            agent: head.agent.clone(),
            task: head.task.clone(),
            connection: head.connection.clone(),
        };
        let cover = Cover {
            title: Some(head.title.clone()),
            reason: head.reason.clone(),
            ..Cover::new(caller, Origin::Again { of: head.id.clone() })
        };
        let mut proposal = cover.around(job, &link.linked);
        let now = read(&link, &proposal).await?;
        for id in proposal.ids_where(|row| row.needs.is_empty()) {
            if let Err(gone) = now_of(&now, &proposal, &proposal.rows[id]) {
                let row = proposal.row_mut(id);
                row.ticked = false;
                row.end(RowStatus::Blocked, gone.message);
            }
        }
        catch_up(&link, &mut proposal, now).await?;
        self.submit(&link.linked, &cover, proposal).await
    }
}
