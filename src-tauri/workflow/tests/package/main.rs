//! The package as Carrel uses it. `contract.json` holds these tests and the hook's to one format.

mod install;
mod plans;
mod receipts;

use carrel_workflow::Package;
use serde_json::Value;
use tempfile::TempDir;

fn installed() -> (TempDir, Package) {
    let workflows = TempDir::new().unwrap();
    let package = Package::at(workflows.path());
    package.install().unwrap();
    (workflows, package)
}

fn contract() -> Value {
    serde_json::from_str(include_str!("../contract.json")).unwrap()
}
