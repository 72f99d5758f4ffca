//! JavaScript's view of strings and JSON values. The plugin is written in it, so lengths count
//! UTF-16 units, a cut can split an emoji, and input of the wrong type is coerced.

use serde_json::Value;

/// The message of an exception that the plugin or Zotero would throw.
pub type Thrown = String;

/// A Rust string cannot hold half a surrogate pair. It is kept as this noncharacter followed by a
/// private-use character, until `stringify` writes the escape that JavaScript would.
const HALF: char = '\u{FDD0}';
const HALF_OFFSET: u32 = 0x10_F800 - 0xD800;

/// The surrogate that `c` stands for when it follows `HALF`.
fn surrogate(c: char) -> Option<u16> {
    u16::try_from(u32::from(c).checked_sub(HALF_OFFSET)?).ok().filter(|unit| *unit >= 0xD800)
}

fn units(text: &str) -> Vec<u16> {
    let mut units = Vec::with_capacity(text.len());
    let mut previous = None;
    for c in text.chars() {
        match surrogate(c).filter(|_| previous == Some(HALF)) {
            Some(unit) => {
                units.pop();
                units.push(unit);
            }
            None => units.extend_from_slice(c.encode_utf16(&mut [0; 2])),
        }
        previous = Some(c);
    }
    units
}

pub fn len(text: &str) -> usize {
    if text.is_ascii() { text.len() } else { units(text).len() }
}

/// At most `count` UTF-16 units from `start`, even where that splits a pair.
pub fn slice(text: &str, start: usize, count: usize) -> String {
    let mut out = String::new();
    for decoded in char::decode_utf16(units(text).into_iter().skip(start).take(count)) {
        match decoded {
            Ok(c) => out.push(c),
            Err(half) => {
                out.push(HALF);
                out.extend(char::from_u32(u32::from(half.unpaired_surrogate()) + HALF_OFFSET));
            }
        }
    }
    out
}

pub fn is_space(c: char) -> bool {
    c == '\u{FEFF}' || (c.is_whitespace() && c != '\u{85}')
}

pub fn trim(text: &str) -> &str {
    text.trim_matches(is_space)
}

pub fn collapse_spaces(text: &str) -> String {
    text.split(is_space).filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
}

/// The plugin's one way to bound text: trimmed, and past `limit` cut to end in an ellipsis.
pub fn cut(text: &str, limit: usize) -> String {
    let text = trim(text);
    if text.len() <= limit || len(text) <= limit {
        return text.to_owned();
    }
    slice(text, 0, limit - 1) + "…"
}

/// `JSON.stringify`, which writes half a surrogate pair as an escape that strict parsers reject.
pub fn stringify(value: &Value) -> String {
    replace_halves(&value.to_string(), |unit| format!("\\u{unit:04x}"))
}

/// `String.prototype.toWellFormed`.
pub fn well_formed(text: &str) -> String {
    replace_halves(text, |_| char::REPLACEMENT_CHARACTER.to_string())
}

fn replace_halves(text: &str, by: impl Fn(u16) -> String) -> String {
    let mut pieces = text.split(HALF);
    let mut out = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let mut chars = piece.chars();
        match chars.next().and_then(surrogate) {
            Some(unit) => out.push_str(&(by(unit) + chars.as_str())),
            None => out.push_str(&format!("{HALF}{piece}")),
        }
    }
    out
}

/// `String(value ?? "")`.
pub fn string(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        Value::Array(entries) => entries.iter().map(string).collect::<Vec<_>>().join(","),
        Value::Object(_) => "[object Object]".to_owned(),
        Value::Bool(flag) => flag.to_string(),
        Value::Number(number) => number.as_f64().unwrap_or_default().to_string(),
    }
}

/// An input value as bounded text.
pub fn text(value: &Value, limit: usize) -> String {
    cut(&string(value), limit)
}

/// The text of `value`, or `default` if it has none.
pub fn text_or(value: &Value, default: &str) -> String {
    match trim(&string(value)) {
        "" => default.to_owned(),
        text => text.to_owned(),
    }
}

pub fn truthy(value: &Value) -> bool {
    match value {
        Value::Null => false,
        Value::Bool(flag) => *flag,
        Value::Number(number) => number.as_f64() != Some(0.0),
        Value::String(text) => !text.is_empty(),
        Value::Array(_) | Value::Object(_) => true,
    }
}

/// `input.a || input.b`: the first of several aliases that holds something.
pub fn first<'a>(input: &'a Value, aliases: &[&str]) -> &'a Value {
    aliases.iter().map(|alias| &input[alias]).find(|value| truthy(value)).unwrap_or(&Value::Null)
}

/// A whole number above zero, from a number or from text that reads as one.
pub fn positive(value: &Value) -> Option<u64> {
    let number: f64 = trim(&string(value)).parse().ok()?;
    (number.is_finite() && number >= 1.0).then_some(number as u64)
}

/// A count or offset; anything unreadable is zero.
pub fn count(value: &Value) -> usize {
    positive(value).unwrap_or_default() as usize
}

pub fn limit(value: &Value, default: usize, most: usize) -> usize {
    positive(value).map_or(default, |limit| (limit as usize).min(most))
}

pub fn entries(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

/// Drops an object's null members, as `JSON.stringify` drops undefined ones.
pub fn defined(mut object: Value) -> Value {
    if let Some(members) = object.as_object_mut() {
        members.retain(|_, value| !value.is_null());
    }
    object
}

/// `{...base, ...more}`.
pub fn merge(mut base: Value, more: Value) -> Value {
    if let (Some(members), Value::Object(more)) = (base.as_object_mut(), more) {
        members.extend(more);
    }
    base
}

/// `Date.prototype.toISOString`.
pub fn iso(time: jiff::Timestamp) -> String {
    format!("{time:.3}")
}

pub fn now() -> String {
    iso(jiff::Timestamp::now())
}

pub fn random_hex(digits: usize) -> String {
    (0..digits).map(|_| fastrand::digit(16)).collect()
}

pub fn uuid() -> String {
    [8, 4, 4, 4, 12].map(random_hex).join("-")
}

/// JSON text that does not depend on the order of members.
pub fn canonical(mut value: Value) -> String {
    value.sort_all_objects();
    value.to_string()
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn chunks_at_any_offset_add_up_to_the_whole() {
        let text = "a🌱🌱é\u{FDD0}𠮷\u{10FFFF}b";
        let whole: Vec<u16> = text.encode_utf16().collect();
        for at in 0..=whole.len() {
            let (head, tail) = (slice(text, 0, at), slice(text, at, usize::MAX));
            assert_eq!(len(&head), at);
            assert_eq!([units(&head), units(&tail)].concat(), whole);
        }
    }

    #[test]
    fn a_cut_through_an_emoji_is_written_as_a_lone_escape() {
        assert_eq!(stringify(&json!(cut("ab🌱cd", 4))), r#""ab\ud83c…""#);
    }
}
