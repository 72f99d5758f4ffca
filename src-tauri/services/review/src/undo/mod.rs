//! Makes the proposal that takes earlier ones back.

mod reverse;

use std::{collections::HashSet, sync::Arc};

use carrel_common::{Error, Result, Text, text};
use carrel_hosts::Wants;
use carrel_model::{Caller, Origin, Property, Proposal, ProposalId, RESEARCHER, Row};
use indexmap::IndexMap;

use crate::{
    job::Job,
    proposing::{Cover, expect_something},
    rows::{Depth, no_such_row, other_items, wants_of},
    service::Review,
};

/// A proposal, and the ids of its rows that were written.
type Written = (Arc<Proposal>, Vec<usize>);

const MAX_SOURCES: usize = 1_000;

impl Review {
    /// `ids` name proposals or tasks. `only` picks rows of a single proposal. `caller` is `None` for the researcher.
    pub async fn undo(
        &self,
        caller: Option<&Caller>,
        ids: &[String],
        only: &[usize],
    ) -> Result<ProposalId> {
        let (title, sources) = self.to_undo(ids, only)?;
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
            let others: HashSet<_> = other_items(proposal, &job.library)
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
        let caller = Caller {
            agent: caller.map_or(RESEARCHER, |it| &it.agent).to_owned(),
            task: caller.map_or(&first.task, |it| &it.task).clone(),
            connection: first.connection.clone(),
        };
        let origin =
            Origin::Undo { of: sources.iter().map(|(it, _)| it.head.id.clone()).collect() };
        let cover = Cover { title: Some(text!("title-undo", title)), ..Cover::new(caller, origin) };
        let proposal = cover.around(job, &link.linked);
        expect_something(&proposal, "cannot_undo", text!("undo-change-back-zotero-history"))?;
        self.submit(&link.linked, &cover, proposal).await
    }

    /// The written rows behind proposals and tasks, in the order in which they were written, with a title.
    fn to_undo(&self, ids: &[String], only: &[usize]) -> Result<(Text, Vec<Written>)> {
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
                    self.ledger.proposals_of(id)?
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
        let mut sources = Vec::new();
        for proposal in proposals.into_values() {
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
            let mut ids = proposal.ids_where(Row::written);
            ids.retain(|id| only.is_empty() || wanted.contains(id));
            sources.extend((!ids.is_empty()).then_some((proposal, ids)));
        }
        match sources.as_slice() {
            [] => Err(Error::invalid(
                "nothing_to_undo",
                text!("undo-nothing-written-so-there"),
                text!("undo-pending-proposal-can-withdrawn"),
            )),
            [(first, _), rest @ ..]
                if rest.iter().any(|(other, _)| other.head.connection != first.head.connection) =>
            {
                Err(Error::invalid(
                    "several_connections",
                    text!("undo-task-wrote-more-than"),
                    text!("undo-undo-proposals-one-one"),
                ))
            }
            _ if ids.len() > 1 => Ok((text!("thing-proposal", n = sources.len()), sources)),
            _ => Ok((title, sources)),
        }
    }
}
