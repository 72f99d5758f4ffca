//! Tells when two tags that look alike mean different things.

use crate::{
    calendar::with_digits,
    words::{Words, folded, is_cjk, plain},
};

/// Each from 1 on.
const NUMERALS: [&str; 3] =
    ["i ii iii iv v vi vii viii ix x", "first second third", "erster zweiter dritter"];
/// Folded. An empty half is the word without its prefix.
const OPPOSITES: &str = "/un /non /in /an /anti /nicht /非 /无 /不 hyper/hypo micro/macro mikro/makro \
    inter/intra quali/quanti pre/post acute/chronic 有/无 高/低 急/慢 微观/宏观 定性/定量";

/// What a tag is about, and the numbers and letters that say which one: "type diabetes" and "2".
pub struct Sense {
    topic: Vec<String>,
    which: String,
}

impl Sense {
    pub fn of(tag: &str) -> Self {
        let text = with_digits(&plain(tag));
        let (words, mut topic, mut which) = (Words::of(&text), Vec::new(), String::new());
        for word in words.all.iter().take(20) {
            let word = folded(words.spelt(word));
            let numeral = NUMERALS.iter().find_map(|all| all.split(' ').position(|it| it == word));
            match numeral {
                Some(at) => which += &(at + 1).to_string(),
                // The s of "Parkinson's" numbers nothing.
                None if word == "s" => {}
                None if word.len() == 1 => which += &word,
                None => {
                    which.extend(word.matches(char::is_numeric));
                    topic.push(word.replace(char::is_numeric, ""));
                }
            }
        }
        topic.retain(|it| !it.is_empty());
        Self { topic, which }
    }

    /// Whether both are the same one of their topic. `None` where they cannot be compared.
    pub fn agrees(&self, other: &Self) -> Option<bool> {
        let is_within = |a: &Self, b: &Self| {
            !a.topic.is_empty() && a.topic.iter().all(|it| b.topic.contains(it))
        };
        let are_numbered = !self.which.is_empty() && !other.which.is_empty();
        (are_numbered && (is_within(self, other) || is_within(other, self)))
            .then(|| self.which == other.which)
    }
}

/// Such as "supervised" and "unsupervised".
pub fn are_opposites(a: &str, b: &str) -> bool {
    let (a, b) = (folded(a), folded(b));
    let mut pairs = OPPOSITES.split(' ').filter_map(|it| it.split_once('/'));
    a != b && pairs.any(|(x, y)| a.replacen(x, y, 1) == b || b.replacen(x, y, 1) == a)
}

/// Whether the text explains the acronym in brackets, in the script of `meaning`, and not as that.
pub fn is_spelt_otherwise(text: &str, acronym: &str, meaning: &str) -> bool {
    let text = plain(&text[..text.floor_char_boundary(2_000)]);
    text.split_once(&format!("({acronym})")).is_some_and(|(before, _)| {
        let (own, meaning) = (folded(before), folded(meaning));
        let letters = Vec::from_iter(meaning.chars());
        let is_akin = letters
            .windows(if meaning.contains(is_cjk) { 2 } else { 5 })
            .any(|it| own.contains(&String::from_iter(it)));
        before.contains(is_cjk) == meaning.contains(is_cjk)
            && meaning.len() > acronym.len() + 2
            && !is_akin
    })
}
