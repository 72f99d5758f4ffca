//! What each tool takes. These doc comments become the tools' schemas.

use carrel_common::api::ProposalState;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use crate::args::Ending;

/// Some clients drop a call that has been silent for 60 s.
const LONGEST_WAIT_SECONDS: f64 = 40.0;

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Route {
    /// What the researcher asked for, in English, Japanese or Chinese.
    pub request: String,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Lookup {
    /// The one to describe. Leave it out for the list.
    pub name: Option<String>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Id {
    pub id: String,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Call {
    pub operation: String,
    #[serde(default)]
    pub input: Map<String, Value>,
    /// Every page, however long the answer.
    #[serde(default)]
    pub all: bool,
    /// A file name, such as refs.bib. Saves the whole answer, or its `text`, and gives the path.
    pub save_as: Option<String>,
    pub task: Option<String>,
}

#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Propose {
    /// What the changes do, in a few plain words.
    pub title: String,
    /// Why, for the researcher.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
    pub changes: Vec<Map<String, Value>>,
    /// Wait this long for the outcome, 40 at most.
    #[serde(skip_serializing)]
    pub wait_seconds: Option<f64>,
    /// Give only the counts, what was created, and the rows that need a look.
    #[serde(default, skip_serializing)]
    pub brief: bool,
    #[serde(default, skip_serializing)]
    pub all_rows: bool,
    #[serde(skip_serializing)]
    pub task: Option<String>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Wait {
    pub id: String,
    /// How long to wait, up to the default of 40.
    pub timeout_seconds: Option<f64>,
    /// Give every row, whole, rather than those that need a look.
    #[serde(default)]
    pub all_rows: bool,
    #[serde(default)]
    pub brief: bool,
}

impl Wait {
    pub fn seconds(&self) -> f64 {
        bearable(self.timeout_seconds.unwrap_or(LONGEST_WAIT_SECONDS))
    }
}

pub fn bearable(seconds: f64) -> f64 {
    seconds.clamp(0.0, LONGEST_WAIT_SECONDS)
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct History {
    /// Only those about this item, each with those rows.
    pub item: Option<String>,
    /// Only those written since, such as 2026-05-31 or 2h.
    pub since: Option<String>,
    pub text: Option<String>,
    /// Such as pending or applied.
    #[schemars(with = "Option<String>")]
    pub state: Option<ProposalState>,
    pub limit: Option<usize>,
    pub cursor: Option<String>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct TaskList {
    pub text: Option<String>,
    pub limit: Option<usize>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Undo {
    /// A proposal's or a task's id.
    pub id: String,
    /// Others to reverse in the same proposal.
    #[serde(default)]
    pub more_ids: Vec<String>,
    /// The ids of the rows to reverse. Leave it out for all.
    #[serde(default)]
    pub rows: Vec<usize>,
    /// Wait this long for the outcome, 40 at most.
    pub wait_seconds: Option<f64>,
    #[serde(default)]
    pub all_rows: bool,
    #[serde(default)]
    pub brief: bool,
    pub task: Option<String>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct TaskStart {
    /// What the researcher asked for, in their words.
    pub request: String,
    pub journey: Option<String>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct TaskFinish {
    pub id: String,
    pub status: Ending,
    /// What was done, for the researcher.
    pub summary: String,
    pub journey: Option<String>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Download {
    /// A fileId, an attachment's key, a productId (for a zip) or productId/assetId.
    pub handle: String,
    /// The file's name, such as paper.pdf.
    pub name: String,
    pub task: Option<String>,
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_wait_ends_before_any_client_gives_up() {
        let seconds = |timeout_seconds| {
            Wait { id: String::new(), timeout_seconds, all_rows: false, brief: false }.seconds()
        };
        assert_eq!(
            [None, Some(3600.0), Some(1.0), Some(-1.0)].map(seconds),
            [40.0, 40.0, 1.0, 0.0]
        );
    }
}
