//! Refuses what a host's own preview would let through.

use std::{collections::HashMap, sync::Arc};

use carrel_common::{Error, Result, catalog::Dialect};

use super::{Means, Row, Slot};
use crate::{
    bridge::{Item, limits},
    words::quote,
    zotero::fields,
};

/// What a host's preview lets pass, and its write then fails on.
pub fn check_target(item: &Item, slot: &Slot) -> Result<()> {
    let (title, kind) = (quote(&item.title), fields::label(&item.item_type).to_lowercase());
    let (problem, hint) = match slot {
        Slot::Trash => return Ok(()),
        _ if item.trashed == Some(true) => {
            (format!("{title} is in the trash"), "Restore it first.")
        }
        Slot::Note | Slot::Payload { .. } if !item.is_note() => {
            (format!("{title} is not a note"), "Find its notes with library.get_item_notes.")
        }
        Slot::Field { .. } if item.is_note() => {
            (format!("{title} is a note, which has no fields"), "Use note.update.")
        }
        Slot::NewNote | Slot::NewAttachment { .. } | Slot::Creators | Slot::ExtraLine
            if !item.is_regular() =>
        {
            (
                format!("{title} is no regular item, but of the type {kind}"),
                "Name its parent item instead.",
            )
        }
        Slot::Membership { .. } if item.parent().is_some() => (
            format!("{title} is a child {kind}, which cannot be in a collection"),
            "Name its parent item instead.",
        ),
        Slot::Membership { collection }
            if collection.reference.library_id != item.reference.library_id =>
        {
            (
                format!("{title} and {} are in different libraries", quote(&collection.label())),
                "Choose a collection in the item's own library.",
            )
        }
        _ => return Ok(()),
    };
    Err(Error::invalid("invalid_target", format!("{problem}."), hint))
}

/// v2-B takes a 101st tag, and can then no longer read the item.
pub fn check_tag_counts(rows: &[(Row, Option<Arc<Item>>)], means: Means) -> Result<()> {
    let mut added = HashMap::<usize, usize>::new();
    for (row, item) in rows.iter().filter(|_| means.dialect == Dialect::V2B) {
        if let (Slot::Tag { name, .. }, Some(item)) = (&row.slot, item)
            && !row.value().is_empty()
            && !row.holds_in(&item.tag(name))
        {
            let added = added.entry(row.card).or_default();
            *added += 1;
            if item.tag_count() + *added > limits::TAGS_PER_ITEM {
                let message = format!(
                    "{} would have over 100 tags, and this host could no longer read it.",
                    quote(&item.title)
                );
                return Err(Error::invalid(
                    "too_many_tags",
                    message,
                    "Remove some of its tags first.",
                ));
            }
        }
    }
    Ok(())
}
