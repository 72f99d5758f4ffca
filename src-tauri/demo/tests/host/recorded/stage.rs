//! What the person at Zotero did between the recorded exchanges.

use std::net::TcpStream;
use std::time::Duration;

use base64::prelude::{BASE64_STANDARD, Engine};
use carrel_demo::{DemoHost, File, Item, Prompt, Provider, TagKind, Workflow};
use serde_json::Value;

use super::{Replay, transmit};
use crate::wire::until;

/// Gives the library and the web the recorded PDF, and takes away the file that was missing.
pub fn place_files(host: &DemoHost, exchanges: &[Value]) {
    let download = exchanges.iter().find(|exchange| exchange["name"] == "download").unwrap();
    let encoded = download["response"]["body"]["$binary"]["base64"].as_str().unwrap();
    let pdf = File::new(BASE64_STANDARD.decode(encoded).unwrap());
    host.with_library(|library| {
        for (key, file) in [("5QKH6W54", Some(&pdf)), ("ANLV9A5R", Some(&pdf)), ("5FTSB33Z", None)]
        {
            library.item_mut(1, key).unwrap().file = file.cloned();
        }
    });
    host.publish_file("http://127.0.0.1:8098/Okafor%202021.pdf", pdf);
}

/// Stand-ins for the two workflows that the recordings run.
pub fn install_workflows(host: &DemoHost) {
    host.set_workflow_pace(None);
    let label = "Sample: stamp items";
    host.install_workflow(Workflow::new(
        "sample-stamp",
        label,
        Provider::PassThrough,
        |library, job| {
            let key = library.by_id(job.item.unwrap()).unwrap().key.clone();
            library.add_tag(1, &key, "stamped-by-workflow", TagKind::Manual);
            Ok(())
        },
    ));
    let label = "🏷️ Tag Regulator";
    host.install_workflow(Workflow::new("tag-regulator", label, Provider::Agent, |_, _| Ok(())));
}

pub fn prepare(replay: &mut Replay, name: &str) {
    let host = &replay.host;
    let clicked = &replay.exchange(name)["dialog"]["clicked"];
    host.set_prompt(match name {
        "approval-off.execute" => Prompt::Off,
        _ if name.starts_with("disconnect.") => Prompt::Manual,
        _ if clicked == "Deny" => Prompt::Deny,
        _ => Prompt::Approve,
    });
    let minutes = |count: u64| Duration::from_secs(60 * count);
    match name {
        "token.old-after-rotation" => host.rotate_token().unwrap(),
        "health.after-restart" => host.restart().unwrap(),
        "unloaded.detail" => host.unload_library(1),
        "unloaded.notes-after-user-opens-library" | "view.nothing-selected" => host.open_library(1),
        "group.detail-before-library-loaded" => host.unload_library(2),
        "group.detail-after-opened-in-ui" => host.open_library(2),
        "view.two-selected" => host.select(1, &["ARTBAS22", "ARTMARK2"]),
        "download.file-changed" => host.with_library(|library| {
            let file = &mut library.item_mut(1, "ANLV9A5R").unwrap().file;
            *file = Some(File::new([file.as_ref().unwrap().bytes(), &[0; 9]].concat()));
        }),
        "download.after-29-minutes" => host.advance_clock(minutes(29)),
        "submit.after" => (0..3).for_each(|_| host.step_workflows()),
        "download.expired" => host.advance_clock(minutes(2)),
        "ingest.lookup-succeeds.execute" => {
            let record = Item::new("conferencePaper")
                .with_field("title", "Title from the DOI registry")
                .with_field("date", "2019")
                .with_field("DOI", "10.5555/known.1");
            host.publish_record("10.5555/known.1", record);
        }
        // Left by the timing runs, which were not recorded.
        "slow-approval.before" => host.with_library(|library| {
            library.add_tag(1, "ARTEDT22", "perf", TagKind::Manual);
        }),
        "stale.changed-while-dialog-open" => host.with_library(|library| {
            library.set_field(1, "ARTEDT22", "volume", "changed meanwhile");
        }),
        _ => with_open_prompts(replay, name),
    }
}

fn with_open_prompts(replay: &mut Replay, name: &str) {
    match name {
        "dialog-open.detail" => hold(replay, "stale.execute"),
        "concurrent.top-first.after-first-click" => {
            hold(replay, "concurrent.top-first.first-sent.execute");
            hold(replay, "concurrent.top-first.second-sent.execute");
            assert!(replay.host.answer_prompt(true));
        }
        "concurrent.older-first.after-first-click" => {
            hold(replay, "concurrent.older-first.first-sent.execute");
            hold(replay, "concurrent.older-first.second-sent.execute");
        }
        "stale.execute"
        | "concurrent.top-first.first-sent.execute"
        | "concurrent.older-first.second-sent.execute"
        | "concurrent.older-first.first-sent.execute" => assert!(replay.host.answer_prompt(true)),
        "quit-during-dialog.execute" => {
            hold(replay, name);
            replay.host.restart().unwrap();
        }
        _ => {}
    }
}

/// Sends a write and leaves its prompt open.
fn hold(replay: &mut Replay, name: &str) {
    let open = replay.host.open_prompts();
    replay.host.set_prompt(Prompt::Manual);
    let stream = transmit::send(replay, replay.exchange(name));
    until(|| replay.host.open_prompts() > open);
    replay.held.insert(name.to_owned(), stream);
}

pub fn hang_up_and_approve(replay: &Replay, stream: TcpStream) -> Result<(), String> {
    until(|| replay.host.open_prompts() == 1);
    drop(stream);
    // By the time another request is answered, the host has seen the hang-up.
    crate::wire::get(&replay.host, "/health");
    replay.host.answer_prompt(true).then_some(()).ok_or("the prompt closed".to_owned())
}
