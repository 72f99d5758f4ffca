//! Keeps a thing from being made twice where no read can find it: a collection, an item, or an
//! operation's effect. Only the ledger knows that an earlier proposal made it, or may have.

use carrel_common::{Category, Error, Result, api::RowStatus};

use super::{Caution, Proposal, Slot, look::look_all};
use crate::{Desk, bridge::Bridge};

const SENT_BEFORE: &str = "An earlier proposal sent this too, and Zotero may have it already. Look there before you tick it.";

impl Proposal {
    pub(super) fn warn_sent_before(&mut self, ids: &[usize]) {
        for &id in ids {
            let row = self.row_mut(id);
            row.ticked = false;
            row.cautions.retain(|caution| caution.text != SENT_BEFORE);
            row.cautions.push(Caution::warning(SENT_BEFORE));
        }
    }
}

impl Desk {
    /// The rows with this status whose like an earlier proposal made, or may have made.
    pub(super) async fn sent_before(
        &self,
        bridge: &Bridge,
        proposal: &Proposal,
        status: RowStatus,
    ) -> Result<Vec<usize>> {
        let mut ids = Vec::new();
        for id in proposal.ids_where(|row| row.status == status && row.slot.is_known_by_answer()) {
            if self.may_exist(bridge, proposal, id).await? {
                ids.push(id);
            }
        }
        Ok(ids)
    }

    async fn may_exist(&self, bridge: &Bridge, proposal: &Proposal, id: usize) -> Result<bool> {
        for (earlier, at) in self.ledger.creations(&proposal.signature_as_edited(id))? {
            let earlier = self.ledger.proposal(&earlier)?;
            let row = &earlier.rows[at];
            if earlier.head.connection != proposal.head.connection || !row.written() {
                continue;
            }
            // An operation that is known to be done may well be wanted again.
            if !row.is_done() || matches!(row.slot, Slot::Action { .. }) {
                return Ok(!row.is_done());
            }
            let seen = look_all(bridge, &earlier, &[at]).await?;
            if seen[&at].as_ref().is_ok_and(|seen| row.holds_in(&seen.reading)) {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Hands an approved proposal back if its like was sent after the researcher saw it.
    pub(super) async fn refuse_unwarned_repeats(&self, bridge: &Bridge, id: &str) -> Result<()> {
        let shown = self.ledger.proposal(id)?;
        let mut ids = self.sent_before(bridge, &shown, RowStatus::Queued).await?;
        ids.retain(|&id| shown.rows[id].cautions.iter().all(|it| it.text != SENT_BEFORE));
        if ids.is_empty() {
            return Ok(());
        }
        self.change(id, |proposal| {
            proposal.warn_sent_before(&ids);
            Ok(())
        })?;
        Err(Error::new(
            Category::Validation,
            "sent_before",
            "Another proposal has sent some of these changes meanwhile.",
            "Look at the marked rows, then apply again.",
        ))
    }
}
