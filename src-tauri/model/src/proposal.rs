//! A proposal as the ledger stores it. These types, and all that they hold, are the ledger's format:
//! change them only with a migration.

use std::{collections::HashMap, ops::Range, sync::Arc};

use carrel_common::{
    Error, Text,
    api::{DoneBefore, ProposalState, RowStatus},
};
use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use serde_json::{Value as Json, json};
use ts_rs::TS;

use crate::{
    Card, ConnectionId, Edit, Object, ProposalId, Reading, Row, Target, TaskId, ids,
    operation::digest_of,
};

/// The name on proposals that the researcher makes in the window.
pub const RESEARCHER: &str = "You";

/// Cheap to clone. The ledger finds what changed by its pointer.
#[derive(Debug, Clone)]
pub struct Proposal {
    pub head: Head,
    pub cards: Arc<[Card]>,
    pub groups: Arc<[Group]>,
    pub rows: Vec<Arc<Row>>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Head {
    pub id: ProposalId,
    /// The task whose work it is. Another task that asks for the same only hears of it.
    pub task: TaskId,
    pub agent: String,
    pub connection: ConnectionId,
    /// `None` where the host had no identity. The cards then tell the library.
    pub library: Option<LibraryIdentity>,
    pub origin: Origin,
    pub title: Text,
    pub reason: Option<String>,
    pub state: ProposalState,
    pub revision: u32,
    /// A digest of the requested rows, by which a repeat is known.
    pub fingerprint: String,
    pub created_at: Timestamp,
    /// When the old values were last read.
    pub read_at: Timestamp,
    pub decided_at: Option<Timestamp>,
    /// When the last of its rows was written.
    pub applied_at: Option<Timestamp>,
    /// What the researcher wrote to the agent. While it is pending, what they have typed so far.
    pub feedback: Option<String>,
    pub cause: Option<Error>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub done_before: Option<DoneBefore>,
    pub run: Run,
    pub tally: Tally,
}

/// Which Zotero library, of all in the world.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct LibraryIdentity {
    /// A copy of the library has the same.
    pub key: String,
    /// Where it is: its data folder, or the address that was typed for it.
    pub place: String,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Origin {
    Agent,
    /// Reverses rows of these proposals.
    Undo {
        of: Vec<ProposalId>,
    },
    /// Offers again the rows of `of` that were not written.
    Again {
        of: ProposalId,
    },
}

/// Edits that make sense only together, such as a merge. They have one tick.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Group {
    pub title: Text,
    /// The change that it was expanded from, with the researcher's choices. Null for part of an undo.
    pub change: Json,
    /// What the agent asked for, where the researcher has chosen otherwise.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub original: Option<Json>,
    /// The items that a merge chooses among, as they were before it.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub copies: Vec<Arc<Object>>,
    /// The keys of copy 1, copy 2 and so on, in a merge and in its undo.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub numbered: Vec<String>,
}

impl Group {
    pub fn new(title: Text, change: Json) -> Self {
        Self { title, change, original: None, copies: Vec::new(), numbered: Vec::new() }
    }
}

/// How far applying has come.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Run {
    /// Zero while the proposal waits for its turn.
    pub calls: usize,
    pub sent: usize,
    pub stopping: bool,
    /// Written before a call is sent, and cleared once its outcome is known.
    pub journal: Option<Journal>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Journal {
    pub rows: Vec<usize>,
    pub attempt: Attempt,
    pub verdict: Verdict,
}

/// One call to a host, which is never sent twice.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Attempt {
    pub id: String,
    pub route: Route,
    /// The port changes when Zotero restarts, which ends any open prompt.
    pub endpoint: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
#[ts(rename = "WriteRoute")]
pub enum Route {
    /// One transaction through Carrel Bridge.
    Bridge,
    /// One call to Zotero Agents, which can stop halfway.
    Plugin,
    /// A run of the apply workflow of 0.2.0 that has yet to be revoked.
    Workflow,
}

/// What the host has said about a call. Reads have the last word.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    /// Nothing yet: the write may still happen.
    Unknown,
    Accepted,
    Refused(Error),
    /// The host will do no more, but has not said what it did.
    Over(Option<Error>),
}

/// Counts of rows, kept with the head so that lists need not load them.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(default)]
pub struct Tally {
    pub items: usize,
    pub added: usize,
    pub changed: usize,
    pub removed: usize,
    pub verified: usize,
    pub unconfirmed: usize,
    pub declined: usize,
}

impl Head {
    pub fn set_feedback(&mut self, feedback: Option<String>) {
        self.feedback = feedback.map(|text| text.trim().to_owned()).filter(|text| !text.is_empty());
    }

    /// Whether the researcher asked for it in the window, even if its rows are an agent's.
    pub fn is_researchers(&self) -> bool {
        self.agent == RESEARCHER || matches!(self.origin, Origin::Again { .. })
    }
}

impl Proposal {
    pub fn card(&self, row: &Row) -> &Card {
        &self.cards[row.card]
    }

    /// The object that a row changes or makes.
    pub fn target(&self, row: &Row) -> Option<Target> {
        match (&row.edit, row.created.as_ref().or(row.matched.as_ref())) {
            (Edit::Create(draft), Some(made)) => Some(draft.target.sibling(&made.key)),
            (Edit::Create(draft), None) => Some(draft.target.clone()),
            (Edit::Ingest { .. }, made) => made.map(Target::from),
            (Edit::Set { .. } | Edit::Operation(_), _) => self.card(row).target.clone(),
        }
    }

    /// A row's kind and name, as agents and evidence have them.
    pub fn naming(&self, row: &Row) -> (&'static str, String) {
        row.edit.naming(self.card(row).target.as_ref())
    }

    pub fn row_mut(&mut self, id: usize) -> &mut Row {
        Arc::make_mut(&mut self.rows[id])
    }

    pub fn ids_where(&self, test: impl Fn(&Row) -> bool) -> Vec<usize> {
        (0..self.rows.len()).filter(|&id| test(&self.rows[id])).collect()
    }

    /// Cuts `ids`, which are in order, into the runs that have one tick: a group, or a row alone.
    pub fn units<'a>(&self, ids: &'a [usize]) -> impl DoubleEndedIterator<Item = &'a [usize]> {
        ids.chunk_by(|&a, &b| {
            self.rows[a].group.is_some() && self.rows[a].group == self.rows[b].group
        })
    }

    /// The rows that have one tick with this one.
    pub fn unit_of(&self, id: usize) -> Range<usize> {
        let group = self.rows[id].group;
        let joined = |other: &usize| group.is_some() && self.rows[*other].group == group;
        let start = (0..id).rev().take_while(joined).last().unwrap_or(id);
        start..(id..self.rows.len()).take_while(joined).last().unwrap_or(id) + 1
    }

    /// Whether it has ended with rows that the researcher wanted and did not get.
    pub fn can_review_again(&self) -> bool {
        matches!(self.head.state, ProposalState::Partial | ProposalState::Failed)
            && self.rows.iter().any(|row| row.fell_short())
    }

    /// Gives the status `to` to every row that has the status `from`.
    pub fn turn(&mut self, from: RowStatus, to: RowStatus) {
        for id in self.ids_where(|row| row.status == from) {
            self.row_mut(id).status = to;
        }
    }

    pub fn tally(&self) -> Tally {
        let is_library = |card: &&Card| matches!(card.target, Some(Target::Library(_)));
        let items = self.cards.iter().filter(|card| !is_library(card)).count();
        let mut tally = Tally { items, ..Tally::default() };
        for row in self.rows.iter().filter(|row| row.status != RowStatus::Unchanged) {
            match &row.edit {
                _ if row.removes() => tally.removed += 1,
                Edit::Set { value, .. } if value.is_absent() => tally.added += 1,
                _ if row.before == Reading::ABSENT => tally.added += 1,
                _ => tally.changed += 1,
            }
            tally.verified += usize::from(row.status == RowStatus::Verified);
            tally.unconfirmed += usize::from(row.status == RowStatus::Unconfirmed);
            tally.declined += usize::from(row.status == RowStatus::Declined);
        }
        tally
    }

    /// What each row asks for, whatever spelling it came in, whatever the library held then, and
    /// whichever keys were drawn for its new objects. `edit` picks the proposed or the edited form.
    pub fn signatures(&self, edit: impl Fn(&Row) -> &Edit) -> Vec<String> {
        let mut new_keys = HashMap::<String, String>::new();
        let sign = |row: &Arc<Row>| {
            let target = self.card(row).target.as_ref();
            let mut asked = match edit(row) {
                Edit::Operation(request) => request.identity(),
                Edit::Set { property, value } => json!([target, property, property.plain(value)]),
                Edit::Create(draft) => {
                    let values = draft
                        .values
                        .iter()
                        .map(|(property, value)| json!([property, property.plain(value)]));
                    let mut values: Vec<_> =
                        values.map(|it| without_new_keys(it, &new_keys).to_string()).collect();
                    values.sort_unstable();
                    json!([
                        draft.target.library_id(),
                        values,
                        draft.file.as_ref().map(|it| &it.sha256)
                    ])
                }
                ingest @ Edit::Ingest { .. } => json!(ingest),
            };
            if !new_keys.is_empty() {
                asked = without_new_keys(asked, &new_keys);
            }
            let signature = digest_of(asked);
            new_keys
                .extend(row.edit.draft().map(|it| (it.target.key().to_owned(), signature.clone())));
            signature
        };
        self.rows.iter().map(sign).collect()
    }

    /// The same for a repeat of the request to the same library, and never for an undo and a request.
    pub fn fingerprint(&self) -> String {
        let mut rows = self.signatures(Row::proposed);
        rows.sort_unstable();
        let is_undo = matches!(self.head.origin, Origin::Undo { .. });
        ids::digest(format!("{} {is_undo} {}", self.head.connection, rows.concat()).as_bytes())
    }
}

/// A key stands alone, or at the end of a URI.
fn without_new_keys(json: Json, new_keys: &HashMap<String, String>) -> Json {
    match json {
        Json::String(text) => text
            .rsplit('/')
            .next()
            .and_then(|key| new_keys.get(key))
            .unwrap_or(&text)
            .as_str()
            .into(),
        Json::Array(all) => all.into_iter().map(|it| without_new_keys(it, new_keys)).collect(),
        Json::Object(all) => {
            all.into_iter().map(|(name, it)| (name, without_new_keys(it, new_keys))).collect()
        }
        other => other,
    }
}
