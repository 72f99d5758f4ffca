//! Which values an item's type can hold.

use crate::{
    Object, Property, Schema, Value,
    schema::{is_bookkeeping, is_regular},
};

impl Schema {
    /// Whether a regular item of this type can hold the value.
    pub fn fits(&self, item_type: &str, property: &Property, value: &Value) -> bool {
        match (property, value) {
            _ if *value == Value::Absent || !is_regular(item_type) || !self.has_type(item_type) => {
                true
            }
            (Property::Field { name }, _) => {
                is_bookkeeping(name) || self.fields(item_type).any(|field| field == name)
            }
            (_, Value::Creators(all)) => {
                all.iter().all(|it| self.roles(item_type).any(|role| role == it.creator_type))
            }
            _ => true,
        }
    }

    /// The item's values that its type cannot hold.
    pub fn misfits<'a>(&'a self, item: &'a Object) -> impl Iterator<Item = &'a Property> {
        let misfits =
            item.known().filter(|(property, value)| !self.fits(item.item_type(), property, value));
        misfits.map(|(property, _)| property)
    }
}
