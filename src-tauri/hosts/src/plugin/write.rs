//! One write, spelt for the connected host.

use std::collections::BTreeMap;

use carrel_common::{Result, Text, catalog::Dialect, text};
use carrel_evidence::safe_file_name;
use carrel_model::{Creator, Paper, PayloadKind, Ref, normalise::utf16_len};
use serde_json::{Value, json};

use super::{Outgoing, flat_paper::flat};
use crate::needs_bridge;

/// Before v2-B, a longer name is cut without notice.
const COLLECTION_NAME: usize = 200;

/// What one host call does. The caller keeps it within the host's batch limits, and before v2-B
/// fills only one of `add` and `remove`.
#[derive(Debug, Clone)]
pub enum Write {
    Metadata {
        item: Ref,
        fields: BTreeMap<String, String>,
        creators: Option<Vec<Creator>>,
    },
    Tags {
        items: Vec<Ref>,
        add: Vec<String>,
        remove: Vec<String>,
    },
    Membership {
        collection: Ref,
        add: Vec<Ref>,
        remove: Vec<Ref>,
    },
    Trash {
        items: Vec<Ref>,
        trashed: bool,
    },
    NewNote {
        parent: Ref,
        html: String,
    },
    Note {
        note: Ref,
        html: String,
    },
    Payload {
        note: Ref,
        payload_type: String,
        kind: PayloadKind,
        value: Value,
    },
    NewCollection {
        name: String,
        library: u32,
        parent: Option<Ref>,
    },
    Attach {
        item: Ref,
        file_id: String,
        name: String,
        content_type: String,
    },
    Ingest {
        paper: Paper,
        collection: Option<Ref>,
    },
    /// A v2-B mutation with no older equivalent, as its caller wrote it.
    Native {
        operation: String,
        input: Value,
    },
}

/// A write in one host's own words.
#[derive(Debug, Clone)]
pub struct Mutation {
    pub operation: String,
    input: Value,
    dialect: Dialect,
}

impl Write {
    pub fn spell(self, dialect: Dialect) -> Result<Mutation> {
        let spelt =
            if dialect == Dialect::V2B { self.spell_newest() } else { self.spell_older(dialect) };
        let (operation, input) = spelt.map_err(needs_bridge)?;
        Ok(Mutation { operation, input, dialect })
    }

    fn spell_older(self, dialect: Dialect) -> std::result::Result<(String, Value), Text> {
        let early = dialect == Dialect::V1Early;
        let (operation, input) = match self {
            Self::Metadata { creators: Some(_), .. } => {
                return Err(text!("cannot-change-creators"));
            }
            Self::Trash { .. } => return Err(text!("cannot-move-items-trash")),
            Self::Native { operation, .. } => {
                return Err(text!("cannot-run-input", operation));
            }
            Self::NewCollection { .. } if early => return Err(text!("cannot-create-collections")),
            Self::NewCollection { parent: Some(_), .. } => {
                return Err(text!("cannot-create-collection-inside-another"));
            }
            Self::NewCollection { name, .. } if utf16_len(&name) > COLLECTION_NAME => {
                return Err(text!("cannot-give-collection-name-over", n = COLLECTION_NAME));
            }
            // Its preview lets this pass, and the write is turned away after approval.
            Self::Ingest { paper, .. }
                if dialect == Dialect::V2A
                    && paper.fields.get("title").is_none_or(String::is_empty) =>
            {
                return Err(text!("cannot-ingest-paper-without-title"));
            }
            Self::Attach { .. } if early => return Err(text!("cannot-attach-files")),
            Self::Metadata { item, fields, .. } => {
                ("item.updateFields", json!({"item": item, "fields": fields}))
            }
            Self::Tags { items, add, remove } if remove.is_empty() => {
                ("item.addTags", json!({"items": items, "tags": add}))
            }
            Self::Tags { items, remove, .. } => {
                ("item.removeTags", json!({"items": items, "tags": remove}))
            }
            // A group's collection works only in the form `LIBRARY:KEY`.
            Self::Membership { collection, add, remove } if remove.is_empty() => {
                ("collection.addItems", json!({"collection": collection.to_string(), "items": add}))
            }
            Self::Membership { collection, remove, .. } => (
                "collection.removeItems",
                json!({"collection": collection.to_string(), "items": remove}),
            ),
            Self::NewNote { parent, html } => {
                ("note.createChild", json!({"parent": parent, "content": html}))
            }
            Self::Note { note, html } => ("note.update", json!({"note": note, "content": html})),
            Self::Payload { note, payload_type, kind, value } => (
                "note.upsertPayload",
                json!({"note": note, "payloadType": payload_type, "noteKind": kind.note_kind, "payloadFormat": kind.format, "payload": value}),
            ),
            Self::NewCollection { name, library, .. } => {
                ("collection.create", json!({"name": name, "libraryId": library}))
            }
            Self::Attach { item, file_id, name, content_type } => (
                "item.attachFile",
                json!({"item": item, "fileId": file_id, "displayName": name, "contentType": content_type}),
            ),
            Self::Ingest { paper, collection } => {
                let mut input = json!({"paper": if early { flat(&paper)? } else { json!(paper) }});
                if let Some(collection) = collection {
                    input["collection"] = json!(collection.to_string());
                }
                ("literature.ingest", input)
            }
        };
        Ok((operation.to_owned(), input))
    }

    fn spell_newest(self) -> std::result::Result<(String, Value), Text> {
        let child = |parent: Ref| json!({"kind": "child", "parentRef": parent});
        let content = |html: String| json!({"format": "html", "value": html});
        let (operation, input) = match self {
            Self::Native { operation, input } => return Ok((operation, input)),
            Self::Ingest { collection: None, .. } => {
                return Err(text!("cannot-ingest-paper-without-collection"));
            }
            Self::Metadata { item, fields, creators } => {
                let mut patch = json!({});
                for (name, value) in fields {
                    patch["fields"][name] =
                        if value.is_empty() { Value::Null } else { json!(value) };
                }
                if let Some(creators) = creators {
                    patch["creators"] = json!(creators);
                }
                ("item.updateMetadata", json!({"itemRef": item, "patch": patch}))
            }
            Self::Tags { items, add, remove } => {
                ("item.updateTags", json!({"itemRef": items.first(), "add": add, "remove": remove}))
            }
            Self::Membership { collection, add, remove } => (
                "collection.updateMembership",
                json!({"collectionRef": collection, "add": add, "remove": remove}),
            ),
            Self::Trash { items, trashed } => (
                "trash.setItemsState",
                json!({"itemRefs": items, "state": if trashed { "trashed" } else { "active" }}),
            ),
            Self::NewNote { parent, html } => {
                ("notes.create", json!({"placement": child(parent), "content": content(html)}))
            }
            Self::Note { note, html } => {
                ("notes.updateContent", json!({"noteRef": note, "content": content(html)}))
            }
            Self::Payload { note, payload_type, kind, value } => {
                let note_kind = if kind.note_kind.is_empty() { "custom" } else { &kind.note_kind };
                let payload = json!({"payloadType": payload_type, "noteKind": note_kind, "schemaVersion": "1", "format": kind.format, "value": value});
                ("notes.upsertPayload", json!({"noteRef": note, "payload": payload}))
            }
            Self::NewCollection { name, library, parent } => {
                let placement =
                    parent.map_or_else(|| json!({"kind": "root", "libraryId": library}), child);
                ("collection.create", json!({"name": name, "placement": placement}))
            }
            Self::Attach { item, file_id, name, content_type } => {
                // The file would otherwise keep the name of the host's copy, which starts with the handle.
                let source = json!({"kind": "stored_file", "fileId": file_id, "targetFilename": safe_file_name(&name)});
                let metadata = json!({"title": name, "contentType": content_type});
                (
                    "attachments.create",
                    json!({"placement": child(item), "source": source, "metadata": metadata}),
                )
            }
            Self::Ingest { paper, collection } => {
                ("literature.ingest", json!({"collectionRef": collection, "paper": paper}))
            }
        };
        Ok((operation.to_owned(), input))
    }
}

impl Mutation {
    pub fn request(&self, operation_id: &str) -> Outgoing {
        self.call("mutation.execute", false).with_operation_id(operation_id)
    }

    pub fn call(&self, wrapper: &str, dry_run: bool) -> Outgoing {
        let mut input = self.input.clone();
        if self.dialect != Dialect::V2B {
            input["operation"] = json!(self.operation);
            return Outgoing::call(wrapper, &input);
        }
        if dry_run {
            input["dryRun"] = json!(true);
        }
        Outgoing::call(&self.operation, &input)
    }
}
