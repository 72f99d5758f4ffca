//! New notes from Markdown and from HTML.

use carrel_prose::markdown::{content_to_html, is_html, keep_text, to_html};

/// Compares without the line breaks that follow tags.
fn check(cases: &[(&str, &str)]) {
    let wrong = cases.iter().filter_map(|(markdown, expected)| {
        let html = to_html(markdown, "").unwrap().replace(">\n", ">");
        (html != *expected).then(|| format!("{markdown:?}\n  gave {html}\n  not  {expected}\n"))
    });
    let wrong: String = wrong.collect();
    assert!(wrong.is_empty(), "{wrong}");
}

#[test]
fn markdown_becomes_what_the_editor_stores() {
    check(&[
        ("", ""),
        (
            "## Findings\n\n- **Peat** held",
            "<h2>Findings</h2><ul><li><strong>Peat</strong> held</li></ul>",
        ),
        ("one\r\ntwo<br>\nthree", "<p>one<br>two<br>three</p>"),
        ("~~no~~", r#"<p><span style="text-decoration: line-through">no</span></p>"#),
        ("- [ ] a\n- [x] b", "<ul><li>☐ a</li><li>☑ b</li></ul>"),
        (
            "|a|\n|-:|",
            r#"<table><tbody><tr><th><p style="text-align: right">a</p></th></tr></tbody></table>"#,
        ),
        ("a[^n]\n\n[^n]: b", "<p>a<sup>[n]</sup></p><p><sup>[n]</sup> b</p>"),
        ("$a<b$", r#"<p><span class="math">$a&lt;b$</span></p>"#),
        ("so\n$$\nx^2\n$$\nholds", r#"<p>so</p><pre class="math">$$x^2$$</pre><p>holds</p>"#),
        ("```math\nx\n```", r#"<pre class="math">$$x$$</pre>"#),
        ("# On $x$", "<h1>On $x$</h1>"),
        ("```rust\nVec<T>\n```", "<pre>Vec&lt;T&gt;</pre>"),
        ("[`f`](https://a.org)", r#"<p><a href="https://a.org">f</a></p>"#),
        ("CO<sub>2</sub> **rose**", "<p>CO<sub>2</sub> <strong>rose</strong></p>"),
    ]);
}

#[test]
fn addresses_and_remote_images_become_links() {
    check(&[
        (
            "(https://a.org/x_(y)).",
            r#"<p>(<a href="https://a.org/x_(y)">https://a.org/x_(y)</a>).</p>"#,
        ),
        ("www.a.org。次", r#"<p><a href="http://www.a.org">www.a.org</a>。次</p>"#),
        ("<o@a.org>", r#"<p><a href="mailto:o@a.org">o@a.org</a></p>"#),
        ("![Map](https://a.org/m.png)", r#"<p><a href="https://a.org/m.png">Map</a></p>"#),
        ("a <img src=//a.org/m>", r#"<p>a <a href="//a.org/m">//a.org/m</a></p>"#),
    ]);
}

#[test]
fn what_only_looks_like_markup_stays() {
    check(&[
        ("Holds if a<b and c>d & dry", "<p>Holds if a&lt;b and c&gt;d &amp; dry</p>"),
        (
            "List<String> Box<S> <std::vec>",
            "<p>List&lt;String&gt; Box&lt;S&gt; &lt;std::vec&gt;</p>",
        ),
        ("<your name>\n**x**", "<p>&lt;your name&gt;<br><strong>x</strong></p>"),
        ("a <b> tag, `</b>`", "<p>a &lt;b&gt; tag, <code>&lt;/b&gt;</code></p>"),
        (
            "<!-- a -->\n<script>b</script>",
            "<p>&lt;!-- a --&gt;<br>&lt;script&gt;b&lt;/script&gt;</p>",
        ),
        ("---\ntitle: Fens\n---\n# A", "<pre>---\ntitle: Fens\n---</pre><h1>A</h1>"),
        ("$5-$10, $3 or $4", "<p>$5-$10, $3 or $4</p>"),
        ("3~5 and 7~9, ~2 or ~4", "<p>3~5 and 7~9, ~2 or ~4</p>"),
    ]);
}

#[test]
fn so_does_what_markdown_would_drop() {
    check(&[
        ("[1]: Smith", "<p>[1]: Smith</p>"),
        ("[a]\n\n[a]: /x\n[a]: /y", r#"<p><a href="/x">a</a></p><p><a href="/x">a</a>: /y</p>"#),
        ("[^1]: unused", "<p><sup>[1]</sup> unused</p>"),
        (
            "|a|\n|-|\n|b|c|",
            "<table><tbody><tr><th><p>a</p></th></tr><tr><td><p>b | c</p></td></tr></tbody></table>",
        ),
        ("1999. a\n2005. b", r#"<ol start="1999"><li>a</li></ol><ol start="2005"><li>b</li></ol>"#),
        ("1. a\n1. b\n1. c", "<ol><li>a</li><li>b</li><li>c</li></ol>"),
    ]);
}

#[test]
fn html_is_told_from_markdown() {
    for html in [
        "<p>x</p>",
        r#"<div data-schema-version="9">…"#,
        "<h1>T</h1>text",
        "\n<!-- a --><P>x</P>\n\n<p>y</p>",
    ] {
        assert!(is_html(html), "{html}");
        assert_eq!(content_to_html(html, "<p>old</p>").unwrap(), html);
    }
    for markdown in [
        "",
        "Holds if a<b and c>d & dry",
        "## F\n\n- **P**",
        "CO<sub>2</sub> **rose**",
        "<your name>",
        "<b>A</b> *b*",
        "<h1>T</h1>\n\n- a",
    ] {
        assert!(!is_html(markdown), "{markdown}");
    }
}

#[test]
fn html_keeps_its_words_and_all_else() {
    assert_eq!(keep_text("<p>if a<b and c>d</p>"), "<p>if a&lt;b and c>d</p>");
    assert_eq!(keep_text("<p>Box<S>, <title> x<y</p>"), "<p>Box&lt;S>, &lt;title> x&lt;y</p>");
    assert_eq!(keep_text("<p>a <!-- b</p>"), "<p>a &lt;!-- b</p>");
    let real = r#"<ul><li>1 < 2 <3 & <A HREF=/x title='<b>'>a</A><br/><li><b>b</ul><script>a<b</script><!-- <x> -->"#;
    assert_eq!(keep_text(real), real);
}
