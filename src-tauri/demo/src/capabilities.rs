//! The table of capabilities, and `POST /call`.

use serde_json::{Value, json};

use crate::exchange::{Outcome, Step};
use crate::flat::{context, lists, mutation, reads};
use crate::http::Failure;
use crate::routes::Call;
use crate::zotero::{Thrown, Zotero};
use crate::{ReadFault, js, status, synthesis};

pub enum Handler {
    Read(fn(&mut Zotero, &Value) -> Result<Value, Thrown>),
    /// Guarded by Zotero's prompt.
    Write(fn(&mut Zotero, Value) -> Outcome),
}

pub struct Capability {
    pub name: &'static str,
    pub handler: Handler,
}

const fn read(
    name: &'static str,
    handler: fn(&mut Zotero, &Value) -> Result<Value, Thrown>,
) -> Capability {
    Capability { name, handler: Handler::Read(handler) }
}

const fn write(name: &'static str, handler: fn(&mut Zotero, Value) -> Outcome) -> Capability {
    Capability { name, handler: Handler::Write(handler) }
}

pub const CAPABILITIES: &[Capability] = &[
    read("context.get_current_view", context::current_view),
    read("context.get_selected_items", context::selected_items),
    read("library.search_items", lists::search),
    read("library.list_items", lists::list),
    read("library.sync_snapshot", lists::snapshot),
    read("library.get_item_detail", reads::item_detail),
    read("library.get_item_notes", reads::item_notes),
    read("library.get_note_detail", reads::note_detail),
    read("library.list_note_payloads", reads::note_payloads),
    read("library.get_note_payload", reads::note_payload),
    read("library.get_item_attachments", reads::item_attachments),
    read("mutation.preview", mutation::preview),
    write("mutation.execute", mutation::execute),
    read("diagnostic.get_status", status::diagnostics),
    read("library_index.get", synthesis::library_index),
];

pub fn call(zotero: &mut Zotero, call: &Call) -> Outcome {
    let body = call.body("invalid_capability_input", "Capability call")?;
    let name = js::string(&body["capability"]);
    let name = js::trim(&name);
    if name.is_empty() {
        let message = "Capability call request requires a capability name";
        return Err(Failure::invalid("invalid_capability_input", message));
    }
    let Some(capability) = CAPABILITIES.iter().find(|capability| capability.name == name) else {
        let message = "Host Bridge capability not found";
        return Err(Failure::new(404, "capability_not_found", "capability", message)
            .details(json!({"capability": name})));
    };
    let fault = if name.starts_with("library.") { zotero.faults.next_read() } else { None };
    match (&capability.handler, fault) {
        (_, Some(ReadFault::Dropped)) => Ok(Step::HangUp),
        (_, Some(ReadFault::Error)) => Err(failed(name, "Error: database is locked")),
        (Handler::Write(write), None) => write(zotero, body["input"].clone()),
        (Handler::Read(read), None) => {
            let data = read(zotero, &body["input"]).map_err(|thrown| failed(name, &thrown))?;
            Step::ok(json!({"capability": name, "approval": "none", "data": data}))
        }
    }
}

/// The answer of a capability that Zotero's prompt guards.
pub fn written(zotero: &Zotero, name: &str, data: Value) -> Outcome {
    Step::ok(json!({"capability": name, "approval": zotero.prompts.requirement(), "data": data}))
}

/// Whatever a handler throws becomes a 500, ordinary bad input included.
pub fn failed(name: &str, thrown: &str) -> Failure {
    Failure::new(500, "capability_failed", "capability", "Host Bridge capability failed")
        .details(json!({"capability": name, "message": thrown}))
}
