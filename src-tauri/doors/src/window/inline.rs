//! Both sides of a change as one short run of text, for a line of the table.

use carrel_model::comparison::ValueView;
use carrel_prose::diff::Span;
use serde::Serialize;
use ts_rs::TS;

/// How many unchanged characters stay on each side of a change.
const CONTEXT: usize = 60;
/// A line has room for far less. Its card has the rest.
const LONGEST: usize = 600;

#[derive(Debug, PartialEq, Serialize, TS)]
#[ts(rename = "InlinePiece")]
pub struct Piece {
    pub mark: Mark,
    pub text: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
#[ts(rename = "InlineMark")]
pub enum Mark {
    Same,
    Removed,
    Added,
    /// A word's first letter, which had the other case.
    Recased,
    /// Stands for text that is left out.
    Gap,
}

pub fn inline(before: &ValueView, after: &ValueView) -> Vec<Piece> {
    let (mut old, mut new) = (spans(before).iter().peekable(), spans(after).iter().peekable());
    let mut line = Line::default();
    while old.peek().is_some() || new.peek().is_some() {
        let [removed, added] = [&mut old, &mut new]
            .map(|side| side.next_if(|span| span.changed).map_or("", |span| span.text.as_str()));
        line.change(removed, added);
        if let Some(same) = old.next_if(|it| !it.changed).or(new.next_if(|it| !it.changed)) {
            line.same(&same.text, old.peek().is_some() || new.peek().is_some());
        }
    }
    line.pieces
}

fn spans(value: &ValueView) -> &[Span] {
    match value {
        ValueView::Known(spans) | ValueView::Cut(spans) => spans,
        ValueView::Unreadable => &[],
    }
}

#[derive(Default)]
struct Line {
    pieces: Vec<Piece>,
    length: usize,
}

impl Line {
    /// Where some words only change case, the others stand out one by one.
    fn change(&mut self, removed: &str, added: &str) {
        let pairs = || removed.split(' ').zip(added.split(' '));
        let is_aligned = removed.split(' ').count() == added.split(' ').count()
            && pairs().any(|(old, new)| old != new && differ_in_initials(old, new));
        if !is_aligned {
            return self.replace(removed, added);
        }
        for (at, (old, new)) in pairs().enumerate() {
            self.push(Mark::Same, if at == 0 { "" } else { " " });
            self.replace(old, new);
        }
    }

    fn replace(&mut self, removed: &str, added: &str) {
        if !differ_in_initials(removed, added) {
            self.push(Mark::Removed, removed);
            return self.push(Mark::Added, added);
        }
        for (old, new) in removed.chars().zip(added.chars()) {
            let mark = if old == new { Mark::Same } else { Mark::Recased };
            self.push(mark, new.encode_utf8(&mut [0; 4]));
        }
    }

    fn same(&mut self, text: &str, more_follows: bool) {
        let all: Vec<_> = text.chars().collect();
        let head = if self.pieces.is_empty() { 0 } else { CONTEXT };
        let tail = if more_follows { CONTEXT } else { 0 };
        if all.len() <= head + tail + CONTEXT {
            return self.push(Mark::Same, text);
        }
        self.push(Mark::Same, &String::from_iter(&all[..head]));
        self.push(Mark::Gap, "…");
        self.push(Mark::Same, &String::from_iter(&all[all.len() - tail..]));
    }

    fn push(&mut self, mark: Mark, text: &str) {
        let Some(room) = LONGEST.checked_sub(self.length).filter(|_| !text.is_empty()) else {
            return;
        };
        // One side alone never fills the line.
        let room = room.min(LONGEST / 2);
        let (shown, length) = (format!("{text:.room$}"), text.chars().count());
        self.length += length.min(room + 1);
        match self.pieces.last_mut() {
            Some(last) if last.mark == mark => last.text += &shown,
            _ => self.pieces.push(Piece { mark, text: shown }),
        }
        if length > room {
            self.pieces.push(Piece { mark: Mark::Gap, text: "…".into() });
        }
    }
}

/// "Soil Carbon" and "soil carbon", but not "MODIS" and "modis", which is shown in full.
fn differ_in_initials(old: &str, new: &str) -> bool {
    let before = std::iter::once(' ').chain(old.chars());
    let fits = |((old, new), before): ((char, char), char)| {
        old == new || (!before.is_alphanumeric() && old.to_lowercase().eq(new.to_lowercase()))
    };
    old.chars().count() == new.chars().count() && old.chars().zip(new.chars()).zip(before).all(fits)
}
