//! What describes a new item, a file or an operation, where there is no old value to compare with.

use super::LabelledText;
use crate::{
    bridge::{Collection, Creator},
    language::Language,
    review::{Action, Slot},
    words::count,
    zotero::fields,
};

pub fn facts(slot: &Slot, language: Language) -> Vec<LabelledText> {
    let label = |name: &str| language.translate(&fields::label(name));
    let mut all = Vec::new();
    let mut add = |label: &str, text: &str| {
        if !text.is_empty() {
            all.push(LabelledText { label: language.translate(label), text: text.to_owned() });
        }
    };
    match slot {
        Slot::Action { action } => {
            return action.facts.iter().map(|fact| stored(fact, language)).collect();
        }
        Slot::ExtraLine => add("Other lines", &language.translate("Stay as they are")),
        Slot::NewAttachment { upload } => {
            add("Type", &upload.content_type);
            add("Size", &language.translate(&count(upload.size as usize, "byte")));
            add("SHA-256", &upload.sha256);
        }
        Slot::NewCollection { parent: Some(parent), .. } => {
            add("Inside", &language.translate(&format!("Collection {parent}")))
        }
        Slot::Ingest { paper, collection } => {
            add("Item Type", &label(&paper.item_type));
            add("Creators", &creators(&paper.creators, language));
            paper
                .fields
                .iter()
                .filter(|(name, _)| *name != "title")
                .for_each(|(name, value)| add(&fields::label(name), value));
            paper.identifiers.iter().for_each(|(name, value)| {
                add(&name.to_uppercase().replace("ARXIV", "arXiv"), value)
            });
            add("Page", paper.landing_url.as_deref().unwrap_or_default());
            add("PDF", paper.pdf_url.as_deref().unwrap_or_default());
            add(
                "Collection",
                &collection.as_ref().map(|it| collection_name(it, language)).unwrap_or_default(),
            );
        }
        Slot::NewItem { input } => {
            add("Item Type", &label(input["itemType"].as_str().unwrap_or_default()));
            add("Creators", &creators(&Creator::decode(&input["creators"].to_string()), language));
            for (name, value) in input["fields"]
                .as_object()
                .into_iter()
                .flatten()
                .filter(|(name, _)| *name != "title")
            {
                add(&fields::label(name), value.as_str().unwrap_or_default());
            }
            for (label, name) in [
                ("Tags", "initialTags"),
                ("Collections", "collectionRefs"),
                ("Related", "initialRelatedRefs"),
            ] {
                let entries = input[name]
                    .as_array()
                    .into_iter()
                    .flatten()
                    .filter_map(|entry| entry.as_str().or(entry["key"].as_str()));
                add(label, &entries.collect::<Vec<_>>().join("\n"));
            }
        }
        _ => {}
    }
    all
}

/// An operation's facts were stored in English. Only some of their lines are the desk's.
fn stored(LabelledText { label, text }: &LabelledText, language: Language) -> LabelledText {
    let mut lines: Vec<_> = text.split('\n').map(str::to_owned).collect();
    let last = lines.len() - 1;
    let own: &[(usize, &str)] = match label.as_str() {
        "Not shown" => &[(0, "")],
        "File" => &[(0, "fact-file"), (last, "fact-preview")],
        _ if last == Action::ITEMS_NAMED => &[(last, "fact-rest")],
        _ => &[],
    };
    for &(line, group) in own {
        lines[line] = language.translate_among(group, &lines[line]);
    }
    LabelledText { label: language.translate(label), text: lines.join("\n") }
}

pub fn collection_name(collection: &Collection, language: Language) -> String {
    collection.name.clone().unwrap_or_else(|| language.translate(&collection.label()))
}

pub fn creators(all: &[Creator], language: Language) -> String {
    let line = |creator: &Creator| {
        let parts = [&creator.name, &creator.last_name, &creator.first_name]
            .into_iter()
            .filter(|part| !part.is_empty());
        format!(
            "{}: {}",
            language.translate(&fields::label(&creator.creator_type)),
            parts.cloned().collect::<Vec<_>>().join(", ")
        )
    };
    all.iter().map(line).collect::<Vec<_>>().join("\n")
}
