//! The Zoteros that Carrel can reach: the one that the plugin announces, and any that were typed in.

mod endpoint;
mod import;
mod manage;
mod routing;
mod secrets;
mod watch;
mod workflow;

use std::{path::PathBuf, sync::Arc};

use carrel_common::{Category, Error, Result, profile::Profile};
use indexmap::IndexMap;
use parking_lot::Mutex;
use tokio::sync::broadcast;

pub use self::{
    endpoint::{is_carrel, is_loopback},
    routing::PluginFile,
    secrets::{MemorySecrets, SavedToken, SecretStore, SystemKeyring},
};
use crate::{
    Event, World,
    bridge::{Bridge, Link, Source},
    ledger::{Ledger, SavedConnection},
    window::Routing,
};

/// The id of the connection that follows the plugin's profile file.
const AUTOMATIC: &str = "plugin";
const ACTIVE_SETTING: &str = "active_connection";

pub struct Connection {
    pub id: String,
    pub name: String,
    pub bridge: Bridge,
    /// Held for the whole of a proposal's writes. Two prompts at once would be answered in reverse order.
    pub writing: Arc<tokio::sync::Mutex<()>>,
    pub settling: tokio::sync::Mutex<()>,
    workflows_folder: Mutex<Option<PathBuf>>,
    /// Whether the host had loaded the apply workflow, when it was found as this link.
    workflow_loaded: Mutex<Option<(Arc<Link>, bool)>>,
}

pub struct Connections {
    all: Mutex<IndexMap<String, Arc<Connection>>>,
    active: Mutex<Arc<Connection>>,
    plugin_file: Arc<PluginFile>,
    /// The profile file that was last picked, until its form is saved.
    picked: Mutex<Option<Profile>>,
}

impl Connection {
    fn new(
        id: &str,
        name: &str,
        source: Source,
        ledger: &Ledger,
        world: &World,
        events: &broadcast::Sender<Event>,
    ) -> Result<Arc<Self>> {
        let chosen_folder = ledger.setting(&workflow::folder_setting(id))?.map(PathBuf::from);
        Ok(Arc::new(Self {
            id: id.to_owned(),
            name: name.to_owned(),
            bridge: Bridge::new(source, events.clone())?,
            writing: Arc::default(),
            settling: Default::default(),
            workflows_folder: Mutex::new(chosen_folder.or(world.workflows_folder.clone())),
            workflow_loaded: Mutex::default(),
        }))
    }

    fn typed(
        saved: &SavedConnection,
        token: Arc<SavedToken>,
        ledger: &Ledger,
        world: &World,
        events: &broadcast::Sender<Event>,
    ) -> Result<Arc<Self>> {
        Self::new(
            &saved.id,
            &saved.name,
            Source::Typed { endpoint: saved.endpoint.clone(), token },
            ledger,
            world,
            events,
        )
    }
}

impl Connections {
    /// Neither the keyring nor any host is touched until it is needed.
    pub fn load(ledger: &Ledger, world: &World, events: &broadcast::Sender<Event>) -> Result<Self> {
        let name = if world.demo { "Demo library" } else { "Zotero on this computer" };
        let plugin_file = Arc::new(PluginFile::new(ledger, world)?);
        let automatic = Connection::new(
            AUTOMATIC,
            name,
            Source::ProfileFile(plugin_file.clone()),
            ledger,
            world,
            events,
        )?;
        let mut all = IndexMap::from([(AUTOMATIC.to_owned(), automatic.clone())]);
        for saved in ledger.connections()? {
            let token = Arc::new(SavedToken::new(world.secrets.clone(), &saved));
            all.insert(saved.id.clone(), Connection::typed(&saved, token, ledger, world, events)?);
        }
        let active = ledger
            .setting(ACTIVE_SETTING)?
            .and_then(|id| all.get(&id).cloned())
            .unwrap_or(automatic);
        Ok(Self {
            all: Mutex::new(all),
            active: Mutex::new(active),
            plugin_file,
            picked: Mutex::default(),
        })
    }

    /// The one that new calls and proposals go to. A proposal then stays with it.
    pub fn active(&self) -> Arc<Connection> {
        self.active.lock().clone()
    }

    pub fn routing(&self) -> Routing {
        self.plugin_file.routing()
    }

    pub fn all(&self) -> Vec<Arc<Connection>> {
        self.all.lock().values().cloned().collect()
    }

    pub fn get(&self, id: &str) -> Result<Arc<Connection>> {
        self.all.lock().get(id).cloned().ok_or_else(|| {
            Error::new(
                Category::Config,
                "connection_not_found",
                "The connection that this belongs to has been removed.",
                "Make a new proposal for what is still needed.",
            )
        })
    }
}
