//! A row as format 2 stored it: a slot, and values that are all strings, empty for an absent one.

use std::collections::BTreeMap;

use carrel_common::{
    api::{self, RowStatus},
    text,
};
use carrel_evidence::safe_file_name;
use carrel_model::{
    Caution, CautionLevel, Creator, Draft, Edit, Flag, HeldRequest, LabelledText, Paper,
    PayloadKind, Property, Reading, Ref, Row, Schema, Target, USER_LIBRARY, Upload, Value,
    ids::object_key, normalise, schema,
};
use jiff::Timestamp;
use serde::Deserialize;
use serde_json::Value as Json;

/// How each stored warning that has a flag of its own begins.
const FLAGS: [(&str, Flag); 5] = [
    ("An earlier proposal sent this too", Flag::SentBefore),
    ("Zotero failed on this change", Flag::FailedBefore),
    ("Zotero shows this value, but refused to save it", Flag::MaybeUnsaved),
    ("This note was edited after it was made", Flag::AddedSince),
    ("Zotero is likely to take the existing item", Flag::LikelyDuplicate),
];

#[derive(Deserialize)]
pub(super) struct OldRow {
    pub card: usize,
    slot: Slot,
    before: api::Reading,
    pub proposed: String,
    ticked: bool,
    status: RowStatus,
    edited: Option<String>,
    was: Option<api::Reading>,
    actual: Option<api::Reading>,
    created: Option<Ref>,
    matched: Option<Ref>,
    problem: Option<String>,
    #[serde(default)]
    cautions: Vec<OldCaution>,
}

#[derive(Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
enum Slot {
    Field {
        name: String,
    },
    ExtraLine,
    Creators,
    /// `name` follows an edit. `automatic` is false also where nothing showed it.
    Tag {
        name: String,
        automatic: bool,
    },
    Membership {
        collection: Collection,
    },
    Trash,
    Note,
    /// `replaces` is how the old payload was stored.
    Payload {
        stored: OldPayloadKind,
        replaces: Option<OldPayloadKind>,
    },
    NewNote,
    NewAttachment {
        upload: Upload,
    },
    NewCollection {
        library: u32,
        parent: Option<Ref>,
    },
    /// The input of plugin 0.9's `item.create`.
    NewItem {
        input: Json,
    },
    Ingest {
        paper: Box<Paper>,
        collection: Option<Collection>,
    },
    Action {
        action: Action,
    },
}

#[derive(Deserialize)]
struct Collection {
    reference: Ref,
    name: Option<String>,
}

#[derive(Deserialize)]
struct OldPayloadKind {
    payload_type: String,
    #[serde(flatten)]
    kind: PayloadKind,
}

#[derive(Deserialize)]
struct Action {
    operation: Option<String>,
    method: String,
    path: String,
    body: Option<Json>,
    remote: bool,
    facts: Vec<LabelledText>,
}

#[derive(Deserialize)]
struct OldCaution {
    level: CautionLevel,
    text: String,
}

/// What a row does not say itself.
pub(super) struct Setting<'a> {
    /// The item on its card.
    pub item: Option<&'a Ref>,
    /// Whether the apply workflow wrote the proposal, and so read which tags were automatic.
    pub by_workflow: bool,
    pub written_at: Option<Timestamp>,
}

impl OldRow {
    pub fn convert(&self, setting: Setting) -> Row {
        let library = setting.item.map_or(USER_LIBRARY, |item| item.library_id);
        let key = self.created.as_ref().map_or_else(object_key, |made| made.key.clone());
        let edit = |text: &str| self.edit(text, setting.item, Ref::new(library, &key));
        let mut row = Row {
            ticked: self.ticked,
            status: self.status,
            original: self.edited.as_ref().map(|_| edit(&self.proposed)),
            created: self.created.clone(),
            matched: self.matched.clone(),
            names: self.names(),
            problem: self.problem.as_ref().map(Into::into),
            cautions: self.cautions(),
            ..Row::new(self.card, edit(self.edited.as_ref().unwrap_or(&self.proposed)))
        };
        let (property, written) = (row.edit.shown().0, row.written());
        let read = |reading: &api::Reading, is_after: bool| {
            reading_of(reading, |text| match &self.slot {
                _ if text.is_empty() => Value::Absent,
                Slot::Tag { automatic, .. } => {
                    Value::Tag { automatic: (setting.by_workflow && written).then_some(*automatic) }
                }
                Slot::Payload { replaces: Some(old), .. } if !is_after => {
                    Value::Payload { kind: old.kind.clone(), text: text.to_owned() }
                }
                _ => self.value(&property, text),
            })
        };
        row.before = read(&self.before, false);
        row.was = self.was.as_ref().map(|was| read(was, false));
        row.actual = self.actual.as_ref().map(|actual| read(actual, written));
        row.written_at = setting.written_at.filter(|_| written);
        row
    }

    /// `new` is where a creation goes, unless its slot names a library.
    fn edit(&self, text: &str, item: Option<&Ref>, new: Ref) -> Edit {
        let set = |property: Property| Edit::set(property.clone(), self.value(&property, text));
        let child = |item_type: &str, own: &[(Property, &str)]| {
            let parent = item.map_or("", |item| &item.key);
            let all = [(Property::ItemType, item_type), (Property::Parent, parent)];
            let values = all.iter().chain(own).map(|(it, text)| (it.clone(), Value::text(*text)));
            Draft::new(Target::from(&new), values)
        };
        let create = |draft| Edit::Create(Box::new(draft));
        match &self.slot {
            Slot::Field { name } => set(Property::field(name)),
            Slot::ExtraLine => set(Property::ExtraLine { line: text.to_owned() }),
            Slot::Creators => set(Property::Creators),
            Slot::Tag { name, .. } => set(Property::tag(if text.is_empty() { name } else { text })),
            Slot::Membership { collection } => set(Property::collection(&collection.reference.key)),
            Slot::Trash => set(Property::Trash),
            Slot::Note => set(Property::Note),
            Slot::Payload { stored, .. } => {
                set(Property::Payload { payload_type: stored.payload_type.clone() })
            }
            Slot::NewNote => create(child("note", &[(Property::Note, text)])),
            Slot::NewAttachment { upload } => {
                let filename = safe_file_name(&upload.name);
                let fields = [
                    ("title", text),
                    ("filename", &filename),
                    ("contentType", &upload.content_type),
                    ("linkMode", "imported_file"),
                ];
                let fields = fields.map(|(name, text)| (Property::field(name), text));
                create(Draft { file: Some(upload.clone()), ..child("attachment", &fields) })
            }
            Slot::NewCollection { library, parent } => {
                let parent = Value::text(parent.as_ref().map_or("", |it| &it.key));
                let values = [(Property::Name, Value::text(text)), (Property::Parent, parent)];
                create(Draft::new(Target::Collection(Ref::new(*library, &new.key)), values))
            }
            Slot::NewItem { input } => create(new_item(input, &new.key)),
            Slot::Ingest { paper, collection } => Edit::Ingest {
                paper: paper.clone(),
                collection: collection.as_ref().map(|it| it.reference.clone()),
            },
            Slot::Action { action } => Edit::Operation(Box::new(HeldRequest {
                operation: action.operation.clone(),
                method: action.method.clone(),
                path: action.path.clone(),
                body: action.body.clone(),
                remote: action.remote,
                summary: text.into(),
                facts: action.facts.clone(),
            })),
        }
    }

    fn value(&self, property: &Property, text: &str) -> Value {
        match &self.slot {
            _ if text.is_empty() => Value::Absent,
            Slot::Creators => Value::creators(serde_json::from_str(text).unwrap_or_default()),
            // Only an undo adds an automatic tag. Where the item had the tag, the mark is about that one.
            Slot::Tag { automatic, .. } => Value::Tag {
                automatic: Some(*automatic && self.before != api::Reading::Known(text.to_owned())),
            },
            Slot::Membership { .. } | Slot::Trash => Value::Present,
            Slot::Payload { stored, .. } => {
                Value::Payload { kind: stored.kind.clone(), text: text.to_owned() }
            }
            _ => text_value(property, text),
        }
    }

    fn names(&self) -> BTreeMap<String, String> {
        match &self.slot {
            Slot::Membership { collection } | Slot::Ingest { collection: Some(collection), .. } => {
                let named = |name: &String| (collection.reference.key.clone(), name.clone());
                collection.name.iter().map(named).collect()
            }
            _ => BTreeMap::new(),
        }
    }

    fn cautions(&self) -> Vec<Caution> {
        let other = match self.slot {
            Slot::Action { .. } => Flag::Unforeseeable,
            _ => Flag::Warning,
        };
        let convert = |OldCaution { level, text }: &OldCaution| {
            let own = FLAGS.iter().find(|(start, _)| text.starts_with(start));
            match level {
                CautionLevel::Note => Caution::note(text.into()),
                CautionLevel::Warning => {
                    Caution::warning(own.map_or(other, |it| it.1), text.into())
                }
            }
        };
        let mut all: Vec<_> = self.cautions.iter().map(convert).collect();
        // A relation is a URI, and these formats never knew the library's own.
        if let Slot::NewItem { input } = &self.slot
            && entries(input, "initialRelatedRefs").next().is_some()
            && !matches!(self.status, RowStatus::Verified | RowStatus::Blocked)
        {
            let words = text!("ledger-earlier-carrel-took-proposal");
            all.push(Caution::warning(Flag::Warning, words));
        }
        all
    }
}

pub(super) fn reading_of(old: &api::Reading, value: impl FnOnce(&str) -> Value) -> Reading {
    match old {
        api::Reading::Known(text) => Reading::Known(value(text)),
        api::Reading::Cut(text) => Reading::Cut(text.clone()),
        api::Reading::Unreadable => Reading::Unreadable,
    }
}

pub(super) fn text_value(property: &Property, text: &str) -> Value {
    match property {
        Property::Field { name } if schema::is_date(name) && !text.is_empty() => {
            Value::Date { text: text.to_owned(), parsed: None }
        }
        _ => Value::text(text),
    }
}

fn entries<'a>(input: &'a Json, name: &str) -> impl Iterator<Item = &'a Json> + use<'a> {
    input[name].as_array().into_iter().flatten()
}

fn new_item(input: &Json, key: &str) -> Draft {
    let item_type = input["itemType"].as_str().unwrap_or_default();
    let mut values = vec![(Property::ItemType, Value::text(item_type))];
    for (name, text) in input["fields"].as_object().into_iter().flatten() {
        let property =
            Property::field(Schema::built_in().own_name(item_type, name).unwrap_or(name));
        let text = text.as_str().unwrap_or_default();
        let value = property.accept(text).and_then(Result::ok).unwrap_or_else(|| Value::text(text));
        values.push((property, value));
    }
    let creators = Creator::parse_list(&input["creators"])
        .unwrap_or_else(|_| Vec::deserialize(&input["creators"]).unwrap_or_default());
    values.push((Property::Creators, Value::creators(creators)));
    let tags = entries(input, "initialTags").filter_map(Json::as_str);
    values.extend(tags.map(|name| (Property::tag(normalise::name(name)), Value::MANUAL_TAG)));
    let collections = entries(input, "collectionRefs").filter_map(Ref::of);
    values.extend(collections.map(|it| (Property::collection(it.key), Value::Present)));
    let library = u32::deserialize(&input["libraryId"]).unwrap_or(USER_LIBRARY);
    Draft::new(Target::Item(Ref::new(library, key)), values)
}
