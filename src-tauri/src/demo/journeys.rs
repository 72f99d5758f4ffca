//! A script for each journey, written for the sample library.

use std::path::Path;

use carrel_common::{Error, Result, files};
use carrel_demo::BACKEND_ID;
use serde_json::{Value, json};

use super::agent::Agent;

/// It gets a folder of its own, and answers the task's summary.
type Script = fn(&Agent, &Path) -> Result<String>;

const SCRIPTS: [(&str, &str, Script); 7] = [
    ("current-context-and-library-read", "Which of my papers are about drought legacies?", look_up),
    (
        "notes-attachments-and-readiness",
        "What did I note about the rewetting paper? Get me its PDF too",
        read_notes,
    ),
    (
        "synthesis-research-context",
        "What does my library say about drought legacies?",
        explore_topic,
    ),
    (
        "host-owned-workflow",
        "Have Zotero write a digest of the two papers on fungi and legacies",
        run_workflow,
    ),
    (
        "agent-owned-handoff",
        "Write the digest of the rewetting paper yourself, and file it",
        take_handoff,
    ),
    (
        "concrete-writeback",
        "The title of the fungal networks paper is in capitals. Fix it",
        write_back,
    ),
    (
        "products-and-files",
        "Attach the drought reading report to the legacies paper",
        attach_report,
    ),
];

pub fn play(journey: &str) -> Result<()> {
    let script = SCRIPTS.iter().find(|(id, ..)| *id == journey);
    let (_, request, script) = script.ok_or_else(|| Error::internal("a journey has no script"))?;
    let folder = tempfile::tempdir().map_err(Error::internal)?;
    Agent::start(request, Some(journey))?.carry_out(|agent| script(agent, folder.path()))
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

fn selection(keys: &[&str]) -> Value {
    let items: Value = keys.iter().map(|key| json!({"libraryId": 1, "key": key})).collect();
    json!({"kind": "items", "items": items})
}

fn look_up(agent: &Agent, _: &Path) -> Result<String> {
    let found = agent.call("library.list_items", json!({"query": "drought legac"}))?;
    let mut titles = Vec::new();
    for item in found["items"].as_array().into_iter().flatten() {
        let record = agent.call("library.get_item_detail", item["key"].clone())?;
        titles.push(format!("“{}” ({})", text(&record["title"]), text(&record["year"])));
    }
    Ok(format!("Found {}.", titles.join("; ")))
}

fn read_notes(agent: &Agent, folder: &Path) -> Result<String> {
    agent.call("library.get_item_detail", json!("ARTBAS22"))?;
    agent.call("library.get_item_notes", json!("ARTBAS22"))?;
    let note = agent.call("library.get_note_detail", json!("NTREAD22"))?;
    agent.call("library.get_item_attachments", json!("ARTBAS22"))?;
    agent.download(&json!("PDFBAS22"), &folder.join("paper.pdf"))?;
    Ok(format!("Fetched the PDF. Your note reads: {}", text(&note["content"])))
}

fn explore_topic(agent: &Agent, _: &Path) -> Result<String> {
    let topic = agent.call("topics.list", json!({}))?["topics"][0].take();
    agent.call("topics.get_report", json!({"topicId": topic["topic_id"]}))?;
    agent.call("citation_graph.get_overview", json!({}))?;
    let (title, definition) = (text(&topic["title"]), text(&topic["definition"]));
    Ok(format!("Read the report on “{title}” and the citation graph. {definition}"))
}

fn run_workflow(agent: &Agent, _: &Path) -> Result<String> {
    agent.call("workflow.describe", json!({"workflowId": "paper-digest"}))?;
    let mut input =
        json!({"workflowId": "paper-digest", "selection": selection(&["ARTFUNG2", "ARTLEGA2"])});
    agent.call("workflow.validate", input.clone())?;
    input["providerProfile"] = json!({"backendId": BACKEND_ID});
    agent.call("workflow.submit", input)?;
    agent.follow_run()?;
    Ok("Zotero ran the digest workflow on both papers.".into())
}

fn take_handoff(agent: &Agent, folder: &Path) -> Result<String> {
    agent.call("workflow.describe", json!({"workflowId": "paper-digest"}))?;
    let input = json!({"workflowId": "paper-digest", "selection": selection(&["ARTBAS22"])});
    let (zip, result) = (folder.join("handoff.zip"), folder.join("result"));
    agent.download(&agent.call("agent_run.create", input)?["bundle"]["file"]["fileId"], &zip)?;
    let handoff = carrel_evidence::inspect_handoff(&zip)?;
    let digest = "The longer the dry spell, the more carbon the first rain releases.";
    let mut results = Vec::new();
    for contract in &handoff.contracts {
        let write = |place: &str, content: Value| {
            files::write_atomic(
                &result.join(text(&contract[place])),
                content.to_string().as_bytes(),
            )
        };
        write("resultJsonPath", json!({"markdown": digest}))?;
        write("expectedBundleManifestPath", json!({"namespace": contract["namespace"]}))?;
        let bundle = json!({"kind": "local_path", "path": result});
        results.push(json!({"agentRequestId": contract["agentRequestId"], "bundle": bundle}));
    }
    agent
        .call("agent_run.apply", json!({"agentRunId": handoff.agent_run_id, "results": results}))?;
    agent.call("agent_run.receipt", json!({"agentRunId": handoff.agent_run_id}))?;
    Ok("Wrote the digest, and Zotero filed it as a note.".into())
}

fn write_back(agent: &Agent, _: &Path) -> Result<String> {
    agent.call("library.get_item_detail", json!("ARTFUNG2"))?;
    let fields = json!({"title": "Fungal networks buffer seedlings against drought"});
    agent.call("item.updateFields", json!({"item": "ARTFUNG2", "fields": fields}))?;
    Ok("Put the title into sentence case.".into())
}

fn attach_report(agent: &Agent, folder: &Path) -> Result<String> {
    agent.call("workflow_products.get", json!({"productId": "product-drought-legacies"}))?;
    let path = folder.join("report.md");
    agent.download(&json!("product-drought-legacies/report"), &path)?;
    let bytes = std::fs::read(&path).map_err(|cause| Error::file("read", &path, &cause))?;
    let file = agent.upload("Reading report.md", "text/markdown", &bytes)?["file"].take();
    agent.call("item.attachFile", json!({"item": "ARTLEGA2", "fileId": file["fileId"]}))?;
    agent.call("library.get_item_attachments", json!("ARTLEGA2"))?;
    Ok("Fetched the report from its product, and attached it to the paper.".into())
}
