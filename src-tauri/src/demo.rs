//! The demo: a host with an invented library, and an agent that proposes a few changes to it.

use std::path::Path;

use carrel_common::{
    Error, Result,
    api::{Report, Request, TaskReport},
};
use carrel_demo::{DemoHost, Dialect, Library, Prompt, script};
use carrel_shim::App;

pub fn start_host(profile: &Path) -> Result<DemoHost> {
    let host = DemoHost::start(Library::sample(), Dialect::V1Early).map_err(Error::internal)?;
    host.set_prompt(Prompt::Approve);
    host.announce_at(profile).map_err(|cause| Error::file("write", profile, &cause))?;
    Ok(host)
}

/// Goes through the gateway, as any agent would.
pub fn play_agent() {
    let app = || App::showing(carrel_shim::Library::Demo);
    for job in script::proposals() {
        let start = Request::TaskStart { request: job.request.to_owned(), journey: None };
        let propose = Request::Propose { proposal: job.proposal, wait_seconds: 0.0 };
        let proposed = app()
            .ask(&start)
            .and_then(|task: TaskReport| app().in_task(task.id).ask::<Report>(&propose));
        if let Err(error) = proposed {
            tracing::error!(%error, "the demo's agent could not propose");
        }
    }
}
