//! Rows with their diffs, made only for the ones on screen.

use carrel_common::{Error, Result, Text, api::RowStatus, text};
use carrel_desk::Desk;
use carrel_hosts::Host;
use carrel_model::{
    Card, Caution, Edit, LabelledText, Property, Proposal, Reading, Row, USER_LIBRARY, Value,
    comparison::{ValueView, Wording, grain, numbered},
    labels::{label, library_name},
    schema,
};
use carrel_prose::diff::{Grain, Span, note};
use carrel_review::{cautions, describe, editable, undo_obstacle};
use serde::Serialize;
use serde_json::json;
use ts_rs::TS;

use super::{
    cards::{GroupPicture, RowPicture, group_picture, row_picture},
    facts::facts,
    fate::{as_ended, is_undone},
    inline::{Piece, inline},
    study::study,
};
use crate::language::Language;

const MAX_AT_ONCE: usize = 200;

/// The item, note or operation that rows belong to.
#[derive(Debug, Clone, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct CardView {
    pub title: Text,
    /// Authors and year, or a note's parent.
    pub byline: Text,
    /// Zotero's label for the item type.
    pub kind: Text,
    pub library: Text,
    /// `LIBRARY:KEY`.
    pub item: Option<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum RowShape {
    /// Before and after, side by side.
    Text,
    /// A tag or a collection that is added (`after` has its name) or removed (`before` has it).
    Chip,
    /// `prose` holds the note with insertions and deletions in place.
    Note,
    /// A new item, file or collection, or an operation: `after` names it and `facts` describe it.
    Facts,
    /// The card's object goes to the trash.
    Trash,
}

#[derive(Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct RowView {
    pub id: usize,
    pub card: CardView,
    pub shape: RowShape,
    pub label: Text,
    /// A DOI, URL or the like, set in monospace.
    pub identifier: bool,
    pub before: ValueView,
    pub after: ValueView,
    /// Where the value moved meanwhile: what it was earlier. `before` is then what it is now.
    pub was: Option<ValueView>,
    /// Where the read-back differs: what Zotero holds. `after` is what was expected.
    pub actual: Option<ValueView>,
    /// Sanitised HTML with `ins` and `del`, and `span`s of class `image`, `citation` and `link`.
    pub prose: Option<String>,
    /// The change in one line, for a proposal that has a summary.
    pub inline: Vec<Piece>,
    /// The new value, or else the old one, is the card's title.
    pub is_title: bool,
    /// The title of its group.
    pub group: Option<Text>,
    /// On the first row of a group that has one.
    pub group_picture: Option<GroupPicture>,
    /// Takes the place of the values and facts.
    pub picture: Option<RowPicture>,
    /// Names the unticked change that it cannot do without.
    pub waits_for: Option<Text>,
    pub facts: Vec<LabelledText>,
    /// JSON to show behind one click.
    pub raw: Option<String>,
    /// The text to start an edit from, where the row can be edited.
    pub editable: Option<String>,
    /// Its value can have line breaks.
    pub multiline: bool,
    /// What the agent proposed, where the researcher has edited it.
    pub original: Option<String>,
    pub cautions: Vec<Caution>,
    pub problem: Option<Text>,
    /// The row was written and can be undone on its own.
    pub can_undo: bool,
}

pub fn row_views(
    desk: &Desk,
    id: &str,
    rows: &[usize],
    source: bool,
    language: Language,
) -> Result<Vec<RowView>> {
    let (stored, proposal) = (desk.ledger.proposal(id)?, as_ended(desk, id)?);
    if rows.len() > MAX_AT_ONCE || rows.iter().any(|&row| row >= proposal.rows.len()) {
        return Err(Error::internal("the window asked for rows that it cannot have"));
    }
    let (host, render) =
        (desk.review.last_host(&proposal.head), |text: &Text| language.render(text));
    let wording = Wording { source, ..Wording::new(&render) };
    let is_reachable = desk.connections.get(&proposal.head.connection).is_ok();
    let stands = !is_undone(desk, &proposal.head)?;
    let has_table = !study(&proposal, host.as_ref()).outline.kinds.is_empty();
    let views = rows.iter().map(|&id| {
        let view = row_view(&proposal, id, host.as_deref(), wording);
        RowView {
            // A row that Review again wrote is undone alone from that entry.
            can_undo: view.can_undo && is_reachable && stands && stored.rows[id].written(),
            inline: if has_table {
                in_line(&view, &proposal.rows[id], wording)
            } else {
                Vec::new()
            },
            ..view
        }
    });
    Ok(views.collect())
}

fn in_line(view: &RowView, row: &Row, wording: Wording) -> Vec<Piece> {
    if view.shape != RowShape::Note {
        return inline(&view.before, &view.after);
    }
    let (before, after) = wording.compare_row(row, &row.edit);
    inline(&before, &after)
}

fn waits_for(proposal: &Proposal, row: &Row) -> Option<Text> {
    let is_off = |it: &Row| it.status == RowStatus::Open && !it.ticked;
    let is_apart = |it: &Row| it.group.is_none() || it.group != row.group;
    let mut needed = row.needs.iter().copied().filter(|_| is_off(row));
    let id = needed.find(|&id| is_off(&proposal.rows[id]) && is_apart(&proposal.rows[id]))?;
    Some(describe(proposal, &[id]))
}

fn row_view(proposal: &Proposal, id: usize, host: Option<&dyn Host>, wording: Wording) -> RowView {
    let row = &proposal.rows[id];
    let (card, (property, value)) = (proposal.card(row), row.edit.shown());
    let copies = row.group.map_or(&[][..], |group| &proposal.groups[group].numbered);
    let names = Wording { names: &row.names, ..wording }.numbered_names(copies);
    let wording = Wording { names: &names, ..wording };
    // A stale row shows what it was when approved, and what it is now.
    let (was, now) = match (&row.actual, row.status) {
        (Some(now), RowStatus::Stale) => (Some(&row.before), now),
        _ => (row.was.as_ref(), &row.before),
    };
    let shape = match &property {
        Property::Note if !wording.source && row.status != RowStatus::Blocked => RowShape::Note,
        Property::Note => RowShape::Text,
        Property::Tag { .. } | Property::Collection { .. } | Property::Relation { .. } => {
            RowShape::Chip
        }
        Property::ExtraLine { .. } if !value.is_absent() => RowShape::Facts,
        _ if row.edit.creates() => RowShape::Facts,
        _ if row.trashes() => RowShape::Trash,
        _ => RowShape::Text,
    };
    let wanted = Reading::from(match row.edit.request() {
        Some(request) => Value::text((wording.render)(&request.summary)),
        None => value.clone(),
    });
    let (before, after) = match shape {
        // The prose shows the text, and these only how much of it is known.
        RowShape::Note => (ValueView::of(now, Vec::new()), ValueView::Known(Vec::new())),
        RowShape::Chip => chips(row, now, wording),
        RowShape::Facts => wording.compare(&property, &Reading::Unreadable, &wanted),
        RowShape::Text if matches!(property, Property::ExtraLine { .. }) => {
            wording.compare_row(row, &row.edit)
        }
        RowShape::Text | RowShape::Trash => wording.compare(&property, now, &wanted),
    };
    let differs =
        |actual: &&Reading| row.status == RowStatus::Differs && !property.holds(&value, actual);
    let schema = host.map_or(&**schema::Schema::built_in(), Host::schema);
    let picture = row_picture(row, schema, wording);
    let image = (wording.render)(&text!("row-image"));
    RowView {
        id,
        card: card_view(card, row, copies),
        shape,
        label: row.edit.label(),
        identifier: grain(&property) == Grain::Character,
        before,
        after,
        was: was.map(|was| wording.compare(&property, was, now).0),
        actual: row
            .actual
            .as_ref()
            .filter(differs)
            .map(|actual| wording.compare(&property, &wanted, actual).1),
        prose: (shape == RowShape::Note)
            .then(|| note::prose(now.as_str(), value.as_str(), note::Labels { image: &image })),
        inline: Vec::new(),
        is_title: match &property {
            Property::Field { name } => name == "title" && row.edit.request().is_none(),
            other => *other == Property::Name,
        },
        group: row.group.map(|group| proposal.groups[group].title.clone()),
        group_picture: group_picture(proposal, id, schema, wording),
        waits_for: waits_for(proposal, row),
        facts: if picture.is_some() { Vec::new() } else { facts(&row.edit, wording) },
        picture,
        raw: raw(&row.edit).map(|raw| format!("{raw:#}")),
        editable: editable(row),
        multiline: match &property {
            Property::Field { name } => schema::is_multiline(name),
            other => matches!(other, Property::Note | Property::Payload { .. }),
        },
        original: row
            .original
            .as_ref()
            .map(Edit::shown)
            .map(|(property, value)| wording.readable(&property, &value)),
        cautions: cautions(card, row, host),
        problem: row.problem.clone(),
        can_undo: row.written()
            && !proposal.head.state.is_open()
            && undo_obstacle(card, row, host).is_none(),
    }
}

/// A tag or collection that stays away has a name to show all the same.
fn chips(row: &Row, now: &Reading, wording: Wording) -> (ValueView, ValueView) {
    let (property, value) = row.edit.shown();
    let stays_away = value.is_absent() && !now.is_present();
    let (before, after) = wording.compare(&property, now, &value.into());
    if !stays_away {
        return (before, after);
    }
    let name = Span {
        text: wording.readable(&property, &Value::Present),
        changed: row.status != RowStatus::Unchanged,
    };
    (ValueView::Known(vec![name]), after)
}

fn card_view(card: &Card, row: &Row, copies: &[String]) -> CardView {
    let library = match (&row.edit, &card.target) {
        (Edit::Operation(_), _) => None,
        (Edit::Create(draft), _) => Some(draft.target.library_id()),
        (Edit::Ingest { collection: Some(collection), .. }, _) => Some(collection.library_id),
        (_, target) => Some(target.as_ref().map_or(USER_LIBRARY, |it| it.library_id())),
    };
    let existing = card.item().filter(|_| row.edit.draft().is_none_or(|it| it.is_child()));
    CardView {
        title: numbered(copies, card.item().map_or("", |it| &it.key), card.title.clone()),
        byline: card.byline.clone(),
        kind: if card.item_type.is_empty() { Text::default() } else { label(&card.item_type) },
        library: library.map(library_name).unwrap_or_default(),
        item: existing.or(row.created.as_ref()).or(row.matched.as_ref()).map(ToString::to_string),
    }
}

fn raw(edit: &Edit) -> Option<serde_json::Value> {
    match edit {
        Edit::Operation(it) => Some(json!({"method": it.method, "path": it.path, "body": it.body})),
        Edit::Ingest { paper, .. } => Some(json!(paper)),
        Edit::Set { .. } | Edit::Create(_) => None,
    }
}
