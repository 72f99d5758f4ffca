//! Text without the differences that a reader passes over.

use unicode_normalization::char::{decompose_compatible, is_combining_mark};

/// In lower case, without accents, ligatures or runs of spaces.
pub fn fold(text: &str) -> String {
    folded(text).into_iter().map(|(_, c)| c).collect()
}

/// Each character of [`fold`], with the place in `text` that it comes from.
pub fn folded(text: &str) -> Vec<(usize, char)> {
    let mut all: Vec<(usize, char)> = Vec::with_capacity(text.len());
    let mut gap = None;
    for (at, c) in text.char_indices().filter(|(_, c)| *c != '\u{ad}') {
        if c.is_whitespace() {
            gap = gap.or(Some(at));
            continue;
        }
        // Chinese and Japanese break lines anywhere, and have no spaces between words.
        if let (Some(at), Some(&(_, last))) = (gap.take(), all.last())
            && !(is_unspaced(last) && is_unspaced(c))
        {
            all.push((at, ' '));
        }
        let mut push = |c: char| all.extend(c.to_lowercase().map(|c| (at, plain(c))));
        decompose_compatible(c, |c| {
            // A kana's voicing mark makes another syllable.
            if !is_combining_mark(c) || is_unspaced(c) {
                push(c);
            }
        });
    }
    all
}

fn plain(c: char) -> char {
    match c {
        '‘' | '’' => '\'',
        '“' | '”' => '"',
        '‐'..='—' | '−' => '-',
        'ø' => 'o',
        'ł' => 'l',
        'đ' => 'd',
        _ => c,
    }
}

fn is_unspaced(c: char) -> bool {
    matches!(c, '\u{3001}'..='\u{9fff}')
}
