//! Reading a diff: long notes, scrolling and keys.

use std::iter;

use carrel_demo::MY_LIBRARY;
use fantoccini::key::Key;
use serde_json::{Value, json};

use crate::{
    Options,
    doors::Agent,
    harness::Window,
    probe::{self, Millis},
    report::{Table, Target, Targets},
    scene::{Scene, rewrite},
};

const FIELDS: [&str; 4] = ["title", "abstractNote", "date", "url"];
const ROWS_PER_ITEM: usize = FIELDS.len();
const LARGE: usize = 20_000;

/// From the last, since each that opens pushes those below it off the screen.
const OPEN_KINDS: &str = "
    const closed = document.querySelectorAll('[data-testid=diff-kind] [aria-expanded=false]');
    for (const it of [...closed].reverse()) it.click()";

/// Scrolls the diff by `STRIDE` pixels a frame, up to its end, and answers each frame's duration. It
/// scrolls between frames, as a mouse does: within one, the list would be painted before it knew.
const SCROLL: &str = "
    const list = document.querySelector('[data-testid=diff]');
    const frames = [];
    let last = performance.now();
    return new Promise((done) => {
        const step = () => {
            frames.push(performance.now() - last);
            last = performance.now();
            list.scrollTop = STRIDE * frames.length;
            const isAtEnd = list.scrollTop + list.clientHeight >= list.scrollHeight - 1;
            if (frames.length < 150 && !isAtEnd) requestAnimationFrame(() => setTimeout(step));
            else done({ frames, top: list.scrollTop });
        };
        requestAnimationFrame(step);
    });";

/// Leaves behind the time from a key's press to the end of the next frame.
const TIME_KEYS: &str = "
    addEventListener('keydown', ({ timeStamp }) => {
        window.answered = new Promise((done) =>
            requestAnimationFrame(() => setTimeout(() => done(performance.now() - timeStamp))));
    }, true);";

pub fn measure(options: &Options, targets: &mut Targets) {
    let scene = Scene::generated(LARGE / ROWS_PER_ITEM);
    as_cards(options, &scene, targets);
    unrelated_notes(options, &scene);
    as_summary(options, &scene, targets);
}

/// A job in which no two rows are alike, read card by card.
fn as_cards(options: &Options, scene: &Scene, targets: &mut Targets) {
    let mut table = Table::new("Reviewing cards, with Zotero Agents");
    for rows in options.sizes([200, 2_000, LARGE]) {
        table.column(format!("{rows} rows"));
        // A fresh app, so that the memory is this proposal's alone.
        let window = scene.desktop.window(&[]);
        let proposal = rewrite(&scene.keys[..rows / ROWS_PER_ITEM], &FIELDS);
        let (id, took) = window.time_diff(|| Agent::cli(&scene.desktop).propose("", proposal));
        table.add("`propose` to the painted diff", took);
        window.offers(&id);
        window.click("switch-form");
        browse(options, scene, &window, &mut table, (rows == LARGE).then_some(&mut *targets));
        window.see_withdrawn(&scene.desktop, &id);
    }
    table.print();
}

fn as_summary(options: &Options, scene: &Scene, targets: &mut Targets) {
    scene.host().with_library(|library| {
        for key in &scene.keys {
            let title = library.field(MY_LIBRARY, key, "title");
            library.set_field(MY_LIBRARY, key, "title", &title.replace("study", "Study"));
        }
    });
    scene.desktop.window(&[]).pair(scene.host());
    let mut table = Table::new("Reviewing a summary, with Carrel Bridge");
    for rows in options.sizes([200, 2_000, LARGE]) {
        table.column(format!("{rows} rows"));
        let window = scene.desktop.window(&[]);
        let (proposal, mut asked) = (clean_up(scene, rows / ROWS_PER_ITEM), Millis(0.0));
        let mut agent = Agent::cli(&scene.desktop);
        let (id, took) =
            window.time_diff(|| asked = probe::timed(|| agent.propose("", proposal)).1);
        table.add("`propose` to the painted summary", took);
        table.add("The same, from the answer to `propose`", Millis((took.0 - asked.0).max(0.0)));
        window.offers(&id);
        let search = window.time("set('search-rows', 'fire')", "part('show-all-rows')");
        table.add("The first search", search);
        window.click("show-all-rows");
        window.settle();
        window.run(OPEN_KINDS);
        window.until(&format!(
            "return document.querySelector('[data-testid=diff]').scrollHeight > {rows} * 20"
        ));
        if rows == LARGE {
            targets.check(Target::PaintedSummary, took, took.0 <= 1000.0);
        }
        browse(options, scene, &window, &mut table, (rows == LARGE).then_some(&mut *targets));
        window.see_withdrawn(&scene.desktop, &id);
    }
    table.print();
}

/// Presses keys and scrolls, in the proposal that is on screen.
fn browse(
    options: &Options,
    scene: &Scene,
    window: &Window,
    table: &mut Table,
    targets: Option<&mut Targets>,
) {
    window.settle();
    let mut memory = probe::proportional_memory(&scene.desktop);
    let slowest_key = keys(options, window, table);
    memory = memory.max(probe::proportional_memory(&scene.desktop));
    scroll(window, table);
    memory = memory.max(probe::proportional_memory(&scene.desktop));
    table.add("Memory", memory);
    if let Some(targets) = targets {
        let figure = format!("slowest key {slowest_key}");
        targets.check(Target::LargeProposal, figure, slowest_key.0 <= 50.0);
        targets.check(Target::LargeProposal, memory, memory.mebibytes() <= 500);
    }
}

/// Each paper gets its title in sentence case, a language, an address and a tag. One title in a
/// hundred is wrong.
fn clean_up(scene: &Scene, papers: usize) -> Value {
    let (library, keys) = (scene.host().library(), &scene.keys[..papers]);
    let change = |(n, key): (usize, &String)| {
        let word = if n % 100 == 0 { "survey" } else { "study" };
        let title = library.field(MY_LIBRARY, key, "title").replace("Study", word);
        let url = format!("https://example.org/papers/{n}");
        let fields = json!({"title": title, "language": "en", "url": url});
        json!({"operation": "item.updateFields", "item": key, "fields": fields})
    };
    let tag = json!({"operation": "item.addTags", "items": keys, "tags": ["checked"]});
    let changes: Value = keys.iter().enumerate().map(change).chain([tag]).collect();
    json!({"title": "Tidy the records", "changes": changes})
}

/// Answers the slowest press of all.
fn keys(options: &Options, window: &Window, table: &mut Table) -> Millis {
    window.run(TIME_KEYS);
    let jobs: [(&str, &[char], usize); 4] = [
        ("Next item", &['n'], 20),
        ("Tick an item", &['x'], 20),
        ("Next flagged change", &['f'], 20),
        ("Tick all", &[Key::Shift.into(), 'x'], 6),
    ];
    let slowest = jobs.map(|(job, chord, rounds)| {
        let press = |_| {
            window.press(chord);
            Millis(window.run("return window.answered").as_f64().unwrap())
        };
        add_spread(table, job, (0..options.rounds(rounds)).map(press).collect())
    });
    probe::slowest(&slowest)
}

fn scroll(window: &Window, table: &mut Table) {
    for (job, stride) in [
        ("A frame while scrolling", "40"),
        ("A frame while dragging from top to bottom", "(list.scrollHeight / 150)"),
    ] {
        let scrolled = window.run(&SCROLL.replace("STRIDE", stride));
        assert!(scrolled["top"].as_f64().unwrap() > 0.0, "nothing scrolled");
        let frames = scrolled["frames"].as_array().unwrap();
        add_spread(table, job, frames.iter().map(|it| Millis(it.as_f64().unwrap())).collect());
    }
}

/// Answers the slowest.
fn add_spread(table: &mut Table, row: &str, samples: Vec<Millis>) -> Millis {
    let slowest = probe::slowest(&samples);
    table.add(row, format!("{}, slowest {slowest}", probe::median(samples)));
    slowest
}

fn unrelated_notes(options: &Options, scene: &Scene) {
    let window = scene.desktop.window(&[]);
    let mut table = Table::new("Replacing a note by unrelated text");
    for length in options.sizes([500, 5_000, 50_000]) {
        let note =
            scene.host().with_library(|it| it.add_note(MY_LIBRARY, &scene.keys[0], &prose(length)));
        let diffs = (0..options.rounds(5)).map(|_| {
            let change =
                json!({"operation": "note.update", "note": note, "content": prose(length)});
            let proposal = json!({"title": "Rewrite the note", "changes": [change]});
            let (id, took) = window.time_diff(|| Agent::cli(&scene.desktop).propose("", proposal));
            window.see_withdrawn(&scene.desktop, &id);
            took
        });
        table.column(format!("{length} characters"));
        table.add("`propose` to the painted diff", probe::median(diffs));
    }
    table.print();
}

/// Paragraphs of made-up words.
fn prose(length: usize) -> String {
    let letter = |_| if fastrand::u8(..6) == 0 { ' ' } else { fastrand::lowercase() };
    let paragraph = || format!("<p>{}</p>", (0..493).map(letter).collect::<String>());
    iter::repeat_with(paragraph).take(length / 500).collect()
}
