//! Route all agents through Carrel: what a stock tool finds in the plugin's profile file.

use std::{fs, sync::Arc};

use carrel_common::{Result, Secret, profile::Profile};
use carrel_connections::MemorySecrets;
use carrel_demo::Dialect;
use serde_json::{Value, json};

use crate::{
    bench::*,
    keyring::{Access, Keyring},
};

fn switch(bench: &Bench, on: bool) -> Result<Value> {
    bench.try_window("SetRouting", json!({"on": on}))
}

fn routed() -> Bench {
    let bench = Bench::new();
    switch(&bench, true).unwrap();
    bench
}

fn state(bench: &Bench) -> Value {
    bench.window("Connections", json!({}))["routing"].take()
}

fn kept(bench: &Bench) -> Option<String> {
    let entry = bench.secrets.get(&format!("routed {}", bench.plugin_profile.display())).unwrap();
    entry.map(|secret| secret.expose().to_owned())
}

fn names_zotero(bench: &Bench) -> bool {
    let zotero =
        Profile { endpoint: bench.host.endpoint(), token: Secret::new(bench.host.token()) };
    Profile::read(&bench.plugin_profile).is_ok_and(|found| found == zotero)
}

/// The file is the gateway's, the keyring has Zotero's present profile, and calls get through.
fn await_routed(bench: &Bench) {
    eventually("the file names the gateway", || {
        let gateway = Profile::read(&bench.home.gateway_file()).unwrap();
        Profile::read(&bench.plugin_profile).is_ok_and(|found| found == gateway)
            && state(bench)["kind"] == "on"
    });
    let kept = kept(bench).unwrap();
    assert!(kept.contains(&bench.host.token()) && kept.contains(&bench.host.endpoint()));
    assert!(!kept.contains('\n'));
    assert_eq!(bench.call("library.get_item_detail", json!("ARTPEAT2"))["key"], "ARTPEAT2");
}

#[test]
fn switching_off_brings_the_very_same_file_back() {
    let mut bench = Bench::new();
    let original = fs::read_to_string(&bench.plugin_profile).unwrap();
    switch(&bench, true).unwrap();
    assert!(!fs::read_to_string(&bench.plugin_profile).unwrap().contains(&bench.host.token()));
    await_routed(&bench);
    switch(&bench, true).unwrap();
    assert_eq!(bench.run(add_tag(&["ARTPEAT2"], "x"))["state"], "applied");

    switch(&bench, false).unwrap();
    assert_eq!(
        (fs::read_to_string(&bench.plugin_profile).unwrap(), kept(&bench)),
        (original, None)
    );
    bench.restart();
    bench.host.restart().unwrap();
    bench.call("bridge.health", json!({}));
    assert!(names_zotero(&bench) && state(&bench)["kind"] == "off");
}

#[test]
fn it_holds_through_restarts_new_tokens_and_a_new_protocol() {
    let bench = routed();
    bench.host.restart().unwrap();
    await_routed(&bench);
    bench.host.rotate_token().unwrap();
    await_routed(&bench);
    bench.host.restart_as(Dialect::V2A).unwrap();
    await_routed(&bench);
    eventually("it follows", || {
        Profile::read(&bench.plugin_profile).unwrap().endpoint.ends_with("/v2")
    });
    bench.window("RevokeAgent", json!({"id": "default"}));
    await_routed(&bench);
    fs::remove_file(&bench.plugin_profile).unwrap();
    await_routed(&bench);
    switch(&bench, false).unwrap();
    assert!(names_zotero(&bench));
}

#[test]
fn a_crash_leaves_stock_tools_shut_out_and_loses_no_token() {
    let mut bench = routed();
    bench.kill();
    assert!(!fs::read_to_string(&bench.plugin_profile).unwrap().contains(&bench.host.token()));
    let old = Profile::read(&bench.plugin_profile).unwrap().endpoint;
    let _port_taken = std::net::TcpListener::bind(old.split('/').nth(2).unwrap());
    bench.start().unwrap();
    assert!(!old.starts_with(bench.origin()));
    await_routed(&bench);
}

#[test]
fn a_zotero_that_started_while_carrel_was_closed_is_taken_over() {
    let mut bench = routed();
    bench.kill();
    bench.host.restart().unwrap();
    bench.host.rotate_token().unwrap();
    assert!(names_zotero(&bench));
    bench.start().unwrap();
    await_routed(&bench);
}

#[test]
fn carrel_never_takes_its_own_gateway_for_zotero() {
    let bench = routed();
    let before = kept(&bench);
    let endpoint = format!("{}/bridge/v1", bench.origin()).replace("127.0.0.1", "localhost");
    Profile { endpoint, token: Secret::new("typed-by-hand") }.write(&bench.plugin_profile).unwrap();
    eventually("it is refused", || state(&bench)["error"]["code"] == "endpoint_is_carrel");
    assert_eq!(kept(&bench), before);
    fs::copy(bench.home.agent_file("codex"), &bench.plugin_profile).unwrap();
    bench.window("TestConnection", json!({"id": "plugin"}));
    await_routed(&bench);
}

#[test]
fn a_token_leaves_the_file_only_once_the_keyring_has_it() {
    let mut bench = Bench::new();
    let keyring = Keyring::of(&mut bench);
    let lock = |locked| keyring.lock(locked);
    lock(true);
    assert_eq!(switch(&bench, true).unwrap_err().code, "keyring_locked");
    assert!(names_zotero(&bench) && state(&bench)["kind"] == "off");

    lock(false);
    switch(&bench, true).unwrap();
    lock(true);
    bench.host.rotate_token().unwrap();
    eventually("it lapses", || state(&bench)["error"]["code"] == "keyring_locked");
    assert!(names_zotero(&bench));
    lock(false);
    bench.window("TestConnection", json!({"id": "plugin"}));
    await_routed(&bench);

    lock(true);
    bench.restart();
    assert_eq!(switch(&bench, false).unwrap_err().code, "keyring_locked");
    assert_eq!(state(&bench)["kind"], "on");
    lock(false);
    switch(&bench, false).unwrap();
    assert!(names_zotero(&bench));
}

#[test]
fn a_lost_keyring_is_mended_by_restarting_zotero() {
    let mut bench = routed();
    bench.secrets = Arc::new(MemorySecrets::default());
    bench.restart();
    assert_eq!(
        bench.try_call("bridge.health", json!({})).unwrap_err().code,
        "routed_token_missing"
    );
    bench.host.restart().unwrap();
    await_routed(&bench);
}

#[test]
fn a_plugin_that_makes_its_folder_later_is_noticed() {
    let mut bench = Bench::new();
    bench.plugin_profile = bench.folder.path().join("share/zotero-agents/bridge-profile.json");
    bench.restart();
    assert_eq!(switch(&bench, true).unwrap_err().code, "zotero_not_found");
    bench.window("CheckConnection", json!({"id": "plugin"}));
    bench.host.announce_at(&bench.plugin_profile).unwrap();
    let state = || bench.window("Overview", json!({}))["connection"]["state"]["kind"].take();
    eventually("it connects", || state() == "connected");
}

/// A Carrel with a data folder of its own, on the same desktop.
fn second_carrel(bench: &Bench) -> impl Fn(&str, Value) -> Value + Sync + use<> {
    let folder = bench.folder.path().join("second");
    let app =
        InProcess::start(&folder, bench.plugin_profile.clone(), bench.secrets.clone()).unwrap();
    move |command, mut arguments| {
        arguments["command"] = json!(command);
        app.window(arguments, &Dialogs::default()).unwrap()
    }
}

#[test]
fn a_second_carrel_follows_the_token_that_the_first_took_over() {
    let mut bench = routed();
    let second = second_carrel(&bench);
    let is_connected =
        || second("CheckConnection", json!({"id": "plugin"}))["state"]["kind"] == "connected";
    assert!(is_connected());
    bench.host.rotate_token().unwrap();
    await_routed(&bench);
    assert!(is_connected());

    bench.host.rotate_token().unwrap();
    await_routed(&bench);
    bench.kill();
    second("SetRouting", json!({"on": false}));
    assert!(names_zotero(&bench));
}

#[test]
fn switching_one_carrel_off_leaves_the_token_that_another_still_routes() {
    let mut bench = Bench::new();
    let keyring = Keyring::of(&mut bench);
    switch(&bench, true).unwrap();
    let second = second_carrel(&bench);
    second("SetRouting", json!({"on": true}));
    let switch_off = || second("SetRouting", json!({"on": false}));
    keyring.stalling(Access::Remove, switch_off, || await_routed(&bench));
    bench.restart();
    await_routed(&bench);
}

#[test]
fn switching_off_leaves_a_profile_written_while_the_keyring_was_asked() {
    let mut bench = routed();
    let empty = Keyring::of(&mut bench);
    empty.stalling(
        Access::Get,
        || switch(&bench, false).unwrap(),
        || bench.host.restart().unwrap(),
    );
    assert!(names_zotero(&bench));
}

#[test]
fn switching_off_leaves_a_file_that_carrel_could_not_take_over() {
    for text in [r#"{"endpoint": "http://lab.invalid:26570", "token": "theirs"}"#, "{ // mine"] {
        let bench = routed();
        carrel_common::files::write_atomic(&bench.plugin_profile, text.as_bytes()).unwrap();
        eventually("it lapses", || state(&bench)["kind"] == "lapsed");
        switch(&bench, false).unwrap();
        assert_eq!(fs::read_to_string(&bench.plugin_profile).unwrap(), text);
    }
}
