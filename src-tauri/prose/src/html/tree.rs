//! A note as a tree whose nodes know their own bytes.

use std::{borrow::Cow, ops::Range};

use super::{
    names,
    scan::{self, Kind, Tag},
};

/// Deeper elements are read as their text alone, which bounds every walk of the tree.
const MAX_DEPTH: usize = 40;

pub struct Node<'a> {
    source: &'a str,
    /// Text and the root have none.
    tag: Option<Tag<'a>>,
    pub at: Range<usize>,
    pub inner: Range<usize>,
    pub children: Vec<Node<'a>>,
    /// Whether it has anything to see.
    shows: bool,
}

/// A block element, or a run of inline nodes between two.
#[derive(Clone, Copy)]
pub struct Block<'a> {
    pub nodes: &'a [Node<'a>],
}

pub fn parse(source: &str) -> Node<'_> {
    let mut builder = Builder { open: vec![Node::new(source, None, 0..0)] };
    let (mut read, mut too_deep) = (0, 0);
    for tag in scan::in_html(source) {
        builder.text(read..tag.at.start);
        read = tag.at.end;
        let name = tag.element.name;
        if tag.kind == Kind::Start && too_deep == 0 {
            builder.imply_ends(&tag);
        }
        match tag.kind {
            Kind::End if too_deep > 0 => too_deep -= 1,
            Kind::End => builder.end(|open| open == name, |_| false, tag.at),
            Kind::Start if !names::is_void(name) && builder.open.len() > MAX_DEPTH => too_deep += 1,
            Kind::Start if !names::is_void(name) => {
                builder.open.push(Node::new(source, Some(tag.clone()), tag.at))
            }
            Kind::Start | Kind::Hidden => builder.add(Node::new(source, Some(tag.clone()), tag.at)),
        }
    }
    builder.text(read..source.len());
    builder.close_from(1, source.len()..source.len());
    let mut root = builder.open.remove(0);
    (root.at, root.inner) = (0..source.len(), 0..source.len());
    root
}

struct Builder<'a> {
    /// The root comes first, and stays.
    open: Vec<Node<'a>>,
}

impl<'a> Builder<'a> {
    fn add(&mut self, node: Node<'a>) {
        let parent = self.open.last_mut().expect("the root");
        parent.shows |= node.shows;
        parent.children.push(node);
    }

    fn text(&mut self, at: Range<usize>) {
        if !at.is_empty() {
            let mut node = Node::new(self.open[0].source, None, at);
            node.shows = node.text().is_some_and(|text| !text.trim().is_empty());
            self.add(node);
        }
    }

    fn imply_ends(&mut self, next: &Tag) {
        let here = next.at.start..next.at.start;
        let ended: &[&str] = match next.element.name {
            "li" => &["li"],
            "dd" | "dt" => &["dd", "dt"],
            "td" | "th" => &["td", "th"],
            "tr" => &["tr"],
            "thead" | "tbody" | "tfoot" => &["thead", "tbody", "tfoot"],
            _ => &[],
        };
        if next.element.is_block {
            let is_fence = |open: &str| matches!(open, "ul" | "ol" | "dl" | "table");
            self.end(|open| ended.contains(&open), is_fence, here.clone());
            self.end(|open| open == "p", is_fence, here);
        }
    }

    /// Closes the nearest element that `is_it`, unless a fence lies on the way.
    fn end(&mut self, is_it: impl Fn(&str) -> bool, is_fence: fn(&str) -> bool, tag: Range<usize>) {
        let nearest = self.open.iter().rposition(|it| is_it(it.name()) || is_fence(it.name()));
        if let Some(depth) = nearest.filter(|depth| is_it(self.open[*depth].name())) {
            self.close_from(depth, tag);
        }
    }

    fn close_from(&mut self, depth: usize, tag: Range<usize>) {
        while self.open.len() > depth {
            let mut node = self.open.pop().expect("an open element");
            node.inner.end = tag.start;
            node.at.end = if self.open.len() == depth { tag.end } else { tag.start };
            self.add(node);
        }
    }
}

impl<'a> Node<'a> {
    fn new(source: &'a str, tag: Option<Tag<'a>>, at: Range<usize>) -> Self {
        let mut node =
            Self { source, tag, inner: at.end..at.end, at, children: Vec::new(), shows: false };
        let name = node.name();
        node.shows = matches!(name, "img" | "hr" | "pre" | "li" | "table")
            || names::is_table_part(name)
            || node.attribute("data-citation").is_some();
        node
    }

    /// Empty for text.
    pub fn name(&self) -> &'static str {
        self.tag.as_ref().map_or("", |tag| tag.element.name)
    }

    pub fn is_block(&self) -> bool {
        self.tag.as_ref().is_some_and(|tag| tag.element.is_block)
    }

    pub fn attribute(&self, name: &str) -> Option<Cow<'a, str>> {
        self.tag.as_ref()?.attribute(name)
    }

    pub fn has_class(&self, class: &str) -> bool {
        self.attribute("class").is_some_and(|all| all.split_whitespace().any(|one| one == class))
    }

    pub fn html(&self) -> &'a str {
        self.slice(self.at.clone())
    }

    pub fn start_tag(&self) -> &'a str {
        self.slice(self.at.start..self.inner.start)
    }

    pub fn end_tag(&self) -> &'a str {
        self.slice(self.inner.end..self.at.end)
    }

    /// Any part of the note that the node is in.
    pub fn slice(&self, at: Range<usize>) -> &'a str {
        &self.source[at]
    }

    /// The characters of a text node.
    pub fn text(&self) -> Option<Cow<'a, str>> {
        self.tag.is_none().then(|| html_escape::decode_html_entities(self.html()))
    }

    /// All the text within, with a line break for each `br` and after each block.
    pub fn content(&self) -> String {
        let mut content = String::new();
        for child in &self.children {
            content += &child.text().unwrap_or_else(|| child.content().into());
            if child.name() == "br" || child.is_block() {
                content.push('\n');
            }
        }
        content
    }

    /// The children that have something to see.
    pub fn blocks(&self) -> Vec<Block<'_>> {
        let runs = self.children.chunk_by(|a, b| !a.is_block() && !b.is_block());
        runs.filter(|run| run.iter().any(|node| node.shows)).map(|nodes| Block { nodes }).collect()
    }

    /// The innermost of the `div`s in which Zotero wraps a whole note, or else the node itself.
    pub fn body(&self) -> &Self {
        let mut parts = self.children.iter().filter(|child| child.shows || child.is_block());
        match (parts.next(), parts.next()) {
            (Some(only), None) if only.is_wrapper() => only.body(),
            _ => self,
        }
    }

    fn is_wrapper(&self) -> bool {
        let is_bare = self.start_tag() == "<div>" && self.children.iter().any(Self::is_block);
        self.name() == "div"
            && (is_bare
                || self.attribute("data-schema-version").is_some()
                || self.attribute("data-citation-items").is_some()
                || self.has_class("zotero-note"))
    }
}

impl<'a> Block<'a> {
    pub fn element(self) -> Option<&'a Node<'a>> {
        self.nodes.first().filter(|node| node.is_block())
    }

    /// Empty for a run of inline nodes.
    pub fn name(self) -> &'static str {
        self.element().map_or("", Node::name)
    }

    pub fn at(self) -> Range<usize> {
        self.nodes[0].at.start..self.nodes[self.nodes.len() - 1].at.end
    }

    pub fn html(self) -> &'a str {
        self.nodes[0].slice(self.at())
    }
}
