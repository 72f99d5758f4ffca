//! Reads a proposal: Bridge mutations in any dialect's spelling become one wish per row.

mod input;
mod newest;
mod older;

use carrel_common::{
    Category, Error, Result,
    catalog::{self, Effect, Route},
};
use serde_json::Value;

use self::input::Input;
use super::Slot;
use crate::bridge::{Lookup, Paper};

pub const MAX_ROWS: usize = 50_000;
/// One short change can give a long value to many items, or be indented to many times its size.
const MAX_VALUE_BYTES: usize = 32 << 20;
const MAX_TITLE: usize = 300;
const MAX_REASON: usize = 10_000;
/// Far longer than any that Zotero has.
const MAX_FIELD_NAME: usize = 60;
const EXAMPLE: &str = r#"Write {"title": "…", "changes": [{"operation": "item.addTags", "items": ["ABCD2345"], "tags": ["checked"]}]}."#;

#[derive(Debug, Default)]
pub struct Request {
    pub title: Option<String>,
    pub reason: Option<String>,
    pub operation_id: Option<String>,
    pub wishes: Vec<Wish>,
}

/// A row before the host has been asked about it.
#[derive(Debug, Clone)]
pub struct Wish {
    /// Which of the proposal's changes it comes from, counting from 1.
    pub change: usize,
    pub item: Option<Lookup>,
    pub want: Want,
}

#[derive(Debug, Clone)]
pub enum Want {
    Value(Slot, String),
    Membership {
        collection: Lookup,
        member: bool,
    },
    Ingest {
        paper: Box<Paper>,
        collection: Option<Lookup>,
    },
    Attach {
        file_id: String,
        name: Option<String>,
        content_type: Option<String>,
    },
    /// A v2-B mutation that has no rows, and is shown by its dry run.
    Native {
        operation: &'static str,
        input: Value,
    },
}

pub fn parse(proposal: &Value) -> Result<Request> {
    let proposal = match with_whole_numbers(proposal) {
        changes @ Value::Array(_) => Value::from_iter([("changes", changes)]),
        proposal => proposal,
    };
    let mut input = Input::new(&proposal, EXAMPLE)?;
    let mut request = Request {
        title: input.limited_text("title", MAX_TITLE)?,
        reason: input.limited_text("reason", MAX_REASON)?,
        operation_id: input.limited_text("operationId", 200)?,
        wishes: Vec::new(),
    };
    let bare = input.has("operation");
    let changes = if bare {
        vec![input.rest()]
    } else {
        let changes = input.list(&["changes"])?;
        input.finish()?;
        changes
    };
    let mut wishes = Wishes { change: 0, bytes: 0, all: &mut request.wishes };
    for (index, change) in changes.iter().enumerate() {
        wishes.change = index + 1;
        parse_change(change, &mut wishes)
            .map_err(|error| error.at(format!("Change {}", index + 1)))?;
    }
    Ok(request)
}

/// Data frames write 2019 as `2019.0`. To a host the two are one number, and so they are here.
fn with_whole_numbers(value: &Value) -> Value {
    match value {
        Value::Number(number) => {
            let whole = number.to_string().strip_suffix(".0").and_then(|it| it.parse::<i64>().ok());
            whole.map_or_else(|| value.clone(), Value::from)
        }
        Value::Array(all) => all.iter().map(with_whole_numbers).collect(),
        Value::Object(all) => all.iter().map(|(name, it)| (name, with_whole_numbers(it))).collect(),
        other => other.clone(),
    }
}

fn parse_change(change: &Value, wishes: &mut Wishes) -> Result<()> {
    let mut input = Input::new(change, EXAMPLE)?;
    let name = input.text(&["operation"])?;
    if input.take(&["dryRun"])?.is_some_and(|dry| dry != false) {
        return Err(Error::invalid(
            "dry_run_proposed",
            "A dry run is not a change.",
            "Leave dryRun out, or call mutation.preview.",
        ));
    }
    input.take(&["operationId"])?;
    let before = wishes.all.len();
    let operation = catalog::find(&name)?;
    if operation.effect == Effect::Refused {
        return Err(permanent_removal(operation.name));
    }
    if operation.route != Route::Mutation {
        let hint = format!("Use `carrel call {}`.", operation.name);
        return Err(Error::invalid(
            "not_a_mutation",
            format!("{} does not change the library.", operation.name),
            hint,
        ));
    }
    input.explain(format!("For example: {}", operation.example));
    let whole = input.clone().rest();
    if !older::parse(operation.name, &mut input, wishes)?
        && !newest::parse(operation.name, &mut input, wishes)?
    {
        wishes.all.truncate(before);
        return wishes.push(None, Want::Native { operation: operation.name, input: whole });
    }
    input.finish()?;
    if wishes.all.len() == before {
        return Err(Error::invalid(
            "empty_change",
            format!("This {} asks for nothing.", operation.name),
            format!("For example: {}", operation.example),
        ));
    }
    Ok(())
}

pub fn permanent_removal(operation: &str) -> Error {
    Error::new(
        Category::Permission,
        "permanent_removal_refused",
        format!("{operation} deletes for good, which Carrel never sends."),
        "Move items to the trash with trash.setItemsState instead. Remove a collection in Zotero itself.",
    )
}

/// Collects the wishes, within a proposal's limits.
struct Wishes<'a> {
    change: usize,
    bytes: usize,
    all: &'a mut Vec<Wish>,
}

impl Wishes<'_> {
    fn push(&mut self, item: Option<&Lookup>, want: Want) -> Result<()> {
        if self.all.len() == MAX_ROWS {
            return Err(Error::invalid(
                "too_many_rows",
                format!("A proposal holds {MAX_ROWS} rows at most."),
                "Split the job into several proposals.",
            ));
        }
        if let Want::Value(_, value) = &want {
            self.bytes += value.len();
        }
        if self.bytes > MAX_VALUE_BYTES {
            return Err(Error::invalid(
                "too_much_text",
                format!(
                    "The new values of a proposal come to {} MiB at most.",
                    MAX_VALUE_BYTES >> 20
                ),
                "Split the job into several proposals.",
            ));
        }
        self.all.push(Wish { change: self.change, item: item.cloned(), want });
        Ok(())
    }

    fn text(&mut self, item: Option<&Lookup>, slot: Slot, text: &str) -> Result<()> {
        let value = slot.accept(text)?;
        self.push(item, Want::Value(slot, value))
    }

    fn fields(&mut self, item: &Lookup, fields: &Value) -> Result<()> {
        let refuse = |message: String, hint: &str| Error::invalid("invalid_field", message, hint);
        let fields = fields.as_object().ok_or_else(|| {
            refuse("fields must be an object.".into(), r#"Write {"title": "…"}."#)
        })?;
        for (name, value) in fields {
            let name = match name.trim() {
                "doi" => "DOI",
                "isbn" => "ISBN",
                "issn" => "ISSN",
                "URL" => "url",
                name if name.is_empty() || name.len() > MAX_FIELD_NAME => {
                    let message = format!("{} is not a field.", crate::words::quote(name));
                    return Err(refuse(message, r#"Write {"title": "…"}."#));
                }
                name => name,
            };
            let instead = match name {
                "collections" => Some("Use collection.addItems or collection.removeItems."),
                "year" => Some("Use date."),
                "abstract" => Some("Use abstractNote."),
                "journal" | "publication" => Some("Use publicationTitle."),
                "tags" => Some("Use item.addTags or item.removeTags."),
                "creators" | "author" | "authors" => {
                    Some("Use patch.creators of item.updateMetadata, on a host that has it.")
                }
                "itemType" => Some(
                    "Use item.changeType, on a host that has it, or change the type in Zotero.",
                ),
                _ => None,
            };
            if let Some(instead) = instead {
                return Err(refuse(format!("{name} is not a field."), instead));
            }
            let text = match value {
                Value::String(text) => text.clone(),
                Value::Number(number) => number.to_string(),
                Value::Null | Value::Bool(false) => String::new(),
                _ => {
                    return Err(refuse(
                        format!("The value of {name} is not text."),
                        "Give text, or null to clear the field.",
                    ));
                }
            };
            self.text(Some(item), Slot::Field { name: name.to_owned() }, &text)?;
        }
        Ok(())
    }

    fn tags(&mut self, items: &[Lookup], tags: &[Value], add: bool) -> Result<()> {
        let mut names = Vec::new();
        for tag in tags {
            let text = match tag.get("tag").unwrap_or(tag) {
                Value::String(text) => text.clone(),
                Value::Number(number) => number.to_string(),
                _ => {
                    return Err(Error::invalid(
                        "invalid_tag",
                        "A tag must be text.",
                        r#"Write "tags": ["soil", "to read"]."#,
                    ));
                }
            };
            names.push(Slot::Tag { name: String::new(), automatic: false }.accept(&text)?);
        }
        for item in items {
            for name in names.iter().cloned() {
                let value = if add { name.clone() } else { String::new() };
                self.push(Some(item), Want::Value(Slot::Tag { name, automatic: false }, value))?;
            }
        }
        Ok(())
    }

    fn members(&mut self, collection: &Lookup, items: &[Lookup], member: bool) -> Result<()> {
        items.iter().try_for_each(|item| {
            self.push(Some(item), Want::Membership { collection: collection.clone(), member })
        })
    }
}
