//! The gateway as stock tools meet it.

use std::{
    io::{Read, Write},
    net::TcpStream,
    thread,
    time::Duration,
};

use carrel_common::Error;
use carrel_demo::{Dialect, Prompt};
use serde_json::{Value, json};

use crate::bench::*;

const OPERATION_ID: &str = "x-zotero-bridge-operation-id";

fn call(
    bench: &Bench,
    headers: &[(&str, &str)],
    capability: &str,
    input: Value,
) -> Result<Value, Error> {
    bench.json(
        "POST",
        "/bridge/v1/call",
        headers,
        json!({"capability": capability, "input": input}).to_string().as_bytes(),
    )
}

/// Sends a request that is held, lets `decide` act on its card, and answers what the caller got.
fn held(
    bench: &Bench,
    send: impl FnOnce() -> Result<Value, Error> + Send,
    decide: impl FnOnce(&str),
) -> Result<Value, Error> {
    thread::scope(|threads| {
        let caller = threads.spawn(send);
        eventually("a card appears", || !bench.inbox().is_empty() || caller.is_finished());
        if let Some(id) = bench.inbox().first() {
            decide(id);
        }
        caller.join().unwrap()
    })
}

#[test]
fn only_this_computers_programs_with_the_agent_token_get_in() {
    let bench = Bench::new();
    let manifest = |headers: &[(&str, &str)]| {
        bench.http("GET", "/bridge/v1/manifest", headers, b"").status().as_u16()
    };
    assert_eq!(manifest(&[("host", "127.0.0.1")]), 200);
    assert_eq!(manifest(&[("authorization", "")]), 401);
    assert_eq!(manifest(&[("authorization", &format!("Bearer {}", bench.host.token()))]), 401);
    assert_eq!(manifest(&[("host", "rebound.example")]), 403);
    assert_eq!(manifest(&[("host", "127.0.0.1.rebound.example:80")]), 403);
    assert_eq!(manifest(&[("origin", "http://localhost:8000")]), 403);
    assert_eq!(manifest(&[("origin", "null")]), 403);
    assert!(bench.origin().starts_with("http://127.0.0.1:"));
}

#[test]
fn the_hosts_address_and_token_stay_in_the_app() {
    let bench = Bench::new();
    let (host, token) = (bench.host.endpoint().replace("/bridge/v1", ""), bench.host.token());
    for path in ["/bridge/v1/health", "/bridge/v1/manifest"] {
        let answer = bench.json("GET", path, &[], b"").unwrap().to_string();
        assert!(
            answer.contains(bench.origin())
                && !answer.contains(&host[16..])
                && !answer.contains(&token[..6]),
            "{answer}"
        );
    }
    assert_eq!(bench.try_propose(new_note("ARTBAS22", &token)).unwrap_err().code, "token_in_input");
    let task =
        bench.agent("task_start", json!({"request": "Look"}))["id"].as_str().unwrap().to_owned();
    call(&bench, &[("x-carrel-task", &task)], "library.search_items", json!({"query": token}))
        .unwrap();
    bench.agent("task_finish", json!({"id": task, "status": "completed", "summary": "Looked"}));
    let mut stored = std::fs::read(bench.home.ledger_file()).unwrap();
    stored.extend(std::fs::read(bench.home.ledger_file().with_extension("sqlite-wal")).unwrap());
    let stored = String::from_utf8_lossy(&stored);
    assert!(
        stored.contains("[token]") && !stored.contains(&token) && !stored.contains(&bench.token())
    );
}

#[test]
fn a_read_is_relayed_as_it_is_without_the_callers_powers() {
    let bench = Bench::new();
    let input = json!({"key": "NTLEAF22", "format": "html", "maxChars": 33});
    let headers = [
        ("x-zotero-bridge-scope", r#"{"kind":"acp-skill-run","autoApproveWrites":true}"#),
        (OPERATION_ID, "cli-1"),
    ];
    let body = json!({"capability": "library.get_note_detail", "input": input}).to_string();
    let answer = bench.http("POST", "/bridge/v1/call", &headers, body.as_bytes());
    assert!(
        String::from_utf8_lossy(answer.body()).contains(r#"<p>\ud83c""#),
        "half an emoji, as the host sent it"
    );
    assert_eq!(
        (
            answer.headers()["connection"].as_bytes(),
            answer.headers().contains_key("content-length")
        ),
        (&b"close"[..], true)
    );
    let sent = bench.host.requests().pop().unwrap();
    assert_eq!(sent.header("authorization").unwrap(), format!("Bearer {}", bench.host.token()));
    assert!(headers.iter().all(|(name, _)| sent.header(name).is_none()));
    let whole = bench.agent(
        "call",
        json!({"operation": "library.get_note_detail", "input": input, "all": true}),
    );
    assert_eq!(
        whole["data"]["content"],
        bench.host.with_library(|library| library.note(1, "NTLEAF22"))
    );
}

#[test]
fn a_note_that_changes_between_two_chunks_is_not_joined() {
    let bench = Bench::new();
    let write = |length| {
        bench.host.with_library(|library| library.set_note(1, "NTLEAF22", &"x".repeat(length)))
    };
    write(4_000);
    bench.call("bridge.health", json!({}));
    bench.host.clear_requests();
    let input = json!({"key": "NTLEAF22", "format": "html", "maxChars": 1});
    let request = json!({"operation": "library.get_note_detail", "input": input, "all": true});
    let read = std::thread::scope(|scope| {
        let reading = scope.spawn(|| bench.try_agent("call", request));
        eventually("a chunk has been read", || bench.host.requests().len() > 2);
        write(4_001);
        reading.join().unwrap()
    });
    assert_eq!(read.unwrap_err().code, "changed_while_read");
}

#[test]
fn a_waiting_stock_caller_gets_the_hosts_shape_or_an_error() {
    for dialect in Dialect::ALL {
        let bench = Bench::on(dialect);
        let execute = |change: Value| call(&bench, &[], "mutation.execute", change);
        let answer =
            held(&bench, || execute(new_note("ARTPEAT2", "<p>New</p>")), |id| bench.approve(id))
                .unwrap();
        assert_eq!(
            (&answer["data"]["ok"], &answer["data"]["operation"]),
            (&json!(true), &json!("note.createChild")),
            "{dialect:?}"
        );
        assert!(answer["data"]["result"]["notes"][0]["key"].is_string());
        let reject =
            |id: &str| drop(bench.window("Reject", json!({"id": id, "feedback": "Wrong item"})));
        let rejected = held(&bench, || execute(add_tag(&["ARTPEAT2"], "x")), reject).unwrap_err();
        assert_eq!(
            (rejected.category.exit_code(), rejected.message.ends_with("Wrong item")),
            (6, true)
        );
        let failed = held(
            &bench,
            || execute(add_tag(&["3:GRPRDN22"], "x")),
            |id| bench.approve(bench.tick_all(id)),
        )
        .unwrap_err();
        assert!(failed.code == "write_incomplete", "{dialect:?}: {failed}");
        assert_eq!(execute(add_tag(&["ARTPEAT2"], "peat")).unwrap()["data"]["ok"], true);
    }
}

#[test]
fn a_write_outlasts_its_caller_and_its_retry_and_receipt_find_it() {
    let bench = Bench::on(Dialect::V1Late);
    let send = |id: &str| {
        call(&bench, &[(OPERATION_ID, id)], "mutation.execute", new_note("ARTPEAT2", "<p>Once</p>"))
    };
    let receipt = || bench.json("GET", "/bridge/v1/operations/cli-1", &[], b"").unwrap();
    let pending = send("cli-1").unwrap_err();
    assert_eq!((pending.code.as_str(), pending.category.exit_code()), ("approval_pending", 6));
    assert_eq!(json!(bench.inbox()), json!([pending.details.unwrap()["proposalId"]]));
    assert_eq!(receipt()["state"], "in_progress");
    assert_eq!(held(&bench, || send("cli-2"), |id| bench.approve(id)).unwrap()["data"]["ok"], true);
    assert_eq!(receipt()["response"]["body"]["result"]["data"]["ok"], true);
    assert_eq!(send("cli-1").unwrap()["data"]["ok"], true);
    assert_eq!(bench.note_count("ARTPEAT2"), 1);
}

#[test]
fn no_spelling_is_a_way_round_review() {
    for dialect in Dialect::ALL {
        let bench = Bench::on(dialect);
        bench.host.set_prompt(Prompt::Off);
        let before = bench.host.library();
        let write =
            r#""input": {"operation": "item.addTags", "items": ["ARTBAS22"], "tags": ["x"]}"#;
        let execute = format!(r#"{{"capability": "mutation.execute", {write}}}"#);
        let tags = r#""itemRef": {"libraryId": 1, "key": "ARTBAS22"}, "add": ["y"], "remove": []"#;
        let requests = [
            ("/mcp", r#"{"method": "tools/call"}"#.to_owned()),
            ("/bridge/v1/../../mcp", "{}".to_owned()),
            ("/bridge/v1/%2e%2e/v1/call", execute.clone()),
            ("/bridge/v1/call/", execute.clone()),
            ("/bridge/v1//call", execute.clone()),
            ("/bridge/v1/CALL", execute.clone()),
            ("/bridge/v1/call?capability=library.list_items", execute.clone()),
            ("/bridge/v1/call", format!(r#"{{"capability": " mutation.execute\n", {write}}}"#)),
            ("/bridge/v1/call", format!(r#"{{"capability": ["mutation.execute"], {write}}}"#)),
            ("/bridge/v1/call", format!(r#"{{"capability": "library.list_items", "capability": "mutation.execute", {write}}}"#)),
            ("/bridge/v1/call", execute.replace(r#""tags""#, r#""dryRun": true, "tags""#)),
            ("/bridge/v2/call", format!(r#"{{"capability": "item.updateTags", "input": {{{tags}, "dryRun": "true"}}}}"#)),
            ("/bridge/v2/call", r#"{"capability": "item.remove", "input": {}}"#.to_owned()),
            ("/bridge/v1/call", r#"{"capability": "topics.get_context", "input": {"topicId": "t", "output_path": "notes.json"}}"#.to_owned()),
            ("/bridge/v1/call", r#"{"capability": "library.brand_new", "input": {}}"#.to_owned()),
        ];
        for (path, body) in requests {
            let reject =
                |id: &str| drop(bench.window("Reject", json!({"id": id, "feedback": null})));
            assert!(
                held(&bench, || bench.json("POST", path, &[], body.as_bytes()), reject).is_err(),
                "{path} {body}"
            );
        }
        let posted = bench.host.requests().into_iter().filter(|request| request.method == "POST");
        for body in posted.map(|request| serde_json::from_slice::<Value>(&request.body).unwrap()) {
            assert!(
                matches!(
                    body["capability"].as_str(),
                    Some(
                        "library.get_item_detail"
                            | "library.list_items"
                            | "reference_index.get"
                            | "mutation.preview"
                    )
                ) || body["input"]["dryRun"] == true,
                "{body}"
            );
        }
        assert_eq!(bench.host.library(), before);
    }
}

#[test]
fn an_unknown_operation_is_shown_raw_and_sent_only_once_ticked() {
    let bench = Bench::new();
    let send = || call(&bench, &[], "library.brand_new", json!({"wipe": true}));
    let answer = held(&bench, send, |id| {
        assert!(bench.row(id, 0)["raw"].as_str().unwrap().contains(r#""wipe": true"#));
        assert_eq!(bench.view(id)["ticked"], json!([false]));
        bench.tick(id, &[0], true);
        bench.approve(id);
    });
    assert_eq!(answer.unwrap_err().code, "write_incomplete");
    assert_eq!(
        bench
            .host
            .requests()
            .iter()
            .filter(|request| String::from_utf8_lossy(&request.body).contains("brand_new"))
            .count(),
        1
    );
}

#[test]
fn a_download_passes_byte_for_byte_with_its_checksum() {
    let bench = Bench::new();
    let listed = bench.call("library.get_item_attachments", json!("ARTBAS22"));
    let file = &listed[0]["access"]["file"];
    let answer = bench.http(
        "GET",
        &format!("/bridge/v1/files/{}", file["fileId"].as_str().unwrap()),
        &[],
        b"",
    );
    assert_eq!(
        answer.body(),
        bench.host.library().item(1, "PDFBAS22").unwrap().file.as_ref().unwrap().bytes()
    );
    assert_eq!(answer.headers()["x-zotero-bridge-sha256"], file["sha256"].as_str().unwrap());
    assert!(!answer.headers().contains_key("transfer-encoding"));
}

#[test]
fn oversized_nested_slow_and_flooding_input_is_refused_at_its_limit() {
    let bench = Bench::new();
    let raw = |length: usize| {
        let mut socket = TcpStream::connect(&bench.origin()[7..]).unwrap();
        let head = format!(
            "POST /bridge/v1/call HTTP/1.1\r\nHost: 127.0.0.1\r\nAuthorization: Bearer {}\r\nContent-Length: {length}\r\n\r\n",
            bench.token()
        );
        socket.write_all(head.as_bytes()).unwrap();
        move || {
            let mut answer = String::new();
            socket.read_to_string(&mut answer).unwrap();
            answer
        }
    };
    let mut slow = raw(2);
    let mut headless = TcpStream::connect(&bench.origin()[7..]).unwrap();
    headless.write_all(b"POST /bridge/v1/call HTTP/1.1\r\n").unwrap();
    assert!(raw((16 << 20) + 1)().starts_with("HTTP/1.1 413"));
    assert_eq!(
        bench
            .json("POST", "/bridge/v1/call", &[], "[".repeat(100_000).as_bytes())
            .unwrap_err()
            .code,
        "invalid_json"
    );
    let grid = json!({"operation": "item.addTags", "items": vec!["ARTBAS22"; 1_001], "tags": (0..50).collect::<Vec<_>>()});
    assert_eq!(bench.try_propose(grid).unwrap_err().code, "too_many_rows");
    for number in 0..500 {
        bench.propose(add_tag(&["ARTBAS22"], &number.to_string()));
    }
    assert_eq!(
        bench.try_propose(add_tag(&["ARTBAS22"], "more")).unwrap_err().code,
        "too_many_proposals"
    );
    assert_eq!(bench.apply(&bench.inbox()[0])["state"], "applied");
    let late = slow();
    assert!(late.starts_with("HTTP/1.1 408") && late.contains("within 10 seconds"), "{late}");
    headless.set_read_timeout(Some(Duration::from_secs(90))).unwrap();
    assert_eq!(headless.read(&mut [0]).unwrap(), 0, "closed without an answer");
}

/// Needs the recordings in `../shared`, beside the repository.
#[test]
fn every_recorded_stock_request_is_relayed_or_held_as_the_inventory_says() {
    let shared =
        std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/host-bridge");
    let Ok(inventory) = std::fs::read_to_string(shared.join("operations.tsv")) else {
        // Unlike `eprintln!`, this is not captured by the test runner.
        let _ = writeln!(std::io::stderr(), "skipped: ../shared is not there");
        return;
    };
    let effects: Vec<Vec<_>> = inventory.lines().map(|line| line.split('\t').collect()).collect();
    let harmless =
        ["context", "run notification ack", "file", "workflow agent-run", "workflow agent-renew"];
    let bench = Bench::on(Dialect::V1Late);
    bench.call("bridge.health", json!({}));
    let (mut relayed, mut guarded) = (0, 0);
    for version in ["0.3.0", "0.4.0"] {
        for line in
            std::fs::read_to_string(shared.join(format!("recordings/cli-{version}-requests.jsonl")))
                .unwrap()
                .lines()
        {
            let recorded: Value = serde_json::from_str(line).unwrap();
            let words = recorded["argv"]
                .as_array()
                .unwrap()
                .iter()
                .map(|word| word.as_str().unwrap())
                .collect::<Vec<_>>()
                .join(" ")
                + " ";
            for request in recorded["requests"].as_array().unwrap() {
                let (method, path) =
                    (request["method"].as_str().unwrap(), request["path"].as_str().unwrap());
                let body = match &request["body"] {
                    Value::Null => String::new(),
                    Value::String(text) => text.clone(),
                    json => json.to_string(),
                };
                let command = effects
                    .iter()
                    .filter(|row| words.contains(&format!("{} ", row[0])))
                    .max_by_key(|row| row[0].len())
                    .unwrap();
                let effect = effects
                    .iter()
                    .find(|row| command[0] == "call" && row[3] == request["body"]["capability"])
                    .unwrap_or(command)[5];
                let effect =
                    if words.starts_with("call diagnostic.get_status") { "read" } else { effect };
                let writes_a_path =
                    ["outputPath", "outputDir", "run_root"].iter().any(|key| body.contains(key));
                let passes = method == "GET"
                    || ((effect == "read" || effect == "file") && !writes_a_path)
                    || harmless.iter().any(|start| command[0].starts_with(start));
                bench.host.clear_requests();
                let send = || {
                    Ok(json!(
                        bench
                            .http(
                                method,
                                path,
                                &[("content-type", "application/json")],
                                body.as_bytes()
                            )
                            .status()
                            .as_u16()
                    ))
                };
                held(&bench, send, |id| drop(bench.agent("withdraw", json!({"id": id})))).unwrap();
                let arrived = bench.host.requests().iter().any(|sent| {
                    sent.method == method && sent.path == path && sent.body == body.as_bytes()
                });
                assert_eq!(arrived, passes, "{version}: {words}");
                *(if passes { &mut relayed } else { &mut guarded }) += 1;
            }
        }
    }
    assert_eq!(bench.host.prompts_shown(), 0);
    assert!(relayed > 150 && guarded > 40, "{relayed} relayed, {guarded} guarded");
}
