//! Reads the Bridge's envelope, and words the host's failures for people.

use std::{borrow::Cow, sync::LazyLock};

use bytes::Bytes;
use carrel_common::{Category, Error, Result, text};
use regex::bytes::{Captures, Regex};
use serde::Deserialize;
use serde_json::{Value, json};

#[derive(Debug, Clone)]
pub struct Reply {
    pub status: u16,
    pub body: Value,
}

impl Reply {
    /// The envelope's `result`.
    pub fn result(mut self) -> Result<Value> {
        match self.body["status"].as_str() {
            Some("ok") if self.status < 400 => Ok(self.body["result"].take()),
            Some("error") => Err(host_error(self.status, &self.body["error"])),
            _ => Err(not_a_bridge()),
        }
    }

    /// A capability's payload.
    pub fn data(self) -> Result<Value> {
        let mut data = self.result()?.get_mut("data").map(Value::take).unwrap_or_default();
        mend_chunk(&mut data);
        Ok(data)
    }
}

/// Parses a host's JSON. Hosts cut text by UTF-16 units, so a string can hold half of a surrogate
/// pair, which Rust cannot. That half becomes U+FFFD.
pub fn parse_lenient(bytes: &[u8]) -> Option<Value> {
    static ESCAPE: LazyLock<Regex> = LazyLock::new(|| {
        let pattern =
            r"(?i-u)\\ud[89ab][0-9a-f]{2}\\ud[c-f][0-9a-f]{2}|(?<lone>\\ud[89a-f][0-9a-f]{2})|\\\\";
        Regex::new(pattern).expect("a valid pattern")
    });
    serde_json::from_slice(bytes).ok().or_else(|| {
        let mended = ESCAPE.replace_all(bytes, |escape: &Captures| match escape.name("lone") {
            Some(_) => br"\ufffd".to_vec(),
            None => escape[0].to_vec(),
        });
        serde_json::from_slice(&mended).ok()
    })
}

/// Hosts describe their token by its first and last characters, in more than one of their answers.
pub(super) fn without_token_parts(bytes: Bytes) -> Bytes {
    static MASKED: LazyLock<Regex> = LazyLock::new(|| {
        // Also inside a stored answer, where each quotation mark is escaped.
        Regex::new(r#"(?i-u)(tokenmasked\\*"\s*:\s*\\*")[^"\\]+"#).expect("a valid pattern")
    });
    match MASKED.replace_all(&bytes, &b"$1"[..]) {
        Cow::Owned(blanked) => blanked.into(),
        Cow::Borrowed(_) => bytes,
    }
}

/// Ends a chunk of text before a split character, so that the next chunk starts with all of it.
fn mend_chunk(data: &mut Value) {
    if data["hasMore"] == true
        && let Some(next) = data["nextOffset"].as_u64()
        && let Some(whole) = data["content"].as_str().and_then(|text| text.strip_suffix('\u{fffd}'))
        && !whole.is_empty()
    {
        data["content"] = json!(whole);
        data["nextOffset"] = json!(next.saturating_sub(1));
    }
}

pub(super) fn not_a_bridge() -> Error {
    Error::new(
        Category::Protocol,
        "not_a_bridge",
        text!("host-program-address-not-zotero"),
        text!("host-check-endpoint-zotero-agents"),
    )
}

pub(super) fn wrong_token() -> Error {
    Error::new(
        Category::Auth,
        "host_token_refused",
        text!("host-zotero-refused-carrel-token"),
        text!("host-copy-host-bridge-token"),
    )
}

fn host_error(status: u16, error: &Value) -> Error {
    let code = error["code"].as_str().unwrap_or("host_error");
    let message =
        error["details"]["message"].as_str().or(error["message"].as_str()).unwrap_or(code);
    if status == 401 {
        return wrong_token();
    }
    if message.contains("UnloadedDataException") {
        return Error::new(
            Category::Capability,
            "library_not_loaded",
            text!("host-zotero-not-loaded-library"),
            text!("host-click-library-zotero-left"),
        );
    }
    if code == "permission_denied" {
        return Error::new(
            Category::Permission,
            code,
            text!("host-zotero-own-prompt-denied"),
            text!("host-go-ahead-apply-again"),
        );
    }
    let category = match Category::deserialize(&error["category"]) {
        Ok(Category::Protocol) | Err(_) if code.starts_with("file_") => Category::Download,
        Ok(Category::Protocol) | Err(_)
            if code.ends_with("run_not_found") || code == "workflow_not_found" =>
        {
            Category::Workflow
        }
        category => category.unwrap_or(Category::Protocol),
    };
    let hint = match code {
        "capability_not_found" | "not_found" => {
            text!("host-version-zotero-agents-plugin")
        }
        "file_not_found" | "file_handle_expired" => text!("host-list-file-owner-again"),
        _ => text!("host-check-input-carrel-call"),
    };
    Error::new(category, code, text!("host-zotero-answered", message), hint)
        .with_details(json!({"status": status, "violations": error["details"]["violations"]}))
}

/// A failure that the host reports inside HTTP 200.
pub(crate) fn refusal(error: &Value) -> Error {
    let said = error["message"].as_str().or(error["code"].as_str()).unwrap_or("no reason given");
    let said = said.trim_start_matches("Error: ").trim_end_matches('.');
    if said.contains("Cannot edit") {
        let message = text!("host-library-read-only-zotero", message = said);
        return Error::new(
            Category::Capability,
            "library_read_only",
            message,
            text!("host-ask-group-owner-write"),
        );
    }
    Error::new(
        Category::Capability,
        "host_refused",
        text!("host-zotero-refused", message = said),
        text!("host-correct-change-propose-again"),
    )
}

/// The entries of a list that is a bare array in early hosts, and under one of `keys` in later ones.
pub(crate) fn entries<'a>(
    list: &'a Value,
    keys: &[&str],
) -> impl Iterator<Item = &'a Value> + use<'a> {
    list.as_array()
        .or_else(|| keys.iter().find_map(|key| list[key].as_array()))
        .into_iter()
        .flatten()
}

/// Hosts report a missing object as a general failure, with only the text to tell.
pub(crate) fn is_not_found(error: &Error) -> bool {
    matches!(error.code.as_str(), "item_not_found" | "collection_not_found")
        || (error.code == "capability_failed" && error.message.to_lowercase().contains("not found"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_chunk_that_ends_in_half_an_emoji_is_read_up_to_it() {
        let bytes = br#"{"status":"ok","result":{"data":{"content":"\\ud83c \ud83c\udf31 \ud83c","hasMore":true,"nextOffset":11}}}"#;
        let data = Reply { status: 200, body: parse_lenient(bytes).unwrap() }.data().unwrap();
        assert_eq!(data["content"], "\\ud83c 🌱 ");
        assert_eq!(data["nextOffset"], 10);
    }
}
