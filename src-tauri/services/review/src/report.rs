//! A proposal as its agent sees it: counts and exceptions, unless every row is asked for.

use std::{borrow::Cow, collections::BTreeMap, time::Duration};

use carrel_common::{
    Result,
    api::{self, ProposalState, Report, RowReport, RowStatus},
};
use carrel_model::{Edit, Proposal, Row};

use crate::{cautions::warnings, service::Review};

const MOST_ROWS: usize = 50;
/// The values of a report share this many characters, within these bounds for each.
const VALUE_ROOM: usize = 16_000;
const SHORTEST_CUT: usize = 80;
const LONGEST_CUT: usize = 500;

impl Review {
    /// Answers as soon as the proposal has ended, or else as it stands after `patience`.
    pub async fn wait(&self, id: &str, patience: Duration, all_rows: bool) -> Result<Report> {
        let ended = self.events.until(|| Ok(!self.ledger.proposal(id)?.head.state.is_open()));
        tokio::time::timeout(patience, ended).await.unwrap_or(Ok(()))?;
        self.report(&*self.as_continued(&*self.ledger.proposal(id)?)?, all_rows)
    }

    /// With what Review again has written since of the rows that fell short.
    pub fn as_continued<'a>(&self, proposal: &'a Proposal) -> Result<Cow<'a, Proposal>> {
        let next = proposal
            .can_review_again()
            .then(|| self.ledger.continuation_of(&proposal.head.id))
            .transpose()?;
        let Some(next) = next.flatten().filter(|it| !it.state.is_open()) else {
            return Ok(Cow::Borrowed(proposal));
        };
        let (next, mut whole) = (self.ledger.proposal(&next.id)?, proposal.clone());
        for (id, later) in
            proposal.ids_where(Row::fell_short).into_iter().zip(&self.as_continued(&next)?.rows)
        {
            let row = whole.row_mut(id);
            *row = Row {
                card: row.card,
                group: row.group,
                needs: row.needs.clone(),
                ..(**later).clone()
            };
        }
        if whole.rows.iter().all(|row| row.is_done()) {
            (whole.head.state, whole.head.cause) = (ProposalState::Applied, None);
        } else if whole.rows.iter().any(|row| row.written()) {
            whole.head.state = ProposalState::Partial;
        }
        Ok(Cow::Owned(whole))
    }

    pub fn report(&self, proposal: &Proposal, all_rows: bool) -> Result<Report> {
        let head = &proposal.head;
        let acted = proposal.rows.iter().any(|row| row.edit.request().is_some() && row.written());
        let mut counts = BTreeMap::new();
        proposal.rows.iter().for_each(|row| *counts.entry(row.status).or_default() += 1);
        let (all, report) = (0..proposal.rows.len(), |id| row_report(proposal, id));
        let needs_a_look = |&id: &usize| {
            let row = &proposal.rows[id];
            row.status.is_amiss()
                || row.original.is_some()
                || warnings(row).iter().any(|it| it.flag.is_some())
        };
        let mut rows: Vec<_> = match all_rows || proposal.rows.len() <= MOST_ROWS {
            true => all.map(report).collect(),
            false if matches!(head.state, ProposalState::Rejected | ProposalState::Withdrawn) => {
                Vec::new()
            }
            false => all.filter(needs_a_look).take(MOST_ROWS).map(report).collect(),
        };
        let limit = (VALUE_ROOM / (4 * rows.len().max(1))).clamp(SHORTEST_CUT, LONGEST_CUT);
        rows.iter_mut().filter(|_| !all_rows).for_each(|row| shorten(row, limit));
        let has_ended = matches!(
            head.state,
            ProposalState::Partial | ProposalState::Failed | ProposalState::Applied
        );
        Ok(Report {
            id: head.id.to_string(),
            task: head.task.to_string(),
            state: head.state,
            title: head.title.to_string(),
            reason: head.reason.clone(),
            created_at: head.created_at.to_string(),
            decided_at: head.decided_at.map(|at| at.to_string()),
            // Until there is a decision, it is only what the researcher has typed so far.
            feedback: head.feedback.clone().filter(|_| head.state != ProposalState::Pending),
            cause: head.cause.clone(),
            result: if acted { self.ledger.result(&head.id)? } else { None },
            done_before: head.done_before.clone(),
            continued_in: if has_ended {
                self.ledger.continuation_of(&head.id)?.map(|it| it.id.to_string())
            } else {
                None
            },
            undone_by: match has_ended {
                true => self.ledger.undoing(&[&head.id])?.by.map(|undo| undo.id.to_string()),
                false => None,
            },
            chosen: (proposal.groups.iter().filter(|group| group.original.is_some()))
                .take(if all_rows { usize::MAX } else { MOST_ROWS })
                .map(|group| group.change.clone())
                .collect(),
            counts,
            rows_omitted: Some(proposal.rows.len() - rows.len())
                .filter(|_| proposal.rows.len() > MOST_ROWS && !all_rows),
            rows,
        })
    }
}

fn row_report(proposal: &Proposal, id: usize) -> RowReport {
    let row = &proposal.rows[id];
    let (card, (kind, name)) = (proposal.card(row), proposal.naming(row));
    let plain = |edit: &Edit| {
        let (property, value) = edit.shown();
        property.plain(&value)
    };
    let property = row.edit.shown().0;
    let warnings = warnings(row);
    let flags: indexmap::IndexSet<_> = warnings.iter().filter_map(|it| it.flag).collect();
    RowReport {
        id,
        item: card
            .item()
            // A new item's key names nothing until it has been made.
            .filter(|_| row.written() || row.edit.draft().is_none_or(|it| it.is_child()))
            .or(row.matched.as_ref().filter(|_| row.edit.draft().is_none()))
            .map(ToString::to_string),
        item_title: card.title.to_string(),
        kind: kind.to_owned(),
        name,
        label: row
            .edit
            .property()
            .and_then(|it| {
                row.names.get(it.plain(&carrel_model::Value::Present).rsplit('/').next()?)
            })
            .cloned(),
        before: property.plain_reading(&row.before),
        proposed: plain(row.proposed()),
        ticked: row.ticked,
        status: row.status,
        edited: row.original.as_ref().map(|_| plain(&row.edit)),
        actual: row.actual.as_ref().map(|it| property.plain_reading(it)),
        created: row
            .created
            .as_ref()
            .or(row.matched.as_ref().filter(|_| row.edit.draft().is_some()))
            .map(ToString::to_string),
        like: (row.alike.as_ref())
            .and_then(|it| it.id.and(it.target.reference()))
            .map(ToString::to_string),
        problem: row.problem.as_ref().map(ToString::to_string),
        warnings: warnings
            .iter()
            .filter(|_| row.status == RowStatus::Open)
            .map(|it| it.text.to_string())
            .collect(),
        flags: flags.into_iter().map(|flag| flag.code()).collect(),
        group: row.group,
        shortened: false,
    }
}

fn shorten(row: &mut RowReport, limit: usize) {
    let readings =
        [Some(&mut row.before), row.actual.as_mut()].into_iter().flatten().filter_map(|reading| {
            match reading {
                api::Reading::Known(text) | api::Reading::Cut(text) => Some(text),
                api::Reading::Unreadable => None,
            }
        });
    for text in readings.chain([&mut row.proposed, &mut row.item_title]).chain(&mut row.edited) {
        if let Some((end, _)) = text.char_indices().nth(limit) {
            text.replace_range(end.., "…");
            row.shortened = true;
        }
    }
}
