//! The lists of collections, tags and libraries.

use std::collections::HashMap;

use carrel_common::Result;
use carrel_hosts::{Listing, Wants, collection_paths};
use carrel_model::{Target, USER_LIBRARY};
use serde_json::{Value, json};

use super::{fold::fold, record::identity, scope::explain_lack};
use crate::{ask::Ask, page::Page};

pub async fn collections(ask: &Ask<'_>) -> Result<Value> {
    let Listing { entries, lack, .. } = ask.host.collections(ask.library()).await?;
    let (mut all, wanted) = (collection_paths(entries), ask.text("text").map(fold));
    all.retain(|(_, path)| wanted.as_ref().is_none_or(|text| fold(&path.join("/")).contains(text)));
    let row = |at: usize| {
        let (collection, path) = &all[at];
        let mut row = Value::Object(identity(ask, ask.library(), collection.target.key()));
        row["name"] = json!(path.last());
        row["parent"] = json!(collection.parent().as_ref().map(Target::key));
        row["path"] = json!(path.join("/"));
        row["count"] = json!(collection.facts.get("count"));
        row
    };
    let ids = all.iter().map(|(it, _)| it.target.key().to_owned()).collect();
    let mut data = Page::open(ask, ids, usize::MAX)?.fill(row).under("collections");
    explain_lack(lack, &mut data);
    Ok(data)
}

pub async fn tags(ask: &Ask<'_>) -> Result<Value> {
    let Listing { entries: mut all, lack, .. } = ask.host.tags(ask.library()).await?;
    if let Some(text) = ask.text("text").map(fold) {
        all.retain(|tag| fold(&tag.name).contains(&text));
    }
    if ask.flag("variants") {
        let mut spellings = HashMap::<_, usize>::new();
        all.iter().for_each(|tag| *spellings.entry(stem(&tag.name)).or_default() += 1);
        all.retain(|tag| spellings[&stem(&tag.name)] > 1);
    }
    all.sort_by_cached_key(|tag| (stem(&tag.name), tag.name.clone()));
    let page = Page::open(ask, all.iter().map(|tag| tag.name.clone()).collect(), usize::MAX)?;
    let mut data = page.fill(|at| json!(all[at])).under("tags");
    explain_lack(lack, &mut data);
    Ok(data)
}

/// What the variants of a tag share. Signs such as those of "C++" and "C#" carry meaning.
fn stem(tag: &str) -> String {
    let letters = fold(tag).replace([' ', '-', '_', '.', ',', '/', ':', '\''], "");
    letters.strip_suffix('s').filter(|it| it.len() > 2).unwrap_or(&letters).to_owned()
}

pub async fn libraries(ask: &Ask<'_>) -> Result<Value> {
    let mut wants = Wants::default();
    wants.of(Target::Library(USER_LIBRARY));
    let read = ask.host.read(&wants).await?;
    let all = read.objects().filter(|it| it.target.reference().is_none());
    let all: Vec<_> = all
        .map(|it| json!({"libraryId": it.target.library_id(), "name": it.title, "editable": !it.locked}))
        .collect();
    Ok(json!({"total": all.len(), "libraries": all}))
}
