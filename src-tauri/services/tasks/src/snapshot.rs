//! An item with its notes and attachments at one moment, and how two such moments differ.

use std::collections::BTreeMap;

use carrel_common::{
    Result,
    api::{Reading, RunChange},
};
use futures_util::{StreamExt, TryStreamExt, stream};
use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::{
    bridge::{Bridge, Lookup, Ref},
    diff::note,
    review::{AT_ONCE, Card},
    zotero::fields,
};

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
enum Part {
    Item,
    Field(String),
    Creators,
    Tag(String),
    /// By its id or its key, whichever the host shows.
    Collection(String),
    Note(String),
    Attachment(String),
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Snapshot {
    item: Ref,
    title: String,
    /// Empty for an item that is gone.
    parts: Vec<(Part, Reading)>,
}

impl Snapshot {
    pub async fn of_all(bridge: &Bridge, items: Vec<Ref>) -> Result<Vec<Self>> {
        stream::iter(items).map(|item| Self::of(bridge, item)).buffered(AT_ONCE).try_collect().await
    }

    async fn of(bridge: &Bridge, reference: Ref) -> Result<Self> {
        let item = match bridge.item(&(&reference).into()).await {
            Err(error) if error.code == "item_not_found" => {
                return Ok(Self { title: reference.to_string(), item: reference, parts: vec![] });
            }
            item => item?,
        };
        let known = |part, text: &str| (part, Reading::Known(text.to_owned()));
        let place = if item.trashed == Some(true) { "In the trash" } else { "In the library" };
        let mut parts =
            vec![known(Part::Item, place), known(Part::Creators, &item.names.join("\n"))];
        parts.extend(item.field_names().map(|name| (Part::Field(name.into()), item.field(name))));
        parts.extend(item.tag_names().map(|name| known(Part::Tag(name.into()), name)));
        parts.extend(item.collection_names().map(|id| known(Part::Collection(id.clone()), &id)));
        if item.is_note() {
            parts.push((Part::Note(reference.key.clone()), bridge.note(&reference).await?));
        } else if item.is_regular() {
            for (child, _) in bridge.notes_of(&reference).await? {
                parts.push((Part::Note(child.key.clone()), bridge.note(&child).await?));
            }
            for child in bridge.attachments_of(&reference).await? {
                let name = child.file["displayName"].as_str().unwrap_or(&child.reference.key);
                let digest = child.sha256().map(|digest| format!(" (SHA-256 {digest:.12}…)"));
                let text = format!("{name}{}", digest.unwrap_or_default());
                parts.push(known(Part::Attachment(child.reference.key.clone()), &text));
            }
        }
        Ok(Self { title: Card::of(&item, None).title, item: reference, parts })
    }

    pub fn item(&self) -> &Ref {
        &self.item
    }

    pub async fn changes_to(&self, later: &Self, bridge: &Bridge) -> Vec<RunChange> {
        let absent = Reading::Known(String::new());
        let mut pairs = BTreeMap::new();
        for (part, before) in &self.parts {
            pairs.insert(part, (before, &absent));
        }
        for (part, after) in &later.parts {
            pairs.entry(part).or_insert((&absent, &absent)).1 = after;
        }
        pairs.retain(|part, (before, after)| {
            before != after && (!later.parts.is_empty() || **part == Part::Item)
        });
        let mut changes = Vec::new();
        for (part, (before, after)) in pairs {
            let (before, after) = (
                self.in_words(part, before, bridge).await,
                self.in_words(part, after, bridge).await,
            );
            let (kind, name, label) = match part {
                Part::Item => ("item", "", "Location".to_owned()),
                Part::Field(name) => ("field", name.as_str(), fields::label(name)),
                Part::Creators => ("creators", "", "Creators".into()),
                Part::Tag(name) => ("tag", name.as_str(), "Tag".into()),
                Part::Collection(id) => ("collection", id.as_str(), "Collection".into()),
                Part::Note(key) if before == absent => ("note", key.as_str(), "New note".into()),
                Part::Note(key) if before == after => {
                    ("note", key.as_str(), "Note’s markup".into())
                }
                Part::Note(key) => ("note", key.as_str(), "Note".into()),
                Part::Attachment(key) => ("attachment", key.as_str(), "Attachment".into()),
            };
            changes.push(RunChange {
                item: self.item.to_string(),
                item_title: self.title.clone(),
                kind: kind.into(),
                name: name.into(),
                label,
                before,
                after,
            });
        }
        changes
    }

    async fn in_words(&self, part: &Part, reading: &Reading, bridge: &Bridge) -> Reading {
        match (part, reading) {
            (Part::Note(_), Reading::Known(html)) => Reading::Known(note::text(html)),
            (Part::Note(_), Reading::Cut(html)) => Reading::Cut(note::text(html)),
            (Part::Collection(_), Reading::Known(id)) if !id.is_empty() => {
                let found = async { bridge.collection(&Lookup::parse(&json!(id))?).await }.await;
                Reading::Known(found.map_or_else(|_| format!("Collection {id}"), |it| it.label()))
            }
            _ => reading.clone(),
        }
    }
}
