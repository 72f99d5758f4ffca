//! Follows an answer that comes in pages or chunks, and joins the parts.

use serde_json::Value;

use super::{Operation, Paging, request::scalar};

/// Plugin 0.5.6 never returns more notes than this at once.
const BARE_PAGE_LIMIT: u64 = 50;

/// The fields that say where a page ends. A joined answer takes them from its last page.
const CONTINUATION: [&str; 8] = [
    "hasMore",
    "has_more",
    "nextCursor",
    "next_cursor",
    "nextOffset",
    "nextSinceEventId",
    "truncated",
    "pagination",
];

impl Operation {
    /// The input that fetches what follows `page`, or `None` at the end or if it would not move on.
    pub fn next_input(&self, input: &Value, page: &Value) -> Option<Value> {
        let positions = match (self.paging, page) {
            (Paging::None, _) => Vec::new(),
            (Paging::RowsOrArray(_), Value::Array(rows)) => {
                vec![("cursor", offset_after(input, rows.len())?)]
            }
            (Paging::Rows(places) | Paging::RowsOrArray(places), _) => {
                let mut lists = places.iter().filter_map(|place| place.rsplit('/').next());
                vec![("cursor", lists.find_map(|list| cursor_of(list, page))?)]
            }
            (Paging::Sections(sections), _) => {
                let open = open_sections(sections, page);
                open.map(|(_, key, cursor)| (key, cursor)).collect()
            }
            (Paging::Events, _) => vec![("sinceEventId", position(page, "nextSinceEventId")?)],
            (Paging::Text(_), _) => vec![("offset", position(page, "nextOffset")?)],
        };
        if positions.is_empty() || !positions.iter().all(|(key, next)| advances(&input[key], next))
        {
            return None;
        }
        let mut next = input.as_object().cloned().unwrap_or_default();
        next.extend(positions.into_iter().map(|(key, value)| (key.to_owned(), value)));
        // v2-B's snapshot is a session. Older hosts give each page a new id and have no `outcome`.
        if let (Some(id), Some(_)) = (page.get("snapshotId"), page.get("outcome")) {
            next.insert("snapshotId".to_owned(), id.clone());
        }
        Some(next.into())
    }

    /// Appends `page` to the pages before it. `so_far` starts as the first page, or as null.
    pub fn merge(&self, so_far: &mut Value, mut page: Value) {
        let places: Vec<String> = match self.paging {
            _ if so_far.is_null() => return *so_far = page,
            Paging::None => return *so_far = page,
            _ if page.is_array() => return append(so_far, page),
            Paging::Rows(places) | Paging::RowsOrArray(places) | Paging::Text(places) => {
                places.iter().map(|&place| place.to_owned()).collect()
            }
            // A finished section comes again with every later page of the others.
            Paging::Sections(sections) => {
                open_sections(sections, so_far).map(|(list, ..)| format!("/{list}")).collect()
            }
            Paging::Events => vec!["/notifications".to_owned()],
        };
        for place in places {
            if let (Some(whole), Some(part)) =
                (so_far.pointer_mut(&place), page.pointer_mut(&place))
            {
                append(whole, part.take());
            }
        }
        carry_over(so_far, &page);
    }
}

fn carry_over(so_far: &mut Value, page: &Value) {
    let Some(fields) = so_far.as_object_mut() else { return };
    for key in CONTINUATION {
        match page.get(key) {
            Some(value) => fields.insert(key.to_owned(), value.clone()),
            None => fields.shift_remove(key),
        };
    }
    let before = fields.get("returned").and_then(Value::as_u64);
    if let (Some(before), Some(now)) = (before, page["returned"].as_u64()) {
        fields.insert("returned".to_owned(), before.saturating_add(now).into());
    }
}

fn append(whole: &mut Value, part: Value) {
    match (whole, part) {
        (Value::Array(whole), Value::Array(part)) => whole.extend(part),
        (Value::String(whole), Value::String(part)) => whole.push_str(&part),
        _ => {}
    }
}

/// The sections that have more rows, each with its input key and next cursor.
fn open_sections<'a>(
    sections: &'static [(&'static str, &'static str)],
    page: &'a Value,
) -> impl Iterator<Item = (&'static str, &'static str, Value)> + 'a {
    sections.iter().filter_map(|&(list, key)| {
        let cursor = match key {
            "cursor" => cursor_of(list, page),
            _ => position(&page["pagination"][list], "nextCursor"),
        };
        Some((list, key, cursor?))
    })
}

fn cursor_of(list: &str, page: &Value) -> Option<Value> {
    position(&page["pagination"][list], "nextCursor")
        .or_else(|| position(page, "nextCursor"))
        .or_else(|| position(page, "next_cursor"))
}

fn position(page: &Value, key: &str) -> Option<Value> {
    let has_more = page["hasMore"] == true || page["has_more"] == true;
    let next = &page[key];
    (has_more && scalar(next).is_some_and(|text| !text.is_empty())).then(|| next.clone())
}

/// A bare array does not say whether more follows, so a full page is taken to mean that it may.
fn offset_after(input: &Value, rows: usize) -> Option<Value> {
    let limit = number(&input["limit"]).filter(|limit| *limit > 0).unwrap_or(BARE_PAGE_LIMIT);
    let (start, rows) = (number(&input["cursor"]).unwrap_or(0), rows as u64);
    (rows == limit.min(BARE_PAGE_LIMIT)).then(|| start.saturating_add(rows).into())
}

fn advances(current: &Value, next: &Value) -> bool {
    let start = if current.is_null() { Some(0) } else { number(current) };
    match (start, number(next)) {
        (Some(start), Some(next)) => next > start,
        _ => current != next,
    }
}

fn number(value: &Value) -> Option<u64> {
    scalar(value)?.parse().ok()
}
