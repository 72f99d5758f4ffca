//! The demo host: a loopback Host Bridge server over an in-memory Zotero library.
//!
//! It stands in for Zotero in `carrel demo` and in every test of the client, so it keeps the real
//! host's faults: cut values, failures inside HTTP 200, batches that stop halfway, and writes that
//! land after their caller has gone. It shares no code with the client, so that the two cannot
//! agree on a mistake.
//!
//! A request passes through `http` (the socket), `exchange` (prompt and injected faults), `routes`
//! and `capabilities`, to `flat` (v1 and v2-A) or `tagged` (v2-B).
//! Handlers are plain functions over `Zotero`, the state of one running host.
//!
//! Not served: `/mcp`, the debug capabilities, provider profiles, most of the citation graph's
//! reads, and in v2-B snapshots, managed notes, and moving or replacing an attachment's file. They
//! answer 404, and the manifest leaves them out.

mod bridge;
mod capabilities;
mod contract;
mod dialect;
mod exchange;
mod fault;
mod files;
mod flat;
mod host;
mod http;
mod js;
mod library;
mod navigation;
mod operations;
mod paging;
mod prompt;
mod routes;
pub mod script;
mod status;
mod synthesis;
mod tagged;
mod web;
mod workflows;
mod zotero;

pub use dialect::Dialect;
pub use fault::{Fault, Moment, ReadFault};
pub use host::DemoHost;
pub use http::Request;
pub use library::{
    Collection, Creator, File, Item, Library, MY_LIBRARY, Payload, Shelf, TagKind, Tags,
};
pub use prompt::Prompt;
pub use workflows::{BACKEND_ID, Job, Provider, Workflow};
