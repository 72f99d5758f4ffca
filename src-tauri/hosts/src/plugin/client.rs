//! HTTP to one host. It finds the host again when the port or the token has changed.

use std::{sync::Arc, time::Duration};

use axum::body::Bytes;
use carrel_common::{Category, Error, Result, Secret, catalog::Dialect, profile::Profile};
use parking_lot::Mutex;
use reqwest::{
    Method, Response, StatusCode,
    header::{CONTENT_TYPE, HeaderMap, HeaderValue},
};
use serde_json::{Value, json};
use tokio::sync::{Semaphore, broadcast};

use super::{
    detect,
    reply::{self, Reply},
};
use crate::{
    Event,
    connections::{PluginFile, SavedToken},
};

/// Zotero answers on its UI thread, and more calls at once gain nothing.
const READS_AT_ONCE: usize = 4;
/// With agents' calls. Protocol v2 hangs up on a 17th, and that must never be a write.
const CALLS_AT_ONCE: usize = 12;
const CONNECT_TIMEOUT: Duration = Duration::from_secs(5);
const READ_TIMEOUT: Duration = Duration::from_secs(120);

pub enum Source {
    /// The plugin's own profile file, which it rewrites at each start.
    ProfileFile(Arc<PluginFile>),
    Typed {
        endpoint: String,
        token: Arc<SavedToken>,
    },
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

/// A whole request. The host allows 500 ms for it to arrive, so nothing is streamed.
#[derive(Debug, Clone)]
pub struct Outgoing {
    pub method: Method,
    /// With its query, and without the `/bridge/vN` prefix.
    pub path: String,
    pub headers: HeaderMap,
    pub body: Bytes,
}

#[derive(Debug)]
pub enum Undelivered {
    /// The host surely did not act on the request.
    NotSent(Error),
    /// The host may have acted, or may yet.
    Lost(Error),
}

impl From<Undelivered> for Error {
    fn from((Undelivered::NotSent(error) | Undelivered::Lost(error)): Undelivered) -> Self {
        error
    }
}

impl Outgoing {
    pub fn new(method: Method, path: impl Into<String>, body: Option<&Value>) -> Self {
        let mut headers = HeaderMap::new();
        if body.is_some() {
            headers.insert(CONTENT_TYPE, HeaderValue::from_static("application/json"));
        }
        let body = body.map(|body| Bytes::from(body.to_string())).unwrap_or_default();
        Self { method, path: path.into(), headers, body }
    }

    pub fn get(path: impl Into<String>) -> Self {
        Self::new(Method::GET, path, None)
    }

    pub fn call(capability: &str, input: &Value) -> Self {
        Self::new(Method::POST, "/call", Some(&json!({"capability": capability, "input": input})))
    }

    /// Sets a header, with any control characters in `value` left out.
    pub fn with_header(mut self, name: &'static str, value: &str) -> Self {
        let printable: String = value.chars().filter(|c| !c.is_control()).collect();
        if let Ok(value) = HeaderValue::from_bytes(printable.as_bytes()) {
            self.headers.insert(name, value);
        }
        self
    }

    /// Only for requests that change something: hosts would store and replay a read that has one.
    pub fn with_operation_id(self, id: &str) -> Self {
        self.with_header("x-zotero-bridge-operation-id", id)
    }
}

pub struct Bridge {
    http: reqwest::Client,
    source: Source,
    /// `None` until the host is first needed.
    found: Mutex<Option<Result<Arc<Link>>>>,
    finding: tokio::sync::Mutex<()>,
    /// The token that was last tried, whether or not the host answered.
    tried: Mutex<Option<Secret>>,
    reads: Semaphore,
    calls: Semaphore,
    events: broadcast::Sender<Event>,
}

impl Bridge {
    pub fn new(source: Source, events: broadcast::Sender<Event>) -> Result<Self> {
        // A token goes to its own endpoint only: through no proxy and after no redirect.
        // Hosts close each connection, and an idle one would hold up their other clients.
        let http = reqwest::Client::builder()
            .no_proxy()
            .redirect(reqwest::redirect::Policy::none())
            .retry(reqwest::retry::never())
            .pool_max_idle_per_host(0)
            .connect_timeout(CONNECT_TIMEOUT)
            .build()
            .map_err(Error::internal)?;
        let (found, finding, tried) = Default::default();
        let (reads, calls) = (Semaphore::new(READS_AT_ONCE), Semaphore::new(CALLS_AT_ONCE));
        Ok(Self { http, source, found, finding, tried, reads, calls, events })
    }

    pub fn source(&self) -> &Source {
        &self.source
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
        let found = async { detect::link(self, self.profile().await?).await.map(Arc::new) }.await;
        if self.found.lock().replace(found.clone()).as_ref() != Some(&found) {
            let _ = self.events.send(Event::Connections);
        }
        found
    }

    pub async fn profile(&self) -> Result<Profile> {
        let profile = match &self.source {
            Source::Typed { endpoint, token } => {
                Profile { endpoint: endpoint.clone(), token: token.get().await? }
            }
            Source::ProfileFile(file) => file.host().await?,
        };
        *self.tried.lock() = Some(profile.token.clone());
        Ok(profile)
    }

    /// The host's tokens that are known without asking it or the keyring.
    pub fn tokens(&self) -> impl Iterator<Item = Secret> + use<> {
        let in_file = match &self.source {
            Source::ProfileFile(file) => file.token_seen(),
            Source::Typed { .. } => None,
        };
        let linked = self.last_found().and_then(Result::ok).map(|link| link.token.clone());
        [linked, self.tried.lock().clone(), in_file].into_iter().flatten()
    }

    /// Sends once, with no time limit: Zotero's prompt can stay open for as long as it likes.
    pub(super) async fn transmit(
        &self,
        endpoint: &str,
        token: Option<&Secret>,
        request: &Outgoing,
    ) -> std::result::Result<Response, Undelivered> {
        let mut builder = self
            .http
            .request(request.method.clone(), format!("{endpoint}{}", request.path))
            .headers(request.headers.clone())
            .body(request.body.clone());
        if let Some(token) = token {
            builder = builder.bearer_auth(token.expose());
        }
        match builder.send().await {
            Ok(response) if response.status() == StatusCode::UNAUTHORIZED => {
                Err(Undelivered::NotSent(reply::wrong_token()))
            }
            Ok(response) => Ok(response),
            Err(cause) if cause.is_builder() => Err(Undelivered::NotSent(reply::wrong_token())),
            Err(cause) if cause.is_connect() => Err(Undelivered::NotSent(stopped(endpoint))),
            Err(_) => Err(Undelivered::Lost(lost())),
        }
    }

    /// Sends a write, once, to the host that it was planned for.
    pub async fn send(
        &self,
        link: &Link,
        request: &Outgoing,
    ) -> std::result::Result<Reply, Undelivered> {
        let response = self.transmit(&link.endpoint, Some(&link.token), request).await?;
        Self::reply(response).await.map_err(Undelivered::Lost)
    }

    /// Sends a request that needs no review, and answers as soon as the host's headers arrive.
    pub async fn open(&self, request: &Outgoing) -> Result<Response> {
        let attempt = async {
            let _permit = self.calls.acquire().await.map_err(Error::internal)?;
            let mut link = self.link().await?;
            // Twice, because the first may be another caller's find, from just before the change.
            for _ in 0..2 {
                match self.transmit(&link.endpoint, Some(&link.token), request).await {
                    Err(Undelivered::NotSent(_)) => link = self.find(Some(&link)).await?,
                    sent => return Ok(sent?),
                }
            }
            Ok(self.transmit(&link.endpoint, Some(&link.token), request).await?)
        };
        within(READ_TIMEOUT, attempt).await
    }

    pub async fn reply(response: Response) -> Result<Reply> {
        let status = response.status().as_u16();
        let bytes = Self::bytes(response).await?;
        Ok(Reply { status, body: reply::parse_lenient(&bytes).ok_or_else(reply::not_a_bridge)? })
    }

    pub async fn bytes(response: Response) -> Result<Bytes> {
        within(READ_TIMEOUT, async { response.bytes().await.map_err(|_| lost()) }).await
    }

    /// One of Carrel's own reads.
    pub async fn fetch(&self, request: &Outgoing) -> Result<Reply> {
        let _permit = self.reads.acquire().await.map_err(Error::internal)?;
        Self::reply(self.open(request).await?).await
    }

    pub async fn read(&self, capability: &str, input: &Value) -> Result<Value> {
        self.fetch(&Outgoing::call(capability, input)).await?.data()
    }
}

pub(super) async fn within<T>(limit: Duration, work: impl Future<Output = Result<T>>) -> Result<T> {
    tokio::time::timeout(limit, work).await.unwrap_or_else(|_| {
        Err(Error::new(
            Category::Connection,
            "zotero_not_answering",
            format!("Zotero did not answer within {} seconds.", limit.as_secs()),
            "Wait until Zotero responds again, or restart it.",
        ))
    })
}

fn stopped(endpoint: &str) -> Error {
    Error::new(
        Category::Connection,
        "zotero_stopped",
        format!("Zotero is not running, or its Host Bridge is off: nothing answers at {endpoint}."),
        "Start Zotero, and check that the Host Bridge is on in the Zotero Agents settings.",
    )
}

fn lost() -> Error {
    Error::new(
        Category::Connection,
        "reply_lost",
        "The connection to Zotero broke before its answer arrived.",
        "Check that Zotero is still running.",
    )
}
