//! Folds a request into the spelling that the vocabulary uses, remembering where each letter was.

use std::ops::Range;

/// Pairs of a traditional character and its simplified form, for those the vocabulary has.
const TRADITIONAL: &str = include_str!("../../../journeys/routing/traditional.txt");

const QUOTES: [(char, char); 8] = [
    ('"', '"'),
    ('\'', '\''),
    ('“', '”'),
    ('‘', '’'),
    ('「', '」'),
    ('『', '』'),
    ('《', '》'),
    ('«', '»'),
];

/// Stands for a quotation, so that nothing inside it can match.
pub const QUOTATION: char = '\u{fffc}';

/// Lower case, with no apostrophes, and single spaces only between words of Latin script.
pub struct Letters<'a> {
    source: &'a str,
    pub folded: Vec<char>,
    spans: Vec<Range<usize>>,
}

impl<'a> Letters<'a> {
    pub fn new(source: &'a str) -> Self {
        let mut letters = Self { source, folded: Vec::new(), spans: Vec::new() };
        let mut at = 0;
        while let Some(c) = source[at..].chars().next() {
            if let Some((inside, end)) = quotation(source, at) {
                letters.push(QUOTATION, inside);
                at = end;
                continue;
            }
            let span = at..at + c.len_utf8();
            at = span.end;
            match c {
                '\'' | '’' => {}
                '\n' => letters.push(';', span),
                '-' | '_' => letters.push(' ', span),
                _ if c.is_whitespace() => letters.push(' ', span),
                _ => letters.push(c.to_lowercase().next().unwrap_or(c), span),
            }
        }
        if !letters.is_japanese() {
            letters.folded.iter_mut().filter(|c| is_cjk(**c)).for_each(|c| *c = simplified(*c));
        }
        letters
    }

    fn push(&mut self, c: char, span: Range<usize>) {
        let last = self.folded.last().copied();
        if c == ' ' && last.is_none_or(|last| last == ' ' || is_cjk(last)) {
            return;
        }
        if is_cjk(c) && last == Some(' ') {
            self.folded.pop();
            self.spans.pop();
        }
        self.folded.push(c);
        self.spans.push(span);
    }

    pub fn is_japanese(&self) -> bool {
        self.folded.iter().any(|c| ('ぁ'..='ヺ').contains(c))
    }

    /// The request's own text for some letters.
    pub fn original(&self, letters: Range<usize>) -> &'a str {
        &self.source[self.spans[letters.start].start..self.spans[letters.end - 1].end]
    }

    /// The unbroken ASCII that starts at a letter, as typed, with the letter after it.
    pub fn ascii_run(&self, letter: usize) -> (&'a str, usize) {
        let start = self.spans[letter].start;
        let rest = &self.source[start..];
        let run = rest.split(|c: char| !c.is_ascii_graphic() || c == ',').next().unwrap_or(rest);
        let run = run.trim_end_matches(|c: char| c.is_ascii_punctuation() && c != '/');
        (run, self.spans.partition_point(|span| span.start < start + run.len()))
    }
}

pub fn is_cjk(c: char) -> bool {
    ('\u{3040}'..='\u{9fff}').contains(&c)
}

/// Whether it is part of a word in a script that puts spaces between words.
pub fn is_spelling(c: char) -> bool {
    c.is_alphanumeric() && !is_cjk(c)
}

/// If a quotation opens at `at`: its inside, and where it ends. An apostrophe opens none, and a
/// request that is quoted whole is read as if it were not.
fn quotation(text: &str, at: usize) -> Option<(Range<usize>, usize)> {
    let (before, rest) = text.split_at(at);
    let &(open, close) = QUOTES.iter().find(|(open, _)| rest.starts_with(*open))?;
    if open == '\'' && before.ends_with(is_spelling) {
        return None;
    }
    let start = at + open.len_utf8();
    let mut closings = text[start..].match_indices(close).map(|(index, _)| start + index);
    let stop = closings.find(|stop| !text[stop + close.len_utf8()..].starts_with(is_spelling))?;
    let end = stop + close.len_utf8();
    (end - at < text.len()).then_some((start..stop, end))
}

fn simplified(c: char) -> char {
    let following = TRADITIONAL.split_once(c).and_then(|(_, rest)| rest.chars().next());
    following.filter(|next| !next.is_whitespace()).unwrap_or(c)
}
