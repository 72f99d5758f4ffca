//! What the researcher waits for. Times end at the marks that the page sets once it has painted.

use std::{fs, iter, time::Duration};

use carrel_demo::{DemoHost, Library, MY_LIBRARY};
use jiff::Timestamp;
use serde_json::{Value, json};

use crate::{
    Options,
    harness::{APP, Desktop, Window, eventually},
    probe::{self, Millis},
    row,
};

/// Scrolls the diff by `STRIDE` pixels a frame, and leaves each frame's duration behind. It
/// scrolls between frames, as a mouse does: within one, the list would be painted before it knew.
const SCROLL: &str = "
    const list = document.querySelector('[data-testid=diff]');
    const frames = [];
    let last = performance.now();
    window.scrolled = null;
    const step = () => {
        frames.push(performance.now() - last);
        last = performance.now();
        list.scrollTop = STRIDE * frames.length;
        if (frames.length < STEPS) requestAnimationFrame(() => setTimeout(step));
        else window.scrolled = { frames, top: list.scrollTop };
    };
    requestAnimationFrame(step);";

/// Leaves behind the time from a key's arrival in the page to the end of the next frame.
const TIME_KEYS: &str = "
    addEventListener('keydown', () => {
        const began = performance.now();
        requestAnimationFrame(() => setTimeout(() => (window.answered = performance.now() - began)));
    }, true);";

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

    idle(options, &desktop);

    let window = desktop.window(&[]);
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
    keys_on_most_rows(options, &desktop, &desktop.window(&[]), &keys);
}

/// Not through WebDriver, because a driven page is never quite at rest.
fn idle(options: &Options, desktop: &Desktop) {
    let mut app = desktop.logged(APP).spawn().unwrap();
    let period = Duration::from_secs(options.scale(10, 1));
    eventually("the page's process runs", || desktop.app_processes().len() >= 3);
    // The first period lets the start's own work die down.
    let [_, share] = [(); 2].map(|()| probe::processor_share(desktop, period));
    row("Idle memory, all processes (PSS)", probe::proportional_memory(desktop), "");
    row("Idle processor use", format!("{share:.1}% of a core"), "");
    desktop.kill_app();
    app.wait().unwrap();
}

fn unrelated_notes(desktop: &Desktop, window: &Window, zotero: &DemoHost, parent: &str) {
    let note = zotero.with_library(|library| library.add_note(MY_LIBRARY, parent, &prose(1)));
    let change = json!({"operation": "note.update", "note": note, "content": prose(2)});
    let (id, took) = open(desktop, window, &[change]);
    row("The same for two unrelated 50,000-character notes", took, "");
    withdraw(desktop, window, &id);
}

fn many_rows(options: &Options, desktop: &Desktop, window: &Window, keys: &[&str]) {
    let (id, took) =
        open(desktop, window, &keys.iter().map(|key| retitle(key)).collect::<Vec<_>>());
    let memory = || format!("PSS {}", probe::proportional_memory(desktop));
    row(format!("The same for {} rows, their reads included", keys.len()), took, memory());
    // A proposal gets its time once its old values are in.
    let read = desktop.carrel(&["wait", &id, "--timeout", "0"]).data(75)["createdAt"].take();
    row(
        "Of that, after the reads",
        since(read.as_str().unwrap().parse().unwrap(), window, "diff-painted"),
        "",
    );

    for (how, stride) in [
        ("scrolling them at 40 pixels a frame", "40"),
        ("dragging from the first to the last", "(list.scrollHeight / STEPS)"),
    ] {
        window.run(&SCROLL.replace("STRIDE", stride).replace("STEPS", options.scale("300", "20")));
        let scrolled = window.until("return window.scrolled");
        assert!(scrolled["top"].as_f64().unwrap() > 0.0, "nothing scrolled");
        let frames: Vec<f64> = serde_json::from_value(scrolled["frames"].clone()).unwrap();
        let (frame, slowest) = median_and_slowest(frames);
        row(format!("A frame while {how}"), frame, format!("slowest {slowest}; {}", memory()));
    }
    withdraw(desktop, window, &id);
}

fn keys_on_most_rows(options: &Options, desktop: &Desktop, window: &Window, keys: &[&str]) {
    const FIELDS: [&str; 4] = ["title", "abstractNote", "date", "url"];
    let rewrite = |key: &&str| {
        let fields: Value =
            FIELDS.iter().map(|&field| (field, format!("Another {field} for {key}"))).collect();
        json!({"operation": "item.updateFields", "item": key, "fields": fields})
    };
    let (id, _) = open(desktop, window, &keys.iter().map(rewrite).collect::<Vec<_>>());
    window.offers(&id);
    window.run(TIME_KEYS);
    for (key, job) in [('n', "Moving to the next item"), ('x', "Ticking an item")] {
        let presses = (0..options.scale(20, 2)).map(|_| {
            window.run("window.answered = null");
            window.press(&[key]);
            window.until("return window.answered").as_f64().unwrap()
        });
        let (press, slowest) = median_and_slowest(presses.collect());
        let rows = keys.len() * FIELDS.len();
        row(format!("{job} by key, among {rows} rows"), press, format!("slowest {slowest}"));
    }
}

fn median_and_slowest(samples: Vec<f64>) -> (Millis, Millis) {
    let slowest = Millis(samples.iter().copied().fold(0.0, f64::max));
    (probe::median(samples.into_iter().map(Millis)), slowest)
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
