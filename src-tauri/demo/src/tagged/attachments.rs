//! Creating an attachment and changing its metadata or its file.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::{Value, json};

use super::input::{self, Placement, Ref};
use super::shapes;
use super::transaction::{self, Plan, Setback, Transaction};
use crate::http::Failure;
use crate::zotero::Zotero;
use crate::{Item, contract, files, js};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Create {
    placement: Placement,
    source: Source,
    #[serde(default)]
    metadata: Metadata,
}

#[derive(Deserialize)]
#[serde(
    tag = "kind",
    rename_all = "snake_case",
    rename_all_fields = "camelCase",
    deny_unknown_fields
)]
enum Source {
    StoredFile { file_id: String, target_filename: Option<String> },
    LinkedUrl { url: String },
    StoredUrl { url: String },
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
struct Metadata {
    title: Option<String>,
    content_type: Option<String>,
    charset: Option<String>,
    original_url: Option<String>,
}

impl Metadata {
    fn apply(self, mut item: Item) -> Item {
        let Self { title, content_type, charset, original_url } = self;
        let default =
            [item.field("filename"), item.field("url")].into_iter().find(|t| !t.is_empty());
        let title = title.or(default.map(str::to_owned));
        let values = [
            ("title", title),
            ("contentType", content_type),
            ("charset", charset),
            ("url", original_url),
        ];
        for (name, value) in values {
            if let Some(value) = value {
                item.set_field(name, &value);
            }
        }
        item
    }
}

/// In a result the file's size is always 0; the true one is in `access`.
fn save(work: &mut Transaction, item: Item) -> Result<Value, Setback> {
    let item = work.save(item)?;
    let mut shape = js::merge(shapes::attachment(work.zotero, &item), shapes::stamp(&item));
    if item.file.is_some() {
        shape["file"] = json!({"state": "available", "sizeBytes": 0, "modifiedAt": null});
    }
    shape.as_object_mut().map(|members| members.remove("createdAt"));
    Ok(json!({"attachment": shape}))
}

/// Success uses an upload up; a dry run does not.
pub fn create(zotero: &Zotero, input: &Value) -> Result<Plan, Failure> {
    let Create { placement, source, metadata } = input::parse(input)?;
    let (mut item, parent) = placement.new_item(zotero, "attachment")?;
    let mut shown = js::merge(json!({"metadata": {}}), input.clone());
    if let Source::StoredFile { file_id, target_filename } = &source {
        let upload = files::uploaded(zotero, file_id)?;
        let name = plain_name(target_filename.as_ref().unwrap_or(&upload.filename))?;
        shown["source"] = json!({
            "kind": "stored_file", "filename": name, "sizeBytes": upload.file.bytes.len(),
            "companionCount": 0,
        });
        item = item.with_file(name, &upload.content_type, upload.file);
    }
    let plan = Plan::new(true, shown, move |work| {
        let item = match &source {
            Source::StoredFile { .. } => item,
            Source::LinkedUrl { url } => {
                item.with_field("linkMode", "linked_url").with_field("url", url)
            }
            Source::StoredUrl { url } => work.zotero.web.attach(item, url)?,
        };
        let result = save(work, metadata.apply(item))?;
        if let Source::StoredFile { file_id, .. } = &source {
            files::consume(work.zotero, file_id);
        }
        Ok(result)
    });
    Ok(plan.on(&parent, &[]))
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
struct UpdateMetadata {
    attachment_ref: Ref,
    patch: BTreeMap<String, Option<String>>,
}

/// `contentType` and `charset` pass the dry run, and fail because they are not fields.
pub fn update_metadata(zotero: &Zotero, input: &Value) -> Result<Plan, Failure> {
    let UpdateMetadata { attachment_ref, patch } = input::parse(input)?;
    contract::check_members("title url contentType charset", &input["patch"])?;
    let before = attachment_ref.of_kind(zotero, "attachment")?;
    let mut item = before.clone();
    for (name, value) in &patch {
        item.set_field(name, value.as_deref().unwrap_or_default());
    }
    let plan = Plan::new(item != *before, input.clone(), move |work| {
        match patch.keys().find(|name| !matches!(name.as_str(), "title" | "url")) {
            Some(name) => {
                Err(Setback::NotSaved(transaction::entity(&item), format!("Invalid field: {name}")))
            }
            None => save(work, item),
        }
    });
    Ok(plan.on(&[before], &[]))
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
struct ReplaceFile {
    attachment_ref: Ref,
    source: Source,
}

/// The old bytes are gone for good, and the plan says nothing of them or of their annotations.
pub fn replace_file(zotero: &Zotero, input: &Value) -> Result<Plan, Failure> {
    let ReplaceFile { attachment_ref, source } = input::parse(input)?;
    let Source::StoredFile { file_id, target_filename } = source else {
        return Err(contract::violation("the source must be a stored file"));
    };
    let before = attachment_ref.of_kind(zotero, "attachment")?;
    if !matches!(before.field("linkMode"), "imported_file" | "imported_url") {
        return Err("only a stored file can be replaced".into());
    }
    let upload = files::uploaded(zotero, &file_id)?;
    let name = plain_name(target_filename.as_ref().unwrap_or(&upload.filename))?;
    let shown = json!({
        "attachmentRef": attachment_ref, "filename": name, "sizeBytes": upload.file.bytes.len(),
        "companionCount": 0,
    });
    let item = before.clone().with_file(name, &upload.content_type, upload.file);
    let item = item.with_field("linkMode", before.field("linkMode"));
    let changes = item != *before;
    let plan = Plan::new(changes, shown, move |work| {
        let outcome = json!({"outcome": if changes { "replaced" } else { "unchanged" }});
        let result = js::merge(save(work, item)?, outcome);
        files::consume(work.zotero, &file_id);
        Ok(result)
    });
    Ok(plan.on(&[before], &[]))
}

fn plain_name(name: &str) -> Result<&str, Failure> {
    let plain = !name.contains(['/', '\\']);
    plain.then_some(name).ok_or_else(|| "the target filename is not a plain name".into())
}
