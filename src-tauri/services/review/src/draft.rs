//! Turns wishes into rows with their old values, and refuses what the host would refuse or cut.

use std::{
    collections::{HashMap, HashSet, hash_map::Entry},
    sync::Arc,
};

use carrel_common::{Error, Result, api::Reading};
use futures_util::{StreamExt, TryStreamExt, stream};

use super::{
    Action, Card, Means, Row, Slot,
    change::{Want, Wish},
    checks::{check_tag_counts, check_target},
    look::{AT_ONCE, look},
};
use crate::{
    Desk,
    bridge::{Bridge, Collection, Item, Lookup, Ref},
    words::quote,
    zotero::fields,
};

/// Rows and their cards, before they are a proposal.
#[derive(Default)]
pub struct Draft {
    pub cards: Vec<Card>,
    pub rows: Vec<Row>,
    card_of: HashMap<Ref, usize>,
}

impl Draft {
    /// The card of an item is shared by all of its rows.
    pub fn card(&mut self, card: Card) -> usize {
        let next = self.cards.len();
        let index =
            card.item.clone().map_or(next, |item| *self.card_of.entry(item).or_insert(next));
        if index == next {
            self.cards.push(card);
        }
        index
    }
}

/// What the wishes refer to, each read once.
struct Targets {
    items: HashMap<Lookup, (Arc<Item>, Card)>,
    collections: HashMap<Lookup, Collection>,
    /// Each readable Extra, with all of the lines that are to be added to it.
    extras: HashMap<Ref, String>,
}

impl Targets {
    async fn read(bridge: &Bridge, wishes: &[Wish]) -> Result<Self> {
        let mut asked = HashSet::new();
        let lookups: Vec<_> = wishes
            .iter()
            .filter_map(|wish| Some((wish.change, wish.item.clone()?)))
            .filter(|(_, item)| asked.insert(item.clone()))
            .collect();
        let items = stream::iter(lookups).map(|(change, lookup)| async move {
            let item = bridge.item(&lookup).await.map_err(|error| at_change(error, change))?;
            let parent = match item.parent() {
                Some(parent) => bridge.item(&(&parent).into()).await.ok(),
                None => None,
            };
            let card = Card::of(&item, parent.as_ref());
            Ok::<_, Error>((lookup, (Arc::new(item), card)))
        });
        let items: HashMap<_, _> = items.buffered(AT_ONCE).try_collect().await?;
        let mut collections = HashMap::new();
        for wish in wishes {
            if let Want::Membership { collection, .. }
            | Want::Ingest { collection: Some(collection), .. } = &wish.want
                && let Entry::Vacant(entry) = collections.entry(collection.clone())
            {
                entry.insert(
                    bridge
                        .collection(collection)
                        .await
                        .map_err(|error| at_change(error, wish.change))?,
                );
            }
        }
        let mut extras = HashMap::new();
        for wish in wishes {
            if let Want::Value(Slot::ExtraLine, line) = &wish.want
                && let Some((item, _)) = wish.item.as_ref().and_then(|item| items.get(item))
                && let Reading::Known(old) = item.field("extra")
            {
                let extra: &mut String = extras.entry(item.reference.clone()).or_insert(old);
                if !Slot::ExtraLine.stored_as(line, extra) {
                    // Refusing at the line that is too many keeps this loop linear.
                    let longer = extra_field().accept(&format!("{extra}\n{line}"));
                    *extra = longer.map_err(|error| at_change(error, wish.change))?;
                }
            }
        }
        Ok(Self { items, collections, extras })
    }
}

fn extra_field() -> Slot {
    Slot::Field { name: "extra".to_owned() }
}

fn at_change(error: Error, change: usize) -> Error {
    match error.category {
        carrel_common::Category::Validation | carrel_common::Category::Capability => {
            error.at(format!("Change {change}"))
        }
        _ => error,
    }
}

impl Desk {
    pub(super) async fn draft(
        &self,
        bridge: &Bridge,
        means: Means,
        wishes: Vec<Wish>,
    ) -> Result<Draft> {
        let targets = Targets::read(bridge, &wishes).await?;
        let mut draft = Draft::default();
        let mut unread = Vec::new();
        let mut asked = HashMap::new();
        for Wish { change, item, want } in wishes {
            let target = item.and_then(|item| targets.items.get(&item));
            let item = target.map(|(item, _)| item.clone());
            let add = async {
                let (slot, value) =
                    self.resolve(bridge, means, &targets, item.as_deref(), want).await?;
                let card = target.map_or_else(|| Card::titled(&value), |(_, card)| card.clone());
                let mut row = Row::new(0, slot, value);
                item.as_ref().map_or(Ok(()), |item| check_target(item, &row.slot))?;
                means.check(&card, &row)?;
                let distinct = if row.slot.creates() || row.slot == Slot::ExtraLine {
                    row.proposed.clone()
                } else {
                    String::new()
                };
                match asked
                    .insert((card.item.clone(), row.slot.clone(), distinct), row.proposed.clone())
                {
                    Some(earlier) if earlier != row.proposed => {
                        return Err(contradiction(&card, &row.slot));
                    }
                    Some(_) => {}
                    None => {
                        row.card = draft.card(card);
                        unread.push((row, item.clone()));
                    }
                }
                Ok(())
            };
            add.await.map_err(|error| at_change(error, change))?;
        }
        check_tag_counts(&unread, means)?;
        let rows = stream::iter(unread).map(|(mut row, item)| async move {
            let seen = look(bridge, item.as_deref(), &row).await?;
            row.offer(seen.reading);
            Ok::<_, Error>(row)
        });
        draft.rows = rows.buffered(AT_ONCE).try_collect().await?;
        Ok(draft)
    }

    async fn resolve(
        &self,
        bridge: &Bridge,
        means: Means,
        targets: &Targets,
        item: Option<&Item>,
        want: Want,
    ) -> Result<(Slot, String)> {
        let collection = |lookup: &Lookup| targets.collections.get(lookup).cloned();
        Ok(match (want, item) {
            (Want::Value(Slot::Field { name }, value), Some(item)) => {
                (Slot::Field { name: fields::own_name(&item.item_type, &name).to_owned() }, value)
            }
            // Where Extra can be read, adding a line is an edit like any other.
            (Want::Value(Slot::ExtraLine, _), Some(item))
                if let Some(extra) = targets.extras.get(&item.reference) =>
            {
                (extra_field(), extra_field().accept(extra)?)
            }
            (Want::Value(Slot::Payload { mut stored, .. }, value), Some(note))
                if note.is_note() =>
            {
                let replaces = bridge.payload_kind(&note.reference, &stored.payload_type).await?;
                // The host would reset a kind that the caller left out.
                if let Some(old) = replaces.as_ref().filter(|_| stored.note_kind.is_empty()) {
                    stored.note_kind.clone_from(&old.note_kind);
                }
                (Slot::Payload { stored, replaces }, value)
            }
            (Want::Value(slot, value), _) => (slot, value),
            (Want::Membership { collection: lookup, member }, _) => {
                let collection = collection(&lookup)
                    .ok_or_else(|| Error::internal("a collection was not read"))?;
                let value = if member { collection.reference.key.clone() } else { String::new() };
                (Slot::Membership { collection }, value)
            }
            (Want::Ingest { paper, collection: lookup }, _) => {
                let name = paper.name().to_owned();
                (
                    Slot::Ingest {
                        paper: *paper,
                        collection: lookup.as_ref().and_then(collection),
                    },
                    name,
                )
            }
            (Want::Attach { file_id, name, content_type }, _) => {
                let upload = self.upload(&file_id)?.described(name, content_type);
                let name = upload.name.clone();
                (Slot::NewAttachment { upload }, name)
            }
            (Want::Native { operation, input }, _) => {
                let action = Action::native(bridge, means.dialect, operation, input).await?;
                let summary = action.summary();
                (Slot::Action { action }, summary)
            }
        })
    }
}

fn contradiction(card: &Card, slot: &Slot) -> Error {
    let message = format!(
        "An earlier change gives {} of {} another value.",
        slot.label(),
        quote(&card.title)
    );
    Error::invalid("contradicting_changes", message, "Keep one of the two.")
}
