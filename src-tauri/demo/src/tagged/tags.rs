//! Changing an item's tags. Every tag is removed and added again, so automatic ones turn manual.

use serde::Deserialize;
use serde_json::{Value, json};

use super::input::{self, Ref};
use super::shapes;
use super::transaction::{Plan, Setback};
use crate::http::Failure;
use crate::js::Thrown;
use crate::library::normalise;
use crate::zotero::Zotero;
use crate::{Item, TagKind, Tags, contract, flat};

const STATUSES: [&str; 5] = [
    "need-metadata-curation",
    "need-fulltext",
    "need-markdown",
    "need-analysis",
    "need-deep-reading",
];

/// A list of tags, which may be empty. A tag that is too long is shortened.
pub fn names(given: &[String]) -> Result<Vec<String>, Thrown> {
    if given.is_empty() { Ok(Vec::new()) } else { flat::rules::tag_list(&json!(given)) }
}

pub fn manual(names: &[String]) -> Tags {
    let mut tags = Tags::default();
    for name in names {
        tags.insert(&normalise::text(name), TagKind::Manual);
    }
    tags
}

struct Retagged {
    item: Item,
    added: Vec<String>,
    removed: Vec<String>,
}

impl Retagged {
    fn new(zotero: &Zotero, before: &Item, add: &[String], remove: &[String]) -> Self {
        let mut names: Vec<String> = zotero.tags(before).names().map(Into::into).collect();
        let added: Vec<_> = add.iter().filter(|tag| !names.contains(tag)).cloned().collect();
        let removed: Vec<_> = remove.iter().filter(|tag| names.contains(tag)).cloned().collect();
        let mut item = before.clone();
        if !added.is_empty() || !removed.is_empty() {
            names.retain(|tag| !removed.contains(tag));
            item.tags = manual(&[names, added.clone()].concat());
        }
        Self { item, added, removed }
    }

    fn shown(&self) -> (bool, Value) {
        let Self { item, added, removed } = self;
        let shown = json!({"itemRef": shapes::item_ref(item), "added": added, "removed": removed});
        (!added.is_empty() || !removed.is_empty(), shown)
    }
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
struct UpdateTags {
    item_ref: Ref,
    add: Vec<String>,
    remove: Vec<String>,
}

/// Overlapping lists and `status:` tags pass the dry run and fail only after approval. Nothing
/// keeps the total under the 100 tags past which the item cannot be read.
pub fn update(zotero: &Zotero, input: &Value) -> Result<Plan, Failure> {
    let request: UpdateTags = input::parse(input)?;
    let (add, remove) = (names(&request.add)?, names(&request.remove)?);
    let before = request.item_ref.item(zotero)?;
    let reserved = add.iter().chain(&remove).any(|tag| tag.starts_with("status:"));
    let refused = reserved || add.iter().any(|tag| remove.contains(tag));
    let retagged = Retagged::new(zotero, before, &add, &remove);
    let (changes, shown) = retagged.shown();
    let plan = Plan::new(changes, shown, move |work| {
        if refused {
            return Err(Setback::Invalid("These tag changes are not allowed"));
        }
        Ok(json!({"item": shapes::item_result(&work.save(retagged.item)?)}))
    });
    Ok(plan.on(&[before], &[]))
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
struct Transition {
    item_ref: Ref,
    #[serde(default)]
    add: Vec<String>,
    #[serde(default)]
    remove: Vec<String>,
}

pub fn transition(zotero: &Zotero, input: &Value) -> Result<Plan, Failure> {
    let Transition { item_ref, add, remove } = input::parse(input)?;
    if !add.iter().chain(&remove).all(|key| STATUSES.contains(&key.as_str())) {
        return Err(contract::violation("a status is not one of those listed"));
    }
    if add.len() + remove.len() == 0 || add.iter().any(|key| remove.contains(key)) {
        return Err("a transition must be neither empty nor overlapping".into());
    }
    let [add, remove] = [add, remove]
        .map(|keys| keys.iter().map(|key| format!("status:{key}")).collect::<Vec<_>>());
    let before = item_ref.item(zotero)?;
    let retagged = Retagged::new(zotero, before, &add, &remove);
    let (changes, shown) = retagged.shown();
    let idle = |tag: &&String| !retagged.added.contains(tag) && !retagged.removed.contains(tag);
    let mut result = shown.clone();
    result["unchanged"] = add.iter().chain(&remove).filter(idle).cloned().collect();
    let plan = Plan::new(changes, shown, |work| {
        result["revision"] = shapes::revision(&work.save(retagged.item)?).into();
        Ok(result)
    });
    Ok(plan.on(&[before], &[]))
}
