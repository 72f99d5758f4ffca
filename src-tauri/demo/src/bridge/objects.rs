//! Reading whole objects, and the lists of collections, tags and item types.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::iter;

use serde::Deserialize;
use serde_json::{Value, json};

use super::request::{self, Answer, Empty, InLibrary, Ref};
use crate::library::data::{self, sparse};
use crate::library::schema;
use crate::zotero::Zotero;
use crate::{Collection, Item, Library, Shelf, TagKind, js};

#[derive(Deserialize)]
#[serde(
    untagged,
    deny_unknown_fields,
    expecting = "an object is named by libraryId and key, or by id"
)]
enum Named {
    Key(Ref),
    Id { id: u64 },
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Wanted {
    items: Vec<Named>,
    collections: Vec<Named>,
    family: bool,
    referrers: bool,
    digests: bool,
}

pub fn objects(zotero: &mut Zotero, wanted: Wanted) -> Answer {
    request::require_few(wanted.items.len() + wanted.collections.len())?;
    let library = &zotero.library;
    let (items, collections) = (wanted.items(library), wanted.collections(library));
    let homes = items.iter().map(|item| item.library_id);
    for library_id in homes.chain(collections.iter().map(|collection| collection.library_id)) {
        zotero.memory.unloaded.remove(&library_id);
    }
    let items = items.into_iter().map(|found| item(library, found, wanted.digests));
    let collections =
        collections.into_iter().map(|found| collection(library, found, wanted.family));
    let shelves = library.shelves().map(|(id, found)| shelf(library, id, found));
    let lists: [(_, Value); 3] = [
        ("items", items.collect()),
        ("collections", collections.collect()),
        ("libraries", shelves.collect()),
    ];
    Ok(Value::from_iter(lists))
}

impl Wanted {
    pub fn of_items(items: impl Iterator<Item = Ref>) -> Self {
        Self { items: items.map(Named::Key).collect(), ..Self::default() }
    }

    fn items<'a>(&self, library: &'a Library) -> Vec<&'a Item> {
        let asked = self.items.iter().filter_map(|named| match named {
            Named::Key(reference) => library.item(reference.library_id, &reference.key),
            Named::Id { id } => library.by_id(*id),
        });
        let asked: Vec<_> = asked.collect();
        let mut found = with_descendants(&asked, self.family, |item| library.children(item.id));
        for item in &asked {
            found.extend(iter::successors(library.parent(item), |below| library.parent(below)));
        }
        if self.referrers {
            let uris = asked.iter().map(|item| library.item_uri(item.library_id, &item.key));
            let uris: HashSet<_> = uris.collect();
            let refers = |item: &&Item| {
                library.relations(item).values().flatten().any(|uri| uris.contains(uri))
            };
            found.extend(library.items().filter(refers));
        }
        let mut seen = HashSet::new();
        found.retain(|item| seen.insert(item.id));
        found
    }

    fn collections<'a>(&self, library: &'a Library) -> Vec<&'a Collection> {
        let asked = self.collections.iter().filter_map(|named| match named {
            Named::Key(reference) => library.collection(reference.library_id, &reference.key),
            Named::Id { id } => library.collection_by_id(*id),
        });
        let asked: Vec<_> = asked.collect();
        let mut found =
            with_descendants(&asked, self.family, |above| library.subcollections(above.id));
        found.extend(asked.iter().flat_map(|collection| library.ancestors(collection)));
        let mut seen = HashSet::new();
        found.retain(|collection| seen.insert(collection.id));
        found
    }
}

fn with_descendants<'a, T, Children: Iterator<Item = &'a T>>(
    asked: &[&'a T],
    family: bool,
    children: impl Fn(&T) -> Children,
) -> Vec<&'a T> {
    let (mut found, mut next) = (asked.to_vec(), 0);
    while family && next < found.len() {
        found.extend(children(found[next]));
        next += 1;
    }
    found
}

pub fn is_read_only(library: &Library, library_id: u64) -> bool {
    library.shelf(library_id).is_none_or(|shelf| !shelf.editable)
}

pub fn item(library: &Library, item: &Item, digest: bool) -> Value {
    let file = item.file.as_ref().map(|file| {
        let sha256 = file.sha256().strip_prefix("sha256:").filter(|_| digest);
        js::defined(json!({"size": file.bytes().len(), "sha256": sha256}))
    });
    let mut object = json!({
        "libraryId": item.library_id, "key": item.key, "id": item.id, "title": item.display_title(),
    });
    object["data"] = library.item_data(item);
    let meta = json!({
        "children": library.children(item.id).map(|child| &child.key).collect::<Vec<_>>(),
        "locked": item.locked || is_read_only(library, item.library_id), "file": file,
    });
    js::merge(object, sparse(meta))
}

pub fn collection(library: &Library, collection: &Collection, with_members: bool) -> Value {
    let Collection { id, library_id, key, .. } = collection;
    let members = library.items().filter(|item| !item.trashed && item.collections.contains(id));
    let members: Vec<_> = members.map(|item| &item.key).collect();
    let object = json!({
        "libraryId": library_id, "key": key, "id": id, "data": library.collection_data(collection),
        "count": members.len(), "members": with_members.then_some(members),
    });
    let meta = json!({
        "children": library.subcollections(*id).map(|below| &below.key).collect::<Vec<_>>(),
        "locked": is_read_only(library, *library_id),
    });
    js::merge(js::defined(object), sparse(meta))
}

fn shelf(library: &Library, id: u64, shelf: &Shelf) -> Value {
    let group = data::group_id(id);
    let about = json!({
        "libraryId": id, "name": shelf.name, "type": if group.is_some() { "group" } else { "user" },
        "groupId": group, "editable": shelf.editable, "filesEditable": shelf.editable,
        "uri": library.uri(id),
    });
    js::merge(js::defined(about), shelf.data())
}

pub fn collections(zotero: &mut Zotero, InLibrary { library_id }: InLibrary) -> Answer {
    let library = request::load(zotero, library_id)?;
    let own = library.collections().filter(|found| found.library_id == library_id);
    Ok(
        json!({"collections": own.map(|found| collection(library, found, false)).collect::<Value>()}),
    )
}

pub fn tags(zotero: &mut Zotero, InLibrary { library_id }: InLibrary) -> Answer {
    let library = request::load(zotero, library_id)?;
    let (mut counts, mut manual) = (BTreeMap::<_, usize>::new(), BTreeSet::new());
    let live =
        library.items().filter(|it| it.library_id == library_id && !library.is_discarded(it));
    for (name, kind) in live.flat_map(|item| item.tags.iter()) {
        *counts.entry(name).or_default() += 1;
        manual.extend((kind == TagKind::Manual).then_some(name));
    }
    let tag =
        |(name, count)| json!({"name": name, "count": count, "automatic": !manual.contains(name)});
    Ok(json!({"tags": counts.into_iter().map(tag).collect::<Value>()}))
}

pub fn schema(_: &mut Zotero, _: Empty) -> Answer {
    let field = |name: &&str| {
        let base = Some(schema::base_name(name)).filter(|base| base != name);
        js::defined(json!({"field": name, "baseField": base}))
    };
    let role = |(at, role)| sparse(json!({"creatorType": role, "primary": at == 0}));
    let item_type = |name| {
        json!({
            "itemType": name, "fields": schema::fields(name).iter().map(field).collect::<Value>(),
            "creatorTypes": schema::roles(name).iter().enumerate().map(role).collect::<Value>(),
        })
    };
    let item_types: Value = schema::item_types().into_iter().map(item_type).collect();
    Ok(json!({"version": schema::VERSION, "itemTypes": item_types}))
}
