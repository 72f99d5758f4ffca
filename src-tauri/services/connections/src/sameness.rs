//! Remembers whether a Carrel Bridge and a Zotero Agents are in one Zotero.

use carrel_common::{Result, Secret};
use carrel_hosts::bridge::Announcement;
use carrel_ledger::Ledger;
use carrel_model::ids;

use crate::view::Sameness;

const STORED: [(Sameness, &str); 4] = [
    (Sameness::Same, "same"),
    (Sameness::Different, "different"),
    (Sameness::ToldSame, "told same"),
    (Sameness::ToldDifferent, "told different"),
];

/// The add-on's key and the plugin's token each belong to a Zotero profile, so they name the pair.
pub struct Pair<'a> {
    ledger: &'a Ledger,
    setting: String,
}

impl<'a> Pair<'a> {
    pub fn new(ledger: &'a Ledger, addon: &Announcement, token: &Secret) -> Self {
        let digest = ids::digest(format!("{}\n{}", addon.public_key, token.expose()).as_bytes());
        Self { ledger, setting: format!("same_zotero {digest}") }
    }

    pub fn remembered(&self) -> Sameness {
        let stored = self.ledger.setting(&self.setting).ok().flatten();
        let known = STORED.into_iter().find(|(_, word)| stored.as_deref() == Some(word));
        known.map_or(Sameness::InDoubt, |(sameness, _)| sameness)
    }

    pub fn remember(&self, sameness: Sameness) -> Result<()> {
        let word = STORED.into_iter().find(|(it, _)| *it == sameness).map_or("", |(_, word)| word);
        self.ledger.set(&self.setting, word)
    }

    /// Weighs what a comparison `found` against what is remembered. A copy of a library looks the
    /// same, so the researcher's no stands; their yes yields to a difference that was seen.
    pub fn judge(&self, found: Option<bool>) -> Sameness {
        let sameness = match (self.remembered(), found) {
            (known @ Sameness::ToldDifferent, _) | (known, None) => return known,
            (_, Some(true)) => Sameness::Same,
            (_, Some(false)) => Sameness::Different,
        };
        if let Err(error) = self.remember(sameness) {
            tracing::warn!(%error, "the comparison of the two Bridges was not stored");
        }
        sameness
    }
}
