//! One paper's past, and the papers that a search of History comes down to.

use carrel_agents::shown_name;
use carrel_common::{Error, Result, Text, text};
use carrel_desk::Desk;
use carrel_ledger::{HistoryQuery, PastChange};
use carrel_model::{
    Card, ConnectionId, Lookup, Origin, Property, ProposalId, Reading, Ref, Schema, Value,
    comparison::{ValueView, Wording, grain, numbered},
    plain_title,
};
use carrel_prose::diff::{Grain, Span};
use indexmap::{IndexMap, IndexSet};
use serde::{Deserialize, Serialize};
use serde_json::json;
use ts_rs::TS;

use super::inline::{Piece, inline};
use crate::{gateway::family, language::Language};

const MOST_ROWS: usize = 5_000;
/// Words that find more papers than this, in this many proposals, do not name one.
const FEW_PAPERS: usize = 4;
const PROPOSALS_SEARCHED: usize = 8;
/// Enough of a paper's latest rows to hold one of its own.
const ROWS_FOR_A_NAME: usize = 100;

/// An item, in the library that a proposal belongs to.
#[derive(Debug, Clone, Serialize, Deserialize, TS)]
pub struct PaperRef {
    /// `LIBRARY:KEY`.
    pub item: String,
    pub proposal: String,
}

#[derive(Debug, Serialize, TS)]
pub struct FoundPaper {
    pub paper: PaperRef,
    pub title: Text,
    pub byline: Text,
}

#[derive(Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Timeline {
    /// As Carrel last saw or wrote it. Null if it never wrote to the item itself.
    pub title: Option<Text>,
    pub byline: Option<Text>,
    /// Newest first.
    pub entries: Vec<TimelineEntry>,
    pub has_more: bool,
}

/// What one proposal wrote to the paper.
#[derive(Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct TimelineEntry {
    pub id: ProposalId,
    pub agent: Text,
    pub title: Text,
    pub origin: Origin,
    pub written_at: String,
    pub changes: Vec<TimelineChange>,
}

#[derive(Debug, Serialize, TS)]
pub struct TimelineChange {
    pub row: usize,
    /// The title of the note, attachment or merged copy, where it is not the paper itself.
    pub on: Option<Text>,
    /// `on` is another copy of the paper.
    pub duplicate: bool,
    pub label: Text,
    pub inline: Vec<Piece>,
    /// Only how much of the old value is known. `inline` has its text.
    pub before: ValueView,
    pub identifier: bool,
    /// The researcher changed what the agent proposed.
    pub edited: bool,
}

impl PaperRef {
    fn resolve(&self, desk: &Desk) -> Result<(Ref, ConnectionId)> {
        let item = Lookup::parse(&json!(self.item))?.as_ref();
        let item = item.ok_or_else(|| Error::internal("an item has no key"))?;
        Ok((item, desk.ledger.proposal(&self.proposal)?.head.connection.clone()))
    }

    /// Its notes and attachments. The ledger knows only those that Carrel made or moved.
    pub async fn children(&self, desk: &Desk) -> Result<Vec<String>> {
        let (item, connection) = self.resolve(desk)?;
        if desk.connections.active().id != connection {
            return Ok(Vec::new());
        }
        let all = family(desk, &self.item).await?;
        Ok(all.iter().filter(|it| **it != item).map(ToString::to_string).collect())
    }
}

pub fn timeline(
    desk: &Desk,
    paper: &PaperRef,
    children: &[String],
    limit: usize,
    language: Language,
) -> Result<Timeline> {
    let ((item, connection), limit) = (paper.resolve(desk)?, limit.min(MOST_ROWS));
    let children = children.iter().filter_map(|it| Lookup::parse(&json!(it)).ok()?.as_ref());
    let items: Vec<_> = children.chain([item.clone()]).collect();
    let mut changes = desk.ledger.timeline(&items, limit + 1)?;
    let has_more = changes.len() > limit && limit < MOST_ROWS;
    changes.truncate(limit);
    // Another Zotero may use the same key for another paper.
    changes.retain(|it| it.head.connection == connection);

    let render = |text: &Text| language.render(text);
    let mut entries = IndexMap::new();
    for change in &changes {
        let head = &change.head;
        let entry = entries.entry(&head.id).or_insert_with(|| TimelineEntry {
            id: head.id.clone(),
            agent: shown_name(&head.agent),
            title: head.title.clone(),
            origin: head.origin.clone(),
            written_at: change.written_at.to_string(),
            changes: Vec::new(),
        });
        entry.changes.push(change_view(change, &item, Wording::new(&render)));
    }
    entries.values_mut().for_each(|entry| entry.changes.sort_by_key(|it| it.row));
    // A paper goes by its number only until it is changed again.
    let latest = changes.iter().find(|it| it.card.item() == Some(&item));
    let copies = latest.map_or(&[][..], |it| &it.copies);
    let names = |card: Card| (numbered(copies, &item.key, card.title), card.byline);
    let (title, byline) = latest_card(&changes, &item).map(names).unzip();
    Ok(Timeline { title, byline, entries: entries.into_values().collect(), has_more })
}

fn change_view(
    PastChange { card, id, row, copies, .. }: &PastChange,
    of: &Ref,
    wording: Wording,
) -> TimelineChange {
    let names = Wording { names: &row.names, ..wording }.numbered_names(copies);
    let wording = Wording { names: &names, ..wording };
    let (property, _) = row.edit.shown();
    let (before, after) = match row.actual.as_ref().filter(|it| !row.holds_in(it)) {
        Some(stored) if !row.edit.creates() => wording.compare(&property, &row.before, stored),
        _ if row.edit.creates() => {
            wording.compare(&property, &Reading::ABSENT, &row.edit.shown().1.into())
        }
        _ => wording.compare_row(row, &row.edit),
    };
    let (before, after) = match property {
        Property::Creators | Property::Parent => by_whole_lines(before, after),
        _ => (before, after),
    };
    let is_paper = card.year.is_some();
    let is_own = card.item() == Some(of)
        || row.created.as_ref() == Some(of)
        || (row.edit.creates() && !is_paper);
    TimelineChange {
        row: *id,
        on: (!is_own)
            .then(|| numbered(copies, card.item().map_or("", |it| &it.key), card.title.clone())),
        duplicate: !is_own && is_paper,
        label: row.edit.label(),
        inline: inline(&before, &after),
        before: if row.edit.creates() { before } else { ValueView::of(&row.before, Vec::new()) },
        identifier: grain(&property) == Grain::Character,
        edited: row.original.is_some(),
    }
}

/// Marks names whole. Word by word, two people or two papers would run into each other.
fn by_whole_lines(before: ValueView, after: ValueView) -> (ValueView, ValueView) {
    let (ValueView::Known(old), ValueView::Known(new)) = (&before, &after) else {
        return (before, after);
    };
    let [old, new] =
        [old, new].map(|all| all.iter().map(|it| it.text.as_str()).collect::<String>());
    let [old, new] = [&old, &new].map(|text| text.lines().collect::<Vec<_>>());
    // Equal names stand for different things, or there would be no row.
    let most = if old == new { 0 } else { old.len().min(new.len()) };
    let head = old.iter().zip(&new).take(most).take_while(|(a, b)| a == b).count();
    let from_end = old.iter().rev().zip(new.iter().rev());
    let tail = from_end.take(most - head).take_while(|(a, b)| a == b).count();
    let view = |lines: &[&str]| {
        let end = lines.len() - tail;
        let parts = [
            (lines[..head].iter().map(|it| format!("{it}; ")).collect(), false),
            (lines[head..end].join("; "), true),
            (lines[end..].iter().map(|it| format!("; {it}")).collect(), false),
        ];
        let spans = parts.into_iter().filter(|(text, _)| !text.is_empty());
        ValueView::Known(spans.map(|(text, changed)| Span { text, changed }).collect())
    };
    (view(&old), view(&new))
}

/// A card shows an item as it was before its proposal, which may have retitled it.
fn latest_card(changes: &[PastChange], item: &Ref) -> Option<Card> {
    let mut own = changes.iter().filter(|it| it.card.item() == Some(item)).peekable();
    let latest = *own.peek()?;
    let new_title = |change: &PastChange| match change.row.edit.shown() {
        (Property::Field { name }, value)
            if value != Value::Absent
                && !change.row.edit.creates()
                && Schema::built_in().base_name(&change.card.item_type, &name) == "title" =>
        {
            Some(plain_title(value.as_str()).into())
        }
        _ => None,
    };
    let title = own.filter(|it| it.head.id == latest.head.id).rev().find_map(new_title);
    Some(Card { title: title.unwrap_or_else(|| latest.card.title.clone()), ..latest.card.clone() })
}

/// Each under its latest title. None, unless the words come down to a few.
pub fn papers(desk: &Desk, text: String) -> Result<Vec<FoundPaper>> {
    let query = HistoryQuery { text, ..HistoryQuery::default() };
    let (mut seen, mut found) = (IndexSet::new(), Vec::new());
    let hits = desk.ledger.hits(&query, PROPOSALS_SEARCHED)?;
    for hit in hits.iter().filter(|hit| !hit.rows.is_empty()) {
        let proposal = desk.ledger.proposal(&hit.head.id)?;
        for row in hit.rows.iter().filter_map(|&id| proposal.rows.get(id)) {
            let card = proposal.card(row);
            let Some(item) = card.item().or(row.created.as_ref()) else { continue };
            if seen.insert((hit.head.connection.clone(), item.clone())) {
                found.push((&hit.head, item.clone(), card.clone()));
            }
        }
        // A paper's timeline has that of its notes and attachments.
        if found.iter().filter(|(.., card)| card.year.is_some()).count() > FEW_PAPERS {
            return Ok(Vec::new());
        }
    }
    if found.iter().any(|(.., card)| card.year.is_some()) {
        found.retain(|(.., card)| card.year.is_some());
    }
    let mut papers = Vec::new();
    for (head, item, card) in found.into_iter().take(FEW_PAPERS) {
        let mut changes = desk.ledger.timeline(std::slice::from_ref(&item), ROWS_FOR_A_NAME)?;
        changes.retain(|it| it.head.connection == head.connection);
        let Card { title, byline, .. } = latest_card(&changes, &item).unwrap_or(card);
        let paper = PaperRef { item: item.to_string(), proposal: head.id.to_string() };
        let merge = changes.iter().find(|it| it.copies.contains(&item.key));
        let in_full = match merge {
            Some(merge) => numbered(&merge.copies, &item.key, title.clone()),
            None => text!("title-with-key", key = item.key, title),
        };
        papers.extend(
            (!changes.is_empty()).then_some((FoundPaper { paper, title, byline }, in_full)),
        );
    }
    // Those that read alike go by their numbers in their merge, or else by their keys.
    let names: Vec<_> =
        papers.iter().map(|(it, _)| (it.title.clone(), it.byline.clone())).collect();
    let told_apart = |(paper, title): (FoundPaper, Text)| {
        let alike = names.iter().filter(|it| it.0 == paper.title && it.1 == paper.byline);
        if alike.count() > 1 { FoundPaper { title, ..paper } } else { paper }
    };
    Ok(papers.into_iter().map(told_apart).collect())
}
