//! Settles a call whose answer was lost, or that a crash interrupted. It only ever reads.
//!
//! A change that shows is proof at once. One that does not show proves nothing while Zotero's prompt
//! may still be open, so it waits for a receipt, a restart of Zotero or the researcher's word.

use std::{sync::Arc, time::Duration};

use carrel_common::{Category, Error, Result, api::ProposalState};

use super::model::Verdict;
use crate::{Desk, connections::is_loopback};

const FIRST_PAUSE: Duration = Duration::from_millis(250);
const LONGEST_PAUSE: Duration = Duration::from_secs(3);

impl Desk {
    /// Takes up what was being applied when the app last ended. Nothing more is sent without a new approval.
    pub fn recover(self: &Arc<Self>) -> Result<()> {
        for head in self.ledger.open_proposals()? {
            if head.state == ProposalState::Applying {
                self.change(&head.id, |proposal| {
                    proposal.conclude(Some(interrupted()));
                    Ok(())
                })?;
            }
            if head.run.journal.is_some() {
                self.watch(&head.id);
            }
        }
        Ok(())
    }

    pub(super) fn watch(self: &Arc<Self>, id: &str) {
        let (desk, id) = (Arc::downgrade(self), id.to_owned());
        tokio::spawn(async move {
            let mut pause = FIRST_PAUSE;
            while let Some(desk) = desk.upgrade() {
                match desk.settle(&id, false).await {
                    Ok(()) => return,
                    Err(error)
                        if error.code == "proposal_not_found"
                            || error.code == "connection_not_found" =>
                    {
                        return;
                    }
                    Err(_) => drop(desk),
                }
                tokio::time::sleep(pause).await;
                pause = LONGEST_PAUSE.min(pause * 2);
            }
        });
    }

    pub(crate) async fn confirm_no_prompt(&self, id: &str) -> Result<()> {
        self.settle(id, true).await
    }

    async fn settle(&self, id: &str, no_prompt_left: bool) -> Result<()> {
        let connection = self.connections.get(&self.ledger.proposal(id)?.head.connection)?;
        let _one_at_a_time = connection.settling.lock().await;
        let proposal = self.ledger.proposal(id)?;
        if proposal.head.state != ProposalState::Uncertain {
            return Ok(());
        }
        let attempt = async {
            if let Some(journal) = proposal
                .head
                .run
                .journal
                .as_ref()
                .filter(|journal| journal.verdict == Verdict::Unknown)
            {
                let restarted = match connection.bridge.relink().await {
                    Ok(link) => link.endpoint != journal.endpoint,
                    // Across a network, silence may be the network's.
                    Err(error) => error.code == "zotero_stopped" && is_loopback(&journal.endpoint),
                };
                match connection.bridge.receipt(&journal.operation_id).await {
                    Some(outcome) => self.record(id, outcome)?,
                    None if restarted || no_prompt_left => self.change(id, |proposal| {
                        proposal
                            .head
                            .run
                            .journal
                            .iter_mut()
                            .for_each(|journal| journal.verdict = Verdict::Over(None));
                        Ok(())
                    })?,
                    None => {}
                }
            }
            self.read_back(&connection, id).await
        };
        let cause = attempt.await.err();
        let open = self.ledger.proposal(id)?.head.run.journal.is_some();
        if !open || cause != proposal.head.cause {
            self.change(id, |proposal| {
                proposal.conclude(cause.clone().or_else(|| Some(interrupted())));
                Ok(())
            })?;
        }
        cause.filter(|_| open).map_or(Ok(()), Err)
    }
}

fn interrupted() -> Error {
    Error::new(
        Category::Connection,
        "interrupted",
        "Applying was interrupted. Each change shows whether it was written.",
        "What was not written can be applied again.",
    )
}
