//! Refuses what Zotero would fail on, drop in silence, or store where nobody sees it.

use carrel_common::{Category, Error, Result, Text, text};
use carrel_model::{
    Card, Object, Property, Schema, Snapshot, Target, Value,
    labels::label,
    words::{nearest, shorten},
};

const ANNOTATION_FIELDS: [&str; 2] = ["annotationComment", "annotationColor"];

/// Whether the object can take this kind of value at all, and whether what the value names is there.
pub fn check_target(
    now: &Snapshot,
    object: &Object,
    property: &Property,
    value: &Value,
) -> Result<()> {
    let title = || shorten(&Card::title_of(object));
    let refuse = |message: Text, hint: Text| Err(Error::invalid("invalid_target", message, hint));
    let (is_item, kind) = (object.target.item().is_some(), || label(object.item_type()));
    match property {
        _ if object.locked => Err(Error::new(
            Category::Capability,
            "library_read_only",
            text!("review-zotero-does-not-let", title = title()),
            text!("host-ask-group-owner-write"),
        )),
        Property::Note | Property::Payload { .. } if !object.is_note() => refuse(
            text!("review-not-note", title = title()),
            text!("review-find-notes-library-get"),
        ),
        Property::Field { .. } if object.is_note() => refuse(
            text!("review-note-which-no-fields", title = title()),
            text!("review-use-note-update"),
        ),
        Property::Field { name }
            if object.item_type() == "annotation"
                && !ANNOTATION_FIELDS.contains(&name.as_str()) =>
        {
            refuse(
                text!("review-annotation-no-field-can", name),
                text!("review-use-annotationcomment-annotationcolor"),
            )
        }
        Property::Creators | Property::ExtraLine { .. } | Property::ItemType
            if !object.is_regular() =>
        {
            refuse(
                text!("review-no-regular-item-but", title = title(), kind = kind()),
                text!("review-name-parent-item-instead"),
            )
        }
        Property::Trash | Property::Relation { .. }
            if object.item_type() == "annotation" && !value.is_absent() =>
        {
            refuse(
                text!("review-annotation-which-zotero-no", title = title()),
                text!("review-name-attachment-instead"),
            )
        }
        // A merge moves annotations from one copy of a file to another.
        Property::Parent if object.item_type() == "annotation" => {
            now.object(&object.target.sibling(value.as_str())).map(drop)
        }
        Property::Parent
            if is_item && !object.is_note() && !object.is_attachment()
                || object.field("linkMode") == "embedded_image"
                    && *property == Property::Parent =>
        {
            refuse(
                text!("review-cannot-moved-another-item", title = title()),
                text!("review-only-notes-attachments-can"),
            )
        }
        Property::Parent if !value.is_absent() => check_parent(now, &object.target, value.as_str()),
        Property::Collection { key } if !value.is_absent() => {
            now.object(&object.target.collection(key)).map(drop)
        }
        _ => Ok(()),
    }
}

fn check_parent(now: &Snapshot, child: &Target, key: &str) -> Result<()> {
    let parent = now.object(&child.sibling(key))?;
    let title = shorten(&Card::title_of(parent));
    if child.item().is_some() && !parent.is_regular() {
        let message = text!("review-no-regular-item-but", title, kind = label(parent.item_type()));
        return Err(Error::invalid(
            "invalid_target",
            message,
            text!("review-name-parent-item-instead"),
        ));
    }
    if now.lineage(&parent.target).any(|above| above.target == *child) {
        let message = text!("review-collection-cannot-moved-into", title);
        return Err(Error::invalid(
            "invalid_target",
            message,
            text!("review-choose-another-parent"),
        ));
    }
    Ok(())
}

/// Whether an object is sound as edits leave it. What was wrong with it `before` is not their fault.
pub fn check_object(schema: &Schema, before: Option<&Object>, after: &Object) -> Result<()> {
    let title = || shorten(&Card::title_of(after));
    let was_so = |property: &&Property| {
        before.is_some_and(|it| {
            it.item_type() == after.item_type() && it.get(property) == after.get(property)
        })
    };
    let item_type = after.item_type();
    match schema.misfits(after).find(|property| !was_so(property)) {
        Some(Property::Field { name }) => return Err(no_such_field(schema, item_type, name)),
        Some(_) => {
            let roles = schema.roles(item_type).collect::<Vec<_>>().join(", ");
            let kind = label(item_type);
            let message = text!("review-creator-role-type-lacks", title = title(), kind);
            return Err(Error::invalid("invalid_creators", message, text!("review-roles", roles)));
        }
        None => {}
    }
    if after.parent().is_some() && after.collections().next().is_some() {
        let message = text!("review-belongs-another-item-cannot", title = title());
        return Err(Error::invalid(
            "invalid_target",
            message,
            text!("review-name-parent-item-instead"),
        ));
    }
    Ok(())
}

pub fn no_such_field(schema: &Schema, item_type: &str, name: &str) -> Error {
    let hint = match nearest(name, schema.fields(item_type)) {
        Some(field) => text!("review-did-you-mean", field),
        None => {
            text!("review-fields", fields = schema.fields(item_type).collect::<Vec<_>>().join(", "))
        }
    };
    let message =
        text!("review-item-type-no-field-2", kind = label(item_type), field = shorten(name));
    Error::invalid("invalid_field", message, hint)
}
