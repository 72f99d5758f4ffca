//! `carrel exec`: runs an agent inside one task, and ends the task as far as the proof allows.

use std::{
    path::Path,
    process::{Command, ExitCode, ExitStatus},
    sync::Arc,
};

use carrel_common::{
    Category, Error, Result, Text,
    api::{ProposalState, Request, TaskReport, TaskResult, TaskStatus},
    home::AGENT_VARIABLE,
    profile::Profile,
};
use serde::Serialize;
use signal_hook::consts::SIGINT;

use crate::{
    app::App,
    args::{Exec, TASK_VARIABLE},
    output::{Output, Shown},
};

/// Shells report death by signal N as this plus N.
const SIGNALLED: i32 = 128;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Ran {
    exit_code: u8,
    task: TaskReport,
}

pub fn run(exec: &Exec, app: &App, output: &Output) -> ExitCode {
    let (task, exit_code) = match run_in_task(exec, app) {
        Ok(ran) => ran,
        Err(error) => return output.fail(&error),
    };
    match conclude(app, &task, exit_code) {
        Ok(task) => output.show(&Ran { exit_code, task }),
        Err(error) => output.fail(&error.at(format!("The task {task} is still open"))),
    };
    ExitCode::from(exit_code)
}

fn run_in_task(exec: &Exec, app: &App) -> Result<(String, u8)> {
    let (program, arguments) =
        exec.command.split_first().ok_or_else(|| Error::internal("no command to run"))?;
    // The arguments stay out of the record: they can hold keys, and paths of this machine.
    let name = Path::new(program).file_name().unwrap_or(program).display();
    let request = exec.request.clone().unwrap_or_else(|| format!("Session of {name}"));
    let TaskReport { id, .. } = app.ask(&Request::TaskStart { request, journey: None })?;
    let peer = app.peer().ok_or_else(|| Error::internal("the app left no address"))?;
    let mut command = Command::new(program);
    command.args(arguments).envs(app.agent().map(|agent| (AGENT_VARIABLE, agent)));
    match supervise(&mut command, &id, &peer.gateway_for(&id)?) {
        Ok(status) => Ok((id, exit_code(status))),
        Err(error) => {
            finish(app, &id, TaskStatus::Failed, format!("{name} could not be started."))?;
            Err(error)
        }
    }
}

fn supervise(command: &mut Command, task: &str, gateway: &Profile) -> Result<ExitStatus> {
    // The stock CLI takes each setting that it lacks from the plugin's own profile, the host's
    // real token included. A profile of ours leaves it nothing to fall back on.
    let folder = tempfile::tempdir().map_err(Error::internal)?;
    let profile = folder.path().join("bridge-profile.json");
    gateway.write(&profile)?;
    command
        .env(TASK_VARIABLE, task)
        .env("ZOTERO_BRIDGE_PROFILE", &profile)
        .env("ZOTERO_BRIDGE_ENDPOINT", &gateway.endpoint)
        .env("ZOTERO_BRIDGE_TOKEN", gateway.token.expose())
        .env_remove("ZOTERO_BRIDGE_SCOPE")
        .env_remove("ZOTERO_BRIDGE_CONNECTION_MODE");
    // Ctrl-C is the agent's to answer. This command stays to finish the task.
    signal_hook::flag::register(SIGINT, Arc::default()).map_err(Error::internal)?;
    command.status().map_err(|cause| {
        let message = format!("Could not run {}: {cause}.", command.get_program().display());
        Error::new(Category::Usage, "command_not_run", message, "Check its name, and PATH.")
    })
}

fn exit_code(status: ExitStatus) -> u8 {
    #[cfg(unix)]
    let signal = std::os::unix::process::ExitStatusExt::signal(&status);
    #[cfg(not(unix))]
    let signal: Option<i32> = None;
    let code = status.code().or(signal.map(|signal| SIGNALLED + signal));
    code.and_then(|code| u8::try_from(code).ok()).unwrap_or(u8::MAX)
}

fn conclude(app: &App, id: &str, exit_code: u8) -> Result<TaskReport> {
    let show = || app.ask::<TaskReport>(&Request::TaskShow { id: id.to_owned() });
    let task = show()?;
    // Finishing would withdraw a proposal that the researcher has yet to see.
    if task.status != TaskStatus::Open || task.approvals.iter().any(|it| it.state.is_open()) {
        return Ok(task);
    }
    let mut summary = format!("The command ended with exit code {exit_code}.");
    // Nothing went wrong, and there is nothing to prove.
    let was_idle = exit_code == 0 && task.fact_count == 0 && task.approvals.is_empty();
    if was_idle {
        summary = "The command exited with 0, and asked nothing of Zotero.".to_owned();
    } else if exit_code == 0 {
        match finish(app, id, TaskStatus::Completed, summary.clone()) {
            Ok(_) => return show(),
            Err(refusal) if refusal.category == Category::Validation => {
                let lacks = Text::sentences(show()?.missing);
                summary =
                    format!("The command exited with 0, but did not complete the task. {lacks}");
            }
            Err(error) => return Err(error),
        }
    }
    let was_stopped = was_idle
        || i32::from(exit_code) == SIGNALLED + SIGINT
        || task.approvals.iter().any(|it| it.state == ProposalState::Rejected);
    finish(app, id, if was_stopped { TaskStatus::Canceled } else { TaskStatus::Failed }, summary)?;
    show()
}

fn finish(app: &App, id: &str, status: TaskStatus, summary: String) -> Result<TaskResult> {
    app.ask(&Request::TaskFinish { id: id.to_owned(), status, summary, journey: None })
}

impl Shown for Ran {
    fn text(&self) -> String {
        let note = match self.task.status {
            TaskStatus::Open => "\n\nThe task stays open, because a proposal is still waiting.",
            _ => "",
        };
        format!("{}{note}", self.task.text())
    }

    fn next(&self) -> Option<String> {
        let waiting = self.task.approvals.iter().find(|proposal| proposal.state.is_open())?;
        Some(format!("carrel wait {}", waiting.id))
    }
}
