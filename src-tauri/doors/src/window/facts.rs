//! What describes a new item, a file or an operation, where there is no old value to compare with.

use carrel_common::{Text, text};
use carrel_model::{Edit, LabelledText, Property, Value, comparison::Wording, labels::label};
use indexmap::IndexMap;

pub fn facts(edit: &Edit, wording: Wording) -> Vec<LabelledText> {
    let mut all = IndexMap::<Text, Vec<String>>::new();
    let mut add = |label: Text, text: &str| {
        if !text.is_empty() {
            all.entry(label).or_default().push(text.to_owned());
        }
    };
    let say = wording.render;
    match edit {
        Edit::Operation(request) => return request.facts.clone(),
        Edit::Set { property: Property::ExtraLine { .. }, value } if !value.is_absent() => {
            add(text!("row-other-lines"), &say(&text!("row-stay-they-are")))
        }
        Edit::Set { .. } => {}
        Edit::Create(draft) => {
            let headline = draft.headline();
            for (property, value) in &draft.values {
                match property {
                    _ if *property == headline => {}
                    // The card names the parent, and the row's label the type.
                    Property::ItemType | Property::Parent if draft.is_child() => {}
                    Property::Parent => {
                        add(text!("row-inside"), &wording.readable(property, value))
                    }
                    _ => add(property.label(), &wording.readable(property, value)),
                }
            }
            if let Some(file) = &draft.file {
                add(label("type"), &file.content_type);
                add(text!("row-size"), &say(&text!("thing-byte", n = file.size)));
                add("SHA-256".into(), &file.sha256);
            }
        }
        Edit::Ingest { paper, collection } => {
            add(label("itemType"), &say(&label(&paper.item_type)));
            add(Property::Creators.label(), &wording.creators(&paper.creators));
            for (name, value) in paper.fields.iter().filter(|(name, _)| *name != "title") {
                add(label(name), value);
            }
            for (name, value) in &paper.identifiers {
                add(name.to_uppercase().replace("ARXIV", "arXiv").into(), value);
            }
            add(text!("row-page"), paper.landing_url.as_deref().unwrap_or_default());
            add("PDF".into(), paper.pdf_url.as_deref().unwrap_or_default());
            if let Some(collection) = collection.as_ref().map(|it| Property::collection(&it.key)) {
                add(collection.label(), &wording.readable(&collection, &Value::Present));
            }
        }
    }
    all.into_iter()
        .map(|(label, lines)| LabelledText { label, text: lines.join("\n").into() })
        .collect()
}
