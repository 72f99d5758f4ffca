//! Zotero's item schema: which fields and creators' roles each type has.

use std::sync::{Arc, LazyLock};

use crate::maps::IndexMap;
use serde::Deserialize;

/// It is read from the shape of Zotero's `schema.json`.
#[derive(Debug, PartialEq, Deserialize)]
#[serde(from = "Listed")]
pub struct Schema(IndexMap<String, ItemType>);

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Listed {
    item_types: Vec<ItemType>,
}

#[derive(Debug, PartialEq, Deserialize)]
#[serde(rename_all = "camelCase")]
struct ItemType {
    item_type: String,
    fields: Vec<Field>,
    creator_types: Vec<Role>,
}

#[derive(Debug, PartialEq, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Field {
    field: String,
    base_field: Option<String>,
}

#[derive(Debug, PartialEq, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Role {
    creator_type: String,
    #[serde(default)]
    primary: bool,
}

impl From<Listed> for Schema {
    fn from(listed: Listed) -> Self {
        Self(listed.item_types.into_iter().map(|it| (it.item_type.clone(), it)).collect())
    }
}

impl Schema {
    pub fn built_in() -> &'static Arc<Self> {
        static SCHEMA: LazyLock<Arc<Schema>> = LazyLock::new(|| {
            let lines = include_str!("item-types.txt").lines().filter(|it| !it.starts_with('#'));
            Arc::new(Listed { item_types: lines.map(ItemType::from_line).collect() }.into())
        });
        &SCHEMA
    }

    pub fn has_type(&self, item_type: &str) -> bool {
        self.0.contains_key(item_type)
    }

    /// The types of papers, books and the like: all but notes, attachments and annotations.
    pub fn regular_types(&self) -> impl Iterator<Item = &str> {
        self.0.keys().map(String::as_str).filter(|name| is_regular(name))
    }

    fn entries(&self, item_type: &str) -> impl Iterator<Item = &Field> + use<'_> {
        self.0.get(item_type).into_iter().flat_map(|it| &it.fields)
    }

    /// In the order of Zotero's item pane.
    pub fn fields(&self, item_type: &str) -> impl Iterator<Item = &str> + use<'_> {
        self.entries(item_type).map(|it| it.field.as_str())
    }

    /// The field that `name`, an own or a base name, stands for on this type.
    pub fn own_name(&self, item_type: &str, name: &str) -> Option<&str> {
        let is_it = |it: &&Field| it.field == name || it.base_field.as_deref() == Some(name);
        self.entries(item_type).find(is_it).map(|it| it.field.as_str())
    }

    /// The name that a field shares with its likes on other types.
    pub fn base_name<'a>(&'a self, item_type: &str, field: &'a str) -> &'a str {
        let own = self.entries(item_type).find(|it| it.field == field);
        own.and_then(|it| it.base_field.as_deref()).unwrap_or(field)
    }

    pub fn roles(&self, item_type: &str) -> impl Iterator<Item = &str> + use<'_> {
        let roles = self.0.get(item_type).into_iter().flat_map(|it| &it.creator_types);
        roles.map(|it| it.creator_type.as_str())
    }

    pub fn primary_role(&self, item_type: &str) -> Option<&str> {
        let roles = &self.0.get(item_type)?.creator_types;
        roles.iter().find(|it| it.primary).map(|it| it.creator_type.as_str())
    }
}

impl ItemType {
    fn from_line(line: &str) -> Self {
        let mut columns = line.split('|').map(str::split_whitespace);
        let mut column = || columns.next().into_iter().flatten();
        let field = |word: &str| {
            let (own, base) =
                word.split_once('=').map_or((word, None), |(own, base)| (own, Some(base)));
            Field { field: own.into(), base_field: base.map(Into::into) }
        };
        let role = |(at, name): (usize, &str)| Role { creator_type: name.into(), primary: at == 0 };
        Self {
            item_type: column().collect(),
            fields: column().map(field).collect(),
            creator_types: column().enumerate().map(role).collect(),
        }
    }
}

pub fn is_regular(item_type: &str) -> bool {
    !matches!(item_type, "" | "note" | "attachment" | "annotation")
}

/// What Zotero keeps about an item by itself.
pub fn is_bookkeeping(field: &str) -> bool {
    matches!(field, "dateAdded" | "dateModified" | "charset" | "lastRead" | "md5" | "mtime")
}

/// Whether one wrong character matters more than the words.
pub fn is_identifier(field: &str) -> bool {
    matches!(
        field,
        "DOI"
            | "ISBN"
            | "ISSN"
            | "PMID"
            | "PMCID"
            | "url"
            | "archiveID"
            | "callNumber"
            | "citationKey"
    )
}

pub fn is_multiline(field: &str) -> bool {
    matches!(field, "abstractNote" | "extra" | "annotationComment")
}

pub fn is_date(field: &str) -> bool {
    matches!(field, "date" | "dateDecided" | "dateEnacted" | "issueDate" | "filingDate")
}
