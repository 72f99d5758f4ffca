//! The crate through its public functions.

mod note_properties;
mod notes;
#[path = "../../../../tests/support/seeds.rs"]
mod seeds;
mod spans;
