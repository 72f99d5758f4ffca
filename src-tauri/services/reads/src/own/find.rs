//! `library.find`.

use std::{collections::HashSet, sync::Arc};

use carrel_common::Result;
use carrel_hosts::{Listing, Search, Sort, Trashed, needs_bridge};
use carrel_model::{Ref, schema, words::nearest};
use serde_json::Value;

use super::{
    conditions::Conditions,
    fields::{Names, PARTS},
    record::{Shape, identity},
    scope::{Scope, explain_lack, tags},
};
use crate::{ask::Ask, fit, page::Page};

const USUAL_LINES: usize = 25;
/// Up to this many hits, their objects come with them. More would seldom fit in an answer.
const READ_WITH_SEARCH: usize = 101;

pub async fn answer(ask: &Ask<'_>) -> Result<Value> {
    let mut problems = Vec::new();
    let mut search = search_of(ask, &mut problems);
    let (mut conditions, mut shape) =
        (Conditions::of(ask, &mut problems), Shape::of(ask, &mut problems));
    if !problems.is_empty() {
        return Err(ask.operation.refuse(problems));
    }
    let usual = if shape.fields.is_empty() { USUAL_LINES } else { usize::MAX };
    if shape.fields.is_empty() {
        shape.fields.push("citation".into());
        shape.fields.extend(search.children.then(|| "parentItem".into()));
    }
    let scope = Scope::of(ask).await?;
    if ask.has_bridge() && scope.is_one_search() {
        let is_by_relevance = search.text.is_some() && !conditions.sorts();
        search.sort = conditions.hand_over_sort().or(is_by_relevance.then_some(Sort::RELEVANCE));
    }
    let is_ranked = search.text.is_some() && search.sort.is_none();
    let is_plain = conditions.is_empty() && !is_ranked && left_out(ask, &search).is_empty();
    if is_plain && !ask.all && ask.input["cursor"].is_null() {
        // One more names the row that the next page starts with.
        search.limit =
            ask.number("limit").unwrap_or(usual).checked_add(1).filter(|it| *it < 1 << 30);
    }
    let is_short = search.limit.is_some_and(|it| (2..=READ_WITH_SEARCH).contains(&it));
    if is_short && scope.is_one_search() && shape.fields != ["key"] {
        search.objects = Some(Arc::default());
    }
    let Listing { entries, total, lack } = scope.search(ask, &search).await?;
    let found = narrowed(ask, &scope, &search, &conditions, entries).await?;

    let mut page = Page::open(ask, found.iter().map(Ref::to_string).collect(), usual)?;
    if is_plain {
        page.total = total;
    }
    while let Some(batch) = page.batch().map(|places| &found[places]) {
        if shape.fields == ["key"] {
            page.extend(batch.iter().map(|it| Some(identity(ask, it.library_id, &it.key).into())));
        } else {
            let read = match search.objects.as_ref().and_then(|it| it.get()) {
                Some(read) => read,
                None => &ask.host.read(&shape.wants(batch)).await?,
            };
            page.extend(
                batch.iter().map(|it| Some(shape.record(ask, read.find(&it.into())?).into())),
            );
        }
    }
    let mut data = page.under("items");
    explain_lack(lack, &mut data);
    if !ask.has_bridge() && search.item_type.is_none() {
        fit::remark(
            &mut data,
            needs_bridge("find notes and files that stand alone".into()).to_string(),
        );
    }
    shape.explain(&mut data);
    scope.explain(ask, &mut data);
    if total == 0 && ask.has_bridge() {
        explain_tags(ask, scope.library, &search, &mut data).await?;
    }
    Ok(data)
}

fn search_of(ask: &Ask, problems: &mut Vec<String>) -> Search {
    let schema = ask.host.schema();
    let item_type =
        ask.text("itemType").and_then(|it| Names::of_types(schema).spell("itemType", it, problems));
    let spell = |name| Names::with(schema, PARTS).spell("missing", name, problems);
    let (parent, missing): (Vec<_>, _) =
        ask.words("missing").filter_map(spell).partition(|it| it == "parentItem");
    Search {
        text: ask.text("text").map(Into::into),
        fulltext: ask.text("fulltext").map(Into::into),
        tags: tags(ask, "tags"),
        any_tag: tags(ask, "anyTag"),
        missing,
        trashed: if ask.flag("trashed") { Trashed::Only } else { Trashed::No },
        children: parent.is_empty()
            && item_type.as_deref().is_some_and(|it| !schema::is_regular(it)),
        item_type,
        ..Search::default()
    }
}

/// A search among the same kinds of item, with no conditions.
fn alike(search: &Search) -> Search {
    Search { trashed: search.trashed, children: search.children, ..Search::default() }
}

/// The searches whose hits do not count. A loose note or file lacks no DOI: it has no place for one.
fn left_out(ask: &Ask, search: &Search) -> Vec<Search> {
    let tagged = Search { any_tag: tags(ask, "notTags"), ..alike(search) };
    let of_papers = search.missing.iter().any(|it| it != "tags" && it != "collections");
    let loose =
        ["note", "attachment"].into_iter().filter(|_| of_papers && search.item_type.is_none());
    let loose = loose.map(|kind| Search { item_type: Some(kind.into()), ..alike(search) });
    Some(tagged).filter(|it| !it.any_tag.is_empty()).into_iter().chain(loose).collect()
}

/// Applies what one search cannot. Unless the order is given, titles that hold the text come first.
async fn narrowed(
    ask: &Ask<'_>,
    scope: &Scope,
    search: &Search,
    conditions: &Conditions,
    mut found: Vec<Ref>,
) -> Result<Vec<Ref>> {
    let also = async |search: Search| {
        Ok::<_, carrel_common::Error>(HashSet::<Ref>::from_iter(
            scope.search(ask, &search).await?.entries,
        ))
    };
    for unwanted in left_out(ask, search) {
        let unwanted = also(unwanted).await?;
        found.retain(|item| !unwanted.contains(item));
    }
    if let Some(text) = search.text.clone()
        && found.len() > 1
        && ask.has_bridge()
        && !conditions.sorts()
        && search.sort.is_none()
    {
        let titled = also(Search { field: Some(("title".into(), text)), ..alike(search) }).await?;
        found.sort_by_key(|item| !titled.contains(item));
    }
    conditions.apply(ask, found).await
}

/// Tags match exactly, so a near miss finds nothing.
async fn explain_tags(
    ask: &Ask<'_>,
    library: u32,
    search: &Search,
    data: &mut Value,
) -> Result<()> {
    let asked: Vec<_> = search.tags.iter().chain(&search.any_tag).take(5).collect();
    if asked.is_empty() {
        return Ok(());
    }
    let known = ask.host.tags(library).await?.entries;
    for tag in asked.into_iter().filter(|tag| known.iter().all(|it| it.name != **tag)) {
        let near = nearest(tag, known.iter().map(|it| it.name.as_str()));
        let near = near.map(|near| format!(" Did you mean “{near}”?")).unwrap_or_default();
        fit::remark(data, format!("No item outside the trash has the tag “{tag:.100}”.{near}"));
    }
    Ok(())
}
