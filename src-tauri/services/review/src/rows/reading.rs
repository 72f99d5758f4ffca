//! What to read for a row, what a snapshot then shows of it, and what the row makes of that snapshot.

use std::sync::Arc;

use carrel_common::Result;
use carrel_hosts::{Host, Want, Wants};
use carrel_model::{Edit, Object, Property, Proposal, Reading, Row, Snapshot, Target, Value};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Depth {
    Values,
    /// Also whether each object is in the trash, which costs some hosts a scan of the library.
    Thorough,
}

pub fn wants_of(host: &dyn Host, proposal: &Proposal, ids: &[usize], depth: Depth) -> Wants {
    let (mut wants, chooses_keys) = (Wants::default(), host.about().has_bridge);
    for row in ids.iter().map(|&id| &proposal.rows[id]) {
        let target = proposal.target(row);
        if let Some(card) = proposal.card(row).target.clone() {
            let want = wants.add(card, Want::brief());
            want.properties.extend((depth == Depth::Thorough).then_some(Property::Trash));
            want.properties.extend(row.edit.property().cloned());
            want.family |= row.footprint.is_some() && row.edit.draft().is_none();
        }
        let is_known = row.created.is_some() || row.matched.is_some();
        match (&row.edit, target) {
            (Edit::Set { property: Property::Parent, value }, Some(target))
                if !value.is_absent() =>
            {
                wants.of(target.sibling(value.as_str()));
            }
            (Edit::Create(draft), Some(target)) => {
                let likeness = if draft.file.is_some() { Property::File } else { Property::Note };
                if let Some(parent) = draft.parent() {
                    wants.of(parent).properties.extend(draft.is_child().then_some(likeness));
                }
                for property in draft.values.keys() {
                    if let Property::Collection { key } = property {
                        wants.of(target.collection(key));
                    }
                }
                if is_known || chooses_keys {
                    let want = wants.of(target);
                    want.family = true;
                    want.properties.extend(draft.file.as_ref().map(|_| Property::File));
                }
            }
            (Edit::Ingest { .. }, Some(target)) => wants.of(target).family = true,
            _ => {}
        }
    }
    wants
}

/// What the row made, or else a note or file just like it, so that a repeat of a creation is no change.
pub fn find_made<'a>(snapshot: &'a Snapshot, own: &Target, edit: &Edit) -> Option<&'a Arc<Object>> {
    let own = snapshot.find(own).filter(|it| !it.is_trashed() && edit.request().is_none());
    own.or_else(|| {
        let draft = edit.draft().filter(|draft| draft.is_child())?;
        let (property, value) = match &draft.file {
            Some(file) => (Property::File, Value::text(&file.sha256)),
            None if draft.item_type() == "note" => {
                (Property::Note, draft.get(&Property::Note).clone())
            }
            None => (Property::field("url"), draft.get(&Property::field("url")).clone()),
        };
        let mut siblings = snapshot.children(&draft.parent()?);
        siblings.find(|it| {
            !it.is_trashed()
                && it.item_type() == draft.item_type()
                && property.holds(&value, it.get(&property))
        })
    })
}

/// The row's value as the snapshot has it. It fails where the row's object is gone.
pub fn now_of(snapshot: &Snapshot, proposal: &Proposal, row: &Row) -> Result<Reading> {
    match (&row.edit, &proposal.card(row).target) {
        (Edit::Set { property, .. }, Some(target)) => snapshot.get(target, property).cloned(),
        _ => {
            if let Some(parent) = row.edit.draft().and_then(|draft| draft.parent()) {
                snapshot.object(&parent)?;
            }
            // An item may have no title, and is there all the same.
            let shown =
                Some(row.edit.shown().1).filter(|it| !it.is_absent()).unwrap_or(Value::Present);
            Ok(proposal
                .target(row)
                .and_then(|own| find_made(snapshot, &own, &row.edit))
                .map_or(Reading::ABSENT, |_| shown.into()))
        }
    }
}

pub fn apply_to(snapshot: &mut Snapshot, proposal: &Proposal, row: &Row) {
    match (&row.edit, &proposal.card(row).target) {
        (Edit::Set { property, value }, Some(target)) => {
            snapshot.set(target, property, value.clone())
        }
        (Edit::Create(draft), _) => snapshot.create(draft.to_object()),
        _ => {}
    }
}

/// Puts back the value that a row replaced, where that is known.
pub fn take_back(snapshot: &mut Snapshot, proposal: &Proposal, row: &Row) {
    if let (Some(property), Some(target), Some(old)) =
        (row.edit.property(), &proposal.card(row).target, row.before.known())
    {
        snapshot.set(target, property, old.clone());
    }
}
