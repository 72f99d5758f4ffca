//! A new item's whole record, and beside it the item that it is likely to duplicate.

use carrel_common::{Text, text};
use carrel_model::{
    Creator, Draft, Object, Property, Row, Schema, Value, comparison::Wording, labels::label,
    schema::is_identifier,
};
use carrel_review::value_for;
use serde::Serialize;
use ts_rs::TS;

#[derive(Debug, Serialize, TS)]
pub struct NewItemView {
    pub fields: Vec<RecordField>,
    pub tags: Vec<String>,
    pub collections: Vec<String>,
    pub like: Option<LikeView>,
}

#[derive(Debug, Serialize, TS)]
pub struct RecordField {
    pub label: Text,
    pub identifier: bool,
    pub value: String,
    /// What its like has. Empty where there is none.
    pub other: String,
}

#[derive(Debug, Serialize, TS)]
pub struct LikeView {
    /// `LIBRARY:KEY`. Null for another new item of the proposal.
    pub item: Option<String>,
}

pub fn view(row: &Row, draft: &Draft, schema: &Schema, wording: Wording) -> NewItemView {
    let (new, wording) = (draft.to_object(), Wording { names: &row.names, ..wording });
    let field = |property: Property| {
        let words = |of: &Object| match &property {
            Property::ItemType => (wording.render)(&label(of.item_type())),
            _ => match value_for(schema, &new, of, &property) {
                Value::Creators(all) => byline(&all, schema.primary_role(new.item_type()), wording),
                value => wording.readable(&property, &value),
            },
        };
        RecordField {
            label: property.label(),
            identifier: matches!(&property, Property::Field { name } if is_identifier(name)),
            value: words(&new),
            other: row.alike.as_deref().map(words).unwrap_or_default(),
        }
    };
    // The card's head has the type, which matters here only beside another's.
    let kind = row.alike.as_ref().map(|_| Property::ItemType);
    let fields = kind.into_iter().chain(pane_order(schema, new.item_type())).map(field);
    let collection = |key| wording.readable(&Property::collection(key), &Value::Present);
    NewItemView {
        fields: fields.filter(|it| !it.value.is_empty() || !it.other.is_empty()).collect(),
        tags: new.tags().map(str::to_owned).collect(),
        collections: new.collections().map(collection).collect(),
        like: row.alike.as_ref().map(|like| LikeView {
            item: like.id.and(like.target.reference()).map(ToString::to_string),
        }),
    }
}

/// The title, the creators, and then the other fields.
pub fn pane_order<'a>(
    schema: &'a Schema,
    item_type: &str,
) -> impl Iterator<Item = Property> + use<'a> {
    let mut fields = schema.fields(item_type).map(Property::field);
    fields.next().into_iter().chain([Property::Creators]).chain(fields)
}

/// All names in a row, with each role but the usual one.
pub fn byline(all: &[Creator], usual_role: Option<&str>, wording: Wording) -> String {
    let name = |it: &Creator| match Some(it.creator_type.as_str()) == usual_role {
        true => it.listed_name(),
        false => (wording.render)(&text!(
            "part-remarked",
            label = it.listed_name(),
            remark = label(&it.creator_type)
        )),
    };
    all.iter().map(name).collect::<Vec<_>>().join("; ")
}
