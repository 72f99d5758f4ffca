//! What the researcher does on the Connections screen.

use std::sync::Arc;

use carrel_common::{Category, Error, Result, Secret, api::ProposalState};

use super::{ACTIVE_SETTING, AUTOMATIC, Connection, SavedToken, endpoint};
use crate::{
    Desk, Event,
    bridge::{Source, lacks},
    ledger::SavedConnection,
    window::{ConnectionForm, ConnectionState, ConnectionView, ConnectionsView},
};

const OPEN: &[ProposalState] =
    &[ProposalState::Pending, ProposalState::Applying, ProposalState::Uncertain];
const WRITING: &[ProposalState] = &[ProposalState::Applying];

impl Connection {
    pub(crate) fn typed_parts(&self) -> Option<(&String, &Arc<SavedToken>)> {
        match self.bridge.source() {
            Source::Typed { endpoint, token } => Some((endpoint, token)),
            Source::ProfileFile(_) => None,
        }
    }
}

impl Desk {
    pub(crate) fn connection_view(&self, connection: &Connection) -> ConnectionView {
        let (found, typed) = (connection.bridge.last_found(), connection.typed_parts());
        let link = found.as_ref().and_then(|found| found.as_ref().ok());
        ConnectionView {
            id: connection.id.clone(),
            name: connection.name.clone(),
            automatic: typed.is_none(),
            active: connection.id == self.connections.active().id,
            endpoint: typed
                .map(|(endpoint, _)| endpoint)
                .or(link.map(|link| &link.endpoint))
                .cloned(),
            token_not_kept: typed.and_then(|(_, token)| token.not_kept()),
            workflow: connection.workflow_state(),
            state: match found {
                None => ConnectionState::Unchecked,
                Some(Ok(link)) => ConnectionState::Connected {
                    dialect: link.dialect,
                    prompts: link.prompts,
                    lacks: lacks(link.dialect),
                },
                Some(Err(error)) => ConnectionState::Failed { error },
            },
        }
    }

    pub(crate) fn connections_view(&self) -> Result<ConnectionsView> {
        Ok(ConnectionsView {
            connections: self
                .connections
                .all()
                .iter()
                .map(|connection| self.connection_view(connection))
                .collect(),
            routing: self.connections.routing(),
            plugin_file: self.connections.plugin_file.path().display().to_string(),
            version: env!("CARGO_PKG_VERSION").to_owned(),
        })
    }

    /// Only an `asked_for` check goes back to a keyring that refused, since that can open its prompt.
    pub(crate) async fn check_connection(
        &self,
        id: &str,
        asked_for: bool,
    ) -> Result<ConnectionView> {
        let connection = self.connections.get(id)?;
        match connection.typed_parts() {
            _ if !asked_for => {}
            Some((_, token)) => token.retry().await,
            None => self.retry_routing().await,
        }
        let before = connection.last_means();
        if connection.fresh_means().await.ok() != before || asked_for {
            self.announce(Event::Connections);
        }
        Ok(self.connection_view(&connection))
    }

    pub(crate) async fn save_connection(&self, form: ConnectionForm) -> Result<ConnectionView> {
        let refuse = |code: &str, message: &str, hint: &str| {
            Err(Error::new(Category::Config, code, message, hint))
        };
        self.expect_real()?;
        let endpoint = endpoint::complete(&form.endpoint)?;
        let old = form.id.as_deref().map(|id| self.changeable(id, WRITING)).transpose()?;
        let old_parts = old.as_deref().and_then(Connection::typed_parts);
        let kept_token =
            old_parts.filter(|(old, _)| **old == endpoint).map(|(_, token)| token.clone());
        if kept_token.is_none() && !endpoint::is_loopback(&endpoint) && !form.allow_unencrypted {
            return refuse(
                "unencrypted_endpoint",
                "The token and your library would cross the network unencrypted.",
                "Go ahead only on a network that you trust.",
            );
        }
        let typed_token = form
            .token
            .map(|token| Secret::new(token.expose().trim().trim_start_matches("Bearer ").trim()))
            .filter(|token| !token.expose().is_empty())
            .or_else(|| self.picked_token(&endpoint).filter(|_| form.id.is_none()));
        match &typed_token {
            None if kept_token.is_none() => {
                return refuse(
                    "token_missing",
                    "This endpoint needs its token.",
                    "Copy it from the Zotero Agents settings.",
                );
            }
            Some(token) if !token.expose().bytes().all(|byte| byte.is_ascii_graphic()) => {
                return refuse(
                    "invalid_token",
                    "A token has no spaces or special characters.",
                    "Copy it again from the Zotero Agents settings.",
                );
            }
            _ => {}
        }
        let name = Some(form.name.trim()).filter(|name| !name.is_empty()).unwrap_or("Zotero");
        let saved = SavedConnection {
            id: form.id.clone().unwrap_or_else(|| crate::ids::new("c")),
            name: format!("{name:.100}"),
            endpoint,
        };
        let outdated = old_parts.filter(|_| kept_token.is_none()).map(|(_, token)| token);
        // With a new address and a new token it may be another library, where no proposal may follow.
        let busy = match outdated {
            Some(outdated) if outdated.get().await.ok() != typed_token => OPEN,
            _ => WRITING,
        };
        let is_idle = || self.expect_idle(&saved.id, busy);
        is_idle()?;
        let token = kept_token
            .unwrap_or_else(|| Arc::new(SavedToken::new(self.world.secrets.clone(), &saved)));
        if let Some(typed) = typed_token {
            token.set(typed).await;
        }
        match outdated {
            None => is_idle()?,
            Some(outdated) => {
                if let Err(refusal) = outdated.remove_if(is_idle).await {
                    return token.remove().await.and(Err(refusal));
                }
            }
        }
        self.ledger.save_connection(&saved)?;
        self.connections.picked.lock().take();
        let connection = Connection::typed(&saved, token, &self.ledger, &self.world, &self.events)?;
        self.connections.all.lock().insert(saved.id.clone(), connection);
        let active = self.connections.active();
        if active.id == saved.id {
            self.use_connection(&saved.id)?;
        }
        self.announce(Event::Connections);
        let works = |view: ConnectionView| matches!(view.state, ConnectionState::Connected { .. });
        let new_works = works(self.check_connection(&saved.id, false).await?);
        // One that fails its first test does not take the agents away from one that works.
        if form.id.is_none() && (new_works || !works(self.connection_view(&active))) {
            self.use_connection(&saved.id)?;
        }
        Ok(self.connection_view(&*self.connections.get(&saved.id)?))
    }

    pub(super) fn expect_real(&self) -> Result<()> {
        if self.world.demo {
            return Err(Error::new(
                Category::Config,
                "demo_only",
                "The demo never connects to a real Zotero.",
                "Run `carrel open` for your own library.",
            ));
        }
        Ok(())
    }

    pub(crate) fn use_connection(&self, id: &str) -> Result<()> {
        let connection = self.connections.get(id)?;
        self.ledger.set(ACTIVE_SETTING, id)?;
        *self.connections.active.lock() = connection;
        self.announce(Event::Connections);
        Ok(())
    }

    pub(crate) async fn remove_connection(&self, id: &str) -> Result<()> {
        if let Some((_, token)) = self.changeable(id, OPEN)?.typed_parts() {
            token.remove_if(|| self.expect_idle(id, OPEN)).await?;
        }
        self.ledger.remove_connection(id)?;
        self.connections.all.lock().shift_remove(id);
        let active = self.connections.active().id.clone();
        self.use_connection(if active == id { AUTOMATIC } else { &active })
    }

    /// A typed connection that has no proposal in any of the `busy` states.
    fn changeable(&self, id: &str, busy: &[ProposalState]) -> Result<Arc<Connection>> {
        if id == AUTOMATIC {
            return Err(Error::invalid(
                "automatic_connection",
                "This connection follows the plugin's profile file.",
                "Add another one instead.",
            ));
        }
        self.expect_idle(id, busy)?;
        self.connections.get(id)
    }

    pub(super) fn expect_idle(&self, id: &str, busy: &[ProposalState]) -> Result<()> {
        if self
            .ledger
            .open_proposals()?
            .iter()
            .any(|head| head.connection == id && busy.contains(&head.state))
        {
            return Err(Error::invalid(
                "connection_in_use",
                "A proposal in the Inbox still needs this connection.",
                "Let it finish, or reject it, first.",
            ));
        }
        Ok(())
    }
}
