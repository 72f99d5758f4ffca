//! What a task still lacks to be `completed`. It goes by what the task did, not by what it set out to do.

use std::sync::Arc;

use carrel_common::{
    api::{ProposalState, RowStatus, RunProgress, RunReport},
    catalog::Handle,
};
use indexmap::IndexMap;
use serde_json::Value;

use super::{
    Record,
    observe::{FROM, PREPARE},
    runs::{APPLY, SUBMIT, SUCCEEDED},
};
use crate::{
    review::{Proposal, Row, Slot},
    words::{count, quote},
};

const OPERATIONS_SUGGESTED: usize = 3;

impl Record {
    pub fn missing_proof(&self) -> Vec<String> {
        let mut missing = unproven_writes(&self.proposals);
        missing.extend(self.unproven_runs());
        missing.extend(self.unapplied_handoffs());
        missing.extend(self.loose_files());
        // A read that only prepared a write or found a file has served, however far it went.
        if self.asked().next().is_none() && self.files.is_empty() {
            missing.extend(self.half_read.iter().map(|read| {
                format!("A read stopped before its end ({read}). Read on, or repeat it with --all.")
            }));
            if self.facts.iter().all(|fact| fact.error.is_some()) {
                missing.push("Nothing was read from Zotero or changed in it.".into());
            }
        }
        if missing.is_empty() {
            missing.extend(self.skipped_steps());
        }
        missing
    }

    fn asked(&self) -> impl Iterator<Item = &Slot> {
        let standing = self.proposals.iter().filter(|it| it.head.state != ProposalState::Withdrawn);
        standing.flat_map(|proposal| &proposal.rows).map(|row| &row.slot)
    }

    pub(super) fn handles_of(&self, kind: Handle) -> impl Iterator<Item = (&str, &Value)> {
        let of_kind = self.handles.iter().filter(move |(handle, _)| handle.kind == kind.key());
        of_kind.map(|(handle, about)| (handle.value.as_str(), about))
    }

    /// For each job the latest run counts.
    pub(super) fn unproven_runs(&self) -> Vec<String> {
        let latest: IndexMap<_, _> = self.runs.iter().map(|run| (&run.job, &run.report)).collect();
        latest.values().filter_map(|run| lack_of(run)).collect()
    }

    /// A handoff that was prepared again for the same selection stands in for the earlier one.
    fn unapplied_handoffs(&self) -> Vec<String> {
        let prepared =
            self.handles_of(Handle::AgentRun).filter(|(_, about)| about[FROM] == PREPARE);
        let mut jobs = IndexMap::<_, Vec<&str>>::new();
        for (id, about) in prepared {
            jobs.entry(format!("{} {}", about["workflowId"], about["selection"]))
                .or_default()
                .push(id);
        }
        let was_sent = |id: &&str| {
            self.runs.iter().flat_map(|run| run.ids(Handle::AgentRun)).any(|sent| sent == *id)
        };
        let mut missing: Vec<_> = (jobs.values().filter(|ids| !ids.iter().any(was_sent)))
            .filter_map(|ids| ids.last())
            .map(|id| {
                format!("Agent run {id} has no apply receipt. Send its results with {APPLY}.")
            })
            .collect();
        // Plugin 0.5.6 gives a handoff no id, and takes no results back.
        let without_id = jobs.is_empty()
            && self.facts.iter().any(|fact| fact.operation == PREPARE && fact.error.is_none());
        if without_id && self.asked().next().is_none() {
            missing.push(
                "A handoff was prepared, and nothing came of it. This Zotero cannot apply results, so propose them as changes.".into(),
            );
        }
        missing
    }

    /// Uploads that were never attached, and exports that were never fetched.
    fn loose_files(&self) -> Vec<String> {
        let mut latest = IndexMap::new();
        for (id, about) in self.handles_of(Handle::File) {
            let name = about["displayName"].as_str().unwrap_or(id);
            let digest = about["sha256"].as_str().unwrap_or_default().trim_start_matches("sha256:");
            let from = about[FROM].as_str().unwrap_or_default();
            let (used, lack) = if from == "file.upload" {
                let attached = self.asked().any(|slot| match slot {
                    Slot::NewAttachment { upload } => upload.sha256 == digest,
                    Slot::Action { action } => action.identity().to_string().contains(id),
                    _ => false,
                });
                (attached, "was uploaded and never attached. Propose item.attachFile with")
            } else if from.contains("export") || from == PREPARE {
                let fetched = self.files.iter().any(|it| it.sha256 == digest || it.name == name);
                (fetched, "was prepared and never downloaded. Run `carrel download` with")
            } else {
                continue;
            };
            let (ever_used, words) = latest.entry((from, name)).or_insert((false, String::new()));
            (*ever_used, *words) = (*ever_used || used, format!("{} {lack} {id}.", quote(name)));
        }
        latest.into_values().filter(|(used, _)| !used).map(|(_, words)| words).collect()
    }

    fn skipped_steps(&self) -> Vec<String> {
        let Some(journey) = self.journey().filter(|_| self.task.journey_chosen) else {
            return Vec::new();
        };
        let steps = journey.steps.iter().zip(self.steps_done(journey));
        steps
            .filter(|(step, done)| !done && !step.optional && !step.operations.is_empty())
            .map(|(step, _)| {
                let some = &step.operations[..step.operations.len().min(OPERATIONS_SUGGESTED)];
                format!("The step {} has not been done ({}).", quote(&step.title), some.join(", "))
            })
            .collect()
    }
}

fn lack_of(run: &RunReport) -> Option<String> {
    let (title, state) = (&run.title, &run.state);
    Some(match run.progress {
        RunProgress::Running => format!("{title}: it has not ended, and is {state}."),
        _ if state != SUCCEEDED && run.operation == APPLY => {
            format!("{title}: the receipt reads {state}. {}", run.results.join("; "))
        }
        _ if state != SUCCEEDED => format!("{title}: it ended as {state}."),
        RunProgress::Settling => format!("{title}: its items have not been read to rest yet."),
        RunProgress::Unread => format!("{title}: its items could not be read afterwards."),
        RunProgress::Compared => return None,
    })
}

fn starts_run(slot: &Slot) -> bool {
    matches!(slot, Slot::Action { action } if [SUBMIT, APPLY].contains(&&*action.name()))
}

/// Whether a run did its job is for the run to show.
fn is_settled(row: &Row) -> bool {
    row.is_done() || (row.written() && starts_run(&row.slot))
}

/// For each value the latest row counts, so a second attempt makes up for a first.
pub(super) fn unproven_writes(proposals: &[Arc<Proposal>]) -> Vec<String> {
    let mut missing = Vec::new();
    let mut latest = IndexMap::new();
    for proposal in proposals {
        let head = &proposal.head;
        match head.state {
            ProposalState::Withdrawn => {}
            ProposalState::Pending => {
                missing.push(format!("Proposal {} waits for the researcher.", head.id))
            }
            ProposalState::Applying | ProposalState::Uncertain => {
                missing.push(format!("The outcome of proposal {} is not known yet.", head.id))
            }
            _ => {
                for (id, row) in proposal.rows.iter().enumerate() {
                    let (item, naming) = (proposal.card(row).item.clone(), row.slot.naming());
                    // A run that never started is made up for by the next one that does.
                    let is_attempt = starts_run(&row.slot) && !row.written();
                    if starts_run(&row.slot) {
                        latest.shift_remove(&(None, naming.clone(), None));
                    }
                    let apart = (row.slot.creates() && !is_attempt).then(|| proposal.signature(id));
                    latest.insert((item, naming, apart), (proposal, row));
                }
            }
        }
    }
    let unproven: Vec<_> = latest
        .values()
        .filter(|(_, row)| {
            !is_settled(row) && !matches!(row.status, RowStatus::Declined | RowStatus::Blocked)
        })
        .collect();
    if let Some((proposal, row)) = unproven.first() {
        let example = format!(
            "{} of {} in {}",
            row.slot.label(),
            quote(&proposal.card(row).title),
            proposal.head.id
        );
        missing.push(format!(
            "{} did not read back as asked, such as {example}.",
            count(unproven.len(), "change")
        ));
    } else if !latest.is_empty() && latest.values().all(|(_, row)| !is_settled(row)) {
        missing.push("The researcher declined every change that was proposed.".into());
    }
    missing
}
