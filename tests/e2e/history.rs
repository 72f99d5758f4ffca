//! History in the real window: searching, a paper's timeline, and undoing several entries.

use carrel_demo::{DemoHost, Library};
use fantoccini::key::Key;
use serde_json::{Value, json};

use crate::{
    PAPER,
    harness::{Desktop, Window},
    set_fields,
};

const NEW_TITLE: &str = "Methane flux from restored peatlands: a ten-year record";

fn applied(desktop: &Desktop, window: &Window, proposal: &Value) -> String {
    let id = desktop.propose(proposal);
    window.approve(&id);
    desktop.outcome(&id).exits(0);
    id
}

/// A job on many papers, a new title for one of them, and a note on that one.
fn past<'a>(desktop: &'a Desktop, zotero: &DemoHost) -> (Window<'a>, [String; 3]) {
    let window = desktop.window(&[]);
    window.click("nav-connections");
    window.pair(zotero);
    let keys = ["ARTBAS22", "ARTFUNG2", "ARTGARR2", "ARTRAIN2", "ARTLEGA2", PAPER];
    let changes = keys.iter().zip(70..).map(|(item, volume)| {
        json!({"operation": "item.updateFields", "item": item, "fields": {"volume": volume.to_string()}})
    });
    let note = json!({"operation": "note.createChild", "parent": PAPER, "markdown": "Flux fell after year six."});
    let tag = json!({"operation": "item.addTags", "items": [PAPER], "tags": ["methane"]});
    let ids = [
        json!({"title": "Correct the volumes", "changes": changes.collect::<Value>()}),
        set_fields("Take the site's name out of a title", json!({"title": NEW_TITLE})),
        json!({"title": "Note the main finding", "changes": [note, tag]}),
    ]
    .map(|proposal| applied(desktop, &window, &proposal));
    window.click("nav-history");
    (window, ids)
}

#[test]
fn a_search_opens_at_its_paper_and_leads_to_the_timeline() {
    let desktop = Desktop::new().with_keyring();
    let zotero = desktop.zotero(Library::sample());
    let (window, [volumes, ..]) = past(&desktop, &zotero);

    window.fill("history-search", "resilience garrigues");
    window.shows(&format!("proposal[data-id='{volumes}']"), "Résilience des garrigues");
    let pane = window.run("return document.querySelector('[data-testid=proposal]').innerText");
    assert!(!pane.as_str().unwrap().contains("Rewetting pulses"), "{pane}");

    window.fill("history-search", "ScienceHub");
    window.shows("history-paper", NEW_TITLE);
    window.click("history-paper");
    window.shows("timeline-title", NEW_TITLE);
    window.shows("timeline del", "ScienceHub");
    window.shows("timeline ins", "Flux fell after year six.");
    window.click(&format!("timeline-entry[data-id='{volumes}'] button"));
    window.shows(&format!("proposal[data-id='{volumes}']"), "Methane flux");
    window.click("open-timeline");
    window.shows("timeline-entry", "Note the main finding");
}

#[test]
fn entries_say_what_became_of_them_and_are_undone_together() {
    let desktop = Desktop::new().with_keyring();
    let zotero = desktop.zotero(Library::sample());
    let field = |key, name| zotero.with_library(|library| library.field(1, key, name));
    let were = [field(PAPER, "title"), field(PAPER, "volume")];
    let (window, [volumes, title, note]) = past(&desktop, &zotero);
    let entry = |id: &str| format!("history-entry[data-entry='{id}']");
    let apply_undo = |title: &str| {
        window.shows("screen-inbox [data-testid=proposal-title]", title);
        let id =
            window.until("return document.querySelector('[data-testid=proposal]')?.dataset.id");
        window.apply(id.as_str().unwrap());
        desktop.outcome(id.as_str().unwrap());
        window.click("nav-history");
    };

    zotero.with_library(|library| library.set_field(1, "ARTFUNG2", "volume", "Mine"));
    window.click(&entry(&volumes));
    window.shows("fate-in-zotero", "One value has since changed in Zotero");

    window.click("history-pick");
    window.click(&entry(&title));
    window.click(&entry(&note));
    window.shows("history-undo-bar", "2 selected");
    window.click("history-undo");
    apply_undo("2 proposals");
    assert_eq!(field(PAPER, "title"), were[0]);
    window.click(&entry(&title));
    window.shows("fate-undone", "Undone");
    window
        .until("return !document.querySelector('[data-testid=reversibility], [data-testid=undo]')");

    for (filter, value) in [("history-agent", "Default agent"), ("history-since", "hour")] {
        window.run(&format!(
            "const select = document.querySelector('[data-testid={filter}]');
             select.value = '{value}';
             select.dispatchEvent(new Event('change', {{ bubbles: true }}))"
        ));
    }
    window.click("history-undo-all");
    apply_undo("Correct the volumes");
    assert_eq!([field(PAPER, "volume"), field("ARTFUNG2", "volume")], [&were[1], "Mine"]);
    window.shows(&entry(&volumes), "Partly undone");
    window.press(&[Key::Escape.into()]);
    window.shows("proposal-entry", "2 proposals");
}
