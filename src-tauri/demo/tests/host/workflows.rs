//! Runs, handoffs, products and topics, from start to proof.

use std::fs;
use std::io::{Cursor, Read};
use std::path::Path;
use std::time::Duration;

use carrel_demo::{BACKEND_ID, DemoHost, Dialect, Fault, File, Prompt, Provider, Workflow};
use serde_json::{Value, json};
use zip::ZipArchive;

use crate::wire::{self, Answer, call, download, get, post, refused, sample};

fn paused(dialect: Dialect) -> DemoHost {
    let host = sample(dialect);
    host.set_workflow_pace(None);
    host
}

fn selection() -> Value {
    json!({"kind": "items", "items": [{"key": "ARTFUNG2"}, {"key": "ARTPEAT2"}]})
}

fn submit(host: &DemoHost, workflow: &str) -> Value {
    let body = json!({
        "workflowId": workflow, "selection": selection(), "workflowOptions": {"title": "Two papers"},
        "providerProfile": {"backendId": BACKEND_ID},
    });
    post(host, "/workflows/submit", body).result()
}

/// Submits an agent's workflow, lets it start, and finds its run through the submission.
fn start(host: &DemoHost, workflow: &str) -> String {
    let tasks = format!("/tasks?submissionId={}", text(&submit(host, workflow)["submissionId"]));
    assert_eq!(get(host, &tasks).result()["total"], 0);
    host.step_workflows();
    format!("/workflows/runs/{}", text(&get(host, &tasks).result()["items"][0]["runId"]))
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap()
}

fn step(host: &DemoHost, run: &str) -> Value {
    host.step_workflows();
    get(host, run).result()
}

fn tagged(host: &DemoHost, tag: &str) -> [bool; 2] {
    ["ARTFUNG2", "ARTPEAT2"].map(|key| host.library().has_tag(1, key, tag))
}

#[test]
fn a_run_reads_succeeded_before_its_writes_and_when_they_fail() {
    for host in Dialect::ALL.map(paused) {
        host.inject(Fault::SaveFails(2));
        let answer = submit(&host, "mark-checked");
        let run = format!(
            "/workflows/runs/{}",
            text(answer.get("runId").unwrap_or(&answer["workflowRunId"]))
        );
        let seen = [(); 3].map(|()| (step(&host, &run)["state"].take(), tagged(&host, "checked")));
        let expected =
            [("running", [false; 2]), ("succeeded", [false; 2]), ("succeeded", [true, false])];
        assert_eq!(seen, expected.map(|(state, tags)| (json!(state), tags)));
        assert_eq!(host.prompts_shown(), 1);
    }
}

#[test]
fn an_installed_hook_gets_its_option_once_the_clock_has_moved() {
    let host = sample(Dialect::V1Early);
    host.set_workflow_pace(Some(Duration::from_secs(600)));
    let hook = Workflow::new("set", "Set", Provider::PassThrough, |library, job| {
        library.set_field(1, "ARTBAS22", "volume", text(&job.options["volume"]));
        Ok(())
    });
    host.install_workflow(hook.without_selection().with_option("volume", None));
    let mut body = json!({"workflowId": "set", "selection": {"kind": "none"}});
    let incomplete = post(&host, "/workflows/submit", body.clone());
    assert_eq!(incomplete.refusal(), refused(400, "missing_required_workflow_parameter"));
    body["workflowOptions"] = json!({"volume": "99"});
    post(&host, "/workflows/submit", body).result();
    for volume in ["18", "99"] {
        host.advance_clock(Duration::from_secs(1_300));
        assert_eq!(host.library().field(1, "ARTBAS22", "volume"), volume);
    }
}

#[test]
fn a_waiting_agent_takes_a_reply_and_its_events_can_be_acknowledged() {
    let host = paused(Dialect::V1Late);
    let run = start(&host, "suggest-tags");
    let reply =
        format!("/skill-runs/{}/reply", text(&get(&host, &run).result()["currentSkillRunId"]));
    let answer = || post(&host, &reply, json!({"message": "fungi, carbon"}));
    assert_eq!(answer().refusal(), refused(409, "skill_run_not_waiting"));
    assert_eq!([(); 2].map(|()| step(&host, &run)["state"].take()), ["waiting"; 2]);
    assert_eq!(answer().result()["state"], "running");
    assert_eq!([(); 2].map(|()| step(&host, &run)["state"].take()), ["succeeded"; 2]);
    assert_eq!(tagged(&host, "carbon"), [true; 2]);

    let unread =
        || get(&host, "/notifications?type=workflow.run.completed&acknowledged=false").result();
    post(
        &host,
        "/notifications/ack",
        json!({"eventIds": [unread()["notifications"][0]["eventId"]]}),
    )
    .result();
    assert_eq!(unread()["returned"], 0);
    assert_eq!(get(&host, "/notifications").result()["returned"], 9);
}

#[test]
fn a_canceled_or_failed_run_writes_nothing() {
    let host = paused(Dialect::V2A);
    let canceled = start(&host, "paper-digest");
    assert_eq!(post(&host, &format!("{canceled}/cancel"), json!({})).result()["accepted"], true);
    let failed = start(&host, "translate-pdf");
    submit(&host, "paper-digest");
    let unit = get(&host, "/workflows/queue").result()["units"][0]["queueId"].take();
    post(&host, &format!("/workflows/queue/{}/cancel", text(&unit)), json!({})).result();
    let states = [&failed, &failed, &canceled].map(|run| step(&host, run)["state"].take());
    assert_eq!(states, ["failed", "failed", "canceled"]);
    assert!(host.library() == carrel_demo::Library::sample());
}

#[test]
fn a_report_becomes_a_product_that_can_be_fetched_and_removed() {
    let host = paused(Dialect::V2B);
    let run = start(&host, "reading-report");
    step(&host, &run);
    step(&host, &run);
    let listed = call(&host, "workflow_products.list", json!({})).data();
    assert_eq!(
        (&listed["total"], &listed["products"][0]["title"]),
        (&json!(3), &json!("Two papers"))
    );
    let (id, asset) = (&listed["products"][0]["productId"], &listed["products"][0]["assets"][1]);

    let folder = tempfile::tempdir().unwrap();
    let export = json!({"capability": "workflow_products.export", "input": {"productId": id, "outputDir": folder.path()}});
    let headers = [("X-Zotero-Bridge-Connection-Mode", "remote")];
    let remote =
        Answer::read(wire::send(&host, "POST /call", &headers, export.to_string().as_bytes()));
    let zipped =
        entry(download(&host, &remote.unwrap().data()["delivery"]["bundle"]), "data/papers.csv");
    assert_eq!(File::new(zipped.clone()).sha256(), asset["sha256"]);
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
    assert_eq!([(); 2].map(|()| post(&host, "/call", export.clone()).status), [200, 500]);
    assert_eq!(fs::read(folder.path().join("data/papers.csv")).unwrap(), zipped);

    post(
        &host,
        "/call",
        json!({"capability": "workflow_products.remove", "input": {"productId": id}}),
    )
    .data();
    let gone = call(&host, "workflow_products.get", json!({"productId": id}));
    assert_eq!(gone.refusal(), refused(404, "workflow_product_not_found"));
}

fn entry(zip: Vec<u8>, name: &str) -> Vec<u8> {
    let mut bytes = Vec::new();
    ZipArchive::new(Cursor::new(zip))
        .unwrap()
        .by_name(name)
        .unwrap()
        .read_to_end(&mut bytes)
        .unwrap();
    bytes
}

fn write_result(folder: &Path, contract: &Value, result: &Value) -> Value {
    let manifest = json!({"namespace": contract["namespace"]});
    for (member, content) in [("resultJsonPath", result), ("expectedBundleManifestPath", &manifest)]
    {
        let path = folder.join(text(&contract[member]));
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content.to_string()).unwrap();
    }
    json!({"agentRequestId": contract["agentRequestId"], "bundle": {"kind": "local_path", "path": folder}})
}

#[test]
fn a_handoff_is_applied_once_and_its_receipt_says_what_failed() {
    let host = sample(Dialect::V1Late);
    let prepared = post(
        &host,
        "/workflows/agent-run",
        json!({"workflowId": "paper-digest", "selection": selection()}),
    )
    .result();
    let zip = download(&host, &prepared["bundle"]["file"]);
    assert!(
        entry(zip.clone(), text(&prepared["contents"]["selectedFiles"][0])).starts_with(b"%PDF")
    );
    let context: Value = serde_json::from_slice(&entry(zip, "agent-run/context.json")).unwrap();
    let apply = format!("/workflows/agent-runs/{}/apply", text(&prepared["agentRunId"]));

    let folder = tempfile::tempdir().unwrap();
    let results = json!({"results": [
        write_result(folder.path(), &context["requests"][0], &json!({"markdown": "Fungi <help>."})),
        write_result(folder.path(), &context["requests"][1], &json!({})),
    ]});
    let mut misplaced = results.clone();
    misplaced["results"][1]["bundle"]["path"] = json!(folder.path().join("result"));
    assert_eq!(post(&host, &apply, misplaced).refusal(), refused(422, "invalid_bundle"));
    host.set_prompt(Prompt::Deny);
    assert_eq!(post(&host, &apply, results.clone()).status, 403);
    assert_eq!(get(&host, &apply).result()["status"], "preflight");

    host.set_prompt(Prompt::Approve);
    let summary = post(&host, &apply, results.clone()).result()["summary"].take();
    assert_eq!(summary, json!({"total": 2, "succeeded": 1, "failed": 1}));
    assert_eq!(get(&host, &apply).result()["status"], "partial");
    assert_eq!(post(&host, &apply, results).refusal(), refused(409, "agent_run_already_consumed"));
    assert!(host.library().child_notes(1, "ARTFUNG2")[0].note.contains("Fungi &lt;help&gt;."));
    let manifest =
        call(&host, "paper_artifacts.get_manifest", json!({"paper_ref": "1:ARTFUNG2"})).data();
    assert_eq!(manifest["artifacts"][0]["status"], "available");
}

#[test]
fn the_sample_has_topics_and_citations_among_its_own_papers() {
    let host = sample(Dialect::V1Early);
    let found = call(&host, "topics.find_by_paper_ref", json!({"paper_ref": "1:ARTLEGA2"})).data();
    let topic = json!({"topicId": found["topics"][0]["topic_id"]});
    assert!(
        text(&call(&host, "topics.get_report", topic).data()["markdown"]).starts_with("# Drought")
    );

    let graph = call(&host, "citation_graph.get_overview", json!({})).data();
    let nodes: Vec<_> =
        graph["nodes"].as_array().unwrap().iter().map(|node| &node["node_id"]).collect();
    let edges = graph["edges"].as_array().unwrap();
    assert_eq!(edges.len(), 10);
    assert!(
        edges
            .iter()
            .all(|edge| nodes.contains(&&edge["source"]) && nodes.contains(&&edge["target"]))
    );
}
