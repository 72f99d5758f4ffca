//! Lists and searches the proposals and the tasks, newest first.

use carrel_common::{Result, api::ProposalState};
use carrel_model::{Head, Task};
use rusqlite::{Connection, functions::FunctionFlags, params_from_iter};
use serde::Deserialize;
use serde_json::json;
use ts_rs::TS;

use super::Ledger;

const MAX_WORDS: usize = 12;
/// A search of the tasks considers this many of the latest proposals that match.
const PROPOSALS_SEARCHED: usize = 2_000;

#[derive(Debug, Clone, Default, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct HistoryQuery {
    /// Matches titles, reasons, items, keys, agents and task requests.
    pub text: String,
    pub state: Option<ProposalState>,
    pub agent: Option<String>,
    pub task: Option<String>,
    /// The last proposal of the page before.
    pub after: Option<String>,
}

/// SQLite's own `instr` goes byte by byte, and its `lower` knows ASCII only.
pub(super) fn add_functions(db: &Connection) -> rusqlite::Result<()> {
    let flags = FunctionFlags::SQLITE_UTF8 | FunctionFlags::SQLITE_DETERMINISTIC;
    db.create_scalar_function("holds", 2, flags, |call| {
        let (text, word) = (call.get_raw(0).as_bytes()?, call.get_raw(1).as_bytes()?);
        Ok(memchr::memmem::find(text, word).is_some())
    })?;
    db.create_scalar_function("lowercase", 1, flags, |call| {
        Ok(call.get::<String>(0)?.to_lowercase())
    })
}

impl Ledger {
    pub fn search(&self, query: &HistoryQuery, limit: usize) -> Result<Vec<Head>> {
        let text = query.text.to_lowercase();
        // The index knows runs of three characters. Shorter words are looked for in the text itself.
        let (long, short): (Vec<_>, Vec<_>) =
            text.split_whitespace().take(MAX_WORDS).partition(|word| word.chars().count() >= 3);
        let phrases: Vec<_> = long
            .iter()
            .map(|word| format!("\"{}\"", word.replace('"', "\"\"").replace('\0', " ")))
            .collect();
        let mut tests = vec![
            ("proposal_search MATCH ?", Some(phrases.join(" ")).filter(|all| !all.is_empty())),
            ("state = ?", query.state.map(|state| state.name())),
            ("agent = ?", query.agent.clone()),
            ("task = ?", query.task.clone()),
            ("seq < (SELECT seq FROM proposals WHERE id = ?)", query.after.clone()),
        ];
        tests.extend(short.iter().map(|word| ("holds(text, ?)", Some((*word).to_owned()))));
        let (tests, values): (Vec<_>, Vec<_>) = tests
            .into_iter()
            .filter_map(|(test, value)| Some((format!(" AND {test}"), value?)))
            .unzip();
        // A filter's own index refuses a match without a read of the proposal.
        let index = match query {
            HistoryQuery { state: Some(_), .. } => "INDEXED BY proposals_by_state",
            HistoryQuery { agent: Some(_), .. } => "INDEXED BY proposals_by_agent",
            _ => "",
        };
        let matches =
            format!("proposal_search CROSS JOIN proposals {index} ON seq = proposal_search.rowid");
        let (from, order) = match text.trim() {
            "" => ("proposals", "seq"),
            _ => (matches.as_str(), "proposal_search.rowid"),
        };
        let sql = format!(
            "SELECT head FROM {from} WHERE true{} ORDER BY {order} DESC LIMIT {limit}",
            tests.concat()
        );
        self.documents(&sql, params_from_iter(values))
    }

    /// Open ones first. `text` matches a task's own words, or one of its proposals.
    pub fn search_tasks(&self, text: &str, finished: bool, limit: usize) -> Result<Vec<Task>> {
        let query = HistoryQuery { text: text.to_lowercase(), ..HistoryQuery::default() };
        let words: Vec<_> = query.text.split_whitespace().take(MAX_WORDS).collect();
        let heads = self.search(&query, if words.is_empty() { 0 } else { PROPOSALS_SEARCHED })?;
        let by_proposal =
            json!(heads.iter().map(|head| &head.task).collect::<Vec<_>>()).to_string();
        let sql = task_search(words.len(), finished, limit);
        self.documents(&sql, params_from_iter([by_proposal.as_str()].into_iter().chain(words)))
    }

    pub fn agents(&self) -> Result<Vec<String>> {
        self.rows("SELECT DISTINCT agent FROM proposals ORDER BY agent", [], |row| row.get(0))
    }
}

fn task_search(words: usize, finished: bool, limit: usize) -> String {
    format!(
        "SELECT task FROM tasks INDEXED BY tasks_as_listed WHERE standing >= {}
         AND (seq IN (SELECT seq FROM json_each(?) CROSS JOIN tasks ON tasks.id = value) OR true{})
         ORDER BY standing, moved_at DESC LIMIT {}",
        if finished { 2 } else { 0 },
        " AND holds(words, ?)".repeat(words),
        i64::try_from(limit).unwrap_or(i64::MAX),
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tasks_are_listed_without_sorting_them_all() {
        let folder = tempfile::tempdir().unwrap();
        let ledger = Ledger::open(&folder.path().join("ledger.sqlite")).unwrap();
        for finished in [false, true] {
            let sql = format!("EXPLAIN QUERY PLAN {}", task_search(1, finished, 100));
            let plan = ledger.rows(&sql, ["[]", "a"], |row| row.get::<_, String>(3)).unwrap();
            let is_costly = |step: &String| step.contains("B-TREE") || step.contains("SCAN tasks");
            assert!(!plan.iter().any(is_costly), "{plan:#?}");
        }
    }
}
