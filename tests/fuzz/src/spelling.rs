//! Turns the fuzzer's bytes into text. One byte can stand for a whole piece of syntax, so a run
//! needs neither a corpus nor a dictionary to start from.

use crate::prose_rules::word;

/// Bytes below 0x80 are ASCII. The next few are each a numbered word, and the rest are the pieces, save
/// that a character of three or four bytes stays itself.
pub fn spell(mut bytes: &[u8], pieces: &[&str]) -> String {
    let (mut text, mut words) = (String::new(), 0..);
    while let [byte, rest @ ..] = bytes {
        let length = if *byte < 0xf0 { 3 } else { 4 };
        let character = bytes.get(..length).and_then(|it| str::from_utf8(it).ok());
        if let Some(character) = character.filter(|_| *byte >= 0xe0) {
            text += character;
            bytes = &bytes[length..];
            continue;
        }
        match *byte {
            ..0x80 => text.push(char::from(*byte)),
            0x80..0xa8 => text.extend(words.next().map(word)),
            _ => text += pieces[usize::from(u8::MAX - byte) % pieces.len()],
        }
        bytes = rest;
    }
    text
}

/// The parts of a text between its NULs. The last has the rest, and missing ones are empty.
pub fn parts<const N: usize>(text: &str) -> [&str; N] {
    let mut parts = text.splitn(N, '\0');
    std::array::from_fn(|_| parts.next().unwrap_or_default())
}
