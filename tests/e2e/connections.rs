//! Typed connections and the pairing with Carrel Bridge, and where their secrets are kept.

use carrel_demo::{DemoHost, Dialect, Library};

use crate::{
    OLD_TITLE,
    harness::{Desktop, Ran, Window},
    key_of_paper,
};

/// Types in a Zotero that no profile file announces.
fn connect(window: &Window) -> DemoHost {
    let zotero = DemoHost::start(Library::sample(), Dialect::V1Early).unwrap();
    window.click("nav-connections");
    window.click("add-connection");
    window.fill("connection-name", "Office");
    window.fill("connection-endpoint", &zotero.endpoint());
    window.fill("connection-token", &zotero.token());
    window.click("save-connection");
    window.shows("connection-state", "Connected");
    zotero
}

fn read(desktop: &Desktop) -> Ran {
    desktop.carrel(&["call", "library.get_item_detail", &key_of_paper()])
}

#[test]
fn a_typed_token_is_kept_in_the_keyring_alone() {
    let desktop = Desktop::new().with_keyring();
    let zotero = connect(&desktop.window(&[]));
    let search = ["search", "--all", "service", "carrel"];
    let entries = Ran::of(desktop.command("secret-tool").args(search)).exits(0).stdout;
    assert!(entries.contains(&format!("secret = {}", zotero.token())), "{entries}");
    desktop.assert_in_no_file(&zotero.token());

    // The first app is gone, so this starts a second.
    assert_eq!(read(&desktop).data(0)["title"], OLD_TITLE);
    zotero.rotate_token().unwrap();
    read(&desktop).error(5);
}

#[test]
fn with_no_keyring_the_token_lasts_for_the_session() {
    let desktop = Desktop::new();
    let window = desktop.window(&[]);
    let zotero = connect(&window);
    window.shows("token-not-kept", "no keyring");
    assert_eq!(read(&desktop).data(0)["title"], OLD_TITLE);
    drop(window);

    desktop.assert_in_no_file(&zotero.token());
    assert_eq!(read(&desktop).error(3).code, "keyring_missing");
}

#[test]
fn with_no_keyring_a_pairing_lasts_for_the_session() {
    let desktop = Desktop::new();
    let zotero = DemoHost::start_plain(Library::sample()).unwrap();
    let window = desktop.window(&[]);
    window.click("nav-connections");
    window.shows("bridge-state", "Not installed");
    window.pair(&zotero);
    window.shows("pairing-not-kept", "no keyring");
    assert_eq!(read(&desktop).data(0)["title"], OLD_TITLE);
    drop(window);

    let window = desktop.window(&[]);
    window.shows("paired-elsewhere", "Pairing again");
    assert_eq!(read(&desktop).error(3).code, "bridge_not_paired");
}

#[test]
fn a_moved_library_is_confirmed_and_the_pairing_is_ended_in_the_window() {
    let desktop = Desktop::new().with_keyring();
    let zotero = DemoHost::start_plain(Library::sample()).unwrap();
    let window = desktop.window(&[]);
    window.pair(&zotero);
    let id =
        desktop.carrel(&["call", "item.addTags", r#"{"items": ["ARTPEAT2"], "tags": ["x"]}"#]).id();
    zotero.swap_library(zotero.library(), "/moved/Zotero");
    window.apply(&id);
    window.click("same-library");
    window.click("confirm");
    window.until("return !document.querySelector('[data-testid=same-library]')");
    window.apply(&id);
    desktop.outcome(&id).exits(0);

    window.click("nav-connections");
    window.click("unpair");
    window.click("confirm");
    window.shows("bridge-state", "Waiting to be paired");
}

#[test]
fn a_locked_keyring_is_named_and_freezes_nothing() {
    let desktop = Desktop::new().with_keyring();
    let _zotero = connect(&desktop.window(&[]));
    desktop.lock_keyring();

    let window = desktop.window(&[]);
    let prompt = ["60", "xdotool", "search", "--sync", "--onlyvisible", "--class", "gcr-prompter"];
    Ran::of(desktop.command("timeout").args(prompt)).exits(0);
    window.click("nav-connections");
    window.shows("connection", "Office");
    assert_eq!(read(&desktop).error(3).code, "keyring_locked");
    window.shows("connection-failure", "locked");
}

#[test]
fn a_keyring_that_starts_after_the_app_is_used() {
    let desktop = Desktop::new();
    let task = desktop.carrel(&["task", "start", "Look"]).id();
    desktop.carrel(&["task", "finish", &task, "--status", "canceled", "--summary", "No."]).data(0);
    let is_signed = |desktop: &Desktop| {
        let export = ["evidence", "export", &task, "--output", "task.zip", "--force"];
        desktop.carrel(&export).data(0)["signedBy"].is_string()
    };
    assert!(!is_signed(&desktop));
    assert!(is_signed(&desktop.with_keyring()));
}
