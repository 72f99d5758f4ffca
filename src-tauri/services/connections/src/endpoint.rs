//! Which addresses a token may be sent to.

use carrel_common::{Category, Error, Result, Text, text};
use unicode_normalization::UnicodeNormalization;
use url::Url;

/// An endpoint as people type or paste it, in full.
pub fn complete(typed: &str) -> Result<String> {
    let refuse = |why: Text| {
        Error::new(Category::Config, "invalid_endpoint", why, text!("connection-write-http-127-0"))
    };
    // An input method for Chinese or Japanese gives full-width digits, and these for . and /.
    let typed = typed.nfkc().collect::<String>().replace('。', ".").replace('・', "/");
    let typed = typed.trim();
    let url = if typed.contains("://") {
        Url::parse(typed)
    } else {
        Url::parse(&format!("http://{typed}"))
    };
    let url = url.map_err(|_| refuse(text!("connection-endpoint-not-address")))?;
    if url.scheme() != "http" {
        return Err(refuse(text!("connection-endpoint-must-start-http")));
    }
    if !url.username().is_empty()
        || url.password().is_some()
        || url.query().is_some()
        || url.fragment().is_some()
    {
        return Err(refuse(text!("connection-endpoint-cannot-hold-user")));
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

/// Without the protocol's version, which changes when the plugin is updated.
pub fn base(endpoint: &str) -> &str {
    endpoint.rsplit_once("/bridge/").map_or(endpoint, |(base, _)| base)
}

/// For two endpoints on this computer, which has several names.
pub fn same_port(one: &str, other: &str) -> bool {
    let port = |endpoint| Url::parse(endpoint).ok()?.port_or_known_default();
    port(one) == port(other)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_typed_endpoint_is_completed_or_refused() {
        for typed in [
            "127.0.0.1:26570",
            "１２７。０．０．１：２６５７０　",
            " http://127.0.0.1:26570/ ",
            "http://127.0.0.1:26570/bridge/v1/",
        ] {
            assert_eq!(complete(typed).unwrap(), "http://127.0.0.1:26570/bridge/v1");
        }
        for typed in ["", "https://127.0.0.1/bridge/v1", "http://me:pw@127.0.0.1/bridge/v1"] {
            assert_eq!(complete(typed).unwrap_err().code, "invalid_endpoint");
        }
    }
}
