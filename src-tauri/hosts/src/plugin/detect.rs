//! Tells the dialects apart. No host announces its plugin's version, so its manifest has to.

use std::time::Duration;

use carrel_common::{
    Category, Error, Result, Secret, api::VERSION_HEADER, catalog::Dialect, profile::Profile,
};
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::Value;

use super::{
    client::{Bridge, Link, Outgoing, within},
    reply::not_a_bridge,
};

const TIMEOUT: Duration = Duration::from_secs(20);
const MAX_MANIFEST_PAGES: usize = 50;

pub(super) async fn link(bridge: &Bridge, profile: Profile) -> Result<Link> {
    within(TIMEOUT, async {
        let (endpoint, newer) = find_protocol(bridge, &profile.endpoint).await?;
        let (manifest, write) = find_write(bridge, &endpoint, &profile.token).await?;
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

async fn get(bridge: &Bridge, endpoint: &str, token: Option<&Secret>, path: &str) -> Result<Value> {
    // The header lets Carrel's own gateway turn the request away, rather than relay it to itself.
    let request = Outgoing::get(path).with_header(VERSION_HEADER, env!("CARGO_PKG_VERSION"));
    let response = bridge.transmit(endpoint, token, &request).await?;
    if response.headers().contains_key(VERSION_HEADER) {
        return Err(crate::connections::is_carrel());
    }
    Bridge::reply(response).await?.result()
}

/// The endpoint that answers, and whether it speaks v2. A plugin that updates in place changes its
/// prefix, so the others are tried too. No token is sent until a Bridge has answered.
async fn find_protocol(bridge: &Bridge, endpoint: &str) -> Result<(String, bool)> {
    let endpoint = endpoint.trim_end_matches('/');
    let base = endpoint.rsplit_once("/bridge/").map_or(endpoint, |(base, _)| base);
    for endpoint in [endpoint.to_owned(), format!("{base}/bridge/v2"), format!("{base}/bridge/v1")]
    {
        let health = match get(bridge, &endpoint, None, "/health").await {
            Ok(health) => health,
            Err(error) if error.code == "not_found" || error.category == Category::Auth => continue,
            Err(error) => return Err(error),
        };
        return match health["protocol"].as_str().ok_or_else(not_a_bridge)? {
            "host-bridge.v1" => Ok((endpoint, false)),
            "host-bridge.v2" => Ok((endpoint, true)),
            other => Err(unsupported(other)),
        };
    }
    Err(not_a_bridge())
}

/// The manifest's entry for writing to the library, and the page that has it.
async fn find_write(bridge: &Bridge, endpoint: &str, token: &Secret) -> Result<(Value, Value)> {
    let mut path = "/manifest".to_owned();
    for _ in 0..MAX_MANIFEST_PAGES {
        let page = get(bridge, endpoint, Some(token), &path).await?;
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
    Err(unsupported("a Host Bridge whose writes Carrel does not know"))
}

fn unsupported(protocol: &str) -> Error {
    Error::new(
        Category::Protocol,
        "unsupported_protocol",
        format!("Zotero speaks {protocol}. Carrel speaks host-bridge.v1 and host-bridge.v2."),
        "Update Carrel, or go back to an earlier Zotero Agents plugin.",
    )
}

/// What a researcher cannot do through a host of this dialect.
pub fn lacks(dialect: Dialect) -> Vec<String> {
    let early =
        ["creating collections", "attaching files", "receipts for lost replies", "products"];
    let before_b = ["reading Extra and type-specific fields", "changing creators", "the trash"];
    let lacking = match dialect {
        Dialect::V1Early => [&before_b[..], &early].concat(),
        Dialect::V1Late | Dialect::V2A => before_b.to_vec(),
        Dialect::V2B => vec!["tagging several items with one prompt", "collection names"],
    };
    lacking.into_iter().map(str::to_owned).collect()
}
