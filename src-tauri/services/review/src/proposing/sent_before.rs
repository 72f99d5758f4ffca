//! Keeps a thing from being made twice where no read can find it: a collection, an item, or an
//! operation's effect. Only the ledger knows that an earlier proposal made it, or may have.

use carrel_common::{Error, Result, api::RowStatus, text};
use carrel_connections::Linked;
use carrel_model::{Flag, Proposal, ProposalId};
use indexmap::IndexMap;

use crate::{
    rows::{Depth, now_of, wants_of},
    service::Review,
};

pub fn warn(proposal: &mut Proposal, ids: &[usize]) {
    for &id in ids {
        let row = proposal.row_mut(id);
        row.ticked = false;
        row.warn(Flag::SentBefore, text!("caution-earlier-proposal-sent-too"));
    }
}

impl Review {
    /// The rows with this status whose like an earlier proposal made, or may have made.
    pub(crate) async fn sent_before(
        &self,
        linked: &Linked,
        proposal: &Proposal,
        status: RowStatus,
    ) -> Result<Vec<usize>> {
        let asked = proposal.ids_where(|row| {
            row.status == status && row.edit.stands_alone() && row.alike.is_none()
        });
        let signatures =
            if asked.is_empty() { Vec::new() } else { proposal.signatures(|row| &row.edit) };
        // For each earlier proposal: our row, and the one of its rows that made the same.
        let (mut ids, mut made) = (Vec::new(), IndexMap::<ProposalId, Vec<(usize, usize)>>::new());
        for id in asked {
            for (earlier, at) in self.ledger.creations(&signatures[id])? {
                let earlier = self.ledger.proposal(&earlier)?;
                let is_here = earlier.head.connection == proposal.head.connection
                    && self
                        .connections
                        .expect_library(linked, earlier.head.library.as_ref())
                        .is_ok();
                match earlier.rows.get(at).filter(|row| is_here && row.written()) {
                    None => continue,
                    Some(row) if !row.is_done() => ids.push(id),
                    // An operation that is known to be done may well be wanted again.
                    Some(row) if row.edit.request().is_some() => {}
                    Some(_) => {
                        made.entry(earlier.head.id.clone()).or_default().push((id, at));
                        continue;
                    }
                }
                break;
            }
        }
        for (earlier, pairs) in made {
            let (earlier, theirs) =
                (self.ledger.proposal(&earlier)?, Vec::from_iter(pairs.iter().map(|(_, at)| *at)));
            let now = linked
                .host
                .read(&wants_of(&*linked.host, &earlier, &theirs, Depth::Values))
                .await?;
            let exists = |at: usize| {
                now_of(&now, &earlier, &earlier.rows[at]).is_ok_and(|it| it.is_present())
            };
            ids.extend(pairs.into_iter().filter(|(_, at)| exists(*at)).map(|(id, _)| id));
        }
        Ok(ids)
    }

    /// Hands an approved proposal back if its like was sent after the researcher saw it.
    pub(crate) async fn refuse_unwarned_repeats(&self, linked: &Linked, id: &str) -> Result<()> {
        let shown = self.ledger.proposal(id)?;
        let mut ids = self.sent_before(linked, &shown, RowStatus::Queued).await?;
        ids.retain(|&id| !shown.rows[id].has_flag(Flag::SentBefore));
        if ids.is_empty() {
            return Ok(());
        }
        self.change(id, |proposal| {
            warn(proposal, &ids);
            Ok(())
        })?;
        Err(Error::invalid(
            "sent_before",
            text!("apply-another-proposal-sent-some"),
            text!("apply-look-marked-rows-then"),
        ))
    }
}
