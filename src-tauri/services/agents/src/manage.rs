//! What the researcher does on the Agents screen.

use carrel_common::{Error, Result, home::agent_id};

use super::{Agent, DEFAULT, DEMO_NAME, clients::client_of};
use crate::{
    Desk, Event, ids,
    ledger::SavedAgent,
    review::RESEARCHER,
    window::{AgentKind, AgentView},
};

const MAX_AGENTS: usize = 100;
const MAX_NAME: usize = 60;

impl Desk {
    pub(crate) fn agent_views(&self) -> Vec<AgentView> {
        let all: Vec<_> = self.agents.all.lock().iter().map(|it| it.saved.clone()).collect();
        let view = |saved: SavedAgent| AgentView {
            kind: match client_of(&saved.id) {
                Some(client) => AgentKind::Client { setup: self.setup_of(client) },
                None if saved.id == DEFAULT => AgentKind::Default,
                None => AgentKind::Added,
            },
            profile_file: match saved.id.as_str() {
                DEFAULT => self.world.home.gateway_file(),
                id => self.world.home.agent_file(id),
            }
            .display()
            .to_string(),
            may_propose: saved.may_propose,
            revoked: saved.token_sha256.is_none(),
            last_used_at: saved.last_used_at.map(|at| at.to_string()),
            name: saved.name,
            id: saved.id,
        };
        all.into_iter().map(view).collect()
    }

    /// Answers its id, which is what `--agent` takes.
    pub(crate) fn add_agent(&self, name: &str, may_propose: bool) -> Result<String> {
        let name = name.split_whitespace().collect::<Vec<_>>().join(" ");
        if !(1..=MAX_NAME).contains(&name.chars().count()) || agent_id(&name).is_empty() {
            return Err(Error::invalid(
                "invalid_agent_name",
                format!(
                    "An agent's name takes 1 to {MAX_NAME} characters, with a letter or a digit."
                ),
                "Choose another name.",
            ));
        }
        self.refuse_tokens(&name.as_str().into())?;
        let id = agent_id(&name);
        let mut all = self.agents.all.lock();
        // Cards tell who asked by the name alone, so none may look like another.
        let is_taken = all
            .iter()
            .flat_map(|agent| [agent.saved.id.as_str(), &agent.saved.name])
            .chain([RESEARCHER, DEMO_NAME])
            .any(|other| agent_id(other) == id);
        if is_taken {
            return Err(Error::invalid(
                "agent_name_taken",
                "That name is taken.",
                "Choose another name.",
            ));
        }
        if all.len() >= MAX_AGENTS {
            return Err(Error::invalid(
                "too_many_agents",
                format!("Carrel keeps at most {MAX_AGENTS} agents."),
                "Remove one that you no longer use.",
            ));
        }
        let saved = SavedAgent {
            id: id.clone(),
            name,
            may_propose,
            token_sha256: None,
            last_used_at: None,
        };
        let mut agent = Agent { saved, token: None };
        agent.set_token(Some(ids::token()));
        self.ledger.save_agent(&agent.saved)?;
        all.push(agent);
        drop(all);
        self.agents_changed().map(|()| id)
    }

    pub(crate) fn set_agent_rights(&self, id: &str, may_propose: bool) -> Result<()> {
        self.change_agent(id, |agent| agent.saved.may_propose = may_propose)
    }

    /// The old token stops working at once.
    pub(crate) fn renew_agent(&self, id: &str) -> Result<()> {
        self.change_agent(id, |agent| agent.set_token(Some(ids::token())))
    }

    /// The `carrel` command needs the default agent to open the window, so its token is replaced.
    pub(crate) fn revoke_agent(&self, id: &str) -> Result<()> {
        self.change_agent(id, |agent| agent.set_token((id == DEFAULT).then(ids::token)))
    }

    /// Its proposals and tasks stay, under its name.
    pub(crate) fn remove_agent(&self, id: &str) -> Result<()> {
        if id == DEFAULT || client_of(id).is_some() {
            return Err(Error::internal("a built-in agent cannot be removed"));
        }
        self.revoke_agent(id)?;
        self.ledger.remove_agent(id)?;
        self.agents.all.lock().retain(|agent| agent.saved.id != id);
        self.agents_changed()
    }

    fn change_agent(&self, id: &str, change: impl FnOnce(&mut Agent)) -> Result<()> {
        let mut all = self.agents.all.lock();
        let agent = all.iter_mut().find(|agent| agent.saved.id == id);
        let agent = agent.ok_or_else(|| Error::internal("there is no such agent"))?;
        let mut changed = Agent { saved: agent.saved.clone(), token: agent.token.clone() };
        change(&mut changed);
        self.ledger.save_agent(&changed.saved)?;
        *agent = changed;
        drop(all);
        self.agents_changed()
    }

    fn agents_changed(&self) -> Result<()> {
        self.announce(Event::Agents);
        self.agents.write_profiles()
    }
}
