//! Takes an agent's proposal in, up to the moment that it waits in the Inbox.

use std::{collections::HashSet, sync::Arc};

use carrel_common::{
    Error, Result,
    api::{ProposalState, Reading, RowStatus},
};
use jiff::Timestamp;
use serde_json::Value;

use super::{
    Caution, Head, Means, OperationId, Origin, Proposal, Slot, Tally, change, describe,
    draft::Draft,
    ingest,
    plan::{self, plan},
    repeat::fingerprint,
};
use crate::{Caller, Desk, Event, bridge::Bridge, connections::Connection, words::quote};

/// Who a proposal is from and what it is for.
pub struct Cover {
    pub caller: Caller,
    pub origin: Origin,
    pub title: Option<String>,
    pub reason: Option<String>,
    pub operation_id: Option<OperationId>,
}

impl Desk {
    /// Answers the id of the new proposal, or of the earlier one that this repeats.
    pub async fn propose(
        &self,
        caller: &Caller,
        input: &Value,
        operation_id: Option<&str>,
    ) -> Result<String> {
        self.agents.expect_proposer(&caller.agent)?;
        self.refuse_tokens(input)?;
        let request = change::parse(input)?;
        let operation_id =
            request.operation_id.as_deref().or(operation_id).map(|id| OperationId::new(id, input));
        if let Some(earlier) = self.repeated(caller, operation_id.as_ref())? {
            return Ok(earlier);
        }
        self.ledger.check_room()?;
        let connection = self.connections.active();
        let means = connection.means().await?;
        let draft = self.draft(&connection.bridge, means, request.wishes).await?;
        let cover = Cover {
            caller: caller.clone(),
            origin: Origin::Agent,
            title: request.title,
            reason: request.reason,
            operation_id,
        };
        let mut proposal = assemble(&connection, &cover, draft);
        preview(&connection.bridge, means, &proposal).await?;
        ingest::forecast(&connection.bridge, means, &mut proposal).await?;
        self.submit(&connection, &cover, proposal).await
    }

    /// Stores a proposal, unless it repeats an earlier one.
    pub(super) async fn submit(
        &self,
        connection: &Connection,
        cover: &Cover,
        mut proposal: Proposal,
    ) -> Result<String> {
        self.doubt_unsaved_values(connection, &mut proposal)?;
        let repeats = self.sent_before(&connection.bridge, &proposal, RowStatus::Open).await?;
        proposal.warn_sent_before(&repeats);
        let id = match self.settled_twin(&connection.bridge, &proposal).await? {
            Some(earlier) => earlier,
            None => self.store(proposal)?,
        };
        if let Some(operation_id) = &cover.operation_id {
            self.ledger.remember_operation(&cover.caller.agent, operation_id, &id)?;
        }
        self.ledger.join_task(&cover.caller.task, &id)?;
        self.announce(Event::Tasks);
        Ok(id)
    }

    fn store(&self, mut proposal: Proposal) -> Result<String> {
        // With nothing to send there is nothing to decide, and every row has just been read as asked.
        if proposal.rows.iter().all(|row| row.status == RowStatus::Unchanged) {
            proposal.head.state = ProposalState::Applied;
        }
        let Head { id, state, agent, .. } = proposal.head.clone();
        if let Some(open_twin) = self.ledger.insert_unless_open(proposal)? {
            return Ok(open_twin);
        }
        self.announce(Event::Proposal { id: id.clone() });
        if state == ProposalState::Pending && agent != super::RESEARCHER {
            self.announce(Event::Arrived { id: id.clone() });
        }
        Ok(id)
    }

    /// After a refused save, Zotero goes on showing the value until it restarts. Such a reading must
    /// not pass for "already so".
    fn doubt_unsaved_values(&self, connection: &Connection, proposal: &mut Proposal) -> Result<()> {
        let Some(Ok(link)) = connection.bridge.last_found() else { return Ok(()) };
        let doubts = self.ledger.doubts(&link.endpoint)?;
        for id in proposal.ids_where(|row| row.status == RowStatus::Unchanged && !doubts.is_empty())
        {
            if doubts.contains(&proposal.signature(id)) {
                let row = proposal.row_mut(id);
                row.offer(Reading::Unreadable);
                row.cautions.push(Caution::warning("Zotero shows this value, but refused to save it earlier. Restart Zotero to see what it really holds."));
            }
        }
        Ok(())
    }
}

pub fn assemble(connection: &Connection, cover: &Cover, draft: Draft) -> Proposal {
    let now = Timestamp::now();
    let head = Head {
        id: crate::ids::new("p"),
        task: cover.caller.task.clone(),
        agent: cover.caller.agent.clone(),
        connection: connection.id.clone(),
        origin: cover.origin.clone(),
        title: String::new(),
        reason: cover.reason.clone(),
        state: ProposalState::Pending,
        revision: 0,
        fingerprint: String::new(),
        created_at: now,
        read_at: now,
        decided_at: None,
        feedback: None,
        cause: None,
        run: Default::default(),
        tally: Tally::default(),
    };
    let mut proposal = Proposal {
        head,
        cards: draft.cards.into(),
        rows: draft.rows.into_iter().map(Arc::new).collect(),
    };
    proposal.head.title =
        cover.title.clone().unwrap_or_else(|| describe(&proposal, &proposal.ids_where(|_| true)));
    proposal.head.fingerprint = fingerprint(&proposal);
    proposal
}

/// Runs the host's own checks. They depend on the kind of change and of item, so one of each is enough.
async fn preview(bridge: &Bridge, means: Means, proposal: &Proposal) -> Result<()> {
    let singly = Means { workflow: false, ..means };
    let mut tried = HashSet::new();
    for (id, row) in proposal.rows.iter().enumerate() {
        let card = proposal.card(row);
        let detail = match &row.slot {
            Slot::Action { .. } => continue,
            Slot::Field { .. } | Slot::Membership { .. } => row.slot.naming().1,
            Slot::NewCollection { .. }
            | Slot::NewItem { .. }
            | Slot::Ingest { .. }
            | Slot::Note => id.to_string(),
            _ => String::new(),
        };
        if singly.check(card, row).is_err()
            || !tried.insert((row.slot.naming().0, &card.item_type, detail))
        {
            continue;
        }
        let check = async {
            let call = &plan(proposal, &[id], singly)[0];
            let mutation = plan::write(proposal, &call.rows, None)?.spell(means.dialect)?;
            // An upload's handle may have expired by now, and a fresh one is made when it is sent.
            if matches!(row.slot, Slot::NewAttachment { .. }) {
                return Ok(());
            }
            let answer = bridge.preview(&mutation).await?;
            // v2-B drops a field that the item's type lacks, and says nothing.
            match (&row.slot, answer["plan"].get("itemRef")) {
                (Slot::Field { name }, Some(_))
                    if answer["plan"]["fields"].get(name).is_none()
                        && row.status == RowStatus::Open =>
                {
                    Err(Error::invalid(
                        "invalid_field",
                        format!("An item of this type has no field {name}."),
                        "Leave the field out.",
                    ))
                }
                _ => Ok(()),
            }
        };
        check.await.map_err(|error: Error| {
            error.at(format!("{} of {}", row.slot.label(), quote(&card.title)))
        })?;
    }
    Ok(())
}
