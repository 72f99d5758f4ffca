//! Turns the files that people and agents bring into text and JSON.

use std::{borrow::Cow, fs, path::Path};

use serde::de::DeserializeOwned;
use serde_json::json;

use crate::{Error, Result, shape::Shape, text};

/// Decodes UTF-8, or UTF-16 where a byte-order mark says so.
pub fn decode(bytes: &[u8]) -> Result<Cow<'_, str>> {
    match encoding_rs::UTF_8.decode(bytes) {
        (text, _, false) => Ok(text),
        (_, encoding, true) => Err(Error::invalid(
            "invalid_encoding",
            text!("file-input-not-valid", encoding = encoding.name()),
            text!("file-save-utf-8-try"),
        )),
    }
}

/// Trims as a host does. JavaScript's `trim` takes the byte-order mark, and leaves U+0085.
pub fn trim(text: &str) -> &str {
    text.trim_matches(|c: char| c == '\u{feff}' || (c.is_whitespace() && c != '\u{85}'))
}

pub fn parse_json<T: DeserializeOwned>(bytes: &[u8]) -> Result<T> {
    serde_json::from_str(&decode(bytes)?).map_err(|cause| {
        Error::invalid(
            "invalid_json",
            text!("file-input-not-json-expected", cause),
            text!("file-correct-line-json-takes"),
        )
        .with_details(json!({"line": cause.line(), "column": cause.column()}))
    })
}

/// JSON that came through the gateway, held to the limits on its [`Shape`].
pub fn parse_request<T: DeserializeOwned>(bytes: &[u8]) -> Result<T> {
    parse_json::<Shape>(bytes)?.check()?;
    parse_json(bytes)
}

pub fn read_json<T: DeserializeOwned>(path: &Path) -> Result<T> {
    let bytes = fs::read(path).map_err(|cause| Error::file("read", path, &cause))?;
    parse_json(&bytes).map_err(|error| error.at(path.display()))
}

#[cfg(test)]
mod tests {
    use super::*;
    use serde_json::Value;

    const SAMPLE: &str = "{\r\n\"title\": \"苔藓𠮷🌱\"\r\n}";

    #[test]
    fn files_saved_on_windows_read_like_clean_ones() {
        let marked = format!("\u{feff}{SAMPLE}");
        let little: Vec<u8> = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
        let big: Vec<u8> = marked.encode_utf16().flat_map(u16::to_be_bytes).collect();
        for bytes in [marked.as_bytes(), &little, &big] {
            assert_eq!(parse_json::<Value>(bytes).unwrap()["title"], "苔藓𠮷🌱");
        }
    }

    #[test]
    fn invalid_bytes_are_refused_not_replaced() {
        let error = parse_json::<Value>(b"{\"title\": \"caf\xe9\"}").unwrap_err();
        assert_eq!(error.code, "invalid_encoding");
    }

    #[test]
    fn bad_json_names_its_line() {
        let error = parse_json::<Value>(b"{\n\"a\": 1,\n}").unwrap_err();
        assert_eq!(error.details.unwrap()["line"], 3);
    }
}
