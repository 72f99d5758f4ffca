//! The names of elements and attributes, by what they do in a note.

use std::{collections::HashMap, sync::LazyLock};

/// What Zotero's editor keeps, at least the text of.
const KEPT_INLINE: &str = "a abbr b br cite code del dfn em font i img ins kbd mark q s samp small \
    span strike strong sub sup tt u var wbr";
const KEPT_BLOCKS: &str = "blockquote caption center dd details div dl dt figcaption figure h1 h2 \
    h3 h4 h5 h6 hr li ol p pre summary table tbody td tfoot th thead tr ul";
const OTHER_INLINE: &str = "acronym annotation area audio base bdi bdo big button canvas circle \
    col colgroup data defs ellipse embed g iframe input label line link math meta mfrac mi mn mo \
    mrow msqrt msub msubsup msup mtext nobr noscript o:p object option output param path picture \
    polygon polyline rect rp rt ruby script select semantics source style svg template text \
    textarea time title track video";
const OTHER_BLOCKS: &str =
    "address article aside body fieldset footer form head header hgroup html main nav section";

const FLAGS: &str = "allowfullscreen async autoplay checked compact controls defer disabled hidden \
    itemscope noshade nowrap open readonly reversed selected";
const ATTRIBUTES: &str = "align alt bgcolor border cellpadding cellspacing charset class color \
    colspan dir face height href id lang name rel rowspan size src start style target title type \
    valign value width";

#[derive(Debug, Clone, Copy)]
pub struct Element {
    /// In lower case.
    pub name: &'static str,
    pub is_block: bool,
    pub is_kept: bool,
}

pub fn element(name: &str) -> Option<Element> {
    static ALL: LazyLock<HashMap<&str, Element>> = LazyLock::new(|| {
        [
            (KEPT_INLINE, false, true),
            (KEPT_BLOCKS, true, true),
            (OTHER_INLINE, false, false),
            (OTHER_BLOCKS, true, false),
        ]
        .into_iter()
        .flat_map(|(names, is_block, is_kept)| {
            names.split(' ').map(move |name| (name, Element { name, is_block, is_kept }))
        })
        .collect()
    });
    ALL.get(name).or_else(|| ALL.get(name.to_ascii_lowercase().as_str())).copied()
}

pub fn is_void(name: &str) -> bool {
    matches!(name, "br" | "hr" | "wbr" | "col" | "img" | "meta" | "link" | "input" | "base")
        || matches!(name, "area" | "embed" | "param" | "source" | "track")
}

/// Whether HTML lets the element's end tag be left out.
pub fn ends_by_itself(name: &str) -> bool {
    matches!(name, "p" | "li" | "dd" | "dt" | "html" | "body") || is_table_part(name)
}

pub fn is_table_part(name: &str) -> bool {
    matches!(name, "thead" | "tbody" | "tfoot" | "tr" | "td" | "th")
}

pub fn is_heading(name: &str) -> bool {
    matches!(name.as_bytes(), [b'h', b'1'..=b'6'])
}

/// Whether the element's content is not shown as text.
pub fn is_hidden(name: &str) -> bool {
    matches!(name, "script" | "style" | "template" | "title")
}

/// Whether an attribute without quotes is more likely that than a word of a sentence.
pub fn is_attribute(name: &str, has_value: bool) -> bool {
    let is_in = |names: &str| names.split(' ').any(|known| known.eq_ignore_ascii_case(name));
    name.starts_with("data-") || is_in(FLAGS) || (has_value && is_in(ATTRIBUTES))
}
