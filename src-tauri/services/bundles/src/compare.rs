//! Which of a bundle's recorded facts Zotero still bears out. What cannot be read has not "changed".

use carrel_common::{
    Category, Error, Result,
    api::{Reading, RowReport, RowStatus},
};
use carrel_evidence::mask_local_paths;
use futures_util::{StreamExt, stream};
use indexmap::IndexMap;
use jiff::Timestamp;
use serde::Serialize;
use serde_json::Value;
use ts_rs::TS;

use super::recorded::{Entry, each_entry, reference, slot};
use crate::{
    Desk, Event,
    bridge::{Bridge, Item, Ref},
    desk::blocking,
    language::Language,
    review::{AT_ONCE, Row, Slot, look},
    window::{ValueView, diff_of},
};

#[derive(Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Comparison {
    pub read_at: String,
    pub connection: String,
    pub facts: Vec<ComparedFact>,
}

#[derive(Debug, Serialize, TS)]
pub struct ComparedFact {
    pub item: String,
    pub title: String,
    pub label: String,
    pub verdict: FactVerdict,
    pub recorded: ValueView,
    pub now: ValueView,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum FactVerdict {
    Holds,
    Changed,
    /// This library has no such item.
    Absent,
    /// Either value is cut or unreadable.
    Unknown,
}

/// The last word of the bundle on each value of one item.
#[derive(Default)]
struct Subject {
    title: String,
    facts: IndexMap<(&'static str, String), (Timestamp, Slot, Reading)>,
}

struct Recorded(IndexMap<Ref, Subject>, Language);

impl Desk {
    pub(crate) async fn compare_with_zotero(
        &self,
        id: &str,
        language: Language,
    ) -> Result<Comparison> {
        let path = self.bundle_path(id)?;
        let Recorded(subjects, _) = blocking(move || {
            let mut recorded = Recorded(IndexMap::new(), language);
            each_entry(&path, |at, entry| recorded.take(at, entry))?;
            Ok(recorded)
        })
        .await?;
        let connection = self.connections.active();
        connection.bridge.relink().await?;
        let (total, bridge) = (Some(subjects.len() as u64), &connection.bridge);
        let mut compared = stream::iter(subjects)
            .map(|(item, subject)| compare(bridge, item, subject, language))
            .buffered(AT_ONCE);
        let (mut facts, mut done) = (Vec::new(), 0);
        while let Some(more) = compared.next().await {
            facts.extend(more?);
            done += 1;
            self.announce(Event::Transfer { name: id.to_owned(), done, total });
        }
        Ok(Comparison {
            read_at: Timestamp::now().to_string(),
            connection: connection.name.clone(),
            facts,
        })
    }
}

async fn compare(
    bridge: &Bridge,
    reference: Ref,
    subject: Subject,
    language: Language,
) -> Result<Vec<ComparedFact>> {
    let item = bridge.item(&(&reference).into()).await;
    let mut facts = Vec::new();
    for (_, slot, recorded) in subject.facts.into_values() {
        let read = async {
            read(bridge, item.as_ref().map_err(Error::clone)?, slot.clone(), &recorded).await
        };
        let (slot, now, verdict) = match read.await {
            Ok((slot, now)) => {
                let verdict = judge(&recorded, &now);
                (slot, now, verdict)
            }
            Err(error) if matches!(error.category, Category::Connection | Category::Auth) => {
                return Err(error);
            }
            Err(error) if error.code == "item_not_found" => {
                (slot, Reading::Unreadable, FactVerdict::Absent)
            }
            Err(_) => (slot, Reading::Unreadable, FactVerdict::Unknown),
        };
        let label = match &slot {
            Slot::Tag { name, .. } => format!("Tag {}", crate::words::quote(name)),
            Slot::NewAttachment { .. } => "Attachment".to_owned(),
            other => other.label(),
        };
        let (recorded, now) = diff_of(&slot, &recorded, &now, language);
        let title = subject.title.clone();
        facts.push(ComparedFact {
            item: reference.to_string(),
            title,
            label,
            verdict,
            recorded,
            now,
        });
    }
    Ok(facts)
}

async fn read(
    bridge: &Bridge,
    item: &Item,
    mut slot: Slot,
    recorded: &Reading,
) -> Result<(Slot, Reading)> {
    if let Slot::Membership { collection } = &mut slot {
        *collection = bridge.collection(&(&collection.reference).into()).await?;
    }
    let value = if let Reading::Known(value) = recorded { value.clone() } else { String::new() };
    let now = look(bridge, Some(item), &Row::new(0, slot.clone(), value)).await?.reading;
    Ok((slot, now))
}

fn judge(recorded: &Reading, now: &Reading) -> FactVerdict {
    // A bundle's reads have their local paths masked.
    let same = |then: &str, now: &str| then == now || then == mask_local_paths(now);
    match (recorded, now) {
        (Reading::Known(then), Reading::Known(now)) if same(then, now) => FactVerdict::Holds,
        (Reading::Known(_), Reading::Known(_)) => FactVerdict::Changed,
        (Reading::Cut(then), Reading::Cut(now)) if !same(then, now) => FactVerdict::Changed,
        _ => FactVerdict::Unknown,
    }
}

impl Recorded {
    fn add(&mut self, at: Timestamp, item: Ref, title: &str, slot: Slot, value: Reading) {
        if value == Reading::Unreadable {
            return;
        }
        let subject = self.0.entry(item.clone()).or_default();
        if subject.title.is_empty() {
            subject.title = if title.is_empty() { item.to_string() } else { title.to_owned() };
        }
        if subject.facts.get(&slot.naming()).is_none_or(|(earlier, ..)| *earlier <= at) {
            subject.facts.insert(slot.naming(), (at, slot, value));
        }
    }

    fn take(&mut self, at: Timestamp, entry: Entry) {
        match entry {
            Entry::Read { operation, input, answer, .. } => {
                self.take_read(at, &operation, &input, &answer)
            }
            Entry::Proposal(report) => report.rows.iter().for_each(|row| self.take_row(at, row)),
            Entry::Run(run) => {
                for change in
                    run.changes.into_iter().filter(|it| it.kind == "field" || it.kind == "tag")
                {
                    if let Some((item, slot)) =
                        reference(&change.item).zip(slot(&change.kind, &change.name))
                    {
                        self.add(at, item, &change.item_title, slot, change.after);
                    }
                }
            }
        }
    }

    fn take_read(&mut self, at: Timestamp, operation: &str, input: &Value, answer: &Value) {
        let is_whole_html = answer["format"] == "html"
            && answer["hasMore"] == false
            && input["offset"].as_u64().unwrap_or(0) == 0;
        match (operation, Item::parse(answer), Ref::of(answer).zip(answer["content"].as_str())) {
            ("library.get_item_detail", Some(item), _) => {
                let mut names: Vec<_> = item.field_names().collect();
                names.sort_unstable();
                let fields = names.into_iter().map(|name| (slot("field", name), item.field(name)));
                let tags = item.tag_names().map(|name| (slot("tag", name), item.tag(name)));
                for (slot, value) in
                    fields.chain(tags).filter_map(|(slot, value)| Some((slot?, value)))
                {
                    self.add(at, item.reference.clone(), &item.title, slot, value);
                }
            }
            ("library.get_note_detail", _, Some((note, html))) if is_whole_html => {
                let title = answer["title"].as_str().unwrap_or_default();
                self.add(at, note, title, Slot::Note, Reading::Known(html.to_owned()));
            }
            _ => {}
        }
    }

    fn take_row(&mut self, at: Timestamp, row: &RowReport) {
        let value = match (&row.actual, row.status) {
            (Some(actual), _) => actual.clone(),
            (None, RowStatus::Unchanged) => row.before.clone(),
            (None, _) => return,
        };
        if let Some((item, slot)) =
            row.item.as_deref().and_then(reference).zip(slot(&row.kind, &row.name))
        {
            self.add(at, item, &row.item_title, slot, value);
        } else if let Some(made) =
            row.created.as_deref().and_then(reference).filter(|_| row.kind != "newCollection")
        {
            let is_note = row.kind == "newNote";
            let title = if is_note {
                self.1.translate_among("byline-", &format!("Note under {}", row.item_title))
            } else {
                row.item_title.clone()
            };
            self.add(at, made.clone(), &title, Slot::Trash, Reading::Known(String::new()));
            if is_note {
                self.add(at, made, &title, Slot::Note, value);
            }
        }
    }
}
