//! How the plugin reads a reference to an item or a collection, quirks included.

use serde_json::Value;

use crate::js::{self, Thrown};
use crate::zotero::Zotero;
use crate::{Collection, Item, MY_LIBRARY};

pub enum Target<'a> {
    Stored(&'a Item),
    /// An object with `itemType` is taken for the item itself and never looked up, so it reads as
    /// a blank item and cannot be saved.
    Impostor(Box<Item>),
}

impl Target<'_> {
    pub fn item(&self) -> &Item {
        match self {
            Self::Stored(item) => item,
            Self::Impostor(item) => item,
        }
    }

    /// `None` for an impostor.
    pub fn id(&self) -> Option<u64> {
        matches!(self, Self::Stored(_)).then(|| self.item().id)
    }
}

pub fn library_id(value: &Value) -> u64 {
    js::positive(value).unwrap_or(MY_LIBRARY)
}

pub fn library_of(reference: &Value) -> u64 {
    library_id(js::first(reference, &["libraryId", "libraryID"]))
}

enum Address {
    Id(u64),
    Key(u64, String),
}

/// An id wins over a key, and text that reads as a number is an id.
fn address(reference: &Value) -> Address {
    let (id, key) = match reference {
        Value::Object(_) => (&reference["id"], &reference["key"]),
        _ => (reference, reference),
    };
    let key = || js::trim(&js::string(key)).to_owned();
    js::positive(id).map_or_else(|| Address::Key(library_of(reference), key()), Address::Id)
}

/// `LIBRARY:KEY`.
fn scoped(reference: &Value) -> Option<Address> {
    let (library, key) = js::trim(reference.as_str()?).split_once(':')?;
    Some(Address::Key(library.parse().ok()?, key.to_owned()))
}

/// A read takes its input as the reference, unless that has a `ref` member.
pub fn of_read(input: &Value) -> &Value {
    input.get("ref").unwrap_or(input)
}

pub fn find_item<'a>(zotero: &'a Zotero, reference: &Value) -> Result<Option<Target<'a>>, Thrown> {
    let has = |name| reference.get(name).is_some();
    if has("itemType") && (has("id") || has("key")) {
        return Ok(Some(Target::Impostor(Box::new(Item {
            id: js::count(&reference["id"]) as u64,
            key: js::string(&reference["key"]),
            library_id: library_id(&reference["libraryID"]),
            ..Item::new(&js::string(&reference["itemType"]))
        }))));
    }
    // Plugin 0.5.6 reads `1:KEY` for collections only.
    let scoped = scoped(reference).filter(|_| !zotero.dialect.is_early());
    let item = match scoped.unwrap_or_else(|| address(reference)) {
        Address::Id(id) => zotero.library.by_id(id),
        Address::Key(library_id, key) => zotero.library.item(library_id, &key),
    };
    item.map(|item| zotero.require_listed(item).map(|()| Target::Stored(item))).transpose()
}

pub fn item<'a>(zotero: &'a Zotero, reference: &Value) -> Result<Target<'a>, Thrown> {
    find_item(zotero, reference)?.ok_or_else(|| "item not found".to_owned())
}

pub fn note<'a>(zotero: &'a Zotero, reference: &Value) -> Result<&'a Item, Thrown> {
    match find_item(zotero, reference)? {
        Some(Target::Stored(item)) if item.is_note() => zotero.require_loaded(item).map(|()| item),
        _ => Err("note not found".to_owned()),
    }
}

/// An object with a `name` is taken for the collection itself; its id is 0 if it gave none.
pub fn collection(zotero: &Zotero, reference: &Value) -> Result<Collection, Thrown> {
    if let Some(name) = reference.get("name") {
        return Ok(Collection {
            id: js::count(&reference["id"]) as u64,
            library_id: library_id(&reference["libraryID"]),
            key: js::string(&reference["key"]),
            name: js::string(name),
            ..Collection::default()
        });
    }
    let found = match scoped(reference).unwrap_or_else(|| address(reference)) {
        Address::Id(id) => zotero.library.collection_by_id(id),
        Address::Key(library_id, key) => zotero.library.collection(library_id, &key),
    };
    found.cloned().ok_or_else(|| "collection not found".to_owned())
}

/// A membership write looks its collection up again, and then seeks a key only in My Library.
pub fn collection_to_write(zotero: &Zotero, reference: &Value) -> Result<u64, Thrown> {
    let found = match scoped(reference).map(|_| collection(zotero, reference)) {
        Some(found) => return Ok(found?.id),
        None => match address(reference) {
            Address::Id(id) if !reference.is_string() => zotero.library.collection_by_id(id),
            Address::Id(_) => None,
            Address::Key(_, key) => zotero.library.collection(MY_LIBRARY, &key),
        },
    };
    found.map(|collection| collection.id).ok_or_else(|| {
        let named =
            if reference.is_object() { js::first(reference, &["id", "key"]) } else { reference };
        let named = if named.is_null() { "undefined".to_owned() } else { js::string(named) };
        format!("Collection not found: {named}")
    })
}
