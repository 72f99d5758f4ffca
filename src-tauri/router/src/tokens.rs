//! Cuts a request into known phrases, literal values, and words that mean nothing to the router.

use std::ops::Range;

use crate::{
    letters::{Letters, QUOTATION, is_cjk, is_spelling},
    vocabulary::{Match, Mood, Role, Sense, Vocabulary},
};

const CLAUSE_ENDS: &str = ".,;:!。、—–()";

const EXTENSIONS: [&str; 18] = [
    "pdf", "md", "txt", "csv", "tsv", "xlsx", "doc", "docx", "pptx", "epub", "html", "png", "jpg",
    "jpeg", "svg", "zip", "json", "tex",
];

/// How the ids that hosts issue begin, and the concepts that each brings with it.
const HANDLES: [(&str, &[&str]); 7] = [
    ("agent-run-", &["handoff", "agent-run-handle"]),
    ("skill-run-", &["job"]),
    ("run-", &["job", "run-handle"]),
    ("wf-", &["job", "run-handle"]),
    ("file-", &["file-id", "file-handle"]),
    ("product-", &["product", "product-handle"]),
    ("prod-", &["product", "product-handle"]),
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

    pub fn is_any(&self, concepts: &[&str]) -> bool {
        concepts.iter().any(|concept| self.is(concept))
    }
}

pub fn tokens(letters: &Letters) -> Vec<Token> {
    let vocabulary = Vocabulary::for_request(letters);
    let mut tokens: Vec<Token> = Vec::new();
    let mut at = 0;
    while at < letters.folded.len() {
        let (length, senses) = next(letters, at, &vocabulary, tokens.last());
        if !senses.is_empty() || letters.folded[at].is_alphanumeric() {
            tokens.push(Token { span: at..at + length, senses });
        }
        at += length;
    }
    tokens
}

fn next(letters: &Letters, at: usize, vocabulary: &Vocabulary, last: Option<&Token>) -> Match {
    let rest = &letters.folded[at..];
    if rest[0] == QUOTATION {
        return (1, senses(&[&["quotation"], literal(letters.original(at..at + 1))].concat()));
    }
    if rest[0] == '?' {
        return (1, senses(&["clause", "question"]));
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
    phrase(rest, last, vocabulary).unwrap_or_else(|| {
        let length = rest.iter().take_while(|c| is_spelling(**c)).count();
        (length.max(1), vocabulary.misspelt(&rest[..length]))
    })
}

/// The phrase that `text` starts with. A verb is passed over where it describes rather than asks
/// ("which did I add", 追加した, 改过). A word like "tag" is a command only where it opens a
/// clause, or where an object follows it.
fn phrase(text: &[char], last: Option<&Token>, vocabulary: &Vocabulary) -> Option<Match> {
    let is_followed_by = |concept: &str, length: usize| {
        let rest = &text[length..];
        let next = vocabulary.longest(rest.strip_prefix(&[' ']).unwrap_or(rest), Mood::Describing);
        next.is_some_and(|(_, senses)| senses.iter().any(|sense| sense.concept == concept))
    };
    let opens = last.is_none_or(|last| last.is_any(&["clause", "opener"]));
    let (length, senses) = vocabulary.longest(text, Mood::Commanding)?;
    let is_verb = senses.iter().any(|sense| sense.role == Role::Verb);
    let describes = last.is_some_and(|last| last.is("describes-next"))
        || (is_verb && is_followed_by("describes-last", length));
    if describes {
        vocabulary.longest(text, Mood::Describing)
    } else if opens || (is_verb && is_followed_by("object", length)) {
        Some((length, senses))
    } else {
        vocabulary.longest(text, Mood::Asking)
    }
}

/// The concepts of a path, an address, an id or an hour. The words inside one are not cues.
fn literal(text: &str) -> &'static [&'static str] {
    let lower = text.to_lowercase().replace('\\', "/");
    let extension = lower.rsplit_once('.').map_or("", |(_, extension)| extension);
    let is_key = |key: &str| {
        key.len() == 8
            && key.chars().all(|c| c.is_ascii_uppercase() || c.is_ascii_digit())
            && key.contains(|c: char| c.is_ascii_digit())
            && key.contains(|c: char| c.is_ascii_uppercase())
    };
    let hour = lower.strip_suffix("am").or(lower.strip_suffix("pm"));
    let is_hour = hour.is_some_and(|hour| hour.replace(':', "").parse::<u16>().is_ok());
    let handle = HANDLES.iter().find(|(start, _)| lower.starts_with(start));
    match handle {
        _ if lower.contains(".sqlite") || lower.contains("zotero/storage") => &["database"],
        _ if lower.starts_with("10.") && lower.contains('/') => &["identifier", "doi"],
        _ if ["://", "doi.org/", "arxiv.org/"].iter().any(|part| lower.contains(part)) => {
            &["identifier"]
        }
        _ if ["bib", "ris"].contains(&extension) && lower.contains('.') => &["path", "records"],
        _ if EXTENSIONS.contains(&extension) => &["path", "file"],
        _ if lower.starts_with("~/") || lower.get(1..3) == Some(":/") => &["path"],
        _ if lower.starts_with('/') && lower[1..].contains('/') => &["path"],
        Some((_, concepts)) if lower.contains(|c: char| c.is_ascii_digit()) => concepts,
        _ if is_key(text) => &["key"],
        _ if is_hour => &["away"],
        _ => &[],
    }
}

fn senses(concepts: &[&'static str]) -> Vec<Sense> {
    concepts.iter().map(|&concept| Sense { concept, role: Role::Word }).collect()
}
