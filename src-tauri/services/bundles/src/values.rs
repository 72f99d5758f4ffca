//! Turns the kinds, names and strings of a bundle's rows back into the model's properties and values.

use carrel_common::{
    api::{self, RunChange},
    text,
};
use carrel_model::{Creator, Object, Property, Reading, Target, Value};

use crate::recorded::{RecordedRow, reference};

/// Some hosts show no more creators than this.
const NAMES_SHOWN: usize = 50;

impl RecordedRow {
    /// The property that it sets, or that stands for what it creates.
    pub fn property(&self) -> Option<Property> {
        let row = &self.report;
        let old = if let api::Reading::Known(old) = &row.before { old.as_str() } else { "" };
        let new = row.edited.as_ref().unwrap_or(&row.proposed);
        Some(match row.kind.as_str() {
            "extraLine" => Property::ExtraLine { line: self.line.as_ref().unwrap_or(new).clone() },
            "relation" => {
                let object = if new.is_empty() { old } else { new }.to_owned();
                Property::Relation { predicate: row.name.clone(), object }
            }
            "newNote" => Property::Note,
            "newCollection" => Property::Name,
            kind => property(kind, &row.name)?,
        })
    }

    pub fn creates(&self) -> bool {
        self.report.kind.starts_with("new") || self.report.kind == "ingest"
    }

    /// The object that it changes, or that it made.
    pub fn target(&self) -> Option<Target> {
        let row = &self.report;
        let item = |text: &Option<String>| reference(text.as_ref()?).map(Target::Item);
        match row.kind.as_str() {
            "collectionName" | "collectionParent" | "collectionTrash" => {
                reference(&row.name).map(Target::Collection)
            }
            "newCollection" => reference(row.created.as_ref()?).map(Target::Collection),
            "tagColor" => self.library_id.map(Target::Library),
            "ingest" => item(&row.created).or_else(|| item(&row.item)),
            _ if self.creates() => item(&row.created),
            _ => item(&row.item),
        }
    }
}

/// The item's own property that a run changed. `None` for a change to a note or file of it.
pub fn property_of(change: &RunChange) -> Option<Property> {
    match change.kind.as_str() {
        "item" => Some(Property::Trash),
        "field" | "tag" | "itemType" | "creators" | "collection" => {
            property(&change.kind, &change.name)
        }
        _ => None,
    }
}

/// The reverse of [`Property::naming`], where the name says all.
fn property(kind: &str, name: &str) -> Option<Property> {
    let name = name.to_owned();
    Some(match kind {
        "itemType" => Property::ItemType,
        "field" => Property::Field { name },
        "creators" => Property::Creators,
        "tag" => Property::Tag { name },
        "collection" => Property::Collection { key: reference(&name)?.key },
        "parent" | "collectionParent" => Property::Parent,
        "trash" | "collectionTrash" => Property::Trash,
        "note" => Property::Note,
        "file" => Property::File,
        "payload" => Property::Payload { payload_type: name },
        "collectionName" => Property::Name,
        "tagColor" => Property::TagColor { name },
        _ => return None,
    })
}

/// The reverse of [`Property::plain`].
pub fn value(property: &Property, text: &str) -> Value {
    match property {
        _ if text.is_empty() => Value::Absent,
        Property::Creators => {
            serde_json::from_str(text).map_or_else(|_| Value::text(text), Value::creators)
        }
        Property::Tag { .. } => Value::Tag { automatic: None },
        // A run's changes have it in words.
        Property::Trash => Value::present(text != text!("place-library").as_str()),
        Property::Collection { .. } | Property::Relation { .. } => Value::Present,
        _ => Value::text(text),
    }
}

pub fn reading(property: &Property, plain: &api::Reading) -> Reading {
    match plain {
        api::Reading::Known(text) => value(property, text).into(),
        api::Reading::Cut(text) => Reading::Cut(text.clone()),
        api::Reading::Unreadable => Reading::Unreadable,
    }
}

/// Its creators. From a host that shows only their full names, those, one a line.
pub fn creators_of(object: &Object) -> Reading {
    match object.get(&Property::Creators) {
        Reading::Unreadable => Value::text(object.names.join("\n")).into(),
        whole => whole.clone(),
    }
}

/// Whether two readings of [`creators_of`] name the same people in the same order.
pub fn same_names(a: &Reading, b: &Reading) -> bool {
    let names = |reading: &Reading| -> Vec<String> {
        let whole =
            reading.known().into_iter().flat_map(Value::as_creators).map(Creator::full_name);
        whole.chain(reading.as_str().lines().map(str::to_owned)).take(NAMES_SHOWN).collect()
    };
    names(a) == names(b)
}

/// [`Object::differences`], and the creators where only their names show.
pub fn differences(then: &Object, now: &Object) -> Vec<Property> {
    let mut all: Vec<_> = then.differences(now).into_iter().cloned().collect();
    if !all.contains(&Property::Creators) && !same_names(&creators_of(then), &creators_of(now)) {
        all.push(Property::Creators);
    }
    all
}
