//! Zotero stores a date as the day that it made of the text, a space, and the text itself.

use super::normalise::pattern;

const MONTHS: [&str; 12] =
    ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];

pub fn is_date_field(base: &str) -> bool {
    matches!(base, "date" | "filingDate")
}

/// The day and the text of a date in its stored form. A day with a time is only text.
pub fn split(value: &str) -> Option<(&str, &str)> {
    let stored = pattern!(r"^[0-9]{4}-(0[0-9]|1[0-2])-([0-2][0-9]|3[01]) ");
    let time = pattern!(r"^([01][0-9]|2[0-3]):[0-5][0-9](:[0-5][0-9])?$");
    let (day, text) = value.split_once(' ').filter(|_| stored.is_match(value))?;
    (!time.is_match(text)).then_some((day, text))
}

/// The day that a Zotero in American English makes of a text, with zeros for what it lacks.
pub fn day(text: &str) -> String {
    let [year, month, day] = numeric(text).unwrap_or_else(|| worded(text));
    format!("{year:04}-{month:02}-{day:02}")
}

pub fn month(name: &str) -> Option<u32> {
    let name = name.to_lowercase();
    (1..).zip(MONTHS).find(|(_, short)| name.starts_with(short)).map(|(number, _)| number)
}

/// Three numbers anywhere, or two that are the whole text.
fn numeric(text: &str) -> Option<[u32; 3]> {
    let three = pattern!(r"(?-u:\b)([0-9]{1,4})[-/.年]([0-9]{1,2})[-/.月]([0-9]{1,4})");
    let two = pattern!(r"^([0-9]{1,4})[-/.年]([0-9]{1,4})$");
    let parts = three.captures(text).or_else(|| two.captures(text))?;
    let number = |at| parts.get(at).and_then(|part| part.as_str().parse().ok()).unwrap_or(0);
    let [year, month, day] = match (parts[1].len() > 2, parts.get(3)) {
        (true, _) => [1, 2, 3],
        (false, Some(_)) => [3, 1, 2],
        (false, None) => [2, 1, 3],
    }
    .map(number);
    let (month, day) = if month > 12 { (day, month) } else { (month, day) };
    let century = match year {
        100.. => 0,
        _ if format!("{year:02}") <= jiff::Timestamp::now().strftime("%y").to_string() => 2000,
        _ => 1900,
    };
    (month <= 12 && day <= 31).then_some([century + year, month, day])
}

fn worded(text: &str) -> [u32; 3] {
    let words = || text.split(|c: char| !c.is_ascii_alphanumeric());
    let number = |word: &str| word.parse::<u32>().ok();
    let year = words().filter(|word| matches!(word.len(), 3 | 4)).find_map(number);
    let day = words()
        .filter_map(|word| pattern!("^([0-9]{1,2})(st|nd|rd|th)?$").captures(word))
        .find_map(|parts| number(&parts[1]).filter(|day| *day <= 31));
    [year, words().find_map(month), day].map(Option::unwrap_or_default)
}
