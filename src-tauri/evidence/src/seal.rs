//! `SHA256SUMS`, in the form that `sha256sum -c` reads.

use std::collections::BTreeMap;

use carrel_common::{Error, Result, text};

use crate::{digest, names};

/// Digests by file name.
#[derive(Default)]
pub struct Sums(pub BTreeMap<String, String>);

impl Sums {
    pub fn parse(bytes: &[u8]) -> Result<Self> {
        let mut sums = Self::default();
        let text = text::decode(bytes).map_err(|error| error.at(names::SUMS))?;
        for (index, line) in text.lines().enumerate().filter(|(_, line)| !line.is_empty()) {
            let (n, file) = (index + 1, names::SUMS);
            let fault = |message| {
                Error::invalid("invalid_bundle", message, text!("evidence-ask-fresh-copy"))
            };
            let (digest, name) = split(line)
                .ok_or_else(|| fault(text!("evidence-line-not-digest-name", n, file)))?;
            if sums.0.insert(names::confine(name)?, digest.to_owned()).is_some() {
                return Err(fault(text!("evidence-line-lists-second-time", n, file, name)));
            }
        }
        Ok(sums)
    }

    /// Names hold no line break or backslash, so none needs `sha256sum`'s escapes.
    pub fn to_bytes(&self) -> Vec<u8> {
        self.0
            .iter()
            .flat_map(|(name, digest)| format!("{digest}  {name}\n").into_bytes())
            .collect()
    }
}

fn split(line: &str) -> Option<(&str, &str)> {
    let (digest, rest) = line.split_once(' ')?;
    Some((digest::parse(digest)?, rest.strip_prefix([' ', '*'])?))
}
