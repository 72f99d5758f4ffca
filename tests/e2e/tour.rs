//! A walk through every screen and the main dialogs of the demo, for checks that hold everywhere.

use fantoccini::key::Key;

use crate::harness::{Desktop, Window};

/// Each dialog by the screen that it is on, the button that opens it, and a part of its content.
const DIALOGS: [(&str, &str, &str); 9] = [
    ("history", "open-timeline", "timeline-end"),
    ("tasks", "journeys", "manual"),
    ("evidence", "save-bundle", "disclosure li"),
    ("evidence", "bundle-files button", "preview pre"),
    ("evidence", "keys", "keys-dialog"),
    ("evidence", "disk-use", "delete-dialog"),
    ("evidence", "delete-task", "delete-dialog"),
    ("agents", "add-agent", "agent-form"),
    ("agents", "setup-claude", "write-setup[type]:enabled"),
];

/// What shows that a screen has its data. A screen that is not named here needs only a heading.
const FILLED: [(&str, &str); 7] = [
    ("inbox", "proposal-title"),
    ("tasks", "task"),
    ("history", "proposal-title"),
    ("files", "product"),
    ("evidence", "recorded-changes"),
    ("connections", "connection"),
    ("agents", "agent-claude"),
];

/// Opens the demo and applies its first proposal from the keyboard, so that no screen is empty.
pub fn furnished(desktop: &Desktop) -> Window<'_> {
    let window = desktop.window(&["--demo"]);
    window.shows("proposal-entry", "Add a summary");
    let id = window.until("return document.querySelector('[data-testid=proposal]')?.dataset.id");
    window.apply(id.as_str().unwrap());
    desktop.outcome(id.as_str().unwrap()).exits(0);
    window
}

/// Calls `check` at each stop, with its name.
pub fn walk(window: &Window, mut check: impl FnMut(&str)) {
    let mut stop = |name: &str, part: &str| {
        await_rest(window, part);
        check(name);
    };
    for screen in &screens(window) {
        activate(window, &format!("nav-{screen}"));
        let heading = format!("screen-{screen} h1");
        stop(screen, FILLED.iter().find(|it| it.0 == screen).map_or(&heading, |it| it.1));
    }
    for (screen, button, content) in DIALOGS {
        activate(window, &format!("nav-{screen}"));
        activate(window, button);
        stop(button, content);
        close_dialog(window);
    }
    activate(window, "nav-inbox");
    for (keys, dialog) in
        [([Key::Control.into(), 'k'], "palette"), ([Key::Shift.into(), '?'], "shortcuts")]
    {
        window.press(&keys);
        stop(dialog, dialog);
        close_dialog(window);
    }
    activate(window, "reject");
    stop("rejecting", "reject-reason");
    window.press(&[Key::Escape.into()]);
    window.press(&['j']);
    // In a small window the note starts below the screen, where nothing is drawn.
    window.until(
        "const isDrawn = document.querySelector('[data-testid=prose]') !== null;
         if (!isDrawn) document.querySelector('[data-testid=diff]')?.scrollBy(0, 1);
         return isDrawn",
    );
    stop("note", "prose");
    activate(window, "edit");
    stop("editing", "edit-value");
    window.press(&[Key::Escape.into()]);
    window.press(&['k']);
}

/// With the keyboard, since WebDriver's clicks miss on a zoomed page.
fn activate(window: &Window, button: &str) {
    window.focus(button);
    window.press(&[Key::Enter.into()]);
}

/// Those of the rail, so that a new screen is checked without being named here.
pub fn screens(window: &Window) -> Vec<String> {
    let ids = window.run(
        "return [...document.querySelectorAll('[data-testid^=nav-]')]
            .map((it) => it.dataset.testid.slice('nav-'.length))",
    );
    serde_json::from_value(ids).unwrap()
}

/// Waits until this part is on the page, and nothing is still fading in.
pub fn await_rest(window: &Window, part: &str) {
    window.shows(part, "");
    window.until("return document.getAnimations().length === 0");
}

fn close_dialog(window: &Window) {
    window.press(&[Key::Escape.into()]);
    window.until("return !document.querySelector('dialog')");
}
