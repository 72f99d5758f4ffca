//! Tasks, and what was observed of them.

use carrel_common::{
    Error, Result,
    api::{Artifact, Fact, TypedHandle},
};
use rusqlite::params;
use serde_json::Value;

use super::{Json, Ledger};
use crate::tasks::Task;

/// A task that never ends keeps only this many of its latest facts and handles.
const KEPT_WITHOUT_END: i64 = 2_000;

/// One call of a task.
#[derive(Debug)]
pub struct Observed {
    pub task: String,
    pub fact: Fact,
    pub content: Option<Value>,
    pub handles: Vec<(TypedHandle, Value)>,
}

impl Ledger {
    pub fn save_task(&self, task: &Task) -> Result<()> {
        self.run(
            "INSERT INTO tasks (id, task) VALUES (?1, ?2) ON CONFLICT DO UPDATE SET task = ?2",
            params![task.id, Json(task)],
        )
    }

    pub fn task(&self, id: &str) -> Result<Task> {
        self.documents("SELECT task FROM tasks WHERE id = ?", [id])?.pop().ok_or_else(|| {
            let message = format!("Carrel has no task {}.", crate::words::quote(id));
            Error::invalid(
                "task_not_found",
                message,
                "Use the id that `carrel task start` printed, or unset CARREL_TASK.",
            )
        })
    }

    pub fn add_observed(&self, batch: &[Observed], endless: &[String]) -> Result<()> {
        self.write(|db| {
            for Observed { task, fact, content, handles } in batch {
                let sql = "INSERT INTO facts (task, fact, content) SELECT id, ?, ? FROM tasks WHERE id = ?";
                db.prepare_cached(sql)?.execute(params![Json(fact), content.as_ref().map(Json), task])?;
                for (handle, about) in handles {
                    let sql = "INSERT INTO handles SELECT id, ?, ?, ? FROM tasks WHERE id = ? ON CONFLICT DO UPDATE SET about = excluded.about";
                    db.prepare_cached(sql)?.execute(params![handle.kind, handle.value, Json(about), task])?;
                }
            }
            for (task, table) in endless.iter().flat_map(|task| [(task, "facts"), (task, "handles")]) {
                let oldest_kept = format!("SELECT rowid FROM {table} WHERE task = ?1 ORDER BY rowid DESC LIMIT 1 OFFSET ?2");
                db.prepare_cached(&format!("DELETE FROM {table} WHERE task = ?1 AND rowid <= ({oldest_kept})"))?.execute(params![task, KEPT_WITHOUT_END])?;
            }
            Ok(())
        })
    }

    /// Oldest first.
    pub fn facts(&self, task: &str) -> Result<Vec<Fact>> {
        self.documents("SELECT fact FROM facts WHERE task = ? ORDER BY seq", [task])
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
