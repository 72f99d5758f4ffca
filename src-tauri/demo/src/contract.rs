//! The closed inputs of protocol v2, which refuses a member that it does not know.
//!
//! The mutations of v2-B are checked by their own input types. The input of v2-A's preview is
//! open, so it passes what the write then refuses.

use serde_json::{Value, json};

use crate::http::Failure;
use crate::js;
use crate::zotero::Zotero;

const ITEM_PAGE: &str = "id key libraryId cursor limit";
const LIST: &str = "collection collectionId collectionKey collectionLibraryId cursor itemType \
                    libraryId limit tag";

/// The members that an input may have, with `!` after those that it must have.
fn members(capability: &str, input: &Value) -> Option<&'static str> {
    Some(match capability {
        "library.get_item_detail" if input.is_object() => "id key libraryId ref",
        "library.get_item_attachments" | "library.list_annotations" => ITEM_PAGE,
        "library.list_note_payloads" => ITEM_PAGE,
        "library.search_items" => "query! libraryId limit",
        "mutation.get_operation" => "operationId!",
        "mutation.execute" => match input["operation"].as_str() {
            Some("item.updateFields") => "operation fields! item target",
            Some("item.addTags" | "item.removeTags") => "operation tags! item items target targets",
            Some("item.attachFile") => "operation fileId! item target displayName contentType",
            Some("note.createChild") => "operation content! parent target noteKind",
            Some("note.update") => "operation content! note target",
            Some("note.upsertPayload") => {
                "operation payloadType! note target payload content payloadFormat noteKind"
            }
            Some("literature.ingest") => "operation paper! collection",
            Some("collection.create") => "operation name collectionName libraryId libraryID",
            Some("collection.addItems" | "collection.removeItems") => {
                "operation collection! items targets"
            }
            _ => "",
        },
        _ => return None,
    })
}

pub fn check(zotero: &Zotero, capability: &str, input: &Value) -> Result<(), Failure> {
    if capability == "library.list_items" {
        return check_members(&format!("{LIST} {}", zotero.list_query), input);
    }
    let Some(members) = members(capability, input) else { return Ok(()) };
    if members.is_empty() {
        return Err(violation("the operation is not one of those listed"));
    }
    check_members(members, input)?;
    if input.get("tags").is_some_and(|tags| js::entries(tags).iter().any(|tag| !tag.is_string())) {
        return Err(violation("tags must be strings"));
    }
    input.get("paper").map_or(Ok(()), check_paper)
}

pub fn check_paper(paper: &Value) -> Result<(), Failure> {
    check_members(
        "itemType! fields! creators! identifiers! landingUrl pdfUrl attachLandingUrlOnMissingPdf",
        paper,
    )?;
    check_members("doi arxiv pmid isbn", &paper["identifiers"])?;
    paper["fields"].get("title").map(drop).ok_or_else(|| violation("missing field `title`"))
}

pub fn check_members(members: &str, input: &Value) -> Result<(), Failure> {
    let known = |name: &&String| members.split(' ').any(|m| m.trim_end_matches('!') == *name);
    let mut given = input.as_object().into_iter().flat_map(|object| object.keys());
    if let Some(unknown) = given.find(|name| !known(name)) {
        return Err(violation(&format!("unknown field `{unknown}`")));
    }
    let mut required = members.split(' ').filter_map(|member| member.strip_suffix('!'));
    match required.find(|name| input.get(name).is_none()) {
        Some(missing) => Err(violation(&format!("missing field `{missing}`"))),
        None => Ok(()),
    }
}

pub fn violation(reason: &str) -> Failure {
    let message = "The capability's input does not fit its contract";
    Failure::invalid("invalid_capability_input", message).details(json!({
        "schema": "host-bridge.argument-error.v1", "phase": "capability_input",
        "violations": [{"reason": reason}], "truncated": false,
    }))
}
