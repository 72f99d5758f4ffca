//! HTTP to Zotero Agents. It finds the host again when the port or the token has changed.

pub mod detect;
pub mod pages;
pub mod reply;

use std::sync::Arc;

use async_trait::async_trait;
use bytes::Bytes;
use carrel_common::{
    Category, Error, Result, Secret,
    catalog::{self, Dialect, Effect, Operation, Request, Route},
    profile::Profile,
    text,
};
use carrel_model::{Event, Events, ids};
use hyper::{Method, StatusCode};
use parking_lot::Mutex;
use serde_json::{Value, json};
use tokio::sync::Semaphore;

use self::reply::Reply;
use crate::http::{self, Failure, Outgoing, READ_TIMEOUT, Response, Undelivered, lost, within};

/// Zotero answers on its UI thread, and more calls at once gain nothing.
const READS_AT_ONCE: usize = 4;
/// With agents' calls. Protocol v2 hangs up on a 17th, and that must never be a write.
const CALLS_AT_ONCE: usize = 12;

/// Where the plugin's address and token come from: its own profile file, or the researcher.
#[async_trait]
pub trait ProfileSource: Send + Sync {
    async fn profile(&self) -> Result<Profile>;
    /// A token that is known without asking the keyring.
    fn token_seen(&self) -> Option<Secret>;
}

/// A host as it was last found.
#[derive(Debug, Clone, PartialEq)]
pub struct Link {
    pub endpoint: String,
    pub token: Secret,
    pub dialect: Dialect,
    /// Whether Zotero asks before each write.
    pub prompts: bool,
}

impl Outgoing {
    pub fn call(capability: &str, input: &Value) -> Self {
        Self::new(Method::POST, "/call", Some(&json!({"capability": capability, "input": input})))
    }

    /// Only for requests that change something: hosts would store and replay a read that has one.
    pub fn with_operation_id(self, id: &str) -> Self {
        self.with_header("x-zotero-bridge-operation-id", id)
    }
}

pub struct Plugin {
    source: Arc<dyn ProfileSource>,
    /// `None` until the host is first needed.
    found: Mutex<Option<Result<Arc<Link>>>>,
    finding: tokio::sync::Mutex<()>,
    /// The token that was last tried, whether or not the host answered.
    tried: Mutex<Option<Secret>>,
    reads: Semaphore,
    calls: Semaphore,
    events: Events,
}

impl Plugin {
    pub fn new(source: Arc<dyn ProfileSource>, events: Events) -> Arc<Self> {
        let (found, finding, tried) = Default::default();
        let (reads, calls) = (Semaphore::new(READS_AT_ONCE), Semaphore::new(CALLS_AT_ONCE));
        Arc::new(Self { source, found, finding, tried, reads, calls, events })
    }

    /// What is known of the host, without asking it.
    pub fn last_found(&self) -> Option<Result<Arc<Link>>> {
        self.found.lock().clone()
    }

    pub async fn link(&self) -> Result<Arc<Link>> {
        match self.last_found() {
            Some(Ok(link)) => Ok(link),
            _ => self.find(None).await,
        }
    }

    /// Finds the host afresh.
    pub async fn relink(&self) -> Result<Arc<Link>> {
        self.find(self.last_found().and_then(Result::ok).as_ref()).await
    }

    /// Replaces `outdated`, unless another caller has just done so.
    async fn find(&self, outdated: Option<&Arc<Link>>) -> Result<Arc<Link>> {
        let _one_at_a_time = self.finding.lock().await;
        if let Some(Ok(link)) = self.last_found()
            && outdated.is_none_or(|outdated| !Arc::ptr_eq(outdated, &link))
        {
            return Ok(link);
        }
        // Boxed, or the future of every call would carry room for this rare work.
        let found = Box::pin(async { detect::link(self.profile().await?).await });
        let found = found.await.map(Arc::new);
        if self.found.lock().replace(found.clone()).as_ref() != Some(&found) {
            self.events.announce(Event::Connections);
        }
        found
    }

    pub async fn profile(&self) -> Result<Profile> {
        let profile = self.source.profile().await?;
        *self.tried.lock() = Some(profile.token.clone());
        Ok(profile)
    }

    /// The host's tokens that are known without asking it or the keyring.
    pub fn tokens(&self) -> impl Iterator<Item = Secret> + use<> {
        let in_file = self.source.token_seen();
        let linked = self.last_found().and_then(Result::ok).map(|link| link.token.clone());
        [linked, self.tried.lock().clone(), in_file].into_iter().flatten()
    }

    /// Sends a write, once, to the host that it was planned for.
    pub(crate) async fn send(
        &self,
        link: &Link,
        request: &Outgoing,
    ) -> std::result::Result<Reply, Undelivered> {
        let response = transmit(&link.endpoint, Some(&link.token), request).await?;
        Self::reply(response).await.map_err(Undelivered::Lost)
    }

    /// Sends a request that needs no review, and answers as soon as the host's headers arrive.
    pub async fn open(&self, request: &Outgoing) -> Result<Response> {
        let attempt = async {
            let _permit = self.calls.acquire().await.map_err(Error::internal)?;
            let mut link = self.link().await?;
            // Twice, because the first may be another caller's find, from just before the change.
            for _ in 0..2 {
                match transmit(&link.endpoint, Some(&link.token), request).await {
                    Err(Undelivered::NotSent(_)) => link = self.find(Some(&link)).await?,
                    sent => return Ok(sent?),
                }
            }
            Ok(transmit(&link.endpoint, Some(&link.token), request).await?)
        };
        within(READ_TIMEOUT, attempt).await
    }

    pub async fn reply(response: Response) -> Result<Reply> {
        let status = response.status().as_u16();
        let bytes = Self::bytes(response).await?;
        Ok(Reply { status, body: reply::parse_lenient(&bytes).ok_or_else(reply::not_a_bridge)? })
    }

    /// With no part of a token in them.
    pub async fn bytes(response: Response) -> Result<Bytes> {
        http::bytes(response).await.map(reply::without_token_parts)
    }

    /// One of Carrel's own reads.
    pub async fn fetch(&self, request: &Outgoing) -> Result<Reply> {
        let _permit = self.reads.acquire().await.map_err(Error::internal)?;
        Self::reply(self.open(request).await?).await
    }

    pub async fn read(&self, capability: &str, input: &Value) -> Result<Value> {
        self.fetch(&Outgoing::call(capability, input)).await?.data()
    }

    /// Every page or chunk of a capability's answer, joined.
    pub async fn read_all(&self, capability: &str, input: Value) -> Result<Value> {
        let read = |input| async move { self.read(capability, &input).await };
        pages::all_pages(catalog::find(capability)?, &input, read).await
    }

    /// Sends an operation that needs no review, and answers its payload.
    pub async fn call(&self, operation: &Operation, input: &Value) -> Result<Value> {
        let Request { method, path, body } = operation.request(input)?;
        let method = if method == catalog::Method::Get { Method::GET } else { Method::POST };
        let mut request = Outgoing::new(method, path, body.as_ref());
        if operation.effect == Effect::Harmless {
            request = request.with_operation_id(&ids::new("carrel"));
        }
        let reply = Self::reply(self.open(&request).await?).await?;
        if let Route::Http { .. } = operation.route {
            return reply.result();
        }
        let data = reply.data()?;
        if data["ok"] == false {
            let said =
                data["error"]["message"].as_str().or(data["diagnostics"][0]["message"].as_str());
            let message = text!(
                "hosts-zotero-could-not-do",
                operation = operation.name,
                said = said.unwrap_or("the details say why")
            );
            let hint = text!("host-check-input-carrel-call");
            return Err(
                Error::new(Category::Capability, "host_refused", message, hint).with_details(data)
            );
        }
        Ok(data)
    }
}

/// Sends once, with no time limit: Zotero's prompt can stay open for as long as it likes.
async fn transmit(
    endpoint: &str,
    token: Option<&Secret>,
    request: &Outgoing,
) -> std::result::Result<Response, Undelivered> {
    match request.send(endpoint, token).await {
        Ok(response) if response.status() != StatusCode::UNAUTHORIZED => Ok(response),
        Ok(_) | Err(Failure::UnfitToken) => Err(Undelivered::NotSent(reply::wrong_token())),
        Err(Failure::Unreachable) => Err(Undelivered::NotSent(stopped(endpoint))),
        Err(Failure::Broken) => Err(Undelivered::Lost(lost())),
    }
}

fn stopped(endpoint: &str) -> Error {
    Error::new(
        Category::Connection,
        "zotero_stopped",
        text!("host-zotero-not-running-host", endpoint),
        text!("host-start-zotero-check-host"),
    )
}
