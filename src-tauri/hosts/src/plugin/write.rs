//! One write, spelt for the connected host, and what the host made of it.

use std::collections::BTreeMap;

use carrel_common::{Category, Error, Result, catalog::Dialect};
use carrel_evidence::safe_file_name;
use serde::Deserialize;
use serde_json::{Value, json};

use super::{Bridge, Creator, Outgoing, Paper, PayloadKind, Ref, Reply};
use crate::zotero::normalise::utf16_len;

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
        let (operation, input) = spelt.map_err(|what| {
            Error::new(
                Category::Capability,
                "host_lacks_operation",
                format!("This Zotero's Host Bridge ({dialect}) cannot {what}."),
                "Leave this change out, or make it in Zotero.",
            )
        })?;
        Ok(Mutation { operation, input, dialect })
    }

    fn spell_older(self, dialect: Dialect) -> std::result::Result<(String, Value), String> {
        let early = dialect == Dialect::V1Early;
        let (operation, input) = match self {
            Self::Metadata { creators: Some(_), .. } => return Err("change creators".into()),
            Self::Trash { .. } => return Err("move items to or from the trash".into()),
            Self::Native { operation, .. } => {
                return Err(format!("run {operation} with this input"));
            }
            Self::NewCollection { .. } if early => return Err("create collections".into()),
            Self::NewCollection { parent: Some(_), .. } => {
                return Err("create a collection inside another".into());
            }
            Self::NewCollection { name, .. } if utf16_len(&name) > COLLECTION_NAME => {
                return Err(format!(
                    "give a collection a name of over {COLLECTION_NAME} characters"
                ));
            }
            // Its preview lets this pass, and the write is turned away after approval.
            Self::Ingest { paper, .. }
                if dialect == Dialect::V2A
                    && paper.fields.get("title").is_none_or(String::is_empty) =>
            {
                return Err("ingest a paper without a title".into());
            }
            Self::Attach { .. } if early => return Err("attach files".into()),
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
            Self::Payload { note, kind, value } => (
                "note.upsertPayload",
                json!({"note": note, "payloadType": kind.payload_type, "noteKind": kind.note_kind, "payloadFormat": kind.format, "payload": value}),
            ),
            Self::NewCollection { name, library, .. } => {
                ("collection.create", json!({"name": name, "libraryId": library}))
            }
            Self::Attach { item, file_id, name, content_type } => (
                "item.attachFile",
                json!({"item": item, "fileId": file_id, "displayName": name, "contentType": content_type}),
            ),
            Self::Ingest { paper, collection } => {
                let mut input = json!({"paper": if early { paper.flat()? } else { json!(paper) }});
                if let Some(collection) = collection {
                    input["collection"] = json!(collection.to_string());
                }
                ("literature.ingest", input)
            }
        };
        Ok((operation.to_owned(), input))
    }

    fn spell_newest(self) -> std::result::Result<(String, Value), String> {
        let child = |parent: Ref| json!({"kind": "child", "parentRef": parent});
        let content = |html: String| json!({"format": "html", "value": html});
        let (operation, input) = match self {
            Self::Native { operation, input } => return Ok((operation, input)),
            Self::Ingest { collection: None, .. } => {
                return Err("ingest a paper without a collection".into());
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
            Self::Payload { note, kind, value } => {
                let note_kind = if kind.note_kind.is_empty() { "custom" } else { &kind.note_kind };
                let payload = json!({"payloadType": kind.payload_type, "noteKind": note_kind, "schemaVersion": "1", "format": kind.format, "value": value});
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

    fn call(&self, wrapper: &str, dry_run: bool) -> Outgoing {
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

#[derive(Debug, Clone)]
pub enum Outcome {
    /// The host says that it did the write. This holds its answer.
    Accepted(Value),
    /// Turned away before any work: a denied prompt, a missing one, or input that the host will not take.
    Untouched(Error),
    /// The host failed, perhaps halfway, and will do no more.
    Failed(Error),
    /// The host's answer does not tell whether it wrote.
    Unclear(Error),
}

impl Outcome {
    /// Sorts an answer to a write. Most failures arrive inside HTTP 200.
    pub fn of(reply: Reply) -> Self {
        let status = reply.status;
        let result = match reply.result() {
            Ok(result) => result,
            Err(error) if status < 500 || error.category == Category::Permission => {
                return Self::Untouched(error);
            }
            Err(error) => return Self::Unclear(error),
        };
        match result.get("capability") {
            Some(_) => Self::of_data(result["data"].clone()),
            None => Self::Accepted(result),
        }
    }

    fn of_data(data: Value) -> Self {
        match data["outcome"].as_str() {
            Some("failed" | "canceled") => Self::Failed(refusal(&data["attempt"]["error"])),
            Some("unknown" | "repair_required") => {
                Self::Unclear(refusal(&data["attempt"]["error"]))
            }
            _ if data["ok"] == false => Self::Failed(refusal(&data["error"])),
            _ if data["result"]["ingest"]["status"] == "failed" => {
                Self::Failed(refusal(&data["result"]["ingest"]["error"]))
            }
            _ => Self::Accepted(data),
        }
    }
}

fn refusal(error: &Value) -> Error {
    let said = error["message"].as_str().or(error["code"].as_str()).unwrap_or("no reason given");
    let said = said.trim_start_matches("Error: ").trim_end_matches('.');
    if said.contains("Cannot edit") {
        let message = format!("The library is read-only. Zotero answered: {said}.");
        return Error::new(
            Category::Capability,
            "library_read_only",
            message,
            "Ask the group's owner for write access.",
        );
    }
    Error::new(
        Category::Capability,
        "host_refused",
        format!("Zotero refused it: {said}."),
        "Correct the change and propose it again.",
    )
}

impl Bridge {
    /// Asks the host whether it would take a write. Nothing is written and no prompt opens.
    pub async fn preview(&self, mutation: &Mutation) -> Result<Value> {
        let data = self.fetch(&mutation.call("mutation.preview", true)).await?.data()?;
        if data["ok"] == false {
            return Err(Error { category: Category::Validation, ..refusal(&data["error"]) });
        }
        Ok(data)
    }

    /// The stored outcome of a write whose answer was lost, on hosts that keep receipts.
    pub async fn receipt(&self, operation_id: &str) -> Option<Outcome> {
        let dialect = self.link().await.ok()?.dialect;
        if dialect == Dialect::V1Early {
            return None;
        }
        if dialect == Dialect::V2B
            && let Ok(mut stored) =
                self.read("mutation.get_operation", &json!({"operationId": operation_id})).await
            && stored["state"] == "settled"
        {
            return Some(Outcome::of_data(stored["result"].take()));
        }
        let request = Outgoing::get(format!("/operations/{operation_id}"));
        let mut receipt = self.fetch(&request).await.ok()?.result().ok()?;
        let status = u16::deserialize(&receipt["response"]["status"]).ok()?;
        let body = match receipt["response"]["body"].take() {
            Value::String(text) => serde_json::from_str(&text).ok()?,
            body => body,
        };
        Some(Outcome::of(Reply { status, body }))
    }
}
