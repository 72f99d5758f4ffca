//! `mutation.preview` and `mutation.execute`.
//!
//! A preview is the plan without its saves. It checks the input and no more, so whatever only
//! Zotero would refuse passes the preview and fails the execution, inside HTTP 200.

use serde_json::{Value, json};

use super::plan::Plan;
use super::refs::{self, Target};
use super::rules::{add_member, require_field, tag_list};
use super::{additions, ingest, limit, notes, shapes};
use crate::fault::Save;
use crate::handler::{self, Outcome, Step};
use crate::http::Failure;
use crate::js::{self, Thrown};
use crate::library::normalise::{self, pattern};
use crate::zotero::Zotero;
use crate::{Item, TagKind};

fn operation(input: &Value) -> String {
    js::text(&input["operation"], limit::SUMMARY)
}

fn plan(zotero: &Zotero, input: &Value) -> Result<Plan, Thrown> {
    let later = !zotero.dialect.is_early();
    match operation(input).as_str() {
        "item.updateFields" => update_fields(zotero, input),
        "item.addTags" => change_tags(zotero, input, Direction::Add),
        "item.removeTags" => change_tags(zotero, input, Direction::Remove),
        "collection.addItems" => change_membership(zotero, input, Direction::Add),
        "collection.removeItems" => change_membership(zotero, input, Direction::Remove),
        "note.createChild" => notes::create_child(zotero, input),
        "note.update" => notes::update(zotero, input),
        "note.upsertPayload" => notes::upsert_payload(zotero, input),
        "literature.ingest" => ingest::plan(zotero, input),
        "item.attachFile" if later => additions::attach_file(zotero, input),
        "collection.create" if later => additions::create_collection(zotero, input),
        "" => Err("Unsupported mutation operation: (empty)".to_owned()),
        other => Err(format!("Unsupported mutation operation: {other}")),
    }
}

/// A failure has no targets, even when some were saved, and its code is its message.
fn answer(operation: &str, outcome: Result<Value, Thrown>) -> Value {
    let answer = json!({
        "ok": outcome.is_ok(), "operation": operation, "targetRefs": [], "summary": "",
        "warnings": [], "requiresConfirmation": true,
    });
    let members = outcome.unwrap_or_else(|message| {
        let lower = message.to_lowercase();
        let code = pattern!("[^a-z0-9]+").replace_all(&lower, "_");
        json!({"error": {"code": code.trim_matches('_'), "message": message}})
    });
    js::merge(answer, members)
}

pub fn preview(zotero: &mut Zotero, input: &Value) -> Result<Value, Failure> {
    Ok(answer(&operation(input), plan(zotero, input).map(|plan| plan.preview)))
}

/// The prompt comes first, so the user is asked about input that then fails.
pub fn execute(zotero: &mut Zotero, input: Value) -> Outcome {
    let operation = operation(&input);
    let asks = zotero.prompts.mode != crate::Prompt::Off;
    if asks && operation == "literature.ingest" && input.get("papers").is_some() {
        let thrown = "literature ingest accepts a single paper payload; papers is not supported";
        return Err(thrown.into());
    }
    Step::write(move |zotero, save| match plan(zotero, &input) {
        Ok(plan) => advance(zotero, operation, plan, save),
        Err(thrown) => finish(zotero, &operation, Err(thrown)),
    })
}

fn advance(zotero: &mut Zotero, operation: String, mut plan: Plan, save: Save) -> Outcome {
    let result = plan.actions.pop_front().map_or(Ok(Value::Null), |action| action(zotero, save));
    if result.is_ok() && !plan.actions.is_empty() {
        return Step::write(move |zotero, save| advance(zotero, operation, plan, save));
    }
    finish(
        zotero,
        &operation,
        result.map(|result| js::merge(plan.preview, json!({"result": result}))),
    )
}

fn finish(zotero: &Zotero, operation: &str, outcome: Result<Value, Thrown>) -> Outcome {
    handler::written(zotero, "mutation.execute", answer(operation, outcome))
}

fn update_fields(zotero: &Zotero, input: &Value) -> Result<Plan, Thrown> {
    let target = refs::item(zotero, js::first(input, &["target", "item"]))?;
    let patch = field_patch(target.item(), &input["fields"])?;
    let summary =
        format!("Update {} field(s) on \"{}\".", patch.len(), shapes::title(target.item()));
    let targets = [target];
    let plan = Plan::new(zotero, &targets, summary)?;
    Ok(plan.for_each(&targets, "setField", move |zotero, id, save| {
        if patch.iter().any(|(_, value)| *value == true) {
            return Err("Error: Invalid boolean parameter 0 'true' \
                        [QUERY: SELECT valueID FROM itemDataValues WHERE value=?]"
                .to_owned());
        }
        zotero.edit(id, save, |item| {
            for (name, value) in &patch {
                item.set_field(
                    name,
                    &if *value == false { String::new() } else { js::string(value) },
                );
            }
        })
    }))
}

fn field_patch(item: &Item, fields: &Value) -> Result<Vec<(String, Value)>, Thrown> {
    let fields = fields.as_object().filter(|fields| !fields.is_empty());
    let entry = |(name, value): (&String, &Value)| match js::trim(name) {
        "" => Err("field name must be non-empty".to_owned()),
        name if value.is_array() || value.is_object() => {
            Err(format!("Invalid value for field: {name}"))
        }
        name if js::len(&js::string(value)) > limit::FIELD => {
            Err(format!("Field value is too long: {name}"))
        }
        name => require_field(&item.item_type, name).map(|()| (name.to_owned(), value.clone())),
    };
    fields.ok_or("fields must be a non-empty object")?.iter().map(entry).collect()
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Direction {
    Add,
    Remove,
}

/// One unknown target stops the whole batch before any write.
fn targets<'a>(zotero: &'a Zotero, input: &Value) -> Result<Vec<Target<'a>>, Thrown> {
    let references = match js::first(input, &["targets", "items", "target", "item"]) {
        Value::Array(references) => references.as_slice(),
        Value::Null => &[],
        single => std::slice::from_ref(single),
    };
    match references.len() {
        0 => Err("target item is required".to_owned()),
        count if count > limit::TARGETS => {
            Err(format!("target item count cannot exceed {}", limit::TARGETS))
        }
        _ => references.iter().map(|reference| refs::item(zotero, reference)).collect(),
    }
}

/// Adding composes to NFC and makes an automatic tag manual; removing takes the text as it is.
fn change_tags(zotero: &Zotero, input: &Value, direction: Direction) -> Result<Plan, Thrown> {
    let targets = targets(zotero, input)?;
    let names = tag_list(&input["tags"])?;
    let summary = format!("{direction:?} {} tag(s) on {} item(s).", names.len(), targets.len());
    let method = if direction == Direction::Add { "addTag" } else { "removeTag" };
    Ok(Plan::new(zotero, &targets, summary)?.for_each(&targets, method, move |zotero, id, save| {
        zotero.edit_tags(id, save, |tags| {
            for name in &names {
                match direction {
                    Direction::Add => tags.insert(&normalise::text(name), TagKind::Manual),
                    Direction::Remove => tags.remove(name),
                }
            }
        })
    }))
}

fn change_membership(zotero: &Zotero, input: &Value, direction: Direction) -> Result<Plan, Thrown> {
    let targets = targets(zotero, input)?;
    let reference = input["collection"].clone();
    let collection = refs::collection(zotero, &reference)?;
    let (word, method) = match direction {
        Direction::Add => ("to", "addToCollection"),
        Direction::Remove => ("from", "removeFromCollection"),
    };
    let summary = format!(
        "{direction:?} {} item(s) {word} collection \"{}\".",
        targets.len(),
        collection.name
    );
    let plan = Plan::new(zotero, &targets, summary)?;
    let plan = plan.naming(Some(shapes::collection(zotero, &collection)));
    Ok(plan.for_each(&targets, method, move |zotero, id, save| {
        let collection = refs::collection_to_write(zotero, &reference)?;
        match direction {
            Direction::Add => add_member(zotero, collection, id, save),
            Direction::Remove => {
                zotero.edit(id, save, |item| _ = item.collections.remove(&collection))
            }
        }
    }))
}
