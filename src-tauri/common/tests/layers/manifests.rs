//! The workspace's packages, as Cargo reads them.

use std::{
    path::{Path, PathBuf},
    process::Command,
};

use serde_json::Value;

pub struct Package {
    pub name: String,
    pub folder: PathBuf,
    /// The workspace's packages that it is built from. Those of its tests do not count.
    pub uses: Vec<String>,
}

pub fn packages() -> Vec<Package> {
    let arguments = ["metadata", "--no-deps", "--offline", "--format-version=1"];
    let output = Command::new(env!("CARGO")).args(arguments).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let metadata: Value = serde_json::from_slice(&output.stdout).unwrap();
    let name = |it: &Value| it["name"].as_str().unwrap().to_owned();
    let package = |it: &Value| Package {
        name: name(it),
        folder: Path::new(it["manifest_path"].as_str().unwrap()).with_file_name(""),
        uses: (it["dependencies"].as_array().unwrap().iter())
            .filter(|it| it["path"].is_string() && it["kind"] != "dev")
            .map(name)
            .collect(),
    };
    metadata["packages"].as_array().unwrap().iter().map(package).collect()
}
