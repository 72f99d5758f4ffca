//! The demo's scripted agent, in one task. It goes through the gateway, as any agent would.

use std::{path::Path, thread, time::Duration};

use carrel_common::{
    Error, Result,
    api::{self, Called, Report, Request, RunProgress, TaskReport, TaskResult, TaskStatus},
    download::{self, Existing, Offered},
};
use carrel_shim::App;
use serde_json::Value;

const WAIT_SECONDS: f64 = 60.0;

pub struct Agent {
    app: App,
    task: String,
}

impl Agent {
    pub fn start(request: &str, journey: Option<&str>) -> Result<Self> {
        let start =
            Request::TaskStart { request: request.into(), journey: journey.map(Into::into) };
        let TaskReport { id, .. } = App::running_demo().ask(&start)?;
        Ok(Self { app: App::running_demo().in_task(id.clone()), task: id })
    }

    /// A read's payload, or the host's answer to a write once the researcher has decided it.
    pub fn call(&self, operation: &str, input: Value) -> Result<Value> {
        match self.app.ask(&Request::Call { operation: operation.into(), input, all: true })? {
            Called::Data(data) => serde_json::from_str(data.get()).map_err(Error::internal),
            Called::Proposed(report) => self.outcome(*report),
        }
    }

    pub fn propose(&self, proposal: Value) -> Result<Report> {
        self.app.ask(&Request::Propose { proposal, wait_seconds: 0.0, all_rows: false })
    }

    /// Fails if the researcher turns it down.
    pub fn outcome(&self, mut report: Report) -> Result<Value> {
        while report.state.is_open() {
            report = self.app.ask(&Request::Wait {
                id: report.id,
                timeout_seconds: WAIT_SECONDS,
                all_rows: false,
            })?;
        }
        match report.state {
            api::ProposalState::Applied | api::ProposalState::Partial => Ok(report.result.into()),
            state => Err(Error::invalid(
                "not_applied",
                format!("The proposal was {}.", state.name()),
                "",
            )),
        }
    }

    pub fn follow_run(&self) -> Result<()> {
        let show = Request::TaskShow { id: self.task.clone() };
        while self
            .app
            .ask::<TaskReport>(&show)?
            .runs
            .iter()
            .any(|run| run.progress == RunProgress::Running)
        {
            thread::sleep(Duration::from_millis(500));
        }
        Ok(())
    }

    pub fn download(&self, handle: &Value, path: &Path) -> Result<()> {
        let query =
            format!("{}?handle={}", api::DOWNLOAD_PATH, handle.as_str().unwrap_or_default());
        let bytes = self.app.fetch(&query, true)?.into_body().into_reader();
        let go_on = |_| std::ops::ControlFlow::Continue(());
        download::save(bytes, path, &Offered::default(), Existing::Replace, go_on).map(drop)
    }

    pub fn upload(&self, name: &str, content_type: &str, bytes: &[u8]) -> Result<Value> {
        let headers = vec![("content-type", content_type), ("x-zotero-bridge-display-name", name)];
        self.app.post_bytes("/bridge/v1/files/upload", headers, bytes)
    }

    /// Completes the task with the summary that `work` answers, or ends it with what stopped it.
    pub fn carry_out(self, work: impl FnOnce(&Self) -> Result<String>) -> Result<()> {
        let finish = |status, summary| {
            let id = self.task.clone();
            self.app.ask::<TaskResult>(&Request::TaskFinish { id, status, summary, journey: None })
        };
        let ended = work(&self).and_then(|summary| finish(TaskStatus::Completed, summary));
        let give_up = |error: Error| match error.code.as_str() {
            "not_applied" => finish(TaskStatus::Canceled, error.message.into()),
            _ => finish(TaskStatus::Failed, error.message.into()),
        };
        ended.or_else(give_up).map(drop)
    }
}
