//! `library.read_text`.

use std::{collections::BTreeSet, sync::Arc};

use carrel_common::{Category, Error, Result};
use carrel_hosts::{Page, Wants};
use carrel_model::{Object, Ref, Snapshot, Target, words::quote};
use serde_json::{Value, json};

use super::{
    passages,
    record::{identity, source},
};
use crate::{ask::Ask, fit};

/// In the order of preference. Any other text comes after these.
const READABLE: [&str; 3] = ["application/pdf", "application/epub+zip", "application/xhtml+xml"];
/// More pages than usually fit in an answer.
const PAGES_AT_ONCE: usize = 30;
const LAST_PAGE: u32 = 100_000;
/// Of one page's entry, beside its text.
const ENTRY: usize = 30;

pub async fn answer(ask: &Ask<'_>) -> Result<Value> {
    let (asked, (first, offset)) = (pages_asked(ask)?, position(ask)?);
    let item = ask.item().await?;
    let read = ask.existing(&Wants::families([&item])).await?;
    let files = readable(&read, &item)?;
    let (file, query) = (item.sibling(files[0].target.key()), ask.text("query"));

    let is_endless = ask.all || query.is_some();
    let numbers: Vec<_> = match asked.is_empty() {
        true if is_endless => Vec::new(),
        true => (first..).take(PAGES_AT_ONCE).collect(),
        false if is_endless => asked.iter().copied().collect(),
        false => asked.range(first..).copied().take(PAGES_AT_ONCE).collect(),
    };
    let got = ask.host.text(&file, &numbers).await?;
    let count = got.page_count;
    if asked.first().is_some_and(|page| *page > count) {
        return Err(ask.refuse(format!("pages lies past the end: the file has {count}.")));
    }
    let mut data = Value::Object(identity(ask, file.library_id, &file.key));
    data["item"] = source(ask, &read, &item);
    data["pageCount"] = count.into();
    if !got.pages.is_empty() && got.pages.iter().all(|page| page.text.trim().is_empty()) {
        fit::remark(&mut data, "These pages have no text. They may be scans that need OCR.");
    }
    let (pages, listed) = match query {
        Some(query) => {
            let pages = with_passages(&got.pages, query, &mut data);
            let listed = pages.iter().map(|it| it.page).collect();
            (pages, listed)
        }
        None if asked.is_empty() => (got.pages, (1..=count).collect()),
        None => (got.pages, asked.range(..=count).copied().collect::<Vec<_>>()),
    };
    let (rows, next) = fitting(ask, &pages, &listed, (first, offset));
    (data["total"], data["hasMore"]) = (listed.len().into(), next.is_some().into());
    if let Some((page, offset)) = next {
        data["nextCursor"] = format!("p{page}-{offset}").into();
        fit::remark(&mut data, format!("It goes on at page {page}. Pass nextCursor as cursor."));
    }
    if files.len() > 1 {
        let others =
            files[1..].iter().take(5).map(|it| format!("{} ({:.60})", it.target.key(), it.title));
        fit::remark(
            &mut data,
            format!("Its other files: {}.", others.collect::<Vec<_>>().join(", ")),
        );
    }
    data["pages"] = rows.into();
    Ok(data)
}

/// A page, and how many of its characters are done.
type Position = (u32, usize);

fn fitting(
    ask: &Ask,
    pages: &[Page],
    listed: &[u32],
    from: Position,
) -> (Vec<Value>, Option<Position>) {
    let limit = ask.number("limit").filter(|_| !ask.all).unwrap_or(usize::MAX);
    let (mut rows, mut room) = (Vec::new(), if ask.all { usize::MAX } else { fit::ROOM });
    let mut pages = pages.iter().filter(|it| it.page >= from.0);
    for &number in listed.iter().filter(|number| **number >= from.0) {
        let skipped = if number == from.0 { from.1 } else { 0 };
        let Some(page) = pages.next().filter(|_| rows.len() < limit) else {
            return (rows, Some((number, skipped)));
        };
        let text: String = page.text.chars().skip(skipped).collect();
        let kept = fit::start(&text, room.saturating_sub(ENTRY));
        if (kept.len() < text.len() || room < ENTRY) && !rows.is_empty() {
            return (rows, Some((number, skipped)));
        }
        rows.push(json!({"page": number, "text": kept}));
        if kept.len() < text.len() {
            return (rows, Some((number, skipped + kept.chars().count())));
        }
        room = room.saturating_sub(rows.last().map_or(0, fit::size) + 1);
    }
    (rows, None)
}

/// The pages that have the phrase, or failing that every word of it.
fn with_passages(pages: &[Page], query: &str, data: &mut Value) -> Vec<Page> {
    let with_all = |wanted: &[&str]| -> Vec<_> {
        let passage = |page: &Page| {
            let found = wanted.iter().map(|it| passages::matches(&page.text, it));
            let found: Option<Vec<_>> = found.map(|it| (!it.is_empty()).then_some(it)).collect();
            Some(Page { page: page.page, text: passages::around(&page.text, found?.concat()) })
        };
        pages.iter().filter_map(passage).collect()
    };
    let (exact, words) = (with_all(&[query]), query.split_whitespace().collect::<Vec<_>>());
    if !exact.is_empty() || words.len() == 1 {
        return exact;
    }
    fit::remark(data, "No page has this phrase. These have all of its words.");
    with_all(&words)
}

/// The item itself or its attachments, the best first.
fn readable<'a>(read: &'a Snapshot, item: &Ref) -> Result<Vec<&'a Arc<Object>>> {
    let target = Target::from(item);
    let own = read.object(&target)?;
    if own.is_attachment() {
        return Ok(vec![own]);
    }
    let rank = |file: &Object| {
        let kind = file.field("contentType");
        let other = kind.starts_with("text/").then_some(READABLE.len());
        READABLE.iter().position(|it| *it == kind).or(other)
    };
    let files =
        read.children(&target).filter(|it| !it.is_trashed() && it.facts.contains_key("file"));
    let mut files: Vec<_> = files.filter(|it| rank(it).is_some()).collect();
    files.sort_by_key(|it| (rank(it), it.id));
    if files.is_empty() {
        let message =
            format!("{} has no PDF, EPUB or text file on this computer.", quote(&own.title));
        let hint = "library.get with children gives its abstract, notes and attachments.";
        return Err(Error::new(Category::Download, "file_unavailable", message, hint));
    }
    Ok(files)
}

fn pages_asked(ask: &Ask) -> Result<BTreeSet<u32>> {
    let mut pages = BTreeSet::new();
    let parts = ask.words("pages").flat_map(|it| it.trim_matches(['[', ']']).split(','));
    let mut ranges = Vec::new();
    for part in parts {
        let number =
            |text: &str| text.trim().parse().ok().filter(|it| (1..=LAST_PAGE).contains(it));
        let (from, to) = part.split_once(['-', '–']).unwrap_or((part, part));
        let range = number(from).zip(number(to)).filter(|(from, to)| from <= to);
        ranges.push(range.ok_or_else(|| {
            ask.refuse(format!(
                "pages cannot take “{part:.40}”. Count from 1, as in [2, 3] or \"2-5\"."
            ))
        })?);
    }
    ranges.sort_unstable();
    for (from, to) in ranges {
        pages.extend(from.max(pages.last().copied().unwrap_or(0))..=to);
    }
    Ok(pages)
}

fn position(ask: &Ask) -> Result<Position> {
    let cursor = &ask.input["cursor"];
    if cursor.is_null() || cursor == "" {
        return Ok((1, 0));
    }
    let parts = cursor.as_str().and_then(|it| it.strip_prefix('p')?.split_once('-'));
    let position = parts.and_then(|(page, offset)| page.parse().ok().zip(offset.parse().ok()));
    let position = position.filter(|(page, _)| (1..=LAST_PAGE).contains(page));
    position.ok_or_else(|| ask.refuse("cursor must be a nextCursor of this read."))
}
