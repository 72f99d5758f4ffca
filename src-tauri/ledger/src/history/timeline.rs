//! One item's past: its own rows, its children's, and those of the items that were merged into it.

use std::{
    collections::{BTreeMap, BTreeSet, HashMap, hash_map::Entry},
    sync::Arc,
};

use carrel_common::Result;
use carrel_model::{Card, Head, Ref, Row};
use jiff::Timestamp;
use rusqlite::{Connection, params};
use serde::Deserialize;

use super::passages::{Passage, id_of_card};
use crate::{
    Ledger,
    sql::{Json, first},
};

/// Of the items in the JSON list `?1`, and of all their parts.
const ROWS: &str = "WITH RECURSIVE family (member) AS MATERIALIZED (
        SELECT value FROM json_each(?1) UNION SELECT part FROM family CROSS JOIN item_parts ON whole = member),
    theirs (at, written_at) AS (
        SELECT proposal_rows.rowid, written_at FROM family CROSS JOIN proposal_rows ON item = member
        UNION SELECT proposal_rows.rowid, written_at FROM family CROSS JOIN proposal_rows ON other_item = member)";

/// A row that was written.
#[derive(Debug, Clone)]
pub struct PastChange {
    pub written_at: Timestamp,
    pub head: Arc<Head>,
    /// Its object, as it read then.
    pub card: Card,
    pub id: usize,
    pub row: Row,
    /// The keys of the copies, where it is part of a merge or of its undo.
    pub copies: Vec<String>,
}

/// All that a timeline needs of a group.
#[derive(Deserialize)]
struct Numbering {
    #[serde(default)]
    numbered: Vec<String>,
}

impl Ledger {
    /// The latest rows that were written to `items`, newest first. The ledger knows the children
    /// that Carrel made or moved. Name the others too.
    pub fn timeline(&self, items: &[Ref], limit: usize) -> Result<Vec<PastChange>> {
        let sql = format!(
            "{ROWS} SELECT seq, proposal_rows.id, content, latest.written_at
             FROM (SELECT * FROM theirs WHERE written_at NOT NULL ORDER BY written_at DESC, at DESC LIMIT ?2) AS latest
             CROSS JOIN proposal_rows ON proposal_rows.rowid = at CROSS JOIN proposals ON proposals.id = proposal
             ORDER BY latest.written_at DESC, seq DESC, proposal_rows.id"
        );
        self.read(|db| {
            let (mut heads, mut groups, mut changes) = (HashMap::new(), HashMap::new(), Vec::new());
            let mut query = db.prepare_cached(&sql)?;
            let limit = i64::try_from(limit).unwrap_or(i64::MAX);
            for found in query.query_map(params![listed(items), limit], |row| row.try_into())? {
                let (seq, id, Json(row), at): (i64, u32, Json<Row>, i64) = found?;
                let head: &Arc<Head> = match heads.entry(seq) {
                    Entry::Occupied(entry) => entry.into_mut(),
                    Entry::Vacant(entry) => {
                        let Json(head) =
                            first(db, "SELECT head FROM proposals WHERE seq = ?", [seq])?;
                        entry.insert(head)
                    }
                };
                if let (Some(_), Entry::Vacant(entry)) = (row.group, groups.entry(seq)) {
                    let sql = "SELECT groups FROM proposal_cards WHERE proposal = ?";
                    entry.insert(first::<Json<Vec<Numbering>>>(db, sql, [&*head.id])?.0);
                }
                let group = row.group.and_then(|at| groups[&seq].get(at));
                // A passage has a copy of its card, which spares a read of all the proposal's cards.
                let about = Passage::read(db, id_of_card(seq, row.card))?.about;
                changes.push(PastChange {
                    written_at: Timestamp::from_microsecond(at).unwrap_or(head.created_at),
                    head: head.clone(),
                    card: about.map(|it| it.card).unwrap_or_default(),
                    id: id as usize,
                    copies: group.map(|it| it.numbered.clone()).unwrap_or_default(),
                    row,
                });
            }
            Ok(changes)
        })
    }
}

/// In any status, by their proposal's `seq`.
pub(super) fn rows_about(
    db: &Connection,
    items: &[Ref],
) -> rusqlite::Result<BTreeMap<i64, BTreeSet<usize>>> {
    let sql = format!(
        "{ROWS} SELECT seq, proposal_rows.id FROM theirs
         CROSS JOIN proposal_rows ON proposal_rows.rowid = at CROSS JOIN proposals ON proposals.id = proposal"
    );
    let mut rows = BTreeMap::<_, BTreeSet<_>>::new();
    for found in db.prepare_cached(&sql)?.query_map([listed(items)], |row| row.try_into())? {
        let (seq, id): (i64, u32) = found?;
        rows.entry(seq).or_default().insert(id as usize);
    }
    Ok(rows)
}

fn listed(items: &[Ref]) -> Json<Vec<String>> {
    Json(items.iter().map(ToString::to_string).collect())
}
