//! Gives the parts of a note that an edit left alone their old bytes.
//!
//! Three versions take part: the old block, what it comes to through Markdown when unedited, and
//! the new block. Where the last two are equal, the first is written.

use std::collections::{HashMap, VecDeque};

use super::blocks::is_plain_box;
use crate::html::{
    names,
    tree::{self, Block, Node},
};

/// How many deleted blocks may lie before the old version of an edited one.
const REACH: usize = 8;

/// The new content of `parent`. `unedited` has an entry for each of its blocks.
pub fn content(parent: &Node, unedited: &[&str], new: &[Block]) -> String {
    let old = parent.blocks();
    let start_of = |index: usize| old.get(index).map_or(parent.inner.end, |it| it.at().start);
    let same = matches(unedited, new);
    let mut taken = vec![false; old.len()];
    same.iter().flatten().for_each(|index| taken[*index] = true);

    // Spacing, comments and empty paragraphs go with the block before them.
    let mut html = parent.slice(parent.inner.start..start_of(0)).to_owned();
    let (mut next, mut after_bare_text) = (0, false);
    for (block, same) in new.iter().zip(same) {
        let origin = same.or_else(|| {
            let mut free = (next..old.len()).take(REACH).take_while(|index| !taken[*index]);
            free.find(|index| is_same_element(unedited[*index], *block))
        });
        // Two runs of bare text would become one.
        let is_bare = origin.map_or(*block, |index| old[index]).element().is_none();
        let origin = origin.filter(|_| !(is_bare && after_bare_text));
        after_bare_text = origin.map_or(*block, |index| old[index]).element().is_none();
        let Some(index) = origin else {
            html.extend([block.html(), "\n"]);
            continue;
        };
        match same {
            Some(_) => html += old[index].html(),
            None => html += &edited(old[index], unedited[index], *block),
        }
        html += parent.slice(old[index].at().end..start_of(index + 1));
        (taken[index], next) = (true, index + 1);
    }
    html
}

/// For each new block, the old one that it equals. Among equal ones, position decides.
fn matches(unedited: &[&str], new: &[Block]) -> Vec<Option<usize>> {
    let old: Vec<_> = unedited.iter().map(|html| bare(html)).collect();
    let new: Vec<_> = new.iter().map(|block| bare(block.html())).collect();
    let head = old.iter().zip(&new).take_while(|(old, new)| old == new).count();
    let ends = old[head..].iter().rev().zip(new[head..].iter().rev());
    let tail = ends.take_while(|(old, new)| old == new).count();
    let mut between: HashMap<&str, VecDeque<usize>> = HashMap::new();
    (head..old.len() - tail)
        .for_each(|index| between.entry(old[index]).or_default().push_back(index));
    let moved = new[head..new.len() - tail].iter().map(|html| between.get_mut(html)?.pop_front());
    (0..head).map(Some).chain(moved).chain((old.len() - tail..old.len()).map(Some)).collect()
}

/// A list item's text is the same in a paragraph and without one.
fn bare(html: &str) -> &str {
    let html = html.trim_ascii();
    html.strip_prefix("<p>").and_then(|rest| rest.strip_suffix("</p>")).unwrap_or(html)
}

fn is_same_element(html: &str, block: Block) -> bool {
    let name = html.strip_prefix('<').and_then(|rest| rest.split([' ', '>']).next());
    let element = name.and_then(names::element).filter(|element| element.is_block);
    element.map_or("p", |element| element.name) == block.element().map_or("p", Node::name)
}

/// Keeps the block's own tags, with their alignment or width, and what is unchanged within it.
fn edited(old: Block, unedited: &str, new: Block) -> String {
    if new.element().is_none() {
        return with_text(old, new.html());
    }
    let unedited = tree::parse(unedited);
    let ([only], Some(old), Some(new)) = (&unedited.blocks()[..], old.element(), new.element())
    else {
        return new.html().to_owned();
    };
    let unedited = &only.nodes[0];
    let is_counterpart = match (old.name(), new.name()) {
        ("td" | "th", "td" | "th") => true,
        (name, "p" | "div") if is_plain_box(name) => true,
        (old, new) => old == new,
    };
    if !is_counterpart || old.end_tag().is_empty() {
        return new.html().to_owned();
    }
    let tags = if unedited.start_tag() == new.start_tag() { old } else { new };
    let parts: Vec<_> = unedited.blocks().into_iter().map(Block::html).collect();
    let holds_text = matches!(new.name(), "p" | "pre") || names::is_heading(new.name());
    let inner = if holds_text || parts.len() != old.blocks().len() {
        new.slice(new.inner.clone()).to_owned()
    } else {
        content(old, &parts, &new.blocks())
    };
    [tags.start_tag(), &inner, tags.end_tag()].concat()
}

/// Puts new bare text in the old paragraph, or between the old text's line breaks.
fn with_text(old: Block, text: &str) -> String {
    let html = old.html();
    let (before, after) = match old.element() {
        Some(node) if node.name() == "p" => (node.start_tag(), "</p>"),
        Some(_) => ("<p>", "</p>"),
        None => (
            &html[..html.len() - html.trim_ascii_start().len()],
            &html[html.trim_ascii_end().len()..],
        ),
    };
    [before, text.trim_ascii(), after].concat()
}
