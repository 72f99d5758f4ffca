//! `library.list_annotations`.

use std::sync::Arc;

use carrel_common::Result;
use carrel_hosts::{Search, Wants};
use carrel_model::{Object, Reading, Ref, Snapshot, Target, color};
use serde_json::{Value, json};

use super::{
    fields,
    fold::fold,
    record::{citation, identity, source},
    scope::{Scope, tags},
};
use crate::{ask::Ask, page::Page};

pub async fn answer(ask: &Ask<'_>) -> Result<Value> {
    let (color, query, wanted_tags) =
        (wanted_color(ask)?, ask.text("query").map(fold), tags(ask, "tags"));
    if !wanted_tags.is_empty() && !ask.has_bridge() {
        return Err(carrel_hosts::needs_bridge("show an annotation's tags".into()));
    }
    let (item, scope) = (ask.optional_item().await?, Scope::of(ask).await?);
    let read = match &item {
        Some(_) if !scope.is_library() => {
            return Err(ask.refuse("Give an item or a collection, not both."));
        }
        Some(item) => of_items(ask, std::slice::from_ref(item)).await?,
        None if scope.is_library() => {
            let all = Search {
                item_type: Some("annotation".into()),
                tags: wanted_tags.clone(),
                children: true,
                ..Search::default()
            };
            ask.host.read(&Wants::items(&scope.search(ask, &all).await?.entries)).await?
        }
        None => of_items(ask, &scope.search(ask, &Search::default()).await?.entries).await?,
    };
    let is_wanted = |it: &&Arc<Object>| {
        let holds = |query: &String| {
            ["annotationText", "annotationComment"]
                .iter()
                .any(|name| fold(it.field(name)).contains(query))
        };
        it.item_type() == "annotation"
            && !read.is_in_trash(&it.target)
            && color
                .as_ref()
                .is_none_or(|color| it.field("annotationColor").eq_ignore_ascii_case(color))
            && query.as_ref().is_none_or(holds)
            && wanted_tags.iter().all(|tag| it.tags().any(|own| own == tag))
    };
    let mut all: Vec<_> = read.objects().filter(is_wanted).collect();
    all.sort_by_cached_key(|it| {
        let above: Vec<_> = read.lineage(&it.target).skip(1).map(|it| it.id).collect();
        (above.last().copied(), above, it.field("annotationSortIndex").to_owned())
    });
    let page =
        Page::open(ask, all.iter().map(|it| it.target.key().to_owned()).collect(), usize::MAX)?;
    let mut data = page.fill(|at| row(ask, all[at], &read, item.is_none())).under("annotations");
    if let Some(item) = &item {
        data["item"] = source(ask, &read, item);
    }
    scope.explain(ask, &mut data);
    Ok(data)
}

async fn of_items(ask: &Ask<'_>, items: &[Ref]) -> Result<Snapshot> {
    let mut read = ask.existing(&Wants::families(items)).await?;
    if !ask.has_bridge() {
        // Not every plugin lists a paper's annotations under the paper.
        let files = items.iter().flat_map(|it| read.children(&Target::from(it)));
        let files = files.filter(|it| it.is_attachment() && it.children.is_none());
        let wants = Wants::families(files.filter_map(|it| it.target.item()));
        read.fill_from(&ask.host.read(&wants).await?);
    }
    Ok(read)
}

fn row(ask: &Ask, annotation: &Object, read: &Snapshot, with_paper: bool) -> Value {
    let mut row =
        Value::Object(identity(ask, annotation.target.library_id(), annotation.target.key()));
    row["parentItemKey"] = json!(annotation.parent().as_ref().map(Target::key));
    if let Some(paper) = read.lineage(&annotation.target).last().filter(|_| with_paper) {
        (row["item"], row["citation"]) = (json!(paper.target.key()), json!(citation(paper)));
    }
    for (name, field) in [
        ("type", "annotationType"),
        ("text", "annotationText"),
        ("comment", "annotationComment"),
        ("color", "annotationColor"),
        ("pageLabel", "annotationPageLabel"),
    ] {
        let reading = fields::reading(annotation, field);
        row[name] = json!(reading.as_str());
        if matches!(reading, Reading::Cut(_)) {
            row["possiblyCut"] = json!(true);
        }
    }
    let position: Value =
        serde_json::from_str(annotation.field("annotationPosition")).unwrap_or_default();
    // The page as library.read_text counts it, where the printed number is another.
    let page = position["pageIndex"].as_u64().map(|index| index.saturating_add(1));
    if let Some(page) =
        page.filter(|page| page.to_string() != annotation.field("annotationPageLabel"))
    {
        row["page"] = page.into();
    }
    if annotation.tags().next().is_some() {
        row["tags"] = annotation.tags().collect();
    }
    row
}

fn wanted_color(ask: &Ask) -> Result<Option<String>> {
    let refuse = || {
        let names = color::NAMED.map(|it| it.0).join(", ");
        ask.refuse(format!("color is a code such as #ffd400, or one of {names}."))
    };
    ask.text("color").map(|given| color::code(given).ok_or_else(refuse)).transpose()
}
