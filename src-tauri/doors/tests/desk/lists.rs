//! The window's lists of tasks and proposals, and their searches.

use serde_json::{Value, json};

use crate::bench::*;

fn start(bench: &Bench, request: &str) -> String {
    bench.agent("task_start", json!({"request": request}))["id"].as_str().unwrap().to_owned()
}

fn cancel(bench: &Bench, id: &str, summary: &str) {
    bench.agent("task_finish", json!({"id": id, "status": "canceled", "summary": summary}));
}

fn requests(bench: &Bench, text: &str, finished: bool) -> Value {
    let page = bench.window("Tasks", json!({"text": text, "finished": finished, "limit": 10}));
    page["entries"].as_array().unwrap().iter().map(|task| task["request"].clone()).collect()
}

#[test]
fn open_tasks_come_first_and_then_the_latest_to_end() {
    let bench = Bench::new();
    let [a, b, ..] = ["A", "B", "C", "D"].map(|request| start(&bench, request));
    bench.propose(add_tag(&["ARTPEAT2"], "x"));
    cancel(&bench, &b, "First");
    cancel(&bench, &a, "Second");
    assert_eq!(requests(&bench, "", false), json!(["D", "C", "Work outside any task", "A", "B"]));
    assert_eq!(requests(&bench, " ", true), json!(["A", "B"]));
    for (limit, has_more) in [(4, true), (5, false)] {
        let page = bench.window("Tasks", json!({"text": "", "finished": false, "limit": limit}));
        assert_eq!(page["entries"].as_array().unwrap().len(), limit);
        assert_eq!(page["hasMore"], has_more);
    }
}

#[test]
fn a_task_is_found_by_its_own_words_or_by_its_proposals() {
    let mut bench = Bench::new();
    cancel(&bench, &start(&bench, "ЯД в почве"), "Stopped at 100%");
    bench.task = Some(start(&bench, "Tidy"));
    bench.propose(add_tag(&["ARTPEAT2"], "苔藓"));
    for (text, found) in [
        ("яд", json!(["ЯД в почве"])),
        ("ПОЧВ stopped", json!(["ЯД в почве"])),
        ("%", json!(["ЯД в почве"])),
        ("苔藓", json!(["Tidy"])),
        ("methane 藓", json!(["Tidy"])),
        ("яд tidy", json!([])),
    ] {
        assert_eq!(requests(&bench, text, false), found, "{text}");
    }
}

#[test]
fn history_combines_words_with_its_filters() {
    let bench = Bench::new();
    let [moss, peat] = ["苔藓", "bog"].map(|tag| bench.propose(add_tag(&["ARTPEAT2"], tag)));
    bench.agent("withdraw", json!({"id": moss}));
    for (query, found) in [
        (json!({"text": "methane"}), json!([peat, moss])),
        (json!({"text": "methane", "state": "withdrawn"}), json!([moss])),
        (json!({"text": "苔藓", "state": "pending"}), json!([])),
        (json!({"text": "methane", "agent": "Default agent", "after": peat}), json!([moss])),
        (json!({"text": "bog", "agent": "Default agent", "state": "pending"}), json!([peat])),
        (json!({"text": "bog", "agent": "Codex"}), json!([])),
    ] {
        let page = bench.window("History", json!({"query": query}));
        let ids = page["entries"].as_array().unwrap().iter().map(|entry| entry["id"].clone());
        assert_eq!(ids.collect::<Value>(), found, "{query}");
    }
}
