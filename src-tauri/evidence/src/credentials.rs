//! Tells a credential from research about credentials.
//!
//! A word alone is never enough: "tokenization" and "Secretary of State" pass. A credential is a
//! value under a name that labels one, or text in a form that only credentials take. A bare random
//! string under an innocent name cannot be told from an id, and passes.

use carrel_common::{Text, text};
use serde_json::Value;

use crate::problems::{Problems, member};

const REDACTED: &str = "<redacted>";
const COMMAND: &str = "$.operation.command";

/// Keys that the format forbids whatever they hold.
const FORBIDDEN_KEYS: &[&str] =
    &["authorization", "cookie", "password", "privatestate", "secret", "token", "transcript"];
const LABEL_ENDINGS: &[&str] = &[
    "accesskey",
    "apikey",
    "authorization",
    "cookie",
    "cookies",
    "credential",
    "credentials",
    "passphrase",
    "passwd",
    "password",
    "privatekey",
    "secret",
    "secretkey",
    "token",
];
/// Tokens that mark a place in a list and grant nothing.
const CURSOR_ENDINGS: &[&str] = &["continuationtoken", "nexttoken", "pagetoken", "resumptiontoken"];
/// How the keys of well-known services and JSON Web Tokens begin.
const ISSUER_PREFIXES: &[&str] =
    &["AIza", "AKIA", "eyJ", "gho_", "ghp_", "ghs_", "github_pat_", "glpat-", "hf_", "sk-", "xox"];
/// Stems of the nouns that follow "Bearer" in finance, law and computing.
const BEARER_NOUNS: &[&str] =
    &["authenticat", "bond", "certificate", "cheque", "instrument", "securit", "share", "token"];

/// Each credential in `document`, by its JSON path.
pub fn find(document: &Value) -> Problems {
    let mut problems = Problems::default();
    search(document, "$", &mut problems);
    problems
}

fn search(value: &Value, path: &str, problems: &mut Problems) {
    match value {
        Value::Object(object) => {
            for (key, child) in object {
                let path = member(path, key);
                if is_refused(key, child) {
                    report(&path, text!("shape-key-credential-private-state", path), problems);
                } else if !is_artifact_path(&path) {
                    search(child, &path, problems);
                }
            }
        }
        Value::Array(items) => {
            for (index, item) in items.iter().enumerate() {
                let path = format!("{path}[{index}]");
                if is_flag_value(items, index) {
                    report(&path, text!("shape-holds-credential-put-redacted", path), problems);
                } else {
                    search(item, &path, problems);
                }
            }
        }
        Value::String(text) if holds_credential(text) => {
            report(path, text!("shape-holds-credential-put-redacted", path), problems)
        }
        _ => {}
    }
}

/// Takes out of `value` all that [`find`] would report.
pub fn redact(value: &mut Value) {
    match value {
        Value::Object(object) => {
            let before = object.len();
            object.retain(|key, child| !is_refused(key, child));
            object.values_mut().for_each(redact);
            if object.len() < before {
                object.insert("redacted".to_owned(), true.into());
            }
        }
        Value::Array(items) => {
            for index in (0..items.len()).rev() {
                if is_flag_value(items, index) {
                    items[index] = REDACTED.into();
                }
                redact(&mut items[index]);
            }
        }
        Value::String(text) if holds_credential(text) => *value = REDACTED.into(),
        _ => {}
    }
}

/// Whether this argument follows a flag such as `--token`.
fn is_flag_value(arguments: &[Value], index: usize) -> bool {
    let [.., Value::String(flag), Value::String(value)] = &arguments[..=index] else {
        return false;
    };
    let takes_one = flag.starts_with('-') && !flag.contains(['=', ' ']) && is_label(flag);
    takes_one && !value.starts_with("--") && is_filled(value)
}

fn report(path: &str, message: Text, problems: &mut Problems) {
    let code = if path.starts_with(COMMAND) { "sensitive_command" } else { "sensitive_field" };
    problems.add(code, path, message);
}

/// A file may be called anything; its name is checked by opening it.
fn is_artifact_path(path: &str) -> bool {
    path.starts_with("$.artifacts[") && path.ends_with("].path")
}

/// Lower-case letters and digits alone, so that `API-Key` and `apiKey` are one name.
pub fn fold(name: &str) -> String {
    name.chars().filter(|c| c.is_alphanumeric()).map(|c| c.to_ascii_lowercase()).collect()
}

fn is_refused(key: &str, value: &Value) -> bool {
    let holds_something = match value {
        Value::String(text) => is_filled(text),
        Value::Array(_) | Value::Object(_) => true,
        Value::Null | Value::Bool(_) | Value::Number(_) => false,
    };
    FORBIDDEN_KEYS.contains(&fold(key).as_str()) || holds_something && is_label(key)
}

fn is_label(name: &str) -> bool {
    let name = fold(name);
    let ends_in = |endings: &[&str]| endings.iter().any(|ending| name.ends_with(ending));
    ends_in(LABEL_ENDINGS) && !ends_in(CURSOR_ENDINGS)
}

/// False for what stands in for a value: `<redacted>`, `***`, `$TOKEN`.
fn is_filled(value: &str) -> bool {
    let is_variable = value.starts_with('$') && !value.contains(char::is_lowercase);
    let is_marker = value.starts_with('<') && value.ends_with('>');
    !is_variable && !is_marker && !matches!(fold(value).as_str(), "" | "redacted")
}

fn holds_credential(text: &str) -> bool {
    // An argument is often JSON itself, where keys say more than words do.
    if text.starts_with('{')
        && let Ok(inner) = serde_json::from_str::<Value>(text)
    {
        return !find(&inner).0.is_empty();
    }
    let words: Vec<_> =
        text.split_whitespace().map(|word| word.trim_matches(['"', '\'', ','])).collect();
    text.contains("PRIVATE KEY-----")
        || matches!(words[..], ["Bearer", word] if is_filled(word) && !reads_as_noun(word))
        || words.iter().any(|word| is_assignment(word) || has_login(word) || is_issued(word))
        || words.windows(2).any(|pair| introduces(pair[0], pair[1], words.len() > 2))
        || words.windows(3).any(|three| is_authorization(three[0], three[1], three[2]))
}

fn reads_as_noun(word: &str) -> bool {
    let is_title_word =
        word.starts_with(char::is_uppercase) && word.chars().skip(1).all(char::is_lowercase);
    let is_known = BEARER_NOUNS.iter().any(|stem| word.starts_with(stem));
    is_title_word || is_known && word.chars().all(char::is_alphabetic)
}

/// `--token=…`, `API_KEY=…`, or the same in a URL's query.
fn is_assignment(word: &str) -> bool {
    let mut pairs = word.split(['?', '&', ';']).filter_map(|part| part.split_once('='));
    // Linguists write "type/token=0.45".
    let is_ratio = |value: &str| value.contains('.') && value.parse::<f64>().is_ok();
    pairs.any(|(name, value)| is_label(name) && is_filled(value) && !is_ratio(value))
}

/// `scheme://user:password@host`.
fn has_login(word: &str) -> bool {
    let authority = word.split_once("://").and_then(|(_, rest)| rest.split(['/', '?']).next());
    let login = authority.and_then(|authority| authority.rsplit_once('@')?.0.split_once(':'));
    login.is_some_and(|(_, password)| is_filled(password))
}

fn is_issued(word: &str) -> bool {
    word.split(['=', ':']).any(|part| {
        part.len() >= 20
            && ISSUER_PREFIXES.iter().any(|prefix| part.starts_with(prefix))
            && part.split(['-', '_', '.']).any(|run| run.len() >= 16 && looks_random(run))
    })
}

/// `Bearer 8f3a…`, `X-Api-Key: 8f3a…`, `Cookie: id=…`, or a flag and its value in one string.
/// Within a sentence it takes more, since "A Secret: 19th-century Spies" is a title.
fn introduces(first: &str, second: &str, in_sentence: bool) -> bool {
    let is_header = first.ends_with(':') && is_label(first);
    let is_flag = first.starts_with("--") && !first.contains('=') && is_label(first);
    let could_be_prose = in_sentence && !first.contains(['-', '_']) && second.len() < 16;
    let is_labelled = is_header || is_flag || first.eq_ignore_ascii_case("bearer");
    is_labelled && looks_random(second) && !could_be_prose || is_header && second.contains('=')
}

fn is_authorization(header: &str, scheme: &str, value: &str) -> bool {
    let is_encoded = || {
        looks_random(value)
            || value.chars().skip(1).any(char::is_uppercase) && value.contains(char::is_lowercase)
    };
    header.to_ascii_lowercase().ends_with("authorization:")
        && match scheme.to_ascii_lowercase().as_str() {
            "bearer" => is_filled(value) && !reads_as_noun(value),
            "basic" | "token" => is_filled(value) && is_encoded(),
            _ => false,
        }
}

/// Letters and digits in one word, or a run of letters longer than any word.
fn looks_random(word: &str) -> bool {
    let has = |test: fn(&u8) -> bool| word.as_bytes().iter().any(test);
    let is_mixed = word.len() >= 6 && has(u8::is_ascii_digit) && has(u8::is_ascii_alphabetic);
    word.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-._~+/=".contains(&byte))
        && (is_mixed || word.split('-').any(|run| run.len() >= 24))
}
