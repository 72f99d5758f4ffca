//! Finds the items that an answer speaks of, in whichever shape a host or Carrel gave them.

use carrel_model::{Lookup, Ref, USER_LIBRARY};
use serde_json::Value;

use crate::recorded::reference;

const KEYS: [&str; 6] = ["key", "item", "itemKey", "item_key", "paperRef", "paper_ref"];
const TITLES: [&str; 6] = ["title", "caseName", "subject", "nameOfAct", "citation", "filename"];
/// Collections and saved searches have keys too.
const NOT_ITEMS: [&str; 5] =
    ["collection", "collections", "collectionRefs", "currentCollection", "savedSearches"];

pub struct Mention<'a> {
    pub item: Ref,
    pub entry: &'a Value,
    /// Its own, or the one that it shares with its duplicates.
    pub title: Option<&'a str>,
}

/// In the order of the answer. An entry that names no library is in that of what holds it.
pub fn mentions<'a>(input: &Value, answer: &'a Value) -> Vec<Mention<'a>> {
    let library_of =
        |value: &Value| value["libraryId"].as_u64().and_then(|id| u32::try_from(id).ok());
    let asked = library_of(input).or(subject(input).map(|it| it.library_id));
    let (mut found, mut left) = (Vec::new(), vec![(answer, asked.unwrap_or(USER_LIBRARY), None)]);
    while let Some((entry, library, shared)) = left.pop() {
        let library = library_of(entry).unwrap_or(library);
        let shared = entry["shared"]["title"].as_str().or(shared);
        let named = |name: &&str| match entry[name].as_str()? {
            key if key.len() == 8 && key.bytes().all(|it| it.is_ascii_alphanumeric()) => {
                Some(Ref::new(library, key))
            }
            scoped => reference(scoped),
        };
        let item = entry
            .is_object()
            .then(|| Ref::of(entry).or_else(|| KEYS.iter().find_map(named)))
            .flatten();
        let library = item.as_ref().map_or(library, |it| it.library_id);
        left.extend(entry.as_array().into_iter().flatten().rev().map(|it| (it, library, shared)));
        let members = entry.as_object().into_iter().flatten().rev();
        let inner = members.filter(|(name, it)| {
            (it.is_object() || it.is_array()) && !NOT_ITEMS.contains(&name.as_str())
        });
        left.extend(inner.map(|(_, it)| (it, library, shared)));
        let title = || {
            TITLES
                .iter()
                .filter_map(|name| entry[name].as_str())
                .find(|it| !it.is_empty())
                .or(shared)
        };
        found.extend(item.map(|item| Mention { item, entry, title: title() }));
    }
    found
}

/// The one item that a read asked about.
pub fn subject(input: &Value) -> Option<Ref> {
    let named = ["item", "note"].iter().find_map(|name| input.get(name));
    let item = Lookup::parse(named.unwrap_or(input)).ok()?.as_ref()?;
    // A bare key beside a library is in that library.
    let beside = input["libraryId"].as_u64().filter(|_| item.library_id == USER_LIBRARY);
    Some(Ref::new(beside.and_then(|id| id.try_into().ok()).unwrap_or(item.library_id), item.key))
}
