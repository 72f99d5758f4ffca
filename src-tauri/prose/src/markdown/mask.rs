//! Hides from the Markdown parser what it would swallow: whatever only looks like a tag, and link
//! definitions that nothing uses.

use std::{collections::HashSet, ops::Range, sync::LazyLock};

use pulldown_cmark::{Event, Options, Parser, Tag};
use regex::Regex;

use crate::html::scan;

pub const OPTIONS: Options = Options::ENABLE_TABLES
    .union(Options::ENABLE_STRIKETHROUGH)
    .union(Options::ENABLE_TASKLISTS)
    .union(Options::ENABLE_FOOTNOTES)
    .union(Options::ENABLE_MATH);

/// The Markdown with a mark inside each such `<x` and `]:`, and that mark, which it did not have.
pub fn mask(markdown: &str) -> (String, char) {
    static AUTOLINK: LazyLock<Regex> = LazyLock::new(|| {
        let pattern = r"^<(?:[a-zA-Z][a-zA-Z0-9+.-]{1,31}://|mailto:|doi:|[^\s<>@!?/]+@)[^\s<>]+>";
        Regex::new(pattern).expect("a valid pattern")
    });
    let (prose, definitions) = survey(markdown);
    let tags: HashSet<_> = scan::in_markdown(&prose).iter().map(|tag| tag.at.start).collect();
    let mark = unused_character(markdown);
    let (mut masked, mut copied) = (String::with_capacity(markdown.len()), 0);
    for (at, found) in markdown.match_indices(['<', ']']) {
        let rest = &markdown[at + 1..];
        let hides = if found == "<" {
            scan::opens_markup(rest) && !tags.contains(&at) && !AUTOLINK.is_match(&markdown[at..])
        } else {
            rest.starts_with(':') && !definitions.contains(&at)
        };
        if hides {
            masked += &markdown[copied..=at];
            masked.push(mark);
            copied = at + 1;
        }
    }
    (masked + &markdown[copied..], mark)
}

/// The Markdown with its code, formulas and escaped `<` blanked out, and where the `]:` of each
/// footnote and each used link definition is.
fn survey(markdown: &str) -> (String, HashSet<usize>) {
    let mut prose = markdown.replace(r"\\", "__").replace(r"\<", "__").into_bytes();
    let (mut starts, mut used) = (Vec::new(), HashSet::new());
    if markdown.contains('<') || markdown.contains("]:") {
        let mut blank = |at: Range<usize>| prose[at].fill(b'_');
        let mut events = Parser::new_ext(markdown, OPTIONS).into_offset_iter();
        for (event, at) in events.by_ref() {
            match event {
                Event::Code(_) | Event::Start(Tag::CodeBlock(_)) => blank(at),
                Event::DisplayMath(_) => blank(at),
                Event::Start(Tag::FootnoteDefinition(_)) => starts.push(at.start),
                Event::Start(Tag::Link { id, .. } | Tag::Image { id, .. }) => _ = used.insert(id),
                _ => {}
            }
        }
        let definitions = events.reference_definitions();
        starts.extend(used.iter().filter_map(|id| definitions.get(id)).map(|it| it.span.start));
    }
    let colons = starts.into_iter().filter_map(|start| Some(start + markdown[start..].find("]:")?));
    (String::from_utf8(prose).expect("whole characters were blanked"), colons.collect())
}

/// One from Unicode's private planes, which even a character reference is unlikely to name.
fn unused_character(text: &str) -> char {
    const PRIVATE: char = '\u{f0000}';
    let used: HashSet<_> = text.chars().filter(|c| *c >= PRIVATE).collect();
    (PRIVATE..=char::MAX).rev().find(|c| !used.contains(c)).unwrap_or('\u{fdd0}')
}
