//! Turns Markdown into the HTML of Zotero's editor.

use std::{ops::Range, sync::LazyLock};

use html_escape::{encode_double_quoted_attribute, encode_text};
use pulldown_cmark::{
    Alignment, CodeBlockKind, Event, LinkType, Parser, Tag, TagEnd, TextMergeWithOffset,
};
use regex::Regex;

use super::{
    autolink::push_linked,
    mask::{OPTIONS, mask},
    placeholder::{self, Placeholders, UnknownPlaceholder},
};
use crate::html::scan::{self, Kind};

/// The editor has no tick boxes.
pub const BOXES: [&str; 2] = ["☐ ", "☑ "];
const BREAK: &str = "<br>\n";
const CELL_END: &str = "</p></td>\n";

type Events<'a> = dyn Iterator<Item = (Event<'a>, Range<usize>)> + 'a;

pub fn render(markdown: &str, placeholders: &Placeholders) -> Result<String, UnknownPlaceholder> {
    static FRONT_MATTER: LazyLock<Regex> = LazyLock::new(|| {
        let yaml = r"---[ \t]*\n[^\s:#*][^\n:]*:[ \n](?s:.*?\n)??(?:---|\.\.\.)";
        Regex::new(&format!(r"^\n*({yaml}|\+\+\+\n(?s:.*?)\n\+\+\+)[ \t]*(?:\n|$)"))
            .expect("a valid pattern")
    });
    let markdown = markdown.trim_start_matches('\u{feff}').replace("\r\n", "\n");
    let (front, rest) = match FRONT_MATTER.captures(&markdown) {
        Some(found) => {
            (format!("<pre>{}</pre>\n", encode_text(&found[1])), &markdown[found[0].len()..])
        }
        None => (String::new(), markdown.as_str()),
    };
    let (source, mark) = mask(rest);
    let mut page = Page { source: &source, mark, ..Page::default() };
    let mut events = TextMergeWithOffset::new(Parser::new_ext(&source, OPTIONS).into_offset_iter());
    while let Some((event, at)) = events.next() {
        page.write(event, at, &mut events, placeholders)?;
    }
    Ok((front + &page.html.replace(mark, "")).trim_ascii_end().to_owned())
}

#[derive(Default, Clone, Copy, PartialEq)]
enum Place {
    /// Between blocks, or in an item of a tight list.
    #[default]
    Open,
    Paragraph,
    Heading,
    Cell,
}

#[derive(Default)]
struct Page<'a> {
    source: &'a str,
    mark: char,
    html: String,
    place: Place,
    /// How many inline elements are open, and how many of them are links.
    spans: usize,
    links: usize,
    /// For each open list: the number that its last item was written with, and the one it shows.
    numbers: Vec<Option<(u64, u64)>>,
    columns: Vec<Alignment>,
    column: usize,
    in_head: bool,
    cell_end: usize,
    /// The label of a footnote, until its text starts.
    footnote: Option<String>,
}

impl<'a> Page<'a> {
    fn write(
        &mut self,
        event: Event<'a>,
        at: Range<usize>,
        events: &mut Events<'a>,
        placeholders: &Placeholders,
    ) -> Result<(), UnknownPlaceholder> {
        if event != Event::Start(Tag::Paragraph)
            && let Some(label) = self.footnote.take()
        {
            self.push(&format!("<p>{label}</p>\n"));
        }
        match event {
            Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. })
                if placeholder::is_target(&dest_url) =>
            {
                let label = self.text_within(events).replace(self.mark, "");
                let markup = placeholders.markup(&label, &dest_url);
                let placeholder = || self.source[at].replace(self.mark, "");
                let markup =
                    markup.ok_or_else(|| UnknownPlaceholder { placeholder: placeholder() });
                self.push(&markup?);
            }
            Event::Start(Tag::Image { dest_url, title, .. }) => {
                let alt = self.text_within(events);
                self.image(&dest_url, &alt, &title);
            }
            Event::Start(Tag::CodeBlock(kind)) => {
                let code = self.text_within(events);
                self.code_block(&kind, code.strip_suffix('\n').unwrap_or(&code));
            }
            Event::Start(Tag::HtmlBlock) => {
                let html = self.text_within(events);
                self.raw(&html);
            }
            Event::Start(tag) => self.start(tag, at),
            Event::End(tag) => self.end(tag, at),
            Event::Text(text) if self.links == 0 => push_linked(&mut self.html, &text),
            // In the editor, code cannot also be a link.
            Event::Text(text) | Event::Code(text) if self.links > 0 => self.text(&text),
            Event::Text(code) | Event::Code(code) => self.wrap("<code>", &code, "</code>"),
            Event::InlineMath(math) => self.math(&math, at, false),
            Event::DisplayMath(math) => self.math(math.trim(), at, true),
            Event::Html(html) | Event::InlineHtml(html) => self.raw(&html),
            Event::FootnoteReference(label) => self.wrap("<sup>[", &label, "]</sup>"),
            Event::SoftBreak | Event::HardBreak => {
                if !self.html.ends_with("<p>") && !self.html.ends_with("</pre>\n") {
                    // A line that ends in its own `<br>` breaks once.
                    self.push(if self.html.ends_with("<br>") { "\n" } else { BREAK });
                }
            }
            Event::Rule => self.push("<hr>\n"),
            Event::TaskListMarker(done) => self.push(BOXES[usize::from(done)]),
        }
        Ok(())
    }

    fn start(&mut self, tag: Tag, at: Range<usize>) {
        match tag {
            Tag::Paragraph => {
                let label = self.footnote.take().unwrap_or_default();
                self.enter(Place::Paragraph, &format!("<p>{label}"));
            }
            Tag::Heading { level, .. } => self.enter(Place::Heading, &format!("<{level}>")),
            Tag::BlockQuote(_) => self.push("<blockquote>\n"),
            Tag::List(first) => {
                self.numbers.push(first.map(|first| (first, first.wrapping_sub(1))));
                self.push(&first.map_or("<ul>\n".to_owned(), ordered_list));
            }
            Tag::Item => self.item(at),
            Tag::FootnoteDefinition(label) => {
                self.footnote = Some(format!("<sup>[{}]</sup> ", encode_text(&label)))
            }
            Tag::Table(columns) => {
                self.columns = columns;
                self.push("<table>\n<tbody>\n");
            }
            Tag::TableHead | Tag::TableRow => {
                (self.column, self.in_head) = (0, tag == Tag::TableHead);
                self.push("<tr>\n");
            }
            Tag::TableCell => {
                let style = match self.columns.get(self.column) {
                    Some(Alignment::Center) => r#" style="text-align: center""#,
                    Some(Alignment::Right) => r#" style="text-align: right""#,
                    _ => "",
                };
                let cell = if self.in_head { "th" } else { "td" };
                self.enter(Place::Cell, &format!("<{cell}><p{style}>"));
            }
            Tag::Emphasis => self.open_span("<em>"),
            Tag::Strong => self.open_span("<strong>"),
            Tag::Strikethrough => self.open_span(r#"<span style="text-decoration: line-through">"#),
            Tag::Link { link_type, dest_url, title, .. } => {
                let scheme = if link_type == LinkType::Email { "mailto:" } else { "" };
                self.links += 1;
                self.open_span(&link(&format!("{scheme}{dest_url}"), &title));
            }
            _ => {}
        }
    }

    fn end(&mut self, tag: TagEnd, at: Range<usize>) {
        match tag {
            TagEnd::Paragraph => self.end_paragraph(),
            TagEnd::Heading(level) => self.enter(Place::Open, &format!("</{level}>\n")),
            TagEnd::BlockQuote(_) => self.push("</blockquote>\n"),
            TagEnd::List(ordered) => {
                self.numbers.pop();
                self.push(if ordered { "</ol>\n" } else { "</ul>\n" });
            }
            TagEnd::Item => self.push("</li>\n"),
            TagEnd::Table => self.push("</tbody>\n</table>\n"),
            TagEnd::TableHead => self.push("</tr>\n"),
            TagEnd::TableRow => {
                // The parser drops the cells that the head has no column for.
                let rest = self.source.get(self.cell_end..at.end).unwrap_or_default();
                let rest = rest.trim_matches(|c: char| c == '|' || c.is_ascii_whitespace());
                if !rest.is_empty() && self.html.ends_with(CELL_END) {
                    self.html.truncate(self.html.len() - CELL_END.len());
                    self.wrap(" | ", rest, CELL_END);
                }
                self.push("</tr>\n");
            }
            TagEnd::TableCell => {
                (self.column, self.cell_end) = (self.column + 1, at.end);
                self.enter(Place::Open, if self.in_head { "</p></th>\n" } else { CELL_END });
            }
            TagEnd::Emphasis => self.close_span("</em>"),
            TagEnd::Strong => self.close_span("</strong>"),
            TagEnd::Strikethrough => self.close_span("</span>"),
            TagEnd::Link => {
                self.links = self.links.saturating_sub(1);
                self.close_span("</a>");
            }
            _ => {}
        }
    }

    /// A number that jumps ahead, such as a year, starts a new list and so stays what it was.
    fn item(&mut self, at: Range<usize>) {
        let mut parts = self.source[at].trim_start().split(['.', ')']);
        if let Some(Some((last, shown))) = self.numbers.last_mut()
            && let Some(written) = parts.next().and_then(|digits| digits.parse::<u64>().ok())
        {
            *shown = shown.wrapping_add(1);
            if written > (*last).max(*shown) + 1 || (written.abs_diff(*shown) > 1 && written > 99) {
                *shown = written;
                self.html += &format!("</ol>\n{}", ordered_list(written));
            }
            *last = written;
        }
        self.push("<li>");
    }

    fn end_paragraph(&mut self) {
        self.drop_last(BREAK);
        let end = if self.drop_last("<p>") { "" } else { "</p>\n" };
        self.enter(Place::Open, end);
    }

    fn code_block(&mut self, kind: &CodeBlockKind, code: &str) {
        match kind {
            CodeBlockKind::Fenced(info) if &**info == "math" => self.display_math(code),
            // One word names a language, for which the editor has no place. More are text.
            CodeBlockKind::Fenced(info) if info.contains(' ') => {
                self.wrap("<pre>", &format!("{info}\n{code}"), "</pre>\n")
            }
            // HTML ignores one line break after `<pre>`.
            _ if code.starts_with('\n') => self.wrap("<pre>\n", code, "</pre>\n"),
            _ => self.wrap("<pre>", code, "</pre>\n"),
        }
    }

    fn math(&mut self, math: &str, at: Range<usize>, display: bool) {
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
    fn image(&mut self, url: &str, alt: &str, title: &str) {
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

    fn raw(&mut self, html: &str) {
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

    /// Reads to the end of the element that has just started.
    fn text_within(&self, events: &mut Events<'a>) -> String {
        let (mut text, mut depth) = (String::new(), 0);
        for (event, at) in events {
            match event {
                Event::Start(_) => depth += 1,
                Event::End(_) if depth == 0 => break,
                Event::End(TagEnd::Link | TagEnd::Image) if depth == 1 => {
                    depth -= 1;
                    text.extend([" ", &self.source[at]]);
                }
                Event::End(_) => depth -= 1,
                Event::Text(part) | Event::Code(part) | Event::Html(part) => text += &part,
                _ => text += &self.source[at],
            }
        }
        text
    }

    fn enter(&mut self, place: Place, html: &str) {
        self.place = place;
        self.push(html);
    }

    fn open_span(&mut self, html: &str) {
        self.spans += 1;
        self.push(html);
    }

    fn close_span(&mut self, html: &str) {
        self.spans -= 1;
        self.push(html);
    }

    fn drop_last(&mut self, html: &str) -> bool {
        let kept = self.html.strip_suffix(html).map(str::len);
        kept.inspect(|kept| self.html.truncate(*kept)).is_some()
    }

    fn wrap(&mut self, before: &str, text: &str, after: &str) {
        self.html.extend([before, &encode_text(text), after]);
    }

    fn text(&mut self, text: &str) {
        self.wrap("", text, "");
    }

    fn push(&mut self, html: &str) {
        self.html += html;
    }
}

fn ordered_list(first: u64) -> String {
    if first == 1 { "<ol>\n".to_owned() } else { format!("<ol start=\"{first}\">\n") }
}

fn link(url: &str, title: &str) -> String {
    format!(r#"<a href="{}"{}>"#, encode_double_quoted_attribute(url), titled(title))
}

fn titled(title: &str) -> String {
    match title {
        "" => String::new(),
        _ => format!(r#" title="{}""#, encode_double_quoted_attribute(title)),
    }
}
