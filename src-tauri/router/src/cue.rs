//! The patterns of concepts that point to a branch, and how strongly.

use std::collections::BTreeMap;

use serde::Deserialize;

use crate::reading::Reading;

/// Patterns with their weights. In `add|remove tag !note`, spaces mean "and", `|` means "or" and
/// `!` means "not". `never:edit` is a concept that the request forbids, as in "don't edit it".
#[derive(Debug, Clone, Deserialize)]
pub struct Cues(BTreeMap<String, u8>);

/// The weightiest pattern decides. Between equals, the one that explains more of the request does.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Strength {
    weight: u8,
    terms: usize,
}

impl Cues {
    pub fn strength(&self, reading: &Reading) -> Option<Strength> {
        let holds = |term: &str| match term.strip_prefix('!') {
            Some(absent) => !absent.split('|').any(|concept| reading.has(concept)),
            None => term.split('|').any(|concept| reading.has(concept)),
        };
        let matching = self.0.iter().filter(|(pattern, _)| pattern.split(' ').all(holds));
        matching
            .map(|(pattern, &weight)| {
                let terms = pattern.split(' ').filter(|term| !term.starts_with('!')).count();
                Strength { weight, terms }
            })
            .max()
    }
}
