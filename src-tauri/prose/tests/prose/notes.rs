//! Two notes compared.

use carrel_prose::diff::note::{
    self, Labels, Loss, drops_stored_image, hides_content, is_rewrite, losses,
};

use crate::rules::prose;

const RICH: &str = r#"<p>See <a href="https://example.org/a">this</a> <span class="citation" data-citation="x">(Oda)</span></p><table><tr><td>4</td></tr></table><img data-attachment-key="ABCD2345">"#;

#[test]
fn changes_stand_in_place() {
    assert_eq!(
        prose(
            "<p>Plots recover <b>slowly</b>.</p><p>Gone</p>",
            "<p>Plots recover <b>fast</b>.</p>"
        ),
        "<p>Plots recover <b><del>slowly</del><ins>fast</ins></b>.</p><p><del>Gone</del></p>"
    );
}

#[test]
fn deleted_cells_stay_in_their_table_and_in_order() {
    let table = |rows: &str| format!("<table><tbody><tr><td>{rows}</td></tr></tbody></table>");
    let (both, first) = (table("a</td></tr><tr><td>b"), table("a"));
    assert_eq!(prose(&both, &first), table("a</td></tr><tr><td><del>b</del>"));
    let (old, new) = (table("a") + "b" + &table("c"), table("a</td></tr><tr><td>c") + "d");
    let page = prose(&old, &new);
    assert!(page.find(">a<") < page.find(">b<"), "{page}");
}

#[test]
fn unrelated_notes_stand_one_after_the_other() {
    let words =
        |from: usize| (from..from + 300).map(|n| format!("w{n}")).collect::<Vec<_>>().join(" ");
    let note = |from: usize| format!("<p>{} and {}</p>", words(from), words(from + 300));
    let whole = |from: usize, mark: &str| {
        note(from)
            .replace("<p>", &format!("<p><{mark}>"))
            .replace("</p>", &format!("</{mark}></p>"))
    };
    assert_eq!(prose(&note(0), &note(1_000)), whole(0, "del") + &whole(1_000, "ins"));
    assert_eq!(
        prose(&note(0), &note(0).replace("w7 ", "new ")).matches("<del>w7</del>").count(),
        1
    );
}

#[test]
fn the_same_words_as_plain_text_lose_everything_else() {
    assert_eq!(
        losses(RICH, "See this (Oda) 4"),
        [(Loss::Table, 1), (Loss::Image, 1), (Loss::Citation, 1), (Loss::Link, 1)]
    );
    assert!(losses(RICH, RICH).is_empty());
    assert!(drops_stored_image(RICH, "See this") && !drops_stored_image(RICH, RICH));
    assert!(drops_stored_image(RICH, r#"Was <!-- <img data-attachment-key="ABCD2345"> -->"#));
    assert!(!drops_stored_image(RICH, "<IMG data-attachment-key=ABCD2345>"));
}

#[test]
fn a_note_cannot_run_load_or_mark_anything() {
    let hostile = r#"<script>x()</script><img src="https://example.org/t.png" onerror="x()"><a href="javascript:x()">a</a><del>kept</del><p style="display:none">seen</p>"#;
    assert_eq!(
        prose(hostile, hostile),
        r#"<span class="image">Image</span><span>a</span>kept<p>seen</p>"#
    );
    assert!(hides_content(hostile) && !hides_content(RICH));
}

#[test]
fn a_rewrite_is_noticed_without_spaces() {
    let text = |from: u32| (from..from + 700).filter_map(char::from_u32).collect::<String>();
    assert!(is_rewrite(&text(0x4e00), &text(0x6e00)));
    assert!(!is_rewrite(&text(0x4e00), &text(0x4e10)));
}

#[test]
fn an_image_takes_the_callers_word_as_text() {
    let page = note::prose("", "<img src=x>", Labels { image: "<画像>" });
    assert_eq!(page, r#"<ins><span class="image">&lt;画像&gt;</span></ins>"#);
}

#[test]
fn long_unchanged_runs_fold_around_a_change() {
    let lines = |from: u8, to: u8| (from..=to).map(|n| format!("<p>w{n}</p>")).collect::<String>();
    let old = format!("<div>{}</div>", lines(1, 11));
    let fold = r#"<details class="unchanged" data-paragraphs="4"><summary></summary>"#;
    let around = |changed: &str| {
        format!(
            "<div><p>w1</p>{fold}{}</details><p>w6</p>{changed}{}</div>",
            lines(2, 5),
            lines(8, 11)
        )
    };
    assert_eq!(prose(&old, &old.replace("w7", "x")), around("<p><del>w7</del><ins>x</ins></p>"));
    assert_eq!(prose(&old, &old.replace("w7", "<b>w7</b>")), around("<p><b>w7</b></p>"));
    assert_eq!(prose(&old, &old), old);
}
