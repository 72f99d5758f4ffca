//! How a library and a job write each word: small, with a capital, or as an acronym.

use std::sync::LazyLock;

use crate::words::{Key, Shape, Word, Words, is_among, is_cjk, key};
use carrel_model::maps::HashMap;

/// They begin many names, and are common words too.
const BEGIN_NAMES: &str = "new north south east west northern southern eastern western central great \
    black red white yellow united national world lake river mount middle upper lower inner global \
    international first second cold long three green blue random deep big open earth google";

/// Names and acronyms that no library needs to show.
static WELL_KNOWN: LazyLock<HashMap<Key, &str>> = LazyLock::new(|| {
    include_str!("names.txt").split_whitespace().map(|name| (key(name), name)).collect()
});

/// For each common word, whether it is German or English.
static SMALL_WORDS: LazyLock<HashMap<Key, Language>> = LazyLock::new(|| {
    let german = "der die das des dem den ein eine einer eines einem einen und von vom im zur zum zu \
        für auf bei beim mit nach über unter durch zwischen aus als oder gegen ohne";
    let english = "the of and for on with from to by at a is are under between across its";
    let all = |list: &'static str, language| list.split(' ').map(move |it| (key(it), language));
    all(german, Language::German).chain(all(english, Language::English)).collect()
});

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Language {
    English,
    German,
    Unknown,
}

impl Language {
    pub fn of(text: &Words) -> Self {
        let (mut german, mut english) = (0, 0);
        let follows_van = |at: usize| at > 0 && is_among(text.spelt(&text.all[at - 1]), "van");
        for (at, word) in text.all.iter().enumerate().filter(|(_, it)| it.len <= 8) {
            match SMALL_WORDS.get(&word.key) {
                Some(Self::German) if follows_van(at) => {}
                Some(Self::German) => german += 1,
                Some(_) => english += 1,
                None => {}
            }
        }
        match german.cmp(&english) {
            std::cmp::Ordering::Greater => Self::German,
            _ if english > 0 => Self::English,
            _ => Self::Unknown,
        }
    }
}

pub fn is_small_word(word: &Word) -> bool {
    SMALL_WORDS.contains_key(&word.key)
}

pub fn well_known(word: &Word) -> Option<&'static str> {
    WELL_KNOWN.get(&word.key).copied()
}

#[derive(Default, Clone, Copy)]
pub struct Seen {
    pub lower: usize,
    pub capital: usize,
}

#[derive(Default)]
pub struct Vocabulary {
    /// By [`Language`], inside sentences.
    words: HashMap<Key, [Seen; 3]>,
    /// How often two words stand together with capitals, as in a name.
    names: HashMap<(Key, Key), usize>,
    acronyms: HashMap<Key, (String, usize)>,
}

impl Vocabulary {
    pub fn learn_acronyms(&mut self, text: &Words) {
        if text.shouts() {
            return;
        }
        for (at, word) in text.all.iter().enumerate() {
            let is_short = word.shape == Shape::Upper && word.len < 7 && !is_shouted(text, at);
            if is_short || word.shape == Shape::Mixed {
                self.acronyms.entry(word.key).or_insert_with(|| (text.spelt(word).into(), 0)).1 +=
                    1;
            }
        }
    }

    /// Answers whether the text is in sentence case. No other tells which words need a capital.
    pub fn learn(&mut self, text: &Words, language: Language) -> bool {
        self.learn_acronyms(text);
        let (lower, capital) = long_words(text);
        let is_sentence = match language {
            Language::German => text.all.iter().any(|it| it.shape == Shape::Lower),
            _ => (lower > 0 && lower * 2 >= capital) || text.text.contains(is_cjk),
        };
        if !is_sentence {
            return false;
        }
        let is_capital = |it: &&Word| it.shape == Shape::Capital;
        let is_german = language == Language::German;
        for (at, word) in text.all.iter().enumerate().filter(|(_, it)| !it.opens) {
            let before = text.all[..at].last().filter(is_capital);
            // The letter of "Vitamin D" makes no name of it.
            if let Some(before) = before.filter(|_| is_capital(&word) && word.len > 1) {
                *self.names.entry((before.key, word.key)).or_default() += 1;
            }
            match (word.shape, before.filter(|_| !is_german)) {
                (Shape::Lower, _) => self.seen_mut(word, language).lower += 1,
                // "River" has its capital from "Yangtze".
                (Shape::Capital, None) if word.len > 1 => {
                    let begins_name =
                        text.all.get(at + 1).filter(|it| is_capital(it) && !is_german).is_some_and(
                            |next| next.len == 1 || is_among(text.spelt(word), BEGIN_NAMES),
                        );
                    self.seen_mut(word, language).capital += usize::from(!begins_name);
                }
                _ => {}
            }
        }
        true
    }

    fn seen_mut(&mut self, word: &Word, language: Language) -> &mut Seen {
        &mut self.words.entry(word.key).or_default()[language as usize]
    }

    /// "Information" needs its capital in German, and not in English.
    pub fn seen(&self, word: &Word, language: Language) -> Seen {
        let [english, german, unknown] = self.words.get(&word.key).copied().unwrap_or_default();
        let sum =
            |a: Seen, b: Seen| Seen { lower: a.lower + b.lower, capital: a.capital + b.capital };
        match language {
            Language::English => english,
            Language::German => german,
            Language::Unknown => sum(sum(english, german), unknown),
        }
    }

    /// How often the word at `at` makes a name with one of its neighbours.
    pub fn as_name(&self, text: &Words, at: usize) -> usize {
        let pairs = text.all[at.saturating_sub(1)..text.all.len().min(at + 2)].windows(2);
        pairs.filter_map(|it| self.names.get(&(it[0].key, it[1].key))).copied().max().unwrap_or(0)
    }

    pub fn acronym(&self, word: &Word) -> Option<(&str, usize)> {
        self.acronyms.get(&word.key).map(|(spelt, count)| (spelt.as_str(), *count))
    }
}

/// How many of the words that title case would give a capital are small, and how many have one.
pub fn long_words(text: &Words) -> (usize, usize) {
    let count = |shape| {
        let long = text.all.iter().filter(|it| !it.opens && it.len > 3 && it.shape == shape);
        long.filter(|it| !is_small_word(it) && text.beside(it)[0] != '-').count()
    };
    (count(Shape::Lower), count(Shape::Capital))
}

/// Whether the word is in a stretch of capitals that reads as words, not as a list of acronyms.
pub fn is_shouted(text: &Words, at: usize) -> bool {
    let is_upper =
        |it: &&Word| it.shape == Shape::Upper || (it.shape, it.len) == (Shape::Capital, 1);
    let before = text.all[..at].iter().rev().take(4).take_while(is_upper);
    let stretch = before.chain(text.all[at..].iter().take(5).take_while(is_upper));
    stretch.clone().count() > 1
        && stretch.into_iter().any(|it| it.len >= 7 || (it.len > 1 && is_small_word(it)))
}
