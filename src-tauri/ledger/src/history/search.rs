//! Lists and searches the proposals, newest first.

use std::collections::BTreeSet;

use carrel_common::{Result, api::ProposalState};
use carrel_model::{Head, Ref};
use jiff::Timestamp;
use rusqlite::{Connection, OptionalExtension, params_from_iter, types::Value};
use serde::Deserialize;
use ts_rs::TS;

use super::{
    timeline,
    words::{Known, Matches, Words},
};
use crate::{
    Ledger,
    sql::{Json, first},
};

/// A hit names this many of the rows that matched.
const ROWS_NAMED: usize = 50;

#[derive(Debug, Clone, Default, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct HistoryQuery {
    /// All of its words must be in one item with its rows, or in the proposal's own title, reason,
    /// agent and task.
    pub text: String,
    pub state: Option<ProposalState>,
    pub agent: Option<String>,
    pub task: Option<String>,
    /// Only proposals whose last row was written at this time or later.
    #[ts(optional, type = "string | null")]
    pub since: Option<Timestamp>,
    /// Only proposals with a row about one of these, or about what belongs to their timeline.
    #[serde(skip)]
    #[ts(skip)]
    pub items: Vec<Ref>,
    /// The last proposal of the page before.
    pub after: Option<String>,
}

#[derive(Debug, Clone)]
pub struct Hit {
    pub head: Head,
    /// The first of the rows that matched. Empty where only the proposal's own words did.
    pub rows: Vec<usize>,
}

impl Ledger {
    pub fn search(&self, query: &HistoryQuery, limit: usize) -> Result<Vec<Head>> {
        Ok(self.find(query, limit, 0)?.into_iter().map(|hit| hit.head).collect())
    }

    /// As [`Self::search`], with the rows that matched.
    pub fn hits(&self, query: &HistoryQuery, limit: usize) -> Result<Vec<Hit>> {
        self.find(query, limit, ROWS_NAMED)
    }

    fn find(&self, query: &HistoryQuery, limit: usize, rows_named: usize) -> Result<Vec<Hit>> {
        self.read(|db| {
            let hit = |(seq, rows): (i64, BTreeSet<usize>)| {
                let Json(head) = first(db, "SELECT head FROM proposals WHERE seq = ?", [seq])?;
                Ok(Hit { head, rows: rows.into_iter().take(rows_named).collect() })
            };
            matches(db, query, limit, rows_named)?.into_iter().rev().map(hit).collect()
        })
    }

    /// In the order of their names. `DISTINCT` would read the entry of every proposal.
    pub fn agents(&self) -> Result<Vec<String>> {
        let sql = "WITH RECURSIVE names (name) AS (SELECT min(agent) FROM proposals UNION ALL
                SELECT (SELECT min(agent) FROM proposals WHERE agent > name) FROM names WHERE name NOT NULL)
            SELECT name FROM names WHERE name NOT NULL";
        self.rows(sql, [], |row| row.get(0))
    }
}

pub(super) fn matches(
    db: &Connection,
    query: &HistoryQuery,
    limit: usize,
    rows_named: usize,
) -> rusqlite::Result<Matches> {
    let filter = Filter::new(db, query)?;
    let words = Words::new(db, &query.text)?;
    let known = match &words {
        Some(words) => words.latest()?,
        None => filter.among.clone().map_or_else(Known::nothing, Known::all),
    };
    let mut found = Matches::new();
    let mut next = filter.next(i64::MAX)?;
    while let Some(seq) = next.filter(|_| found.len() < limit) {
        let go_on_from = if seq > known.after {
            match known.matches.range(..=seq).next_back() {
                Some((&at, rows)) if at == seq => {
                    found.insert(seq, rows.clone());
                    seq - 1
                }
                lower => lower.map_or(0, |(at, _)| *at),
            }
        } else if let Some(words) = &words {
            words.scan(|seq| filter.next(seq), seq, limit, rows_named, &mut found)?
        } else {
            found.insert(seq, BTreeSet::new());
            seq - 1
        };
        next = filter.next(go_on_from)?;
    }
    Ok(found)
}

/// All of a query but its words.
struct Filter<'a> {
    db: &'a Connection,
    sql: String,
    values: Vec<Value>,
    /// No proposal outside these can pass.
    oldest: i64,
    newest: i64,
    among: Option<Matches>,
}

impl<'a> Filter<'a> {
    fn new(db: &'a Connection, query: &HistoryQuery) -> rusqlite::Result<Self> {
        let tests = [
            (" AND state = ?", query.state.map(|state| Value::Text(state.name()))),
            (" AND agent = ?", query.agent.clone().map(Value::Text)),
            (" AND task = ?", query.task.clone().map(Value::Text)),
            (" AND applied_at >= ?", query.since.map(|at| Value::Integer(at.as_microsecond()))),
        ];
        let (tests, values): (String, _) =
            tests.into_iter().filter_map(|(test, value)| Some((test, value?))).unzip();
        let index = if query.task.is_some() { "proposals_by_task" } else { "proposals_as_listed" };
        let sql = format!(
            "SELECT seq FROM proposals INDEXED BY {index} WHERE seq BETWEEN ? AND ?{tests} ORDER BY seq DESC LIMIT 1"
        );
        let newest = match &query.after {
            Some(id) => first(db, "SELECT seq - 1 FROM proposals WHERE id = ?", [id]).optional()?,
            None => Some(i64::MAX),
        };
        let written = "SELECT min(seq + 0) FROM proposals INDEXED BY proposals_by_writing WHERE applied_at >= ?";
        let oldest: Option<i64> = match query.since {
            Some(at) => first(db, written, [at.as_microsecond()])?,
            None => Some(0),
        };
        let (oldest, newest) = (oldest.unwrap_or(i64::MAX), newest.unwrap_or(0));
        let among = (!query.items.is_empty()).then(|| timeline::rows_about(db, &query.items));
        Ok(Self { db, sql, values, oldest, newest, among: among.transpose()? })
    }

    /// The newest proposal that passes, of those up to `seq`.
    fn next(&self, mut seq: i64) -> rusqlite::Result<Option<i64>> {
        loop {
            let bounds = [self.oldest, seq.min(self.newest)].map(Value::Integer);
            let values = params_from_iter(bounds.iter().chain(&self.values));
            let Some(passing) = first(self.db, &self.sql, values).optional()? else {
                return Ok(None);
            };
            let Some(among) = &self.among else { return Ok(Some(passing)) };
            match among.range(..=passing).next_back() {
                Some((&lower, _)) if lower < passing => seq = lower,
                listed => return Ok(listed.map(|_| passing)),
            }
        }
    }
}
