//! Settles a call whose answer was lost, or that a crash interrupted. It only ever reads.
//!
//! A change that shows is proof at once. One that does not show proves nothing while Zotero's prompt
//! may still be open, so it waits for a receipt, a restart of Zotero or the researcher's word.

use std::{sync::Arc, time::Duration};

use carrel_common::{Category, Error, Result, api::ProposalState};

use super::{Head, model::Verdict};
use crate::{Desk, Event, connections::is_loopback, ledger};

const FIRST_PAUSE: Duration = Duration::from_millis(250);
const LONGEST_PAUSE: Duration = Duration::from_secs(3);

impl Desk {
    /// Takes up what was being applied when the app last ended. Nothing more is sent without a new approval.
    pub fn recover(self: &Arc<Self>) -> Result<()> {
        let mut heads = self.ledger.open_proposals()?;
        heads.retain(|head| head.state != ProposalState::Pending);
        for head in &heads {
            if head.run.journal.is_none() {
                self.forget_spent_receipts(&head.connection, &heads);
            }
            if head.state == ProposalState::Applying {
                self.change(&head.id, |proposal| {
                    proposal.conclude(Some(interrupted()));
                    Ok(())
                })?;
            }
            // It can be uncertain with no call open, if the app ended just as that was settled.
            if head.run.journal.is_some() || head.state == ProposalState::Uncertain {
                self.watch(&head.id);
            }
        }
        Ok(())
    }

    /// A run's receipt holds the library's values, and is deleted only after the ledger has them.
    fn forget_spent_receipts(&self, connection: &str, open: &[Head]) {
        let Ok(package) = self.connections.get(connection).and_then(|it| it.package()) else {
            return;
        };
        let journals = open.iter().filter_map(|head| head.run.journal.as_ref());
        if let Err(error) = package.forget_all_but(journals.map(|it| it.operation_id.as_str())) {
            tracing::warn!(%error, "old receipts were not deleted");
        }
    }

    /// Saves what has already happened, however long the ledger has no room for it.
    pub(super) async fn insist<T>(&self, id: &str, save: impl Fn() -> Result<T>) -> Result<T> {
        let mut pause = FIRST_PAUSE;
        loop {
            match save().inspect_err(|error| self.show_if_unsaved(id, error)) {
                Err(error) if ledger::may_pass(&error) => back_off(&mut pause).await,
                saved => return saved,
            }
        }
    }

    fn show_if_unsaved(&self, id: &str, error: &Error) {
        if ledger::may_pass(error) || error.code == "ledger_damaged" {
            self.ledger.show_unsaved(id, error);
            self.announce(Event::Proposal { id: id.to_owned() });
        }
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
                    Err(error) => desk.show_if_unsaved(&id, &error),
                }
                drop(desk);
                back_off(&mut pause).await;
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

async fn back_off(pause: &mut Duration) {
    tokio::time::sleep(*pause).await;
    *pause = LONGEST_PAUSE.min(*pause * 2);
}

fn interrupted() -> Error {
    Error::new(
        Category::Connection,
        "interrupted",
        "Applying was interrupted. Each change shows whether it was written.",
        "What was not written can be applied again.",
    )
}
