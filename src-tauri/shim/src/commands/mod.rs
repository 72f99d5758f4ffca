//! Sends each command to the code that serves it.

mod addon;
pub mod call;
mod doctor;
mod exec;
mod export;
pub mod files;
mod install;
pub mod journeys;
pub mod mcp;
pub mod operations;
pub mod shorthand;
mod stock;

use std::{io, process::ExitCode};

use carrel_common::{
    Category, Result,
    api::{
        self, HistoryFilter, ProposalState, Report, Request, TaskList, TaskReport, TaskResult,
        TaskStatus,
    },
};
use serde::Serialize;

use crate::{
    app::{App, Library},
    args::{Command, Detail, Ending, Evidence, History, TaskCommand},
    input,
    output::{Output, Shown},
};

/// `EX_TEMPFAIL`: ask again later.
const STILL_OPEN: u8 = 75;

pub fn run(command: Command, app: &App, output: &Output) -> Result<ExitCode> {
    let stored = |request| Ok(output.show(&app.ask::<Report>(&request)?));
    let awaited = |request| {
        let report: Report = app.ask(&request)?;
        Ok(output.show_and_exit(&report, exit_code(report.state)))
    };
    match command {
        Command::Open => open(Library::Real, output),
        Command::Demo => open(Library::Demo, output),
        Command::Doctor(options) => Ok(doctor::run(&options, app, output)),
        Command::Route { request } => Ok(output.show(&journeys::route(&request, app))),
        Command::Journey { id: None } => Ok(output.show(&journeys::list())),
        Command::Journey { id: Some(id) } => Ok(output.show(&journeys::manual(&id)?)),
        Command::Call(call) => call::run(call, app, output),
        Command::Propose { input, wait, detail: Detail { all_rows } } => {
            let proposal =
                shorthand::write_out(input::json(&input)?, shorthand::Named::ByCommand, app)?;
            let propose = |wait_seconds| Request::Propose { proposal, wait_seconds, all_rows };
            match wait {
                None => stored(propose(0.0)),
                Some(seconds) if output.is_json() => awaited(propose(seconds)),
                // A person would take a silent wait for a hang.
                Some(seconds) => {
                    let Report { id, state, .. } = app.ask(&propose(0.0))?;
                    if state.is_open() {
                        output.aside().plain(&format!("{id} waits in Carrel's Inbox…"));
                    }
                    awaited(Request::Wait { id, timeout_seconds: seconds, all_rows })
                }
            }
        }
        Command::Wait { id, timeout, detail: Detail { all_rows } } => {
            awaited(Request::Wait { id, timeout_seconds: timeout, all_rows })
        }
        Command::Undo { id, more_ids, rows, detail: Detail { all_rows } } => {
            stored(Request::Undo { id, more_ids, rows, all_rows })
        }
        Command::Withdraw { id } => stored(Request::Withdraw { id }),
        Command::History(History { item, since, text, state, limit, cursor }) => {
            let filter = HistoryFilter { item, since, text, state, limit, cursor };
            Ok(output.show(&app.ask::<api::History>(&Request::History(filter))?))
        }
        Command::Task(command) => task(command, app, output),
        Command::Exec(exec) => Ok(exec::run(&exec, app, &output.aside())),
        Command::Download { handle, destination } => {
            Ok(output.show(&files::download(&handle, &destination, app)?))
        }
        Command::Upload(upload) => Ok(output.show(&files::upload(&upload, app)?)),
        Command::Evidence(Evidence::Export { task_or_bundle, destination }) => {
            Ok(output.show(&export::run(&task_or_bundle, &destination, app)?))
        }
        Command::Evidence(Evidence::Offline(command)) => Ok(command.run()),
        Command::Workflow(command) => Ok(command.run()),
        // Standard output belongs to the protocol.
        Command::Mcp => Ok(mcp::serve(io::stdin(), io::stdout(), app.task(), app.agent())
            .unwrap_or_else(|error| output.aside().fail(&error))),
        Command::Install(options) => install::run(&options, output),
        Command::Addon { destination } => Ok(output.show(&addon::write(&destination)?)),
        Command::Completions { shell } => Ok(output.plain(&call::completions(shell))),
    }
}

fn exit_code(state: ProposalState) -> u8 {
    match state {
        ProposalState::Applied => 0,
        ProposalState::Rejected | ProposalState::Withdrawn => Category::Permission.exit_code(),
        ProposalState::Partial | ProposalState::Failed => Category::Capability.exit_code(),
        ProposalState::Pending | ProposalState::Applying | ProposalState::Uncertain => STILL_OPEN,
    }
}

fn task(command: TaskCommand, app: &App, output: &Output) -> Result<ExitCode> {
    Ok(match command {
        TaskCommand::Start { request, journey } => {
            output.show(&app.ask::<TaskReport>(&Request::TaskStart { request, journey })?)
        }
        TaskCommand::List { text, limit } => {
            output.show(&app.ask::<TaskList>(&Request::TaskList { text, limit })?)
        }
        TaskCommand::Show { id } => output.show(&app.ask::<TaskReport>(&Request::TaskShow { id })?),
        TaskCommand::Finish { id, status, summary, journey } => {
            let request = Request::TaskFinish { id, status: status.into(), summary, journey };
            output.show(&app.ask::<TaskResult>(&request)?)
        }
    })
}

impl From<Ending> for TaskStatus {
    fn from(ending: Ending) -> Self {
        match ending {
            Ending::Completed => Self::Completed,
            Ending::Canceled => Self::Canceled,
            Ending::Failed => Self::Failed,
        }
    }
}

#[derive(Serialize)]
struct Opened {
    endpoint: Option<String>,
}

impl Shown for Opened {
    fn text(&self) -> String {
        "Carrel's window is open.".to_owned()
    }
}

fn open(library: Library, output: &Output) -> Result<ExitCode> {
    let app = App::showing(library);
    app.ask::<()>(&Request::ShowWindow)?;
    let endpoint = app.peer().map(|peer| peer.gateway.endpoint);
    Ok(output.about(&app).show(&Opened { endpoint }))
}
