//! What the researcher does on the Connections screen.

use std::{
    io,
    path::{Path, PathBuf},
    sync::Arc,
};

use carrel_common::{Category, Error, Result, Secret, Text, files, text};
use carrel_hosts::plugin::is_loopback;
use carrel_ledger::SavedConnection;
use carrel_model::{ConnectionId, Event, Route, names};
use tokio::sync::OwnedMutexGuard;

use crate::{
    connection::{Connection, Source},
    endpoint,
    registry::{ACTIVE_SETTING, AUTOMATIC, Connections, own_names},
    typed::{Typed, token_of},
    view::{
        BridgeState, ConnectionForm, ConnectionState, ConnectionView, ConnectionsView, Routing,
    },
};

impl Connections {
    pub fn connection_view(&self, connection: &Connection) -> ConnectionView {
        let (typed, state) = (connection.typed(), connection.state());
        let has_plugin = matches!(state, ConnectionState::Connected { dialect: Some(_), .. });
        let link = connection.plugin().last_found().and_then(Result::ok).filter(|_| has_plugin);
        let typed_endpoint = typed.as_ref().map(|typed| typed.saved.endpoint.clone());
        // Every connection knows the usual folder. One offer to remove it is enough.
        let old_workflow = self.spent_workflow(connection).filter(|folder| {
            typed.is_none() || folder.parent() != self.machine.workflows_folder.as_deref()
        });
        ConnectionView {
            id: connection.id.clone(),
            name: connection.name(),
            automatic: typed.is_none(),
            active: connection.id == self.active().id,
            endpoint: typed_endpoint.or(link.map(|link| link.endpoint.clone())),
            token_not_kept: typed.as_ref().and_then(|typed| typed.token.not_kept()),
            bridge: self.local.view().filter(|_| typed.is_none()),
            old_workflow: old_workflow.map(|folder| folder.display().to_string()),
            state,
        }
    }

    pub fn connections_view(&self) -> ConnectionsView {
        let has_plugin = self.routing() != Routing::Off || self.local.file().path().exists();
        ConnectionsView {
            connections: self.all().iter().map(|it| self.connection_view(it)).collect(),
            routing: self.routing(),
            can_route: has_plugin && !self.machine.demo,
            plugin_file: self.local.file().path().display().to_string(),
            version: env!("CARGO_PKG_VERSION").to_owned(),
        }
    }

    /// Only an `asked_for` check goes back to a keyring that refused, since that can open its prompt.
    pub async fn check_connection(&self, id: &str, asked_for: bool) -> Result<ConnectionView> {
        let connection = self.get(id)?;
        match connection.source() {
            _ if !asked_for => {}
            Source::Typed(typed) => typed.token.retry().await,
            Source::Local { local, .. } => local.retry_keyring().await,
        }
        // The outcome is the connection's state.
        let _ = connection.relink().await;
        if asked_for {
            self.events.announce(Event::Connections);
        }
        Ok(self.connection_view(&connection))
    }

    /// Saves and tests it. If it works it is put in use, unless it is an edit and another one works.
    pub async fn save_connection(&self, form: ConnectionForm) -> Result<ConnectionView> {
        self.expect_real()?;
        let is_new = form.id.is_none();
        let connection = self.store(form).await?;
        self.events.announce(Event::Connections);
        if connection.relink().await.is_ok() && (is_new || self.active().link().await.is_err()) {
            self.use_connection(&connection.id)?;
        }
        Ok(self.connection_view(&connection))
    }

    async fn store(&self, form: ConnectionForm) -> Result<Arc<Connection>> {
        let _one_at_a_time = self.changing.lock().await;
        let endpoint = endpoint::complete(&form.endpoint)?;
        let edited = form.id.as_deref().map(|id| self.changeable(id)).transpose()?;
        let _no_write = edited.as_deref().map(between_writes).transpose()?;
        let old = edited.as_ref().and_then(|edited| edited.typed());
        let kept = old.as_ref().filter(|old| old.saved.endpoint == endpoint);
        if kept.is_none() && !is_loopback(&endpoint) && !form.allow_unencrypted {
            return Err(refusal(
                "unencrypted_endpoint",
                text!("connection-token-your-library-would"),
                text!("connection-go-ahead-only-network"),
            ));
        }
        let picked = || self.picked_token(&endpoint).filter(|_| edited.is_none());
        let typed_token = tidy(form.token)?.or_else(picked);
        if typed_token.is_none() && kept.is_none() {
            return Err(refusal(
                "token_missing",
                text!("connection-endpoint-needs-token"),
                text!("connection-copy-zotero-agents-settings"),
            ));
        }
        let id = edited.as_ref().map_or_else(ConnectionId::random, |edited| edited.id.clone());
        let saved = SavedConnection {
            name: self.free_name(&form.name, &id)?,
            id: id.to_string(),
            endpoint,
        };
        let token =
            kept.map_or_else(|| token_of(&self.machine.secrets, &saved), |old| old.token.clone());
        if let Some(typed) = typed_token {
            token.set(typed).await;
        }
        if let Some(old) = old.as_ref().filter(|_| kept.is_none())
            && let Err(error) = old.token.remove().await
        {
            return token.remove().await.and(Err(error));
        }
        self.ledger.save_connection(&saved)?;
        self.picked.lock().take();
        let source =
            Source::Typed(Typed::new(saved, token, self.ledger.clone(), self.events.clone()));
        let connection = match edited {
            Some(edited) => {
                *edited.source.lock() = source;
                edited
            }
            None => Connection::new(id.clone(), source, None),
        };
        self.all.lock().insert(id, connection.clone());
        Ok(connection)
    }

    /// A proposal names its connection, so no two may look alike.
    fn free_name(&self, wanted: &str, id: &ConnectionId) -> Result<String> {
        let others = self.all().into_iter().filter(|other| other.id != *id);
        let taken: Vec<_> = others.map(|other| other.name().into()).chain(own_names()).collect();
        let name = format!("{:.100}", wanted.trim());
        match names::unused(if name.is_empty() { "Zotero" } else { &name }, &taken) {
            free if name.is_empty() || free == name => Ok(free),
            _ => Err(Error::invalid(
                "connection_name_taken",
                text!("connection-name-taken"),
                text!("agent-choose-another-name"),
            )),
        }
    }

    /// A typed connection that has failed its last test is refused.
    pub fn use_connection(&self, id: &str) -> Result<()> {
        let connection = self.get(id)?;
        if let (Some(_), Some(Err(error))) = (connection.typed(), connection.last()) {
            return Err(error);
        }
        self.ledger.set(ACTIVE_SETTING, id)?;
        *self.active.lock() = connection;
        self.events.announce(Event::Connections);
        Ok(())
    }

    /// Its proposals stay in the ledger, and can no longer be applied or undone.
    pub async fn remove_connection(&self, id: &str) -> Result<()> {
        let _one_at_a_time = self.changing.lock().await;
        let typed = self.changeable(id)?.typed();
        if *self.active().id == *id {
            self.use_connection(AUTOMATIC)?;
        }
        self.ledger.remove_connection(id)?;
        self.all.lock().shift_remove(id);
        self.events.announce(Event::Connections);
        let Some(typed) = typed else { return Ok(()) };
        typed.token.remove().await.map_err(|error| Error {
            message: Text::sentences([text!("connection-token-left"), error.message]),
            hint: text!("connection-delete-entry"),
            ..error
        })
    }

    fn changeable(&self, id: &str) -> Result<Arc<Connection>> {
        if id == AUTOMATIC {
            return Err(Error::invalid(
                "automatic_connection",
                text!("connection-is-automatic"),
                text!("connection-add-another-one-instead"),
            ));
        }
        self.get(id)
    }

    pub async fn set_routing(&self, on: bool) -> Result<()> {
        self.expect_real()?;
        self.local.file().set_routing(on).await
    }

    /// Writes Carrel Bridge, and answers where. Zotero's dialog shows only names that end in `.xpi`.
    pub fn save_addon(&self, chosen: &Path) -> Result<PathBuf> {
        let is_named = chosen.extension().is_some_and(|it| it.eq_ignore_ascii_case("xpi"));
        let path = if is_named { chosen.to_owned() } else { chosen.with_added_extension("xpi") };
        // The dialog has asked about replacing the chosen name alone.
        if !is_named && path.exists() {
            return Err(Error::file("write", &path, &io::ErrorKind::AlreadyExists.into()));
        }
        files::write_atomic(&path, &carrel_addon::xpi()).map(|()| path)
    }

    /// The code that the add-on waits for, if it waits. It is for the window and the demo alone.
    pub async fn pairing_code(&self) -> Option<String> {
        let _ = self.local.link().await;
        match self.local.view()?.state {
            BridgeState::Unpaired { code, .. } => Some(code),
            _ => None,
        }
    }

    pub async fn unpair(&self) -> Result<()> {
        self.expect_real()?;
        let _no_write = between_writes(&*self.get(AUTOMATIC)?)?;
        self.local.unpair().await
    }

    /// The researcher's answer to whether Carrel Bridge and Zotero Agents are in one Zotero.
    pub async fn tell_same_zotero(&self, same: bool) -> Result<()> {
        self.local.tell_sameness(same).await
    }

    /// The folder of the apply workflow, if it is there and no open run needs its receipts.
    fn spent_workflow<'a>(&self, connection: &'a Connection) -> Option<&'a Path> {
        let folder = connection.workflow.as_ref()?.installed_at()?;
        let open = self.ledger.open_proposals().ok()?;
        let mut journals = open.iter().filter_map(|head| head.run.journal.as_ref());
        journals.all(|journal| journal.attempt.route != Route::Workflow).then_some(folder)
    }

    pub fn remove_workflow(&self, id: &str) -> Result<ConnectionView> {
        let connection = self.get(id)?;
        if let Some(workflow) =
            connection.workflow.as_ref().filter(|it| it.installed_at().is_some())
        {
            self.spent_workflow(&connection).ok_or_else(in_use)?;
            workflow.remove()?;
        }
        self.events.announce(Event::Connections);
        Ok(self.connection_view(&connection))
    }
}

/// Keeps a write from starting, or fails during one.
fn between_writes(connection: &Connection) -> Result<OwnedMutexGuard<()>> {
    connection.writing.clone().try_lock_owned().map_err(|_| in_use())
}

fn in_use() -> Error {
    Error::invalid(
        "connection_in_use",
        text!("connection-being-written"),
        text!("connection-let-finish"),
    )
}

fn refusal(code: &str, message: Text, hint: Text) -> Error {
    Error::new(Category::Config, code, message, hint)
}

/// A token as it was pasted.
fn tidy(token: Option<Secret>) -> Result<Option<Secret>> {
    let token =
        token.as_ref().map_or("", |it| it.expose().trim().trim_start_matches("Bearer ").trim());
    if !token.bytes().all(|byte| byte.is_ascii_graphic()) {
        return Err(refusal(
            "invalid_token",
            text!("connection-token-no-spaces-special"),
            text!("connection-copy-again-zotero-agents"),
        ));
    }
    Ok((!token.is_empty()).then(|| Secret::new(token)))
}
