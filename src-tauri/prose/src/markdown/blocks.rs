//! Writes a note's blocks as Markdown.

use super::{inline::Inline, placeholder::Placeholders, render::BOXES};
use crate::html::{
    names,
    tree::{Block, Node},
};

/// The Markdown of each block.
pub fn each(blocks: &[Block], placeholders: &Placeholders) -> Vec<String> {
    // Two lists in a row stay apart only if their markers differ.
    let (mut previous, mut other_marker) = ("", false);
    let write = |block: &Block| {
        other_marker = block.name() == previous && !other_marker;
        previous = block.name();
        one(*block, other_marker, placeholders)
    };
    blocks.iter().map(write).collect()
}

fn one(block: Block, other_marker: bool, placeholders: &Placeholders) -> String {
    if let Some(nodes) = paragraph(block) {
        return Inline::paragraph(nodes, placeholders);
    }
    let node = &block.nodes[0];
    match node.name() {
        name if names::is_heading(name) => {
            let level = usize::from(name.as_bytes()[1] - b'0');
            let mut text = Inline::line(&node.children, placeholders);
            if text.ends_with('#') {
                text.insert(text.len() - 1, '\\');
            }
            format!("{} {text}", "#".repeat(level))
        }
        "hr" => "***".to_owned(),
        "pre" => code(node),
        "blockquote" => indented(&each(&node.blocks(), placeholders).join("\n\n"), "> ", "> "),
        "ul" | "ol" => list(node, other_marker, placeholders),
        "table" => table(node, placeholders).unwrap_or_else(|| in_tags(node, placeholders)),
        _ => in_tags(node, placeholders),
    }
}

/// The content of a block that is just a paragraph.
fn paragraph(block: Block<'_>) -> Option<&[Node<'_>]> {
    let Some(node) = block.element() else { return Some(block.nodes) };
    let is_plain = is_plain_box(node.name()) && !node.children.iter().any(Node::is_block);
    (node.name() == "p" || is_plain).then_some(&node.children)
}

/// Whether a block element only holds its content, as a `div` does.
pub fn is_plain_box(name: &str) -> bool {
    !matches!(name, "p" | "hr" | "pre" | "blockquote" | "ul" | "ol" | "table" | "caption")
        && !names::is_heading(name)
        && !names::is_table_part(name)
}

fn code(node: &Node) -> String {
    let content = node.content();
    let content = content.strip_prefix('\n').unwrap_or(&content);
    let math = content.trim().strip_prefix("$$").and_then(|rest| rest.strip_suffix("$$"));
    let (language, text) = match math.filter(|_| node.has_class("math")) {
        Some(math) if super::inline::is_plain_math(math) => return format!("$${math}$$"),
        Some(math) => ("math", math),
        None => ("", content),
    };
    let fence = "`".repeat(super::inline::most_backticks(text).max(2) + 1);
    format!("{fence}{language}\n{text}\n{fence}")
}

fn list(node: &Node, other_marker: bool, placeholders: &Placeholders) -> String {
    const LAST_START: usize = 99_999_999;
    let start = node.attribute("start").and_then(|start| start.parse().ok());
    let numbers = start.filter(|start| *start <= LAST_START).unwrap_or(1)..;
    let items = node.blocks().into_iter().zip(numbers).map(|(block, number)| {
        let marker = match (node.name(), other_marker) {
            ("ul", false) => "- ".to_owned(),
            ("ul", true) => "+ ".to_owned(),
            (_, false) => format!("{number}. "),
            (_, true) => format!("{number}) "),
        };
        let content = if block.name() == "li" { block.nodes[0].blocks() } else { vec![block] };
        indented(&item(&content, placeholders), &marker, &" ".repeat(marker.len()))
    });
    items.collect::<Vec<_>>().join("\n")
}

fn item(blocks: &[Block], placeholders: &Placeholders) -> String {
    let mut item = String::new();
    for (index, text) in each(blocks, placeholders).iter().enumerate() {
        if index > 0 {
            let may_follow = text.starts_with("- ") || text.starts_with("1. ");
            item +=
                if may_follow && paragraph(blocks[index - 1]).is_some() { "\n" } else { "\n\n" };
        }
        item += text;
    }
    let mut tasks = BOXES.into_iter().zip(["[ ] ", "[x] "]);
    tasks
        .find_map(|(shown, written)| Some([written, item.strip_prefix(shown)?].concat()))
        .unwrap_or(item)
}

fn indented(text: &str, first: &str, others: &str) -> String {
    let lines = text.split('\n').enumerate().map(|(index, line)| {
        let prefix = if index == 0 { first } else { others };
        [if line.is_empty() { prefix.trim_end() } else { prefix }, line].concat()
    });
    lines.collect::<Vec<_>>().join("\n")
}

/// Only a grid of single paragraphs fits a Markdown table.
fn table(node: &Node, placeholders: &Placeholders) -> Option<String> {
    let mut rows = Vec::new();
    for part in node.blocks() {
        let is_section = matches!(part.name(), "thead" | "tbody" | "tfoot");
        for row in if is_section { part.nodes[0].blocks() } else { vec![part] } {
            let cells = row.element().filter(|row| row.name() == "tr")?.blocks().into_iter();
            rows.push(cells.map(cell).collect::<Option<Vec<_>>>()?);
        }
    }
    let width = rows.first()?.len();
    if width == 0 || rows.iter().any(|row| row.len() != width) {
        return None;
    }
    let mut lines = Vec::new();
    for row in rows {
        let cells: Vec<_> = row.iter().map(|cell| Inline::line(cell, placeholders)).collect();
        // Code, formulas and tags have a `|` that is not escaped.
        if cells.iter().any(|cell| cell.matches('|').count() > cell.matches(r"\|").count()) {
            return None;
        }
        lines.push(format!("| {} |", cells.join(" | ")));
    }
    lines.insert(1, format!("|{}", "-|".repeat(width)));
    Some(lines.join("\n"))
}

fn cell(block: Block<'_>) -> Option<&[Node<'_>]> {
    let cell = block.element().filter(|cell| matches!(cell.name(), "td" | "th"))?;
    match cell.blocks()[..] {
        _ if !spans(cell).is_empty() => None,
        [] => Some(&[]),
        [only] => paragraph(only),
        _ => None,
    }
}

fn spans(cell: &Node) -> String {
    let attribute = |name| {
        let count = cell.attribute(name)?.parse::<u16>().ok().filter(|count| *count > 1)?;
        Some(format!(r#" {name}="{count}""#))
    };
    ["colspan", "rowspan"].into_iter().filter_map(attribute).collect()
}

/// What Markdown has no form for keeps its tags, with Markdown between them.
fn in_tags(node: &Node, placeholders: &Placeholders) -> String {
    let name = if is_plain_box(node.name()) { "div" } else { node.name() };
    let blocks = node.blocks();
    let gap = if blocks.iter().all(|it| names::is_table_part(it.name())) { "\n" } else { "\n\n" };
    let mut parts = each(&blocks, placeholders);
    parts.insert(0, format!("<{name}{}>", spans(node)));
    parts.push(format!("</{name}>"));
    parts.join(gap)
}
