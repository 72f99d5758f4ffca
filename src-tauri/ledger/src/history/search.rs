//! Lists and searches the proposals, newest first.

use std::collections::{BTreeMap, BTreeSet};

use carrel_common::{Result, api::ProposalState};
use carrel_model::{Head, Ref};
use jiff::Timestamp;
use rusqlite::{Connection, OptionalExtension, params, params_from_iter, types::Value};
use serde::Deserialize;
use ts_rs::TS;

use super::{
    passages::{Passage, ids_of, seq_of},
    spelling::{needle, words},
    timeline,
};
use crate::{
    Ledger,
    sql::{Json, column, first},
};

/// A hit names this many of the rows that matched.
const ROWS_NAMED: usize = 50;
/// Words that match no more passages and titles than this are taken to name certain papers.
const FEW: usize = 500;
const FEW_PAPERS: usize = 10;
/// Asking the index anew costs about as much as passing over this many passages.
const WORTH_A_SEEK: usize = 500;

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

/// The rows that matched, by their proposal's `seq`.
type Matches = BTreeMap<i64, BTreeSet<usize>>;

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

    pub fn agents(&self) -> Result<Vec<String>> {
        self.rows("SELECT DISTINCT agent FROM proposals ORDER BY agent", [], |row| row.get(0))
    }
}

pub(super) fn matches(
    db: &Connection,
    query: &HistoryQuery,
    limit: usize,
    rows_named: usize,
) -> rusqlite::Result<Matches> {
    let filter = Filter::new(db, query)?;
    let words = Words::new(db, &query.text);
    let mut found = Matches::new();
    let mut next = filter.next(i64::MAX)?;
    let mut known = words.as_ref().map(Words::few).transpose()?.flatten();
    if words.is_none() {
        known.clone_from(&filter.among);
    }
    while let Some(seq) = next.filter(|_| found.len() < limit) {
        let go_on_from = match (&known, &words) {
            (Some(known), _) => match known.range(..=seq).next_back() {
                Some((&at, rows)) if at == seq => {
                    found.insert(seq, rows.clone());
                    seq - 1
                }
                lower => lower.map_or(0, |(at, _)| *at),
            },
            (None, Some(words)) => words.scan(&filter, seq, limit, rows_named, &mut found)?,
            (None, None) => {
                found.insert(seq, BTreeSet::new());
                seq - 1
            }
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

struct Words<'a> {
    db: &'a Connection,
    needles: Vec<String>,
    /// Enough trigrams to cover each needle, in the index's own syntax.
    trigrams: String,
}

const CANDIDATES: &str =
    "SELECT rowid FROM passages WHERE passages MATCH ? AND rowid <= ? ORDER BY rowid DESC";

impl<'a> Words<'a> {
    fn new(db: &'a Connection, text: &str) -> Option<Self> {
        let needles: Vec<_> = words(text).iter().map(|word| needle(word)).collect();
        let mut trigrams = BTreeSet::new();
        for needle in &needles {
            let letters: Vec<_> = needle.chars().collect();
            let covering = letters.windows(3).step_by(3).chain(letters.windows(3).next_back());
            trigrams.extend(
                covering.map(|it| format!("\"{}\" ", String::from_iter(it).replace('"', "\"\""))),
            );
        }
        (!trigrams.is_empty()).then(|| Self {
            db,
            needles,
            trigrams: trigrams.into_iter().collect(),
        })
    }

    /// All matches, if they are few and name few papers. A paper that is found by a title then
    /// brings its whole past, under whatever title that was.
    fn few(&self) -> rusqlite::Result<Option<Matches>> {
        let sql = format!("{CANDIDATES} LIMIT {}", FEW + 1);
        let ids: Vec<i64> = column(self.db, &sql, params![self.trigrams, i64::MAX])?;
        if ids.len() > FEW {
            return Ok(None);
        }
        let (mut matched, mut papers) = (Matches::new(), BTreeSet::new());
        for id in ids {
            let passage = Passage::read(self.db, id)?;
            if passage.holds(&self.needles) {
                matched.entry(seq_of(id)).or_default().extend(passage.rows_with(&self.needles));
                let item = passage.about.as_ref().and_then(|it| it.card.item());
                papers.extend(item.filter(|_| passage.is_titled(&self.needles)).cloned());
            }
            if papers.len() > FEW_PAPERS {
                return Ok(None);
            }
        }
        for (seq, rows) in timeline::rows_about(self.db, &Vec::from_iter(papers))? {
            matched.entry(seq).or_default().extend(rows);
        }
        Ok(Some(matched))
    }

    /// Reads the index backwards from the proposal `seq`, which passes the filter, until `found` is
    /// full or it pays to jump. Answers the proposal to go on from.
    fn scan(
        &self,
        filter: &Filter,
        mut seq: i64,
        limit: usize,
        rows_named: usize,
        found: &mut Matches,
    ) -> rusqlite::Result<i64> {
        let mut candidates = self.db.prepare_cached(CANDIDATES)?;
        let mut passed_over = 0;
        for id in
            candidates.query_map(params![self.trigrams, ids_of(seq).end()], |row| row.get(0))?
        {
            let id = id?;
            if seq_of(id) < seq {
                match filter.next(seq_of(id))? {
                    Some(next) if found.len() < limit => seq = next,
                    _ => break,
                }
            }
            let is_full = found.get(&seq).is_some_and(|rows| rows.len() >= rows_named);
            if seq_of(id) > seq || is_full {
                passed_over += 1;
                if passed_over > WORTH_A_SEEK {
                    return Ok(seq - i64::from(is_full));
                }
                continue;
            }
            passed_over = 0;
            let passage = Passage::read(self.db, id)?;
            if passage.holds(&self.needles) {
                found.entry(seq).or_default().extend(passage.rows_with(&self.needles));
            }
        }
        Ok(0)
    }
}
