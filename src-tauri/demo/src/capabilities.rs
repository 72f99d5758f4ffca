//! The table of capabilities, and `POST /call`.

use serde_json::Value;

use crate::dialect::Span;
use crate::handler::{Call, Outcome, Step, answer};
use crate::http::Failure;
use crate::operations::{self, IdRule};
use crate::tagged::authority::{self, Planner};
use crate::workflows::products;
use crate::zotero::Zotero;
use crate::{
    Dialect, ReadFault, Request, contract, flat, js, navigation, status, synthesis, tagged,
};

type Reader = fn(&mut Zotero, &Value) -> Result<Value, Failure>;

#[derive(Clone, Copy)]
pub enum Handler {
    Read(Reader),
    /// Declared a read, yet writes to a path unless the caller is remote.
    Export(fn(&mut Zotero, &Value, bool) -> Result<Value, Failure>),
    /// Guarded by Zotero's prompt.
    Write(fn(&mut Zotero, Value) -> Outcome),
    /// A mutation of v2-B, guarded unless it is a dry run.
    Mutation(Planner),
}

use Handler::{Export, Mutation, Read, Write};

type Capability = (&'static str, Handler);

const ALWAYS: &[Capability] = &[
    ("diagnostic.get_status", Read(status::diagnostics)),
    ("library_index.get", Read(synthesis::index::library)),
    ("resolvers.resolve", Read(synthesis::index::resolve)),
    ("topics.list", Read(synthesis::topics::list)),
    ("topics.find_by_paper_ref", Read(synthesis::topics::find_by_paper)),
    ("topics.get_context", Export(synthesis::topics::context)),
    ("topics.get_report", Read(synthesis::topics::report)),
    ("citation_graph.get_overview", Read(synthesis::graph::overview)),
    ("citation_graph.refresh_metrics", Write(synthesis::graph::refresh_metrics)),
    ("paper_artifacts.get_manifest", Read(synthesis::artifacts::manifest)),
    ("paper_artifacts.read", Read(synthesis::artifacts::read)),
];

const FLAT: &[Capability] = &[
    ("context.get_current_view", Read(flat::context::current_view)),
    ("context.get_selected_items", Read(flat::context::selected_items)),
    ("library.search_items", Read(flat::lists::search)),
    ("library.list_items", Read(flat::lists::list)),
    ("library.sync_snapshot", Read(flat::lists::snapshot)),
    ("library.get_item_detail", Read(flat::reads::item_detail)),
    ("library.get_item_notes", Read(flat::reads::item_notes)),
    ("library.get_note_detail", Read(flat::reads::note_detail)),
    ("library.list_note_payloads", Read(flat::reads::note_payloads)),
    ("library.get_note_payload", Read(flat::reads::note_payload)),
    ("library.get_item_attachments", Read(flat::reads::item_attachments)),
    ("reference_index.get", Read(synthesis::index::references)),
    ("mutation.preview", Read(flat::mutation::preview)),
    ("mutation.execute", Write(flat::mutation::execute)),
];

const LATER: &[Capability] = &[
    ("library.export_annotations", Read(flat::annotations::export)),
    ("library.readiness_audit", Read(flat::readiness::audit)),
    ("workflow_products.list", Read(products::list)),
    ("workflow_products.get", Read(products::get)),
    ("workflow_products.read_asset", Read(products::read_asset)),
    ("workflow_products.export", Export(products::export)),
    ("workflow_products.remove", Write(products::remove)),
];

const LATER_FLAT: &[Capability] = &[("library.list_annotations", Read(flat::annotations::list))];

const TAGGED: &[Capability] = &[
    ("context.get_current_view", Read(tagged::reads::current_view)),
    ("context.get_selected_items", Read(tagged::reads::selected_items)),
    ("library.search_items", Read(tagged::reads::search)),
    ("library.list_items", Read(tagged::reads::list)),
    ("library.get_item_detail", Read(tagged::reads::item_detail)),
    ("library.get_item_notes", Read(tagged::reads::item_notes)),
    ("library.get_note_detail", Read(tagged::reads::note_detail)),
    ("library.list_note_payloads", Read(tagged::reads::note_payloads)),
    ("library.get_note_payload", Read(tagged::reads::note_payload)),
    ("library.get_item_attachments", Read(tagged::reads::item_attachments)),
    ("library.list_annotations", Read(tagged::reads::annotations)),
    ("navigation.reveal_items", Read(navigation::reveal_items)),
    ("navigation.open_item", Read(navigation::open_item)),
    ("navigation.select_collection", Read(navigation::select_collection)),
    ("mutation.get_operation", Read(authority::get_operation)),
    ("item.create", Mutation(tagged::items::create)),
    ("item.updateMetadata", Mutation(tagged::items::update_metadata)),
    ("item.changeType", Mutation(tagged::items::change_type)),
    ("item.addRelated", Mutation(|zotero, input| tagged::items::relate(zotero, input, true))),
    ("item.removeRelated", Mutation(|zotero, input| tagged::items::relate(zotero, input, false))),
    ("item.updateTags", Mutation(tagged::tags::update)),
    ("statusTags.transition", Mutation(tagged::tags::transition)),
    ("trash.setItemsState", Mutation(tagged::removal::set_state)),
    ("item.remove", Mutation(tagged::removal::remove_item)),
    ("notes.create", Mutation(tagged::notes::create)),
    ("notes.updateContent", Mutation(tagged::notes::update_content)),
    ("notes.upsertPayload", Mutation(tagged::notes::upsert_payload)),
    ("notes.remove", Mutation(tagged::removal::remove_note)),
    ("attachments.create", Mutation(tagged::attachments::create)),
    ("attachments.updateMetadata", Mutation(tagged::attachments::update_metadata)),
    ("attachments.replaceFile", Mutation(tagged::attachments::replace_file)),
    ("attachments.remove", Mutation(tagged::removal::remove_attachment)),
    ("collection.create", Mutation(tagged::collections::create)),
    ("collection.update", Mutation(tagged::collections::update)),
    ("collection.updateMembership", Mutation(tagged::collections::update_membership)),
    ("collection.remove", Mutation(tagged::collections::remove)),
    ("literature.ingest", Mutation(tagged::ingest::plan)),
];

const TABLES: [(Span, &[Capability]); 5] = [
    (Span::FLAT, FLAT),
    (Span::TAGGED, TAGGED),
    (Span::LATER_FLAT, LATER_FLAT),
    (Span::LATER, LATER),
    (Span::ALWAYS, ALWAYS),
];

pub fn all(dialect: Dialect) -> impl Iterator<Item = Capability> {
    TABLES
        .iter()
        .filter(move |(span, _)| span.covers(dialect))
        .flat_map(|(_, table)| *table)
        .copied()
}

fn requested_name(body: &Value) -> String {
    js::trim(&js::string(&body["capability"])).to_owned()
}

fn find(dialect: Dialect, name: &str) -> Option<Capability> {
    all(dialect).find(|(known, _)| *known == name)
}

pub fn id_rule(dialect: Dialect, request: &Request) -> IdRule {
    match find(dialect, &requested_name(&request.json())) {
        Some((_, Write(_))) => IdRule::Required,
        Some((_, Mutation(_))) => IdRule::Ignored,
        _ => IdRule::Optional,
    }
}

pub fn call(zotero: &mut Zotero, call: &Call) -> Outcome {
    let body = call.body("invalid_capability_input", "Capability call")?;
    let name = requested_name(&body);
    if name.is_empty() {
        let message = "Capability call request requires a capability name";
        return Err(Failure::invalid("invalid_capability_input", message));
    }
    let Some(capability) = find(zotero.dialect, &name) else {
        let message = "Host Bridge capability not found";
        return Err(Failure::new(404, "capability_not_found", "capability", message).of(&name));
    };
    run(zotero, capability, &body["input"], call.request).map_err(|failure| failure.of(&name))
}

fn run(
    zotero: &mut Zotero,
    (name, handler): Capability,
    input: &Value,
    request: &Request,
) -> Outcome {
    if zotero.dialect.is_v2() {
        contract::check(zotero, name, input)?;
    }
    let fault = if name.starts_with("library.") { zotero.faults.next_read() } else { None };
    match (handler, fault) {
        (_, Some(ReadFault::Dropped)) => Ok(Step::HangUp),
        (_, Some(ReadFault::Error)) => Err("Error: database is locked".into()),
        (Read(read), None) => answer(name, "none", read(zotero, input)?),
        (Export(export), None) => {
            let remote = request.header("x-zotero-bridge-connection-mode") == Some("remote");
            answer(name, "none", export(zotero, input, remote)?)
        }
        (Write(write), None) => write(zotero, input.clone()),
        (Mutation(planner), None) => authority::call(
            zotero,
            name,
            planner,
            input.clone(),
            request.header(operations::HEADER),
        ),
    }
}

/// A route that answers with the bare data of a read, given the query as its input.
pub fn as_route(zotero: &mut Zotero, call: &Call, name: &str) -> Outcome {
    match find(zotero.dialect, name) {
        Some((_, Read(read))) => Step::ok(read(zotero, &call.query)?),
        _ => Err(Failure::no_route()),
    }
}
