//! Reads what a command was given: inline JSON, a path, `@path` or `-`, within the app's size limit.

use std::{
    borrow::Cow,
    collections::HashSet,
    ffi::OsStr,
    fmt,
    fs::File,
    io::{self, Read},
    path::Path,
};

use carrel_common::{Error, Result, api::MAX_REQUEST_BYTES, text};
use serde::{Deserialize, Deserializer, de};
use serde_json::Value;

pub fn json(input: &OsStr) -> Result<Value> {
    let spelt = input.to_string_lossy();
    if spelt.trim_start_matches('\u{feff}').trim_start().starts_with(['{', '[']) {
        return parse(input.as_encoded_bytes());
    }
    if spelt == "-" {
        return parse(&read_within_limit(io::stdin(), Path::new("standard input"))?);
    }
    let path = spelt.strip_prefix('@').map_or(Path::new(input), Path::new);
    let bytes = file(path).map_err(|mut error| {
        if error.code == "file_not_found" {
            error.hint = "INPUT is a JSON object, a path, @path, or - for standard input.".into();
        }
        error
    })?;
    parse(&bytes).map_err(|error| error.at(path.display()))
}

pub fn file(path: &Path) -> Result<Vec<u8>> {
    read_within_limit(File::open(path).map_err(|cause| Error::file("read", path, &cause))?, path)
}

pub fn too_large(what: impl fmt::Display) -> Error {
    Error::invalid(
        "input_too_large",
        format!("Carrel takes at most {} MiB, and {what} is larger.", MAX_REQUEST_BYTES >> 20),
        "Send it in smaller parts.",
    )
}

fn read_within_limit(source: impl Read, name: &Path) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let read = source.take(MAX_REQUEST_BYTES as u64 + 1).read_to_end(&mut bytes);
    match read.map_err(|cause| Error::file("read", name, &cause))? {
        0..=MAX_REQUEST_BYTES => Ok(bytes),
        _ => Err(too_large(name.display())),
    }
}

fn parse(bytes: &[u8]) -> Result<Value> {
    let value = text::parse_json(bytes)?;
    // `Value` keeps the last of two equal keys, which would drop a change without a word.
    text::parse_json::<UniqueKeys>(bytes).map_err(|error| Error {
        code: "duplicate_key".into(),
        hint: "Keep one of the two. Several changes go in the `changes` list.".into(),
        ..error
    })?;
    Ok(value)
}

/// Any JSON in which no object repeats a key.
struct UniqueKeys;

impl<'de> Deserialize<'de> for UniqueKeys {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> std::result::Result<Self, D::Error> {
        deserializer.deserialize_any(Self)
    }
}

macro_rules! accept_scalars {
    ($($visit:ident($($scalar:ty)?)),*) => {
        $(fn $visit<E>(self $(, _: $scalar)?) -> std::result::Result<Self, E> {
            Ok(self)
        })*
    };
}

impl<'de> de::Visitor<'de> for UniqueKeys {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("JSON")
    }

    accept_scalars! {
        visit_unit(), visit_bool(bool), visit_i64(i64), visit_u64(u64), visit_f64(f64), visit_str(&str)
    }

    fn visit_seq<A: de::SeqAccess<'de>>(self, mut list: A) -> std::result::Result<Self, A::Error> {
        while list.next_element::<Self>()?.is_some() {}
        Ok(self)
    }

    fn visit_map<A: de::MapAccess<'de>>(self, mut map: A) -> std::result::Result<Self, A::Error> {
        let mut seen = HashSet::new();
        while let Some(key) = map.next_key::<Cow<str>>()? {
            if let Some(key) = seen.replace(key) {
                return Err(de::Error::custom(format!("the key “{key:.80}” appears twice")));
            }
            map.next_value::<Self>()?;
        }
        Ok(self)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use serde_json::json;

    fn given(input: &str) -> Result<Value> {
        json(OsStr::new(input))
    }

    #[test]
    fn every_spelling_gives_the_same_value() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("苔.json");
        let text = r#"{"a": [null, true, -1, 2, 0.5, "湿地", {"a": 1}, {"a": 2}]}"#;
        let utf16: Vec<u8> =
            format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
        std::fs::write(&path, utf16).unwrap();
        let expected = json!({"a": [null, true, -1, 2, 0.5, "湿地", {"a": 1}, {"a": 2}]});
        let path = path.display();
        for input in [format!("\u{feff} {text}"), path.to_string(), format!("@{path}")] {
            assert_eq!(given(&input).unwrap(), expected, "{input}");
        }
    }

    #[test]
    fn a_repeated_key_is_named_however_it_is_spelt() {
        let error = given(r#"{"changes": [{"fields": {"DOI": "a", "\u0044OI": "b"}}]}"#);
        let error = error.unwrap_err();
        assert_eq!(error.code, "duplicate_key");
        assert!(error.message.contains("“DOI” appears twice at line 1"), "{error}");
    }

    #[test]
    fn endless_and_deep_input_is_refused() {
        let endless = read_within_limit(io::repeat(b' '), Path::new("standard input"));
        assert_eq!(endless.unwrap_err().code, "input_too_large");
        assert_eq!(given(&"[".repeat(100_000)).unwrap_err().code, "invalid_json");
    }

    #[test]
    fn a_bare_word_gets_the_forms_of_input() {
        assert!(given("ARTBAS22").unwrap_err().hint.starts_with("INPUT is a JSON object"));
    }
}
