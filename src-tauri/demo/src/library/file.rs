//! The content of an attachment, and the small valid files that the demo makes up.

use std::fmt;

use bytes::Bytes;
use sha2::{Digest, Sha256};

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
        let page = format!(
            "BT /F1 14 Tf 56 760 Td ({heading}) Tj /F1 10 Tf 0 -24 Td \
             (An invented paper in the Carrel demo library.) Tj ET"
        );
        let objects = [
            "<</Type/Catalog/Pages 2 0 R>>",
            "<</Type/Pages/Kids[3 0 R]/Count 1>>",
            "<</Type/Page/Parent 2 0 R/MediaBox[0 0 595 842]/Contents 4 0 R\
             /Resources<</Font<</F1 5 0 R>>>>>>",
            &format!("<</Length {}>>\nstream\n{page}\nendstream", page.len()),
            "<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>",
        ];
        let mut pdf = "%PDF-1.4\n".to_owned();
        let mut table = "xref\n0 6\n0000000000 65535 f \n".to_owned();
        for (number, object) in (1..).zip(objects) {
            table += &format!("{:010} 00000 n \n", pdf.len());
            pdf += &format!("{number} 0 obj\n{object}\nendobj\n");
        }
        let trailer = format!("trailer\n<</Size 6/Root 1 0 R>>\nstartxref\n{}\n%%EOF\n", pdf.len());
        Self::new(pdf + &table + &trailer)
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
