//! Opaque cursors. One is tied to its list and filters, and lasts 30 minutes.

use serde_json::{Value, json};

use crate::http::Failure;
use crate::zotero::Zotero;
use crate::{Dialect, Item, js};

const LIFETIME_SECONDS: i64 = 30 * 60;
pub const MOST_ROWS: usize = 100;

pub struct Page<T> {
    pub rows: Vec<T>,
    /// `nextCursor`, `hasMore`, `returned`, `total` and `limit`.
    pub members: Value,
}

impl<T> Page<T> {
    /// The page's members, with its rows under `name`.
    pub fn under<E>(self, name: &str, row: impl FnMut(T) -> Result<Value, E>) -> Result<Value, E> {
        let rows = self.rows.into_iter().map(row).collect::<Result<Value, E>>()?;
        Ok(js::merge(json!({name: rows}), self.members))
    }
}

/// The page of `rows` that `input` asks for. `list` names what is being paged.
pub fn page<T>(
    zotero: &Zotero,
    list: &str,
    input: &Value,
    rows: Vec<T>,
) -> Result<Page<T>, Failure> {
    cut(zotero, list, input, (1..).zip(rows).collect()).ok_or_else(|| {
        Failure::invalid("invalid_host_bridge_cursor", "The cursor is not valid here")
    })
}

/// As `page`, for rows that are JSON already.
pub fn rows(
    zotero: &Zotero,
    name: &str,
    input: &Value,
    rows: Vec<Value>,
) -> Result<Value, Failure> {
    page(zotero, name, input, rows)?.under(name, Ok)
}

/// Items resume after the last id, so one that is trashed between pages makes none be skipped.
pub fn items<'a>(
    zotero: &Zotero,
    input: &Value,
    items: Vec<&'a Item>,
) -> Result<Page<&'a Item>, Failure> {
    cut(zotero, "library", input, items.into_iter().map(|item| (item.id, item)).collect())
        .ok_or_else(|| Failure::invalid("invalid_library_cursor", "The cursor is not valid here"))
}

fn cut<T>(zotero: &Zotero, list: &str, input: &Value, rows: Vec<(u64, T)>) -> Option<Page<T>> {
    let seal = seal(list, input);
    let now = zotero.now().as_second();
    let after = match js::string(&input["cursor"]).as_str() {
        "" => 0,
        cursor => open(cursor, seal, now)?,
    };
    let (limit, total) = (js::limit(&input["limit"], 25, MOST_ROWS), rows.len());
    let mut rest = rows.into_iter().filter(|(position, _)| *position > after);
    let (positions, rows): (Vec<_>, Vec<_>) = rest.by_ref().take(limit).unzip();
    let last = positions.last().filter(|_| rest.next().is_some());
    let cursor = match last {
        Some(last) => json!(hex::encode(format!("{seal}:{last}:{}", now + LIFETIME_SECONDS))),
        None if zotero.dialect == Dialect::V2B => Value::Null,
        None => json!(""),
    };
    let members = json!({
        "nextCursor": cursor, "hasMore": last.is_some(), "returned": rows.len(),
        "total": total, "limit": limit,
    });
    Some(Page { rows, members })
}

/// A checksum of the list and of every input but the paging itself.
fn seal(list: &str, input: &Value) -> u32 {
    let mut filters = input.as_object().cloned().unwrap_or_default();
    filters.retain(|name, _| !matches!(name.as_str(), "cursor" | "limit"));
    crc32fast::hash(format!("{list}{}", js::canonical(filters.into())).as_bytes())
}

fn open(cursor: &str, seal: u32, now: i64) -> Option<u64> {
    let text = String::from_utf8(hex::decode(cursor).ok()?).ok()?;
    let (after, expires) = text.strip_prefix(&format!("{seal}:"))?.split_once(':')?;
    after.parse().ok().filter(|_| expires.parse().is_ok_and(|expires: i64| now < expires))
}
