//! Proposals as History lists them.

use carrel_agents::shown_name;
use carrel_common::Result;
use carrel_desk::Desk;
use carrel_ledger::HistoryQuery;
use serde::Serialize;
use ts_rs::TS;

use super::inbox::ProposalSummary;
use crate::language::Language;

/// About three screens. Drawing the entries takes longer than finding them.
const PAGE: usize = 50;

#[derive(Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct HistoryPage {
    /// Newest first.
    pub entries: Vec<ProposalSummary>,
    pub has_more: bool,
    pub agents: Vec<String>,
}

pub fn history(desk: &Desk, mut query: HistoryQuery, language: Language) -> Result<HistoryPage> {
    let shown = |name: &String| language.render(&shown_name(name));
    // The window asks for an agent by the name that it was shown.
    let agents = desk.ledger.agents()?;
    query.agent =
        agents.iter().find(|name| query.agent == Some(shown(name))).cloned().or(query.agent);
    let found = desk.ledger.search(&query, PAGE + 1)?;
    Ok(HistoryPage {
        entries: found.iter().take(PAGE).map(Into::into).collect(),
        has_more: found.len() > PAGE,
        agents: agents.iter().map(shown).collect(),
    })
}
