//! Carrel Bridge, the Zotero add-on, as the file that Zotero installs. Its source is in `xpi/`.

use std::io::{Cursor, Write};

use zip::result::ZipResult;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, DateTime, System, ZipWriter};

/// The add-on's version.
pub const VERSION: &str = env!("ADDON_VERSION");
/// The wire protocol that it speaks.
pub const PROTOCOL: u32 = 1;
/// The oldest Zotero that installs it, such as `9.0`.
pub const OLDEST_ZOTERO: &str = env!("OLDEST_ZOTERO");
/// The newest Zotero that installs it, such as `10.0.*`.
pub const NEWEST_ZOTERO: &str = env!("NEWEST_ZOTERO");

const FILES: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/files.rs"));

/// The package, byte for byte the same on every call and platform.
pub fn xpi() -> Vec<u8> {
    pack().expect("writing to memory cannot fail")
}

fn pack() -> ZipResult<Vec<u8>> {
    let options = SimpleFileOptions::default()
        .compression_method(CompressionMethod::Stored)
        .last_modified_time(DateTime::default())
        .system(System::Unix)
        .unix_permissions(0o644);
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in FILES {
        zip.start_file(*name, options)?;
        zip.write_all(bytes)?;
    }
    Ok(zip.finish()?.into_inner())
}
