//! Applying through the apply workflow: one prompt, one transaction, and an exact undo.

use carrel_demo::{Dialect, Fault, Library, Prompt};
use serde_json::json;

use crate::bench::*;

fn live(library: &Library) -> Vec<&carrel_demo::Item> {
    library.items().filter(|item| !item.trashed).collect()
}

#[test]
fn a_job_takes_one_prompt_and_its_undo_leaves_nothing_over() {
    let bench = Bench::new().with_apply_workflow();
    let before = bench.host.library();
    let id = bench.propose(job([
        set_fields("ARTREVW2", json!({"abstractNote": "Short"})),
        set_fields("SECTTRC2", json!({"publicationTitle": "Another book", "extra": "New"})),
        json!({"operation": "note.update", "note": "NTDIARY2", "content": "<p>Gone</p>"}),
        json!({"operation": "item.appendExtra", "items": ["ARTBAS22"], "line": "Score: 3"}),
        json!({"operation": "item.removeTags", "items": ["ARTPEAT2"], "tags": ["Methane"]}),
        new_note("2:GRPART22", "<p>In a group</p>"),
        add_tag(&["ARTPEAT2", "2:GRPART22"], "x"),
    ]));
    assert_eq!(
        bench.view(&id)["ticked"],
        json!([false, false, false, false, true, true, true, true, true])
    );
    bench.tick(&id, &[0, 1, 2, 3], true);
    let view = bench.view(&id);
    assert_eq!((&view["plan"]["prompts"], &view["irreversible"]), (&json!(1), &json!(0)));
    let report = bench.apply(&id);
    assert_eq!(report["state"], "applied", "{report:#}");
    assert_eq!(report["rows"][3]["before"]["value"], before.note(1, "NTDIARY2"));
    assert_eq!(bench.field("ARTBAS22", "extra"), "PMID: 90410412\nScore: 3");
    let undone = bench.apply(&bench.undo(&report));
    assert_eq!(undone["state"], "applied", "{undone:#}");
    assert_eq!(live(&bench.host.library()), live(&before));
    assert_eq!(bench.host.prompts_shown(), 2);
}

#[test]
fn an_edit_made_while_the_prompt_is_open_stops_the_run() {
    let bench = Bench::new().with_apply_workflow();
    bench.host.set_prompt(Prompt::Manual);
    let id = bench.propose(job([
        add_tag(&["ARTPEAT2"], "x"),
        set_fields("ARTFUNG2", json!({"title": "Agent's"})),
    ]));
    bench.approve(&id);
    eventually("the prompt opens", || bench.host.open_prompts() == 1);
    bench.host.with_library(|library| library.set_field(1, "ARTFUNG2", "title", "Mine"));
    let edited = bench.host.library();
    bench.host.set_prompt(Prompt::Approve);
    bench.host.answer_prompt(true);
    let report = bench.once_past(&id, &["applying"]);
    assert_eq!(
        (&report["state"], column(&report, "ticked")),
        (&json!("pending"), json!([true, false]))
    );
    assert_eq!(bench.host.library(), edited);
    assert_eq!(column(&bench.apply(&id), "status"), json!(["verified", "declined"]));
}

#[test]
fn an_undo_keeps_a_later_edit_to_a_value_that_the_bridge_cannot_read() {
    let bench = Bench::new().with_apply_workflow();
    let report = bench
        .run(json!({"operation": "item.appendExtra", "items": ["ARTBAS22"], "line": "Score: 3"}));
    bench
        .host
        .with_library(|library| library.set_field(1, "ARTBAS22", "extra", "Citation Key: mine"));
    let line = bench.row(report["id"].as_str().unwrap(), 0);
    assert_eq!(
        (&line["shape"], &line["after"]["spans"][0]["text"]),
        (&json!("facts"), &json!("Score: 3"))
    );
    let undo = bench.undo(&report);
    assert!(bench.row(&undo, 0)["cautions"].to_string().contains("as Carrel last saw it"));
    let undone = bench.apply(&undo);
    assert_eq!(
        (&undone["state"], &undone["rows"][0]["before"]["value"]),
        (&json!("pending"), &json!("Citation Key: mine"))
    );
    assert_eq!(bench.field("ARTBAS22", "extra"), "Citation Key: mine");
}

#[test]
fn a_failure_in_the_last_row_leaves_the_library_unchanged() {
    let bench = Bench::new().with_apply_workflow();
    let before = bench.host.library();
    let report = bench.run(add_tag(&["ARTPEAT2", "3:GRPRDN22"], "x"));
    assert_eq!(
        (&report["state"], column(&report, "ticked")),
        (&json!("pending"), json!([true, false]))
    );
    assert!(
        report["cause"]["message"]
            .as_str()
            .unwrap()
            .contains("“Soil survey of the eastern uplands”: The library is read-only")
    );
    assert_eq!(bench.host.library(), before);
}

#[test]
fn no_receipt_means_uncertain_and_never_single_calls() {
    let mut bench = Bench::new().with_apply_workflow();
    bench.host.inject(Fault::Stall);
    let id = bench.propose(new_note("ARTPEAT2", "<p>Once</p>"));
    bench.approve(&id);
    eventually("the run is approved", || bench.host.stalled() == 1);
    bench.restart();
    assert_eq!(bench.report(&id)["state"], "uncertain");
    bench.window("ConfirmNoPrompt", json!({"id": id}));
    assert_eq!(bench.report(&id)["state"], "pending");
    // The researcher was wrong, and the run starts after all. Its plan has been called off.
    bench.host.release_stalls();
    eventually("the run ends", || {
        bench.call("task.list", json!({})).to_string().contains("succeeded")
    });
    assert_eq!(bench.note_count("ARTPEAT2"), 0);
    assert!(
        !bench
            .host
            .requests()
            .iter()
            .any(|request| String::from_utf8_lossy(&request.body).contains("mutation.execute"))
    );
}

#[test]
fn a_job_over_the_request_limit_is_split_and_says_so_first() {
    let bench = Bench::new().with_apply_workflow();
    let id = bench.propose(job((0..30)
        .map(|number| new_note("ARTPEAT2", &format!("<p>{number} {}</p>", "x".repeat(49_000))))));
    assert_eq!(bench.view(&id)["plan"]["prompts"], 2);
    assert_eq!(bench.apply(&id)["state"], "applied");
    assert_eq!((bench.note_count("ARTPEAT2"), bench.host.prompts_shown()), (30, 2));
}

#[test]
fn it_is_suggested_installed_noticed_when_outdated_and_removed() {
    let bench = Bench::new();
    let id = bench.propose(job([add_tag(&["ARTPEAT2"], "x"), new_note("ARTPEAT2", "<p>Hi</p>")]));
    assert_eq!(bench.view(&id)["plan"]["suggestWorkflow"], true);
    let state = |bench: &Bench, command: &str| {
        bench.window(command, json!({"id": "plugin"}))["workflow"]["kind"].clone()
    };
    let doctor_says = |words: &str| {
        let last = bench.agent("doctor", json!({})).as_array_mut().unwrap().pop().unwrap();
        assert!(last["error"].is_null() && last["detail"].to_string().contains(words), "{last}");
    };
    doctor_says("is not installed");
    assert_eq!(state(&bench, "InstallWorkflow"), "needs_restart");
    doctor_says("Restart Zotero");
    assert_eq!(bench.view(&id)["plan"]["prompts"], 2);
    // The plugin scans for it, and nobody tells Carrel.
    let package = bench.folder.path().join("workflows/carrel-apply");
    bench.host.install_workflow(carrel_demo::Workflow::carrel_apply(package));
    bench.propose(json!({"operation": "item.appendExtra", "items": ["ARTBAS22"], "line": "x"}));
    assert_eq!(bench.view(&id)["plan"]["prompts"], 1);
    doctor_says("is ready");
    assert_eq!(
        bench.try_call("workflow.submit", json!({"workflowId": "carrel-apply"})).unwrap_err().code,
        "workflow_reserved"
    );
    std::fs::write(bench.folder.path().join("workflows/carrel-apply/workflow.json"), "{}").unwrap();
    assert_eq!(state(&bench, "CheckConnection"), "outdated");
    assert_eq!(state(&bench, "RemoveWorkflow"), "absent");
    assert_eq!(bench.apply(&id)["state"], "applied");
    bench.host.restart_as(Dialect::V2B).unwrap();
    assert_eq!(state(&bench, "CheckConnection"), "unavailable");
}

#[test]
fn a_run_that_succeeds_without_its_hook_is_called_off() {
    let bench = Bench::new().with_apply_workflow();
    bench.host.inject(Fault::SaveFails(1));
    let report = bench.run(add_tag(&["ARTPEAT2"], "x"));
    assert_eq!(
        (&report["state"], &report["cause"]["code"]),
        (&json!("pending"), &json!("run_not_committed"))
    );
    assert!(!bench.has_tag("ARTPEAT2", "x"));
}

#[test]
fn what_was_approved_as_undoable_is_not_sent_without_the_workflow() {
    let bench = Bench::new().with_apply_workflow();
    let before = bench.host.library();
    let id = bench.propose(set_fields("ARTREVW2", json!({"abstractNote": "Short"})));
    bench.tick(&id, &[0], true);
    std::fs::remove_dir_all(bench.folder.path().join("workflows")).unwrap();
    assert_eq!(bench.apply(&id)["cause"]["code"], "workflow_gone");
    assert_eq!(bench.host.library(), before);
    assert_eq!(bench.view(&id)["irreversible"], 1);
}
