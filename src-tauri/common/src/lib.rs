//! What the app and the CLI agree on: errors, paths, profile files and the catalog.

// Lets `text!` name this crate from inside it.
extern crate self as carrel_common;

pub mod api;
pub mod catalog;
pub mod download;
pub mod error;
pub mod files;
pub mod home;
pub mod instance;
pub mod message;
pub mod profile;
pub mod programs;
pub mod secret;
pub mod shape;
pub mod text;

pub use carrel_text_macro::text;
pub use error::{Category, Error, Result};
pub use home::Home;
pub use message::Text;
pub use secret::Secret;
