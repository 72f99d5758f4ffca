//! What the clients of both Bridges share.

use std::time::Duration;

use bytes::Bytes;
use carrel_common::{Category, Error, Result, text};
use reqwest::{Client, Response};

use crate::Delivery;

const CONNECT_TIMEOUT: Duration = Duration::from_secs(5);
pub const READ_TIMEOUT: Duration = Duration::from_secs(120);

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

impl From<Undelivered> for Delivery {
    fn from(undelivered: Undelivered) -> Self {
        match undelivered {
            Undelivered::NotSent(cause) => Self::TurnedAway { cause, blamed: None },
            Undelivered::Lost(cause) => Self::Lost(cause),
        }
    }
}

/// A token goes to its own endpoint only: through no proxy and after no redirect. Hosts close each
/// connection, and an idle one would hold up their other clients.
pub fn client() -> Result<Client> {
    Client::builder()
        .no_proxy()
        .redirect(reqwest::redirect::Policy::none())
        .retry(reqwest::retry::never())
        .pool_max_idle_per_host(0)
        .connect_timeout(CONNECT_TIMEOUT)
        .build()
        .map_err(Error::internal)
}

pub async fn bytes(response: Response) -> Result<Bytes> {
    within(READ_TIMEOUT, async { response.bytes().await.map_err(|_| lost()) }).await
}

pub async fn within<T>(limit: Duration, work: impl Future<Output = Result<T>>) -> Result<T> {
    tokio::time::timeout(limit, work).await.unwrap_or_else(|_| {
        Err(Error::new(
            Category::Connection,
            "zotero_not_answering",
            text!("host-zotero-did-not-answer", n = limit.as_secs()),
            text!("host-wait-until-zotero-responds"),
        ))
    })
}

pub fn lost() -> Error {
    Error::new(
        Category::Connection,
        "reply_lost",
        text!("host-connection-zotero-broke-before"),
        text!("host-check-zotero-still-running"),
    )
}
