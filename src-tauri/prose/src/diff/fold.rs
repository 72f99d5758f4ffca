//! Folds the long unchanged runs of a compared note.

use std::{collections::HashSet, ops::Range};

use super::markup::PIECE;

/// Fewer paragraphs than this take hardly more room than their fold.
const FEWEST_FOLDED: usize = 3;
const BLOCKS: [&str; 13] =
    ["p", "h1", "h2", "h3", "h4", "h5", "h6", "ul", "ol", "blockquote", "pre", "table", "hr"];

/// Both are sanitised pages. A block counts as unchanged only if `old_page` has it, since a new
/// link target or heading level leaves no mark.
pub(super) fn fold(page: &str, old_page: &str) -> String {
    let old: HashSet<_> = blocks(old_page).into_iter().map(|block| &old_page[block]).collect();
    let mut unchanged = blocks(page);
    unchanged.retain(|block| old.contains(&page[block.clone()]));
    let (mut folded, mut copied) = (String::new(), 0);
    for run in unchanged.chunk_by(|a, b| page[a.end..b.start].trim().is_empty()) {
        let [_, hidden @ .., _] = run else { continue };
        if hidden.len() >= FEWEST_FOLDED {
            let (start, end) = (hidden[0].start, hidden[hidden.len() - 1].end);
            folded += &format!(
                r#"{}<details class="unchanged" data-paragraphs="{}"><summary></summary>{}</details>"#,
                &page[copied..start],
                hidden.len(),
                &page[start..end]
            );
            copied = end;
        }
    }
    folded + &page[copied..]
}

/// The blocks that lie in nothing but `div`s.
fn blocks(page: &str) -> Vec<Range<usize>> {
    let (mut blocks, mut depth, mut start) = (Vec::new(), 0_usize, 0);
    for piece in PIECE.find_iter(page) {
        let Some(tag) = piece.as_str().strip_prefix('<') else { continue };
        let name = tag.trim_start_matches('/').trim_end_matches('>');
        if depth == 0 {
            start = piece.start();
        }
        match name {
            "div" | "br" | "hr" => {}
            _ if tag.starts_with('/') => depth = depth.saturating_sub(1),
            _ => depth += 1,
        }
        if depth == 0 && BLOCKS.contains(&name) {
            blocks.push(start..piece.end());
        }
    }
    blocks
}
