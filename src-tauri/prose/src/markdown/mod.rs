//! Notes as Markdown, both ways.
//!
//! The Markdown is GitHub's, as in a comment, where a line break is kept. Front matter and whatever
//! only looks like a tag stay as text. The HTML uses only what Zotero's editor keeps.

mod autolink;
mod blocks;
mod inline;
mod mask;
mod placeholder;
mod render;
mod restore;

pub use placeholder::UnknownPlaceholder;

use self::{placeholder::Placeholders, render::render};
use crate::html::{scan, tree};

/// The HTML of a note that replaces `old_html`, which is empty for a new note. The old note's
/// wrapper, and all that the Markdown leaves as [`from_html`] gave it, keep their bytes.
pub fn to_html(markdown: &str, old_html: &str) -> Result<String, UnknownPlaceholder> {
    let old = tree::parse(old_html);
    let (body, placeholders) = (old.body(), Placeholders::of(&old));
    let read = blocks::each(&body.blocks(), &placeholders);
    if read.join("\n\n").trim_ascii() == markdown.trim_ascii() {
        return Ok(old_html.to_owned());
    }
    let new = render(markdown, &placeholders)?;
    if old_html.is_empty() {
        return Ok(new);
    }
    let unedited: Vec<_> =
        read.iter().map(|block| render(block, &placeholders).unwrap_or_default()).collect();
    let unedited: Vec<_> = unedited.iter().map(String::as_str).collect();
    let content = restore::content(body, &unedited, &tree::parse(&new).blocks());
    Ok([&old_html[..body.inner.start], &content, &old_html[body.inner.end..]].concat())
}

/// A note as Markdown. A citation reads `[(Oda, 2020)](cite:ID)`, an image `![alt](image:ID)` and
/// an annotation `[“its text”](highlight:ID)`. An ID depends only on the markup that it stands for.
pub fn from_html(html: &str) -> String {
    let note = tree::parse(html);
    blocks::each(&note.body().blocks(), &Placeholders::of(&note)).join("\n\n")
}

/// Whether a note's content is HTML: it starts with a block, and has no paragraphs of bare text.
pub fn is_html(content: &str) -> bool {
    let content = content.trim_start_matches('\u{feff}').trim();
    if !content.starts_with('<') {
        return false;
    }
    let note = tree::parse(content);
    let is_blank = |node: &tree::Node| node.text().is_some_and(|text| text.trim().is_empty());
    let is_preamble = |node: &tree::Node| matches!(node.name(), "!" | "meta" | "style" | "script");
    let first = note.children.iter().find(|node| !is_blank(node) && !is_preamble(node));
    let is_markdown = |node: &tree::Node| {
        let mut lines = node.html().split_inclusive('\n').skip(1);
        node.name().is_empty()
            && !is_blank(node)
            && lines.any(|line| line.ends_with('\n') && line.trim().is_empty())
    };
    first.is_some_and(tree::Node::is_block) && !note.children.iter().any(is_markdown)
}

/// The HTML to store for a note's content, which is HTML or else Markdown.
pub fn content_to_html(content: &str, old_html: &str) -> Result<String, UnknownPlaceholder> {
    // The Markdown of a note that is one irregular table starts with a tag too.
    let was_read = || {
        let start = content.find(">\n\n").map(|end| &content[..end + ">\n\n".len()]);
        start.is_some_and(|start| {
            !old_html.starts_with(start) && from_html(old_html).starts_with(start)
        })
    };
    if is_html(content) && !was_read() {
        Ok(keep_text(content))
    } else {
        to_html(content, old_html)
    }
}

/// `html`, with each `<` escaped that starts what only looks like a tag.
pub fn keep_text(html: &str) -> String {
    let (mut kept, mut copied) = (String::with_capacity(html.len()), 0);
    for tag in scan::in_html(html) {
        scan::push_as_text(&mut kept, &html[copied..tag.at.start]);
        copied = tag.at.end;
        kept += &html[tag.at];
    }
    scan::push_as_text(&mut kept, &html[copied..]);
    kept
}

/// `old_html` with `added_html` at its end, inside its wrapper. A wrapper of the addition's own is
/// left out, unless the old note is empty.
pub fn append(old_html: &str, added_html: &str) -> String {
    if old_html.is_empty() {
        return added_html.to_owned();
    }
    let added = &added_html[tree::parse(added_html).body().inner.clone()];
    let (before, after) = old_html.split_at(tree::parse(old_html).body().inner.end);
    let is_parted = added.is_empty() || added.starts_with('<') || before.ends_with('\n');
    [before, if is_parted { "" } else { "\n" }, added, after].concat()
}

/// As [`append`], for Markdown, which may repeat placeholders of the old note.
pub fn append_markdown(old_html: &str, markdown: &str) -> Result<String, UnknownPlaceholder> {
    Ok(append(old_html, &render(markdown, &Placeholders::of(&tree::parse(old_html)))?))
}
