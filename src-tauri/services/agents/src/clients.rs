//! Sets agent clients up from the window, as `carrel install` does.

use carrel_common::{Error, Result};
use carrel_install::{Client, Plan, Status};
use carrel_model::Event;

use crate::{
    roster::Agents,
    view::{ClientSetup, SetupChange},
};

/// Each client is an agent of its own, under the same id.
pub(crate) fn client_of(agent: &str) -> Option<Client> {
    Client::ALL.into_iter().find(|client| client.id() == agent)
}

impl Agents {
    fn plan(&self, agent: &str, remove: bool) -> Result<Plan> {
        let client = client_of(agent).ok_or_else(|| Error::internal("there is no such client"))?;
        let site = self.machine.site.as_ref().map_err(Clone::clone)?;
        if remove { site.removal(client) } else { site.setup(client) }
    }

    pub(crate) fn setup_of(&self, client: Client) -> ClientSetup {
        match self.machine.site.as_ref().map(|site| site.status(client)) {
            Ok(Status::Ready) => ClientSetup::Ready,
            Ok(Status::Outdated) => ClientSetup::Outdated,
            Ok(Status::Absent) | Err(_) => ClientSetup::Absent,
        }
    }

    pub fn any_client_is_set_up(&self) -> bool {
        Client::ALL.into_iter().any(|client| self.setup_of(client) == ClientSetup::Ready)
    }

    pub fn preview_setup(&self, agent: &str, remove: bool) -> Result<Vec<SetupChange>> {
        let changes = self.plan(agent, remove)?.changes.into_iter().map(|change| SetupChange {
            path: change.path.display().to_string(),
            part: change.part,
            adds: change.adds,
        });
        Ok(changes.collect())
    }

    pub fn set_client_up(&self, agent: &str, remove: bool) -> Result<()> {
        let applied = self.plan(agent, remove)?.apply();
        self.events.announce(Event::Agents);
        applied
    }
}
