//! Named agents: their tokens, their rights, and setting their clients up.

use std::{
    fs,
    io::{Read, Write},
    net::TcpStream,
};

use carrel_common::{Result, api, profile::Profile};
use carrel_demo::Dialect;
use serde_json::{Value, json};

use crate::bench::*;

fn token_of(bench: &Bench, name: &str) -> String {
    Profile::read(&bench.home.agent_file(name)).unwrap().token.expose().to_owned()
}

fn post(bench: &Bench, token: &str, path: &str, body: Value) -> Result<Value> {
    let bearer = format!("Bearer {token}");
    bench.json("POST", path, &[("authorization", &bearer)], body.to_string().as_bytes())
}

fn call(bench: &Bench, token: &str, operation: &str, input: Value) -> Result<Value> {
    let request = json!({"method": "call", "operation": operation, "input": input, "all": false});
    post(bench, token, api::PATH, request)
}

fn read(bench: &Bench, token: &str) -> Result<Value> {
    call(bench, token, "library.get_item_detail", json!("ARTPEAT2"))
}

fn view(bench: &Bench, id: &str) -> Value {
    let all = bench.window("Agents", json!({}));
    all.as_array().unwrap().iter().find(|agent| agent["id"] == id).cloned().unwrap_or_default()
}

#[test]
fn a_card_names_its_agent_and_the_token_is_in_its_file_alone() {
    let mut bench = Bench::new();
    let id = bench.window("AddAgent", json!({"name": " Lab  script 苔 ", "propose": true}));
    assert_eq!(id, "lab-script-苔");
    let token = token_of(&bench, "LAB SCRIPT 苔");
    assert_eq!(view(&bench, "lab-script-苔")["lastUsedAt"], Value::Null);

    call(&bench, &token, "item.addTags", add_tag(&["ARTPEAT2"], "x")).unwrap();
    assert_eq!(bench.window("Overview", json!({}))["inbox"][0]["agent"], "Lab script 苔");
    let used = view(&bench, "lab-script-苔")["lastUsedAt"].take();
    assert!(used.is_string() && view(&bench, "codex")["lastUsedAt"].is_null());
    assert_eq!(
        bench.try_propose(add_tag(&["ARTPEAT2"], &token)).unwrap_err().code,
        "token_in_input"
    );
    assert!(!bench.window("Agents", json!({})).to_string().contains(&token));

    bench.restart();
    assert_eq!(view(&bench, "lab-script-苔")["lastUsedAt"], used);
    read(&bench, &token).unwrap();
    for file in fs::read_dir(bench.home.root()).unwrap() {
        let bytes = fs::read(file.unwrap().path()).unwrap_or_default();
        assert!(!String::from_utf8_lossy(&bytes).contains(&token));
    }
}

#[test]
fn no_agent_can_take_the_name_of_another_or_of_the_researcher() {
    let bench = Bench::new();
    let add = |name: &str| bench.try_window("AddAgent", json!({"name": name, "propose": true}));
    for name in [
        "you",
        "Default agent",
        "default",
        "CLAUDE",
        "claude  code!",
        "Demo agent",
        "あなた",
        "你",
        "Ｙｏｕ",
        "y.o.u",
        "既定のエージェント",
        "默认智能体",
        "vs code",
    ] {
        assert_eq!(add(name).unwrap_err().code, "agent_name_taken", "{name}");
    }
    for name in ["", " ", "../..", &"x".repeat(61)] {
        assert_eq!(add(name).unwrap_err().code, "invalid_agent_name", "{name}");
    }
    assert_eq!(add(&bench.token()).unwrap_err().code, "token_in_input");
    add(&"𠮷".repeat(60)).unwrap();
    assert_eq!(add("../ledger").unwrap(), "ledger");
    for number in 10..=100 {
        add(&format!("Agent {number}")).unwrap();
    }
    assert_eq!(add("One more").unwrap_err().code, "too_many_agents");
}

#[test]
fn a_read_only_agent_reads_and_changes_nothing_through_any_route() {
    let bench = Bench::on(Dialect::V1Late);
    let done = bench.run(add_tag(&["ARTPEAT2"], "done"));
    let task = bench.agent("task_start", json!({"request": "Tag a paper"}))["id"].take();
    let pending = bench.propose(add_tag(&["ARTPEAT2"], "pending"));
    bench.window("SetAgentRights", json!({"id": "codex", "propose": false}));
    let token = token_of(&bench, "codex");
    let change = add_tag(&["ARTPEAT2"], "x");
    let finish = |id: &Value| json!({"method": "task_finish", "id": id, "status": "canceled", "summary": "No."});

    for (path, body) in [
        (api::PATH, json!({"method": "propose", "proposal": change, "wait_seconds": 0})),
        (
            api::PATH,
            json!({"method": "call", "operation": "item.addTags", "input": change, "all": false}),
        ),
        (api::PATH, json!({"method": "undo", "id": done["id"], "rows": []})),
        (api::PATH, json!({"method": "withdraw", "id": pending})),
        (api::PATH, finish(&task)),
        ("/bridge/v1/call", json!({"capability": "mutation.execute", "input": change})),
        ("/bridge/v1/call", json!({"capability": "some.unknown_write", "input": {}})),
        (
            "/bridge/v1/workflows/submit",
            json!({"workflowId": "any", "selection": {"kind": "none"}}),
        ),
        ("/bridge/v1/files/upload", json!("bytes")),
    ] {
        let refusal = post(&bench, &token, path, body.clone()).unwrap_err();
        assert_eq!(refusal.code, "agent_read_only", "{body}");
    }
    assert_eq!(bench.inbox(), [pending]);

    read(&bench, &token).unwrap();
    let own = post(&bench, &token, api::PATH, json!({"method": "task_start", "request": "Look"}));
    post(&bench, &token, api::PATH, finish(&own.unwrap()["id"])).unwrap();
    bench.window("SetAgentRights", json!({"id": "codex", "propose": true}));
    call(&bench, &token, "item.addTags", change).unwrap();
}

#[test]
fn a_read_only_agent_withdraws_nothing_by_ending_its_own_task() {
    let mut bench = Bench::new();
    bench.window("SetAgentRights", json!({"id": "codex", "propose": false}));
    let token = token_of(&bench, "codex");
    let start = json!({"method": "task_start", "request": "Look"});
    let task = post(&bench, &token, api::PATH, start).unwrap()["id"].take();
    bench.task = task.as_str().map(str::to_owned);
    let of_another = bench.propose(add_tag(&["ARTPEAT2"], "x"));
    let finish = json!({"method": "task_finish", "id": task, "status": "failed", "summary": "No."});
    assert_eq!(post(&bench, &token, api::PATH, finish).unwrap_err().code, "agent_read_only");
    assert_eq!(bench.inbox(), [of_another]);
}

#[test]
fn a_request_that_is_still_arriving_ends_with_its_token() {
    let bench = Bench::new();
    let change = add_tag(&["ARTPEAT2"], "x");
    let body = json!({"method": "propose", "proposal": change, "wait_seconds": 0}).to_string();
    let mut socket = TcpStream::connect(bench.origin().trim_start_matches("http://")).unwrap();
    let head = format!(
        "POST {} HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer {}\r\nExpect: 100-continue\r\nContent-Length: {}\r\n\r\n",
        api::PATH,
        token_of(&bench, "codex"),
        body.len()
    );
    socket.write_all(head.as_bytes()).unwrap();
    socket.read_exact(&mut [0; "HTTP/1.1 100 Continue\r\n\r\n".len()]).unwrap();
    bench.window("RevokeAgent", json!({"id": "codex"}));
    socket.write_all(body.as_bytes()).unwrap();
    let answer = std::io::read_to_string(socket).unwrap();
    assert!(answer.starts_with("HTTP/1.1 401") && bench.inbox().is_empty(), "{answer}");
}

#[test]
fn a_revoked_token_stays_dead_even_if_its_file_comes_back() {
    let mut bench = Bench::new();
    let (file, old) = (bench.home.agent_file("claude"), token_of(&bench, "claude"));
    let backup = fs::read(&file).unwrap();
    bench.window("RevokeAgent", json!({"id": "claude"}));
    assert_eq!(read(&bench, &old).unwrap_err().code, "unauthorized");
    assert!(!file.exists());

    bench.kill();
    fs::write(&file, &backup).unwrap();
    bench.start().unwrap();
    assert_eq!(read(&bench, &old).unwrap_err().code, "unauthorized");
    assert_eq!(view(&bench, "claude")["revoked"], true);

    bench.window("RenewAgent", json!({"id": "claude"}));
    read(&bench, &token_of(&bench, "claude")).unwrap();
    assert_eq!(read(&bench, &old).unwrap_err().code, "unauthorized");
}

#[test]
fn the_default_token_outlasts_a_demo_and_is_replaced_when_revoked() {
    let mut bench = Bench::new();
    let first = bench.token();
    bench.kill();
    let demos = Profile::read(&bench.home.agent_file("cursor")).unwrap();
    demos.write(&bench.home.gateway_file()).unwrap();
    bench.start().unwrap();
    assert_eq!(bench.token(), first);

    bench.window("RevokeAgent", json!({"id": "default"}));
    assert_eq!(read(&bench, &first).unwrap_err().code, "unauthorized");
    read(&bench, &bench.token()).unwrap();
}

#[test]
fn a_removed_agent_leaves_its_proposals_and_no_token() {
    let bench = Bench::new();
    bench.window("AddAgent", json!({"name": "Script", "propose": true}));
    let token = token_of(&bench, "script");
    call(&bench, &token, "item.addTags", add_tag(&["ARTPEAT2"], "x")).unwrap();
    bench.window("RemoveAgent", json!({"id": "script"}));
    assert!(view(&bench, "script").is_null() && !bench.home.agent_file("script").exists());
    assert_eq!(read(&bench, &token).unwrap_err().code, "unauthorized");
    assert_eq!(bench.apply(&bench.inbox()[0])["state"], "applied");
}

#[test]
fn a_client_is_set_up_after_a_preview_that_shows_none_of_the_users_settings() {
    let bench = Bench::new();
    let config = bench.folder.path().join("user/.codex/config.toml");
    let original = "api_key = 'hunter2' # mine\n";
    carrel_common::files::write_atomic(&config, original.as_bytes()).unwrap();
    let setup = || view(&bench, "codex")["kind"]["setup"].take();

    let preview = bench.window("PreviewSetup", json!({"id": "codex", "remove": false})).to_string();
    assert!(preview.contains("CARREL_AGENT") && !preview.contains("hunter2"), "{preview}");
    assert_eq!(setup(), "absent");
    bench.window("SetClientUp", json!({"id": "codex", "remove": false}));
    assert_eq!(setup(), "ready");
    fs::remove_file(bench.folder.path().join("user/.agents/skills/carrel/SKILL.md")).unwrap();
    assert_eq!(setup(), "outdated");
    bench.window("RevokeAgent", json!({"id": "codex"}));
    bench.window("SetClientUp", json!({"id": "codex", "remove": true}));
    assert_eq!((setup(), fs::read_to_string(config).unwrap()), ("absent".into(), original.into()));
}

#[test]
fn every_client_is_an_agent_with_a_token_of_its_own() {
    let bench = Bench::new();
    let agents = bench.window("Agents", json!({}));
    for (client, agent) in carrel_install::Client::ALL.iter().zip(&agents.as_array().unwrap()[1..])
    {
        assert_eq!(json!([agent["id"], agent["name"]]), json!([client.id(), client.name()]));
        let proposed = call(
            &bench,
            &token_of(&bench, client.id()),
            "item.addTags",
            json!({"items": ["ARTPEAT2"], "tags": [client.id()]}),
        );
        let id = proposed.unwrap()["proposed"]["id"].take();
        assert_eq!(bench.view(id.as_str().unwrap())["summary"]["agent"], client.name());
    }
    assert_eq!(agents.as_array().unwrap().len(), 7);
}

#[test]
fn the_guide_outlasts_a_trial_that_came_before_any_agent() {
    let bench = Bench::new();
    let trial = bench.window("ProposeTrial", json!({}));
    // Asking for its report would be an agent's call.
    bench.approve(trial.as_str().unwrap());
    eventually("it is applied", || bench.window("GuideSteps", json!({}))["hasApplied"] == true);
    assert_eq!(bench.window("Guide", json!({})), json!({"hasAgent": false, "hasApplied": true}));
    bench.window("SetClientUp", json!({"id": "cursor", "remove": false}));
    assert_eq!(bench.window("Guide", json!({})), Value::Null);
}

#[test]
fn the_guide_follows_the_researcher_to_a_first_change() {
    let bench = Bench::new();
    let guide = || bench.window("Guide", json!({}));
    let trial = bench.window("ProposeTrial", json!({}));
    assert_eq!(guide(), json!({"hasAgent": false, "hasApplied": false}));
    bench.window("SetClientUp", json!({"id": "cursor", "remove": false}));
    assert_eq!(guide(), json!({"hasAgent": true, "hasApplied": false}));
    let report = bench.apply(trial.as_str().unwrap());
    let (_, key) = report["rows"][0]["item"].as_str().unwrap().split_once(':').unwrap();
    assert!(bench.has_tag(key, "carrel-trial"));
    assert_eq!(guide(), Value::Null);
    assert_eq!(
        bench.window("GuideSteps", json!({})),
        json!({"hasAgent": true, "hasApplied": true})
    );
}
