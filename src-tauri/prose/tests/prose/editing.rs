//! A note read as Markdown and written back.

use carrel_prose::markdown::{append, append_markdown, content_to_html, from_html, to_html};
use regex::Regex;

use crate::rules::{CITATION, HIGHLIGHT, IMAGE};

fn note() -> String {
    format!(
        r#"<div data-citation-items="%5B%5D" data-schema-version="9"><h1>Fens</h1>
<p style="text-align: center">Read {HIGHLIGHT} {CITATION} <span style="color: #ff2020">first</span></p>
<p></p>
<p>{IMAGE}</p>
<ul>
<li>
one&nbsp;<b>two</b>
</li>
<li>
three
</li>
</ul>
<table>
<tbody>
<tr>
<td data-colwidth="90">
<p>depth</p>
</td>
<td>
<p dir="rtl">4</p>
</td>
</tr>
</tbody>
</table>
</div>"#
    )
}

#[test]
fn a_note_reads_as_short_markdown() {
    let read = from_html(&note());
    assert_eq!(
        Regex::new(r":[0-9a-f]{6}\)").unwrap().replace_all(&read, ":ID)"),
        "# Fens\n\nRead [“wet peat”](highlight:ID) [(Oda, 2020)](cite:ID) <span style=\"color: #ff2020\">first</span>\n\n\
         ![](image:ID)\n\n- one\u{a0}**two**\n- three\n\n| depth | 4 |\n|-|-|"
    );
}

#[test]
fn an_edit_changes_only_its_own_words() {
    let note = note();
    for word in ["Fens", "Read", "first", "three", "depth"] {
        let edited = to_html(&from_html(&note).replace(word, "new"), &note).unwrap();
        assert_eq!(edited, note.replace(word, "new"));
    }
}

#[test]
fn blocks_can_move_go_and_come() {
    let old = "<p dir=rtl>a</p><P>b</P><p class=x>c</p>";
    assert_eq!(
        to_html("c\n\n# n\n\na", old).unwrap(),
        "<p class=x>c</p><h1>n</h1>\n<p dir=rtl>a</p>"
    );
    let twins = "<p id=1>a</p><p id=2>a</p><p id=3>a</p>";
    assert_eq!(to_html("b\n\na\n\na", twins).unwrap(), twins.replacen(">a", ">b", 1));
}

#[test]
fn an_irregular_table_is_edited_as_markdown_too() {
    let old = format!("<table><tr><td colspan=2><p>old {CITATION}</p></td></tr></table>");
    let edited = content_to_html(&from_html(&old).replace("old", "new"), &old).unwrap();
    assert_eq!(edited, old.replace("old", "new"));
}

#[test]
fn a_placeholder_cannot_be_repeated_without_end() {
    let old = format!(r#"<img src="data:image/png,{}">"#, "A".repeat(100_000));
    assert!(to_html(&from_html(&old).repeat(3), &old).is_ok());
    assert!(to_html(&from_html(&old).repeat(700), &old).is_err());
}

#[test]
fn a_placeholder_must_be_the_old_notes() {
    let (note, read) = (note(), from_html(&note()));
    assert_eq!(to_html("a [b](cite:0)", &note).unwrap_err().placeholder, "[b](cite:0)");
    assert!(to_html(&read, &note.replace("%22a", "%22b")).is_err());
    assert!(to_html(&read.replace("2020)", "2020, p. 4)"), &note).is_err());
    let reworded = to_html(&read.replace("wet peat", "wet…"), &note).unwrap();
    assert_eq!(reworded, note.replace("wet <em>peat</em>", "wet…"));
}

#[test]
fn an_addition_goes_inside_the_wrapper() {
    let note = note();
    let with = |added: &str| note.replace("</div>", &format!("{added}</div>"));
    assert_eq!(append(&note, "<p>z</p>"), with("<p>z</p>"));
    assert_eq!(append(&note, r#"<div data-schema-version="8"><p>z</p></div>"#), with("<p>z</p>"));
    let cited = append_markdown(&note, &from_html(CITATION)).unwrap();
    assert_eq!(cited, with(&format!("<p>{CITATION}</p>")));
    assert_eq!(append("<div>a</div>", "<p>z</p>"), "<div>a</div><p>z</p>");
    assert_eq!(append("a", "z"), "a\nz");
}
