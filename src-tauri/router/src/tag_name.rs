//! Finds the tag that a request names. A name that is in doubt is left for the agent to fill in.

use crate::{letters::Letters, tokens::Token};

/// As in "the tag “to read”", "mark these as checked" and "the to-read label".
pub fn tag_name<'a>(letters: &Letters<'a>, tokens: &[Token]) -> Option<&'a str> {
    tokens.iter().find(|token| token.is_any(&["tag", "label"]))?;
    let is_hyphenated = |left: &Token, right: &Token| {
        let gap = left.span.end..right.span.start;
        !gap.is_empty() && letters.original(gap) == "-"
    };
    let words: Vec<_> = tokens.chunk_by(is_hyphenated).collect();
    (0..words.len()).find_map(|at| {
        let (first, last) = (words[at].first()?, words[at].last()?);
        let text = letters.original(first.span.start..last.span.end);
        let before = at.checked_sub(1).and_then(|at| words[at].last());
        let after = words.get(at + 1).and_then(|word| word.first());
        let is = |token: Option<&Token>, concept| token.is_some_and(|token| token.is(concept));
        let is_noun = |token| is(token, "tag") && !is(token, "label");
        let is_name = if first.is("quotation") {
            is(before, "tag-name-next") || is_noun(before) || is_noun(after)
        } else if text.contains(char::is_whitespace) {
            false
        } else if is(before, "tag-name-next") {
            let ends_clause = after.is_none() || is(after, "clause");
            ends_clause
                && !last.is_any(&["clause", "filler", "pointer", "paper", "recent", "wrong"])
        } else {
            let is_unknown = first.senses.is_empty() || text.contains('-');
            is(before, "article") && is_noun(after) && is_unknown
        };
        is_name.then_some(text)
    })
}
