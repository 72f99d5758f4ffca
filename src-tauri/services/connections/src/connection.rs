//! One Zotero, however it is reached.

use std::sync::Arc;

use carrel_common::{Result, Secret, Text, text};
use carrel_hosts::plugin::{Plugin, lacks};
use carrel_model::ConnectionId;
use parking_lot::Mutex;

use crate::{
    linked::Linked,
    local::Local,
    typed::Typed,
    view::ConnectionState,
    workflow::{OldWorkflow, WorkflowRun},
};

#[derive(Clone)]
pub(crate) enum Source {
    Local { local: Arc<Local>, demo: bool },
    Typed(Arc<Typed>),
}

pub struct Connection {
    pub id: ConnectionId,
    /// Held for the whole of a proposal's writes. Two prompts at once would be answered in reverse order.
    pub writing: Arc<tokio::sync::Mutex<()>>,
    pub settling: tokio::sync::Mutex<()>,
    /// An edit replaces it.
    pub(crate) source: Mutex<Source>,
    pub(crate) workflow: Option<OldWorkflow>,
}

impl Connection {
    pub(crate) fn new(
        id: ConnectionId,
        source: Source,
        workflow: Option<OldWorkflow>,
    ) -> Arc<Self> {
        let (writing, settling) = Default::default();
        Arc::new(Self { id, writing, settling, source: Mutex::new(source), workflow })
    }

    pub(crate) fn source(&self) -> Source {
        self.source.lock().clone()
    }

    pub(crate) fn typed(&self) -> Option<Arc<Typed>> {
        match self.source() {
            Source::Typed(typed) => Some(typed),
            Source::Local { .. } => None,
        }
    }

    pub fn name(&self) -> Text {
        match self.source() {
            Source::Local { demo: true, .. } => text!("name-demo-library"),
            Source::Local { .. } => text!("name-zotero-computer"),
            Source::Typed(typed) => typed.saved.name.as_str().into(),
        }
    }

    /// Cheap while nothing has changed.
    pub async fn link(&self) -> Result<Linked> {
        match self.source() {
            Source::Local { local, .. } => local.link().await,
            Source::Typed(typed) => typed.linked(typed.plugin.link().await?),
        }
    }

    /// Asks Zotero afresh.
    pub async fn relink(&self) -> Result<Linked> {
        match self.source() {
            Source::Local { local, .. } => local.relink().await,
            Source::Typed(typed) => typed.linked(typed.plugin.relink().await?),
        }
    }

    /// What is known, without asking Zotero.
    pub fn last_link(&self) -> Option<Linked> {
        self.last()?.ok()
    }

    pub(crate) fn last(&self) -> Option<Result<Linked>> {
        match self.source() {
            Source::Local { local, .. } => local.last(),
            Source::Typed(typed) => {
                Some(typed.plugin.last_found()?.and_then(|it| typed.linked(it)))
            }
        }
    }

    /// Its client of Zotero Agents, whether or not that answers, or is in the same Zotero.
    pub(crate) fn plugin(&self) -> Arc<Plugin> {
        match self.source() {
            Source::Local { local, .. } => local.plugin().clone(),
            Source::Typed(typed) => typed.plugin.clone(),
        }
    }

    pub(crate) fn tokens(&self) -> Vec<Secret> {
        match self.source() {
            Source::Local { local, .. } => local.tokens(),
            Source::Typed(typed) => typed.plugin.tokens().collect(),
        }
    }

    pub fn state(&self) -> ConnectionState {
        let about = match self.last() {
            None => return ConnectionState::Unchecked,
            Some(Err(error)) => return ConnectionState::Failed { error },
            Some(Ok(linked)) => linked.host.about(),
        };
        let link =
            self.plugin().last_found().and_then(Result::ok).filter(|_| about.dialect.is_some());
        let asks = match self.source() {
            Source::Local { local, .. } => local.bridge().map(|bridge| bridge.announcement().asks),
            Source::Typed(_) => None,
        };
        ConnectionState::Connected {
            has_bridge: about.has_bridge,
            dialect: about.dialect,
            prompts: asks.unwrap_or(link.as_ref().is_some_and(|link| link.prompts)),
            unprotected: link.is_some_and(|link| !link.prompts),
            lacks: about.dialect.filter(|_| !about.has_bridge).map(lacks).unwrap_or_default(),
        }
    }

    /// For a run of the apply workflow that Carrel 0.2 left open.
    pub fn revoke_workflow_run(&self, attempt_id: &str) -> Result<WorkflowRun> {
        self.workflow.as_ref().map_or(Ok(WorkflowRun::Started), |it| it.revoke(attempt_id))
    }

    /// Once the ledger has the run's outcome.
    pub fn forget_workflow_run(&self, attempt_id: &str) -> Result<()> {
        self.workflow.as_ref().map_or(Ok(()), |it| it.forget(attempt_id))
    }
}
