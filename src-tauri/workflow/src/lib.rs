//! `carrel-apply`, the workflow that applies a reviewed plan inside Zotero in one transaction.
//!
//! This crate installs the package, signs plans for it and reads the receipts it leaves. It never
//! calls the Bridge. The code that runs inside Zotero is in `hook/`.

mod package;
mod plan;
mod receipt;

pub use package::{Package, Status, default_workflows_folder};
pub use plan::{Change, Expect, MAX_ROW_BYTES, Plan, PlanRow};
pub use receipt::{Receipt, RowReceipt};

/// The workflow's id on the Bridge, and the name of its folder.
pub const ID: &str = "carrel-apply";

/// The manifest's version. `GET /workflows` reports that of the copy Zotero has loaded.
pub const VERSION: &str = "1.0.0";
