//! Tasks: one bounded request each, with what Carrel observed of it and the evidence that it ends in.

mod call;
mod caller;
mod changes;
mod delete;
mod evidence;
mod finish;
mod follow;
mod handles;
mod journey;
mod proof;
mod queue;
mod record;
mod recorder;
mod runs;
mod views;

use std::{collections::HashMap, sync::Arc};

use carrel_bundles::Bundles;
use carrel_common::{
    Error, Home, Result,
    api::{TaskReport, TaskStatus},
    text,
};
use carrel_connections::Connections;
use carrel_evidence::ReportLanguage;
use carrel_ledger::Ledger;
use carrel_model::{Event, Events, Task, TaskId};
use carrel_review::{Observer, Review};
use jiff::Timestamp;
use parking_lot::Mutex;

pub use self::{
    call::Answer,
    delete::{Deletion, DiskUse},
    recorder::Recorder,
    views::{RunView, TaskPage, TaskSummary, TaskView, request_of},
};

const MAX_TEXT: usize = 10_000;

/// Answers the language that the window is in at the moment.
pub type WindowLanguage = Arc<dyn Fn() -> ReportLanguage + Send + Sync>;

pub struct Tasks {
    home: Home,
    ledger: Arc<Ledger>,
    connections: Arc<Connections>,
    review: Arc<Review>,
    recorder: Arc<Recorder>,
    events: Events,
    language: Mutex<WindowLanguage>,
    /// The open tasks that calls have named, which spares each read a trip to the ledger.
    open: Mutex<HashMap<TaskId, Task>>,
    /// One finish at a time, so that a task gets one bundle.
    finishing: tokio::sync::Mutex<()>,
    /// Held while runs are read, so that each step is taken once.
    following: tokio::sync::Mutex<()>,
}

impl Tasks {
    /// Call [`Tasks::follow_runs`] next.
    pub fn new(
        home: Home,
        ledger: Arc<Ledger>,
        connections: Arc<Connections>,
        review: Arc<Review>,
        recorder: Arc<Recorder>,
        events: Events,
    ) -> Arc<Self> {
        let language = Mutex::<WindowLanguage>::new(Arc::new(ReportLanguage::default));
        let (open, finishing, following) = Default::default();
        Arc::new(Self {
            home,
            ledger,
            connections,
            review,
            recorder,
            events,
            language,
            open,
            finishing,
            following,
        })
    }

    /// Each bundle's `report.html` is written in the language that this gives. Until then it is English.
    pub fn write_reports_in(&self, language: WindowLanguage) {
        *self.language.lock() = language;
    }

    pub fn start_task(
        &self,
        agent: &str,
        request: &str,
        journey: Option<&str>,
    ) -> Result<TaskReport> {
        let mut task = new_task(agent, self.accept_text("request", request)?);
        task.journey =
            carrel_router::route(request).journey.filter(|id| carrel_router::journey(id).is_ok());
        choose_journey(&mut task, journey)?;
        self.ledger.save_task(&task)?;
        self.events.announce(Event::Tasks);
        self.report_of(&self.record_of(task)?)
    }

    fn accept_text(&self, part: &str, text: &str) -> Result<String> {
        let text = text.trim();
        if text.is_empty() || text.chars().count() > MAX_TEXT {
            return Err(Error::invalid(
                "invalid_task",
                text!("task-task-takes-1-characters", part, n = MAX_TEXT),
                text!("task-say-sentence-two"),
            ));
        }
        self.recorder.refuse_tokens(&text.into())?;
        Ok(text.to_owned())
    }

    pub async fn task_report(&self, id: &str) -> Result<TaskReport> {
        self.recorder.flush().await;
        self.report_of(&self.record_of(self.ledger.task(id)?)?)
    }

    fn evidence_file(&self, task: &str) -> String {
        Bundles::folder(&self.home, task).join("evidence.json").display().to_string()
    }
}

fn new_task(agent: &str, request: String) -> Task {
    Task {
        id: TaskId::random(),
        request,
        agent: agent.to_owned(),
        journey: None,
        journey_chosen: false,
        implicit: false,
        status: TaskStatus::Open,
        summary: None,
        diagnostics: Vec::new(),
        started_at: Timestamp::now(),
        finished_at: None,
        bundle_sha256: None,
        connection: None,
        library: None,
    }
}

fn choose_journey(task: &mut Task, id: Option<&str>) -> Result<()> {
    if let Some(id) = id {
        (task.journey, task.journey_chosen) = (Some(carrel_router::journey(id)?.id.clone()), true);
    }
    Ok(())
}
