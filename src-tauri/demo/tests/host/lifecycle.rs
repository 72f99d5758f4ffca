//! Starting, stopping, the profile file, the prompt and the request log.

use std::net::TcpStream;

use carrel_demo::{DemoHost, Dialect, Library, Prompt};
use serde_json::{Value, json};

use crate::wire::{Answer, address, begin_call, call, get, refused, sample, until};

fn begin_edit(host: &DemoHost, volume: &str) -> TcpStream {
    let fields = json!({"volume": volume});
    let input = json!({"operation": "item.updateFields", "item": "ARTBAS22", "fields": fields});
    let open = host.open_prompts();
    let stream = begin_call(host, "mutation.execute", input);
    until(|| host.open_prompts() > open);
    stream
}

fn asking() -> DemoHost {
    let host = sample(Dialect::V1Early);
    host.set_prompt(Prompt::Manual);
    host
}

#[test]
fn the_profile_follows_restarts_and_rotations() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("zotero-agents/bridge-profile.json");
    let announced = || {
        let profile: Value = serde_json::from_slice(&std::fs::read(&path).unwrap()).unwrap();
        [&profile["endpoint"], &profile["auth"]["token"]].map(|v| v.as_str().unwrap().to_owned())
    };
    let host = sample(Dialect::V1Early);
    host.announce_at(&path).unwrap();
    let [endpoint, token] = announced();
    assert_eq!(token.len(), 48);

    host.restart().unwrap();
    assert_ne!(host.endpoint(), endpoint);
    assert_eq!(announced(), [host.endpoint(), token.clone()]);

    host.rotate_token().unwrap();
    assert_ne!(host.token(), token);
    assert_eq!(announced(), [host.endpoint(), host.token()]);
}

#[tokio::test]
async fn it_runs_inside_a_runtime_and_stops_when_dropped() {
    let host = asking();
    let waiting = begin_edit(&host, "never");
    assert!(TcpStream::connect(address(&host)).is_ok());
    drop(host);
    assert_eq!(Answer::read(waiting).unwrap().refusal(), refused(403, "permission_denied"));
}

#[test]
fn stacked_prompts_apply_in_reverse_even_after_a_hang_up() {
    let host = asking();
    drop(begin_edit(&host, "older"));
    let newer = begin_edit(&host, "newer");
    for volume in ["newer", "older"] {
        assert!(host.answer_prompt(true));
        assert_eq!(host.library().field(1, "ARTBAS22", "volume"), volume);
    }
    assert!(!host.answer_prompt(true));
    assert_eq!(Answer::read(newer).unwrap().result()["approval"], "zotero-ui-required");
    assert_eq!(host.prompts_shown(), 2);
}

#[test]
fn a_denial_writes_nothing() {
    let host = asking();
    let waiting = begin_edit(&host, "denied");
    assert!(host.answer_prompt(false));
    assert_eq!(Answer::read(waiting).unwrap().refusal(), refused(403, "permission_denied"));
    assert_eq!(host.library(), Library::sample());
}

#[test]
fn the_manifest_shows_whether_the_prompt_is_on() {
    let host = sample(Dialect::V1Early);
    for (prompt, approval) in [(Prompt::Deny, "zotero-ui-required"), (Prompt::Off, "none")] {
        host.set_prompt(prompt);
        let manifest = get(&host, "/manifest").result();
        let mut capabilities = manifest["capabilities"].as_array().unwrap().iter();
        let execute = capabilities.find(|entry| entry["name"] == "mutation.execute").unwrap();
        assert_eq!(execute["approval"], approval);
    }
}

#[test]
fn the_log_keeps_each_request() {
    let host = sample(Dialect::V1Early);
    get(&host, "/health");
    host.clear_requests();
    call(&host, "library.search_items", json!({"query": "土壤"}));
    let [request] = &host.requests()[..] else { panic!("expected one request") };
    assert_eq!((request.method.as_str(), request.path.as_str()), ("POST", "/bridge/v1/call"));
    assert_eq!(request.header("Authorization"), Some(format!("Bearer {}", host.token()).as_str()));
    assert_eq!(request.capability().as_deref(), Some("library.search_items"));
    assert_eq!(request.json()["input"]["query"], "土壤");
    assert_eq!(host.peak_concurrency(), 1);
}
