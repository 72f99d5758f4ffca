//! The content of an attachment, and the small valid files that the demo makes up.

use std::fmt;

use bytes::Bytes;
use sha2::{Digest, Sha256};

use super::pdf;

/// Bytes with their digest. Cloning is cheap.
#[derive(Clone, PartialEq, Eq)]
pub struct File {
    sha256: String,
    pub(crate) bytes: Bytes,
}

/// A digest as the Bridge writes it: `sha256:` and the hex digits.
pub(crate) fn sha256(bytes: impl AsRef<[u8]>) -> String {
    format!("sha256:{}", hex::encode(Sha256::digest(bytes)))
}

impl File {
    pub fn new(bytes: impl Into<Vec<u8>>) -> Self {
        let bytes = Bytes::from(bytes.into());
        Self { sha256: sha256(&bytes), bytes }
    }

    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    pub fn sha256(&self) -> &str {
        &self.sha256
    }

    /// A one-page PDF that shows the letters and digits of `heading` that Helvetica has.
    pub fn pdf(heading: &str) -> Self {
        let heading = heading.replace(|c: char| !c.is_ascii_alphanumeric(), " ");
        Self::pdf_of(&[&format!("{heading}\nAn invented paper in the Carrel demo library.")])
    }

    /// A PDF with this text on its pages, which may be blank. Lines are not wrapped, and a
    /// character outside Latin-1 becomes a question mark.
    pub fn pdf_of(pages: &[&str]) -> Self {
        Self::new(pdf::write(pages))
    }

    /// The text of each page of a PDF that was made here. Any other has one blank page.
    pub fn pdf_pages(&self) -> Vec<String> {
        pdf::read(&self.bytes)
    }

    /// A PNG of one grey pixel that carries `comment` in a private chunk.
    pub fn png(comment: &str) -> Self {
        const HEADER: &[u8] = &[0, 0, 0, 1, 0, 0, 0, 1, 8, 0, 0, 0, 0];
        const PIXEL: &[u8] = &[0x78, 0x01, 0x01, 2, 0, 0xFD, 0xFF, 0, 0xC0, 0, 0xC2, 0, 0xC1];
        let mut png = b"\x89PNG\r\n\x1a\n".to_vec();
        let chunks =
            [(b"IHDR", HEADER), (b"IDAT", PIXEL), (b"deMo", comment.as_bytes()), (b"IEND", &[])];
        for (name, data) in chunks {
            let chunk = [name, data].concat();
            png.extend((data.len() as u32).to_be_bytes());
            png.extend(&chunk);
            png.extend(crc32fast::hash(&chunk).to_be_bytes());
        }
        Self::new(png)
    }
}

impl fmt::Debug for File {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "File({} bytes, {})", self.bytes.len(), self.sha256)
    }
}
