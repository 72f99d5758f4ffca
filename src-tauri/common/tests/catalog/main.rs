//! The catalog's promises: policy, requests, paging, conformance and the reference page.

mod conformance;
mod inputs;
mod paging;
mod policy;
mod reference;
mod requests;

use std::path::{Path, PathBuf};

fn repository() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}
