//! Writes code, formulas, images and the Markdown's own HTML.

use std::ops::Range;

use html_escape::encode_double_quoted_attribute;
use pulldown_cmark::CodeBlockKind;

use super::{BREAK, Page, Place};
use crate::html::scan::{self, Kind};

impl Page<'_> {
    pub(super) fn code_block(&mut self, kind: &CodeBlockKind, code: &str) {
        match kind {
            CodeBlockKind::Fenced(info) if &**info == "math" => self.display_math(code),
            // The editor has no place for a language. Anything else after the fence is text.
            CodeBlockKind::Fenced(info)
                if !info.is_empty() && (code.is_empty() || !is_language(info)) =>
            {
                self.wrap("<pre>", &format!("{info}\n{code}"), "</pre>\n")
            }
            // HTML ignores one line break after `<pre>`.
            _ if code.starts_with('\n') => self.wrap("<pre>\n", code, "</pre>\n"),
            _ => self.wrap("<pre>", code, "</pre>\n"),
        }
    }

    pub(super) fn math(&mut self, math: &str, at: Range<usize>, display: bool) {
        let is_price = !display && self.source[at.end..].starts_with(|c: char| c.is_ascii_digit());
        match self.place {
            // The editor allows no formula in a heading.
            place if is_price || place == Place::Heading => self.text(&self.source[at]),
            Place::Open if display && self.spans == 0 => {
                self.drop_last(BREAK);
                self.display_math(math);
            }
            Place::Paragraph if display && self.spans == 0 => {
                self.end_paragraph();
                self.display_math(math);
                self.enter(Place::Paragraph, "<p>");
            }
            _ => self.wrap(r#"<span class="math">$"#, math, "$</span>"),
        }
    }

    fn display_math(&mut self, math: &str) {
        self.wrap(r#"<pre class="math">$$"#, math, "$$</pre>\n");
    }

    /// Opening a note must not fetch anything, so only an image that is its own data stays one.
    pub(super) fn image(&mut self, url: &str, alt: &str, title: &str) {
        if url.starts_with("data:image/") {
            let [url, alt] = [url, alt].map(encode_double_quoted_attribute);
            self.push(&format!(r#"<img src="{url}" alt="{alt}"{}>"#, titled(title)));
        } else if self.links > 0 {
            let parts = [alt, title, url].into_iter().filter(|part| !part.is_empty());
            self.text(&parts.collect::<Vec<_>>().join(" "));
        } else {
            self.wrap(&link(url, title), if alt.is_empty() { url } else { alt }, "</a>");
        }
    }

    pub(super) fn raw(&mut self, html: &str) {
        let mut copied = 0;
        for tag in scan::well_formed(html).into_iter().filter(|tag| tag.element.is_kept) {
            self.push(&html[copied..tag.at.start].replace('<', "&lt;"));
            copied = tag.at.end;
            match (tag.element.name, tag.kind) {
                ("a", Kind::Start) => self.links += 1,
                ("a", _) => self.links = self.links.saturating_sub(1),
                _ => {}
            }
            match tag.attribute("src").filter(|url| !url.starts_with("data:image/")) {
                Some(url) if tag.element.name == "img" => {
                    let [alt, title] = ["alt", "title"].map(|name| tag.attribute(name));
                    self.image(&url, &alt.unwrap_or_default(), &title.unwrap_or_default());
                }
                _ => self.push(&html[tag.at]),
            }
        }
        self.push(&html[copied..].replace('<', "&lt;"));
    }
}

pub(super) fn link(url: &str, title: &str) -> String {
    format!(r#"<a href="{}"{}>"#, encode_double_quoted_attribute(url), titled(title))
}

fn titled(title: &str) -> String {
    match title {
        "" => String::new(),
        _ => format!(r#" title="{}""#, encode_double_quoted_attribute(title)),
    }
}

fn is_language(info: &str) -> bool {
    info.chars().all(|c| c.is_ascii_alphanumeric() || "+#-".contains(c))
}
