//! The files that callers may download or attach, by their handles.

use std::collections::HashMap;

use jiff::Timestamp;
use serde_json::Value;

use crate::File;

pub type Handles = HashMap<String, Handle>;

pub struct Handle {
    pub offer: Offer,
    pub descriptor: Value,
    pub expires: Timestamp,
}

/// A file to register.
#[derive(Clone)]
pub struct Offer {
    pub source_kind: &'static str,
    pub name: String,
    pub content_type: String,
    /// The content at the time of the offer.
    pub file: Option<File>,
    /// The attachment whose file a download reads afresh.
    pub attachment: Option<u64>,
    pub owner: Value,
}

impl Offer {
    pub fn new(source_kind: &'static str, name: &str, content_type: &str, file: File) -> Self {
        let (name, content_type) = (name.to_owned(), content_type.to_owned());
        Self {
            source_kind,
            name,
            content_type,
            file: Some(file),
            attachment: None,
            owner: Value::Null,
        }
    }
}
