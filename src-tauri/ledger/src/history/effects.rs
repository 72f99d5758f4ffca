//! Which of the values that a proposal wrote still stand, as far as Carrel's own writes tell.

use std::collections::{HashMap, HashSet};

use carrel_common::{Result, api::RowStatus, text::trim};
use carrel_model::{Edit, Property, Proposal, ProposalId, Row, Target, ids::digest};
use rusqlite::{Connection, params};
use serde::Serialize;
use serde_json::json;
use ts_rs::TS;

use crate::{
    Ledger,
    records::{item_of, other_item},
    sql::{column, execute},
};

/// What became of a proposal after it ended.
#[derive(Debug, Clone, Default, PartialEq, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Fate {
    pub undone: Undone,
    /// The latest undo that took something of it back.
    pub undone_by: Option<ProposalId>,
    /// The latest other proposal that wrote over one of its values.
    pub changed_by: Option<ProposalId>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Undone {
    #[default]
    No,
    Partly,
    Wholly,
}

impl Undone {
    pub(super) fn of(undone: i64, written: i64) -> Self {
        match undone {
            0 => Self::No,
            _ if undone < written => Self::Partly,
            _ => Self::Wholly,
        }
    }
}

impl Ledger {
    pub fn fate(&self, id: &str) -> Result<Fate> {
        let sql = "SELECT written, undone, (SELECT id FROM proposals WHERE seq = undo), (SELECT id FROM proposals WHERE seq = other)
            FROM (SELECT count(*) AS written, count(*) FILTER (WHERE undone) AS undone,
                max(ended_by) FILTER (WHERE undone) AS undo, max(ended_by) FILTER (WHERE NOT undone) AS other
                FROM effects WHERE proposal = (SELECT seq FROM proposals WHERE id = ?))";
        let (written, undone, undo, other): (i64, i64, Option<String>, Option<String>) =
            self.read(|db| db.prepare_cached(sql)?.query_row([id], |row| row.try_into()))?;
        Ok(Fate {
            undone: Undone::of(undone, written),
            undone_by: undo.as_deref().map(Into::into),
            changed_by: other.as_deref().map(Into::into),
        })
    }
}

/// Takes in what a proposal wrote, once it is applied in whole or in part.
pub(crate) fn note(db: &Connection, seq: i64, proposal: &Proposal) -> rusqlite::Result<()> {
    let undoes = undone_by(db, seq)?;
    // An undo also accounts for what it found to be taken back already, which overwrites nothing.
    let counts =
        |row: &Row| row.written() || (row.status == RowStatus::Unchanged && !undoes.is_empty());
    // Where it left a row out, it went back only so far, and the earliest writes still stand.
    let mut spared = HashMap::<i64, usize>::new();
    for id in proposal.ids_where(|row| !undoes.is_empty() && !counts(row)) {
        places(proposal, id).into_iter().for_each(|place| *spared.entry(place).or_default() += 1);
    }
    for id in proposal.ids_where(counts) {
        for place in places(proposal, id) {
            let sql = "INSERT OR IGNORE INTO effects (proposal, place) VALUES (?, ?)";
            if execute(db, sql, [seq, place])? > 0 {
                let spared = spared.get(&place).copied().unwrap_or(0);
                take_effect(db, seq, &undoes, place, i64::MAX, spared)?;
            }
            if !proposal.rows[id].written() {
                let sql = "UPDATE effects SET ended_by = NULL WHERE ended_by = ? AND place = ? AND NOT undone";
                execute(db, sql, [seq, place])?;
            }
        }
        note_parts(db, seq, proposal, &proposal.rows[id])?;
    }
    Ok(())
}

/// The proposals that this one undoes, itself or by going on with an undo.
pub(super) fn undone_by(db: &Connection, seq: i64) -> rusqlite::Result<HashSet<i64>> {
    let sql = "WITH RECURSIVE earlier_ones (at, how) AS (SELECT ?, 'again' UNION
            SELECT seq, kind FROM earlier_ones CROSS JOIN sequels ON later = at CROSS JOIN proposals ON id = earlier WHERE how = 'again')
        SELECT at FROM earlier_ones WHERE how = 'undo'";
    column(db, sql, [seq]).map(HashSet::from_iter)
}

/// Ends what proposals below `below` had standing in the place. Undoing one brings back what it had ended.
fn take_effect(
    db: &Connection,
    seq: i64,
    undoes: &HashSet<i64>,
    place: i64,
    below: i64,
    spared: usize,
) -> rusqlite::Result<()> {
    let sql = "UPDATE effects INDEXED BY standing_effects SET ended_by = ?1
        WHERE place = ?2 AND ended_by IS NULL AND NOT undone AND proposal <> ?1 AND proposal < ?3";
    execute(db, sql, [seq, place, below])?;
    if undoes.is_empty() {
        return Ok(());
    }
    // The place's past is a chain, in which each write ended the one before.
    let sql = "WITH RECURSIVE chain (at) AS (SELECT ?1 UNION
            SELECT proposal FROM chain CROSS JOIN effects INDEXED BY ended_effects ON ended_by = at AND place = ?2 WHERE at = ?1 OR NOT undone)
        SELECT at FROM chain CROSS JOIN effects ON proposal = at AND place = ?2 WHERE NOT undone AND at < ?1 ORDER BY at";
    let chain: Vec<i64> = column(db, sql, [seq, place])?;
    let Some(&first) = chain.iter().filter(|it| undoes.contains(it)).nth(spared) else {
        return Ok(());
    };
    let mut gone = HashSet::new();
    for earlier in chain.into_iter().skip_while(|&it| it != first) {
        let sql = "SELECT proposal FROM effects WHERE ended_by = ? AND place = ? AND undone";
        let redone: Vec<i64> = column(db, sql, [earlier, place])?;
        // An undo that brought a write back goes with that write, and brings nothing back in turn.
        let mut is_redo = false;
        for &undo in &redone {
            is_redo |= !undone_by(db, undo)?.is_disjoint(&gone);
        }
        // An earlier release could take an undo back together with what it undid, which changed nothing.
        let is_moot = redone.iter().any(|it| undoes.contains(it));
        if !is_redo && (is_moot || !undoes.contains(&earlier)) {
            continue;
        }
        let sql = "UPDATE effects SET undone = 1, ended_by = ? WHERE proposal = ? AND place = ?";
        execute(db, sql, [seq, earlier, place])?;
        gone.insert(earlier);
        if is_redo {
            continue;
        }
        let sql = "UPDATE effects SET undone = 0, ended_by = NULL WHERE ended_by = ? AND place = ?";
        execute(db, sql, [earlier, place])?;
        for again in redone {
            // What is older than a write that stands again is that write's to end.
            let sql = "UPDATE effects SET ended_by = NULL WHERE ended_by = ? AND place = ? AND NOT undone AND proposal < ?";
            execute(db, sql, [seq, place, again])?;
            take_effect(db, again, &undone_by(db, again)?, place, again, 0)?;
        }
    }
    Ok(())
}

pub(super) fn places(proposal: &Proposal, id: usize) -> Vec<i64> {
    let (head, row) = (&proposal.head, &proposal.rows[id]);
    let place =
        |target: &Target, property: &Property| number(json!([head.connection, target, property]));
    match (&row.edit, proposal.target(row)) {
        (Edit::Set { property, value }, Some(target)) => {
            let mut all = vec![place(&target, property)];
            // Writing all of Extra also adds and removes its lines.
            if *property == Property::field("extra") {
                let [old, new] = [row.before.as_str(), value.as_str()]
                    .map(|it| it.lines().map(trim).collect::<HashSet<_>>());
                let lines = old
                    .symmetric_difference(&new)
                    .map(|it| Property::ExtraLine { line: (*it).to_owned() });
                all.extend(lines.map(|line| place(&target, &line)));
            }
            all
        }
        // A creation is taken back by moving it to the trash.
        (Edit::Create(_) | Edit::Ingest { .. }, Some(target)) if row.matched.is_none() => {
            vec![place(&target, &Property::Trash)]
        }
        // Nothing takes this back, so it has a place that no other row has.
        _ => vec![number(json!([head.id, id]))],
    }
}

fn number(of: serde_json::Value) -> i64 {
    i64::from_str_radix(&digest(of.to_string().as_bytes())[..15], 16).unwrap_or_default()
}

/// Keeps track of whose child an item is, and of what it was merged into.
fn note_parts(db: &Connection, seq: i64, proposal: &Proposal, row: &Row) -> rusqlite::Result<()> {
    let Some(item) = item_of(proposal, row) else { return Ok(()) };
    let other = other_item(row, &item);
    let (joined, left) = match &row.edit {
        Edit::Set { property: Property::Parent, value } => {
            let parent = (!value.is_absent()).then(|| item.sibling(value.as_str()));
            (parent.zip(Some(item.clone())), other.zip(Some(item)))
        }
        Edit::Set { value, .. } if value.is_absent() => (None, Some(item).zip(other)),
        Edit::Set { .. } => (Some(item).zip(other), None),
        _ => (other.zip(Some(item)), None),
    };
    if let Some((whole, part)) = left {
        let sql = "DELETE FROM item_parts WHERE whole = ? AND part = ?";
        execute(db, sql, [whole.to_string(), part.to_string()])?;
    }
    if let Some((whole, part)) = joined {
        let sql = "INSERT OR REPLACE INTO item_parts VALUES (?, ?, ?)";
        execute(db, sql, params![whole.to_string(), part.to_string(), seq])?;
    }
    Ok(())
}
