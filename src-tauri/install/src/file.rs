//! Reads and writes the user's text files, in the encoding that each came in.

use std::{
    fs,
    io::{self, Write},
    path::Path,
};

use carrel_common::{Error, Result, files, text};

/// `None` if there is no such file.
pub fn read(path: &Path) -> Result<Option<String>> {
    match fs::read(path) {
        Ok(bytes) => Ok(Some(text::decode(&bytes).map_err(|e| e.at(path.display()))?.into_owned())),
        Err(cause) if cause.kind() == io::ErrorKind::NotFound => Ok(None),
        Err(cause) => Err(Error::file("read", path, &cause)),
    }
}

/// Keeps the file's byte-order mark and permissions, and a link into the user's dotfiles.
pub fn replace(path: &Path, text: &str) -> io::Result<()> {
    let target = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    let wide = || [0xfeff].into_iter().chain(text.encode_utf16());
    let bytes: Vec<u8> = match fs::read(&target).unwrap_or_default()[..] {
        [0xef, 0xbb, 0xbf, ..] => format!("\u{feff}{text}").into(),
        [0xff, 0xfe, ..] => wide().flat_map(u16::to_le_bytes).collect(),
        [0xfe, 0xff, ..] => wide().flat_map(u16::to_be_bytes).collect(),
        _ => text.into(),
    };
    let mut file = files::stage(&target)?;
    file.write_all(&bytes)?;
    if let Ok(old) = target.metadata() {
        file.as_file().set_permissions(old.permissions())?;
    }
    file.as_file().sync_all()?;
    Ok(file.persist(target).map(drop)?)
}
