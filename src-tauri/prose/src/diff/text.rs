//! Marks the changed words of two texts.

use std::{
    hash::Hash,
    ops::Range,
    time::{Duration, Instant},
};

use serde::Serialize;
use similar::{Algorithm, DiffTag, capture_diff_slices_deadline};
use ts_rs::TS;
use unicode_segmentation::UnicodeSegmentation;

/// Past this, the diff is coarser but still right.
const PATIENCE: Duration = Duration::from_millis(60);

#[derive(Debug, Clone, PartialEq, Eq, Serialize, TS)]
pub struct Span {
    pub text: String,
    pub changed: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Grain {
    /// By character too, for scripts that have no spaces.
    Word,
    Character,
}

/// A stretch of tokens that is the same on both sides, or is not.
pub(super) struct Stretch {
    pub old: Range<usize>,
    pub new: Range<usize>,
    pub changed: bool,
}

/// The spans of `old` and of `new`. Each side, joined, is its text again.
pub fn spans(old: &str, new: &str, grain: Grain) -> (Vec<Span>, Vec<Span>) {
    let (old, new) = (split(old, grain), split(new, grain));
    let stretches = stretches(&old, &new, |token| token.trim().is_empty());
    let side = |tokens: &[&str], range: fn(&Stretch) -> Range<usize>| {
        stretches
            .iter()
            .map(|stretch| Span { text: tokens[range(stretch)].concat(), changed: stretch.changed })
            .filter(|span| !span.text.is_empty())
            .collect()
    };
    (side(&old, |stretch| stretch.old.clone()), side(&new, |stretch| stretch.new.clone()))
}

pub(super) fn split(text: &str, grain: Grain) -> Vec<&str> {
    // Unicode's word rules already part Han and Hiragana characters, but not Katakana.
    let is_katakana = |word: &str| word.starts_with(|c| ('\u{30a0}'..='\u{30ff}').contains(&c));
    let mut tokens = Vec::new();
    for word in text.split_word_bounds() {
        if grain == Grain::Character || is_katakana(word) {
            tokens.extend(word.graphemes(true));
        } else {
            tokens.push(word);
        }
    }
    tokens
}

/// A lone space between two changes joins them, so that a rewritten phrase reads as one.
pub(super) fn stretches<T: Eq + Hash + Ord>(
    old: &[T],
    new: &[T],
    is_space: impl Fn(&T) -> bool,
) -> Vec<Stretch> {
    let operations =
        capture_diff_slices_deadline(Algorithm::Myers, old, new, Some(Instant::now() + PATIENCE));
    let mut stretches: Vec<Stretch> = Vec::new();
    let (mut old_at, mut new_at) = (0, 0);
    for (index, operation) in operations.iter().enumerate() {
        let (tag, taken, given) = operation.as_tag_tuple();
        let between = index > 0 && index + 1 < operations.len();
        let changed =
            tag != DiffTag::Equal || (between && taken.len() == 1 && is_space(&old[taken.start]));
        let (old_end, new_end) = (old_at + taken.len(), new_at + given.len());
        match stretches.last_mut() {
            Some(last) if last.changed == changed => {
                (last.old.end, last.new.end) = (old_end, new_end)
            }
            _ => stretches.push(Stretch { old: old_at..old_end, new: new_at..new_end, changed }),
        }
        (old_at, new_at) = (old_end, new_end);
    }
    stretches
}
