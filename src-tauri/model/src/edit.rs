//! One thing to be done to a library.

use std::collections::BTreeMap;

use carrel_common::{Text, text};
use serde::{Deserialize, Serialize};

use crate::{
    Complete, HeldRequest, Object, Paper, Property, Ref, Schema, Target, Value,
    object::{as_pairs, from_pairs},
};

#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Edit {
    /// One property of the object on the row's card.
    Set {
        property: Property,
        value: Value,
    },
    Create(Box<Draft>),
    /// A paper that Zotero Agents looks up, and then creates or matches by itself.
    Ingest {
        paper: Box<Paper>,
        collection: Option<Ref>,
    },
    Operation(Box<HeldRequest>),
}

/// An object that does not exist yet.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Draft {
    /// Its key is chosen beforehand, so that other edits can refer to it. Zotero Agents takes
    /// another, which the row then notes.
    pub target: Target,
    #[serde(serialize_with = "as_pairs", deserialize_with = "from_pairs")]
    pub values: BTreeMap<Property, Value>,
    pub file: Option<Upload>,
}

/// A file of which Carrel keeps a copy, named by its digest.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Upload {
    pub name: String,
    pub content_type: String,
    pub size: u64,
    pub sha256: String,
}

impl Draft {
    pub fn new(target: Target, values: impl IntoIterator<Item = (Property, Value)>) -> Self {
        let values = values.into_iter().filter(|(_, value)| !value.is_absent()).collect();
        Self { target, values, file: None }
    }

    pub fn get(&self, property: &Property) -> &Value {
        self.values.get(property).unwrap_or(&Value::Absent)
    }

    /// Empty for a collection.
    pub fn item_type(&self) -> &str {
        self.get(&Property::ItemType).as_str()
    }

    pub fn parent(&self) -> Option<Target> {
        self.values.get(&Property::Parent).map(|key| self.target.sibling(key.as_str()))
    }

    /// Whether it is a note or attachment of an item, among whose children it can be found.
    pub fn is_child(&self) -> bool {
        self.target.item().is_some() && self.parent().is_some()
    }

    /// The property that stands for the whole of it.
    pub fn headline(&self) -> Property {
        match self.item_type() {
            "" => Property::Name,
            "note" => Property::Note,
            other => {
                Property::field(Schema::built_in().own_name(other, "title").unwrap_or("title"))
            }
        }
    }

    pub fn to_object(&self) -> Object {
        let mut object = Object::new(self.target.clone(), Complete::ALL);
        self.values.iter().for_each(|(property, value)| object.set(property, value.clone()));
        let headline = self.get(&self.headline()).as_str();
        object.title = match self.item_type() {
            "note" => format!(
                "{:.120}",
                carrel_prose::diff::note::text(headline).lines().next().unwrap_or_default()
            ),
            _ => headline.to_owned(),
        };
        object.children = Some(Vec::new());
        if let Some(file) = &self.file {
            object.set(&Property::File, Value::text(&file.sha256));
        }
        object
    }
}

impl Edit {
    pub fn set(property: Property, value: Value) -> Self {
        Self::Set { property, value }
    }

    /// Whether it makes something new, so that one card can have several such rows.
    pub fn creates(&self) -> bool {
        !matches!(self, Self::Set { .. })
    }

    /// Whether no read can tell that its like was made before: only the ledger knows.
    pub fn stands_alone(&self) -> bool {
        self.creates() && !self.draft().is_some_and(Draft::is_child)
    }

    pub fn draft(&self) -> Option<&Draft> {
        if let Self::Create(draft) = self { Some(draft) } else { None }
    }

    pub fn request(&self) -> Option<&HeldRequest> {
        if let Self::Operation(request) = self { Some(request) } else { None }
    }

    /// The property that it sets.
    pub fn property(&self) -> Option<&Property> {
        if let Self::Set { property, .. } = self { Some(property) } else { None }
    }

    /// The property and value that its row shows.
    pub fn shown(&self) -> (Property, Value) {
        match self {
            Self::Set { property, value } => (property.clone(), value.clone()),
            Self::Create(draft) => (draft.headline(), draft.get(&draft.headline()).clone()),
            Self::Ingest { paper, .. } => (Property::field("title"), Value::text(paper.name())),
            Self::Operation(request) => {
                (Property::field("title"), Value::text(request.summary.as_str()))
            }
        }
    }

    pub fn label(&self) -> Text {
        match self {
            Self::Set { property, .. } => property.label(),
            Self::Create(draft) => match draft.item_type() {
                "" => text!("row-new-collection"),
                "note" => text!("row-new-note"),
                "attachment" => text!("row-new-attachment"),
                _ => text!("row-new-item"),
            },
            Self::Ingest { .. } => text!("row-add-paper"),
            Self::Operation(_) => text!("row-operation"),
        }
    }

    /// Its kind and name, as agents and evidence have them. `of` is the object on its card.
    pub fn naming(&self, of: Option<&Target>) -> (&'static str, String) {
        match self {
            Self::Set { property, .. } => property.naming(of.unwrap_or(&Target::Library(0))),
            Self::Create(draft) => match draft.item_type() {
                "" => ("newCollection", "collection".into()),
                "note" => ("newNote", "note".into()),
                "attachment" => {
                    ("newAttachment", draft.file.as_ref().map_or("link", |it| &it.sha256).into())
                }
                _ => ("newItem", "item".into()),
            },
            Self::Ingest { .. } => ("ingest", "paper".into()),
            Self::Operation(request) => ("operation", request.name()),
        }
    }
}
