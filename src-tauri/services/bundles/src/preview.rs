//! One file of a bundle in a form that can do nothing: text, sanitised prose, or an image's pixels.

use base64::{Engine, prelude::BASE64_STANDARD};
use carrel_common::{Result, Text, text};
use carrel_evidence::read_artifact;
use carrel_prose::diff::note;
use pulldown_cmark::{Event, Options, Parser, html};
use serde::Serialize;
use serde_json::Value;
use ts_rs::TS;

use crate::Bundles;

const TEXT_BYTES: usize = 200_000;
const IMAGE_BYTES: u64 = 8 << 20;
/// An image is known by its first bytes, not by its name. SVG is a document, and shows as text.
const IMAGE_STARTS: [&[u8]; 4] = [b"\x89PNG", b"\xff\xd8\xff", b"GIF8", b"RIFF"];

#[derive(Debug, Serialize, TS)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Preview {
    Text {
        text: String,
        cut: bool,
    },
    /// Sanitised as notes are.
    Prose {
        html: String,
        cut: bool,
    },
    Image {
        base64: String,
    },
    None,
}

impl Bundles {
    pub fn preview(
        &self,
        id: &str,
        name: &str,
        render: &dyn Fn(&Text) -> String,
    ) -> Result<Preview> {
        let labels = note::Labels { image: &render(&text!("row-image")) };
        let file = read_artifact(&self.bundle_path(id)?, name, IMAGE_BYTES)?;
        if IMAGE_STARTS.iter().any(|start| file.bytes.starts_with(start)) && file.is_whole() {
            return Ok(Preview::Image { base64: BASE64_STANDARD.encode(&file.bytes) });
        }
        let start = &file.bytes[..file.bytes.len().min(TEXT_BYTES)];
        let cut = (start.len() as u64) < file.size;
        // A cut may fall inside a character, which has four bytes at most.
        let mut ends = (0..if cut { 4 } else { 1 }).map(|dropped| start.len() - dropped);
        let text = ends.find_map(|end| text::decode(&start[..end]).ok());
        let Some(text) = text.filter(|text| !text.contains('\0')) else { return Ok(Preview::None) };
        Ok(match name.rsplit('.').next().unwrap_or_default().to_lowercase().as_str() {
            "md" | "markdown" => Preview::Prose { html: prose(&text, labels), cut },
            "html" | "htm" => {
                // Prose has no title and no lists of terms, whose words would run together.
                let body = text.find("<body").map_or(&*text, |start| &text[start..]);
                let body = body.replace("</dt>", ": ");
                Preview::Prose { html: note::prose(&body, &body, labels), cut }
            }
            // JSON that has its own layout is shown as it is.
            "json" if !text.trim().contains('\n') => {
                let indented = serde_json::from_str::<Value>(&text).map(|json| format!("{json:#}"));
                Preview::Text { text: indented.unwrap_or_else(|_| text.into_owned()), cut }
            }
            _ => Preview::Text { text: text.into_owned(), cut },
        })
    }
}

fn prose(markdown: &str, labels: note::Labels) -> String {
    let events = Parser::new_ext(markdown, Options::ENABLE_TABLES).map(|event| match event {
        Event::Html(source) | Event::InlineHtml(source) => Event::Text(source),
        other => other,
    });
    let mut page = String::new();
    html::push_html(&mut page, events);
    note::prose(&page, &page, labels)
}
