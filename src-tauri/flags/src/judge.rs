//! Runs every rule over a proposal, and keeps what they find on its rows.

use std::{collections::BTreeMap, panic, thread};

use carrel_model::{
    Caution, Flag, Origin, Property, Proposal, Row,
    maps::{HashMap, HashSet},
    schema,
};
use jiff::tz::TimeZone;

use crate::{
    change::{Change, Surroundings},
    checks::Checks,
    creators, dates, identifiers, removals, tags, wording,
};

/// More reasons than this only say the same in other words.
const MOST_REASONS: usize = 2;
/// So many siblings are worth a thread of their own.
const MANY: usize = 500;

/// Judges the rows `ids` anew, against all of their siblings. An undo only puts back what was there.
pub fn flag(proposal: &mut Proposal, ids: &[usize], around: &Surroundings) {
    if ids.is_empty() || matches!(proposal.head.origin, Origin::Undo { .. }) {
        return;
    }
    let mut found = HashMap::<usize, Vec<Caution>>::default();
    for (id, warning) in check(proposal, around).into_warnings() {
        let reasons = found.entry(id).or_default();
        if reasons.len() < MOST_REASONS && reasons.iter().all(|it| it.flag != warning.flag) {
            reasons.push(warning);
        }
    }
    for &id in ids {
        let row = &proposal.rows[id];
        let others = row.cautions.iter().filter(|it| !is_from_rules(row, it)).cloned();
        let cautions: Vec<_> =
            others.chain(found.get(&id).into_iter().flatten().cloned()).collect();
        if cautions != row.cautions {
            proposal.row_mut(id).cautions = cautions;
        }
    }
}

/// The rows to judge anew after an edit or a refresh: those that changed, the others of their items,
/// and those that have or had the same value.
pub fn affected(before: &Proposal, after: &Proposal) -> Vec<usize> {
    let text = |row: &Row| {
        let is_field = matches!(row.edit.property(), Some(Property::Field { .. }));
        is_field.then(|| row.edit.shown().1.as_str().to_lowercase())
    };
    let pairs = before.rows.iter().zip(&after.rows);
    let changed = pairs.filter(|(a, b)| (&a.edit, &a.before) != (&b.edit, &b.before));
    let changed: Vec<_> = changed.flat_map(|(a, b)| [a, b]).collect();
    let cards: HashSet<_> = changed.iter().map(|row| row.card).collect();
    let values: HashSet<_> = changed.iter().filter_map(|row| text(row)).collect();
    after.ids_where(|row| {
        cards.contains(&row.card)
            || (row.has_flag(Flag::OthersValue) && text(row).is_some_and(|it| values.contains(&it)))
    })
}

fn is_from_rules(row: &Row, caution: &Caution) -> bool {
    use Flag::*;
    match caution.flag {
        Some(LosesContent) => {
            row.group.is_none() && row.edit.property() == Some(&Property::field("extra"))
        }
        Some(
            Garbled | Rewrite | UnlikeSiblings | LosesCapitals | LosesMarkup | LosesAccents
            | Emptied | Shortened | OthersValue | ChangesCreator | Malformed | ChangesFact
            | NearMiss | Unpaired,
        ) => true,
        _ => false,
    }
}

fn check(proposal: &Proposal, around: &Surroundings) -> Checks {
    let all: Vec<_> =
        (0..proposal.rows.len()).filter_map(|id| Change::of(proposal, id, around)).collect();
    // The rows of a group are Carrel's own expansion, in which an agent chose no more than a tag's name.
    let (mut checks, mut slots) = (Checks::default(), BTreeMap::<_, Vec<_>>::new());
    for change in &all {
        if change.slot == "tag" || (change.row.group.is_none() && !change.new.is_absent()) {
            slots.entry(change.slot).or_default().push(*change);
        }
    }
    let this_year = TimeZone::UTC.to_datetime(proposal.head.created_at).year();
    let of_slot = |slot: &str, siblings: &[Change]| {
        let mut checks = Checks::default();
        match slot {
            "tag" => tags::check(siblings, around, &mut checks),
            "creators" => creators::check(siblings, around, &mut checks),
            "DOI" | "ISBN" | "ISSN" | "url" => identifiers::check(siblings, around, &mut checks),
            "trash" => removals::check_trash(siblings, around, &mut checks),
            "collection" | "other" | "extra" | "accessDate" => {}
            _ if schema::is_date(slot) => dates::check(siblings, this_year, &mut checks),
            _ if schema::is_bookkeeping(slot) || slot.starts_with("annotation") => {}
            _ => wording::check(siblings, around, &mut checks),
        }
        checks
    };
    thread::scope(|scope| {
        let threads = Vec::from_iter(slots.iter().map(|(slot, siblings)| {
            (siblings.len() >= MANY).then(|| scope.spawn(|| of_slot(slot, siblings)))
        }));
        for ((slot, siblings), thread) in slots.iter().zip(threads) {
            checks.append(match thread {
                Some(thread) => thread.join().unwrap_or_else(|cause| panic::resume_unwind(cause)),
                None => of_slot(slot, siblings),
            });
        }
    });
    removals::check(&all, &mut checks);
    checks
}
