//! `library.cite`. The text is made whole and then paged, so that its numbers and keys run on.

use carrel_common::Result;
use carrel_hosts::{Kind, Search, Wants};
use carrel_model::Ref;
use indexmap::IndexSet;
use serde_json::{Value, json};

use super::scope::{Scope, tags};
use crate::{ask::Ask, fit, page::Page};

const USUAL_STYLE: &str = "apa";

pub async fn answer(ask: &Ask<'_>) -> Result<Value> {
    let (scope, tags) = (Scope::of(ask).await?, tags(ask, "tags"));
    let is_search = !scope.is_library() || !tags.is_empty();
    let (papers, loose) = match (ask.list("items"), is_search) {
        // The host passes over the notes and files among them.
        ([], true) => {
            (scope.search(ask, &Search { tags, ..Search::default() }).await?.entries, Vec::new())
        }
        ([], false) => return Err(ask.refuse("Give items, a collection or tags.")),
        (items, false) => papers_of(ask, ask.named(Kind::Item, items).await?).await?,
        _ => return Err(ask.refuse("Give items, or else a collection or tags.")),
    };

    let format = ask.text("format").unwrap_or(USUAL_STYLE).to_lowercase();
    let text = ask.host.cite(&papers, &format).await?;
    let records = serde_json::from_str::<Vec<Value>>(&text).ok();
    let entries: Vec<_> = match &records {
        Some(records) => records.iter().map(Value::to_string).collect(),
        None => entries(&text),
    };
    let mut data =
        Page::open(ask, entries.clone(), usize::MAX)?.fill(|at| json!(entries[at])).under("text");
    let shown: Vec<_> =
        data["text"].as_array().into_iter().flatten().filter_map(Value::as_str).collect();
    data["text"] =
        json!(if records.is_some() { format!("[{}]", shown.join(",")) } else { shown.concat() });
    if !loose.is_empty() {
        let keys: Vec<_> = loose.iter().take(20).map(|it| it.key.as_str()).collect();
        fit::remark(
            &mut data,
            format!("Not cited, as they belong to no paper: {}.", keys.join(", ")),
        );
    }
    scope.explain(ask, &mut data);
    Ok(data)
}

/// A note or an attachment stands for its paper. Answers the papers, and the items that have none.
async fn papers_of(ask: &Ask<'_>, mut named: Vec<Ref>) -> Result<(Vec<Ref>, Vec<Ref>)> {
    let read = ask.existing(&Wants::items(&named)).await?;
    let paper = |item: &Ref| read.lineage(&item.into()).last().filter(|it| it.is_regular());
    let papers: IndexSet<_> =
        named.iter().filter_map(|it| paper(it)?.target.item().cloned()).collect();
    named.retain(|item| paper(item).is_none());
    Ok((Vec::from_iter(papers), named))
}

/// Each with the line breaks that follow it. A style gives a line to each.
fn entries(text: &str) -> Vec<String> {
    let text = text.trim_start();
    let opening = ["@", "TY  -"].into_iter().find(|opening| text.starts_with(opening));
    let mut entries = Vec::<String>::new();
    for line in text.split_inclusive('\n') {
        let opens = opening.map_or(!line.trim().is_empty(), |opening| line.starts_with(opening));
        match entries.last_mut() {
            Some(last) if !opens => *last += line,
            _ => entries.push(line.to_owned()),
        }
    }
    entries
}
