//! What Zotero does to a value between receiving and storing it.

use isbn::Isbn;
use jiff::Timestamp;
use unicode_normalization::UnicodeNormalization;

use crate::js;

/// A pattern that is compiled once.
macro_rules! pattern {
    ($source:literal) => {{
        static PATTERN: std::sync::LazyLock<regex::Regex> = std::sync::LazyLock::new(|| {
            regex::Regex::new($source).expect("the pattern is a valid literal")
        });
        &*PATTERN
    }};
}
pub(crate) use pattern;

/// The value stored for a field with this base name; `None` if Zotero silently keeps the old one.
pub fn field(base: &str, value: &str) -> Option<String> {
    let value = text(value);
    if matches!(base, "abstractNote" | "extra" | "annotationComment" | "annotationText")
        || value.is_empty()
    {
        return Some(value);
    }
    let value = pattern!(r"[\r\n]+").replace_all(&value, " ").into_owned();
    match base {
        "ISBN" => Some(isbns(&value).unwrap_or(value)),
        "accessDate" => access_date(&value),
        _ => Some(value),
    }
}

/// Trimmed and composed to NFC, like every field, tag and name.
pub fn text(text: &str) -> String {
    js::trim(text).nfc().collect()
}

/// Hyphenates a list of ISBNs, provided that every one of them is valid.
fn isbns(list: &str) -> Option<String> {
    let hyphenate = |word: &str| {
        let digits = word.replace('-', "").to_uppercase();
        let well_formed = pattern!(r"^(97[89][0-9]{10}|[0-9]{9}[0-9X])$").is_match(&digits);
        let isbn: Isbn = well_formed.then(|| digits.parse().ok())??;
        Some(isbn.hyphenate().ok()?.to_string())
    };
    let words = pattern!(r"\s*[,;]\s*|\s+").split(list);
    Some(words.map(hyphenate).collect::<Option<Vec<_>>>()?.join(" "))
}

/// A day, or a time in UTC written as in Zotero's item JSON.
fn access_date(value: &str) -> Option<String> {
    if pattern!(r"^[0-9]{4}-[0-9]{2}-[0-9]{2}$").is_match(value) {
        return value.parse::<jiff::civil::Date>().ok().map(|day| day.to_string());
    }
    let lacks_seconds = pattern!(r" [0-9]{2}(:[0-9]{2})?$").is_match(value);
    Some(format!("{:.0}", time(value).filter(|_| !lacks_seconds)?))
}

/// To the second. Without an offset it is in UTC.
pub fn time(value: &str) -> Option<Timestamp> {
    let time: Timestamp = value.parse().or_else(|_| format!("{value}Z").parse()).ok()?;
    Timestamp::from_second(time.as_second()).ok()
}

/// Notes are neither sanitised nor composed to NFC.
pub fn note(html: &str) -> String {
    let kept = |c: &char| !c.is_ascii_control() || matches!(c, '\t' | '\n' | '\r');
    let html: String = html.chars().filter(kept).collect();
    let html = js::trim(&html);
    let wrapper = pattern!(r#"(?s)^<div class="zotero-note znv[0-9]+">(.*)</div>$"#);
    wrapper.captures(html).map_or(html.to_owned(), |inside| inside[1].to_owned())
}

/// The first line of a note's text, at most 120 units long.
pub fn note_title(html: &str) -> String {
    let lines = pattern!(r"</(h[0-9]|p|div)>").replace_all(html, "$0\n");
    let lines = pattern!(r"<br\s*/?>").replace_all(&lines, " ");
    let text = pattern!(r"</?[A-Za-z!][^>]*>").replace_all(&lines, "");
    let opens_a_block = pattern!(r"^<[^>\n]+[^/]>\n").is_match(html);
    let text = if opens_a_block { js::trim(&text) } else { &text };
    let line = text.lines().next().unwrap_or_default();
    js::slice(&html_escape::decode_html_entities(line), 0, 120)
}

/// Tags become spaces, and entities stay as they are.
pub fn note_text(html: &str) -> String {
    js::collapse_spaces(
        &pattern!(r"(?is)<style.*?</style>|<script.*?</script>|<[^>]+>").replace_all(html, " "),
    )
}

pub fn year(date: &str) -> &str {
    let year = pattern!(r"(?-u:\b)(1[5-9]|2[01])[0-9]{2}(?-u:\b)");
    year.find(date).map_or("", |year| year.as_str())
}

/// What a reader sees of some HTML, on one line.
pub fn plain_text(html: &str) -> String {
    let joined = pattern!(r"</?(a|b|em|i|span|strong|sub|sup|u)(\s[^>]*)?>").replace_all(html, "");
    html_escape::decode_html_entities(&note_text(&joined)).into_owned()
}
