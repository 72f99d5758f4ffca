//! Sends a write, and sorts what the plugin says about it. Most failures arrive inside HTTP 200.

use bytes::Bytes;
use carrel_common::{Category, Error, Result, catalog::Dialect, text};
use carrel_evidence::safe_file_name;
use carrel_model::{HeldRequest, Ref, Upload, ids};
use hyper::Method;
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use serde::Deserialize;
use serde_json::{Value, json};

use super::{Link, Outgoing, Plugin, Reply, reply::refusal};
use crate::{Accepted, Delivery, Made, needs_bridge};

impl Plugin {
    pub(super) async fn deliver(&self, link: &Link, request: &Outgoing) -> Delivery {
        self.send(link, request).await.map_or_else(Delivery::from, sort)
    }

    /// The stored outcome of a write whose answer was lost, on hosts that keep receipts.
    pub(super) async fn receipt(&self, dialect: Dialect, id: &str) -> Option<Delivery> {
        if dialect == Dialect::V1Early {
            return None;
        }
        if dialect == Dialect::V2B
            && let Ok(mut stored) =
                self.read("mutation.get_operation", &json!({"operationId": id})).await
            && stored["state"] == "settled"
        {
            return Some(sort_data(stored["result"].take()));
        }
        let mut receipt =
            self.fetch(&Outgoing::get(format!("/operations/{id}"))).await.ok()?.result().ok()?;
        let status = u16::deserialize(&receipt["response"]["status"]).ok()?;
        let body = match receipt["response"]["body"].take() {
            Value::String(text) => serde_json::from_str(&text).ok()?,
            body => body,
        };
        Some(sort(Reply { status, body }))
    }

    /// Answers the host's handle for the bytes, and its whole result.
    pub async fn upload(&self, upload: &Upload, body: Bytes) -> Result<(String, Value)> {
        // The host names a file after the upload. It reads a header as Latin-1, but a query as UTF-8.
        let name = safe_file_name(&upload.name);
        let mut request = Outgoing { body, ..Outgoing::new(Method::POST, "/files/upload", None) };
        if name.is_ascii() {
            request = request.with_header("x-zotero-bridge-display-name", &name);
        } else {
            request.path +=
                &format!("?displayName={}", utf8_percent_encode(&name, NON_ALPHANUMERIC));
        }
        let request = request
            .with_header("content-type", &upload.content_type)
            .with_operation_id(&ids::new("carrel"));
        let result = match self.fetch(&request).await?.result() {
            // Plugin 0.5.6 takes the route for the download of a file called "upload".
            Err(error) if error.code == "method_not_allowed" => {
                return Err(needs_bridge(text!("hosts-take-uploads")));
            }
            result => result?,
        };
        let file_id = result["file"]["fileId"].as_str().ok_or_else(|| {
            Error::new(
                Category::Protocol,
                "upload_failed",
                text!("apply-zotero-took-upload-but"),
                text!("host-try-again"),
            )
        })?;
        Ok((file_id.to_owned(), result))
    }
}

pub(super) fn held(request: &HeldRequest, id: &str) -> Result<Outgoing> {
    let method = request.method.parse().map_err(Error::internal)?;
    let outgoing =
        Outgoing::new(method, request.path.clone(), request.body.as_ref()).with_operation_id(id);
    Ok(if request.remote {
        outgoing.with_header("x-zotero-bridge-connection-mode", "remote")
    } else {
        outgoing
    })
}

fn sort(reply: Reply) -> Delivery {
    let status = reply.status;
    match reply.result() {
        Ok(mut result) if result.get("capability").is_some() => sort_data(result["data"].take()),
        Ok(result) => accepted(result),
        Err(cause) if cause.category == Category::Permission => {
            Delivery::TurnedAway { cause, blamed: None }
        }
        Err(error) if status >= 500 => Delivery::Unclear(error),
        Err(cause) if matches!(cause.category, Category::Connection | Category::Auth) => {
            Delivery::TurnedAway { cause, blamed: None }
        }
        Err(error) => Delivery::Failed(error),
    }
}

fn sort_data(data: Value) -> Delivery {
    match data["outcome"].as_str() {
        Some("failed" | "canceled") => Delivery::Failed(refusal(&data["attempt"]["error"])),
        Some("unknown" | "repair_required") => {
            Delivery::Unclear(refusal(&data["attempt"]["error"]))
        }
        _ if data["ok"] == false => Delivery::Failed(refusal(&data["error"])),
        _ if data["result"]["ingest"]["status"] == "failed" => {
            Delivery::Failed(refusal(&data["result"]["ingest"]["error"]))
        }
        _ => accepted(data),
    }
}

/// Takes from an answer what only it can tell: the thing made, and failures beside the main write.
fn accepted(answer: Value) -> Delivery {
    let result = &answer["result"];
    let ingest = &result["ingest"];
    let places = [
        &ingest["item"],
        &result["notes"][0],
        &result["note"],
        &result["attachments"][0],
        &result["attachment"],
        &result["item"],
        &result["collection"],
    ];
    let exists = ingest["status"] == "existing" || result["itemOutcome"] == "existing";
    let made =
        places.into_iter().find_map(Ref::of).map(if exists { Made::Existing } else { Made::New });
    let mut extras = result["enrichment"].as_array().into_iter().flatten();
    let problem = match answer["summary"]["failed"].as_u64() {
        Some(n @ 1..) => Some(text!("apply-zotero-could-not-apply", n)),
        _ if ingest["attachmentStatus"] == "failed"
            || extras.any(|it| it["outcome"] == "failed") =>
        {
            Some(text!("apply-paper-library-but-zotero"))
        }
        _ => None,
    };
    Delivery::Accepted(Accepted { answer, made, problem })
}
