//! All the agents, and whose a token is.

use std::{path::PathBuf, sync::Arc};

use carrel_common::{Home, Result, Secret, profile::Profile};
use carrel_install::{Client, Site};
use carrel_ledger::Ledger;
use carrel_model::{Event, Events, ids, names};
use jiff::{SignedDuration, Timestamp};
use parking_lot::Mutex;
use subtle::ConstantTimeEq;
use tokio::sync::watch;

use crate::agent::{Agent, DEFAULT, DEMO_NAME, Entry, digest};

/// A use is stored at most this often, because each write to the ledger waits for the disk.
const USE_PRECISION: SignedDuration = SignedDuration::from_mins(1);

/// What the agents need of the machine.
pub struct Machine {
    pub home: Home,
    /// Where agent clients are set up.
    pub site: Result<Site>,
    pub demo: bool,
}

pub(crate) struct Address {
    pub endpoint: String,
    /// Where the default agent's profile is published besides.
    pub copies: Vec<PathBuf>,
}

pub struct Agents {
    pub(crate) ledger: Arc<Ledger>,
    pub(crate) events: Events,
    pub(crate) machine: Machine,
    pub(crate) all: Mutex<Vec<Entry>>,
    /// `None` until the gateway listens.
    pub(crate) address: Mutex<Option<Address>>,
    /// The default agent's profile, as it was last published.
    pub(crate) published: watch::Sender<Option<Profile>>,
}

impl Agents {
    /// An agent whose profile file is gone gets a new token. `earlier` is the one in `gateway.json`.
    pub fn load(
        ledger: Arc<Ledger>,
        events: Events,
        machine: Machine,
        earlier: Option<Secret>,
    ) -> Result<Self> {
        let mut all = Vec::new();
        for mut saved in ledger.saved_agents()? {
            if machine.demo && saved.id == DEFAULT {
                saved.name = DEMO_NAME.to_owned();
            }
            let own = Profile::read(&machine.home.agent_file(&saved.id)).map(|own| own.token);
            let mut known = own.into_iter().chain(earlier.clone());
            let token = known.find(|token| Some(digest(token)) == saved.token_sha256);
            let mut entry = Entry { saved, token };
            if entry.token.is_none() && entry.saved.token_sha256.is_some() {
                entry.set_token(Some(ids::token()));
                ledger.save_agent(&entry.saved)?;
            }
            all.push(entry);
        }
        for client in Client::ALL {
            if all.iter().all(|entry| entry.saved.id != client.id()) {
                let taken: Vec<_> = all.iter().map(|entry| entry.saved.name.clone()).collect();
                let entry =
                    Entry::new(client.id().into(), names::unused(client.name(), &taken), true);
                ledger.save_agent(&entry.saved)?;
                all.push(entry);
            }
        }
        let (address, published) = Default::default();
        Ok(Self { ledger, events, machine, all: Mutex::new(all), address, published })
    }

    pub fn authenticate(&self, token: &str) -> Option<Agent> {
        let is_it = |own: &Secret| bool::from(token.as_bytes().ct_eq(own.expose().as_bytes()));
        let all = self.all.lock();
        all.iter().find(|entry| entry.token.as_ref().is_some_and(is_it)).map(Entry::agent)
    }

    /// Those that are valid now.
    pub fn tokens(&self) -> Vec<Secret> {
        self.all.lock().iter().filter_map(|entry| entry.token.clone()).collect()
    }

    pub fn any_was_used(&self) -> bool {
        self.all.lock().iter().any(|entry| entry.saved.last_used_at.is_some())
    }

    /// Never holds the agent's call up.
    pub fn note_use(&self, agent: &Agent) {
        let now = Timestamp::now();
        let mut all = self.all.lock();
        let Some(Entry { saved, .. }) = all.iter_mut().find(|entry| entry.saved.id == agent.id)
        else {
            return;
        };
        if saved.last_used_at.is_some_and(|at| now.duration_since(at).abs() < USE_PRECISION) {
            return;
        }
        saved.last_used_at = Some(now);
        self.events.announce(Event::Agents);
        let (ledger, id) = (self.ledger.clone(), saved.id.clone());
        tokio::task::spawn_blocking(move || {
            ledger
                .note_agent_use(&id, now)
                .inspect_err(|error| tracing::warn!(%error, "an agent's use was not stored"))
        });
    }
}
