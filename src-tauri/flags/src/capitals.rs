//! Capitals that a change of case should have kept, or should not have.

use carrel_common::{Text, text};
use carrel_model::{Flag, maps::HashMap, words::shorten};

use crate::{
    change::Change,
    checks::{Checks, When},
    vocabulary::{Language, Vocabulary, is_shouted, is_small_word, long_words, well_known},
    words::{Shape, Word, Words, is_among},
};

const NOUN_ENDINGS: [&str; 13] = [
    "ung", "ungen", "heit", "heiten", "keit", "keiten", "schaft", "schaften", "tion", "tionen",
    "ität", "ismus", "logie",
];
/// In German a noun follows each of these.
const BEFORE_NOUNS: &str = "der die das des dem den einer eines einem eine im am in vom von zur zum \
    für auf bei beim mit nach über unter durch zwischen aus";
const NO_NOUNS: &str = "alle allem uns sich heute morgen gestern oben unten innen außen ist sind";

fn italics(text: &str) -> impl Iterator<Item = &str> {
    text.split("<i>").skip(1).take(8).filter_map(|it| Some(it.split_once("</i>")?.0))
}

/// Such as *Zea mays*, which keeps its case in any style.
fn species(text: &str) -> impl Iterator<Item = &str> {
    italics(text).filter(|it| {
        let words = Words::of(it);
        matches!(&words.all[..], [genus, kind] if (genus.shape, kind.shape) == (Shape::Capital, Shape::Lower)
            && !is_small_word(genus) && !is_among(words.spelt(genus), "in de ex ab ad et"))
            && !it.contains(['<', '&'])
    })
}

/// A text before and after, with what the library shows of its words.
pub struct Recasing<'a> {
    pub old: &'a Words<'a>,
    pub new: &'a Words<'a>,
    pub language: Language,
    pub vocabulary: &'a Vocabulary,
    /// The vocabulary has counted the new text too.
    pub is_learnt: bool,
}

impl Recasing<'_> {
    pub fn check(&self, change: &Change, checks: &mut Checks) {
        let Self { old, new, .. } = self;
        let places: Vec<_> = if old.keys().eq(new.keys()) {
            (0..new.all.len()).map(Some).collect()
        } else {
            let places: HashMap<_, _> = old.keys().zip(0..).collect();
            new.keys().map(|key| places.get(&key).copied()).collect()
        };
        let pairs = || places.iter().enumerate().filter_map(|(at, was)| Some(((*was)?, at)));
        let is_recased = |(was, at): (usize, usize)| {
            let (before, word) = (&old.all[was], &new.all[at]);
            before.shape != word.shape
                || (word.shape == Shape::Mixed && old.spelt(before) != new.spelt(word))
        };
        let unlike = (When::Rare, Flag::UnlikeSiblings);
        let shouts = new.shouts();
        let why = shouts.then(|| text!("flag-all-capitals"));
        checks.ask(
            change,
            "shouts",
            unlike,
            why.filter(|_| pairs().any(is_recased) || old.shouts()),
        );
        if shouts || !pairs().any(is_recased) {
            return;
        }
        let shouted = old.shouts();
        let lost = pairs().find_map(|(was, at)| {
            let right = self.kept_spelling(was, at, shouted).map(str::to_owned);
            Some((at, right.or_else(|| self.usual_spelling(at, change.slot == "title"))?))
        });
        if let Some((at, right)) = lost {
            let (right, wrong) = (shorten(&right), shorten(new.spelt(&new.all[at])));
            let why = text!("flag-loses-capitals", wrong, right);
            return checks.flag(change, Flag::LosesCapitals, why);
        }
        if let Some(right) = species(change.old.as_str()).find(|it| !new.text.contains(it))
            && let Some(wrong) =
                italics(change.new.as_str()).find(|it| it.eq_ignore_ascii_case(right))
        {
            let why = text!("flag-loses-capitals", wrong = shorten(wrong), right = shorten(right));
            return checks.flag(change, Flag::LosesCapitals, why);
        }
        if change.slot != "title" {
            return;
        }
        let noun = (self.language == Language::German).then(|| self.small_noun()).flatten();
        if let Some(at) = noun.filter(|&at| places[at].is_some_and(|was| is_recased((was, at)))) {
            let word = shorten(new.spelt(&new.all[at]));
            let why = text!("flag-german-noun", word);
            return checks.flag(change, Flag::LosesCapitals, why);
        }
        let starts_small = new.all[0].shape == Shape::Lower && new.all[0].len > 1;
        let why = || text!("flag-starts-small");
        checks.ask(change, "starts small", unlike, starts_small.then(why));
        let odd = (When::VeryRare, Flag::UnlikeSiblings);
        checks.ask(change, "stray capital", odd, self.stray_capital());
        if let Some(first) = new.all.iter().find(|it| new.text[..it.span.start].ends_with(": ")) {
            let why = || text!("flag-subtitle-small");
            checks.ask(change, "subtitle", odd, (first.shape == Shape::Lower).then(why));
        }
        let (lower, capital) = long_words(new);
        if self.language == Language::English && lower + capital > 1 {
            let why = || text!("flag-not-title-case");
            checks.ask(change, "title case", odd, (lower > 0).then(why));
        }
    }

    /// How often others write the word small, and with a capital.
    fn elsewhere(&self, word: &Word) -> (usize, usize) {
        let seen = self.vocabulary.seen(word, self.language);
        let own = |shape| usize::from(self.is_learnt && !word.opens && word.shape == shape);
        (
            seen.lower.saturating_sub(own(Shape::Lower)),
            seen.capital.saturating_sub(own(Shape::Capital)),
        )
    }

    /// The old spelling, where that shows an acronym or a formula which the new one spoils.
    fn kept_spelling(&self, was: usize, at: usize, shouted: bool) -> Option<&str> {
        let (before, word) = (&self.old.all[was], &self.new.all[at]);
        let (old, new) = (self.old.spelt(before), self.new.spelt(word));
        if old == new || word.shape == Shape::Uncased {
            return None;
        }
        let is_flat = matches!(word.shape, Shape::Lower | Shape::Capital);
        let is_lost = match before.shape {
            // A capital makes another symbol of the β in "β-blocker".
            Shape::Lower => {
                before.len == 1
                    && old.starts_with(|c| ('α'..='ω').contains(&c))
                    && !self.new.text.contains(['ά', 'έ', 'ή', 'ί', 'ό'])
            }
            Shape::Uncased => false,
            // "21ST" and "1990S" are no formulas, and "3D" is one.
            _ if before.has_digit => {
                let ending = old.trim_start_matches(|c: char| c.is_ascii_digit());
                !is_among(ending, "st nd rd th s er")
                    && (word.shape == Shape::Lower || (is_flat && before.shape != Shape::Capital))
            }
            Shape::Mixed => {
                let is_mended = well_known(word) == Some(new)
                    || self.vocabulary.acronym(word).is_some_and(|(it, n)| it == new && n > 2);
                !is_mended && (is_flat || old.starts_with(char::is_lowercase))
            }
            // The D of "vitamin D".
            Shape::Capital => {
                before.len == 1
                    && word.shape == Shape::Lower
                    && !is_among(old, "A E O Y À É")
                    && !self.new.beside(word).iter().any(|c| "-'’.".contains(*c))
            }
            Shape::Upper if !is_flat || shouted || is_shouted(self.old, was) => false,
            Shape::Upper => {
                let (lower, capital) = self.elsewhere(word);
                // "LINUX" is no acronym where the library mostly writes "Linux".
                let as_word = lower + if word.shape == Shape::Capital { capital } else { 0 };
                let as_acronym = self.vocabulary.acronym(word).map_or(0, |(_, n)| n);
                match before.len {
                    ..7 => as_word < 3.max(as_acronym) && well_known(word) != Some(new),
                    _ => lower == 0 && word.shape == Shape::Lower,
                }
            }
        };
        is_lost.then_some(old)
    }

    /// How the word is written everywhere else, where that has capitals which this lacks.
    fn usual_spelling(&self, at: usize, is_title: bool) -> Option<String> {
        let word = &self.new.all[at];
        if !matches!(word.shape, Shape::Lower | Shape::Capital) || word.len == 1 {
            return None;
        }
        let (spelt, (lower, capital)) = (self.new.spelt(word), self.elsewhere(word));
        // The other languages of a library write "latin" small, and have their own word "ai".
        let known = well_known(word).filter(|it| {
            it.to_lowercase() == spelt.to_lowercase()
                && (self.language != Language::Unknown || !is_among(spelt, "ai eu"))
                && (word.shape == Shape::Lower || crate::words::shape(it) != Shape::Capital)
        });
        if let Some(known) = known {
            return Some(known.into());
        }
        if let Some((acronym, n)) = self.vocabulary.acronym(word)
            && n >= 2.max(2 * (lower + capital))
            && !is_small_word(word)
            && !is_among(spelt, "who us it in as an am or no")
        {
            return Some(acronym.into());
        }
        if !is_title || word.shape != Shape::Lower || word.opens || is_small_word(word) {
            return None;
        }
        let as_name = self.vocabulary.as_name(self.new, at);
        // "Black Sea" says nothing of "black carbon", and "Soil Survey" little of "soil survey".
        let is_usual = capital >= 1.max(2 * lower);
        let has_capital = match self.language {
            // "Säure" says nothing of "saure Böden", and "Schwäbischen Alb" all of "schwäbischen Alb".
            Language::German => is_usual && (as_name > 0 || !self.could_be_adjective(at)),
            _ => is_usual || (as_name > 1 && as_name * 4 > lower),
        };
        let mut letters = spelt.chars();
        has_capital.then(|| {
            letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
        })
    }

    /// Whether it is declined like a German adjective, and stands right before a noun.
    fn could_be_adjective(&self, at: usize) -> bool {
        let (word, next) = (&self.new.all[at], self.new.all.get(at + 1));
        ["e", "en", "er", "es", "em"].iter().any(|it| self.new.spelt(word).ends_with(it))
            && self.new.beside(word)[1] == ' '
            && next.is_some_and(|it| it.shape != Shape::Lower && !it.opens)
    }

    /// A small word that has a noun's ending, or ends a phrase which has no noun.
    fn small_noun(&self) -> Option<usize> {
        let (all, spelt) = (&self.new.all, |at: usize| self.new.spelt(&self.new.all[at]));
        let is_small = |at: usize| all[at].shape == Shape::Lower && !is_small_word(&all[at]);
        let by_ending = (0..all.len()).find(|&at| {
            let is_verb =
                ["lungen", "wungen", "prungen", "drungen"].iter().any(|it| spelt(at).ends_with(it));
            is_small(at)
                && all[at].len > 6
                && !is_verb
                && NOUN_ENDINGS.iter().any(|it| spelt(at).ends_with(it))
        });
        by_ending.or_else(|| {
            let mut wants_noun = false;
            for at in 0..all.len() {
                let is_lead = |at: usize| all[at].len <= 8 && is_among(spelt(at), BEFORE_NOUNS);
                wants_noun = is_lead(at)
                    || (wants_noun
                        && all[at].shape == Shape::Lower
                        && !is_among(spelt(at), NO_NOUNS));
                let ends = at + 1 == all.len() || all[at + 1].opens || is_lead(at + 1);
                if wants_noun && ends && is_small(at) && !is_lead(at) {
                    return Some(at);
                }
            }
            None
        })
    }

    fn stray_capital(&self) -> Option<Text> {
        let all = &self.new.all;
        let strays = (0..all.len()).filter(|&at| {
            let word = &all[at];
            matches!(word.shape, Shape::Capital | Shape::Upper) && !word.opens && word.len > 1 && {
                let (lower, capital) = self.elsewhere(word);
                lower >= 3.max(capital * 10)
                    && self.vocabulary.as_name(self.new, at) <= usize::from(self.is_learnt)
                    && self.vocabulary.acronym(word).is_none_or(|(_, n)| n <= 2)
                    && well_known(word).is_none()
            }
        });
        let strays: Vec<_> = strays.collect();
        // Beside another capital it may be part of a name.
        let stands_alone = |&at: &usize| {
            let has_capital = |at: usize| all.get(at).is_some_and(|it| it.shape == Shape::Capital);
            self.language == Language::German || !(has_capital(at - 1) || has_capital(at + 1))
        };
        let at = strays.iter().copied().find(|at| strays.len() > 2 || stands_alone(at))?;
        let word = shorten(self.new.spelt(&all[at]));
        Some(text!("flag-stray-capital", word))
    }
}
