//! The table of routes, and the checks that come before any of them.

use serde_json::{Value, json};

use crate::exchange::{Outcome, Step};
use crate::http::{self, Failure};
use crate::zotero::Zotero;
use crate::{Request, capabilities, files, status};

/// What a route's handler is given.
pub struct Call<'a> {
    pub request: &'a Request,
    /// The decoded path segment that the route's `*` matched.
    pub id: String,
}

impl Call<'_> {
    /// The body as JSON, where an empty body is an empty object.
    pub fn body(&self, code: &'static str, subject: &str) -> Result<Value, Failure> {
        if self.request.body.trim_ascii().is_empty() {
            return Ok(json!({}));
        }
        serde_json::from_slice(&self.request.body).map_err(|_| {
            Failure::invalid(code, &format!("{subject} request body must be valid JSON"))
        })
    }
}

struct Route {
    method: &'static str,
    path: &'static str,
    /// How a 405 names the route.
    label: &'static str,
    handler: fn(&mut Zotero, &Call) -> Outcome,
}

const fn route(
    method: &'static str,
    path: &'static str,
    label: &'static str,
    handler: fn(&mut Zotero, &Call) -> Outcome,
) -> Route {
    Route { method, path, label, handler }
}

const ROUTES: &[Route] = &[
    route("GET", "/health", "Health", |zotero, _| Step::ok(status::health(zotero))),
    route("GET", "/manifest", "Manifest", |zotero, _| Step::ok(status::manifest(zotero))),
    route("POST", "/call", "Capability call", capabilities::call),
    route("GET", "/files/*", "File download", files::download),
];

impl Route {
    /// The segment under the `*`, or the empty string for a route without one.
    fn matches(&self, path: &str) -> Option<String> {
        let Some((before, after)) = self.path.split_once('*') else {
            return (self.path == path).then(String::new);
        };
        let id = path.strip_prefix(before)?.strip_suffix(after)?;
        http::decode(id).filter(|_| !id.is_empty() && !id.contains('/'))
    }
}

pub fn dispatch(zotero: &mut Zotero, request: &Request) -> Outcome {
    request.query()?;
    if str::from_utf8(&request.body).is_err() {
        return Err(Failure::malformed("invalid_utf8_body"));
    }
    let path = request.route().strip_prefix(zotero.dialect.prefix());
    let path = path.ok_or_else(Failure::no_route)?;
    if path != "/health" {
        authorise(zotero, request)?;
    }
    let mut found = ROUTES.iter().filter_map(|route| Some((route, route.matches(path)?)));
    let (route, id) = found.next().ok_or_else(Failure::no_route)?;
    if route.method != request.method {
        let message = format!("{} endpoint only supports {}", route.label, route.method);
        return Err(Failure::new(405, "method_not_allowed", "routing", &message)
            .details(json!({"allow": route.method})));
    }
    (route.handler)(zotero, &Call { request, id })
}

fn authorise(zotero: &Zotero, request: &Request) -> Result<(), Failure> {
    let token = request.header("authorization").and_then(|value| value.strip_prefix("Bearer "));
    if token == Some(&zotero.token) {
        return Ok(());
    }
    let message = "Host Bridge request requires a valid bearer token";
    Err(Failure::new(401, "unauthorized", "auth", message))
}
