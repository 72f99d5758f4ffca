//! Tells the dialects apart. No host announces its plugin's version, so its manifest has to.

use std::{net::IpAddr, time::Duration};

use carrel_common::{
    Category, Error, Result, Secret, Text, api::VERSION_HEADER, catalog::Dialect, profile::Profile,
    text,
};
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::Value;
use url::Url;

use super::{Link, Plugin, reply::not_a_bridge, transmit};
use crate::http::{Outgoing, within};

const TIMEOUT: Duration = Duration::from_secs(20);
const MAX_MANIFEST_PAGES: usize = 50;

pub(super) async fn link(profile: Profile) -> Result<Link> {
    within(TIMEOUT, async {
        let (endpoint, newer) = find_protocol(&profile.endpoint).await?;
        let (manifest, write) = find_write(&endpoint, &profile.token).await?;
        let dialect = match (newer, write["name"] == "mutation.execute") {
            (true, true) => Dialect::V2A,
            (true, false) => Dialect::V2B,
            _ if manifest.get("fileUploads").or(manifest.get("contextControl")).is_some() => {
                Dialect::V1Late
            }
            _ => Dialect::V1Early,
        };
        Ok(Link { endpoint, token: profile.token, dialect, prompts: write["approval"] != "none" })
    })
    .await
}

async fn get(endpoint: &str, token: Option<&Secret>, path: &str) -> Result<Value> {
    // The header lets Carrel's own gateway turn the request away, rather than relay it to itself.
    let request = Outgoing::get(path).with_header(VERSION_HEADER, env!("CARGO_PKG_VERSION"));
    let response = transmit(endpoint, token, &request).await?;
    if response.headers().contains_key(VERSION_HEADER) {
        return Err(is_carrel());
    }
    Plugin::reply(response).await?.result()
}

/// The endpoint that answers, and whether it speaks v2. A plugin that updates in place changes its
/// prefix, so the others are tried too. No token is sent until a Bridge has answered.
async fn find_protocol(endpoint: &str) -> Result<(String, bool)> {
    let endpoint = endpoint.trim_end_matches('/');
    let base = endpoint.rsplit_once("/bridge/").map_or(endpoint, |(base, _)| base);
    for endpoint in [endpoint.to_owned(), format!("{base}/bridge/v2"), format!("{base}/bridge/v1")]
    {
        let health = match get(&endpoint, None, "/health").await {
            Ok(health) => health,
            Err(error) if error.code == "not_found" || error.category == Category::Auth => continue,
            Err(error) => return Err(error),
        };
        return match health["protocol"].as_str().ok_or_else(not_a_bridge)? {
            "host-bridge.v1" => Ok((endpoint, false)),
            "host-bridge.v2" => Ok((endpoint, true)),
            other => Err(unsupported(other.into())),
        };
    }
    Err(not_a_bridge())
}

/// The manifest's entry for writing to the library, and the page that has it.
async fn find_write(endpoint: &str, token: &Secret) -> Result<(Value, Value)> {
    let mut path = "/manifest".to_owned();
    for _ in 0..MAX_MANIFEST_PAGES {
        let page = get(endpoint, Some(token), &path).await?;
        let mut capabilities = page["capabilities"].as_array().into_iter().flatten();
        let write = capabilities.find(|entry| {
            entry["name"] == "mutation.execute" || entry["name"] == "item.updateTags"
        });
        if let Some(write) = write.cloned() {
            return Ok((page, write));
        }
        match page["nextCursor"].as_str().filter(|_| page["hasMore"] == true) {
            Some(cursor) => {
                path = format!("/manifest?cursor={}", utf8_percent_encode(cursor, NON_ALPHANUMERIC))
            }
            None => break,
        }
    }
    Err(unsupported(text!("host-host-bridge-whose-writes")))
}

fn unsupported(protocol: Text) -> Error {
    Error::new(
        Category::Protocol,
        "unsupported_protocol",
        text!("host-zotero-speaks-carrel-speaks", protocol),
        text!("host-update-carrel-go-back"),
    )
}

pub fn is_carrel() -> Error {
    Error::new(
        Category::Config,
        "endpoint_is_carrel",
        text!("host-endpoint-carrel-own-gateway"),
        text!("host-use-endpoint-shown-zotero"),
    )
}

pub fn is_loopback(endpoint: &str) -> bool {
    Url::parse(endpoint).is_ok_and(|url| match url.host_str() {
        Some("localhost") => true,
        host => host
            .and_then(|host| host.trim_matches(['[', ']']).parse::<IpAddr>().ok())
            .is_some_and(|ip| ip.is_loopback()),
    })
}

/// What a researcher cannot do through a host of this dialect.
pub fn lacks(dialect: Dialect) -> Vec<Text> {
    let early = [
        text!("lacks-creating-collections"),
        text!("lacks-attaching-files"),
        text!("lacks-receipts-lost-replies"),
        text!("lacks-products"),
    ];
    let before_b = [
        text!("lacks-reading-extra-type-specific"),
        text!("lacks-changing-creators"),
        text!("lacks-trash"),
    ];
    match dialect {
        Dialect::V1Early => [&before_b[..], &early].concat(),
        Dialect::V1Late | Dialect::V2A => before_b.to_vec(),
        Dialect::V2B => {
            vec![text!("lacks-tagging-several-items-one"), text!("lacks-collection-names")]
        }
    }
}
