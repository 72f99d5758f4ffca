//! Minisign keys, and the signature over `SHA256SUMS`.

use std::{fmt, io::Cursor};

use carrel_common::{Category, Error, Result, Secret, Text, text};
use minisign::{KeyAlgorithm, KeyPair, PublicKey, SecretKey, SignatureBox};
use serde::Serialize;
use ts_rs::TS;

use crate::{names, store::Store};

/// An Ed25519 key, the kind that every release of `minisign` can check.
#[derive(Clone)]
pub struct SigningKey(KeyPair);

/// Who signed the list of digests. Whether the files match that list is a separate result.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, TS)]
#[serde(tag = "state", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum BundleSignature {
    Unsigned,
    Trusted {
        public_key: String,
    },
    /// Sound under the key that came with the bundle, which anyone could have made.
    UnknownKey {
        public_key: String,
    },
    Bad {
        reason: Text,
    },
}

impl SigningKey {
    pub fn generate() -> Result<Self> {
        KeyPair::generate_unencrypted_keypair(KeyAlgorithm::Ed25519)
            .map(Self)
            .map_err(Error::internal)
    }

    /// One line of text, for the OS keyring.
    pub fn to_secret(&self) -> Secret {
        Secret::new(hex::encode(self.0.sk.to_bytes()))
    }

    pub fn from_secret(secret: &Secret) -> Result<Self> {
        let read = || {
            let sk = SecretKey::from_bytes(&hex::decode(secret.expose().trim()).ok()?).ok()?;
            Some(Self(KeyPair { pk: PublicKey::from_secret_key(&sk).ok()?, sk }))
        };
        read().ok_or_else(|| {
            Error::new(
                Category::Config,
                "invalid_signing_key",
                text!("evidence-stored-signing-key-damaged"),
                text!("evidence-remove-keyring-carrel-will"),
            )
        })
    }

    /// The line that `minisign -P` takes.
    pub fn public_key(&self) -> String {
        self.0.pk.to_base64()
    }

    pub(crate) fn public_key_file(&self) -> Result<Vec<u8>> {
        Ok(self.0.pk.to_box().map_err(Error::internal)?.to_bytes())
    }

    pub(crate) fn sign(&self, sums: &[u8]) -> Result<Vec<u8>> {
        let comment = Some("signature of a Carrel evidence bundle");
        let signature = minisign::sign(Some(&self.0.pk), &self.0.sk, sums, None, comment);
        Ok(signature.map_err(Error::internal)?.to_bytes())
    }
}

impl fmt::Debug for SigningKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("SigningKey").field(&self.public_key()).finish()
    }
}

/// The one-line form of a public key, from that line or from the text of a `minisign.pub`.
pub fn parse_public_key(text: &str) -> Result<String> {
    read_key(text).map(|key| key.to_base64())
}

fn read_key(text: &str) -> Result<PublicKey> {
    let line = text.trim().lines().last().unwrap_or_default().trim();
    PublicKey::from_base64(line).map_err(|_| {
        Error::invalid(
            "invalid_public_key",
            text!("evidence-not-minisign-public-key"),
            text!("evidence-give-line-56-characters"),
        )
    })
}

pub fn read_keys(texts: &[String]) -> Result<Vec<PublicKey>> {
    texts.iter().map(|text| read_key(text)).collect()
}

/// Judges the signature in `store` over `sums`, the bytes that the files were checked against.
pub fn verify(store: &Store, sums: Option<&[u8]>, trusted: &[PublicKey]) -> BundleSignature {
    if [names::SIGNATURE, names::PUBLIC_KEY].iter().all(|name| !store.files.contains_key(*name)) {
        return BundleSignature::Unsigned;
    }
    signer(store, sums, trusted).unwrap_or_else(|reason| BundleSignature::Bad { reason })
}

fn signer(
    store: &Store,
    sums: Option<&[u8]>,
    trusted: &[PublicKey],
) -> std::result::Result<BundleSignature, Text> {
    let damaged = |name: &str| text!("evidence-damaged", name);
    let read = |name: &str| {
        let bytes = store.document(name).map_err(|error| error.message)?;
        text::decode(&bytes).map(String::from).map_err(|_| damaged(name))
    };
    let signature = SignatureBox::from_string(&read(names::SIGNATURE)?)
        .map_err(|_| damaged(names::SIGNATURE))?;
    let sums = sums.ok_or_else(|| text!("evidence-there-signature-but-no", name = names::SUMS))?;
    let made_by = |key: &PublicKey| {
        minisign::verify(key, &signature, Cursor::new(sums), true, false, false).is_ok()
    };
    if let Some(key) = trusted.iter().find(|key| made_by(key)) {
        return Ok(BundleSignature::Trusted { public_key: key.to_base64() });
    }
    let key = read_key(&read(names::PUBLIC_KEY)?).map_err(|_| damaged(names::PUBLIC_KEY))?;
    if !made_by(&key) {
        return Err(text!(
            "evidence-not-signature",
            signature = names::SIGNATURE,
            name = names::SUMS
        ));
    }
    Ok(BundleSignature::UnknownKey { public_key: key.to_base64() })
}
