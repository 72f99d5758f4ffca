//! Finds the passages that hold all the words of a query.

use std::{
    cmp::Reverse,
    collections::{BTreeMap, BTreeSet},
};

use rusqlite::{Connection, OptionalExtension, params};

use super::{
    passages::{Passage, ids_of, seq_of},
    spelling::{needle, words},
    timeline,
};
use crate::sql::first;

/// Words that match no more passages and titles than this are taken to name certain papers.
const FEW: usize = 500;
const FEW_PAPERS: usize = 10;
/// Asking the index anew costs about as much as passing over this many passages.
const WORTH_A_SEEK: usize = 500;
/// The index reads all that it has of each trigram that it is given, so a word gets only this many.
const TRIGRAMS_OF_A_WORD: usize = 3;

const CANDIDATES: &str =
    "SELECT rowid FROM passages WHERE passages MATCH ? AND rowid <= ? ORDER BY rowid DESC";

/// The rows that matched, by their proposal's `seq`.
pub(super) type Matches = BTreeMap<i64, BTreeSet<usize>>;

/// Every match in the proposals whose `seq` is above `after`.
pub(super) struct Known {
    pub matches: Matches,
    pub after: i64,
}

impl Known {
    pub(super) fn all(matches: Matches) -> Self {
        Self { matches, after: 0 }
    }

    pub(super) fn nothing() -> Self {
        Self { matches: Matches::new(), after: i64::MAX }
    }
}

pub(super) struct Words<'a> {
    db: &'a Connection,
    needles: Vec<String>,
    /// Some that every match has, in the index's own syntax.
    trigrams: String,
}

impl<'a> Words<'a> {
    pub(super) fn new(db: &'a Connection, text: &str) -> rusqlite::Result<Option<Self>> {
        let needles: Vec<_> = words(text).iter().map(|word| needle(word)).collect();
        let mut trigrams = BTreeSet::new();
        for needle in &needles {
            trigrams.extend(trigrams_of(db, needle)?);
        }
        Ok((!trigrams.is_empty()).then(|| Self {
            db,
            needles,
            trigrams: String::from_iter(trigrams),
        }))
    }

    /// Reads from the newest match back, for as long as they are few and name few papers. If that is
    /// all of them, a paper that is found by a title brings its whole past, under whatever title.
    pub(super) fn latest(&self) -> rusqlite::Result<Known> {
        let (mut matches, mut count, mut papers) = (Matches::new(), 0, BTreeSet::new());
        let mut candidates = self.db.prepare_cached(CANDIDATES)?;
        for id in candidates.query_map(params![self.trigrams, i64::MAX], |row| row.get(0))? {
            let id = id?;
            if !Passage::holds(self.db, id, &self.needles)? {
                continue;
            }
            let passage = Passage::read(self.db, id)?;
            matches.entry(seq_of(id)).or_default().extend(passage.rows_with(&self.needles));
            let item = passage.about.as_ref().and_then(|it| it.card.item());
            papers.extend(item.filter(|_| passage.is_titled(&self.needles)).cloned());
            count += 1;
            if count > FEW || papers.len() > FEW_PAPERS {
                return Ok(Known { matches, after: seq_of(id) });
            }
        }
        for (seq, rows) in timeline::rows_about(self.db, &Vec::from_iter(papers))? {
            matches.entry(seq).or_default().extend(rows);
        }
        Ok(Known::all(matches))
    }

    /// Reads the index backwards from the proposal `seq`, until `found` is full or it pays to jump.
    /// Answers the proposal to go on from. `wanted` gives the newest that counts, of those up to one.
    pub(super) fn scan(
        &self,
        wanted: impl Fn(i64) -> rusqlite::Result<Option<i64>>,
        mut seq: i64,
        limit: usize,
        rows_named: usize,
        found: &mut Matches,
    ) -> rusqlite::Result<i64> {
        let mut candidates = self.db.prepare_cached(CANDIDATES)?;
        let mut passed_over = 0;
        for id in
            candidates.query_map(params![self.trigrams, ids_of(seq).end()], |row| row.get(0))?
        {
            let id = id?;
            if seq_of(id) < seq {
                match wanted(seq_of(id))? {
                    Some(next) if found.len() < limit => seq = next,
                    _ => break,
                }
            }
            let is_full = found.get(&seq).is_some_and(|rows| rows.len() >= rows_named);
            if seq_of(id) > seq || is_full {
                passed_over += 1;
                if passed_over > WORTH_A_SEEK {
                    return Ok(seq - i64::from(is_full));
                }
                continue;
            }
            passed_over = 0;
            if Passage::holds(self.db, id, &self.needles)? {
                let rows = found.entry(seq).or_default();
                if rows_named > 0 {
                    rows.extend(Passage::read(self.db, id)?.rows_with(&self.needles));
                }
            }
        }
        Ok(0)
    }
}

/// Those that cover a short needle, or the rarest of a long one, such as a DOI.
fn trigrams_of(db: &Connection, needle: &str) -> rusqlite::Result<Vec<String>> {
    let letters: Vec<_> = needle.chars().collect();
    let quoted = |it: &[char]| format!("\"{}\" ", String::from_iter(it).replace('"', "\"\""));
    let all = letters.windows(3);
    if letters.len() <= 3 * TRIGRAMS_OF_A_WORD {
        return Ok(all.clone().step_by(3).chain(all.last()).map(quoted).collect());
    }
    // The later its hundredth passage comes, the rarer it is. One with fewer has none.
    let sql = "SELECT rowid FROM passages WHERE passages MATCH ? ORDER BY rowid LIMIT 1 OFFSET 99";
    let mut by_rarity = BTreeSet::new();
    for trigram in all.map(quoted) {
        let hundredth = first(db, sql, [&trigram]).optional()?.unwrap_or(i64::MAX);
        by_rarity.insert((Reverse(hundredth), trigram));
    }
    Ok(by_rarity.into_iter().take(TRIGRAMS_OF_A_WORD).map(|(_, trigram)| trigram).collect())
}
