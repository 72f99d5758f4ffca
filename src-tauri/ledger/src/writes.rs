//! What is kept around a write: the host's answers, callers' operation ids, creations,
//! doubts and uploads.

use std::collections::HashSet;

use carrel_common::Result;
use carrel_model::{OperationId, Proposal, ProposalId, Upload};
use jiff::Timestamp;
use rusqlite::params;
use serde_json::Value;

use crate::{Ledger, sql::Json};

impl Ledger {
    /// Stores the host's answer and what follows from it, or neither.
    pub fn add_answer(
        &self,
        id: &str,
        answer: &Value,
        to_operation: bool,
        change: impl FnOnce(&mut Proposal),
    ) -> Result<()> {
        let sql = "INSERT INTO answers (proposal, at, answer, to_operation) VALUES (?, ?, ?, ?)";
        let change = |proposal: &mut Proposal| {
            change(proposal);
            Ok(())
        };
        self.update_with(id, change, |db| {
            db.execute(sql, params![id, Timestamp::now().to_string(), Json(answer), to_operation])
                .map(drop)
        })
    }

    /// Each with its time, oldest first.
    pub fn answers(&self, proposal: &str) -> Result<Vec<(String, Value)>> {
        self.rows(
            "SELECT at, answer FROM answers WHERE proposal = ? ORDER BY seq",
            [proposal],
            |row| Ok((row.get(0)?, row.get::<_, Json<Value>>(1)?.0)),
        )
    }

    /// The answer to the proposal's last operation.
    pub fn result(&self, proposal: &str) -> Result<Option<Value>> {
        let sql = "SELECT answer FROM answers WHERE proposal = ? ORDER BY to_operation DESC, seq DESC LIMIT 1";
        Ok(self.documents(sql, [proposal])?.pop())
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
    pub fn operation(&self, agent: &str, id: &str) -> Result<Option<(String, ProposalId)>> {
        let sql = "SELECT digest, proposal FROM operation_ids WHERE agent = ? AND id = ?";
        Ok(self
            .rows(sql, [agent, id], |row| Ok((row.get(0)?, row.get_ref(1)?.as_str()?.into())))?
            .pop())
    }

    /// Each is a row and its signature.
    pub fn add_creations(&self, proposal: &str, creations: &[(usize, String)]) -> Result<()> {
        self.write(|db| {
            let mut put = db.prepare_cached("INSERT OR REPLACE INTO creations VALUES (?, ?, ?)")?;
            creations.iter().try_for_each(|(row, signature)| {
                put.execute(params![proposal, *row as i64, signature]).map(drop)
            })
        })
    }

    /// The proposals and rows that were about to send this, newest first.
    pub fn creations(&self, signature: &str) -> Result<Vec<(ProposalId, usize)>> {
        let sql = "SELECT proposal, row FROM creations WHERE signature = ? ORDER BY rowid DESC";
        self.rows(sql, [signature], |row| {
            Ok((row.get_ref(0)?.as_str()?.into(), row.get::<_, u32>(1)? as usize))
        })
    }

    pub fn add_doubts(
        &self,
        endpoint: &str,
        mut signatures: impl Iterator<Item = String>,
    ) -> Result<()> {
        self.write(|db| {
            let mut put = db.prepare_cached("INSERT OR IGNORE INTO doubts VALUES (?, ?)")?;
            signatures.try_for_each(|signature| put.execute([endpoint, &signature]).map(drop))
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

    pub fn remove_uploads(&self, sha256: &str) -> Result<()> {
        self.run("DELETE FROM uploads WHERE upload ->> 'sha256' = ?", [sha256])
    }

    pub fn upload(&self, file_id: &str) -> Result<Option<Upload>> {
        Ok(self.documents("SELECT upload FROM uploads WHERE file_id = ?", [file_id])?.pop())
    }
}
