//! Search, item lists, snapshots and readiness.

use std::collections::HashSet;

use carrel_common::Result;
use carrel_hosts::{Search, Wants, needs_plugin};
use carrel_model::{Object, Ref, Snapshot, ids, normalise};
use jiff::Timestamp;
use serde_json::{Map, Value, json};

use super::shapes::{self, Shelf, live_children, merged, paged_items};
use crate::{ask::Ask, fit};

/// The checks that need only a library, each with the content type and the ending of its file.
const CHECKS: [(&str, &str, &str); 2] =
    [("pdf", "application/pdf", ".pdf"), ("markdown", "text/markdown", ".md")];
const READ_AT_ONCE: usize = 2_000;

/// The regular items that pass the input's filters, and those filters as the plugin echoes them.
async fn filtered(ask: &Ask<'_>) -> Result<(Vec<Ref>, Value)> {
    let input = &ask.input;
    let library = ask.number("collectionLibraryId").or(ask.number("libraryId"));
    let by_parts = match (ask.text("collectionKey"), ask.number("collectionId")) {
        (None, None) => Value::Null,
        (key, id) if library.is_none() => json!({"key": key, "id": id}),
        (key, id) => json!({"key": key, "id": id, "libraryId": library}),
    };
    if !input["collection"].is_null() && !by_parts.is_null() {
        return Err(ask.refuse("It names its collection twice."));
    }
    let collection = ask.collection(input.get("collection").unwrap_or(&by_parts)).await?;
    let library_id = collection.as_ref().map_or(ask.library(), |it| it.target.library_id());
    let mut search = Search {
        library_id,
        text: ask.text("query").map(Into::into),
        item_type: ask.text("itemType").map(Into::into),
        collection: collection.as_ref().map(|it| it.target.key().to_owned()),
        ..Search::default()
    };
    if let Some(tag) = ask.text("tag").map(normalise::name) {
        let known = ask.host.tags(library_id).await?.entries.into_iter().map(|it| it.name);
        search.any_tag = known.filter(|it| it.to_lowercase() == tag.to_lowercase()).collect();
        search.any_tag.push(tag);
    }
    let mut loose = HashSet::new();
    for kind in ["note", "attachment"] {
        let search = Search { library_id, item_type: Some(kind.into()), ..Search::default() };
        loose.extend(ask.host.search(&search).await?.entries);
    }
    let mut found = ask.host.search(&search).await?.entries;
    found.retain(|item| !loose.contains(item));

    let given = ["libraryId", "tag", "itemType", "query"].into_iter();
    let mut echo: Value = given.filter_map(|name| Some((name, input.get(name)?.clone()))).collect();
    if let Some(collection) = &collection {
        echo["collection"] = shapes::collection(ask, collection).await?;
    }
    Ok((found, echo))
}

async fn listed(
    ask: &Ask<'_>,
    (found, filters): (Vec<Ref>, Value),
    row: impl Fn(&Shelf, &Object) -> Value,
) -> Result<Value> {
    let page = paged_items(ask, "items", &found, row).await?;
    Ok(merged(page, json!({"totalScanned": found.len(), "filters": filters})))
}

pub async fn search(ask: &Ask<'_>) -> Result<Value> {
    ask.text("query").ok_or_else(|| ask.refuse("query is empty."))?;
    let mut page = paged_items(ask, "items", &filtered(ask).await?.0, Shelf::summary).await?;
    Ok(json!({"items": page["items"].take(), "truncated": page["hasMore"]}))
}

pub async fn items(ask: &Ask<'_>) -> Result<Value> {
    listed(ask, filtered(ask).await?, Shelf::row).await
}

pub async fn snapshot(ask: &Ask<'_>) -> Result<Value> {
    let row = |shelf: &Shelf, item: &Object| {
        let more = ["DOI", "ISBN", "ISSN", "url"].map(|name| (name, item.field(name)));
        merged(shelf.row(item), Value::from_iter(more))
    };
    let head = json!({
        "schema": "zotero.library.snapshot.v1", "generatedAt": format!("{:.3}", Timestamp::now()),
        "snapshotId": ids::new("zotero-library"),
    });
    Ok(merged(head, listed(ask, filtered(ask).await?, row).await?))
}

pub async fn readiness(ask: &Ask<'_>) -> Result<Value> {
    let asked: Vec<_> = ask.words("checks").collect();
    if asked.contains(&"analysis") {
        return Err(needs_plugin().at("The check “analysis”"));
    }
    let checks = CHECKS.iter().map(|it| it.0).filter(|it| asked.is_empty() || asked.contains(it));
    let checks: Vec<_> = checks.collect();
    let (mut found, filters) = filtered(ask).await?;
    if ask.flag("missingOnly") {
        let mut lacking = Vec::new();
        for batch in found.chunks(READ_AT_ONCE) {
            let read = ask.host.read(&Wants::families(batch)).await?;
            let lacks = |item: &&Ref| {
                read.find(&(*item).into())
                    .is_some_and(|it| examine(&read, it, &checks)["missing"] != json!([]))
            };
            lacking.extend(batch.iter().filter(lacks).cloned());
        }
        found = lacking;
    }
    let mut head = json!({
        "schema": "zotero.library.readiness_audit.v1", "generatedAt": format!("{:.3}", Timestamp::now()),
        "checks": checks, "missingOnly": ask.flag("missingOnly"),
    });
    if asked.is_empty() {
        fit::remark(
            &mut head,
            "The check “analysis” was left out: it needs the Zotero Agents plugin.",
        );
    }
    let row =
        |shelf: &Shelf, item: &Object| merged(shelf.row(item), examine(&shelf.read, item, &checks));
    Ok(merged(head, listed(ask, (found, filters), row).await?))
}

fn examine(read: &Snapshot, paper: &Object, checks: &[&str]) -> Value {
    let (mut readiness, mut evidence, mut missing) = (Map::new(), Map::new(), Vec::new());
    let files = live_children(read, &paper.target, "attachment");
    for (check, content_type, ending) in CHECKS {
        let file = files.iter().find(|it| {
            let is_link = it.field("linkMode") == "linked_url";
            !is_link
                && (it.field("contentType") == content_type
                    || it.field("filename").to_lowercase().ends_with(ending))
        });
        readiness.insert(check.into(), json!(if file.is_some() { "present" } else { "missing" }));
        let mut proof = json!({"present": file.is_some()});
        file.into_iter().for_each(|file| proof["filename"] = json!(file.field("filename")));
        evidence.insert(check.into(), proof);
        missing.extend((file.is_none() && checks.contains(&check)).then_some(check));
    }
    json!({"readiness": readiness, "missing": missing, "evidence": evidence})
}
