//! Looks for damage before the ledger is written to. SQLite alone would pass over much of it.

use std::{
    fs::{self, File},
    io::{self, Read, Seek},
    path::{Path, PathBuf},
};

use carrel_common::{Error, Result, text};
use rusqlite::Connection;

use super::{damaged, failure};

/// A check reads every page. A larger ledger starts without one, and stops where damage is met.
const MOST_BYTES_CHECKED: u64 = 32 << 20;

/// The write-ahead log's format: a header, then frames, each a header and one page.
const LOG_MAGIC: [u8; 3] = [0x37, 0x7f, 0x06];
const LOG_HEADER: usize = 32;
const FRAME_HEADER: usize = 24;

/// SQLite would take the ledger for a new one, and delete the log.
pub(super) fn refuse_lone_log(path: &Path) -> Result<()> {
    if size_of(path) == 0 && size_of(&log_of(path)) > 0 {
        return Err(damaged(path, text!("ledger-empty-missing-but-log")));
    }
    Ok(())
}

pub(super) fn check(db: &Connection, path: &Path) -> Result<()> {
    let number = |sql: &str, column: usize| {
        db.query_row(sql, [], |row| row.get::<_, i64>(column))
            .map_err(|cause| failure(path, &cause))
    };
    let log = log_of(path);
    if size_of(&log) > LOG_HEADER as u64 {
        let frames = number("PRAGMA wal_checkpoint(NOOP)", 1)?.max(0) as u64;
        let lost = has_lost_commits(&log, frames, number("PRAGMA page_size", 0)? as u64);
        if lost.map_err(|cause| Error::file("read", &log, &cause))? {
            return Err(damaged(path, text!("ledger-log-damaged")));
        }
    }
    // Table by table, since a check of the whole would also index the searchable text again.
    let faults = "SELECT count(*) FROM pragma_table_list AS tables, pragma_quick_check(tables.name)
        WHERE tables.schema = 'main' AND tables.type IN ('table', 'shadow') AND quick_check <> 'ok'";
    if size_of(path) <= MOST_BYTES_CHECKED && number(faults, 0)? > 0 {
        return Err(damaged(path, text!("ledger-some-pages-are-damaged")));
    }
    Ok(())
}

/// SQLite reads a log as far as the first bad checksum, and silently drops the rest. A power cut
/// can tear only the last commit, so a second one among the dropped frames shows damage.
fn has_lost_commits(log: &Path, frames_read: u64, page: u64) -> io::Result<bool> {
    let (mut file, mut header, mut frame) = (File::open(log)?, [0; LOG_HEADER], [0; FRAME_HEADER]);
    file.read_exact(&mut header)?;
    let frame_size = FRAME_HEADER as u64 + page;
    let mut commits = 0;
    for number in frames_read..(size_of(log) - LOG_HEADER as u64) / frame_size {
        file.seek(io::SeekFrom::Start(LOG_HEADER as u64 + number * frame_size))?;
        file.read_exact(&mut frame)?;
        // The log is reused, and frames from its earlier rounds share neither of its two salts.
        let is_current = frame[8..12] == header[16..20] || frame[12..16] == header[20..24];
        commits += usize::from(is_current && frame[4..8] != [0; 4]);
    }
    Ok(!header.starts_with(&LOG_MAGIC) || commits > 1)
}

fn log_of(path: &Path) -> PathBuf {
    path.with_extension("sqlite-wal")
}

fn size_of(path: &Path) -> u64 {
    fs::metadata(path).map_or(0, |file| file.len())
}
