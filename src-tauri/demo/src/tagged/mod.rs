//! Dialect v2-B: items tagged with their kind and returned whole or not at all, and one
//! capability for each mutation.

pub mod attachments;
pub mod authority;
pub mod collections;
pub mod ingest;
mod input;
pub mod items;
pub mod notes;
pub mod reads;
pub mod removal;
mod shapes;
pub mod tags;
mod transaction;
