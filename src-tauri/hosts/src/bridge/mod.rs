//! Carrel Bridge, our own add-on: whole objects, and one signed transaction for many edits.

mod announcement;
mod cite;
mod client;
mod credentials;
mod host;
mod objects;
mod plan;

pub use announcement::{AnnouncedLibrary, Announcement};
pub use client::{Bridge, offer};
pub use credentials::{Credentials, pairing_code};
