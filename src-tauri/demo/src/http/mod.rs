//! The sockets. The plugin and Carrel Bridge both take one request a connection.

mod reply;
mod server;
pub(crate) mod wire;

use std::borrow::Cow;

use percent_encoding::percent_decode_str;
pub(crate) use reply::{Failure, Reply};
use serde_json::{Map, Value};
pub(crate) use server::Server;

use crate::library::normalise::pattern;

/// A request as it arrived.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Request {
    pub method: String,
    /// With the prefix and the query, still percent-encoded.
    pub path: String,
    /// Names in lower case; values decoded as Latin-1, as the plugin decodes them.
    pub headers: Vec<(String, String)>,
    pub body: Vec<u8>,
}

impl Request {
    pub fn header(&self, name: &str) -> Option<&str> {
        let found = self.headers.iter().find(|(header, _)| header.eq_ignore_ascii_case(name));
        found.map(|(_, value)| value.as_str())
    }

    /// The body as JSON, or null if it is not JSON.
    pub fn json(&self) -> Value {
        serde_json::from_slice(&self.body).unwrap_or_default()
    }

    /// The capability that a `/call` names.
    pub fn capability(&self) -> Option<String> {
        self.json()["capability"].as_str().map(str::to_owned)
    }

    /// The name of a request to Carrel Bridge, such as `apply`.
    pub fn bridge_call(&self) -> Option<&str> {
        self.route().strip_prefix("/carrel/v1/")
    }

    pub(crate) fn route(&self) -> &str {
        self.path.split_once('?').map_or(&self.path, |(route, _)| route)
    }

    /// The query as an object of strings.
    pub(crate) fn query(&self) -> Result<Value, Failure> {
        let query = self.path.split_once('?').map_or("", |(_, query)| query);
        let mut members = Map::new();
        for pair in query.split('&').filter(|pair| !pair.is_empty()) {
            let (name, value) = pair.split_once('=').unwrap_or((pair, ""));
            let pair = decode(name).zip(decode(value));
            let (name, value) =
                pair.ok_or_else(|| Failure::malformed("malformed_query_encoding"))?;
            members.insert(name, value.into());
        }
        Ok(members.into())
    }
}

/// `decodeURIComponent`, which refuses a stray percent sign.
pub(crate) fn decode(text: &str) -> Option<String> {
    let well_formed = pattern!("^([^%]|%[0-9A-Fa-f]{2})*$").is_match(text);
    percent_decode_str(text).decode_utf8().ok().filter(|_| well_formed).map(Cow::into_owned)
}
