//! Items, collections and pages as v1-late spells them.

use std::collections::HashMap;

use carrel_common::Result;
use carrel_hosts::{Wants, collection_paths};
use carrel_model::{Object, Property, Ref, Snapshot, Target, schema};
use indexmap::IndexSet;
use serde_json::{Map, Value, json};

use crate::{ask::Ask, page::Page};

const USUAL_ROWS: usize = 25;
const MOST_ROWS: usize = 100;

/// Some items with their children, and the ids of the collections that they are in.
pub struct Shelf {
    pub read: Snapshot,
    collections: HashMap<Target, Option<u64>>,
}

impl Shelf {
    pub async fn of(ask: &Ask<'_>, items: &[Ref]) -> Result<Self> {
        let read = ask.host.read(&Wants::families(items)).await?;
        let filed = read.objects().filter(|it| it.collections().next().is_some());
        let mut collections = HashMap::new();
        for library in filed.map(|it| it.target.library_id()).collect::<IndexSet<_>>() {
            let all = collection_paths(ask.host.collections(library).await?.entries);
            collections.extend(all.into_iter().map(|(it, _)| (it.target, it.id)));
        }
        Ok(Self { read, collections })
    }

    pub fn summary(&self, item: &Object) -> Value {
        let ids = item
            .collections()
            .filter_map(|key| *self.collections.get(&item.target.collection(key))?);
        let more = json!({
            "itemType": item.item_type(), "title": item.title, "creators": item.creator_names(),
            "year": item.year(), "date": item.field("date"),
            "publicationTitle": item.field("publicationTitle"),
            "tags": item.tags().collect::<Value>(), "collections": ids.collect::<Value>(),
        });
        with_parent(merged(identity(item), more), item, &self.read)
    }

    pub fn row(&self, item: &Object) -> Value {
        let count = |kind| live_children(&self.read, &item.target, kind).len();
        merged(
            self.summary(item),
            json!({"noteCount": count("note"), "attachmentCount": count("attachment")}),
        )
    }

    pub fn detail(&self, item: &Object) -> Value {
        let (mut fields, mut related) = (Map::new(), Vec::new());
        for (property, value) in item.known() {
            match property {
                Property::Field { name } if !schema::is_bookkeeping(name) && name != "path" => {
                    fields.insert(name.clone(), json!(value.as_str()));
                }
                Property::Relation { predicate, object } if predicate == "dc:relation" => {
                    related.extend(object.rsplit('/').next());
                }
                _ => {}
            }
        }
        merged(self.row(item), json!({"fields": fields, "relatedItemKeys": related}))
    }
}

pub fn identity(object: &Object) -> Value {
    json!({"id": object.id, "key": object.target.key(), "libraryId": object.target.library_id()})
}

pub fn with_parent(mut shape: Value, item: &Object, read: &Snapshot) -> Value {
    if let Some(parent) = item.parent().and_then(|parent| read.find(&parent)) {
        shape["parent"] =
            json!({"id": parent.id, "key": parent.target.key(), "title": parent.title});
    }
    shape
}

pub async fn collection(ask: &Ask<'_>, collection: &Object) -> Result<Value> {
    let tree =
        collection_paths(ask.host.collections(collection.target.library_id()).await?.entries);
    let find = |target: &Target| tree.iter().find(|(it, _)| it.target == *target);
    let path = find(&collection.target).map(|(_, path)| path);
    let mut shape = merged(identity(collection), json!({"name": collection.title, "path": path}));
    if let Some((parent, _)) = collection.parent().as_ref().and_then(find) {
        (shape["parentId"], shape["parentKey"]) = (json!(parent.id), json!(parent.target.key()));
    }
    Ok(shape)
}

pub fn live_children<'a>(read: &'a Snapshot, of: &Target, kind: &str) -> Vec<&'a Object> {
    read.children(of)
        .filter(|it| it.item_type() == kind && !it.is_trashed())
        .map(|it| &**it)
        .collect()
}

pub fn merged(mut shape: Value, more: Value) -> Value {
    if let (Some(shape), Value::Object(more)) = (shape.as_object_mut(), more) {
        shape.extend(more);
    }
    shape
}

pub fn open_page(ask: &Ask, ids: Vec<String>) -> Result<Page> {
    Ok(Page::open(ask, ids, USUAL_ROWS)?.of_any_size(MOST_ROWS))
}

pub fn close_page(page: Page, name: &str) -> Value {
    let (limit, mut data) = (page.limit(), page.under(name));
    data["returned"] = json!(data[name].as_array().map_or(0, Vec::len));
    data["limit"] = limit.into();
    data["nextCursor"] = json!(data["nextCursor"].as_str().unwrap_or_default());
    data
}

/// A page of rows that are at hand. Its cursor is a plain number, which CLI 0.3.0 needs.
pub fn paged(ask: &Ask, name: &str, rows: Vec<Value>) -> Result<Value> {
    let page = open_page(ask, vec![String::new(); rows.len()])?;
    let mut data = close_page(page.fill(|at| rows[at].clone()), name);
    data["nextCursor"] = json!(data["nextCursor"].as_str().and_then(|it| it.split('-').next()));
    Ok(data)
}

/// A page of items, of which only those on it are read.
pub async fn paged_items(
    ask: &Ask<'_>,
    name: &str,
    items: &[Ref],
    row: impl Fn(&Shelf, &Object) -> Value,
) -> Result<Value> {
    let mut page = open_page(ask, items.iter().map(Ref::to_string).collect())?;
    while let Some(batch) = page.batch().map(|places| &items[places]) {
        let shelf = Shelf::of(ask, batch).await?;
        page.extend(batch.iter().map(|it| Some(row(&shelf, shelf.read.find(&it.into())?))));
    }
    Ok(close_page(page, name))
}
