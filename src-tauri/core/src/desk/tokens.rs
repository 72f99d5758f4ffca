//! The agent token, and keeping every token out of what is stored.

use carrel_common::{Error, Result, Secret};
use serde_json::Value;
use subtle::ConstantTimeEq;

use crate::{Desk, ids, ledger::Ledger};

const DIGEST_SETTING: &str = "agent_token_sha256";

/// The ledger keeps only the token's digest. The token itself is in `gateway.json` alone.
pub(super) fn agent_token(ledger: &Ledger, earlier: Option<Secret>) -> Result<Secret> {
    let digest = |token: &Secret| ids::digest(token.expose().as_bytes());
    let known = ledger.setting(DIGEST_SETTING)?;
    let token = earlier.filter(|token| Some(digest(token)) == known).unwrap_or_else(ids::token);
    ledger.set(DIGEST_SETTING, &digest(&token))?;
    Ok(token)
}

impl Desk {
    /// The agent that a token belongs to.
    pub fn agent_for(&self, token: &str) -> Option<&'static str> {
        let matches = token.as_bytes().ct_eq(self.agent_token.expose().as_bytes());
        bool::from(matches).then_some(if self.world.demo { "Demo agent" } else { "Default agent" })
    }

    pub(crate) fn tokens(&self) -> Vec<Secret> {
        let links = self
            .connections
            .all()
            .into_iter()
            .filter_map(|connection| connection.bridge.last_found()?.ok());
        // A token of a few letters would be found in ordinary text.
        links
            .map(|link| link.token.clone())
            .chain([self.agent_token.clone()])
            .filter(|token| token.expose().len() >= 16)
            .collect()
    }

    /// For input that is stored as it is, and so cannot have a token blanked out.
    pub(crate) fn refuse_tokens(&self, input: &Value) -> Result<()> {
        let text = input.to_string();
        if self.tokens().iter().any(|token| text.contains(token.expose())) {
            return Err(Error::invalid(
                "token_in_input",
                "The request's content holds an access token, which Carrel does not store.",
                "Take the token out of it.",
            ));
        }
        Ok(())
    }
}
