//! `build` and `validate` on a lone `evidence.json`, with each fault of the Python helper.

use std::{fs, sync::Mutex};

use carrel_evidence::*;
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use crate::scene::*;

#[test]
fn equal_input_gives_these_bytes() {
    let scene = Scene::new();
    let mut input =
        input_with("workflow", json!({"workflowRunId": "run-1", "ownership": "host-owned"}));
    input["comment"] = "dropped".into();
    input["artifacts"][0]["sha256"] = "replaced".into();
    let built = scene.build(&input).unwrap();
    let expected = json!({
        "schema": "zotero-library-agent.evidence-bundle.v1",
        "createdAt": "2026-03-14T09:26:53Z",
        "producer": input["producer"],
        "operation": input["operation"],
        "subjects": input["subjects"],
        "artifacts": [{"path": "artifacts/item.json", "role": "record", "mediaType": "application/json", "sha256": ABC}],
        "workflow": {"ownership": "host-owned", "workflowRunId": "run-1"},
        "writeback": {"state": "not-requested"},
    });
    let written = scene.text("work/evidence.json");
    assert_eq!(written, format!("{expected:#}\n"));
    assert_eq!((built.sizes, built.sha256), (vec![3], hex::encode(Sha256::digest(written))));
}

#[test]
fn absent_fields_take_their_defaults() {
    let mut input = input();
    input
        .as_object_mut()
        .unwrap()
        .retain(|key, _| ["producer", "operation", "writeback"].contains(&key.as_str()));
    let description = Scene::new().build(&input).unwrap().description;
    assert_eq!(description.created_at.len(), "2026-03-14T09:26:53.000000Z".len());
    assert!(description.subjects.is_empty() && description.artifacts.is_empty());
}

#[test]
fn a_time_that_leaves_no_doubt_is_respelt_and_any_other_is_refused() {
    let scene = Scene::new();
    let built = |time: &str| scene.build(&input_with("createdAt", time.into()));
    for time in ["2026-03-14 09:26:53+00:00", "2026-03-14T10:26:53+0100"] {
        assert_eq!(built(time).unwrap().description.created_at, "2026-03-14T09:26:53Z");
    }
    for time in ["2026-03-14T09:26:53", "03/04/2026"] {
        assert_fails(built(time), "invalid_evidence", "$.createdAt");
    }
}

#[test]
fn files_saved_on_windows_build_the_same_bytes() {
    let scene = Scene::new();
    let clean = scene.build(&input()).unwrap().sha256;
    let windows = input_with("artifacts", json!([artifact(".\\artifacts\\item.json")]));
    let text = format!("\u{feff}{windows:#}").replace('\n', "\r\n");
    let utf16 = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [text.into_bytes(), utf16] {
        let built =
            build(&scene.write("work/input.json", bytes), &scene.path("work/evidence.json"), QUIET);
        assert_eq!(built.unwrap().sha256, clean);
    }
}

#[test]
fn paths_follow_the_bundle_when_it_moves() {
    let scene = Scene::new();
    let absolute = scene.path("work/artifacts/item.json");
    scene.build(&input_with("artifacts", json!([artifact(absolute.to_str().unwrap())]))).unwrap();
    fs::rename(scene.path("work"), scene.path("moved")).unwrap();
    let moved = scene.path("moved/evidence.json");
    check(&moved).unwrap();

    scene.write("moved/artifacts/item.json", "abd");
    let error = check(&moved).unwrap_err();
    assert_eq!(problems(&error), ["artifact_digest_mismatch at $.artifacts[0].sha256"]);
    assert_eq!(error.details.unwrap()["expected"], ABC);

    fs::remove_file(scene.path("moved/artifacts/item.json")).unwrap();
    assert_fails(check(&moved), "artifact_not_found", "artifacts/item.json");
}

#[test]
fn an_output_in_another_folder_points_back() {
    let scene = Scene::new();
    scene.build(&input()).unwrap();
    let output = scene.path("out/new/evidence.json");
    let built = build(&scene.path("work/input.json"), &output, QUIET).unwrap();
    assert_eq!(built.description.artifacts[0].path, "../../work/artifacts/item.json");
    check(&output).unwrap();
}

/// Tests run in the crate's folder, so its manifest stands for a file in the working folder.
#[test]
fn the_working_folder_serves_only_when_nothing_is_beside_the_document() {
    let scene = Scene::new();
    scene.build(&input_with("artifacts", json!([artifact("Cargo.toml")]))).unwrap();
    let helpers =
        scene.edit("work/evidence.json", |it| it["artifacts"][0]["path"] = "Cargo.toml".into());
    check(&helpers).unwrap();

    let mixed =
        input_with("artifacts", json!([artifact("artifacts/item.json"), artifact("Cargo.toml")]));
    assert_fails(scene.build(&mixed), "artifact_not_found", "Cargo.toml");
}

#[test]
fn every_problem_is_reported_at_once_and_nothing_is_written() {
    let scene = Scene::new();
    let error = scene
        .build(&json!({
            "createdAt": "yesterday",
            "producer": {"surfaceVersion": " ", "extra key": 1},
            "operation": {"kind": "read", "command": []},
            "subjects": [1, {"kind": "item", "ref": {}}, {"kind": "item", "ref": {"apiKey": "k"}}],
            "artifacts": [artifact("gone.txt"), artifact("artifacts"), {"path": "artifacts/item.json"}],
            "Workflow": {},
            "workflow": {"ownership": "agent-owned", "agentRunId": "run", "agentRequestIds": []},
            "writeback": {"state": "banana"},
        }))
        .unwrap_err();
    let expected = [
        "sensitive_field at $.subjects[2].ref.apiKey",
        "invalid_evidence at $.Workflow",
        "invalid_evidence at $.createdAt",
        "invalid_evidence at $.producer.surfaceVersion",
        "invalid_evidence at $.producer.cliVersion",
        "invalid_evidence at $.producer[\"extra key\"]",
        "invalid_evidence at $.operation.command",
        "invalid_evidence at $.subjects[0]",
        "invalid_evidence at $.subjects[1].ref",
        "invalid_evidence at $.artifacts[2].role",
        "invalid_evidence at $.artifacts[2].mediaType",
        "invalid_evidence at $.workflow.agentRequestIds",
        "invalid_evidence at $.writeback.state",
        "artifact_not_found at $.artifacts[0].path",
        "artifact_not_found at $.artifacts[1].path",
    ];
    assert_eq!(problems(&error), expected);
    assert!(!scene.path("work/evidence.json").exists());
}

#[test]
fn validate_enforces_the_schema_and_still_checks_the_files() {
    for (key, value, path) in [
        ("writeback", json!({}), "$.writeback.state"),
        ("writeback", json!({"state": "applied", "targets": [{}]}), "$.writeback.targets[0]"),
        ("workflow", json!("x"), "$.workflow"),
        ("workflow", json!({"ownership": "mine"}), "$.workflow.ownership"),
        ("subjects", Value::Null, "$.subjects"),
        ("schema", json!("v2"), "$.schema"),
        ("extra", json!(1), "$.extra"),
    ] {
        let scene = Scene::new();
        scene.build(&input()).unwrap();
        scene.write("work/artifacts/item.json", "changed");
        let error = check(&scene.edit("work/evidence.json", |it| it[key] = value)).unwrap_err();
        let expected = [
            &format!("invalid_evidence at {path}"),
            "artifact_digest_mismatch at $.artifacts[0].sha256",
        ];
        assert_eq!(problems(&error), expected);
    }
}

#[test]
fn input_that_is_no_description_gets_a_structured_error() {
    let scene = Scene::new();
    assert_fails(
        scene.build(&input_with("artifacts", Value::Null)),
        "invalid_evidence",
        "$.artifacts",
    );
    assert_fails(scene.build(&json!([])), "invalid_evidence", "$ must be an object");
    assert_fails(check(&scene.path("absent.json")), "file_not_found", "absent.json");
    assert_fails(check(&scene.write("cut.json", "{\n\"a\":")), "invalid_json", "line 2");
}

#[test]
fn an_output_never_replaces_an_input() {
    let scene = Scene::new();
    scene.build(&input()).unwrap();
    fs::hard_link(scene.path("work/artifacts/item.json"), scene.path("twin")).unwrap();
    for output in [
        "work/input.json",
        "work/artifacts/item.json",
        "work/artifacts/../input.json",
        "twin",
        "work/new/../input.json",
    ] {
        let outcome = build(&scene.path("work/input.json"), &scene.path(output), QUIET);
        assert_fails(outcome, "output_conflict", output);
    }
    assert_eq!(scene.text("work/artifacts/item.json"), "abc");
    assert_eq!(scene.text("work/input.json"), input().to_string());
}

#[test]
fn the_bridges_spelling_of_a_digest_is_read() {
    let scene = Scene::new();
    scene.build(&input()).unwrap();
    let path = scene.edit("work/evidence.json", |it| {
        it["artifacts"][0]["sha256"] = format!("sha256:{ABC}").into()
    });
    assert_eq!(inspect(&path, &[], QUIET).unwrap().description.artifacts[0].sha256, ABC);
    check(&path).unwrap();
}

#[test]
fn the_digest_from_build_exposes_an_edited_claim() {
    let scene = Scene::new();
    let demands = Demands { keys: vec![], sha256: Some(scene.build(&input()).unwrap().sha256) };
    validate(&scene.path("work/evidence.json"), &demands, QUIET).unwrap();
    let edited = scene.edit("work/evidence.json", |it| it["writeback"]["state"] = "applied".into());
    assert_eq!(validate(&edited, &demands, QUIET).unwrap_err().code, "evidence_digest_mismatch");
}

#[test]
fn large_and_small_files_are_hashed_once_each_and_keep_their_order() {
    let scene = Scene::new();
    let files: Vec<Vec<u8>> = [0, 5_000_001, 1, 262_144, 300_000]
        .map(|size| (0..size).map(|at| (at % 251) as u8).collect())
        .into();
    let artifacts = files.iter().enumerate().map(|(index, bytes)| {
        scene.write(&format!("{index}.bin"), bytes);
        artifact(&format!("{index}.bin"))
    });
    let input = scene.write("input.json", input_with("artifacts", artifacts.collect()).to_string());
    let seen = Mutex::new(Vec::new());
    let built =
        build(&input, &scene.path("evidence.json"), &|step| seen.lock().unwrap().push(step))
            .unwrap();

    for (artifact, bytes) in built.description.artifacts.iter().zip(&files) {
        assert_eq!(artifact.sha256, hex::encode(Sha256::digest(bytes)));
    }
    let total = files.iter().map(|bytes| bytes.len() as u64).sum();
    let furthest = seen.into_inner().unwrap().into_iter().max_by_key(|step| step.done);
    assert_eq!(furthest, Some(BundleProgress { done: total, total }));
}
