//! Both forms of a task result.

use carrel_evidence::*;
use serde_json::json;

use crate::scene::*;

#[test]
fn one_result_is_written_and_read_in_either_form() {
    let scene = Scene::new();
    scene.sealed();
    let linked = json!({
        "status": "canceled",
        "summary": "No collection was named.",
        "evidence_file": "task/evidence.json",
        "diagnostics": [{"code": "collection_required", "message": "Name one."}],
    });
    let inline = json!({
        "schema": "zotero-library-task.result.v1",
        "status": "canceled",
        "summary": linked["summary"],
        "artifacts": [{"path": "task/evidence.json", "role": "evidence-bundle"}],
        "diagnostics": linked["diagnostics"],
    });
    let result = TaskResult::from_json(&linked).unwrap();
    let path = scene.path("result.json");
    for (form, document) in [(TaskResultForm::Linked, linked), (TaskResultForm::Inline, inline)] {
        result.write(&path, form).unwrap();
        assert_eq!(scene.text("result.json"), format!("{document:#}\n"));
        assert_eq!(TaskResult::read(&path).unwrap(), result);
        let bundle = inspect(&scene.path("task"), &[], QUIET).ok();
        assert_eq!(
            check(&path).unwrap(),
            Validated::TaskResult { form, result: result.clone(), bundle }
        );
    }
    scene.write("task/reads/1.json", "abd");
    assert_fails(check(&path), "artifact_digest_mismatch", "reads/1.json");
}

#[test]
fn inline_evidence_keeps_any_reference() {
    let document = json!({
        "schema": "zotero-library-task.result.v1",
        "status": "completed",
        "summary": "Found one paper.",
        "evidence": [{"kind": "item", "ref": "1:ARTBAS22", "locator": "page 4"}, {"kind": "none", "ref": null}],
    });
    assert_eq!(
        TaskResult::from_json(&document).unwrap().to_json(TaskResultForm::Inline).unwrap(),
        document
    );
}

#[test]
fn every_problem_of_a_result_is_reported() {
    let document = json!({
        "schema": "zotero-library-task.result.v1",
        "status": "partial",
        "summary": "",
        "evidence": [{"kind": "item"}],
        "artifacts": [{"path": "planned.md", "role": "analysis"}],
    });
    let error = check(&Scene::new().write("result.json", document.to_string())).unwrap_err();
    let expected = [
        "invalid_task_result at $.status",
        "invalid_task_result at $.summary",
        "invalid_task_result at $.evidence[0].ref",
        "artifact_not_found at $.artifacts[0].path",
    ];
    assert_eq!(problems(&error), expected);
}

#[test]
fn a_result_that_breaks_its_form_is_not_written() {
    let mut result =
        TaskResult::from_json(&json!({"status": "failed", "summary": "Stopped."})).unwrap();
    result.summary.clear();
    assert_fails(result.to_json(TaskResultForm::Linked), "invalid_task_result", "$.summary");
}
