//! The demo host: loopback servers for both Host Bridges, over one in-memory Zotero library.
//!
//! It stands in for Zotero in `carrel demo` and in every test of the client, so it keeps the real
//! hosts' faults: cut values, failures inside HTTP 200, batches that stop halfway, and writes that
//! land after their caller has gone. It shares no code with the client, so that the two cannot
//! agree on a mistake. Handlers are plain functions over `Zotero`, the state of one running host.
//!
//! From the bottom up: `library`, `http` and the parts in `state`; `zotero`, which holds them;
//! `handler` and `transit`; the handlers; the tables that dispatch to them; and `host`.
//!
//! # The Zotero Agents plugin
//!
//! A request passes through `plugin` (the socket), `exchange` (prompt and injected faults),
//! `routes` and `capabilities`, to `flat` (v1 and v2-A) or `tagged` (v2-B).
//!
//! Not served: `/mcp`, the debug capabilities, provider profiles, most of the citation graph's
//! reads, and in v2-B snapshots, managed notes, and moving an attachment. They answer 404, and the
//! manifest leaves them out.
//!
//! # Carrel Bridge
//!
//! `bridge` serves all of protocol 1. The tests in `tests/host/bridge` hold it to the real add-on:
//! `client.rs` there says how to run them on a real Zotero. It is simpler than Zotero in these ways:
//!
//! - `parse` and `cite` know the item types and fields in `formats/names.rs`. BibTeX's `crossref`
//!   is not followed, and an entry that is not well formed is skipped. `apa` is the only style, and
//!   it has one pattern for every type.
//! - `lookup` finds only what a test has published, and a timeout comes at once.
//! - `text` reads the PDFs that `File` makes, text files and HTML. Any other PDF has one blank
//!   page, and an EPUB is refused.
//! - Typed dates are read as in American English.
//! - No note is ever open in an editor. A read during a stalled plan answers at once, with the
//!   library as it was, and quitting rolls that plan back where Zotero would wait for it.

mod bridge;
mod capabilities;
mod contract;
mod dialect;
mod exchange;
mod fault;
mod files;
mod flat;
mod formats;
mod handler;
mod host;
mod http;
mod js;
mod library;
mod manifest;
mod navigation;
mod operations;
mod paging;
mod permissions;
mod plugin;
mod routes;
pub mod script;
mod state;
mod status;
mod synthesis;
mod tagged;
mod transit;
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
pub use state::prompts::Prompt;
pub use state::workflows::{BACKEND_ID, Job, Provider, Workflow};
