//! CSL JSON.

use serde_json::{Value, json};

use super::names::Format;
use super::{Entry, creators, date_parts, iso_date};
use crate::{Creator, Item, js};

const ROLES: [&str; 3] = ["author", "editor", "translator"];

/// `None` unless the text is a record, or a list of them, and each has a known type.
pub fn read(text: &str) -> Option<Vec<Entry>> {
    match serde_json::from_str(text).ok()? {
        Value::Array(records) => records.iter().map(entry).collect(),
        record => Some(vec![entry(&record)?]),
    }
}

fn entry(record: &Value) -> Option<Entry> {
    let mut entry = Entry::of(Item::new(Format::Csl.item_type(record["type"].as_str()?)?));
    entry.add_to_extra(&js::string(&record["note"]));
    for (name, value) in record.as_object()? {
        if let Some(base) = Format::Csl.field(name) {
            entry.put(base, &js::string(value));
        }
    }
    let issued = &record["issued"];
    let parts = js::entries(&issued["date-parts"][0]).iter();
    let parts: Vec<_> = parts.map_while(|part| js::string(part).parse().ok()).collect();
    entry.put("date", &js::text_or(js::first(issued, &["literal", "raw"]), &iso_date(&parts)));
    for role in ROLES {
        for person in js::entries(&record[role]) {
            let joined = |parts: [&str; 2]| parts.map(|part| js::string(&person[part])).join(" ");
            match person["literal"].as_str() {
                Some(name) => entry.add_creator(role, None, name),
                None => entry.add_creator(
                    role,
                    Some(&joined(["given", "dropping-particle"])),
                    &joined(["non-dropping-particle", "family"]),
                ),
            }
        }
    }
    Some(entry)
}

pub fn write(paper: &Item, uri: String) -> Value {
    let mut record = json!({"id": uri, "type": Format::Csl.type_of(paper)});
    for (name, value) in Format::Csl.values(paper) {
        record[name] = value.into();
    }
    let person = |creator: &Creator| match &creator.first_name {
        Some(given) => json!({"family": creator.last_name, "given": given}),
        None => json!({"literal": creator.last_name}),
    };
    for role in ROLES {
        let people: Vec<_> = creators(paper, role).into_iter().map(person).collect();
        record[role] = json!((!people.is_empty()).then_some(people));
    }
    let date = date_parts(paper);
    record["issued"] = json!((!date.is_empty()).then(|| json!({"date-parts": [date]})));
    record["note"] = json!(paper.fields.get("extra"));
    js::defined(record)
}
