//! Weighs what the host said about a call against what the library shows, row by row.

use carrel_common::{Error, Text, api::RowStatus, text};
use carrel_model::{
    Creator, Edit, Footprint, Journal, Object, Property, Proposal, Reading, Ref, Route, Row,
    Snapshot, Value, Verdict,
};
use jiff::Timestamp;

use crate::rows::{find_made, now_of, take_back};

/// What a read after the call shows of one row.
pub struct Seen {
    reading: Reading,
    /// For a creation: what answers to it, and the first of its values that came out otherwise.
    made: Option<(Ref, Footprint)>,
    amiss: Option<Text>,
    shows: bool,
}

impl Seen {
    pub fn holds(&self) -> bool {
        self.shows && self.amiss.is_none()
    }
}

/// In the order of the journal. It goes from the last row back, so that each is held against what it left.
pub fn see(proposal: &Proposal, journal: &Journal, library: &Snapshot) -> Vec<Seen> {
    let (mut now, mut all) = (library.clone(), Vec::new());
    for row in journal.rows.iter().rev().map(|&id| &proposal.rows[id]) {
        let made = proposal
            .target(row)
            .filter(|_| row.edit.creates())
            .and_then(|own| find_made(&now, &own, &row.edit).cloned());
        let reading = match now_of(&now, proposal, row) {
            // Nothing leads to what Zotero Agents made, or to an operation's effect, but its answer.
            Ok(_)
                if made.is_none()
                    && row.edit.stands_alone()
                    && journal.attempt.route != Route::Bridge =>
            {
                Reading::Unreadable
            }
            reading => reading.unwrap_or(Reading::Unreadable),
        };
        let shows = row.holds_in(&reading);
        if shows {
            take_back(&mut now, proposal, row);
        }
        all.push(Seen {
            amiss: made.as_ref().and_then(|made| amiss(row, made)),
            made: made.and_then(|it| {
                Some((it.target.reference()?.clone(), Footprint::of(library, &it.target)))
            }),
            reading,
            shows,
        });
    }
    all.reverse();
    all
}

/// The label of a value that the new object surely lacks.
fn amiss(row: &Row, made: &Object) -> Option<Text> {
    let differs = |property: &Property, value: &Value| {
        made.get(property).known().is_some() && !property.holds(value, made.get(property))
    };
    match &row.edit {
        Edit::Create(draft) => match &draft.file {
            Some(file) => {
                differs(&Property::File, &Value::text(&file.sha256)).then(|| Property::File.label())
            }
            None => draft
                .values
                .iter()
                .find(|(property, value)| differs(property, value))
                .map(|(it, _)| it.label()),
        },
        // With an identifier, Zotero may take the names from its own look-up, as the card says.
        Edit::Ingest { paper, .. }
            if row.created.is_some()
                && paper.identifiers.is_empty()
                && !paper.creators.iter().map(Creator::full_name).eq(made.creator_names()) =>
        {
            Some(Property::Creators.label())
        }
        Edit::Ingest { collection, .. } => {
            let membership = collection.as_ref().map(|it| Property::collection(&it.key));
            membership.filter(|it| differs(it, &Value::Present)).map(|it| it.label())
        }
        Edit::Set { .. } | Edit::Operation(_) => None,
    }
}

/// What can be told only from the call as a whole.
struct Call<'a> {
    verdict: &'a Verdict,
    route: Route,
    /// The plugin saves a batch item by item and stops at the first failure, and that item can go on
    /// showing the change. So after a refusal, the last item that looks changed proves nothing.
    suspect: Option<usize>,
    last_card: Option<usize>,
    /// v2-B also reports a fault when Zotero stores a value in its own form, and has then saved it.
    normalised: bool,
}

/// Gives each row of the call its status, and answers those that Zotero may show without having saved.
pub fn give_statuses(proposal: &mut Proposal, journal: &Journal, seen: Vec<Seen>) -> Vec<usize> {
    if proposal.head.run.journal.take_if(|open| open.attempt == journal.attempt).is_none() {
        return Vec::new();
    }
    let rows = journal.rows.iter().map(|&id| &proposal.rows[id]);
    let mut showing = rows.clone().zip(&seen).filter(|(_, seen)| seen.shows);
    let call = Call {
        verdict: &journal.verdict,
        route: journal.attempt.route,
        suspect: showing.clone().next_back().map(|(row, _)| row.card),
        last_card: rows.clone().next_back().map(|row| row.card),
        normalised: showing.any(|(row, seen)| seen.reading.as_str() != row.edit.shown().1.as_str()),
    };
    let (mut unsaved, now) = (Vec::new(), Timestamp::now());
    for (&id, Seen { reading, made, amiss, shows }) in journal.rows.iter().zip(seen) {
        let row = proposal.row_mut(id);
        if shows {
            let otherwise = amiss.map(|label| text!("apply-made-otherwise", label));
            row.problem = row.problem.take().or(otherwise);
            call.weigh_showing(row);
            match (row.status, made) {
                (RowStatus::Failed | RowStatus::Unconfirmed, _) => unsaved.push(id),
                (_, Some((made, footprint))) if row.matched.is_none() => {
                    (row.created, row.footprint) = (Some(made), Some(footprint))
                }
                _ => {}
            }
        } else {
            call.weigh_not_showing(row, &reading);
        }
        row.actual = (row.status != RowStatus::Failed).then_some(reading);
        if row.written() {
            row.written_at = Some(now);
            proposal.head.applied_at = Some(now);
        }
    }
    unsaved
}

impl Call<'_> {
    fn weigh_showing(&self, row: &mut Row) {
        let is_suspect = self.suspect == Some(row.card);
        let surely_refused = |error: &Error| {
            error.code == "library_read_only" || (is_suspect && self.suspect == self.last_card)
        };
        let maybe_unsaved = || text!("apply-zotero-reported-fault-here");
        match self.verdict {
            Verdict::Refused(error) if surely_refused(error) => {
                row.end(RowStatus::Failed, &error.message)
            }
            Verdict::Refused(_) if is_suspect => row.end(RowStatus::Unconfirmed, maybe_unsaved()),
            Verdict::Over(Some(_)) if !self.normalised && !row.edit.creates() => {
                row.end(RowStatus::Unconfirmed, maybe_unsaved())
            }
            // A part of it failed, such as a PDF.
            _ if row.problem.is_some() => row.status = RowStatus::Differs,
            _ if row.is_blind() && row.removes() && self.route == Route::Plugin => {
                row.status = RowStatus::Unconfirmed
            }
            _ => row.status = RowStatus::Verified,
        }
    }

    fn weigh_not_showing(&self, row: &mut Row, reading: &Reading) {
        use RowStatus::*;
        let known = reading.known().is_some();
        let untouched = known && row.is_before(reading);
        let is_filing = self.route == Route::Plugin
            && matches!(
                row.edit,
                Edit::Set { property: Property::Collection { .. }, value: Value::Present }
            );
        match self.verdict {
            Verdict::Refused(error) => row.end(Failed, &error.message),
            Verdict::Accepted if is_filing && untouched => {
                row.end(Unconfirmed, text!("apply-collection-hidden"))
            }
            Verdict::Accepted if known => {
                row.end(Differs, text!("apply-zotero-accepted-change-but"))
            }
            Verdict::Accepted => row.status = Unconfirmed,
            Verdict::Over(Some(error)) if untouched => row.end(Failed, &error.message),
            _ if untouched => row.status = Skipped,
            _ if known => row.find_stale(reading.clone()),
            Verdict::Over(Some(error)) => {
                row.end(Unconfirmed, text!("apply-may-have-taken-effect", problem = error.message))
            }
            _ => row.end(Unconfirmed, text!("apply-answer-lost-cannot-read")),
        }
    }
}
