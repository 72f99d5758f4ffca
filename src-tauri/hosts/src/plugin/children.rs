//! An item's notes and attachments, and what is in the trash, which each dialect shows its own way.

use std::collections::HashSet;

use carrel_common::{Result, catalog::Dialect};
use serde::Deserialize;
use serde_json::{Value, json};

use super::{Bridge, Item, Ref, Write, read::entries};

const TRASHED_AT_ONCE: usize = 100;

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
    /// The item's notes outside the trash, each with the length of its HTML.
    pub async fn notes_of(&self, parent: &Ref) -> Result<Vec<(Ref, usize)>> {
        let notes = self.children("library.get_item_notes", parent, &["notes", "items"]).await?;
        Ok(notes
            .into_iter()
            .filter_map(|(note, entry)| {
                Some((note, usize::deserialize(&entry["htmlLength"]).ok()?))
            })
            .collect())
    }

    /// The item's attachments outside the trash.
    pub async fn attachments_of(&self, item: &Ref) -> Result<Vec<Attachment>> {
        let all = self.children("library.get_item_attachments", item, &["attachments"]).await?;
        Ok(all
            .into_iter()
            .map(|(reference, entry)| Attachment {
                reference,
                file: entry["access"]["file"].clone(),
            })
            .collect())
    }

    /// v2-B lists trashed children among the others, and marks none.
    async fn children(
        &self,
        capability: &str,
        parent: &Ref,
        keys: &[&str],
    ) -> Result<Vec<(Ref, Value)>> {
        let list = self.read_all(capability, json!(parent)).await?;
        let mut all: Vec<_> = entries(&list, keys)
            .filter_map(|entry| Some((Ref::of(entry)?, entry.clone())))
            .collect();
        if self.link().await?.dialect == Dialect::V2B {
            let listed: Vec<_> = all.iter().map(|(child, _)| child.clone()).collect();
            let trashed = self.trashed_among(&listed).await?.unwrap_or_default();
            all.retain(|(child, _)| !trashed.contains(child));
        }
        Ok(all)
    }

    /// The notes and attachments that a dry run on v2-B would restore. A read-only library has no
    /// dry runs, and so no answer.
    async fn trashed_among(&self, items: &[Ref]) -> Result<Option<HashSet<Ref>>> {
        let mut trashed = HashSet::new();
        for batch in items.chunks(TRASHED_AT_ONCE) {
            let restore = Write::Trash { items: batch.to_vec(), trashed: false };
            let preview = match self.preview(&restore.spell(Dialect::V2B)?).await {
                Err(error) if error.message.contains("not editable") => return Ok(None),
                preview => preview?,
            };
            trashed.extend(entries(&preview["plan"], &["expandedRefs"]).filter_map(Ref::of));
        }
        Ok(Some(trashed))
    }

    /// `None` where the host does not tell. Before v2-B, a trashed item reads like any other, but
    /// is left out of every list.
    pub async fn is_trashed(&self, item: &Item) -> Result<Option<bool>> {
        let (it, dialect) = (&item.reference, self.link().await?.dialect);
        let is_attachment = item.item_type == "attachment";
        let listed = match item.parent() {
            _ if item.trashed.is_some() => return Ok(item.trashed),
            _ if dialect == Dialect::V2B && (item.is_note() || is_attachment) => {
                let trashed = self.trashed_among(std::slice::from_ref(it)).await?;
                return Ok(trashed.map(|trashed| trashed.contains(it)));
            }
            // Late v1 and v2-A list the first 50 notes, and say that these are all.
            Some(parent) if item.is_note() && dialect == Dialect::V1Early => {
                self.notes_of(&parent).await?.iter().any(|(note, _)| note == it)
            }
            Some(parent) if is_attachment => {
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
