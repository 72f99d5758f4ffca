//! Cuts a request into known phrases, literal values, and words that mean nothing to the router.

use std::ops::Range;

use crate::{
    letters::{Letters, QUOTATION, is_cjk, is_spelling},
    vocabulary::{Role, Sense, Vocabulary},
};

const CLAUSE_ENDS: &str = ".,;:!?。、—–()";

const EXTENSIONS: [&str; 18] = [
    "pdf", "md", "txt", "csv", "tsv", "xlsx", "doc", "docx", "pptx", "epub", "html", "png", "jpg",
    "jpeg", "svg", "zip", "json", "tex",
];

/// How the ids that hosts issue begin, and the concept that each brings with it.
const HANDLES: [(&str, &str); 7] = [
    ("agent-run-", "handoff"),
    ("skill-run-", "job"),
    ("run-", "job"),
    ("wf-", "job"),
    ("file-", "file-id"),
    ("product-", "product"),
    ("prod-", "product"),
];

pub struct Token {
    /// Its place among the letters.
    pub span: Range<usize>,
    pub senses: Vec<Sense>,
}

impl Token {
    pub fn is(&self, concept: &str) -> bool {
        self.senses.iter().any(|sense| sense.concept == concept)
    }
}

pub fn tokens(letters: &Letters) -> Vec<Token> {
    let vocabulary = Vocabulary::for_request(letters);
    let mut tokens = Vec::new();
    let mut at = 0;
    while at < letters.folded.len() {
        let (length, senses) = next(letters, at, &vocabulary);
        if !senses.is_empty() || letters.folded[at].is_alphanumeric() {
            tokens.push(Token { span: at..at + length, senses });
        }
        at += length;
    }
    tokens
}

fn next(letters: &Letters, at: usize, vocabulary: &Vocabulary) -> (usize, Vec<Sense>) {
    let rest = &letters.folded[at..];
    if rest[0] == QUOTATION {
        return (1, senses(&[&["quotation"], literal(letters.original(at..at + 1))].concat()));
    }
    if CLAUSE_ENDS.contains(rest[0]) {
        return (1, senses(&["clause"]));
    }
    if rest[0] != ' ' && !is_cjk(rest[0]) {
        let (run, end) = letters.ascii_run(at);
        if let concepts @ [_, ..] = literal(run) {
            return (end - at, senses(concepts));
        }
    }
    vocabulary.longest(rest).unwrap_or_else(|| {
        let length = rest.iter().take_while(|c| is_spelling(**c)).count();
        (length.max(1), vocabulary.misspelt(&rest[..length]))
    })
}

/// The concepts of a path, an address or an id. The words inside one are not cues.
fn literal(text: &str) -> &'static [&'static str] {
    let lower = text.to_lowercase().replace('\\', "/");
    let extension = lower.rsplit_once('.').map_or("", |(_, extension)| extension);
    let is_key = |key: &str| {
        key.len() == 8
            && key.chars().all(|c| c.is_ascii_uppercase() || c.is_ascii_digit())
            && key.contains(|c: char| c.is_ascii_digit())
            && key.contains(|c: char| c.is_ascii_uppercase())
    };
    let handle = HANDLES.iter().find(|(start, _)| lower.starts_with(start));
    match handle {
        _ if lower.contains(".sqlite") || lower.contains("zotero/storage") => &["database"],
        _ if lower.starts_with("10.") && lower.contains('/') => &["identifier"],
        _ if lower.starts_with("http") && lower.contains("://") => &["identifier"],
        _ if EXTENSIONS.contains(&extension) => &["path", "file"],
        _ if lower.starts_with("~/") || lower.get(1..3) == Some(":/") => &["path"],
        _ if lower.starts_with('/') && lower[1..].contains('/') => &["path"],
        Some((_, concept)) if lower.contains(|c: char| c.is_ascii_digit()) => {
            std::slice::from_ref(concept)
        }
        _ if is_key(text) => &["key"],
        _ => &[],
    }
}

fn senses(concepts: &[&'static str]) -> Vec<Sense> {
    concepts.iter().map(|&concept| Sense { concept, role: Role::Word, leading: false }).collect()
}
