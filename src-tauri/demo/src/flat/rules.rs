//! What several mutations require of fields, tags and a collection's members.

use serde_json::Value;

use super::limit;
use crate::fault::Save;
use crate::js::{self, Thrown};
use crate::library::schema;
use crate::zotero::Zotero;

pub fn require_field(item_type: &str, name: &str) -> Result<(), Thrown> {
    match schema::own_name(item_type, name) {
        Some(_) => Ok(()),
        None if schema::is_field(name) => Err(format!("Invalid field for item type: {name}")),
        None => Err(format!("Invalid field: {name}")),
    }
}

pub fn tag_list(tags: &Value) -> Result<Vec<String>, Thrown> {
    let entries = tags.as_array().filter(|tags| !tags.is_empty());
    let entries = entries.ok_or("tags must be a non-empty array")?;
    if entries.len() > limit::TAGS {
        return Err(format!("tags cannot exceed {} entries", limit::TAGS));
    }
    let mut tags = Vec::new();
    for tag in entries.iter().map(|entry| js::text(entry, limit::TAG)) {
        if tag.is_empty() {
            return Err("tags must contain only non-empty strings".to_owned());
        }
        if !tags.contains(&tag) {
            tags.push(tag);
        }
    }
    Ok(tags)
}

/// Only the database notices a child item or another library's item, and its error is passed on.
pub fn add_member(zotero: &mut Zotero, collection: u64, id: u64, save: Save) -> Result<(), Thrown> {
    let item = zotero.item(id)?;
    let home = zotero.library.collection_by_id(collection).map(|found| found.library_id);
    let constraint = match item.parent {
        _ if home != Some(item.library_id) => "libraryID",
        Some(_) => "itemID_parentItemID",
        None => return zotero.edit(id, save, |item| _ = item.collections.insert(collection)),
    };
    let order =
        zotero.library.items().filter(|item| item.collections.contains(&collection)).count();
    let violation = format!(
        "insert on table \"collectionItems\" violates foreign key constraint \
         \"fki_collectionItems_{constraint}\""
    );
    Err(format!(
        "Error: Error(s) encountered during statement execution: {violation} [QUERY: INSERT OR \
         IGNORE INTO collectionItems (collectionID, itemID, orderIndex) VALUES (?, ?, ?)] \
         [PARAMS: {collection}, {id}, {order}] [ERROR: {violation}]"
    ))
}
