//! One page of a list: as many rows as were asked for and fit.
//!
//! A cursor names the next row as well as its place, so that none is skipped when the list changes.

use std::ops::Range;

use carrel_common::{Error, Result};
use carrel_model::ids;
use serde_json::{Value, json};

use crate::{ask::Ask, fit};

const FIRST_BATCH: usize = 100;
const LARGEST_BATCH: usize = 5_000;

pub struct Page {
    ids: Vec<String>,
    pub total: usize,
    rows: Vec<Value>,
    next: usize,
    limit: usize,
    room: usize,
    is_full: bool,
}

impl Page {
    /// `ids` tell the list's rows apart. `usual` is the limit where the input gives none.
    pub fn open(ask: &Ask, ids: Vec<String>, usual: usize) -> Result<Self> {
        let (limit, room) = match ask.number("limit") {
            _ if ask.all => (usize::MAX, usize::MAX),
            limit => (limit.unwrap_or(usual), fit::ROOM),
        };
        let next = position(&ask.input["cursor"], &ids)?;
        Ok(Self { total: ids.len(), ids, rows: Vec::new(), next, limit, room, is_full: false })
    }

    /// For a stock tool, which takes a page of any size.
    pub fn of_any_size(self, most_rows: usize) -> Self {
        Self { room: usize::MAX, limit: self.limit.clamp(1, most_rows), ..self }
    }

    /// The places of the rows to read next, while there is room for some.
    pub fn batch(&self) -> Option<Range<usize>> {
        let size =
            if self.room > fit::ROOM { LARGEST_BATCH } else { FIRST_BATCH.max(self.rows.len()) };
        let end = self.ids.len().min(self.next + size.min(self.limit - self.rows.len()));
        Some(self.next..end).filter(|range| !range.is_empty() && !self.is_full)
    }

    /// Takes the next rows. `None` stands for one that has gone since it was listed.
    pub fn extend(&mut self, rows: impl IntoIterator<Item = Option<Value>>) {
        for row in rows {
            if let Some(row) = row {
                let size = fit::size(&row) + 1;
                if size > self.room && !self.rows.is_empty() {
                    self.is_full = true;
                    return;
                }
                self.room = self.room.saturating_sub(size);
                self.rows.push(row);
            }
            self.next += 1;
        }
    }

    /// Fills it from rows that need no further read.
    pub fn fill(mut self, row: impl Fn(usize) -> Value) -> Self {
        while let Some(batch) = self.batch() {
            self.extend(batch.map(|at| Some(row(at))));
        }
        self
    }

    pub fn limit(&self) -> usize {
        self.limit
    }

    /// The answer, with the rows under `name`.
    pub fn under(self, name: &str) -> Value {
        let next = self.ids.get(self.next).map(|id| format!("{}-{}", self.next, mark(id)));
        let mut data = json!({"total": self.total, "hasMore": next.is_some()});
        next.into_iter().for_each(|next| data["nextCursor"] = next.into());
        if self.is_full {
            fit::remark(&mut data, "Cut to fit. Pass nextCursor as cursor for the rest.");
        }
        data[name] = self.rows.into();
        data
    }
}

fn mark(id: &str) -> String {
    format!("{:.8}", ids::digest(id.as_bytes()))
}

fn position(cursor: &Value, ids: &[String]) -> Result<usize> {
    let text = match cursor {
        Value::Null => return Ok(0),
        Value::String(text) if text.trim().is_empty() => return Ok(0),
        Value::String(text) => text.trim().to_owned(),
        other => other.to_string(),
    };
    let (place, wanted) = text.split_once('-').unwrap_or((&text, ""));
    let is_it = |id: &String| mark(id) == wanted;
    let found = place.parse().ok().and_then(|place: usize| match wanted {
        "" => Some(place.min(ids.len())),
        _ if ids.get(place).is_some_and(is_it) => Some(place),
        _ => ids.iter().position(is_it),
    });
    found.ok_or_else(|| {
        Error::invalid(
            "invalid_library_cursor",
            "This cursor is not from this list, or the row that it leads to has left the list.",
            "Start again without a cursor.",
        )
    })
}
