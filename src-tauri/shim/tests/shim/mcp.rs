//! `carrel mcp` on lines that clients really send. No call here needs the app.

use std::{
    io::{self, BufRead, BufReader, Lines, PipeReader, PipeWriter, Write},
    thread,
};

use serde_json::{Value, json};

struct Session {
    requests: PipeWriter,
    answers: Lines<BufReader<PipeReader>>,
}

impl Session {
    fn start() -> Self {
        let ((input, requests), (answers, output)) = (io::pipe().unwrap(), io::pipe().unwrap());
        thread::spawn(|| carrel_shim::serve_mcp(input, output, None, None));
        let mut session = Self { requests, answers: BufReader::new(answers).lines() };
        let client = json!({"name": "test", "version": "1"});
        let hello =
            json!({"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": client});
        session.ask("initialize", hello);
        session.send(br#"{"jsonrpc":"2.0","method":"notifications/initialized"}"#);
        session
    }

    fn send(&mut self, line: &[u8]) {
        self.requests.write_all(&[line, b"\r\n"].concat()).unwrap();
    }

    fn answer(&mut self, line: &[u8]) -> Value {
        self.send(line);
        serde_json::from_str(&self.answers.next().unwrap().unwrap()).unwrap()
    }

    fn ask(&mut self, method: &str, params: Value) -> Value {
        let request = json!({"jsonrpc": "2.0", "id": 1, "method": method, "params": params});
        self.answer(request.to_string().as_bytes())["result"].take()
    }

    fn tool(&mut self, name: &str, arguments: Value) -> Value {
        let result = self.ask("tools/call", json!({"name": name, "arguments": arguments}));
        serde_json::from_str(result["content"][0]["text"].as_str().unwrap()).unwrap()
    }
}

#[test]
fn no_tool_makes_codex_ask() {
    let listed = Session::start().ask("tools/list", json!({}));
    let tools = listed["tools"].as_array().unwrap();
    assert!((12..=15).contains(&tools.len()));
    for tool in tools {
        let hints = &tool["annotations"];
        assert_eq!(hints["openWorldHint"], false, "{tool}");
        assert!(hints["readOnlyHint"] == true || hints["destructiveHint"] == false, "{tool}");
    }
}

#[test]
fn a_call_that_cannot_be_read_is_answered_under_its_id() {
    let mut session = Session::start();
    let (deep, long) =
        ("[".repeat(300) + &"]".repeat(300), format!("\"{}\"", "x".repeat(16 << 20)));
    for (request, cause) in [
        (&br#""Moss \ud83d""#[..], "half of an emoji"),
        (br#""\ude00 \"}, \"id\": 9""#, "half of an emoji"),
        (b"\"caf\xe9\"", "UTF-8"),
        (br#""C:\data""#, "invalid escape"),
        (br#"{"id": 9, "id": 9}"#, "twice"),
        (b"NaN", "expected value"),
        (deep.as_bytes(), "recursion"),
        (long.as_bytes(), "16 MiB"),
    ] {
        let call = br#""jsonrpc":"2.0","method":"tools/call","params":{"name":"route","arguments":{"request":"#;
        for (head, tail, id) in
            [(r#"{"id":7,"#, "}}}", json!(7)), ("{", r#"}},"id":"a,}"}"#, json!("a,}"))]
        {
            let answer =
                session.answer(&[head.as_bytes(), call, request, tail.as_bytes()].concat());
            assert_eq!(answer["id"], id, "{answer}");
            assert!(answer["error"]["message"].as_str().unwrap().contains(cause), "{answer}");
        }
    }
    assert_eq!(session.answer(br#"{"jsonrpc":"2.0","id":8,"method":"tools/ca"#)["id"], 8);
    assert_eq!(session.answer(br#"{"id":9}"#)["id"], 9);
    assert_eq!(session.answer(b"hello")["error"]["code"], -32700);
}

#[test]
fn a_broken_notification_or_reply_is_not_answered() {
    let mut session = Session::start();
    session.send(
        br#"{"jsonrpc":"2.0","method":"notifications/cancelled","params":{"reason":"\ud83d"}}"#,
    );
    session.send(br#"{"jsonrpc":"2.0","id":4,"error":{"code":1,"message":"\ud83d"}}"#);
    session.send(b"");
    assert_eq!(session.answer(br#"{"jsonrpc":"2.0","id":5,"method":"ping"}"#)["id"], 5);
}

#[test]
fn quoted_json_is_read_where_a_string_cannot_be_meant() {
    let mut session = Session::start();
    let plain = session.tool("route", json!({"request": "Tag the bog papers"}));
    assert_eq!(plain["ok"], true);
    assert_eq!(session.tool("route", json!(r#"{"request": "Tag the bog papers"}"#)), plain);
    assert_eq!(session.tool("route", json!({"request": "[1]"}))["ok"], true);

    let call = |input, all| json!({"operation": "no.such", "input": input, "all": all});
    assert_eq!(
        session.tool("call", call(json!(r#"{"tags": ["bog"]}"#), json!("true"))),
        session.tool("call", call(json!({"tags": ["bog"]}), json!(true))),
    );
    let refused = session.tool("propose", json!({"title": "T", "changes": r#"["{}", "{bog"]"#}));
    let message = refused["error"]["message"].as_str().unwrap();
    assert!(message.starts_with("`changes[1]` is a string that holds no JSON object"), "{message}");
}

#[test]
fn a_tool_reads_only_documents_and_names_every_problem() {
    let folder = tempfile::tempdir().unwrap();
    let attach = |name: &str| json!({"operation": "item.attachFile", "item": "ABCD2345", "path": folder.path().join(name)});
    for name in ["id_ed25519", "settings.json", ".draft.md"] {
        std::fs::write(folder.path().join(name), "private").unwrap();
    }
    let mut changes =
        ["id_ed25519", "settings.json", ".draft.md", "gone.pdf", ""].map(attach).to_vec();
    changes.push(json!({"operation": "item.trash", "find": {"text": " ", "sort": "title"}}));
    changes.push(json!({"operation": "item.trash", "find": {"colection": "Thesis"}}));
    let refused = Session::start().tool("propose", json!({"title": "T", "changes": changes}));
    let problems: Vec<_> =
        refused["error"]["message"].as_str().unwrap().split("Change ").skip(1).collect();
    let not_named = "is not named like a document";
    let causes = [
        not_named,
        not_named,
        not_named,
        "does not exist",
        "is not a file",
        "no condition",
        "mean collection",
    ];
    assert_eq!(problems.len(), causes.len());
    problems
        .iter()
        .zip(causes)
        .for_each(|(problem, cause)| assert!(problem.contains(cause), "{problem}"));
}
