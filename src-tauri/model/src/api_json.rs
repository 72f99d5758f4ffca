//! Objects in the shape of the `data` of Zotero's API JSON.

use serde::Deserialize;
use serde_json::{Map, Value as Json, json};

use crate::{Complete, Object, Property, Target, Value, normalise, schema};

/// Zotero's API shows a date as it was typed. Carrel Bridge shows and takes what is stored.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Dates {
    Typed,
    Stored,
}

impl Property {
    /// The key under which this object's JSON holds the property, perhaps among others.
    pub fn api_key<'a>(&'a self, of: &Target) -> Option<&'a str> {
        Some(match (self, of) {
            (Self::ItemType, _) => "itemType",
            (Self::Field { name }, _) => name,
            (Self::ExtraLine { .. }, _) => "extra",
            (Self::Creators, _) => "creators",
            (Self::Tag { .. }, _) => "tags",
            (Self::Collection { .. }, _) => "collections",
            (Self::Relation { .. }, _) => "relations",
            (Self::Parent, Target::Collection(_)) => "parentCollection",
            (Self::Parent, _) => "parentItem",
            (Self::Trash, _) => "deleted",
            (Self::Note, _) => "note",
            (Self::Name, _) => "name",
            (Self::TagColor { .. }, _) => "tagColors",
            (Self::File | Self::Payload { .. }, _) => return None,
        })
    }

    /// The kind of property that a key of that JSON holds. Only a field comes with its name.
    pub fn under(key: &str) -> Self {
        match key {
            "itemType" => Self::ItemType,
            "creators" => Self::Creators,
            "tags" => Self::tag(""),
            "collections" => Self::collection(""),
            "relations" => Self::Relation { predicate: String::new(), object: String::new() },
            "parentItem" | "parentCollection" => Self::Parent,
            "deleted" => Self::Trash,
            "note" => Self::Note,
            "name" => Self::Name,
            "tagColors" => Self::TagColor { name: String::new() },
            _ => Self::field(key),
        }
    }
}

impl Object {
    /// A whole object, with its dates as they are stored.
    pub fn from_api(target: Target, data: Map<String, Json>) -> Self {
        let mut object = Self::new(target, Complete::ALL);
        data.into_iter().for_each(|(key, json)| object.take_in(key, json));
        object
    }

    fn take_in(&mut self, key: String, json: Json) {
        let entries = || json.as_array().into_iter().flatten();
        let text = |json: &Json| json.as_str().unwrap_or_default().to_owned();
        match Property::under(&key) {
            one @ (Property::ItemType | Property::Parent | Property::Note | Property::Name) => {
                self.set(&one, Value::text(text(&json)))
            }
            Property::Trash => {
                self.set(&Property::Trash, Value::present(json == true || json == 1))
            }
            Property::Creators => self.set(
                &Property::Creators,
                Value::creators(Vec::deserialize(&json).unwrap_or_default()),
            ),
            Property::Tag { .. } => entries().for_each(|tag| {
                self.set(
                    &Property::tag(text(&tag["tag"])),
                    Value::Tag { automatic: Some(tag["type"] == 1) },
                )
            }),
            Property::Collection { .. } => {
                entries().for_each(|key| self.set(&Property::collection(text(key)), Value::Present))
            }
            Property::Relation { .. } => {
                for (predicate, objects) in json.as_object().into_iter().flatten() {
                    for object in
                        objects.as_array().map_or(std::slice::from_ref(objects), Vec::as_slice)
                    {
                        let relation = Property::Relation {
                            predicate: predicate.clone(),
                            object: text(object),
                        };
                        self.set(&relation, Value::Present);
                    }
                }
            }
            Property::TagColor { .. } => entries().enumerate().for_each(|(position, tag)| {
                let color = Value::Color { color: text(&tag["color"]), position };
                self.set(&Property::TagColor { name: text(&tag["name"]) }, color);
            }),
            Property::ExtraLine { .. } | Property::File | Property::Payload { .. } => {}
            field @ Property::Field { .. } => match json {
                Json::String(stored) => self.set(&field, field_value(&key, stored)),
                Json::Null => {}
                other => drop(self.facts.insert(key, other)),
            },
        }
    }

    /// The values that it surely has.
    pub fn to_api(&self, dates: Dates) -> Map<String, Json> {
        self.to_api_where(dates, |_| true)
    }

    /// Of those, the ones under some keys.
    pub fn to_api_where(
        &self,
        dates: Dates,
        is_wanted: impl Fn(&str) -> bool,
    ) -> Map<String, Json> {
        fn push(list: &mut Json, entry: Json) {
            match list {
                Json::Array(all) => all.push(entry),
                _ => *list = json!([entry]),
            }
        }
        let mut data = Map::new();
        for (property, value) in self.known() {
            let Some(key) = property.api_key(&self.target).filter(|key| is_wanted(key)) else {
                continue;
            };
            let place = data.entry(key).or_insert(Json::Null);
            match (property, value) {
                (Property::Tag { name }, Value::Tag { automatic: Some(true) }) => {
                    push(place, json!({"tag": name, "type": 1}))
                }
                (Property::Tag { name }, _) => push(place, json!({"tag": name})),
                (Property::Collection { key }, _) => push(place, json!(key)),
                (Property::Relation { predicate, object }, _) => {
                    push(&mut place[predicate], json!(object))
                }
                (Property::TagColor { .. }, _) => {
                    let colors = self.colors().into_iter();
                    *place =
                        colors.map(|(name, color)| json!({"name": name, "color": color})).collect();
                }
                (_, Value::Present) => *place = json!(true),
                (_, Value::Creators(all)) => *place = json!(all),
                _ if dates == Dates::Stored => *place = value.stored().into(),
                _ => *place = value.as_str().into(),
            }
        }
        data
    }
}

fn field_value(name: &str, stored: String) -> Value {
    match normalise::split_date(&stored) {
        _ if !schema::is_date(name) || stored.is_empty() => Value::text(stored),
        Some((parsed, text)) => {
            Value::Date { text: text.to_owned(), parsed: Some(parsed.to_owned()) }
        }
        None => Value::Date { text: stored, parsed: None },
    }
}
