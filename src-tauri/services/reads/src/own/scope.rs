//! Where a read looks: a library, a collection, or a collection and all below it.

use carrel_common::{Result, Text};
use carrel_hosts::{Listing, Search, collection_paths};
use carrel_model::{Ref, normalise};
use indexmap::IndexSet;
use serde_json::Value;

use crate::{ask::Ask, fit};

pub struct Scope {
    pub library: u32,
    /// Their keys. None means the whole library.
    collections: Vec<String>,
    left_out: usize,
}

impl Scope {
    pub async fn of(ask: &Ask<'_>) -> Result<Self> {
        let Some(top) = ask.collection(&ask.input["collection"]).await? else {
            return Ok(Self { library: ask.library(), collections: Vec::new(), left_out: 0 });
        };
        let (library, mut found) = (top.target.library_id(), IndexSet::from([top.target.clone()]));
        let is_leaf = top.children.as_ref().is_some_and(Vec::is_empty);
        // Without Carrel Bridge the tree costs a read of every item.
        if !is_leaf && (ask.has_bridge() || ask.flag("subcollections")) {
            let mut tree = collection_paths(ask.host.collections(library).await?.entries);
            tree.sort_by_key(|(_, path)| path.len());
            for (collection, _) in tree {
                if collection.parent().is_some_and(|parent| found.contains(&parent)) {
                    found.insert(collection.target);
                }
            }
        }
        let kept = if ask.flag("subcollections") { found.len() } else { 1 };
        let collections = found.iter().take(kept).map(|it| it.key().to_owned()).collect();
        Ok(Self { library, collections, left_out: found.len() - kept })
    }

    pub fn is_library(&self) -> bool {
        self.collections.is_empty()
    }

    /// Several collections take a search each, so no order or limit holds across them.
    pub fn is_one_search(&self) -> bool {
        self.collections.len() < 2
    }

    pub async fn search(&self, ask: &Ask<'_>, search: &Search) -> Result<Listing<Ref>> {
        let within = |key: Option<&String>| Search {
            library_id: self.library,
            collection: key.cloned(),
            limit: search.limit.filter(|_| self.is_one_search()),
            ..search.clone()
        };
        let mut found = ask.host.search(&within(self.collections.first())).await?;
        if !self.is_one_search() {
            let mut all = IndexSet::<Ref>::from_iter(found.entries);
            for key in &self.collections[1..] {
                all.extend(ask.host.search(&within(Some(key))).await?.entries);
            }
            found = Listing { lack: found.lack, ..Vec::from_iter(all).into() };
        }
        Ok(found)
    }

    pub fn explain(&self, ask: &Ask, data: &mut Value) {
        if self.left_out > 0 && !ask.input["subcollections"].is_boolean() {
            let how = if ask.operation.takes_input("subcollections") {
                " Add subcollections: true."
            } else {
                ""
            };
            fit::remark(data, format!("Subcollections left out: {}.{how}", self.left_out));
        }
    }
}

/// The tags of an input, as Zotero stores them.
pub fn tags(ask: &Ask, name: &str) -> Vec<String> {
    ask.words(name).map(normalise::name).collect()
}

pub fn explain_lack(lack: Option<Text>, data: &mut Value) {
    lack.into_iter().for_each(|lack| fit::remark(data, lack));
}
