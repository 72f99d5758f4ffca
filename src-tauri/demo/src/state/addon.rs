//! The add-on's own state: its key, its pairing, and the offers that wait for a code.

use std::collections::{HashSet, VecDeque};
use std::path::PathBuf;

use ed25519_dalek::{Signature, Signer, SigningKey, VerifyingKey};
use hmac::{Hmac, KeyInit, Mac};
use serde::Deserialize;
use sha2::{Digest, Sha256};
use unicode_normalization::UnicodeNormalization;

use crate::Request;

const MOST_OFFERS: usize = 16;

pub struct Addon {
    /// Where it announces itself; `None` while it is not installed.
    pub announcement: Option<PathBuf>,
    /// The latest port, whether or not it is still listening there.
    pub port: u16,
    pub listening: bool,
    pub versions: Versions,
    pub pairing: Option<Offer>,
    pub asks: bool,
    /// The ids of the plans that are being asked about or written.
    pub running: HashSet<String>,
    pub committed: usize,
    key: SigningKey,
    offers: VecDeque<Offer>,
}

pub struct Versions {
    pub addon: String,
    pub zotero: String,
    pub protocol: u32,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Offer {
    pub public_key: String,
    token_digest: String,
    proof: String,
}

impl Offer {
    pub fn is_well_formed(&self) -> bool {
        let parts = [&self.public_key, &self.token_digest, &self.proof];
        parts.iter().all(|part| bytes::<32>(part).is_some())
    }
}

impl Default for Addon {
    fn default() -> Self {
        let addon = env!("CARGO_PKG_VERSION").to_owned();
        Self {
            announcement: None,
            port: 0,
            listening: false,
            versions: Versions { addon, zotero: "10.0.0".to_owned(), protocol: 1 },
            pairing: None,
            asks: false,
            running: HashSet::new(),
            committed: 0,
            // The key guards an invented library, so it need not be hard to guess.
            key: SigningKey::from_bytes(&std::array::from_fn(|_| fastrand::u8(..))),
            offers: VecDeque::new(),
        }
    }
}

/// From lower-case hex of exactly this length.
fn bytes<const N: usize>(text: &str) -> Option<[u8; N]> {
    let bytes = hex::decode(text).ok().filter(|bytes| hex::encode(bytes) == text)?;
    bytes.try_into().ok()
}

impl Addon {
    pub fn public_key(&self) -> String {
        hex::encode(self.key.verifying_key().as_bytes())
    }

    pub fn sign(&self, message: &str) -> String {
        hex::encode(self.key.sign(message.as_bytes()).to_bytes())
    }

    /// Keeps an offer until its code is typed, in place of an earlier one with the same key. One with
    /// the paired key is late, and its code is spent.
    pub fn receive(&mut self, offer: Offer) {
        if self.pairing.as_ref().is_some_and(|paired| paired.public_key == offer.public_key) {
            return;
        }
        self.offers.retain(|other| other.public_key != offer.public_key);
        self.offers.push_front(offer);
        self.offers.truncate(MOST_OFFERS);
    }

    /// Removing the add-on removes its key, its pairing and its switch.
    pub fn uninstall(&mut self) {
        let (port, committed) = (self.port, self.committed);
        *self = Self { port, committed, ..Self::default() };
    }

    /// Drops what is only in memory.
    pub fn forget(&mut self) {
        self.offers.clear();
        self.running.clear();
    }

    /// Pairs with the offer that the typed code proves, if there is one.
    pub fn pair(&mut self, typed: &str) -> bool {
        let code = typed.nfkc().flat_map(char::to_uppercase);
        let code: String = code.filter(|c| c.is_ascii_alphanumeric()).collect();
        let own = self.public_key();
        let fits = |Offer { public_key, token_digest, proof }: &Offer| {
            let message = format!("carrel-bridge offer\n{own}\n{public_key}\n{token_digest}");
            Hmac::<Sha256>::new_from_slice(code.as_bytes()).is_ok_and(|mac| {
                hex::encode(mac.chain_update(message).finalize().into_bytes()) == *proof
            })
        };
        let Some(at) = self.offers.iter().position(fits) else { return false };
        self.pairing = self.offers.remove(at);
        true
    }

    pub fn knows_token(&self, request: &Request) -> bool {
        let token = request.header("authorization").and_then(|value| value.strip_prefix("Bearer "));
        let digest = token.map(|token| hex::encode(Sha256::digest(token)));
        self.pairing.as_ref().is_some_and(|paired| Some(&paired.token_digest) == digest.as_ref())
    }

    /// Whether the paired key has signed this very body as a plan.
    pub fn is_signed(&self, request: &Request) -> bool {
        let key = self.pairing.as_ref().and_then(|paired| bytes(&paired.public_key));
        let key = key.and_then(|key| VerifyingKey::from_bytes(&key).ok());
        let signature = request.header("x-carrel-signature").and_then(bytes);
        key.zip(signature).is_some_and(|(key, signature)| {
            let message = [b"carrel-bridge plan\n", &request.body[..]].concat();
            key.verify_strict(&message, &Signature::from_bytes(&signature)).is_ok()
        })
    }
}
