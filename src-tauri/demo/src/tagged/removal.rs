//! The trash, and the permanent removal of items.

use serde::Deserialize;
use serde_json::{Value, json};

use super::input::{self, Ref};
use super::shapes;
use super::transaction::Plan;
use crate::Item;
use crate::http::Failure;
use crate::zotero::Zotero;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
struct SetState {
    item_refs: Vec<Ref>,
    state: State,
}

#[derive(Deserialize, PartialEq)]
#[serde(rename_all = "snake_case")]
enum State {
    Active,
    Trashed,
}

/// Restoring a parent restores all its trashed children too, unless the call names one of them.
pub fn set_state(zotero: &Zotero, input: &Value) -> Result<Plan, Failure> {
    let SetState { item_refs, state } = input::parse(input)?;
    let named = input::distinct_items(zotero, &item_refs, 100)?;
    if named.iter().any(|item| item.item_type == "annotation") {
        return Err("an annotation cannot be trashed".into());
    }
    if named.iter().any(|item| zotero.library.shelf(item.library_id).is_some_and(|it| !it.editable))
    {
        return Err("Trash target is not editable".into());
    }
    let trashed = state == State::Trashed;
    let whole_family =
        |parent: &&&Item| !trashed && named.iter().all(|i| i.parent != Some(parent.id));
    let children =
        named.iter().filter(whole_family).flat_map(|item| zotero.library.children(item.id));
    let moving = named.iter().copied().chain(children).filter(|item| item.trashed != trashed);
    let moving: Vec<_> = moving.map(|item| Item { trashed, ..item.clone() }).collect();
    let expanded: Value = moving.iter().map(shapes::item_ref).collect();
    let shown =
        json!({"state": input["state"], "explicitRefs": item_refs, "expandedRefs": expanded});
    Ok(Plan::new(!moving.is_empty(), shown.clone(), |work| {
        moving.into_iter().try_for_each(|item| work.save(item).map(drop))?;
        Ok(shown)
    }))
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Disposition {
    Permanent,
}

#[derive(Deserialize, PartialEq)]
#[serde(rename_all = "snake_case")]
pub enum ChildPolicy {
    RejectIfPresent,
    Cascade,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
struct RemoveItem {
    item_ref: Ref,
    #[serde(rename = "disposition")]
    _disposition: Disposition,
    child_policy: ChildPolicy,
}

/// Erases one by one, in this order. `member` names the last of them in the result.
fn erasing(items: Vec<Item>, member: &'static str, shown: Value) -> Plan {
    Plan::new(true, shown, move |work| {
        items.iter().try_for_each(|item| work.erase(item))?;
        Ok(json!({member: items.last().map(shapes::item_ref), "outcome": "permanently_deleted"}))
    })
}

pub fn remove_item(zotero: &Zotero, input: &Value) -> Result<Plan, Failure> {
    let RemoveItem { item_ref, child_policy, .. } = input::parse(input)?;
    let item = item_ref.of_kind(zotero, "regular")?;
    let children: Vec<_> = zotero.library.children(item.id).collect();
    if child_policy == ChildPolicy::RejectIfPresent && !children.is_empty() {
        return Err("the item has children".into());
    }
    let row = |child: &&Item| json!({"ref": shapes::item_ref(child), "kind": shapes::kind(child)});
    let shown = json!({
        "itemRef": item_ref, "childPolicy": input["childPolicy"],
        "children": children.iter().map(row).collect::<Value>(),
        "managedResources": {
            "storedFiles": children.iter().filter(|child| child.file.is_some()).count(),
            "noteImages": 0, "notePayloads": 0, "linkedFilesPreserved": 0,
        },
        "relationInvalidations": [],
    });
    Ok(erasing(children.into_iter().chain([item]).cloned().collect(), "itemRef", shown))
}

pub fn remove_note(zotero: &Zotero, input: &Value) -> Result<Plan, Failure> {
    remove_child(zotero, input, "note", "noteRef")
}

pub fn remove_attachment(zotero: &Zotero, input: &Value) -> Result<Plan, Failure> {
    remove_child(zotero, input, "attachment", "attachmentRef")
}

fn remove_child(
    zotero: &Zotero,
    input: &Value,
    kind: &str,
    member: &'static str,
) -> Result<Plan, Failure> {
    crate::contract::check_members(&format!("{member}! disposition!"), input)?;
    input::parse::<Disposition>(&input["disposition"])?;
    let item = input::parse::<Ref>(&input[member])?.of_kind(zotero, kind)?;
    Ok(erasing(vec![item.clone()], member, input.clone()).on(&[item], &[]))
}
