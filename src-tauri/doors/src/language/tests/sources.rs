//! Reads the Rust sources, so that no sentence reaches the window without a message.
//!
//! Every string of words in [`READ`] counts, unless it is in [`ONLY_FOR_AGENTS`], in a test, a
//! pattern or an attribute, or goes to one of [`NOT_SHOWN`].

use std::{fs, path::Path, sync::LazyLock};

use carrel_common::catalog;
use regex::Regex;
use syn::{Expr, Token, punctuated::Punctuated, visit, visit::Visit};

use super::{English, Japanese, templates};

/// Under `src-tauri`.
const READ: [&str; 6] =
    ["src", "core/src", "common/src", "evidence/src", "workflow/src", "install/src"];

/// Modules whose words go only to agents, the terminal, evidence or tests.
const ONLY_FOR_AGENTS: &[&str] = &[
    "common/src/catalog",
    "core/src/bridge/paper.rs",
    "core/src/desk/call.rs",
    "core/src/desk/doctor.rs",
    "core/src/fuzz",
    "core/src/gateway",
    "core/src/language",
    "core/src/review/change",
    "core/src/review/checks.rs",
    "core/src/review/draft.rs",
    "core/src/review/repeat.rs",
    "core/src/tasks/finish.rs",
    "core/src/tasks/story.rs",
    "evidence/src/build.rs",
    "evidence/src/draft.rs",
    "evidence/src/handoff.rs",
    "evidence/src/report",
    "evidence/src/validate.rs",
    "src/cli.rs",
    "src/demo",
];

/// Functions and macros that log, look for text or report a bug.
const NOT_SHOWN: &[&str] = &[
    "contains",
    "ends_with",
    "eprintln",
    "expect",
    "internal",
    "starts_with",
    "trim_end_matches",
    "strip_prefix",
    "tracing",
    "trim_start_matches",
];

const LEFT_AS_THEY_ARE: &[&str] = &[
    // The same in every language.
    "Carrel",
    "Zotero",
    "{first} et al.",
    // Once stored, it cannot be told from an item that has this title.
    "Untitled",
    // Never shown in these words: the sentence around it has a message.
    "The run was called off before Zotero started it.",
    // Only for the terminal.
    "Write the skill",
    "Set the MCP entry, and keep the rest",
    "Remove the skill",
    "Remove the MCP entry, and keep the rest",
    // Read by programs.
    "evidence signing key",
    "routed {}",
    "signature of a Carrel evidence bundle",
];

fn regex(pattern: &str) -> Regex {
    Regex::new(pattern).unwrap()
}

static PLACEHOLDER: LazyLock<Regex> = LazyLock::new(|| regex(r"\{\{.*?\}\}|\{[^{}]*\}"));

fn is_words(literal: &str) -> bool {
    static WORDS: LazyLock<Regex> =
        LazyLock::new(|| regex(r"^[A-Z][a-z]+\.?$|(^|\s)[A-Za-z][a-z]+[,.:]? | [a-z]{2,}([.:]|$)"));
    static CODE: LazyLock<Regex> = LazyLock::new(|| {
        regex(r"\b(SELECT|FROM|INSERT|UPDATE|PRAGMA|JOIN|ORDER|IN|MATCH|AND)\b| = |^<|^\(\?|=>")
    });
    let words = PLACEHOLDER.replace_all(literal, "_");
    WORDS.is_match(&words) && !CODE.is_match(&words) && !LEFT_AS_THEY_ARE.contains(&literal)
}

#[derive(Default)]
struct Literals(Vec<String>);

impl Visit<'_> for Literals {
    fn visit_lit_str(&mut self, literal: &syn::LitStr) {
        self.0.extend(literal.value().lines().filter(|line| is_words(line)).map(str::to_owned));
    }

    fn visit_attribute(&mut self, _: &syn::Attribute) {}

    fn visit_pat(&mut self, _: &syn::Pat) {}

    fn visit_item_mod(&mut self, module: &syn::ItemMod) {
        if module.ident != "tests" {
            visit::visit_item_mod(self, module);
        }
    }

    fn visit_expr_method_call(&mut self, call: &syn::ExprMethodCall) {
        match NOT_SHOWN.iter().any(|name| call.method == name) {
            true => self.visit_expr(&call.receiver),
            false => visit::visit_expr_method_call(self, call),
        }
    }

    fn visit_expr_call(&mut self, call: &syn::ExprCall) {
        let Expr::Path(function) = &*call.func else { return visit::visit_expr_call(self, call) };
        let word = |at| match call.args.get(at) {
            Some(Expr::Lit(syn::ExprLit { lit: syn::Lit::Str(word), .. })) => Some(word.value()),
            _ => None,
        };
        let name = function.path.segments.last().unwrap().ident.to_string();
        // Two functions make a sentence of a single word.
        match (&*name, word(0), word(1)) {
            ("count", _, Some(noun)) => self.0.push(format!("{{}} {noun}s")),
            ("file", Some(action), _) => self.0.push(format!("Could not {action} {{}}: {{}}.")),
            (name, ..) if NOT_SHOWN.contains(&name) => {}
            _ => visit::visit_expr_call(self, call),
        }
    }

    fn visit_macro(&mut self, call: &syn::Macro) {
        if !NOT_SHOWN.iter().any(|name| call.path.segments[0].ident == name)
            && let Ok(all) = call.parse_body_with(Punctuated::<Expr, Token![,]>::parse_terminated)
        {
            all.iter().for_each(|argument| self.visit_expr(argument));
        }
    }
}

fn read(root: &Path, path: &Path, found: &mut Vec<(String, String)>) {
    let name = path.strip_prefix(root).unwrap();
    if ONLY_FOR_AGENTS.iter().any(|module| name.starts_with(module)) {
    } else if path.is_dir() {
        fs::read_dir(path).unwrap().for_each(|entry| read(root, &entry.unwrap().path(), found));
    } else if path.extension().is_some_and(|extension| extension == "rs") {
        let mut literals = Literals::default();
        literals.visit_file(&syn::parse_file(&fs::read_to_string(path).unwrap()).unwrap());
        found.extend(literals.0.into_iter().map(|text| (name.display().to_string(), text)));
    }
}

/// A placeholder stands for anything. What begins with a capital must be a whole message, and any
/// other string a part of one. `messages` has one on each line.
fn has_message(literal: &str, messages: &str) -> bool {
    let words: Vec<_> = PLACEHOLDER.split(literal).collect();
    let is_whole = literal.starts_with(char::is_uppercase);
    messages.lines().any(|message| {
        let ends_alike = message.starts_with(words[0]) && message.ends_with(words[words.len() - 1]);
        let in_order = || {
            words.iter().try_fold(message, |rest, word| Some(rest.split_once(word)?.1)).is_some()
        };
        match words[..] {
            [only] if is_whole => message == only,
            _ => (ends_alike || !is_whole) && in_order(),
        }
    })
}

#[test]
fn every_sentence_in_the_sources_has_a_message() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap();
    let mut found = Vec::new();
    READ.iter().for_each(|folder| read(root, &root.join(folder), &mut found));
    assert!(found.len() > 300, "only {} strings were found", found.len());
    let line = |it: &super::Template| it.words().collect::<Vec<_>>().join("{}") + "\n";
    let messages: String = templates(English).iter().map(line).collect();
    assert!(!has_message("Try again soon.", &messages) && !has_message("{} owls", &messages));
    found.retain(|(_, literal)| !has_message(literal, &messages));
    let missing: Vec<_> = found.iter().map(|(file, text)| format!("{file}: {text}")).collect();
    assert!(missing.is_empty(), "add these to locales/*/desk.ftl:\n{}", missing.join("\n"));
}

#[test]
fn every_operation_and_journey_has_a_message() {
    let journeys = carrel_router::journeys().iter().flat_map(|journey| {
        let steps = journey.steps.iter().map(|step| &*step.title);
        steps.chain([&*journey.title, &*journey.summary])
    });
    let all = catalog::all().map(|operation| operation.summary).chain(journeys);
    let missing: Vec<_> = all.filter(|text| Japanese.translate(text) == *text).collect();
    assert!(missing.is_empty(), "add these to locales/*/desk.ftl: {missing:#?}");
}
