use std::{
    fs::{self, File},
    path::PathBuf,
    time::SystemTime,
};

use carrel_workflow::{Package, Receipt, RowReceipt};
use serde_json::json;
use sha2::{Digest, Sha256};

use crate::{contract, installed};

fn file(package: &Package, id: &str, extension: &str) -> PathBuf {
    package.folder().join("runs").join(hex::encode(Sha256::digest(id))).with_extension(extension)
}

fn start(package: &Package, id: &str) {
    File::create_new(file(package, id, "claim")).unwrap();
}

fn finish(package: &Package, id: &str, outcome: &str) -> Receipt {
    start(package, id);
    let receipt = json!({outcome: contract()[outcome]});
    fs::write(file(package, id, "json"), receipt.to_string()).unwrap();
    package.receipt(id).unwrap()
}

#[test]
fn each_outcome_of_the_hook_is_read() {
    let (_workflows, package) = installed();
    assert_eq!(finish(&package, "a", "stale"), Receipt::Stale(vec![(1, "Old title".into())]));
    let message = "The library “Archive” is read-only.".into();
    assert_eq!(finish(&package, "b", "failed"), Receipt::Failed { row: Some(1), message });
    let Receipt::Committed(rows) = finish(&package, "../c", "committed") else { panic!() };
    let removed_tag = RowReceipt {
        before: "guessed".into(),
        after: String::new(),
        changed: true,
        created: None,
        was_automatic: true,
    };
    assert_eq!(rows[2], removed_tag);
    assert_eq!(rows[6].created.as_deref(), Some("CREATED7"));
}

#[test]
fn the_first_claim_decides() {
    let (_workflows, package) = installed();
    assert_eq!(package.receipt("waiting").unwrap(), Receipt::None);
    assert!(package.revoke("waiting").unwrap());
    assert!(package.revoke("waiting").unwrap());
    assert!(matches!(package.receipt("waiting").unwrap(), Receipt::Failed { row: None, .. }));

    start(&package, "running");
    assert!(!package.revoke("running").unwrap());
    assert_eq!(package.receipt("running").unwrap(), Receipt::Started);
}

#[test]
fn a_forgotten_plan_loses_its_values_and_never_reads_as_unwritten() {
    let (_workflows, package) = installed();
    finish(&package, "one", "committed");
    package.forget("one").unwrap();
    assert!(!file(&package, "one", "json").exists());
    assert!(!package.revoke("one").unwrap());
    assert_eq!(package.receipt("one").unwrap(), Receipt::Started);
}

#[test]
fn only_old_claims_that_carrel_is_done_with_are_pruned() {
    let (_workflows, package) = installed();
    finish(&package, "forgotten", "committed");
    package.forget("forgotten").unwrap();
    package.revoke("revoked").unwrap();
    finish(&package, "unread", "committed");
    start(&package, "cut off");
    let old = ["forgotten", "revoked", "unread", "cut off"];
    for id in old {
        let claim = File::options().write(true).open(file(&package, id, "claim")).unwrap();
        claim.set_modified(SystemTime::UNIX_EPOCH).unwrap();
    }
    package.forget("recent").unwrap();
    let is_kept = |id| file(&package, id, "claim").exists();
    assert_eq!(old.map(is_kept), [false, false, true, true]);
    assert!(is_kept("recent"));
}
