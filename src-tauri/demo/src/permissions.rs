//! The routes that list Zotero's prompts. They only report: nothing on the Bridge answers one.

use serde_json::json;

use crate::handler::{Call, Outcome, Step};
use crate::http::Failure;
use crate::paging;
use crate::zotero::Zotero;

pub fn pending(zotero: &mut Zotero, call: &Call) -> Outcome {
    let open = zotero.prompts.records.iter().filter(|record| record["state"] == "pending");
    Step::ok(paging::rows(zotero, "permissions", &call.query, open.cloned().collect())?)
}

pub fn get(zotero: &mut Zotero, call: &Call) -> Outcome {
    let member = "permissionRequestId";
    match zotero.prompts.records.iter().find(|record| record[member] == call.id) {
        Some(record) => Step::ok(json!({"permission": record})),
        None => Err(Failure::missing("permission_request_not_found", member, &call.id)),
    }
}
