//! Evidence bundles: build, validate, export and check.
//!
//! A bundle starts as one `evidence.json` that names its artifacts and their digests ([`build`]).
//! A *sealed* bundle is a folder ([`write_bundle`]) or zip ([`export`]) that also holds the
//! artifacts, a report and `SHA256SUMS`, which may be signed. [`inspect`] reads all of them.
//!
//! Everything here blocks, so an async caller should run it on a blocking thread.

mod build;
mod bundle;
mod credentials;
mod description;
mod digest;
mod draft;
mod export;
mod handoff;
mod inspect;
mod limits;
mod local;
mod masking;
mod names;
mod problems;
mod report;
mod seal;
mod shape;
mod signing;
mod source;
mod store;
mod task_result;
mod unpack;
mod validate;

pub use build::{Built, build};
pub use description::{
    BundleArtifact, BundleDescription, BundleOperation, BundleProducer, BundleSubject,
    BundleWorkflow, BundleWriteback, BundleWritebackState, EVIDENCE_SCHEMA,
};
pub use digest::{BundleProgress, Progress};
pub use draft::{Content, Draft, DraftArtifact, write_bundle};
pub use export::{BundleExport, export};
pub use handoff::{
    BundleEntry, CheckedResult, Handoff, inspect_handoff, list_entries, validate_result,
};
pub use inspect::{
    ArtifactContent, Artifacts, BundleFile, BundleFileState, BundleInspection, BundleVerdict,
    inspect, read_artifact,
};
pub use local::expand_home;
pub use masking::mask_local_paths;
pub use names::safe_file_name;
pub use problems::BundleProblem;
pub use report::{
    Report, ReportFile, ReportItem, ReportLanguage, ReportOutcome, ReportProposal, ReportRead,
    ReportRow, ReportSpan, ReportTone, ReportValue,
};
pub use signing::{BundleSignature, SigningKey, parse_public_key};
pub use task_result::{
    Diagnostic, TASK_RESULT_SCHEMA, TaskArtifact, TaskEvidence, TaskResult, TaskResultForm,
    TaskStatus,
};
pub use unpack::freeze;
pub use validate::{Demands, Validated, validate};
