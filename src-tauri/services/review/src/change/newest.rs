//! The mutations of v2-B that have rows. Its others are shown by their dry run instead.

use carrel_common::Result;
use serde_json::Value;

use super::{Input, Want, Wishes, older};
use crate::{
    bridge::{Creator, Lookup},
    review::{Slot, slot::TRASHED},
};

/// Answers false for a mutation, or a form of one, that has no rows.
pub fn parse(operation: &str, input: &mut Input, wishes: &mut Wishes) -> Result<bool> {
    let whole = input.clone().rest();
    let is_child = whole["placement"]["kind"] == "child";
    let lists = |name: &str| whole[name].as_array().is_some_and(|list| !list.is_empty());
    match operation {
        "item.updateMetadata" => {
            metadata(&input.lookup(&["itemRef"])?, input.object("patch")?, wishes)?
        }
        "item.updateTags" => {
            let item = [input.lookup(&["itemRef"])?];
            wishes.tags(&item, &input.optional_list(&["add"])?, true)?;
            wishes.tags(&item, &input.optional_list(&["remove"])?, false)?;
        }
        "collection.updateMembership" => {
            let collection = input.lookup(&["collectionRef"])?;
            for (name, member) in [("add", true), ("remove", false)] {
                let items: Result<Vec<_>> =
                    input.optional_list(&[name])?.iter().map(Lookup::parse).collect();
                wishes.members(&collection, &items?, member)?;
            }
        }
        "trash.setItemsState" => {
            let value = match input.text(&["state"])?.trim() {
                "trashed" => TRASHED,
                "active" => "",
                _ => return Err(input.refuse("state must be trashed or active.".into())),
            };
            for item in input.lookups(&["itemRefs"])? {
                wishes.push(Some(&item), Want::Value(Slot::Trash, value.to_owned()))?;
            }
        }
        "notes.create" if is_child && !lists("initialTags") => {
            input.take(&["initialTags"])?;
            wishes.text(Some(&parent(input)?), Slot::NewNote, &content(input)?)?;
        }
        "notes.updateContent" => {
            wishes.text(Some(&input.lookup(&["noteRef"])?), Slot::Note, &content(input)?)?
        }
        "notes.upsertPayload" if whole["payload"]["schemaVersion"] == "1" => {
            let mut payload = input.object("payload")?;
            payload.take(&["schemaVersion"])?;
            let value = payload.require(&["value"])?;
            older::payload(&input.lookup(&["noteRef"])?, &value, "format", &mut payload, wishes)?;
            payload.finish()?;
        }
        "collection.create" if !lists("initialMemberRefs") => {
            input.take(&["initialMemberRefs"])?;
            wishes.text(None, new_collection(input, is_child)?, &input.text(&["name"])?)?;
        }
        "attachments.create" if is_child && is_plain_upload(&whole) => {
            input.take(&["source"])?;
            input.take(&["metadata"])?;
            let text = |value: &Value| value.as_str().map(str::to_owned);
            let want = Want::Attach {
                file_id: text(&whole["source"]["fileId"]).unwrap_or_default(),
                name: text(&whole["metadata"]["title"])
                    .or(text(&whole["source"]["targetFilename"])),
                content_type: text(&whole["metadata"]["contentType"]),
            };
            wishes.push(Some(&parent(input)?), want)?;
        }
        "item.create" => {
            let title = whole["fields"]["title"]
                .as_str()
                .filter(|title| !title.trim().is_empty())
                .unwrap_or("Untitled")
                .to_owned();
            *input = Input::new(&Value::Object(Default::default()), "")?;
            wishes.push(None, Want::Value(Slot::NewItem { input: whole }, title))?;
        }
        _ => return Ok(false),
    }
    Ok(true)
}

fn metadata(item: &Lookup, mut patch: Input, wishes: &mut Wishes) -> Result<()> {
    if let Some(fields) = patch.take(&["fields"])? {
        wishes.fields(item, &fields)?;
    }
    if let Some(creators) = patch.take(&["creators"])? {
        wishes.push(
            Some(item),
            Want::Value(Slot::Creators, Creator::encode(&Creator::parse_list(&creators)?)),
        )?;
    }
    patch.finish()
}

fn parent(input: &mut Input) -> Result<Lookup> {
    let mut placement = input.object("placement")?;
    placement.take(&["kind"])?;
    let parent = placement.lookup(&["parentRef"])?;
    placement.finish().map(|()| parent)
}

/// Hosts store text as it is given, without escaping it, so both formats are HTML.
fn content(input: &mut Input) -> Result<String> {
    let mut content = input.object("content")?;
    content.take(&["format"])?;
    let html = content.text(&["value"])?;
    content.finish().map(|()| html)
}

fn new_collection(input: &mut Input, is_child: bool) -> Result<Slot> {
    if is_child {
        let parent =
            parent(input)?.as_ref().ok_or_else(|| input.refuse("parentRef needs a key.".into()))?;
        return Ok(Slot::NewCollection { library: parent.library_id, parent: Some(parent) });
    }
    let mut placement = input.object("placement")?;
    placement.take(&["kind"])?;
    let library = placement.library(&["libraryId", "libraryID"])?;
    placement.finish().map(|()| Slot::NewCollection { library, parent: None })
}

fn is_plain_upload(input: &Value) -> bool {
    let mut metadata = input["metadata"].as_object().into_iter().flatten();
    input["source"]["kind"] == "stored_file"
        && metadata.all(|(name, _)| name == "title" || name == "contentType")
}
