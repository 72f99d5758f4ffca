//! Keeps every token out of what is stored.

use carrel_common::{Error, Result, Secret};
use serde_json::Value;

use crate::Desk;

impl Desk {
    pub(crate) fn tokens(&self) -> Vec<Secret> {
        let connections = self.connections.all();
        let mut all: Vec<_> = connections.iter().flat_map(|it| it.bridge.tokens()).collect();
        all.dedup();
        all.extend(self.agents.all.lock().iter().filter_map(|agent| agent.token.clone()));
        // A token of a few letters would be found in ordinary text.
        all.retain(|token| token.expose().len() >= 16);
        all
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
