//! Collections, and what is in them.

use carrel_common::{Result, text};
use carrel_hosts::{Kind, Want};
use carrel_model::{Card, Group, Property, Snapshot, Target, Value, words::shorten};
use serde_json::Value as Json;

use super::{
    input::Input,
    items::Placement,
    step::{
        COLLECTION, Context, MANY, Step, accepted, asking, asks_for_nothing, step, with_family,
    },
};
use crate::job::{Job, Reference};

pub fn set_members(input: &mut Input, change: &Json, context: &mut Context) -> Result<Step> {
    let (needs, want) = (&mut context.needs, &Want::brief());
    let collection = input.reference(Kind::Collection, COLLECTION, needs, want)?;
    let (added, removed) = match change["operation"].as_str() {
        Some("collection.addItems") => (input.items(MANY, needs, want)?, Vec::new()),
        Some("collection.removeItems") => (Vec::new(), input.items(MANY, needs, want)?),
        _ => (
            input.optional_references(Kind::Item, &["add"], needs, want)?,
            input.optional_references(Kind::Item, &["remove"], needs, want)?,
        ),
    };
    if added.is_empty() && removed.is_empty() {
        return Err(asks_for_nothing(change));
    }
    needs.members(&collection, &[&added[..], &removed].concat());
    context.reserve(added.len() + removed.len(), 0)?;
    step(move |job| {
        let collection =
            if added.is_empty() { job.object(&collection) } else { job.live(&collection) }?;
        file(job, &collection.target, &added, true)?;
        file(job, &collection.target, &removed, false)
    })
}

fn file(job: &mut Job, collection: &Target, items: &[Reference], member: bool) -> Result<()> {
    items.iter().try_for_each(|item| {
        let item = job.object(item)?;
        job.key_for(collection, &item)?;
        job.set(&item.target, Property::collection(collection.key()), Value::present(member))
    })
}

pub fn create(input: &mut Input, _: &Json, context: &mut Context) -> Result<Step> {
    let name = accepted(&Property::Name, &input.text(&["name", "collectionName"])?)?;
    let (placement, alias) =
        (Placement::parse(input, Kind::Collection, context)?, input.optional_text(&["as"])?);
    let members = input.optional_references(
        Kind::Item,
        &["items", "initialMemberRefs"],
        &mut context.needs,
        &Want::default(),
    )?;
    context.reserve(1 + members.len(), 0)?;
    asking(move |job| {
        Box::pin(async move {
            let (library, mut values) = placement.resolve(job)?;
            values.push((Property::Name, name.clone()));
            let draft = Job::draft(Kind::Collection, library, values);
            job.load_collections(library).await?;
            let existing = named_like(&job.now, &draft.target, draft.parent(), &name)
                .filter(|_| job.has_bridge());
            if !members.is_empty() && !job.has_bridge() {
                return Err(carrel_hosts::needs_bridge(text!("review-refer-what-same-proposal")));
            }
            let collection = job.create(draft, alias.as_deref(), existing)?;
            file(job, &collection, &members, true)
        })
    })
}

/// A collection of that name in that place, which a repeat of its creation then stands for.
fn named_like(
    now: &Snapshot,
    new: &Target,
    parent: Option<Target>,
    name: &Value,
) -> Option<Target> {
    let mut all = now.objects().filter(
        |it| matches!(&it.target, Target::Collection(it) if it.library_id == new.library_id()),
    );
    all.find(|it| {
        it.get(&Property::Name).known() == Some(name) && it.parent() == parent && !it.is_trashed()
    })
    .map(|it| it.target.clone())
}

pub fn update(input: &mut Input, change: &Json, context: &mut Context) -> Result<Step> {
    let collection =
        input.reference(Kind::Collection, COLLECTION, &mut context.needs, &Want::default())?;
    let mut patch = input.has("patch").then(|| input.object("patch")).transpose()?;
    let from = patch.as_mut().unwrap_or(input);
    let name =
        from.optional_text(&["name"])?.map(|name| accepted(&Property::Name, &name)).transpose()?;
    let moves = from.has("parent") || from.has("parentRef");
    let parent = from.optional_reference(
        Kind::Collection,
        &["parent", "parentRef"],
        &mut context.needs,
        &Want::default(),
    )?;
    patch.map_or(Ok(()), Input::finish)?;
    if name.is_none() && !moves {
        return Err(asks_for_nothing(change));
    }
    step(move |job| {
        let collection = job.live(&collection)?.target.clone();
        name.map_or(Ok(()), |name| job.set(&collection, Property::Name, name))?;
        if !moves {
            return Ok(());
        }
        let key = parent.map(|it| job.key_for(&collection, &*job.live(&it)?)).transpose()?;
        job.set(&collection, Property::Parent, Value::text(key.unwrap_or_default()))
    })
}

/// Its subcollections go and come back with it. Its items stay in the library.
pub fn set_trashed(input: &mut Input, change: &Json, context: &mut Context) -> Result<Step> {
    let (trashed, change) = (change["operation"] == "collection.trash", change.clone());
    let collection =
        input.reference(Kind::Collection, COLLECTION, &mut context.needs, &with_family())?;
    step(move |job| {
        let collection = job.object(&collection)?;
        if collection.is_trashed() == trashed && job.has_bridge() {
            return job.already_so(&collection.target, Property::Trash);
        }
        if let Some(parent) = collection.parent().filter(|_| !trashed) {
            job.expect_live(job.now.object(&parent)?)?;
        }
        let (mut tree, mut next) = (vec![collection.target.clone()], 0);
        while let Some(parent) = tree.get(next).cloned() {
            tree.extend(job.now.children(&parent).map(|it| it.target.clone()));
            next += 1;
        }
        let title = shorten(&Card::title_of(&collection));
        let title = match trashed {
            true => text!("title-trash-collection", title),
            false => text!("title-restore-collection", title),
        };
        job.group(Group::new(title, change), text!("hosts-rename-move-remove-collection"), |job| {
            tree.iter().try_for_each(|it| job.set(it, Property::Trash, Value::present(trashed)))
        })
    })
}
