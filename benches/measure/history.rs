//! The start, and the lists and their searches, as the ledger grows.

use indexmap::IndexMap;

use crate::{
    Options,
    harness::Window,
    ledger,
    probe::{self, Millis},
    report::{Table, Target, Targets},
    scene::Scene,
};

const LARGE: usize = 100_000;
/// One proposal in a hundred has written to the paper.
const TIMELINE: &str = "A paper's timeline";

const WORDS: [(&str, &str); 6] = [
    ("a rare word", "batch-107-"),
    ("a common word", "meadows"),
    ("no match", "zeppelin"),
    ("Japanese", "里山の森"),
    ("two Chinese characters", "高原"),
    ("two characters with no match", "海藻"),
];

/// Each control of History, with what it is set to.
const FILTERS: [(&str, &[(&str, &str)]); 3] = [
    ("one outcome", &[("history-outcome", "withdrawn")]),
    ("one agent", &[("history-agent", "Agent 3")]),
    (
        "a word in all, an outcome in none",
        &[("history-search", "carbon"), ("history-outcome", "failed")],
    ),
];

pub fn measure(options: &Options, targets: &mut Targets) {
    let scene = Scene::generated(500);
    ledger::seed(&scene);
    let mut table = Table::new("Proposals in the ledger, each with its task");
    for proposals in options.sizes([1_000, 10_000, LARGE]) {
        ledger::grow(&scene, proposals);
        let mut starts = Vec::new();
        let mut lists = IndexMap::<_, Vec<_>>::new();
        for _ in 0..options.rounds(3) {
            let window = scene.desktop.window(&[]);
            starts.push(window.first_paint());
            for (row, time) in use_lists(&window) {
                lists.entry(row).or_default().push(time);
            }
        }
        let start = probe::median(starts);
        let lists: Vec<_> = lists.into_iter().map(|(row, all)| (row, probe::median(all))).collect();
        table.column(proposals);
        table.add("Start to first paint", start);
        lists.iter().for_each(|(row, time)| table.add(row, time));
        if proposals == LARGE {
            let (timelines, lists): (Vec<_>, Vec<_>) =
                lists.iter().partition(|(row, _)| row == TIMELINE);
            let timeline = timelines[0].1;
            targets.check(Target::Timeline, timeline, timeline.0 <= 100.0);
            let (row, slowest) = lists.iter().max_by(|a, b| a.1.0.total_cmp(&b.1.0)).unwrap();
            targets.check(Target::LargeLedger, format!("first paint {start}"), start.0 <= 700.0);
            let figure = format!("slowest list {slowest} ({row})");
            targets.check(Target::LargeLedger, figure, slowest.0 <= 100.0);
        }
    }
    table.print();
}

/// Each screen is opened for the first time since the start, so the page remembers nothing of it.
fn use_lists(window: &Window) -> Vec<(String, Millis)> {
    let mut times = vec![("History".to_owned(), open(window, "history"))];
    times.push((TIMELINE.to_owned(), open_timeline(window)));
    for (what, word) in WORDS {
        times.push((format!("History, {what}"), filter(window, &[("history-search", word)])));
    }
    for (what, controls) in FILTERS {
        times.push((format!("History, {what}"), filter(window, controls)));
    }
    times.push(("Evidence".to_owned(), open(window, "evidence")));
    times.push(("Tasks".to_owned(), open(window, "tasks")));
    for (what, word) in WORDS {
        times.push((format!("Tasks, {what}"), filter(window, &[("task-search", word)])));
    }
    times
}

fn open(window: &Window, screen: &str) -> Millis {
    window.click("nav-inbox");
    window.settle();
    window.time(&format!("part('nav-{screen}').click()"), "listed()")
}

/// From the first card of the entry that is open.
fn open_timeline(window: &Window) -> Millis {
    window.shows("open-timeline", "");
    window.settle();
    let took = window.time("part('open-timeline').click()", "part('timeline-entry')");
    window.click("timeline header button");
    took
}

/// Sets the controls, and afterwards clears them.
fn filter(window: &Window, controls: &[(&str, &str)]) -> Millis {
    let set = |is_on| {
        let script =
            |&(name, value)| format!("set({name:?}, {:?});", if is_on { value } else { "" });
        window.time(&controls.iter().map(script).collect::<String>(), "listed() != before")
    };
    window.settle();
    let took = set(true);
    set(false);
    took
}
