//! Reduces a note's untrusted HTML to inert tokens that can be compared and put on a page.

use std::{
    collections::{HashMap, HashSet},
    sync::LazyLock,
};

use ammonia::{Builder, UrlRelative};
use regex::Regex;

use super::{
    tangle::is_tangled,
    text::{Grain, split},
};

const PROSE: [&str; 33] = [
    "h1",
    "h2",
    "h3",
    "h4",
    "h5",
    "h6",
    "p",
    "br",
    "hr",
    "blockquote",
    "pre",
    "code",
    "ul",
    "ol",
    "li",
    "table",
    "caption",
    "thead",
    "tbody",
    "tr",
    "th",
    "td",
    "strong",
    "b",
    "em",
    "i",
    "u",
    "s",
    "strike",
    "sub",
    "sup",
    "span",
    "div",
];

/// Opens what stands in for an image.
pub(super) const IMAGE: &str = r#"<span class="image">"#;

/// A tag, an entity or a run of text, in HTML that the serialiser wrote.
pub(super) static PIECE: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r#"<(?:[^>"]|"[^"]*")*>|&[a-z]+;|[^<&]+"#).expect("a valid pattern")
});

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) enum Token<'a> {
    /// Still escaped.
    Text(&'a str),
    Tag(&'a str),
    Image(&'a str),
}

/// The note with only what gives it structure, in the serialiser's canonical spelling. Its own
/// `ins` and `del` are dropped so that it cannot pass for the diff's marks. Not yet fit for a page.
pub(super) fn canonical(html: &str) -> String {
    static STRUCTURE: LazyLock<Builder<'static>> = LazyLock::new(|| {
        let attributes = [
            ("a", &["href"][..]),
            ("img", &["data-attachment-key", "src", "alt"]),
            ("span", &["data-citation"]),
        ];
        let mut builder = Builder::empty();
        builder
            .tags(PROSE.into_iter().chain(["a", "img"]).collect())
            .generic_attributes(HashSet::new())
            .tag_attributes(
                attributes.map(|(tag, names)| (tag, names.iter().copied().collect())).into(),
            )
            .add_url_schemes(["zotero", "data"])
            .url_relative(UrlRelative::PassThrough)
            .link_rel(None);
        builder
    });
    if is_tangled(html) {
        // Its source hides nothing.
        return STRUCTURE.clean(&format!("<pre>{}</pre>", ammonia::clean_text(html))).to_string();
    }
    STRUCTURE.clean(html).to_string()
}

/// Takes the output of [`canonical`].
pub(super) fn tokens(canonical: &str) -> Vec<Token<'_>> {
    let mut tokens = Vec::new();
    for piece in PIECE.find_iter(canonical).map(|piece| piece.as_str()) {
        match piece.as_bytes()[0] {
            b'<' if piece.starts_with("<img") => tokens.push(Token::Image(piece)),
            b'<' => tokens.push(Token::Tag(piece)),
            b'&' => tokens.push(Token::Text(piece)),
            _ => tokens.extend(split(piece, Grain::Word).into_iter().map(Token::Text)),
        }
    }
    tokens
}

impl Token<'_> {
    /// Links and images become spans, so that nothing can be loaded or followed.
    pub(super) fn write(self, page: &mut String) {
        match self {
            Self::Image(_) => page.extend([IMAGE, "</span>"]),
            Self::Tag("<a>") => page.push_str("<span>"),
            Self::Tag("</a>") => page.push_str("</span>"),
            Self::Tag(tag) if tag.starts_with("<a ") => {
                page.push_str(&tag.replacen("<a href", r#"<span class="link" title"#, 1))
            }
            Self::Tag(tag) if tag.starts_with("<span ") => {
                page.push_str(r#"<span class="citation">"#)
            }
            Self::Tag(text) | Self::Text(text) => page.push_str(text),
        }
    }
}

/// The last step before a page. It also mends the nesting that a diff has broken.
pub(super) fn inert(html: &str) -> String {
    static PAGE: LazyLock<Builder<'static>> = LazyLock::new(|| {
        let mut builder = Builder::empty();
        builder
            .tags(PROSE.into_iter().chain(["ins", "del"]).collect())
            .generic_attributes(HashSet::new())
            .tag_attributes(HashMap::from([("span", HashSet::from(["title"]))]))
            .allowed_classes(HashMap::from([(
                "span",
                HashSet::from(["image", "citation", "link"]),
            )]));
        builder
    });
    PAGE.clean(html).to_string()
}
