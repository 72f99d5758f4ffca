//! Reads of one item, and of its notes, attachments and annotations.

use carrel_common::{Error, Result};
use carrel_hosts::Wants;
use carrel_model::{Object, Property, Snapshot, Target, normalise::utf16_len, words::quote};
use carrel_prose::diff::note::text as note_text;
use jiff::{SignedDuration, Timestamp};
use serde_json::{Value, json};

use super::{
    handle::handle_of,
    shapes::{Shelf, identity, live_children, merged, paged, with_parent},
};
use crate::ask::Ask;

const EXCERPT: (usize, usize) = (800, 2_000);
const CHUNK: (usize, usize) = (8_000, 16_000);
/// The plugin's handles last this long. An attachment's key lasts, but tools expect a time.
const HANDLE_LIFE: SignedDuration = SignedDuration::from_mins(30);

async fn family(ask: &Ask<'_>, digests: bool) -> Result<(Target, Snapshot)> {
    let item = ask.item().await?;
    let mut wants = Wants::families([&item]);
    if digests {
        wants.of(&item).with(Property::File);
    }
    Ok((Target::Item(item), ask.existing(&wants).await?))
}

fn amount(ask: &Ask, name: &str, (usual, most): (usize, usize)) -> usize {
    ask.number(name).filter(|it| *it > 0).unwrap_or(usual).min(most)
}

fn head(item: &Object, read: &Snapshot, more: Value) -> Value {
    with_parent(merged(merged(identity(item), json!({"title": item.title})), more), item, read)
}

pub async fn detail(ask: &Ask<'_>) -> Result<Value> {
    let item = ask.item().await?;
    let shelf = Shelf::of(ask, std::slice::from_ref(&item)).await?;
    Ok(shelf.detail(shelf.read.object(&Target::Item(item))?))
}

pub async fn notes(ask: &Ask<'_>) -> Result<Value> {
    let ((item, read), length) =
        (family(ask, false).await?, amount(ask, "maxExcerptChars", EXCERPT));
    let row = |note: &Object| {
        let html = note.get(&Property::Note).as_str();
        let text = note_text(html);
        let excerpt = match text.chars().nth(length) {
            Some(_) => format!("{text:.0$}…", length - 1),
            None => text.clone(),
        };
        head(
            note,
            &read,
            json!({"textExcerpt": excerpt, "textLength": utf16_len(&text), "htmlLength": utf16_len(html)}),
        )
    };
    paged(ask, "items", live_children(&read, &item, "note").into_iter().map(row).collect())
}

/// Offsets count UTF-16 units, and a chunk never ends inside a character.
pub async fn note(ask: &Ask<'_>) -> Result<Value> {
    let (item, read) = family(ask, false).await?;
    let note = read.object(&item)?;
    if !note.is_note() {
        let message = format!("{} is not a note.", quote(&note.title));
        return Err(Error::invalid(
            "note_not_found",
            message,
            "library.get_item_notes lists an item's notes.",
        ));
    }
    let (html, format) = (note.get(&Property::Note).as_str(), ask.text("format").unwrap_or("text"));
    let whole = if format == "html" { html.to_owned() } else { note_text(html) };
    let (total, most) = (utf16_len(&whole), amount(ask, "maxChars", CHUNK));
    let offset = ask.number("offset").unwrap_or(0).min(total);
    let (mut content, mut next) = (String::new(), 0);
    for c in whole.chars() {
        if next + c.len_utf16() > offset + most && !content.is_empty() {
            break;
        }
        content.extend((next >= offset).then_some(c));
        next += c.len_utf16();
    }
    let chunk = json!({
        "format": format, "content": content, "offset": offset, "nextOffset": next,
        "hasMore": next < total, "totalChars": total, "truncated": next < total, "maxChars": most,
    });
    Ok(head(note, &read, chunk))
}

pub async fn attachments(ask: &Ask<'_>) -> Result<Value> {
    let ((item, read), now) = (family(ask, true).await?, Timestamp::now());
    let row = |it: &Object| {
        let content_type = it.field("contentType");
        let linked = it.field("path").rsplit(['/', '\\', ':']).next().unwrap_or_default();
        let name = Some(it.field("filename")).filter(|name| !name.is_empty()).unwrap_or(linked);
        let file = it.facts.get("file").zip(it.target.item()).map(|(file, attachment)| {
            json!({
                "fileId": handle_of(attachment), "sourceKind": "zotero-attachment", "displayName": name,
                "contentType": content_type, "size": file["size"],
                "sha256": format!("sha256:{}", it.get(&Property::File).as_str()),
                "createdAt": format!("{now:.3}"), "expiresAt": format!("{:.3}", now + HANDLE_LIFE),
            })
        });
        let access = json!({"mode": if file.is_some() { "bridge-download" } else { "unavailable" }, "file": file});
        head(it, &read, json!({"contentType": content_type, "filename": name, "access": access}))
    };
    paged(
        ask,
        "attachments",
        live_children(&read, &item, "attachment").into_iter().map(row).collect(),
    )
}

async fn annotation_rows(ask: &Ask<'_>) -> Result<Vec<Value>> {
    let (item, read) = family(ask, false).await?;
    let mut all = read.family(&item, |_| true);
    all.retain(|it| it.item_type() == "annotation");
    all.sort_by_key(|it| (it.parent(), it.field("annotationSortIndex")));
    let row = |it: &Object| {
        let parent = it.parent().and_then(|parent| read.find(&parent));
        let more = json!({
            "parentItemId": parent.map(|it| it.id), "parentItemKey": parent.map(|it| it.target.key()),
            "type": it.field("annotationType"), "text": it.field("annotationText"),
            "comment": it.field("annotationComment"), "color": it.field("annotationColor"),
            "pageLabel": it.field("annotationPageLabel"), "sortIndex": it.field("annotationSortIndex"),
        });
        merged(identity(it), more)
    };
    Ok(all.into_iter().map(|it| row(it)).collect())
}

pub async fn annotations(ask: &Ask<'_>) -> Result<Value> {
    if ["collection", "query", "color", "tags"].iter().any(|name| !ask.input[name].is_null()) {
        return Err(ask.refuse("Only `carrel call` and MCP can filter annotations."));
    }
    paged(ask, "annotations", annotation_rows(ask).await?)
}

/// In the answer itself, as the host of CLI 0.3.0 gave it.
pub async fn export(ask: &Ask<'_>) -> Result<Value> {
    let (rows, format) = (annotation_rows(ask).await?, ask.text("format").unwrap_or("markdown"));
    let section = |row: &Value| {
        let [page, text, comment] =
            ["pageLabel", "text", "comment"].map(|it| row[it].as_str().unwrap_or_default());
        let quoted: Vec<_> = text.lines().map(|line| format!("> {line}")).collect();
        let parts = [format!("## Page {page}"), quoted.join("\n"), comment.to_owned()];
        parts
            .into_iter()
            .filter(|part| !part.is_empty())
            .map(|part| part + "\n\n")
            .collect::<String>()
    };
    let mut data = json!({"format": format, "count": rows.len()});
    if format == "markdown" {
        data["markdown"] = rows.iter().map(section).collect::<String>().into();
    }
    data["annotations"] = rows.into();
    Ok(data)
}
