//! Files from the host: streamed to an agent and noted in its task, or saved by the researcher.

mod save;
mod shelf;
mod source;

use std::{collections::HashMap, sync::Arc};

use bytes::Bytes;
use carrel_common::{Result, api::Artifact, catalog};
use carrel_connections::Connections;
use carrel_evidence::safe_file_name;
use carrel_hosts::Response;
use carrel_ledger::Ledger;
use carrel_model::{Caller, Events};
use carrel_review::Observer;
use carrel_tasks::{Answer, Recorder};
use futures_util::{Stream, StreamExt, stream::AbortHandle};
use http_body_util::BodyExt;
use hyper::body::Body;
use parking_lot::Mutex;
use serde_json::json;
use sha2::{Digest, Sha256};

pub use self::{
    save::SavedFile,
    shelf::{Products, TaskFiles},
    source::Offer,
};

pub const SHA256_HEADER: &str = "x-zotero-bridge-sha256";

pub struct Files {
    ledger: Arc<Ledger>,
    connections: Arc<Connections>,
    recorder: Arc<Recorder>,
    events: Events,
    /// The researcher's downloads that are under way, by the handle that was asked for.
    downloads: Mutex<HashMap<String, AbortHandle>>,
}

impl Files {
    pub fn new(
        ledger: Arc<Ledger>,
        connections: Arc<Connections>,
        recorder: Arc<Recorder>,
        events: Events,
    ) -> Arc<Self> {
        Arc::new(Self { ledger, connections, recorder, events, downloads: Mutex::default() })
    }

    /// The file's name, and the host's answer that holds it.
    pub async fn open_download(&self, caller: &Caller, handle: &str) -> Result<(String, Response)> {
        let opened = async {
            let offer = self
                .find_in(&self.connections.get(&caller.connection)?.link().await?.host, handle)
                .await?;
            let response = self.open_file(&offer).await?;
            Ok::<_, carrel_common::Error>((offer.name, response))
        };
        let opened = opened.await;
        if let Err(error) = &opened {
            let (operation, input) = (catalog::find("file.download")?, json!({"fileId": handle}));
            self.recorder.observe(caller, operation, input, Answer::Failure(error.clone()));
        }
        opened
    }

    /// The name that the host gave with a handle.
    pub async fn name_of_file(&self, file_id: &str) -> Result<String> {
        Ok(safe_file_name(
            self.recorder.about_handle(file_id).await?["displayName"].as_str().unwrap_or(file_id),
        ))
    }

    /// The file's bytes, in constant memory. Before the last of them goes out, the file is among its task's artifacts.
    pub fn stream_download(
        &self,
        caller: Caller,
        name: String,
        response: Response,
    ) -> impl Stream<Item = hyper::Result<Bytes>> + use<> {
        let recorder = self.recorder.clone();
        let offered = offered_digest(&response);
        let (total, mut size, mut hasher) = (offered_size(&response), 0, Sha256::new());
        let mut count = move |chunk: &[u8]| {
            hasher.update(chunk);
            size += chunk.len() as u64;
            if Some(size) != total {
                return;
            }
            let sha256 = hex::encode(hasher.finalize_reset());
            if offered.as_ref().is_none_or(|offered| *offered == sha256) {
                let file =
                    Artifact { name: name.clone(), size, sha256, verified: offered.is_some() };
                recorder.note_artifact(&caller.task, &file);
                if let Ok(operation) = catalog::find("file.download") {
                    recorder.observe(
                        &caller,
                        operation,
                        json!({"name": name}),
                        Answer::Data(json!(file)),
                    );
                }
            }
        };
        if total == Some(0) {
            count(&[]);
        }
        response
            .into_data_stream()
            .inspect(move |chunk| chunk.iter().for_each(|chunk| count(chunk)))
    }
}

fn offered_size(response: &Response) -> Option<u64> {
    response.size_hint().exact()
}

fn offered_digest(response: &Response) -> Option<String> {
    let header = response.headers().get(SHA256_HEADER)?.to_str().ok()?.to_lowercase();
    Some(header.trim().trim_start_matches("sha256:").to_owned()).filter(|digest| !digest.is_empty())
}
