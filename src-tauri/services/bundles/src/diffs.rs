//! Recorded rows and a run's changes as marked diffs, a card for each item.

use carrel_common::{
    Text,
    api::{self, RowStatus, RunChange},
    text,
};
use carrel_evidence::{ReportItem, ReportOutcome, ReportRow, ReportSpan, ReportTone, ReportValue};
use carrel_model::{
    Edit, Property, Reading, Row, Value,
    comparison::{ValueView, Wording, numbered},
    labels::label,
    plain_title,
};
use carrel_prose::diff::Span;
use indexmap::IndexMap;

use crate::{
    recorded::{RecordedGroup, RecordedRow},
    values::{property_of, reading, value},
};

pub fn proposal_rows(
    rows: &[RecordedRow],
    mut groups: Vec<RecordedGroup>,
    wording: Wording,
) -> Vec<ReportItem> {
    let mut items = IndexMap::new();
    for row in rows {
        let group = row.report.group.filter(|&at| at < groups.len());
        let heading = group.map(|at| std::mem::take(&mut groups[at].title)).unwrap_or_default();
        let copies = group.map_or(&[][..], |at| &groups[at].copies);
        let card = (group, &row.report.item, &row.report.item_title);
        let item = items.entry(card).or_insert_with(|| {
            let key = row.report.item.as_deref().and_then(|it| it.rsplit(':').next());
            let title = plain_title(&row.report.item_title).into();
            ReportItem {
                item: row.report.item.clone().or_else(|| Some(row.target()?.item()?.to_string())),
                title: (wording.render)(&numbered(copies, key.unwrap_or_default(), title)),
                byline: row.byline.clone(),
                heading,
                grouped: group.is_some(),
                rows: Vec::new(),
            }
        });
        item.rows.push(proposal_row(row, copies, wording));
    }
    items.into_values().collect()
}

fn proposal_row(recorded: &RecordedRow, copies: &[String], wording: Wording) -> ReportRow {
    let row = &recorded.report;
    let property = recorded.property().unwrap_or(Property::field("title"));
    let edit = |text: &str| Edit::set(property.clone(), value(&property, text));
    let mut model = Row::new(0, edit(row.edited.as_ref().unwrap_or(&row.proposed)));
    (model.before, model.names) = (
        reading(&property, &row.before),
        Wording { names: &recorded.names, ..wording }.numbered_names(copies),
    );
    if let (Property::Collection { key }, Some(name)) = (&property, &row.label) {
        model.names.insert(key.clone(), name.clone());
    }
    let wording = Wording { names: &model.names, ..wording };
    let (before, after) = wording.compare_row(&model, &model.edit);
    let proposed =
        row.edited.is_some().then(|| wording.compare_row(&model, &edit(&row.proposed)).1);
    ReportRow {
        label: match row.kind.as_str() {
            "newNote" => text!("row-new-note"),
            "newAttachment" => text!("row-new-attachment"),
            "newCollection" => text!("row-new-collection"),
            "newItem" => text!("row-new-item"),
            "ingest" => text!("row-add-paper"),
            kind => recorded.property().map_or_else(|| label(kind), |it| it.label()),
        },
        before: shown(before),
        after: shown(after),
        proposed: proposed.map(shown),
        unwritten: is_unwritten(row.status),
        status: outcome(row.status),
    }
}

/// Most of a run's values are in words already.
pub fn run_rows(changes: Vec<RunChange>, wording: Wording) -> Vec<ReportItem> {
    let mut items = IndexMap::new();
    for change in changes {
        let own = property_of(&change);
        let is_gone = |it: &api::Reading| *it == api::Reading::Known(String::new());
        let property = match &own {
            Some(
                it @ (Property::Field { .. }
                | Property::ItemType
                | Property::Creators
                | Property::Trash),
            ) => it.clone(),
            _ => Property::Name,
        };
        let (before, after) = match (&property, is_gone(&change.after)) {
            (Property::Trash, true) => {
                let old = wording.readable(
                    &property,
                    reading(&property, &change.before).known().unwrap_or(&Value::Absent),
                );
                wording.compare(&Property::Name, &Value::text(old).into(), &Reading::ABSENT)
            }
            _ => wording.compare(
                &property,
                &reading(&property, &change.before),
                &reading(&property, &change.after),
            ),
        };
        let row = ReportRow {
            label: own.map_or_else(|| in_own_words(change.label), |it| it.label()),
            before: shown(before),
            after: shown(after),
            proposed: None,
            unwritten: false,
            status: ReportOutcome::default(),
        };
        let card = ReportItem {
            item: Some(change.item.clone()),
            title: plain_title(&change.item_title),
            ..ReportItem::default()
        };
        items.entry(change.item).or_insert(card).rows.push(row);
    }
    items.into_values().collect()
}

/// A bundle has a label in English. Most are Zotero's.
fn in_own_words(label: Text) -> Text {
    let own = [
        text!("row-new-note"),
        text!("row-note-markup"),
        text!("row-file"),
        text!("row-tag"),
        text!("row-collection"),
    ];
    own.into_iter().find(|it| **it == *label).unwrap_or_else(|| Text::term("label", label))
}

fn shown(view: ValueView) -> ReportValue {
    let spans = |spans: Vec<Span>| {
        spans.into_iter().map(|Span { text, changed }| ReportSpan { text, changed }).collect()
    };
    match view {
        ValueView::Known(all) => ReportValue::Known(spans(all)),
        ValueView::Cut(all) => ReportValue::Cut(spans(all)),
        ValueView::Unreadable => ReportValue::Unreadable,
    }
}

/// Whether the row is known to have left the library as it was.
pub fn is_unwritten(status: RowStatus) -> bool {
    use RowStatus::*;
    match status {
        Open | Unchanged | Blocked | Declined | Queued | Stale | Failed | Skipped => true,
        Sending | Verified | Unconfirmed | Differs | Uncertain => false,
    }
}

fn outcome(status: RowStatus) -> ReportOutcome {
    use ReportTone::*;
    let (words, tone) = match status {
        RowStatus::Open => (text!("outcome-open"), Neutral),
        RowStatus::Unchanged => (text!("outcome-unchanged"), Neutral),
        RowStatus::Blocked => (text!("outcome-blocked"), Warn),
        RowStatus::Declined => (text!("outcome-declined"), Neutral),
        RowStatus::Queued | RowStatus::Skipped => (text!("outcome-skipped"), Warn),
        RowStatus::Sending | RowStatus::Uncertain => (text!("outcome-uncertain"), Warn),
        RowStatus::Verified => (text!("outcome-verified"), Good),
        RowStatus::Unconfirmed => (text!("outcome-unconfirmed"), Warn),
        RowStatus::Differs => (text!("outcome-differs"), Bad),
        RowStatus::Stale => (text!("outcome-stale"), Warn),
        RowStatus::Failed => (text!("outcome-failed"), Bad),
    };
    ReportOutcome { words, tone }
}
