//! Small pieces of the sentences that Carrel writes.

use carrel_common::{Text, text};

/// "a", "a and b", "a, b and c". For a handful of parts.
pub fn list(parts: &[Text]) -> Text {
    match parts {
        [] => Text::default(),
        [only] => only.clone(),
        [first, last] => text!("list-last", first, last),
        [first, rest @ ..] => text!("list-more", first, rest = list(rest)),
    }
}

/// Short enough to fit in a sentence.
pub fn shorten(text: &str) -> String {
    let more = if text.chars().nth(60).is_some() { "…" } else { "" };
    format!("{text:.60}{more}")
}

/// In quotation marks, and shortened.
pub fn quote(words: &str) -> Text {
    text!("thing-quoted", text = shorten(words))
}

pub fn items(n: usize) -> Text {
    text!("thing-item", n)
}

/// The name that is most like a misspelt one, if any is close.
pub fn nearest<'a>(given: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let given = format!("{given:.80}").to_lowercase();
    let likeness =
        |name: &str| strsim::normalized_damerau_levenshtein(&given, &name.to_lowercase());
    let close = known.into_iter().map(|name| (likeness(name), name)).filter(|(it, _)| *it >= 0.6);
    close.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, name)| name)
}
