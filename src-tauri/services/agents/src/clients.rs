//! Sets Claude Code, Codex and Cursor up from the window, as `carrel install` does.

use carrel_common::{Error, Result};
use carrel_install::{Client, Plan};

use crate::{
    Desk, Event,
    window::{ClientSetup, SetupChange},
};

/// Each client is an agent of its own, under the same id.
pub(super) fn client_of(agent: &str) -> Option<Client> {
    Client::ALL.into_iter().find(|client| client.id() == agent)
}

impl Desk {
    fn plan_setup(&self, client: Client, remove: bool) -> Result<Plan> {
        let site = self.world.site.as_ref().map_err(Clone::clone)?;
        if remove { site.removal(client) } else { site.setup(client) }
    }

    fn plan_for(&self, agent: &str, remove: bool) -> Result<Plan> {
        let client = client_of(agent).ok_or_else(|| Error::internal("there is no such client"))?;
        self.plan_setup(client, remove)
    }

    pub(super) fn setup_of(&self, client: Client) -> ClientSetup {
        let has_nothing_to =
            |remove| self.plan_setup(client, remove).map(|plan| plan.changes.is_empty());
        match (has_nothing_to(false), has_nothing_to(true)) {
            (Ok(true), _) => ClientSetup::Ready,
            (Ok(false), Ok(false)) => ClientSetup::Outdated,
            // Settings that cannot be read are explained when the researcher asks to set it up.
            _ => ClientSetup::Absent,
        }
    }

    pub(crate) fn any_client_is_set_up(&self) -> bool {
        Client::ALL.into_iter().any(|client| self.setup_of(client) == ClientSetup::Ready)
    }

    pub(crate) fn preview_setup(&self, agent: &str, remove: bool) -> Result<Vec<SetupChange>> {
        let changes = self.plan_for(agent, remove)?.changes.into_iter().map(|change| SetupChange {
            path: change.path.display().to_string(),
            part: change.part,
            adds: change.adds,
        });
        Ok(changes.collect())
    }

    pub(crate) fn set_client_up(&self, agent: &str, remove: bool) -> Result<()> {
        let applied = self.plan_for(agent, remove)?.apply();
        self.announce(Event::Agents);
        applied
    }
}
