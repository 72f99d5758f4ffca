//! What Carrel proves itself with: a key that signs plans, and a token that reads.

use carrel_common::{Category, Error, Result, Secret, text};
use carrel_model::ids;
use ed25519_dalek::{Signature, Signer, SigningKey, VerifyingKey};
use hmac::{Hmac, KeyInit, Mac};
use sha2::Sha256;

/// Both follow from one seed, which is kept in the keyring.
#[derive(Clone)]
pub struct Credentials(SigningKey);

impl Credentials {
    pub fn new_seed() -> Secret {
        Secret::new(ids::random::<32>())
    }

    pub fn from_seed(seed: &Secret) -> Result<Self> {
        let seed = from_hex(seed.expose()).ok_or_else(|| {
            let message = text!("hosts-keyring-entry-carrel-bridge");
            Error::new(
                Category::Config,
                "pairing_damaged",
                message,
                text!("hosts-unpair-then-pair-again"),
            )
        })?;
        Ok(Self(SigningKey::from_bytes(&seed)))
    }

    pub fn public_key(&self) -> String {
        hex::encode(self.0.verifying_key().as_bytes())
    }

    /// Each add-on gets a token of its own, so one that only pretends learns nothing of use.
    pub(super) fn token_for(&self, addon_key: &str) -> Secret {
        Secret::new(mac(self.0.as_bytes(), &format!("carrel-bridge token\n{addon_key}")))
    }

    pub(super) fn sign_plan(&self, plan: &[u8]) -> String {
        hex::encode(self.0.sign(&[b"carrel-bridge plan\n", plan].concat()).to_bytes())
    }
}

/// Such as `ABCD-EFGH`, without the characters that are taken for one another.
pub fn pairing_code() -> String {
    let code = ids::code(b"2346789ABCDEFGHJKMNPQRTUVWXYZ");
    format!("{}-{}", &code[..4], &code[4..])
}

pub(super) fn mac(key: &[u8], message: &str) -> String {
    let mac = Hmac::<Sha256>::new_from_slice(key).expect("HMAC takes a key of any length");
    hex::encode(mac.chain_update(message).finalize().into_bytes())
}

pub(super) fn is_signed(public_key: &str, message: &str, signature: &str) -> bool {
    let key = from_hex(public_key).and_then(|key| VerifyingKey::from_bytes(&key).ok());
    key.zip(from_hex(signature)).is_some_and(|(key, it)| {
        key.verify_strict(message.as_bytes(), &Signature::from_bytes(&it)).is_ok()
    })
}

fn from_hex<const BYTES: usize>(text: &str) -> Option<[u8; BYTES]> {
    hex::decode(text).ok()?.try_into().ok()
}
