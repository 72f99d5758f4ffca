//! Brings a ledger of any earlier format up to date.

mod format_2;

use rusqlite::Transaction;

type Step = fn(&Transaction) -> rusqlite::Result<()>;

/// Each is SQL, and then what SQL cannot do. A shipped one never changes: add another.
const MIGRATIONS: [(&str, Option<Step>); 3] = [
    (include_str!("001_first.sql"), None),
    (include_str!("002_agents.sql"), None),
    (include_str!("003_model.sql"), Some(format_2::convert)),
];

/// The version of the ledger's format.
pub(crate) const FORMAT: usize = MIGRATIONS.len();

pub(crate) fn run(db: &Transaction, from: usize) -> rusqlite::Result<()> {
    for (sql, step) in &MIGRATIONS[from..] {
        db.execute_batch(sql)?;
        step.map_or(Ok(()), |step| step(db))?;
    }
    db.execute_batch(&format!("PRAGMA user_version = {FORMAT}"))
}
