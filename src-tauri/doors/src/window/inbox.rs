//! Proposals as the Inbox and History show them.

use carrel_common::{
    Error, Result,
    api::{ProposalState, RowStatus},
    catalog::{self, Dialect},
};
use indexmap::{IndexMap, IndexSet};
use serde_json::json;

use super::{Shell, translate::AGENTS, views::*};
use crate::{
    Desk,
    bridge::Lookup,
    connections::Connection,
    language::Language,
    review::{Head, Means, Proposal, Slot, describe, plan, undo_obstacle},
    zotero::{USER_LIBRARY, library_name},
};

/// About three screens. Drawing the entries takes longer than finding them.
const HISTORY_PAGE: usize = 50;
/// Fewer identical changes are quicker to read in their items' cards.
const FOLD_FROM: usize = 3;

impl From<&Head> for ProposalSummary {
    fn from(head: &Head) -> Self {
        Self {
            id: head.id.clone(),
            task: head.task.clone(),
            agent: head.agent.clone(),
            title: head.title.clone(),
            origin: head.origin.clone(),
            state: head.state,
            created_at: head.created_at.to_string(),
            decided_at: head.decided_at.map(|at| at.to_string()),
            tally: head.tally,
        }
    }
}

impl Desk {
    pub fn overview(&self) -> Result<Overview> {
        Ok(Overview {
            demo: self.world.demo,
            inbox: self.ledger.open_proposals()?.iter().map(Into::into).collect(),
            connection: self.connection_view(&self.connections.active()),
            routing: self.connections.routing(),
        })
    }

    pub(super) fn history(
        &self,
        mut query: HistoryQuery,
        language: Language,
    ) -> Result<HistoryPage> {
        // The window asks for an agent by the name that it was shown.
        let agents = self.ledger.agents()?;
        let is_asked = |name: &&String| query.agent == Some(language.translate_among(AGENTS, name));
        query.agent = agents.iter().find(is_asked).cloned().or(query.agent);
        let found = self.ledger.search(&query, HISTORY_PAGE + 1)?;
        Ok(HistoryPage {
            entries: found.iter().take(HISTORY_PAGE).map(Into::into).collect(),
            has_more: found.len() > HISTORY_PAGE,
            agents,
        })
    }

    /// What can be sent for a proposal. Until its host has been reached, the least is assumed.
    pub(crate) fn means_for(&self, proposal: &Proposal) -> Means {
        let known = self
            .connections
            .get(&proposal.head.connection)
            .ok()
            .and_then(|connection| connection.last_means());
        known.unwrap_or(Means { dialect: Dialect::V1Early, workflow: false })
    }

    pub(super) fn proposal_view(&self, id: &str) -> Result<ProposalView> {
        let proposal = self.ledger.proposal(id)?;
        let (head, rows) = (&proposal.head, &proposal.rows);
        let (connection, means) =
            (self.connections.get(&head.connection).ok(), self.means_for(&proposal));
        let chosen = proposal.ids_where(|row| {
            row.written()
                || (row.ticked
                    && matches!(
                        row.status,
                        RowStatus::Open
                            | RowStatus::Queued
                            | RowStatus::Sending
                            | RowStatus::Uncertain
                    ))
        });
        let irreversible = chosen
            .iter()
            .filter(|&&id| undo_obstacle(proposal.card(&rows[id]), &rows[id], means).is_some())
            .count();
        let libraries: IndexSet<_> =
            proposal.cards.iter().filter_map(|card| Some(card.item.as_ref()?.library_id)).collect();
        let task = self.ledger.task(&head.task)?;
        Ok(ProposalView {
            summary: head.into(),
            revision: head.revision,
            reason: head.reason.clone(),
            in_task: !task.implicit,
            task_request: task.request,
            connection: match &connection {
                None => Some("A removed connection".to_owned()),
                Some(one) => (self.connections.all().len() > 1).then(|| one.name.clone()),
            },
            libraries: libraries.into_iter().map(library_name).collect(),
            feedback: head.feedback.clone(),
            cause: head.cause.clone(),
            outline: outline(&proposal),
            statuses: rows.iter().map(|row| row.status).collect(),
            ticked: rows.iter().map(|row| row.ticked).collect(),
            irreversible,
            can_undo: connection.is_some() && !head.state.is_open() && chosen.len() > irreversible,
            plan: connection
                .filter(|_| head.state.is_open())
                .map(|connection| plan_view(&connection, &proposal, &chosen, means))
                .unwrap_or_default(),
            progress: (head.state == ProposalState::Applying || head.run.journal.is_some()).then(
                || Progress {
                    queued: head.run.calls == 0,
                    call: (head.run.sent + usize::from(head.run.journal.is_none()))
                        .min(head.run.calls)
                        .max(1),
                    calls: head.run.calls,
                    current: head
                        .run
                        .journal
                        .as_ref()
                        .map(|journal| describe(&proposal, &journal.rows)),
                    stopping: head.run.stopping,
                },
            ),
            can_review_again: proposal.can_review_again(),
        })
    }

    /// Through the Bridge where the host can navigate, and else by Zotero's own link.
    pub(super) async fn show_in_zotero(&self, item: &str, shell: &impl Shell) -> Result<()> {
        let item = Lookup::parse(&json!(item))?
            .as_ref()
            .ok_or_else(|| Error::internal("an item has no key"))?;
        let (operation, input) = match self.connections.active().bridge.link().await?.dialect {
            Dialect::V1Late | Dialect::V2A => ("context.open_item", json!({"item": item})),
            Dialect::V2B => ("navigation.reveal_items", json!({"items": [item]})),
            Dialect::V1Early if self.world.demo => {
                return Err(Error::invalid(
                    "demo_only",
                    "The demo library has no Zotero window.",
                    "Run `carrel open` for your own library.",
                ));
            }
            Dialect::V1Early if item.library_id == USER_LIBRARY => {
                return shell.open_link(&format!("zotero://select/library/items/{}", item.key));
            }
            Dialect::V1Early => {
                return shell
                    .open_link(&format!("zotero://select/items/{}_{}", item.library_id, item.key));
            }
        };
        self.pass(catalog::find(operation)?, &input, false).await.map(drop)
    }
}

fn plan_view(
    connection: &Connection,
    proposal: &Proposal,
    chosen: &[usize],
    means: Means,
) -> PlanView {
    let calls = plan(proposal, chosen, means);
    let asks = connection.bridge.last_found().and_then(Result::ok).map(|link| link.prompts);
    let could_install = || {
        matches!(
            connection.workflow_state(),
            WorkflowState::Absent { .. }
                | WorkflowState::Outdated { .. }
                | WorkflowState::NeedsRestart { .. }
        )
    };
    PlanView {
        calls: calls.len(),
        prompts: asks.map(|asks| if asks { calls.len() } else { 0 }),
        together: !calls.is_empty() && calls.iter().all(|call| call.together),
        suggest_workflow: calls.len() > 1
            && !means.workflow
            && could_install()
            && plan(proposal, chosen, Means { workflow: true, ..means }).len() < calls.len(),
    }
}

/// Item cards first, then the changes that many items share. Notes never fold: each deserves a look.
fn outline(proposal: &Proposal) -> Vec<Block> {
    let mut alike = IndexMap::<_, Vec<usize>>::new();
    for (id, row) in proposal.rows.iter().enumerate() {
        if matches!(
            row.slot,
            Slot::Field { .. }
                | Slot::ExtraLine
                | Slot::Tag { .. }
                | Slot::Membership { .. }
                | Slot::Trash
        ) && row.edited.is_none()
        {
            alike
                .entry((&row.slot, &row.before, &row.was, &row.proposed, &row.cautions))
                .or_default()
                .push(id);
        }
    }
    let folded: Vec<_> = alike.into_values().filter(|rows| rows.len() >= FOLD_FROM).collect();
    let mut is_folded = vec![false; proposal.rows.len()];
    folded.iter().flatten().for_each(|&id| is_folded[id] = true);
    let mut cards = vec![Vec::new(); proposal.cards.len()];
    for (id, row) in proposal.rows.iter().enumerate().filter(|(id, _)| !is_folded[*id]) {
        cards[row.card].push(id);
    }
    let cards =
        cards.into_iter().filter(|rows| !rows.is_empty()).map(|rows| Block { folded: false, rows });
    cards.chain(folded.into_iter().map(|rows| Block { folded: true, rows })).collect()
}
