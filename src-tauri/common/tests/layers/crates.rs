//! A crate uses only crates of lower layers.

use crate::manifests::packages;

/// Lowest first. Those of one layer do not use each other.
const LAYERS: [&[&str]; 11] = [
    &["text-macro"],
    // The demo host shares no code with its client, so it stands where it can use none.
    &["common", "prose", "addon", "demo"],
    &["model", "evidence", "install", "router"],
    &["hosts", "ledger", "flags", "shim"],
    // The services.
    &["connections", "agents", "reads"],
    &["review", "bundles"],
    &["tasks"],
    &["files"],
    &["desk"],
    &["doors"],
    &["carrel", "fuzz"],
];

fn layer(package: &str) -> usize {
    let name = package.strip_prefix("carrel-").unwrap_or(package);
    let found = LAYERS.iter().position(|layer| layer.contains(&name));
    found.unwrap_or_else(|| panic!("Give {package} a place in LAYERS."))
}

#[test]
fn a_crate_uses_only_lower_layers() {
    for package in packages() {
        let own = layer(&package.name);
        for used in &package.uses {
            assert!(layer(used) < own, "{} uses {used}, which is not below it", package.name);
        }
    }
}
