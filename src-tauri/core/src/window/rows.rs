//! Rows with their diffs, made only for the ones on screen.

use carrel_common::{
    Error, Result,
    api::{Reading, RowStatus},
};
use serde_json::{Value, json};

use super::views::*;
use crate::{
    Desk,
    bridge::Creator,
    diff::{Grain, Span, note, spans},
    review::{Card, Means, Proposal, Row, Slot, cautions, undo_obstacle},
    zotero::{USER_LIBRARY, fields, library_name},
};

const MAX_AT_ONCE: usize = 200;

impl Desk {
    pub(super) fn row_views(&self, id: &str, rows: &[usize], source: bool) -> Result<Vec<RowView>> {
        let proposal = self.ledger.proposal(id)?;
        if rows.len() > MAX_AT_ONCE || rows.iter().any(|&row| row >= proposal.rows.len()) {
            return Err(Error::internal("the window asked for rows that it cannot have"));
        }
        let means = self.means_for(&proposal);
        Ok(rows.iter().map(|&row| row_view(&proposal, row, means, source)).collect())
    }
}

fn row_view(proposal: &Proposal, id: usize, means: Means, source: bool) -> RowView {
    let row = &proposal.rows[id];
    let card = proposal.card(row);
    // A stale row shows what it was when approved, and what it is now.
    let (was, now) = match (&row.actual, row.status) {
        (Some(now), RowStatus::Stale) => (Some(&row.before), now),
        _ => (row.was.as_ref(), &row.before),
    };
    let shape = match row.slot {
        Slot::Note | Slot::NewNote if !source && row.status != RowStatus::Blocked => RowShape::Note,
        Slot::Tag { .. } | Slot::Membership { .. } => RowShape::Chip,
        Slot::ExtraLine
        | Slot::NewAttachment { .. }
        | Slot::NewCollection { .. }
        | Slot::NewItem { .. }
        | Slot::Ingest { .. }
        | Slot::Action { .. } => RowShape::Facts,
        _ => RowShape::Text,
    };
    let wanted = Reading::Known(row.value().to_owned());
    let (before, after) = match shape {
        // The prose shows the text, and these only how much of it is known.
        RowShape::Note => (view(now, Vec::new()), ValueView::Known(Vec::new())),
        RowShape::Chip => chips(row, now),
        RowShape::Facts => compare(&row.slot, &Reading::Unreadable, &wanted, source),
        _ => compare(&row.slot, now, &wanted, source),
    };
    RowView {
        id,
        card: card_view(card, row),
        shape,
        label: row.slot.label(),
        identifier: grain(&row.slot) == Grain::Character,
        before,
        after,
        was: was.map(|was| compare(&row.slot, was, now, source).0),
        actual: row
            .actual
            .as_ref()
            .filter(|actual| row.status == RowStatus::Differs && !row.holds_in(actual))
            .map(|actual| compare(&row.slot, &wanted, actual, source).1),
        prose: (shape == RowShape::Note).then(|| note::prose(text_of(now), row.value())),
        facts: facts(&row.slot),
        raw: raw(&row.slot).map(|raw| format!("{raw:#}")),
        editable: (matches!(row.status, RowStatus::Open | RowStatus::Unchanged)
            && row.slot.is_editable(&row.proposed))
        .then(|| row.value().to_owned()),
        original: row.edited.as_ref().map(|_| row.proposed.clone()),
        cautions: cautions(card, row, Some(means)),
        problem: row.problem.clone(),
        can_undo: row.written()
            && !proposal.head.state.is_open()
            && undo_obstacle(card, row, means).is_none(),
    }
}

/// A row's old and new value as marked plain text.
pub fn plain_diff(row: &Row) -> (ValueView, ValueView) {
    let new = match (&row.slot, &row.before) {
        (Slot::ExtraLine, Reading::Known(extra)) if row.holds_in(&row.before) => extra.clone(),
        (Slot::ExtraLine, Reading::Known(extra)) if !extra.is_empty() => {
            format!("{extra}\n{}", row.value())
        }
        _ => row.value().to_owned(),
    };
    compare(&row.slot, &row.before, &Reading::Known(new), false)
}

/// Any two readings of one value, likewise.
pub fn diff_of(slot: &Slot, old: &Reading, new: &Reading) -> (ValueView, ValueView) {
    compare(slot, old, new, false)
}

fn text_of(reading: &Reading) -> &str {
    match reading {
        Reading::Known(text) | Reading::Cut(text) => text,
        Reading::Unreadable => "",
    }
}

fn view(reading: &Reading, spans: Vec<Span>) -> ValueView {
    match reading {
        Reading::Known(_) => ValueView::Known(spans),
        Reading::Cut(_) => ValueView::Cut(spans),
        Reading::Unreadable => ValueView::Unreadable,
    }
}

fn grain(slot: &Slot) -> Grain {
    match slot {
        Slot::Field { name } if fields::is_identifier(name) => Grain::Character,
        _ => Grain::Word,
    }
}

fn compare(slot: &Slot, old: &Reading, new: &Reading, source: bool) -> (ValueView, ValueView) {
    let words = |reading: &Reading| match reading {
        Reading::Unreadable => String::new(),
        known => readable(slot, text_of(known), source),
    };
    let (before, after) = spans(&words(old), &words(new), grain(slot));
    (view(old, before), view(new, after))
}

/// A tag or collection that stays away has a name to show all the same.
fn chips(row: &Row, now: &Reading) -> (ValueView, ValueView) {
    let (before, after) = compare(&row.slot, now, &Reading::Known(row.value().to_owned()), false);
    if row.value().is_empty() && text_of(now).is_empty() {
        let name = readable(&row.slot, &row.slot.naming().1, false);
        return (
            ValueView::Known(vec![Span {
                text: name,
                changed: row.status != RowStatus::Unchanged,
            }]),
            after,
        );
    }
    (before, after)
}

fn readable(slot: &Slot, value: &str, source: bool) -> String {
    match slot {
        Slot::Trash => if value.is_empty() { "In the library" } else { "In the trash" }.to_owned(),
        Slot::Membership { collection } if !value.is_empty() => collection.label(),
        Slot::Creators => creators(&Creator::decode(value)),
        Slot::Note | Slot::NewNote if !source => note::text(value),
        _ => value.to_owned(),
    }
}

fn creators(all: &[Creator]) -> String {
    let line = |creator: &Creator| {
        let parts = [&creator.name, &creator.last_name, &creator.first_name]
            .into_iter()
            .filter(|part| !part.is_empty());
        format!(
            "{}: {}",
            fields::label(&creator.creator_type),
            parts.cloned().collect::<Vec<_>>().join(", ")
        )
    };
    all.iter().map(line).collect::<Vec<_>>().join("\n")
}

fn card_view(card: &Card, row: &Row) -> CardView {
    let library = match &row.slot {
        Slot::Action { .. } => None,
        Slot::NewCollection { library, .. } => Some(*library),
        Slot::Ingest { collection: Some(collection), .. } => Some(collection.reference.library_id),
        Slot::NewItem { input } => Some(
            input["libraryId"].as_u64().and_then(|id| id.try_into().ok()).unwrap_or(USER_LIBRARY),
        ),
        _ => Some(card.item.as_ref().map_or(USER_LIBRARY, |item| item.library_id)),
    };
    CardView {
        title: card.title.clone(),
        byline: card.byline.clone(),
        kind: fields::label(&card.item_type),
        library: library.map(library_name).unwrap_or_default(),
        item: card
            .item
            .as_ref()
            .or(row.created.as_ref())
            .or(row.matched.as_ref())
            .map(ToString::to_string),
    }
}

fn facts(slot: &Slot) -> Vec<LabelledText> {
    let mut all = Vec::new();
    let mut add = |label: &str, text: &str| {
        if !text.is_empty() {
            all.push(LabelledText { label: label.to_owned(), text: text.to_owned() });
        }
    };
    match slot {
        Slot::Action { action } => return action.facts.clone(),
        Slot::ExtraLine => add("Other lines", "Stay as they are"),
        Slot::NewAttachment { upload } => {
            add("Type", &upload.content_type);
            add("Size", &crate::words::count(upload.size as usize, "byte"));
            add("SHA-256", &upload.sha256);
        }
        Slot::NewCollection { parent: Some(parent), .. } => {
            add("Inside", &format!("Collection {parent}"))
        }
        Slot::Ingest { paper, collection } => {
            add("Item Type", &fields::label(&paper.item_type));
            add("Creators", &creators(&paper.creators));
            paper
                .fields
                .iter()
                .filter(|(name, _)| *name != "title")
                .for_each(|(name, value)| add(&fields::label(name), value));
            paper.identifiers.iter().for_each(|(name, value)| {
                add(&name.to_uppercase().replace("ARXIV", "arXiv"), value)
            });
            add("Page", paper.landing_url.as_deref().unwrap_or_default());
            add("PDF", paper.pdf_url.as_deref().unwrap_or_default());
            add(
                "Collection",
                &collection.as_ref().map(|collection| collection.label()).unwrap_or_default(),
            );
        }
        Slot::NewItem { input } => {
            add("Item Type", &fields::label(input["itemType"].as_str().unwrap_or_default()));
            add("Creators", &creators(&Creator::decode(&input["creators"].to_string())));
            for (name, value) in input["fields"]
                .as_object()
                .into_iter()
                .flatten()
                .filter(|(name, _)| *name != "title")
            {
                add(&fields::label(name), value.as_str().unwrap_or_default());
            }
            for (label, name) in [
                ("Tags", "initialTags"),
                ("Collections", "collectionRefs"),
                ("Related", "initialRelatedRefs"),
            ] {
                let entries = input[name]
                    .as_array()
                    .into_iter()
                    .flatten()
                    .filter_map(|entry| entry.as_str().or(entry["key"].as_str()));
                add(label, &entries.collect::<Vec<_>>().join("\n"));
            }
        }
        _ => {}
    }
    all
}

fn raw(slot: &Slot) -> Option<Value> {
    match slot {
        Slot::Action { action } => {
            Some(json!({"method": action.method, "path": action.path, "body": action.body}))
        }
        Slot::NewItem { input } => Some(input.clone()),
        Slot::Ingest { paper, .. } => Some(json!(paper)),
        _ => None,
    }
}
