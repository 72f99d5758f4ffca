//! Merges duplicates as Zotero does, but out of plain edits, so that an undo separates them again.

mod belongings;
mod twins;
mod values;

use std::{collections::BTreeMap, sync::Arc};

use carrel_common::{Error, Result, text};
use carrel_hosts::{Kind, Want};
use carrel_model::{
    Card, Group, Object, Property, Ref, Target,
    words::{quote, shorten},
};
use serde_json::{Value as Json, json};

pub use self::values::value_for;
use super::{
    input::Input,
    step::{Context, Step, asking},
};
use crate::job::{Job, Reference};

/// Side by side, more are not worth comparing.
const MAX_COPIES: usize = 50;

#[derive(Debug, Clone, PartialEq)]
pub struct Merge {
    /// The keeper and the others, in the order in which the agent named them.
    pub all: Vec<Target>,
    pub keeper: Target,
    /// For a field's name or `creators`, whose value the keeper gets. Without a word on it, the
    /// keeper keeps its own, and fills a gap from the first copy that has a value.
    pub take: BTreeMap<String, Target>,
}

pub fn parse(input: &mut Input, _: &Json, context: &mut Context) -> Result<Step> {
    let keeper =
        input.optional_reference(Kind::Item, &["into"], &mut context.needs, &Merge::want())?;
    let copies = input.items(&["items", "item"], &mut context.needs, &Merge::want())?;
    if copies.len() > MAX_COPIES {
        return Err(input.refuse(format!("A merge takes {MAX_COPIES} copies at most.")));
    }
    let mut choices = Vec::<(String, Reference)>::new();
    if input.has("take") {
        for (name, item) in input.object("take")?.rest().as_object().cloned().into_iter().flatten()
        {
            choices
                .push((name, input.note(Kind::Item, item, &mut context.needs, &Want::default())?));
        }
    }
    context.reserve(copies.len(), 0)?;
    asking(move |job| {
        Box::pin(async move {
            if !job.has_bridge() {
                return Err(carrel_hosts::needs_bridge(text!("review-merge-items")));
            }
            let keeper = keeper.map_or_else(|| oldest(job, &copies), |it| job.live(&it))?;
            let all = not_merged_yet(job, &keeper, &copies)?;
            let take = choices.iter().map(|(name, item)| Ok((name.clone(), job.target(item)?)));
            let take = take.collect::<Result<_>>()?;
            match all.len() {
                1 => Ok(()),
                _ => Merge { all, keeper: keeper.target.clone(), take }.expand(job).await,
            }
        })
    })
}

/// Of those outside the trash, so that a repeat finds the keeper that it had before.
fn oldest(job: &Job, copies: &[Reference]) -> Result<Arc<Object>> {
    let all = copies.iter().map(|it| job.object(it)).collect::<Result<Vec<_>>>()?;
    let age = |it: &Arc<Object>| {
        let added = it.field("dateAdded");
        (it.is_trashed(), added.is_empty(), added.to_owned())
    };
    let oldest = all.into_iter().min_by_key(age).ok_or_else(|| Error::internal("no copies"))?;
    job.expect_live(&oldest).map(|()| oldest)
}

/// The keeper first.
fn not_merged_yet(job: &mut Job, keeper: &Object, copies: &[Reference]) -> Result<Vec<Target>> {
    if copies.iter().all(|it| job.target(it).is_ok_and(|it| it == keeper.target)) {
        return Err(Error::invalid(
            "invalid_target",
            "An item cannot be merged into itself.",
            "Name its duplicates under items.",
        ));
    }
    let mut all = vec![keeper.target.clone()];
    for copy in copies {
        let copy = job.object(copy)?;
        job.key_for(&keeper.target, &copy)?;
        if copy.is_trashed() && keeper.get(&belongings::replaces(job, &copy.target)?).is_present() {
            job.already_so(&copy.target, Property::Trash)?;
        } else if !all.contains(&copy.target) {
            all.push(copy.target.clone());
        }
    }
    Ok(all)
}

impl Merge {
    /// What has to be read of each item.
    pub(crate) fn want() -> Want {
        Want { family: true, referrers: true, ..Want::default() }
    }

    /// The merge that a group stands for, if it is one.
    pub fn of(group: &Group) -> Option<Self> {
        let all: Vec<_> = group.copies.iter().map(|it| it.target.clone()).collect();
        let named = |name: &Json| all.iter().find(|it| *name == json!(name_of(it))).cloned();
        let take = group.change["take"].as_object()?.iter();
        let take = take.filter_map(|(field, item)| Some((field.clone(), named(item)?))).collect();
        Some(Self { keeper: named(&group.change["into"])?, take, all })
    }

    pub(crate) async fn expand(&self, job: &mut Job) -> Result<()> {
        let all = self.all.iter().map(|it| regular(job, it)).collect::<Result<Vec<_>>>()?;
        let keeper = job.now.object(&self.keeper)?.clone();
        let others: Vec<_> = all.iter().filter(|it| it.target != self.keeper).cloned().collect();
        let digests = twins::digests(job, &self.all).await?;
        let change = json!({
            "operation": "item.merge", "into": name_of(&self.keeper),
            "items": Vec::from_iter(others.iter().map(|it| name_of(&it.target))),
            "take": BTreeMap::from_iter(self.take.iter().map(|(field, it)| (field, name_of(it)))),
        });
        let title = text!("title-merge", n = all.len(), title = shorten(&Card::title_of(&keeper)));
        let numbered = self.all.iter().map(|it| it.key().to_owned()).collect();
        let group = Group { copies: all, numbered, ..Group::new(title, change) };
        job.group(group, text!("review-merge-items"), |job| {
            values::choose(job, &keeper, &others, &self.take)?;
            others.iter().try_for_each(|copy| {
                belongings::absorb(job, self, &copy.target, &digests)?;
                values::warn(job, &keeper, copy)
            })
        })
    }
}

fn name_of(item: &Target) -> Option<String> {
    item.reference().map(Ref::to_string)
}

fn regular(job: &Job, item: &Target) -> Result<Arc<Object>> {
    let item = job.now.object(item)?;
    job.expect_live(item)?;
    if item.is_regular() {
        return Ok(item.clone());
    }
    let message = format!("{} is no regular item, so it cannot be merged.", quote(&item.title));
    Err(Error::invalid("invalid_target", message, text!("review-name-parent-item-instead")))
}
