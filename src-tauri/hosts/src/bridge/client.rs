//! HTTP to the add-on. Before each request with a token, the listener proves that it is the add-on.

use std::{sync::Arc, time::Duration};

use bytes::Bytes;
use carrel_common::{Category, Error, Result, Secret, text};
use carrel_model::{Schema, ids};
use hyper::Method;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use super::{
    Announcement, Credentials,
    credentials::{is_signed, mac},
};
use crate::{
    http::{self, Failure, Outgoing, READ_TIMEOUT, Response, Undelivered, within},
    plugin::parse_lenient,
};

const HELLO_TIMEOUT: Duration = Duration::from_secs(20);

/// One run of the add-on, paired with this Carrel.
#[derive(Clone)]
pub struct Bridge {
    line: Arc<Line>,
    pub(super) credentials: Credentials,
    pub(super) schema: Arc<Schema>,
}

struct Line {
    announcement: Announcement,
    token: Secret,
}

/// Leaves Carrel's key with the add-on, which takes it once the researcher types `code` in Zotero.
pub async fn offer(
    announcement: &Announcement,
    credentials: &Credentials,
    code: &str,
) -> Result<()> {
    let line = Line::new(announcement.clone(), credentials);
    let (key, digest) = (credentials.public_key(), ids::digest(line.token.expose().as_bytes()));
    let proven = format!("carrel-bridge offer\n{}\n{key}\n{digest}", announcement.public_key);
    let body = json!({"publicKey": key, "tokenDigest": digest, "proof": mac(code.replace('-', "").as_bytes(), &proven)});
    line.hello().await?;
    within(HELLO_TIMEOUT, async { Ok(line.send(&post("offer", &body), None).await?) })
        .await
        .map(drop)
}

impl Bridge {
    pub async fn connect(announcement: Announcement, credentials: &Credentials) -> Result<Self> {
        let line = Arc::new(Line::new(announcement, credentials));
        let mut bridge =
            Self { line, credentials: credentials.clone(), schema: Schema::built_in().clone() };
        bridge.schema = bridge.ask("schema", &json!({})).await?;
        Ok(bridge)
    }

    pub async fn expect_running(&self) -> Result<()> {
        self.line.hello().await
    }

    pub fn announcement(&self) -> &Announcement {
        &self.line.announcement
    }

    pub fn token(&self) -> Secret {
        self.line.token.clone()
    }

    pub async fn unpair(&self) -> Result<()> {
        self.ask::<Value>("unpair", &json!({})).await.map(drop)
    }

    pub(super) fn endpoint(&self) -> Result<String> {
        self.line.endpoint()
    }

    /// Answers as soon as the add-on's headers arrive.
    pub(super) async fn open(&self, name: &str, input: &Value) -> Result<Response> {
        self.line.hello().await?;
        let (request, token) = (post(name, input), Some(&self.line.token));
        within(READ_TIMEOUT, async { Ok(self.line.send(&request, token).await?) }).await
    }

    pub(super) async fn ask<T: DeserializeOwned>(&self, name: &str, input: &Value) -> Result<T> {
        parse(self.open(name, input).await?).await
    }

    /// Sends once, with no time limit: Zotero's own question can stay open for as long as it likes.
    pub(super) async fn apply<T: DeserializeOwned>(
        &self,
        plan: Bytes,
    ) -> std::result::Result<T, Undelivered> {
        self.line.hello().await.map_err(Undelivered::NotSent)?;
        let signature = self.credentials.sign_plan(&plan);
        let request = Outgoing { body: plan, ..post("apply", &Value::Null) };
        let request = request.with_header("x-carrel-signature", &signature);
        let response = self.line.send(&request, Some(&self.line.token)).await?;
        parse(response).await.map_err(Undelivered::Lost)
    }
}

impl Line {
    fn new(announcement: Announcement, credentials: &Credentials) -> Self {
        Self { token: credentials.token_for(&announcement.public_key), announcement }
    }

    fn endpoint(&self) -> Result<String> {
        Ok(format!("http://127.0.0.1:{}/carrel/v1", self.announcement.port.ok_or_else(stopped)?))
    }

    /// Another program may have taken the port of a Zotero that died.
    async fn hello(&self) -> Result<()> {
        let nonce = ids::random::<16>();
        let request = post("hello", &json!({"nonce": nonce}));
        let answer = async {
            Ok(async { parse::<Value>(self.send(&request, None).await?).await }
                .await
                .unwrap_or_default())
        };
        let answer = within(HELLO_TIMEOUT, answer).await?;
        let message =
            format!("carrel-bridge hello\n{nonce}\n{}", self.announcement.port.unwrap_or_default());
        let is_it = is_signed(
            &self.announcement.public_key,
            &message,
            answer["signature"].as_str().unwrap_or_default(),
        );
        if is_it { Ok(()) } else { Err(stopped()) }
    }

    /// A refusal below 500 comes before any work.
    async fn send(
        &self,
        request: &Outgoing,
        token: Option<&Secret>,
    ) -> std::result::Result<Response, Undelivered> {
        match request.send(&self.endpoint().map_err(Undelivered::NotSent)?, token).await {
            Ok(response) if response.status().is_success() => Ok(response),
            Ok(response) => {
                let sort = if response.status().is_server_error() {
                    Undelivered::Lost
                } else {
                    Undelivered::NotSent
                };
                Err(sort(
                    parse::<Value>(response)
                        .await
                        .map_or_else(|error| error, |it| refusal(&it["error"])),
                ))
            }
            Err(Failure::Broken) => Err(Undelivered::Lost(http::lost())),
            Err(Failure::Unreachable | Failure::UnfitToken) => Err(Undelivered::NotSent(stopped())),
        }
    }
}

fn post(name: &str, input: &Value) -> Outgoing {
    Outgoing::new(Method::POST, format!("/{name}"), Some(input))
}

async fn parse<T: DeserializeOwned>(response: Response) -> Result<T> {
    let bytes = http::bytes(response).await?;
    // Text in a library can hold half of a surrogate pair.
    let parsed =
        serde_json::from_slice(&bytes).ok().or_else(|| T::deserialize(parse_lenient(&bytes)?).ok());
    parsed.ok_or_else(garbled)
}

pub(super) fn garbled() -> Error {
    let message = text!("hosts-carrel-bridge-gave-answer");
    Error::new(
        Category::Protocol,
        "not_a_bridge",
        message,
        text!("hosts-install-carrel-bridge-again"),
    )
}

fn refusal(error: &Value) -> Error {
    let message =
        text!("host-zotero-answered", message = error["message"].as_str().unwrap_or_default());
    let hint = text!("host-check-input-carrel-call");
    match error["code"].as_str().unwrap_or_default() {
        "unauthorized" | "bad_signature" => Error::new(
            Category::Auth,
            "bridge_not_paired",
            text!("hosts-carrel-bridge-not-paired"),
            text!("hosts-pair-them-carrel-connections"),
        ),
        "not_found" => Error::invalid("not_in_zotero", message, hint),
        "bad_request" | "too_large" => Error::invalid("host_refused", message, hint),
        _ => Error::new(Category::Capability, "host_failed", message, text!("host-try-again")),
    }
}

fn stopped() -> Error {
    Error::new(
        Category::Connection,
        "zotero_stopped",
        text!("hosts-zotero-not-running"),
        text!("hosts-start-zotero"),
    )
}
