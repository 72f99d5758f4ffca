//! Issuing file handles, and the uploads and downloads that go through them.

use std::fs;
use std::path::Path;

use jiff::SignedDuration;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::{Value, json};

use crate::handler::{Call, Outcome, Step};
use crate::http::{Failure, Reply};
use crate::js::{self, Thrown};
use crate::library::normalise::pattern;
use crate::state::handles::{Handle, Offer};
use crate::zotero::Zotero;
use crate::{Dialect, File, Item, Request};

pub const UPLOAD_PATH: &str = "/files/upload";
pub const UPLOAD_LIMIT: usize = 16 << 20;
const BINARY: &str = "application/octet-stream";

const LIFETIME: SignedDuration = SignedDuration::from_mins(30);
const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'.').remove(b'-').remove(b'_').remove(b'~');

/// The plugin names a file that has no path `false`.
pub fn filename(attachment: &Item) -> &str {
    if attachment.file.is_some() { attachment.field("filename") } else { "false" }
}

/// Issues a new handle for an attachment. Before v2-B, even a link or a missing file gets one.
pub fn offer_attachment(zotero: &mut Zotero, attachment: &Item) -> Value {
    let tagged = zotero.dialect == Dialect::V2B;
    if tagged && attachment.file.is_none() {
        return json!({"mode": "unavailable", "file": null});
    }
    let parent = zotero.library.parent(attachment).unwrap_or(attachment);
    let owner = json!({
        "capability": "library.get_item_attachments",
        "itemKey": parent.key, "libraryId": attachment.library_id,
    });
    let offer = Offer {
        source_kind: "zotero-attachment",
        name: filename(attachment).to_owned(),
        content_type: if tagged { attachment.field("contentType") } else { BINARY }.to_owned(),
        file: attachment.file.clone(),
        attachment: Some(attachment.id),
        owner,
    };
    json!({"mode": "bridge-download", "file": register(zotero, offer)})
}

/// Returns the new handle's descriptor.
pub fn register(zotero: &mut Zotero, offer: Offer) -> Value {
    let id = format!("file-{}-{}", js::random_hex(8), js::random_hex(24));
    let now = zotero.now();
    let descriptor = js::defined(json!({
        "fileId": id, "sourceKind": offer.source_kind, "displayName": offer.name,
        "contentType": offer.content_type,
        "size": offer.file.as_ref().map(|file| file.bytes.len()),
        "sha256": offer.file.as_ref().map(File::sha256),
        "createdAt": js::iso(now), "expiresAt": js::iso(now + LIFETIME), "owner": offer.owner,
    }));
    let handle = Handle { offer, descriptor: descriptor.clone(), expires: now + LIFETIME };
    zotero.memory.handles.insert(id, handle);
    descriptor
}

fn refusal(status: u16, code: &'static str, message: &str, id: &str, more: Value) -> Failure {
    Failure::new(status, code, "not_found", message).details(js::merge(json!({"fileId": id}), more))
}

/// An expired handle is reported as such once, and is unknown from then on.
fn look_up(zotero: &mut Zotero, id: &str) -> Result<Offer, Failure> {
    let refuse = |status, code, message| Err(refusal(status, code, message, id, Value::Null));
    if !pattern!("^file-[A-Za-z0-9-]+$").is_match(id) {
        return refuse(400, "invalid_file_id", "File id must be an opaque Host Bridge file handle");
    }
    match zotero.memory.handles.get(id) {
        None => refuse(404, "file_not_found", "File handle was not found"),
        Some(handle) if handle.expires > zotero.now() => Ok(handle.offer.clone()),
        Some(_) => {
            zotero.memory.handles.remove(id);
            refuse(410, "file_handle_expired", "File handle has expired")
        }
    }
}

pub fn download(zotero: &mut Zotero, call: &Call) -> Outcome {
    let offer = look_up(zotero, &call.id)?;
    let unavailable = |message, more| refusal(404, "file_unavailable", message, &call.id, more);
    let current = match offer.attachment {
        Some(id) => zotero.library.by_id(id).and_then(|attachment| attachment.file.as_ref()),
        None => offer.file.as_ref(),
    };
    let Some(file) = current else {
        let cause = json!({"message": "binary file path does not exist"});
        return Err(unavailable("Registered file is no longer available", cause));
    };
    let offered = offer.file.as_ref().unwrap_or(file);
    if offered.bytes.len() != file.bytes.len() {
        let sizes = json!({"bytesExpected": offered.bytes.len(), "bytesActual": file.bytes.len()});
        return Err(unavailable("Registered file size no longer matches the file bytes", sizes));
    }
    if offered.sha256() != file.sha256() {
        let digests = json!({"sha256Expected": offered.sha256(), "sha256Actual": file.sha256()});
        return Err(unavailable(
            "Registered file checksum no longer matches the file bytes",
            digests,
        ));
    }
    let headers = vec![
        ("content-type", offer.content_type.clone()),
        ("x-zotero-bridge-sha256", file.sha256().to_owned()),
        ("content-disposition", disposition(&offer.name)),
    ];
    Ok(Step::Reply(Reply { status: 200, headers, body: file.bytes.clone() }))
}

fn disposition(name: &str) -> String {
    let plain = name.replace(|c: char| !matches!(c, ' '..='~') || matches!(c, '"' | '\\'), "_");
    format!(
        "attachment; filename=\"{plain}\"; filename*=UTF-8''{}",
        utf8_percent_encode(name, ESCAPED)
    )
}

pub fn is_upload(dialect: Dialect, request: &Request) -> bool {
    !dialect.is_early() && request.route().strip_prefix(dialect.prefix()) == Some(UPLOAD_PATH)
}

/// A name in the header is read as Latin-1, so one sent as UTF-8 comes back garbled.
pub fn upload(zotero: &mut Zotero, call: &Call) -> Outcome {
    let request = call.request;
    if request.body.is_empty() {
        return Err(Failure::invalid("upload_empty", "The upload is empty"));
    }
    let name = request.header("x-zotero-bridge-display-name");
    let name = name.or(call.query["displayName"].as_str()).unwrap_or("upload.bin");
    let content_type = request.header("content-type").unwrap_or(BINARY);
    let offer = Offer::new("bridge-upload", name, content_type, File::new(request.body.clone()));
    Step::ok(json!({"file": register(zotero, offer)}))
}

pub struct Upload {
    pub name: String,
    /// Of the plugin's temporary copy.
    pub filename: String,
    pub content_type: String,
    pub file: File,
}

/// Only an upload can be attached, and not a handle that a listing issued.
pub fn uploaded(zotero: &Zotero, id: &str) -> Result<Upload, Thrown> {
    let handle = zotero.memory.handles.get(id).ok_or("File handle was not found")?;
    match handle.offer.clone() {
        _ if handle.expires <= zotero.now() => Err("File handle has expired".to_owned()),
        Offer { source_kind: "bridge-upload", name, content_type, file: Some(file), .. } => {
            Ok(Upload { filename: format!("{id}-{name}"), name, content_type, file })
        }
        _ => Err("File handle is not an upload".to_owned()),
    }
}

/// Uses a handle up, and returns its descriptor.
pub fn consume(zotero: &mut Zotero, id: &str) -> Option<Value> {
    zotero.memory.handles.remove(id).map(|handle| handle.descriptor)
}

/// Writes where a caller says, as a few of the plugin's "reads" do, with no prompt. A relative path
/// would mean Zotero's own working folder, so the demo refuses it.
pub fn write_out(path: &Path, bytes: &[u8], input: &Value) -> Result<(), Thrown> {
    let folder = path.parent().filter(|_| path.is_absolute()).ok_or("the path is not absolute")?;
    if path.exists() && input["overwrite"] != true {
        return Err(format!("output exists: {}", path.display()));
    }
    fs::create_dir_all(folder).and_then(|()| fs::write(path, bytes)).map_err(|why| why.to_string())
}
