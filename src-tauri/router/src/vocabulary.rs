//! The phrases of each language, and the concepts that they stand for.

use std::{collections::BTreeMap, sync::LazyLock};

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
}

/// What a place in a sentence can hold. Each mood admits the phrases of those before it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Mood {
    Describing,
    /// Admits verbs.
    Asking,
    /// Admits the phrases written with `^`.
    Commanding,
}

/// How many letters a phrase covers, and what it can mean.
pub type Match = (usize, Vec<Sense>);

struct Phrase {
    first: char,
    text: &'static str,
    needs: Mood,
    sense: Sense,
}

/// Each sorted by first letter.
static ENGLISH: LazyLock<Vec<Phrase>> = LazyLock::new(|| Language::phrases(embedded!("en")));
static JAPANESE: LazyLock<Vec<Phrase>> = LazyLock::new(|| Language::phrases(embedded!("ja")));
static CHINESE: LazyLock<Vec<Phrase>> = LazyLock::new(|| Language::phrases(embedded!("zh")));

impl Language<'static> {
    fn phrases(Self { grammar, verbs, words }: Self) -> Vec<Phrase> {
        let mut phrases = Vec::new();
        for (role, table) in [(Role::Grammar, grammar), (Role::Verb, verbs), (Role::Word, words)] {
            for (concept, list) in table {
                // An array spares each short phrase the setting up of a search.
                phrases.extend(list.split([',']).map(str::trim_ascii).filter_map(|written| {
                    let text = written.trim_start_matches('^');
                    let needs = match role {
                        _ if text.len() < written.len() => Mood::Commanding,
                        Role::Verb => Mood::Asking,
                        Role::Grammar | Role::Word => Mood::Describing,
                    };
                    let (first, sense) = (text.chars().next()?, Sense { concept, role });
                    Some(Phrase { first, text, needs, sense })
                }));
            }
        }
        phrases.sort_unstable_by_key(|phrase| phrase.first);
        phrases
    }
}

pub struct Vocabulary([&'static [Phrase]; 2]);

impl Vocabulary {
    /// English, which turns up in every language, and the one that the script points to.
    pub fn for_request(letters: &Letters) -> Self {
        let other: &[Phrase] = if letters.is_japanese() {
            &JAPANESE
        } else if letters.folded.iter().copied().any(is_cjk) {
            &CHINESE
        } else {
            &[]
        };
        Self([&ENGLISH, other])
    }

    /// The longest phrase that `text` starts with.
    pub fn longest(&self, text: &[char], mood: Mood) -> Option<Match> {
        let matches: Vec<_> = self
            .starting_like(text)
            .filter(|phrase| phrase.needs <= mood)
            .filter_map(|phrase| Some((phrase.length_in(text)?, phrase.sense)))
            .collect();
        let length = matches.iter().map(|(length, _)| *length).max()?;
        let senses = matches.into_iter().filter(|(own, _)| *own == length);
        Some((length, senses.map(|(_, sense)| sense).collect()))
    }

    /// The senses of a long word that has one slip of the finger before its ending.
    pub fn misspelt(&self, word: &[char]) -> Vec<Sense> {
        let typed: String = word.iter().collect();
        let typed = typed.trim_end_matches('s');
        let is_near = |known: &str| {
            known.len() >= SHORTEST_CORRECTED
                && known.len().abs_diff(typed.len()) <= 1
                && !typed.starts_with(known)
                && !known.starts_with(typed)
                && strsim::osa_distance(known, typed) == 1
        };
        let words = self.starting_like(word).filter(|phrase| phrase.sense.role == Role::Word);
        words.filter(|phrase| is_near(phrase.text)).map(|phrase| phrase.sense).collect()
    }

    fn starting_like(&self, text: &[char]) -> impl Iterator<Item = &Phrase> {
        let letter = text.first().copied();
        self.0.into_iter().flat_map(move |phrases| {
            let start = phrases.partition_point(|phrase| Some(phrase.first) < letter);
            phrases[start..].iter().take_while(move |phrase| Some(phrase.first) == letter)
        })
    }
}

impl Phrase {
    /// A phrase ends where a word ends. One written with a final `*` takes the rest of the word.
    fn length_in(&self, text: &[char]) -> Option<usize> {
        let stem = self.text.trim_end_matches('*');
        let length =
            stem.chars().try_fold(0, |at, c| (text.get(at) == Some(&c)).then_some(at + 1))?;
        if !stem.ends_with(is_spelling) {
            return Some(length);
        }
        let ending = text[length..].iter().take_while(|c| is_spelling(**c)).count();
        let takes_plural = self.sense.role == Role::Word && length > 2;
        let is_plural = takes_plural && text[length..length + ending] == ['s'];
        (ending == 0 || is_plural || stem != self.text).then_some(length + ending)
    }
}
