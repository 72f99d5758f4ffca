//! What the review is handed.

use std::sync::Arc;

use async_trait::async_trait;
use carrel_common::{Error, Home, Result, api::ProposalState, text};
use carrel_connections::{Connections, Linked};
use carrel_hosts::Host;
use carrel_ledger::Ledger;
use carrel_model::{Event, Events, Head, HeldRequest, Proposal};
use serde_json::Value;

pub struct Review {
    pub(crate) ledger: Arc<Ledger>,
    pub(crate) connections: Arc<Connections>,
    pub(crate) observer: Arc<dyn Observer>,
    pub(crate) events: Events,
    pub(crate) home: Home,
}

/// Follows held operations on behalf of their tasks.
#[async_trait]
pub trait Observer: Send + Sync {
    async fn before_operation(
        &self,
        host: &dyn Host,
        head: &Head,
        request: &HeldRequest,
    ) -> Result<()>;
    fn after_operation(&self, head: &Head, request: &HeldRequest, answer: &Value);
    /// What a host has said about a handle, or null.
    async fn about_handle(&self, value: &str) -> Result<Value>;
    /// For input that is stored as it is, and so cannot have a token blanked out.
    fn refuse_tokens(&self, input: &Value) -> Result<()>;
}

impl Review {
    pub fn new(
        ledger: Arc<Ledger>,
        connections: Arc<Connections>,
        observer: Arc<dyn Observer>,
        events: Events,
        home: Home,
    ) -> Arc<Self> {
        Arc::new(Self { ledger, connections, observer, events, home })
    }

    /// Changes a proposal in the ledger, then says so.
    pub(crate) fn change<T>(
        &self,
        id: &str,
        change: impl FnOnce(&mut Proposal) -> Result<T>,
    ) -> Result<T> {
        let done = self.ledger.update(id, change)?;
        self.events.announce(Event::Proposal { id: id.into() });
        Ok(done)
    }

    /// The proposal's host, unless it surely serves another library by now.
    pub(crate) async fn link_for(&self, head: &Head) -> Result<OwnLink> {
        self.own_link(head, self.connections.get(&head.connection)?.link().await?)
    }

    pub(crate) fn own_link(&self, head: &Head, linked: Linked) -> Result<OwnLink> {
        let is_sure = self.connections.expect_library(&linked, head.library.as_ref())?;
        Ok(OwnLink { is_sure: is_sure && linked.host.about().library.is_some(), linked })
    }

    /// The proposal's host as it was last found, without asking it.
    pub fn last_host(&self, head: &Head) -> Option<Arc<dyn Host>> {
        Some(self.connections.get(&head.connection).ok()?.last_link()?.host)
    }
}

pub(crate) struct OwnLink {
    pub linked: Linked,
    /// The host itself said which library it serves. Otherwise only the items can tell.
    pub is_sure: bool,
}

impl OwnLink {
    pub fn host(&self) -> &dyn Host {
        &*self.linked.host
    }
}

pub(crate) fn expect_state(proposal: &Proposal, state: ProposalState) -> Result<()> {
    if proposal.head.state == state {
        return Ok(());
    }
    let now = carrel_common::Text::term("state", proposal.head.state.name());
    Err(Error::invalid(
        "wrong_state",
        text!("review-proposal-now", id = proposal.head.id, state = now),
        text!("review-look-again"),
    ))
}
