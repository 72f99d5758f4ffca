//! The file in which the add-on says where it listens. Carrel follows it, and probes no port.

use std::{
    fs, io,
    path::{Path, PathBuf},
};

use carrel_common::{Error, Result, text::parse_json};
use carrel_model::LibraryIdentity;
use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Announcement {
    pub protocol: u32,
    pub addon_version: String,
    pub zotero_version: String,
    /// `None` once Zotero has quit.
    pub port: Option<u16>,
    pub public_key: String,
    pub library: AnnouncedLibrary,
    /// The public key of the Carrel that it takes plans from.
    pub paired_with: Option<String>,
    /// Zotero asks before each plan as well.
    pub asks: bool,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct AnnouncedLibrary {
    pub key: String,
    pub folder: String,
}

impl Announcement {
    pub fn usual_file() -> Option<PathBuf> {
        Some(dirs::data_local_dir()?.join("carrel-bridge").join("bridge.json"))
    }

    /// `None` where the add-on is not installed.
    pub fn read(path: &Path) -> Result<Option<Self>> {
        match fs::read(path) {
            Ok(bytes) => parse_json(&bytes).map(Some).map_err(|error| error.at(path.display())),
            Err(cause) if cause.kind() == io::ErrorKind::NotFound => Ok(None),
            Err(cause) => Err(Error::file("read", path, &cause)),
        }
    }

    pub fn identity(&self) -> LibraryIdentity {
        LibraryIdentity { key: self.library.key.clone(), place: self.library.folder.clone() }
    }
}
