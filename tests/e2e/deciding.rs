//! A decision is about what is on screen, carries its own note, and is never made by typed text.

use carrel_demo::{Fault, Library, MY_LIBRARY, Prompt};
use fantoccini::key::Key;
use serde_json::{Value, json};

use crate::{
    PAPER,
    harness::{CLI, Ran, Window, eventually},
    pictures::{picture, themed_desktop},
    set_fields,
};

fn is_absent(window: &Window, part: &str) {
    window.until(&format!("return !document.querySelector('[data-testid={part}]')"));
}

fn volume(title: &str, number: &str) -> Value {
    set_fields(title, json!({"volume": number}))
}

#[test]
fn a_note_survives_a_restart_and_the_reason_for_a_rejection_stays_with_it() {
    let desktop = themed_desktop();
    let _zotero = desktop.zotero(Library::sample());
    let window = desktop.window(&[]);
    let id = desktop.propose(&volume("Fix the volume", "7"));
    window.offers(&id);
    window.click("reject");
    window.fill("reject-reason", "Wrong volume");
    window.until(&format!(
        "return __TAURI_INTERNALS__.invoke('desk', {{request: {{command: 'Proposal', id: '{id}'}}}})
            .then((view) => view.feedback === 'Wrong volume')"
    ));
    drop(window);

    let window = desktop.window(&[]);
    window.offers(&id);
    window.click("reject");
    window.click("confirm-reject");
    assert_eq!(desktop.outcome(&id).data(6)["feedback"], "Wrong volume");
    window.shows("reopen", "Reopen");
    window.offers(&id);
    window.click("reopen");
    window.shows("apply", "Apply");
    window.apply(&id);
    assert_eq!(desktop.outcome(&id).data(0)["feedback"], Value::Null);

    window.click("undo");
    window.shows("reject", "Cancel");
    window.until("return document.querySelector('[data-armed=true]') !== null");
    window.click("reject");
    window.shows("proposal-status", "Cancelled");
}

#[test]
fn proposals_reviewed_together_keep_their_notes_and_say_where_they_disagree() {
    let desktop = themed_desktop();
    let _zotero = desktop.zotero(Library::sample());
    let window = desktop.window(&[]);
    let task = desktop.carrel(&["task", "start", "Fix the record"]).id();
    let [first, second] = [("From Crossref", "7"), ("From the PDF", "8")].map(|(title, number)| {
        let proposal = set_fields(title, json!({"volume": number, "issue": "2"})).to_string();
        Ran::of(desktop.command(CLI).args(["--task", &task, "propose", &proposal])).id()
    });
    window.shows("entry-overlap", "Overlaps");
    window.shows("overlap", "From the PDF");
    window.click("together");
    window.shows("clash", "disagree");
    picture(&desktop, "together");
    window.offers(&format!("{first} {second}"));
    window.click("reject");
    for (id, note) in [(&first, "Not 7"), (&second, "Not 8")] {
        window.fill(&format!("reject-reason[data-id='{id}']"), note);
    }
    picture(&desktop, "together-notes");
    window.click("confirm-reject");
    let notes = [first, second].map(|id| desktop.outcome(&id).data(6)["feedback"].take());
    assert_eq!(notes, ["Not 7", "Not 8"]);
}

#[test]
fn enter_makes_a_new_line_in_an_abstract_and_text_never_decides() {
    let desktop = themed_desktop();
    let _zotero = desktop.zotero(Library::sample());
    let window = desktop.window(&[]);
    let id = desktop.propose(&set_fields("Fill in", json!({"abstractNote": "One", "volume": "7"})));
    let enter = char::from(Key::Enter);
    window.offers(&id);
    window.click("diff-row[data-row='0'] [data-testid=edit]");
    window.fill("edit-value", &format!("Peat{enter}rewetted"));
    window.click("save-edit");
    is_absent(&window, "edit-value");
    window.click("diff-row[data-row='1'] [data-testid=edit]");
    window.fill("edit-value", &format!("12{enter}xrewetted{enter}"));
    eventually("the edit is stored", || desktop.report(&id)["rows"][1]["edited"] == "12");

    let report = desktop.report(&id);
    assert_eq!([&report["state"], &report["rows"][0]["edited"]], ["pending", "Peat\nrewetted"]);
    is_absent(&window, "reject-reason");
}

#[test]
fn the_pane_follows_the_filter_and_zoteros_prompt_stays_in_view() {
    let desktop = themed_desktop();
    let zotero = desktop.zotero(Library::sample());
    zotero.set_prompt(Prompt::Manual);
    let window = desktop.window(&[]);
    let first = desktop.propose(&volume("Fix the volume", "7"));
    window.offers(&first);
    let second = desktop.propose(&set_fields("Fix the year", json!({"date": "2022"})));
    window.fill("filter-inbox", "year");
    window.offers(&second);
    window.fill("filter-inbox", "nothing of the kind");
    is_absent(&window, "apply");
    window.fill("filter-inbox", "volume");
    window.offers(&first);
    window.fill("filter-inbox", "fix");

    window.click("apply");
    window.offers(&second);
    window.shows("underway", "Answer Zotero's prompt");
    picture(&desktop, "underway");
    window.click("underway [data-testid=stop]");
    window.shows("underway", "Stopping");
    zotero.answer_prompt(true);
    desktop.outcome(&first).exits(0);
    is_absent(&window, "underway");
}

#[test]
fn an_uncertain_proposal_can_be_given_up() {
    let desktop = themed_desktop();
    let zotero = desktop.zotero(Library::sample());
    let window = desktop.window(&[]);
    window.pair(&zotero);
    zotero.inject(Fault::Stall);
    let id = desktop.propose(&volume("Fix the volume", "7"));
    window.apply(&id);
    window.shows("current-call", "Sending");
    zotero.stop();
    window.shows("proposal-status", "Uncertain");
    window.offers(&id);
    picture(&desktop, "uncertain");
    is_absent(&window, "confirm-no-prompt");
    window.click("give-up");
    window.click("confirm");
    window.shows("proposal-status", "Sent but not confirmed");
}

#[test]
fn a_job_of_several_calls_says_so_before_and_tells_what_landed_after() {
    let desktop = themed_desktop();
    let zotero = desktop.zotero(Library::sample());
    zotero.set_prompt(Prompt::Manual);
    let window = desktop.window(&[]);
    let id = desktop.propose(&json!({"title": "Two volumes", "changes": [
        {"operation": "item.updateFields", "item": PAPER, "fields": {"volume": "7"}},
        {"operation": "item.updateFields", "item": "ARTBAS22", "fields": {"volume": "8"}},
    ]}));
    window.shows("parts", "Sent in 2 parts");
    picture(&desktop, "parts");
    window.apply(&id);
    for answer in [true, false] {
        eventually("Zotero asks", || zotero.open_prompts() == 1);
        zotero.answer_prompt(answer);
    }
    window.shows("proposal-status", "Partly applied");
    window.shows("decision-bar", "1 change confirmed in Zotero");
    let said = window.run("return document.querySelector('[data-testid=proposal]').innerText");
    assert!(!said.as_str().unwrap().to_lowercase().contains("nothing"), "{said}");
}

#[test]
fn cards_show_removal_first_fold_a_long_note_and_say_what_a_tick_took_along() {
    let desktop = themed_desktop();
    let mut library = Library::sample();
    let long: String = (1..=12).map(|n| format!("<p>Plot {n} was sampled in May.</p>")).collect();
    let note = library.add_note(MY_LIBRARY, PAPER, &long);
    let zotero = desktop.zotero(library);
    let window = desktop.window(&[]);
    window.pair(&zotero);
    let id = desktop.propose(&json!({"title": "Sort the chapter", "changes": [
        {"operation": "note.append", "note": note, "markdown": "**Checked** against the field book."},
        {"operation": "collection.create", "name": "Chapter 9", "as": "nine"},
        {"operation": "collection.addItems", "collection": "new:nine", "items": [PAPER]},
        {"operation": "item.trash", "items": ["ARTBAS22"]},
    ]}));
    window.offers(&id);
    window.shows("diff-row[data-row='3']", "Goes to the trash");
    window.shows("prose summary", "10 unchanged paragraphs");
    picture(&desktop, "cards");
    window.click("diff-row[data-row='0'] [data-testid=edit]");
    window.until("return document.activeElement.value?.includes('**Checked** against')");
    picture(&desktop, "cards-note");
    window.press(&[Key::Escape.into()]);
    window.run("document.querySelector('[data-testid=diff]').scrollTop = 9999");
    window.click("diff-row[data-row='1'] [data-testid=tick-row]");
    window.shows("waits-for", "Chapter 9");
    picture(&desktop, "cards-needs");
}
