//! References to items and collections: as agents write them, and in the one form that is safe to send.

use std::{fmt, sync::LazyLock};

use carrel_common::{Error, Result, text};
use regex::Regex;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

/// Zotero gives My Library this id in every profile.
pub const USER_LIBRARY: u32 = 1;

const EXAMPLE: &str = r#"Write "1:ABCD2345", or {"libraryId": 1, "key": "ABCD2345"}."#;

#[derive(Debug, Clone, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Ref {
    pub library_id: u32,
    pub key: String,
}

impl Ref {
    pub fn new(library_id: u32, key: impl Into<String>) -> Self {
        Self { library_id, key: key.into() }
    }

    /// Another key of the same library.
    pub fn sibling(&self, key: &str) -> Self {
        Self::new(self.library_id, key)
    }

    /// Finds the reference in an object of any dialect.
    pub fn of(object: &Value) -> Option<Self> {
        Self::deserialize(object.get("ref").unwrap_or(object)).ok()
    }
}

impl fmt::Display for Ref {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.library_id, self.key)
    }
}

/// An object in Zotero. Items and collections can share a key.
#[derive(Debug, Clone, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Target {
    Item(Ref),
    Collection(Ref),
    /// A library's own settings.
    Library(u32),
}

impl Target {
    pub fn library_id(&self) -> u32 {
        match self {
            Self::Item(it) | Self::Collection(it) => it.library_id,
            Self::Library(id) => *id,
        }
    }

    pub fn reference(&self) -> Option<&Ref> {
        match self {
            Self::Item(it) | Self::Collection(it) => Some(it),
            Self::Library(_) => None,
        }
    }

    pub fn item(&self) -> Option<&Ref> {
        self.reference().filter(|_| matches!(self, Self::Item(_)))
    }

    /// Empty for a library.
    pub fn key(&self) -> &str {
        self.reference().map_or("", |it| &it.key)
    }

    /// Another object of the same kind and library.
    pub fn sibling(&self, key: &str) -> Self {
        match self {
            Self::Collection(it) => Self::Collection(it.sibling(key)),
            _ => Self::Item(Ref::new(self.library_id(), key)),
        }
    }

    /// A collection of the same library.
    pub fn collection(&self, key: &str) -> Self {
        Self::Collection(Ref::new(self.library_id(), key))
    }

    pub fn not_found(&self) -> Error {
        match self {
            Self::Item(item) => no_item(&item.to_string()),
            Self::Collection(collection) => no_collection(&collection.to_string()),
            Self::Library(id) => Error::invalid(
                "library_not_found",
                text!("model-zotero-no-library", n = id),
                text!("model-use-libraryid-read-gives"),
            ),
        }
    }
}

impl From<&Ref> for Target {
    fn from(item: &Ref) -> Self {
        Self::Item(item.clone())
    }
}

pub fn no_item(item: &str) -> Error {
    Error::invalid(
        "item_not_found",
        text!("host-zotero-no-item", item),
        text!("host-check-key-search-item"),
    )
}

pub fn no_collection(collection: &str) -> Error {
    Error::invalid(
        "collection_not_found",
        text!("host-zotero-no-collection", collection),
        text!("model-find-key-path-library"),
    )
}

/// A reference that the host has yet to resolve. It has an id, a key or both.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub struct Lookup {
    id: Option<u64>,
    key: Option<String>,
    library: Option<u32>,
}

impl Lookup {
    pub fn parse(value: &Value) -> Result<Self> {
        match value {
            Value::Number(id) => {
                let id = id.as_u64().ok_or_else(|| unreadable(value))?;
                Self::from_text(&id.to_string())
            }
            Value::String(text) => Self::from_text(text.trim()),
            Value::Object(object) => match object.get("ref") {
                Some(inner) => Self::parse(inner)?.beside(object).ok_or_else(|| unreadable(value)),
                None => Self::from_object(object).ok_or_else(|| unreadable(value)),
            },
            _ => Err(unreadable(value)),
        }
    }

    /// A library or key beside a `ref` would be overlooked, so it may only repeat what that says.
    fn beside(self, object: &Map<String, Value>) -> Option<Self> {
        let own = self.input();
        let mut beside = object.iter().filter(|(name, _)| *name == "key" || names_library(name));
        beside.all(|(name, value)| own[name] == *value).then_some(self)
    }

    fn from_text(text: &str) -> Result<Self> {
        static FORMS: LazyLock<Regex> = LazyLock::new(|| {
            let link = "zotero://(?:select|open-pdf)/(?:library/)?(?:collections/[0-9a-z]{8}/)?(?:items|collections)/";
            let pattern = format!(
                r"(?i-u)^(?:{link})?(?:(?<library>\d+)[:/_])?(?<key>[0-9a-z]{{8}})(?:\?[ -~]*)?$"
            );
            Regex::new(&pattern).expect("a valid pattern")
        });
        if let Ok(id) = text.parse::<u64>() {
            // Keys have eight characters and never a 0 or a 1.
            if text.len() == 8 && !text.contains(['0', '1']) {
                let message = text!("host-could-key-id", text);
                let hint = format!(r#"Write {{"key": "{text}"}} or {{"id": {text}}}."#);
                return Err(Error::invalid("ambiguous_reference", message, hint));
            }
            let by_id = Self { id: Some(id), ..Self::default() };
            return (id > 0).then_some(by_id).ok_or_else(|| unreadable(&json!(id)));
        }
        if text.starts_with("zotero://") && text.contains("/groups/") {
            return Err(Error::invalid(
                "ambiguous_reference",
                text!("host-names-group-number-zotero", link = format!("{:.120}", text)),
                text!("host-use-libraryid-read-item"),
            ));
        }
        let parts = FORMS.captures(text).ok_or_else(|| unreadable(&json!(text)))?;
        let library = match parts.name("library").map(|library| library.as_str().parse()) {
            // Old links call My Library 0.
            None | Some(Ok(0)) => USER_LIBRARY,
            Some(Ok(library)) => library,
            Some(Err(_)) => return Err(unreadable(&json!(text))),
        };
        Ok(Self { id: None, key: Some(parts["key"].to_uppercase()), library: Some(library) })
    }

    fn from_object(object: &Map<String, Value>) -> Option<Self> {
        let number = |name: &str| match object.get(name) {
            None | Some(Value::Null) => Some(None),
            Some(value) => value.as_u64().or_else(|| value.as_str()?.trim().parse().ok()).map(Some),
        };
        let key = match object.get("key") {
            None | Some(Value::Null) => None,
            // A key of digits alone comes out of a spreadsheet as a number.
            Some(Value::Number(key)) => Some(key.to_string()),
            Some(key) => Some(key.as_str()?.trim().to_ascii_uppercase()),
        };
        let library = match (number("libraryId")?, number("libraryID")?) {
            (Some(one), Some(other)) if one != other => return None,
            (one, other) => one.or(other).map(u32::try_from).transpose().ok()?,
        };
        // Any other way of naming the library would be overlooked, and the write go to My Library.
        if (library.is_none() && object.keys().any(|name| names_library(name)))
            || library == Some(0)
        {
            return None;
        }
        let id = number("id")?;
        let well_formed =
            |key: &str| key.len() == 8 && key.bytes().all(|b| b.is_ascii_alphanumeric());
        key.as_deref().map_or(id.is_some(), well_formed).then_some(Self { id, key, library })
    }

    pub fn id(&self) -> Option<u64> {
        self.id
    }

    /// The reference, where it can be told without asking the host.
    pub fn as_ref(&self) -> Option<Ref> {
        let library_id = self.library.or(self.id.is_none().then_some(USER_LIBRARY))?;
        Some(Ref { library_id, key: self.key.clone()? })
    }

    /// What to send to look it up. Never the caller's own object: hosts take one with an `itemType` for the item itself.
    pub fn input(&self) -> Value {
        self.as_ref().map_or_else(|| json!({"id": self.id}), |known| json!(known))
    }

    /// Refuses a reference whose parts name different things. The host would follow the id in silence.
    pub fn check(&self, found: &Ref, found_id: Option<u64>) -> Result<()> {
        let agree = self.key.as_ref().is_none_or(|key| *key == found.key)
            && self.library.is_none_or(|library| library == found.library_id)
            && self.id.zip(found_id).is_none_or(|(id, found)| id == found);
        if agree {
            return Ok(());
        }
        let message = text!("host-id-key-library-given", item = found.to_string());
        Err(Error::invalid("ambiguous_reference", message, EXAMPLE))
    }
}

impl From<&Ref> for Lookup {
    fn from(known: &Ref) -> Self {
        Self { id: None, key: Some(known.key.clone()), library: Some(known.library_id) }
    }
}

impl fmt::Display for Lookup {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.as_ref() {
            Some(known) => known.fmt(f),
            None => write!(f, "with id {}", self.id.unwrap_or_default()),
        }
    }
}

fn names_library(name: &str) -> bool {
    let name = name.to_lowercase();
    name.starts_with("library") || name.starts_with("group")
}

fn unreadable(value: &Value) -> Error {
    let shown: String = value.to_string().chars().take(120).collect();
    Error::invalid("invalid_reference", text!("host-not-key-id-zotero", text = shown), EXAMPLE)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sent(reference: Value) -> Value {
        Lookup::parse(&reference).unwrap().input()
    }

    #[test]
    fn every_spelling_becomes_the_safe_form() {
        for reference in [
            json!("ABCD2345"),
            json!(" abcd2345 "),
            json!("1:ABCD2345"),
            json!("1/ABCD2345"),
            json!("zotero://select/library/items/ABCD2345"),
            json!("zotero://select/library/collections/WXYZ2345/items/ABCD2345"),
            json!("zotero://select/items/0_ABCD2345"),
            json!("zotero://open-pdf/library/items/ABCD2345?page=3"),
            json!({"key": "ABCD2345"}),
            json!({"key": "ABCD2345", "libraryID": "1"}),
            json!({"ref": {"key": "ABCD2345", "libraryId": 1}}),
            json!({"id": 7, "key": "ABCD2345", "libraryId": 1, "itemType": "book", "title": "T"}),
        ] {
            assert_eq!(sent(reference), json!({"libraryId": 1, "key": "ABCD2345"}));
        }
        assert_eq!(sent(json!("2:23456789")), json!({"libraryId": 2, "key": "23456789"}));
        assert_eq!(sent(json!({"key": 23456789})), json!({"libraryId": 1, "key": "23456789"}));
        for reference in [json!(42), json!("42"), json!({"id": 42})] {
            assert_eq!(sent(reference), json!({"id": 42}));
        }
    }

    #[test]
    fn what_could_mean_two_things_is_refused() {
        for reference in [
            json!("23456789"),
            json!(23456789),
            json!({"ref": "ABCD2345", "libraryId": 2}),
            json!({"ref": "ABCD2345", "key": "WXYZ2345"}),
            json!({"key": "ABCD23ß"}),
            json!("zotero://select/groups/55501/items/ABCD2345"),
            json!({"key": "ABCD2345", "libraryId": 1, "libraryID": 2}),
            json!({"key": "ABCD2345", "library_id": 2}),
            json!({"key": "ABCD2345", "libraryId": "Lab"}),
            json!({"name": "Thesis"}),
            json!(["ABCD2345"]),
            json!(-1),
        ] {
            assert!(Lookup::parse(&reference).is_err(), "{reference}");
        }
        let found = Ref { library_id: 1, key: "WXYZ2345".into() };
        assert!(
            Lookup::parse(&json!({"id": 7, "key": "ABCD2345"}))
                .unwrap()
                .check(&found, Some(7))
                .is_err()
        );
    }
}
