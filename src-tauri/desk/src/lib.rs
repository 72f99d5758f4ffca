//! The one API behind every door. Its methods live with their subjects: `review`, `tasks`, `connections`.

mod call;
mod doctor;
mod event;
mod litter;

use std::{path::PathBuf, sync::Arc};

use carrel_common::{Error, Home, Result, Secret, files};
use carrel_install::Site;
use tokio::sync::broadcast;

pub(crate) use self::call::send;
pub use self::event::Event;
use crate::{
    SecretStore,
    agents::Agents,
    connections::Connections,
    evidence::Bundles,
    files::Downloads,
    ledger::Ledger,
    review::Proposal,
    tasks::{OpenTasks, Recorder},
    window::OwnTitles,
};

const EVENT_BACKLOG: usize = 1_024;

/// What the desk is handed of the machine that it runs on.
pub struct World {
    pub home: Home,
    /// The profile file that the plugin writes.
    pub plugin_profile: PathBuf,
    /// The plugin's folder for the researcher's workflows, where it is in the usual place.
    pub workflows_folder: Option<PathBuf>,
    pub secrets: Arc<dyn SecretStore>,
    /// Where agent clients are set up.
    pub site: Result<Site>,
    /// The desk serves the demo library, and must never reach a real one.
    pub demo: bool,
}

/// An agent, and the task that its call belongs to.
#[derive(Debug, Clone)]
pub struct Caller {
    pub agent: String,
    pub task: String,
}

pub struct Desk {
    pub(crate) world: World,
    pub(crate) ledger: Arc<Ledger>,
    pub(crate) connections: Connections,
    pub(crate) events: broadcast::Sender<Event>,
    pub(crate) recorder: Recorder,
    pub(crate) open_tasks: OpenTasks,
    pub(crate) bundles: Bundles,
    pub(crate) downloads: Downloads,
    pub(crate) own_titles: OwnTitles,
    pub(crate) agents: Agents,
}

impl Desk {
    /// The caller holds the home's lock, and runs inside a tokio runtime. `earlier_token` is the
    /// default agent's token from the last `gateway.json`, which stays valid if it is this home's.
    pub fn open(world: World, earlier_token: Option<Secret>) -> Result<Arc<Self>> {
        files::create_private_dir(world.home.root())?;
        let ledger = Arc::new(Ledger::open(&world.home.ledger_file())?);
        let events = broadcast::Sender::new(EVENT_BACKLOG);
        let desk = Arc::new(Self {
            connections: Connections::load(&ledger, &world, &events)?,
            recorder: Recorder::start(ledger.clone(), events.clone()),
            open_tasks: OpenTasks::default(),
            bundles: Bundles::default(),
            downloads: Downloads::default(),
            own_titles: OwnTitles::default(),
            agents: Agents::load(&ledger, &world, earlier_token)?,
            world,
            ledger,
            events,
        });
        desk.recover()?;
        desk.sweep_litter();
        desk.follow_runs();
        desk.watch_plugin_file();
        if let Err(error) = desk.prune_copies() {
            tracing::warn!(%error, "old copies were not removed");
        }
        Ok(desk)
    }

    pub fn subscribe(&self) -> broadcast::Receiver<Event> {
        self.events.subscribe()
    }

    pub fn announce(&self, event: Event) {
        // With no listener there is nobody to tell.
        let _ = self.events.send(event);
    }

    /// Returns once every call that was observed so far is in the ledger.
    pub async fn finish_recording(&self) {
        self.recorder.flush().await;
    }

    /// Changes a proposal in the ledger, then says so.
    pub(crate) fn change<T>(
        &self,
        id: &str,
        change: impl FnOnce(&mut Proposal) -> Result<T>,
    ) -> Result<T> {
        let done = self.ledger.update(id, change)?;
        self.announce(Event::Proposal { id: id.to_owned() });
        Ok(done)
    }

    /// Sleeps until `holds`, which is asked again whenever a proposal changes.
    pub async fn until(&self, holds: impl Fn() -> Result<bool>) -> Result<()> {
        let mut events = self.subscribe();
        while !holds()? {
            Event::proposal_changed(&mut events).await;
        }
        Ok(())
    }
}

/// Runs work that blocks, off the async threads.
pub(crate) async fn blocking<T: Send + 'static>(
    work: impl FnOnce() -> Result<T> + Send + 'static,
) -> Result<T> {
    tokio::task::spawn_blocking(work).await.map_err(Error::internal)?
}
