//! Rewrites the JSON that formats 1 and 2 stored, one proposal at a time.

mod head;
mod row;
mod run;

use std::{collections::HashMap, sync::Arc};

use carrel_model::{Proposal, ProposalId, Row, ids::digest};
use jiff::Timestamp;
use rusqlite::{Transaction, params};
use serde_json::{Value, json};

use self::{
    head::{OldCard, OldHead},
    row::{OldRow, Setting},
    run::OldRun,
};
use crate::{
    history::{effects, passages},
    records,
    sql::{Json, column, first},
};

/// The search index takes many passages at once far faster than a few at a time.
const PASSAGES_AT_ONCE: usize = 10_000;

pub(super) fn convert(db: &Transaction) -> rusqlite::Result<()> {
    let doubts = take_doubts(db)?;
    let mut waiting = Vec::new();
    for seq in column(db, "SELECT seq FROM proposals ORDER BY seq", [])? {
        let proposal = convert_proposal(db, seq, &doubts)?;
        waiting.extend(passages::all_of(db, seq, &proposal)?);
        if waiting.len() >= PASSAGES_AT_ONCE {
            passages::add(db, std::mem::take(&mut waiting))?;
        }
    }
    passages::add(db, waiting)?;
    // An undo that found nothing left to write has no time of writing, and counts all the same.
    let as_written = "SELECT seq FROM proposals WHERE state IN ('applied', 'partial')
        ORDER BY coalesce(applied_at, unixepoch(head ->> 'created_at', 'subsec') * 1e6), seq";
    for seq in column(db, as_written, [])? {
        let id: String = first(db, "SELECT id FROM proposals WHERE seq = ?", [seq])?;
        records::load(db, &id)?.map_or(Ok(()), |proposal| effects::note(db, seq, &proposal))?;
    }
    for id in column::<String>(db, "SELECT proposal FROM runs", [])? {
        let Json::<OldRun>(run) = first(db, "SELECT run FROM runs WHERE proposal = ?", [&id])?;
        db.execute("UPDATE runs SET run = ? WHERE proposal = ?", params![Json(run.convert()), id])?;
    }
    drop_token_fragments(db)?;
    db.execute_batch(
        "DELETE FROM task_proposals WHERE task = (SELECT task FROM proposals WHERE id = proposal);
         UPDATE tasks SET task = json_set(task, '$.connection', (SELECT head ->> 'connection'
             FROM proposals WHERE proposals.task = tasks.id ORDER BY seq DESC LIMIT 1))
         WHERE NOT task ->> 'implicit'",
    )
}

fn convert_proposal(db: &Transaction, seq: i64, doubts: &Doubts) -> rusqlite::Result<Proposal> {
    let Json::<OldHead>(head) = first(db, "SELECT head FROM proposals WHERE seq = ?", [seq])?;
    let id = head.id.clone();
    let Json::<Vec<OldCard>>(cards) =
        first(db, "SELECT cards FROM proposal_cards WHERE proposal = ?", [&*id])?;
    let rows: Vec<Json<OldRow>> =
        column(db, "SELECT content FROM proposal_rows WHERE proposal = ? ORDER BY id", [&*id])?;
    // No row has a time of its own. The host's last answer is the nearest that there is.
    let answers = "SELECT max(at), max(answer ->> 'workflow' IS 'carrel-apply') IS 1 FROM answers WHERE proposal = ?";
    let (answered_at, by_workflow): (Option<String>, bool) =
        db.prepare_cached(answers)?.query_row([&*id], |row| row.try_into())?;
    let written_at = answered_at.and_then(|at| at.parse().ok()).max(head.decided_at);
    let convert = |Json(row): &Json<OldRow>| {
        let card = cards.get(row.card).ok_or_else(|| {
            let cause = format!("a row of {id} has no card").into();
            rusqlite::Error::FromSqlConversionFailure(0, rusqlite::types::Type::Text, cause)
        })?;
        Ok(Arc::new(row.convert(Setting { item: card.item.as_ref(), by_workflow, written_at })))
    };
    let new_rows = rows.iter().map(convert).collect::<rusqlite::Result<Vec<_>>>()?;
    let undone = head.undoes().map(|of| undone_by(db, of, seq, head.created_at)).transpose()?;
    let applied_at = new_rows.iter().find_map(|row| row.written_at);
    let mut proposal = Proposal {
        head: head.convert(undone.unwrap_or_default(), applied_at),
        cards: cards.into_iter().map(OldCard::convert).collect(),
        groups: Arc::new([]),
        rows: new_rows,
    };
    (proposal.head.tally, proposal.head.fingerprint) = (proposal.tally(), proposal.fingerprint());
    records::put_head(db, &proposal.head)?;
    records::put_sequels(db, seq, &proposal.head)?;
    records::put_cards(db, &proposal)?;
    records::put_rows(db, &proposal, 0..proposal.rows.len())?;
    sign_creations(db, &proposal)?;
    sign_doubts(db, &proposal, &rows, doubts)?;
    Ok(proposal)
}

/// `of` names a proposal, or a task and so all of its proposals that had written by then.
fn undone_by(
    db: &Transaction,
    of: &str,
    seq: i64,
    created_at: Timestamp,
) -> rusqlite::Result<Vec<ProposalId>> {
    if of.starts_with("p-") {
        return Ok(vec![of.into()]);
    }
    let sql = "SELECT id FROM task_proposals CROSS JOIN proposals ON id = proposal
        WHERE task_proposals.task = ? AND seq < ? AND applied_at <= ? ORDER BY applied_at";
    let ids: Vec<String> = column(db, sql, params![of, seq, created_at.as_microsecond()])?;
    Ok(ids.iter().map(|id| id.as_str().into()).collect())
}

/// A row has one entry as proposed, and then one as edited. They keep their place in the table.
fn sign_creations(db: &Transaction, proposal: &Proposal) -> rusqlite::Result<()> {
    let sql = "SELECT rowid, row FROM creations WHERE proposal = ? ORDER BY row, rowid";
    let entries: Vec<(i64, u32)> = db
        .prepare_cached(sql)?
        .query_map([&*proposal.head.id], |row| row.try_into())?
        .collect::<rusqlite::Result<_>>()?;
    if entries.is_empty() {
        return Ok(());
    }
    let forms = [proposal.signatures(Row::proposed), proposal.signatures(|row| &row.edit)];
    let mut sign =
        db.prepare_cached("UPDATE OR IGNORE creations SET signature = ? WHERE rowid = ?")?;
    for of_row in entries.chunk_by(|a, b| a.1 == b.1) {
        for ((rowid, row), form) in of_row.iter().zip(&forms) {
            form.get(*row as usize).map(|it| sign.execute(params![it, rowid])).transpose()?;
        }
    }
    Ok(())
}

/// The endpoints that doubt each old signature.
type Doubts = HashMap<String, Vec<String>>;

fn take_doubts(db: &Transaction) -> rusqlite::Result<Doubts> {
    let mut doubts = Doubts::new();
    let mut take = db.prepare("DELETE FROM doubts RETURNING signature, endpoint")?;
    for doubt in take.query_map([], |row| row.try_into())? {
        let (signature, endpoint) = doubt?;
        doubts.entry(signature).or_default().push(endpoint);
    }
    Ok(doubts)
}

/// A doubt is only a digest, so the row that it came from is found by signing rows the old way.
fn sign_doubts(
    db: &Transaction,
    proposal: &Proposal,
    old_rows: &[Json<OldRow>],
    doubts: &Doubts,
) -> rusqlite::Result<()> {
    if doubts.is_empty() {
        return Ok(());
    }
    let mut signatures = None;
    for (id, (row, Json(old))) in proposal.rows.iter().zip(old_rows).enumerate() {
        let mut asked =
            json!([proposal.card(row).item(), proposal.naming(row), null, old.proposed]);
        asked.sort_all_objects();
        for endpoint in doubts.get(&digest(asked.to_string().as_bytes())).into_iter().flatten() {
            let all = signatures.get_or_insert_with(|| proposal.signatures(|row| &row.edit));
            db.prepare_cached("INSERT OR IGNORE INTO doubts VALUES (?, ?)")?
                .execute([endpoint, &all[id]])?;
        }
    }
    Ok(())
}

/// Zotero Agents' status has ten characters of its token, which these formats kept.
fn drop_token_fragments(db: &Transaction) -> rusqlite::Result<()> {
    fn drop_from(value: &mut Value) {
        match value {
            Value::Object(all) => {
                all.shift_remove("tokenMasked");
                all.values_mut().for_each(drop_from);
            }
            Value::Array(all) => all.iter_mut().for_each(drop_from),
            _ => {}
        }
    }
    let marked =
        r#"SELECT seq FROM facts WHERE content NOT NULL AND holds(content, '"tokenMasked":')"#;
    for seq in column::<i64>(db, marked, [])? {
        let Json(mut content) = first(db, "SELECT content FROM facts WHERE seq = ?", [seq])?;
        drop_from(&mut content);
        db.execute("UPDATE facts SET content = ? WHERE seq = ?", params![Json(content), seq])?;
    }
    Ok(())
}
