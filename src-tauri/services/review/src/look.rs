//! Reads what the library holds for a row. Proposing, the check before a write, the read-back and
//! undo all ask this one question.

use std::collections::BTreeMap;

use carrel_common::{Category, Error, Result, api::Reading};
use futures_util::{StreamExt, TryStreamExt, stream};
use serde_json::{Value, json};

use super::{Means, Proposal, Row, Slot, slot::TRASHED};
use crate::{
    bridge::{Bridge, Item, Ref, Write},
    zotero::normalise::{self, utf16_len},
};

/// Enough to keep the bridge's own limit on open calls busy.
pub const AT_ONCE: usize = 8;

#[derive(Debug, Clone)]
pub struct Seen {
    pub reading: Reading,
    /// For a row that creates: the thing in the library that answers to it.
    pub found: Option<Ref>,
    /// The host shows that the row's item is in the trash.
    pub trashed: bool,
}

impl From<Reading> for Seen {
    fn from(reading: Reading) -> Self {
        Self { reading, found: None, trashed: false }
    }
}

/// Looks at the rows `ids`, reading each item once. It fails as a whole only when Zotero cannot be
/// read; an item that is gone fails its own rows.
pub async fn look_all(
    bridge: &Bridge,
    proposal: &Proposal,
    ids: &[usize],
) -> Result<BTreeMap<usize, Result<Seen>>> {
    let mut by_card = BTreeMap::<usize, Vec<usize>>::new();
    for &id in ids {
        by_card.entry(proposal.rows[id].card).or_default().push(id);
    }
    let cards = stream::iter(by_card).map(|(card, ids)| async move {
        let item = match &proposal.cards[card].item {
            Some(item) => bridge.item(&item.into()).await.map(Some),
            None => Ok(None),
        };
        let mut seen = Vec::new();
        for id in ids {
            let one = match &item {
                Ok(item) => look(bridge, item.as_ref(), &proposal.rows[id]).await,
                Err(error) => Err(error.clone()),
            };
            match one {
                Err(error) if concerns_the_host(&error) => return Err(error),
                one => seen.push((id, one)),
            }
        }
        Ok(seen)
    });
    Ok(cards.buffer_unordered(AT_ONCE).try_concat().await?.into_iter().collect())
}

fn concerns_the_host(error: &Error) -> bool {
    !matches!(error.category, Category::Validation | Category::Capability)
        || error.code == "library_not_loaded"
}

/// `item` is the row's item, freshly read.
pub async fn look(bridge: &Bridge, item: Option<&Item>, row: &Row) -> Result<Seen> {
    let Some(item) = item else { return look_created(bridge, row).await };
    let reading = match &row.slot {
        Slot::Field { name } => item.field(name),
        Slot::ExtraLine => item.field("extra"),
        Slot::Creators => item.creators(),
        Slot::Tag { name, .. } => item.tag(name),
        Slot::Membership { collection } => item.membership(collection),
        Slot::Trash => match bridge.is_trashed(item).await? {
            Some(trashed) => Reading::Known(if trashed { TRASHED } else { "" }.to_owned()),
            None => Reading::Unreadable,
        },
        Slot::Note => bridge.note(&item.reference).await?,
        Slot::Payload { stored, .. } => {
            bridge.payload(&item.reference, &stored.payload_type).await?
        }
        Slot::NewNote => return find_note(bridge, &item.reference, row).await,
        Slot::NewAttachment { upload } => {
            let files = bridge.attachments_of(&item.reference).await?;
            let same = files.into_iter().find(|file| file.sha256() == Some(&upload.sha256));
            return Ok(same.map_or_else(absent, |file| present(row, file.reference)));
        }
        _ => Reading::Unreadable,
    };
    Ok(Seen { reading, found: None, trashed: item.trashed == Some(true) })
}

/// A note that the row made, or one just like it: a repeat of a creation is then no change.
async fn find_note(bridge: &Bridge, parent: &Ref, row: &Row) -> Result<Seen> {
    if let Some(made) = &row.created {
        return Ok(Seen { found: Some(made.clone()), ..bridge.note(made).await?.into() });
    }
    let length = utf16_len(row.value());
    for (note, _) in bridge.notes_of(parent).await?.into_iter().filter(|(_, it)| *it == length) {
        let reading = bridge.note(&note).await?;
        if row.holds_in(&reading) {
            return Ok(Seen { found: Some(note), ..reading.into() });
        }
    }
    Ok(absent())
}

/// Rows with no item of their own can be found only through what the host said they made.
async fn look_created(bridge: &Bridge, row: &Row) -> Result<Seen> {
    let Some(created) = row.created.clone().or(row.matched.clone()) else { return Ok(absent()) };
    let reading = match &row.slot {
        Slot::NewCollection { .. } => match bridge.collection(&(&created).into()).await?.name {
            Some(name) => Reading::Known(name),
            None => name_by_dry_run(bridge, &created, row.value()).await?,
        },
        slot => {
            let item = bridge.item(&(&created).into()).await?;
            match slot {
                _ if bridge.is_trashed(&item).await? == Some(true) => return Ok(absent()),
                Slot::Ingest { collection: Some(collection), .. }
                    if item.membership(collection) == Reading::Known(String::new()) =>
                {
                    Reading::Known(format!("{}, but not in {}", item.title, collection.label()))
                }
                Slot::NewItem { input } => Reading::Known(
                    missing_field(&item, input).unwrap_or_else(|| row.value().to_owned()),
                ),
                _ => Reading::Known(row.value().to_owned()),
            }
        }
    };
    Ok(Seen { found: Some(created), ..reading.into() })
}

/// On v2-B, only a renaming that would change nothing shows a collection's name.
async fn name_by_dry_run(bridge: &Bridge, collection: &Ref, name: &str) -> Result<Reading> {
    let input = json!({"collectionRef": collection, "patch": {"name": name}});
    let rename = Write::Native { operation: "collection.update".into(), input }
        .spell(bridge.link().await?.dialect)?;
    let same = bridge.preview(&rename).await?["outcome"] == "unchanged";
    Ok(if same { Reading::Known(name.to_owned()) } else { Reading::Unreadable })
}

fn missing_field(item: &Item, input: &Value) -> Option<String> {
    let mut asked = input["fields"].as_object().into_iter().flatten();
    asked.find_map(|(name, value)| {
        let name = crate::zotero::fields::own_name(&item.item_type, name).to_owned();
        let (value, now) = (normalise::field(&name, value.as_str()?), item.field(&name));
        let slot = Slot::Field { name };
        let differs = !matches!(&now, Reading::Known(stored) if slot.stored_as(&value, stored));
        differs.then(|| format!("{}, with another {}", item.title, slot.label()))
    })
}

fn absent() -> Seen {
    Reading::Known(String::new()).into()
}

fn present(row: &Row, found: Ref) -> Seen {
    Seen { found: Some(found), ..Reading::Known(row.value().to_owned()).into() }
}

/// Whether the Bridge's view of a value could be of `whole`.
pub fn could_be(reading: &Reading, whole: &str) -> bool {
    match reading {
        Reading::Known(text) => text == whole,
        Reading::Cut(text) => whole.starts_with(uncut_part(text)),
        Reading::Unreadable => true,
    }
}

/// A cut value without its ellipsis, and without a character that the cut split.
pub fn uncut_part(cut: &str) -> &str {
    cut.trim_end_matches(['…', '\u{fffd}'])
}

/// The better of a fresh reading and a whole value from earlier. The apply workflow compares whole
/// values inside Zotero before it writes, so there the earlier one can stand until it is disproved.
pub fn best_reading(now: Reading, earlier: &Reading, slot: &Slot, means: Means) -> Reading {
    match earlier {
        Reading::Known(whole) if means.together(slot) && could_be(&now, whole) => earlier.clone(),
        _ => now,
    }
}
