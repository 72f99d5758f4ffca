//! The names by which a read asks for a value of an item.

use carrel_model::{Object, Property, Reading, Schema, Value, words::nearest};
use indexmap::IndexSet;

/// Beside the schema's fields.
const OTHERS: &str = "key libraryId itemType creators tags collections relations parentItem \
    deleted note year citation dateAdded dateModified linkMode contentType charset filename path \
    annotationType annotationText annotationComment annotationColor annotationPageLabel \
    annotationSortIndex annotationPosition";

/// What an item can lack, beside a field.
pub const PARTS: [&str; 7] =
    ["creators", "tags", "collections", "notes", "attachments", "pdf", "parentItem"];

pub struct Names<'a>(IndexSet<&'a str>);

impl<'a> Names<'a> {
    pub fn of_values(schema: &'a Schema) -> Self {
        Self::with(schema, OTHERS.split_whitespace())
    }

    /// The schema's fields under their own and their base names, and `others`.
    pub fn with(schema: &'a Schema, others: impl IntoIterator<Item = &'a str>) -> Self {
        let of_type =
            |kind| schema.fields(kind).flat_map(move |it| [it, schema.base_name(kind, it)]);
        Self(schema.regular_types().flat_map(of_type).chain(others).collect())
    }

    pub fn of_types(schema: &'a Schema) -> Self {
        Self(schema.regular_types().chain(["note", "attachment", "annotation"]).collect())
    }

    /// The name as Zotero spells it. Where there is none, `problems` says so of the input `place`.
    pub fn spell(&self, place: &str, given: &str, problems: &mut Vec<String>) -> Option<String> {
        if let Some(name) = self.0.iter().find(|name| name.eq_ignore_ascii_case(given)) {
            return Some((*name).to_owned());
        }
        let meant = match given.to_lowercase().as_str() {
            "author" | "authors" => "creators",
            "journal" | "venue" => "publicationTitle",
            "article" => "journalArticle",
            "year" => "date",
            _ => given,
        };
        let near = match meant {
            "pdf" | "attachments" | "notes" | "children" if self.0.contains("citation") => {
                Some(" library.get lists notes and attachments with children: true.".to_owned())
            }
            _ => nearest(meant, self.0.iter().copied()).map(|it| format!(" Did you mean {it}?")),
        };
        problems.push(format!("{place} cannot take “{given:.60}”.{}", near.unwrap_or_default()));
        None
    }
}

/// A field by its own or its base name.
pub fn reading<'a>(item: &'a Object, name: &str) -> &'a Reading {
    let own = Schema::built_in().own_name(item.item_type(), name).unwrap_or(name);
    item.get(&Property::field(own))
}

/// A value as text to compare, with dates from the year down. `None` where the host hides it.
pub fn comparable(item: &Object, name: &str) -> Option<String> {
    Some(match name {
        "key" => item.target.key().to_owned(),
        "year" => item.year().to_owned(),
        "title" => item.title.clone(),
        "itemType" => item.item_type().to_owned(),
        "tags" => item.tags().collect::<Vec<_>>().join("\n"),
        "citationKey" if item.complete.fields => item.citation_keys().take(1).collect(),
        "creators" => {
            let all = item.get(&Property::Creators).known().map_or(&[][..], Value::as_creators);
            let listed = all.iter().map(|it| it.listed_name());
            listed.chain(item.creator_names()).collect::<Vec<_>>().join("\n")
        }
        _ => match reading(item, name) {
            Reading::Unreadable => return None,
            Reading::Known(Value::Date { text, parsed: None }) => format!("{} {text}", item.year()),
            Reading::Known(value) => value.stored(),
            Reading::Cut(text) => text.clone(),
        },
    })
}
