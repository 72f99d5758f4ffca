//! The rows that take written ones back, from the last to the first.
//!
//! Each compares three values. Still ours: revert. Already the old one: skip. Anything else: the
//! later edit wins unless the researcher ticks the row.

use carrel_common::{Result, Text, api::RowStatus, text};
use carrel_model::{
    Caution, Edit, Flag, Footprint, Group, Object, Property, Proposal, Reading, Row, Snapshot,
    Target, Value, labels::label,
};

use crate::{
    job::Job,
    rows::{added_since, undo_obstacle},
};

/// A written row's object, the value that it replaced, and the one that it left.
struct Back<'a> {
    row: &'a Row,
    target: Target,
    property: &'a Property,
    old: Value,
    left: Value,
}

pub fn unit(
    job: &mut Job,
    source: &Proposal,
    ids: &[usize],
    is_stranger: &dyn Fn(&Target) -> bool,
) -> Result<()> {
    let mut backs = Vec::new();
    for row in ids.iter().rev().map(|&id| &*source.rows[id]) {
        let (card, target) = (source.card(row), source.target(row));
        let gone = |target: &Target| job.now.object(target).err().map(|error| error.message);
        let other =
            card.target.as_ref().filter(|it| is_stranger(it)).map(|_| text!("undo-other-item"));
        let obstacle = undo_obstacle(card, row, Some(&*job.host))
            .or(other)
            .or_else(|| target.as_ref().and_then(gone));
        match (obstacle, target, &row.edit, row.before.known()) {
            (None, Some(target), Edit::Set { property, value }, Some(old)) => {
                let stored = row
                    .actual
                    .as_ref()
                    .and_then(Reading::known)
                    .filter(|_| row.status == RowStatus::Verified);
                let old =
                    if property.same(old, &Value::Absent) { Value::Absent } else { old.clone() };
                // Any value but the one that was read back may be someone else's.
                backs.push(Back {
                    row,
                    target,
                    property,
                    old,
                    left: stored.unwrap_or(value).clone(),
                });
            }
            (None, Some(target), ..) => trash_creation(job, source, row, &target)?,
            (why, ..) => block(job, source, row, why.unwrap_or_default())?,
        }
    }
    let Some(group) = source.rows[ids[0]].group.map(|it| &source.groups[it]) else {
        return backs.iter().try_for_each(|back| revert(job, source, back, true));
    };
    // What the researcher has edited since is offered on its own, so that the rest can go back without it.
    let (apart, joint): (Vec<_>, Vec<_>) =
        backs.iter().partition(|back| has_moved(job, back) && !decides_type(job, &backs, back));
    let group = Group {
        numbered: group.numbered.clone(),
        ..Group::new(text!("title-undo", title = group.title), serde_json::Value::Null)
    };
    let (rows, earlier) = (
        job.rows.len(),
        Vec::from_iter(joint.iter().filter_map(|it| job.now.find(&it.target).cloned())),
    );
    let grouped = job.group(group, text!("review-undo-change-needs-transaction"), |job| {
        joint.iter().try_for_each(|back| revert(job, source, back, false))?;
        joint
            .iter()
            .filter(|it| *it.property == Property::ItemType)
            .try_for_each(|back| drop_misfits(job, &back.target))
    });
    if let Err(error) = grouped {
        earlier.into_iter().for_each(|object| job.now.insert(object));
        for id in rows..job.rows.len() {
            job.rows[id].ticked = false;
            job.rows[id].end(RowStatus::Blocked, &error.message);
        }
        if job.rows.len() == rows {
            block(job, source, &source.rows[ids[0]], error.message)?;
        }
    } else {
        // A group has no row for what is back already, but that counts as undone too.
        for back in &joint {
            if job.row_about(&back.target, back.property).is_none() {
                job.already_so(&back.target, back.property.clone())?;
            }
        }
    }
    apart.into_iter().try_for_each(|back| revert(job, source, back, false))
}

fn has_moved(job: &Job, back: &Back) -> bool {
    let now = job.now.get(&back.target, back.property).ok().and_then(Reading::known);
    now.is_some_and(|now| {
        !back.property.same(now, &back.left) && !back.property.same(now, &back.old)
    })
}

/// Whether the value is the type, or one that the old type could not hold.
fn decides_type(job: &Job, all: &[Back], back: &Back) -> bool {
    let of_type =
        all.iter().find(|it| it.target == back.target && *it.property == Property::ItemType);
    let now = job.now.get(&back.target, back.property).ok().and_then(Reading::known);
    of_type.zip(now).is_some_and(|(it, now)| {
        *back.property == Property::ItemType
            || !job.host.schema().fits(it.old.as_str(), back.property, now)
    })
}

/// Where several rows wrote one value with nobody between them, `may_join` makes one row of them.
fn revert(job: &mut Job, source: &Proposal, back: &Back, may_join: bool) -> Result<()> {
    let Back { row, target, property, old, left } = back;
    let later = job.row_about(target, property).filter(|&id| {
        let is_same_type =
            job.row_about(target, &Property::ItemType).is_none_or(|of_type| of_type < id);
        is_same_type && job.rows[id].group.is_none() && job.rows[id].status != RowStatus::Blocked
    });
    let joins =
        may_join && later.is_some_and(|id| property.same(&job.rows[id].edit.shown().1, left));
    let id = match job.put(target, (*property).clone(), old.clone(), joins) {
        Ok(Some(id)) => id,
        Ok(None) => return Ok(()),
        Err(error) if !job.is_in_group() => return block(job, source, row, error.message),
        Err(error) => return Err(error),
    };
    let is_in_trash = job.now.is_in_trash(target) && **property != Property::Trash;
    let undo = &mut job.rows[id];
    if !joins {
        // Zotero may have taken a membership that it does not show.
        let is_hidden = row.status == RowStatus::Unconfirmed
            && matches!(property, Property::Collection { .. })
            && !job.host.about().has_bridge;
        let now = if is_hidden { Reading::Unreadable } else { undo.before.clone() };
        undo.was =
            Some(left.clone().into()).filter(|_| now.known().is_some() && !undo.holds_in(&now));
        undo.offer(now);
    }
    undo.despite_trash = true;
    if is_in_trash && undo.group.is_none() && undo.status == RowStatus::Open {
        undo.cautions = vec![Caution::note(text!("caution-in-trash"))];
    }
    Ok(())
}

/// What was filled in under the new type has no place in the old one.
fn drop_misfits(job: &mut Job, target: &Target) -> Result<()> {
    let (host, item) = (job.host.clone(), job.now.object(target)?.clone());
    for property in host.schema().misfits(&item) {
        let value = match property {
            Property::Creators => crate::change::recast(host.schema(), &item, item.item_type()),
            _ => Value::Absent,
        };
        if let Some(id) = job.put(target, property.clone(), value, true)? {
            let row = &mut job.rows[id];
            row.ticked = false;
            row.warn(
                Flag::AddedSince,
                text!("caution-no-place-in-old-type", kind = label(item.item_type())),
            );
        }
    }
    Ok(())
}

/// What the researcher has worked on since it was made is theirs, and stays out of the trash by default.
fn trash_creation(job: &mut Job, source: &Proposal, row: &Row, made: &Target) -> Result<()> {
    let then = row.footprint.clone().unwrap_or_else(|| {
        let mut as_made = Snapshot::default();
        let unknown =
            || job.library.find(made).map(|it| Object { children: None, ..(**it).clone() });
        row.edit
            .draft()
            .map(|it| it.to_object())
            .or_else(unknown)
            .into_iter()
            .for_each(|it| as_made.insert(Object { target: made.clone(), ..it }));
        Footprint::of(&as_made, made)
    });
    let is_own = |target: &Target, property: &Property| {
        let extra_lines = *property == Property::field("extra") && job.has_extra_lines(target);
        extra_lines || job.row_about(target, property).is_some_and(|id| job.rows[id].ticked)
    };
    let news = then.news(&job.library, made, is_own).in_words();
    let id = match job.put(made, Property::Trash, Value::Present, true) {
        Ok(id) => id,
        Err(error) => return block(job, source, row, error.message),
    };
    if let Some(undo) = id.map(|id| &mut job.rows[id]).filter(|it| it.status == RowStatus::Open)
        && let Some(news) = news
    {
        undo.ticked = false;
        undo.warn(Flag::AddedSince, added_since(&news));
    }
    Ok(())
}

fn block(job: &mut Job, source: &Proposal, row: &Row, why: Text) -> Result<()> {
    let (property, left) = row.edit.shown();
    let edit = match &row.edit {
        Edit::Set { .. } => Edit::set(property, row.before.known().cloned().unwrap_or_default()),
        creation => creation.clone(),
    };
    let mut blocked = Row {
        before: left.into(),
        names: row.names.clone(),
        ..Row::new(job.card(source.card(row).clone()), edit)
    };
    blocked.end(RowStatus::Blocked, why);
    job.push(blocked).map(drop)
}
