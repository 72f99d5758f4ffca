//! Proposals as the Inbox shows them.

use std::sync::Arc;

use carrel_agents::shown_name;
use carrel_common::{
    Error, Result, Text,
    api::{ProposalState, RowStatus},
    text,
};
use carrel_connections::{ConnectionView, Routing};
use carrel_desk::Desk;
use carrel_hosts::Host;
use carrel_ledger::Undone;
use carrel_model::{
    Head, Origin, Proposal, ProposalId, RESEARCHER, Route, Tally, TaskId, labels::library_name,
};
use carrel_review::describe;
use indexmap::IndexSet;
use serde::Serialize;
use ts_rs::TS;

use super::{fate::as_ended, outline::Outline, study::study};

/// What stays in view on every screen.
#[derive(Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Overview {
    pub demo: bool,
    /// Pending, applying and uncertain proposals, oldest first.
    pub inbox: Vec<ProposalSummary>,
    pub connection: ConnectionView,
    pub routing: Routing,
}

#[derive(Debug, Clone, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct ProposalSummary {
    pub id: ProposalId,
    pub task: TaskId,
    pub agent: Text,
    /// An agent hears of the decision, and can be told why.
    pub has_agent: bool,
    pub title: Text,
    pub origin: Origin,
    pub state: ProposalState,
    pub created_at: String,
    pub decided_at: Option<String>,
    /// When the last of its rows was written.
    pub applied_at: Option<String>,
    pub tally: Tally,
    pub undone: Undone,
}

#[derive(Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct ProposalView {
    pub summary: ProposalSummary,
    /// Moves with every change to what would be sent. `apply` must quote the one that was shown.
    pub revision: u32,
    pub reason: Option<String>,
    pub task_request: Text,
    /// False for work outside any task, which cannot be undone as a whole.
    pub in_task: bool,
    /// Its name, unless it is the only one.
    pub connection: Option<Text>,
    pub libraries: Vec<Text>,
    /// While it is pending, what the researcher has typed so far.
    pub feedback: Option<String>,
    /// Why the last attempt to apply it ended early.
    pub cause: Option<Error>,
    /// Null where the window has it already.
    pub outline: Option<Arc<Outline>>,
    /// By row id. Only `open` rows can be ticked. Empty where the window has them already.
    pub statuses: Vec<RowStatus>,
    /// By row id.
    pub ticked: Vec<bool>,
    /// How many of the ticked or written rows cannot be undone on this host.
    pub irreversible: usize,
    /// How many of them move something to the trash.
    pub trashed: usize,
    pub plan: PlanView,
    pub progress: Option<Progress>,
    /// The written rows that were taken back since.
    pub undone_rows: Vec<usize>,
    pub can_undo: bool,
    pub can_undo_task: bool,
    pub can_review_again: bool,
}

/// How the ticked rows would be sent.
#[derive(Debug, Default, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct PlanView {
    pub calls: usize,
    /// How often Zotero will ask. Null when Zotero has not been reached.
    pub prompts: Option<usize>,
    /// The rows go through Carrel Bridge, as one transaction a call.
    pub together: bool,
    pub with_bridge: bool,
}

#[derive(Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Progress {
    /// It waits behind another write to this Zotero.
    pub queued: bool,
    /// Counts from 1.
    pub call: usize,
    pub calls: usize,
    /// The change that the open call, and so Zotero's prompt, stands for.
    pub current: Option<Text>,
    pub stopping: bool,
    /// The open call goes through Carrel Bridge, for which Zotero shows no prompt.
    pub unprompted: bool,
}

impl ProposalSummary {
    pub fn of(desk: &Desk, head: &Head) -> Result<Self> {
        Ok(Self { undone: desk.ledger.undoing(&[&head.id])?.undone, ..head.into() })
    }
}

/// For an open proposal, of which nothing can be undone yet.
impl From<&Head> for ProposalSummary {
    fn from(head: &Head) -> Self {
        Self {
            id: head.id.clone(),
            task: head.task.clone(),
            agent: shown_name(&head.agent),
            has_agent: head.agent != RESEARCHER,
            title: head.title.clone(),
            origin: head.origin.clone(),
            state: head.state,
            created_at: head.created_at.to_string(),
            decided_at: head.decided_at.map(|at| at.to_string()),
            applied_at: head.applied_at.map(|at| at.to_string()),
            tally: head.tally,
            undone: Undone::No,
        }
    }
}

impl ProposalView {
    /// `known` is the stamp of the outline that the window has.
    pub fn given(mut self, known: Option<String>) -> Self {
        let is_known = self.outline.take_if(|it| Some(&it.stamp) == known.as_ref()).is_some();
        if is_known && self.summary.state == ProposalState::Pending {
            self.statuses.clear();
        }
        self
    }
}

pub fn overview(desk: &Desk) -> Result<Overview> {
    Ok(Overview {
        demo: desk.demo,
        inbox: desk.ledger.open_proposals()?.iter().map(Into::into).collect(),
        connection: desk.connections.connection_view(&desk.connections.active()),
        routing: desk.connections.routing(),
    })
}

pub fn proposal_view(desk: &Desk, id: &str) -> Result<ProposalView> {
    use RowStatus::{Open, Queued, Sending, Uncertain};
    let proposal = as_ended(desk, id)?;
    let (head, rows, run) = (&proposal.head, &proposal.rows, &proposal.head.run);
    let (host, task) = (desk.review.last_host(head), desk.ledger.task(&head.task)?);
    let chosen = proposal.ids_where(|row| {
        row.written() || (row.ticked && matches!(row.status, Open | Queued | Sending | Uncertain))
    });
    let study = study(&proposal, host.as_ref());
    let libraries: IndexSet<_> =
        proposal.cards.iter().filter_map(|card| Some(card.target.as_ref()?.library_id())).collect();
    let can_undo =
        !head.state.is_open() && desk.review.can_undo(std::slice::from_ref(&proposal))?;
    Ok(ProposalView {
        summary: ProposalSummary::of(desk, head)?,
        revision: head.revision,
        reason: head.reason.clone(),
        in_task: !task.implicit,
        task_request: carrel_tasks::request_of(&task),
        connection: match desk.connections.get(&head.connection) {
            Err(_) => Some(text!("name-removed-connection")),
            Ok(one) => (desk.connections.all().len() > 1).then(|| one.name()),
        },
        libraries: libraries.into_iter().map(library_name).collect(),
        feedback: head.feedback.clone(),
        cause: head.cause.clone(),
        outline: Some(study.outline.clone()),
        statuses: rows.iter().map(|row| row.status).collect(),
        ticked: rows.iter().map(|row| row.ticked).collect(),
        irreversible: chosen.iter().filter(|&&id| study.traits[id].irreversible).count(),
        trashed: chosen.iter().filter(|&&id| rows[id].trashes()).count(),
        undone_rows: desk.ledger.undone_rows(&proposal)?,
        can_undo,
        can_undo_task: can_undo
            && !task.implicit
            && (matches!(head.origin, Origin::Agent) || desk.review.can_undo_task(&head.task)?),
        plan: host
            .filter(|_| head.state.is_open())
            .map(|host| plan_view(&*host, &proposal, &chosen))
            .unwrap_or_default(),
        progress: (head.state == ProposalState::Applying || run.journal.is_some()).then(|| {
            Progress {
                queued: run.calls == 0,
                call: (run.sent + usize::from(run.journal.is_none())).min(run.calls).max(1),
                calls: run.calls,
                current: run.journal.as_ref().map(|journal| describe(&proposal, &journal.rows)),
                stopping: run.stopping,
                unprompted: run
                    .journal
                    .as_ref()
                    .is_some_and(|it| it.attempt.route == Route::Bridge),
            }
        }),
        can_review_again: proposal.can_review_again(),
    })
}

fn plan_view(host: &dyn Host, proposal: &Proposal, chosen: &[usize]) -> PlanView {
    let calls = host.plan(proposal, chosen);
    PlanView {
        calls: calls.len(),
        prompts: Some(calls.iter().filter(|call| call.prompts).count()),
        together: !calls.is_empty() && calls.iter().all(|call| call.route == Route::Bridge),
        with_bridge: host.about().has_bridge,
    }
}
