//! Small pieces of the sentences that the desk writes.

/// "1 item", "3 items".
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// "a", "a and b", "a, b and c".
pub fn list(parts: &[String]) -> String {
    match parts {
        [] => String::new(),
        [only] => only.clone(),
        [most @ .., last] => format!("{} and {last}", most.join(", ")),
    }
}

/// The text in quotation marks, shortened to fit in a sentence.
pub fn quote(text: &str) -> String {
    let more = if text.chars().nth(60).is_some() { "…" } else { "" };
    format!("“{text:.60}{more}”")
}
