//! Topics and their reports.

use std::path::Path;

use serde_json::{Value, json};

use super::requested_refs;
use crate::http::Failure;
use crate::library::Topic;
use crate::state::handles::Offer;
use crate::zotero::Zotero;
use crate::{File, MY_LIBRARY, files, js};

fn paper_refs(topic: &Topic) -> Vec<String> {
    topic.papers.iter().map(|key| format!("{MY_LIBRARY}:{key}")).collect()
}

fn rows(zotero: &Zotero) -> Vec<Value> {
    let row = |topic: &Topic| {
        json!({
            "topic_id": topic.id, "title": topic.title, "definition": topic.definition,
            "aliases": [], "updated_at": js::iso(zotero.started), "status": "active",
            "prospective_topic_relation_proposals": [],
        })
    };
    zotero.library.synthesis.topics.iter().map(row).collect()
}

fn named<'a>(zotero: &'a Zotero, input: &Value) -> (String, Option<&'a Topic>) {
    let id = js::string(js::first(input, &["topicId", "topic_id"]));
    let topic = zotero.library.synthesis.topics.iter().find(|topic| topic.id == id);
    (id, topic)
}

pub fn list(zotero: &mut Zotero, _: &Value) -> Result<Value, Failure> {
    let topics = rows(zotero);
    Ok(
        json!({"topics": topics, "diagnostics": {"count": topics.len(), "source": "sqlite-topic-graph"}}),
    )
}

pub fn find_by_paper(zotero: &mut Zotero, input: &Value) -> Result<Value, Failure> {
    let requested = requested_refs(input);
    let (mut topics, mut unmatched) = (Vec::new(), requested.clone());
    for topic in &zotero.library.synthesis.topics {
        let matched: Vec<_> =
            paper_refs(topic).into_iter().filter(|r| requested.contains(r)).collect();
        unmatched.retain(|paper| !matched.contains(paper));
        topics.extend((!matched.is_empty()).then(|| {
            json!({"topic_id": topic.id, "title": topic.title, "matched_paper_refs": matched, "status": "active"})
        }));
    }
    let diagnostics = js::defined(json!({
        "requested_count": requested.len(), "matched_topic_count": topics.len(),
        "unmatched_paper_refs": unmatched, "source": "artifact_state",
        "errors": requested.is_empty().then_some(["paper_ref or paper_refs is required"]),
    }));
    let status = if requested.is_empty() { "invalid_request" } else { "ok" };
    Ok(json!({
        "ok": status == "ok", "status": status, "paper_refs": requested, "topics": topics,
        "diagnostics": diagnostics,
    }))
}

pub fn report(zotero: &mut Zotero, input: &Value) -> Result<Value, Failure> {
    let (id, topic) = named(zotero, input);
    let (status, problem) = match topic {
        Some(_) => ("available", None),
        None if id.is_empty() => ("invalid_request", Some("topic_id_required")),
        None => ("not_found", Some("topic_report_unavailable")),
    };
    Ok(js::defined(json!({
        "ok": topic.is_some(), "status": status, "topic_id": id,
        "title": topic.map(|topic| &topic.title), "format": "markdown",
        "markdown": topic.map_or("", |topic| &topic.report), "diagnostics": problem.as_slice(),
    })))
}

/// Every view gets the digest. With an output path, this read makes the host write a file.
pub fn context(zotero: &mut Zotero, input: &Value, remote: bool) -> Result<Value, Failure> {
    let context = match named(zotero, input) {
        (id, _) if id.is_empty() => return Ok(json!({"topics": rows(zotero)})),
        (id, None) => {
            let message =
                format!("topic artifact is not available in the synthesis runtime files: {id}");
            let diagnostics = json!({"message": message});
            return Ok(
                json!({"ok": false, "status": "not_found", "topic_id": id, "diagnostics": diagnostics}),
            );
        }
        (id, Some(topic)) => json!({
            "schema_id": "synthesis.topic_context", "schema_version": "2.0.0", "topic_id": id,
            "view": js::text_or(&input["view"], "digest"),
            "digest": {
                "topic_id": id, "title": topic.title, "definition": topic.definition,
                "language": "en", "paper_count": topic.papers.len(),
                "summary": {"report_excerpt": js::slice(&topic.report, 0, 1_200)},
            },
        }),
    };
    let Some(path) = js::first(input, &["outputPath", "output_path"]).as_str() else {
        return Ok(context);
    };
    let file = File::new(format!("{context:#}\n"));
    let mut answer = json!({"topic_id": context["topic_id"], "view": context["view"], "omitted_inline_result": true});
    if remote {
        let offer = Offer::new("bridge-export", "topic-context.json", "application/json", file);
        answer["delivery"] =
            json!({"mode": "bridge-download", "bundle": files::register(zotero, offer)});
    } else {
        files::write_out(Path::new(path), file.bytes(), input)?;
        answer["output"] = json!({"mode": "file", "path": path, "bytes": file.bytes.len(), "sha256": file.sha256()});
    }
    Ok(answer)
}
