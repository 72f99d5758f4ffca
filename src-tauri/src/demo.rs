//! The demo: a host with an invented library, and an agent that proposes a few changes to it.

mod agent;
mod journeys;

use std::{path::Path, thread};

use carrel_common::{Error, Result};
use carrel_demo::{DemoHost, Dialect, Library, Prompt, script};
use carrel_desk::Desk;
use carrel_model::Event;
use tokio::sync::broadcast::{Receiver, error::RecvError};

use self::agent::Agent;

/// The same at each start, so that the last run's proposals belong to this library.
const DATA_FOLDER: &str = "Demo library";

/// It has both Bridges. Late v1 is the oldest dialect that serves all seven journeys.
pub fn start_host(profile: &Path, announcement: &Path) -> Result<DemoHost> {
    let host = DemoHost::start(Library::showcase(), Dialect::V1Late).map_err(Error::internal)?;
    host.swap_library(Library::showcase(), DATA_FOLDER);
    host.set_prompt(Prompt::Approve);
    host.announce_at(profile).map_err(|cause| Error::file("write", profile, &cause))?;
    host.install_bridge(announcement)
        .map_err(|cause| Error::file("write", announcement, &cause))?;
    Ok(host)
}

/// Types the pairing code, as a researcher would in Zotero.
pub async fn pair(desk: &Desk, host: &DemoHost) -> Result<()> {
    let code = desk.connections.pairing_code().await;
    if !code.is_some_and(|code| host.type_pairing_code(&code)) {
        return Err(Error::internal("the demo's Carrel Bridge did not pair"));
    }
    desk.connections.active().relink().await.map(drop)
}

/// Proposes the opening jobs in order, and finishes each task once it has been decided.
pub fn play_agent() {
    for job in script::proposals().into_iter().chain(script::librarian_proposals()) {
        let summary = job.proposal["reason"].as_str().unwrap_or(job.request).to_owned();
        let proposed = Agent::start(job.request, None)
            .and_then(|agent| Ok((agent.propose(job.proposal)?, agent)));
        act(move || {
            let (report, agent) = proposed?;
            agent.carry_out(|agent| agent.outcome(report).map(|_| summary))
        });
    }
}

/// Plays each journey that the window asks for.
pub async fn play_journeys(mut events: Receiver<Event>) {
    loop {
        match events.recv().await {
            Ok(Event::Play { journey }) => act(move || journeys::play(&journey)),
            Ok(_) | Err(RecvError::Lagged(_)) => {}
            Err(RecvError::Closed) => return,
        }
    }
}

/// An agent waits for the researcher for as long as it takes, so each gets a thread.
fn act(work: impl FnOnce() -> Result<()> + Send + 'static) {
    thread::spawn(|| {
        work().inspect_err(|error| tracing::error!(%error, "the demo's agent gave up"))
    });
}
