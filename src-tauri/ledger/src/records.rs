//! How a proposal is laid out in tables.

use std::sync::Arc;

use carrel_model::{Edit, Head, Origin, Property, Proposal, Ref, Row};
use rusqlite::{Connection, OptionalExtension, params};

use crate::sql::{Json, column, execute, first};

pub(crate) fn load(db: &Connection, id: &str) -> rusqlite::Result<Option<Proposal>> {
    let Some(Json(head)) = first(db, "SELECT head FROM proposals WHERE id = ?", [id]).optional()?
    else {
        return Ok(None);
    };
    let (Json(cards), Json(groups)) = db
        .prepare_cached("SELECT cards, groups FROM proposal_cards WHERE proposal = ?")?
        .query_row([id], |row| row.try_into())?;
    let rows: Vec<Json<Arc<Row>>> =
        column(db, "SELECT content FROM proposal_rows WHERE proposal = ? ORDER BY id", [id])?;
    Ok(Some(Proposal { head, cards, groups, rows: rows.into_iter().map(|row| row.0).collect() }))
}

/// Answers its place in the order of all proposals.
pub(crate) fn put_head(db: &Connection, head: &Head) -> rusqlite::Result<i64> {
    let (state, applied_at) = (head.state.name(), head.applied_at.map(|at| at.as_microsecond()));
    let values = params![
        &*head.id,
        &*head.task,
        head.agent,
        state,
        head.fingerprint,
        applied_at,
        Json(head)
    ];
    // SQLite rewrites the index of each column that is set, changed or not, and a job commits three times a call.
    let unindexed = "UPDATE proposals SET head = ?7
        WHERE id = ?1 AND (task, agent, state, fingerprint, applied_at) IS (?2, ?3, ?4, ?5, ?6) RETURNING seq";
    let whole = "INSERT INTO proposals (id, task, agent, state, fingerprint, applied_at, head) VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7)
        ON CONFLICT DO UPDATE SET task = ?2, agent = ?3, state = ?4, fingerprint = ?5, applied_at = ?6, head = ?7 RETURNING seq";
    first(db, unindexed, values).optional()?.map_or_else(|| first(db, whole, values), Ok)
}

pub(crate) fn put_sequels(db: &Connection, seq: i64, head: &Head) -> rusqlite::Result<()> {
    let (kind, earlier) = match &head.origin {
        Origin::Agent => return Ok(()),
        Origin::Undo { of } => ("undo", &of[..]),
        Origin::Again { of } => ("again", std::slice::from_ref(of)),
    };
    let sql = "INSERT OR IGNORE INTO sequels VALUES (?, ?, ?)";
    earlier.iter().try_for_each(|id| execute(db, sql, params![&**id, kind, seq]).map(drop))
}

pub(crate) fn put_cards(db: &Connection, proposal: &Proposal) -> rusqlite::Result<()> {
    let Proposal { head, cards, groups, .. } = proposal;
    let sql = "INSERT OR REPLACE INTO proposal_cards VALUES (?, ?, ?)";
    execute(db, sql, params![&*head.id, Json(cards), Json(groups)]).map(drop)
}

pub(crate) fn put_rows(
    db: &Connection,
    proposal: &Proposal,
    ids: impl IntoIterator<Item = usize>,
) -> rusqlite::Result<()> {
    let mut put = db.prepare_cached(
        "INSERT INTO proposal_rows VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT DO UPDATE SET content = excluded.content,
         item = excluded.item, other_item = excluded.other_item, written_at = excluded.written_at",
    )?;
    let head = &proposal.head;
    for id in ids {
        let row = &proposal.rows[id];
        let item = item_of(proposal, row);
        let other = item.as_ref().and_then(|item| other_item(row, item));
        let [item, other] = [item, other].map(|it| it.map(|it| it.to_string()));
        let at = row.written_at.or(head.decided_at).unwrap_or(head.created_at);
        let written_at = row.written().then(|| at.as_microsecond());
        put.execute(params![&*head.id, id as i64, Json(row), item, other, written_at])?;
    }
    Ok(())
}

/// The item that a row changes or makes.
pub(crate) fn item_of(proposal: &Proposal, row: &Row) -> Option<Ref> {
    proposal.target(row)?.item().cloned()
}

/// The parent of a new item, the one that `item` leaves, or the item that it replaces.
pub(crate) fn other_item(row: &Row, item: &Ref) -> Option<Ref> {
    let key = match &row.edit {
        Edit::Create(draft) => draft.get(&Property::Parent).as_str(),
        Edit::Set { property: Property::Parent, .. } => row.before.as_str(),
        Edit::Set { property: Property::Relation { predicate, object }, .. }
            if predicate == Property::REPLACES =>
        {
            object.rsplit('/').next()?
        }
        _ => "",
    };
    (!key.is_empty()).then(|| item.sibling(key))
}
