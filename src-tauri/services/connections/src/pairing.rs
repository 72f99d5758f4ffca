//! Carrel's half of the pairing with Carrel Bridge: one seed in the keyring, and the code.

use std::{path::Path, sync::Arc};

use carrel_common::{Error, Result, Secret};
use carrel_hosts::bridge::{self, Announcement, Credentials};
use parking_lot::Mutex;

use crate::secrets::{SavedToken, SecretStore};

pub struct Pairing {
    seed: SavedToken,
    /// Stands in while the keyring has no seed to give.
    spare: Mutex<Secret>,
    /// Why the keyring could not be read.
    refusal: Mutex<Option<Error>>,
    /// The code on offer, and the key of the add-on that it is for.
    code: Mutex<Option<(String, String)>>,
}

impl Pairing {
    pub fn new(store: Arc<dyn SecretStore>, announcement: &Path) -> Self {
        Self {
            seed: SavedToken::new(store, format!("pairing {}", announcement.display())),
            spare: Mutex::new(Credentials::new_seed()),
            refusal: Mutex::default(),
            code: Mutex::default(),
        }
    }

    pub async fn credentials(&self, addon: &Announcement) -> Result<Credentials> {
        let kept = self.seed.get().await;
        self.refusal.lock().take();
        if let Some(credentials) = kept.as_ref().ok().and_then(|it| Credentials::from_seed(it).ok())
        {
            return Ok(credentials);
        }
        let spare = self.spare.lock().clone();
        let credentials = Credentials::from_seed(&spare)?;
        // A keyring that cannot be read may hold a seed, which only a new pairing may replace.
        let is_paired = addon.paired_with == Some(credentials.public_key());
        match kept.err().filter(|error| error.code != "token_missing" && !is_paired) {
            None => self.seed.set(spare).await,
            Some(error) if addon.paired_with.is_some() && error.code != "keyring_missing" => {
                return Err(error);
            }
            refusal => *self.refusal.lock() = refusal,
        }
        Ok(credentials)
    }

    /// Gives the add-on what the code will unlock, and answers the code. That stays the same until
    /// it is used, since the researcher may be typing it.
    pub async fn offer(&self, addon: &Announcement, credentials: &Credentials) -> Result<String> {
        let code = {
            let mut code = self.code.lock();
            code.take_if(|(_, key)| *key != addon.public_key);
            code.get_or_insert_with(|| (bridge::pairing_code(), addon.public_key.clone())).0.clone()
        };
        bridge::offer(addon, credentials, &code).await?;
        Ok(code)
    }

    pub fn spend_code(&self) {
        self.code.lock().take();
    }

    /// Nothing can sign for the old pairing afterwards.
    pub async fn forget(&self) -> Result<()> {
        *self.spare.lock() = Credentials::new_seed();
        self.seed.remove().await
    }

    /// Asks the keyring again for whatever it refused before.
    pub async fn retry(&self) {
        self.seed.retry().await;
    }

    pub fn not_kept(&self) -> Option<Error> {
        self.seed.not_kept().or(self.refusal.lock().clone())
    }
}
