//! The researcher's downloads: to a path from the native dialog, with progress, until cancelled.

use std::{
    io::{self, Read},
    ops::ControlFlow,
    path::PathBuf,
};

use bytes::Bytes;
use carrel_common::{
    Result,
    download::{self, Existing, Offered},
    text,
};
use carrel_model::{Event, blocking};
use futures_util::{
    StreamExt,
    stream::{AbortHandle, AbortRegistration, Abortable, BoxStream},
};
use http_body_util::BodyExt;
use serde::Serialize;
use tokio::runtime::Handle;
use ts_rs::TS;

use crate::{Files, Offer, offered_digest, offered_size};

/// Progress is announced once for this many bytes.
const PROGRESS_STEP: u64 = 256 << 10;

#[derive(Debug, Serialize, TS)]
pub struct SavedFile {
    pub path: String,
    /// Whether the host offered a checksum, which the bytes then matched.
    pub verified: bool,
}

impl Files {
    /// Saves what [`Files::find_file`] found for `handle`. Answers `None` if the download was cancelled.
    pub async fn save_file(
        &self,
        handle: &str,
        offer: &Offer,
        path: PathBuf,
    ) -> Result<Option<SavedFile>> {
        let (abort, registration) = AbortHandle::new_pair();
        self.downloads.lock().insert(handle.to_owned(), abort.clone());
        let saved = self.fetch_to_file(handle, offer, path, registration).await;
        self.downloads.lock().remove(handle);
        saved.or_else(|error| if abort.is_aborted() { Ok(None) } else { Err(error) })
    }

    async fn fetch_to_file(
        &self,
        handle: &str,
        offer: &Offer,
        path: PathBuf,
        cancel: AbortRegistration,
    ) -> Result<Option<SavedFile>> {
        let response = self.open_file(offer).await?;
        let offered = Offered { size: offered_size(&response), sha256: offered_digest(&response) };
        let chunks = Abortable::new(response.into_data_stream().boxed(), cancel);
        let source = Arriving { chunks, rest: Bytes::new(), runtime: Handle::current() };
        let (events, name, total) = (self.events.clone(), handle.to_owned(), offered.size);
        events.announce(Event::Transfer { name: name.clone(), done: 0, total });
        blocking(move || {
            let mut announced = 0;
            let progress = |done: u64| {
                if done - announced >= PROGRESS_STEP {
                    announced = done;
                    events.announce(Event::Transfer { name: name.clone(), done, total });
                }
                ControlFlow::Continue(())
            };
            let saved = download::save(source, &path, &offered, Existing::Replace, progress)?;
            Ok(Some(SavedFile { path: path.display().to_string(), verified: saved.verified }))
        })
        .await
    }

    pub fn cancel_download(&self, handle: &str) {
        self.downloads.lock().get(handle).inspect(|download| download.abort());
    }
}

/// A response's body for a blocking thread. Cancelling wakes it even while the host is silent.
struct Arriving {
    chunks: Abortable<BoxStream<'static, hyper::Result<Bytes>>>,
    rest: Bytes,
    runtime: Handle,
}

impl Read for Arriving {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while self.rest.is_empty() {
            match self.runtime.block_on(self.chunks.next()) {
                Some(chunk) => self.rest = chunk.map_err(io::Error::other)?,
                None if self.chunks.is_aborted() => {
                    return Err(io::Error::other(text!("file-cancelled").to_string()));
                }
                None => return Ok(0),
            }
        }
        let part = self.rest.split_to(self.rest.len().min(buffer.len()));
        buffer[..part.len()].copy_from_slice(&part);
        Ok(part.len())
    }
}
