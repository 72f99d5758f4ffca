//! The desk's messages in `locales`: every language has each one, and each one has a use.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    path::{Path, PathBuf},
};

use carrel_common::{
    Text,
    api::ProposalState,
    catalog::{self, Shows},
};
use carrel_doors::language::Language::{self, English, Japanese, SimplifiedChinese};
use carrel_model::{Schema, labels::label};
use fluent_bundle::FluentResource;
use regex::Regex;
use serde_json::json;

fn repository() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

fn files(folder: &Path, extension: &str) -> Vec<PathBuf> {
    let all = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    all.flat_map(|path| match path.file_name().unwrap().to_str().unwrap() {
        "node_modules" | "target" | "tests" => Vec::new(),
        _ if path.is_dir() => files(&path, extension),
        name => Vec::from_iter(name.ends_with(extension).then(|| path.clone())),
    })
    .collect()
}

/// Each message's source, by its id.
pub fn messages(language: Language) -> BTreeMap<String, String> {
    let entry = Regex::new(r"(?m)^([a-z][\w-]*) =(.*(?:\n .*)*)").unwrap();
    let mut all = BTreeMap::new();
    for file in files(&repository().join("locales").join(language.tag()).join("desk"), ".ftl") {
        let source = fs::read_to_string(&file).unwrap();
        for found in entry.captures_iter(&source) {
            let earlier = all.insert(found[1].to_owned(), found[2].trim().to_owned());
            assert_eq!(earlier, None, "{} is there twice in {language:?}", &found[1]);
        }
        let errors = FluentResource::try_new(source).err().map(|(_, errors)| errors);
        assert_eq!(errors, None, "{}", file.display());
    }
    all
}

/// All that can be looked up by its words.
fn table_terms() -> Vec<Text> {
    use ProposalState::*;
    let schema = Schema::built_in();
    let types = || schema.regular_types().chain(["note", "attachment", "annotation"]);
    let fields = || {
        types().flat_map(|it| schema.fields(it).flat_map(|own| [own, schema.base_name(it, own)]))
    };
    let names = types().chain(fields()).chain(types().flat_map(|it| schema.roles(it)));
    let names = names.chain(["itemType", "dateAdded", "annotationComment", "annotationColor"]);
    // A held request's card lists its inputs.
    let held = catalog::all().filter(|it| it.effect == catalog::Effect::Held);
    let inputs = held.flat_map(|it| it.inputs()).map(|input| {
        input.name.trim_end_matches("Refs").trim_end_matches("Ref").trim_end_matches("Id")
    });
    // Any other is a read that a task tells of by what it shows.
    let told_by_summary = catalog::all().filter(|it| {
        it.effect != catalog::Effect::Read || matches!(it.shows, Shows::Inventory | Shows::Other)
    });
    let journeys = carrel_router::journeys().iter().flat_map(|journey| {
        [&journey.title, &journey.summary]
            .into_iter()
            .chain(journey.steps.iter().map(|it| &it.title))
    });
    let proposals = [Pending, Applying, Applied, Partial, Failed, Uncertain, Rejected, Withdrawn];
    let runs = ["queued", "running", "waiting", "succeeded", "failed", "canceled", "unknown"];
    let states = proposals.map(ProposalState::name).into_iter().chain(runs.map(str::to_owned));
    (names.chain(inputs).map(label))
        .chain(told_by_summary.map(|it| Text::term("operation", it.summary)))
        .chain(journeys.map(|words| Text::term("journey", words)))
        .chain(states.map(|state| Text::term("state", state)))
        .collect()
}

fn id_of(text: &Text) -> String {
    text.as_message().unwrap().id.to_string()
}

#[test]
fn every_language_has_each_message_with_its_variables() {
    let variable = Regex::new(r"\$(\w+)").unwrap();
    let variables = |language| -> BTreeSet<(String, BTreeSet<String>)> {
        let names = |source: &str| variable.captures_iter(source).map(|it| it[1].into()).collect();
        messages(language).into_iter().map(|(id, source)| (id, names(&source))).collect()
    };
    let english = variables(English);
    for language in [Japanese, SimplifiedChinese] {
        let own = variables(language);
        let odd: Vec<_> = english.symmetric_difference(&own).collect();
        assert!(odd.is_empty(), "{language:?} differs in {odd:?}");
        for (id, names) in &english {
            let arguments: Vec<_> = names.iter().map(|name| json!([name, 2])).collect();
            let stored = json!(["untranslated", {"id": id, "arguments": arguments}]);
            let words = language.render(&serde_json::from_value(stored).unwrap());
            assert_ne!(words, "untranslated", "{language:?} cannot render {id}");
        }
    }
}

#[test]
fn every_term_of_a_table_has_its_message() {
    let english = messages(English);
    let lacking = table_terms().into_iter().filter(|term| !english.contains_key(&id_of(term)));
    let lacking: BTreeSet<_> = lacking.map(|term| format!("{} = {term}\n", id_of(&term))).collect();
    assert!(lacking.is_empty(), "add these:\n{}", String::from_iter(lacking));
}

#[test]
fn no_message_is_unused() {
    let sources = files(&repository().join("src-tauri"), ".rs");
    let sources: String = sources.iter().map(|file| fs::read_to_string(file).unwrap()).collect();
    let named = Regex::new(r#""([a-z][a-z0-9-]*)""#).unwrap();
    let mut used: BTreeSet<_> = named.captures_iter(&sources).map(|it| it[1].to_owned()).collect();
    used.extend(table_terms().iter().map(id_of));
    used.extend(catalog::all().map(|it| id_of(&Text::term("operation", it.summary))));
    // A host can name fields, states and errors that no table here has.
    let is_open = |id: &str| ["label-", "state-", "code-"].iter().any(|it| id.starts_with(it));
    let unused = messages(English).into_keys().filter(|id| !used.contains(id) && !is_open(id));
    assert_eq!(Vec::from_iter(unused), [""; 0]);
}

#[test]
fn the_first_language_that_carrel_speaks_is_chosen() {
    for (tags, language) in [
        (&["fr-FR", "ja-JP", "en"][..], Japanese),
        (&["zh-CN"], SimplifiedChinese),
        (&["zh-Hant-TW", "ja"], Japanese),
        (&["C", "ja"], English),
        (&["de"], English),
    ] {
        assert_eq!(Language::among(tags), language, "{tags:?}");
    }
}
