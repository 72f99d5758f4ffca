//! Finds the tags in a text, and tells them from what only looks like one.

use std::{borrow::Cow, collections::HashMap, ops::Range};

use super::names::{self, Element};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Start,
    End,
    /// A comment, a doctype, or a whole element whose content is not shown.
    Hidden,
}

#[derive(Debug, Clone)]
pub struct Tag<'a> {
    pub at: Range<usize>,
    pub kind: Kind,
    pub element: Element,
    spelling: &'a str,
    attributes: Vec<(&'a str, &'a str)>,
}

impl<'a> Tag<'a> {
    pub fn attribute(&self, name: &str) -> Option<Cow<'a, str>> {
        let found = self.attributes.iter().find(|(own, _)| own.eq_ignore_ascii_case(name));
        found.map(|(_, value)| html_escape::decode_html_entities(*value))
    }

    fn is_whole(&self) -> bool {
        let name = self.element.name;
        matches!(name, "br" | "hr" | "wbr" | "col")
            || (names::is_void(name) && !self.attributes.is_empty())
    }
}

/// The real tags of an HTML note.
pub fn in_html(html: &str) -> Vec<Tag<'_>> {
    let tags = well_formed(html);
    let partners = partners(&tags);
    let ends: Vec<_> = tags.iter().map(|tag| tag.at.end).collect();
    let mut real: Vec<Tag> = Vec::new();
    for (mut tag, partner) in tags.into_iter().zip(partners) {
        let previous = real.last().map_or(0, |last| last.at.end);
        if tag.at.start < previous {
            continue;
        }
        if let Some(end) = partner.filter(|_| names::is_hidden(tag.element.name)) {
            (tag.kind, tag.at.end) = (Kind::Hidden, ends[end].max(tag.at.end));
        }
        // As the `b` of `<p><b>Bold</p>`, unlike that of `List<b>`.
        let was_left_open = || {
            tag.element.is_kept
                && tag.spelling == tag.element.name
                && html[previous..tag.at.start].trim_end().is_empty()
        };
        if tag.kind == Kind::Hidden
            || partner.is_some()
            || tag.is_whole()
            || !tag.attributes.is_empty()
            || names::ends_by_itself(tag.element.name)
            || was_left_open()
        {
            real.push(tag);
        }
    }
    real
}

/// The real tags within Markdown: those that Zotero keeps, and that are closed.
pub fn in_markdown(markdown: &str) -> Vec<Tag<'_>> {
    let tags = well_formed(markdown);
    let partners = partners(&tags);
    let real = tags.into_iter().zip(partners);
    real.filter(|(tag, partner)| tag.element.is_kept && (partner.is_some() || tag.is_whole()))
        .map(|(tag, _)| tag)
        .collect()
}

/// `text`, with each `<` that a browser would take for markup escaped.
pub fn push_as_text(html: &mut String, text: &str) {
    let mut pieces = text.split('<');
    html.extend(pieces.next());
    for piece in pieces {
        html.extend([if opens_markup(piece) { "&lt;" } else { "<" }, piece]);
    }
}

/// Takes what follows a `<`.
pub fn opens_markup(rest: &str) -> bool {
    rest.starts_with(|c: char| c.is_ascii_alphabetic() || matches!(c, '/' | '!' | '?'))
}

/// For each tag, the index of the one that it pairs with.
fn partners(tags: &[Tag]) -> Vec<Option<usize>> {
    let mut partners = vec![None; tags.len()];
    let mut open: HashMap<&str, Vec<usize>> = HashMap::new();
    for (index, tag) in tags.iter().enumerate() {
        let open = open.entry(tag.spelling).or_default();
        if tag.kind == Kind::Start {
            open.push(index);
        } else if let Some(start) = open.pop() {
            (partners[start], partners[index]) = (Some(index), Some(start));
        }
    }
    partners
}

/// Every comment, and every tag of a known element that has plausible attributes.
pub fn well_formed(text: &str) -> Vec<Tag<'_>> {
    let mut reader = Reader { text, at: 0, missing: Vec::new() };
    let mut tags = Vec::new();
    // What a failed tag has read is not read again, which keeps the time linear.
    while reader.through("<").is_some() {
        tags.extend(reader.tag());
    }
    tags
}

struct Reader<'a> {
    text: &'a str,
    at: usize,
    /// What the rest of the text is known to lack.
    missing: Vec<&'static str>,
}

impl<'a> Reader<'a> {
    /// Reads on from a `<`.
    fn tag(&mut self) -> Option<Tag<'a>> {
        let start = self.at - 1;
        let mut attributes = Vec::new();
        let is_comment = self.take("!--");
        // A browser ends such a comment at once.
        if is_comment && (self.take(">") || self.take("->")) {
            return None;
        }
        if is_comment || self.take("!DOCTYPE") || self.take("!doctype") {
            self.through(if is_comment { "-->" } else { ">" })?;
            let element = Element { name: "!", is_block: false, is_kept: false };
            let at = start..self.at;
            return Some(Tag { at, kind: Kind::Hidden, element, spelling: "", attributes });
        }
        let kind = if self.take("/") { Kind::End } else { Kind::Start };
        let spelling = self.until("/<>");
        let element = names::element(spelling)?;
        loop {
            self.skip_spaces();
            if self.take(">") || self.take("/>") {
                return Some(Tag { at: start..self.at, kind, element, spelling, attributes });
            }
            attributes.push(self.attribute().filter(|_| kind == Kind::Start)?);
        }
    }

    fn attribute(&mut self) -> Option<(&'a str, &'a str)> {
        let name = Some(self.until("/<>=\"'")).filter(|name| !name.is_empty())?;
        self.skip_spaces();
        if !self.take("=") {
            return names::is_attribute(name, false).then_some((name, ""));
        }
        self.skip_spaces();
        match ["\"", "'"].into_iter().find(|quote| self.take(quote)) {
            Some(quote) => Some((name, self.through(quote)?)),
            None => names::is_attribute(name, true).then(|| (name, self.until("<>"))),
        }
    }

    fn take(&mut self, start: &str) -> bool {
        let found = self.text[self.at..].starts_with(start);
        self.at += if found { start.len() } else { 0 };
        found
    }

    fn skip_spaces(&mut self) {
        self.at = self.text.len() - self.text[self.at..].trim_ascii_start().len();
    }

    /// Stops before a space or one of `stops`.
    fn until(&mut self, stops: &str) -> &'a str {
        let rest = &self.text[self.at..];
        let end = rest.find(|c: char| c.is_ascii_whitespace() || stops.contains(c));
        let word = &rest[..end.unwrap_or(rest.len())];
        self.at += word.len();
        word
    }

    /// Moves past the next `end`, and gives what came before it.
    fn through(&mut self, end: &'static str) -> Option<&'a str> {
        if self.missing.contains(&end) {
            return None;
        }
        let Some((before, _)) = self.text[self.at..].split_once(end) else {
            self.missing.push(end);
            return None;
        };
        self.at += before.len() + end.len();
        Some(before)
    }
}
