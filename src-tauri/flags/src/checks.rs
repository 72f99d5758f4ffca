//! Counts how many siblings answer each rule's question alike, and keeps the answers that stand out.

use std::hash::{DefaultHasher, Hash, Hasher};

use carrel_common::Text;
use carrel_model::{Caution, Flag, maps::HashMap};

use crate::change::Change;

/// When something that a row does deserves a flag.
#[derive(Clone, Copy)]
pub enum When {
    Always,
    /// It is a loss, unless it is what the job is for.
    UnlessUsual,
    /// It is ordinary by itself, and odd where at most one sibling in eight does it.
    Rare,
    /// Good jobs often have some of it. It is odd only at about one sibling in forty.
    VeryRare,
}

#[derive(Default, Clone, Copy)]
struct Tally {
    asked: usize,
    odd: usize,
}

impl When {
    fn holds(self, Tally { asked, odd }: Tally) -> bool {
        match self {
            Self::Always => true,
            Self::UnlessUsual => odd < 5 || odd * 8 <= asked,
            Self::Rare => odd * 8 <= asked || (odd == 1 && asked >= 5),
            Self::VeryRare => odd * 8 <= asked && odd <= 2 + asked / 40,
        }
    }
}

#[derive(Default)]
pub struct Checks {
    tallies: HashMap<u64, Tally>,
    found: Vec<(usize, When, u64, Caution)>,
}

impl Checks {
    /// `why` is `None` for a row that passes. Ask each question of a row once.
    pub fn ask(
        &mut self,
        change: &Change,
        question: impl Hash,
        (when, flag): (When, Flag),
        why: Option<Text>,
    ) {
        let question = self.count(change, question, why.is_some());
        self.found.extend(why.map(|why| (change.id, when, question, Caution::warning(flag, why))));
    }

    /// For a row that shows what the job does, and is beyond doubt itself.
    pub fn count(&mut self, change: &Change, question: impl Hash, is_odd: bool) -> u64 {
        let mut hasher = DefaultHasher::new();
        (change.slot, question).hash(&mut hasher);
        let question = hasher.finish();
        let tally = self.tallies.entry(question).or_default();
        (tally.asked, tally.odd) = (tally.asked + 1, tally.odd + usize::from(is_odd));
        question
    }

    pub fn flag(&mut self, change: &Change, flag: Flag, why: Text) {
        self.found.push((change.id, When::Always, 0, Caution::warning(flag, why)));
    }

    /// Takes in those of another slot, whose questions are its own.
    pub fn append(&mut self, other: Self) {
        self.tallies.extend(other.tallies);
        self.found.extend(other.found);
    }

    /// Each with its row, in the order in which they were found.
    pub fn into_warnings(self) -> impl Iterator<Item = (usize, Caution)> {
        self.found.into_iter().filter_map(move |(id, when, question, warning)| {
            let tally = self.tallies.get(&question).copied().unwrap_or_default();
            when.holds(tally).then_some((id, warning))
        })
    }
}
