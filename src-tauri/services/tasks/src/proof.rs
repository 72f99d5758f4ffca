//! What a task still lacks to be `completed`. It goes by what the task did, not by what it set out to do.

use std::sync::Arc;

use carrel_common::{
    Text,
    api::{ProposalState, RowStatus, RunProgress, RunReport},
    catalog::{Handle, Role},
    text,
};
use carrel_model::{Edit, Followed, Proposal, Row, words::shorten};
use indexmap::IndexMap;
use serde_json::Value;

use crate::{
    handles::{made_by, role_of},
    record::Record,
    runs::{SUCCEEDED, ids_of},
};

const OPERATIONS_SUGGESTED: usize = 3;

impl Record {
    pub fn missing_proof(&self) -> Vec<Text> {
        let mut missing = unproven_writes(&self.asked_for());
        missing.extend(unproven_runs(self.awaited_runs()));
        missing.extend(self.unapplied_handoffs());
        missing.extend(self.loose_files());
        // A read that only prepared a write or found a file has served, however far it went.
        if self.asked().next().is_none() && self.files.is_empty() {
            missing.extend(
                self.half_read.iter().map(|read| text!("task-read-stopped-before-end", read)),
            );
            if self.facts.iter().all(|fact| fact.error.is_some()) {
                missing.push(text!("task-nothing-read-zotero-changed"));
            }
        }
        if missing.is_empty() {
            missing.extend(self.skipped_steps());
        }
        missing
    }

    fn asked(&self) -> impl Iterator<Item = &Edit> {
        let standing = self
            .proposals
            .iter()
            .chain(&self.joined)
            .filter(|it| it.head.state != ProposalState::Withdrawn);
        standing.flat_map(|proposal| &proposal.rows).map(|row| &row.edit)
    }

    pub fn handles_of(&self, kind: Handle) -> impl Iterator<Item = (&str, &Value)> {
        let of_kind = self.handles.iter().filter(move |(handle, _)| handle.kind == kind.key());
        of_kind.map(|(handle, about)| (handle.value.as_str(), about))
    }

    /// A handoff that was prepared again for the same selection stands in for the earlier one.
    fn unapplied_handoffs(&self) -> Vec<Text> {
        let prepared = self
            .handles_of(Handle::AgentRun)
            .filter(|(_, about)| made_by(about) == Role::PreparesHandoff);
        let mut jobs = IndexMap::<_, Vec<&str>>::new();
        for (id, about) in prepared {
            jobs.entry(format!("{} {}", about["workflowId"], about["selection"]))
                .or_default()
                .push(id);
        }
        let was_sent = |id: &&str| {
            self.awaited_runs()
                .flat_map(|run| ids_of(run, Handle::AgentRun))
                .any(|sent| sent == *id)
        };
        let mut missing: Vec<_> = (jobs.values().filter(|ids| !ids.iter().any(was_sent)))
            .filter_map(|ids| ids.last())
            .map(|id| text!("task-agent-run-no-apply", id, operation = "agent_run.apply"))
            .collect();
        // Plugin 0.5.6 gives a handoff no id, and takes no results back.
        let without_id = jobs.is_empty()
            && self.facts.iter().any(|fact| {
                fact.error.is_none() && role_of(&fact.operation) == Role::PreparesHandoff
            });
        if without_id && self.asked().next().is_none() {
            missing.push(text!("task-handoff-prepared-nothing-came"));
        }
        missing
    }

    /// Uploads that were never attached, and exports that were never fetched.
    fn loose_files(&self) -> Vec<Text> {
        let mut latest = IndexMap::new();
        for (id, about) in self.handles_of(Handle::File) {
            let name = about["displayName"].as_str().unwrap_or(id);
            let digest = about["sha256"].as_str().unwrap_or_default().trim_start_matches("sha256:");
            let (from, shown) = (made_by(about), shorten(name));
            let (used, lack) = if from == Role::Uploads {
                let attached = self.asked().any(|edit| match edit {
                    Edit::Create(draft) => {
                        draft.file.as_ref().is_some_and(|it| it.sha256 == digest)
                    }
                    Edit::Operation(request) => request.identity().to_string().contains(id),
                    _ => false,
                });
                (attached, text!("task-uploaded-never-attached-propose", name = shown, id))
            } else if matches!(from, Role::Exports | Role::PreparesHandoff) {
                let fetched = self.files.iter().any(|it| it.sha256 == digest || it.name == name);
                (fetched, text!("task-prepared-never-downloaded-run", name = shown, id))
            } else {
                continue;
            };
            let (ever_used, words) =
                latest.entry((from as u8, name)).or_insert((false, Text::default()));
            (*ever_used, *words) = (*ever_used || used, lack);
        }
        latest.into_values().filter(|(used, _)| !used).map(|(_, words)| words).collect()
    }

    fn skipped_steps(&self) -> Vec<Text> {
        let Some(journey) = self.journey().filter(|_| self.task.journey_chosen) else {
            return Vec::new();
        };
        let steps = journey.steps.iter().zip(self.steps_done(journey));
        steps
            .filter(|(step, done)| !done && !step.optional && !step.operations.is_empty())
            .map(|(step, _)| {
                let some = &step.operations[..step.operations.len().min(OPERATIONS_SUGGESTED)];
                text!(
                    "task-step-not-been-done",
                    step = Text::term("journey", &*step.title),
                    operations = some.join(", ")
                )
            })
            .collect()
    }
}

/// For each job the latest run counts.
pub fn unproven_runs<'a>(runs: impl Iterator<Item = &'a Followed>) -> Vec<Text> {
    let latest: IndexMap<_, _> = runs.map(|run| (&run.job, &run.report)).collect();
    latest.values().filter_map(|run| lack_of(run)).collect()
}

fn lack_of(run: &RunReport) -> Option<Text> {
    let (title, state) = (&run.title, Text::term("state", &run.state));
    Some(match run.progress {
        RunProgress::Running => text!("task-not-ended", run = title, state),
        _ if run.state != SUCCEEDED && role_of(&run.operation) == Role::AppliesResults => {
            text!("task-receipt-reads", run = title, state, results = run.results.join("; "))
        }
        _ if run.state != SUCCEEDED => text!("task-ended", run = title, state),
        RunProgress::Settling => text!("task-items-have-not-been", run = title),
        RunProgress::Unread => text!("task-items-could-not-read", run = title),
        RunProgress::Compared => return None,
    })
}

/// The role of the operation that a row asks for.
pub fn role_in(row: &Row) -> Role {
    row.edit.request().and_then(|it| it.operation.as_deref()).map_or(Role::Ordinary, role_of)
}

/// Whether a run did its job is for the run to show.
fn is_settled(row: &Row) -> bool {
    row.is_done() || (row.written() && role_in(row).starts_run())
}

/// For each value the latest row counts, so a second attempt makes up for a first.
pub fn unproven_writes(proposals: &[Arc<Proposal>]) -> Vec<Text> {
    let mut missing = Vec::new();
    let mut latest = IndexMap::new();
    for proposal in proposals {
        let head = &proposal.head;
        match head.state {
            ProposalState::Withdrawn => {}
            ProposalState::Pending => {
                missing.push(text!("task-proposal-waits-researcher", id = head.id))
            }
            ProposalState::Applying | ProposalState::Uncertain => {
                missing.push(text!("task-outcome-proposal-not-known", id = head.id))
            }
            _ => {
                for (row, signature) in proposal.rows.iter().zip(signatures(proposal)) {
                    let (item, naming) = (proposal.card(row).target.clone(), proposal.naming(row));
                    // A run that never started is made up for by the next one that does.
                    let is_attempt = role_in(row).starts_run() && !row.written();
                    if role_in(row).starts_run() {
                        latest.shift_remove(&(None, naming.clone(), None, None));
                    }
                    let apart = signature.filter(|_| row.edit.creates() && !is_attempt);
                    // A card for something new has a key that a second attempt draws afresh.
                    let item = item.filter(|_| apart.is_none());
                    latest.insert((item, naming, row.edit.property(), apart), (proposal, row));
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
        missing.push(text!(
            "task-did-not-read-back",
            changes = text!("thing-change", n = unproven.len()),
            label = row.edit.label(),
            title = shorten(&proposal.card(row).title),
            id = proposal.head.id
        ));
    } else if !latest.is_empty() && latest.values().all(|(_, row)| !is_settled(row)) {
        missing.push(text!("task-researcher-declined-every-change"));
    }
    missing
}

/// They cost a digest for each row, so they are made only for a proposal that creates something.
fn signatures(proposal: &Proposal) -> impl Iterator<Item = Option<String>> + use<> {
    let creates = proposal.rows.iter().any(|row| row.edit.creates());
    let all = if creates { proposal.signatures(Row::proposed) } else { Vec::new() };
    all.into_iter().map(Some).chain(std::iter::repeat(None))
}
