//! What the researcher waits for. Times end at the marks that the page sets once it has painted.

use std::{fs, iter, time::Duration};

use carrel_demo::{DemoHost, Library, MY_LIBRARY};
use jiff::Timestamp;
use serde_json::{Value, json};

use crate::{
    Options,
    harness::{Desktop, Window},
    probe::{self, Millis},
    row,
};

/// Scrolls the diff to its end in even steps, and leaves each frame's duration behind.
const SCROLL: &str = "
    const list = document.querySelector('[data-testid=diff]');
    const frames = [];
    let last = performance.now();
    const step = () => {
        frames.push(performance.now() - last);
        last = performance.now();
        list.scrollTop = (list.scrollHeight * frames.length) / STEPS;
        if (frames.length < STEPS) requestAnimationFrame(step);
        else window.scrolled = { frames, top: list.scrollTop };
    };
    requestAnimationFrame(step);";

pub fn measure(options: &Options) {
    let desktop = Desktop::new().with_notifier();
    let zotero = desktop.zotero(Library::generated(options.scale(5000, 200), 1));
    let library = zotero.library();
    let keys: Vec<_> = library.papers(MY_LIBRARY).map(|paper| paper.key.as_str()).collect();

    let starts = (0..options.scale(7, 1)).map(|_| {
        let window = desktop.window(&[]);
        since(window.launched, &window, "first-paint")
    });
    row("Start to first paint", probe::median(starts), "");

    let window = desktop.window(&[]);
    let period = Duration::from_secs(options.scale(10, 1));
    // The first period lets the start's own work die down.
    let [_, share] = [(); 2].map(|()| probe::processor_share(&desktop, period));
    row("Idle memory, all processes (PSS)", probe::proportional_memory(&desktop), "");
    row("Idle processor use", format!("{share:.1}% of a core"), "");

    let diffs = keys.iter().take(options.scale(15, 3)).map(|key| {
        let (id, took) = open(&desktop, &window, &[retitle(key)]);
        withdraw(&desktop, &window, &id);
        took
    });
    row("`carrel propose` to painted diff", probe::median(diffs), "");
    unrelated_notes(&desktop, &window, &zotero, keys[0]);
    // A fresh app, so that the memory is the rows' and not the notes'.
    drop(window);
    many_rows(options, &desktop, &desktop.window(&[]), &keys);
}

fn unrelated_notes(desktop: &Desktop, window: &Window, zotero: &DemoHost, parent: &str) {
    let note = zotero.with_library(|library| library.add_note(MY_LIBRARY, parent, &prose(1)));
    let change = json!({"operation": "note.update", "note": note, "content": prose(2)});
    let (id, took) = open(desktop, window, &[change]);
    row("The same for two unrelated 50,000-character notes", took, "");
    withdraw(desktop, window, &id);
}

fn many_rows(options: &Options, desktop: &Desktop, window: &Window, keys: &[&str]) {
    let (_, took) = open(desktop, window, &keys.iter().map(|key| retitle(key)).collect::<Vec<_>>());
    let memory = || format!("PSS {}", probe::proportional_memory(desktop));
    row(format!("The same for {} rows, their reads included", keys.len()), took, memory());

    window.run(&SCROLL.replace("STEPS", options.scale("300", "20")));
    let scrolled = window.until("return window.scrolled");
    assert!(scrolled["top"].as_f64().unwrap() > 0.0, "nothing scrolled");
    let frames: Vec<f64> = serde_json::from_value(scrolled["frames"].clone()).unwrap();
    let slowest = Millis(frames.iter().copied().fold(0.0, f64::max));
    let frame = probe::median(frames.into_iter().map(Millis));
    row("A frame while scrolling through them", frame, format!("slowest {slowest}; {}", memory()));
}

/// Each title differs, so that no rows fold into one.
fn retitle(key: &str) -> Value {
    let fields = json!({"title": format!("Carbon loss in peat bogs after fire: record {key}")});
    json!({"operation": "item.updateFields", "item": key, "fields": fields})
}

/// A note of 50,000 characters, in paragraphs of made-up words.
fn prose(seed: u64) -> String {
    let mut random = fastrand::Rng::with_seed(seed);
    let mut paragraph = || {
        let letter = |_| if random.u8(..6) == 0 { ' ' } else { random.lowercase() };
        format!("<p>{}</p>", (0..493).map(letter).collect::<String>())
    };
    iter::repeat_with(&mut paragraph).take(100).collect()
}

fn open(desktop: &Desktop, window: &Window, changes: &[Value]) -> (String, Millis) {
    let proposal = json!({"title": "Measured", "changes": changes});
    fs::write(desktop.path("proposal.json"), proposal.to_string()).unwrap();
    window.run("performance.clearMarks('diff-painted')");
    let began = Timestamp::now();
    let id = desktop.carrel(&["propose", "proposal.json"]).id();
    (id, since(began, window, "diff-painted"))
}

fn withdraw(desktop: &Desktop, window: &Window, id: &str) {
    desktop.carrel(&["withdraw", id]).exits(0);
    window.shows(&format!("proposal[data-id='{id}']"), "Withdrawn");
}

fn since(began: Timestamp, window: &Window, mark: &str) -> Millis {
    let marked = window.until(&format!(
        "const [mark] = performance.getEntriesByName('{mark}');
         return mark && performance.timeOrigin + mark.startTime"
    ));
    Millis(marked.as_f64().unwrap() - began.as_microsecond() as f64 / 1000.0)
}
