//! Turns Markdown into the HTML of Zotero's editor.

mod leaves;
mod table;

use std::{ops::Range, sync::LazyLock};

use html_escape::encode_text;
use pulldown_cmark::{Event, LinkType, Parser, Tag, TagEnd, TextMergeWithOffset};
use regex::Regex;

use self::{leaves::link, table::Table};
use super::{
    autolink::push_linked,
    mask::{OPTIONS, mask},
    placeholder::{self, Placeholders, UnknownPlaceholder},
};

/// The editor has no tick boxes.
pub const BOXES: [&str; 2] = ["☐ ", "☑ "];
/// Keeps a short text from repeating a large placeholder until memory runs out.
const LONGEST_PAGE: usize = 64 << 20;
const BREAK: &str = "<br>\n";

type Events<'a> = dyn Iterator<Item = (Event<'a>, Range<usize>)> + 'a;

pub fn render(markdown: &str, placeholders: &Placeholders) -> Result<String, UnknownPlaceholder> {
    static FRONT_MATTER: LazyLock<Regex> = LazyLock::new(|| {
        let yaml = r"---[ \t]*\n[^\s:#*][^\n:]*:[ \n](?s:.*?\n)??(?:---|\.\.\.)";
        Regex::new(&format!(r"^\n*({yaml}|\+\+\+\n(?s:.*?)\n\+\+\+)[ \t]*(?:\n|$)"))
            .expect("a valid pattern")
    });
    let markdown =
        markdown.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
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
    table: Table,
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
                let markup = placeholders
                    .markup(&label, &dest_url)
                    .filter(|markup| self.html.len() + markup.len() <= LONGEST_PAGE);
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
            Tag::Emphasis => self.open_span("<em>"),
            Tag::Strong => self.open_span("<strong>"),
            Tag::Strikethrough => self.open_span(r#"<span style="text-decoration: line-through">"#),
            Tag::Link { link_type, dest_url, title, .. } => {
                let scheme = if link_type == LinkType::Email { "mailto:" } else { "" };
                self.links += 1;
                self.open_span(&link(&format!("{scheme}{dest_url}"), &title));
            }
            tag => self.start_in_table(tag),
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
            TagEnd::Emphasis => self.close_span("</em>"),
            TagEnd::Strong => self.close_span("</strong>"),
            TagEnd::Strikethrough => self.close_span("</span>"),
            TagEnd::Link => {
                self.links = self.links.saturating_sub(1);
                self.close_span("</a>");
            }
            tag => self.end_in_table(tag, at),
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

    /// Reads to the end of the element that has just started. A link within is followed by its target.
    fn text_within(&self, events: &mut Events<'a>) -> String {
        let (mut text, mut targets) = (String::new(), Vec::new());
        for (event, at) in events {
            match event {
                Event::Start(
                    Tag::Link { dest_url, title, .. } | Tag::Image { dest_url, title, .. },
                ) => targets.push(vec![dest_url, title]),
                Event::Start(_) => targets.push(Vec::new()),
                Event::End(_) => {
                    let Some(target) = targets.pop() else { break };
                    for part in target {
                        if !text.ends_with(&*part) {
                            text.extend([" ", &part]);
                        }
                    }
                }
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
