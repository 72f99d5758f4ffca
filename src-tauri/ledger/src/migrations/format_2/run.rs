//! A followed run as format 2 stored it, with its items as lists of parts.

use carrel_common::api::{self, RunReport};
use carrel_model::{Complete, Followed, Object, Property, Reading, Ref, Snapshot, Target, Value};
use jiff::Timestamp;
use serde::Deserialize;

use super::row::{reading_of, text_value};

/// Every host showed these, so one that is not listed was empty. Only plugin 0.9 showed others.
const ALWAYS_SHOWN: &str = "title abstractNote date publicationTitle journalAbbreviation DOI url \
    pages volume issue publisher place ISBN ISSN language shortTitle";

#[derive(Deserialize)]
pub(super) struct OldRun {
    report: RunReport,
    job: String,
    before: Vec<OldItem>,
    ended_at: Option<Timestamp>,
    moved_at: Timestamp,
}

#[derive(Deserialize)]
struct OldItem {
    item: Ref,
    title: String,
    /// Empty for an item that was gone.
    parts: Vec<(Part, api::Reading)>,
}

#[derive(Deserialize)]
enum Part {
    Item,
    Field(String),
    Creators,
    Tag(String),
    /// As `LIBRARY:KEY`, or by its id.
    Collection(String),
    Note(String),
    Attachment(String),
}

impl OldRun {
    pub fn convert(self) -> Followed {
        let mut before = Snapshot::default();
        self.before.iter().filter(|it| !it.parts.is_empty()).for_each(|it| it.add_to(&mut before));
        Followed {
            report: self.report,
            job: self.job,
            items: self.before.into_iter().map(|it| it.item).collect(),
            before,
            ended_at: self.ended_at,
            moved_at: self.moved_at,
        }
    }
}

impl OldItem {
    /// What was not stored is unreadable, so that it never passes for a change.
    fn add_to(&self, snapshot: &mut Snapshot) {
        let complete = Complete { tags: true, collections: true, ..Complete::default() };
        let mut item = Object::new(Target::from(&self.item), complete);
        (item.title, item.children) = (self.title.clone(), Some(Vec::new()));
        ALWAYS_SHOWN.split(' ').for_each(|name| item.set(&Property::field(name), Value::Absent));
        let mut children = Vec::new();
        for (part, old) in &self.parts {
            let reading = reading_of(old, |text| Value::text(text));
            match part {
                Part::Item => {
                    item.set(&Property::Trash, Value::present(reading.as_str() == "In the trash"))
                }
                Part::Field(name) => {
                    item.complete.fields |= !ALWAYS_SHOWN.split(' ').any(|it| it == name);
                    let field = Property::field(name);
                    item.values.insert(field.clone(), reading_of(old, |it| text_value(&field, it)));
                }
                Part::Creators => item.names = reading.as_str().lines().map(Into::into).collect(),
                Part::Tag(name) => item.set(&Property::tag(name), Value::Tag { automatic: None }),
                Part::Collection(id) => match id.split_once(':') {
                    Some((_, key)) => item.set(&Property::collection(key), Value::Present),
                    None => item.complete.collections = false,
                },
                Part::Note(key) if *key == self.item.key => {
                    item.set(&Property::ItemType, Value::text("note"));
                    item.values.insert(Property::Note, reading);
                }
                Part::Note(key) => {
                    let mut note = self.child(key, "note");
                    note.values.insert(Property::Note, reading);
                    children.push(note);
                }
                Part::Attachment(key) => {
                    let name = reading.as_str().split(" (SHA-256 ").next().unwrap_or_default();
                    children.push(Object { title: name.into(), ..self.child(key, "attachment") });
                }
            }
        }
        snapshot.insert(item);
        children.into_iter().for_each(|child| snapshot.create(child));
    }

    fn child(&self, key: &str, item_type: &str) -> Object {
        let mut child = Object::new(Target::Item(self.item.sibling(key)), Complete::default());
        child.set(&Property::ItemType, Value::text(item_type));
        child.set(&Property::Parent, Value::text(&self.item.key));
        child.values.insert(Property::Trash, Reading::ABSENT);
        child
    }
}
