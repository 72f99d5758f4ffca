//! No word is lost, and what is not edited does not change.

use carrel_prose::markdown::{append, content_to_html, from_html, to_html};
use fastrand::Rng;

use crate::{
    rules::{self, CITATION, HIGHLIGHT, IMAGE, SOUP, SYNTAX, letters, word},
    seeds::seeds,
};

const TEXT: &str = "a,b c, , ,湿,1.,2) ,#,-,+,=,*,**,_,~,`,$,|,[,],(,),!,\\,&lt;,&lt;b&gt;,&lt;/b&gt;,&gt;,&amp;,&amp;lt;,&nbsp;,:,.,\",5";

/// Pieces of `syntax` between numbered words.
fn soup(rng: &mut Rng, syntax: &[&str]) -> String {
    let mut soup = String::new();
    for number in 0..rng.usize(1..12) {
        (0..rng.usize(..4)).for_each(|_| soup += *rng.choice(syntax).unwrap());
        soup += &word(number);
    }
    soup
}

/// Reports the shortest few of the failures.
fn check(usual: u64, failure: impl Fn(&mut Rng) -> Option<String>) {
    let mut failures: Vec<_> =
        seeds(0..usual).filter_map(|seed| failure(&mut Rng::with_seed(seed))).collect();
    failures.sort_by_key(String::len);
    assert!(
        failures.is_empty(),
        "{} failed:\n{}",
        failures.len(),
        failures[..failures.len().min(6)].join("\n\n")
    );
}

#[test]
fn markdown_loses_no_word() {
    let syntax: Vec<_> = SYNTAX.split(',').collect();
    seeds(0..1_000)
        .for_each(|seed| rules::markdown_keeps_words(&soup(&mut Rng::with_seed(seed), &syntax)));
}

#[test]
fn a_link_within_an_images_words_keeps_its_target() {
    for markdown in ["![*[a](b 'c')*](x)", "![[a][1]](x)\n\n[1]: b 'c'", "![![[a](b)](c)](x)"] {
        assert_eq!(to_html(markdown, "").unwrap(), r#"<p><a href="x">a b c</a></p>"#, "{markdown}");
    }
}

#[test]
fn html_loses_no_word() {
    let syntax: Vec<_> = "<,>,</,<b ,<a ,<i>,</i>,<p>,<br>,<!,<?,<!--x, ,&,=,/,<title>,<script>"
        .split(',')
        .collect();
    seeds(0..500)
        .for_each(|seed| rules::html_keeps_words(&soup(&mut Rng::with_seed(seed), &syntax)));
}

fn inline(rng: &mut Rng, marks: &[(&str, &str)]) -> String {
    let texts: Vec<_> = TEXT.split(',').collect();
    let piece = |rng: &mut Rng| match rng.u8(..12) {
        0..3 if !marks.is_empty() => {
            let index = rng.usize(..marks.len());
            let (start, end) = marks[index];
            format!("{start}{}{end}", inline(rng, &marks[index + 1..]))
        }
        3 if !marks.is_empty() => {
            let math = r#"<span class="math">$a_1|b$</span>"#;
            rng.choice([CITATION, HIGHLIGHT, IMAGE, math, "<br>"]).unwrap().to_owned()
        }
        _ => (*rng.choice(&texts).unwrap()).to_owned(),
    };
    (0..rng.usize(1..5)).map(|_| piece(rng)).collect()
}

/// Blocks as Zotero's editor writes them. Each paragraph has a word to edit.
fn blocks(rng: &mut Rng, depth: usize) -> String {
    const MARKS: [(&str, &str); 7] = [
        (r#"<a href="https://a.org/?b&amp;c">"#, "</a>"),
        ("<strong>", "</strong>"),
        ("<em>", "</em>"),
        (r#"<span style="text-decoration: line-through">"#, "</span>"),
        (r#"<span style="color: #ff2020">"#, "</span>"),
        ("<sub>", "</sub>"),
        ("<code>", "</code>"),
    ];
    let many = |rng: &mut Rng, tag: &str, times: usize| -> String {
        (0..times).map(|_| format!("<{tag}>\n{}</{tag}>\n", blocks(rng, depth - 1))).collect()
    };
    let block = |rng: &mut Rng| {
        let times = rng.usize(1..3);
        match rng.u8(..if depth == 0 { 8 } else { 12 }) {
            0 => format!("<h2>EDIT {}</h2>\n", inline(rng, &[])),
            1 => format!("<pre>EDIT\n\n{}</pre>\n", inline(rng, &[])),
            2 => rng
                .choice(["<hr>\n", "<p></p>\n", "<pre class=\"math\">$$a\n- b$$</pre>\n"])
                .unwrap()
                .to_owned(),
            3 => format!("<p dir=\"rtl\">EDIT {}</p>\n", inline(rng, &MARKS)),
            8 => format!("<ul>\n{}</ul>\n", many(rng, "li", times)),
            9 => format!("<ol>\n{}</ol>\n", many(rng, "li", times)),
            10 => format!("<blockquote>\n<p>EDIT</p>\n{}</blockquote>\n", blocks(rng, depth - 1)),
            11 => format!(
                "<table>\n<tbody>\n<tr>\n{}</tr>\n</tbody>\n</table>\n",
                many(rng, "td", times)
            ),
            _ => format!("<p>{} EDIT {}</p>\n", inline(rng, &MARKS), inline(rng, &MARKS)),
        }
    };
    (0..rng.usize(1..3)).map(|_| block(rng)).collect()
}

fn note(rng: &mut Rng) -> String {
    let depth = rng.usize(..3);
    format!(r#"<div data-schema-version="9">{}</div>"#, blocks(rng, depth))
}

#[test]
fn a_new_paragraph_leaves_every_old_byte() {
    check(300, |rng| {
        let note = note(rng);
        let read = from_html(&note);
        assert_eq!(to_html(&read, &note).unwrap(), note);
        let written = to_html(&format!("{read}\n\n# z"), &note).unwrap();
        (written != append(&note, "<h1>z</h1>\n"))
            .then(|| format!("{note:?}\n{read:?}\n{written:?}"))
    });
}

#[test]
fn an_edit_of_every_paragraph_keeps_text_marks_and_placeholders() {
    let kept = [
        CITATION, HIGHLIGHT, IMAGE, "<strong>", "<em>", "<sub>", "<code>", "<a ", "<li>", "<td>",
        "<br>", "<pre", "rtl", "math", "#ff2020",
    ];
    check(300, |rng| {
        let note = note(rng);
        let read = from_html(&note);
        let written = to_html(&read.replace("EDIT", "DONE"), &note).unwrap();
        let is_same = letters(&written) == letters(&note.replace("EDIT", "DONE"))
            && kept
                .iter()
                .all(|markup| written.matches(markup).count() == note.matches(markup).count());
        (!is_same).then(|| format!("{note:?}\n{read:?}\n{written:?}"))
    });
}

#[test]
fn broken_html_comes_back_as_it_was() {
    let syntax: Vec<_> = SOUP.split('|').chain(SYNTAX.split(',')).chain([CITATION]).collect();
    for seed in seeds(0..500) {
        let rng = &mut Rng::with_seed(seed);
        let (old, other) = (soup(rng, &syntax), soup(rng, &syntax));
        rules::note_comes_back(&old);
        assert!(content_to_html(&other, &old).is_ok(), "{other:?}");
    }
}

#[test]
fn deep_nesting_keeps_its_text() {
    for start in ["<blockquote>", "<ul><li>", "<table><tr><td>", "<p><b>", "> ", "- ", "[", "*a "] {
        let deep = start.repeat(3_000) + "peat";
        assert!(to_html(&deep, "").unwrap().contains("peat"), "{start}");
        let edited = to_html(&from_html(&deep).replace("peat", "moss"), &deep).unwrap();
        assert!(edited.contains("moss"), "{start}");
    }
}
