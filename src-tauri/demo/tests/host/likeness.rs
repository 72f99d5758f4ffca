//! Compares JSON with a recording, masking only what differs between two real runs.

use std::collections::{HashMap, HashSet};

use carrel_demo::DemoHost;
use regex::Regex;
use serde_json::{Value, json};

use crate::wire;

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

/// Pairs the keys and handles that Zotero invented with those that the demo host invented.
pub struct Likeness {
    known: HashSet<String>,
    names: HashMap<String, String>,
    /// Members that this set of recordings masks besides.
    masked: Vec<&'static str>,
}

impl Likeness {
    pub fn new(host: &DemoHost, masked: &[&'static str]) -> Self {
        let library = host.library();
        let collections = library.collections().map(|collection| collection.key.clone());
        let known = library.items().map(|item| item.key.clone()).chain(collections).collect();
        Self { known, names: HashMap::new(), masked: masked.to_vec() }
    }

    pub fn check(
        &mut self,
        recorded: &Value,
        mut ours: Value,
        host: &DemoHost,
    ) -> Result<(), String> {
        self.learn(recorded, &ours);
        let port = wire::address(host).replace("127.0.0.1", "") + "/";
        let recorded = self.translate(recorded).to_string();
        let recorded = Regex::new(":26[5-7][0-9]{2}/").unwrap().replace_all(&recorded, port);
        let mut recorded = serde_json::from_str(&recorded).unwrap();
        self.mask(&mut recorded);
        self.mask(&mut ours);
        same("body", &recorded, &ours)
    }

    fn is_new(&self, name: &Value) -> bool {
        name.as_str().is_some_and(|name| !name.is_empty() && !self.known.contains(name))
    }

    /// A name keeps the first partner it gets, so a later mix-up shows as a difference.
    fn learn(&mut self, recorded: &Value, ours: &Value) {
        for member in ["key", "attachmentKey", "fileId", "runId", "submissionId"] {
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
        // The bytes of the notes' embedded image and of the handoff zip were not recorded.
        let unrecorded =
            value["displayName"] == "image.png" || value["contentType"] == "application/zip";
        match value {
            Value::Array(rows) => rows.iter_mut().for_each(|row| self.mask(row)),
            Value::Object(members) => {
                for (name, member) in members {
                    match (name.as_str(), &mut *member) {
                        ("id", _) if new_item => *member = type_of(member),
                        ("size" | "sha256", _) if unrecorded => *member = type_of(member),
                        (name, _) if VARIABLE.contains(&name) || self.masked.contains(&name) => {
                            *member = type_of(member);
                        }
                        ("revision", Value::String(hash)) => hash.truncate("sha256:".len()),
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

pub fn same(what: &str, recorded: &Value, ours: &Value) -> Result<(), String> {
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
