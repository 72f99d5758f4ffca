//! Offers rows a second time, against what the library holds by now.

use carrel_common::{
    Error, Result,
    api::{Reading, RowStatus},
};

use super::{
    Caution, Means, Origin, Proposal, RESEARCHER, Row,
    draft::Draft,
    look::{best_reading, look_all},
    propose::{Cover, assemble},
};
use crate::{Caller, Desk, connections::Connection};

const REMEMBERED: &str = "The old value is as Carrel last saw it, since the Bridge cannot read it in full. Zotero checks it before it writes.";

impl Desk {
    /// Answers the id of a new proposal with the rows that fell short.
    pub(crate) async fn review_again(&self, id: &str) -> Result<String> {
        let source = self.ledger.proposal(id)?;
        let mut draft = Draft::default();
        for row in source.rows.iter().filter(|row| row.fell_short() && source.can_review_again()) {
            let card = draft.card(source.card(row).clone());
            let was = row
                .was
                .clone()
                .or(Some(row.before.clone()))
                .filter(|was| matches!(was, Reading::Known(_)));
            let before = row.actual.clone().unwrap_or(row.before.clone());
            draft.rows.push(Row {
                was,
                before,
                edited: row.edited.clone(),
                cautions: row.cautions.iter().filter(|it| it.text != REMEMBERED).cloned().collect(),
                ..Row::new(card, row.slot.clone(), row.proposed.clone())
            });
        }
        if draft.rows.is_empty() {
            return Err(Error::invalid(
                "nothing_to_review",
                "No change of this proposal is left to write.",
                "See History for what became of it.",
            ));
        }
        let connection = self.connections.get(&source.head.connection)?;
        let cover = Cover {
            caller: Caller { agent: RESEARCHER.into(), task: source.head.task.clone() },
            origin: Origin::Again { of: id.to_owned() },
            title: Some(source.head.title.clone()),
            reason: source.head.reason.clone(),
            operation_id: None,
        };
        let mut proposal = assemble(&connection, &cover, draft);
        read_anew(&connection, connection.means().await?, &mut proposal).await?;
        self.submit(&connection, &cover, proposal).await
    }
}

impl Proposal {
    pub fn can_review_again(&self) -> bool {
        use carrel_common::api::ProposalState::{Failed, Partial};
        matches!(self.head.state, Partial | Failed) && self.rows.iter().any(|row| row.fell_short())
    }
}

/// Offers each row against what the library holds now.
pub async fn read_anew(
    connection: &Connection,
    means: Means,
    proposal: &mut Proposal,
) -> Result<()> {
    let ids = proposal.ids_where(|row| row.status == RowStatus::Open);
    for (id, seen) in look_all(&connection.bridge, proposal, &ids).await? {
        let row = proposal.row_mut(id);
        match seen {
            Ok(seen) => {
                let latest = Some(&row.before)
                    .filter(|before| **before != Reading::Unreadable)
                    .or(row.was.as_ref());
                // A remembered value can be checked at the write, but never stands for "already so".
                let latest =
                    latest.filter(|latest| !row.holds_in(latest)).unwrap_or(&Reading::Unreadable);
                let now = best_reading(seen.reading.clone(), latest, &row.slot, means);
                if now != seen.reading {
                    row.cautions.push(Caution::note(REMEMBERED));
                }
                row.was.take_if(|_| !matches!(now, Reading::Known(_)));
                row.offer(now);
            }
            Err(error) => row.end(RowStatus::Blocked, error.message),
        }
    }
    Ok(())
}
