//! The index of papers, and the resolver that selects from it.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use super::{brief, page, paper_ref, requested_refs};
use crate::http::Failure;
use crate::library::sha256;
use crate::zotero::Zotero;
use crate::{Creator, Item, MY_LIBRARY, js};

/// The papers of My Library by title, uncut, and on request its tags and the collections that
/// hold a paper. This is the only way to learn collection names in bulk.
pub fn library(zotero: &mut Zotero, input: &Value) -> Result<Value, Failure> {
    let mut papers: Vec<_> = zotero.library.papers(MY_LIBRARY).collect();
    papers.sort_by_cached_key(|paper| paper.base_field("title").to_lowercase());
    let (rows, members) = page(&papers, input);
    let rows: Value = rows.iter().map(|paper| row(paper)).collect();
    let keys: Vec<_> = papers.iter().map(|paper| paper.key.as_str()).collect();
    let index = json!({
        "libraryId": MY_LIBRARY, "papers": rows, "total_papers": papers.len(),
        "index_hash": sha256(keys.concat()), "page_hash": sha256(rows.to_string()),
    });
    let mut index = js::merge(index, members);
    if input["includeTags"] == true {
        index["tags"] = tags(&papers);
    }
    if input["includeCollections"] == true {
        index["collections"] = collections(zotero, &papers);
    }
    Ok(index)
}

pub fn row(paper: &Item) -> Value {
    let more = json!({
        "library_id": paper.library_id, "item_type": paper.item_type,
        "creators": paper.creators.iter().map(Creator::display).collect::<Vec<_>>(),
        "tags": paper.tags.names().collect::<Vec<_>>(),
        "collections": paper.collections.iter().map(u64::to_string).collect::<Vec<_>>(),
    });
    js::merge(brief(paper), more)
}

/// The named papers outside the trash, in any library, without the state of their artifacts. A paper
/// in the trash that has a note stands for one whose artifacts were indexed: it keeps a row, with no type.
pub fn references(zotero: &mut Zotero, input: &Value) -> Result<Value, Failure> {
    let entry = |name: &Value| {
        let (library, key) = name.as_str()?.split_once(':')?;
        let paper = zotero.library.item(library.parse().ok()?, key).filter(|it| it.is_regular())?;
        let mut entry = row(paper);
        entry.as_object_mut()?.shift_remove("creators");
        if paper.trashed {
            zotero.library.live_children(paper.id, "note").first()?;
            entry["item_type"] = "".into();
        }
        Some(entry)
    };
    let found: Vec<_> =
        input["sourceRefs"].as_array().into_iter().flatten().filter_map(entry).collect();
    let (rows, members) = page(&found, input);
    Ok(js::merge(json!({"rows": rows, "total": found.len()}), members))
}

const SELECTORS: [&str; 3] = ["tag", "collection_key", "paper_refs"];

fn selects(zotero: &Zotero, paper: &Item, input: &Value, selector: &str) -> bool {
    let wanted = js::string(&input[selector]);
    match selector {
        "tag" => paper.tags.names().any(|tag| tag.to_lowercase() == wanted.to_lowercase()),
        "collection_key" => (zotero.library.collection(MY_LIBRARY, &wanted))
            .is_some_and(|collection| paper.collections.contains(&collection.id)),
        _ => requested_refs(input).contains(&paper_ref(paper)),
    }
}

/// The papers that any selector picks, or with `combine: "intersection"` that all do.
pub fn resolve(zotero: &mut Zotero, input: &Value) -> Result<Value, Failure> {
    let given: Vec<_> = SELECTORS.into_iter().filter(|name| js::truthy(&input[name])).collect();
    let needed = if input["combine"] == "intersection" { given.len().max(1) } else { 1 };
    let matched = |paper| {
        let reasons: Vec<_> =
            given.iter().filter(|name| selects(zotero, paper, input, name)).collect();
        (reasons.len() >= needed)
            .then(|| js::merge(brief(paper), json!({"match_reasons": reasons})))
    };
    let found: Vec<_> = zotero.library.papers(MY_LIBRARY).filter_map(matched).collect();
    let diagnostics = json!({
        "final_count": found.len(), "total_candidates": zotero.library.papers(MY_LIBRARY).count(),
        "rejected": given.is_empty(),
    });
    if given.is_empty() {
        return Ok(json!({
            "ok": false, "papers": [], "normalized_resolver": null, "diagnostics": diagnostics,
            "errors": ["$ must include at least one of tag, collection_key, or paper_refs"],
        }));
    }
    let (papers, members) = page(&found, input);
    let resolver: Value = given.iter().map(|name| (*name, input[name].clone())).collect();
    let answer = json!({
        "ok": true, "errors": [], "papers": papers, "normalized_resolver": resolver,
        "total": found.len(), "diagnostics": diagnostics,
    });
    Ok(js::merge(answer, members))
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
