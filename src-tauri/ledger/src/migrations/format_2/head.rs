//! A proposal's head and cards, as format 2 stored them.

use carrel_common::{Error, api::ProposalState};
use carrel_model::{
    Attempt, Card, ConnectionId, Head, Journal, Origin, ProposalId, Ref, Route, Run, Tally, Target,
    TaskId, Verdict, schema,
};
use jiff::Timestamp;
use serde::Deserialize;

#[derive(Deserialize)]
pub(super) struct OldHead {
    pub id: ProposalId,
    task: TaskId,
    agent: String,
    connection: ConnectionId,
    origin: OldOrigin,
    title: String,
    reason: Option<String>,
    state: ProposalState,
    revision: u32,
    pub created_at: Timestamp,
    read_at: Timestamp,
    pub decided_at: Option<Timestamp>,
    feedback: Option<String>,
    cause: Option<Error>,
    run: OldProgress,
}

#[derive(Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
enum OldOrigin {
    Agent,
    Undo { of: String },
    Again { of: ProposalId },
}

#[derive(Deserialize)]
struct OldProgress {
    calls: usize,
    sent: usize,
    stopping: bool,
    journal: Option<OldJournal>,
}

#[derive(Deserialize)]
struct OldJournal {
    rows: Vec<usize>,
    endpoint: String,
    operation_id: String,
    /// Sent as a run of the apply workflow.
    together: bool,
    verdict: Verdict,
}

#[derive(Deserialize)]
pub(super) struct OldCard {
    pub item: Option<Ref>,
    item_type: String,
    title: String,
    byline: String,
}

impl OldHead {
    /// The id of a proposal or of a task.
    pub fn undoes(&self) -> Option<&str> {
        if let OldOrigin::Undo { of } = &self.origin { Some(of) } else { None }
    }

    /// Without the fingerprint and the tally, which follow from the rows.
    pub fn convert(self, undone: Vec<ProposalId>, applied_at: Option<Timestamp>) -> Head {
        let OldProgress { calls, sent, stopping, journal } = self.run;
        Head {
            id: self.id,
            task: self.task,
            agent: self.agent,
            connection: self.connection,
            library: None,
            origin: match self.origin {
                OldOrigin::Agent => Origin::Agent,
                OldOrigin::Undo { .. } => Origin::Undo { of: undone },
                OldOrigin::Again { of } => Origin::Again { of },
            },
            title: self.title.into(),
            reason: self.reason,
            state: self.state,
            revision: self.revision,
            fingerprint: String::new(),
            created_at: self.created_at,
            read_at: self.read_at,
            decided_at: self.decided_at,
            applied_at,
            feedback: self.feedback,
            cause: self.cause,
            done_before: None,
            run: Run { calls, sent, stopping, journal: journal.map(OldJournal::convert) },
            tally: Tally::default(),
        }
    }
}

impl OldJournal {
    fn convert(self) -> Journal {
        // That Zotero accepted a run says nothing of whether its hook wrote.
        let (route, verdict) = match self.together {
            true => (Route::Workflow, Verdict::Unknown),
            false => (Route::Plugin, self.verdict),
        };
        let attempt = Attempt { id: self.operation_id, route, endpoint: self.endpoint };
        Journal { rows: self.rows, attempt, verdict }
    }
}

impl OldCard {
    pub fn convert(self) -> Card {
        let is_year = |part: &&str| part.len() == 4 && part.bytes().all(|it| it.is_ascii_digit());
        let year = self.byline.rsplit(" · ").next().filter(is_year).unwrap_or_default();
        Card {
            target: self.item.map(Target::Item),
            year: schema::is_regular(&self.item_type).then(|| year.to_owned()),
            item_type: self.item_type,
            title: self.title.into(),
            byline: self.byline.into(),
        }
    }
}
