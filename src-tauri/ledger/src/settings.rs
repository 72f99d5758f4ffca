//! Settings and saved connections. No token is ever among them.

use carrel_common::Result;

use crate::Ledger;

#[derive(Debug, Clone)]
pub struct SavedConnection {
    pub id: String,
    pub name: String,
    pub endpoint: String,
}

impl Ledger {
    pub fn setting(&self, name: &str) -> Result<Option<String>> {
        self.one("SELECT value FROM settings WHERE name = ?", [name])
    }

    pub fn set(&self, name: &str, value: &str) -> Result<()> {
        self.run("INSERT INTO settings VALUES (?1, ?2) ON CONFLICT DO UPDATE SET value = ?2 WHERE value <> ?2", [name, value])
    }

    pub fn connections(&self) -> Result<Vec<SavedConnection>> {
        self.rows("SELECT id, name, endpoint FROM connections ORDER BY rowid", [], |row| {
            Ok(SavedConnection { id: row.get(0)?, name: row.get(1)?, endpoint: row.get(2)? })
        })
    }

    pub fn save_connection(&self, saved: &SavedConnection) -> Result<()> {
        let sql = "INSERT INTO connections VALUES (?1, ?2, ?3) ON CONFLICT DO UPDATE SET name = ?2, endpoint = ?3";
        self.run(sql, [&saved.id, &saved.name, &saved.endpoint])
    }

    pub fn remove_connection(&self, id: &str) -> Result<()> {
        self.run("DELETE FROM connections WHERE id = ?", [id])
    }
}
