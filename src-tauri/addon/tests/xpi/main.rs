//! What the package holds.

use std::collections::BTreeMap;
use std::io::{Cursor, Read};
use std::path::Path;

use carrel_addon::{NEWEST_ZOTERO, OLDEST_ZOTERO, PROTOCOL, VERSION, xpi};
use zip::{DateTime, ZipArchive};

fn unpacked() -> BTreeMap<String, Vec<u8>> {
    let mut archive = ZipArchive::new(Cursor::new(xpi())).unwrap();
    let mut files = BTreeMap::new();
    for index in 0..archive.len() {
        let mut file = archive.by_index(index).unwrap();
        assert_eq!(file.last_modified(), Some(DateTime::default()));
        let mut bytes = Vec::new();
        file.read_to_end(&mut bytes).unwrap();
        files.insert(String::from_utf8(file.name_raw().to_vec()).unwrap(), bytes);
    }
    files
}

#[test]
fn the_package_is_the_source_folder_and_never_varies() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("xpi");
    let files = unpacked();
    for name in ["bootstrap.js", "write/transaction.js", "locale/ja-JP/carrel-bridge.ftl"] {
        assert_eq!(files[name], std::fs::read(root.join(name)).unwrap());
    }
    assert_eq!(xpi(), xpi());
}

#[test]
fn the_constants_are_what_the_add_on_declares() {
    let files = unpacked();
    let manifest: serde_json::Value = serde_json::from_slice(&files["manifest.json"]).unwrap();
    let zotero = &manifest["applications"]["zotero"];
    assert_eq!(manifest["version"], VERSION);
    assert_eq!(zotero["strict_min_version"], OLDEST_ZOTERO);
    assert_eq!(zotero["strict_max_version"], NEWEST_ZOTERO);
    let announcement = String::from_utf8_lossy(&files["wire/announcement.js"]);
    assert!(announcement.contains(&format!("const PROTOCOL = {PROTOCOL};")));
}
