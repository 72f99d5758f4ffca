//! Notes and text: Markdown both ways, and what differs between two versions. No I/O.

pub mod diff;
mod html;
pub mod markdown;
