//! The colours of annotations.

/// Those of Zotero's reader.
pub const NAMED: [(&str, &str); 8] = [
    ("yellow", "#ffd400"),
    ("red", "#ff6666"),
    ("green", "#5fb236"),
    ("blue", "#2ea8e5"),
    ("purple", "#a28ae5"),
    ("magenta", "#e56eee"),
    ("orange", "#f19837"),
    ("gray", "#aaaaaa"),
];

/// A name or a code, as Zotero stores it.
pub fn code(given: &str) -> Option<String> {
    let given = given.to_lowercase().replace("grey", "gray");
    let is_hex = |it: &str| it.len() == 6 && it.bytes().all(|it| it.is_ascii_hexdigit());
    match NAMED.iter().find(|(name, _)| *name == given) {
        Some((_, code)) => Some((*code).to_owned()),
        None => given.strip_prefix('#').is_some_and(is_hex).then_some(given),
    }
}
