//! The graph of citations between the library's papers, and its maintenance.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use crate::handler::{self, Call, Outcome, Step};
use crate::http::Failure;
use crate::library::{normalise, sha256};
use crate::zotero::Zotero;
use crate::{Creator, Item, MY_LIBRARY, js};

fn node_id(key: &str) -> String {
    format!("zotero:item:{key}")
}

fn node(paper: &Item) -> Value {
    json!({
        "node_id": node_id(&paper.key), "kind": "library_paper", "target_state": "library",
        "item_key": paper.key, "library_id": paper.library_id, "aliases": [],
        "title": paper.display_title(), "year": normalise::year(paper.field("date")),
        "authors": paper.creators.iter().map(Creator::display).collect::<Vec<_>>(),
    })
}

fn edge((citing, cited): &(String, String)) -> Value {
    json!({
        "edge_id": format!("{citing}-{cited}"), "source": node_id(citing), "target": node_id(cited),
        "kind": "citation", "mention_count": 1, "primary_role": "background", "aux_roles": [],
        "role_evidence": [], "source_refs": [format!("{MY_LIBRARY}:{citing}")],
    })
}

pub fn overview(zotero: &mut Zotero, _: &Value) -> Result<Value, Failure> {
    let citations = &zotero.library.synthesis.citations;
    let keys: BTreeSet<_> = citations.iter().flat_map(|(citing, cited)| [citing, cited]).collect();
    let nodes: Vec<_> =
        keys.iter().filter_map(|key| zotero.library.item(MY_LIBRARY, key)).map(node).collect();
    let (edges, count): (Value, _) = (citations.iter().map(edge).collect(), citations.len());
    let diagnostics = json!({
        "promotions": [], "duplicates": [],
        "node_counts": {"library_paper": nodes.len(), "external_reference": 0, "unresolved_reference": 0},
        "reference_stats": {
            "total": count, "promoted": count, "external": 0, "unresolved": 0, "dropped_empty": 0,
            "merged_external_nodes": 0, "merged_unresolved_nodes": 0,
        },
        "storage": "sqlite", "bounded": false, "semantic_slice": "library_and_shared_external",
        "library_node_count": nodes.len(), "shared_external_count": 0,
        "hover_only_external_count": 0, "displayed_edge_count": count, "hover_only_edge_count": 0,
    });
    let hash = if count == 0 {
        "sha256:empty-citation-db-graph".into()
    } else {
        sha256(edges.to_string())
    };
    Ok(json!({
        "schema_id": "synthesis.unified_citation_graph", "schema_version": "1.0.0", "nodes": nodes,
        "edges": edges, "diagnostics": diagnostics, "graph_hash": hash,
        "maintenance": {
            "queue_state": "removed", "pending_dirty_count": 0, "running_count": 0,
            "failed_count": 0, "active_worker_count": 0, "canonical_sync_pending": false,
            "canonical_epoch": 0, "recommended_commands": [],
        },
    }))
}

/// The demo keeps no metrics, so this costs a prompt and changes nothing.
pub fn refresh_metrics(_: &mut Zotero, _: Value) -> Outcome {
    Step::write(|zotero, _| {
        let data = match zotero.library.synthesis.citations.is_empty() {
            true => {
                json!({"ok": true, "status": "skipped", "skipped_reason": "citation_graph_cache_not_ready"})
            }
            false => json!({"ok": true, "status": "completed"}),
        };
        handler::written(zotero, "citation_graph.refresh_metrics", data)
    })
}

/// The plugin's answer is this constant, and says nothing about freshness.
pub fn cache_status(_: &mut Zotero, _: &Call) -> Outcome {
    Step::ok(json!({"status": "available"}))
}

pub fn invalidate_cache(_: &mut Zotero, call: &Call) -> Outcome {
    let body = call.body("invalid_request_body", "Cache")?;
    if !matches!(body["scope"].as_str(), Some("topic" | "graph" | "index")) {
        let message = "The scope must be topic, graph or index";
        return Err(Failure::new(422, "unsupported_cache_scope", "validation", message));
    }
    Step::write(|zotero, _| {
        Step::ok(js::merge(
            body,
            json!({"invalidated": true, "permission": zotero.prompts.granted}),
        ))
    })
}
