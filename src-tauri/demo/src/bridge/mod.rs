//! A copy of Carrel Bridge, wire protocol 1.
//!
//! A request passes through `exchange` (the socket, the token and injected faults) to a handler,
//! which is a plain function over `Zotero`. Only a `plan` waits.

mod addon;
pub mod announcement;
mod contents;
mod duplicates;
mod exchange;
mod objects;
mod plan;
mod records;
mod request;
mod search;
mod transaction;
mod window;

pub use exchange::serve;
