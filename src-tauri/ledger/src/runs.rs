//! The runs that Carrel follows. One counts only once the host has taken the proposal that starts it.

use carrel_common::Result;
use carrel_model::Followed;
use rusqlite::params;

use crate::{Ledger, sql::Json};

/// The cross join makes SQLite begin with the few runs, not with every applied proposal.
const TAKEN: &str =
    "runs CROSS JOIN proposals ON id = runs.proposal AND state IN ('applied', 'partial')";

impl Ledger {
    pub fn save_run(&self, run: &Followed) -> Result<()> {
        let values = params![run.report.proposal, run.is_open(), Json(run)];
        self.run("INSERT OR REPLACE INTO runs VALUES (?, ?, ?)", values)
    }

    pub fn open_runs(&self) -> Result<Vec<Followed>> {
        self.documents(&format!("SELECT run FROM {TAKEN} WHERE open"), [])
    }

    /// Oldest first.
    pub fn runs_of(&self, task: &str) -> Result<Vec<Followed>> {
        self.documents(&format!("SELECT run FROM {TAKEN} WHERE runs.proposal IN (SELECT id FROM proposals WHERE task = ?) ORDER BY seq"), [task])
    }
}
