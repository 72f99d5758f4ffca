//! Stands in for the internet, which the demo host never touches.

use std::collections::{HashMap, HashSet};

use crate::js::Thrown;
use crate::{File, Item, http};

#[derive(Default)]
pub struct Web {
    /// What an identifier lookup finds.
    pub records: HashMap<String, Item>,
    /// Identifiers whose registry never answers.
    pub unanswered: HashSet<String>,
    pub files: HashMap<String, File>,
}

impl Web {
    /// Downloads `url` into a new attachment. Besides the files that a test has placed, every PDF
    /// under example.org exists.
    pub fn attach(&self, attachment: Item, url: &str) -> Result<Item, Thrown> {
        let invented = url.starts_with("https://example.org/") && url.ends_with(".pdf");
        let file = self.files.get(url).cloned().or_else(|| invented.then(|| File::pdf(url)));
        let file = file.ok_or(format!("Error: HTTP GET {url} failed with status code 404"))?;
        let name = url.rsplit('/').next().and_then(http::decode).unwrap_or_default();
        Ok(attachment
            .with_file(&name, "application/pdf", file)
            .with_field("linkMode", "imported_url")
            .with_field("url", url))
    }
}
