//! Starts the desk and its gateway, on the real library or the demo's.

use std::{fs, path::PathBuf, sync::Arc};

use carrel_common::{Error, Home, Result, profile::Profile};
use carrel_connections::{MemorySecrets, SystemKeyring};
use carrel_demo::DemoHost;
use carrel_desk::{Desk, World};
use carrel_doors::{gateway::Gateway, language::Language};
use carrel_hosts::bridge::Announcement;
use carrel_install::Site;

use crate::demo;

pub struct Service {
    pub desk: Arc<Desk>,
    _gateway: Gateway,
    _demo_host: Option<DemoHost>,
}

impl Service {
    pub async fn real(home: Home) -> Result<Self> {
        let profiles = vec![home.gateway_file()];
        let world = World {
            home,
            plugin_profile: Profile::plugin_file()
                .ok_or_else(|| Error::internal("there is no home folder"))?,
            announcement: Announcement::usual_file(),
            // Where the plugin has left no trace, Zotero's data folder has been moved.
            workflows_folder: carrel_connections::usual_workflows_folder()
                .filter(|folder| folder.ancestors().nth(3).is_some_and(|plugin| plugin.is_dir())),
            secrets: Arc::new(SystemKeyring),
            site: Site::current(),
            demo: false,
        };
        Self::start(world, profiles, None).await
    }

    /// While the real app is closed, agents reach the demo in its place.
    pub async fn demo(home: Home, main_home: &Home) -> Result<Self> {
        let plugin_profile = home.root().join("bridge-profile.json");
        let announcement = home.root().join("bridge.json");
        let host = demo::start_host(&plugin_profile, &announcement)?;
        // Its own comes last, as the sign that it is ready.
        let profiles = vec![main_home.gateway_file(), home.gateway_file()];
        let world = World {
            home,
            plugin_profile,
            announcement: Some(announcement),
            workflows_folder: None,
            secrets: Arc::new(MemorySecrets::default()),
            site: Site::current(),
            demo: true,
        };
        let service = Self::start(world, profiles, Some(host)).await?;
        tokio::spawn(demo::play_journeys(service.desk.events.subscribe()));
        if service.desk.ledger.open_proposals()?.is_empty() {
            tokio::task::spawn_blocking(demo::play_agent);
        }
        Ok(service)
    }

    async fn start(
        world: World,
        profiles: Vec<PathBuf>,
        demo_host: Option<DemoHost>,
    ) -> Result<Self> {
        let own_profile = world.home.gateway_file();
        let earlier_token = Profile::read(&own_profile).ok().map(|profile| profile.token);
        // Callers take the file as the sign that the app serves, so last run's must go first.
        let _ = fs::remove_file(own_profile);
        let desk = Desk::open(world, earlier_token)?;
        desk.tasks.write_reports_in(Arc::new(|| Language::system().for_reports()));
        if let Some(host) = &demo_host {
            demo::pair(&desk, host).await?;
        }
        let gateway = Gateway::start(desk.clone(), profiles).await?;
        Ok(Self { desk, _gateway: gateway, _demo_host: demo_host })
    }
}
