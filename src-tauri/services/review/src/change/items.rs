//! Where an item is and what it is related to: the trash, its parent, and related items.

use carrel_common::{Error, Result, text};
use carrel_hosts::{Kind, Want, needs_bridge};
use carrel_model::{Card, Group, Object, Property, Target, Value, words::shorten};
use serde_json::Value as Json;

use super::{
    input::Input,
    step::{Context, MANY, ONE, Step, step, with_family},
};
use crate::job::{Job, Reference};

pub fn set_trashed(input: &mut Input, change: &Json, context: &mut Context) -> Result<Step> {
    let trashed = match change["operation"].as_str() {
        Some("trash.setItemsState") => match input.text(&["state"])?.trim() {
            "trashed" => true,
            "active" => false,
            _ => return Err(input.refuse("state must be trashed or active.".into())),
        },
        name => name == Some("item.trash"),
    };
    let items = input.items(
        MANY,
        &mut context.needs,
        &Want { family: trashed, referrers: !trashed, ..Want::default() },
    )?;
    context.reserve(items.len(), 0)?;
    let change = change.clone();
    step(move |job| {
        items.iter().try_for_each(|item| {
            let item = job.object(item)?;
            if trashed {
                job.set(&item.target, Property::Trash, Value::Present)
            } else {
                restore(job, &item, &change)
            }
        })
    })
}

/// A copy that was merged into another item is cited as itself again, as when Zotero restores it.
fn restore(job: &mut Job, item: &Object, change: &Json) -> Result<()> {
    let object = uri(job, &item.target).unwrap_or_default();
    let keepers =
        job.referrers(&object).into_iter().filter(|(_, predicate)| predicate == Property::REPLACES);
    let keepers: Vec<_> = keepers.map(|(keeper, _)| keeper).collect();
    let replaced = Property::Relation { predicate: Property::REPLACES.into(), object };
    if keepers.is_empty() || !item.is_trashed() {
        return job.set(&item.target, Property::Trash, Value::Absent);
    }
    let title =
        text!("title-restore-trash", items = carrel_model::words::quote(&Card::title_of(item)));
    job.group(Group::new(title, change.clone()), text!("cannot-move-anything-trash"), |job| {
        job.set(&item.target, Property::Trash, Value::Absent)?;
        keepers
            .iter()
            .try_for_each(|keeper| job.put(keeper, replaced.clone(), Value::Absent, true).map(drop))
    })
}

/// What relations call the item.
pub fn uri(job: &Job, item: &Target) -> Result<String> {
    let library = job.now.find(&Target::Library(item.library_id())).and_then(|it| it.fact("uri"));
    Ok(format!(
        "{}/items/{}",
        library.ok_or_else(|| needs_bridge(text!("review-relate-items")))?,
        item.key()
    ))
}

pub fn set_related(input: &mut Input, change: &Json, context: &mut Context) -> Result<Step> {
    let related = change["operation"] == "item.addRelated";
    let item = input.reference(
        Kind::Item,
        &["item", "sourceRef"],
        &mut context.needs,
        &Want::default(),
    )?;
    let others =
        input.items(&["items", "relatedRefs", "related"], &mut context.needs, &Want::default())?;
    context.reserve(2 * others.len(), 0)?;
    let change = change.clone();
    step(move |job| {
        let item = job.live(&item)?;
        others.iter().try_for_each(|other| {
            let other = if related { job.live(other) } else { job.object(other) }?;
            relate(job, &item, &other, related, &change)
        })
    })
}

/// Zotero keeps a relation on both of its items.
pub fn relate(
    job: &mut Job,
    item: &Object,
    other: &Object,
    related: bool,
    change: &Json,
) -> Result<()> {
    job.key_for(&item.target, other)?;
    if item.target == other.target {
        return Err(Error::invalid(
            "invalid_target",
            "An item cannot be related to itself.",
            "Leave it out of the list.",
        ));
    }
    let relation = |job: &Job, to: &Object| {
        Ok::<_, Error>(Property::Relation {
            predicate: Property::RELATED.into(),
            object: uri(job, &to.target)?,
        })
    };
    let (forth, back, rows) = (relation(job, other)?, relation(job, item)?, job.rows.len());
    let (first, second) = (shorten(&Card::title_of(item)), shorten(&Card::title_of(other)));
    let title = match related {
        true => text!("title-relate", first, second),
        false => text!("title-unrelate", first, second),
    };
    job.group(Group::new(title, change.clone()), text!("review-relate-items"), |job| {
        job.put(&item.target, forth.clone(), Value::present(related), true)?;
        job.put(&other.target, back, Value::present(related), true).map(drop)
    })?;
    if job.rows.len() == rows { job.already_so(&item.target, forth) } else { Ok(()) }
}

pub fn move_attachment(input: &mut Input, change: &Json, context: &mut Context) -> Result<Step> {
    let item = input.reference(Kind::Item, ONE, &mut context.needs, &with_family())?;
    let Placement { parent, collections, .. } = Placement::parse(input, Kind::Item, context)?;
    let change = change.clone();
    step(move |job| {
        let item = job.live(&item)?.target.clone();
        move_to(job, &item, parent.as_ref(), change)?;
        collections.iter().try_for_each(|it| {
            let key = job.key_for(&item, &*job.live(it)?)?;
            job.amend(&item, Property::collection(key), Value::Present)
        })
    })
}

/// A child is in no collection, so as in Zotero its new parent takes its place in them.
pub fn move_to(
    job: &mut Job,
    item: &Target,
    parent: Option<&Reference>,
    change: Json,
) -> Result<()> {
    let parent = parent.map(|it| job.live(it)).transpose()?;
    let key = parent.as_ref().map(|it| job.key_for(item, it)).transpose()?.unwrap_or_default();
    let object = job.now.object(item)?.clone();
    if object.item_type() == "annotation" {
        let title = shorten(&Card::title_of(&object));
        let message = text!("review-cannot-moved-another-item", title);
        return Err(Error::invalid(
            "invalid_target",
            message,
            text!("review-only-notes-attachments-can"),
        ));
    }
    let Some(parent) = parent.filter(|_| object.collections().next().is_some()) else {
        return job.set(item, Property::Parent, Value::text(key));
    };
    let title = text!(
        "title-move",
        title = shorten(&Card::title_of(&object)),
        parent = shorten(&Card::title_of(&parent))
    );
    job.group(Group::new(title, change), text!("review-move-note-attachment"), |job| {
        for collection in object.collections().map(Property::collection) {
            job.set(item, collection.clone(), Value::Absent)?;
            job.set(&parent.target, collection, Value::Present)?;
        }
        job.set(item, Property::Parent, Value::text(key))
    })
}

/// Where something new or moved goes: in Carrel's spelling, or inside v2-B's `placement`.
pub struct Placement {
    pub parent: Option<Reference>,
    pub collections: Vec<Reference>,
    library: Option<u32>,
}

impl Placement {
    /// `kind` is that of the parent.
    pub fn parse(input: &mut Input, kind: Kind, context: &mut Context) -> Result<Self> {
        Self::parse_wanting(input, kind, context, &Want::default())
    }

    pub fn parse_wanting(
        input: &mut Input,
        kind: Kind,
        context: &mut Context,
        want: &Want,
    ) -> Result<Self> {
        if input.has("placement") {
            let mut placement = input.object("placement")?;
            // What the kind has no use for stays untaken, and so is refused.
            let parsed = match placement.optional_text(&["kind"])?.as_deref() {
                Some("child") => Self::parse_wanting(&mut placement, kind, context, want)?,
                named => {
                    placement.library(&mut context.needs)?;
                    match named {
                        None => Self::parse_wanting(&mut placement, kind, context, want)?,
                        Some(_) if kind == Kind::Item => Self::top_level(&mut placement, context)?,
                        Some(_) => Self {
                            parent: None,
                            collections: Vec::new(),
                            library: placement.named_library(),
                        },
                    }
                }
            };
            return placement.finish().map(|()| parsed);
        }
        let names: &[_] = if kind == Kind::Item {
            &["parent", "parentRef", "target", "item"]
        } else {
            &["parent", "parentRef"]
        };
        let parent = input.optional_reference(kind, names, &mut context.needs, want)?;
        let collections =
            if kind == Kind::Item { collections(input, context)? } else { Vec::new() };
        Ok(Self { parent, collections, library: input.named_library() })
    }

    /// For a new item that stands alone.
    pub fn top_level(input: &mut Input, context: &mut Context) -> Result<Self> {
        Ok(Self {
            parent: None,
            collections: collections(input, context)?,
            library: input.named_library(),
        })
    }

    /// Its library, and the values that put a new object in place.
    pub fn resolve(&self, job: &Job) -> Result<(u32, Vec<(Property, Value)>)> {
        let parent = self.parent.as_ref().map(|it| job.live(it)).transpose()?;
        let collections =
            self.collections.iter().map(|it| job.live(it)).collect::<Result<Vec<_>>>()?;
        let implied = parent.iter().chain(&collections).map(|it| it.target.library_id()).next();
        let library = self.library.or(implied).unwrap_or(carrel_model::USER_LIBRARY);
        let key = |it: &Object| job.key_for(&Target::Library(library), it);
        let parent = parent.iter().map(|it| Ok((Property::Parent, Value::text(key(it)?))));
        let members =
            collections.iter().map(|it| Ok((Property::collection(key(it)?), Value::Present)));
        Ok((library, parent.chain(members).collect::<Result<_>>()?))
    }
}

fn collections(input: &mut Input, context: &mut Context) -> Result<Vec<Reference>> {
    let names = &["collection", "collections", "collectionRef", "collectionRefs"];
    input.optional_references(Kind::Collection, names, &mut context.needs, &Want::default())
}
