//! Files that cross the gateway: downloads and uploads.

use std::{
    ops::ControlFlow,
    path::{self, Path},
};

use carrel_common::{
    Error, Result, api,
    download::{self, Existing, Offered, Saved},
};
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use serde::Serialize;
use serde_json::Value;
use ureq::{Body, http::Response};

use crate::{
    app::{App, header_text},
    args::{Destination, Upload},
    input,
    output::Shown,
};

const UPLOAD_PATH: &str = "/bridge/v1/files/upload";
const NAME_HEADER: &str = "x-zotero-bridge-display-name";
const DIGEST_HEADER: &str = "x-zotero-bridge-sha256";

#[derive(Serialize)]
pub struct Downloaded {
    path: String,
    #[serde(flatten)]
    saved: Saved,
}

pub fn download(handle: &str, destination: &Destination, app: &App) -> Result<Downloaded> {
    destination.existing().check(&destination.output)?;
    let response = app.fetch(&with_query(api::DOWNLOAD_PATH, "handle", handle), true)?;
    Ok(Downloaded { saved: destination.save(response)?, path: destination.full_path() })
}

pub fn upload(upload: &Upload, app: &App) -> Result<Value> {
    let bytes = input::file(&upload.path)?;
    if bytes.is_empty() {
        let message = format!("{} is empty.", upload.path.display());
        return Err(Error::invalid("upload_empty", message, "Choose a file that has content."));
    }
    let own_name = upload.path.file_name().unwrap_or_default().to_string_lossy();
    let name = upload.display_name.as_deref().unwrap_or(&own_name);
    let implied = media_type(&upload.path).unwrap_or("application/octet-stream");
    let content_type = upload.content_type.as_deref().unwrap_or(implied);
    let headers = vec![("content-type", content_type), (NAME_HEADER, name)];
    app.post_bytes(UPLOAD_PATH, headers, &bytes)
}

/// Of a document, a picture or a bibliography, by the ending of its name.
pub fn media_type(file: &Path) -> Option<&'static str> {
    Some(match &*file.extension()?.to_str()?.to_lowercase() {
        "pdf" => "application/pdf",
        "epub" => "application/epub+zip",
        "djvu" => "image/vnd.djvu",
        "html" | "htm" => "text/html",
        "md" | "markdown" => "text/markdown",
        "txt" | "bib" | "bibtex" | "ris" | "tex" => "text/plain",
        "csv" => "text/csv",
        "tsv" => "text/tab-separated-values",
        "rtf" => "application/rtf",
        "doc" => "application/msword",
        "docx" => "application/vnd.openxmlformats-officedocument.wordprocessingml.document",
        "xlsx" => "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
        "pptx" => "application/vnd.openxmlformats-officedocument.presentationml.presentation",
        "odt" => "application/vnd.oasis.opendocument.text",
        "png" => "image/png",
        "jpg" | "jpeg" => "image/jpeg",
        "gif" => "image/gif",
        "svg" => "image/svg+xml",
        "tif" | "tiff" => "image/tiff",
        _ => return None,
    })
}

pub(super) fn with_query(path: &str, key: &str, value: &str) -> String {
    format!("{path}?{key}={}", utf8_percent_encode(value, NON_ALPHANUMERIC))
}

impl Destination {
    pub(super) fn existing(&self) -> Existing {
        if self.force { Existing::Replace } else { Existing::Keep }
    }

    pub(super) fn full_path(&self) -> String {
        path::absolute(&self.output).as_ref().unwrap_or(&self.output).display().to_string()
    }

    pub(super) fn save(&self, response: Response<Body>) -> Result<Saved> {
        let sha256 = header_text(&response, DIGEST_HEADER);
        let offered = Offered { size: response.body().content_length(), sha256 };
        let bytes = response.into_body().into_reader();
        download::save(
            bytes,
            &self.output,
            &offered,
            self.existing(),
            |_| ControlFlow::Continue(()),
        )
    }
}

impl Shown for Downloaded {
    fn text(&self) -> String {
        let Saved { size, sha256, verified } = &self.saved;
        let check = if *verified { "as the host said" } else { "not verified: none was offered" };
        format!("Saved {} ({size} bytes).\nSHA-256 {sha256}, {check}.", self.path)
    }
}
