//! The crate through its public functions.

mod editing;
mod markdown;
mod markdown_properties;
mod note_properties;
mod notes;
mod rules;
#[path = "../../../../tests/support/seeds.rs"]
mod seeds;
mod spans;
