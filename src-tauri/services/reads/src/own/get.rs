//! `library.get`.

use carrel_common::Result;
use carrel_hosts::{Kind, Wants};
use carrel_model::{Object, Ref, Snapshot};
use serde_json::{Map, Value, json};

use super::record::Shape;
use crate::{ask::Ask, fit, page::Page};

/// Of a child note, however many share the answer.
const LEAST_NOTE: usize = 200;

pub async fn answer(ask: &Ask<'_>) -> Result<Value> {
    let mut problems = Vec::new();
    let mut shape = Shape::of(ask, &mut problems);
    problems.extend(ask.list("items").is_empty().then(|| "items is empty.".into()));
    if !ask.input["offset"].is_null() && ask.list("items").len() > 1 {
        problems.push("offset goes on in one note, so give only that.".into());
    }
    if !problems.is_empty() {
        return Err(ask.operation.refuse(problems));
    }
    let items = ask.named(Kind::Item, ask.list("items")).await?;
    let mut page = Page::open(ask, items.iter().map(Ref::to_string).collect(), usize::MAX)?;
    while let Some(batch) = page.batch().map(|places| &items[places]) {
        let wants = if ask.flag("children") { Wants::families(batch) } else { shape.wants(batch) };
        let read = ask.existing(&wants).await?;
        page.extend(
            batch.iter().map(|it| Some(row(ask, &mut shape, read.find(&it.into())?, &read))),
        );
    }
    let mut data = page.under("items");
    shape.explain(&mut data);
    let mut rows = data["items"].as_array().into_iter().flatten();
    let is_cut = |record: &Value| record.get("nextOffset").is_some();
    if rows.any(|row| is_cut(row) || row["children"].as_array().into_iter().flatten().any(is_cut)) {
        fit::remark(
            &mut data,
            "A note is cut. Get it alone, with its nextOffset as offset, for the rest.",
        );
    }
    Ok(data)
}

fn row(ask: &Ask, shape: &mut Shape, item: &Object, read: &Snapshot) -> Value {
    let below = |of: &Object| read.children(&of.target).filter(|it| !it.is_trashed());
    let mut record = shape.record(ask, item);
    if let (Some(offset), Some(Value::String(note))) =
        (ask.number("offset"), record.get_mut("note"))
    {
        *note = note.chars().skip(offset).collect();
    }
    if ask.flag("children") {
        let child = |child: &std::sync::Arc<Object>| {
            let mut record = shape.record(ask, child);
            record.entry("itemType").or_insert(json!(child.item_type()));
            if !child.is_note() && !child.title.is_empty() && shape.fields.is_empty() {
                record.entry("title").or_insert(json!(child.title));
            }
            let count = Some(below(child).count()).filter(|count| *count > 0);
            record.extend(count.map(|count| ("numChildren".into(), json!(count))));
            Value::Object(record)
        };
        record.insert("children".into(), below(item).map(child).collect());
    }
    let mut row = Value::Object(record);
    if !ask.all {
        fit_notes(&mut row, ask.number("offset").unwrap_or(0));
    }
    row
}

/// Cuts the longest notes of a row that would not fit on a page of its own.
fn fit_notes(row: &mut Value, offset: usize) {
    let excess = fit::size(row).saturating_sub(fit::ROOM);
    let Some(record) = row.as_object_mut().filter(|_| excess > 0) else { return };
    if record.contains_key("note") {
        let room = fit::size(&record["note"]).saturating_sub(excess);
        return cut_note(record, room, offset);
    }
    let children = record.get_mut("children").and_then(Value::as_array_mut).into_iter().flatten();
    let notes = children.filter_map(Value::as_object_mut).filter(|it| it.contains_key("note"));
    let mut notes: Vec<_> = notes.map(|it| (fit::size(&it["note"]), it)).collect();
    notes.sort_by_key(|(size, _)| *size);
    let (count, total) = (notes.len(), notes.iter().map(|(size, _)| size).sum::<usize>());
    let mut room = total.saturating_sub(excess);
    for (done, (size, note)) in notes.into_iter().enumerate() {
        let share = room / (count - done);
        if size > share {
            cut_note(note, share, 0);
        }
        room -= size.min(share);
    }
}

fn cut_note(record: &mut Map<String, Value>, room: usize, offset: usize) {
    let note = record["note"].as_str().unwrap_or_default();
    let kept = fit::start(note, room.saturating_sub(50).max(LEAST_NOTE)).to_owned();
    if kept.len() < note.len() {
        record.insert("truncated".into(), json!(true));
        record.insert("nextOffset".into(), json!(offset + kept.chars().count()));
        record.insert("note".into(), json!(kept));
    }
}
