//! Names the operation behind a request that reached the gateway.
//!
//! Only a request with a single reading is named. Whatever a host, or something on the way to
//! it, might normalise into another route stays unknown, and is therefore held.

use percent_encoding::percent_decode_str;
use serde_json::{Map, Value, json};

use super::{Method, Operation, Route, all, request::parameter};
use crate::text;

type Classified = (&'static Operation, Value);

/// `path_and_query` comes without the dialect's prefix. The value returned is the operation's
/// input: a capability's own, or else the query or body together with the path's parameters.
pub fn classify(method: &str, path_and_query: &str, body: &Value) -> Option<Classified> {
    if path_and_query.contains(|c: char| c == '#' || c.is_whitespace() || c.is_control()) {
        return None;
    }
    let (path, query) = path_and_query.split_once('?').unwrap_or((path_and_query, ""));
    match (method, path) {
        ("POST", "/call") => capability(body),
        ("GET", _) => route(Method::Get, path, parse_query(query)?),
        ("POST", _) => route(Method::Post, path, body.as_object().cloned().unwrap_or_default()),
        _ => None,
    }
}

fn capability(body: &Value) -> Option<Classified> {
    let name = text::trim(body.get("capability")?.as_str()?);
    let operation = all().find(|operation| operation.name == name)?;
    let input = body.get("input").filter(|input| !input.is_null());
    matches!(operation.route, Route::Capability | Route::Mutation)
        .then(|| (operation, input.cloned().unwrap_or_else(|| json!({}))))
}

fn route(method: Method, path: &str, mut input: Map<String, Value>) -> Option<Classified> {
    let routes = all().filter_map(|operation| match operation.route {
        Route::Http { method, path } => Some((operation, method, path)),
        Route::Capability | Route::Mutation => None,
    });
    // As on the host, `/files/upload` is never the file called "upload", whatever the method.
    let is_fixed = routes.clone().any(|(_, _, template)| template == path && !path.contains('{'));
    let (operation, parameters) = routes
        .filter(|&(_, own, template)| own == method && (!is_fixed || template == path))
        .find_map(|(operation, _, template)| Some((operation, bind(template, path)?)))?;
    input.extend(parameters);
    Some((operation, input.into()))
}

fn bind(template: &str, path: &str) -> Option<Map<String, Value>> {
    let mut segments = path.split('/');
    let mut parameters = Map::new();
    for expected in template.split('/') {
        let segment = segments.next()?;
        match parameter(expected) {
            Some(name) => {
                let id = decode(segment).filter(|id| is_plain_id(id))?;
                parameters.insert(name.to_owned(), id.into());
            }
            None if segment == expected => {}
            None => return None,
        }
    }
    segments.next().is_none().then_some(parameters)
}

/// Whether the id would still be one path segment if it were decoded before routing, or twice.
fn is_plain_id(id: &str) -> bool {
    !matches!(id.trim(), "" | "." | "..")
        && !id.contains(|c: char| c.is_control() || "/\\?#%;".contains(c))
}

/// Reads a query as the host does: the last of two equal names wins, and `+` is not a space.
fn parse_query(query: &str) -> Option<Map<String, Value>> {
    let pairs = query.split('&').filter(|pair| !pair.is_empty());
    pairs
        .map(|pair| pair.split_once('=').unwrap_or((pair, "")))
        .map(|(name, value)| Some((decode(name)?, decode(value)?.into())))
        .collect()
}

fn decode(text: &str) -> Option<String> {
    Some(percent_decode_str(text).decode_utf8().ok()?.into_owned())
}
