//! The Zotero on this computer: Carrel Bridge's states, its pairing, and Zotero Agents beside it.

use std::fs;

use carrel_demo::{DemoHost, Dialect, Library};
use serde_json::{Value, json};

use crate::{bench::*, keyring::Keyring};

/// A Zotero with no plugin at all.
fn plain() -> Bench {
    let mut bench = Bench::around(DemoHost::start_plain(Library::sample()).unwrap());
    bench.start().unwrap();
    bench
}

/// As the window has it, without asking Zotero.
fn local(bench: &Bench) -> Value {
    bench.window("Connections", json!({}))["connections"][0].take()
}

fn once(bench: &Bench, kind: &str) -> Value {
    let mut state = Value::Null;
    eventually(kind, || {
        state = local(bench)["bridge"]["state"].take();
        state["kind"] == kind
    });
    state
}

fn type_code(bench: &Bench) -> String {
    let code = once(bench, "unpaired")["code"].as_str().unwrap().to_owned();
    assert!(bench.host.type_pairing_code(&code));
    once(bench, "paired");
    code
}

fn paired(bench: Bench) -> Bench {
    bench.host.install_bridge(&bench.announcement).unwrap();
    type_code(&bench);
    bench
}

fn read(bench: &Bench) -> Result<Value, carrel_common::Error> {
    bench.try_call("library.get", json!({"items": ["ARTPEAT2"]}))
}

fn refusal(bench: &Bench) -> String {
    read(bench).unwrap_err().code
}

fn bridges(bench: &Bench) -> Value {
    let state = &bench.window("CheckConnection", json!({"id": "plugin"}))["state"];
    json!([state["hasBridge"], state["dialect"]])
}

#[test]
fn each_state_has_its_own_remedy_and_no_agent_learns_the_code() {
    let bench = plain();
    assert_eq!(refusal(&bench), "zotero_not_found");
    bench.host.install_bridge(&bench.announcement).unwrap();
    let code = once(&bench, "unpaired")["code"].as_str().unwrap().to_owned();
    let told = read(&bench).unwrap_err();
    assert_eq!(told.code, "bridge_not_paired");
    let doctor = bench.agent("doctor", json!({}));
    assert!(!format!("{told:?} {doctor}").contains(&code));

    assert_eq!(type_code(&bench), code);
    read(&bench).unwrap();
    for (addon, zotero, protocol, code) in [
        (carrel_addon::VERSION, "10.0.0", 0, "bridge_outdated"),
        (carrel_addon::VERSION, "99.0-beta.1", 1, "zotero_too_new"),
        ("99.0.0", "10.0.0", 2, "bridge_too_new"),
    ] {
        bench.host.set_bridge_versions(addon, zotero, protocol);
        assert_eq!(refusal(&bench), code);
    }
    for (addon, zotero, updatable) in [("0.1.0", "9.0.6", true), ("99.0.0", "99.0", false)] {
        bench.host.set_bridge_versions(addon, zotero, 1);
        read(&bench).unwrap();
        assert_eq!(once(&bench, "paired")["updatable"], updatable);
    }
    bench.host.stop();
    once(&bench, "closed");
    assert_eq!(refusal(&bench), "zotero_stopped");
    bench.host.restart().unwrap();
    once(&bench, "paired");
    bench.host.remove_bridge();
    once(&bench, "absent");
}

#[test]
fn the_code_on_screen_outlasts_a_restart_of_zotero() {
    let bench = plain();
    bench.host.install_bridge(&bench.announcement).unwrap();
    let code = once(&bench, "unpaired")["code"].take();
    bench.host.stop();
    once(&bench, "closed");
    bench.host.restart().unwrap();
    assert_eq!(type_code(&bench), code);
}

#[test]
fn a_pairing_outlasts_both_programs_and_an_idle_carrel_sends_nothing() {
    let mut bench = paired(plain());
    bench.kill();
    bench.host.restart().unwrap();
    bench.host.clear_requests();
    bench.start().unwrap();
    bench.window("Overview", json!({}));
    assert!(bench.host.requests().is_empty());
    assert_eq!(bench.run(add_tag(&["ARTPEAT2"], "x"))["state"], "applied");
    assert_eq!((bench.host.plans_committed(), bench.host.prompts_shown()), (1, 0));
}

#[test]
fn either_side_can_unpair_and_the_old_code_is_spent() {
    let bench = plain();
    bench.host.install_bridge(&bench.announcement).unwrap();
    let first = type_code(&bench);
    bench.window("Unpair", json!({}));
    assert_eq!(once(&bench, "unpaired")["pairedElsewhere"], false);
    assert_eq!(refusal(&bench), "bridge_not_paired");
    assert!(!bench.host.type_pairing_code(&first));
    let second = type_code(&bench);
    bench.host.unpair_bridge();
    assert_eq!(refusal(&bench), "bridge_not_paired");
    assert_ne!(type_code(&bench), second);
}

#[test]
fn a_carrel_without_the_seed_is_told_that_another_is_paired() {
    let mut bench = paired(plain());
    Keyring::of(&mut bench);
    assert_eq!(refusal(&bench), "bridge_not_paired");
    assert_eq!(once(&bench, "unpaired")["pairedElsewhere"], true);
    type_code(&bench);
    read(&bench).unwrap();
}

#[test]
fn a_locked_keyring_costs_no_pairing() {
    let mut bench = plain();
    let keyring = Keyring::of(&mut bench);
    let mut bench = paired(bench);
    keyring.lock(true);
    bench.restart();
    assert_eq!(refusal(&bench), "keyring_locked");
    keyring.lock(false);
    bench.window("TestConnection", json!({"id": "plugin"}));
    read(&bench).unwrap();
}

#[test]
fn a_pairing_that_the_keyring_refuses_is_kept_in_memory_and_stored_later() {
    let mut bench = plain();
    let keyring = Keyring::of(&mut bench);
    keyring.lock(true);
    let mut bench = paired(bench);
    assert_eq!(local(&bench)["bridge"]["notKept"]["code"], "keyring_locked");
    read(&bench).unwrap();
    keyring.lock(false);
    let tested = bench.window("TestConnection", json!({"id": "plugin"}));
    assert_eq!(tested["bridge"]["notKept"], Value::Null);
    bench.restart();
    read(&bench).unwrap();
}

#[test]
fn the_plugin_serves_alone_until_the_add_on_is_paired() {
    let bench = Bench::new();
    bench.host.install_bridge(&bench.announcement).unwrap();
    assert_eq!(bridges(&bench), json!([false, "v1-early"]));
    type_code(&bench);
    assert_eq!(bridges(&bench), json!([true, "v1-early"]));
    bench.host.restart_as(Dialect::V2B).unwrap();
    assert_eq!(bench.call("bridge.health", json!({}))["protocol"], "host-bridge.v2");
    assert_eq!(bench.run(add_tag(&["ARTPEAT2"], "x"))["state"], "applied");
    assert_eq!(bench.host.plans_committed(), 1);
}

#[test]
fn as_zotero_starts_a_write_waits_for_carrel_bridge() {
    let bench = paired(Bench::new());
    let proposal = bench.propose(add_tag(&["ARTPEAT2"], "x"));
    let running = fs::read(&bench.announcement).unwrap();
    let mut closed: Value = serde_json::from_slice(&running).unwrap();
    closed["port"] = Value::Null;
    let announce = |bytes: &[u8]| carrel_common::files::write_atomic(&bench.announcement, bytes);
    bench.host.clear_requests();
    announce(closed.to_string().as_bytes()).unwrap();
    std::thread::scope(|scope| {
        let applying = scope.spawn(|| bench.apply(&proposal));
        eventually("the plugin has answered", || bench.host.requests().len() > 2);
        announce(&running).unwrap();
        assert_eq!(applying.join().unwrap()["state"], "applied");
    });
    assert_eq!((bench.host.plans_committed(), bench.host.prompts_shown()), (1, 0));
}

#[test]
fn a_plugin_that_fails_is_not_asked_at_every_call() {
    let bench = paired(plain());
    let gone = DemoHost::start(Library::sample(), Dialect::V1Early).unwrap();
    let profile = json!({"endpoint": gone.endpoint(), "auth": {"type": "bearer", "token": "old"}});
    fs::write(&bench.plugin_profile, profile.to_string()).unwrap();
    assert_eq!(bridges(&bench), json!([true, null]));
    gone.clear_requests();
    for _ in 0..50 {
        read(&bench).unwrap();
    }
    assert!(gone.requests().len() < 10, "{}", gone.requests().len());
}

#[test]
fn two_zoteros_are_never_mixed() {
    let bench = paired(plain());
    let other = DemoHost::start(Library::generated(30, 1), Dialect::V1Early).unwrap();
    other.announce_at(&bench.plugin_profile).unwrap();
    assert_eq!(bridges(&bench), json!([true, null]));
    assert_eq!(local(&bench)["bridge"]["sameness"], "different");
    assert_eq!(
        bench.try_call("workflow.list", json!({})).unwrap_err().code,
        "host_lacks_operation"
    );
    bench.host.stop();
    assert_eq!(refusal(&bench), "zotero_stopped");
}

#[test]
fn in_doubt_the_researcher_is_asked_once() {
    let mut bench = paired(Bench::with(Library::default(), Dialect::V1Early));
    assert_eq!(bridges(&bench), json!([true, null]));
    assert_eq!(local(&bench)["bridge"]["sameness"], "in_doubt");
    for (same, sameness, dialect) in
        [(false, "told_different", Value::Null), (true, "told_same", json!("v1-early"))]
    {
        bench.window("TellSameZotero", json!({"same": same}));
        bench.host.restart().unwrap();
        bench.restart();
        assert_eq!(bridges(&bench), json!([true, dialect]));
        assert_eq!(local(&bench)["bridge"]["sameness"], sameness);
    }
}

#[test]
fn a_moved_data_folder_takes_the_researchers_word() {
    let bench = paired(plain());
    let done = bench.run(add_tag(&["ARTPEAT2"], "before"));
    let pending = bench.propose(add_tag(&["ARTPEAT2"], "x"));
    bench.host.swap_library(bench.host.library(), "/moved/Zotero");
    bench.apply(&pending);
    let cause = bench.view(&pending)["cause"].take();
    assert_eq!(cause["code"], "other_library");
    assert!(!bench.has_tag("ARTPEAT2", "x"));

    assert_eq!(cause["details"]["now"]["place"], "/moved/Zotero");
    bench.window("ConfirmSameLibrary", json!({"moved": cause["details"]}));
    assert_eq!(bench.view(&pending)["cause"], Value::Null);
    assert_eq!(bench.apply(&pending)["state"], "applied");
    assert_eq!(bench.apply(&bench.undo(&done))["state"], "applied");
    assert!(bench.has_tag("ARTPEAT2", "x") && !bench.has_tag("ARTPEAT2", "before"));
}

#[test]
fn the_window_saves_the_add_on() {
    let bench = plain();
    assert_eq!(bench.window("SaveAddon", json!({})), Value::Null);
    // Zotero's own dialog shows no other files.
    *bench.dialogs.0.lock().unwrap() = Some(bench.folder.path().join("bridge"));
    let saved = bench.folder.path().join("bridge.xpi");
    assert_eq!(bench.window("SaveAddon", json!({})), json!(saved));
    assert_eq!(fs::read(saved).unwrap(), carrel_addon::xpi());
}
