//! Zips that the host hands out, and the result bundles that it reads back.

use std::fs;
use std::io::{self, Cursor, Write};
use std::path::Path;

use serde_json::{Value, json};
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use crate::File;
use crate::files;
use crate::js::Thrown;
use crate::state::handles::Offer;
use crate::zotero::Zotero;

pub type Entry = (String, File);

pub fn json_entry(path: &str, value: &Value) -> Entry {
    (path.to_owned(), File::new(format!("{value:#}\n")))
}

fn zip(entries: &[Entry]) -> io::Result<Vec<u8>> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (path, file) in entries {
        zip.start_file(path, SimpleFileOptions::default())?;
        zip.write_all(file.bytes())?;
    }
    Ok(zip.finish()?.into_inner())
}

/// Registers a zip of `entries`, and says how to fetch it. `member` names its descriptor.
pub fn offer(
    zotero: &mut Zotero,
    name: &str,
    member: &str,
    entries: &[Entry],
) -> Result<Value, Thrown> {
    let bytes = zip(entries).map_err(|error| error.to_string())?;
    let offer = Offer::new("bridge-export", name, "application/zip", File::new(bytes));
    let file = files::register(zotero, offer);
    let id = file["fileId"].as_str().unwrap_or_default();
    Ok(json!({
        "mode": "bridge-download", member: file,
        "downloadCommand": format!("zotero-bridge file download {id} --output {name}"),
        "unpackHint": format!("Unzip {name}."),
    }))
}

/// A JSON entry of a folder or a `.zip` on this machine.
pub fn read_json(bundle: &Path, entry: &str) -> io::Result<Value> {
    if !bundle.is_absolute() {
        return Err(io::Error::other("the path is not absolute"));
    }
    if bundle.is_dir() {
        return Ok(serde_json::from_slice(&fs::read(bundle.join(entry))?)?);
    }
    let mut archive = ZipArchive::new(fs::File::open(bundle)?)?;
    Ok(serde_json::from_reader(archive.by_name(entry)?)?)
}
