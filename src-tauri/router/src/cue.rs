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
            Some(absent) => !absent.split(['|']).any(|concept| reading.has(concept)),
            None => term.split(['|']).any(|concept| reading.has(concept)),
        };
        let matching = self.0.iter().filter(|(pattern, _)| pattern.split([' ']).all(holds));
        matching
            .map(|(pattern, &weight)| {
                let terms = pattern.split([' ']).filter(|term| !term.starts_with('!')).count();
                Strength { weight, terms }
            })
            .max()
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use serde_json::Value;

    use crate::embedded;

    /// The concepts that come from literals and from the shape of a request, not from phrases.
    const BUILT_IN: [&str; 5] = ["key", "path", "quotation", "specific", "subject"];

    fn keys<'a>(tables: impl Iterator<Item = &'a Value>) -> impl Iterator<Item = &'a str> {
        tables.flat_map(|table| table.as_object().unwrap().keys()).map(String::as_str)
    }

    #[test]
    fn cues_and_vocabularies_name_the_same_concepts() {
        let (journeys, elsewhere): (Vec<Value>, Value) =
            (embedded!("journeys"), embedded!("elsewhere"));
        let lists =
            journeys.iter().map(|journey| &journey["branches"]).chain([&elsewhere["kinds"]]);
        let cues = lists.flat_map(|list| list.as_array().unwrap()).map(|entry| &entry["cues"]);
        let used: BTreeSet<_> = keys(cues)
            .flat_map(|pattern| pattern.split([' ', '|']))
            .map(|term| term.trim_start_matches('!').trim_start_matches("never:"))
            .collect();

        let languages: [Value; 3] = [embedded!("en"), embedded!("ja"), embedded!("zh")];
        let concepts = |role| keys(languages.iter().map(move |language| &language[role]));
        let mut known: BTreeSet<_> =
            concepts("verbs").chain(concepts("words")).chain(BUILT_IN).collect();
        known.extend(concepts("grammar").filter(|concept| used.contains(concept)));
        assert_eq!(used.symmetric_difference(&known).collect::<Vec<_>>(), [] as [&&str; 0]);
    }
}
