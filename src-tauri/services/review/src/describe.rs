//! Puts rows into one line: a proposal's title, or what Zotero's open prompt stands for.

use indexmap::IndexSet;

use super::{Proposal, Row, Slot};
use crate::words::{count, list, quote};

pub fn describe(proposal: &Proposal, ids: &[usize]) -> String {
    let rows: Vec<&Row> = ids.iter().map(|&id| &*proposal.rows[id]).collect();
    let Some(first) = rows.first() else { return String::new() };
    let cards: IndexSet<_> = rows.iter().map(|row| row.card).collect();
    let items = if cards.len() == 1 {
        quote(&proposal.card(first).title)
    } else {
        count(cards.len(), "item")
    };
    let names = |name: fn(&Slot) -> String, noun: &str| {
        let names: Vec<_> =
            rows.iter().map(|row| name(&row.slot)).collect::<IndexSet<_>>().into_iter().collect();
        if names.len() > 3 { count(names.len(), noun) } else { list(&names) }
    };
    let adds = !first.value().is_empty();
    let same_kind = rows.iter().all(|row| row.slot.naming().0 == first.slot.naming().0);
    let same_way = rows.iter().all(|row| row.value().is_empty() != adds);
    let add_or_remove = |these: &str, those: &str| match adds {
        true => format!("Add {these} to {those}"),
        false => format!("Remove {these} from {those}"),
    };
    match &first.slot {
        Slot::Field { .. } if same_kind => {
            format!("Change {} of {items}", names(Slot::label, "field"))
        }
        _ if !same_kind || !same_way => format!("{} to {items}", count(rows.len(), "change")),
        Slot::Tag { .. } => add_or_remove(&names(tag_name, "tag"), &items),
        Slot::Membership { .. } => add_or_remove(&items, &names(collection_name, "collection")),
        Slot::Trash if adds => format!("Move {items} to the trash"),
        Slot::Trash => format!("Restore {items} from the trash"),
        Slot::NewNote => format!("Add {} to {items}", count(rows.len(), "note")),
        Slot::NewAttachment { .. } => format!("Attach {} to {items}", count(rows.len(), "file")),
        Slot::ExtraLine => format!("Add a line to Extra of {items}"),
        Slot::Creators => format!("Change the creators of {items}"),
        Slot::Payload { .. } => format!("Store {} in {items}", count(rows.len(), "payload")),
        Slot::Note if rows.len() == 1 => format!("Edit the note {items}"),
        Slot::Note => format!("Edit {}", count(rows.len(), "note")),
        Slot::NewCollection { .. } if rows.len() == 1 => format!("Create the collection {items}"),
        Slot::NewItem { .. } | Slot::Ingest { .. } => format!("Add {items} to the library"),
        Slot::Action { .. } if rows.len() == 1 => first.value().to_owned(),
        _ => count(rows.len(), "change"),
    }
}

impl Proposal {
    /// Whether its title is the one that Carrel gives these rows, rather than an agent's own.
    pub fn is_titled_by_carrel(&self) -> bool {
        let mut proposed = self.clone();
        for id in self.ids_where(|row| row.edited.is_some()) {
            let row = proposed.row_mut(id);
            row.edited = None;
            if let Slot::Tag { name, .. } = &mut row.slot {
                name.clone_from(&row.proposed);
            }
        }
        describe(&proposed, &self.ids_where(|_| true)) == self.head.title
    }
}

fn tag_name(slot: &Slot) -> String {
    format!("tag {}", quote(&slot.naming().1))
}

fn collection_name(slot: &Slot) -> String {
    match slot {
        Slot::Membership { collection } => quote(&collection.label()),
        _ => String::new(),
    }
}
