//! From the first start to a first change: the guide, named agents, and routing with a real keyring.

use std::fs;

use carrel_common::profile::Profile;
use carrel_demo::{DemoHost, Dialect, Library};
use serde_json::{Value, json};

use crate::{
    OLD_TITLE,
    harness::{Desktop, Ran, eventually},
    key_of_paper,
};

#[test]
fn the_guide_leads_from_no_zotero_to_a_first_applied_change() {
    let desktop = Desktop::new().with_keyring();
    let window = desktop.window(&[]);
    window.click("save-addon");
    let saved = desktop.path("bridge.xpi");
    desktop.answer_dialog("Save Carrel Bridge", &saved);
    window.shows("install-bridge", "bridge.xpi");
    assert!(fs::read(saved).unwrap().starts_with(b"PK"));
    let zotero = DemoHost::start_plain(Library::sample()).unwrap();
    window.pair(&zotero);
    window.shows("guide-step-1", "connected");

    window.click("setup-claude");
    window.click("client-setup summary");
    window.shows("client-setup", "CARREL_AGENT");
    assert!(!desktop.path(".claude.json").exists());
    window.click("write-setup");
    window.shows("client-set-up", "Restart Claude Code");
    window.click("close-setup");
    window.shows("guide-step-2", "can reach Carrel");
    assert_eq!(desktop.carrel(&["install", "claude"]).data(0)["changes"], json!([]));

    // With the environment that the client would pass.
    let config: Value = carrel_common::text::read_json(&desktop.path(".claude.json")).unwrap();
    let entry = &config["mcpServers"]["carrel"];
    let variables = entry["env"].as_object().unwrap().iter();
    let mut agent = desktop.command(entry["command"].as_str().unwrap());
    agent.env_clear().envs(variables.map(|(name, value)| (name, value.as_str().unwrap())));
    let change = json!({"operation": "item.addTags", "items": ["ARTPEAT2"], "tags": ["first"]});
    let id = Ran::of(agent.args(["propose", &change.to_string()])).id();
    window.shows("queue-pending", "Claude Code");
    window.apply(&id);
    desktop.outcome(&id).exits(0);
    assert!(zotero.library().has_tag(1, "ARTPEAT2", "first"));

    drop(window);
    let window = desktop.window(&[]);
    window.shows("inbox-empty", "Nothing to review");
    window.shows("connection-status", "Connected");
    window.click("nav-connections");
    window.click("open-guide");
    window.shows("guide-step-3", "You have applied a change");
}

#[test]
fn the_guide_outlasts_a_wrong_connection_and_a_rejected_trial() {
    let desktop = Desktop::new();
    let window = desktop.window(&[]);
    let closed = DemoHost::start(Library::sample(), Dialect::V1Early).unwrap();
    window.click("nav-connections");
    window.click("add-connection");
    window.fill("connection-name", "Office");
    window.fill("connection-endpoint", &closed.endpoint());
    window.fill("connection-token", "wrong");
    window.click("save-connection");
    window.shows("connection-failure", "token");
    window.click("nav-inbox");
    let _zotero = desktop.zotero(Library::sample());
    window.shows("guide-step-1", "connected");

    window.click("propose-trial");
    window.click("decision-bar[data-armed=true] [data-testid=reject]");
    window.shows("guide-step-3", "Propose a trial tag");
}

#[test]
fn an_applied_trial_leads_on_to_the_agent_step() {
    let desktop = Desktop::new();
    let _zotero = desktop.zotero(Library::sample());
    let window = desktop.window(&[]);
    window.shows("guide-step-2[aria-current]", "Connect an agent");
    window.click("propose-trial");
    window.click("decision-bar[data-armed=true] [data-testid=apply]");
    window.shows("proposal-status", "Verified");
    window.click("next-step button");
    window.shows("guide-step-3", "You have applied a change");
    window.shows("guide-step-2[aria-current]", "Claude Code");
}

#[test]
fn the_guide_opens_the_demo_beside_the_real_window() {
    let desktop = Desktop::new();
    let window = desktop.window(&[]);
    window.click("open-demo");
    eventually("the demo serves", || desktop.data().demo().gateway_file().exists());
    assert_eq!(desktop.carrel(&["call", "bridge.health"]).error(3).code, "zotero_not_found");
}

#[test]
fn an_added_agent_is_named_limited_and_revoked() {
    let desktop = Desktop::new();
    let _zotero = desktop.zotero(Library::sample());
    let window = desktop.window(&[]);
    window.click("nav-agents");
    window.click("add-agent");
    window.fill("agent-name", "Lab script");
    window.click("new-agent-rights");
    window.click("save-agent");
    window.shows("connect-agent", "carrel --agent lab-script mcp");
    let token = Profile::read(&desktop.data().agent_file("lab-script")).unwrap().token;
    let page = window.run("return document.documentElement.outerHTML");
    assert!(!page.as_str().unwrap().contains(token.expose()));
    window.run("document.querySelector('dialog').close()");

    let call = |operation: &str, input: &str| {
        desktop.carrel(&["--agent", "Lab script", "call", operation, input])
    };
    let read = || call("library.get_item_detail", &key_of_paper());
    assert_eq!(read().data(0)["title"], OLD_TITLE);
    window.shows("agent-lab-script", "Last used just now");
    let write = call("item.addTags", r#"{"items": ["ARTPEAT2"], "tags": ["x"]}"#);
    assert_eq!(write.error(6).code, "agent_read_only");

    window.click("revoke-lab-script");
    window.click("confirm");
    window.shows("agent-lab-script", "Revoked");
    assert_eq!(read().error(5).code, "unknown_agent");
}

#[test]
fn routing_outlives_a_crash_and_keeps_the_token_in_the_keyring_alone() {
    let desktop = Desktop::new().with_keyring();
    let zotero = desktop.zotero(Library::sample());
    let file = desktop.path(".local/share/zotero-agents/bridge-profile.json");
    let is_routed = || Profile::read(&file).is_ok_and(|found| found == desktop.gateway());
    let window = desktop.window(&[]);
    window.click("nav-connections");
    window.click("route-all");
    eventually("the file names the gateway", is_routed);
    desktop.assert_in_no_file(&zotero.token());

    drop(window);
    let read = || desktop.carrel(&["call", "library.get_item_detail", &key_of_paper()]);
    assert_eq!(read().data(0)["title"], OLD_TITLE);
    desktop.kill_app();
    zotero.restart().unwrap();
    zotero.rotate_token().unwrap();
    let plugins = fs::read_to_string(&file).unwrap();

    let window = desktop.window(&[]);
    eventually("the file names the gateway again", is_routed);
    desktop.assert_in_no_file(&zotero.token());
    assert_eq!(read().data(0)["title"], OLD_TITLE);
    window.click("nav-connections");
    window.click("route-all");
    eventually("the file is back", || fs::read_to_string(&file).unwrap() == plugins);
}

#[test]
fn a_revoked_client_can_be_disconnected() {
    let desktop = Desktop::new();
    desktop.carrel(&["install", "gemini"]).data(0);
    let window = desktop.window(&[]);
    window.click("nav-agents");
    window.shows("agent-codex", "Not set up");
    assert_eq!(
        window.run("return document.querySelector('[data-testid=revoke-codex]')"),
        json!(null)
    );
    window.click("revoke-gemini");
    window.click("confirm");
    window.shows("agent-gemini", "Revoked");
    window.click("unset-gemini");
    window.click("write-setup");
    window.shows("client-set-up", "Restart Gemini CLI");
    assert!(!desktop.path(".gemini").exists());
}

#[test]
fn routing_needs_a_keyring() {
    let desktop = Desktop::new();
    let zotero = desktop.zotero(Library::sample());
    let window = desktop.window(&[]);
    window.click("nav-connections");
    window.click("route-all");
    window.until("return document.querySelector('[data-code=keyring_missing]')");
    let file = desktop.path(".local/share/zotero-agents/bridge-profile.json");
    assert_eq!(Profile::read(&file).unwrap().token.expose(), zotero.token());
}
