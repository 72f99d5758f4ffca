//! The two mutations that came after plugin 0.5.6: attaching an upload and creating a collection.

use serde_json::{Value, json};

use super::plan::Plan;
use super::{limit, refs, shapes};
use crate::js::{self, Thrown};
use crate::zotero::Zotero;
use crate::{Collection, Item, files};

/// Success uses the upload up.
pub fn attach_file(zotero: &Zotero, input: &Value) -> Result<Plan, Thrown> {
    let target = refs::item(zotero, js::first(input, &["target", "item"]))?;
    let file_id = js::text(&input["fileId"], limit::SUMMARY);
    let upload = files::uploaded(zotero, &file_id)?;
    let name = js::text_or(&input["displayName"], &upload.name);
    let content_type = js::text_or(&input["contentType"], &upload.content_type);
    let parent = target.item().clone();
    let summary = format!("Attach \"{name}\" to \"{}\".", shapes::title(&parent));
    Ok(Plan::new(zotero, &[target], summary)?.then(move |zotero, save| {
        if !parent.is_regular() {
            let Item { library_id, key, .. } = &parent;
            return Err(format!("Error: Parent item {library_id}/{key} must be a regular item"));
        }
        let attachment = Item::child_of(&parent, "attachment")
            .with_field("title", &name)
            .with_file(&upload.filename, &content_type, upload.file);
        let id = zotero.save(attachment, save)?;
        Ok(json!({
            "items": [shapes::summary_of_id(zotero, parent.id)?],
            "attachments": [shapes::written_attachment(zotero, id)?],
            "file": files::consume(zotero, &file_id),
        }))
    }))
}

/// Always at the top level, and a repeat makes a second collection of the same name.
pub fn create_collection(zotero: &Zotero, input: &Value) -> Result<Plan, Thrown> {
    let name = js::text(js::first(input, &["name", "collectionName"]), 200);
    if name.is_empty() {
        return Err("collection name is required".to_owned());
    }
    let library_id = refs::library_of(input);
    let summary = format!("Create collection \"{name}\".");
    let planned = Collection { library_id, name, ..Collection::default() };
    let plan = Plan::new(zotero, &[], summary)?.naming(Some(shapes::collection(zotero, &planned)));
    Ok(plan.then(move |zotero, save| {
        zotero.require_saveable(library_id, save)?;
        let created = zotero.library.add_collection(library_id, "", &planned.name, None).clone();
        let created = shapes::collection(zotero, &created);
        Ok(json!({"collection": created, "collections": [created]}))
    }))
}
