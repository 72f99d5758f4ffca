//! Collections and their members.

use std::num::NonZeroU64;

use serde::Deserialize;
use serde_json::{Value, json};

use super::input::{self, Ref};
use super::removal::ChildPolicy;
use super::shapes;
use super::transaction::{Plan, Setback, Transaction};
use crate::http::Failure;
use crate::js::{self, Thrown};
use crate::zotero::Zotero;
use crate::{Collection, Item, contract};

const MOST_MEMBERS: usize = 10_000;

fn name(given: &str) -> Result<String, Thrown> {
    Some(js::cut(given, 1_024)).filter(|name| !name.is_empty()).ok_or("a name is required".into())
}

/// Active papers or notes of this library.
fn members(zotero: &Zotero, library_id: u64, refs: &[Ref]) -> Result<Vec<Item>, Thrown> {
    let fit = |item: &Item| {
        let filed = (item.is_regular() || item.is_note()) && !item.trashed;
        (filed && item.library_id == library_id).then(|| item.clone())
    };
    let items = input::distinct_items(zotero, refs, MOST_MEMBERS)?.into_iter().map(fit);
    items
        .collect::<Option<_>>()
        .ok_or("members must be active papers or notes of that library".into())
}

/// Adds each item that is outside the collection, and removes each that is inside.
fn toggle(work: &mut Transaction, collection: u64, items: Vec<Item>) -> Result<(), Setback> {
    for mut item in items {
        if !item.collections.remove(&collection) {
            if item.parent.is_some() {
                let why = "A child item cannot be in a collection".to_owned();
                return Err(Setback::NotSaved(super::transaction::entity(&item), why));
            }
            item.collections.insert(collection);
        }
        work.save(item)?;
    }
    Ok(())
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
struct Create {
    name: String,
    placement: Placement,
    #[serde(default)]
    initial_member_refs: Vec<Ref>,
}

#[derive(Deserialize)]
#[serde(
    tag = "kind",
    rename_all = "snake_case",
    rename_all_fields = "camelCase",
    deny_unknown_fields
)]
enum Placement {
    Root { library_id: Option<NonZeroU64> },
    Child { parent_ref: Ref },
}

pub fn create(zotero: &Zotero, input: &Value) -> Result<Plan, Failure> {
    let request: Create = input::parse(input)?;
    let (library_id, parent) = match &request.placement {
        Placement::Root { library_id } => (input::library_id(*library_id), None),
        Placement::Child { parent_ref } => {
            parent_ref.collection(zotero).map(|parent| (parent.library_id, Some(parent)))?
        }
    };
    let refs = request.initial_member_refs;
    let items = if refs.is_empty() { Vec::new() } else { members(zotero, library_id, &refs)? };
    let name = name(&request.name)?;
    let shown = json!({"name": name, "placement": input["placement"], "memberRefs": refs});
    let new =
        Collection { library_id, name, parent: parent.map(|p| p.id), ..Collection::default() };
    let plan = Plan::new(true, shown, |work| {
        let created = work.save_collection(new)?;
        toggle(work, created.id, items)?;
        Ok(json!({"collection": shapes::collection_result(work.zotero, &created)}))
    });
    Ok(plan.on(&[], parent.as_slice()))
}

/// A collection and everything below it, deepest first.
fn subtree<'a>(zotero: &'a Zotero, root: &'a Collection) -> Vec<&'a Collection> {
    let children = zotero.library.collections().filter(|child| child.parent == Some(root.id));
    children.flat_map(|child| subtree(zotero, child)).chain([root]).collect()
}

pub fn update(zotero: &Zotero, input: &Value) -> Result<Plan, Failure> {
    let patch = &input["patch"];
    contract::check_members("collectionRef! patch!", input)?;
    contract::check_members("name parentRef", patch)?;
    let before = input::parse::<Ref>(&input["collectionRef"])?.collection(zotero)?;
    let mut collection = before.clone();
    if let Some(given) = input::parse::<Option<String>>(&patch["name"])? {
        collection.name = name(&given)?;
    }
    // Null moves it to the top, and an absent member leaves it where it is.
    if let Some(given) = patch.get("parentRef") {
        let parent = input::parse::<Option<Ref>>(given)?;
        let parent = parent.map(|parent| parent.collection(zotero)).transpose()?;
        let below = subtree(zotero, before);
        if parent.is_some_and(|p| p.library_id != before.library_id || below.contains(&p)) {
            return Err(
                "the parent must be in the same library, and not below the collection".into()
            );
        }
        collection.parent = parent.map(|parent| parent.id);
    }
    let plan = Plan::new(collection != *before, input.clone(), |work| {
        let saved = work.save_collection(collection)?;
        Ok(json!({"collection": shapes::collection_result(work.zotero, &saved)}))
    });
    Ok(plan.on(&[], &[before]))
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
struct UpdateMembership {
    collection_ref: Ref,
    add: Vec<Ref>,
    remove: Vec<Ref>,
}

pub fn update_membership(zotero: &Zotero, input: &Value) -> Result<Plan, Failure> {
    let UpdateMembership { collection_ref, add, remove } = input::parse(input)?;
    let found = collection_ref.collection(zotero)?;
    let mut added = members(zotero, found.library_id, &[add.as_slice(), &remove].concat())?;
    let mut removed = added.split_off(add.len());
    added.retain(|item| !item.collections.contains(&found.id));
    removed.retain(|item| item.collections.contains(&found.id));
    let [added_refs, removed_refs] =
        [&added, &removed].map(|items| items.iter().map(shapes::item_ref).collect::<Value>());
    let shown =
        json!({"collectionRef": collection_ref, "added": added_refs, "removed": removed_refs});
    let (collection, moving) = (found.clone(), [added, removed].concat());
    let plan = Plan::new(!moving.is_empty(), shown, move |work| {
        work.report_collection(
            &collection,
            if moving.is_empty() { "unchanged" } else { "updated" },
        );
        toggle(work, collection.id, moving)?;
        let collection = shapes::collection_result(work.zotero, &collection);
        Ok(json!({"collection": collection, "addedRefs": added_refs, "removedRefs": removed_refs}))
    });
    Ok(plan.on(&[], &[found]))
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
struct Remove {
    collection_ref: Ref,
    child_policy: ChildPolicy,
}

/// The policy concerns subcollections. Members are detached either way, and survive.
pub fn remove(zotero: &Zotero, input: &Value) -> Result<Plan, Failure> {
    let Remove { collection_ref, child_policy } = input::parse(input)?;
    let doomed: Vec<_> =
        subtree(zotero, collection_ref.collection(zotero)?).into_iter().cloned().collect();
    if child_policy == ChildPolicy::RejectIfPresent && doomed.len() > 1 {
        return Err("the collection has subcollections".into());
    }
    let detached = doomed.iter().flat_map(|collection| {
        let members = zotero.library.items().filter(|item| item.collections.contains(&collection.id));
        members.map(|item| {
            json!({"collectionRef": shapes::collection_ref(collection), "itemRef": shapes::item_ref(item)})
        })
    });
    let deleted =
        doomed.iter().map(|collection| json!({"ref": shapes::collection_ref(collection)}));
    let shown = json!({
        "collectionRef": collection_ref, "childPolicy": input["childPolicy"],
        "deletedCollections": deleted.collect::<Value>(),
        "detachedMemberships": detached.collect::<Value>(),
    });
    Ok(Plan::new(true, shown, move |work| {
        doomed.iter().try_for_each(|collection| work.erase_collection(collection))?;
        Ok(json!({"removedRef": collection_ref}))
    }))
}
