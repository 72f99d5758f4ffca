//! Lists the add-on's files for embedding, and takes its versions from its manifest.

use std::path::{Path, PathBuf};
use std::{env, error::Error, fs, io};

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=xpi");
    let root = Path::new(&env::var("CARGO_MANIFEST_DIR")?).join("xpi");

    let manifest: serde_json::Value =
        serde_json::from_slice(&fs::read(root.join("manifest.json"))?)?;
    for (name, pointer) in [
        ("ADDON_VERSION", "/version"),
        ("OLDEST_ZOTERO", "/applications/zotero/strict_min_version"),
        ("NEWEST_ZOTERO", "/applications/zotero/strict_max_version"),
    ] {
        let value = manifest.pointer(pointer).and_then(|value| value.as_str());
        let value = value.ok_or_else(|| format!("manifest.json lacks {pointer}"))?;
        println!("cargo::rustc-env={name}={value}");
    }

    let mut files = Vec::new();
    list(&root, "", &mut files)?;
    files.sort();
    let entries: Vec<_> =
        files.iter().map(|(name, path)| format!("({name:?}, include_bytes!({path:?}))")).collect();
    let table = Path::new(&env::var("OUT_DIR")?).join("files.rs");
    Ok(fs::write(table, format!("&[{}]", entries.join(",\n")))?)
}

fn list(folder: &Path, prefix: &str, files: &mut Vec<(String, PathBuf)>) -> io::Result<()> {
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let name = entry.file_name().to_string_lossy().into_owned();
        if name.starts_with('.') {
            continue;
        }
        if entry.file_type()?.is_dir() {
            list(&entry.path(), &format!("{prefix}{name}/"), files)?;
        } else {
            files.push((format!("{prefix}{name}"), entry.path()));
        }
    }
    Ok(())
}
