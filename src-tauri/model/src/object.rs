//! An item, a collection or a library, as far as a host showed it.

use std::collections::BTreeMap;

use carrel_common::text::trim;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::{Creator, Property, Reading, Ref, Schema, Target, Value, property::has_line, schema};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Object {
    pub target: Target,
    /// Zotero's local number for it.
    pub id: Option<u64>,
    /// As Zotero's list showed it.
    pub title: String,
    #[serde(serialize_with = "as_pairs", deserialize_with = "from_pairs")]
    pub values: BTreeMap<Property, Reading>,
    pub complete: Complete,
    /// Its notes, attachments, annotations or subcollections, where they were read.
    pub children: Option<Vec<Target>>,
    /// A collection's items, where they were read.
    pub members: Option<Vec<Ref>>,
    /// The creators' full names, from a host that shows neither their parts nor their roles.
    pub names: Vec<String>,
    /// Zotero would refuse to save it.
    pub locked: bool,
    /// What else the host said, and no edit sets: a library's `uri`, a collection's `count`, a file's `size`.
    pub facts: serde_json::Map<String, serde_json::Value>,
}

/// The kinds of value of which the host showed all, so that one that is missing is absent.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct Complete {
    pub fields: bool,
    pub tags: bool,
    pub collections: bool,
    pub relations: bool,
    /// Those of which an object has one, such as its parent or its note.
    pub rest: bool,
}

impl Complete {
    pub const ALL: Self =
        Self { fields: true, tags: true, collections: true, relations: true, rest: true };

    fn covers(self, property: &Property) -> bool {
        use Property::*;
        match property {
            Field { .. } | ExtraLine { .. } => self.fields,
            Tag { .. } => self.tags,
            Collection { .. } => self.collections,
            Relation { .. } => self.relations,
            ItemType | Creators | Parent | Trash | Note | Name | TagColor { .. } => self.rest,
            // These cost a read of their own, so they are there only when asked for.
            File | Payload { .. } => false,
        }
    }
}

impl Object {
    pub fn new(target: Target, complete: Complete) -> Self {
        Self {
            target,
            id: None,
            title: String::new(),
            values: BTreeMap::new(),
            complete,
            children: None,
            members: None,
            names: Vec::new(),
            locked: false,
            facts: serde_json::Map::new(),
        }
    }

    pub fn get(&self, property: &Property) -> &Reading {
        if let Property::ExtraLine { .. } = property {
            return self.get(&Property::field("extra"));
        }
        let unlisted =
            if self.complete.covers(property) { &Reading::ABSENT } else { &Reading::Unreadable };
        self.values.get(property).unwrap_or(unlisted)
    }

    /// Changes this copy as Zotero would change the object.
    pub fn set(&mut self, property: &Property, value: Value) {
        match property {
            Property::ExtraLine { line } => {
                if let Some(extra) = self.get(property).known() {
                    let extra = with_line(extra, line, has_line(&value, line));
                    self.set(&Property::field("extra"), extra);
                }
            }
            Property::TagColor { name } => self.set_color(name, value),
            _ if value.is_absent() && self.complete.covers(property) => {
                drop(self.values.remove(property))
            }
            _ => drop(self.values.insert(property.clone(), value.into())),
        }
    }

    /// Colours are a list, in which the later ones move up or make room.
    fn set_color(&mut self, name: &str, value: Value) {
        let mut colors = self.colors();
        colors.retain(|(other, _)| other != name);
        if let Value::Color { color, position } = value {
            colors.insert(position.min(colors.len()), (name.to_owned(), color));
        }
        self.values.retain(|property, _| !matches!(property, Property::TagColor { .. }));
        for (position, (name, color)) in colors.into_iter().enumerate() {
            self.values
                .insert(Property::TagColor { name }, Value::Color { color, position }.into());
        }
    }

    /// A library's coloured tags in their order, each with its colour.
    pub fn colors(&self) -> Vec<(String, String)> {
        let colors = self.known().filter_map(|entry| match entry {
            (Property::TagColor { name }, Value::Color { color, position }) => {
                Some((position, (name.clone(), color.clone())))
            }
            _ => None,
        });
        colors.collect::<BTreeMap<_, _>>().into_values().collect()
    }

    /// The values that it surely has.
    pub fn known(&self) -> impl Iterator<Item = (&Property, &Value)> {
        let known = self.values.iter().filter_map(|(property, it)| Some((property, it.known()?)));
        known.filter(|(_, value)| !value.is_absent())
    }

    /// The properties that both show, and show differently. Zotero's bookkeeping is left out.
    pub fn differences<'a>(&'a self, later: &'a Self) -> Vec<&'a Property> {
        let mut all: Vec<_> = self.values.keys().chain(later.values.keys()).collect();
        all.sort_unstable();
        all.dedup();
        all.retain(|property| {
            let (then, now) = (self.get(property), later.get(property));
            !matches!(property, Property::Field { name } if schema::is_bookkeeping(name))
                && ![then, now].contains(&&Reading::Unreadable)
                && !property.same_reading(then, now)
        });
        all
    }

    /// Empty for a collection or a library.
    pub fn item_type(&self) -> &str {
        self.get(&Property::ItemType).as_str()
    }

    pub fn is_note(&self) -> bool {
        self.item_type() == "note"
    }

    pub fn is_attachment(&self) -> bool {
        self.item_type() == "attachment"
    }

    pub fn is_regular(&self) -> bool {
        schema::is_regular(self.item_type())
    }

    /// Whether it is known to be in the trash, on its own account.
    pub fn is_trashed(&self) -> bool {
        self.get(&Property::Trash).is_present()
    }

    pub fn parent(&self) -> Option<Target> {
        Some(self.get(&Property::Parent).as_str())
            .filter(|key| !key.is_empty())
            .map(|key| self.target.sibling(key))
    }

    /// The text of a field, by its own or its base name.
    pub fn field(&self, name: &str) -> &str {
        let own = Schema::built_in().own_name(self.item_type(), name).unwrap_or(name);
        self.get(&Property::field(own)).as_str()
    }

    /// Its field's first. Before Zotero had that field, the key was a line of Extra.
    pub fn citation_keys(&self) -> impl Iterator<Item = &str> {
        let lines = self.field("extra").lines().filter_map(|line| line.split_once(':'));
        let lines = lines.filter(|(name, _)| name.trim().eq_ignore_ascii_case("citation key"));
        let keys = [self.field("citationKey")].into_iter().chain(lines.map(|(_, key)| key.trim()));
        keys.filter(|key| !key.is_empty())
    }

    pub fn creator_names(&self) -> Vec<String> {
        match self.get(&Property::Creators).known() {
            Some(creators) => creators.as_creators().iter().map(Creator::full_name).collect(),
            None => self.names.clone(),
        }
    }

    /// The first four digits in a row of its date.
    pub fn year(&self) -> &str {
        let numbers = self.field("date").split(|c: char| !c.is_ascii_digit());
        numbers
            .into_iter()
            .find(|number| number.len() == 4)
            .or(self.fact("year"))
            .unwrap_or_default()
    }

    pub fn fact(&self, name: &str) -> Option<&str> {
        self.facts.get(name)?.as_str()
    }

    pub fn tags(&self) -> impl Iterator<Item = &str> {
        self.known().filter_map(
            |(it, _)| if let Property::Tag { name } = it { Some(&**name) } else { None },
        )
    }

    /// Their keys.
    pub fn collections(&self) -> impl Iterator<Item = &str> {
        self.known().filter_map(|(it, _)| {
            if let Property::Collection { key } = it { Some(&**key) } else { None }
        })
    }
}

/// Extra with or without one line. Taking out a line that was added gives back the same text.
pub(crate) fn with_line(extra: &Value, line: &str, wanted: bool) -> Value {
    let text = extra.as_str();
    match (has_line(extra, line), wanted) {
        (false, true) => Value::text(trim(&format!("{text}\n{line}"))),
        (true, false) => {
            let rest: String =
                text.split_inclusive('\n').filter(|other| trim(other) != line).collect();
            Value::text(trim(&rest))
        }
        _ => extra.clone(),
    }
}

pub(crate) fn as_pairs<S: Serializer>(
    map: &BTreeMap<Property, impl Serialize>,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(map)
}

pub(crate) fn from_pairs<'de, D: Deserializer<'de>, T: Deserialize<'de>>(
    deserializer: D,
) -> Result<BTreeMap<Property, T>, D::Error> {
    Vec::deserialize(deserializer).map(BTreeMap::from_iter)
}
