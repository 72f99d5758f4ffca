//! Hands each service what it uses.

use std::{path::PathBuf, sync::Arc};

use carrel_agents::Agents;
use carrel_bundles::Bundles;
use carrel_common::{Home, Result, Secret, files};
use carrel_connections::{Connections, SecretStore};
use carrel_files::Files;
use carrel_install::Site;
use carrel_ledger::Ledger;
use carrel_model::Events;
use carrel_review::Review;
use carrel_tasks::{Recorder, Tasks};

/// What the desk is handed of the machine that it runs on.
pub struct World {
    pub home: Home,
    /// The profile file that Zotero Agents writes.
    pub plugin_profile: PathBuf,
    /// The file in which Carrel Bridge announces itself.
    pub announcement: Option<PathBuf>,
    /// Zotero Agents' folder for the researcher's workflows, where it is in the usual place.
    pub workflows_folder: Option<PathBuf>,
    pub secrets: Arc<dyn SecretStore>,
    /// Where agent clients are set up.
    pub site: Result<Site>,
    /// The desk serves the demo library, and must never reach a real one.
    pub demo: bool,
}

pub struct Desk {
    pub home: Home,
    pub demo: bool,
    pub events: Events,
    pub ledger: Arc<Ledger>,
    pub agents: Arc<Agents>,
    pub connections: Arc<Connections>,
    pub recorder: Arc<Recorder>,
    pub review: Arc<Review>,
    pub tasks: Arc<Tasks>,
    pub bundles: Arc<Bundles>,
    pub files: Arc<Files>,
}

impl Desk {
    /// The caller holds the home's lock, and runs inside a tokio runtime. `earlier_token` is the
    /// default agent's token from the last `gateway.json`, which stays valid if it is this home's.
    pub fn open(world: World, earlier_token: Option<Secret>) -> Result<Arc<Self>> {
        let World { home, plugin_profile, announcement, workflows_folder, secrets, site, demo } =
            world;
        files::create_private_dir(home.root())?;
        let (ledger, events) = (Arc::new(Ledger::open(&home.ledger_file())?), Events::default());
        let machine = carrel_agents::Machine { home: home.clone(), site, demo };
        let agents =
            Arc::new(Agents::load(ledger.clone(), events.clone(), machine, earlier_token)?);
        let machine = carrel_connections::Machine {
            plugin_profile: plugin_profile.clone(),
            announcement,
            workflows_folder,
            secrets: secrets.clone(),
            demo,
        };
        let connections = Connections::load(
            ledger.clone(),
            events.clone(),
            machine,
            agents.watch_default_profile(),
        )?;
        let tokens = {
            let (agents, connections) = (agents.clone(), connections.clone());
            move || [agents.tokens(), connections.tokens()].concat()
        };
        let recorder = Recorder::start(ledger.clone(), events.clone(), tokens);
        let review = Review::new(
            ledger.clone(),
            connections.clone(),
            recorder.clone(),
            events.clone(),
            home.clone(),
        );
        let desk = Self {
            tasks: Tasks::new(
                home.clone(),
                ledger.clone(),
                connections.clone(),
                review.clone(),
                recorder.clone(),
                events.clone(),
            ),
            bundles: Bundles::new(
                home.clone(),
                ledger.clone(),
                connections.clone(),
                secrets,
                events.clone(),
                demo,
            ),
            files: Files::new(
                ledger.clone(),
                connections.clone(),
                recorder.clone(),
                events.clone(),
            ),
            home,
            demo,
            events,
            ledger,
            agents,
            connections,
            recorder,
            review,
        };
        desk.review.recover()?;
        desk.sweep_litter(plugin_profile);
        desk.tasks.follow_runs();
        if let Err(error) = desk.review.prune_copies() {
            tracing::warn!(%error, "old copies were not removed");
        }
        Ok(Arc::new(desk))
    }
}
