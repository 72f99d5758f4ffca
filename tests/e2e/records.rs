//! The Tasks, Files and Evidence screens, with the native dialogs that they open.

use std::fs;

use carrel_demo::Library;
use serde_json::json;

use crate::{
    harness::{CLI, Desktop, Ran, Window, poll},
    pictures::{picture, themed_desktop},
};

fn open(window: &Window, screen: &str) {
    window.click(&format!("nav-{screen}"));
}

/// A finished task that listed a paper's attachments.
fn list_attachments(desktop: &Desktop) {
    let task = desktop.carrel(&["task", "start", "Does the rewetting paper have a PDF?"]).id();
    for operation in ["library.get_item_detail", "library.get_item_attachments"] {
        let words = ["call", operation, r#"{"key": "ARTBAS22"}"#];
        Ran::of(desktop.command(CLI).args(words).env("CARREL_TASK", &task)).data(0);
    }
    desktop
        .carrel(&["task", "finish", &task, "--status", "completed", "--summary", "It has."])
        .data(0);
}

#[test]
fn a_bundle_is_signed_saved_opened_again_and_compared() {
    let desktop = Desktop::new().with_keyring();
    let zotero = desktop.zotero(Library::sample());
    let window = desktop.window(&[]);
    list_attachments(&desktop);
    open(&window, "evidence");
    window.shows("verdict", "This record has not been altered");
    window.shows("story-reads", "Attachments: “Rewetting pulses");
    window.click("save-bundle");
    window.shows("disclosure", "Rewetting pulses");
    window.click("sign-and-save");
    let zip = desktop.path("shared.zip");
    desktop.answer_dialog("Save evidence", &zip);
    window.shows("bundle-saved", "Saved and signed");
    let key =
        window.until("return document.querySelector('[data-testid=pass-key] code').innerText");

    window.click("open-bundle");
    desktop.answer_dialog("Open evidence", &zip);
    window.shows("verdict", "Signed by you, and unchanged since");
    zotero.with_library(|library| library.set_field(1, "ARTBAS22", "volume", "987"));
    window.click("compare");
    window.shows("comparison", "1 value has changed");
    window.shows("observed-change", "987");
    window.shows("not-compared", "Attachments");
    drop(window);

    // A co-author, who has no Zotero, is sent the zip and the key.
    let theirs = themed_desktop();
    let window = theirs.window(&[]);
    open(&window, "evidence");
    window.click("open-bundle");
    theirs.answer_dialog("Open evidence", &zip);
    window.click("trust-this");
    window.click("trust");
    window.shows("keys-dialog", "This is needed");
    picture(&theirs, "key-missing");
    window.fill("key-name", "Sender");
    window.fill("key-text", &key.as_str().unwrap().to_uppercase());
    window.click("trust");
    window.shows("key-mismatch", "not the key that signed");
    picture(&theirs, "key-mismatch");
    window.fill("key-text", key.as_str().unwrap());
    window.click("trust");
    window.shows("verdict", "Signed by Sender");
    window.click("compare");
    window.shows("connect-first", "Connect Zotero first");
}

#[test]
fn an_abandoned_task_is_ended_and_deleted_in_the_window() {
    let desktop = Desktop::new();
    let _zotero = desktop.zotero(Library::sample());
    let window = desktop.window(&[]);
    let task = desktop.carrel(&["task", "start", "Check the CO<sub>2</sub> paper"]).id();
    open(&window, "tasks");
    window.shows("task", "Check the CO2 paper");
    window.click("end-task");
    window.click("confirm");
    window.shows("task", "The researcher ended this task");

    fs::remove_dir_all(desktop.data().evidence_dir().join(task)).unwrap();
    window.click("task-evidence");
    window.shows("load-failure", "no longer on this computer");
    window.click("delete-task");
    window.shows("delete-dialog", "Check the CO2 paper");
    window.click("confirm-delete");
    window.shows("evidence-empty", "No evidence yet");
}

#[test]
fn an_attachment_is_saved_through_the_dialog_after_zotero_has_restarted() {
    let desktop = Desktop::new();
    let zotero = desktop.zotero(Library::sample());
    let window = desktop.window(&[]);
    list_attachments(&desktop);
    zotero.restart().unwrap();
    open(&window, "files");
    window.shows("task-files", "Mbeki and Halvorsen 2021.pdf");
    window.click("download button");
    let pdf = desktop.path("paper.pdf");
    desktop.answer_dialog("Save file", &pdf);
    window.shows("checksum", "Checksum matches");
    assert!(fs::read(pdf).unwrap().starts_with(b"%PDF"));
}

#[test]
fn the_demo_plays_each_journey_to_its_proof() {
    let desktop = Desktop::new();
    let window = desktop.window(&["--demo"]);
    window.shows("proposal-entry", "Add a summary");
    let mut played = Vec::new();
    for journey in carrel_router::journeys() {
        open(&window, "tasks");
        window.click("journeys");
        window.click(&format!("journey[data-id={}]", journey.id));
        window.click("play");
        window.shows("task-journey", &journey.title);
        let id = window.until("return document.querySelector('[data-testid=task-origin]').title");
        let report = || desktop.carrel(&["task", "show", id.as_str().unwrap()]).data(0);
        let stand = poll(|| {
            Some(report()).filter(|it| it["status"] != "open" || it["approvals"] != json!([]))
        });
        if let Some(proposal) = stand.unwrap()["approvals"][0]["id"].as_str() {
            window.click("task-review");
            window.apply(proposal);
        }
        let ended = poll(|| Some(report()).filter(|it| it["status"] != "open")).unwrap();
        assert_eq!(ended["status"], "completed", "{ended}");
        played.push(ended["journey"].clone());
    }
    played.dedup();
    assert_eq!(played.len(), 7);
}
