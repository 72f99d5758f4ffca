//! Who may come through the gateway: each agent with its name, its token and its rights.
//!
//! A token is only ever in its agent's profile file. The ledger keeps a digest, so a file that
//! comes back from a backup brings no revoked token back.

mod clients;
mod manage;
mod profiles;
mod tokens;

use carrel_common::{Category, Error, Home, Result, Secret, profile::Profile};
use jiff::{SignedDuration, Timestamp};
use parking_lot::Mutex;
use subtle::ConstantTimeEq;
use tokio::sync::watch;

use self::profiles::Address;
use crate::{
    Desk, Event, World, ids,
    ledger::{Ledger, SavedAgent},
};

/// The agent of whatever names no other. Its token is the one in `gateway.json`.
const DEFAULT: &str = "default";
const DEMO_NAME: &str = "Demo agent";
/// A use is stored at most this often, because each write to the ledger waits for the disk.
const USE_PRECISION: SignedDuration = SignedDuration::from_mins(1);

struct Agent {
    saved: SavedAgent,
    token: Option<Secret>,
}

pub struct Agents {
    home: Home,
    all: Mutex<Vec<Agent>>,
    /// `None` until the gateway listens.
    address: Mutex<Option<Address>>,
    /// The default agent's profile, as it was last published.
    published: watch::Sender<Option<Profile>>,
}

impl Agent {
    fn set_token(&mut self, token: Option<Secret>) {
        self.saved.token_sha256 = token.as_ref().map(digest);
        self.token = token;
    }
}

fn digest(token: &Secret) -> String {
    ids::digest(token.expose().as_bytes())
}

impl Agents {
    /// An agent whose profile file is gone gets a new token. `earlier` is the one in `gateway.json`.
    pub fn load(ledger: &Ledger, world: &World, earlier: Option<Secret>) -> Result<Self> {
        let load = |mut saved: SavedAgent| {
            if world.demo && saved.id == DEFAULT {
                saved.name = DEMO_NAME.to_owned();
            }
            let own = Profile::read(&world.home.agent_file(&saved.id)).map(|own| own.token);
            let mut known = own.into_iter().chain(earlier.clone());
            let token = known.find(|token| Some(digest(token)) == saved.token_sha256);
            let mut agent = Agent { saved, token };
            if agent.token.is_none() && agent.saved.token_sha256.is_some() {
                agent.set_token(Some(ids::token()));
                ledger.save_agent(&agent.saved)?;
            }
            Ok(agent)
        };
        Ok(Self {
            home: world.home.clone(),
            all: Mutex::new(ledger.saved_agents()?.into_iter().map(load).collect::<Result<_>>()?),
            address: Mutex::default(),
            published: watch::Sender::default(),
        })
    }

    /// Refuses an agent that may only read.
    pub fn expect_proposer(&self, name: &str) -> Result<()> {
        let all = self.all.lock();
        if all.iter().any(|agent| agent.saved.name == name && !agent.saved.may_propose) {
            return Err(Error::new(
                Category::Permission,
                "agent_read_only",
                format!("The researcher lets {name} read, and not propose."),
                "Tell the researcher, who can allow it on Carrel's Agents screen. Do not try another route.",
            ));
        }
        Ok(())
    }

    pub fn any_was_used(&self) -> bool {
        self.all.lock().iter().any(|agent| agent.saved.last_used_at.is_some())
    }
}

impl Desk {
    /// The name of the agent that a token belongs to.
    pub(crate) fn agent_for(&self, token: &str) -> Option<String> {
        let is_it = |own: &Secret| bool::from(token.as_bytes().ct_eq(own.expose().as_bytes()));
        let all = self.agents.all.lock();
        let agent = all.iter().find(|agent| agent.token.as_ref().is_some_and(is_it))?;
        Some(agent.saved.name.clone())
    }

    /// Never holds the agent's call up.
    pub(crate) fn note_use(&self, name: &str) {
        let now = Timestamp::now();
        let mut all = self.agents.all.lock();
        let Some(Agent { saved, .. }) = all.iter_mut().find(|agent| agent.saved.name == name)
        else {
            return;
        };
        if saved.last_used_at.is_some_and(|at| now.duration_since(at).abs() < USE_PRECISION) {
            return;
        }
        saved.last_used_at = Some(now);
        self.announce(Event::Agents);
        let (ledger, id) = (self.ledger.clone(), saved.id.clone());
        tokio::task::spawn_blocking(move || {
            ledger
                .note_agent_use(&id, now)
                .inspect_err(|error| tracing::warn!(%error, "an agent's use was not stored"))
        });
    }
}
