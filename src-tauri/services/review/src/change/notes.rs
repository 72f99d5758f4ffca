//! Notes, as HTML or Markdown, and the data that Zotero Agents keeps in them.

use carrel_common::{Error, Result, text};
use carrel_hosts::Kind;
use carrel_model::{PayloadKind, Property, Reading, Value, words::quote};
use carrel_prose::markdown::{self, UnknownPlaceholder};
use serde_json::Value as Json;

use super::{
    input::{Input, unquoted},
    items::Placement,
    step::{Context, Step, accepted, step, wanting},
    tags::{TAGGED, new_names},
};
use crate::job::Job;

const NOTE: &[&str] = &["note", "target", "noteRef", "item"];

struct Content {
    text: String,
    format: Format,
}

#[derive(PartialEq)]
enum Format {
    /// HTML if it starts as that does, and else Markdown.
    Either,
    Markdown,
}

impl Content {
    fn parse(input: &mut Input, context: &mut Context) -> Result<Self> {
        let is_markdown = input.has("markdown");
        let (text, format) = match input.require(&["content", "markdown", "html"])? {
            nested @ Json::Object(_) => {
                let mut nested = Input::new(nested, r#"Write "markdown": "…"."#)?;
                let parts = (nested.text(&["value"])?, nested.optional_text(&["format"])?);
                nested.finish().map(|()| parts)?
            }
            Json::String(text) => (text, input.optional_text(&["format"])?),
            Json::Number(number) => (number.to_string(), None),
            _ => return Err(input.refuse("content must be text.".into())),
        };
        let format = match format.as_deref().map(str::trim) {
            Some("markdown" | "md") => Format::Markdown,
            None | Some("html" | "text") => {
                if is_markdown {
                    Format::Markdown
                } else {
                    Format::Either
                }
            }
            Some(other) => {
                return Err(input
                    .refuse(format!("The format {} is neither html nor markdown.", quote(other))));
            }
        };
        accepted(&Property::Note, &text)?;
        context.reserve(1, text.len())?;
        Ok(Self { text, format })
    }

    fn is_markdown(&self) -> bool {
        self.format == Format::Markdown || !markdown::is_html(&self.text)
    }

    fn replacing(&self, old: &str) -> Result<Value> {
        stored(if self.is_markdown() {
            markdown::to_html(&self.text, old)
        } else {
            Ok(markdown::keep_text(&self.text))
        })
    }

    fn after(&self, old: &str) -> Result<Value> {
        stored(match self.is_markdown() {
            true => markdown::append_markdown(old, &self.text),
            false => Ok(markdown::append(old, &markdown::keep_text(&self.text))),
        })
    }
}

fn stored(html: std::result::Result<String, UnknownPlaceholder>) -> Result<Value> {
    let html = html.map_err(|UnknownPlaceholder { placeholder }| {
        let message = text!("review-note-no-citation-image", placeholder = quote(&placeholder));
        Error::invalid("unknown_placeholder", message, text!("review-keep-each-placeholder-read"))
    })?;
    accepted(&Property::Note, &html)
}

/// Text that the researcher has typed in place of a note.
pub fn typed_over(typed: &str, old: &str) -> Result<Value> {
    Content { text: typed.to_owned(), format: Format::Either }.replacing(old)
}

pub fn create(input: &mut Input, change: &Json, context: &mut Context) -> Result<Step> {
    let placement = Placement::parse_wanting(input, Kind::Item, context, &wanting(Property::Note))?;
    if placement.parent.is_none() && change["operation"] == "note.createChild" {
        return Err(input
            .refuse("parent is missing. A note that stands alone is made by note.create.".into()));
    }
    let (content, alias) = (Content::parse(input, context)?, input.optional_text(&["as"])?);
    let tags = new_names(input.optional_list(&["tags", "initialTags"])?)?;
    let html = content.replacing("")?;
    step(move |job| {
        let (library, mut values) = placement.resolve(job)?;
        values.extend([(Property::ItemType, Value::text("note")), (Property::Note, html)]);
        values.extend(tags.into_iter().map(|name| (Property::tag(name), TAGGED)));
        job.create(Job::draft(Kind::Item, library, values), alias.as_deref(), None).map(drop)
    })
}

pub fn update(input: &mut Input, change: &Json, context: &mut Context) -> Result<Step> {
    let note = input.reference(Kind::Item, NOTE, &mut context.needs, &wanting(Property::Note))?;
    let (content, appends) =
        (Content::parse(input, context)?, change["operation"] == "note.append");
    step(move |job| {
        let note = job.live(&note)?;
        match note.get(&Property::Note) {
            old if !appends || !note.is_note() => {
                job.set(&note.target, Property::Note, content.replacing(old.as_str())?)
            }
            // What a note ends in already is a repeat.
            Reading::Known(old)
                if ends_in(old.as_str(), &content)?
                    && job.row_about(&note.target, &Property::Note).is_none() =>
            {
                job.already_so(&note.target, Property::Note)
            }
            Reading::Known(old) => {
                job.amend(&note.target, Property::Note, content.after(old.as_str())?)
            }
            _ => Err(carrel_hosts::needs_bridge(text!("review-add-note-shows-only"))),
        }
    })
}

fn ends_in(old: &str, content: &Content) -> Result<bool> {
    let (old_text, longer) =
        (markdown::from_html(old), markdown::from_html(content.after(old)?.as_str()));
    let added =
        longer.strip_prefix(old_text.trim_end()).map(str::trim).filter(|added| !added.is_empty());
    Ok(added.is_some_and(|added| {
        old_text
            .trim_end()
            .strip_suffix(added)
            .is_some_and(|rest| rest.is_empty() || rest.ends_with("\n\n"))
    }))
}

pub fn store_payload(input: &mut Input, change: &Json, context: &mut Context) -> Result<Step> {
    let (property, value) = if change["operation"] == "notes.upsertPayload" {
        let mut inner = input.object("payload")?;
        if inner.take(&["schemaVersion"])?.is_some_and(|version| version != "1") {
            return Err(carrel_hosts::needs_plugin());
        }
        let parsed = payload(&inner.require(&["value"])?, "format", &mut inner)?;
        inner.finish().map(|()| parsed)?
    } else {
        payload(&input.require(&["payload", "content"])?, "payloadFormat", input)?
    };
    let note = input.reference(Kind::Item, NOTE, &mut context.needs, &wanting(property.clone()))?;
    context.reserve(1, value.as_str().len())?;
    step(move |job| {
        let (note, mut value) = (job.live(&note)?, value);
        // The host would reset a kind that the caller left out.
        if let (Value::Payload { kind, .. }, Some(Value::Payload { kind: old, .. })) =
            (&mut value, note.get(&property).known())
            && kind.note_kind.is_empty()
        {
            kind.note_kind.clone_from(&old.note_kind);
        }
        job.set(&note.target, property, value)
    })
}

fn payload(value: &Json, format_key: &'static str, input: &mut Input) -> Result<(Property, Value)> {
    let payload_type = input.text(&["payloadType"])?.trim().to_owned();
    let allowed = |c: char| c.is_ascii_lowercase() || c.is_ascii_digit() || "._-".contains(c);
    if !payload_type.starts_with(char::is_alphanumeric)
        || !payload_type.chars().all(allowed)
        || payload_type.len() > 120
    {
        return Err(input.refuse(
            "payloadType takes up to 120 lower-case letters, digits, dots and dashes.".into(),
        ));
    }
    let implied = if payload_type.ends_with("-markdown") { "markdown" } else { "json" };
    let format =
        input.optional_text(&[format_key])?.unwrap_or(implied.to_owned()).trim().to_lowercase();
    let text = match (format.as_str(), value.get("content").unwrap_or(value).as_str()) {
        ("json", _) => format!("{:#}", unquoted(value.clone())),
        ("markdown" | "text", Some(text)) if !text.is_empty() => text.to_owned(),
        _ => {
            return Err(
                input.refuse("A payload is json, or else markdown or text given as text.".into())
            );
        }
    };
    let note_kind = input.limited_text("noteKind", 80)?.unwrap_or_default();
    Ok((
        Property::Payload { payload_type },
        Value::Payload { kind: PayloadKind { note_kind, format }, text },
    ))
}
