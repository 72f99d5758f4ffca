//! What is in the trash. Before v2-B a trashed item reads like any other, and only lists and an index leave it out.

use std::collections::{BTreeMap, HashMap, HashSet};

use carrel_common::{Category, Result, catalog::Dialect};
use carrel_model::{Object, Property, Reading, Ref, Snapshot, Target, Value};
use futures_util::{StreamExt, TryStreamExt, stream};
use serde_json::{Value as Json, json};

use super::{Plugin, read::AT_ONCE, reply::entries, write::Write};

const TRASHED_AT_ONCE: usize = 100;
/// As many rows as one answer of the index has.
const INDEXED_AT_ONCE: usize = 250;

impl Plugin {
    /// The item's notes outside the trash.
    pub(super) async fn notes_of(&self, parent: &Ref) -> Result<Vec<(Ref, Json)>> {
        self.children("library.get_item_notes", parent, &["notes", "items"]).await
    }

    /// The item's attachments outside the trash.
    pub(super) async fn attachments_of(&self, item: &Ref) -> Result<Vec<(Ref, Json)>> {
        self.children("library.get_item_attachments", item, &["attachments"]).await
    }

    /// v2-B lists trashed children among the others, and marks none.
    async fn children(
        &self,
        capability: &str,
        parent: &Ref,
        keys: &[&str],
    ) -> Result<Vec<(Ref, Json)>> {
        let list = self.read_all(capability, json!(parent)).await?;
        let mut all: Vec<_> = entries(&list, keys)
            .filter_map(|entry| Some((Ref::of(entry)?, entry.clone())))
            .collect();
        if self.link().await?.dialect == Dialect::V2B {
            let listed: Vec<_> = all.iter().map(|(child, _)| child.clone()).collect();
            let trashed = self.trashed_among(&listed).await?.unwrap_or_default();
            all.retain(|(child, _)| !trashed.contains(child));
        }
        Ok(all)
    }

    /// The notes and attachments that a dry run on v2-B would restore. A read-only library has no
    /// dry runs, and so no answer.
    async fn trashed_among(&self, items: &[Ref]) -> Result<Option<HashSet<Ref>>> {
        let mut trashed = HashSet::new();
        for batch in items.chunks(TRASHED_AT_ONCE) {
            let restore = Write::Trash { items: batch.to_vec(), trashed: false };
            let preview = match self.preview(&restore.spell(Dialect::V2B)?).await {
                Err(error) if error.message.contains("not editable") => return Ok(None),
                preview => preview?,
            };
            trashed.extend(entries(&preview["plan"], &["expandedRefs"]).filter_map(Ref::of));
        }
        Ok(Some(trashed))
    }

    /// Notes for each of these items, and for its parent, whether it is in the trash, where the host
    /// lets that be told. Paging can skip a paper, so only a search decides that one is.
    pub(super) async fn find_trashed(
        &self,
        snapshot: &mut Snapshot,
        targets: &[Target],
        listed: &HashSet<Ref>,
    ) -> Result<()> {
        let dialect = self.link().await?.dialect;
        let (mut papers, mut children, mut found) =
            (HashMap::<Ref, &Object>::new(), BTreeMap::<_, Vec<Ref>>::new(), Vec::new());
        let lineages = targets.iter().flat_map(|target| snapshot.lineage(target));
        for object in lineages.filter(|it| *it.get(&Property::Trash) == Reading::Unreadable) {
            let Some(item) = object.target.item().cloned() else { continue };
            match object.parent().and_then(|parent| parent.item().cloned()) {
                _ if listed.contains(&item) => found.push((false, item)),
                _ if object.is_regular() => _ = papers.insert(item, object),
                _ if !object.is_note() && !object.is_attachment() => {}
                _ if dialect == Dialect::V2B => {
                    children.entry((item.sibling(""), false)).or_default().push(item)
                }
                // Late v1 and v2-A list the first 50 notes, and say that these are all.
                Some(parent) if object.is_attachment() || dialect == Dialect::V1Early => {
                    children.entry((parent, object.is_note())).or_default().push(item)
                }
                _ => {}
            }
        }
        for item in self.indexed(&Vec::from_iter(papers.keys())).await? {
            papers.remove(&item);
            found.push((false, item));
        }
        let searches: Vec<_> =
            papers.into_iter().map(|(item, it)| self.is_unlisted(item, it)).collect();
        found.extend(stream::iter(searches).buffered(AT_ONCE).try_collect::<Vec<_>>().await?);
        for ((parent, are_notes), items) in children {
            let trashed = if dialect == Dialect::V2B {
                let Some(trashed) = self.trashed_among(&items).await? else { continue };
                trashed
            } else {
                let listed = if are_notes {
                    self.notes_of(&parent).await?
                } else {
                    self.attachments_of(&parent).await?
                };
                let listed: HashSet<_> = listed.into_iter().map(|(child, _)| child).collect();
                items.iter().filter(|item| !listed.contains(item)).cloned().collect()
            };
            found.extend(items.into_iter().map(|item| (trashed.contains(&item), item)));
        }
        for (trashed, item) in found {
            snapshot.set(&Target::Item(item), &Property::Trash, Value::present(trashed));
        }
        Ok(())
    }

    /// Those that plugin 0.5's index of references finds, which looks each key up in the library and
    /// passes over the trash. It makes up a row without a type for a paper that it once had.
    async fn indexed(&self, papers: &[&Ref]) -> Result<HashSet<Ref>> {
        let mut found = HashSet::new();
        if self.link().await?.dialect != Dialect::V1Early {
            return Ok(found);
        }
        for batch in papers.chunks(INDEXED_AT_ONCE) {
            let names: HashMap<_, _> = batch.iter().map(|it| (it.to_string(), *it)).collect();
            let input =
                json!({"sourceRefs": Vec::from_iter(names.keys()), "limit": INDEXED_AT_ONCE});
            let index = match self.read("reference_index.get", &input).await {
                // A search does as well, and takes longer.
                Err(error) if error.category != Category::Connection => break,
                index => index?,
            };
            let rows =
                entries(&index, &["rows"]).filter(|row| row["item_type"].as_str() > Some(""));
            found.extend(
                rows.filter_map(|row| names.get(row["paper_ref"].as_str()?).copied().cloned()),
            );
        }
        Ok(found)
    }

    /// Its type and a tag spare the host most of the work. They may have changed since the read, so
    /// only a search by the key alone can say no.
    async fn is_unlisted(&self, item: Ref, object: &Object) -> Result<(bool, Ref)> {
        let by_key = json!({"libraryId": item.library_id, "query": item.key});
        let mut narrow = by_key.clone();
        narrow["itemType"] = object.item_type().into();
        if let Some(tag) = object.tags().next() {
            narrow["tag"] = tag.into();
        }
        for input in [narrow, by_key] {
            if self.list(input).await?.iter().any(|found| found.reference == item) {
                return Ok((false, item));
            }
        }
        Ok((true, item))
    }
}
