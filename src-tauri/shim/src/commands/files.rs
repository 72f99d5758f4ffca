//! Files that cross the gateway: downloads, uploads and exported evidence.

use std::{
    ops::ControlFlow,
    path::{self, Path},
};

use carrel_common::{
    Error, Result, api,
    download::{self, Existing, Offered, Saved},
    text,
};
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use ureq::{Body, http::Response};

use crate::{
    app::{App, header_text},
    args::{Destination, Upload},
    input,
    output::{Shown, one_line},
};

const UPLOAD_PATH: &str = "/bridge/v1/files/upload";
const NAME_HEADER: &str = "x-zotero-bridge-display-name";
const DIGEST_HEADER: &str = "x-zotero-bridge-sha256";
const MAX_TASK_BYTES: u64 = 64 << 20;
const TITLES_SHOWN: usize = 20;

#[derive(Serialize)]
pub struct Downloaded {
    path: String,
    #[serde(flatten)]
    saved: Saved,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Exported {
    path: String,
    size: u64,
    /// The public key. Null for an unsigned zip.
    signed_by: Option<String>,
    /// Null for a bundle that does not say.
    discloses: Option<Disclosure>,
}

/// The library content in a bundle, as its `task.json` lists it.
#[derive(Serialize, Deserialize)]
struct Disclosure {
    items: Vec<DisclosedItem>,
    others: Vec<String>,
}

#[derive(Serialize, Deserialize)]
struct DisclosedItem {
    title: String,
    parts: Vec<String>,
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
    let headers = vec![("content-type", &*upload.content_type), (NAME_HEADER, name)];
    app.post_bytes(UPLOAD_PATH, headers, &bytes)
}

pub fn export(source: &Path, destination: &Destination, app: &App) -> Result<Exported> {
    destination.existing().check(&destination.output)?;
    let path = destination.full_path();
    // No task's id holds a dot or a separator, so a mistyped path is reported as a path.
    let task = source.to_str().filter(|id| !id.contains(['.', '/', '\\']) && !source.exists());
    let Some(task) = task else {
        let Destination { output, force } = destination;
        let zip = carrel_evidence::export(source, output, None, *force, &|_| {})?;
        let discloses = Disclosure::of(output);
        return Ok(Exported { path, size: zip.size, signed_by: zip.public_key, discloses });
    };
    let response = app.fetch(&with_query(api::EXPORT_PATH, "task", task), false)?;
    let signed_by = header_text(&response, api::SIGNED_HEADER);
    let size = destination.save(response)?.size;
    Ok(Exported { path, size, signed_by, discloses: Disclosure::of(&destination.output) })
}

impl Disclosure {
    fn of(zip: &Path) -> Option<Self> {
        let task = carrel_evidence::read_artifact(zip, "task.json", MAX_TASK_BYTES).ok()?;
        Self::deserialize(&text::parse_json::<Value>(&task.bytes).ok()?["discloses"]).ok()
    }

    fn text(&self) -> String {
        let count = self.items.len();
        let mut lines = vec![format!(
            "Whoever gets it can read the request, the summary, the decisions, and content from {count} {}.",
            if count == 1 { "item" } else { "items" }
        )];
        let line = |item: &DisclosedItem| format!("{} ({})", item.title, item.parts.join(", "));
        let shown = self.items.iter().take(TITLES_SHOWN);
        lines.extend(shown.map(|item| format!("  {}", one_line(&line(item)))));
        if count > TITLES_SHOWN {
            lines.push(format!("  … and {} more; --json lists them.", count - TITLES_SHOWN));
        }
        if !self.others.is_empty() {
            lines.push("It also holds Zotero's answers to:".to_owned());
            lines.extend(self.others.iter().map(|other| format!("  {}", one_line(other))));
        }
        lines.join("\n")
    }
}

fn with_query(path: &str, key: &str, value: &str) -> String {
    format!("{path}?{key}={}", utf8_percent_encode(value, NON_ALPHANUMERIC))
}

impl Destination {
    fn existing(&self) -> Existing {
        if self.force { Existing::Replace } else { Existing::Keep }
    }

    fn full_path(&self) -> String {
        path::absolute(&self.output).as_ref().unwrap_or(&self.output).display().to_string()
    }

    fn save(&self, response: Response<Body>) -> Result<Saved> {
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

impl Shown for Exported {
    fn text(&self) -> String {
        let signature = match &self.signed_by {
            Some(key) => format!("Signed with the key {key}."),
            None => "It is unsigned.".to_owned(),
        };
        let disclosed = self.discloses.as_ref().map_or_else(
            || "It does not list what it discloses. Look through it before you share it.".into(),
            Disclosure::text,
        );
        format!("Saved {} ({} bytes).\n{signature}\n{disclosed}", self.path, self.size)
    }
}
