//! The parts that mutation inputs share. Each refuses members that it does not know.

use std::num::NonZeroU64;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::http::Failure;
use crate::js::{self, Thrown};
use crate::library::schema;
use crate::zotero::Zotero;
use crate::{Collection, Creator, Item, MY_LIBRARY, contract};

pub fn parse<T: DeserializeOwned>(input: &Value) -> Result<T, Failure> {
    T::deserialize(input).map_err(|error| contract::violation(&error.to_string()))
}

/// The only form of reference that a mutation takes.
#[derive(Clone, Deserialize, Serialize, PartialEq, Eq, Hash)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Ref {
    library_id: NonZeroU64,
    key: String,
}

impl Ref {
    pub fn item<'a>(&self, zotero: &'a Zotero) -> Result<&'a Item, Thrown> {
        let item = zotero.library.item(self.library_id.get(), &self.key).ok_or("item not found")?;
        zotero.require_loaded(item).map(|()| item)
    }

    /// An item of this type; `regular` stands for every type of paper.
    pub fn of_kind<'a>(&self, zotero: &'a Zotero, kind: &str) -> Result<&'a Item, Thrown> {
        let item = self.item(zotero)?;
        (super::shapes::kind(item) == kind).then_some(item).ok_or(format!("item is not {kind}"))
    }

    pub fn collection<'a>(&self, zotero: &'a Zotero) -> Result<&'a Collection, Thrown> {
        let collection = zotero.library.collection(self.library_id.get(), &self.key);
        Ok(collection.ok_or("collection not found")?)
    }
}

pub fn library_id(given: Option<NonZeroU64>) -> u64 {
    given.map_or(MY_LIBRARY, NonZeroU64::get)
}

/// Distinct items of one library, and between 1 and `most` of them.
pub fn distinct_items<'a>(
    zotero: &'a Zotero,
    refs: &[Ref],
    most: usize,
) -> Result<Vec<&'a Item>, Thrown> {
    if !(1..=most).contains(&refs.len()) {
        return Err(format!("between 1 and {most} items are required"));
    }
    if refs.iter().collect::<std::collections::HashSet<_>>().len() < refs.len() {
        return Err("an item is named twice".to_owned());
    }
    if refs.iter().any(|named| named.library_id != refs[0].library_id) {
        return Err("the items must be in one library".to_owned());
    }
    refs.iter().map(|named| named.item(zotero)).collect()
}

/// Files `item` in collections of its own library.
pub fn file_under(zotero: &Zotero, item: &mut Item, collections: &[Ref]) -> Result<(), Thrown> {
    for named in collections {
        let collection = named.collection(zotero)?;
        if collection.library_id != item.library_id {
            return Err("the collection is in another library".to_owned());
        }
        item.collections.insert(collection.id);
    }
    Ok(())
}

#[derive(Deserialize)]
#[serde(
    tag = "kind",
    rename_all = "snake_case",
    rename_all_fields = "camelCase",
    deny_unknown_fields
)]
pub enum Placement {
    Child {
        parent_ref: Ref,
    },
    TopLevel {
        library_id: Option<NonZeroU64>,
        #[serde(default)]
        collection_refs: Vec<Ref>,
    },
}

impl Placement {
    /// An empty note or attachment in this place, and the plan's target if it has a parent.
    pub fn new_item<'a>(
        &self,
        zotero: &'a Zotero,
        kind: &str,
    ) -> Result<(Item, Vec<&'a Item>), Thrown> {
        match self {
            Self::Child { parent_ref } => {
                let parent = parent_ref.of_kind(zotero, "regular")?;
                Ok((Item::child_of(parent, kind), vec![parent]))
            }
            Self::TopLevel { library_id: given, collection_refs } => {
                let mut item = Item { library_id: library_id(*given), ..Item::new(kind) };
                file_under(zotero, &mut item, collection_refs)?;
                Ok((item, Vec::new()))
            }
        }
    }
}

/// A creator as read has a `representation` too, which must be dropped before writing it back.
#[derive(Deserialize, Serialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct CreatorInput {
    first_name: Option<String>,
    last_name: Option<String>,
    name: Option<String>,
    creator_type: Option<String>,
}

pub fn creators(item_type: &str, given: &[CreatorInput]) -> Result<Vec<Creator>, Thrown> {
    let convert = |input: &CreatorInput| {
        let mut creator = Creator::from_json(&js::defined(json!(input)));
        if creator.display().is_empty() {
            return Err("a creator needs a name".to_owned());
        }
        // Zotero gives a creator whose role the type lacks the type's first role.
        let roles = schema::roles(item_type);
        if !roles.contains(&creator.role.as_str()) {
            creator.role = roles.first().copied().unwrap_or_default().to_owned();
        }
        Ok(creator)
    };
    given.iter().map(convert).collect()
}
