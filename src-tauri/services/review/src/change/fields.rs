//! An item's fields, creators, type and parent.

use carrel_common::{Error, Result, text};
use carrel_hosts::{Kind, Want};
use carrel_model::{
    Card, Creator, Group, Property, Schema, Value,
    words::{quote, shorten},
};
use serde_json::{Value as Json, json};

use super::{
    input::{Input, unquoted},
    item_type::{self, Dropped},
    items::move_to,
    step::{Context, MANY, ONE, Step, accepted, step, with_family},
};
use crate::rows::no_such_field;

/// Far longer than any that Zotero has.
const MAX_FIELD_NAME: usize = 60;

/// What an agent says of an item, in the shape of Zotero's API JSON.
#[derive(Default)]
pub struct Fields {
    pub item_type: Option<String>,
    pub creators: Option<Vec<Creator>>,
    /// By their own or their base names.
    pub texts: Vec<(String, String)>,
    /// Null takes it out of its parent.
    parent: Option<Json>,
}

impl Fields {
    pub fn parse(fields: Json, context: &mut Context) -> Result<Self> {
        let refuse =
            |message: String, hint: &str| Err(Error::invalid("invalid_field", message, hint));
        let Json::Object(fields) = unquoted(fields) else {
            return refuse("fields must be an object.".into(), r#"Write {"title": "…"}."#);
        };
        let mut parsed = Self::default();
        for (name, value) in fields {
            let name = match name.trim() {
                "doi" => "DOI",
                "isbn" => "ISBN",
                "issn" => "ISSN",
                "URL" => "url",
                name if name.is_empty() || name.len() > MAX_FIELD_NAME => {
                    return refuse(
                        format!("{} is not a field.", quote(name)),
                        r#"Write {"title": "…"}."#,
                    );
                }
                name => name,
            };
            let instead = |hint: &str| refuse(format!("{name} is not a field."), hint);
            if let Some(hint) = proper_name(name) {
                return instead(hint);
            }
            match Property::under(name) {
                Property::ItemType => parsed.item_type = Some(text_of(name, value, context)?),
                field @ Property::Field { .. } => {
                    let text = text_of(name, value, context)?;
                    accepted(&field, &text)?;
                    parsed.texts.push((name.to_owned(), text));
                }
                Property::Creators if value.is_null() => parsed.creators = Some(Vec::new()),
                Property::Creators => {
                    parsed.creators = Some(Creator::parse_list(&unquoted(value))?)
                }
                Property::Parent if name != "parentItem" => return instead("Use parentItem."),
                Property::Parent if value == false || value == "" => {
                    parsed.parent = Some(Json::Null)
                }
                Property::Parent => parsed.parent = Some(value),
                Property::Tag { .. } | Property::TagColor { .. } => {
                    return instead("Use item.addTags or item.removeTags.");
                }
                Property::Collection { .. } => {
                    return instead("Use collection.addItems or collection.removeItems.");
                }
                Property::Relation { .. } => {
                    return instead("Use item.addRelated or item.removeRelated.");
                }
                Property::Trash => return instead("Use item.trash or item.restore."),
                Property::Note => return instead("Use note.update."),
                Property::Name => return instead("Use title, or collection.rename."),
                Property::ExtraLine { .. } => return instead("Use item.appendExtra."),
                Property::File => return instead("Use item.attachFile."),
                Property::Payload { .. } => return instead("Use note.upsertPayload."),
            }
        }
        Ok(parsed)
    }

    /// As an item of this type holds them.
    pub fn values(&self, schema: &Schema, item_type: &str) -> Result<Vec<(Property, Value)>> {
        let mut values = Vec::new();
        for (name, text) in &self.texts {
            let own = match schema.own_name(item_type, name) {
                Some(own) => own,
                None if matches!(item_type, "note" | "annotation")
                    || !schema.has_type(item_type) =>
                {
                    name
                }
                // A record of another type often has such fields, empty.
                None if text.trim().is_empty() && self.item_type.is_some() => continue,
                None => return Err(no_such_field(schema, item_type, name)),
            };
            values.push((Property::field(own), accepted(&Property::field(own), text)?));
        }
        if let Some(mut creators) = self.creators.clone() {
            // A creator given without a role counts as an author, whom some types call otherwise.
            if let Some(primary) = schema
                .primary_role(item_type)
                .filter(|_| schema.roles(item_type).all(|it| it != "author"))
            {
                creators
                    .iter_mut()
                    .filter(|it| it.creator_type == "author")
                    .for_each(|it| it.creator_type = primary.into());
            }
            values.push((Property::Creators, Value::creators(creators)));
        }
        Ok(values)
    }
}

fn text_of(name: &str, value: Json, context: &mut Context) -> Result<String> {
    let text = match value {
        Json::String(text) => text,
        Json::Number(number) => number.to_string(),
        Json::Null | Json::Bool(false) => String::new(),
        _ => {
            let message = format!("The value of {name} is not text.");
            let hint = "Give text, or null to clear the field.";
            return Err(Error::invalid("invalid_field", message, hint));
        }
    };
    context.reserve(1, text.len()).map(|()| text)
}

/// For what agents often take to be a field's name.
fn proper_name(name: &str) -> Option<&'static str> {
    Some(match name {
        "year" => "Use date.",
        "abstract" => "Use abstractNote.",
        "journal" | "publication" => "Use publicationTitle.",
        "author" | "authors" => "Use creators.",
        "comment" | "color" => "Use annotationComment or annotationColor.",
        _ => return None,
    })
}

pub fn update(input: &mut Input, change: &Json, context: &mut Context) -> Result<Step> {
    let fields = match change["operation"].as_str() {
        Some("item.updateMetadata") => {
            let mut patch = input.object("patch")?;
            let mut fields = patch.take(&["fields"])?.map_or(json!({}), unquoted);
            if let (Some(creators), true) = (patch.take(&["creators"])?, fields.is_object()) {
                fields["creators"] = creators;
            }
            patch.finish().map(|()| fields)?
        }
        _ => input.require(&["fields", "patch"])?,
    };
    expand(Fields::parse(fields, context)?, Dropped::Shown, input, change, context)
}

pub fn change_type(input: &mut Input, change: &Json, context: &mut Context) -> Result<Step> {
    let fields = Fields {
        item_type: Some(input.text(&["targetItemType", "itemType"])?),
        ..Fields::default()
    };
    let dropped = match input.optional_text(&["incompatibleData"])?.as_deref() {
        None | Some("drop") => Dropped::Shown,
        Some("move_to_extra") => Dropped::ToExtra,
        Some("reject") => Dropped::Refused,
        Some(_) => {
            return Err(
                input.refuse("incompatibleData must be drop, move_to_extra or reject.".into())
            );
        }
    };
    expand(fields, dropped, input, change, context)
}

fn expand(
    fields: Fields,
    dropped: Dropped,
    input: &mut Input,
    change: &Json,
    context: &mut Context,
) -> Result<Step> {
    if fields.texts.is_empty()
        && fields.item_type.is_none()
        && fields.creators.is_none()
        && fields.parent.is_none()
    {
        return Err(super::step::asks_for_nothing(change));
    }
    let want = match &fields {
        Fields { parent: Some(_), .. } => with_family(),
        Fields { item_type: None, creators: None, texts, .. } => Want {
            properties: texts.iter().map(|(name, _)| Property::field(name)).collect(),
            ..Want::brief()
        },
        _ => Want::default(),
    };
    let item = input.reference(Kind::Item, ONE, &mut context.needs, &want)?;
    let parent = match fields.parent.clone() {
        Some(Json::Null) => Some(None),
        Some(parent) => {
            Some(Some(input.note(Kind::Item, parent, &mut context.needs, &Want::default())?))
        }
        None => None,
    };
    let change = change.clone();
    step(move |job| {
        let first = || {
            let (name, text) = fields.texts.first().cloned().unwrap_or_default();
            carrel_model::Edit::set(Property::field(name), Value::text(text))
        };
        if !fields.texts.is_empty() && job.block_if_unreadable(&job.target(&item)?, first)? {
            return Ok(());
        }
        let (object, host) = (job.live(&item)?, job.host.clone());
        let new_type = fields
            .item_type
            .as_deref()
            .map(|name| item_type::named(host.schema(), name, &object))
            .transpose()?;
        let values = fields.values(host.schema(), new_type.unwrap_or(object.item_type()))?;
        match new_type {
            Some(new_type) if new_type != object.item_type() => {
                let title = text!("title-change-type", title = shorten(&Card::title_of(&object)));
                job.group(
                    Group::new(title, change.clone()),
                    text!("review-change-type-item"),
                    |job| item_type::change(job, &object, new_type, dropped, &values),
                )?;
            }
            _ => {
                if values.is_empty() && parent.is_none() {
                    job.already_so(&object.target, Property::ItemType)?;
                }
                values
                    .into_iter()
                    .try_for_each(|(property, value)| job.set(&object.target, property, value))?;
            }
        }
        parent.map_or(Ok(()), |parent| move_to(job, &object.target, parent.as_ref(), change))
    })
}

pub fn append_extra(input: &mut Input, _: &Json, context: &mut Context) -> Result<Step> {
    let line = accepted(&Property::ExtraLine { line: String::new() }, &input.text(&["line"])?)?;
    let items = input.items(MANY, &mut context.needs, &Want::default())?;
    context.reserve(items.len(), line.as_str().len())?;
    step(move |job| {
        for item in &items {
            let (item, extra) = (job.live(item)?, Property::field("extra"));
            job.set(
                &item.target,
                Property::ExtraLine { line: line.as_str().to_owned() },
                line.clone(),
            )?;
            // The host gets Extra whole.
            if let Some(whole) = job.now.get(&item.target, &extra)?.known() {
                job.host.check(
                    &Card::default(),
                    &carrel_model::Edit::set(extra.clone(), whole.clone()),
                )?;
            }
        }
        Ok(())
    })
}
