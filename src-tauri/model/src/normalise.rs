//! What Zotero does to a value as it stores it.
//!
//! Proposed values are normalised before they are shown, so the diff is what the library will hold.

use std::sync::LazyLock;

use carrel_common::text::trim;
use regex::Regex;
use unicode_normalization::{UnicodeNormalization, is_nfc};

use crate::schema;

/// The length that Zotero's limits and offsets count.
pub fn utf16_len(text: &str) -> usize {
    text.chars().map(char::len_utf16).sum()
}

/// For tags and collection names.
pub fn name(text: &str) -> String {
    let text = trim(text);
    if text.is_ascii() || is_nfc(text) { text.to_owned() } else { text.nfc().collect() }
}

/// Zotero stores a date as the day that it took it for, then the text as it was typed.
pub fn split_date(stored: &str) -> Option<(&str, &str)> {
    static SORTABLE: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"^[0-9]{4}-(0[0-9]|1[0-2])-([0-2][0-9]|3[01]) ").expect("a valid pattern")
    });
    stored.split_once(' ').filter(|_| SORTABLE.is_match(stored) && !is_sql_time(stored))
}

pub fn field(field: &str, text: &str) -> String {
    let mut value = name(text);
    if !schema::is_multiline(field) {
        value =
            value.split(['\r', '\n']).filter(|line| !line.is_empty()).collect::<Vec<_>>().join(" ");
    }
    // Zotero takes such a prefix for its own sortable form of the date, and hides it.
    let mut typed = value.as_str();
    while schema::is_date(field)
        && let Some((_, rest)) = split_date(typed)
    {
        typed = trim(rest);
    }
    typed.to_owned()
}

fn is_sql_time(text: &str) -> bool {
    text.len() <= "2024-05-31 10:11:12".len()
        && jiff::civil::DateTime::strptime("%Y-%m-%d %H:%M:%S", text).is_ok()
}

/// An access date in the form that Zotero stores, or `None` for one that it would drop in silence.
pub fn access_date(text: &str) -> Option<String> {
    if text.is_empty() {
        return Some(String::new());
    }
    // Zotero takes these forms only with every digit written out.
    if let Ok(time) = jiff::civil::DateTime::strptime("%Y-%m-%d %H:%M:%S", text) {
        return (time.year() >= 0).then(|| time.strftime("%Y-%m-%d %H:%M:%S").to_string());
    }
    if let Ok(date) = jiff::civil::Date::strptime("%Y-%m-%d", text) {
        return (date.year() >= 0).then(|| date.to_string());
    }
    let instant: jiff::Timestamp = text.parse().ok()?;
    Some(instant.strftime("%Y-%m-%d %H:%M:%S").to_string())
}

pub fn note(html: &str) -> String {
    static WRAPPER: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r#"^<div class="zotero-note znv[0-9]+">"#).expect("a valid pattern")
    });
    let printable: String =
        html.chars().filter(|c| !c.is_ascii_control() || matches!(c, '\t' | '\n' | '\r')).collect();
    let mut html = trim(&printable);
    while let Some(inner) =
        WRAPPER.find(html).and_then(|start| html[start.end()..].strip_suffix("</div>"))
    {
        html = trim(inner);
    }
    html.to_owned()
}

/// Whether `stored` is `sent` with the hyphens that Zotero puts into a list of valid ISBNs.
pub fn is_hyphenated_isbn(sent: &str, stored: &str) -> bool {
    stored.contains('-') && valid_isbns(sent).is_some_and(|sent| Some(sent) == valid_isbns(stored))
}

/// Without their hyphens, or `None` if one of them is not valid.
pub fn valid_isbns(text: &str) -> Option<Vec<String>> {
    text.split(|c: char| c.is_whitespace() || c == ',' || c == ';')
        .filter(|part| !part.is_empty())
        .map(|part| Some(part.replace('-', "").to_uppercase()).filter(|isbn| checks_out(isbn)))
        .collect()
}

fn checks_out(isbn: &str) -> bool {
    let digits: Option<Vec<u32>> = isbn
        .char_indices()
        .map(|(at, c)| if (at, c, isbn.len()) == (9, 'X', 10) { Some(10) } else { c.to_digit(10) })
        .collect();
    let Some(digits) = digits else { return false };
    match digits.len() {
        10 => digits.iter().zip((1..=10).rev()).map(|(d, w)| d * w).sum::<u32>().is_multiple_of(11),
        13 => digits
            .iter()
            .zip([1, 3].iter().cycle())
            .map(|(d, w)| d * w)
            .sum::<u32>()
            .is_multiple_of(10),
        _ => false,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn fields_come_out_as_zotero_stores_them() {
        for (name, sent, stored) in [
            ("title", " Cafe\u{301}  au\tlait \u{a0}", "Café  au\tlait"),
            ("title", "One\nTwo\r\n\r\nThree", "One Two Three"),
            ("abstractNote", "\n One\r\n\r\nTwo \n", "One\r\n\r\nTwo"),
            ("date", "2020-03-00 March 2020", "March 2020"),
            ("date", "2020-03-05 10:11:12", "2020-03-05 10:11:12"),
            ("title", "2020-03-00 March 2020", "2020-03-00 March 2020"),
        ] {
            assert_eq!(field(name, sent), stored);
        }
    }

    #[test]
    fn notes_lose_their_wrapper_and_control_characters_only() {
        assert_eq!(
            note("<div class=\"zotero-note znv1\"><p>e\u{301}\u{7}\t</p></div>\n"),
            "<p>e\u{301}\t</p>"
        );
    }

    #[test]
    fn only_valid_isbns_count_as_hyphenated() {
        assert!(is_hyphenated_isbn("9780306406157, 0306406152", "978-0-306-40615-7 0-306-40615-2"));
        assert!(!is_hyphenated_isbn("9780306406158", "978-0-306-40615-8"));
        assert!(!is_hyphenated_isbn("", "978-0-306-40615-7"));
    }

    #[test]
    fn access_dates_are_stored_in_utc_or_refused() {
        assert_eq!(access_date("2024-05-01T12:00:00+02:00").unwrap(), "2024-05-01 10:00:00");
        assert_eq!(access_date("2024-5-1").unwrap(), "2024-05-01");
        assert_eq!(access_date("last Tuesday"), None);
    }
}
