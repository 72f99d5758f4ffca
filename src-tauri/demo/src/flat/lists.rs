//! Search, item lists and snapshots.

use serde_json::{Value, json};

use super::{limit, refs, shapes};
use crate::http::Failure;
use crate::js::{self, Thrown};
use crate::zotero::Zotero;
use crate::{Collection, Item, paging};

/// One case-blind substring over what a summary shows, and the abstract.
fn matches(zotero: &Zotero, item: &Item, query: &str) -> Result<bool, Thrown> {
    zotero.require_loaded(item)?;
    let haystack = [
        shapes::title(item),
        shapes::creators(item).join(" "),
        shapes::short_field(item, "date"),
        shapes::short_field(item, "publicationTitle"),
        js::cut(item.field("abstractNote"), limit::FIELD),
        shapes::tags(zotero, item).join(" "),
        item.key.clone(),
    ];
    Ok(haystack.join(" ").to_lowercase().contains(query))
}

pub struct Filters {
    library_id: Option<u64>,
    pub collection: Option<Collection>,
    pub tag: Option<String>,
    pub item_type: Option<String>,
    pub query: Option<String>,
}

impl Filters {
    pub fn parse(zotero: &mut Zotero, input: &Value) -> Result<Self, Thrown> {
        let text =
            |name: &str| Some(js::text(&input[name], limit::FIELD)).filter(|t| !t.is_empty());
        let by_parts = json!({
            "id": input["collectionId"], "key": input["collectionKey"],
            "libraryId": input["collectionLibraryId"],
        });
        let has_parts = input.get("collectionId").or(input.get("collectionKey")).is_some();
        let collection = input.get("collection").or(has_parts.then_some(&by_parts));
        let filters = Self {
            library_id: js::positive(&input["libraryId"]),
            collection: collection.map(|named| refs::collection(zotero, named)).transpose()?,
            tag: text("tag").map(|tag| tag.to_lowercase()),
            item_type: text("itemType"),
            query: text("query").or(text(zotero.list_query)).map(|query| query.to_lowercase()),
        };
        zotero.scan(refs::library_id(&input["libraryId"]));
        Ok(filters)
    }

    /// The matching items in key order. The tag filter sees only the tags that a read shows.
    fn apply<'a>(&self, zotero: &'a Zotero) -> Result<Vec<&'a Item>, Thrown> {
        let mut found = Vec::new();
        for item in zotero.library.papers(self.library_id.unwrap_or(crate::MY_LIBRARY)) {
            let tagged = |tag: &String| {
                shapes::tags(zotero, item).iter().any(|name| name.to_lowercase() == *tag)
            };
            if self.item_type.as_ref().is_none_or(|wanted| *wanted == item.item_type)
                && self.tag.as_ref().is_none_or(tagged)
                && self.collection.as_ref().is_none_or(|c| item.collections.contains(&c.id))
                && self.query.as_ref().map_or(Ok(true), |query| matches(zotero, item, query))?
            {
                found.push(item);
            }
        }
        Ok(found)
    }

    pub fn by_id<'a>(&self, zotero: &'a Zotero) -> Result<Vec<&'a Item>, Thrown> {
        let mut found = self.apply(zotero)?;
        found.sort_by_key(|item| item.id);
        Ok(found)
    }

    pub fn echo(&self, zotero: &Zotero) -> Value {
        js::defined(json!({
            "libraryId": self.library_id,
            "collection": self.collection.as_ref().map(|found| shapes::collection(zotero, found)),
            "tag": self.tag, "itemType": self.item_type, "query": self.query,
        }))
    }
}

type Row = fn(&Zotero, &Item) -> Result<Value, Thrown>;

pub fn search(zotero: &mut Zotero, input: &Value) -> Result<Value, Failure> {
    search_as(zotero, input, shapes::summary)
}

pub fn search_as(zotero: &mut Zotero, input: &Value, row: Row) -> Result<Value, Failure> {
    let asked = json!({"libraryId": input["libraryId"], "query": input["query"]});
    let filters = Filters::parse(zotero, &asked)?;
    filters.query.as_ref().ok_or("query must be non-empty")?;
    let early = zotero.dialect.is_early();
    let (default, most) = if early { (20, 50) } else { (25, paging::MOST_ROWS) };
    let (found, limit) = (filters.apply(zotero)?, js::limit(&input["limit"], default, most));
    let items = found.iter().take(limit).map(|item| row(zotero, item));
    let items = items.collect::<Result<Value, _>>()?;
    Ok(if early { items } else { json!({"items": items, "truncated": found.len() > limit}) })
}

fn page(zotero: &mut Zotero, input: &Value, row: Row) -> Result<Value, Failure> {
    let filters = Filters::parse(zotero, input)?;
    let found = filters.by_id(zotero)?;
    let scan = json!({"totalScanned": found.len(), "filters": filters.echo(zotero)});
    let page = match zotero.dialect.is_early() {
        true => by_offset(found, input),
        false => paging::items(zotero, input, found)?,
    };
    Ok(js::merge(page.under("items", |item| row(zotero, item))?, scan))
}

/// Plugin 0.5.6's cursor is an offset, so an item trashed between pages makes it skip one.
fn by_offset<'a>(found: Vec<&'a Item>, input: &Value) -> paging::Page<&'a Item> {
    let (offset, limit) = (js::count(&input["cursor"]), js::limit(&input["limit"], 100, 200));
    let rows: Vec<_> = found.iter().copied().skip(offset).take(limit).collect();
    let next = Some(offset + rows.len()).filter(|next| *next < found.len());
    let members = json!({
        "nextCursor": next.map(|next| next.to_string()).unwrap_or_default(),
        "returned": rows.len(), "hasMore": next.is_some(),
    });
    paging::Page { rows, members }
}

pub fn list(zotero: &mut Zotero, input: &Value) -> Result<Value, Failure> {
    page(zotero, input, shapes::list_row)
}

pub fn snapshot(zotero: &mut Zotero, input: &Value) -> Result<Value, Failure> {
    let page = page(zotero, input, |zotero, item| {
        let mut row = shapes::list_row(zotero, item)?;
        for name in ["DOI", "ISBN", "ISSN", "url"] {
            row[name] = shapes::short_field(item, name).into();
        }
        Ok(row)
    })?;
    let now = js::now();
    let id = format!(
        "zotero-library-{}-{}-{}-{}",
        now.replace(|c: char| !c.is_ascii_digit(), ""),
        js::count(&input["cursor"]),
        page["returned"],
        page["totalScanned"]
    );
    let head =
        json!({"schema": "zotero.library.snapshot.v1", "generatedAt": now, "snapshotId": id});
    Ok(js::merge(head, page))
}
