//! Short stand-ins for a note's citations, images and annotations.

use std::{collections::HashMap, error::Error, fmt};

use sha2::{Digest, Sha256};

use crate::html::tree::Node;

const SCHEMES: [&str; 3] = ["cite:", "image:", "highlight:"];
const SHORTEST_ID: usize = 6;

/// A placeholder that the old note lacks, a citation or image whose words were changed, or the
/// repeat that would take the note past 64 MB.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct UnknownPlaceholder {
    /// As it was written, such as `[(Oda, 2020)](cite:4f09a1)`.
    pub placeholder: String,
}

impl fmt::Display for UnknownPlaceholder {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.placeholder)
    }
}

impl Error for UnknownPlaceholder {}

#[derive(Default)]
pub struct Placeholders<'a> {
    nodes: HashMap<String, (&'a Node<'a>, String)>,
    targets: HashMap<&'a str, String>,
}

impl<'a> Placeholders<'a> {
    pub fn of(note: &'a Node<'a>) -> Self {
        let mut all = Self::default();
        all.collect(note);
        all
    }

    fn collect(&mut self, node: &'a Node<'a>) {
        let Some(scheme) = scheme(node) else {
            return node.children.iter().for_each(|child| self.collect(child));
        };
        if !self.targets.contains_key(node.html()) {
            let digest = hex::encode(Sha256::digest(node.html()));
            let target = (SHORTEST_ID..=digest.len())
                .map(|length| [scheme, &digest[..length]].concat())
                .find(|target| !self.nodes.contains_key(target))
                .expect("a whole digest is unique");
            let text = node.attribute("alt").unwrap_or_else(|| node.content().into());
            self.nodes.insert(target.clone(), (node, words(&text)));
            self.targets.insert(node.html(), target);
        }
    }

    /// The label and the link target that stand for `node`, if any do.
    pub fn stand_in(&self, node: &Node) -> Option<(&str, &str)> {
        let target = self.targets.get(scheme(node).map(|_| node.html())?)?;
        Some((&self.nodes[target].1, target))
    }

    /// An annotation can be reworded. The words of a citation are Zotero's, which would drop others.
    pub fn markup(&self, label: &str, target: &str) -> Option<String> {
        let (node, own_label) = self.nodes.get(target)?;
        let label = words(label);
        if label.is_empty() || label == *own_label {
            return Some(node.html().to_owned());
        }
        let text = html_escape::encode_text(&label);
        target.starts_with("highlight:").then(|| [node.start_tag(), &text, "</span>"].concat())
    }
}

pub fn is_target(url: &str) -> bool {
    SCHEMES.iter().any(|scheme| url.starts_with(scheme))
}

fn scheme(node: &Node) -> Option<&'static str> {
    let [citation, image, annotation] = SCHEMES;
    match node.name() {
        "img" => Some(image),
        "span" if node.attribute("data-citation").is_some() => Some(citation),
        "span" if node.attribute("data-annotation").is_some() => Some(annotation),
        _ => None,
    }
}

fn words(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}
