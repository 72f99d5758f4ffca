//! The plugin's derived indexes.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use crate::http::Failure;
use crate::library::{normalise, sha256};
use crate::zotero::Zotero;
use crate::{Creator, Item, MY_LIBRARY, js};

/// The papers of My Library by title, uncut, and on request its tags and the collections that
/// hold a paper. This is the only way to learn collection names in bulk.
pub fn library_index(zotero: &mut Zotero, input: &Value) -> Result<Value, Failure> {
    let mut papers: Vec<_> = zotero.library.papers(MY_LIBRARY).collect();
    papers.sort_by_cached_key(|paper| paper.base_field("title").to_lowercase());
    let (cursor, limit) = (js::count(&input["cursor"]), js::limit(&input["limit"], 100, 250));
    let page: Vec<_> = papers.iter().skip(cursor).take(limit).map(|paper| row(paper)).collect();
    let next = cursor + page.len();
    let keys: Vec<_> = papers.iter().map(|paper| paper.key.as_str()).collect();
    let mut index = json!({
        "libraryId": MY_LIBRARY, "papers": page, "cursor": cursor.to_string(),
        "next_cursor": if next < papers.len() { next.to_string() } else { String::new() },
        "has_more": next < papers.len(), "returned": page.len(), "total_papers": papers.len(),
        "limit": limit, "index_hash": sha256(keys.concat()),
        "page_hash": sha256(json!(page).to_string()),
    });
    if input["includeTags"] == true {
        index["tags"] = tags(&papers);
    }
    if input["includeCollections"] == true {
        index["collections"] = collections(zotero, &papers);
    }
    Ok(index)
}

fn row(paper: &Item) -> Value {
    json!({
        "paper_ref": format!("{}:{}", paper.library_id, paper.key),
        "library_id": paper.library_id, "item_key": paper.key, "title": paper.display_title(),
        "year": normalise::year(paper.field("date")), "item_type": paper.item_type,
        "creators": paper.creators.iter().map(Creator::display).collect::<Vec<_>>(),
        "tags": paper.tags.names().collect::<Vec<_>>(),
        "collections": paper.collections.iter().map(u64::to_string).collect::<Vec<_>>(),
    })
}

fn tags(papers: &[&Item]) -> Value {
    let mut counts = BTreeMap::<_, usize>::new();
    for tag in papers.iter().flat_map(|paper| paper.tags.names()) {
        *counts.entry((tag.to_lowercase(), tag)).or_default() += 1;
    }
    counts.into_iter().map(|((_, tag), count)| json!({"tag": tag, "count": count})).collect()
}

fn collections(zotero: &Zotero, papers: &[&Item]) -> Value {
    let mut counts = BTreeMap::<_, usize>::new();
    let ids = papers.iter().flat_map(|paper| &paper.collections);
    for found in ids.filter_map(|id| zotero.library.collection_by_id(*id)) {
        *counts
            .entry((found.name.to_lowercase(), found.id, &found.key, &found.name))
            .or_default() += 1;
    }
    let row = |((_, id, key, name), count): ((_, u64, _, _), _)| json!({"id": id.to_string(), "key": key, "name": name, "library_id": MY_LIBRARY, "item_count": count});
    counts.into_iter().map(row).collect()
}
