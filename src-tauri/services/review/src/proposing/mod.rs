//! Takes a proposal in, up to the moment that it waits in the Inbox.

mod operation;
mod repeats;
mod results;
mod sent_before;

use std::{mem, sync::Arc};

use carrel_common::{
    Error, Result, Text,
    api::{ProposalState, RowStatus},
    text,
};
use carrel_connections::Linked;
use carrel_model::{
    Caller, Event, Flag, Head, OperationId, Origin, Proposal, ProposalId, RESEARCHER, Reading,
    Route, Tally,
};
use jiff::Timestamp;
use serde_json::Value;

pub use self::results::check_frozen;
use crate::{
    change, describe::describe, flagging::surroundings, job::Job, rows::spread_unticks,
    service::Review,
};

/// Who a proposal is from and what it is for.
pub struct Cover {
    pub caller: Caller,
    pub origin: Origin,
    pub title: Option<Text>,
    pub reason: Option<String>,
    pub operation_id: Option<OperationId>,
}

impl Cover {
    pub fn new(caller: Caller, origin: Origin) -> Self {
        Self { caller, origin, title: None, reason: None, operation_id: None }
    }

    pub fn around(&self, job: Job, linked: &Linked) -> Proposal {
        let now = Timestamp::now();
        let head = Head {
            id: ProposalId::random(),
            task: self.caller.task.clone(),
            agent: self.caller.agent.clone(),
            connection: self.caller.connection.clone(),
            library: linked.library.clone(),
            origin: self.origin.clone(),
            title: Text::default(),
            reason: self.reason.clone(),
            state: ProposalState::Pending,
            revision: 0,
            fingerprint: String::new(),
            created_at: now,
            read_at: now,
            decided_at: None,
            applied_at: None,
            feedback: None,
            cause: None,
            done_before: None,
            run: Default::default(),
            tally: Tally::default(),
        };
        let rows = job.rows.into_iter().map(Arc::new).collect();
        let mut proposal =
            Proposal { head, cards: job.cards.into(), groups: job.groups.into(), rows };
        proposal.head.title = self
            .title
            .clone()
            .unwrap_or_else(|| describe(&proposal, &proposal.ids_where(|_| true)));
        proposal
    }
}

impl Review {
    /// Answers the id of the new proposal, or of the earlier one that this repeats.
    pub async fn propose(
        &self,
        caller: &Caller,
        input: &Value,
        operation_id: Option<&str>,
    ) -> Result<ProposalId> {
        self.observer.refuse_tokens(input)?;
        let request = change::parse(input, &|id| self.upload(id))?;
        request.check()?;
        let operation_id =
            request.operation_id.as_deref().or(operation_id).map(|id| OperationId::new(id, input));
        if let Some(earlier) = self.repeated(caller, operation_id.as_ref())? {
            return Ok(earlier);
        }
        if caller.agent != RESEARCHER {
            self.ledger.check_room()?;
        }
        let linked = self.connections.get(&caller.connection)?.link().await?;
        let cover = Cover {
            title: request.title.clone().map(Text::from),
            reason: request.reason.clone(),
            operation_id,
            ..Cover::new(caller.clone(), Origin::Agent)
        };
        let mut job = request.expand(linked.host.clone()).await?;
        let read = mem::take(&mut job.library);
        discard(mem::take(&mut job.now));
        let mut proposal = cover.around(job, &linked);
        expect_something(&proposal, "nothing_to_propose", text!("review-correct-propose-again"))?;
        linked.host.forecast(&mut proposal).await?;
        let all = proposal.ids_where(|_| true);
        let around = surroundings(&*linked.host, &proposal, &all, read).await?;
        carrel_flags::flag(&mut proposal, &all, &around);
        discard(around);
        self.submit(&linked, &cover, proposal).await
    }

    /// Stores a proposal, unless it repeats an earlier one.
    pub(crate) async fn submit(
        &self,
        linked: &Linked,
        cover: &Cover,
        mut proposal: Proposal,
    ) -> Result<ProposalId> {
        proposal.head.fingerprint = proposal.fingerprint();
        self.doubt_unsaved_values(linked, &mut proposal)?;
        let repeats = self.sent_before(linked, &proposal, RowStatus::Open).await?;
        sent_before::warn(&mut proposal, &repeats);
        spread_unticks(&mut proposal);
        let id = match self.earlier_twin(linked, &mut proposal).await? {
            Some(earlier) => earlier,
            None => self.store(proposal)?,
        };
        if let Some(operation_id) = &cover.operation_id {
            self.ledger.remember_operation(&cover.caller.agent, operation_id, &id)?;
        }
        self.ledger.join_task(&cover.caller.task, &id)?;
        self.events.announce(Event::Tasks);
        Ok(id)
    }

    fn store(&self, mut proposal: Proposal) -> Result<ProposalId> {
        // With nothing to send there is nothing to decide, and every row has just been read as asked.
        if proposal.rows.iter().all(|row| row.status == RowStatus::Unchanged) {
            proposal.head.state = ProposalState::Applied;
        }
        let (id, is_news) = (
            proposal.head.id.clone(),
            proposal.head.state == ProposalState::Pending && !proposal.head.is_researchers(),
        );
        if let Some(open_twin) = self.ledger.insert_unless_open(proposal)? {
            return Ok(open_twin);
        }
        self.events.announce(Event::Proposal { id: id.clone() });
        if is_news {
            self.events.announce(Event::Arrived { id: id.clone() });
        }
        Ok(id)
    }

    /// After a refused save, Zotero goes on showing the value until it restarts. Such a reading must
    /// not pass for "already so".
    fn doubt_unsaved_values(&self, linked: &Linked, proposal: &mut Proposal) -> Result<()> {
        let Some(Ok(link)) = linked.host.plugin().and_then(|plugin| plugin.last_found()) else {
            return Ok(());
        };
        let doubts = self.ledger.doubts(&link.endpoint)?;
        if doubts.is_empty() {
            return Ok(());
        }
        let signatures = proposal.signatures(carrel_model::Row::proposed);
        for id in proposal.ids_where(|row| row.status == RowStatus::Unchanged) {
            let by_plugin =
                linked.host.plan(proposal, &[id]).iter().all(|it| it.route == Route::Plugin);
            if by_plugin && doubts.contains(&signatures[id]) {
                let row = proposal.row_mut(id);
                row.offer(Reading::Unreadable);
                row.warn(Flag::MaybeUnsaved, text!("caution-zotero-shows-value-but"));
            }
        }
        Ok(())
    }
}

/// Freeing what a large job has read takes a while, which another core can spend.
fn discard(read: impl Send + 'static) {
    tokio::task::spawn_blocking(|| drop(read));
}

/// Refuses a proposal of which no row could ever be sent, with the first one's reason.
pub fn expect_something(proposal: &Proposal, code: &str, hint: Text) -> Result<()> {
    if proposal.rows.iter().any(|row| row.status != RowStatus::Blocked) {
        return Ok(());
    }
    let why = proposal.rows.first().and_then(|row| row.problem.clone());
    Err(Error::invalid(code, why.unwrap_or_else(|| text!("review-asks-nothing")), hint))
}
