//! Which addresses a token may be sent to.

use std::net::IpAddr;

use carrel_common::{Category, Error, Result};
use reqwest::Url;

pub fn is_loopback(endpoint: &str) -> bool {
    Url::parse(endpoint).is_ok_and(|url| match url.host_str() {
        Some("localhost") => true,
        host => host
            .and_then(|host| host.trim_matches(['[', ']']).parse::<IpAddr>().ok())
            .is_some_and(|ip| ip.is_loopback()),
    })
}

/// An endpoint as people type or paste it, in full.
pub fn complete(typed: &str) -> Result<String> {
    let refuse = |why: &str| {
        Error::new(
            Category::Config,
            "invalid_endpoint",
            format!("The endpoint {why}."),
            "Write it as http://127.0.0.1:26570/bridge/v1.",
        )
    };
    let typed = typed.trim();
    let url = if typed.contains("://") {
        Url::parse(typed)
    } else {
        Url::parse(&format!("http://{typed}"))
    };
    let url = url.map_err(|_| refuse("is not an address"))?;
    if url.scheme() != "http" {
        return Err(refuse("must start with http://, which is all that the Host Bridge speaks"));
    }
    if !url.username().is_empty()
        || url.password().is_some()
        || url.query().is_some()
        || url.fragment().is_some()
    {
        return Err(refuse("cannot hold a user name, a password or a query"));
    }
    let endpoint = url.as_str().trim_end_matches('/');
    Ok(if endpoint.contains("/bridge/") {
        endpoint.to_owned()
    } else {
        format!("{endpoint}/bridge/v1")
    })
}

pub fn host_of(endpoint: &str) -> Option<String> {
    Some(Url::parse(endpoint).ok()?.host_str()?.to_owned())
}

/// For two endpoints on this computer, which has several names.
pub fn same_port(one: &str, other: &str) -> bool {
    let port = |endpoint| Url::parse(endpoint).ok()?.port_or_known_default();
    port(one) == port(other)
}

pub fn is_carrel() -> Error {
    Error::new(
        Category::Config,
        "endpoint_is_carrel",
        "This endpoint is Carrel's own gateway, not Zotero.",
        "Use the endpoint shown in the Zotero Agents settings.",
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_typed_endpoint_is_completed_or_refused() {
        for typed in
            ["127.0.0.1:26570", " http://127.0.0.1:26570/ ", "http://127.0.0.1:26570/bridge/v1/"]
        {
            assert_eq!(complete(typed).unwrap(), "http://127.0.0.1:26570/bridge/v1");
        }
        for typed in ["", "https://127.0.0.1/bridge/v1", "http://me:pw@127.0.0.1/bridge/v1"] {
            assert_eq!(complete(typed).unwrap_err().code, "invalid_endpoint");
        }
    }

    #[test]
    fn only_this_computer_is_loopback() {
        assert!(
            ["http://localhost:1", "http://127.0.0.2", "http://[::1]:1"]
                .into_iter()
                .all(is_loopback)
        );
        assert!(
            !["http://127.0.0.1.example.org", "http://lab.example"].into_iter().any(is_loopback)
        );
    }
}
