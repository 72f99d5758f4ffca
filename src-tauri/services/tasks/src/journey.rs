//! Where a task stands on its journey, and which journey that really is.

use std::borrow::Cow;

use carrel_common::{
    api::{ProposalState, RunProgress, TaskStatus},
    catalog::{self, Effect, Role},
};
use carrel_model::Edit;
use carrel_router::Journey;
use jiff::Timestamp;

use crate::{handles::role_of, record::Record};

/// A task that touches several journeys is on the first of them here.
const BY_REACH: [&str; 7] = [
    "agent-owned-handoff",
    "host-owned-workflow",
    "products-and-files",
    "concrete-writeback",
    "synthesis-research-context",
    "notes-attachments-and-readiness",
    "current-context-and-library-read",
];
/// How many of those can change the library.
const WRITING: usize = 4;

/// An operation that succeeded, whether the agent called it or Carrel did so for the task.
type Deed<'a> = (Timestamp, Cow<'a, str>);

impl Record {
    /// The agent's choice if it made one. The router's guess holds only while the task bears it out.
    pub fn journey(&self) -> Option<&'static Journey> {
        if self.task.implicit || self.task.journey_chosen || self.task.status != TaskStatus::Open {
            return self.named_journey();
        }
        self.observed_journey(false)
    }

    fn named_journey(&self) -> Option<&'static Journey> {
        carrel_router::journey(self.task.journey.as_deref()?).ok()
    }

    /// With `ending`, no further step will come to bear the guess out.
    pub(super) fn observed_journey(&self, ending: bool) -> Option<&'static Journey> {
        let guess = self.named_journey();
        let asked = self.proposals.iter().chain(&self.joined).flat_map(|proposal| &proposal.rows);
        let names: indexmap::IndexSet<_> = (self.deeds().into_iter().map(|(_, name)| name))
            .chain(asked.map(|row| operation_of(&row.edit)))
            .collect();
        let done: Vec<_> = names.iter().filter_map(|name| catalog::find(name).ok()).collect();
        let furthest = |among: &[&str], reads_count: bool| {
            let touched = |id: &&&str| {
                done.iter()
                    .any(|it| it.journey == Some(id) && (reads_count || it.effect != Effect::Read))
            };
            carrel_router::journey(among.iter().find(touched)?).ok()
        };
        let borne_out = |guess: &&Journey| {
            let mut steps = guess.steps.iter().zip(self.steps_done(guess));
            if ending {
                steps.all(|(step, done)| done || step.optional)
            } else {
                BY_REACH[..WRITING].contains(&guess.id.as_str()) || steps.any(|(_, done)| done)
            }
        };
        furthest(&BY_REACH[..WRITING], false)
            .or(guess.filter(borne_out))
            .or_else(|| furthest(&BY_REACH, true))
            .or(guess)
    }

    /// One read serves many steps, as in "read the targets" and "read it back". Such a read counts
    /// only after the required step before it, and not while that step's outcome is open.
    /// A step whose proposal waits for the researcher is not done, and neither is any after it.
    pub fn steps_done(&self, journey: &Journey) -> Vec<bool> {
        let deeds = self.deeds();
        let open_proposals =
            self.proposals.iter().chain(&self.joined).filter(|it| it.head.state.is_open());
        let open_since = open_proposals.map(|it| it.head.created_at).min();
        let running = self.awaited_runs().any(|run| run.report.progress == RunProgress::Running);
        let settling = self.awaited_runs().any(|run| run.is_open());
        let pending = self
            .proposals
            .iter()
            .chain(&self.joined)
            .filter(|it| it.head.state == ProposalState::Pending);
        let awaited: indexmap::IndexSet<_> =
            pending.flat_map(|it| &it.rows).map(|row| operation_of(&row.edit)).collect();
        let mut after = Some(Timestamp::MIN);
        let mut done = Vec::new();
        for (index, step) in journey.steps.iter().enumerate() {
            if step.operations.iter().any(|name| awaited.contains(name.as_str())) {
                break;
            }
            let is_own = |name: &&String| {
                catalog::find(name).is_ok_and(|it| it.journey == Some(&journey.id))
                    && !journey.steps[..index].iter().any(|step| step.operations.contains(name))
            };
            let own: Vec<_> = step.operations.iter().filter(is_own).collect();
            let follows = |name: &str| step.operations.iter().any(|it| it == name);
            let waits = (running && (follows("run.get") || follows("agent_run.receipt")))
                || (settling && index + 1 == journey.steps.len());
            let counts = |(at, name): &&Deed| {
                let in_turn = after.is_some_and(|after| *at >= after)
                    && open_since.is_none_or(|since| *at <= since);
                !waits && follows(name) && (in_turn || own.iter().any(|it| *it == name))
            };
            let first = deeds.iter().filter(counts).map(|(at, _)| *at).min();
            if !step.optional {
                after = first;
            }
            done.push(first.is_some());
        }
        done.resize(journey.steps.len(), false);
        done
    }

    fn deeds(&self) -> Vec<Deed<'_>> {
        let calls = self.facts.iter().filter(|fact| fact.error.is_none());
        let mut deeds: Vec<Deed> =
            calls.map(|fact| (fact.at, fact.operation.as_str().into())).collect();
        for proposal in self
            .proposals
            .iter()
            .chain(&self.joined)
            .filter(|it| it.head.state != ProposalState::Withdrawn)
        {
            let (made, decided) = (proposal.head.created_at, proposal.head.decided_at);
            let mut own = indexmap::IndexSet::new();
            for row in &proposal.rows {
                let read_back = match &row.edit {
                    Edit::Operation(_) => None,
                    edit if attaches(edit) => Some("library.get_item_attachments"),
                    _ => Some("library.get_item_detail"),
                };
                own.extend(read_back.map(|_| (made, "mutation.execute".into())));
                if row.is_done() {
                    let names =
                        [operation_of(&row.edit)].into_iter().chain(read_back.map(Into::into));
                    own.extend(names.map(|name| (decided.unwrap_or(made), name)));
                }
            }
            deeds.extend(own);
        }
        for run in self.awaited_runs() {
            let read = if role_of(&run.report.operation) == Role::AppliesResults {
                "agent_run.receipt"
            } else {
                "run.get"
            };
            deeds.extend(run.ended_at.map(|at| (at, read.into())));
            if run.report.progress == RunProgress::Compared {
                deeds.push((run.moved_at, "library.get_item_detail".into()));
            }
        }
        deeds
    }
}

fn attaches(edit: &Edit) -> bool {
    edit.draft().is_some_and(|draft| draft.file.is_some())
}

/// The operation that stands for an edit in a journey's steps.
fn operation_of(edit: &Edit) -> Cow<'static, str> {
    match edit {
        Edit::Operation(request) => request.name().into(),
        _ if attaches(edit) => "item.attachFile".into(),
        _ => "item.updateFields".into(),
    }
}
