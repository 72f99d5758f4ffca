//! Comparing and setting the objects of a plan. A failure is the outcome to answer with.

use std::collections::BTreeSet;
use std::fs;
use std::path::PathBuf;

use jiff::Timestamp;
use serde::Deserialize;
use serde_json::{Map, Value, json};

use super::objects;
use super::request::Refusal;
use crate::library::data::{self, is_blank};
use crate::library::is_key;
use crate::{File, Item, Library, js};

#[derive(Clone, Copy, PartialEq, Eq, Hash, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    Item,
    Collection,
    Library,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Change {
    kind: Kind,
    pub library_id: u64,
    #[serde(default)]
    key: String,
    #[serde(default)]
    create: bool,
    #[serde(default)]
    expect: Map<String, Value>,
    #[serde(default)]
    set: Map<String, Value>,
    file: Option<Source>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Source {
    path: PathBuf,
    sha256: String,
}

pub fn compare(library: &Library, changes: &[Change]) -> Result<(), Value> {
    let stale: Vec<_> = (0..changes.len()).filter(|at| !changes[*at].is_current(library)).collect();
    stale.is_empty().then_some(()).ok_or_else(|| json!({"outcome": "stale", "objects": stale}))
}

/// The library as it is after all of the changes.
pub fn write(library: &Library, changes: &[Change], now: Timestamp) -> Result<Library, Value> {
    let mut draft = library.clone();
    for (at, change) in changes.iter().enumerate() {
        change.write(&mut draft, now).map_err(|message| failure(at, &message))?;
    }
    // A move may be right only once the plan's other moves are made.
    let is_circular = |change: &Change| {
        let collection = draft.collection(change.library_id, &change.key);
        change.kind == Kind::Collection && collection.is_some_and(|it| draft.is_inside_itself(it))
    };
    match changes.iter().rposition(is_circular) {
        Some(at) => Err(failure(at, "A collection cannot be inside itself")),
        None => Ok(draft),
    }
}

pub fn failure(object: usize, message: &str) -> Value {
    json!({"outcome": "failed", "object": object, "message": message})
}

impl Change {
    pub fn target(&self) -> (Kind, u64, &str) {
        (self.kind, self.library_id, &self.key)
    }

    pub fn item<'a>(&self, library: &'a Library) -> Option<&'a Item> {
        library.item(self.library_id, &self.key).filter(|_| self.kind == Kind::Item)
    }

    pub fn check(&self) -> Result<(), Refusal> {
        let well_formed = match self.kind {
            Kind::Library => self.key.is_empty() && !self.create && self.file.is_none(),
            _ => !self.key.is_empty(),
        };
        let refusal = || {
            Refusal::bad_request("Each object has a key, except a library, which is not created")
        };
        well_formed.then_some(()).ok_or_else(refusal)
    }

    /// The object's data with its children and members, or `None` if it does not exist.
    fn current(&self, library: &Library) -> Option<Value> {
        let mut object = match self.kind {
            Kind::Item => objects::item(library, self.item(library)?, false),
            Kind::Collection => {
                objects::collection(library, library.collection(self.library_id, &self.key)?, true)
            }
            Kind::Library => return Some(library.shelf(self.library_id)?.data()),
        };
        let more = json!({"children": object["children"], "members": object["members"]});
        Some(js::merge(object["data"].take(), more))
    }

    fn is_current(&self, library: &Library) -> bool {
        match self.current(library) {
            None => self.create && library.shelf(self.library_id).is_some(),
            Some(_) if self.create => false,
            Some(now) => self
                .expect
                .iter()
                .all(|(key, value)| comparable(key, value) == comparable(key, &now[key])),
        }
    }

    fn write(&self, library: &mut Library, now: Timestamp) -> Result<(), String> {
        if self.set.is_empty() && !self.create {
            return Ok(());
        }
        let stored = self.item(library);
        if objects::is_read_only(library, self.library_id) || stored.is_some_and(|item| item.locked)
        {
            return Err("It cannot be edited".to_owned());
        }
        if self.create && !is_key(&self.key) {
            return Err(format!("'{}' is not a valid key", self.key));
        }
        if self.file.is_some() && !(self.create && self.kind == Kind::Item) {
            return Err("Only a new attachment takes a file".to_owned());
        }
        match self.kind {
            Kind::Item => {
                let item = stored.cloned().map_or_else(|| self.new_item(now), Ok)?;
                library.overlay_item(item, &self.set)
            }
            Kind::Collection => library.overlay_collection(self.library_id, &self.key, &self.set),
            Kind::Library => library.overlay_shelf(self.library_id, &self.set),
        }
    }

    fn new_item(&self, now: Timestamp) -> Result<Item, String> {
        Ok(Item {
            library_id: self.library_id,
            key: self.key.clone(),
            date_added: Timestamp::from_second(now.as_second()).ok(),
            file: self.file.as_ref().map(Source::read).transpose()?,
            ..Item::default()
        })
    }
}

impl Source {
    fn read(&self) -> Result<File, String> {
        let bytes =
            fs::read(&self.path).map_err(|cause| format!("The file cannot be read: {cause}"))?;
        let file = Some(File::new(bytes))
            .filter(|file| file.sha256() == format!("sha256:{}", self.sha256));
        file.ok_or_else(|| "The file does not have that digest".to_owned())
    }
}

/// A form in which two values of a key are equal exactly when they count as the same.
fn comparable(key: &str, value: &Value) -> Value {
    let set = |list: &Value, member: fn(&Value) -> String| {
        json!(js::entries(list).iter().map(member).collect::<BTreeSet<_>>())
    };
    let value = match (key, value) {
        ("tags", Value::Array(_)) => {
            set(value, |tag| json!([tag["tag"], tag["type"] == 1]).to_string())
        }
        ("collections" | "children" | "members", Value::Array(_)) => set(value, Value::to_string),
        ("relations", Value::Object(relations)) => {
            let held = relations.iter().filter(|(_, uris)| !is_blank(uris));
            held.map(|(predicate, uris)| (predicate.clone(), set(uris, Value::to_string))).collect()
        }
        ("creators", Value::Array(creators)) => {
            creators.iter().cloned().map(data::sparse).collect()
        }
        _ => value.clone(),
    };
    if is_blank(&value) { Value::Null } else { value }
}
