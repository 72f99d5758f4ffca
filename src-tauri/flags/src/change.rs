//! A row as the rules see it, and what is known of the library around it.

use carrel_common::{Text, api::RowStatus, text};
use carrel_model::{
    Card, Edit, Object, Property, Proposal, Row, Schema, Snapshot, Target, Value, maps::HashMap,
    words::shorten,
};

/// Any of it may be missing. The rules then go by the rows alone.
#[derive(Debug, Default)]
pub struct Surroundings {
    /// The job's own items and some others, before the job.
    pub items: Snapshot,
    /// How many items have each tag.
    pub tags: HashMap<String, usize>,
}

impl Surroundings {
    pub(crate) fn papers(&self) -> impl Iterator<Item = &Object> {
        self.items.objects().map(|it| &**it).filter(|it| it.is_regular() && !it.is_trashed())
    }
}

/// An open row that sets a value of an item.
#[derive(Clone, Copy)]
pub(crate) struct Change<'a> {
    pub id: usize,
    pub row: &'a Row,
    pub card: &'a Card,
    pub target: &'a Target,
    pub item: Option<&'a Object>,
    pub property: &'a Property,
    /// A field's base name, or else the kind of value. The changes that share it are siblings.
    pub slot: &'a str,
    /// Absent where it cannot be read.
    pub old: &'a Value,
    pub new: &'a Value,
}

impl<'a> Change<'a> {
    pub fn of(proposal: &'a Proposal, id: usize, around: &'a Surroundings) -> Option<Self> {
        let row = &*proposal.rows[id];
        let card = proposal.card(row);
        let target = card.target.as_ref().filter(|it| it.item().is_some())?;
        let (Edit::Set { property, value }, RowStatus::Open) = (&row.edit, row.status) else {
            return None;
        };
        let slot = match property {
            Property::Field { name } => Schema::built_in().base_name(&card.item_type, name),
            Property::Tag { .. } => "tag",
            Property::Collection { .. } => "collection",
            Property::Creators => "creators",
            Property::Trash => "trash",
            _ => "other",
        };
        let (item, old) = (around.items.find(target).map(|it| &**it), row.before.known());
        let old = old.unwrap_or(&Value::Absent);
        Some(Self { id, row, card, target, item, property, slot, old, new: value })
    }

    /// Another field of its item, before the job.
    pub fn field(&self, name: &str) -> &'a str {
        self.item.map_or("", |it| it.field(name))
    }
}

/// Such as “Peat and water” (ARTBAS22).
pub(crate) fn mention(title: &str, target: &Target) -> Text {
    text!("flag-item", title = shorten(title), key = target.key())
}
