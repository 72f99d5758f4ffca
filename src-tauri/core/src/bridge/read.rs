//! The reads that make up an old value or a read-back.

use carrel_common::{
    Error, Result,
    api::Reading,
    catalog::{self, Dialect},
};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::{Bridge, Item, Lookup, PayloadKind, Ref, item::text_reading, limits};

const CHUNK: usize = 16_000;

#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Collection {
    pub reference: Ref,
    /// Before v2-B, items name their collections by this.
    pub id: Option<u64>,
    pub name: Option<String>,
}

impl Collection {
    pub fn label(&self) -> String {
        self.name.clone().unwrap_or_else(|| format!("Collection {}", self.reference))
    }
}

#[derive(Debug, Clone)]
pub struct Attachment {
    pub reference: Ref,
    /// The host's file descriptor, or null where there is no file.
    pub file: Value,
}

impl Attachment {
    pub fn sha256(&self) -> Option<&str> {
        self.file["sha256"].as_str().map(|digest| digest.trim_start_matches("sha256:"))
    }
}

impl Bridge {
    pub async fn item(&self, lookup: &Lookup) -> Result<Item> {
        let missing = || {
            Error::invalid(
                "item_not_found",
                format!("Zotero has no item {lookup}."),
                r#"Check the key with a search. An item in a group needs its library, as in "2:ABCD2345"."#,
            )
        };
        let data = self.read("library.get_item_detail", &lookup.input()).await;
        let data = data.map_err(|error| if is_not_found(&error) { missing() } else { error })?;
        let item = Item::parse(&data).ok_or_else(missing)?;
        lookup.check(&item.reference, item.id)?;
        Ok(item)
    }

    pub async fn collection(&self, lookup: &Lookup) -> Result<Collection> {
        let missing = || {
            Error::invalid(
                "collection_not_found",
                format!("Zotero has no collection {lookup}."),
                r#"Name a collection by its key or id, as in "1:ABCD2345", not by its name."#,
            )
        };
        if self.link().await?.dialect == Dialect::V2B {
            // Nothing reads a collection there. The dry run of the write finds a missing one.
            return Ok(Collection {
                reference: lookup.as_ref().ok_or_else(missing)?,
                id: None,
                name: None,
            });
        }
        let input = json!({"collection": lookup.input(), "limit": 1});
        let page = self.read("library.list_items", &input).await;
        let page = page.map_err(|error| if is_not_found(&error) { missing() } else { error })?;
        let echo = &page["filters"]["collection"];
        let (reference, id) = (Ref::of(echo).ok_or_else(missing)?, echo["id"].as_u64());
        lookup.check(&reference, id)?;
        Ok(Collection { reference, id, name: echo["name"].as_str().map(str::to_owned) })
    }

    /// Every page or chunk of a capability's answer, joined.
    pub async fn read_all(&self, capability: &str, mut input: Value) -> Result<Value> {
        let operation = catalog::find(capability)?;
        let mut all = self.read(capability, &input).await?;
        let mut next = operation.next_input(&input, &all);
        let length = all["totalChars"].clone();
        while let Some(following) = next {
            input = following;
            let page = self.read(capability, &input).await?;
            if page["totalChars"] != length {
                return Err(Error::invalid(
                    "changed_while_read",
                    "The note changed while Carrel was reading it.",
                    "Try again.",
                ));
            }
            next = operation.next_input(&input, &page);
            operation.merge(&mut all, page);
        }
        Ok(all)
    }

    pub async fn note(&self, note: &Ref) -> Result<Reading> {
        let mut input = json!(note);
        input["format"] = json!("html");
        input["maxChars"] = json!(CHUNK);
        let whole = self.read_all("library.get_note_detail", input).await?;
        Ok(match whole["content"].as_str() {
            Some(html) if whole.get("ref").is_some() => Reading::Known(html.to_owned()),
            Some(html) => text_reading(html.to_owned(), limits::NOTE),
            // The plugin's own notes come without their HTML.
            None => Reading::Unreadable,
        })
    }

    /// The item's notes outside the trash, each with the length of its HTML.
    pub async fn notes_of(&self, parent: &Ref) -> Result<Vec<(Ref, usize)>> {
        let all = self.read_all("library.get_item_notes", json!(parent)).await?;
        Ok(entries(&all, &["notes", "items"])
            .filter_map(|note| {
                Some((Ref::of(note)?, usize::deserialize(&note["htmlLength"]).ok()?))
            })
            .collect())
    }

    /// How the note's payload of this type is stored, if it has one.
    pub async fn payload_kind(
        &self,
        note: &Ref,
        payload_type: &str,
    ) -> Result<Option<PayloadKind>> {
        let listed = self.read_all("library.list_note_payloads", json!(note)).await?;
        Ok(entries(&listed, &["payloads"]).find(|entry| entry["payloadType"] == payload_type).map(
            |entry| {
                let text = |name: &str| entry[name].as_str().unwrap_or_default().to_owned();
                PayloadKind {
                    payload_type: text("payloadType"),
                    note_kind: text("noteKind"),
                    format: text("format"),
                }
            },
        ))
    }

    /// A payload's text, or its JSON indented.
    pub async fn payload(&self, note: &Ref, payload_type: &str) -> Result<Reading> {
        let Some(kind) = self.payload_kind(note, payload_type).await? else {
            return Ok(Reading::Known(String::new()));
        };
        let mut input = json!(note);
        input["payloadType"] = json!(payload_type);
        let detail = self.read_all("library.get_note_payload", input).await?;
        let value = match (detail.get("value"), detail["content"].as_str()) {
            (Some(value), _) => value.clone(),
            (None, Some(text)) if kind.format == "json" => {
                serde_json::from_str(text).unwrap_or_else(|_| json!(text))
            }
            (None, Some(text)) => json!(text),
            (None, None) => return Ok(Reading::Unreadable),
        };
        // Text payloads are stored inside an object, and some hosts answer with that.
        let text = if kind.format == "json" && value["format"] != "text" {
            None
        } else {
            value.as_str().or(value["content"].as_str())
        };
        Ok(Reading::Known(text.map_or_else(|| format!("{value:#}"), str::to_owned)))
    }

    pub async fn attachments_of(&self, item: &Ref) -> Result<Vec<Attachment>> {
        let all = self.read_all("library.get_item_attachments", json!(item)).await?;
        Ok(entries(&all, &["attachments"])
            .filter_map(|entry| {
                Some(Attachment {
                    reference: Ref::of(entry)?,
                    file: entry["access"]["file"].clone(),
                })
            })
            .collect())
    }

    /// Regular items outside the trash in which the host finds `text`.
    pub async fn search(&self, library: u32, text: &str) -> Result<Vec<Item>> {
        let input = json!({"libraryId": library, "query": text, "limit": 100});
        let page = self.read("library.list_items", &input).await?;
        Ok(entries(&page, &["items"]).filter_map(Item::parse).collect())
    }

    /// Most hosts show a trashed item like any other, but leave it out of every list.
    pub async fn is_trashed(&self, item: &Item) -> Result<Option<bool>> {
        let it = &item.reference;
        let listed = match item.parent() {
            _ if item.trashed.is_some() => return Ok(item.trashed),
            Some(parent) if item.is_note() => {
                self.notes_of(&parent).await?.iter().any(|(note, _)| note == it)
            }
            Some(parent) if item.item_type == "attachment" => {
                self.attachments_of(&parent).await?.iter().any(|file| file.reference == *it)
            }
            None if item.is_regular() => self
                .search(it.library_id, &it.key)
                .await?
                .iter()
                .any(|found| found.reference == *it),
            _ => return Ok(None),
        };
        Ok(Some(!listed))
    }
}

/// The entries of a list that is a bare array in early hosts, and under one of `keys` in later ones.
fn entries<'a>(list: &'a Value, keys: &[&str]) -> impl Iterator<Item = &'a Value> + use<'a> {
    list.as_array()
        .or_else(|| keys.iter().find_map(|key| list[key].as_array()))
        .into_iter()
        .flatten()
}

/// Hosts report a missing object as a general failure, with only the text to tell.
fn is_not_found(error: &Error) -> bool {
    matches!(error.code.as_str(), "item_not_found" | "collection_not_found")
        || (error.code == "capability_failed" && error.message.to_lowercase().contains("not found"))
}
