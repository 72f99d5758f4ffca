//! Notes: Markdown both ways, HTML, and the diff.

use std::sync::LazyLock;

use carrel_prose::{
    diff::{Grain, note},
    markdown::{append, content_to_html},
};

use crate::{
    prose_rules::{self as rules, CITATION, HIGHLIGHT, IMAGE, SOUP, SYNTAX},
    spelling::{parts, spell},
};

pub static MARKDOWN: LazyLock<Vec<&str>> = LazyLock::new(|| {
    let more = ["](", ")", "[^a]", "[^a]: ", "[a]: ", "https://a.org/", "---\na: ", "\n---\n"];
    SYNTAX.split(',').chain(more).collect()
});
pub static HTML: LazyLock<Vec<&str>> = LazyLock::new(|| {
    let more = r#"<ol>|</li>|</pre>|</tr>|</i>|<code>|</code>|<blockquote>|</blockquote>|<span class="math">|<pre class="math">|<div data-schema-version="9">|<a href="|">"#;
    SOUP.split('|').chain(more.split('|')).chain([CITATION, HIGHLIGHT, IMAGE]).collect()
});

pub fn markdown(bytes: &[u8]) {
    rules::markdown_keeps_words(&spell(bytes, &MARKDOWN));
}

pub fn html(bytes: &[u8]) {
    rules::html_keeps_words(&spell(bytes, &HTML));
}

pub fn note(bytes: &[u8]) {
    let text = spell(bytes, &HTML);
    let [old, other] = parts(&text);
    rules::note_comes_back(old);
    append(old, &content_to_html(other, old).unwrap_or_default());
}

/// The two versions share their start and their end.
pub fn diff(bytes: &[u8]) {
    let text = spell(bytes, &HTML);
    let [start, old, new, end] = parts(&text);
    let [old, new] = [old, new].map(|middle| [start, middle, end].concat());
    rules::diff_shows_both(&old, &new);
    rules::spans_are_whole(&old, &new, [Grain::Word, Grain::Character][bytes.len() % 2]);
    assert!(note::losses(&old, &old).is_empty());
}
