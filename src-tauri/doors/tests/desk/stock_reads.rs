//! With Carrel Bridge alone, stock tools get what a v1-late host would give them.

use carrel_common::Error;
use carrel_demo::{Dialect, Library, MY_LIBRARY};
use serde_json::{Value, json};

use crate::{bench::*, reading::each};

fn route(bench: &Bench, method: &str, path: &str, body: Value) -> Result<Value, Error> {
    let body = if body.is_null() { String::new() } else { body.to_string() };
    bench.json(method, &format!("/bridge/v1{path}"), &[], body.as_bytes())
}

fn call(bench: &Bench, capability: &str, input: Value) -> Result<Value, Error> {
    let mut result =
        route(bench, "POST", "/call", json!({"capability": capability, "input": input}))?;
    assert_eq!((&result["capability"], &result["approval"]), (&json!(capability), &json!("none")));
    Ok(result["data"].take())
}

/// Ours has all that the plugin's has, and may have more. Some values are each host's own.
fn assert_covers(ours: &Value, theirs: &Value, place: &str) {
    const OWN: [&str; 9] = [
        "nextCursor",
        "generatedAt",
        "snapshotId",
        "fileId",
        "createdAt",
        "expiresAt",
        "contentType",
        "textExcerpt",
        "textLength",
    ];
    let sorted = |all: &[Value]| {
        let mut all = all.to_vec();
        all.sort_by_key(|it| it.get("key").unwrap_or(it).to_string());
        all
    };
    match (ours, theirs) {
        (Value::Object(_), Value::Object(theirs)) => {
            for (name, value) in
                theirs.iter().filter(|(name, _)| !["analysis", "owner"].contains(&name.as_str()))
            {
                if OWN.contains(&name.as_str()) {
                    assert_eq!(ours[name].is_string(), value.is_string(), "{place}/{name}");
                } else {
                    assert_covers(&ours[name], value, &format!("{place}/{name}"));
                }
            }
        }
        (Value::Array(ours), Value::Array(theirs)) => {
            assert_eq!(ours.len(), theirs.len(), "{place}");
            sorted(ours).iter().zip(&sorted(theirs)).for_each(|(a, b)| assert_covers(a, b, place));
        }
        _ => assert_eq!(ours, theirs, "{place}"),
    }
}

#[test]
fn the_reads_have_the_plugins_shapes_and_values() {
    let (ours, theirs) = (Bench::on_bridge(Library::sample()), Bench::on(Dialect::V1Late));
    let paper = json!({"key": "ARTBAS22", "libraryId": 1});
    for bench in [&ours, &theirs] {
        bench.host.select(MY_LIBRARY, &["ARTBAS22", "ARTPEAT2"]);
    }
    for (capability, input) in [
        ("library.search_items", json!({"query": "Halvorsen", "limit": 10})),
        ("library.list_items", json!({"collectionKey": "CLDRGHT2", "tag": "to-read", "limit": 25})),
        ("library.list_items", json!({"libraryId": 2})),
        ("library.sync_snapshot", json!({"limit": 3})),
        ("library.readiness_audit", json!({"checks": ["pdf"], "missingOnly": true, "limit": 2})),
        ("library.get_item_detail", paper.clone()),
        ("library.get_item_notes", json!({"key": "ARTBAS22", "cursor": 0, "maxExcerptChars": 400})),
        (
            "library.get_note_detail",
            json!({"key": "NTREAD22", "format": "html", "offset": 10, "maxChars": 50}),
        ),
        ("library.get_item_attachments", paper),
        ("library.list_annotations", json!({"ref": "1:ARTBAS22"})),
        ("context.get_current_view", json!({})),
        ("context.get_selected_items", json!({})),
    ] {
        let mut expected = input.clone();
        expected.as_object_mut().unwrap().retain(|name, _| name != "cursor");
        assert_covers(
            &call(&ours, capability, input).unwrap(),
            &call(&theirs, capability, expected).unwrap(),
            capability,
        );
    }
    for (method, path, body) in [
        ("GET", "/context/selection?limit=1", Value::Null),
        ("POST", "/context/items/open", json!({"item": "1:ARTFUNG2"})),
        ("POST", "/context/selection/open", json!({"items": ["1:ARTBAS22", "ARTPEAT2"]})),
        ("POST", "/context/collections/open", json!({"key": "CLMETHD2", "libraryId": 1})),
        ("GET", "/context/current", Value::Null),
    ] {
        let [ours, theirs] =
            [&ours, &theirs].map(|it| route(it, method, path, body.clone()).unwrap());
        assert_covers(&ours, &theirs, path);
    }
}

#[test]
fn values_are_whole_and_chunks_never_split_a_character() {
    let bench = Bench::on_bridge(Library::sample());
    let review = call(&bench, "library.get_item_detail", json!({"key": "ARTREVW2"})).unwrap();
    assert_eq!(review["fields"]["abstractNote"], bench.field("ARTREVW2", "abstractNote"));
    for (key, size) in [("NTDIARY2", 16_000), ("NTLEAF22", 1), ("NTLEAF22", 2), ("NTLEAF22", 33)] {
        let input = json!({"key": key, "format": "html", "maxChars": size});
        let note = bench.agent(
            "call",
            json!({"operation": "library.get_note_detail", "input": input, "all": true}),
        );
        assert!(
            note["data"]["content"] == bench.host.library().note(MY_LIBRARY, key),
            "{key} by {size}"
        );
    }
}

#[test]
fn health_and_manifest_say_what_is_served() {
    let bench = Bench::on_bridge(Library::sample());
    let health = bench.json("GET", "/bridge/v1/health", &[("authorization", "")], b"").unwrap();
    assert_eq!(
        (&health["protocol"], &health["status"]),
        (&json!("host-bridge.v1"), &json!("running"))
    );
    assert_eq!(health["routes"]["hostBridge"], format!("{}/bridge/v1", bench.origin()));
    let manifest = route(&bench, "GET", "/manifest?limit=100", Value::Null).unwrap();
    let names = each(&manifest["capabilities"], "name").to_string();
    assert!(
        names.contains("library.list_items")
            && names.contains("mutation.execute")
            && !names.contains("topics")
    );
    for refused in [
        route(&bench, "GET", "/workflows", Value::Null),
        call(&bench, "topics.list", json!({})),
        call(&bench, "library.readiness_audit", json!({"checks": ["analysis"]})),
    ] {
        let error = refused.unwrap_err();
        assert!(
            error.code == "host_lacks_operation" && error.message.contains("Zotero Agents"),
            "{error}"
        );
    }
    bench.host.stop();
    assert!(route(&bench, "GET", "/health", Value::Null).is_err());
}

#[test]
fn a_file_comes_by_its_handle_and_an_upload_is_attached() {
    let bench = Bench::on_bridge(Library::sample());
    let list = call(&bench, "library.get_item_attachments", json!({"key": "ARTBAS22"})).unwrap();
    let file = &list["attachments"][0]["access"]["file"];
    assert_eq!(file["fileId"], "file-attachment-1-PDFBAS22");
    let response = bench.http("GET", "/bridge/v1/files/file-attachment-1-PDFBAS22", &[], b"");
    let stored = bench.host.library().item(MY_LIBRARY, "PDFBAS22").unwrap().file.clone().unwrap();
    assert_eq!(response.body(), stored.bytes());
    assert_eq!(response.headers()["x-zotero-bridge-sha256"], file["sha256"].as_str().unwrap());

    let headers = [("x-zotero-bridge-display-name", "要約.md"), ("content-type", "text/markdown")];
    let upload = bench.json("POST", "/bridge/v1/files/upload", &headers, b"# Summary\n").unwrap();
    let attach = json!({"operation": "item.attachFile", "item": "ARTPEAT2", "fileId": upload["file"]["fileId"]});
    assert_eq!(bench.run(attach)["state"], "applied");
    let attached = bench.host.library().attachments(MY_LIBRARY, "ARTPEAT2");
    assert!(
        attached
            .iter()
            .any(|it| it.file.as_ref().is_some_and(|file| file.bytes() == b"# Summary\n"))
    );
}

#[test]
fn beside_an_older_plugin_it_serves_only_what_that_lacks() {
    let bench = Bench::on(Dialect::V1Early).with_bridge();
    assert!(call(&bench, "library.search_items", json!({"query": "peat"})).unwrap().is_array());
    assert_eq!(
        call(&bench, "library.list_annotations", json!({"ref": "ARTBAS22"})).unwrap()["total"],
        2
    );
    assert_eq!(call(&bench, "library.find", json!({"trashed": true})).unwrap()["total"], 1);
}

#[test]
fn an_upload_cannot_be_read_back_before_it_is_approved() {
    let bench = Bench::on(Dialect::V1Late);
    let upload = bench.json("POST", "/bridge/v1/files/upload", &[], b"private").unwrap();
    let path = format!("/carrel/v1/download?handle={}", upload["file"]["fileId"].as_str().unwrap());
    assert_eq!(bench.json("GET", &path, &[], b"").unwrap_err().code, "wrong_handle");
}
