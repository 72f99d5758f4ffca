//! What each tool takes. These doc comments become the tools' schemas.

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
    /// A name from `operations`.
    pub operation: String,
    /// The operation's input, such as {"query": "soil"} or {"key": "ABCD2345"}.
    #[serde(default)]
    pub input: Map<String, Value>,
    /// Follow every page or chunk, and join them.
    #[serde(default)]
    pub all: bool,
    /// The id from `task_start`.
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
    /// Any number of mutations, such as
    /// {"operation": "item.updateFields", "item": "ABCD2345", "fields": {"date": "2019"}},
    /// {"operation": "item.addTags", "items": ["ABCD2345"], "tags": ["checked"]} or
    /// {"operation": "note.createChild", "parent": "ABCD2345", "content": "<p>Text</p>"}.
    pub changes: Vec<Map<String, Value>>,
    /// The id from `task_start`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub task: Option<String>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Wait {
    /// The proposal's id.
    pub id: String,
    /// How long to wait, up to the default of 40.
    pub timeout_seconds: Option<f64>,
    /// Give every row, whole, rather than those that need a look.
    #[serde(default)]
    pub all_rows: bool,
}

impl Wait {
    pub fn seconds(&self) -> f64 {
        self.timeout_seconds.unwrap_or(LONGEST_WAIT_SECONDS).clamp(0.0, LONGEST_WAIT_SECONDS)
    }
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
    /// The id from `task_start`.
    pub task: Option<String>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct TaskStart {
    /// What the researcher asked for, in their words.
    pub request: String,
    /// The journey that it follows, instead of the router's guess.
    pub journey: Option<String>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct TaskFinish {
    /// The task's id.
    pub id: String,
    pub status: Ending,
    /// What was done, for the researcher.
    pub summary: String,
    /// The journey that it followed, instead of the router's guess.
    pub journey: Option<String>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Download {
    /// A fileId, an attachment's key, a productId (for a zip) or productId/assetId.
    pub handle: String,
    /// The file's name, such as paper.pdf.
    pub name: String,
    /// The id from `task_start`.
    pub task: Option<String>,
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_wait_ends_before_any_client_gives_up() {
        let seconds = |timeout_seconds| {
            Wait { id: String::new(), timeout_seconds, all_rows: false }.seconds()
        };
        assert_eq!(
            [None, Some(3600.0), Some(1.0), Some(-1.0)].map(seconds),
            [40.0, 40.0, 1.0, 0.0]
        );
    }
}
