//! What is undone of some proposals, and what is left for an undo to take back.

use std::{
    collections::{HashMap, HashSet},
    sync::Arc,
};

use carrel_common::Result;
use carrel_model::{Head, Origin, Proposal, Row};
use rusqlite::params;
use serde_json::json;

use super::effects::{Undone, places, undone_by};
use crate::{Ledger, sql::column};

/// The proposals whose ids are in the list `?1`, with those that Review again made of them.
const JOBS: &str = "WITH RECURSIVE jobs (seq, id) AS (
    SELECT seq, proposals.id FROM json_each(?1) CROSS JOIN proposals ON proposals.id = value UNION
    SELECT proposals.seq, proposals.id FROM jobs
        CROSS JOIN sequels ON earlier = jobs.id AND kind = 'again' CROSS JOIN proposals ON proposals.seq = later)";

#[derive(Debug, Clone, Default)]
pub struct Undoing {
    pub undone: Undone,
    /// The latest undo that took something back.
    pub by: Option<Head>,
}

impl Ledger {
    /// Of these proposals as one job. An undo of one by another is no work of its own.
    pub fn undoing(&self, ids: &[&str]) -> Result<Undoing> {
        let (mut written, mut undone, mut latest) = (0, 0, None);
        self.read(|db| {
            let all = column(db, &format!("{JOBS} SELECT seq FROM jobs"), [json!(ids).to_string()])?;
            let all: HashSet<i64> = HashSet::from_iter(all);
            for &seq in &all {
                if undone_by(db, seq)?.is_disjoint(&all) {
                    let sql = "SELECT count(*), count(*) FILTER (WHERE undone), max(ended_by) FILTER (WHERE undone)
                        FROM effects WHERE proposal = ?";
                    let own: (i64, i64, Option<i64>) =
                        db.prepare_cached(sql)?.query_row([seq], |row| row.try_into())?;
                    (written, undone, latest) = (written + own.0, undone + own.1, latest.max(own.2));
                }
            }
            Ok(())
        })?;
        let by = self.documents("SELECT head FROM proposals WHERE seq = ?", [latest])?.pop();
        Ok(Undoing { undone: Undone::of(undone, written), by })
    }

    /// For those of these tasks of which an undo was ever proposed.
    pub fn undone_tasks(&self, ids: &[&str]) -> Result<HashMap<String, Undone>> {
        let sql = "SELECT DISTINCT task FROM json_each(?) CROSS JOIN proposals ON task = value
            CROSS JOIN sequels ON earlier = proposals.id AND kind = 'undo'";
        let undone = |task: String| {
            let heads = self.heads_of(&task)?;
            Ok((task, self.undoing(&Vec::from_iter(heads.iter().map(|it| &*it.id)))?.undone))
        };
        self.rows(sql, [json!(ids).to_string()], |row| row.get(0))?
            .into_iter()
            .map(undone)
            .collect()
    }

    /// The written rows that were taken back since, in their order.
    pub fn undone_rows(&self, proposal: &Proposal) -> Result<Vec<usize>> {
        if proposal.head.applied_at.is_none() {
            return Ok(Vec::new());
        }
        let (id, mut ids) = (&*proposal.head.id, proposal.ids_where(Row::written));
        match self.undoing(&[id])?.undone {
            Undone::No => return Ok(Vec::new()),
            Undone::Wholly => return Ok(ids),
            Undone::Partly => {}
        }
        let sql = format!(
            "{JOBS} SELECT place FROM jobs CROSS JOIN effects ON proposal = seq GROUP BY place HAVING min(undone)"
        );
        let undone = self.rows(&sql, [json!([id]).to_string()], |row| row.get(0))?;
        let undone: HashSet<i64> = HashSet::from_iter(undone);
        let own: HashMap<_, _> = ids.iter().map(|&id| (id, places(proposal, id))).collect();
        let mut writers = HashMap::<i64, usize>::new();
        own.values().flatten().for_each(|&place| *writers.entry(place).or_default() += 1);
        // Of several rows that wrote one value, only the last may have been undone.
        ids.retain(|id| own[id].iter().all(|it| undone.contains(it) && writers[it] == 1));
        Ok(ids)
    }

    /// For each, the rows that make up what all of them have done together: those that were written
    /// and not undone, except where one of them only takes back, or brings back, another's write.
    pub fn net_rows(&self, all: &[Arc<Proposal>]) -> Result<Vec<Vec<usize>>> {
        let listed = json!(Vec::from_iter(all.iter().map(|it| &it.head.id))).to_string();
        let net = |proposal: &Arc<Proposal>| {
            let (mut ids, undone) = (proposal.ids_where(Row::written), self.undone_rows(proposal)?);
            let theirs = self.places_undone_in(&proposal.head, &listed)?;
            if !theirs.is_empty() {
                let is_theirs =
                    |&id: &usize| places(proposal, id).iter().any(|it| theirs.contains(it));
                let own = proposal.units(&ids).filter(|unit| !unit.iter().any(is_theirs));
                ids = own.flatten().copied().collect();
            }
            ids.retain(|id| undone.binary_search(id).is_err());
            Ok(ids)
        };
        all.iter().map(net).collect()
    }

    /// The places of the `listed` proposals that it undoes, or that it redoes by undoing an undo.
    fn places_undone_in(&self, head: &Head, listed: &str) -> Result<HashSet<i64>> {
        if matches!(head.origin, Origin::Agent) {
            return Ok(HashSet::new());
        }
        let sql = "WITH RECURSIVE before_it (at, name, by_undo) AS (SELECT seq, id, 0 FROM proposals WHERE id = ?1 UNION
                SELECT seq, id, by_undo OR kind = 'undo' FROM before_it CROSS JOIN sequels ON later = at CROSS JOIN proposals ON id = earlier)
            SELECT place FROM before_it CROSS JOIN effects ON proposal = at
            WHERE by_undo AND name IN (SELECT value FROM json_each(?2))";
        Ok(HashSet::from_iter(self.rows(sql, params![&*head.id, listed], |row| row.get(0))?))
    }
}
