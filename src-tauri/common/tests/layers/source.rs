//! Reads from Rust source just what the checks need: modules, imports and paths.

use std::{collections::BTreeSet, iter::Peekable, slice::Iter};

pub type Path = Vec<String>;

#[derive(Default)]
pub struct Module {
    pub children: Vec<String>,
    pub defines: BTreeSet<String>,
    /// Each name that a `use` brings in, with its path. A glob is named `*`.
    pub imports: Vec<(String, Path)>,
    /// The paths outside a `use`.
    pub paths: Vec<Path>,
}

impl Module {
    pub fn parse(source: &str) -> Self {
        let source = source.split("#[cfg(test)]\nmod tests {").next().unwrap();
        let (tokens, mut module) = (tokens(source), Self::default());
        let is_before = |name: &str, mark| tokens.windows(2).any(|pair| pair == [name, mark]);
        let mut tokens = tokens.iter().peekable();
        while let Some(&token) = tokens.next() {
            match (token, tokens.peek().map(|it| **it)) {
                ("use", Some(next)) if next != "<" => module.import(&mut tokens, Path::new()),
                ("mod", Some(name)) => module.children.push(name.into()),
                ("struct" | "enum" | "trait" | "type" | "fn" | "const" | "static", Some(name)) => {
                    module.defines.insert(name.into());
                }
                (_, Some("::")) => {
                    let mut path = vec![token.to_owned()];
                    while tokens.next_if_eq(&&"::").is_some() {
                        path.extend(tokens.next().map(|it| it.to_string()));
                    }
                    module.paths.extend((tokens.peek() != Some(&&"!")).then_some(path));
                }
                _ => {}
            }
        }
        // A macro can have the name of a module.
        module.imports.retain(|(name, _)| !is_before(name, "!") || is_before(name, "::"));
        module
    }

    fn import(&mut self, tokens: &mut Peekable<Iter<&str>>, mut path: Path) {
        let mut alias = None;
        while let Some(&token) = tokens.next_if(|it| ![",", "}", ";"].contains(it)) {
            match token {
                "{" => {
                    while tokens.next_if_eq(&&"}").is_none() {
                        self.import(tokens, path.clone());
                        tokens.next_if_eq(&&",");
                    }
                    return;
                }
                "as" => alias = tokens.next().map(|it| it.to_string()),
                "*" => alias = Some("*".into()),
                "::" | "self" => {}
                name => path.push(name.into()),
            }
        }
        self.imports.extend(alias.or_else(|| path.last().cloned()).map(|name| (name, path)));
    }
}

/// Words and punctuation, without comments and literals.
fn tokens(mut rest: &str) -> Vec<&str> {
    let mut all = Vec::new();
    while let Some(first) = rest.chars().next() {
        let word = rest.find(|c: char| !c.is_alphanumeric() && c != '_').unwrap_or(rest.len());
        let skipped = skipped(rest);
        let mark = if rest.starts_with("::") { 2 } else { first.len_utf8() };
        let (token, after) = rest.split_at(skipped.unwrap_or(if word > 0 { word } else { mark }));
        all.extend((skipped.is_none() && !first.is_whitespace()).then_some(token));
        rest = after;
    }
    all
}

/// The length of the comment or literal that `text` starts with.
fn skipped(text: &str) -> Option<usize> {
    let past = |from: usize, end: &str| text[from..].find(end).map(|at| from + at + end.len());
    let raw = text.strip_prefix("br").or(text.strip_prefix('r'));
    if let Some(raw) = raw.filter(|it| it.trim_start_matches('#').starts_with('"')) {
        let fence = raw.find('"')?;
        return past(text.len() - raw.len() + fence + 1, &format!("\"{}", &raw[..fence]));
    }
    let mut chars = text.char_indices();
    match (chars.next()?.1, chars.clone().next()?.1) {
        ('/', '/') => past(0, "\n"),
        ('/', '*') => past(0, "*/"),
        ('\'', '\\') => past(3, "'"),
        ('\'', _) => chars.nth(1).filter(|(_, c)| *c == '\'').map(|(at, _)| at + 1),
        ('"', _) => loop {
            match chars.next()? {
                (_, '\\') => _ = chars.next(),
                (at, '"') => break Some(at + 1),
                _ => {}
            }
        },
        _ => None,
    }
}
