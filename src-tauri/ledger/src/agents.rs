//! Agents, with their rights and the digests of their tokens.

use carrel_common::Result;
use jiff::Timestamp;

use crate::Ledger;

#[derive(Debug, Clone)]
pub struct SavedAgent {
    pub id: String,
    pub name: String,
    pub may_propose: bool,
    /// `None` once it has been revoked.
    pub token_sha256: Option<String>,
    pub last_used_at: Option<Timestamp>,
}

impl Ledger {
    pub fn saved_agents(&self) -> Result<Vec<SavedAgent>> {
        let sql =
            "SELECT id, name, may_propose, token_sha256, last_used_at FROM agents ORDER BY rowid";
        self.rows(sql, [], |row| {
            Ok(SavedAgent {
                id: row.get(0)?,
                name: row.get(1)?,
                may_propose: row.get(2)?,
                token_sha256: row.get(3)?,
                last_used_at: row.get::<_, Option<String>>(4)?.and_then(|at| at.parse().ok()),
            })
        })
    }

    /// Leaves the time of its last use alone.
    pub fn save_agent(&self, agent: &SavedAgent) -> Result<()> {
        let sql = "INSERT INTO agents VALUES (?1, ?2, ?3, ?4, NULL) ON CONFLICT (id) DO UPDATE SET may_propose = ?3, token_sha256 = ?4";
        self.run(sql, (&agent.id, &agent.name, agent.may_propose, &agent.token_sha256))
    }

    pub fn note_agent_use(&self, id: &str, at: Timestamp) -> Result<()> {
        self.run("UPDATE agents SET last_used_at = ? WHERE id = ?", (at.to_string(), id))
    }

    pub fn remove_agent(&self, id: &str) -> Result<()> {
        self.run("DELETE FROM agents WHERE id = ?", [id])
    }
}
