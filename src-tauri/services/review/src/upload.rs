//! Keeps the bytes of uploads. A host forgets an upload after 30 minutes, and a review can take longer.

use std::path::PathBuf;

use axum::body::Bytes;
use carrel_common::{Category, Error, Result, files};
use carrel_evidence::safe_file_name;
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use reqwest::Method;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::{
    Desk,
    bridge::{Bridge, Outgoing},
    ids,
};

#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Upload {
    pub name: String,
    pub content_type: String,
    pub size: u64,
    pub sha256: String,
}

impl Upload {
    pub fn described(self, name: Option<String>, content_type: Option<String>) -> Self {
        let given = |text: Option<String>| text.filter(|text| !text.trim().is_empty());
        Self {
            name: given(name).unwrap_or(self.name),
            content_type: given(content_type).unwrap_or(self.content_type),
            ..self
        }
    }

    /// The host names a file after the upload. It reads a header as Latin-1, but a query as UTF-8.
    fn request(&self, body: Bytes) -> Outgoing {
        let name = safe_file_name(&self.name);
        let mut request = Outgoing { body, ..Outgoing::new(Method::POST, "/files/upload", None) };
        if name.is_ascii() {
            request = request.with_header("x-zotero-bridge-display-name", &name);
        } else {
            request.path +=
                &format!("?displayName={}", utf8_percent_encode(&name, NON_ALPHANUMERIC));
        }
        request
            .with_header("content-type", &self.content_type)
            .with_operation_id(&ids::new("carrel"))
    }

    async fn send(&self, bridge: &Bridge, body: Bytes) -> Result<(String, Value)> {
        let result = match bridge.fetch(&self.request(body)).await?.result() {
            // Plugin 0.5.6 takes the route for the download of a file called "upload".
            Err(error) if error.code == "method_not_allowed" => {
                return Err(Error::new(
                    Category::Capability,
                    "host_lacks_operation",
                    "This Zotero's Host Bridge cannot take uploads.",
                    "Attach the file in Zotero, or update the Zotero Agents plugin.",
                ));
            }
            result => result?,
        };
        let file_id = result["file"]["fileId"].as_str().ok_or_else(|| {
            Error::new(
                Category::Protocol,
                "upload_failed",
                "Zotero took the upload but gave no handle for it.",
                "Try again.",
            )
        })?;
        Ok((file_id.to_owned(), result))
    }
}

impl Desk {
    fn upload_file(&self, upload: &Upload) -> PathBuf {
        self.world.home.uploads_dir().join(&upload.sha256)
    }

    /// Passes an upload to the host and keeps a copy. Answers the host's result.
    pub async fn take_upload(
        &self,
        name: String,
        content_type: String,
        body: Bytes,
    ) -> Result<(Upload, Value)> {
        let upload =
            Upload { name, content_type, size: body.len() as u64, sha256: ids::digest(&body) };
        let (file_id, result) =
            upload.send(&self.connections.active().bridge, body.clone()).await?;
        files::write_atomic(&self.upload_file(&upload), &body)?;
        self.ledger.add_upload(&file_id, &upload)?;
        Ok((upload, result))
    }

    pub(super) fn upload(&self, file_id: &str) -> Result<Upload> {
        self.ledger.upload(file_id)?.filter(|upload| self.upload_file(upload).exists()).ok_or_else(
            || {
                Error::invalid(
                    "upload_not_found",
                    format!(
                        "{} is not a file that was uploaded through Carrel.",
                        crate::words::quote(file_id)
                    ),
                    "Run `carrel upload PATH`, and use the fileId that it gives.",
                )
            },
        )
    }

    /// A fresh handle for the bytes that were reviewed.
    pub(super) async fn upload_again(&self, bridge: &Bridge, upload: &Upload) -> Result<String> {
        let path = self.upload_file(upload);
        let bytes =
            tokio::fs::read(&path).await.map_err(|cause| Error::file("read", &path, &cause))?;
        Ok(upload.send(bridge, bytes.into()).await?.0)
    }
}
