//! The researcher's downloads: to a path from the native dialog, with progress, until cancelled.

use std::{
    collections::HashMap,
    io::{self, Read},
    ops::ControlFlow,
    sync::Arc,
};

use axum::body::Bytes;
use carrel_common::{
    Result,
    download::{self, Existing, Offered},
};
use futures_util::{
    StreamExt,
    stream::{AbortHandle, AbortRegistration, Abortable, BoxStream},
};
use parking_lot::Mutex;
use serde::Serialize;
use tokio::runtime::Handle;
use ts_rs::TS;

use super::offered_digest;
use crate::{Desk, Event, desk::blocking, window::Shell};

/// Progress is announced once for this many bytes.
const PROGRESS_STEP: u64 = 256 << 10;

/// Those under way, by the handle that was asked for.
#[derive(Default)]
pub struct Downloads(Mutex<HashMap<String, AbortHandle>>);

#[derive(Debug, Serialize, TS)]
pub struct SavedFile {
    pub path: String,
    /// Whether the host offered a checksum, which the bytes then matched.
    pub verified: bool,
}

impl Desk {
    /// Answers `None` if the dialog or the download was cancelled.
    pub(crate) async fn save_file(
        self: &Arc<Self>,
        handle: &str,
        shell: &impl Shell,
    ) -> Result<Option<SavedFile>> {
        let (abort, registration) = AbortHandle::new_pair();
        self.downloads.0.lock().insert(handle.to_owned(), abort.clone());
        let saved = self.fetch_to_file(handle, shell, registration).await;
        self.downloads.0.lock().remove(handle);
        saved.or_else(|error| if abort.is_aborted() { Ok(None) } else { Err(error) })
    }

    async fn fetch_to_file(
        self: &Arc<Self>,
        handle: &str,
        shell: &impl Shell,
        cancel: AbortRegistration,
    ) -> Result<Option<SavedFile>> {
        let offer = self.find_file(handle).await?;
        let Some(path) = shell.save_file("Save file", &offer.name).await else { return Ok(None) };
        let _noted = self.note_saving(&path);
        let response = self.open_file(&offer).await?;
        let offered =
            Offered { size: response.content_length(), sha256: offered_digest(&response) };
        let chunks = Abortable::new(response.bytes_stream().boxed(), cancel);
        let source = Arriving { chunks, rest: Bytes::new(), runtime: Handle::current() };
        let (desk, name, total) = (self.clone(), handle.to_owned(), offered.size);
        self.announce(Event::Transfer { name: name.clone(), done: 0, total });
        blocking(move || {
            let mut announced = 0;
            let progress = |done: u64| {
                if done - announced >= PROGRESS_STEP {
                    announced = done;
                    desk.announce(Event::Transfer { name: name.clone(), done, total });
                }
                ControlFlow::Continue(())
            };
            let saved = download::save(source, &path, &offered, Existing::Replace, progress)?;
            Ok(Some(SavedFile { path: path.display().to_string(), verified: saved.verified }))
        })
        .await
    }

    pub(crate) fn cancel_download(&self, handle: &str) {
        self.downloads.0.lock().get(handle).inspect(|download| download.abort());
    }
}

/// A response's body for a blocking thread. Cancelling wakes it even while the host is silent.
struct Arriving {
    chunks: Abortable<BoxStream<'static, reqwest::Result<Bytes>>>,
    rest: Bytes,
    runtime: Handle,
}

impl Read for Arriving {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while self.rest.is_empty() {
            match self.runtime.block_on(self.chunks.next()) {
                Some(chunk) => {
                    self.rest = chunk.map_err(|cause| io::Error::other(cause.without_url()))?
                }
                None if self.chunks.is_aborted() => {
                    return Err(io::Error::other("it was cancelled"));
                }
                None => return Ok(0),
            }
        }
        let part = self.rest.split_to(self.rest.len().min(buffer.len()));
        buffer[..part.len()].copy_from_slice(&part);
        Ok(part.len())
    }
}
