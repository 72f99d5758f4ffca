//! Rows with their diffs, made only for the ones on screen.
//!
//! They are made in the window's language, because some values are the desk's words, and those have
//! to be translated before they are compared.

use carrel_common::{
    Error, Result,
    api::{Reading, RowStatus},
};
use serde_json::{Value, json};

use super::{
    facts::{collection_name, creators, facts},
    views::*,
};
use crate::{
    Desk,
    bridge::Creator,
    diff::{Grain, Span, note, spans},
    language::Language,
    review::{Card, Caution, Means, Proposal, Row, Slot, cautions, undo_obstacle},
    zotero::{USER_LIBRARY, fields, library_name},
};

const MAX_AT_ONCE: usize = 200;

/// How values are put into text.
#[derive(Clone, Copy)]
struct Style {
    language: Language,
    /// Notes as their HTML.
    source: bool,
}

impl Desk {
    pub(super) fn row_views(
        &self,
        id: &str,
        rows: &[usize],
        source: bool,
        language: Language,
    ) -> Result<Vec<RowView>> {
        let proposal = self.ledger.proposal(id)?;
        if rows.len() > MAX_AT_ONCE || rows.iter().any(|&row| row >= proposal.rows.len()) {
            return Err(Error::internal("the window asked for rows that it cannot have"));
        }
        let means = self.means_for(&proposal);
        let style = Style { language, source };
        let is_reachable = self.connections.get(&proposal.head.connection).is_ok();
        let views = rows.iter().map(|&row| row_view(&proposal, row, means, style));
        Ok(views.map(|view| RowView { can_undo: view.can_undo && is_reachable, ..view }).collect())
    }
}

fn row_view(proposal: &Proposal, id: usize, means: Means, style: Style) -> RowView {
    let Style { language, source } = style;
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
        RowShape::Chip => chips(row, now, style),
        RowShape::Facts => compare(&row.slot, &Reading::Unreadable, &wanted, style),
        _ => compare(&row.slot, now, &wanted, style),
    };
    RowView {
        id,
        card: card_view(card, row, language),
        shape,
        label: language.translate(&row.slot.label()),
        identifier: grain(&row.slot) == Grain::Character,
        before,
        after,
        was: was.map(|was| compare(&row.slot, was, now, style).0),
        actual: row
            .actual
            .as_ref()
            .filter(|actual| row.status == RowStatus::Differs && !row.holds_in(actual))
            .map(|actual| compare(&row.slot, &wanted, &found(row, actual, language), style).1),
        prose: (shape == RowShape::Note)
            .then(|| name_images(&note::prose(text_of(now), row.value()), language)),
        facts: facts(&row.slot, language),
        raw: raw(&row.slot).map(|raw| format!("{raw:#}")),
        editable: (matches!(row.status, RowStatus::Open | RowStatus::Unchanged)
            && row.slot.is_editable(&row.proposed))
        .then(|| row.value().to_owned()),
        original: row.edited.as_ref().map(|_| row.proposed.clone()),
        cautions: cautions(card, row, Some(means))
            .into_iter()
            .map(|it| Caution { text: language.translate(&it.text), ..it })
            .collect(),
        problem: row.problem.as_deref().map(|problem| language.translate(problem)),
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
    diff_of(&row.slot, &row.before, &Reading::Known(new), Language::English)
}

/// Any two readings of one value, likewise.
pub fn diff_of(
    slot: &Slot,
    old: &Reading,
    new: &Reading,
    language: Language,
) -> (ValueView, ValueView) {
    compare(slot, old, new, Style { language, source: false })
}

/// Puts the word that stands for an image into the language. No note can have such a span of its own.
pub(super) fn name_images(prose: &str, language: Language) -> String {
    let span = |word: &str| format!(r#"<span class="image">{word}</span>"#);
    prose.replace(&span("Image"), &span(&language.translate("Image")))
}

/// A new item that came out otherwise is described in the desk's words.
fn found(row: &Row, actual: &Reading, language: Language) -> Reading {
    match (&row.slot, actual) {
        (Slot::NewItem { .. } | Slot::Ingest { .. }, Reading::Known(words)) => {
            Reading::Known(language.translate_among("found-", words))
        }
        _ => actual.clone(),
    }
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

fn compare(slot: &Slot, old: &Reading, new: &Reading, style: Style) -> (ValueView, ValueView) {
    let words = |reading: &Reading| match reading {
        Reading::Unreadable => String::new(),
        known => readable(slot, text_of(known), style),
    };
    let (before, after) = spans(&words(old), &words(new), grain(slot));
    (view(old, before), view(new, after))
}

/// A tag or collection that stays away has a name to show all the same.
fn chips(row: &Row, now: &Reading, style: Style) -> (ValueView, ValueView) {
    let (before, after) = compare(&row.slot, now, &Reading::Known(row.value().to_owned()), style);
    if row.value().is_empty() && text_of(now).is_empty() {
        let name = readable(&row.slot, &row.slot.naming().1, style);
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

fn readable(slot: &Slot, value: &str, Style { language, source }: Style) -> String {
    match slot {
        Slot::Trash if value.is_empty() => language.translate("In the library"),
        Slot::Trash => language.translate("In the trash"),
        Slot::Action { .. } => language.translate(value),
        Slot::Membership { collection } if !value.is_empty() => {
            collection_name(collection, language)
        }
        Slot::Creators => creators(&Creator::decode(value), language),
        Slot::Note | Slot::NewNote if !source => note::text(value),
        _ => value.to_owned(),
    }
}

fn card_view(card: &Card, row: &Row, language: Language) -> CardView {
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
        title: match (&row.slot, &card.item) {
            (Slot::Action { .. }, None) => language.translate(&card.title),
            _ => card.title.clone(),
        },
        byline: language.translate_among("byline-under", &card.byline),
        kind: language.translate(&fields::label(&card.item_type)),
        library: library.map(|id| language.translate(&library_name(id))).unwrap_or_default(),
        item: card
            .item
            .as_ref()
            .or(row.created.as_ref())
            .or(row.matched.as_ref())
            .map(ToString::to_string),
    }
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
