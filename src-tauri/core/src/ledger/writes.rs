//! What is kept around a write: the host's answers, callers' operation ids, doubts and uploads.

use std::collections::HashSet;

use carrel_common::Result;
use jiff::Timestamp;
use rusqlite::params;
use serde_json::Value;

use super::{Json, Ledger};
use crate::review::{OperationId, Upload};

impl Ledger {
    pub fn add_answer(&self, proposal: &str, answer: &Value) -> Result<()> {
        self.run(
            "INSERT INTO answers (proposal, at, answer) VALUES (?, ?, ?)",
            params![proposal, Timestamp::now().to_string(), Json(answer)],
        )
    }

    /// Each with its time, oldest first.
    pub fn answers(&self, proposal: &str) -> Result<Vec<(String, Value)>> {
        self.rows(
            "SELECT at, answer FROM answers WHERE proposal = ? ORDER BY seq",
            [proposal],
            |row| Ok((row.get(0)?, row.get::<_, Json<Value>>(1)?.0)),
        )
    }

    pub fn remember_operation(
        &self,
        agent: &str,
        operation: &OperationId,
        proposal: &str,
    ) -> Result<()> {
        self.run(
            "INSERT OR IGNORE INTO operation_ids VALUES (?, ?, ?, ?)",
            [agent, &operation.id, &operation.digest, proposal],
        )
    }

    /// The digest of the request that had this id, and the proposal that it became.
    pub fn operation(&self, agent: &str, id: &str) -> Result<Option<(String, String)>> {
        let sql = "SELECT digest, proposal FROM operation_ids WHERE agent = ? AND id = ?";
        Ok(self.rows(sql, [agent, id], |row| Ok((row.get(0)?, row.get(1)?)))?.pop())
    }

    pub fn add_doubts(
        &self,
        endpoint: &str,
        mut signatures: impl Iterator<Item = String>,
    ) -> Result<()> {
        signatures.try_for_each(|signature| {
            self.run("INSERT OR IGNORE INTO doubts VALUES (?, ?)", [endpoint, &signature])
        })
    }

    pub fn doubts(&self, endpoint: &str) -> Result<HashSet<String>> {
        Ok(self
            .rows("SELECT signature FROM doubts WHERE endpoint = ?", [endpoint], |row| row.get(0))?
            .into_iter()
            .collect())
    }

    pub fn add_upload(&self, file_id: &str, upload: &Upload) -> Result<()> {
        self.run("INSERT OR REPLACE INTO uploads VALUES (?, ?)", params![file_id, Json(upload)])
    }

    pub fn upload(&self, file_id: &str) -> Result<Option<Upload>> {
        Ok(self.documents("SELECT upload FROM uploads WHERE file_id = ?", [file_id])?.pop())
    }
}
