//! Which parts of the window's views are the desk's own words. All other text is someone else's, and
//! stays as it is.

use carrel_common::{Error, Result};
use carrel_evidence::BundleSignature;
use carrel_router::Journey;

use super::{
    rows::name_images,
    setup::{AgentView, Guide, SetupChange},
    tasks::{RunView, TaskPage, TaskView},
    views::*,
};
use crate::{
    Desk,
    evidence::{
        BundleView, Comparison, Disclosure, Keys, OpenedBundle, Preview, RecordedChanges,
        SavedBundle,
    },
    files::{Products, SavedFile, TaskFiles},
    language::Language,
    tasks::DiskUse,
};

/// The group of messages that name agents.
pub const AGENTS: &str = "who-";

pub struct Translator<'a> {
    pub desk: &'a Desk,
    pub language: Language,
}

#[diagnostic::on_unimplemented(
    note = "say in window/translate.rs which of its text is the desk's, or that none is"
)]
pub trait Translate {
    fn translate(&mut self, _: &Translator) {}
}

impl Translator<'_> {
    pub fn answer<T: Translate>(&self, mut answer: Result<T>) -> Result<T> {
        if self.language != Language::English {
            match &mut answer {
                Ok(view) => view.translate(self),
                Err(error) => error.translate(self),
            }
        }
        answer
    }

    fn words<'t>(&self, all: impl IntoIterator<Item = &'t mut String>) {
        all.into_iter().for_each(|text| *text = self.language.translate(text));
    }

    fn agent(&self, name: &mut String) {
        *name = self.language.translate_among(AGENTS, name);
    }

    fn connection(&self, name: &mut String) {
        let all = self.desk.connections.all();
        if !all.iter().any(|typed| typed.typed_parts().is_some() && typed.name == *name) {
            *name = self.language.translate_among("name-", name);
        }
    }
}

impl<T: Translate> Translate for Vec<T> {
    fn translate(&mut self, to: &Translator) {
        self.iter_mut().for_each(|each| each.translate(to));
    }
}

impl<T: Translate> Translate for Option<T> {
    fn translate(&mut self, to: &Translator) {
        self.iter_mut().for_each(|each| each.translate(to));
    }
}

// These have none of the desk's words. A bare string is an id, and rows are made in the language.
impl Translate for () {}
impl Translate for String {}
impl Translate for DiskUse {}
impl Translate for Guide {}
impl Translate for OpenedBundle {}
impl Translate for PickedProfile {}
impl Translate for Products {}
impl Translate for RowView {}
impl Translate for SavedBundle {}
impl Translate for SavedFile {}
impl Translate for SetupChange {}

impl Translate for Error {
    fn translate(&mut self, to: &Translator) {
        *self = to.language.translate_error(self.clone());
    }
}

impl Translate for Overview {
    fn translate(&mut self, to: &Translator) {
        self.inbox.translate(to);
        self.connection.translate(to);
        self.routing.translate(to);
    }
}

impl Translate for ProposalSummary {
    fn translate(&mut self, to: &Translator) {
        self.title = to.desk.title_in(to.language, &self.id, &self.title);
        to.agent(&mut self.agent);
    }
}

impl Translate for ProposalView {
    fn translate(&mut self, to: &Translator) {
        self.summary.translate(to);
        self.cause.translate(to);
        self.connection.iter_mut().for_each(|name| to.connection(name));
        to.words(&mut self.libraries);
        to.words((!self.in_task).then_some(&mut self.task_request));
        to.words(self.progress.iter_mut().flat_map(|progress| &mut progress.current));
    }
}

impl Translate for HistoryPage {
    fn translate(&mut self, to: &Translator) {
        self.entries.translate(to);
        self.agents.iter_mut().for_each(|name| to.agent(name));
    }
}

impl Translate for TaskPage {
    fn translate(&mut self, to: &Translator) {
        for task in &mut self.entries {
            to.agent(&mut task.agent);
            to.words(task.implicit.then_some(&mut task.request));
        }
    }
}

impl Translate for TaskView {
    fn translate(&mut self, to: &Translator) {
        let report = &mut self.report;
        to.agent(&mut report.agent);
        to.words(self.implicit.then_some(&mut report.request));
        to.words(report.facts.iter_mut().map(|fact| &mut fact.about));
        for code in report.facts.iter_mut().flat_map(|fact| &mut fact.error) {
            *code = to.language.translate_among("code-", code);
        }
        to.words(&mut report.missing);
        for approval in &mut report.approvals {
            approval.title = to.desk.title_in(to.language, &approval.id, &approval.title);
        }
        self.proposals.translate(to);
        self.runs.translate(to);
    }
}

impl Translate for RunView {
    fn translate(&mut self, to: &Translator) {
        to.words([&mut self.run.title]);
        to.words(&mut self.run.remarks);
        to.words(self.diff.iter_mut().map(|change| &mut change.label));
    }
}

/// The rest of a manual is written for agents.
impl Translate for Journey {
    fn translate(&mut self, to: &Translator) {
        to.words([&mut self.title, &mut self.summary]);
        to.words(self.steps.iter_mut().map(|step| &mut step.title));
    }
}

impl Translate for TaskFiles {
    fn translate(&mut self, to: &Translator) {
        let implicit = to.desk.ledger.task(&self.task).is_ok_and(|task| task.implicit);
        to.words(implicit.then_some(&mut self.request));
    }
}

impl Translate for BundleView {
    fn translate(&mut self, to: &Translator) {
        to.words(self.inspection.problems.iter_mut().map(|problem| &mut problem.message));
        if let BundleSignature::Bad { reason } = &mut self.inspection.signature {
            to.words([reason]);
        }
    }
}

impl Translate for Preview {
    fn translate(&mut self, to: &Translator) {
        if let Self::Prose { html, .. } = self {
            *html = name_images(html, to.language);
        }
    }
}

impl Translate for RecordedChanges {
    fn translate(&mut self, to: &Translator) {
        self.outcome = to.language.translate_among("state-", &self.outcome);
        to.words(self.diff.iter_mut().map(|recorded| &mut recorded.change.label));
    }
}

impl Translate for Disclosure {
    fn translate(&mut self, to: &Translator) {
        to.words(self.items.iter_mut().flat_map(|item| &mut item.parts));
        to.words(&mut self.others);
    }
}

impl Translate for Comparison {
    fn translate(&mut self, to: &Translator) {
        to.connection(&mut self.connection);
        to.words(self.facts.iter_mut().map(|fact| &mut fact.label));
    }
}

impl Translate for Keys {
    fn translate(&mut self, to: &Translator) {
        self.trusted.iter_mut().for_each(|key| to.agent(&mut key.name));
    }
}

impl Translate for ConnectionsView {
    fn translate(&mut self, to: &Translator) {
        self.connections.translate(to);
        self.routing.translate(to);
    }
}

impl Translate for ConnectionView {
    fn translate(&mut self, to: &Translator) {
        to.words(self.automatic.then_some(&mut self.name));
        self.token_not_kept.translate(to);
        match &mut self.state {
            ConnectionState::Unchecked => {}
            ConnectionState::Connected { lacks, .. } => to.words(lacks),
            ConnectionState::Failed { error } => error.translate(to),
        }
        match &mut self.workflow {
            WorkflowState::Unavailable { reason } => to.words([reason]),
            // Until it is known, the folder is described.
            WorkflowState::Absent { folder } => {
                *folder = to.language.translate_among("connection-", folder)
            }
            _ => {}
        }
    }
}

impl Translate for Routing {
    fn translate(&mut self, to: &Translator) {
        if let Self::Lapsed { error } = self {
            error.translate(to);
        }
    }
}

impl Translate for AgentView {
    fn translate(&mut self, to: &Translator) {
        to.agent(&mut self.name);
    }
}
