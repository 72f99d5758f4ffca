//! Each journey through the gateway, to its proof and along its way of recovering.

use std::{
    fs,
    path::{Path, PathBuf},
    time::Duration,
};

use carrel_demo::{DemoHost, Dialect, Fault, Library, ReadFault};
use serde_json::{Value, json};

use crate::{
    bench::{Bench, add_tag, job, new_note, set_fields},
    errands::{each, selection},
};

const LATER: [Dialect; 3] = [Dialect::V1Late, Dialect::V2A, Dialect::V2B];

fn known(text: &str) -> Value {
    json!({"state": "known", "value": text})
}

#[test]
fn a_look_up_needs_a_read_that_worked_and_its_last_page() {
    let mut bench = Bench::new();
    bench.start_task("Fix the title of the peatland paper", None);
    bench.host.fail_reads(0..1, ReadFault::Error);
    bench.try_call("library.list_items", json!({})).unwrap_err();
    bench.lacks("Nothing was read");

    let first = bench.call("library.list_items", json!({"limit": 15}));
    assert_eq!(bench.show_task()["missing"], json!([]));
    let second =
        bench.call("library.list_items", json!({"limit": 15, "cursor": first["nextCursor"]}));
    bench.lacks("stopped before its end");
    bench.call("library.list_items", json!({"limit": 100, "cursor": second["nextCursor"]}));

    // The request sounded like a write, and the task only read.
    let evidence = bench.finish("completed");
    assert_eq!(evidence["operation"]["kind"], "current-context-and-library-read");
    assert_eq!(evidence["writeback"]["state"], "not-requested");
}

#[test]
fn a_chosen_journey_requires_its_steps() {
    let mut bench = Bench::new();
    bench.start_task("Have a look", Some("synthesis-research-context"));
    bench.call("library.get_item_detail", json!("ARTBAS22"));
    bench.lacks("Read the derived data");
    let topics = bench.call("topics.list", json!({}));
    bench.try_call("topics.get_report", json!({"topicId": "no-such-topic"})).unwrap_err();
    bench.lacks("Read the derived data");
    bench.call("topics.get_report", json!({"topicId": topics["topics"][0]["topic_id"]}));
    assert_eq!(bench.steps(), json!([true, true, false]));
    assert_eq!(bench.finish("completed")["operation"]["kind"], "synthesis-research-context");
}

#[test]
fn one_chunk_is_not_the_note() {
    let mut bench = Bench::new();
    bench.start_task("What do my notes on the rewetting paper say?", None);
    bench.call("library.get_item_notes", json!("ARTBAS22"));
    let chunk = bench.call("library.get_note_detail", json!({"key": "NTREAD22", "maxChars": 20}));
    bench.lacks("stopped before its end");
    bench.call(
        "library.get_note_detail",
        json!({"note": "1:NTREAD22", "offset": chunk["nextOffset"]}),
    );
    assert_eq!(bench.finish("completed")["operation"]["kind"], "notes-attachments-and-readiness");
}

#[test]
fn a_write_is_complete_once_a_second_attempt_reads_back() {
    let mut bench = Bench::new();
    bench.start_task("Which papers are about peat?", None);
    bench.call("library.get_item_detail", json!("ARTPEAT2"));
    let change = set_fields("ARTPEAT2", json!({"volume": "99"}));
    let id = bench.propose(change.clone());
    assert_eq!(bench.show_task()["journey"], "concrete-writeback");
    assert_eq!(bench.steps(), json!([true, false, false]));
    bench.lacks("waits for the researcher");
    bench.host.inject(Fault::SaveFails(1));
    bench.apply(&id);
    bench.lacks("did not read back");
    bench.run(change);
    assert_eq!(bench.steps(), json!([true, true, true]));
    let another = bench.propose(add_tag(&["ARTPEAT2"], "later"));
    assert_eq!(bench.steps(), json!([true, false, false]));
    bench.apply(&another);
    assert_eq!(bench.finish("completed")["writeback"]["state"], "applied");
}

#[test]
fn a_run_shows_what_changed_though_it_succeeds_before_it_writes() {
    let mut bench = Bench::new();
    bench.host.set_workflow_pace(None);
    bench.start_task("Run the checking workflow on the peat paper", None);
    let submit = |id: &str, key| json!({"workflowId": id, "selection": selection(&[key])});
    let refusal = |input| bench.try_call("workflow.submit", input).unwrap_err().code;
    assert_eq!(refusal(submit("no-such", "ARTPEAT2")), "workflow_not_found");
    assert_eq!(refusal(submit("mark-checked", "ZZZZZZZZ")), "item_not_found");
    assert_eq!(bench.inbox(), [""; 0]);

    bench.call("workflow.list", json!({}));
    let card = bench.call("workflow.submit", submit("mark-checked", "ARTPEAT2"));
    assert!(card["title"].as_str().unwrap().starts_with("Run “Mark as checked” on “Methane flux"));
    // What changes while the card waits is no part of the run.
    bench.run(add_tag(&["ARTPEAT2"], "meanwhile"));
    let run_id = bench.apply(card["id"].as_str().unwrap())["result"]["runId"].clone();
    bench.lacks("has not ended");
    assert_eq!(bench.steps(), json!([true, false, true, false, false]));
    let misused = bench.try_call("agent_run.receipt", json!({"agentRunId": run_id}));
    assert_eq!(misused.unwrap_err().code, "wrong_handle");

    bench.restart();
    (0..2).for_each(|_| bench.host.step_workflows());
    assert_eq!(bench.run_once("state", "succeeded")["changes"], json!([]));
    bench.host.step_workflows();
    let evidence = bench.finish("completed");
    let changes = &bench.show_task()["runs"][0]["changes"];
    assert_eq!(each(changes, "after"), json!([known("checked")]));
    assert_eq!(evidence["workflow"]["workflowRunId"], run_id);
    assert!(each(&evidence["artifacts"], "role").as_array().unwrap().contains(&json!("run")));
    let page = bench.home.evidence_dir().join(bench.task.as_ref().unwrap()).join("report.html");
    assert!(fs::read_to_string(page).unwrap().contains("Changed during: Run “Mark as checked”"));
}

#[test]
fn a_queued_run_is_followed_through_its_question_in_every_later_dialect() {
    for dialect in LATER {
        let mut bench = Bench::on(dialect);
        bench.start_task("Suggest tags", None);
        let profile = json!({"backendId": carrel_demo::BACKEND_ID});
        let input = json!({"workflowId": "suggest-tags", "selection": selection(&["ARTPEAT2"]), "providerProfile": profile});
        bench.call_approved("workflow.submit", input);
        let handles = bench.run_once("state", "waiting")["handles"].take();
        let step =
            handles.as_array().unwrap().iter().find(|it| it["kind"] == "skillRunId").unwrap();
        bench.call_approved(
            "skill_run.reply",
            json!({"skillRunId": step["value"], "message": "bog"}),
        );
        assert_eq!(
            each(&bench.run_once("progress", "compared")["changes"], "name"),
            json!(["bog"])
        );
        assert_eq!(bench.finish("completed")["workflow"]["skillRunIds"], json!([step["value"]]));
    }
}

#[test]
fn a_run_whose_writes_fail_in_silence_is_not_recorded_as_applied() {
    let mut bench = Bench::new();
    bench.start_task("Run the checking workflow", None);
    bench.host.inject(Fault::SaveFails(1));
    let input = json!({"workflowId": "mark-checked", "selection": selection(&["ARTPEAT2"])});
    bench.call_approved("workflow.submit", input);
    bench.run_once("state", "succeeded");
    assert_eq!(bench.finish("completed")["writeback"]["state"], "not-requested");
    let diagnostics = bench.try_finish("completed").unwrap()["diagnostics"].take();
    assert_eq!(each(&diagnostics, "code"), json!(["run_changed_nothing"]));
}

#[test]
fn a_failed_run_cannot_be_completed_and_keeps_its_handles() {
    let mut bench = Bench::on(Dialect::V1Late);
    bench.start_task("Translate the PDF", None);
    let profile = json!({"backendId": carrel_demo::BACKEND_ID});
    let input = json!({"workflowId": "translate-pdf", "selection": selection(&["ARTBAS22"]), "providerProfile": profile});
    bench.call_approved("workflow.submit", input);
    bench.run_once("state", "failed");
    bench.lacks("ended as failed");
    let codes = each(&bench.try_finish("failed").unwrap()["diagnostics"], "code");
    assert_eq!((&codes[0], &codes[1]), (&json!("run_failed"), &json!("handle")));
}

/// Prepares a digest of one paper, fetches its zip, and answers the run's id and its contract.
fn prepare(bench: &Bench) -> (Value, Value) {
    let input = json!({"workflowId": "paper-digest", "selection": selection(&["ARTPEAT2"])});
    let prepared = bench.call("agent_run.create", input);
    bench.lacks("never downloaded");
    let zip = bench.folder.path().join("handoff.zip");
    fs::write(
        &zip,
        bench.download(prepared["bundle"]["file"]["fileId"].as_str().unwrap()).unwrap(),
    )
    .unwrap();
    (
        prepared["agentRunId"].clone(),
        carrel_evidence::inspect_handoff(&zip).unwrap().contracts.remove(0),
    )
}

fn write_result(bench: &Bench, contract: &Value, result: Value) -> PathBuf {
    let folder = bench.folder.path().join("result");
    for (place, content) in [("resultJsonPath", result), ("expectedBundleManifestPath", json!({}))]
    {
        let path = folder.join(contract[place].as_str().unwrap());
        carrel_common::files::write_atomic(&path, content.to_string().as_bytes()).unwrap();
    }
    folder
}

fn results(run: &Value, contract: &Value, path: &Path) -> Value {
    let bundle = json!({"kind": "local_path", "path": path});
    json!({"agentRunId": run, "results": [{"agentRequestId": contract["agentRequestId"], "bundle": bundle}]})
}

#[test]
fn a_handoff_applies_the_copy_that_was_shown() {
    let mut bench = Bench::on(Dialect::V2A);
    let task = bench.start_task("Write a digest yourself", None);
    let (run, contract) = prepare(&bench);
    bench.lacks("no apply receipt");
    let no_result = results(&run, &contract, bench.home.root());
    assert_eq!(
        bench.try_call("agent_run.apply", no_result).unwrap_err().code,
        "bundle_entry_missing"
    );

    let folder = write_result(&bench, &contract, json!({"markdown": "As reviewed"}));
    let card = bench.call("agent_run.apply", results(&run, &contract, &folder));
    assert_eq!(bench.call("agent_run.apply", results(&run, &contract, &folder))["id"], card["id"]);
    let id = card["id"].as_str().unwrap();
    assert!(bench.row(id, 0)["facts"].to_string().contains("As reviewed"));
    write_result(&bench, &contract, json!({"markdown": "Swapped afterwards"}));
    let copy = fs::read_dir(bench.home.results_dir()).unwrap().next().unwrap().unwrap().path();
    fs::write(copy.join("added"), "later").unwrap();
    assert_eq!(bench.apply(id)["cause"]["code"], "results_changed");
    fs::remove_file(copy.join("added")).unwrap();
    bench.apply(id);

    let evidence = bench.finish("completed");
    let report = bench.show_task();
    assert_eq!(each(&report["runs"][0]["changes"], "after"), json!([known("Digest\nAs reviewed")]));
    assert_eq!(report["journey"], "agent-owned-handoff");
    let ids = json!([contract["agentRequestId"]]);
    assert_eq!(
        evidence["workflow"],
        json!({"ownership": "agent-owned", "agentRunId": run, "agentRequestIds": ids})
    );
    crate::evidence::assert_private(&bench, &task);
}

#[test]
fn a_handoff_recovers_from_its_receipt() {
    let mut bench = Bench::on(Dialect::V1Late);
    bench.start_task("Write a digest yourself", None);
    let (run, contract) = prepare(&bench);
    let folder = write_result(&bench, &contract, json!({"wrong": "key"}));
    assert_eq!(
        bench.call_approved("agent_run.apply", results(&run, &contract, &folder))["state"],
        "partial"
    );
    bench.lacks("the result has no markdown");

    // The handle is spent, so the job is prepared anew. This time the host's answer is lost.
    let input = json!({"workflowId": "paper-digest", "selection": selection(&["ARTPEAT2"])});
    let run = bench.call("agent_run.create", input)["agentRunId"].take();
    write_result(&bench, &contract, json!({"markdown": "Second try"}));
    bench.host.inject(Fault::ReplyLost);
    bench.call_approved("agent_run.apply", results(&run, &contract, &folder));
    bench.run_once("state", "succeeded");
    assert_eq!(bench.finish("completed")["workflow"]["agentRunId"], run);
}

#[test]
fn a_prepared_handoff_is_not_completion_where_nothing_can_apply_it() {
    let mut bench = Bench::new();
    bench.start_task("Write a digest yourself", None);
    let input = json!({"workflowId": "paper-digest", "selection": selection(&["ARTPEAT2"])});
    let file = bench.call("agent_run.create", input)["bundle"]["file"]["fileId"].take();
    bench.download(file.as_str().unwrap()).unwrap();
    bench.lacks("nothing came of it");
    bench.run(job([add_tag(&["ARTPEAT2"], "digested")]));
    bench.finish("completed");
}

#[test]
fn an_upload_has_to_be_attached_and_outlives_its_handle() {
    let mut bench = Bench::on(Dialect::V1Late);
    bench.start_task("Attach my table", None);
    let name = [("x-zotero-bridge-display-name", "table.csv")];
    let file =
        bench.json("POST", "/bridge/v1/files/upload", &name, b"a,b\n").unwrap()["file"].take();
    bench.lacks("“table.csv” was uploaded and never attached");
    let id = bench.propose(
        json!({"operation": "item.attachFile", "item": "ARTPEAT2", "fileId": file["fileId"]}),
    );
    bench.host.advance_clock(Duration::from_secs(3600));
    assert_eq!(bench.apply(&id)["state"], "applied");
    assert_eq!(bench.steps(), json!([true, true, true]));
    assert_eq!(bench.finish("completed")["operation"]["kind"], "products-and-files");
}

#[test]
fn a_task_claims_and_undoes_only_its_own_work() {
    let submit = json!({"workflowId": "mark-checked", "selection": selection(&["ARTBAS22"])});
    let mut bench = Bench::new();
    let first = bench.start_task("Tag one paper and check another", None);
    bench.run(job([add_tag(&["ARTPEAT2"], "once"), new_note("ARTPEAT2", "<p>Once</p>")]));
    bench.call_approved("workflow.submit", submit.clone());
    bench.run_once("progress", "compared");
    assert_eq!(bench.finish("completed")["writeback"]["state"], "applied");

    let second = bench.start_task("Do the same again", None);
    let repeat = bench
        .try_propose(job([add_tag(&["ARTPEAT2"], "once"), new_note("ARTPEAT2", "<p>Once</p>")]))
        .unwrap();
    assert_eq!(repeat["doneBefore"]["task"], first);
    assert_eq!(bench.call("workflow.submit", submit)["doneBefore"]["task"], first);
    assert_eq!(bench.inbox(), [""; 0]);
    let evidence = bench.finish("completed");
    assert_eq!(evidence["writeback"], json!({"state": "not-requested"}));
    assert!(evidence.get("workflow").is_none());
    assert!(!each(&evidence["artifacts"], "role").as_array().unwrap().contains(&json!("run")));
    let report = bench.show_task();
    assert_eq!(
        (each(&report["doneBefore"], "task"), &report["runs"]),
        (json!([first, first]), &json!([]))
    );
    let told = bench.story(&second)["effect"].take();
    assert!(
        told.as_str()
            .unwrap()
            .starts_with("No change to the library was recorded. It asked for work that another")
    );

    let view = bench.window("Task", json!({"id": second}));
    assert_eq!(
        (&view["canUndo"], each(&view["earlier"], "task")),
        (&json!(false), json!([first, first]))
    );
    assert!(bench.try_window("Undo", json!({"ids": [second], "rows": []})).is_err());
    assert!(bench.has_tag("ARTPEAT2", "once"));
}

#[test]
fn a_task_that_joins_a_waiting_proposal_waits_for_it_and_does_not_claim_it() {
    let mut bench = Bench::new();
    let first = bench.start_task("Tag it", None);
    let id = bench.propose(add_tag(&["ARTPEAT2"], "once"));
    bench.start_task("Tag it too", None);
    assert_eq!(bench.propose(add_tag(&["ARTPEAT2"], "once")), id);
    bench.lacks("waits for the researcher");
    bench.apply(&id);
    assert_eq!(bench.finish("completed")["writeback"]["state"], "not-requested");
    assert_eq!(bench.show_task()["doneBefore"], json!([{"proposal": id, "task": first}]));
}

#[test]
fn a_task_stays_with_its_zotero_when_another_comes_into_use() {
    let mut bench = Bench::new();
    let other = DemoHost::start(Library::sample(), Dialect::V1Early).unwrap();
    other.with_library(|library| library.set_field(1, "ARTPEAT2", "volume", "elsewhere"));
    let volume = |bench: &Bench| {
        bench.call("library.get_item_detail", json!("ARTPEAT2"))["fields"]["volume"].take()
    };
    let task = bench.start_task("Tag it", None);
    let own = volume(&bench);
    let form = json!({"id": null, "name": "Lab", "endpoint": other.endpoint(), "token": other.token(), "allowUnencrypted": false});
    let added = bench.window("SaveConnection", json!({"form": form}));
    bench.window("UseConnection", json!({"id": added["id"]}));
    bench.restart();
    assert_eq!(volume(&bench), own);
    bench.run(add_tag(&["ARTPEAT2"], "here"));
    assert!(bench.has_tag("ARTPEAT2", "here"));
    bench.finish("completed");
    let facts = bench.window("CompareWithZotero", json!({"id": task}))["facts"].take();
    assert!(facts.as_array().unwrap().iter().all(|fact| fact["verdict"] == "holds"));
    bench.task = None;
    assert_eq!(volume(&bench), "elsewhere");
}

#[test]
fn a_task_is_refused_in_another_library_of_the_same_zotero() {
    let mut bench = Bench::on_bridge(Library::sample());
    bench.start_task("Look it up", None);
    let read = |bench: &Bench| bench.try_call("library.get", json!({"items": ["ARTPEAT2"]}));
    read(&bench).unwrap();
    bench.host.swap_library(Library::sample().with_user_key("another"), "/another/Zotero");
    assert_eq!(read(&bench).unwrap_err().code, "other_library");
    bench.finish("canceled");
    bench.start_task("Look it up here", None);
    read(&bench).unwrap();
}
