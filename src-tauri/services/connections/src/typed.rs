//! A Zotero Agents whose endpoint and token were typed in, and which library that stands for.

use std::sync::Arc;

use async_trait::async_trait;
use carrel_common::{Error, Result, Secret, profile::Profile};
use carrel_hosts::plugin::{Link, Plugin, ProfileSource};
use carrel_ledger::{Ledger, SavedConnection};
use carrel_model::{Events, LibraryIdentity, ids};
use parking_lot::Mutex;
use serde::{Deserialize, Serialize};

use crate::{
    endpoint,
    linked::Linked,
    secrets::{SavedToken, SecretStore},
};

pub struct Typed {
    pub saved: SavedConnection,
    pub token: Arc<SavedToken>,
    pub plugin: Arc<Plugin>,
    ledger: Arc<Ledger>,
    /// `None` until its endpoint and token have worked.
    library: Mutex<Option<LibraryIdentity>>,
}

struct Fixed {
    endpoint: String,
    token: Arc<SavedToken>,
}

/// The last endpoint and token that worked. While either stays, so does the library.
#[derive(Serialize, Deserialize)]
struct Worked {
    endpoint: String,
    token_digest: String,
    place: String,
}

/// Its entry names the endpoint, so that a token cannot follow a connection to another address.
pub fn token_of(store: &Arc<dyn SecretStore>, saved: &SavedConnection) -> Arc<SavedToken> {
    Arc::new(SavedToken::new(store.clone(), format!("{} {}", saved.id, saved.endpoint)))
}

impl Typed {
    pub fn new(
        saved: SavedConnection,
        token: Arc<SavedToken>,
        ledger: Arc<Ledger>,
        events: Events,
    ) -> Arc<Self> {
        let source = Fixed { endpoint: saved.endpoint.clone(), token: token.clone() };
        let plugin = Plugin::new(Arc::new(source), events);
        Arc::new(Self { saved, token, plugin, ledger, library: Mutex::default() })
    }

    pub fn linked(&self, link: Arc<Link>) -> Result<Linked> {
        let mut library = self.library.lock();
        if library.is_none() {
            *library = Some(self.identify(&link.token)?);
        }
        Ok(Linked { library: library.clone(), ..Linked::to_plugin(&self.plugin, link) })
    }

    fn identify(&self, token: &Secret) -> Result<LibraryIdentity> {
        let key = self.saved.id.to_string();
        let setting = format!("last_worked {key}");
        let endpoint = endpoint::base(&self.saved.endpoint).to_owned();
        let token_digest = ids::digest(format!("{key}\n{}", token.expose()).as_bytes());
        let last = self.ledger.setting(&setting)?;
        let place = match last.and_then(|last| serde_json::from_str::<Worked>(&last).ok()) {
            Some(last) if last.endpoint == endpoint || last.token_digest == token_digest => {
                last.place
            }
            // The mark tells two libraries apart that have had one address.
            _ => format!("{endpoint} ({token_digest:.6})"),
        };
        let worked = Worked { endpoint, token_digest, place };
        self.ledger.set(&setting, &serde_json::to_string(&worked).map_err(Error::internal)?)?;
        Ok(LibraryIdentity { key, place: worked.place })
    }
}

#[async_trait]
impl ProfileSource for Fixed {
    async fn profile(&self) -> Result<Profile> {
        Ok(Profile { endpoint: self.endpoint.clone(), token: self.token.get().await? })
    }

    fn token_seen(&self) -> Option<Secret> {
        None
    }
}
