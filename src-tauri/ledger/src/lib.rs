//! The ledger: everything that Carrel remembers, in one SQLite file. All SQL lives in this crate.
//!
//! It is history. Nothing in it is ever served as the library's present state.

mod agents;
mod health;
mod history;
mod migrations;
mod proposals;
mod records;
mod runs;
mod settings;
mod sql;
mod tasks;
mod writes;

use std::{
    path::{Path, PathBuf},
    sync::{Arc, OnceLock},
};

use carrel_common::{Category, Error, Result, Text, text};
use carrel_model::{Proposal, ProposalId};
use indexmap::IndexMap;
use parking_lot::Mutex;
use rusqlite::{
    Connection, ErrorCode, MAIN_DB, OptionalExtension, Params, Transaction,
    config::DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE as KEEP_LOG, functions::FunctionFlags,
    types::FromSql,
};
use serde::de::DeserializeOwned;

pub use self::history::spelling::fold;
use self::sql::Json;
pub use self::{
    agents::SavedAgent,
    history::{Fate, HistoryQuery, Hit, PastChange, Undoing, Undone},
    settings::SavedConnection,
    tasks::BareFact,
};

/// The journal of a write must survive a power cut, so every commit is synced, which on macOS takes
/// `fullfsync`. Without a size limit, the log would stay as large as the largest commit made it.
const SETTINGS: &str =
    "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON;
    PRAGMA journal_size_limit = 8388608; PRAGMA foreign_keys = ON; PRAGMA secure_delete = FAST";

const STATEMENTS_KEPT: usize = 128;

pub struct Ledger {
    path: PathBuf,
    db: Mutex<Connection>,
    /// The first damage met. From then on the ledger is only read.
    damage: OnceLock<Error>,
    /// The proposals last used, oldest first. Its lock is taken before `db`'s, and makes each update atomic.
    loaded: Mutex<IndexMap<ProposalId, Arc<Proposal>>>,
}

impl Ledger {
    pub fn open(path: &Path) -> Result<Self> {
        health::refuse_lone_log(path)?;
        let db = Mutex::new(Connection::open(path).map_err(|cause| failure(path, &cause))?);
        let (damage, loaded) = Default::default();
        let ledger = Self { path: path.to_owned(), db, damage, loaded };
        // Closing moves the log into the file, which a refused ledger must be spared.
        ledger.read(|db| db.set_db_config(KEEP_LOG, true))?;
        let version: usize =
            ledger.one::<u32>("PRAGMA user_version", [])?.unwrap_or_default() as usize;
        if version > migrations::FORMAT {
            let message = text!("ledger-written-newer-carrel-left", path = path.display());
            return Err(Error::new(
                Category::Config,
                "ledger_too_new",
                message,
                text!("ledger-update-carrel"),
            ));
        }
        ledger.read(add_functions)?;
        ledger.db.lock().set_prepared_statement_cache_capacity(STATEMENTS_KEPT);
        health::check(&ledger.db.lock(), path)?;
        // SQLite opens a file that it may not write to without a word.
        if ledger.read(|db| db.is_readonly(MAIN_DB))? {
            return Err(unusable(path, text!("ledger-read-only")));
        }
        ledger.read(|db| db.set_db_config(KEEP_LOG, false).and(db.execute_batch(SETTINGS)))?;
        if version < migrations::FORMAT {
            ledger.write(|db| migrations::run(db, version))?;
        }
        Ok(ledger)
    }

    fn read<T>(&self, work: impl FnOnce(&Connection) -> rusqlite::Result<T>) -> Result<T> {
        let db = self.db.lock();
        work(&db).map_err(|cause| {
            let error = failure(&self.path, &cause);
            if error.code == "ledger_damaged" && self.damage.set(error.clone()).is_ok() {
                // Neither can fail on an open connection.
                let _ = db.set_db_config(KEEP_LOG, true);
                let _ = db.execute_batch("PRAGMA query_only = ON");
            }
            let refused = cause.sqlite_error_code() == Some(ErrorCode::ReadOnly);
            self.damage.get().filter(|_| refused).cloned().unwrap_or(error)
        })
    }

    fn write<T>(&self, work: impl FnOnce(&Transaction) -> rusqlite::Result<T>) -> Result<T> {
        self.read(|db| {
            let transaction = db.unchecked_transaction()?;
            let done = work(&transaction)?;
            transaction.commit().map(|()| done)
        })
    }

    fn run(&self, sql: &str, params: impl Params) -> Result<()> {
        self.read(|db| db.prepare_cached(sql)?.execute(params).map(drop))
    }

    /// The first column of the first row.
    fn one<T: FromSql>(&self, sql: &str, params: impl Params) -> Result<Option<T>> {
        self.read(|db| db.prepare_cached(sql)?.query_row(params, |row| row.get(0)).optional())
    }

    fn rows<T>(
        &self,
        sql: &str,
        params: impl Params,
        each: impl FnMut(&rusqlite::Row) -> rusqlite::Result<T>,
    ) -> Result<Vec<T>> {
        self.read(|db| db.prepare_cached(sql)?.query_map(params, each)?.collect())
    }

    /// The first column of every row, as JSON.
    fn documents<T: DeserializeOwned>(&self, sql: &str, params: impl Params) -> Result<Vec<T>> {
        self.rows(sql, params, |row| row.get(0).map(|Json(document)| document))
    }
}

/// SQLite's own `instr` goes byte by byte, and its `lower` knows ASCII only.
fn add_functions(db: &Connection) -> rusqlite::Result<()> {
    let flags = FunctionFlags::SQLITE_UTF8 | FunctionFlags::SQLITE_DETERMINISTIC;
    db.create_scalar_function("holds", 2, flags, |call| {
        let word = call.get_or_create_aux(1, |word| {
            word.as_bytes().map(|word| memchr::memmem::Finder::new(word).into_owned())
        })?;
        Ok(word.find(call.get_raw(0).as_bytes()?).is_some())
    })?;
    db.create_scalar_function("lowercase", 1, flags, |call| {
        Ok(call.get::<String>(0)?.to_lowercase())
    })?;
    db.create_scalar_function("fold", 1, flags, |call| Ok(fold(&call.get::<String>(0)?)))
}

/// Whether the same write may succeed later, such as once the disk has room.
pub fn may_pass(error: &Error) -> bool {
    matches!(error.code.as_str(), "disk_full" | "ledger_unusable")
}

fn failure(path: &Path, cause: &rusqlite::Error) -> Error {
    let words = cause.to_string();
    match cause.sqlite_error_code() {
        Some(ErrorCode::DiskFull) => Error {
            code: "disk_full".into(),
            hint: text!("file-free-some-disk-space"),
            ..unusable(path, words)
        },
        Some(ErrorCode::DatabaseCorrupt | ErrorCode::NotADatabase) => damaged(path, words),
        Some(ErrorCode::ConstraintViolation) => Error::internal(cause),
        None if matches!(cause, rusqlite::Error::FromSqlConversionFailure(..)) => {
            damaged(path, words)
        }
        _ => unusable(path, words),
    }
}

fn damaged(path: &Path, cause: impl Into<Text>) -> Error {
    Error {
        code: "ledger_damaged".into(),
        hint: text!("ledger-left-quit-carrel-move"),
        ..unusable(path, cause)
    }
}

fn unusable(path: &Path, cause: impl Into<Text>) -> Error {
    Error::new(
        Category::Internal,
        "ledger_unusable",
        text!("ledger-carrel-could-not-use", path = path.display(), cause = cause.into()),
        text!("ledger-check-carrel-data-folder"),
    )
}
