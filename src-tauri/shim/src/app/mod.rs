//! Talks to the app over loopback, starting it if none runs.

mod launch;
mod library;
mod locate;
mod sandbox;

use std::{cell::RefCell, env, io, time::Duration};

use carrel_common::{
    Category, Error, Result, Secret,
    api::{self, Request},
    profile::Profile,
};
use serde::{
    Deserialize,
    de::{DeserializeOwned, IgnoredAny},
};
use serde_json::value::RawValue;
use ureq::{
    Agent, Body,
    http::{self, HeaderValue, Method, Response, header},
};

pub use self::library::Library;
use self::locate::Search;
use crate::{VERSION, input};

pub const TOKEN_VARIABLE: &str = "CARREL_TOKEN";
/// How long the app may take over an answer, beyond the time that it was asked to wait.
const PATIENCE: Duration = Duration::from_secs(600);
/// ureq clears both of its buffers for every connection, so a short read would pay for large ones.
const SMALL_BUFFER: usize = 8 << 10;
const FILE_BUFFER: usize = 128 << 10;

pub struct App {
    library: Option<Library>,
    may_start: bool,
    task: Option<String>,
    agent: Option<String>,
    peer: RefCell<Option<Peer>>,
}

/// The app that last answered.
#[derive(Clone)]
pub struct Peer {
    pub gateway: Profile,
    pub version: String,
    pub demo: bool,
}

/// One request, short of the address and the token.
struct Message<'a> {
    method: Method,
    path: &'a str,
    headers: Vec<(&'a str, &'a str)>,
    body: &'a [u8],
    in_task: bool,
    wait: Duration,
}

#[derive(Deserialize)]
struct Envelope<'a> {
    #[serde(borrow)]
    result: Option<&'a RawValue>,
    error: Option<Error>,
}

impl App {
    /// Whichever app serves agents: the real one, else a running demo.
    pub fn new(task: Option<String>) -> Self {
        let task = task.filter(|id| !id.is_empty());
        Self { library: None, may_start: true, task, agent: None, peer: RefCell::default() }
    }

    pub fn showing(library: Library) -> Self {
        Self { library: Some(library), ..Self::new(None) }
    }

    /// For the demo's own agent, which must not start the demo again when it quits.
    pub fn running_demo() -> Self {
        Self { may_start: false, ..Self::showing(Library::Demo) }
    }

    /// The same, for a question that is not worth starting the app for.
    pub fn if_running(&self) -> Self {
        let (task, agent) = (self.task(), self.agent());
        Self { library: self.library, may_start: false, task, agent, peer: RefCell::default() }
    }

    pub fn in_task(self, task: String) -> Self {
        Self { task: Some(task), ..self }
    }

    pub fn as_agent(self, agent: Option<String>) -> Self {
        Self { agent: agent.filter(|name| !name.trim().is_empty()), ..self }
    }

    pub fn agent(&self) -> Option<String> {
        self.agent.clone()
    }

    pub fn task(&self) -> Option<String> {
        self.task.clone()
    }

    pub fn peer(&self) -> Option<Peer> {
        self.peer.borrow().clone()
    }

    pub fn ask<T: DeserializeOwned>(&self, request: &Request) -> Result<T> {
        // Only new work joins the task: an outcome can still be fetched once its task has ended.
        let (in_task, seconds) = match *request {
            Request::Propose { wait_seconds, .. } => (true, wait_seconds),
            Request::Call { .. } | Request::Undo { .. } | Request::Reach => (true, 0.0),
            Request::Wait { timeout_seconds, .. } => (false, timeout_seconds),
            _ => (false, 0.0),
        };
        let body = serde_json::to_vec(request).map_err(Error::internal)?;
        let headers = vec![("content-type", "application/json")];
        let wait = Duration::try_from_secs_f64(seconds).map_err(Error::internal)?;
        let message =
            Message { method: Method::POST, path: api::PATH, headers, body: &body, in_task, wait };
        self.unwrap_envelope(self.send(&message)?)
    }

    pub fn post_bytes<T: DeserializeOwned>(
        &self,
        path: &str,
        headers: Vec<(&str, &str)>,
        body: &[u8],
    ) -> Result<T> {
        let wait = Duration::ZERO;
        let message = Message { method: Method::POST, path, headers, body, in_task: true, wait };
        self.unwrap_envelope(self.send(&message)?)
    }

    /// An answer whose body is a file's bytes.
    pub fn fetch(&self, path: &str, in_task: bool) -> Result<Response<Body>> {
        let (headers, wait) = (Vec::new(), Duration::ZERO);
        let response =
            self.send(&Message { method: Method::GET, path, headers, body: &[], in_task, wait })?;
        match response.status() {
            http::StatusCode::OK => Ok(response),
            status => {
                self.unwrap_envelope::<IgnoredAny>(response)?;
                Err(self.not_understood(format!("status {status} where a file was expected")))
            }
        }
    }

    fn send(&self, message: &Message) -> Result<Response<Body>> {
        if message.body.len() > api::MAX_REQUEST_BYTES {
            return Err(input::too_large("this request"));
        }
        let wants_file = message.method == Method::GET;
        let agent: Agent = Agent::config_builder()
            .proxy(None)
            .max_redirects(0)
            .http_status_as_error(false)
            .input_buffer_size(if wants_file { FILE_BUFFER } else { SMALL_BUFFER })
            .output_buffer_size(message.body.len().clamp(SMALL_BUFFER, FILE_BUFFER))
            .timeout_recv_response(Some(message.wait + PATIENCE))
            .build()
            .into();
        let mut search = Search::new(self.library, self.may_start)?;
        loop {
            let gateway = self.with_own_token(search.next_gateway(self.agent.as_deref())?);
            match agent.run(self.address(message, &gateway)?) {
                Ok(response) => return self.meet(gateway, response),
                // Nothing was sent, so trying again cannot repeat anything.
                Err(ureq::Error::Io(cause)) if cause.kind() == io::ErrorKind::ConnectionRefused => {
                    search.refused(&cause)?;
                }
                Err(ureq::Error::Io(cause)) if is_barred(&cause) => {
                    return Err(sandbox::unreachable(&cause));
                }
                Err(cause) => return Err(no_answer(&cause)),
            }
        }
    }

    /// Opening a window is not an agent's act, and the demo would not know an agent's token.
    fn with_own_token(&self, gateway: Profile) -> Profile {
        match (env::var(TOKEN_VARIABLE).as_deref().map(str::trim), self.library) {
            (Ok(token), None) if !token.is_empty() => {
                Profile { token: Secret::new(token), ..gateway }
            }
            _ => gateway,
        }
    }

    fn address<'a>(
        &self,
        message: &Message<'a>,
        gateway: &Profile,
    ) -> Result<http::Request<&'a [u8]>> {
        let bearer = format!("Bearer {}", gateway.token.expose());
        let task = self.task.as_deref().filter(|_| message.in_task);
        let headers = [(header::AUTHORIZATION.as_str(), &*bearer)]
            .into_iter()
            .chain(task.map(|id| (api::TASK_HEADER, id)))
            .chain(message.headers.iter().copied());
        let mut request = http::Request::builder().method(&message.method).uri(format!(
            "{}{}",
            locate::split(gateway)?.0,
            message.path
        ));
        for (name, value) in headers {
            request = request.header(name, header_value(name, value)?);
        }
        request.body(message.body).map_err(Error::internal)
    }

    fn meet(&self, gateway: Profile, response: Response<Body>) -> Result<Response<Body>> {
        let version = header_text(&response, api::VERSION_HEADER).ok_or_else(|| {
            Error::new(
                Category::Protocol,
                "not_carrel",
                format!("The program at {} is not Carrel.", gateway.endpoint),
                "Quit Carrel and open it again, so that it announces its address afresh.",
            )
        })?;
        let demo = response.headers().contains_key(api::DEMO_HEADER);
        self.peer.replace(Some(Peer { gateway, version, demo }));
        Ok(response)
    }

    fn unwrap_envelope<T: DeserializeOwned>(&self, response: Response<Body>) -> Result<T> {
        let status = response.status();
        let body = response.into_body().into_with_config().read_to_vec();
        let body = body.map_err(|cause| no_answer(&cause))?;
        match serde_json::from_slice(&body).map_err(|cause| self.not_understood(cause))? {
            Envelope { error: Some(error), .. } => Err(error),
            Envelope { result, .. } if status.is_success() => {
                serde_json::from_str(result.map_or("null", RawValue::get))
                    .map_err(|cause| self.not_understood(cause))
            }
            Envelope { .. } => Err(self.not_understood(format!("status {status}"))),
        }
    }

    fn not_understood(&self, cause: impl std::fmt::Display) -> Error {
        self.peer().and_then(|peer| peer.mismatch()).unwrap_or_else(|| {
            Error::internal(format!("the app's answer was not the one expected ({cause})"))
        })
    }
}

impl Peer {
    /// The gateway's address for a stock tool whose calls belong to `task`.
    pub fn gateway_for(&self, task: &str) -> Result<Profile> {
        let (origin, prefix) = locate::split(&self.gateway)?;
        Ok(Profile { endpoint: format!("{origin}/task/{task}{prefix}"), ..self.gateway.clone() })
    }

    pub fn mismatch(&self) -> Option<Error> {
        (self.version != VERSION).then(|| {
            Error::new(
                Category::Protocol,
                "version_mismatch",
                format!("This command is Carrel {VERSION}, but the app is {}.", self.version),
                "Quit the app and open it again. If they still differ, install both anew.",
            )
        })
    }
}

pub fn header_text(response: &Response<Body>, name: &str) -> Option<String> {
    Some(response.headers().get(name)?.to_str().ok()?.to_owned())
}

/// From bytes, because the Bridge takes a file's name as raw UTF-8.
fn header_value(name: &str, value: &str) -> Result<HeaderValue> {
    HeaderValue::from_bytes(value.as_bytes()).map_err(|_| {
        Error::invalid(
            "invalid_header",
            format!("The value for the {name} header holds a line break or control character."),
            "Remove it and try again.",
        )
    })
}

fn is_barred(cause: &io::Error) -> bool {
    matches!(cause.kind(), io::ErrorKind::PermissionDenied | io::ErrorKind::NetworkUnreachable)
}

fn no_answer(cause: &ureq::Error) -> Error {
    Error::new(
        Category::Connection,
        "app_no_answer",
        format!("The Carrel app stopped before it answered ({cause})."),
        "Run the command again. Proposals are kept, and a repeat makes no second one.",
    )
}
