//! Typed connections and their tokens.

use carrel_common::Result;
use carrel_demo::{DemoHost, Dialect, Library, Prompt};
use serde_json::{Value, json};

use crate::{
    bench::*,
    keyring::{Access, Keyring},
};

fn save(bench: &Bench, id: &Value, endpoint: &str, token: Option<&str>) -> Result<Value> {
    bench.try_window("SaveConnection", json!({"form": {"id": id, "name": "", "endpoint": endpoint, "token": token, "allowUnencrypted": false}}))
}

#[test]
fn each_dialect_and_its_prompt_are_told_apart() {
    let bench = Bench::new();
    for (dialect, name) in Dialect::ALL.into_iter().zip(["v1-early", "v1-late", "v2-A", "v2-B"]) {
        for prompt in [Prompt::Off, Prompt::Manual] {
            bench.host.restart_as(dialect).unwrap();
            bench.host.set_prompt(prompt);
            let state = &bench.window("CheckConnection", json!({"id": "plugin"}))["state"];
            assert_eq!(
                (&state["dialect"], &state["prompts"]),
                (&json!(name), &json!(prompt != Prompt::Off))
            );
        }
        let published =
            || carrel_common::profile::Profile::read(&bench.home.gateway_file()).unwrap().endpoint;
        eventually("gateway.json follows the host", || published().ends_with(&name[..2]));
    }
}

#[test]
fn a_typed_connection_survives_a_restart_and_a_proposal_stays_with_its_own() {
    let mut bench = Bench::new();
    let for_first = bench.propose(add_tag(&["ARTPEAT2"], "x"));
    let other = DemoHost::start(Library::sample(), Dialect::V2A).unwrap();
    let wrong = save(
        &bench,
        &Value::Null,
        &other.endpoint().replace("/bridge/v2", ""),
        Some("wrong-token"),
    )
    .unwrap();
    assert_eq!(wrong["state"]["error"]["code"], "host_token_refused");
    let saved = save(
        &bench,
        &wrong["id"],
        wrong["endpoint"].as_str().unwrap(),
        Some(&format!(" {}\n", other.token())),
    )
    .unwrap();
    assert!(saved["state"]["kind"] == "connected" && !saved.to_string().contains(&other.token()));
    bench.window("UseConnection", json!({"id": saved["id"]}));
    bench.restart();
    assert_eq!(bench.call("bridge.health", json!({}))["protocol"], "host-bridge.v2");
    assert_eq!(bench.apply(&for_first)["state"], "applied");
    assert!(bench.has_tag("ARTPEAT2", "x") && !other.library().has_tag(1, "ARTPEAT2", "x"));
    assert_eq!(
        save(&bench, &saved["id"], &bench.host.endpoint(), None).unwrap_err().code,
        "token_missing"
    );
    assert_eq!(
        save(&bench, &Value::Null, "http://lab.invalid:26570", Some("token")).unwrap_err().code,
        "unencrypted_endpoint"
    );
    bench.window("RemoveConnection", json!({"id": saved["id"]}));
    assert_eq!(
        bench
            .secrets
            .get(&format!(
                "{} {}",
                saved["id"].as_str().unwrap(),
                saved["endpoint"].as_str().unwrap()
            ))
            .unwrap(),
        None
    );
    assert_eq!(bench.call("bridge.health", json!({}))["protocol"], "host-bridge.v1");
}

#[test]
fn a_locked_keyring_leaves_the_token_in_memory_and_is_asked_once() {
    let mut bench = Bench::new();
    let keyring = Keyring::of(&mut bench);
    keyring.lock(true);
    let saved =
        save(&bench, &Value::Null, &bench.host.endpoint(), Some(&bench.host.token())).unwrap();
    assert_eq!(
        (&saved["state"]["kind"], &saved["tokenNotKept"]["code"]),
        (&json!("connected"), &json!("keyring_locked"))
    );
    bench.restart();
    let before = keyring.times_asked();
    for _ in 0..5 {
        assert_eq!(bench.try_call("bridge.health", json!({})).unwrap_err().code, "keyring_locked");
    }
    assert_eq!(keyring.times_asked(), before + 1);
}

fn connect(bench: &Bench, id: &Value, host: &DemoHost) -> Result<Value> {
    Ok(save(bench, id, &host.endpoint(), Some(&host.token()))?["id"].take())
}

#[test]
fn a_connection_edited_to_another_zotero_takes_nothing_along() {
    for saves in [1, 2] {
        let bench = Bench::new();
        let id = connect(&bench, &Value::Null, &bench.host).unwrap();
        let done = bench.run(add_tag(&["ARTPEAT2"], "done"));
        let pending = bench.propose(add_tag(&["ARTPEAT2"], "x"));
        let other = DemoHost::start(bench.host.library(), Dialect::V1Early).unwrap();
        other.rotate_token().unwrap();
        if saves == 2 {
            save(&bench, &id, &other.endpoint(), Some(&bench.host.token())).unwrap();
        }
        connect(&bench, &id, &other).unwrap();
        assert_eq!(bench.apply(&pending)["cause"]["code"], "other_library");
        let undo = bench.try_window("Undo", json!({"ids": [done["id"]], "rows": []}));
        assert_eq!(undo.unwrap_err().code, "other_library");
        assert_eq!(other.prompts_shown(), 0);

        connect(&bench, &id, &bench.host).unwrap();
        assert_eq!(bench.apply(&pending)["state"], "applied");
        assert!(bench.has_tag("ARTPEAT2", "x"));
    }
}

#[test]
fn a_zotero_with_a_new_address_and_token_takes_the_researchers_word() {
    let mut bench = Bench::new();
    let id = connect(&bench, &Value::Null, &bench.host).unwrap();
    let pending = bench.propose(add_tag(&["ARTPEAT2"], "x"));
    bench.host.restart().unwrap();
    bench.host.rotate_token().unwrap();
    connect(&bench, &id, &bench.host).unwrap();
    bench.apply(&pending);
    bench.window("ConfirmSameLibrary", json!({"moved": bench.view(&pending)["cause"]["details"]}));
    bench.restart();
    assert_eq!(bench.apply(&pending)["state"], "applied");
}

#[test]
fn a_zotero_that_moved_with_its_token_keeps_its_proposals() {
    let bench = Bench::new();
    let id = connect(&bench, &Value::Null, &bench.host).unwrap();
    let pending = bench.propose(add_tag(&["ARTPEAT2"], "x"));
    bench.host.restart_as(Dialect::V2A).unwrap();
    assert_eq!(connect(&bench, &id, &bench.host).unwrap(), id);
    assert_eq!(bench.apply(&pending)["state"], "applied");
}

#[test]
fn a_connection_can_always_be_removed_and_its_proposals_go_nowhere_else() {
    let mut bench = Bench::new();
    let keyring = Keyring::of(&mut bench);
    let id = connect(&bench, &Value::Null, &bench.host).unwrap();
    let pending = bench.propose(add_tag(&["ARTPEAT2"], "x"));
    keyring.lock(true);
    let left = bench.try_window("RemoveConnection", json!({"id": id})).unwrap_err();
    assert!(left.message.contains("still in the keyring"), "{left}");
    assert_eq!(names(&bench), json!(["Zotero on this computer"]));

    let reviewed = json!([{"id": pending, "revision": bench.view(&pending)["revision"]}]);
    if bench.try_window("Apply", json!({"proposals": reviewed, "feedback": null})).is_ok() {
        bench.once_past(&pending, &["applying"]);
    }
    assert!(!bench.has_tag("ARTPEAT2", "x"));
    bench.window("Reject", json!({"id": pending, "feedback": null}));
}

#[test]
fn an_edit_and_a_write_never_overlap() {
    let mut bench = Bench::new();
    let keyring = Keyring::of(&mut bench);
    let id = connect(&bench, &Value::Null, &bench.host).unwrap();
    let proposal = bench.propose(add_tag(&["ARTPEAT2"], "x"));
    bench.host.set_prompt(Prompt::Manual);
    let edit = || connect(&bench, &id, &bench.host);
    keyring.stalling(Access::Put, edit, || bench.approve(&proposal)).unwrap();
    eventually("Zotero asks", || bench.host.open_prompts() == 1);
    assert_eq!(edit().unwrap_err().code, "connection_in_use");
    bench.host.answer_prompt(true);
    assert_eq!(bench.once_past(&proposal, &["applying"])["state"], "applied");
}

fn names(bench: &Bench) -> Value {
    let view = bench.window("Connections", json!({}));
    view["connections"].as_array().unwrap().iter().map(|it| it["name"].clone()).collect()
}

#[test]
fn no_two_connections_look_alike() {
    let bench = Bench::new();
    // As a Japanese input method types it.
    let port = bench.host.endpoint().split([':', '/']).nth(4).unwrap().to_owned();
    let wide: String = port.chars().filter_map(|c| char::from_u32(c as u32 + 0xfee0)).collect();
    let add = |name: &str| {
        let endpoint = format!("１２７。０。０。１：{wide}");
        let form = json!({"id": null, "name": name, "endpoint": endpoint, "token": bench.host.token(), "allowUnencrypted": false});
        bench.try_window("SaveConnection", json!({"form": form}))
    };
    for name in ["Lab", "", ""] {
        assert_eq!(add(name).unwrap()["state"]["kind"], "connected");
    }
    for name in ["Lab", " ｌａｂ ", "zotero on this computer", "本机的 Zotero"] {
        assert_eq!(add(name).unwrap_err().code, "connection_name_taken");
    }
    assert_eq!(names(&bench), json!(["Zotero on this computer", "Lab", "Zotero", "Zotero 2"]));
}

#[test]
fn zoteros_token_is_refused_as_content_while_zotero_is_not_connected() {
    let bench = Bench::new();
    let token = bench.host.token();
    let task = || bench.try_agent("task_start", json!({"request": format!("Use {token}")}));
    assert_eq!(task().unwrap_err().code, "token_in_input");
    let proposed = bench.try_propose(add_tag(&["ARTPEAT2"], &token));
    assert_eq!(proposed.unwrap_err().code, "token_in_input");

    bench.window("SetRouting", json!({"on": true}));
    assert_eq!(task().unwrap_err().code, "token_in_input");

    let other = DemoHost::start(Library::sample(), Dialect::V2A).unwrap();
    let id = connect(&bench, &Value::Null, &other).unwrap();
    other.stop();
    bench.window("CheckConnection", json!({"id": id}));
    let task = bench.try_agent("task_start", json!({"request": other.token()}));
    assert_eq!(task.unwrap_err().code, "token_in_input");
}

/// Answers every request with this body.
fn serve(body: &'static str) -> String {
    use std::io::{Read, Write};
    let listener = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let address = listener.local_addr().unwrap().to_string();
    std::thread::spawn(move || {
        for mut socket in listener.incoming().flatten() {
            let mut request = [0; 4096];
            let length = socket.read(&mut request).unwrap();
            let body = if String::from_utf8_lossy(&request[..length]).contains("Bearer") {
                r#"{"status":"error","error":{"code":"token_was_sent"}}"#
            } else {
                body
            };
            write!(socket, "HTTP/1.1 200 OK\r\nContent-Length: {}\r\n\r\n{body}", body.len())
                .unwrap();
        }
    });
    address
}

#[test]
fn another_service_another_version_and_carrel_itself_are_named() {
    let bench = Bench::new();
    for (endpoint, code) in [
        (serve("<html>A router's page</html>"), "not_a_bridge"),
        (
            serve(r#"{"status":"ok","result":{"protocol":"host-bridge.v9"}}"#),
            "unsupported_protocol",
        ),
    ] {
        assert_eq!(
            save(&bench, &Value::Null, &endpoint, Some("token")).unwrap()["state"]["error"]["code"],
            code
        );
    }
    assert_eq!(
        save(&bench, &Value::Null, bench.origin(), Some(&bench.token())).unwrap()["state"]["error"]
            ["code"],
        "endpoint_is_carrel"
    );
}

#[test]
fn a_zotero_that_starts_later_is_noticed_unasked() {
    let bench = Bench::new();
    bench.host.stop();
    assert_eq!(bench.window("CheckConnection", json!({"id": "plugin"}))["state"]["kind"], "failed");
    bench.host.restart().unwrap();
    let state = || bench.window("Overview", json!({}))["connection"]["state"]["kind"].take();
    eventually("it connects", || state() == "connected");
}

fn pick(bench: &Bench, text: &str) -> Result<Value> {
    let path = bench.folder.path().join("picked.json");
    std::fs::write(&path, text).unwrap();
    *bench.dialogs.0.lock().unwrap() = Some(path);
    bench.try_window("PickProfile", json!({}))
}

#[test]
fn an_imported_token_goes_to_its_own_endpoint_and_never_to_the_window() {
    let bench = Bench::new();
    let other = DemoHost::start(Library::sample(), Dialect::V2A).unwrap();
    let profile =
        json!({"endpoint": other.endpoint(), "auth": {"type": "bearer", "token": other.token()}});
    let picked = pick(&bench, &format!("\u{feff}{profile:#}\r\n")).unwrap();
    assert_eq!(
        picked,
        json!({"name": "127.0.0.1", "endpoint": other.endpoint(), "hasToken": true})
    );
    assert!(other.requests().is_empty());
    let elsewhere = save(&bench, &Value::Null, &bench.host.endpoint(), None);
    assert_eq!(elsewhere.unwrap_err().code, "token_missing");
    let saved = save(&bench, &Value::Null, &other.endpoint(), None).unwrap();
    assert_eq!(saved["state"]["dialect"], "v2-A");
}

#[test]
fn an_imported_profile_reads_no_variable_and_is_never_quoted() {
    let bench = Bench::new();
    let named = pick(&bench, r#"{"endpoint": "lab.invalid:26570", "tokenEnv": "PATH"}"#).unwrap();
    assert_eq!(named["hasToken"], false);
    for text in [r#"{"auth": "hunter2"}"#, r#""hunter2""#, r#"{"token": hunter2}"#, ""] {
        let refusal = pick(&bench, text).unwrap_err().to_string();
        assert!(refusal.contains("picked.json") && !refusal.contains("hunter2"), "{refusal}");
    }
    assert_eq!(bench.window("PickProfile", json!({})), Value::Null);
}

#[test]
fn a_connection_is_put_in_use_only_once_it_works() {
    let bench = Bench::new();
    let other = DemoHost::start(Library::sample(), Dialect::V2A).unwrap();
    bench.host.stop();
    let failed = save(&bench, &Value::Null, &other.endpoint(), Some("wrong")).unwrap();
    assert_eq!(failed["active"], false);
    let used = bench.try_window("UseConnection", json!({"id": failed["id"]}));
    assert_eq!(used.unwrap_err().code, "host_token_refused");
    let mended = save(&bench, &failed["id"], &other.endpoint(), Some(&other.token())).unwrap();
    assert_eq!(mended["active"], true);
}

#[test]
fn an_installed_apply_workflow_is_offered_for_removal() {
    let bench = Bench::new();
    let offer = || bench.window("Connections", json!({}))["connections"][0]["oldWorkflow"].take();
    assert_eq!(offer(), Value::Null);
    let folder = bench.folder.path().join("workflows").join("carrel-apply");
    std::fs::create_dir_all(folder.join("runs")).unwrap();
    assert_eq!(offer(), json!(folder));
    bench.window("RemoveWorkflow", json!({"id": "plugin"}));
    assert!(!folder.exists() && folder.parent().unwrap().exists());
}

#[test]
fn a_proposal_names_its_connection_and_offers_no_undo_once_that_is_gone() {
    let bench = Bench::new();
    assert_eq!(bench.view(&bench.propose(add_tag(&["ARTPEAT2"], "a")))["connection"], Value::Null);
    let id = connect(&bench, &Value::Null, &bench.host).unwrap();
    let done = bench.propose(add_tag(&["ARTPEAT2"], "b"));
    bench.apply(&done);
    let shown = || {
        let view = bench.view(&done);
        json!([view["connection"], view["canUndo"], bench.row(&done, 0)["canUndo"]])
    };
    assert_eq!(shown(), json!(["Zotero", true, true]));
    bench.window("RemoveConnection", json!({"id": id}));
    assert_eq!(shown(), json!(["A removed connection", false, false]));
}
