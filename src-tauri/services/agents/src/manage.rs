//! What the researcher does on the Agents screen.

use carrel_common::{Error, Result, home::agent_id, text};
use carrel_install::Client;
use carrel_ledger::SavedAgent;
use carrel_model::{Event, ids, names};

use crate::{
    agent::{DEFAULT, Entry, is_reserved, shown_name},
    clients::client_of,
    roster::Agents,
    view::{AgentKind, AgentView},
};

const MAX_AGENTS: usize = 100;
const MAX_NAME: usize = 60;

impl Agents {
    /// The default agent, the clients, and then those that were added.
    pub fn agent_views(&self) -> Vec<AgentView> {
        let mut all: Vec<_> = self.all.lock().iter().map(|it| it.saved.clone()).collect();
        all.sort_by_key(|saved| {
            let client = Client::ALL.iter().position(|client| client.id() == saved.id);
            (saved.id != DEFAULT, client.unwrap_or(usize::MAX))
        });
        let view = |saved: SavedAgent| AgentView {
            kind: match client_of(&saved.id) {
                Some(client) => AgentKind::Client { setup: self.setup_of(client) },
                None if saved.id == DEFAULT => AgentKind::Default,
                None => AgentKind::Added,
            },
            profile_file: match saved.id.as_str() {
                DEFAULT => self.machine.home.gateway_file(),
                id => self.machine.home.agent_file(id),
            }
            .display()
            .to_string(),
            may_propose: saved.may_propose,
            revoked: saved.token_sha256.is_none(),
            last_used_at: saved.last_used_at.map(|at| at.to_string()),
            name: shown_name(&saved.name),
            id: saved.id,
        };
        all.into_iter().map(view).collect()
    }

    /// Answers its id, which is what `--agent` takes.
    pub fn add_agent(&self, name: &str, may_propose: bool) -> Result<String> {
        let name = name.split_whitespace().collect::<Vec<_>>().join(" ");
        if !(1..=MAX_NAME).contains(&name.chars().count()) || agent_id(&name).is_empty() {
            return Err(Error::invalid(
                "invalid_agent_name",
                text!("agent-agent-name-takes-1", n = MAX_NAME),
                text!("agent-choose-another-name"),
            ));
        }
        let id = agent_id(&name);
        let mut all = self.all.lock();
        // Cards tell who asked by the name alone, so none may look like another.
        let is_taken = all
            .iter()
            .flat_map(|agent| [&agent.saved.id, &agent.saved.name])
            .any(|other| names::look_alike(other, &name) || agent_id(other) == id);
        if is_taken || is_reserved(&name) {
            return Err(Error::invalid(
                "agent_name_taken",
                text!("agent-name-taken"),
                text!("agent-choose-another-name"),
            ));
        }
        if all.len() >= MAX_AGENTS {
            return Err(Error::invalid(
                "too_many_agents",
                text!("agent-carrel-keeps-most-agents", n = MAX_AGENTS),
                text!("agent-remove-one-you-no"),
            ));
        }
        let agent = Entry::new(id.clone(), name, may_propose);
        self.ledger.save_agent(&agent.saved)?;
        all.push(agent);
        drop(all);
        self.agents_changed().map(|()| id)
    }

    pub fn set_agent_rights(&self, id: &str, may_propose: bool) -> Result<()> {
        self.change_agent(id, |agent| agent.saved.may_propose = may_propose)
    }

    /// The old token stops working at once.
    pub fn renew_agent(&self, id: &str) -> Result<()> {
        self.change_agent(id, |agent| agent.set_token(Some(ids::token())))
    }

    /// The `carrel` command needs the default agent to open the window, so its token is replaced.
    pub fn revoke_agent(&self, id: &str) -> Result<()> {
        self.change_agent(id, |agent| agent.set_token((id == DEFAULT).then(ids::token)))
    }

    /// Its proposals and tasks stay, under its name.
    pub fn remove_agent(&self, id: &str) -> Result<()> {
        if id == DEFAULT || client_of(id).is_some() {
            return Err(Error::internal("a built-in agent cannot be removed"));
        }
        self.revoke_agent(id)?;
        self.ledger.remove_agent(id)?;
        self.all.lock().retain(|agent| agent.saved.id != id);
        self.agents_changed()
    }

    fn change_agent(&self, id: &str, change: impl FnOnce(&mut Entry)) -> Result<()> {
        let mut all = self.all.lock();
        let agent = all.iter_mut().find(|agent| agent.saved.id == id);
        let agent = agent.ok_or_else(|| Error::internal("there is no such agent"))?;
        let mut changed = agent.clone();
        change(&mut changed);
        self.ledger.save_agent(&changed.saved)?;
        *agent = changed;
        drop(all);
        self.agents_changed()
    }

    fn agents_changed(&self) -> Result<()> {
        self.events.announce(Event::Agents);
        self.write_profiles()
    }
}
