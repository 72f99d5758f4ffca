//! A note's diff, without its insertions, is the old text, and without its deletions the new one.

use fastrand::Rng;

use crate::{
    rules::{SOUP, diff_shows_both},
    seeds::seeds,
};

const WORDS: [&str; 9] = ["soil ", "moss ", "peat", " ", "\n", "湿地", "🌱", "&lt;b&gt;", "&amp;"];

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

#[test]
fn an_edited_note_shows_both_texts_whole_and_in_order() {
    for seed in seeds(0..200) {
        let mut edits = Rng::with_seed(!seed);
        let mut version = || document(&mut Rng::with_seed(seed), &mut edits, 2);
        diff_shows_both(&version(), &version());
    }
}

#[test]
fn so_does_broken_and_hostile_html() {
    for seed in seeds(0..500) {
        let [old, new] = soup(&mut Rng::with_seed(seed));
        diff_shows_both(&old, &new);
    }
}

#[test]
fn a_caption_stays_where_it_is() {
    diff_shows_both("", "<table><td>soil<caption>moss");
}
