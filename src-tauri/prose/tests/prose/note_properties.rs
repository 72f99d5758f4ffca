//! A note's diff, without its insertions, is the old text, and without its deletions the new one.

use std::sync::LazyLock;

use carrel_prose::diff::note::text;
use fastrand::Rng;
use regex::Regex;

use crate::{notes::prose, seeds::seeds};

const WORDS: [&str; 9] = ["soil ", "moss ", "peat", " ", "\n", "湿地", "🌱", "&lt;b&gt;", "&amp;"];
pub const SOUP: &str = r#"<p>|</p>|<b>|</b>|<i>|<div>|</div>|<ul>|<li>|</ul>|<h1>|</h2>|<pre>|<br>|<hr>|<table>|<tr>|<td>|</td>|</table>|<caption>|<tfoot>|<a href="https://example.org/?a=>'">|<a href=javascript:x()>|</a>|<span data-citation='"><b>' onclick=x()>|<span class=link title=t>|</span>|<img src=x onerror=x()>|<ins>|</ins>|<del>|</del>|<script>|</script>|<style>|<svg>|<math>|<mtext>|<foreignObject>|<template>|<textarea>|<noscript>|<select>|<option>|<form>|<button>|<iframe>|<xmp>|<plaintext>|<!--|-->|<![CDATA[|<|>|"|&|&#0;|&nbsp;"#;

/// A note as Zotero's editor writes it. The same `shape` gives the same note, but for what `edits` changes.
fn document(shape: &mut Rng, edits: &mut Rng, depth: usize) -> String {
    let mut html = String::new();
    for _ in 0..shape.usize(1..4) {
        let mut own = shape.fork();
        match edits.u8(..12) {
            0 => continue,
            1 => own = edits.fork(),
            _ => {}
        }
        let kind = if depth == 0 { 0 } else { own.u8(..10) };
        let (lines, cells) = (own.usize(1..4), own.usize(1..3));
        let mut inner = |tag: &str, times: usize| -> String {
            (0..times)
                .map(|_| format!("<{tag}>{}</{tag}>", document(&mut own, edits, depth - 1)))
                .collect()
        };
        html += &match kind {
            1 | 2 => inner("p", 1),
            3 => inner("strong", 1),
            4 => inner("blockquote", 1),
            5 => format!("<ul>\n{}\n</ul>", inner("li", lines)),
            6 => {
                let rows: String =
                    (0..lines).map(|_| format!("<tr>{}</tr>\n", inner("td", cells))).collect();
                format!("<table>{rows}</table>")
            }
            _ => (0..lines).map(|_| own.choice(WORDS).unwrap()).collect(),
        };
    }
    html
}

fn soup(rng: &mut Rng) -> [String; 2] {
    let pieces: Vec<_> = SOUP.split('|').chain(WORDS.repeat(5)).collect();
    let old: Vec<_> = (0..rng.usize(..24)).map(|_| *rng.choice(&pieces).unwrap()).collect();
    let new =
        old.iter().map(|kept| if rng.u8(..5) == 0 { *rng.choice(&pieces).unwrap() } else { kept });
    [old.concat(), new.collect()]
}

fn letters(html: &str) -> String {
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

fn check(old: &str, new: &str) {
    let page = prose(old, new);
    let sides = [without("ins", &page), without("del", &page)];
    assert_eq!(sides, [letters(old), letters(new)], "\nold {old:?}\nnew {new:?}\npage {page:?}");
}

#[test]
fn an_edited_note_shows_both_texts_whole_and_in_order() {
    for seed in seeds(0..200) {
        let mut edits = Rng::with_seed(!seed);
        let mut version = || document(&mut Rng::with_seed(seed), &mut edits, 2);
        check(&version(), &version());
    }
}

#[test]
fn so_does_broken_and_hostile_html() {
    for seed in seeds(0..500) {
        let [old, new] = soup(&mut Rng::with_seed(seed));
        check(&old, &new);
    }
}

#[test]
fn a_caption_stays_where_it_is() {
    check("", "<table><td>soil<caption>moss");
}
