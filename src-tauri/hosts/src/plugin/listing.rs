//! Reads many papers from the pages of their library's list, where that costs Zotero less than
//! asking about each.

use std::collections::{BTreeMap, HashMap, HashSet};

use carrel_common::{
    Result,
    catalog::{self, Dialect},
};
use carrel_model::{Property, Ref};
use serde_json::json;

use super::{Plugin, item::Item, read::concerns_the_host, reply::entries};
use crate::{Want, Wants};

/// What calls cost Zotero in a library of 5,000 items, counted in reads of one item. A page and a
/// search each scan the library. The index is asked by key.
const PAGE: u64 = 30;
const SEARCH: u64 = 15;
const ENTRY_OF_INDEX: u64 = 1;

#[derive(Default)]
pub(super) struct Pages {
    /// None of these papers is in the trash.
    pub listed: HashSet<Ref>,
    /// Of those that were sought.
    pub rows: HashMap<Ref, Item>,
}

impl Want {
    pub(super) fn asks_about_trash(&self) -> bool {
        self.family || self.properties.contains(&Property::Trash)
    }

    /// Whether a row of a list can show all of it.
    pub(super) fn fits_a_row(&self) -> bool {
        let fits = |property: &Property| match property {
            Property::Trash | Property::Tag { .. } | Property::Collection { .. } => true,
            Property::Field { name } => name == "title",
            _ => false,
        };
        self.brief && !self.family && self.properties.iter().all(fits)
    }
}

impl Plugin {
    /// As many pages as it pays to read, for the items that may be in the trash.
    pub(super) async fn pages_with(&self, wants: &Wants) -> Result<Pages> {
        let (mut pages, mut sought) = (Pages::default(), BTreeMap::<u32, HashMap<_, _>>::new());
        for (target, want) in wants.iter().filter(|(_, want)| want.asks_about_trash()) {
            let Some(item) = target.item() else { continue };
            sought.entry(item.library_id).or_default().insert(item, want);
        }
        for (library, items) in sought {
            match self.page_through(library, items, &mut pages).await {
                Err(error) if concerns_the_host(&error) => return Err(error),
                // The reads of its items say what is wrong with a library that cannot be listed.
                _ => {}
            }
        }
        Ok(pages)
    }

    async fn page_through(
        &self,
        library: u32,
        mut sought: HashMap<&Ref, &Want>,
        pages: &mut Pages,
    ) -> Result<()> {
        let (list, rows) = (catalog::find("library.list_items")?, self.rows_per_page().await?);
        let dialect = self.link().await?.dialect;
        let spared_by = |want: &Want| match dialect {
            Dialect::V1Early => ENTRY_OF_INDEX + u64::from(want.fits_a_row()),
            Dialect::V1Late | Dialect::V2A => SEARCH,
            Dialect::V2B => 0,
        };
        let mut spared: u64 = sought.values().map(|want| spared_by(want)).sum();
        // Only the first page tells how many there are.
        let (mut next, mut seen, mut left) =
            (Some(json!({"libraryId": library, "limit": rows})), 0, 2);
        while let Some(input) = next.filter(|_| left * PAGE < spared) {
            let page = self.read(list.name, &input).await?;
            for (item, entry) in
                entries(&page, &["items"]).filter_map(|it| Some((Ref::of(it)?, it)))
            {
                let want = sought.remove(&item);
                spared -= want.map_or(0, spared_by);
                if let Some(row) =
                    want.filter(|it| it.fits_a_row()).and_then(|_| Item::parse(entry))
                {
                    let row =
                        if dialect == Dialect::V1Early { row.with_listed_title() } else { row };
                    pages.rows.insert(item.clone(), row);
                }
                pages.listed.insert(item);
            }
            seen += rows;
            left = page["totalScanned"]
                .as_u64()
                .unwrap_or(0)
                .saturating_sub(seen)
                .div_ceil(rows)
                .max(1);
            next = list.next_input(&input, &page);
        }
        Ok(())
    }
}
