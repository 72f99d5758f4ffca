//! What the researcher does in Zotero, past Carrel, and what they see there.

use std::collections::BTreeMap;

use carrel_demo::{Creator, File, Item, Library, TagKind};
use serde::Serialize;
use serde_json::{Value, json};

/// In My Library. `#2` stands for the key of what the third act of the same list made.
#[derive(Debug, Clone, Copy, Serialize)]
pub enum Act<'a> {
    /// Its type and title.
    Paper(&'a str, &'a str),
    Note(&'a str, &'a str),
    Pdf(&'a str),
    Highlight(&'a str, &'a str),
    /// Its name, and its parent or nothing.
    Collection(&'a str, &'a str),
    Field(&'a str, &'a str, &'a str),
    Author(&'a str, &'a str, &'a str),
    Write(&'a str, &'a str),
    /// True for an automatic one.
    Tag(&'a str, &'a str, bool),
    Color(&'a str, &'a str),
    File(&'a str, &'a str),
    Relate(&'a str, &'a str),
    Trash(&'a str),
    TrashCollection(&'a str),
}

/// Answers the key of what each act made, or nothing.
pub fn act(library: &mut Library, acts: &[Act]) -> Vec<String> {
    let mut keys: Vec<String> = Vec::new();
    for &act in acts {
        let key = |it: &str| {
            it.strip_prefix('#').map_or(it, |at| &keys[at.parse::<usize>().unwrap()]).to_owned()
        };
        let mut made = String::new();
        match act {
            Act::Paper(kind, title) => {
                made = library.add(Item::new(kind).with_field("title", title)).key.clone()
            }
            Act::Note(parent, html) => made = library.add_note(1, &key(parent), html),
            Act::Pdf(parent) => {
                made = library.add_pdf(1, &key(parent), "paper.pdf", File::pdf("Paper"))
            }
            Act::Highlight(pdf, text) => made = library.add_highlight(1, &key(pdf), 1, text),
            Act::Collection(name, parent) => {
                let parent = library.collection(1, &key(parent)).map(|it| it.id);
                made = library.add_collection(1, "", name, parent).key.clone();
            }
            Act::Field(item, name, text) => library.set_field(1, &key(item), name, text),
            Act::Author(item, first, last) => {
                library.set_creators(1, &key(item), &[Creator::author(Some(first), last)])
            }
            Act::Write(note, html) => library.set_note(1, &key(note), html),
            Act::Tag(item, name, true) => library.add_tag(1, &key(item), name, TagKind::Automatic),
            Act::Tag(item, name, false) => library.add_tag(1, &key(item), name, TagKind::Manual),
            Act::Color(name, color) => {
                library.set_tag_color(1, name, Some(color).filter(|it| !it.is_empty()))
            }
            Act::File(item, collection) => {
                library.add_to_collection(1, &key(item), &key(collection))
            }
            Act::Relate(item, other) => library.relate(1, &key(item), &key(other)),
            Act::Trash(item) => library.set_trashed(1, &key(item), true),
            Act::TrashCollection(it) => library.set_collection_trashed(1, &key(it), true),
        }
        keys.push(made);
    }
    keys
}

/// Each object's API JSON by `LIBRARY:KEY`, with the date as it is stored. Sets are sorted, and
/// Zotero's bookkeeping and empty values are left out.
#[derive(Debug, Clone, PartialEq)]
pub struct Sight(pub BTreeMap<String, Value>);

impl Sight {
    pub fn of_demo(library: &Library) -> Self {
        let mut json = library.api_json();
        for item in library.items().filter(|it| it.is_regular()) {
            let shown = &mut json["items"][format!("{}:{}", item.library_id, item.key)];
            (shown["date"], shown["storedDate"]) =
                (item.field("date").into(), item.stored_field("date").into());
        }
        Self::of(json)
    }

    pub fn of(json: Value) -> Self {
        let objects = json.as_object().unwrap().values().flat_map(|it| it.as_object().unwrap());
        Self(objects.map(|(name, it)| (name.clone(), tidy("", it))).collect())
    }

    pub fn get(&self, key: &str) -> &Value {
        self.0.get(&format!("1:{key}")).or(self.0.get(key)).unwrap_or(&Value::Null)
    }

    pub fn has_tag(&self, key: &str, name: &str) -> bool {
        self.get(key)["tags"].as_array().is_some_and(|all| all.iter().any(|it| it["tag"] == name))
    }

    pub fn is_in_trash(&self, key: &str) -> bool {
        let it = self.get(key);
        let parent = it["parentItem"].as_str().or(it["parentCollection"].as_str());
        !it["deleted"].is_null() || parent.is_some_and(|it| self.is_in_trash(it))
    }

    /// The objects that differ, each as both have it.
    pub fn differences(&self, other: &Self) -> Vec<String> {
        let names = self.0.keys().chain(other.0.keys().filter(|it| !self.0.contains_key(*it)));
        let differing = names.filter(|it| self.get(it) != other.get(it));
        differing.map(|it| format!("{it}: {} against {}", self.get(it), other.get(it))).collect()
    }
}

fn tidy(name: &str, value: &Value) -> Value {
    match value {
        Value::Object(all) => {
            let kept = all.iter().filter(|(name, _)| {
                !["version", "dateModified", "charset"].contains(&name.as_str())
            });
            let empty = [json!(null), json!(""), json!(false), json!([]), json!({})];
            let is_relations = name == "relations";
            let tidied = kept.map(|(name, it)| match it {
                Value::String(_) if is_relations => (name, json!([it])),
                _ => (name, tidy(name, it)),
            });
            tidied.filter(|(_, it)| !empty.contains(it)).collect()
        }
        Value::Array(all) => {
            let mut all: Vec<_> = all.iter().map(|it| tidy("", it)).collect();
            if !["creators", "tagColors"].contains(&name) {
                all.sort_by_key(|it| it.get("tag").unwrap_or(it).to_string());
            }
            all.into()
        }
        other => other.clone(),
    }
}
