//! Searches and inventories, made from the one list of items that every dialect has.

use std::collections::BTreeMap;

use carrel_common::{Result, Text, catalog::Dialect, text};
use carrel_model::{Lookup, Object, Ref};
use futures_util::{StreamExt, TryStreamExt, stream};
use indexmap::IndexSet;
use serde_json::{Value, json};

use super::{Plugin, item::Item, read::AT_ONCE, reply::entries};
use crate::{Listing, Search, TagCount, Trashed, needs_bridge};

impl Plugin {
    pub(super) async fn rows_per_page(&self) -> Result<u64> {
        Ok(if self.link().await?.dialect == Dialect::V1Early { 200 } else { 100 })
    }

    /// Regular items outside the trash in which the host finds `text`.
    pub(super) async fn search(&self, library: u32, text: &str) -> Result<Vec<Item>> {
        self.list(json!({"libraryId": library, "query": text})).await
    }

    pub(super) async fn list(&self, mut input: Value) -> Result<Vec<Item>> {
        input["limit"] = self.rows_per_page().await?.into();
        let all = match self.read_all("library.list_items", input.clone()).await {
            // Builds after plugin 0.9.0 have another name for it.
            Err(error)
                if error.code == "invalid_capability_input" && input["query"].is_string() =>
            {
                input["filter"] =
                    input.as_object_mut().and_then(|it| it.shift_remove("query")).into();
                self.read_all("library.list_items", input).await?
            }
            all => all?,
        };
        Ok(entries(&all, &["items"]).filter_map(Item::parse).collect())
    }

    pub(super) async fn find_items(&self, search: &Search) -> Result<Listing<Ref>> {
        let lacking = [
            (search.fulltext.is_some(), text!("hosts-search-inside-attachments-notes")),
            (search.trashed != Trashed::No, text!("hosts-search-trash")),
            (search.children, text!("hosts-search-among-notes-attachments")),
            (search.field.is_some(), text!("hosts-search-one-field")),
            (!search.missing.is_empty(), text!("hosts-search-what-missing")),
            (search.sort.is_some(), "sort a search".into()),
        ];
        if let Some((_, what)) = lacking.into_iter().find(|(is_asked, _)| *is_asked) {
            return Err(needs_bridge(what));
        }
        let mut input = json!({"libraryId": search.library_id});
        if let Some(key) = &search.collection {
            input["collectionKey"] = json!(key);
        }
        for (name, value) in [("itemType", search.item_type.as_ref()), ("tag", search.tags.first())]
        {
            value.into_iter().for_each(|value| input[name] = json!(value));
        }
        // The host takes its query for one piece of text, so each word is a search of its own.
        let mut words = search.text.iter().flat_map(|text| text.split_whitespace()).map(|word| {
            let mut input = input.clone();
            input["query"] = word.into();
            input
        });
        let mut found = self.list(words.next().unwrap_or(input.clone())).await?;
        for input in words.collect::<Vec<_>>() {
            let also: IndexSet<_> =
                self.list(input).await?.into_iter().map(|it| it.reference).collect();
            found.retain(|item| also.contains(&item.reference));
        }
        found.retain(|item| {
            let has = |tag: &String| item.object.tags().any(|own| own == tag);
            search.tags.iter().all(has)
                && (search.any_tag.is_empty() || search.any_tag.iter().any(has))
        });
        let (total, wanted) = (found.len(), found.into_iter().skip(search.offset));
        Ok(Listing {
            entries: wanted
                .take(search.limit.unwrap_or(usize::MAX))
                .map(|it| it.reference)
                .collect(),
            total,
            lack: search.text.as_ref().map(|_| lack(text!("hosts-search-identifiers-words-their"))),
        })
    }

    pub(super) async fn list_collections(&self, library: u32) -> Result<Listing<Object>> {
        let mut named = IndexSet::new();
        for item in self.list(json!({"libraryId": library})).await? {
            for id in item.collection_ids.into_iter().flatten() {
                named.insert(Lookup::parse(&json!({"id": id}))?);
            }
            named.extend(
                item.object.collections().map(|key| Lookup::from(&item.reference.sibling(key))),
            );
        }
        let reads = stream::iter(named).map(|lookup| async move { self.collection(&lookup).await });
        let mut all: Vec<Object> = reads.buffered(AT_ONCE).try_collect().await?;
        // One that holds only other collections is known by their parent's key.
        let mut next = 0;
        while let Some(parent) = all.get(next).map(Object::parent) {
            next += 1;
            if let Some(parent) = parent.filter(|parent| all.iter().all(|it| it.target != *parent))
                && let Some(parent) = parent.reference()
            {
                all.push(self.collection(&parent.into()).await?);
            }
        }
        Ok(Listing { lack: Some(lack(text!("hosts-list-empty-collections"))), ..all.into() })
    }

    pub(super) async fn list_tags(&self, library: u32) -> Result<Listing<TagCount>> {
        let mut counts = BTreeMap::<String, usize>::new();
        for item in self.list(json!({"libraryId": library})).await? {
            item.object.tags().for_each(|tag| *counts.entry(tag.to_owned()).or_default() += 1);
        }
        let all = counts.into_iter().map(|(name, count)| TagCount { name, count, automatic: None });
        let lack = lack(text!("hosts-tell-automatic-tags-count"));
        Ok(Listing { lack: Some(lack), ..all.collect::<Vec<_>>().into() })
    }
}

fn lack(what: Text) -> Text {
    needs_bridge(what).into()
}
