//! Tasks, and what was observed of them.

use carrel_common::{
    Error, Result,
    api::{Artifact, Fact, TypedHandle},
};
use rusqlite::params;
use serde_json::Value;

use super::{Json, Ledger};
use crate::tasks::{RENEWED_FROM, Task};

/// A task that never ends keeps only this many of its latest facts and handles.
const KEPT_WITHOUT_END: i64 = 2_000;

/// One call of a task.
#[derive(Debug)]
pub struct Observed {
    pub task: String,
    pub fact: Fact,
    pub content: Option<Value>,
    pub handles: Vec<(TypedHandle, Value)>,
    /// For a page of a longer read: what all its pages share, and whether more should be read.
    pub page: Option<(String, bool)>,
}

impl Ledger {
    pub fn save_task(&self, task: &Task) -> Result<()> {
        let summary = task.summary.as_deref().unwrap_or_default();
        let words = [&task.id, &task.request, &task.agent, summary].join("\n").to_lowercase();
        self.run(
            "INSERT INTO tasks (id, task, words) VALUES (?1, ?2, ?3) ON CONFLICT DO UPDATE SET task = ?2, words = ?3",
            params![task.id, Json(task), words],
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

    pub fn tasks(&self) -> Result<Vec<Task>> {
        self.documents("SELECT task FROM tasks", [])
    }

    /// Its proposals go with it, except those that another task shares, which pass to that task.
    pub fn delete_task(&self, id: &str) -> Result<()> {
        let mut loaded = self.loaded.lock();
        loaded.clear();
        let own = "id IN (SELECT proposal FROM task_proposals WHERE task = ?1)";
        let heir = "(SELECT task FROM task_proposals WHERE proposal = id AND task <> ?1)";
        let alone = format!("FROM proposals WHERE {own} AND {heir} IS NULL");
        let statements = [
            format!("DELETE FROM proposal_search WHERE rowid IN (SELECT seq {alone})"),
            format!("DELETE {alone}"),
            format!(
                "UPDATE proposals SET head = json_set(head, '$.task', {heir}) WHERE {own} AND head ->> 'task' = ?1"
            ),
            "DELETE FROM tasks WHERE id = ?1".to_owned(),
        ];
        self.write(|db| statements.iter().try_for_each(|sql| db.execute(sql, [id]).map(drop)))
    }

    /// Gives the room of deleted records back, and leaves none of their text in the file.
    pub fn shrink(&self) -> Result<()> {
        let sql = "INSERT INTO proposal_search (proposal_search) VALUES ('optimize'); VACUUM; PRAGMA wal_checkpoint(TRUNCATE)";
        self.read(|db| db.execute_batch(sql))
    }

    pub fn half_read(&self, task: &str) -> Result<Vec<String>> {
        self.rows("SELECT about FROM half_read WHERE task = ?", [task], |row| row.get(0))
    }

    /// The latest descriptors of attachments that have a file, each with its task.
    pub fn attachment_handles(&self, limit: usize) -> Result<Vec<(String, Value)>> {
        let sql = format!(
            "SELECT task, about FROM handles WHERE about ->> 'sourceKind' = 'zotero-attachment' AND about ->> 'size' NOT NULL AND about ->> '{RENEWED_FROM}' NOT NULL ORDER BY rowid DESC LIMIT {limit}"
        );
        self.rows(&sql, [], |row| Ok((row.get(0)?, row.get::<_, Json<Value>>(1)?.0)))
    }

    pub fn add_observed(&self, batch: &[Observed], endless: &[String]) -> Result<()> {
        self.write(|db| {
            for Observed { task, fact, content, handles, page } in batch {
                let sql = "INSERT INTO facts (task, fact, content) SELECT id, ?, ? FROM tasks WHERE id = ?";
                db.prepare_cached(sql)?.execute(params![Json(fact), content.as_ref().map(Json), task])?;
                for (handle, about) in handles {
                    let sql = "INSERT INTO handles SELECT id, ?, ?, ? FROM tasks WHERE id = ? ON CONFLICT DO UPDATE SET about = json_patch(about, excluded.about)";
                    db.prepare_cached(sql)?.execute(params![handle.kind, handle.value, Json(about), task])?;
                }
                match page {
                    Some((series, true)) => db.execute("INSERT OR REPLACE INTO half_read SELECT id, ?, ? FROM tasks WHERE id = ?", [series, &fact.about, task])?,
                    Some((series, false)) => db.execute("DELETE FROM half_read WHERE task = ? AND series = ?", [task, series])?,
                    None => 0,
                };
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
