//! Proposals as History lists them.

use std::collections::HashSet;

use carrel_agents::shown_name;
use carrel_common::{Error, Result, text};
use carrel_desk::Desk;
use carrel_ledger::{HistoryQuery, Hit, Undone};
use carrel_model::ProposalId;
use serde::Serialize;
use ts_rs::TS;

use super::{
    fate::{FateView, as_ended, fate},
    inbox::ProposalSummary,
};
use crate::language::Language;

/// About two screens. Drawing the entries takes longer than finding them.
const PAGE: usize = 30;
/// As many as one undo takes.
const MOST_UNDONE: usize = 1_000;

#[derive(Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct HistoryPage {
    /// The last to be proposed comes first. Then come those of later pages that waited so long that
    /// they were written in this page's time.
    pub entries: Vec<HistoryEntry>,
    /// The `after` of the next page, if there is one.
    pub next: Option<ProposalId>,
    pub agents: Vec<String>,
}

#[derive(Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct HistoryEntry {
    /// Its state counts what Review again has written since.
    #[serde(flatten)]
    pub summary: ProposalSummary,
    /// When it was written. If it was not: when it was decided, or else proposed.
    pub at: String,
    /// The first of the rows that matched the search.
    pub rows: Vec<usize>,
    pub fate: FateView,
    /// It has ended, and something that it wrote has not been undone.
    pub stands: bool,
}

pub fn history(desk: &Desk, query: HistoryQuery, language: Language) -> Result<HistoryPage> {
    let agents = desk.ledger.agents()?;
    let query = by_stored_name(query, &agents, language);
    let mut found = desk.ledger.hits(&query, PAGE + 1)?;
    let last = found.get(PAGE).map(|_| found[PAGE - 1].head.clone());
    found.truncate(PAGE);
    if let Some(last) = &last {
        let (since, after) = (query.since.max(Some(last.created_at)), Some(last.id.to_string()));
        found.extend(desk.ledger.hits(&HistoryQuery { since, after, ..query }, PAGE)?);
    }
    Ok(HistoryPage {
        next: last.map(|it| it.id),
        entries: found.into_iter().map(|hit| entry(desk, hit)).collect::<Result<_>>()?,
        agents: agents.iter().map(|name| language.render(&shown_name(name))).collect(),
    })
}

fn entry(desk: &Desk, Hit { mut head, rows }: Hit) -> Result<HistoryEntry> {
    let fate = fate(desk, &head)?;
    if fate.continued.is_some() {
        head = as_ended(desk, &head.id)?.head.clone();
    }
    Ok(HistoryEntry {
        at: head.applied_at.or(head.decided_at).unwrap_or(head.created_at).to_string(),
        stands: head.applied_at.is_some() && !head.state.is_open() && fate.undone != Undone::Wholly,
        summary: ProposalSummary { undone: fate.undone, ..(&head).into() },
        rows,
        fate,
    })
}

/// What to undo so as to take back all that the query lists, on every page.
pub fn all_written(
    desk: &Desk,
    query: HistoryQuery,
    language: Language,
) -> Result<Vec<ProposalId>> {
    let mut query = by_stored_name(query, &desk.ledger.agents()?, language);
    query.since.get_or_insert(jiff::Timestamp::UNIX_EPOCH);
    let written = desk.ledger.search(&HistoryQuery { after: None, ..query }, MOST_UNDONE + 1)?;
    if written.len() > MOST_UNDONE {
        let message = text!("undo-more-than-most", n = MOST_UNDONE);
        return Err(Error::invalid("invalid_undo", message, text!("undo-choose-later-time")));
    }
    let (listed, mut ids) = (HashSet::<_>::from_iter(written.iter().map(|it| &it.id)), Vec::new());
    for head in &written {
        // Alone, a listed undo would bring back what it undid. Together the two come to nothing.
        let is_needless = fate(desk, head)?.undone == Undone::Wholly
            && desk.ledger.undos_of(&head.id)?.iter().all(|undo| !listed.contains(&undo.id));
        ids.extend((!is_needless).then(|| head.id.clone()));
    }
    Ok(ids)
}

/// The window asks for an agent by the name that it was shown.
fn by_stored_name(query: HistoryQuery, agents: &[String], language: Language) -> HistoryQuery {
    let is_it = |name: &&String| query.agent == Some(language.render(&shown_name(name)));
    HistoryQuery { agent: agents.iter().find(is_it).cloned().or(query.agent), ..query }
}
