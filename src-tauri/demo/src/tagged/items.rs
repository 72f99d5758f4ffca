//! Creating an item, and changing its metadata, type and relations.

use std::collections::BTreeMap;
use std::num::NonZeroU64;

use serde::Deserialize;
use serde_json::{Map, Value, json};

use super::input::{self, CreatorInput, Ref};
use super::transaction::{self, Plan, Setback};
use super::{shapes, tags};
use crate::Item;
use crate::flat::{self, limit};
use crate::http::Failure;
use crate::js::{self, Thrown};
use crate::library::schema;
use crate::zotero::Zotero;

fn require_short(name: &str, value: &str) -> Result<(), Thrown> {
    (js::len(value) <= limit::FIELD).then_some(()).ok_or(format!("Field value is too long: {name}"))
}

/// A new item of a regular type. A field that the type lacks is an error.
fn draft(
    item_type: &str,
    fields: &BTreeMap<String, String>,
    creators: &[CreatorInput],
) -> Result<Item, Thrown> {
    let mut item = flat::ingest::regular_item(item_type)?;
    for (name, value) in fields {
        flat::rules::require_field(item_type, name)?;
        require_short(name, value)?;
        item.set_field(name, value);
    }
    Ok(Item { creators: input::creators(item_type, creators)?, ..item })
}

/// Saves `item` and answers with its reduced view.
fn saving(item: Item, changes: bool, shown: Value) -> Plan {
    Plan::new(changes, shown, |work| Ok(json!({"item": shapes::item_result(&work.save(item)?)})))
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
struct Create {
    item_type: String,
    fields: BTreeMap<String, String>,
    library_id: Option<NonZeroU64>,
    #[serde(default)]
    creators: Vec<CreatorInput>,
    #[serde(default)]
    initial_tags: Vec<String>,
    #[serde(default)]
    collection_refs: Vec<Ref>,
    #[serde(default)]
    initial_related_refs: Vec<Ref>,
}

/// There is no check for duplicates.
pub fn create(zotero: &Zotero, input: &Value) -> Result<Plan, Failure> {
    let request: Create = input::parse(input)?;
    let mut item = draft(&request.item_type, &request.fields, &request.creators)?;
    item.library_id = input::library_id(request.library_id);
    item.tags = tags::manual(&tags::names(&request.initial_tags)?);
    input::file_under(zotero, &mut item, &request.collection_refs)?;
    for related in &request.initial_related_refs {
        item.related.insert(related.item(zotero)?.key.clone());
    }
    let shown = json!({
        "itemType": request.item_type, "fields": request.fields,
        "creators": js::entries(&input["creators"]), "collectionRefs": request.collection_refs,
        "relatedRefs": request.initial_related_refs, "tags": request.initial_tags,
    });
    Ok(saving(item, true, shown).on(&[], &[]))
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
struct UpdateMetadata {
    item_ref: Ref,
    patch: Patch,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Patch {
    #[serde(default)]
    fields: BTreeMap<String, Option<String>>,
    creators: Option<Vec<CreatorInput>>,
}

/// A real field that the item's type lacks is dropped without a word. A value that Zotero
/// stores differently is written, and then reported as unknown.
pub fn update_metadata(zotero: &Zotero, input: &Value) -> Result<Plan, Failure> {
    let UpdateMetadata { item_ref, patch } = input::parse(input)?;
    let before = item_ref.of_kind(zotero, "regular")?;
    let (mut item, mut kept, mut exact) = (before.clone(), Map::new(), true);
    for (name, value) in patch.fields {
        let text = value.as_deref().unwrap_or_default();
        require_short(&name, text)?;
        match flat::rules::require_field(&item.item_type, &name) {
            Ok(()) => item.set_field(&name, text),
            Err(_) if schema::is_field(&name) => continue,
            Err(unknown) => return Err(unknown.into()),
        }
        exact &= item.base_field(&name) == text;
        kept.insert(name, value.into());
    }
    if let Some(creators) = &patch.creators {
        item.creators = input::creators(&item.item_type, creators)?;
    }
    let changes = !exact || item != *before || patch.creators.is_some();
    let shown =
        json!({"itemRef": item_ref, "fields": kept, "creators": input["patch"]["creators"]});
    let plan = Plan::new(changes, js::defined(shown), move |work| match work.save(item)? {
        saved if exact => Ok(json!({"item": shapes::item_result(&saved)})),
        saved => Err(Setback::Unconfirmed(transaction::entity(&saved))),
    });
    Ok(plan.on(&[before], &[]))
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
struct ChangeType {
    item_ref: Ref,
    target_item_type: String,
    incompatible_data: Incompatible,
}

#[derive(Deserialize, PartialEq)]
#[serde(rename_all = "snake_case")]
enum Incompatible {
    Reject,
    MoveToExtra,
    Drop,
}

/// The plan sees only the sixteen common fields, so it under-reports what is lost. `reject`
/// rejects nothing, and `move_to_extra` overwrites Extra.
pub fn change_type(zotero: &Zotero, input: &Value) -> Result<Plan, Failure> {
    let ChangeType { item_ref, target_item_type, incompatible_data } = input::parse(input)?;
    let before = item_ref.of_kind(zotero, "regular")?;
    let item_type = flat::ingest::regular_item(&target_item_type)?.item_type;
    let mut item = Item { item_type, fields: BTreeMap::new(), ..before.clone() };
    let common = flat::shapes::common_fields(before);
    let (mut remapped, mut moved, mut dropped) = (Map::new(), Vec::new(), Vec::new());
    for (name, value) in &before.fields {
        let source = json!({"kind": "field", "field": name});
        match schema::own_name(&item.item_type, schema::base_name(name)) {
            Some(own) => {
                item.set_field(own, &before.stored_field(name));
                remapped.extend((own != name).then(|| (name.clone(), own.into())));
            }
            None if !common.contains_key(name) => {}
            None if incompatible_data == Incompatible::MoveToExtra => {
                moved.push(json!({"source": source, "serializedLine": format!("{name}: {value}")}));
            }
            None => dropped.extend((incompatible_data == Incompatible::Drop).then_some(source)),
        }
    }
    if !moved.is_empty() {
        let lines: Vec<_> = moved.iter().map(|line| js::string(&line["serializedLine"])).collect();
        item.set_field("extra", &lines.join("\n"));
    }
    let shown = json!({
        "itemRef": item_ref, "sourceItemType": before.item_type, "targetItemType": item.item_type,
        "incompatibleData": input["incompatibleData"], "remappedFields": remapped,
        "movedToExtra": moved, "dropped": dropped,
    });
    Ok(saving(item, before.item_type != target_item_type, shown))
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
struct Relate {
    source_ref: Ref,
    related_refs: Vec<Ref>,
}

/// Only the source is saved, so the link runs one way.
pub fn relate(zotero: &Zotero, input: &Value, add: bool) -> Result<Plan, Failure> {
    let Relate { source_ref, related_refs } = input::parse(input)?;
    let source = source_ref.item(zotero)?;
    let mut item = source.clone();
    let mut relations = Vec::new();
    for other in input::distinct_items(zotero, &related_refs, 100)? {
        let apart = other.id == source.id || other.library_id != source.library_id;
        if apart || other.trashed || source.trashed {
            return Err("related items must be active, distinct and in one library".into());
        }
        let outcome = match add {
            true if item.related.insert(other.key.clone()) => "added",
            true => "already_present",
            false if item.related.remove(&other.key) => "removed",
            false => "already_absent",
        };
        relations.push(json!({"relatedRef": shapes::item_ref(other), "outcome": outcome}));
    }
    let shown =
        json!({"sourceRef": source_ref, "relatedRefs": related_refs, "relations": relations});
    Ok(Plan::new(item != *source, shown.clone(), |work| {
        Ok(js::merge(shown, json!({"sourceRevision": shapes::revision(&work.save(item)?)})))
    }))
}
