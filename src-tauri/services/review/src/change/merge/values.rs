//! The fields and creators that a merge leaves on its keeper.

use std::{
    collections::{BTreeMap, HashSet},
    sync::Arc,
};

use carrel_common::{Error, Result, text, text::trim};
use carrel_model::{Flag, Object, Property, Schema, Target, Value, labels::label, words::list};

use crate::{
    change::item_type::{displaced, recast},
    job::Job,
    rows::no_such_field,
};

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

pub fn choose(
    job: &mut Job,
    keeper: &Arc<Object>,
    copies: &[Arc<Object>],
    take: &BTreeMap<String, Target>,
) -> Result<()> {
    let (host, all) = (job.host.clone(), || [keeper].into_iter().chain(copies));
    let (schema, mut chosen) = (host.schema(), BTreeMap::new());
    for (name, source) in take {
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
        let known: HashSet<_> = united.lines().map(key).collect();
        extra
            .lines()
            .filter(|line| !trim(line).is_empty() && !known.contains(&key(line)))
            .for_each(|line| united += &format!("\n{line}"));
    }
    Value::text(trim(&united))
}

/// Among many merges, these are the ones that deserve a look. It marks the row that trashes the copy.
pub fn warn(job: &mut Job, keeper: &Object, copy: &Object) -> Result<()> {
    let lost = displaced(job.host.schema(), copy, keeper.item_type()).into_iter();
    let lost: Vec<_> = lost.filter(|it| it.2.is_none()).map(|it| it.0.label()).collect();
    let row = job.row_about(&copy.target, &Property::Trash);
    let row = &mut job.rows[row.ok_or_else(|| Error::internal("a copy was not trashed"))?];
    if let Some(why) = carrel_flags::different_works(keeper, copy) {
        row.warn(Flag::DifferentWorks, why);
    }
    if !lost.is_empty() {
        let (kind, fields) = (label(keeper.item_type()), list(&lost));
        row.warn(Flag::LosesContent, text!("caution-merge-no-place", kind, fields));
    }
    Ok(())
}
