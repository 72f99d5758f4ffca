//! One agent, and the names that none may take.

use carrel_common::{Category, Error, Result, Secret, Text, text};
use carrel_ledger::SavedAgent;
use carrel_model::{RESEARCHER, ids, names};

/// The agent of whatever names no other. Its token is the one in `gateway.json`.
pub(crate) const DEFAULT: &str = "default";
const DEFAULT_NAME: &str = "Default agent";
pub(crate) const DEMO_NAME: &str = "Demo agent";

/// Whom a token belongs to, with the rights that it had when the token was shown.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Agent {
    pub id: String,
    /// As its proposals and tasks are stored. [`shown_name`] gives it for the window.
    pub name: String,
    pub may_propose: bool,
}

impl Agent {
    /// Refuses an agent that may only read.
    pub fn expect_proposer(&self) -> Result<()> {
        if self.may_propose {
            return Ok(());
        }
        Err(Error::new(
            Category::Permission,
            "agent_read_only",
            text!("agent-researcher-lets-read-not", name = self.name),
            text!("agent-tell-researcher-who-can"),
        ))
    }
}

#[derive(Clone)]
pub(crate) struct Entry {
    pub saved: SavedAgent,
    pub token: Option<Secret>,
}

impl Entry {
    /// With a new token.
    pub fn new(id: String, name: String, may_propose: bool) -> Self {
        let saved = SavedAgent { id, name, may_propose, token_sha256: None, last_used_at: None };
        let mut entry = Self { saved, token: None };
        entry.set_token(Some(ids::token()));
        entry
    }

    pub fn set_token(&mut self, token: Option<Secret>) {
        self.saved.token_sha256 = token.as_ref().map(digest);
        self.token = token;
    }

    pub fn agent(&self) -> Agent {
        let SavedAgent { id, name, may_propose, .. } = self.saved.clone();
        Agent { id, name, may_propose }
    }
}

pub(crate) fn digest(token: &Secret) -> String {
    ids::digest(token.expose().as_bytes())
}

/// Whether it looks like the researcher's name, or the default agent's, in any language.
pub(crate) fn is_reserved(name: &str) -> bool {
    names::own("who-").any(|own| names::look_alike(own, name))
}

/// Who made a proposal or a task, from the name that is stored with it.
pub fn shown_name(stored: &str) -> Text {
    match stored {
        RESEARCHER => text!("who-you"),
        DEFAULT_NAME => text!("who-default-agent"),
        DEMO_NAME => text!("who-demo-agent"),
        // An earlier release let an agent take it.
        name if is_reserved(name) => text!("agent-named", name),
        name => name.into(),
    }
}
