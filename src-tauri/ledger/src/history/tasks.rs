//! Lists and searches the tasks.

use carrel_common::Result;
use carrel_model::Task;
use rusqlite::params_from_iter;
use serde_json::json;

use super::{
    search::{HistoryQuery, matches},
    spelling::words,
};
use crate::{Ledger, sql::column};

/// A search of the tasks considers this many of the latest proposals that match.
const PROPOSALS_SEARCHED: usize = 2_000;

impl Ledger {
    /// Open ones first. `text` matches a task's own words, or one of its proposals.
    pub fn search_tasks(&self, text: &str, finished: bool, limit: usize) -> Result<Vec<Task>> {
        let query = HistoryQuery { text: text.to_owned(), ..HistoryQuery::default() };
        let words = words(text);
        let by_proposal: Vec<String> = self.read(|db| {
            let found =
                matches(db, &query, if words.is_empty() { 0 } else { PROPOSALS_SEARCHED }, 0)?;
            let sql = "SELECT task FROM json_each(?) CROSS JOIN proposals ON seq = value";
            column(db, sql, [json!(Vec::from_iter(found.keys())).to_string()])
        })?;
        let sql = task_search(words.len(), finished, limit);
        self.documents(
            &sql,
            params_from_iter([json!(by_proposal).to_string()].into_iter().chain(words)),
        )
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
