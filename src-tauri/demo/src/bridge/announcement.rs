//! The file through which the add-on says where it listens and who it is.

use std::io::Write;
use std::path::Path;
use std::{fs, io};

use serde_json::{Value, json};

use crate::zotero::Zotero;

/// Writes it anew, provided that the add-on is running.
pub fn publish(zotero: &Zotero) -> io::Result<()> {
    let path = zotero.addon.announcement.as_ref().filter(|_| zotero.addon.listening);
    path.map_or(Ok(()), |path| write(zotero, path))
}

/// Says that Zotero has quit.
pub fn sign_off(zotero: &Zotero) -> io::Result<()> {
    own_file(zotero).map_or(Ok(()), |path| write(zotero, path))
}

pub fn withdraw(zotero: &Zotero) {
    if let Some(path) = own_file(zotero) {
        let _ = fs::remove_file(path);
    }
}

pub fn library(zotero: &Zotero) -> Value {
    json!({"key": zotero.library.user_key(), "folder": zotero.folder})
}

/// The file, unless another Zotero has taken it over.
fn own_file(zotero: &Zotero) -> Option<&Path> {
    let path = zotero.addon.announcement.as_deref()?;
    let announced: Value = serde_json::from_slice(&fs::read(path).ok()?).ok()?;
    (announced["publicKey"] == zotero.addon.public_key()).then_some(path)
}

fn write(zotero: &Zotero, path: &Path) -> io::Result<()> {
    let addon = &zotero.addon;
    let announcement = json!({
        "protocol": addon.versions.protocol, "addonVersion": addon.versions.addon,
        "zoteroVersion": addon.versions.zotero, "port": addon.listening.then_some(addon.port),
        "publicKey": addon.public_key(), "library": library(zotero),
        "pairedWith": addon.pairing.as_ref().map(|paired| &paired.public_key), "asks": addon.asks,
    });
    let (mut folder, mut file) = (fs::DirBuilder::new(), fs::File::options());
    #[cfg(unix)]
    {
        std::os::unix::fs::DirBuilderExt::mode(&mut folder, 0o700);
        std::os::unix::fs::OpenOptionsExt::mode(&mut file, 0o600);
    }
    if let Some(parent) = path.parent() {
        folder.recursive(true).create(parent)?;
    }
    let staged = path.with_extension("staged");
    let mut file = file.write(true).create(true).truncate(true).open(&staged)?;
    file.write_all(announcement.to_string().as_bytes())?;
    drop(file);
    fs::rename(staged, path)
}
