//! The researcher's signing key, which lives in the keyring, and the public keys that they trust.

use carrel_common::{Category, Error, Result, text};
use carrel_evidence::{SigningKey, parse_public_key};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::Bundles;

const KEYRING_ENTRY: &str = "evidence signing key";
const SETTING: &str = "evidence_keys";

/// Public keys only. Part of the ledger's format.
#[derive(Debug, Default, Serialize, Deserialize, TS)]
pub struct Keys {
    /// Null until the first signed export.
    pub own: Option<String>,
    /// The researcher's own keys, past and present, are among them.
    pub trusted: Vec<TrustedKey>,
}

#[derive(Debug, Serialize, Deserialize, TS)]
pub struct TrustedKey {
    pub key: String,
    pub name: String,
}

impl Keys {
    fn trust(&mut self, key: String, name: &str) {
        self.trusted.retain(|trusted| trusted.key != key);
        self.trusted.push(TrustedKey { key, name: format!("{:.80}", name.trim()) });
    }
}

impl Bundles {
    pub fn keys(&self) -> Result<Keys> {
        let stored = self.ledger.setting(SETTING)?;
        stored.map_or(Ok(Keys::default()), |json| {
            serde_json::from_str(&json).map_err(Error::internal)
        })
    }

    fn change_keys(&self, change: impl FnOnce(&mut Keys)) -> Result<Keys> {
        let mut keys = self.keys()?;
        change(&mut keys);
        self.ledger.set(SETTING, &serde_json::to_string(&keys).map_err(Error::internal)?)?;
        Ok(keys)
    }

    pub fn trust_key(&self, key: &str, name: &str) -> Result<Keys> {
        let key = parse_public_key(key)?;
        if name.trim().is_empty() {
            return Err(Error::invalid(
                "empty_value",
                text!("evidence-key-no-name"),
                text!("evidence-say-whose"),
            ));
        }
        self.change_keys(|keys| keys.trust(key, name))
    }

    pub fn distrust_key(&self, key: &str) -> Result<Keys> {
        self.change_keys(|keys| keys.trusted.retain(|trusted| trusted.key != key))
    }

    /// The researcher's word that their key is gone for good. The next export may then make another.
    pub fn give_up_key(&self) -> Result<Keys> {
        self.change_keys(|keys| keys.own = None)
    }

    /// Makes the key at its first use. Answers `None` on a desktop that has no keyring.
    pub(crate) async fn signing_key(&self) -> Result<Option<SigningKey>> {
        let _one_at_a_time = self.signing.lock().await;
        let key = match self.fetch_or_make_key().await {
            Err(error) if error.code == "keyring_missing" => return Ok(None),
            Err(error) if error.code == "keyring_locked" => {
                return Err(Error { hint: text!("evidence-unlock-then-export-again"), ..error });
            }
            key => key?,
        };
        let public = key.public_key();
        self.change_keys(|keys| {
            if keys.own.replace(public.clone()).as_ref() != Some(&public) {
                keys.trust(public, "You");
            }
        })?;
        Ok(Some(key))
    }

    async fn fetch_or_make_key(&self) -> Result<SigningKey> {
        let keyring = || self.secrets.clone();
        if let Some(secret) = keyring().access(|store| store.get(KEYRING_ENTRY)).await? {
            return SigningKey::from_secret(&secret);
        }
        // Some keyrings hide their entries while locked.
        if self.keys()?.own.is_some() && !self.demo {
            return Err(Error::new(
                Category::Config,
                "signing_key_missing",
                text!("evidence-keyring-does-not-show"),
                text!("evidence-unlock-keyring-if-key"),
            ));
        }
        let key = SigningKey::generate()?;
        let secret = key.to_secret();
        keyring().access(move |store| store.set(KEYRING_ENTRY, Some(&secret))).await?;
        Ok(key)
    }
}
