//! Judging a large proposal in the real window.

use carrel_demo::{File, Library, MY_LIBRARY};
use fantoccini::key::Key;
use serde_json::{Value, json};

use crate::{
    accessibility::{assert_none, faults, load_axe},
    harness::Window,
    pictures::{picture, themed_desktop},
};

const SUBJECTS: [&str; 4] = ["Soil Respiration", "Root Growth", "Carbon Loss", "Moss Cover"];
const PLACES: [&str; 3] = ["Alpine Meadows", "Drained Peat Bogs", "Boreal Forests After Fire"];
/// Each by its row, with the title that was there and the one that is proposed.
const MISTAKES: [(usize, &str, &str); 3] = [
    (41, "Mapping Peat Fires With MODIS Data", "Mapping peat fires with modis data"),
    (207, "Warming Increases Methane Flux in Fens", "Warming decreases methane flux in fens"),
    (350, "A 12-Year Record of Bog Hydrology", "A 21-year record of bog hydrology"),
];

/// 388 titles to sentence case with three mistakes, a tag on 60 papers, and 12 papers to the trash.
fn clean_up() -> (Library, Vec<String>, Value) {
    let mut library = Library::generated(400, 1);
    let keys: Vec<_> = library.papers(MY_LIBRARY).map(|it| it.key.clone()).collect();
    let mut changes = Vec::new();
    for (n, key) in keys[..388].iter().enumerate() {
        let usual = format!("{} in {}, Plot {n}", SUBJECTS[n % 4], PLACES[n % 3]);
        let lowered = usual[..1].to_owned() + &usual[1..].to_lowercase();
        let planted = MISTAKES.iter().find(|it| it.0 == n);
        let (old, new) = planted.map_or((&*usual, &*lowered), |it| (it.1, it.2));
        library.set_field(MY_LIBRARY, key, "title", old);
        changes
            .push(json!({"operation": "item.updateFields", "item": key, "fields": {"title": new}}));
    }
    library.add_pdf(MY_LIBRARY, &keys[390], "paper.pdf", File::pdf("Peat"));
    changes.push(json!({"operation": "item.addTags", "items": keys[..60], "tags": ["chekced"]}));
    changes.push(json!({"operation": "item.trash", "items": keys[388..]}));
    let reason = "Sentence case for all titles, as your style guide asks.";
    (library, keys, json!({"title": "Tidy the library", "reason": reason, "changes": changes}))
}

fn cursor(window: &Window) -> usize {
    let row = window.until("return document.querySelector('.current')?.dataset.row ?? null");
    row.as_str().unwrap().parse().unwrap()
}

#[test]
fn three_mistakes_among_hundreds_are_on_the_first_screen_and_keys_reach_them() {
    let desktop = themed_desktop();
    let (library, keys, proposal) = clean_up();
    let zotero = desktop.zotero(library);
    let window = desktop.window(&[]);
    window.pair(&zotero);
    let id = desktop.propose(&proposal);
    window.offers(&id);
    window.shows("diff-kind", "386 change only case");
    window.shows("trashed", "12 moves to the trash");
    picture(&desktop, "summary");
    let first = window.run("return document.querySelector('[data-testid=diff-kind]').innerText");
    assert!(first.as_str().unwrap().contains("12 go to the trash"), "{first}");
    for (row, ..) in MISTAKES {
        window.until(&format!(
            "const bottom = (css) => document.querySelector(css)?.getBoundingClientRect().bottom;
            return bottom('[data-testid=diff-cell][data-row=\"{row}\"]') < bottom('[data-testid=diff]')"
        ));
    }

    load_axe(&window);
    assert_none(&faults(&window, "summary"));

    let mut unticked = 0;
    while unticked < MISTAKES.len() {
        window.press(&['f']);
        if MISTAKES.iter().any(|it| it.0 == cursor(&window)) {
            window.press(&['x']);
            unticked += 1;
        }
    }
    window.press(&['o']);
    window.shows("value-old", "");
    picture(&desktop, "summary-card");
    window.press(&['o']);

    window.click("tick-kind[aria-label*='trash']");
    window.click("edit-all");
    window.fill("edit-value", "checked");
    picture(&desktop, "summary-edit");
    window.click("save-edit");
    window.shows("diff-kind", "checked");
    window.click("diff-kind[data-row='0'] button");
    window.shows("inline", "Soil respiration in alpine meadows, plot 0");
    picture(&desktop, "summary-table");

    window.press(&[Key::Control.into(), 'f']);
    window.until("return document.activeElement.dataset.testid === 'search-rows'");
    window.fill("search-rows", "methane fens");
    window.shows("rows-shown", "Showing 1 of 460");
    window.shows("inline", "decreases");
    picture(&desktop, "summary-search");
    window.click("show-all-rows");

    window.shows("apply", "Apply 445 of 460");
    window.click("apply");
    desktop.outcome(&id).exits(8);
    window.shows("proposal-status", "Applied as ticked");
    picture(&desktop, "summary-applied");
    let library = zotero.library();
    for (row, old, _) in MISTAKES {
        assert_eq!(library.field(MY_LIBRARY, &keys[row], "title"), old);
    }
    assert!(keys[..60].iter().all(|key| library.has_tag(MY_LIBRARY, key, "checked")));
    assert!(!keys.iter().any(|key| library.is_trashed(MY_LIBRARY, key)));
}

#[test]
fn the_switch_between_summary_and_cards_keeps_the_keyboard() {
    let desktop = themed_desktop();
    let (library, _, proposal) = clean_up();
    let zotero = desktop.zotero(library);
    let window = desktop.window(&[]);
    window.pair(&zotero);
    window.offers(&desktop.propose(&proposal));
    window.shows("diff-kind", "386 change only case");
    window.focus("switch-form");
    for (line, name) in [("diff-head", "as-cards"), ("diff-kind", "as-summary-again")] {
        window.run("document.querySelector('[data-testid=diff]').scrollTop = 60");
        window.press(&[Key::Enter.into()]);
        window.shows(line, "");
        window.until("return document.activeElement.dataset.testid === 'switch-form'");
        assert_eq!(window.run("return document.querySelector('[data-testid=diff]').scrollTop"), 0);
        picture(&desktop, name);
    }
}
