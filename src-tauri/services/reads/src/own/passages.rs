//! The stretches of a page around what was looked for.

use std::ops::Range;

use super::fold::folded;

/// Bytes on either side of a match.
const CONTEXT: usize = 160;

/// Where `phrase` stands in `text`. Hyphens count for nothing, as a line can end in one.
pub fn matches(text: &str, phrase: &str) -> Vec<Range<usize>> {
    let spellings = |text: &str| {
        let (mut joined, mut places, mut last) = (String::new(), Vec::new(), ' ');
        for (at, c) in folded(text) {
            if c != '-' && (last, c) != ('-', ' ') {
                joined.push(c);
                places.resize(joined.len(), at);
            }
            last = c;
        }
        (joined, places)
    };
    let ((page, places), (wanted, _)) = (spellings(text), spellings(phrase));
    let found = page.match_indices(&wanted).filter(|_| !wanted.is_empty());
    let place = |at: usize| places.get(at).copied().unwrap_or(text.len());
    found.map(|(at, _)| place(at)..place(at + wanted.len())).collect()
}

/// On one line, with an ellipsis for each part that is left out.
pub fn around(text: &str, mut matches: Vec<Range<usize>>) -> String {
    matches.sort_by_key(|it| it.start);
    let mut stretches: Vec<Range<usize>> = Vec::new();
    for found in matches {
        let from = text.floor_char_boundary(found.start.saturating_sub(CONTEXT));
        let to = text.ceil_char_boundary(found.end + CONTEXT);
        let first_gap = text[from..found.start].find(char::is_whitespace).filter(|_| from > 0);
        let last_gap = text[found.end..to].rfind(char::is_whitespace).filter(|_| to < text.len());
        let stretch = from + first_gap.unwrap_or(0)..last_gap.map_or(to, |gap| found.end + gap);
        match stretches.last_mut() {
            Some(last) if last.end >= stretch.start => last.end = last.end.max(stretch.end),
            _ => stretches.push(stretch),
        }
    }
    let mut words = Vec::new();
    for stretch in &stretches {
        words.extend((stretch.start > 0).then_some("…"));
        words.extend(text[stretch.clone()].split_whitespace());
    }
    words.extend(stretches.last().filter(|last| last.end < text.len()).map(|_| "…"));
    words.join(" ")
}
