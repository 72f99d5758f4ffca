//! Which addresses a token may be sent to.

use std::{net::IpAddr, path::Path};

use carrel_common::{Category, Error, Result, profile::Profile};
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

pub fn read_plugin_profile(path: &Path) -> Result<Profile> {
    if !path.exists() {
        return Err(Error::new(
            Category::Config,
            "zotero_not_found",
            "Carrel has not found Zotero: the Zotero Agents plugin has written no profile file yet.",
            "Start Zotero with the Zotero Agents plugin, or type an endpoint on Carrel's Connections screen.",
        ));
    }
    let profile = Profile::read(path)?;
    let endpoint = complete(&profile.endpoint).map_err(|error| error.at(path.display()))?;
    if !is_loopback(&endpoint) {
        let message =
            format!("The plugin's profile file points to {endpoint}, which is not this computer.");
        return Err(Error::new(
            Category::Config,
            "unencrypted_endpoint",
            message,
            "To use it, add it on Carrel's Connections screen.",
        ));
    }
    Ok(Profile { endpoint, ..profile })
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
