//! Downloads from the host, noted in their task as they pass.

use std::sync::Arc;

use axum::body::Bytes;
use carrel_common::{Error, Result, api::Artifact, catalog};
use futures_util::{Stream, StreamExt};
use reqwest::Response;
use serde_json::json;
use sha2::{Digest, Sha256};

use crate::{
    Caller, Desk, Event,
    bridge::{Bridge, Outgoing},
    tasks::Answer,
};

pub const SHA256_HEADER: &str = "x-zotero-bridge-sha256";

impl Desk {
    /// The host's answer to a request for a file, once it is known to be the file.
    pub(crate) async fn open_download(&self, caller: &Caller, handle: &str) -> Result<Response> {
        let (operation, input) = (catalog::find("file.download")?, json!({"fileId": handle}));
        let opened = async {
            self.check_handles(operation, &input)?;
            let response = self
                .connections
                .active()
                .bridge
                .open(&Outgoing::get(operation.request(&input)?.path))
                .await?;
            if response.status() == 200 {
                return Ok(response);
            }
            Err(Bridge::reply(response)
                .await?
                .result()
                .err()
                .unwrap_or_else(|| Error::internal("the host sent no file")))
        };
        let opened = opened.await;
        if let Err(error) = &opened {
            self.observe(caller, operation, input, Answer::Failure(error.clone()));
        }
        opened
    }

    /// The file's bytes, in constant memory. Before the last of them goes out, the file is among its task's artifacts.
    pub(crate) fn stream_download(
        self: Arc<Self>,
        task: String,
        handle: &str,
        response: Response,
    ) -> impl Stream<Item = reqwest::Result<Bytes>> + use<> {
        let known = self.ledger.handles_like(handle).unwrap_or_default();
        let name = known
            .iter()
            .find_map(|(_, about)| about["displayName"].as_str())
            .unwrap_or(handle)
            .to_owned();
        let offered = response
            .headers()
            .get(SHA256_HEADER)
            .and_then(|digest| digest.to_str().ok())
            .map(str::to_lowercase);
        let (total, mut size, mut hasher) = (response.content_length(), 0, Sha256::new());
        response.bytes_stream().inspect(move |chunk| {
            let Ok(chunk) = chunk else { return };
            hasher.update(chunk);
            size += chunk.len() as u64;
            if Some(size) == total {
                let sha256 = hex::encode(hasher.finalize_reset());
                let verified = offered
                    .as_deref()
                    .map(|offered| offered.trim_start_matches("sha256:") == sha256);
                if verified != Some(false) {
                    self.note_artifact(
                        &task,
                        &Artifact {
                            name: name.clone(),
                            size,
                            sha256,
                            verified: verified.is_some(),
                        },
                    );
                }
            }
        })
    }

    pub(crate) fn note_artifact(&self, task: &str, artifact: &Artifact) {
        match self.ledger.add_artifact(task, artifact) {
            Ok(()) => self.announce(Event::Tasks),
            Err(error) => tracing::error!(%error, "a file was not recorded"),
        }
    }
}
