//! Tasks, and what was observed of them.

use carrel_common::{
    Error, Result,
    api::{Artifact, Fact, TypedHandle},
    text,
};
use carrel_model::{Observed, RENEWED_FROM, Task, TaskId, words::shorten};
use jiff::Timestamp;
use rusqlite::{params, types::FromSqlError};
use serde_json::Value;

use crate::{
    Ledger,
    history::{passages, spelling::fold},
    sql::{Json, column, execute},
};

/// A task that never ends keeps only this many of its latest facts and handles.
const KEPT_WITHOUT_END: i64 = 2_000;

const BARE_FACTS: &str =
    "SELECT fact ->> 'at', fact ->> 'operation', fact ->> 'item', fact ->> 'error'
    FROM facts WHERE task = ? ORDER BY seq";

/// A [`Fact`] without its words, which take most of the time to read.
#[derive(Debug, Clone)]
pub struct BareFact {
    pub at: Timestamp,
    pub operation: String,
    pub item: Option<String>,
    pub error: Option<String>,
}

impl Ledger {
    pub fn save_task(&self, task: &Task) -> Result<()> {
        let summary = task.summary.as_deref().unwrap_or_default();
        let words = fold(&[task.id.as_str(), &task.request, &task.agent, summary].join("\n"));
        self.run(
            "INSERT INTO tasks (id, task, words) VALUES (?1, ?2, ?3) ON CONFLICT DO UPDATE SET task = ?2, words = ?3",
            params![task.id.as_str(), Json(task), words],
        )
    }

    pub fn task(&self, id: &str) -> Result<Task> {
        self.documents("SELECT task FROM tasks WHERE id = ?", [id])?.pop().ok_or_else(|| {
            let message = text!("ledger-carrel-no-task", id = shorten(id));
            Error::invalid("task_not_found", message, text!("ledger-use-id-carrel-task"))
        })
    }

    pub fn tasks(&self) -> Result<Vec<Task>> {
        self.documents("SELECT task FROM tasks", [])
    }

    /// Its own proposals go with it. Those that it only joined stay.
    pub fn delete_task(&self, id: &str) -> Result<()> {
        let mut loaded = self.loaded.lock();
        loaded.clear();
        self.write(|db| {
            for seq in column(db, "DELETE FROM proposals WHERE task = ? RETURNING seq", [id])? {
                passages::remove(db, seq)?;
            }
            execute(db, "DELETE FROM tasks WHERE id = ?", [id]).map(drop)
        })
    }

    /// Gives the room of deleted records back, and leaves none of their text in the file.
    pub fn shrink(&self) -> Result<()> {
        let sql = "INSERT INTO passages (passages) VALUES ('optimize'); VACUUM; PRAGMA wal_checkpoint(TRUNCATE)";
        self.read(|db| db.execute_batch(sql))
    }

    pub fn half_read(&self, task: &str) -> Result<Vec<String>> {
        self.rows("SELECT about FROM half_read WHERE task = ?", [task], |row| row.get(0))
    }

    /// The latest descriptors of attachments that have a file, each with its task.
    pub fn attachment_handles(&self, limit: usize) -> Result<Vec<(String, Value)>> {
        let sql = format!(
            "SELECT task, about FROM handles WHERE about ->> 'sourceKind' = 'zotero-attachment' AND coalesce(about ->> 'size', about ->> 'hasFile') NOT NULL AND about ->> '{RENEWED_FROM}' NOT NULL ORDER BY rowid DESC LIMIT {limit}"
        );
        self.rows(&sql, [], |row| Ok((row.get(0)?, row.get::<_, Json<Value>>(1)?.0)))
    }

    pub fn add_observed(&self, batch: &[Observed], endless: &[TaskId]) -> Result<()> {
        self.write(|db| {
            for Observed { task, fact, content, handles, page } in batch {
                let task = task.as_str();
                let sql = "INSERT INTO facts (task, fact, content) SELECT id, ?, ? FROM tasks WHERE id = ?";
                db.prepare_cached(sql)?.execute(params![Json(fact), content.as_ref().map(Json), task])?;
                for (handle, about) in handles {
                    let sql = "INSERT INTO handles SELECT id, ?, ?, ? FROM tasks WHERE id = ? ON CONFLICT DO UPDATE SET about = json_patch(about, excluded.about)";
                    db.prepare_cached(sql)?.execute(params![handle.kind, handle.value, Json(about), task])?;
                }
                match page {
                    Some((series, true)) => db.execute("INSERT OR REPLACE INTO half_read SELECT id, ?, ? FROM tasks WHERE id = ?", [series, fact.about.as_str(), task])?,
                    Some((series, false)) => db.execute("DELETE FROM half_read WHERE task = ? AND series = ?", [task, series])?,
                    None => 0,
                };
            }
            for (task, table) in endless.iter().flat_map(|task| [(task.as_str(), "facts"), (task.as_str(), "handles")]) {
                let oldest_kept = format!("SELECT rowid FROM {table} WHERE task = ?1 ORDER BY rowid DESC LIMIT 1 OFFSET ?2");
                db.prepare_cached(&format!("DELETE FROM {table} WHERE task = ?1 AND rowid <= ({oldest_kept})"))?.execute(params![task, KEPT_WITHOUT_END])?;
            }
            Ok(())
        })
    }

    /// Oldest first.
    pub fn facts(&self, task: &str) -> Result<Vec<BareFact>> {
        self.rows(BARE_FACTS, [task], |row| {
            Ok(BareFact {
                at: row.get_ref(0)?.as_str()?.parse().map_err(FromSqlError::other)?,
                operation: row.get(1)?,
                item: row.get(2)?,
                error: row.get(3)?,
            })
        })
    }

    /// Oldest first.
    pub fn latest_facts(&self, task: &str, limit: u32) -> Result<Vec<Fact>> {
        let sql = "SELECT fact FROM facts WHERE task = ? ORDER BY seq DESC LIMIT ?";
        let mut latest = self.documents(sql, params![task, limit])?;
        latest.reverse();
        Ok(latest)
    }

    /// Visits each fact with its content, oldest first. `visit` must not use the ledger.
    pub fn each_fact(&self, task: &str, mut visit: impl FnMut(Fact, Option<Value>)) -> Result<()> {
        let sql = "SELECT fact, content FROM facts WHERE task = ? ORDER BY seq";
        self.rows(sql, [task], |row| {
            visit(
                row.get::<_, Json<Fact>>(0)?.0,
                row.get::<_, Option<Json<Value>>>(1)?.map(|Json(content)| content),
            );
            Ok(())
        })
        .map(drop)
    }

    /// Each with what the host last said about it.
    pub fn handles(&self, task: &str) -> Result<Vec<(TypedHandle, Value)>> {
        self.handles_where("task", task)
    }

    /// The handles of any task that have this value.
    pub fn handles_like(&self, value: &str) -> Result<Vec<(TypedHandle, Value)>> {
        self.handles_where("value", value)
    }

    fn handles_where(&self, column: &str, wanted: &str) -> Result<Vec<(TypedHandle, Value)>> {
        self.rows(
            &format!("SELECT kind, value, about FROM handles WHERE {column} = ? ORDER BY rowid"),
            [wanted],
            |row| {
                Ok((
                    TypedHandle { kind: row.get(0)?, value: row.get(1)? },
                    row.get::<_, Json<Value>>(2)?.0,
                ))
            },
        )
    }

    pub fn add_artifact(&self, task: &str, artifact: &Artifact) -> Result<()> {
        self.run("INSERT OR IGNORE INTO artifacts VALUES (?, ?)", params![task, Json(artifact)])
    }

    pub fn artifacts(&self, task: &str) -> Result<Vec<Artifact>> {
        self.documents("SELECT artifact FROM artifacts WHERE task = ? ORDER BY rowid", [task])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn bare_facts_come_from_their_index_alone() {
        let folder = tempfile::tempdir().unwrap();
        let ledger = Ledger::open(&folder.path().join("ledger.sqlite")).unwrap();
        let sql = format!("EXPLAIN QUERY PLAN {BARE_FACTS}");
        let plan = ledger.rows(&sql, ["t-1"], |row| row.get::<_, String>(3)).unwrap();
        assert_eq!(plan, ["SEARCH facts USING COVERING INDEX facts_by_task (task=?)"]);
    }
}
