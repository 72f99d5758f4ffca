//! The journeys as their files describe them.

use std::sync::LazyLock;

use carrel_common::{
    Error, Result,
    catalog::{self, Dialect, Reach, Served},
};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{cue::Cues, embedded};

#[derive(Debug, Clone, Serialize, Deserialize, TS)]
#[serde(rename_all(serialize = "camelCase"), deny_unknown_fields)]
#[ts(rename_all = "camelCase")]
pub struct Journey {
    pub id: String,
    pub title: String,
    pub summary: String,
    pub steps: Vec<Step>,
    pub branches: Vec<Branch>,
    /// Mistakes that look like the right move.
    pub near_misses: Vec<String>,
    /// What a finished task can show.
    pub evidence: Vec<String>,
    /// What waits for the researcher, and what does not.
    pub approval: String,
    pub recovery: Vec<String>,
}

#[derive(Debug, Clone, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
#[ts(rename = "JourneyStep")]
pub struct Step {
    pub title: String,
    /// Any one of these catalog operations counts as doing the step. Empty for work off the Bridge.
    pub operations: Vec<String>,
    /// Whether a task can be complete without it.
    #[serde(default)]
    pub optional: bool,
}

#[derive(Debug, Clone, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
#[ts(rename = "JourneyBranch")]
pub struct Branch {
    /// What the researcher wants, completing "The request is to …".
    pub goal: String,
    /// In order. Words in capitals stand for values.
    pub commands: Vec<String>,
    /// Where the commands ask more of an operation than every host with it can do.
    #[serde(default, skip_serializing)]
    #[ts(skip)]
    plugin_since: Option<Since>,
    /// What to do on a host that lacks one of those operations.
    pub fallback: Option<String>,
    #[serde(skip_serializing)]
    #[ts(skip)]
    pub(crate) cues: Cues,
}

/// The first dialect that can do without Carrel Bridge.
#[derive(Debug, Clone, Copy, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Since {
    None,
    #[serde(untagged)]
    Dialect(Dialect),
}

impl Branch {
    /// Why a connection cannot do it, and how to get what it lacks.
    pub fn lack(&self, reach: Reach) -> Option<String> {
        let is_apart = |c: char| !(c.is_alphanumeric() || "._".contains(c));
        let words: Vec<_> = self.commands.iter().flat_map(|it| it.split(is_apart)).collect();
        let lacking = catalog::all().find(|it| words.contains(&it.name) && !reach.can(it));
        let asks_too_much = self.plugin_since.is_some_and(|since| {
            !reach.has_bridge && !matches!(since, Since::Dialect(it) if reach.dialect >= Some(it))
        });
        let remedy = match lacking.map(|it| it.served) {
            None if !asks_too_much => return None,
            Some(Served::Plugin | Served::AnyPlugin) if reach.dialect.is_none() => {
                "the Zotero Agents plugin, which the researcher can install in Zotero"
            }
            Some(Served::Plugin | Served::AnyPlugin) => {
                "another version of the Zotero Agents plugin; `carrel operations` lists what this one has"
            }
            _ => "Carrel Bridge, which the researcher can install from Carrel's Connections screen",
        };
        Some(format!("This Zotero cannot {}. That needs {remedy}.", self.goal))
    }
}

pub fn journeys() -> &'static [Journey] {
    static JOURNEYS: LazyLock<Vec<Journey>> = LazyLock::new(|| embedded!("journeys"));
    &JOURNEYS
}

pub fn journey(id: &str) -> Result<&'static Journey> {
    journeys().iter().find(|journey| journey.id == id).ok_or_else(|| {
        let ids: Vec<_> = journeys().iter().map(|journey| journey.id.as_str()).collect();
        Error::invalid(
            "unknown_journey",
            format!("There is no journey “{id:.80}”."),
            format!("Choose one of: {}.", ids.join(", ")),
        )
    })
}
