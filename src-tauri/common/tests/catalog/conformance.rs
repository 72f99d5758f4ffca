//! Holds the table to the protocol inventories and recorded requests, where they are present.

use std::io::Write;
use std::{collections::HashMap, fs};

use carrel_common::catalog::{Dialect, Effect, Operation, Route, all, classify, find};
use serde_json::{Value, json};

type Row = HashMap<String, String>;

fn shared(name: &str) -> String {
    let path = crate::repository().join("../shared/host-bridge").join(name);
    if !path.exists() {
        // Unlike `eprintln!`, this is not captured by the test runner.
        let _ = writeln!(std::io::stderr(), "skipped: {name} is not beside the repository");
        return String::new();
    }
    fs::read_to_string(path).unwrap()
}

fn rows(name: &str) -> Vec<Row> {
    let text = shared(name);
    let mut lines = text.lines().map(|line| line.split('\t').map(str::to_owned));
    let Some(header) = lines.next() else { return Vec::new() };
    lines.map(|cells| header.clone().zip(cells).collect()).collect()
}

fn declared(row: &Row, capability: &str) -> &'static Operation {
    let path = row["path"]["/bridge/v1".len()..].replace(['{', '}'], "");
    let found = classify(&row["method"], &path, &json!({"capability": capability}));
    found.unwrap_or_else(|| panic!("not declared: {row:?}")).0
}

/// The inventories sort by what changes, and the catalog by what the researcher must decide.
fn expected_effect(listed: &str, name: &str) -> Effect {
    let harmless = [
        "context.open_",
        "navigation.",
        "file.upload",
        "notification.ack",
        "agent_run.create",
        "agent_run.renew",
        "provider_profile.refresh",
    ];
    let removals = ["item.remove", "notes.remove", "attachments.remove", "collection.remove"];
    let is_held = name.starts_with("debug.") || name == "agent_run.apply";
    match listed {
        "read" => Effect::Read,
        _ if harmless.iter().any(|start| name.starts_with(start)) => Effect::Harmless,
        _ if removals.contains(&name) => Effect::Refused,
        "file" if name != "acquisition.download" => Effect::Read,
        "library-write" if !is_held => Effect::Mutation,
        _ => Effect::Held,
    }
}

#[test]
fn every_v1_command_is_declared() {
    let rows = rows("operations.tsv");
    for row in rows.iter().filter(|row| row["method"] != "-" && row["command"] != "call") {
        let operation = find(&row["command"]).unwrap();
        let name = operation.name;
        if operation.route == Route::Mutation {
            assert_eq!(name, row["mutation_operation"]);
        } else {
            assert_eq!(operation, declared(row, &row["capability"]));
        }
        assert_eq!(operation.effect, expected_effect(&row["effect"], name), "{name}");
        assert_eq!(operation.journey.unwrap_or("-"), row["journey"], "{name}");
        assert!(operation.is_in(Dialect::V1Late), "{name}");
        let is_early = row["in_plugin_0.5.6"].starts_with("yes");
        assert_eq!(operation.is_in(Dialect::V1Early), is_early, "{name}");
    }
}

#[test]
fn every_v2_route_and_capability_is_declared() {
    let rows = rows("operations-v2.tsv");
    let mut listed = Vec::new();
    for row in rows.iter().filter(|row| !["route.call", "route.mcp"].contains(&&*row["name"])) {
        let operation = declared(row, &row["name"]);
        let name = operation.name;
        assert_eq!(operation.effect, expected_effect(&row["effect"], name), "{name}");
        assert_eq!(operation.is_in(Dialect::V2B), row["generation"].contains('B'), "{name}");
        if operation.route != Route::Mutation {
            assert_eq!(operation.is_in(Dialect::V2A), row["generation"].contains('A'), "{name}");
        }
        let needs_id = row["operation_id"].contains("header");
        assert!(!needs_id || operation.effect != Effect::Read, "{name} would be sent with no id");
        listed.push(name);
    }
    let own_rows = all().filter(|op| op.route != Route::Mutation || op.is_in(Dialect::V2B));
    let own_rows = own_rows.filter(|op| !op.dialects.is_empty());
    assert!(rows.is_empty() || own_rows.count() == listed.len());
}

#[test]
fn every_recorded_request_is_classified_as_its_command() {
    let recordings =
        ["0.3.0", "0.4.0"].map(|v| shared(&format!("recordings/cli-{v}-requests.jsonl")));
    for line in recordings.iter().flat_map(|text| text.lines()) {
        let record: Value = serde_json::from_str(line).unwrap();
        let argv: Vec<String> = serde_json::from_value(record["argv"].clone()).unwrap();
        let typed = argv.join(" ") + " ";
        let is_typed = |words: &&str| typed.starts_with(&format!("{words} "));
        let command = all().find(|operation| operation.commands.iter().any(is_typed));
        let mut sent = Vec::new();
        for request in record["requests"].as_array().unwrap() {
            let path = request["path"].as_str().unwrap().strip_prefix("/bridge/v1").unwrap();
            let method = request["method"].as_str().unwrap();
            let (operation, input) = classify(method, path, &request["body"]).expect(line);
            let writes_files = input.get("outputDir").or(input.get("run_root")).is_some();
            let expected = if writes_files { Effect::Held } else { operation.effect };
            assert_eq!(operation.effect_for(&input), expected, "{line}");
            sent.push(operation.name.to_owned());
            sent.extend(input["operation"].as_str().map(str::to_owned));
        }
        match command {
            Some(command) => assert!(sent.iter().any(|name| name == command.name), "{line}"),
            None => assert!(sent.is_empty() || argv[0] == "call", "{line}"),
        }
    }
}
