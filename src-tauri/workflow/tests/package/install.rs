use std::{fs, path::Path};

use carrel_workflow::{ID, Status, VERSION};
use serde_json::Value;
use sha2::{Digest, Sha256};

use crate::installed;

#[test]
fn an_update_mends_any_file_and_keeps_the_key() {
    let (_workflows, package) = installed();
    let key = fs::read(package.folder().join("key")).unwrap();
    for name in ["hook.mjs", "workflow.json", "key"] {
        fs::write(package.folder().join(name), "old").unwrap();
        assert_eq!(package.status(), Status::Outdated);
        package.install().unwrap();
        assert_eq!(package.status(), Status::Current);
        assert_eq!(fs::read(package.folder().join("key")).unwrap() == key, name != "key");
    }
}

#[test]
fn removal_spares_other_workflows() {
    let (workflows, package) = installed();
    fs::create_dir(workflows.path().join("other")).unwrap();
    package.remove().unwrap();
    package.remove().unwrap();
    assert_eq!(package.status(), Status::Absent);
    assert!(workflows.path().join("other").exists());
    assert_eq!(package.revoke("one").unwrap_err().code, "workflow_not_installed");
    assert_eq!(package.receipt("one").unwrap_err().code, "workflow_not_installed");
}

#[cfg(unix)]
#[test]
fn the_key_and_the_receipts_are_private() {
    use std::os::unix::fs::PermissionsExt;
    let (_workflows, package) = installed();
    let mode = |name| fs::metadata(package.folder().join(name)).unwrap().permissions().mode();
    assert_eq!([mode("key") & 0o777, mode("runs") & 0o777], [0o600, 0o700]);
}

#[test]
fn the_installed_hook_holds_every_module() {
    let (_workflows, package) = installed();
    let hook = fs::read_to_string(package.folder().join("hook.mjs")).unwrap();
    for entry in fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("hook")).unwrap() {
        let path = entry.unwrap().path();
        if path.extension().unwrap() == "mjs" {
            for line in fs::read_to_string(&path).unwrap().lines() {
                assert_eq!(hook.contains(line), !line.starts_with("import "), "{line}");
            }
        }
    }
}

#[test]
fn the_version_names_exactly_this_hook() {
    let (_workflows, package) = installed();
    let read = |name| fs::read(package.folder().join(name)).unwrap();
    let manifest: Value = serde_json::from_slice(&read("workflow.json")).unwrap();
    assert_eq!([&manifest["id"], &manifest["version"]], [ID, VERSION]);
    assert_eq!(
        (VERSION, &hex::encode(Sha256::digest(read("hook.mjs")))[..12]),
        ("1.0.0", "846fe33a0336"),
        "Only the version tells which hook Zotero has loaded: raise it when the hook changes."
    );
}
