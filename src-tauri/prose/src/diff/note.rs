//! Compares two notes: as prose with the changes in place, and for what a reader could overlook.

use std::{collections::HashSet, sync::LazyLock};

use regex::Regex;

use super::{
    fold::fold,
    markup::{IMAGE, Token, canonical, inert, tokens},
    text::stretches,
};

/// A rewrite of a note shorter than this is seen at a glance.
const LONG_NOTE: usize = 600;
const MANY_TOKENS: usize = 200;
/// In tokens: three words with their spaces, or five Chinese characters.
const PHRASE: usize = 5;

/// The words that a page needs, in the reader's language.
#[derive(Debug, Clone, Copy)]
pub struct Labels<'a> {
    /// Stands in for each image.
    pub image: &'a str,
}

/// What a note can lose besides words.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Loss {
    Table,
    Image,
    Citation,
    Link,
}

/// Sanitised HTML of `new`, with `ins` and `del` where it differs from `old`. If they differ, long
/// unchanged runs lie in `<details class="unchanged" data-paragraphs="N">`, with an empty `summary`.
pub fn prose(old: &str, new: &str, labels: Labels) -> String {
    let (old, new) = (canonical(old), canonical(new));
    let (old, new) = (tokens(&old), tokens(&new));
    let mut page = compared(&old, &new);
    if old != new {
        let mut old_page = String::new();
        old.iter().for_each(|token| token.write(&mut old_page));
        page = fold(&page, &inert(&old_page));
    }
    page.replace(IMAGE, &format!("{IMAGE}{}", html_escape::encode_text(labels.image)))
}

fn compared(old: &[Token], new: &[Token]) -> String {
    if are_unrelated(old, new) {
        return inert(&marked(&[old], &[new]));
    }
    let draft = marked(&old.chunks(1).collect::<Vec<_>>(), &new.chunks(1).collect::<Vec<_>>());
    let page = inert(&draft);
    // Deleted text that falls between two cells is moved out of its table, and so out of order.
    if draft.contains("<table") && letters(&draft).ne(letters(&page)) {
        return inert(&marked(&with_whole_tables(old), &with_whole_tables(new)));
    }
    page
}

/// Compares two lists of parts, each of which stays or goes as a whole.
fn marked(old: &[&[Token]], new: &[&[Token]]) -> String {
    let mut page = String::new();
    for stretch in stretches(old, new, |part| matches!(part, [Token::Text(" ")])) {
        let (taken, given) = (old[stretch.old].concat(), new[stretch.new].concat());
        if stretch.changed {
            write_marked(&mut page, &taken, "del");
            write_marked(&mut page, &given, "ins");
        } else {
            given.iter().for_each(|token| token.write(&mut page));
        }
    }
    page
}

fn with_whole_tables<'a>(tokens: &'a [Token<'a>]) -> Vec<&'a [Token<'a>]> {
    let mut open = 0;
    let ends_part = |token: &Token| {
        match token {
            Token::Tag("<table>") => open += 1,
            Token::Tag("</table>") => open -= 1,
            _ => {}
        }
        open == 0
    };
    tokens.split_inclusive(ends_part).collect()
}

fn letters(page: &str) -> impl Iterator<Item = char> {
    let texts = tokens(page).into_iter().filter_map(|token| match token {
        Token::Text(text) => Some(text),
        Token::Tag(_) | Token::Image(_) => None,
    });
    texts.flat_map(str::chars).filter(|letter| !letter.is_whitespace())
}

/// Whether two long notes share hardly a phrase. A diff of them would be slow, and match scattered
/// words by chance. One after the other, they can be read.
fn are_unrelated(old: &[Token], new: &[Token]) -> bool {
    let shorter = old.len().min(new.len());
    shorter > MANY_TOKENS && {
        let phrases: HashSet<_> = old.windows(PHRASE).collect();
        new.windows(PHRASE).filter(|phrase| phrases.contains(phrase)).count() * 10 < shorter
    }
}

fn write_marked(page: &mut String, tokens: &[Token], mark: &str) {
    let is_tag = |token: &Token| matches!(token, Token::Tag(_));
    let kept = if mark == "del" { balanced_tags(tokens) } else { (0..tokens.len()).collect() };
    let mut at = 0;
    for run in tokens.chunk_by(|a, b| !is_tag(a) && !is_tag(b)) {
        // Line breaks between tags are layout of the source, and a mark there would break a table or list.
        let is_layout = run.iter().all(|token| matches!(token, Token::Text("\n" | "\r\n")));
        if is_tag(&run[0]) || is_layout {
            run.iter().filter(|_| kept.contains(&at)).for_each(|token| token.write(page));
        } else {
            page.push_str(&format!("<{mark}>"));
            run.iter().for_each(|token| token.write(page));
            page.push_str(&format!("</{mark}>"));
        }
        at += run.len();
    }
}

/// The deleted tags that balance. A deleted paragraph or table row keeps its shape, while half of a
/// pair would reshape the new note.
fn balanced_tags(tokens: &[Token]) -> HashSet<usize> {
    let (mut closed, mut open, mut balanced) = (Vec::new(), Vec::new(), HashSet::new());
    for (at, token) in tokens.iter().enumerate() {
        match *token {
            Token::Tag("<br>" | "<hr>") | Token::Text(_) | Token::Image(_) => {}
            Token::Tag(tag) if tag.starts_with("</") => match open.pop() {
                Some((start, _)) => balanced.extend([start, at]),
                None => closed.push((at, tag)),
            },
            Token::Tag(tag) => open.push((at, tag)),
        }
    }
    // A deletion can also run from the end of one block into the next, as in `</p><p>Gone`.
    if closed.iter().rev().map(|(_, tag)| &tag[2..]).eq(open.iter().map(|(_, tag)| &tag[1..])) {
        balanced.extend(closed.into_iter().chain(open).map(|(at, _)| at));
    }
    balanced
}

/// The note as plain text, with a line for each block.
pub fn text(html: &str) -> String {
    let html = canonical(html);
    let is_break = |tag: &str| {
        ["</p", "</h", "</li", "</tr", "</div", "<br"].iter().any(|start| tag.starts_with(start))
    };
    let pieces = tokens(&html).into_iter().map(|token| match token {
        Token::Text("&amp;") => "&",
        Token::Text("&lt;") => "<",
        Token::Text("&gt;") => ">",
        Token::Text("&nbsp;") => "\u{a0}",
        Token::Text(text) => text,
        Token::Tag("</td>" | "</th>") => " ",
        Token::Tag(tag) if is_break(tag) => "\n",
        Token::Tag(_) | Token::Image(_) => "",
    });
    let text: String = pieces.collect();
    text.lines().map(str::trim).filter(|line| !line.is_empty()).collect::<Vec<_>>().join("\n")
}

/// What `new` lacks that `old` has, and how many of each.
pub fn losses(old: &str, new: &str) -> Vec<(Loss, usize)> {
    let (old, new) = (canonical(old), canonical(new));
    let (old, new) = (tokens(&old), tokens(&new));
    let starting = |tokens: &[Token<'_>], start: &str| -> Vec<String> {
        let tags = tokens.iter().filter_map(|token| match token {
            Token::Tag(tag) | Token::Image(tag) => Some(*tag),
            Token::Text(_) => None,
        });
        tags.filter(|tag| tag.starts_with(start)).map(str::to_owned).collect()
    };
    [
        (Loss::Table, "<table"),
        (Loss::Image, "<img"),
        (Loss::Citation, "<span data-citation"),
        (Loss::Link, "<a "),
    ]
    .into_iter()
    .filter_map(|(loss, start)| {
        let (had, has) = (starting(&old, start), starting(&new, start));
        let kept: HashSet<_> = has.iter().collect();
        let lost = had
            .iter()
            .filter(|tag| !kept.contains(tag))
            .count()
            .max(had.len().saturating_sub(has.len()));
        (lost > 0).then_some((loss, lost))
    })
    .collect()
}

/// Whether `new` no longer refers to an image that is stored with the note. Zotero's editor deletes such images.
pub fn drops_stored_image(old: &str, new: &str) -> bool {
    static KEY: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r#"data-attachment-key="[0-9A-Z]{8}""#).expect("a valid pattern")
    });
    if !KEY.is_match(old) {
        return false;
    }
    // A key that is left in a comment or in the text keeps no image.
    let new = canonical(new);
    let images = tokens(&new).into_iter().filter_map(|token| match token {
        Token::Image(tag) => KEY.find(tag),
        Token::Tag(_) | Token::Text(_) => None,
    });
    let kept: HashSet<_> = images.map(|key| key.as_str()).collect();
    KEY.find_iter(old).any(|key| !kept.contains(key.as_str()))
}

/// Whether a long text loses a quarter of its length, or keeps under three fifths of its wording.
/// Wording is counted in runs of three characters, which needs no spaces.
pub fn is_rewrite(old_text: &str, new_text: &str) -> bool {
    let (old, new): (Vec<char>, Vec<char>) =
        (old_text.chars().collect(), new_text.chars().collect());
    let (had, has): (HashSet<_>, HashSet<_>) = (old.windows(3).collect(), new.windows(3).collect());
    old.len() >= LONG_NOTE
        && (new.len() * 4 <= old.len() * 3 || had.intersection(&has).count() * 5 < had.len() * 3)
}

/// Whether Zotero would store something that the prose leaves out: code, a comment or a remote resource.
pub fn hides_content(html: &str) -> bool {
    static HIDDEN: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r#"(?i)<(?:script|style|iframe|object|embed|link|meta|svg|template|!--)|<[^>]*(?:[\s/"']on[a-z]+\s*=|src\s*=\s*["']?(?:https?:)?//|javascript:|url\()"#).expect("a valid pattern")
    });
    HIDDEN.is_match(html)
}
