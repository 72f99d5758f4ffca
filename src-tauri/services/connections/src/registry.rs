//! All the connections, and the one that is in use.

use std::{path::PathBuf, sync::Arc};

use carrel_common::{Category, Error, Result, Secret, profile::Profile, text};
use carrel_ledger::Ledger;
use carrel_model::{ConnectionId, Events, names};
use indexmap::IndexMap;
use parking_lot::Mutex;
use tokio::sync::watch::Receiver;

use crate::{
    connection::{Connection, Source},
    local::Local,
    machine::Machine,
    typed::{Typed, token_of},
    view::Routing,
    watch,
    workflow::OldWorkflow,
};

/// The id of the Zotero on this computer.
pub const AUTOMATIC: &str = "plugin";
pub(crate) const ACTIVE_SETTING: &str = "active_connection";

pub struct Connections {
    pub(crate) ledger: Arc<Ledger>,
    pub(crate) events: Events,
    pub(crate) machine: Machine,
    pub(crate) local: Arc<Local>,
    pub(crate) all: Mutex<IndexMap<ConnectionId, Arc<Connection>>>,
    pub(crate) active: Mutex<Arc<Connection>>,
    /// The profile file that was last picked, until its form is saved.
    pub(crate) picked: Mutex<Option<Profile>>,
    /// Held while a connection is saved or removed, since the keyring can take long.
    pub(crate) changing: tokio::sync::Mutex<()>,
}

impl Connections {
    /// Runs inside a tokio runtime, where it follows Zotero's files from now on. `gateway` is the
    /// default agent's profile. Unless an add-on waits to be paired, neither the keyring nor any
    /// host is touched until it is needed.
    pub fn load(
        ledger: Arc<Ledger>,
        events: Events,
        machine: Machine,
        gateway: Receiver<Option<Profile>>,
    ) -> Result<Arc<Self>> {
        let connection = |id: ConnectionId, source| -> Result<_> {
            let chosen = ledger.setting(&format!("workflows_folder {id}"))?.map(PathBuf::from);
            let folder = chosen.or(machine.workflows_folder.clone());
            Ok(Connection::new(id, source, folder.map(|it| OldWorkflow::in_folder(&it))))
        };
        let local = Local::new(ledger.clone(), events.clone(), &machine, gateway.clone())?;
        let source = Source::Local { local: local.clone(), demo: machine.demo };
        let automatic = connection(AUTOMATIC.into(), source)?;
        let mut all = IndexMap::from([(automatic.id.clone(), automatic.clone())]);
        let mut taken: Vec<_> = own_names().collect();
        for mut saved in ledger.connections()? {
            // An earlier release let connections share a name.
            saved.name = names::unused(&saved.name, &taken);
            taken.push(saved.name.clone());
            let (id, token) = (ConnectionId::from(&*saved.id), token_of(&machine.secrets, &saved));
            let typed = Typed::new(saved, token, ledger.clone(), events.clone());
            all.insert(id.clone(), connection(id, Source::Typed(typed))?);
        }
        let active = ledger.setting(ACTIVE_SETTING)?.and_then(|id| all.get(id.as_str()).cloned());
        tokio::spawn(watch::follow_plugin_file(Arc::downgrade(&local), gateway));
        if let Some(file) = machine.announcement.clone() {
            tokio::spawn(watch::follow_announcement(Arc::downgrade(&local), file));
        }
        let (all, active) = (Mutex::new(all), Mutex::new(active.unwrap_or(automatic)));
        let (picked, changing) = Default::default();
        Ok(Arc::new(Self { ledger, events, machine, local, all, active, picked, changing }))
    }

    /// The one that new tasks go to. A task and its proposals then stay with it.
    pub fn active(&self) -> Arc<Connection> {
        self.active.lock().clone()
    }

    pub fn routing(&self) -> Routing {
        self.local.file().routing()
    }

    pub fn all(&self) -> Vec<Arc<Connection>> {
        self.all.lock().values().cloned().collect()
    }

    pub fn get(&self, id: &str) -> Result<Arc<Connection>> {
        self.all.lock().get(id).cloned().ok_or_else(|| {
            Error::new(
                Category::Config,
                "connection_not_found",
                text!("connection-connection-belongs-been-removed"),
                text!("connection-make-new-proposal"),
            )
        })
    }

    /// The hosts' tokens that are known without asking a host or the keyring.
    pub fn tokens(&self) -> Vec<Secret> {
        let mut tokens: Vec<_> = self.all().iter().flat_map(|it| it.tokens()).collect();
        tokens.dedup();
        // A token of a few letters would be found in ordinary text.
        tokens.retain(|token| token.expose().len() >= 16);
        tokens
    }

    pub fn expect_real(&self) -> Result<()> {
        if self.machine.demo {
            return Err(Error::new(
                Category::Config,
                "demo_only",
                text!("connection-demo-never-connects-real"),
                text!("connection-open-own"),
            ));
        }
        Ok(())
    }
}

/// The names that Carrel gives to connections, in every language.
pub(crate) fn own_names() -> impl Iterator<Item = String> {
    names::own("name-").map(str::to_owned)
}
