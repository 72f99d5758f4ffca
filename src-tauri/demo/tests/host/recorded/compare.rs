//! Compares an answer with its recording, masking only what differs between two real runs.

use std::collections::{HashMap, HashSet};

use carrel_demo::{File, Item, Library, TagKind};
use regex::Regex;
use serde_json::{Value, json};

use super::Replay;
use crate::wire::{self, Answer};

/// Members that hold a time, a random id or a counter. Only their type is compared.
const VARIABLE: &[&str] = &[
    "createdAt",
    "expiresAt",
    "generatedAt",
    "updatedAt",
    "snapshotId",
    "requestId",
    "requestCount",
    "tokenMasked",
    "port",
];

/// Members that depend on bytes or hash inputs that the demo makes up.
const MADE_UP: &[&str] = &["bytes", "index_hash", "page_hash"];

/// Pairs the keys and handles that Zotero invented with those that the demo host invented.
pub struct Aliases {
    known: HashSet<String>,
    names: HashMap<String, String>,
}

impl Aliases {
    pub fn new(library: &Library) -> Self {
        let collections = library.collections().map(|collection| collection.key.clone());
        let known = library.items().map(|item| item.key.clone()).chain(collections).collect();
        Self { known, names: HashMap::new() }
    }

    fn is_new(&self, name: &Value) -> bool {
        name.as_str().is_some_and(|name| !name.is_empty() && !self.known.contains(name))
    }

    /// A name keeps the first partner it gets, so a later mix-up shows as a difference.
    fn learn(&mut self, recorded: &Value, ours: &Value) {
        for member in ["key", "attachmentKey", "fileId"] {
            if self.is_new(&recorded[member]) && self.is_new(&ours[member]) {
                let [recorded, ours] = [recorded, ours].map(|v| v[member].as_str().unwrap().into());
                self.names.entry(recorded).or_insert(ours);
            }
        }
        match recorded {
            Value::Object(members) => members.iter().for_each(|(k, v)| self.learn(v, &ours[k])),
            Value::Array(rows) => {
                rows.iter().enumerate().for_each(|(i, v)| self.learn(v, &ours[i]))
            }
            _ => {}
        }
    }

    pub fn translate(&self, recorded: &Value) -> Value {
        let text = self.names.iter().fold(recorded.to_string(), |text, (a, b)| text.replace(a, b));
        serde_json::from_str(&text).unwrap()
    }

    fn mask(&self, value: &mut Value) {
        // A failed save uses up an id in Zotero, so new items are matched by key alone.
        let new_item = self.is_new(&value["key"]);
        // The bytes of the notes' embedded image were not recorded.
        let image = value["displayName"] == "image.png";
        match value {
            Value::Array(rows) => rows.iter_mut().for_each(|row| self.mask(row)),
            Value::Object(members) => {
                for (name, member) in members {
                    match (name.as_str(), &mut *member) {
                        ("id", _) if new_item => *member = type_of(member),
                        ("size" | "sha256", _) if image => *member = type_of(member),
                        (name, _) if VARIABLE.contains(&name) || MADE_UP.contains(&name) => {
                            *member = type_of(member);
                        }
                        // Zotero's order of tags is not stable.
                        ("tags", Value::Array(tags)) => tags.sort_by_key(Value::to_string),
                        _ => self.mask(member),
                    }
                }
            }
            _ => {}
        }
    }
}

fn type_of(value: &Value) -> Value {
    json!(format!("{:?}", std::mem::discriminant(value)))
}

fn same(what: &str, recorded: &Value, ours: &Value) -> Result<(), String> {
    match (recorded, ours) {
        _ if recorded == ours => Ok(()),
        (Value::Object(a), Value::Object(b)) => {
            let absent = json!("(absent)");
            a.keys().chain(b.keys()).try_for_each(|name| {
                let [a, b] = [a, b].map(|members| members.get(name).unwrap_or(&absent));
                same(&format!("{what}.{name}"), a, b)
            })
        }
        (Value::Array(a), Value::Array(b)) if a.len() == b.len() => {
            (0..a.len()).try_for_each(|i| same(&format!("{what}[{i}]"), &a[i], &b[i]))
        }
        _ => Err(format!(
            "{what} is {:.400}, recorded {:.400}",
            ours.to_string(),
            recorded.to_string()
        )),
    }
}

pub fn answer(replay: &mut Replay, exchange: &Value, answer: &Answer) -> Result<(), String> {
    let recorded = &exchange["response"];
    same("status", &recorded["status"], &json!(answer.status))?;
    for (name, value) in recorded["headers"].as_object().unwrap() {
        if name != "Content-Length" {
            same(name, value, &json!(answer.header(name)))?;
        }
    }
    // HTTP forbids the body that the plugin sends after HEAD.
    if exchange["request"]["method"] == "HEAD" {
        return Ok(());
    }
    same("length", &json!(answer.body.len().to_string()), &json!(answer.header("content-length")))?;
    match &recorded["body"] {
        raw @ Value::String(_) => {
            same("raw body", raw, &json!(String::from_utf8_lossy(&answer.body)))
        }
        body if body["$binary"].is_object() => {
            let digest = &File::new(answer.body.clone()).sha256()["sha256:".len()..].to_owned();
            same("digest", &body["$binary"]["sha256"], &json!(digest))
        }
        body => json_body(replay, body, answer.json()),
    }
}

fn json_body(replay: &mut Replay, recorded: &Value, mut ours: Value) -> Result<(), String> {
    replay.aliases.learn(recorded, &ours);
    let port = wire::address(&replay.host).replace("127.0.0.1", "") + "/";
    let recorded = replay.aliases.translate(recorded).to_string();
    let recorded = Regex::new(":26[5-7][0-9]{2}/").unwrap().replace_all(&recorded, port);
    let mut recorded = serde_json::from_str(&recorded).unwrap();
    replay.aliases.mask(&mut recorded);
    replay.aliases.mask(&mut ours);
    same("body", &recorded, &ours)
}

fn first_target<'a>(library: &'a Library, input: &Value) -> &'a Item {
    let aliases = [&input["targets"][0], &input["target"], &input["note"]];
    let target = aliases.into_iter().find(|target| !target.is_null()).unwrap();
    let key = target.as_str().or(target["key"].as_str()).unwrap();
    library.item(target["libraryId"].as_u64().unwrap_or(1), key).unwrap()
}

/// Checks the recording's view of what Zotero saved, which reads do not always show.
pub fn stored(library: &Library, exchange: &Value) -> Result<(), String> {
    let Some(stored) = exchange["stored"].as_object() else { return Ok(()) };
    let item = first_target(library, &exchange["request"]["body"]["input"]);
    stored.iter().try_for_each(|(name, recorded)| {
        let mut recorded = recorded.clone();
        let ours = match name.as_str() {
            "itemType" => json!(item.item_type),
            "deleted" => json!(item.trashed.then_some(true)),
            "creators" => {
                recorded =
                    recorded.as_array().unwrap().iter().map(|c| c["lastName"].clone()).collect();
                item.creators.iter().map(|creator| json!(creator.last_name)).collect()
            }
            "tags" => {
                let tags = recorded.as_array().unwrap().iter();
                recorded =
                    tags.map(|tag| (tag["tag"].as_str().unwrap(), tag["type"] == 1)).collect();
                let automatic = |tag| item.tags.kind(tag) == Some(TagKind::Automatic);
                item.tags.names().map(|tag| (tag, automatic(tag))).collect()
            }
            "note" => abbreviated(&item.note, &recorded),
            _ => item.fields.get(name).map_or(Value::Null, |value| abbreviated(value, &recorded)),
        };
        same(&format!("stored {name}"), &recorded, &ours)
    })
}

/// `value` as the recording would write it: a long one as `start..[length]..end`.
fn abbreviated(value: &str, recorded: &Value) -> Value {
    let gap = format!("..[{}]..", value.encode_utf16().count());
    match recorded.as_str().and_then(|recorded| recorded.split_once(&gap)) {
        Some((start, end)) if value.starts_with(start) && value.ends_with(end) => recorded.clone(),
        _ => json!(value),
    }
}
