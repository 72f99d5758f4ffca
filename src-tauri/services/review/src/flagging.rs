//! Reads what the rules for a second look need of the library, in step with the size of the job.

use std::collections::BTreeSet;

use carrel_common::{Result, api::RowStatus};
use carrel_flags::Surroundings;
use carrel_hosts::{Host, Search, Wants};
use carrel_model::{Edit, Origin, Property, Proposal, Row, Snapshot, likeness};
use indexmap::IndexSet;

/// From this many changes of fields or creators on, other items are read to compare them with.
const COMPARED_FROM: usize = 8;
const ITEMS_PER_ROW: usize = 10;
const MOST_ITEMS: usize = 10_000;
/// One search costs about as much as reading this many items.
const ITEMS_PER_SEARCH: usize = 50;

/// For the rows `ids`. `own` has what has been read already. Without Carrel Bridge, no other item is read.
pub async fn surroundings(
    host: &dyn Host,
    proposal: &Proposal,
    ids: &[usize],
    own: Snapshot,
) -> Result<Surroundings> {
    let mut around = Surroundings { items: own, ..Surroundings::default() };
    if matches!(proposal.head.origin, Origin::Undo { .. }) {
        return Ok(around);
    }
    if !host.about().has_bridge {
        let too_brief = carrel_flags::too_brief(proposal, ids, &around);
        let whole = host.read(&Wants::items(too_brief)).await?;
        whole.objects().for_each(|item| around.items.insert(item.clone()));
        return Ok(around);
    }
    let rows =
        ids.iter().map(|&id| &*proposal.rows[id]).filter(|row| row.status == RowStatus::Open);
    let rows: Vec<_> = rows.filter_map(|row| Some((proposal.card(row).item()?, row))).collect();
    let mut wanted: Vec<_> = rows.iter().map(|(item, _)| (*item).clone()).collect();
    for library_id in rows.iter().map(|(item, _)| item.library_id).collect::<BTreeSet<_>>() {
        let rows = rows.iter().filter(|(item, _)| item.library_id == library_id).map(|it| it.1);
        if rows.clone().any(|row| matches!(row.edit.property(), Some(Property::Tag { .. }))) {
            for tag in host.tags(library_id).await?.entries {
                *around.tags.entry(tag.name).or_default() += tag.count;
            }
        }
        let (all, rows) =
            (Search { library_id, ..Search::default() }, rows.filter(|it| it.group.is_none()));
        let is_compared = |row: &&Row| {
            matches!(
                row.edit.property(),
                Some(Property::Field { .. } | Property::Creators | Property::Trash)
            )
        };
        let compared = rows.clone().filter(is_compared).count();
        let searches: IndexSet<_> = rows.filter_map(new_identifier).collect();
        if compared >= COMPARED_FROM {
            let sample = MOST_ITEMS.min(compared * ITEMS_PER_ROW);
            let limit = Some(sample.max(searches.len() * ITEMS_PER_SEARCH));
            let found = host.search(&Search { limit, ..all.clone() }).await?;
            if found.entries.len() == found.total {
                wanted.extend(found.entries);
                continue;
            }
            wanted.extend(found.entries.into_iter().take(sample));
        }
        for search in searches {
            let search = match search {
                Holders::OfDoi(doi) => Search {
                    field: Some(("DOI".into(), doi)),
                    limit: Some(ITEMS_PER_SEARCH),
                    ..all.clone()
                },
                Holders::OfIsbns => Search {
                    item_type: Some("book".into()),
                    limit: Some(MOST_ITEMS),
                    ..all.clone()
                },
            };
            wanted.extend(host.search(&search).await?.entries);
        }
    }
    wanted.retain(|item| around.items.find(&item.into()).is_none());
    if !wanted.is_empty() {
        around.items.fill_from(&host.read(&Wants::items(&wanted)).await?);
    }
    Ok(around)
}

#[derive(PartialEq, Eq, Hash)]
enum Holders {
    OfDoi(String),
    /// Zotero's hyphens would hide one from a search for its digits.
    OfIsbns,
}

/// Whom to look for, where a row gives an item a DOI or ISBN that it did not have.
fn new_identifier(row: &Row) -> Option<Holders> {
    let Edit::Set { property: Property::Field { name }, value } = &row.edit else { return None };
    let (old, new) = (row.before.as_str(), value.as_str());
    let digits = |text: &str| text.replace(|c: char| !c.is_ascii_digit(), "");
    match name.as_str() {
        "DOI" => {
            likeness::doi(new).filter(|it| !old.to_lowercase().contains(it)).map(Holders::OfDoi)
        }
        "ISBN" if !new.is_empty() && digits(old) != digits(new) => Some(Holders::OfIsbns),
        _ => None,
    }
}
