//! Makes links of the bare addresses in a text.

use std::sync::LazyLock;

use html_escape::{encode_double_quoted_attribute, encode_text};
use regex::Regex;

pub fn push_linked(html: &mut String, text: &str) {
    static ADDRESS: LazyLock<Regex> = LazyLock::new(|| {
        // Chinese and Japanese put no space after an address.
        let web = r#"(?:(?:https?|zotero)://|www\.)[A-Za-z0-9][[!-~\p{Latin}]--[<>"]]*"#;
        let mail = r"[A-Za-z0-9][A-Za-z0-9._+-]*@[A-Za-z0-9-]+(?:\.[A-Za-z0-9-]+)+";
        Regex::new(&format!(r"(?-u:\b)(?:{web}|{mail})")).expect("a valid pattern")
    });
    let mut copied = 0;
    for found in ADDRESS.find_iter(text) {
        let address = without_punctuation(found.as_str());
        let scheme = match address {
            _ if address.starts_with("www.") => "http://",
            _ if address.contains("://") => "",
            _ => "mailto:",
        };
        let href = encode_double_quoted_attribute(address);
        *html += &encode_text(&text[copied..found.start()]);
        *html += &format!(r#"<a href="{scheme}{href}">{}</a>"#, encode_text(address));
        copied = found.start() + address.len();
    }
    *html += &encode_text(&text[copied..]);
}

/// Leaves to the sentence its stops, and the brackets that the address did not open.
fn without_punctuation(mut address: &str) -> &str {
    let mut unopened = address.matches(')').count().saturating_sub(address.matches('(').count());
    loop {
        address =
            address.trim_end_matches(['?', '!', '.', ',', ':', ';', '*', '_', '~', '\'', ']']);
        match address.strip_suffix(')') {
            Some(rest) if unopened > 0 => (address, unopened) = (rest, unopened - 1),
            _ => return address,
        }
    }
}
