//! What people and agents type: references, dates, names, page ranges, identifiers and titles.

use std::sync::LazyLock;

use carrel_model::{Creator, Property, likeness, plain_title};

use crate::{
    flag_rules::{FIELDS, PIECES, is_judged_the_same_again},
    model_rules::names_only_what_it_says,
    spelling::{parts, spell},
};

pub static WORDING: LazyLock<Vec<&str>> = LazyLock::new(|| {
    let more =
        "https://doi.org/~978-0-306-40615-7~0028-0836~March ~月~令和~pp. ~–~xiv~Jr.~</i>~(~)";
    PIECES.split('~').chain(more.split('~')).collect()
});

/// A job of two rows. In the first, the old and the new value share their start and their end.
pub fn flags(bytes: &[u8]) {
    let Some((&choice, bytes)) = bytes.split_first() else { return };
    let text = spell(bytes, &WORDING);
    let [start, old, new, end, other] = parts(&text);
    let [old, new] = [old, new].map(|middle| [start, middle, end].concat());
    let field = FIELDS[usize::from(choice) % FIELDS.len()];
    is_judged_the_same_again(field, &[(&old, &new), (other, start)]);
}

pub fn typed(bytes: &[u8]) {
    let pieces = r#"zotero://select/~library/~items/~collections/~groups/5/~ABCD2345~2020-03-05~ 10:11:12~T10:11:12~+02:00~Z~#ffd400~<div class="zotero-note znv1">~</div>~10.5555/~https://doi.org/~<i>~&amp;"#;
    let pieces: Vec<_> = pieces.split('~').chain(["\u{301}", "\u{feff}", "\u{85}"]).collect();
    let text = spell(bytes, &pieces);
    names_only_what_it_says(&text);
    // What is shown is what Zotero will hold, so it must not change when it is taken in again.
    let fields = ["title", "abstractNote", "date", "accessDate", "annotationColor"];
    let others = [Property::Note, Property::Name, Property::tag("")];
    for property in fields.map(Property::field).into_iter().chain(others) {
        let Some(Ok(value)) = property.accept(&text) else { continue };
        let again = property.accept(value.as_str()).and_then(Result::ok);
        assert_eq!(again, Some(value), "{property:?} {text:?}");
    }
    let letters = |text: &str| text.chars().filter(|it| it.is_alphanumeric()).count();
    assert_eq!(letters(&Creator::from_text(&text).listed_name()), letters(&text), "{text:?}");
    std::hint::black_box((likeness::doi(&text), likeness::title(&text), plain_title(&text)));
}
