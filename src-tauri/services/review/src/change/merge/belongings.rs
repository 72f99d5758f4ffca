//! Gives the keeper all that hangs on a copy or points to it.

use carrel_common::Result;
use carrel_model::{Property, Reading, Target, Value};

use super::{
    Merge,
    twins::{self, Digests},
};
use crate::{change::items::uri, job::Job};

pub fn replaces(job: &Job, copy: &Target) -> Result<Property> {
    Ok(Property::Relation { predicate: Property::REPLACES.into(), object: uri(job, copy)? })
}

/// Ends with the copy in the trash.
pub fn absorb(job: &mut Job, merge: &Merge, copy: &Target, digests: &Digests) -> Result<()> {
    let (keeper, mut moved) = (&merge.keeper, Vec::new());
    let mut new_keys = vec![(copy.clone(), keeper.clone())];
    for child in job.now.children(copy).cloned().collect::<Vec<_>>() {
        let Some(twin) = twins::find(job, keeper, &child, digests) else {
            moved.push(child);
            continue;
        };
        for annotation in job.now.children(&child.target).cloned().collect::<Vec<_>>() {
            job.put(&annotation.target, Property::Parent, Value::text(twin.target.key()), true)?;
        }
        let pair = [child.target.clone(), twin.target.clone()];
        supersede(job, &twin.target, &child.target, &pair)?;
        new_keys.push(pair.into());
    }
    for child in moved {
        job.put(&child.target, Property::Parent, Value::text(keeper.key()), true)?;
        if child.is_note() {
            // Its citations and quotations name items by their encoded URIs.
            let cited = |item: &Target| format!("%2Fitems%2F{}", item.key());
            let html = child.get(&Property::Note).as_str().to_owned();
            let html =
                new_keys.iter().fold(html, |it, (old, new)| it.replace(&cited(old), &cited(new)));
            job.put(&child.target, Property::Note, Value::text(html), true)?;
        }
    }
    supersede(job, keeper, copy, &merge.all)
}

/// `keeper` takes the tags, collections and relations of `copy`. Those among `merged` are dropped.
fn supersede(job: &mut Job, keeper: &Target, copy: &Target, merged: &[Target]) -> Result<()> {
    let uris = merged.iter().map(|it| uri(job, it)).collect::<Result<Vec<_>>>()?;
    for (property, value) in job.now.object(copy)?.clone().known() {
        match property {
            // A manual tag wins.
            Property::Tag { .. }
                if *job.now.get(keeper, property)? == Reading::Known(Value::MANUAL_TAG) => {}
            Property::Tag { .. } | Property::Collection { .. } => {
                job.set(keeper, property.clone(), value.clone())?
            }
            Property::Relation { object, .. } => {
                job.set(copy, property.clone(), Value::Absent)?;
                if !uris.contains(object) {
                    job.set(keeper, property.clone(), Value::Present)?;
                }
            }
            _ => {}
        }
    }
    let (old, kept) = (uri(job, copy)?, uri(job, keeper)?);
    for (referrer, predicate) in job.referrers(&old) {
        let relation = |object: &str| Property::Relation {
            predicate: predicate.clone(),
            object: object.into(),
        };
        let is_editable = (job.now.find(&referrer))
            .is_some_and(|it| !it.locked && it.get(&relation(&old)).is_present());
        if is_editable
            && predicate != Property::REPLACES
            && referrer.library_id() == keeper.library_id()
        {
            job.put(&referrer, relation(&old), Value::Absent, true)?;
            if !merged.contains(&referrer) {
                job.put(&referrer, relation(&kept), Value::Present, true)?;
            }
        }
    }
    job.set(keeper, replaces(job, copy)?, Value::Present)?;
    job.set(copy, Property::Trash, Value::Present)
}
