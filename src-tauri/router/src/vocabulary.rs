//! The phrases of each language, and the concepts that they stand for.

use std::collections::BTreeMap;

use serde::Deserialize;

use crate::{
    embedded,
    letters::{Letters, is_cjk, is_spelling},
};

/// Shorter words lie too close together for a slip to be told from another word.
const SHORTEST_CORRECTED: usize = 7;

/// Each concept with its phrases, separated by commas.
#[derive(Deserialize)]
#[serde(deny_unknown_fields, bound(deserialize = "'de: 'a"))]
struct Language<'a> {
    grammar: BTreeMap<&'a str, &'a str>,
    verbs: BTreeMap<&'a str, &'a str>,
    words: BTreeMap<&'a str, &'a str>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Role {
    /// Shapes the sentence. Matches only as written.
    Grammar,
    /// Counts where it asks for something, and not where it describes.
    Verb,
    /// Also matches with an English plural ending.
    Word,
}

#[derive(Debug, Clone, Copy)]
pub struct Sense {
    pub concept: &'static str,
    pub role: Role,
    /// Written with `^`: it has this sense only where a command can start.
    pub leading: bool,
}

pub struct Vocabulary {
    /// Sorted by first letter.
    phrases: Vec<(char, &'static str, Sense)>,
}

impl Vocabulary {
    /// English, which turns up in every language, and the one that the script points to.
    pub fn for_request(letters: &Letters) -> Self {
        let mut languages: Vec<Language> = vec![embedded!("en")];
        if letters.is_japanese() {
            languages.push(embedded!("ja"));
        } else if letters.folded.iter().copied().any(is_cjk) {
            languages.push(embedded!("zh"));
        }
        let tables = languages.into_iter().flat_map(|Language { grammar, verbs, words }| {
            [(Role::Grammar, grammar), (Role::Verb, verbs), (Role::Word, words)]
        });
        let mut phrases = Vec::new();
        for (role, table) in tables {
            for (concept, list) in table {
                phrases.extend(list.split(',').map(str::trim).filter_map(|written| {
                    let phrase = written.trim_start_matches('^');
                    let sense = Sense { concept, role, leading: phrase != written };
                    let first = phrase.chars().next().filter(|c| letters.folded.contains(c))?;
                    Some((first, phrase, sense))
                }));
            }
        }
        phrases.sort_unstable_by_key(|(first, ..)| *first);
        Self { phrases }
    }

    /// The length and senses of the longest phrase that `text` starts with.
    pub fn longest(&self, text: &[char]) -> Option<(usize, Vec<Sense>)> {
        let matches: Vec<_> = self
            .starting_like(text)
            .filter_map(|(phrase, sense)| Some((matched_length(phrase, sense.role, text)?, sense)))
            .collect();
        let length = matches.iter().map(|(length, _)| *length).max()?;
        let senses = matches.into_iter().filter(|(own, _)| *own == length);
        Some((length, senses.map(|(_, sense)| sense).collect()))
    }

    /// The senses of a long word that has one slip of the finger before its ending.
    pub fn misspelt(&self, word: &[char]) -> Vec<Sense> {
        let typed: String = word.iter().collect();
        let typed = typed.trim_end_matches('s');
        let is_near = |phrase: &str| {
            phrase.len() >= SHORTEST_CORRECTED
                && phrase.len().abs_diff(typed.len()) <= 1
                && !typed.starts_with(phrase)
                && strsim::osa_distance(phrase, typed) == 1
        };
        let near = self.starting_like(word).filter(|(phrase, _)| is_near(phrase));
        near.map(|(_, sense)| sense).filter(|sense| sense.role == Role::Word).collect()
    }

    fn starting_like(&self, text: &[char]) -> impl Iterator<Item = (&'static str, Sense)> {
        let letter = text.first().copied();
        let start = self.phrases.partition_point(|(first, ..)| Some(*first) < letter);
        let same =
            self.phrases[start..].iter().take_while(move |(first, ..)| Some(*first) == letter);
        same.map(|&(_, phrase, sense)| (phrase, sense))
    }
}

/// A phrase ends where a word ends. One written with a final `*` takes the rest of the word.
fn matched_length(phrase: &str, role: Role, text: &[char]) -> Option<usize> {
    let stem = phrase.trim_end_matches('*');
    let length = stem.chars().count();
    if !text.get(..length)?.iter().copied().eq(stem.chars()) {
        return None;
    }
    if !stem.ends_with(is_spelling) {
        return Some(length);
    }
    let ending = text[length..].iter().take_while(|c| is_spelling(**c)).count();
    let is_plural = role == Role::Word && length > 2 && text[length..length + ending] == ['s'];
    (ending == 0 || is_plural || stem != phrase).then_some(length + ending)
}
