//! An attachment's file handle. The stock CLI takes only those that look like the plugin's.

use carrel_model::Ref;

const PREFIX: &str = "file-attachment-";

pub fn handle_of(attachment: &Ref) -> String {
    format!("{PREFIX}{}-{}", attachment.library_id, attachment.key)
}

/// The attachment behind a handle that Carrel gave out.
pub fn attachment_of(handle: &str) -> Option<Ref> {
    let (library, key) = handle.strip_prefix(PREFIX)?.split_once('-')?;
    Some(Ref::new(library.parse().ok()?, key))
}
