//! New attachments: an uploaded file, or a link.

use carrel_common::{Error, Result};
use carrel_evidence::safe_file_name;
use carrel_hosts::Kind;
use carrel_model::{Draft, Property, Upload, Value};
use serde_json::Value as Json;

use super::{
    input::Input,
    items::Placement,
    step::{Context, Step, accepted, step, wanting},
};
use crate::job::Job;

enum Source {
    File(Upload),
    Link(String),
}

pub fn attach(input: &mut Input, change: &Json, context: &mut Context) -> Result<Step> {
    let placement = Placement::parse_wanting(input, Kind::Item, context, &wanting(Property::File))?;
    if placement.parent.is_none() && change["operation"] == "item.attachFile" {
        return Err(input.refuse("item is missing.".into()));
    }
    let alias = input.optional_text(&["as"])?;
    // v2-B spreads over two objects what the others have side by side.
    let mut parts = [
        input.has("source").then(|| input.object("source")).transpose()?,
        input.has("metadata").then(|| input.object("metadata")).transpose()?,
    ];
    let mut text = |names: &[&'static str]| -> Result<Option<String>> {
        let mut found = input.optional_text(names)?;
        for part in parts.iter_mut().flatten() {
            found = found.or(part.optional_text(names)?);
        }
        Ok(found.filter(|text| !text.trim().is_empty()))
    };
    let (title, file_name) = (text(&["displayName", "title"])?, text(&["targetFilename"])?);
    let (content_type, url, _kind) = (text(&["contentType"])?, text(&["url"])?, text(&["kind"])?);
    let source = match (text(&["fileId"])?, url) {
        (Some(id), None) => {
            let file = (context.uploads)(&id)?;
            Source::File(Upload {
                name: file_name.unwrap_or(file.name),
                content_type: content_type.unwrap_or(file.content_type),
                ..file
            })
        }
        (None, Some(url)) => Source::Link(url),
        _ => {
            return Err(input.refuse("Give either a file, by its path or fileId, or a url.".into()));
        }
    };
    parts.into_iter().flatten().try_for_each(Input::finish)?;
    context.reserve(1, 0)?;
    step(move |job| {
        let (library, values) = placement.resolve(job)?;
        let draft = match source {
            Source::File(file) => stored_file(library, values, title, file)?,
            Source::Link(url) => link(library, values, title.as_deref().unwrap_or(&url), &url)?,
        };
        job.create(draft, alias.as_deref(), None).map(drop)
    })
}

fn attachment(
    library: u32,
    mut values: Vec<(Property, Value)>,
    fields: &[(&str, &str)],
) -> Result<Draft> {
    values.push((Property::ItemType, Value::text("attachment")));
    for (name, text) in fields {
        values.push((Property::field(*name), accepted(&Property::field(*name), text)?));
    }
    Ok(Job::draft(Kind::Item, library, values))
}

fn stored_file(
    library: u32,
    values: Vec<(Property, Value)>,
    title: Option<String>,
    file: Upload,
) -> Result<Draft> {
    let (title, name) = (title.unwrap_or(file.name.clone()), safe_file_name(&file.name));
    let fields = [
        ("title", &*title),
        ("filename", &name),
        ("contentType", &file.content_type),
        ("linkMode", "imported_file"),
    ];
    Ok(Draft { file: Some(file.clone()), ..attachment(library, values, &fields)? })
}

pub fn link(library: u32, values: Vec<(Property, Value)>, title: &str, url: &str) -> Result<Draft> {
    if !["http://", "https://"].iter().any(|scheme| url.trim().starts_with(scheme)) {
        return Err(Error::invalid(
            "invalid_change",
            "A link must start with http:// or https://.",
            "Attach a file by its path.",
        ));
    }
    attachment(library, values, &[("title", title), ("url", url), ("linkMode", "linked_url")])
}
