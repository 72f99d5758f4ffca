//! An undo in the real window, and what each screen says afterwards.

use carrel_demo::{DemoHost, Library};
use fantoccini::key::Key;
use serde_json::json;

use crate::pictures::{picture, themed_desktop};

#[test]
fn every_screen_says_at_once_that_a_merge_is_undone() {
    let desktop = themed_desktop();
    let mut library = Library::showcase();
    library.set_field(1, "ARTMLDP2", "volume", "60");
    library.set_field(1, "ARTMLDP2", "pages", "99-122");
    let zotero = DemoHost::start_plain(library).unwrap();
    let window = desktop.window(&[]);
    window.pair(&zotero);
    let lacks = |parts: &[&str]| {
        for part in parts {
            window.until(&format!("return !document.querySelector('[data-testid={part}]')"));
        }
    };
    let task = desktop.carrel(&["task", "start", "Merge the duplicate"]).id();
    let merge = json!({"operation": "item.merge", "into": "ARTMLKP2", "items": ["ARTMLDP2"]});
    let merge = json!({"title": "Merge one duplicate", "changes": [merge]});
    let id = desktop.carrel(&["--task", &task, "propose", &merge.to_string()]).id();
    window.click("nav-inbox");
    window.shows("proposal", "may be different works");
    picture(&desktop, "merge-flagged");
    window.click("keep-copy-1");
    window.shows("gains", "The earlier Date Added");
    picture(&desktop, "merge-other-keeper");
    window.click("keep-copy-0");
    window.until("return !document.body.innerText.includes('The earlier Date Added')");
    window.apply(&id);
    desktop.outcome(&id).exits(0);
    desktop
        .carrel(&["task", "finish", &task, "--status", "completed", "--summary", "Done."])
        .data(0);

    window.offers(&id);
    window.click("undo-task");
    window.shows("not-undone-yet", "Nothing is undone yet");
    window.shows("apply", "Undo ");
    window.shows("reject", "Cancel");
    window.shows("proposal", "Copy 2: ");
    picture(&desktop, "undo-offered");
    let undo = window.run("return document.querySelector('[data-testid=proposal]').dataset.id");
    window.apply(undo.as_str().unwrap());
    desktop.outcome(undo.as_str().unwrap()).exits(0);
    assert!(!zotero.library().is_trashed(1, "ARTMLDP2"));
    let entry = format!("proposal-entry[data-id='{id}']");
    window.shows(&entry, "Undone");
    window.shows("undo", "Undo");
    lacks(&["undo-task"]);
    window.click(&entry);
    window.shows("proposal-status", "Undone");
    window.shows("block-status", "Undone");
    window.until("return !document.querySelector('[data-testid=diff] [data-state=verified]')");
    lacks(&["undo", "undo-task", "reversibility"]);
    picture(&desktop, "undone-inbox");
    window.click("open-timeline");
    window.shows("timeline-title", "Copy 1: ");
    picture(&desktop, "undone-timeline");
    window.click("timeline header button");

    window.click("nav-history");
    window.shows(&entry, "Undone");
    window.click("nav-evidence");
    window.shows("task-status", "Undone");
    window.shows("undone", "These changes were undone on");
    window.shows("bundle-status", "Undone");
    window.shows("recorded-undone", "Undone");
    window.shows("observed-group", "Merge 2 copies");
    picture(&desktop, "undone-evidence");
    window.click("save-bundle");
    window.shows("disclosure [data-testid=undone]", "do not mention the undo");
    picture(&desktop, "undone-export");
    window.press(&[Key::Escape.into()]);
    window.click("compare");
    window.shows("comparison", "values have changed");
    window.run("document.querySelector('[data-testid=comparison]').scrollIntoView()");
    picture(&desktop, "undone-compared");

    window.run(
        "[...document.querySelectorAll('button')].find((it) => /Open task/.test(it.innerText)).click()",
    );
    window.shows("task-proposal", "Undone");
    window.shows("task [data-testid=undone]", "were undone");
    lacks(&["task-undo"]);
    picture(&desktop, "undone-task");
}
