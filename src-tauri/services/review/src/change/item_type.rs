//! A change of type, with a row for each field or role that moves or is dropped.

use carrel_common::{Error, Result, Text, text};
use carrel_model::{
    Flag, Object, Property, Schema, Value,
    labels::label,
    words::{list, nearest, quote},
};

use crate::job::Job;

/// What becomes of a value for which the new type has no field.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Dropped {
    Shown,
    ToExtra,
    Refused,
}

/// The type as Zotero spells it. An item that is no regular one can only keep its own.
pub fn named<'a>(schema: &'a Schema, given: &str, item: &'a Object) -> Result<&'a str> {
    let squeezed = given.replace([' ', '_', '-'], "");
    let known = schema
        .regular_types()
        .chain([item.item_type()])
        .find(|it| !it.is_empty() && it.eq_ignore_ascii_case(&squeezed));
    known.ok_or_else(|| {
        let hint = match nearest(&squeezed, schema.regular_types()) {
            Some(name) => text!("review-did-you-mean", field = name),
            None => {
                format!("The types are: {}.", schema.regular_types().collect::<Vec<_>>().join(", "))
                    .into()
            }
        };
        Error::invalid(
            "invalid_item_type",
            format!("{} is not a type of regular item.", quote(given)),
            hint,
        )
    })
}

/// Where each field that `new_type` lacks goes, if anywhere.
pub fn displaced<'a>(
    schema: &'a Schema,
    item: &'a Object,
    new_type: &str,
) -> Vec<(&'a Property, &'a Value, Option<&'a str>)> {
    let fields = item.known().filter(|(property, value)| !schema.fits(new_type, property, value));
    let with_heir = |(property, value): (&'a Property, &'a Value)| {
        let Property::Field { name } = property else { return None };
        // A chapter with no title of its own stands for its book.
        let base = match (name.as_str(), new_type) {
            ("bookTitle", "book") if item.field("title").is_empty() => "title",
            _ => schema.base_name(item.item_type(), name),
        };
        Some((property, value, schema.own_name(new_type, base)))
    };
    fields.filter_map(with_heir).collect()
}

/// The creators in roles that `new_type` has: the primary role for the primary one, else contributor.
pub fn recast(schema: &Schema, item: &Object, new_type: &str) -> Value {
    let mut creators =
        item.get(&Property::Creators).known().map_or(&[][..], Value::as_creators).to_vec();
    for creator in
        creators.iter_mut().filter(|it| schema.roles(new_type).all(|role| role != it.creator_type))
    {
        let was_primary = schema.primary_role(item.item_type()) == Some(&creator.creator_type);
        creator.creator_type = schema
            .primary_role(new_type)
            .filter(|_| was_primary)
            .unwrap_or("contributor")
            .to_owned();
    }
    Value::creators(creators)
}

/// `given` are values for the new type that come with the change, and win over what would move.
pub fn change(
    job: &mut Job,
    item: &Object,
    new_type: &str,
    dropped: Dropped,
    given: &[(Property, Value)],
) -> Result<()> {
    let (host, target) = (job.host.clone(), &item.target);
    job.set(target, Property::ItemType, Value::text(new_type))?;
    let (mut lost, mut lines) = (Vec::<Text>::new(), Vec::new());
    for (property, value, heir) in displaced(host.schema(), item, new_type) {
        let cleared = job.put(target, property.clone(), Value::Absent, true)?;
        let is_kept = given.iter().any(|(_, given)| given.as_str().contains(value.as_str()));
        match (heir.map(Property::field), cleared) {
            (Some(heir), _) if given.iter().all(|(it, _)| *it != heir) => {
                job.set(target, heir, value.clone())?
            }
            _ if is_kept => {}
            _ if dropped == Dropped::ToExtra => {
                lines.push(format!("{}: {}", property.label(), value.as_str()))
            }
            (_, Some(id)) => {
                lost.push(property.label());
                let text = text!("caution-field-dropped", kind = label(new_type));
                job.rows[id].warn(Flag::LosesContent, text);
            }
            (_, None) => {}
        }
    }
    if dropped == Dropped::Refused && !lost.is_empty() {
        let message = format!("The type {new_type} has no place for {}.", list(&lost));
        return Err(Error::invalid(
            "incompatible_data",
            message,
            "Set incompatibleData to drop or move_to_extra.",
        ));
    }
    job.set(target, Property::Creators, recast(host.schema(), item, new_type))?;
    given
        .iter()
        .try_for_each(|(property, value)| job.set(target, property.clone(), value.clone()))?;
    lines.into_iter().try_for_each(|line| {
        job.set(target, Property::ExtraLine { line: line.clone() }, Value::text(line))
    })
}
