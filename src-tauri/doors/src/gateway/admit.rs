//! Who may come in, and with how much.

use std::time::Duration;

use axum::body::{Body, Bytes, to_bytes};
use carrel_agents::Agent;
use carrel_common::{Category, Error, Result, api};
use carrel_model::Caller;
use hyper::{HeaderMap, Method, Request, body::Incoming, header};

use super::door::{Door, not_found};

const BODY_TIMEOUT: Duration = Duration::from_secs(10);

/// A whole request from this computer.
pub struct Admitted {
    /// `None` only for the health check, which stock tools send without a token.
    pub agent: Option<Agent>,
    pub task: Option<String>,
    pub method: Method,
    /// With its query, and without the prefix that names a task.
    pub path: String,
    pub headers: HeaderMap,
    pub body: Bytes,
}

impl Admitted {
    pub fn header(&self, name: &str) -> Option<&str> {
        str::from_utf8(self.headers.get(name)?.as_bytes())
            .ok()
            .map(str::trim)
            .filter(|value| !value.is_empty())
    }

    pub fn agent(&self) -> Result<&Agent> {
        self.agent.as_ref().ok_or_else(unauthorized)
    }
}

impl Door {
    pub(super) async fn admit(&self, request: Request<Incoming>) -> Result<Admitted> {
        let (head, body) = request.into_parts();
        let text = |name| head.headers.get(name).map(|value| value.to_str().unwrap_or("?"));
        // A web page can reach loopback under a name of its own, or announce itself by its origin.
        let host = text(header::HOST).map(|host| {
            host.rsplit_once(':')
                .filter(|(_, port)| port.parse::<u16>().is_ok())
                .map_or(host, |(name, _)| name)
        });
        let foreign_origin = text(header::ORIGIN).is_some_and(|origin| origin != self.origin);
        if !matches!(host, Some("127.0.0.1" | "localhost" | "[::1]")) || foreign_origin {
            return Err(Error::new(
                Category::Permission,
                "foreign_origin",
                "Carrel answers programs on this computer, not web pages.",
                "Call it at 127.0.0.1, with no Origin header.",
            ));
        }
        if head.headers.contains_key(api::VERSION_HEADER) {
            return Err(not_found());
        }
        let whole = head.uri.path_and_query().map_or("/", |path| path.as_str());
        // Stock tools cannot send a header of ours, so `carrel exec` names the task in their endpoint.
        let (task, path) = match whole
            .strip_prefix("/task/")
            .and_then(|rest| Some(rest.split_at(rest.find('/')?)))
        {
            Some((task, path)) => (Some(task), path),
            None => (
                head.headers
                    .get(api::TASK_HEADER)
                    .and_then(|task| task.to_str().ok())
                    .filter(|task| !task.is_empty()),
                whole,
            ),
        };
        let agent = || {
            self.desk
                .agents
                .authenticate(text(header::AUTHORIZATION)?.strip_prefix("Bearer ")?.trim())
        };
        let is_health =
            head.method == Method::GET && matches!(path, "/bridge/v1/health" | "/bridge/v2/health");
        let admitted = || match agent() {
            None if !is_health => Err(unauthorized()),
            agent => Ok(agent),
        };
        admitted()?;
        if text(header::CONTENT_LENGTH)
            .and_then(|length| length.parse().ok())
            .is_some_and(|length: usize| length > api::MAX_REQUEST_BYTES)
        {
            return Err(too_large());
        }
        let (task, path) = (task.map(str::to_owned), path.to_owned());
        let body =
            tokio::time::timeout(BODY_TIMEOUT, to_bytes(Body::new(body), api::MAX_REQUEST_BYTES))
                .await
                .map_err(|_| {
                    Error::invalid(
                        "request_timeout",
                        format!(
                            "The request did not arrive within {} seconds.",
                            BODY_TIMEOUT.as_secs()
                        ),
                        "Send it in one go.",
                    )
                })?;
        Ok(Admitted {
            // The token may have been revoked while the body arrived.
            agent: admitted()?,
            task,
            method: head.method,
            path,
            headers: head.headers,
            body: body.map_err(|_| too_large())?,
        })
    }

    pub(super) async fn caller(&self, request: &Admitted) -> Result<Caller> {
        let agent = request.agent()?;
        self.desk.agents.note_use(agent);
        self.desk.tasks.caller(&agent.name, request.task.as_deref()).await
    }
}

fn unauthorized() -> Error {
    Error::new(
        Category::Auth,
        "unauthorized",
        "Carrel does not know this agent token, or the researcher has revoked it.",
        "Use the token in Carrel's gateway.json, not Zotero's own.",
    )
}

fn too_large() -> Error {
    let message =
        format!("The request was cut short, or is over {} MiB.", api::MAX_REQUEST_BYTES >> 20);
    Error::invalid("request_body_too_large", message, "Split the job into several requests.")
}
