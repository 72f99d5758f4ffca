//! Tags on some items, and across a library.

use carrel_common::{Error, Result, Text, text};
use carrel_hosts::{Search, Trashed, Want, Wants, needs_bridge};
use carrel_model::{
    Group, Property, Target, USER_LIBRARY, Value,
    words::{list, quote},
};
use serde_json::Value as Json;

use super::{
    input::{Input, looks_like_a_list},
    step::{Context, MANY, Step, accepted, asking, asks_for_nothing, step},
};
use crate::job::Job;

/// The item has the tag. A new one is manual, and one that it has stays as it is.
pub const TAGGED: Value = Value::Tag { automatic: None };
const NAMED_IN_TITLE: usize = 4;

/// Names to give to items. Those to remove may be whatever an item has.
pub fn new_names(tags: Vec<Json>) -> Result<Vec<String>> {
    let names = names(tags)?;
    match names.iter().find(|name| looks_like_a_list(name)) {
        Some(name) => {
            Err(not_a_tag(&format!("{} is a list in quotation marks, not a tag.", quote(name))))
        }
        None => Ok(names),
    }
}

fn names(tags: Vec<Json>) -> Result<Vec<String>> {
    let name = |tag: &Json| match tag.get("tag").unwrap_or(tag) {
        Json::String(text) => Ok(accepted(&Property::tag(""), text)?.stored()),
        Json::Number(number) => Ok(number.to_string()),
        _ => Err(not_a_tag("A tag must be text.")),
    };
    tags.iter().map(name).collect()
}

fn not_a_tag(message: &str) -> Error {
    Error::invalid("invalid_tag", message, r#"Write "tags": ["soil", "to read"]."#)
}

pub fn add(input: &mut Input, change: &Json, context: &mut Context) -> Result<Step> {
    on_items(new_names(input.list(&["tags"])?)?, Vec::new(), input, change, context)
}

pub fn remove(input: &mut Input, change: &Json, context: &mut Context) -> Result<Step> {
    on_items(Vec::new(), names(input.list(&["tags"])?)?, input, change, context)
}

pub fn update(input: &mut Input, change: &Json, context: &mut Context) -> Result<Step> {
    let (added, removed) =
        (new_names(input.optional_list(&["add"])?)?, names(input.optional_list(&["remove"])?)?);
    on_items(added, removed, input, change, context)
}

fn on_items(
    added: Vec<String>,
    removed: Vec<String>,
    input: &mut Input,
    change: &Json,
    context: &mut Context,
) -> Result<Step> {
    let tags: Vec<_> = added
        .into_iter()
        .map(|it| (it, TAGGED))
        .chain(removed.into_iter().map(|it| (it, Value::Absent)))
        .collect();
    // A host that shows one of an item's tags shows all that it can.
    let properties = tags.iter().take(1).map(|(name, _)| Property::tag(name)).collect();
    let items = input.items(MANY, &mut context.needs, &Want { properties, ..Want::brief() })?;
    if tags.is_empty() {
        return Err(asks_for_nothing(change));
    }
    tags.iter().try_for_each(|(name, _)| context.reserve(items.len(), name.len()))?;
    step(move |job| {
        for item in &items {
            let item = job.target(item)?;
            tags.iter()
                .try_for_each(|(name, value)| job.set(&item, Property::tag(name), value.clone()))?;
        }
        Ok(())
    })
}

pub fn rename(input: &mut Input, change: &Json, _: &mut Context) -> Result<Step> {
    let to = new_names(vec![input.require(&["to"])?])?.remove(0);
    let mut from = names(input.list(&["from", "tags", "tag"])?)?;
    from.retain(|name| *name != to);
    everywhere(from, Some(to), input, change)
}

pub fn remove_everywhere(input: &mut Input, change: &Json, _: &mut Context) -> Result<Step> {
    everywhere(names(input.list(&["tags", "tag"])?)?, None, input, change)
}

fn everywhere(from: Vec<String>, to: Option<String>, input: &Input, change: &Json) -> Result<Step> {
    if from.is_empty() {
        return Err(asks_for_nothing(change));
    }
    let (library_id, change) = (input.named_library().unwrap_or(USER_LIBRARY), change.clone());
    asking(move |job| {
        Box::pin(async move {
            let what = text!("review-rename-remove-tag-across");
            if !job.has_bridge() {
                return Err(needs_bridge(what));
            }
            let with = |any_tag| Search {
                library_id,
                any_tag,
                trashed: Trashed::Either,
                children: true,
                ..Search::default()
            };
            let mut found = job.host.search(&with(from.clone())).await?.entries;
            found.retain(|item| job.now.find(&item.into()).is_none());
            job.load(&Wants::items(&found)).await?;
            let (rows, library) = (job.rows.len(), Target::Library(library_id));
            let group = Group::new(title(&from, to.as_deref()), change);
            job.group(group, what, |job| retag(job, &library, &from, to.as_deref()))?;
            if job.rows.len() > rows {
                return Ok(());
            }
            // With the new name in use, this is most likely a repeat. Without, a slip.
            if let Some(to) = &to
                && job.host.search(&with(vec![to.clone()])).await?.total == 0
            {
                let message = format!("No item has the tag {}.", quote(&from[0]));
                return Err(Error::invalid(
                    "tag_not_found",
                    message,
                    "Take its spelling from library.list_tags.",
                ));
            }
            from.into_iter().try_for_each(|name| job.already_so(&library, Property::tag(name)))
        })
    })
}

fn title(from: &[String], to: Option<&str>) -> Text {
    let tags = match from.len() {
        ..=NAMED_IN_TITLE => list(&from.iter().map(|name| quote(name)).collect::<Vec<_>>()),
        n => text!("thing-tag", n),
    };
    match to {
        Some(to) => text!("title-rename-tag", tags, to = quote(to)),
        None => text!("title-remove-tag", tags),
    }
}

/// The new name takes the first colour among the old ones, with its place, unless it has its own.
fn retag(job: &mut Job, library: &Target, from: &[String], to: Option<&str>) -> Result<()> {
    let old: Vec<_> = from.iter().map(Property::tag).collect();
    let has_any =
        |it: &&std::sync::Arc<carrel_model::Object>| old.iter().any(|tag| it.get(tag).is_present());
    let items = job
        .now
        .objects()
        .filter(|it| it.target.item().is_some() && it.target.library_id() == library.library_id());
    // Someone else's annotation keeps its tags.
    let is_locked = job.now.object(library)?.locked;
    for item in
        items.filter(has_any).filter(|it| is_locked || !it.locked).cloned().collect::<Vec<_>>()
    {
        let is_manual = old.iter().any(|tag| item.get(tag).known() == Some(&Value::MANUAL_TAG));
        let added =
            to.map(|to| (Property::tag(to), if is_manual { Value::MANUAL_TAG } else { TAGGED }));
        for (property, value) in old.iter().map(|tag| (tag.clone(), Value::Absent)).chain(added) {
            if let Some(id) = job.put(&item.target, property, value, true)? {
                job.rows[id].despite_trash = true;
            }
        }
    }
    let color_of = |job: &Job, name: &str| {
        job.now
            .get(library, &Property::TagColor { name: name.into() })
            .ok()?
            .known()
            .filter(|it| !it.is_absent())
            .cloned()
    };
    let inherited = from.iter().find_map(|name| color_of(job, name));
    for name in from.iter().cloned() {
        job.put(library, Property::TagColor { name }, Value::Absent, true)?;
    }
    if let (Some(to), Some(color)) = (to.filter(|to| color_of(job, to).is_none()), inherited) {
        job.put(library, Property::TagColor { name: to.into() }, color, true)?;
    }
    Ok(())
}
