//! Ids, random keys and digests.

use std::{borrow::Borrow, fmt, ops::Deref};

use carrel_common::{
    Secret,
    message::{Argument, ToArgument},
};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use ts_rs::TS;

macro_rules! id_types {
    ($($name:ident $prefix:literal),*) => {$(
        #[derive(Debug, Clone, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize, TS)]
        pub struct $name(String);

        impl $name {
            pub fn random() -> Self {
                Self(new($prefix))
            }

            pub fn as_str(&self) -> &str {
                &self.0
            }
        }

        impl From<&str> for $name {
            fn from(id: &str) -> Self {
                Self(id.to_owned())
            }
        }

        impl Deref for $name {
            type Target = str;

            fn deref(&self) -> &str {
                &self.0
            }
        }

        impl Borrow<str> for $name {
            fn borrow(&self) -> &str {
                &self.0
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.pad(&self.0)
            }
        }

        impl ToArgument for $name {
            fn to_argument(&self) -> Argument {
                self.0.to_argument()
            }
        }
    )*};
}

id_types!(ProposalId "p", TaskId "t", ConnectionId "c");

pub fn random_bytes<const BYTES: usize>() -> [u8; BYTES] {
    let mut bytes = [0; BYTES];
    getrandom::fill(&mut bytes).expect("the system has a source of randomness");
    bytes
}

/// In hexadecimal.
pub fn random<const BYTES: usize>() -> String {
    hex::encode(random_bytes::<BYTES>())
}

/// Eight random characters of an alphabet.
pub fn code(alphabet: &[u8]) -> String {
    let mut number = u128::from_le_bytes(random_bytes());
    let base = alphabet.len() as u128;
    let next = |_| {
        number /= base;
        char::from(alphabet[(number % base) as usize])
    };
    (0..8).map(next).collect()
}

/// A key for a new item or collection. It is never all digits, which could pass for an id.
pub fn object_key() -> String {
    loop {
        let key = code(b"23456789ABCDEFGHIJKLMNPQRSTUVWXYZ");
        if key.parse::<u64>().is_err() {
            return key;
        }
    }
}

/// An id such as `p-3f9c0a1b2d4e`, short enough to type.
pub fn new(prefix: &str) -> String {
    format!("{prefix}-{}", random::<6>())
}

const TOKEN_PREFIX: &str = "carrel_";

pub fn token() -> Secret {
    Secret::new(format!("{TOKEN_PREFIX}{}", random::<24>()))
}

/// Whether some Carrel made it, rather than Zotero.
pub fn is_token(token: &Secret) -> bool {
    token.expose().starts_with(TOKEN_PREFIX)
}

/// SHA-256, in hexadecimal.
pub fn digest(bytes: &[u8]) -> String {
    hex::encode(Sha256::digest(bytes))
}
