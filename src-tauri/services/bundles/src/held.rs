//! The library as a bundle last saw it: what its reads showed, with what its changes left.

use carrel_common::{
    Text,
    api::{RowStatus, RunChange},
    catalog::Shows,
};
use carrel_hosts::plugin::Item;
use carrel_model::{Complete, Object, Property, Reading, Ref, Schema, Target, Value, schema};
use indexmap::{IndexMap, IndexSet};
use jiff::Timestamp;
use serde_json::{Map, Value as Json};

use crate::{
    mentions::{Mention, mentions},
    recorded::{Entry, RecordedRead, RecordedRow, reference},
    values::{property_of, reading, value},
    wording::Titles,
};

/// The members of Zotero's API JSON that are no fields. A note is taken apart from them.
const STRUCTURE: [&str; 7] =
    ["itemType", "creators", "tags", "collections", "relations", "parentItem", "deleted"];

/// What the bundle says of one object.
pub struct Held {
    pub object: Object,
    /// A note, where the bundle lacks its HTML. It is `Cut` if it is only the start.
    pub prose: Option<(Form, Reading)>,
    /// From a host that names collections by their local ids, in place of memberships.
    pub collection_ids: Option<Vec<u64>>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Form {
    Text,
    Markdown,
}

#[derive(Default)]
pub struct Sightings {
    all: Vec<(Timestamp, Held)>,
    titles: Titles,
    /// The reads that hold nothing which can be compared.
    pub others: IndexSet<Text>,
}

impl Held {
    fn new(target: Target, title: &str) -> Self {
        let mut object = Object::new(target, Complete::default());
        object.title = title.to_owned();
        object.into()
    }

    fn with(mut self, property: Property, reading: impl Into<Reading>) -> Self {
        self.object.values.insert(property, reading.into());
        self
    }

    /// Takes in what was seen later.
    fn overlay(&mut self, later: Self) {
        let (own, new) = (&mut self.object, later.object);
        own.values.retain(|property, _| *new.get(property) == Reading::Unreadable);
        if later.collection_ids.is_some() {
            own.values.retain(|property, _| !matches!(property, Property::Collection { .. }));
            self.collection_ids = later.collection_ids;
        }
        if new.values.contains_key(&Property::Note) {
            self.prose = None;
        }
        // Whatever changed a note between two sightings, the fuller one is the better guide.
        if later.prose.as_ref().is_some_and(|(_, it)| it.known().is_some() || self.prose.is_none())
        {
            self.prose = later.prose;
        }
        if !new.names.is_empty() {
            own.names = new.names;
        }
        if own.title.is_empty() {
            own.title = new.title;
        }
        let (all, more) = (own.complete, new.complete);
        own.complete = Complete {
            fields: all.fields || more.fields,
            tags: all.tags || more.tags,
            collections: all.collections || more.collections,
            relations: all.relations || more.relations,
            rest: all.rest || more.rest,
        };
        own.values.extend(new.values);
    }
}

impl From<Object> for Held {
    fn from(object: Object) -> Self {
        Self { object, prose: None, collection_ids: None }
    }
}

impl Sightings {
    /// The last word on each object, in the order of their first mention.
    pub fn latest(mut self) -> IndexMap<Target, Held> {
        self.all.sort_by_key(|(at, _)| *at);
        let mut latest = IndexMap::<_, Held>::new();
        for (_, seen) in self.all {
            let target = seen.object.target.clone();
            latest.entry(target.clone()).or_insert_with(|| Held::new(target, "")).overlay(seen);
        }
        latest
    }

    pub fn take(&mut self, at: Timestamp, entry: Entry) {
        let seen = match entry {
            Entry::Task(_) => Vec::new(),
            Entry::Read(read) if read.failed => Vec::new(),
            Entry::Read(read) => {
                let (seen, what) = (in_read(&read), self.titles.read_in_words(&read));
                // What a search or a list left out is a fact too, and is not compared.
                let shows = read.operation.map_or(Shows::Other, |it| it.shows);
                if seen.is_empty() || !matches!(shows, Shows::Records | Shows::Note) {
                    self.others.insert(what);
                }
                seen
            }
            Entry::Proposal(proposal) => proposal.rows.iter().filter_map(in_row).collect(),
            Entry::Run(run) => run.changes.iter().filter_map(in_run).collect(),
        };
        self.all.extend(seen.into_iter().map(|seen| (at, seen)));
    }
}

fn in_read(read: &RecordedRead) -> Vec<Held> {
    let Some(operation) = read.operation.filter(|it| it.shows != Shows::Other) else {
        return Vec::new();
    };
    let RecordedRead { input, answer, .. } = read;
    if operation.shows == Shows::Note {
        return Vec::from_iter(note(input, answer));
    }
    // Carrel's own reads answer in the shape of Zotero's API.
    let is_own = operation.dialects.is_empty();
    if is_own && !matches!(operation.shows, Shows::Records | Shows::Search) {
        return Vec::new();
    }
    let seen = |Mention { item, entry, .. }| match Item::parse(entry) {
        _ if is_own => Some(from_api(&item, entry.as_object()?, input)),
        _ if entry["textExcerpt"].is_string() => Some(excerpt(item, entry)),
        parsed => parsed.map(|it| from_plugin(it, operation.shows == Shows::Records)),
    };
    let mut all: Vec<_> = mentions(input, answer).into_iter().filter_map(seen).collect();
    // Zotero moves these by itself, so they count only where a change set them.
    let is_bookkeeping =
        |it: &Property| matches!(it, Property::Field { name } if schema::is_bookkeeping(name));
    all.iter_mut().for_each(|held| held.object.values.retain(|it, _| !is_bookkeeping(it)));
    all
}

fn from_plugin(item: Item, is_detail: bool) -> Held {
    let Item { mut object, collection_ids, .. } = item.clone();
    // An entry of a list may leave its parent out.
    object.values.retain(|property, it| *property != Property::Parent || it.is_present());
    if let Some(name) =
        Schema::built_in().own_name(object.item_type(), "title").filter(|_| object.is_regular())
    {
        // Zotero makes up a title in brackets for a letter that has none, and a list may cut a long one.
        let is_own = !object.title.is_empty()
            && !object.title.starts_with('[')
            && !object.title.ends_with('…');
        if is_own && *object.get(&Property::field(name)) == Reading::Unreadable {
            object.set(&Property::field(name), Value::text(&object.title));
        }
    }
    let collection_ids = collection_ids.filter(|_| is_detail && !item.hides_collections());
    Held { object, prose: None, collection_ids }
}

/// `input` is that of the read that gave `entry`.
fn from_api(item: &Ref, entry: &Map<String, Json>, input: &Json) -> Held {
    let text = |name: &str| entry.get(name).and_then(Json::as_str);
    let (schema, item_type) = (Schema::built_in(), text("itemType").unwrap_or_default());
    // Only a host that shows all of an item shows its relations.
    let is_whole = input["fields"].is_null() && entry.contains_key("relations");
    let complete = Complete {
        fields: is_whole && !item_type.is_empty() && schema::is_regular(item_type),
        tags: entry.contains_key("tags"),
        collections: entry.contains_key("collections"),
        relations: entry.contains_key("relations"),
        rest: false,
    };
    let is_field = |name: &str| match item_type {
        _ if complete.fields => name != "key",
        // It is picked out of Extra where the field is empty.
        _ if name == "citationKey" => false,
        "" => schema.regular_types().any(|it| schema.own_name(it, name).is_some()),
        known => {
            schema.own_name(known, name) == Some(name)
                || (known == "annotation" && name.starts_with("annotation"))
        }
    };
    let mut data = entry.clone();
    data.retain(|name, _| STRUCTURE.contains(&name.as_str()) || is_field(name));
    let mut object = Object::from_api(item.into(), data);
    object.complete = complete;
    object.title = text("title").unwrap_or_default().to_owned();
    if is_whole {
        object.values.entry(Property::Trash).or_insert(Reading::ABSENT);
    }
    // Creators without roles come from a host that shows only their names.
    let creators = entry.get("creators").and_then(Json::as_array).into_iter().flatten();
    if creators.clone().any(|it| it.get("creatorType").is_none()) {
        object.values.remove(&Property::Creators);
        object.names = creators.filter_map(|it| Some(it["name"].as_str()?.to_owned())).collect();
    }
    let cut: Vec<_> = entry
        .get("possiblyCut")
        .and_then(Json::as_array)
        .into_iter()
        .flatten()
        .filter_map(Json::as_str)
        .collect();
    for (name, text) in
        cut.iter().filter(|name| is_field(name)).filter_map(|name| Some((name, text(name)?)))
    {
        object.values.insert(Property::field(*name), Reading::Cut(text.to_owned()));
    }
    let held = Held::from(object);
    let Some(note) = text("note").filter(|_| input["offset"].as_u64().unwrap_or(0) == 0) else {
        return held;
    };
    let is_cut = entry.contains_key("truncated") || cut.contains(&"note");
    let reading = if is_cut { Reading::Cut(note.to_owned()) } else { Value::text(note).into() };
    if input["format"] == "html" {
        held.with(Property::Note, reading)
    } else {
        Held { prose: Some((Form::Markdown, reading)), ..held }
    }
}

fn excerpt(note: Ref, entry: &Json) -> Held {
    let text = entry["textExcerpt"].as_str().unwrap_or_default();
    let is_whole = entry["textLength"].as_u64() == Some(text.encode_utf16().count() as u64);
    let prose = if is_whole {
        Value::text(text).into()
    } else {
        Reading::Cut(text.trim_end_matches('…').to_owned())
    };
    Held {
        prose: Some((Form::Text, prose)),
        ..Held::new((&note).into(), entry["title"].as_str().unwrap_or_default())
    }
}

fn note(input: &Json, answer: &Json) -> Option<Held> {
    let from_start = input["offset"].as_u64().unwrap_or(0) == 0 && answer["payloadType"].is_null();
    let content = answer["content"].as_str().filter(|_| from_start)?;
    let held = Held::new((&Ref::of(answer)?).into(), answer["title"].as_str().unwrap_or_default());
    let is_whole =
        answer["hasMore"] == false && answer["truncated"] != true && !content.ends_with('…');
    Some(match answer["format"].as_str()? {
        "html" if is_whole => held.with(Property::Note, Value::text(content)),
        "text" if is_whole => {
            Held { prose: Some((Form::Text, Value::text(content).into())), ..held }
        }
        "text" => Held {
            prose: Some((Form::Text, Reading::Cut(content.trim_end_matches('…').to_owned()))),
            ..held
        },
        _ => return None,
    })
}

fn in_row(recorded: &RecordedRow) -> Option<Held> {
    let row = &recorded.report;
    let held = Held::new(recorded.target()?, &row.item_title);
    if recorded.creates() {
        return (row.status == RowStatus::Verified).then(|| created(recorded, held));
    }
    let property = recorded.property()?;
    let last = match (&row.actual, row.status) {
        (Some(actual), _) => reading(&property, actual),
        (None, RowStatus::Verified) => {
            value(&property, row.edited.as_ref().unwrap_or(&row.proposed)).into()
        }
        (None, RowStatus::Unchanged) => reading(&property, &row.before),
        // It may have been written, so an earlier read of it no longer counts.
        (None, RowStatus::Unconfirmed | RowStatus::Uncertain | RowStatus::Sending) => {
            Reading::Unreadable
        }
        (None, _) => return None,
    };
    let is_line = matches!(property, Property::ExtraLine { .. });
    Some(held.with(if is_line { Property::field("extra") } else { property }, last))
}

fn created(recorded: &RecordedRow, mut held: Held) -> Held {
    let row = &recorded.report;
    let text = row.edited.as_ref().unwrap_or(&row.proposed);
    if let Some((values, item)) = recorded.values.as_ref().zip(held.object.target.item()) {
        held.object.values = from_api(item, values, &Json::Null).object.values;
    }
    held = held.with(Property::Trash, Value::Absent);
    match row.kind.as_str() {
        "newNote" => {
            held.object.title.clear();
            let actual = row.actual.as_ref().map(|it| reading(&Property::Note, it));
            held.with(Property::Note, actual.unwrap_or_else(|| Value::text(text).into()))
        }
        "newAttachment" if row.name != "link" => {
            held.object.title.clone_from(text);
            held.with(Property::File, Value::text(&row.name))
        }
        "newCollection" => held.with(Property::Name, Value::text(text)),
        _ => held,
    }
}

fn in_run(change: &RunChange) -> Option<Held> {
    let item = reference(&change.item)?;
    Some(match property_of(change) {
        Some(property) => {
            let now = reading(&property, &change.after);
            let mut held = Held::new((&item).into(), &change.item_title);
            if property == Property::Creators && !now.as_str().is_empty() {
                held.object.names = now.as_str().lines().map(str::to_owned).collect();
                return Some(held);
            }
            held.with(property, now)
        }
        None if change.kind == "note" => {
            let prose = Some(reading(&Property::Note, &change.after))
                .filter(Reading::is_present)
                .map(|it| (Form::Text, it));
            Held { prose, ..Held::new((&item.sibling(&change.name)).into(), "") }
                .with(Property::Note, Reading::Unreadable)
        }
        None => return None,
    })
}
