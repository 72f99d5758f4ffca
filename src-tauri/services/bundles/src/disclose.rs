//! Which library content a bundle would show to whoever gets it. It is read from the bundle itself.

use carrel_common::{Result, catalog};
use carrel_evidence::{Content, DraftArtifact};
use indexmap::{IndexMap, IndexSet};
use serde::Serialize;
use serde_json::Value;
use ts_rs::TS;

use super::recorded::{Entry, each_entry, entries};
use crate::{
    Desk,
    bridge::{Lookup, Ref},
};

#[derive(Debug, Default, Serialize, TS)]
pub struct Disclosure {
    /// Those with the most content first.
    pub items: Vec<DisclosedItem>,
    /// Other answers of Zotero's that it holds, such as a topic's report.
    pub others: Vec<String>,
}

#[derive(Debug, Default, Serialize, TS)]
pub struct DisclosedItem {
    pub title: String,
    pub parts: Vec<String>,
}

#[derive(Default)]
struct Found {
    items: IndexMap<String, DisclosedItem>,
    others: IndexSet<String>,
}

impl Desk {
    pub(crate) fn disclosure(&self, id: &str) -> Result<Disclosure> {
        let mut found = Found::default();
        let unread = each_entry(&self.bundle_path(id)?, |_, entry| found.take(entry))?;
        found.others.extend(unread);
        Ok(found.disclosure())
    }
}

impl Disclosure {
    /// Of a bundle that is about to be written.
    pub(crate) fn of(artifacts: &[DraftArtifact]) -> Self {
        let mut found = Found::default();
        for artifact in artifacts {
            if let Content::Bytes(bytes) = &artifact.content {
                entries(&artifact.role, bytes).for_each(|(_, entry)| found.take(entry));
            }
        }
        found.disclosure()
    }
}

impl Found {
    fn disclosure(self) -> Disclosure {
        let mut items: Vec<_> = self.items.into_values().collect();
        for item in &mut items {
            let said_otherwise =
                item.parts.iter().any(|part| ["full record", "note text"].contains(&&**part));
            item.parts.retain(|part| {
                !(said_otherwise && ["summary", "start of the note"].contains(&&**part))
            });
        }
        items.sort_by_key(|item| std::cmp::Reverse(item.parts.len()));
        Disclosure { items, others: self.others.into_iter().collect() }
    }

    fn add(&mut self, item: String, title: &str, part: &str) {
        let entry = self.items.entry(item.clone()).or_default();
        if !title.is_empty() || entry.title.is_empty() {
            entry.title = if title.is_empty() { item } else { title.to_owned() };
        }
        if !entry.parts.iter().any(|known| known == part) {
            entry.parts.push(part.to_owned());
        }
    }

    fn take(&mut self, entry: Entry) {
        let changed = |kind: &str| match kind {
            "note" | "newNote" | "payload" => "note text",
            _ => "old and new values",
        };
        match entry {
            Entry::Proposal(report) => {
                for row in report.rows {
                    if row.kind == "operation" {
                        self.others.insert(row.item_title);
                    } else {
                        let item = row.item.unwrap_or_else(|| row.item_title.clone());
                        self.add(item, &row.item_title, changed(&row.kind));
                    }
                }
            }
            Entry::Run(run) => {
                for change in run.changes {
                    self.add(change.item, &change.item_title, changed(&change.kind));
                }
            }
            Entry::Read { answer: Value::Null, .. } => {}
            Entry::Read { operation, input, answer, failed } => {
                self.take_read(&operation, &input, &answer, failed)
            }
        }
    }

    fn take_read(&mut self, operation: &str, input: &Value, answer: &Value, failed: bool) {
        let asked = Lookup::parse(input).ok().and_then(|lookup| lookup.as_ref());
        let whole = match operation {
            _ if failed => None,
            "library.get_item_detail" => Some("full record"),
            "library.get_note_detail" | "library.get_note_payload" => Some("note text"),
            "library.list_annotations" | "library.export_annotations" => Some("highlights"),
            _ => None,
        };
        match whole.zip(Ref::of(answer).or(asked)) {
            Some((part, item)) => self.add(item.to_string(), "", part),
            None if answer.get("error").is_some() => {}
            None => self.others.extend(catalog::find(operation).map(|it| it.summary.to_owned())),
        }
        let mut left = vec![answer];
        while let Some(value) = left.pop() {
            left.extend(value.as_array().into_iter().flatten().rev());
            left.extend(value.as_object().into_iter().flat_map(|object| object.values()));
            if let (Some(title), Some(item)) = (value["title"].as_str(), Ref::of(value)) {
                let part = if value.get("textExcerpt").is_some() {
                    "start of the note"
                } else {
                    "summary"
                };
                self.add(item.to_string(), title, part);
            }
        }
    }
}
