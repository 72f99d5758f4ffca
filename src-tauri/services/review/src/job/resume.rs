//! Takes a job up again in the middle of a stored proposal.

use std::sync::Arc;

use carrel_common::api::RowStatus;
use carrel_hosts::Host;
use carrel_model::{Edit, Property, Proposal, Snapshot};

use super::Job;
use crate::rows::apply_to;

impl Job {
    /// As it stood before the row `until`, which starts a group. It keeps all of the cards.
    pub fn resume(host: Arc<dyn Host>, library: Snapshot, from: &Proposal, until: usize) -> Self {
        let mut job = Self::new(host, library);
        job.groups = from.groups[..from.rows[until].group.unwrap_or_default()].to_vec();
        job.cards = from.cards.to_vec();
        let cards = from.cards.iter().enumerate();
        job.card_of = cards.filter_map(|(at, card)| Some((card.target.clone()?, at))).collect();
        for (id, row) in from.rows[..until].iter().enumerate() {
            job.rows.push((**row).clone());
            let Some(target) = from.target(row).filter(|_| row.status == RowStatus::Open) else {
                continue;
            };
            apply_to(&mut job.now, from, row);
            match &row.edit {
                Edit::Set { property, .. } => {
                    job.note_relation(&target, property);
                    if let Property::ExtraLine { .. } = property {
                        job.extra_lines.entry(target.clone()).or_default().push(id);
                    }
                    job.latest.insert((target, property.clone()), id);
                }
                _ => _ = job.made.insert(target, id),
            }
        }
        job
    }
}
