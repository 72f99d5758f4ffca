//! `library.find_duplicates`.

use std::collections::HashSet;

use carrel_common::Result;
use carrel_hosts::{Search, Wants};
use carrel_model::{Object, Ref, Snapshot};
use serde_json::{Map, Value, json};

use super::{
    record::{byline, identity},
    scope::Scope,
};
use crate::{ask::Ask, page::Page};

const COMPARED: [&str; 6] = ["itemType", "title", "creators", "year", "DOI", "ISBN"];

pub async fn answer(ask: &Ask<'_>) -> Result<Value> {
    let scope = Scope::of(ask).await?;
    let mut groups = ask.host.duplicates(scope.library).await?.entries;
    if !scope.is_library() {
        let members =
            HashSet::<Ref>::from_iter(scope.search(ask, &Search::default()).await?.entries);
        groups.retain(|group| group.iter().any(|item| members.contains(item)));
    }
    let ids = groups.iter().map(|group| group.iter().map(|it| &*it.key).collect()).collect();
    let mut page = Page::open(ask, ids, usize::MAX)?;
    while let Some(batch) = page.batch().map(|places| &groups[places]) {
        let read = ask.host.read(&Wants::items(batch.iter().flatten())).await?;
        page.extend(batch.iter().map(|group| Some(row(ask, group, &read))));
    }
    let mut data = page.under("groups");
    scope.explain(ask, &mut data);
    Ok(data)
}

fn row(ask: &Ask, group: &[Ref], read: &Snapshot) -> Value {
    let items: Vec<_> = group.iter().filter_map(|it| read.find(&it.into())).collect();
    let mut rows: Vec<_> =
        items.iter().map(|it| identity(ask, it.target.library_id(), it.target.key())).collect();
    let mut shared = Map::new();
    for name in COMPARED {
        let values: Vec<_> = items.iter().map(|item| value(item, name)).collect();
        let is_shared = values.windows(2).all(|pair| pair[0] == pair[1]);
        for (row, value) in rows.iter_mut().zip(values).filter(|(_, value)| !value.is_empty()) {
            (if is_shared { &mut shared } else { row }).insert(name.into(), value.into());
        }
    }
    for (row, item) in rows.iter_mut().zip(items) {
        let count = item.children.as_ref().map(Vec::len).filter(|count| *count > 0);
        row.extend(count.map(|count| ("numChildren".into(), json!(count))));
    }
    json!({"shared": shared, "items": rows})
}

fn value(item: &Object, name: &str) -> String {
    match name {
        "itemType" => item.item_type().to_owned(),
        "creators" => byline(item),
        "year" => item.year().to_owned(),
        _ => item.field(name).to_owned(),
    }
}
