//! What holds for any text, and the pieces to make texts of. The fuzzer uses these too.

use std::{collections::BTreeSet, sync::LazyLock};

use carrel_prose::{
    diff::{
        Grain, Span,
        note::{self, Labels, text},
        spans,
    },
    markdown::{from_html, keep_text, to_html},
};
use regex::Regex;

pub const CITATION: &str = r#"<span class="citation" data-citation="%7B%22a%22%7D">(<span class="citation-item">Oda, 2020</span>)</span>"#;
pub const HIGHLIGHT: &str =
    r#"<span class="highlight" data-annotation="%7B%7D">“wet <em>peat</em>”</span>"#;
pub const IMAGE: &str = r#"<img alt="" width="40" data-attachment-key="ABCD2345">"#;
/// Markdown, with `,` between the pieces.
pub const SYNTAX: &str = "\n,\n,\n\n,\n\n, , ,    ,\t,\r,# ,- ,1. ,> ,*,**,_,~~,`,\n```\n,$,$$,|,\n|-|\n,\n|-|-|\n,---,[,],]: ,[^,![,(,\\,<,>,</,<b ,<b>,</b>,<div>,</div>,<br>,<!--,-->,<?,<script>,&,=,\",[x] ,湿,🌱";
/// HTML, with `|` between the pieces.
pub const SOUP: &str = r#"<p>|</p>|<b>|</b>|<i>|<div>|</div>|<ul>|<li>|</ul>|<h1>|</h2>|<pre>|<br>|<hr>|<table>|<tr>|<td>|</td>|</table>|<caption>|<tfoot>|<a href="https://example.org/?a=>'">|<a href=javascript:x()>|</a>|<span data-citation='"><b>' onclick=x()>|<span class=link title=t>|</span>|<img src=x onerror=x()>|<ins>|</ins>|<del>|</del>|<script>|</script>|<style>|<svg>|<math>|<mtext>|<foreignObject>|<template>|<textarea>|<noscript>|<select>|<option>|<form>|<button>|<iframe>|<xmp>|<plaintext>|<!--|-->|<![CDATA[|<|>|"|&|&#0;|&nbsp;"#;

/// A word that is no part of any syntax, and can be told from every other.
pub fn word(number: usize) -> String {
    format!("w{number}é")
}

fn words(text: &str) -> BTreeSet<&str> {
    static WORD: LazyLock<Regex> = LazyLock::new(|| Regex::new("w[0-9]+é").unwrap());
    WORD.find_iter(text).map(|word| word.as_str()).collect()
}

/// The text of a note, and the values of its attributes.
fn text_and_values(html: &str) -> String {
    static VALUE: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r#"=\s*(?:"[^"]*"|'[^']*'|[^\s<>]*)"#).unwrap());
    static TAG: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r#"<[a-zA-Z](?:=\s*"[^"]*"|=\s*'[^']*'|[^>])*>"#).unwrap());
    let values = TAG.find_iter(html).flat_map(|tag| VALUE.find_iter(tag.as_str()));
    values.fold(text(html), |all, value| all + value.as_str())
}

pub fn markdown_keeps_words(markdown: &str) {
    // A placeholder is refused, since there is no old note.
    let Ok(html) = to_html(markdown, "") else {
        return assert!(markdown.contains(['(', '[', '<']) && markdown.contains([':', '&']));
    };
    // An `img` that would fetch something becomes a link, which has no width or class.
    static IMG: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r#"(?i)<img(?:"[^"]*"|'[^']*'|[^>])*>"#).unwrap());
    let written = IMG.replace_all(markdown, "");
    assert!(words(&written).is_subset(&words(&text_and_values(&html))), "{markdown:?}\n{html:?}");
}

/// In HTML, a comment or a script can hide words on purpose. What only looks like a tag cannot.
pub fn html_keeps_words(html: &str) {
    let kept = keep_text(html);
    assert_eq!(kept.replace("&lt;", "<"), html.replace("&lt;", "<"));
    let hides = ["-->", "<!doctype", "</script", "</style", "</template", "</title"];
    let may_hide = hides.iter().any(|end| html.to_lowercase().contains(end));
    let is_whole = words(html).is_subset(&words(&text_and_values(&kept)));
    assert!(may_hide || is_whole, "{html:?}\n{kept:?}");
}

/// Read as Markdown and written back, a note keeps its bytes. Edited, it keeps its words.
pub fn note_comes_back(old: &str) {
    let read = from_html(old);
    assert_eq!(to_html(&read, old).unwrap(), old);
    // A browser and Carrel can disagree on what broken markup hides.
    let views = [text(old), text(&keep_text(old))];
    let shown = &words(&views[0]) & &words(&views[1]);
    let longer = format!("END\n\n{read}");
    let edited = read.replace('é', "é+");
    for markdown in [&longer, &edited] {
        let new = match to_html(markdown, old) {
            Ok(new) => new,
            // The words of a citation or an image cannot be edited.
            Err(refused) if refused.placeholder.contains("é+") => continue,
            Err(refused) => panic!("{refused}\n{old:?}\n{markdown:?}"),
        };
        let (story, now) = (format!("\n{old:?}\n{markdown:?}\n{new:?}"), text(&new));
        assert!(shown.is_subset(&words(&now)), "{story}");
        assert!(markdown != &longer || new.contains("END"), "{story}");
    }
}

pub fn prose(old: &str, new: &str) -> String {
    note::prose(old, new, Labels { image: "Image" })
}

pub fn letters(html: &str) -> String {
    text(html).split_whitespace().collect()
}

/// The page's letters outside one kind of mark. Every tag on the way has to be a harmless one.
fn without(mark: &str, page: &str) -> String {
    static PIECE: LazyLock<Regex> = LazyLock::new(|| {
        let plain = "h[1-6]|p|br|hr|blockquote|pre|code|[uo]l|li|table|caption|thead|tbody|t[rhd]|strong|em|[bius]|strike|su[bp]|span|div|ins|del";
        let span = r#"<span class="image">Image</span>|<span class="citation">|<span class="link" title="[^"]*">"#;
        let fold =
            r#"<details class="unchanged" data-paragraphs="\d+"><summary></summary>|</details>"#;
        Regex::new(&format!("{span}|{fold}|</?(?:{plain})>|[^<]+")).unwrap()
    });
    let (mut open, mut kept, mut read) = (0, String::new(), 0);
    for piece in PIECE.find_iter(page).map(|piece| piece.as_str()) {
        read += piece.len();
        match piece.strip_prefix('<').and_then(|tag| tag.strip_suffix('>')) {
            Some(tag) if tag == mark => open += 1,
            Some(tag) if tag.strip_prefix('/') == Some(mark) => open -= 1,
            None if open == 0 => kept += piece,
            _ => {}
        }
    }
    assert_eq!(read, page.len(), "a tag that is not allowed: {page}");
    letters(&kept)
}

/// Without its insertions, a diff is the old text, and without its deletions the new one.
pub fn diff_shows_both(old: &str, new: &str) {
    let page = prose(old, new);
    let sides = [without("ins", &page), without("del", &page)];
    assert_eq!(sides, [letters(old), letters(new)], "\nold {old:?}\nnew {new:?}\npage {page:?}");
}

/// Each side is whole, and the unmarked parts agree.
pub fn spans_are_whole(old: &str, new: &str, grain: Grain) {
    let (before, after) = spans(old, new, grain);
    let join = |side: &[Span], all: bool| -> String {
        side.iter().filter(|span| all || !span.changed).map(|span| span.text.as_str()).collect()
    };
    assert_eq!([join(&before, true), join(&after, true)], [old, new]);
    assert_eq!(join(&before, false), join(&after, false));
}
