//! Searches the proposals, newest first.

use carrel_common::Result;
use rusqlite::params_from_iter;

use super::Ledger;
use crate::{review::Head, window::HistoryQuery};

const MAX_WORDS: usize = 12;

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
            ("id IN (SELECT proposal FROM task_proposals WHERE task = ?)", query.task.clone()),
            ("seq < (SELECT seq FROM proposals WHERE id = ?)", query.after.clone()),
        ];
        tests.extend(short.iter().map(|word| ("instr(text, ?)", Some((*word).to_owned()))));
        let (tests, values): (Vec<_>, Vec<_>) = tests
            .into_iter()
            .filter_map(|(test, value)| Some((format!(" AND {test}"), value?)))
            .unzip();
        let (from, order) = match text.trim() {
            "" => ("proposals", "seq"),
            _ => (
                "proposal_search CROSS JOIN proposals ON seq = proposal_search.rowid",
                "proposal_search.rowid",
            ),
        };
        let sql = format!(
            "SELECT head FROM {from} WHERE true{} ORDER BY {order} DESC LIMIT {limit}",
            tests.concat()
        );
        self.documents(&sql, params_from_iter(values))
    }

    pub fn agents(&self) -> Result<Vec<String>> {
        self.rows("SELECT DISTINCT agent FROM proposals ORDER BY agent", [], |row| row.get(0))
    }
}
