//! Facts about Zotero itself, whatever Bridge stands in front of it.

pub mod fields;
pub mod normalise;

/// Zotero gives My Library this id in every profile.
pub const USER_LIBRARY: u32 = 1;

/// No Bridge lists libraries, so a group goes by its id.
pub fn library_name(id: u32) -> String {
    if id == USER_LIBRARY { "My Library".to_owned() } else { format!("Group library {id}") }
}
