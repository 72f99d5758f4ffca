//! What the catalog knows of one operation, and the effect that it has for a given input.

use std::{fmt, iter};

use serde::{Deserialize, Serialize};
use serde_json::Value;
use ts_rs::TS;

use super::{Dialect, Handle, Role, Shows};

#[derive(Debug, PartialEq, Eq)]
pub struct Operation {
    /// The Bridge's capability or mutation name, or a short dotted name for a route.
    pub name: &'static str,
    /// Plain words without a full stop, fit for the title of a card.
    pub summary: &'static str,
    pub route: Route,
    /// The effect of an ordinary input. Policy goes by [`Operation::effect_for`].
    pub effect: Effect,
    /// Whether it starts a run, writes inside Zotero, prepares a handoff, exports a file, is a debug
    /// operation or is no evidence. Ask this, never the name.
    pub role: Role,
    /// For a read: how a task tells of it, and what a bundle that holds its answer discloses.
    pub shows: Shows,
    pub dialects: &'static [Dialect],
    pub served: Served,
    /// The preferred spelling of the same job.
    pub instead: Option<&'static str>,
    /// In the notation of [`Input`](super::Input). [`Operation::inputs`] has them all.
    pub(super) input: &'static str,
    /// It reads one item, which its input can name in several ways.
    pub of_one_item: bool,
    /// Its inputs are taken in snake case and in camel case alike.
    pub(super) either_case: bool,
    /// What the names of its inputs do not say.
    pub details: &'static str,
    pub paging: Paging,
    /// The id of the journey that it belongs to.
    pub journey: Option<&'static str>,
    pub takes: &'static [Handle],
    pub gives: &'static [Handle],
    /// A short valid input, as JSON.
    pub example: &'static str,
    /// The stock CLI's commands that send it.
    pub commands: &'static [&'static str],
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Route {
    /// `POST /call`, under the operation's name.
    Capability,
    /// Inside `mutation.execute` up to v2-A; a capability of its own in v2-B.
    Mutation,
    /// `path` has no prefix, and `{name}` stands for a parameter.
    Http { method: Method, path: &'static str },
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "UPPERCASE")]
pub enum Method {
    Get,
    Post,
}

impl Method {
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Get => "GET",
            Self::Post => "POST",
        }
    }
}

impl fmt::Display for Method {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Effect {
    /// Relayed as it is.
    Read,
    /// Passes, and is recorded.
    Harmless,
    /// A library write, which becomes a proposal.
    Mutation,
    /// Waits on a card for the researcher.
    Held,
    /// A permanent removal, which Carrel never sends.
    Refused,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Served {
    /// By Zotero Agents, in the operation's dialects.
    Plugin,
    /// By Zotero Agents, in whichever spelling it has.
    AnyPlugin,
    /// As `Plugin`, or else from Carrel Bridge in the shapes of v1-late.
    Either,
    /// By Carrel itself: from Carrel Bridge, or from Zotero Agents since this dialect.
    Carrel(Option<Dialect>),
}

/// Lists of JSON pointers name the places where the dialects put the same thing.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Paging {
    None,
    /// Rows that continue at `cursor`.
    Rows(&'static [&'static str]),
    /// As `Rows`, but plugin 0.5.6 answers with a bare array and takes an offset as the cursor.
    RowsOrArray(&'static [&'static str]),
    /// Several lists, each with its own cursor: the list's key, then the input's.
    Sections(&'static [(&'static str, &'static str)]),
    /// Notifications, which continue at `sinceEventId`.
    Events,
    /// Text that continues at `offset`.
    Text(&'static [&'static str]),
}

impl Operation {
    pub fn effect_for(&self, input: &Value) -> Effect {
        match (self.route, self.effect) {
            (Route::Capability, Effect::Read) if names_a_destination(input) => Effect::Held,
            // Older hosts ignore `dryRun` and write, so only v2-B's own capabilities qualify.
            (Route::Mutation, _) if self.is_in(Dialect::V2B) && input["dryRun"] == true => {
                Effect::Read
            }
            (_, effect) => effect,
        }
    }

    pub fn is_in(&self, dialect: Dialect) -> bool {
        self.dialects.contains(&dialect)
    }

    pub(super) fn spellings(&self) -> impl Iterator<Item = &'static str> + use<> {
        iter::once(self.name).chain(self.commands.iter().copied())
    }
}

/// Whether a read asks the host to write to a path. The known keys are `outputPath`, `outputDir`
/// and `runRoot`, each also in snake case; the test is wider so that a new alias is held too.
fn names_a_destination(input: &Value) -> bool {
    let is_destination = |key: &str| {
        let key = key.to_ascii_lowercase();
        key.starts_with("output")
            || ["dir", "directory", "root"].iter().any(|end| key.ends_with(end))
            // JavaScript that copies this key inherits whatever lies under it.
            || key == "__proto__"
    };
    input
        .as_object()
        .into_iter()
        .flatten()
        .any(|(key, value)| !value.is_null() && is_destination(key))
}
