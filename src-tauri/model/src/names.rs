//! The names that people give to agents and connections, which must not look like one another.

use unicode_normalization::UnicodeNormalization;

/// The messages that hold Carrel's own names, in every language.
const SOURCES: [&str; 6] = [
    include_str!("../../../locales/en/desk/connections.ftl"),
    include_str!("../../../locales/en/desk/model.ftl"),
    include_str!("../../../locales/ja/desk/connections.ftl"),
    include_str!("../../../locales/ja/desk/model.ftl"),
    include_str!("../../../locales/zh-Hans/desk/connections.ftl"),
    include_str!("../../../locales/zh-Hans/desk/model.ftl"),
];

/// The names whose message ids start with `prefix`, in every language.
pub fn own(prefix: &str) -> impl Iterator<Item = &'static str> {
    let lines = SOURCES.into_iter().flat_map(str::lines);
    lines.filter_map(move |line| Some(line.strip_prefix(prefix)?.split_once(" = ")?.1))
}

/// Whether they differ only in case, width, spaces and punctuation.
pub fn look_alike(one: &str, other: &str) -> bool {
    let letters = |name: &str| -> String {
        name.nfkc().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
    };
    let first = letters(one);
    one == other || (!first.is_empty() && first == letters(other))
}

/// `name`, or else the first of "name 2", "name 3"… that looks like none that is `taken`.
pub fn unused(name: &str, taken: &[String]) -> String {
    let (mut free, mut number) = (name.to_owned(), 1);
    while taken.iter().any(|other| look_alike(&free, other)) {
        number += 1;
        free = format!("{name} {number}");
    }
    free
}
