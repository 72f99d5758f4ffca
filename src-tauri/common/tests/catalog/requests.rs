//! Finding an operation, and spelling its request.

use std::collections::HashSet;

use carrel_common::catalog::{Dialect, Route, all, classify, find};
use serde_json::{Value, json};

#[test]
fn no_two_operations_share_a_spelling() {
    let mut seen = HashSet::new();
    for operation in all() {
        for spelling in operation.commands.iter().chain([&operation.name]) {
            assert!(seen.insert(spelling), "{spelling}");
            assert_eq!(find(spelling).unwrap(), operation);
        }
    }
}

#[test]
fn every_example_makes_a_request_that_classifies_as_itself() {
    for operation in all() {
        let example: Value = serde_json::from_str(operation.example).unwrap();
        let request = operation.request(&example).unwrap();
        let body = request.body.unwrap_or_default();
        let (found, input) = classify(request.method.as_str(), &request.path, &body).unwrap();
        assert_eq!(found.effect_for(&input), operation.effect, "{}", operation.name);
        if operation.route == Route::Mutation && !operation.is_in(Dialect::V2B) {
            assert_eq!(input["operation"], operation.name);
        } else {
            assert_eq!((found, input), (operation, example));
        }
    }
}

#[test]
fn a_misspelt_name_gets_a_suggestion() {
    for typed in ["library.get_item_details", "get_item_detail", "library itme get"] {
        let error = find(typed).unwrap_err();
        assert_eq!(error.code, "unknown_operation");
        assert_eq!(error.hint, "Did you mean library.get_item_detail?");
    }
    assert!(find("zzzzzz").unwrap_err().hint.contains("--help"));
}

#[test]
fn parameters_go_into_the_path_and_the_rest_follows_the_method() {
    let input = json!({"workflowRunId": "a/b c", "cursor": "x&y=苔", "limit": 5, "state": null});
    let get = find("run.get").unwrap().request(&input).unwrap();
    assert_eq!(get.path, "/workflows/runs/a%2Fb%20c?cursor=x%26y%3D%E8%8B%94&limit=5");
    assert_eq!(get.body, None);
    let input = json!({"workflowRunId": "run-1", "reason": "user"});
    let post = find("run.cancel").unwrap().request(&input).unwrap();
    assert_eq!(post.path, "/workflows/runs/run-1/cancel");
    assert_eq!(post.body, Some(json!({"reason": "user"})));
}

#[test]
fn unusable_input_is_refused_by_its_cause() {
    for (name, input, code) in [
        ("run.get", json!({"agentRunId": "a"}), "wrong_handle"),
        ("agent_run.apply", json!({"workflowRunId": "a"}), "wrong_handle"),
        ("workflow_products.get", json!({"fileId": "a"}), "wrong_handle"),
        ("run.get", json!({}), "missing_parameter"),
        ("run.get", json!({"workflowRunId": ""}), "invalid_parameter"),
        ("run.get", json!({"workflowRunId": "."}), "invalid_parameter"),
        ("run.get", json!({"workflowRunId": ".."}), "invalid_parameter"),
        ("task.list", json!({"state": ["running"]}), "invalid_parameter"),
        ("topics.list", json!("soil"), "invalid_input"),
    ] {
        assert_eq!(find(name).unwrap().request(&input).unwrap_err().code, code, "{name} {input}");
    }
    let error = find("run.get").unwrap().request(&json!({"agentRunId": "a"})).unwrap_err();
    assert_eq!(error.message, "run.get takes workflowRunId, and agentRunId is another kind of id.");
}
