//! Merges duplicates as Zotero does, but out of plain edits, so that an undo separates them again.

use std::{collections::BTreeMap, sync::Arc};

use carrel_common::{Error, Result, text, text::trim};
use carrel_hosts::{Kind, Want};
use carrel_model::{
    Card, Group, Object, Property, Reading, Schema, Target, Value,
    words::{self, shorten},
};
use serde_json::{Value as Json, json};

use super::{
    input::Input,
    item_type::recast,
    items::uri,
    step::{Context, Step, step},
};
use crate::{
    job::{Job, Reference},
    rows::no_such_field,
};

/// `take` says, for a field or `creators`, whose value the keeper gets. Without a word on it, the
/// keeper keeps its own, and fills a gap from the first copy that has a value.
pub fn parse(input: &mut Input, _: &Json, context: &mut Context) -> Result<Step> {
    let want = Want { family: true, referrers: true, ..Want::default() };
    let keeper = input.reference(Kind::Item, &["into"], &mut context.needs, &want)?;
    let copies = input.items(&["items", "item"], &mut context.needs, &want)?;
    let mut choices = Vec::<(String, Reference)>::new();
    if input.has("take") {
        for (name, item) in input.object("take")?.rest().as_object().cloned().into_iter().flatten()
        {
            choices
                .push((name, input.note(Kind::Item, item, &mut context.needs, &Want::default())?));
        }
    }
    context.reserve(copies.len(), 0)?;
    step(move |job| {
        let what = text!("review-merge-items");
        if !job.has_bridge() {
            return Err(carrel_hosts::needs_bridge(what));
        }
        let keeper = job.live(&keeper)?;
        let mut others = Vec::<Arc<Object>>::new();
        for copy in &copies {
            let copy = job.object(copy)?;
            job.key_for(&keeper.target, &copy)?;
            if copy.is_trashed() && keeper.get(&replaces(job, &copy)?).is_present() {
                job.already_so(&copy.target, Property::Trash)?;
            } else if copy.target != keeper.target
                && others.iter().all(|it| it.target != copy.target)
            {
                job.expect_live(&copy)?;
                others.push(copy);
            }
        }
        if let Some(odd) = others.iter().chain([&keeper]).find(|it| !it.is_regular()) {
            let message =
                format!("{} is no regular item, so it cannot be merged.", words::quote(&odd.title));
            return Err(Error::invalid(
                "invalid_target",
                message,
                text!("review-name-parent-item-instead"),
            ));
        }
        if copies.iter().all(|it| job.target(it).is_ok_and(|it| it == keeper.target)) {
            return Err(Error::invalid(
                "invalid_target",
                "An item cannot be merged into itself.",
                "Name its duplicates under items.",
            ));
        }
        let choices = choices
            .iter()
            .map(|(name, item)| Ok((name.clone(), job.target(item)?)))
            .collect::<Result<BTreeMap<_, _>>>()?;
        let name = |it: &Target| it.reference().map(ToString::to_string);
        let change = json!({
            "operation": "item.merge", "into": name(&keeper.target),
            "items": Vec::from_iter(others.iter().map(|it| name(&it.target))),
            "take": BTreeMap::from_iter(choices.iter().map(|(field, it)| (field, name(it)))),
        });
        let title =
            text!("title-merge", n = others.len() + 1, title = shorten(&Card::title_of(&keeper)));
        job.group(Group { title, change }, what, |job| {
            if others.is_empty() {
                return Ok(());
            }
            choose_fields(job, &keeper, &others, &choices)?;
            others.iter().try_for_each(|copy| absorb(job, &keeper.target, &copy.target, &others))
        })
    })
}

fn replaces(job: &Job, copy: &Object) -> Result<Property> {
    Ok(Property::Relation { predicate: Property::REPLACES.into(), object: uri(job, &copy.target)? })
}

/// An item's value for a property of the keeper, whose type may be another.
pub fn value_for(schema: &Schema, keeper: &Object, item: &Object, property: &Property) -> Value {
    let own = match property {
        Property::Field { name } => {
            schema.own_name(item.item_type(), schema.base_name(keeper.item_type(), name))
        }
        _ => return recast(schema, item, keeper.item_type()),
    };
    own.and_then(|own| item.get(&Property::field(own)).known().cloned()).unwrap_or_default()
}

fn choose_fields(
    job: &mut Job,
    keeper: &Arc<Object>,
    copies: &[Arc<Object>],
    choices: &BTreeMap<String, Target>,
) -> Result<()> {
    let (host, all) = (job.host.clone(), || [keeper].into_iter().chain(copies));
    let (schema, mut chosen) = (host.schema(), BTreeMap::new());
    for (name, source) in choices {
        let property = match schema.own_name(keeper.item_type(), name) {
            Some(own) => Property::field(own),
            None if name == "creators" => Property::Creators,
            None => return Err(no_such_field(schema, keeper.item_type(), name)),
        };
        let stranger = || {
            Error::invalid(
                "invalid_target",
                format!("take.{name} names an item that is not merged here."),
                "Name into, or one of items.",
            )
        };
        chosen.insert(property, all().find(|it| it.target == *source).ok_or_else(stranger)?);
    }
    for property in
        schema.fields(keeper.item_type()).map(Property::field).chain([Property::Creators])
    {
        let value = |item: &Arc<Object>| value_for(schema, keeper, item, &property);
        let value = match chosen.get(&property) {
            Some(source) => value(source),
            None if property == Property::field("extra") => {
                united_extra(all().map(|it| it.field("extra")))
            }
            None => all().map(value).find(|it| !it.is_absent()).unwrap_or_default(),
        };
        job.set(&keeper.target, property, value)?;
    }
    let earliest = all().map(|it| it.field("dateAdded")).filter(|it| !it.is_empty()).min();
    earliest
        .map_or(Ok(()), |it| job.set(&keeper.target, Property::field("dateAdded"), Value::text(it)))
}

/// The first Extra, then the others' lines. A line such as `PMID: 1` is not given a second value.
fn united_extra<'a>(mut extras: impl Iterator<Item = &'a str>) -> Value {
    let key = |line: &str| trim(line.split_once(": ").map_or(line, |(key, _)| key)).to_lowercase();
    let mut united = extras.next().unwrap_or_default().to_owned();
    for extra in extras {
        let known: std::collections::HashSet<_> = united.lines().map(key).collect();
        extra
            .lines()
            .filter(|line| !trim(line).is_empty() && !known.contains(&key(line)))
            .for_each(|line| united += &format!("\n{line}"));
    }
    Value::text(trim(&united))
}

/// Gives the keeper all that hangs on a copy or points to it, and moves the copy to the trash.
fn absorb(job: &mut Job, keeper: &Target, copy: &Target, copies: &[Arc<Object>]) -> Result<()> {
    let (copy, kept) = (job.now.object(copy)?.clone(), uri(job, keeper)?);
    let merged = copies.iter().map(|it| uri(job, &it.target)).collect::<Result<Vec<_>>>()?;
    for (property, value) in copy.known() {
        let own = job.now.get(keeper, property)?.clone();
        match property {
            // A manual tag wins.
            Property::Tag { .. } if own == Reading::Known(Value::MANUAL_TAG) => {}
            Property::Tag { .. } | Property::Collection { .. } => {
                job.set(keeper, property.clone(), value.clone())?
            }
            Property::Relation { object, .. } => {
                job.set(&copy.target, property.clone(), Value::Absent)?;
                if *object != kept && !merged.contains(object) {
                    job.set(keeper, property.clone(), Value::Present)?;
                }
            }
            _ => {}
        }
    }
    let (old, cited) = (uri(job, &copy.target)?, |key: &str| format!("%2Fitems%2F{key}"));
    for (referrer, predicate) in job.referrers(&old) {
        let relation = |object: &str| Property::Relation {
            predicate: predicate.clone(),
            object: object.into(),
        };
        let is_editable = job
            .now
            .find(&referrer)
            .is_some_and(|it| !it.locked && it.get(&relation(&old)).is_present());
        if is_editable
            && predicate != Property::REPLACES
            && referrer.library_id() == keeper.library_id()
        {
            job.put(&referrer, relation(&old), Value::Absent, true)?;
            if referrer != *keeper && copies.iter().all(|it| it.target != referrer) {
                job.put(&referrer, relation(&kept), Value::Present, true)?;
            }
        }
    }
    for child in job.now.children(&copy.target).cloned().collect::<Vec<_>>() {
        job.put(&child.target, Property::Parent, Value::text(keeper.key()), true)?;
        let html = child.get(&Property::Note).as_str();
        if child.is_note() && html.contains(&cited(copy.target.key())) {
            job.put(
                &child.target,
                Property::Note,
                Value::text(html.replace(&cited(copy.target.key()), &cited(keeper.key()))),
                true,
            )?;
        }
    }
    job.set(keeper, replaces(job, &copy)?, Value::Present)?;
    job.set(&copy.target, Property::Trash, Value::Present)
}
