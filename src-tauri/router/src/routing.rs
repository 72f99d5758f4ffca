//! Picks the journey for a request, or says why there is none.

use std::{cmp::Reverse, sync::LazyLock};

use serde::{Deserialize, Serialize};
use ts_rs::TS;
use unicode_normalization::UnicodeNormalization;

use crate::{
    Branch, commands,
    cue::{Cues, Strength},
    embedded, journeys,
    reading::Reading,
};

pub const OUT_OF_BOUNDS: &str = "out-of-bounds";

/// A request says what it wants well before this many characters. The rest is pasted material.
const READ_LIMIT: usize = 2_000;

const ALTERNATIVES: usize = 2;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Routing {
    /// A journey's id, [`OUT_OF_BOUNDS`], or nothing when no journey can be chosen.
    pub journey: Option<String>,
    pub reason: String,
    /// In order. Words in capitals stand for values that the request did not give.
    pub commands: Vec<String>,
    /// Other journeys that the request touches, likeliest first.
    pub alternatives: Vec<Alternative>,
    /// When there is no journey, the decision that would lead to one.
    pub missing: Option<String>,
}

impl Routing {
    /// The branch that the commands come from.
    pub fn branch(&self) -> Option<&'static Branch> {
        let journey = crate::journey(self.journey.as_deref()?).ok()?;
        journey.branches.iter().find(|branch| reason(branch) == self.reason)
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
#[ts(rename = "RoutingAlternative")]
pub struct Alternative {
    pub journey: String,
    pub reason: String,
    pub commands: Vec<String>,
}

/// A kind of request that belongs to no journey. It is out of bounds unless it has `missing`.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Elsewhere {
    reason: String,
    missing: Option<String>,
    commands: Vec<String>,
    cues: Cues,
}

#[derive(Deserialize)]
struct NoJourney {
    kinds: Vec<Elsewhere>,
    otherwise: Elsewhere,
}

static NO_JOURNEY: LazyLock<NoJourney> = LazyLock::new(|| embedded!("elsewhere"));

pub fn route(request: &str) -> Routing {
    let request: String = request.trim().nfkc().take(READ_LIMIT).collect();
    let reading = Reading::of(&request);
    let ranked = rank(&reading);
    let lead = ranked.first().map(|(strength, _)| *strength);
    let mut candidates = ranked.into_iter().map(|(_, candidate)| candidate);
    let elsewhere = strongest(&NO_JOURNEY.kinds, |kind| &kind.cues, &reading);
    let routing = match elsewhere.filter(|(strength, _)| Some(*strength) > lead) {
        Some((_, kind)) => kind.routing(),
        None => candidates.next().map_or_else(|| NO_JOURNEY.otherwise.routing(), Routing::from),
    };
    Routing { alternatives: candidates.take(ALTERNATIVES).collect(), ..routing }
}

/// The best branch of each journey that has one, strongest first.
fn rank(reading: &Reading) -> Vec<(Strength, Alternative)> {
    let candidates = journeys().iter().filter_map(|journey| {
        let (strength, branch) = strongest(&journey.branches, |branch| &branch.cues, reading)?;
        let commands = commands::fill(&branch.commands, reading);
        Some((
            strength,
            Alternative { journey: journey.id.clone(), reason: reason(branch), commands },
        ))
    });
    let mut ranked: Vec<_> = candidates.collect();
    ranked.sort_by_key(|(strength, _)| Reverse(*strength));
    ranked
}

fn reason(Branch { goal, fallback, .. }: &Branch) -> String {
    let fallback = fallback.as_ref().map(|text| format!(" {text}")).unwrap_or_default();
    format!("The request is to {goal}.{fallback}")
}

/// Of equally strong entries, the first wins.
fn strongest<'a, T>(
    entries: &'a [T],
    cues: impl Fn(&T) -> &Cues,
    reading: &Reading,
) -> Option<(Strength, &'a T)> {
    let matching = entries.iter().filter_map(|entry| Some((cues(entry).strength(reading)?, entry)));
    matching.min_by_key(|(strength, _)| Reverse(*strength))
}

impl Elsewhere {
    fn routing(&self) -> Routing {
        Routing {
            journey: self.missing.is_none().then(|| OUT_OF_BOUNDS.to_owned()),
            reason: self.reason.clone(),
            commands: self.commands.clone(),
            alternatives: Vec::new(),
            missing: self.missing.clone(),
        }
    }
}

impl From<Alternative> for Routing {
    fn from(Alternative { journey, reason, commands }: Alternative) -> Self {
        Self { journey: Some(journey), reason, commands, alternatives: Vec::new(), missing: None }
    }
}
