//! Which fields each item type has, and which base field each of them stands for.

use std::collections::HashMap;
use std::sync::LazyLock;

pub const VERSION: u32 = 44;

const EVERY_REGULAR_TYPE: &str =
    "abstractNote accessDate citationKey DOI extra rights shortTitle url";

struct ItemType {
    /// From a field's own or base name to its own name.
    fields: HashMap<&'static str, &'static str>,
    own_names: Vec<&'static str>,
    /// Creator types, the usual one first.
    roles: Vec<&'static str>,
}

struct Schema {
    types: HashMap<&'static str, ItemType>,
    /// From any field name to its base name.
    bases: HashMap<&'static str, &'static str>,
}

static SCHEMA: LazyLock<Schema> = LazyLock::new(|| {
    let mut schema = Schema { types: HashMap::new(), bases: HashMap::new() };
    for line in include_str!("item-types.txt").lines().filter(|line| !line.starts_with('#')) {
        let columns: Vec<_> = line.split(" | ").collect();
        let fields = columns[1].split(' ').chain(EVERY_REGULAR_TYPE.split(' '));
        schema.add(columns[0], fields, columns[2].split(' ').collect());
    }
    schema.add("attachment", ["title", "accessDate", "url"].into_iter(), Vec::new());
    schema
});

impl Schema {
    fn add(
        &mut self,
        item_type: &'static str,
        names: impl Iterator<Item = &'static str>,
        roles: Vec<&'static str>,
    ) {
        let (mut fields, mut own_names) = (HashMap::new(), Vec::new());
        for name in names {
            let (own, base) = name.split_once('=').unwrap_or((name, name));
            fields.extend([(own, own), (base, own)]);
            own_names.push(own);
            self.bases.entry(base).or_insert(base);
            self.bases.entry(own).or_insert(base);
        }
        self.types.insert(item_type, ItemType { fields, own_names, roles });
    }
}

/// Every item type, in alphabetical order.
pub fn item_types() -> Vec<&'static str> {
    let mut types: Vec<_> = SCHEMA.types.keys().copied().chain(["annotation", "note"]).collect();
    types.sort_unstable();
    types
}

/// A type's fields under its own names.
pub fn fields(item_type: &str) -> &'static [&'static str] {
    SCHEMA.types.get(item_type).map_or(&[], |found| &found.own_names)
}

pub fn is_field(name: &str) -> bool {
    SCHEMA.bases.contains_key(name)
}

/// What `item_type` calls the field, or `None` if it has no such field.
pub fn own_name(item_type: &str, name: &str) -> Option<&'static str> {
    SCHEMA.types.get(item_type)?.fields.get(name).copied()
}

pub fn base_name(name: &str) -> &str {
    SCHEMA.bases.get(name).copied().unwrap_or(name)
}

/// Empty for anything but a regular item type.
pub fn roles(item_type: &str) -> &'static [&'static str] {
    SCHEMA.types.get(item_type).map_or(&[], |found| &found.roles)
}
