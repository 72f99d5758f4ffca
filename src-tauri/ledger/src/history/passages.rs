//! The text that a search reads: one passage for a proposal's own words, and one for each card.
//!
//! A card's passage has a line of its titles, a line of its byline and key, and a line for each row.

use std::{
    collections::{BTreeMap, HashSet},
    ops::RangeInclusive,
    panic,
    sync::Arc,
    thread,
};

use carrel_model::{Card, Edit, Head, Property, Proposal, Row, Schema, Value, plain_title};
use carrel_prose::diff::note;
use rusqlite::{Connection, OptionalExtension, params};
use serde::{Deserialize, Serialize};

use super::spelling::spaced;
use crate::sql::{Json, execute, first};

/// A search sees this many characters of each value.
const SEARCHED: usize = 500;
/// A note's markup may take this many times the room of its text.
const MARKUP: usize = 10;

/// A passage's id is its proposal's `seq`, and then these bits. They count down, so that the index
/// read backwards gives the newest proposal first, and its passages in their order.
const PLACE_BITS: u32 = 24;

pub(crate) struct Passage {
    id: i64,
    text: String,
    /// `None` for the proposal's own words.
    pub(super) about: Option<About>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct About {
    pub card: Card,
    pub rows: Vec<usize>,
}

pub(super) fn ids_of(seq: i64) -> RangeInclusive<i64> {
    seq << PLACE_BITS..=((seq + 1) << PLACE_BITS) - 1
}

pub(super) fn id_of_card(seq: i64, card: usize) -> i64 {
    ids_of(seq).end() - 1 - card as i64
}

pub(super) fn seq_of(id: i64) -> i64 {
    id >> PLACE_BITS
}

impl Passage {
    pub(super) fn read(db: &Connection, id: i64) -> rusqlite::Result<Self> {
        db.prepare_cached("SELECT text, about FROM passages WHERE rowid = ?")?
            .query_row([id], |row| {
                Ok(Self { id, text: row.get(0)?, about: row.get::<_, Json<_>>(1)?.0 })
            })
    }

    /// Reads only its text, which takes a fraction of the time that its card does.
    pub(super) fn holds(db: &Connection, id: i64, needles: &[String]) -> rusqlite::Result<bool> {
        let text: String = first(db, "SELECT text FROM passages WHERE rowid = ?", [id])?;
        Ok(needles.iter().all(|it| text.contains(it)))
    }

    /// Whether the words are all in titles that its item has had.
    pub(super) fn is_titled(&self, needles: &[String]) -> bool {
        self.text.lines().next().is_some_and(|titles| needles.iter().all(|it| titles.contains(it)))
    }

    /// The rows that have a word which the card lacks, or else all of the card's rows.
    pub(super) fn rows_with(&self, needles: &[String]) -> Vec<usize> {
        let Some(About { rows, .. }) = &self.about else { return Vec::new() };
        let lines: Vec<_> = self.text.split('\n').collect();
        let (of_card, of_rows) = lines.split_at(lines.len().min(2));
        let is_on_card = |needle: &&String| of_card.iter().any(|line| line.contains(*needle));
        let rest: Vec<_> = needles.iter().filter(|it| !is_on_card(it)).collect();
        let matches = |line: &str| rest.is_empty() || rest.iter().any(|it| line.contains(*it));
        rows.iter().zip(of_rows).filter(|(_, line)| matches(line)).map(|(id, _)| *id).collect()
    }

    fn of_head(db: &Connection, seq: i64, head: &Head) -> rusqlite::Result<Self> {
        let sql = "SELECT task ->> 'request' FROM tasks WHERE id = ?";
        let request: Option<String> = first(db, sql, [&*head.task]).optional()?;
        let parts = [&*head.id, &head.task, &head.agent, &head.title];
        let parts = parts.into_iter().chain(head.reason.as_deref()).chain(request.as_deref());
        Ok(Self { id: *ids_of(seq).end(), text: parts.map(spaced).collect(), about: None })
    }

    fn of_card(seq: i64, proposal: &Proposal, index: usize, rows: Vec<usize>) -> Self {
        let card = proposal.cards[index].clone();
        let key = card.target.iter().filter_map(|it| it.reference()).map(ToString::to_string);
        let mut lines = vec![String::new(); 2 + rows.len()];
        let mut add = |at: usize, text: &str| {
            let text = spaced(&format!("{text:.SEARCHED$}"));
            if !lines[at].contains(&text) && !lines[0].contains(&text) {
                lines[at] += &text;
            }
        };
        add(0, &card.title);
        key.chain([card.byline.to_string()]).for_each(|text| add(1, &text));
        for (at, &id) in rows.iter().enumerate() {
            let row = &proposal.rows[id];
            let is_title = matches!(row.edit.property(), Some(Property::Field { name })
                if Schema::built_in().base_name(&card.item_type, name) == "title");
            for text in words_of(row) {
                if is_title { add(0, &plain_title(&text)) } else { add(2 + at, &text) }
            }
        }
        Self {
            id: id_of_card(seq, index),
            text: lines.join("\n"),
            about: Some(About { card, rows }),
        }
    }
}

/// What it replaces, what was proposed and what the researcher made of that.
fn words_of(row: &Row) -> Vec<String> {
    let mut words: Vec<_> = row.names.values().cloned().collect();
    words.extend(row.created.iter().chain(&row.matched).map(ToString::to_string));
    for edit in row.original.iter().chain([&row.edit]) {
        match edit {
            Edit::Set {
                property: Property::Tag { name } | Property::TagColor { name }, ..
            } => words.push(name.clone()),
            Edit::Set { property: Property::ExtraLine { line }, .. } => words.push(line.clone()),
            Edit::Set { property, value } => {
                let values = row.before.known().into_iter().chain([value]);
                words.extend(values.map(|value| in_words(property, value)));
            }
            Edit::Create(draft) => {
                words.extend(draft.values.iter().map(|(property, it)| in_words(property, it)))
            }
            Edit::Ingest { paper, .. } => {
                words.extend(paper.fields.values().chain(paper.identifiers.values()).cloned());
                words.extend(paper.creators.iter().map(|it| it.full_name()));
            }
            Edit::Operation(request) => {
                words.extend(request.facts.iter().map(|fact| fact.text.to_string()))
            }
        }
    }
    words
}

fn in_words(property: &Property, value: &Value) -> String {
    match (property, value) {
        (Property::Note, _) => note::text(&format!("{:.*}", SEARCHED * MARKUP, value.as_str())),
        (Property::Tag { name }, _) => name.clone(),
        (_, Value::Creators(all)) => all.iter().map(|it| it.full_name() + " ").collect(),
        _ => format!("{:.SEARCHED$}", value.as_str()),
    }
}

fn of_cards(
    seq: i64,
    proposal: &Proposal,
    is_wanted: impl Fn(usize) -> bool,
) -> impl Iterator<Item = Passage> {
    let mut by_card = BTreeMap::<_, Vec<_>>::new();
    for id in proposal.ids_where(|row| is_wanted(row.card)) {
        by_card.entry(proposal.rows[id].card).or_default().push(id);
    }
    by_card.into_iter().map(move |(card, rows)| Passage::of_card(seq, proposal, card, rows))
}

pub(crate) fn all_of(
    db: &Connection,
    seq: i64,
    proposal: &Proposal,
) -> rusqlite::Result<Vec<Passage>> {
    let own = Passage::of_head(db, seq, &proposal.head)?;
    Ok(of_cards(seq, proposal, |_| true).chain([own]).collect())
}

/// Adds all of a proposal's passages. Another core words them while `store` writes the rest.
pub(crate) fn add_while(
    db: &Connection,
    seq: i64,
    proposal: &Proposal,
    store: impl FnOnce() -> rusqlite::Result<()>,
) -> rusqlite::Result<()> {
    let mut all = thread::scope(|scope| {
        let wording = scope.spawn(|| of_cards(seq, proposal, |_| true).collect::<Vec<_>>());
        store().map(|()| wording.join().unwrap_or_else(|cause| panic::resume_unwind(cause)))
    })?;
    all.push(Passage::of_head(db, seq, &proposal.head)?);
    add(db, all)
}

pub(crate) fn add(db: &Connection, mut passages: Vec<Passage>) -> rusqlite::Result<()> {
    // The index writes a segment each time that an id is lower than the one before.
    passages.sort_unstable_by_key(|it| it.id);
    let mut put =
        db.prepare_cached("INSERT INTO passages (rowid, text, about) VALUES (?, ?, ?)")?;
    passages
        .iter()
        .try_for_each(|it| put.execute(params![it.id, it.text, Json(&it.about)]).map(drop))
}

pub(crate) fn remove(db: &Connection, seq: i64) -> rusqlite::Result<()> {
    execute(db, "DELETE FROM passages WHERE rowid BETWEEN ? AND ?", ids_of(seq).into_inner())
        .map(drop)
}

/// Follows a change to a proposal, in which the rows `changed` were touched.
pub(crate) fn renew(
    db: &Connection,
    seq: i64,
    old: &Proposal,
    new: &Proposal,
    changed: &[usize],
) -> rusqlite::Result<()> {
    let own = |it: &Head| (it.task.clone(), it.agent.clone(), it.title.clone(), it.reason.clone());
    let is_laid_out_alike = old.rows.len() == new.rows.len()
        && (Arc::ptr_eq(&old.cards, &new.cards) || old.cards == new.cards)
        && changed.iter().all(|&id| old.rows[id].card == new.rows[id].card);
    if !is_laid_out_alike || own(&old.head) != own(&new.head) {
        remove(db, seq)?;
        return add(db, all_of(db, seq, new)?);
    }
    let mut reworded = HashSet::new();
    for (then, now) in changed.iter().map(|&id| (&old.rows[id], &new.rows[id])) {
        let is_same = (&then.edit, &then.original, &then.before, &then.names)
            == (&now.edit, &now.original, &now.before, &now.names)
            && (&then.created, &then.matched) == (&now.created, &now.matched);
        if !is_same && words_of(then) != words_of(now) {
            reworded.insert(now.card);
        }
    }
    if reworded.is_empty() {
        return Ok(());
    }
    let passages: Vec<_> = of_cards(seq, new, |card| reworded.contains(&card)).collect();
    for passage in passages.iter().rev() {
        execute(db, "DELETE FROM passages WHERE rowid = ?", [passage.id])?;
    }
    add(db, passages)
}
