//! Makes the proposal that takes earlier ones back.

mod reverse;

use std::{collections::HashSet, sync::Arc};

use carrel_common::{Error, Result, Text, text};
use carrel_hosts::Wants;
use carrel_ledger::Undone;
use carrel_model::{Caller, Event, Origin, Property, Proposal, ProposalId, RESEARCHER, Row};
use indexmap::IndexMap;

use crate::{
    job::Job,
    proposing::{Cover, expect_something},
    rows::{Depth, no_such_row, other_items, undo_obstacle, wants_of},
    service::Review,
};

/// A proposal, and the ids of its rows to take back.
type Written = (Arc<Proposal>, Vec<usize>);

const MAX_SOURCES: usize = 1_000;

fn already_undone() -> Error {
    Error::invalid("already_undone", text!("undo-already-undone"), text!("undo-undo-the-undo"))
}

impl Review {
    /// `ids` name proposals or tasks. `only` picks rows of a single proposal. `caller` is `None` for the researcher.
    pub async fn undo(
        &self,
        caller: Option<&Caller>,
        ids: &[String],
        only: &[usize],
    ) -> Result<ProposalId> {
        let (title, asked) = self.asked_for(ids, only)?;
        let sources = self.to_undo(&asked, only)?;
        let title = match sources.as_slice() {
            [] => return self.repeated_undo(caller, &asked, already_undone()),
            _ if ids.len() == 1 => title,
            [(one, _)] => one.head.title.clone(),
            several => text!("thing-proposal", n = several.len()),
        };
        let first = &sources[0].0.head;
        let link = self.link_for(first).await?;
        let mut wants = Wants::default();
        let mut is_sure = true;
        for (proposal, ids) in &sources {
            is_sure &= self.own_link(&proposal.head, link.linked.clone())?.is_sure;
            wants.extend(wants_of(link.host(), proposal, ids, Depth::Thorough));
            for row in ids.iter().map(|&id| &proposal.rows[id]) {
                let Some(target) = proposal.target(row) else { continue };
                // What is restored goes back to the trash with all that it has by now.
                wants.of(target.clone()).family |=
                    row.edit.property() == Some(&Property::Trash) && !row.trashes();
                if row.edit.property() == Some(&Property::Parent) && row.before.is_present() {
                    wants.of(target.sibling(row.before.as_str()));
                }
            }
        }
        let mut job = Job::new(link.linked.host.clone(), link.host().read(&wants).await?);
        // The latest card of each item knows it best.
        let mut strangers = IndexMap::new();
        for (proposal, _) in sources.iter().filter(|_| !is_sure) {
            let others: HashSet<_> =
                other_items(proposal, &proposal.ids_where(|_| true), &job.library)
                    .into_iter()
                    .filter_map(|it| it.target.clone())
                    .collect();
            strangers.extend(
                proposal
                    .cards
                    .iter()
                    .filter_map(|it| it.target.clone())
                    .map(|it| (it.clone(), others.contains(&it))),
            );
        }
        strangers.retain(|_, is_other| *is_other);
        for (proposal, ids) in sources.iter().rev() {
            for unit in proposal.units(ids).rev() {
                reverse::unit(&mut job, proposal, unit, &|target| strangers.contains_key(target))?;
            }
        }
        let from = Caller {
            agent: caller.map_or(RESEARCHER, |it| &it.agent).to_owned(),
            task: caller.map_or(&first.task, |it| &it.task).clone(),
            connection: first.connection.clone(),
        };
        let origin =
            Origin::Undo { of: sources.iter().map(|(it, _)| it.head.id.clone()).collect() };
        let cover = Cover { title: Some(text!("title-undo", title)), ..Cover::new(from, origin) };
        let proposal = cover.around(job, &link.linked);
        let hint = text!("undo-change-back-zotero-history");
        if let Err(refusal) = expect_something(&proposal, "cannot_undo", hint) {
            return if only.is_empty() {
                self.repeated_undo(caller, &asked, refusal)
            } else {
                Err(refusal)
            };
        }
        let id = self.submit(&link.linked, &cover, proposal).await?;
        // One that finds every old value back in Zotero ends at once, and changes how its sources read.
        if !self.ledger.proposal(&id)?.head.state.is_open() {
            for (source, _) in sources {
                self.events.announce(Event::Proposal { id: source.head.id.clone() });
            }
        }
        Ok(id)
    }

    /// Whether an undo of these proposals together would have a row to offer.
    pub fn can_undo(&self, proposals: &[Arc<Proposal>]) -> Result<bool> {
        let can = |(proposal, ids): (&Arc<Proposal>, Vec<usize>)| {
            let host = self.last_host(&proposal.head);
            let mut rows = ids.into_iter().map(|id| &proposal.rows[id]);
            self.connections.get(&proposal.head.connection).is_ok()
                && !proposal.head.state.is_open()
                && rows.any(|row| undo_obstacle(proposal.card(row), row, host.as_deref()).is_none())
        };
        Ok(proposals.iter().zip(self.ledger.net_rows(proposals)?).any(can))
    }

    /// Refuses to offer an undo again whose work another undo has done since.
    pub(crate) fn expect_not_undone(&self, origin: &Origin) -> Result<()> {
        let Origin::Undo { of } = origin else { return Ok(()) };
        let ids = Vec::from_iter(of.iter().map(|id| &**id));
        match self.ledger.undoing(&ids)?.undone {
            Undone::Wholly => Err(already_undone()),
            _ => Ok(()),
        }
    }

    pub fn can_undo_task(&self, id: &str) -> Result<bool> {
        Ok(!self.ledger.task(id)?.implicit && self.can_undo(&self.work_of(id)?)?)
    }

    /// The researcher's undos are listed with a task, but are none of its work.
    fn work_of(&self, task: &str) -> Result<Vec<Arc<Proposal>>> {
        let mut all = self.ledger.proposals_of(task)?;
        all.retain(|it| it.head.agent != RESEARCHER || matches!(it.head.origin, Origin::Agent));
        Ok(all)
    }

    /// With nothing left to take back, an agent that asks again is answered with its own undo.
    /// Anyone else gets `refusal`.
    fn repeated_undo(
        &self,
        caller: Option<&Caller>,
        asked: &[Arc<Proposal>],
        refusal: Error,
    ) -> Result<ProposalId> {
        let by = self.ledger.undoing(&Vec::from_iter(asked.iter().map(|it| &*it.head.id)))?.by;
        let Some((mut undo, caller)) = by.zip(caller).filter(|(it, own)| it.agent == own.agent)
        else {
            return Err(refusal);
        };
        while let Origin::Again { of } = &undo.origin {
            undo = self.ledger.proposal(of)?.head.clone();
        }
        self.ledger.join_task(&caller.task, &undo.id)?;
        self.events.announce(Event::Tasks);
        Ok(undo.id)
    }

    /// The proposals behind proposals and tasks, in the order in which they were written, with a title.
    fn asked_for(&self, ids: &[String], only: &[usize]) -> Result<(Text, Vec<Arc<Proposal>>)> {
        if ids.len() > MAX_SOURCES || (ids.len() > 1 && !only.is_empty()) {
            let message = format!(
                "An undo takes {MAX_SOURCES} proposals or tasks at most, and rows of only one."
            );
            return Err(Error::invalid("invalid_undo", message, "Undo fewer at once."));
        }
        let (mut proposals, mut title) = (IndexMap::new(), Text::default());
        for id in ids {
            let own = match self.ledger.task(id) {
                Ok(task) if task.implicit => {
                    return Err(Error::invalid(
                        "invalid_task",
                        text!("undo-work-outside-any-task"),
                        text!("undo-undo-proposals-one-one"),
                    ));
                }
                Ok(task) if only.is_empty() => {
                    title = format!("{:.280}", task.request).into();
                    self.work_of(id)?
                }
                _ => {
                    let mut chain = vec![self.ledger.proposal(id)?];
                    title = chain[0].head.title.clone();
                    // What Review again finished is part of the same job.
                    while let Some(next) = self
                        .ledger
                        .continuation_of(&chain[chain.len() - 1].head.id)?
                        .filter(|_| only.is_empty())
                    {
                        chain.push(self.ledger.proposal(&next.id)?);
                    }
                    chain
                }
            };
            proposals.extend(own.into_iter().map(|it| (it.head.id.clone(), it)));
        }
        proposals.sort_by_cached_key(|_, it| it.head.applied_at.or(it.head.decided_at));
        Ok((title, proposals.into_values().collect()))
    }

    /// The rows to take back: the net effect of `asked`, or the part of it that `only` picks.
    fn to_undo(&self, asked: &[Arc<Proposal>], only: &[usize]) -> Result<Vec<Written>> {
        let (mut sources, mut was_written) = (Vec::<Written>::new(), false);
        for (proposal, mut ids) in asked.iter().zip(self.ledger.net_rows(asked)?) {
            if proposal.head.run.journal.is_some() || proposal.head.run.calls > 0 {
                let message = text!("undo-proposal-still-being-applied", id = proposal.head.id);
                return Err(Error::invalid("wrong_state", message, text!("undo-wait-until-ended")));
            }
            let mut wanted = HashSet::new();
            for &row in only {
                proposal.rows.get(row).ok_or_else(|| no_such_row(row))?;
                if !wanted.contains(&row) {
                    wanted.extend(proposal.unit_of(row));
                }
            }
            let is_wanted = |id: &usize| only.is_empty() || wanted.contains(id);
            was_written |= proposal.ids_where(Row::written).iter().any(is_wanted);
            ids.retain(is_wanted);
            sources.extend((!ids.is_empty()).then(|| (proposal.clone(), ids)));
        }
        if !was_written {
            return Err(Error::invalid(
                "nothing_to_undo",
                text!("undo-nothing-written-so-there"),
                text!("undo-pending-proposal-can-withdrawn"),
            ));
        }
        if sources.windows(2).any(|pair| pair[0].0.head.connection != pair[1].0.head.connection) {
            return Err(Error::invalid(
                "several_connections",
                text!("undo-task-wrote-more-than"),
                text!("undo-undo-proposals-one-one"),
            ));
        }
        Ok(sources)
    }
}
