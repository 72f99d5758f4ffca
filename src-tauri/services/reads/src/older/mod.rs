//! The reads of Zotero Agents that need only a library, served from Carrel Bridge in the shapes of
//! v1-late. Unlike the plugin's, their values are whole.

mod children;
mod context;
mod handle;
mod lists;
mod shapes;
mod status;

use carrel_common::Result;
use carrel_hosts::needs_plugin;
use serde_json::Value;

pub use self::handle::attachment_of;
use crate::ask::Ask;

pub async fn answer(ask: Ask<'_>) -> Result<Value> {
    let ask = &ask;
    match ask.operation.name {
        "library.search_items" => lists::search(ask).await,
        "library.list_items" => lists::items(ask).await,
        "library.sync_snapshot" => lists::snapshot(ask).await,
        "library.readiness_audit" => lists::readiness(ask).await,
        "library.get_item_detail" => children::detail(ask).await,
        "library.get_item_notes" => children::notes(ask).await,
        "library.get_note_detail" => children::note(ask).await,
        "library.get_item_attachments" => children::attachments(ask).await,
        "library.list_annotations" => children::annotations(ask).await,
        "library.export_annotations" => children::export(ask).await,
        "context.get_current_view" | "context.current" => context::view(ask).await,
        "context.get_selected_items" | "context.selection" => context::selection(ask).await,
        "context.open_item" => context::open_one(ask, "item").await,
        "context.open_note" => context::open_one(ask, "note").await,
        "context.open_selection" => context::open_selection(ask).await,
        "context.open_collection" => context::open_collection(ask).await,
        "bridge.manifest" => status::manifest(ask),
        "bridge.health" | "bridge.profile" | "bridge.diagnose" | "diagnostic.get_status" => {
            status::health(ask).await
        }
        _ => Err(needs_plugin()),
    }
}
