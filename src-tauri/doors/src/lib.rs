//! The desk: review, ledger, connections and gateway, with no window.
//!
//! [`Desk`] is the one API. [`gateway`] and [`window`] are its two doors: they say who is calling,
//! and only the second leads to approval.

mod agents;
mod bridge;
mod connections;
mod desk;
mod diff;
mod evidence;
mod files;
#[cfg(test)]
mod fuzz;
pub mod gateway;
mod ids;
pub mod language;
mod ledger;
mod review;
mod tasks;
pub mod window;
mod words;
mod zotero;

pub use connections::{MemorySecrets, SecretStore, SystemKeyring};
pub use desk::{Caller, Desk, Event, World};
