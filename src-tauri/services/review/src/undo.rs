//! Makes the proposal that takes earlier ones back.
//!
//! An undo is built from what really changed, and compares three values. Still ours: revert. Already
//! the old one: skip. Anything else: the later edit wins unless the researcher ticks the row.

use std::{
    collections::{HashMap, HashSet},
    sync::Arc,
};

use carrel_common::{
    Error, Result,
    api::{Reading, RowStatus},
};
use indexmap::IndexMap;

use super::{
    Card, Caution, Means, Origin, Proposal, RESEARCHER, Row, Slot,
    again::read_anew,
    decide::no_such_row,
    draft::Draft,
    propose::{Cover, assemble},
    slot::TRASHED,
};
use crate::{Caller, Desk, bridge::Ref, connections::Connection, diff::note, words::quote};

/// A proposal, and the ids of its rows that were written.
type Written = (Arc<Proposal>, Vec<usize>);

/// Why a row could not be taken back on this host, before or after it is written.
pub fn undo_obstacle(card: &Card, row: &Row, means: Means) -> Option<String> {
    let cannot =
        |what: Option<&str>| what.map(|what| format!("this Zotero's Bridge cannot {what}"));
    match (&row.slot, &row.before) {
        (Slot::Action { .. }, _) => Some("Zotero carries it out by itself".into()),
        (Slot::NewCollection { .. }, _) => Some("Carrel never removes a collection".into()),
        (slot, _) if slot.creates() && row.written() && row.created.is_none() => {
            Some("Carrel does not know of anything that it made".into())
        }
        (slot, _) if slot.creates() => cannot(means.obstacle(card, &Slot::Trash, TRASHED)),
        // The receipt will have the whole old value.
        (slot, _) if means.together(slot) && !row.written() => None,
        (Slot::ExtraLine, Reading::Known(_)) if means.workflow => None,
        (slot, Reading::Known(old)) => cannot(means.obstacle(card, slot, old)),
        (_, Reading::Cut(_) | Reading::Unreadable) => {
            Some("the old value is not known in full".into())
        }
    }
}

/// The row that takes `row` back, with `was` as the value that Carrel left.
fn reverse(card: &Card, row: &Row, means: Means) -> (Card, Row) {
    let left = match (&row.actual, row.status) {
        (Some(stored), RowStatus::Verified) => stored.clone(),
        // Any other value may be someone else's.
        _ => Reading::Known(row.value().to_owned()),
    };
    if let Some(why) = undo_obstacle(card, row, means) {
        let mut blocked = Row { before: left, ..Row::new(0, row.slot.clone(), String::new()) };
        blocked.end(RowStatus::Blocked, format!("Cannot be undone: {why}."));
        return (card.clone(), blocked);
    }
    if let Some(created) = &row.created {
        let (item_type, title) = match row.slot {
            Slot::NewNote => (
                "note",
                note::text(row.value())
                    .lines()
                    .next()
                    .unwrap_or("Untitled")
                    .chars()
                    .take(120)
                    .collect(),
            ),
            Slot::NewAttachment { .. } => ("attachment", row.value().to_owned()),
            _ => ("", row.value().to_owned()),
        };
        let byline =
            card.item.as_ref().map(|_| format!("Under {}", quote(&card.title))).unwrap_or_default();
        let card = Card { item: Some(created.clone()), item_type: item_type.into(), title, byline };
        return (
            card,
            Row {
                was: Some(Reading::Known(String::new())),
                ..Row::new(0, Slot::Trash, TRASHED.into())
            },
        );
    }
    let slot = match row.slot.clone() {
        Slot::ExtraLine => Slot::Field { name: "extra".into() },
        Slot::Payload { stored, replaces } => {
            Slot::Payload { stored: replaces.unwrap_or(stored.clone()), replaces: Some(stored) }
        }
        same => same,
    };
    let old = match &row.before {
        Reading::Known(old) | Reading::Cut(old) => old.clone(),
        Reading::Unreadable => String::new(),
    };
    (card.clone(), Row { was: Some(left), ..Row::new(0, slot, old) })
}

impl Desk {
    /// `id` names a proposal or a task. `caller` is `None` for the researcher.
    pub async fn undo(&self, caller: Option<&Caller>, id: &str, only: &[usize]) -> Result<String> {
        let (title, sources) = self.to_undo(id, only)?;
        let first = &sources[0].0.head;
        let connection = self.connections.get(&first.connection)?;
        let means = connection.means().await?;
        // Where several proposals wrote one value, it goes back from the last to before the first.
        let mut reversed = IndexMap::<_, (Card, Row)>::new();
        let mut new_notes = Vec::new();
        for (proposal, ids) in &sources {
            for row in ids.iter().map(|&id| &proposal.rows[id]) {
                let (card, back) = reverse(proposal.card(row), row, means);
                new_notes.extend(
                    row.created
                        .clone()
                        .filter(|_| row.slot == Slot::NewNote)
                        .map(|note| (note, row.value().to_owned())),
                );
                let apart = back.slot.creates().then_some(reversed.len());
                let (_, earlier) = reversed
                    .entry((card.item.clone(), back.slot.naming(), apart))
                    .or_insert((card, back.clone()));
                if earlier.status == RowStatus::Open {
                    earlier.was = back.was.or(Some(back.before));
                }
            }
        }
        let mut draft = Draft::default();
        for (card, row) in reversed.into_values() {
            let card = draft.card(card);
            draft.rows.push(Row { card, ..row });
        }
        let caller = caller
            .cloned()
            .unwrap_or(Caller { agent: RESEARCHER.into(), task: first.task.clone() });
        let cover = Cover {
            caller,
            origin: Origin::Undo { of: id.to_owned() },
            title: Some(format!("Undo: {title:.280}")),
            reason: None,
            operation_id: None,
        };
        let mut proposal = assemble(&connection, &cover, draft);
        read_anew(&connection, means, &mut proposal).await?;
        spare_edited_notes(&connection, &mut proposal, new_notes).await?;
        if let Some(blocked) =
            proposal.rows.iter().map(|row| row.problem.clone()).collect::<Option<Vec<_>>>()
        {
            return Err(Error::invalid(
                "cannot_undo",
                blocked[0].clone(),
                "Change it back in Zotero. History shows what was written.",
            ));
        }
        self.submit(&connection, &cover, proposal).await
    }

    /// The written rows behind a proposal or task, oldest first, with its title.
    fn to_undo(&self, id: &str, only: &[usize]) -> Result<(String, Vec<Written>)> {
        let (title, proposals) = match self.ledger.task(id) {
            Ok(task) if task.implicit => {
                return Err(Error::invalid(
                    "invalid_task",
                    "Work outside any task is not one job.",
                    "Undo its proposals one by one.",
                ));
            }
            Ok(task) if only.is_empty() => (task.request, self.ledger.proposals_of(id)?),
            _ => self
                .ledger
                .proposal(id)
                .map(|proposal| (proposal.head.title.clone(), vec![proposal]))?,
        };
        let wanted: HashSet<_> = only.iter().collect();
        let mut sources = Vec::new();
        for proposal in proposals {
            if proposal.head.run.journal.is_some() || proposal.head.run.calls > 0 {
                return Err(Error::invalid(
                    "wrong_state",
                    format!("Proposal {} is still being applied.", proposal.head.id),
                    "Wait until it has ended.",
                ));
            }
            if let Some(&row) = only.iter().find(|&&row| row >= proposal.rows.len()) {
                return Err(no_such_row(row));
            }
            let mut ids = proposal.ids_where(Row::written);
            ids.retain(|id| wanted.is_empty() || wanted.contains(id));
            if !ids.is_empty() {
                sources.push((proposal, ids));
            }
        }
        match sources.as_slice() {
            [] => Err(Error::invalid(
                "nothing_to_undo",
                "Nothing of this was written, so there is nothing to undo.",
                "A pending proposal can be withdrawn instead.",
            )),
            [(first, _), rest @ ..]
                if rest.iter().any(|(other, _)| other.head.connection != first.head.connection) =>
            {
                Err(Error::invalid(
                    "several_connections",
                    "This task wrote to more than one Zotero.",
                    "Undo its proposals one by one.",
                ))
            }
            _ => Ok((title, sources)),
        }
    }
}

/// A note that the researcher has worked on since is theirs, and stays out of the trash by default.
async fn spare_edited_notes(
    connection: &Connection,
    undo: &mut Proposal,
    new_notes: Vec<(Ref, String)>,
) -> Result<()> {
    let open_rows = |slot: Slot| -> HashMap<Ref, usize> {
        let ids = undo.ids_where(|row| row.status == RowStatus::Open && row.slot == slot);
        ids.into_iter()
            .filter_map(|id| Some((undo.card(&undo.rows[id]).item.clone()?, id)))
            .collect()
    };
    let (trashing, rewriting) = (open_rows(Slot::Trash), open_rows(Slot::Note));
    for (note, html) in new_notes {
        let Some(&trash) = trashing.get(&note) else { continue };
        let untouched = match rewriting.get(&note) {
            Some(&id) => undo.rows[id].was.is_none(),
            None => connection.bridge.note(&note).await? == Reading::Known(html),
        };
        if !untouched {
            let row = undo.row_mut(trash);
            row.ticked = false;
            row.cautions.push(Caution::warning(
                "This note was edited after it was made. It stays unless you tick the row.",
            ));
        }
    }
    Ok(())
}
